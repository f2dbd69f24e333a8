"""Showing on paper that a page needs a look: in words, and by a ring about each place."""

from collections.abc import Iterator, Sequence

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from mazevision.formats.figure import BLACK, Color, Stroke
from mazevision.formats.font import font_path
from mazevision.formats.layout import LINE, TEXT_SIZE, wrap_caption
from mazevision.maze.graph import Points
from mazevision.maze.page import Page
from mazevision.maze.solution import Answer, Solution

NO_MAZE = "NO MAZE FOUND"
RING_RADIUS = 0.035  # of the page's longer side
DASHES = 10
HIGHLIGHT = (255, 225, 0)  # black dashes alone are lost among black walls
BANNER = 0.035  # of the page's longer side
LOWEST_BANNER = 20  # pixels; in less, the words cannot be read
BLANK_PAPER = 215  # the darkest shade of a margin that the band may cover
SCRAP = 1 / 8  # of the area of a page's largest maze that has a route
MOST_NOTES = 3
NOTE_LETTERS = 0.02  # their size, of the page's longer side
BLOCKED_NOTE = "The wall {} shuts the start off from the finish: see whether it has a gap."
UNREAD_NOTE = "Something {} looks like a maze, and has no answer here."
SCRAP_NOTE = "Something small {} has no route. It may be a picture rather than a maze."


def warning_for(mazes: Sequence[Solution], unread: int, has_rings: bool) -> str | None:
    """Return the words for a page's warning band, or None where every maze is solved and none is unread."""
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


def scraps_among(answers: Sequence[Answer]) -> list[Answer]:
    """Return the answers with no route that are tiny beside one with a route, and so are likely artwork."""

    def area(answer: Answer) -> float:
        return float(np.prod(np.ptp(answer.graph.points, axis=0) + answer.pitch))

    blocked = [each for each in answers if each.solution.status == "no-route"]
    largest = max((area(each) for each in answers if each not in blocked), default=0) if blocked else 0
    return [each for each in blocked if area(each) < SCRAP * largest]


def notes_for(
    answers: Sequence[Answer], ringed: int, *, has_unread: bool, has_scraps: bool
) -> tuple[str, ...]:
    """Return a sentence for each of the first few kinds of thing to check, on a page with so many rings."""
    place = "at the ring" if ringed == 1 else "at a ring"
    unsolved = [each for each in answers if each.solution.status != "solved"]
    notes = [BLOCKED_NOTE.format(place) for each in unsolved if each.solution.blocked_at]
    if has_unread:
        notes.append(UNREAD_NOTE.format(place))
    notes += [doubt.finding(place) for each in unsolved for doubt in each.doubts]
    if has_scraps:
        notes.append(SCRAP_NOTE.format(place))
    return tuple(dict.fromkeys(notes))[:MOST_NOTES]


def ring_strokes(places: Points, size: tuple[int, int], casing: Color = HIGHLIGHT) -> Iterator[Stroke]:
    """Yield a ring for each place: dashed, to be unlike a route or a wall, and cased, to show anywhere."""
    if not len(places):
        return
    radius = RING_RADIUS * max(size)
    for share, width, color in ((1, 0.22, casing), (0.45, 0.1, BLACK)):
        turns = (np.arange(DASHES)[:, None] + np.linspace(0, share, 4)) * 2 * np.pi / DASHES
        dashes = places[:, None, None] + radius * np.stack([np.cos(turns), np.sin(turns)], axis=-1)
        yield Stroke(dashes.reshape(-1, 4, 2), width * radius, color, layer="doubts")


def with_banner(page: Page, warning: str) -> Page:
    """Return the page with the warning on a black band at the foot, over a blank margin or else added."""
    width, height = page.size[0], max(round(BANNER * max(page.size)), LOWEST_BANNER)
    font = ImageFont.truetype(font_path(), 0.6 * height)
    words = warning if font.getlength(warning) <= width else warning.partition(":")[0]
    band = Image.new("L", (width, height))
    font = font.font_variant(size=max(font.size * min(0.96 * width / font.getlength(words), 1), 1))
    ImageDraw.Draw(band).text((width / 2, height / 2), words, 255, font, "mm")
    has_room = len(page.pixels) > height and page.pixels[-height - 1 :].min() >= BLANK_PAPER
    pixels = np.asarray(band if page.pixels.ndim == 2 else band.convert("RGB"))
    return Page(np.vstack([page.pixels[: -height if has_room else None], pixels]), page.dpi)


def with_notes(page: Page, notes: Sequence[str]) -> Page:
    """Return the picture with these sentences on a white strip below it."""
    width, scale = page.size[0], NOTE_LETTERS * max(page.size) / TEXT_SIZE
    lines = [line for note in notes for line in wrap_caption(note, width / scale)]
    mode = "L" if page.pixels.ndim == 2 else "RGB"
    strip = Image.new(mode, (width, round(scale * LINE * len(lines))), "white")
    font = ImageFont.truetype(font_path(), scale * TEXT_SIZE)
    for row, line in enumerate(lines):
        ImageDraw.Draw(strip).text((width / 2, scale * LINE * (row + 0.5)), line, "black", font, "mm")
    return Page(np.vstack([page.pixels, np.asarray(strip)]), page.dpi)
