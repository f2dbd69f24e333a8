"""A class's marks as one PDF: a table, and then each pupil's picture under the same number."""

import io
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from pathlib import PurePath
from typing import NamedTuple

import numpy as np
from PIL import Image

from mazevision.batch.reports.wording import count
from mazevision.formats import suffixes
from mazevision.formats.figure import (
    BLACK,
    WHITE,
    Box,
    Color,
    Embedded,
    Face,
    Figure,
    Fill,
    Item,
    Label,
    Picture,
    Stroke,
)
from mazevision.formats.font import unprintable_characters
from mazevision.formats.layout import GAP, LINE, TEXT_SIZE, Sheet, hairline, wrap_caption
from mazevision.formats.paper import A4, Paper
from mazevision.marking.marks import Mark
from mazevision.marking.pages import MarkedPage, marks_overlay, page_marks
from mazevision.marking.picture import CROSSING_COLOR, FINISHED_COLOR, STOP_COLOR
from mazevision.marking.reporting import page_name, verdict_totals, verdict_word
from mazevision.maze.graph import Point

TITLE = "Class marks"
NO_FONT = "This computer has no font for some names. The numbers follow the order of the pages."
PICTURES_A_SHEET = 6
COLUMNS = {"No.": 0.06, "Pupil": 0.26, "Mark": 0.16, "How far": 0.17, "Notes": 0.35}  # shares of the width
ROW, ROW_TEXT, BASELINE = 21, 11, 14.5  # points, of a row with one line
BADGE = 13  # points across
NOTE_LINES = 4
PALE_GREY, GREY, PALE_GREEN = (235, 235, 235), (130, 130, 130), (222, 244, 230)


class Badge(NamedTuple):
    """A verdict's sign. Each has a shape of its own, for a black-and-white printer."""

    color: Color
    lines: Sequence[Sequence[Point]]  # in its radii


UNSURE = Badge(
    BLACK, [[(-0.3, -0.3), (-0.15, -0.52), (0.2, -0.52), (0.32, -0.25), (0, 0), (0, 0.12)], [(0, 0.55)]]
)
BADGES = {
    "finished": Badge(FINISHED_COLOR, [[(-0.48, 0.05), (-0.14, 0.4), (0.48, -0.36)]]),
    "crossed": Badge(CROSSING_COLOR, [[(-0.36, -0.36), (0.36, 0.36)], [(-0.36, 0.36), (0.36, -0.36)]]),
    "stopped": Badge(STOP_COLOR, [[(-0.24, -0.4), (-0.24, 0.4)], [(0.24, -0.4), (0.24, 0.4)]]),
    "blank": Badge(GREY, [[(-0.42, 0), (0.42, 0)]]),
}


class Row(NamedTuple):
    """One maze of a pupil's page."""

    number: int  # of the page in the class
    name: str
    mark: Mark


def class_sheet(pages: Sequence[MarkedPage], paper: Paper | None = None) -> bytes:
    from mazevision.formats.pdf.figures import figures_pdf  # slow to import, and only a .pdf needs it

    size = (paper or A4).size
    numbered = list(enumerate(pages, 1))
    rows = [Row(n, _pupil_name(page, mark), mark) for n, page in numbered for mark in page_marks(page)]
    figures = list(_table(rows, Sheet(size, TITLE, 1)))
    aspects = [np.divide(*page.result.size) for page in pages if page.result.size]
    grid = _grid(Sheet(size, TITLE, 1).body, float(np.median(aspects or [1])))
    for first in range(0, len(pages), PICTURES_A_SHEET):
        sheet = Sheet(size, TITLE, len(figures) + 1)
        cards = zip(numbered[first:], sheet.body.grid(*grid, GAP), strict=False)
        figures.append(sheet.figure(item for page, cell in cards for item in _draw_pupil_card(*page, cell)))
    return figures_pdf(figures)


def _grid(body: Box, aspect: float) -> tuple[int, int]:
    """Return the columns and rows in which pictures of this aspect ratio come out largest."""

    def height(grid: tuple[int, int]) -> float:
        return min(body.width / grid[0] / aspect, body.height / grid[1] - 2 * ROW)

    return max((2, PICTURES_A_SHEET // 2), (PICTURES_A_SHEET // 2, 2), key=height)


def _pupil_name(page: MarkedPage, mark: Mark | None = None) -> str:
    """Return the page's name without the ending of a picture or a PDF."""
    source = page.result.source
    suffix = PurePath(source).suffix
    name = source.removesuffix(suffix) if suffix.lower() in suffixes.PICTURES else source
    return page_name(replace(page, result=replace(page.result, source=name)), mark)


def _table(rows: Sequence[Row], sheet: Sheet) -> Iterator[Figure]:
    """Yield the sheets of the table of marks, each with the headings."""
    body = sheet.body
    edges = (body.left + body.width * np.cumsum([0, *COLUMNS.values()])).tolist()
    columns = [Box(left + 4, 0, right - 2, 0) for left, right in pairwise(edges)]
    summary = [verdict_totals(row.mark for row in rows)] if rows else []
    if any(unprintable_characters(row.name) for row in rows):
        summary.append(NO_FONT)
    items: list[Item] = [
        Label(line, ROW_TEXT, (body.middle[0], body.top + LINE * index), body.width)
        for index, line in enumerate(summary, 1)
    ]
    top = body.top + LINE * (len(summary) + 1)
    items += _draw_headings(columns, body._replace(top=top, bottom=top + ROW))
    top += ROW
    for row in rows:
        notes = wrap_caption(_note(row.mark), columns[-1].width, NOTE_LINES)
        height = ROW + LINE * len(notes[1:])
        if top + height > body.bottom:
            yield sheet.figure(items)
            sheet, top = replace(sheet, number=(sheet.number or 1) + 1), body.top + ROW
            items = list(_draw_headings(columns, body._replace(bottom=top)))
        items += _draw_row(row, notes, columns, body._replace(top=top, bottom=top + height))
        top += height
    yield sheet.figure(items)


def _draw_headings(columns: Sequence[Box], band: Box) -> Iterator[Item]:
    yield Fill([band.outline], PALE_GREY, "page")
    for heading, column in zip(COLUMNS, columns, strict=True):
        yield _label(heading, column, band.top, ROW_TEXT - 1, "display")


def _draw_row(row: Row, notes: Sequence[str], columns: Sequence[Box], band: Box) -> Iterator[Item]:
    number, pupil, verdict, progress, note = columns
    if verdict_word(row.mark) == "finished":
        yield Fill([band.outline], PALE_GREEN, "page")
    yield _label(str(row.number), number, band.top)
    yield _label(row.name, pupil, band.top)
    yield from _badge_and_label(verdict_word(row.mark), row.mark, verdict, band.top)
    yield from _progress_bar(row.mark, progress, band.top)
    yield from (_label(line, note, band.top + LINE * index, TEXT_SIZE) for index, line in enumerate(notes))
    yield hairline(band._replace(top=band.bottom))


def _progress_bar(mark: Mark, column: Box, top: float) -> Iterator[Item]:
    """Yield a bar and its figure, where the verdict tells how far the pupil got."""
    share = mark.to_dict()["progress"]
    if share is None or verdict_word(mark) not in BADGES:
        return
    bar = Box(column.left, top + 0.35 * ROW, column.left + 0.55 * column.width, top + 0.65 * ROW)
    yield Fill([bar._replace(right=bar.left + share * bar.width).outline], BADGES[mark.verdict].color)
    yield hairline(bar)
    yield _label(f"{share:.0%}", column._replace(left=bar.right + 4), top, TEXT_SIZE)


def _draw_pupil_card(number: int, page: MarkedPage, cell: Box) -> Iterator[Item]:
    """Yield the pupil's name and verdicts, with the picture below them."""
    marks = page_marks(page)
    indent = min(1.35 * BADGE, cell.width / 3)  # set apart, so that it stays on the left of an Arabic name
    yield _label(str(number), cell._replace(right=cell.left + 0.8 * indent), cell.top, face="display")
    yield _label(_pupil_name(page), cell._replace(left=cell.left + indent), cell.top)
    top = cell.top + 0.75 * ROW
    for mark, column in zip(marks, cell.grid(len(marks), 1), strict=True):
        yield from _badge_and_label("not read" if mark.error else mark.summary, mark, column, top)
    room = cell._replace(top=min(top + ROW, cell.middle[1]))
    if not (page.thumbnail and page.result.size):
        lines = wrap_caption(page.result.error or "", room.width, max(int(room.height / LINE), 1))
        yield from (_label(line, room, room.top + LINE * row, TEXT_SIZE) for row, line in enumerate(lines))
        return
    width, height = room.fitted(page.result.size).size
    box = Box(room.left, room.top, room.left + width, room.top + height)
    yield Picture(_embed_jpeg(page.thumbnail), box)
    scale = width / page.result.size[0]
    yield from (stroke.moved(scale, np.add(box[:2], 0.5)) for stroke in marks_overlay(page).strokes)
    yield hairline(box)


def _badge_and_label(words: str, mark: Mark, column: Box, top: float) -> Iterator[Item]:
    """Yield the verdict's sign, and the words after it."""
    badge, across = BADGES.get(verdict_word(mark), UNSURE), min(BADGE, column.width / 4)
    middle = np.array([column.left + across / 2, top + ROW / 2])
    yield Stroke([middle[None]], across, badge.color, layer="captions")
    for line in badge.lines:
        yield Stroke([middle + across / 2 * np.array(line)], across / 8, WHITE, layer="captions")
    yield _label(words[:1].upper() + words[1:], column._replace(left=column.left + 1.35 * across), top)


def _label(text: str, column: Box, top: float, size: float = ROW_TEXT, face: Face = "plain") -> Label:
    return Label(text, size, (column.left, top + BASELINE), max(column.width, 1), align="left", face=face)


def _note(mark: Mark) -> str:
    """Return what the table's Notes column says of the mark, which may be nothing."""
    if former := mark.to_dict().get("corrected_from"):
        return f"Corrected from {former}."
    walls = f"Went through {count(len(mark.crossings), 'wall')}." if mark.crossings else ""
    turns = f"Took {count(mark.wrong_turns, 'wrong turn')}." if mark.wrong_turns else ""
    return mark.error or mark.reason or walls or turns


def _embed_jpeg(jpeg: bytes) -> Embedded:
    with Image.open(io.BytesIO(jpeg)) as image:
        return Embedded(jpeg, True, image.mode == "L", image.size, image.size, None)
