"""The light on a photo of a worksheet, and where in the photo its paper lies."""

from typing import NamedTuple

import cv2
import numpy as np

from mazevision.maze.graph import Nodes, Pixels, Points
from mazevision.vision.view import rescale, square

BROAD_PIXELS = 24  # the light is found on a small copy, in which the widest wall is at least this wide
SIDE = 400  # pixels, of the copy in which the paper is found
GRADUAL = 1.3  # the ratio of light across three of its pixels: more than at a shadow, less than at an edge
EDGE = 5  # of its pixels, by which a curled edge may stray from a straight one
PRINTED = 0.85  # of the light; what is darker is print or writing
CAST = 0.05  # by which a colour's share of the paper's light may differ from place to place
WIDEST_WALL = 0.05  # of the photo
AS_BRIGHT = 0.8  # of the floor: a margin that is this bright is paper
DIMMEST = 0.5  # of the brightest paper; what is darker is a picture, and no shadow
WHITE_FROM = 0.92  # of the paper's shade


class Worksheet(NamedTuple):
    """Convex outlines in a photo."""

    paper: Points
    content: Points  # of all that is printed or written on it


def estimate_light(pixels: Pixels, widest_ink: float) -> Pixels:
    """Return the light on a picture: its pixels without the dark things narrower than `widest_ink`."""
    scale, (height, width) = min(BROAD_PIXELS / widest_ink, 1), pixels.shape[:2]
    closed = cv2.morphologyEx(rescale(pixels, scale), cv2.MORPH_CLOSE, square(widest_ink * scale / 2))
    return cv2.resize(closed, (width, height))


def find_worksheet(pixels: Pixels, floor: Points, widest_ink: float) -> Worksheet:
    """Return the outlines of the paper that these points of floor lie on."""
    scale = min(SIDE / max(pixels.shape), 1)
    small = rescale(pixels, scale)
    small = small if small.ndim == 3 else cv2.cvtColor(small, cv2.COLOR_GRAY2BGR)
    widest = np.clip(widest_ink * scale, EDGE, WIDEST_WALL * SIDE)
    lit = cv2.morphologyEx(small, cv2.MORPH_CLOSE, square(widest / 2))
    grey, light = (cv2.cvtColor(each, cv2.COLOR_BGR2GRAY) for each in (small, lit))
    seeds = np.clip(floor * scale, 0, np.subtract(grey.shape[::-1], 1)).astype(np.int32)
    paper = cv2.fillConvexPoly(np.zeros_like(grey), _paper_hull(seeds, lit, light), 1)
    paper = cv2.erode(paper, np.ones((EDGE, EDGE), np.uint8))
    content = (paper > 0) & (grey < PRINTED * light)

    def outline(mask: Pixels) -> Points:
        points = np.vstack([np.argwhere(mask)[:, ::-1], seeds]).astype(np.int32)
        return np.asarray((cv2.convexHull(points).reshape(-1, 2) + 0.5) / scale - 0.5)

    return Worksheet(outline(paper), outline(content))


def _paper_hull(floor: Nodes, lit: Pixels, light: Pixels) -> Pixels:
    """Return the hull of the paper round the floor, given the photo without lines in colour and in grey."""
    (xs, ys), near = floor.T, np.ones((3, 3), np.uint8)
    hues = lit / (lit.sum(axis=2, keepdims=True, dtype=np.float32) + 1)
    is_even = cv2.dilate(light, near) < GRADUAL * cv2.erode(light, near)
    is_even &= np.abs(hues - np.median(hues[ys, xs], axis=0)).max(axis=2) < CAST
    parts = cv2.connectedComponents(is_even.view(np.uint8), connectivity=4)[1]
    is_paper = is_even & np.isin(parts, parts[ys, xs])
    is_bright = is_even & (light > AS_BRIGHT * np.median(light[ys, xs]))
    contours = cv2.findContours(is_bright.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    middle = floor.mean(axis=0).tolist()
    margins = [
        each[:, 0] for each in contours if cv2.pointPolygonTest(cv2.convexHull(each), middle, False) > 0
    ]
    return cv2.convexHull(np.vstack([floor, np.argwhere(is_paper)[:, ::-1], *margins]).astype(np.int32))


def correct_lighting(pixels: Pixels, widest_ink: float) -> Pixels:
    """Return a photo in its own colours, with its paper white in shadow and lamplight alike."""
    colours = pixels.reshape(*pixels.shape[:2], -1)
    light = estimate_light(colours.max(axis=2), widest_ink)
    light = np.maximum(light, max(DIMMEST * float(np.percentile(light[::8, ::8], 90)), 1), dtype=np.float32)
    levelled = colours / light[..., None]
    brightness = colours[::8, ::8].sum(axis=2)
    is_paper = brightness >= np.percentile(brightness, 85)  # which has the lamp's colour
    lamp = np.maximum(np.median(levelled[::8, ::8][is_paper], axis=0), DIMMEST)
    whitened = levelled * (255 / WHITE_FROM / lamp).astype(np.float32)
    return np.asarray(whitened.clip(0, 255).astype(np.uint8).reshape(pixels.shape))
