"""An answer as an SVG: the page as a picture, with the route as a path over it."""

from dataclasses import replace
from itertools import groupby

from mazevision.formats.figure import WHITE, Box, Color, Figure, Fill, Item, Label, Overlay, Picture
from mazevision.formats.images import embed_page
from mazevision.formats.svg_writing import figure_svg
from mazevision.maze.page import Page
from mazevision.maze.solution import Grid
from mazevision.render.route_color import ROUTE_COLORS
from mazevision.render.vector.grids import clean_grid
from mazevision.render.vector.layers import Style
from mazevision.render.vector.sheets import CaptionedMaze, cropped_figure
from mazevision.render.warning import BANNER

SCREEN_DPI = 96, 96  # for a picture that does not give its own


def page_svg(page: Page, overlay: Overlay, warning: str | None) -> bytes:
    """Return an SVG, in pixels, of the page under its overlay, with any warning on a black band below."""
    (width, height), band = page.size, max(BANNER * max(page.size), 12) if warning else 0
    items: list[Item] = [Picture(embed_page(page), Box(0, 0, width, height))]
    for _, alike in groupby(overlay.placed, lambda each: (each.layer, each.width, each.color, each.opacity)):
        strokes = list(alike)
        items.append(replace(strokes[0], lines=[line for stroke in strokes for line in stroke.lines]))
    if warning:
        anchor = width / 2, height + 0.7 * band
        words = Label(warning, 0.6 * band, anchor, 0.97 * width, WHITE, layer="warning")
        items += [Fill([Box(0, height, width, height + band).outline], layer="warning"), words]
    return figure_svg(Figure((width, height + band), items), page.dpi or SCREEN_DPI)


def grid_svg(grid: Grid, color: Color | None, warning: str | None) -> bytes:
    """Return an SVG of a text maze, drawn clean with its route."""
    maze = CaptionedMaze(clean_grid(grid), warning=warning)
    return figure_svg(cropped_figure([maze], Style(color or ROUTE_COLORS[0])))
