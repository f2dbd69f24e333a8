"""Showing on paper that a page needs a look: in words, and by a ring about each place."""

from collections.abc import Iterator, Sequence

import numpy as np

from mazevision.formats.figure import BLACK, Color, Stroke
from mazevision.maze.graph import Points
from mazevision.maze.page import Page
from mazevision.maze.solution import Solution

NO_MAZE = "NO MAZE FOUND"
RING_RADIUS = 0.035  # of the page's longer side
DASHES = 10
HIGHLIGHT = (255, 225, 0)  # black dashes alone are lost among black walls
BANNER = 0.035  # of the page's longer side
LOWEST_BANNER = 20  # pixels; in less, the words cannot be read
BLANK_PAPER = 215  # the darkest shade of a margin that the band may cover


def warning_for(mazes: Sequence[Solution], unread: int, has_rings: bool) -> str | None:
    statuses = [maze.status for maze in mazes]
    faults = [
        words if len(mazes) == 1 else f"{words} ({statuses.count(status)} of {len(mazes)} mazes)"
        for status, words in (("no-route", "NO ROUTE FOUND"), ("unsure", "UNSURE"))
        if status in statuses
    ]
    if unread:
        faults.append("A MAZE WAS NOT READ" if unread == 1 else f"{unread} MAZES WERE NOT READ")
    if not faults:
        return None if mazes else NO_MAZE
    return f"{', '.join(faults)}: check {'the ringed places' if has_rings else 'this page'}"


def rings(places: Points, size: tuple[int, int], casing: Color = HIGHLIGHT) -> Iterator[Stroke]:
    """Yield a ring for each place: dashed, to be unlike a route or a wall, and cased, to show anywhere."""
    if not len(places):
        return
    radius = RING_RADIUS * max(size)
    for share, width, color in ((1, 0.22, casing), (0.45, 0.1, BLACK)):
        turns = (np.arange(DASHES)[:, None] + np.linspace(0, share, 4)) * 2 * np.pi / DASHES
        dashes = places[:, None, None] + radius * np.stack([np.cos(turns), np.sin(turns)], axis=-1)
        yield Stroke(dashes.reshape(-1, 4, 2), width * radius, color, layer="doubts")


def with_banner(page: Page, warning: str) -> Page:
    """Return the picture with a black band of words at its foot. It is made longer if that is not blank."""
    from PIL import Image, ImageDraw, ImageFont

    from mazevision.formats.font import font_path

    width, height = page.size[0], max(round(BANNER * max(page.size)), LOWEST_BANNER)
    font = ImageFont.truetype(font_path(), 0.6 * height)
    words = warning if font.getlength(warning) <= width else warning.partition(":")[0]
    band = Image.new("L", (width, height))
    font = font.font_variant(size=max(font.size * min(0.96 * width / font.getlength(words), 1), 1))
    ImageDraw.Draw(band).text((width / 2, height / 2), words, 255, font, "mm")
    has_room = len(page.pixels) > height and page.pixels[-height - 1 :].min() >= BLANK_PAPER
    pixels = np.asarray(band if page.pixels.ndim == 2 else band.convert("RGB"))
    return Page(np.vstack([page.pixels[: -height if has_room else None], pixels]), page.dpi)
