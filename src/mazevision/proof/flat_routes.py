"""Routes that are printed in one flat colour. A bold one misleads the reader, so it is lifted off first."""

from typing import NamedTuple

import cv2
import numpy as np

from mazevision.maze.graph import Mask, Pixels
from mazevision.maze.page import Page
from mazevision.vision.arrays import blobs_in
from mazevision.vision.corridors.skeleton import pixel_edges, skeleton_of
from mazevision.vision.view import quantile, square

STRIDE = 3  # pixels between those that are counted
COLOURS = 4  # the commonest that are tried
SCANT = 2e-4  # of the page; no route covers less
BLACK, SAME_COLOUR = 60, 10  # levels
SHORTEST = 15  # of a route, in its own widths
STROKES = 0.8  # of its colour's area, at least, lies in such lines
MOST_TIPS = 6  # of a line that does not fork, with an arrowhead and a dot


class SplitPage(NamedTuple):
    routes: Mask
    bare: Page  # without the routes


def split_routes(page: Page) -> SplitPage | None:
    """Return the page split from its routes: ink of one colour that makes only long lines with no fork."""
    pixels = np.atleast_3d(page.pixels)
    for colour in _flat_colours(pixels):
        ink = cv2.inRange(pixels, colour - SAME_COLOUR, colour + SAME_COLOUR) // 255
        ink = cv2.morphologyEx(ink, cv2.MORPH_OPEN, square(1))  # the soft edges of walls have every grey
        if ink.any() and _share_in_strokes(ink) > STROKES:
            bare = _erase_ink(pixels, ink, colour).reshape(page.pixels.shape)
            return SplitPage(ink > 0, Page(bare, page.dpi))
    return None


def _flat_colours(pixels: Pixels) -> Pixels:
    """Return the commonest colours of even patches, but for the paper's and black."""
    here, across, down = (pixels[y:, x:][:-1:STRIDE, :-1:STRIDE] for y, x in ((0, 0), (0, 2), (2, 0)))
    rows, cols = len(down), across.shape[1]
    weights = 256 ** np.arange(pixels.shape[2], dtype=np.int32)
    here, across, down = (each[:rows, :cols] @ weights for each in (here, across, down))
    codes, counts = np.unique(here[(here == across) & (here == down)], return_counts=True)
    order = np.argsort(-counts)
    colours = codes[order[counts[order] > SCANT * here.size], None] // weights % 256
    is_ink = (np.abs(colours - colours[:1]).max(axis=1) > 2 * SAME_COLOUR) & (colours.max(axis=1) > BLACK)
    return np.asarray(colours[is_ink][:COLOURS], float)


def _share_in_strokes(ink: Pixels) -> float:
    """Return the share of the ink's area that lies in long, thin lines with few tips."""
    pieces, stats = blobs_in(ink)
    in_strokes = 0
    for number, (left, top, width, height, area) in enumerate(stats[1:].tolist(), 1):
        if area > SCANT * ink.size / 4:
            piece = np.pad(pieces[top : top + height, left : left + width] == number, 1).view(np.uint8)
            in_strokes += area if _is_long_thin_line(piece, area) else 0
    return in_strokes / cv2.countNonZero(ink)


def _is_long_thin_line(piece: Pixels, area: int) -> bool:
    width = 2 * float(cv2.distanceTransform(piece, cv2.DIST_L2, 3).max())
    if area < SHORTEST * width**2 / 2:  # it is widest at its bends
        return False
    tips = np.count_nonzero(np.bincount(pixel_edges(skeleton_of(piece)).ravel()) == 1)
    return bool(2 <= tips <= MOST_TIPS)


def _erase_ink(pixels: Pixels, ink: Pixels, colour: Pixels) -> Pixels:
    """Return the pixels with the floor's colour in place of the ink and its soft edge. Walls stay."""
    near = cv2.dilate(ink, square(1)) > 0
    floor = quantile(pixels[(cv2.dilate(ink, square(2)) > 0) & ~near], 0.75)
    low, high = np.minimum(colour, floor) - SAME_COLOUR, np.maximum(colour, floor) + SAME_COLOUR
    bare = pixels.copy()
    bare[near & (cv2.inRange(pixels, low, high) > 0)] = floor
    return bare
