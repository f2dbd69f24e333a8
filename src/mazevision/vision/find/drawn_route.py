"""Telling a route that is printed in the corridors from the walls, where it is as bold as they are."""

import cv2
import numpy as np

from mazevision.maze.graph import Pixels
from mazevision.vision.corridors.thinning import pixel_edges, thinned
from mazevision.vision.cues.spots import LARGEST_SPOT, VIVID
from mazevision.vision.view import square

MOST_TIPS = 4  # of a stroke that does not branch, with an arrowhead


def drawn_route(pixels: Pixels, ink: Pixels, region: Pixels, pitch: float) -> Pixels | None:
    """A mask of the one long stroke that has another colour than the walls, touches none and never forks."""
    if pixels.ndim == 2 or np.abs(np.diff(pixels[::3, ::3].astype(np.int16))).max() < VIVID:
        return None
    _, strokes, stats, _ = cv2.connectedComponentsWithStats(
        cv2.bitwise_and(region, (ink > 127).view(np.uint8))
    )
    spans = stats[1:, 2:4].max(axis=1)
    long = 1 + np.argsort(-spans)[: np.count_nonzero(spans > LARGEST_SPOT * pitch)]
    if len(long) < 2:
        return None
    boxes = (np.s_[y : y + height, x : x + width] for x, y, width, height, _ in stats[long])
    colours = [
        cv2.mean(pixels[box], (strokes[box] == each).view(np.uint8))[:3]
        for each, box in zip(long, boxes, strict=True)
    ]
    tints = np.diff(colours)  # so that light and shade do not count
    odd = long[np.abs(tints - tints[0]).max(axis=1) > VIVID]
    if len(odd) != 1:
        return None
    stroke = (strokes == odd[0]).view(np.uint8)
    degrees = np.bincount(pixel_edges(thinned(stroke)).ravel())
    is_route = len(degrees) > spans.max() and np.count_nonzero(degrees == 1) <= MOST_TIPS
    return cv2.dilate(stroke, square(1)) if is_route else None
