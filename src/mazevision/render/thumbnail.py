"""A small picture of a solved page."""

from dataclasses import replace

import cv2

from mazevision.formats.figure import Overlay
from mazevision.maze.page import Page
from mazevision.render.overlay import paint
from mazevision.render.route import THINNEST_LINE
from mazevision.vision.view import rescale

LONG_SIDE = 720  # pixels


def make_thumbnail(page: Page, overlay: Overlay) -> Page:
    """Return the page at a small size, with the overlay on it in lines thick enough to see."""
    scale = LONG_SIDE / max(page.size)
    small = Page(rescale(page.pixels, scale, cv2.INTER_NEAREST_EXACT))
    strokes = tuple(
        replace(stroke.moved(scale), width=max(stroke.width * scale, THINNEST_LINE), crisp=False)
        for stroke in overlay.strokes
    )
    return paint(small, Overlay(small.size, strokes))
