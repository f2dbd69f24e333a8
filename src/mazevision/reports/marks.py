"""A class's marks in words, as a spreadsheet, and as one PDF."""

import io
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from mazevision.formats.key_page import Embedded, KeyPage
from mazevision.marking.marks import Mark
from mazevision.marking.pages import MarkedPage, marks_of, marks_overlay, summary_of
from mazevision.maze.figure import Figure, Label
from mazevision.reports.spreadsheet import csv_bytes
from mazevision.reports.wording import count, label, printable

COLUMNS = ("source", "page", "maze", "verdict", "progress", "crossings", "stopped_at", "reason", "error")
PICTURES_A_SHEET = 6
LINES_A_SHEET, LINE, MARGIN = 40, 17, 40  # the last two in points


def name_of(page: MarkedPage, mark: Mark | None = None) -> str:
    is_in_book = page.result.page > 1 or bool(page.source and page.source.pages > 1)
    name = label(page.result.source, page.result.page if is_in_book else None)
    return name + (f", maze {mark.maze}" if mark and len(page.made) > 1 else "")


def describe(page: MarkedPage) -> Iterator[str]:
    """Yield a line for each maze of the page."""
    for mark in marks_of(page):
        words = mark.error or (f"{mark.summary}. {mark.reason}" if mark.reason else mark.summary)
        yield f"{name_of(page, mark)}: {printable(words)}"


def tally(marks: Iterable[Mark]) -> str:
    verdicts = Counter("not read" if mark.error else mark.verdict for mark in marks)
    parts = ", ".join(f"{number:,} {word}" for word, number in verdicts.most_common())
    return f"{count(verdicts.total(), 'maze')}: {parts}."


def marks_csv(pages: Sequence[MarkedPage]) -> bytes:
    return csv_bytes(COLUMNS, (mark.to_dict() for page in pages for mark in marks_of(page)))


def class_sheet(pages: Sequence[MarkedPage]) -> bytes:
    """Return a PDF with the list of the class, and then each pupil's picture."""
    from pikepdf import Pdf  # slow to import

    from mazevision.formats.pdf.figures import figures_pdf
    from mazevision.formats.pdf.writing import AnswerKey

    with AnswerKey("a4", PICTURES_A_SHEET) as key:
        key.add([_key_page(page) for page in pages])
        pictures = key.to_bytes()
    with (
        Pdf.open(io.BytesIO(figures_pdf(_class_list(pages)))) as sheet,
        Pdf.open(io.BytesIO(pictures)) as rest,
    ):
        sheet.pages.extend(rest.pages)
        sheet.save(file := io.BytesIO())
    return file.getvalue()


def _key_page(page: MarkedPage) -> KeyPage:
    from PIL import Image

    if not (page.thumbnail and page.result.size):
        return KeyPage(
            name_of(page), f"NOT READ: {page.result.error}" if page.result.error else summary_of(page)
        )
    with Image.open(io.BytesIO(page.thumbnail)) as image:
        picture = Embedded(page.thumbnail, True, image.mode == "L", image.size, page.result.size, None)
    return KeyPage(name_of(page), summary_of(page), picture, overlay=marks_overlay(page))


def _class_list(pages: Sequence[MarkedPage]) -> Iterator[Figure]:
    from mazevision.formats.pdf.parts import PAPERS

    width, height = PAPERS["a4"]
    room = width / 2 - MARGIN
    heading = Label(
        tally(mark for page in pages for mark in marks_of(page)), 15, (width / 2, 2 * MARGIN), 2 * room
    )
    rows = (
        (name_of(page, each), "not read" if each.error else each.summary)
        for page in pages
        for each in marks_of(page)
    )
    while some := list(islice(rows, LINES_A_SHEET)):
        cells = [
            Label(text, 11, (MARGIN + room * (column + 0.5), 3 * MARGIN + LINE * line), room - LINE)
            for line, row in enumerate(some)
            for column, text in enumerate(row)
        ]
        yield Figure((width, height), {"list": [heading, *cells]})
