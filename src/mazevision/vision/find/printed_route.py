"""Telling a route that is printed in the corridors from the walls, where it is as bold as they are."""

import cv2
import numpy as np

from mazevision.maze.graph import Pixels
from mazevision.maze.scene import SOLID
from mazevision.vision.arrays import HALF, sized_components
from mazevision.vision.corridors.skeleton import pixel_edges, skeleton_of
from mazevision.vision.cues.spots import LARGEST_SPOT, VIVID
from mazevision.vision.view import quantile, square

SAME_HUE = 0.9  # the cosine between two tints
MOST_TIPS = 6  # of a stroke that does not branch, with an arrowhead and a dot that touches a wall


def printed_route(pixels: Pixels, wall: Pixels, inside: Pixels, pitch: float) -> Pixels | None:
    """Return a mask of a route printed in the maze: one long, unforked stroke tinted unlike the walls."""
    if pixels.ndim == 2:
        return None
    blue, green, red = cv2.split(pixels)
    tints = [cv2.subtract(each, green, dtype=cv2.CV_16S) for each in (blue, red)]  # light does not count
    is_wall = (wall > HALF).view(np.uint8) & inside
    rim = (is_wall * (wall > 255 * SOLID) > cv2.erode(inside, square(pitch / 3), borderValue=(0,))).nonzero()
    if not len(rim[0]):
        return None
    is_odd = np.maximum(*(np.abs(tint - int(quantile(tint[rim]))) for tint in tints)) > VIVID
    bold = cv2.morphologyEx(is_odd.view(np.uint8) & is_wall, cv2.MORPH_OPEN, np.ones((2, 2), np.uint8))
    strokes, spans = sized_components(bold)  # the fringes of walls are tinted too
    if np.count_nonzero(spans > LARGEST_SPOT * pitch) != 1:
        return None
    stroke = (strokes == spans.argmax()).view(np.uint8)
    around = cv2.dilate(stroke, square(pitch / 4)) & (1 - is_wall)
    own, ground = (np.array([cv2.mean(tint, mask)[0] for tint in tints]) for mask in (stroke, around))
    if np.hypot(*ground) > VIVID and own @ ground > SAME_HUE * np.hypot(*own) * np.hypot(*ground):
        return None  # a wall takes on the hue of a ground that shades from one colour to another
    tips = np.count_nonzero(np.bincount(pixel_edges(skeleton_of(stroke)).ravel()) == 1)
    # A wall of another colour ends on other walls all along, and a route only at its ends.
    grown = cv2.dilate(stroke, square(1))
    touches = cv2.connectedComponents(cv2.min(grown, ((wall > 255 * SOLID) & ~is_odd).view(np.uint8)))[0] - 1
    return grown if tips + touches <= MOST_TIPS else None
