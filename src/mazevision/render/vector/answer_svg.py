"""An answer as an SVG: the page as a picture, with the route as a path over it."""

from itertools import groupby

import cv2
import numpy as np

from mazevision.formats.images import encode_image, is_line_art, to_pillow
from mazevision.formats.key_page import SHARP_SIDE
from mazevision.formats.svg_writing import Backdrop, figure_svg
from mazevision.maze.figure import Curves, Figure, Label
from mazevision.maze.page import Page
from mazevision.maze.solution import Grid
from mazevision.maze.strokes import WHITE, Color, Overlay
from mazevision.render.tiles import BLUE
from mazevision.render.vector.grids import clean_grid
from mazevision.render.vector.layers import Layers, Style
from mazevision.render.vector.sheets import Captioned, cut_out
from mazevision.render.warning import BANNER

SCREEN_DPI = 96, 96  # for a picture that does not give its own


def page_svg(page: Page, overlay: Overlay, warning: str | None) -> bytes:
    """Return the page under its overlay, with any warning on a black band below. Its units are pixels."""
    layers: Layers = {}
    styles = groupby(overlay.strokes, lambda each: (each.layer, each.width, each.color, each.opacity))
    for (layer, stroke_width, color, opacity), strokes in styles:
        lines = [
            line + 0.5 for stroke in strokes for line in stroke.lines
        ]  # a pixel's middle is not whole here
        layers.setdefault(layer, []).append(Curves(lines, stroke_width, color, opacity=opacity))
    (width, height), band = page.size, max(BANNER * max(page.size), 12) if warning else 0
    if warning:
        corners = np.array([(0, 0), (width, 0), (width, band), (0, band)]) + np.array([0, height])
        words = Label(warning, 0.6 * band, (width / 2, height + 0.7 * band), 0.97 * width, WHITE)
        layers["warning"] = [Curves([corners], None), words]
    return figure_svg(Figure((width, height + band), layers), _backdrop(page))


def grid_svg(grid: Grid, color: Color | None, warning: str | None) -> bytes:
    """Return a text maze, which has no picture of its own, drawn clean with its route."""
    return figure_svg(cut_out([Captioned(clean_grid(grid), warning or "")], Style(color or BLUE)))


def _backdrop(page: Page) -> Backdrop:
    dpi = page.dpi or SCREEN_DPI
    if not is_line_art(to_pillow(page)):
        return Backdrop("image/jpeg", encode_image(page, ".jpg"), page.size, dpi)
    steps = max(SHARP_SIDE // max(page.size), 1)
    sharp = Page(cv2.resize(page.pixels, None, fx=steps, fy=steps, interpolation=cv2.INTER_NEAREST))
    return Backdrop("image/png", encode_image(sharp, ".png"), page.size, dpi)
