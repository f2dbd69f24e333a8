"""Enlarging the answer to a small, dense page, so that its route can be followed."""

import math
from collections.abc import Sequence
from dataclasses import replace

import cv2

from mazevision.formats.figure import Overlay
from mazevision.maze.page import Page
from mazevision.maze.solution import Answer
from mazevision.render.overlay import paint
from mazevision.render.route import CRISP_CORRIDOR

ENLARGED_CORRIDOR = 8  # pixels
TEXT_SIDE, LARGEST_TILE = 1200, 48  # pixels, for a maze that has no size of its own
MOST_PIXELS, LONGEST_SIDE = 50_000_000, 16_383  # of an enlarged answer; WebP holds no longer side


def enlargement_for(size: tuple[int, int], answers: Sequence[Answer]) -> int:
    """Return how many times to enlarge a page's picture; 1 where every corridor has room for a line."""
    if any(answer.is_text for answer in answers):
        return min(max(TEXT_SIDE // max(size), 1), LARGEST_TILE)
    narrowest = max(min((answer.corridor_width for answer in answers), default=math.inf), 1)
    if narrowest >= CRISP_CORRIDOR:
        return 1
    most = min(math.isqrt(MOST_PIXELS // math.prod(size)), LONGEST_SIDE // max(size))
    return max(min(math.ceil(ENLARGED_CORRIDOR / narrowest), most), 1)


def paint_enlarged(page: Page, overlay: Overlay, times: int) -> Page:
    """Return the page so many times as large, with the overlay on it. It prints at the same size."""
    if times == 1:
        return paint(page, overlay)
    page = paint(page, replace(overlay, strokes=tuple(each for each in overlay.strokes if each.crisp)))
    large = Page(
        cv2.resize(page.pixels, None, fx=times, fy=times, interpolation=cv2.INTER_NEAREST_EXACT),
        page.dpi and (page.dpi[0] * times, page.dpi[1] * times),
    )
    smooth = (stroke.moved(times) for stroke in overlay.strokes if not stroke.crisp)
    return paint(large, Overlay(large.size, tuple(smooth)))
