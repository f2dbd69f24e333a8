"""The light on a photo of a worksheet, and where in the photo its paper lies."""

from typing import NamedTuple

import cv2
import numpy as np

from mazevision.maze.graph import Points
from mazevision.maze.page import Pixels

BROAD_PIXELS = 24  # the light is found on a small copy, in which the widest wall is at least this wide
SIDE = 400  # pixels, of the copy in which the paper is found
GRADUAL = 3  # shades from one of its pixels to the next; the paper's edge is steeper
EDGE = 5  # of its pixels, by which a curled edge may stray from a straight one
PRINTED = 0.85  # of the light; what is darker is print or writing
SEEDS = 30
DIMMEST = 0.5  # of the brightest paper; what is darker is a picture, and no shadow
WHITE_FROM = 0.92  # of the paper's shade


class Worksheet(NamedTuple):
    """Convex outlines in a photo."""

    paper: Points
    content: Points  # of all that is printed or written on it


def light_on(pixels: Pixels, broad: float) -> Pixels:
    """Return the picture without the dark things that are narrower than `broad`."""
    scale, (height, width) = min(BROAD_PIXELS / broad, 1), pixels.shape[:2]
    side = 2 * round(broad * scale / 2) + 1
    closed = cv2.morphologyEx(shrunk(pixels, scale), cv2.MORPH_CLOSE, np.ones((side, side), np.uint8))
    return cv2.resize(closed, (width, height))


def shrunk(pixels: Pixels, scale: float) -> Pixels:
    size = [max(round(side * scale), 1) for side in pixels.shape[1::-1]]
    return cv2.resize(pixels, size, interpolation=cv2.INTER_AREA)


def find_worksheet(pixels: Pixels, floor: Points, broad: float) -> Worksheet:
    """Return the paper that these points of floor lie on: as far as its shade changes only gradually."""
    scale = min(SIDE / max(pixels.shape), 1)
    small = shrunk(pixels, scale)
    grey = small if small.ndim == 2 else cv2.cvtColor(small, cv2.COLOR_BGR2GRAY)
    light = light_on(grey, max(broad * scale, EDGE))
    reached = np.zeros(np.add(grey.shape, 2), np.uint8)
    seeds = np.clip(floor * scale, 0, np.subtract(grey.shape[::-1], 1)).astype(np.int32)
    for seed in seeds[:: len(seeds) // SEEDS + 1].tolist():
        cv2.floodFill(light, reached, seed, 0, GRADUAL, GRADUAL, 4 | cv2.FLOODFILL_MASK_ONLY)
    paper = np.zeros_like(grey)
    cv2.fillConvexPoly(paper, cv2.convexHull(cv2.findNonZero(reached[1:-1, 1:-1])), 1)
    paper = cv2.erode(paper, np.ones((EDGE, EDGE), np.uint8))
    content = paper & (grey < PRINTED * light)

    def outline(mask: Pixels) -> Points:
        points = np.vstack([np.argwhere(mask)[:, ::-1], seeds]).astype(np.int32)
        return np.asarray((cv2.convexHull(points).reshape(-1, 2) + 0.5) / scale - 0.5)

    return Worksheet(outline(paper), outline(content))


def in_white_light(pixels: Pixels, broad: float) -> Pixels:
    """Return a photo in its own colours, with its paper white in shadow and lamplight alike."""
    colours = pixels.reshape(*pixels.shape[:2], -1)
    light = light_on(colours.max(axis=2), broad)
    light = np.maximum(light, max(DIMMEST * float(np.percentile(light[::8, ::8], 90)), 1), dtype=np.float32)
    levelled = colours / light[..., None]
    # The paper is the brightest thing in its own light, so the lamp has its colour.
    lamp = np.maximum(np.percentile(levelled[::8, ::8], 75, axis=(0, 1)), DIMMEST)
    whitened = levelled * (255 / WHITE_FROM / lamp).astype(np.float32)
    return np.asarray(whitened.clip(0, 255).astype(np.uint8).reshape(pixels.shape))
