"""A class's marks in words, as a spreadsheet, and as one PDF."""

import io
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from mazevision.formats.figure import Embedded, Figure
from mazevision.formats.key_page import KeyPage
from mazevision.formats.layout import Sheet, rows_within, table
from mazevision.formats.paper import A4, Paper
from mazevision.marking.marks import Mark
from mazevision.marking.pages import MarkedPage, marks_of, marks_overlay, summary_of
from mazevision.reports.spreadsheet import csv_bytes
from mazevision.reports.wording import count, label, printable

COLUMNS = ("source", "page", "maze", "verdict", "progress", "crossings", "stopped_at", "reason", "error")
PICTURES_A_SHEET = 6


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


def class_sheet(pages: Sequence[MarkedPage], paper: Paper | None = None) -> bytes:
    """Return a PDF with the list of the class, and then each pupil's picture."""
    from mazevision.formats.pdf.writing import AnswerKey  # slow to import

    with AnswerKey(paper, PICTURES_A_SHEET) as key:
        for figure in _class_list(pages, paper or A4):
            key.add_figure(figure)
        key.add([_key_page(page) for page in pages])
        return key.to_bytes()


def _key_page(page: MarkedPage) -> KeyPage:
    from PIL import Image

    if not (page.thumbnail and page.result.size):
        return KeyPage(
            name_of(page), f"NOT READ: {page.result.error}" if page.result.error else summary_of(page)
        )
    with Image.open(io.BytesIO(page.thumbnail)) as image:
        picture = Embedded(page.thumbnail, True, image.mode == "L", image.size, page.result.size, None)
    return KeyPage(name_of(page), summary_of(page), picture, overlay=marks_overlay(page))


def _class_list(pages: Sequence[MarkedPage], paper: Paper) -> Iterator[Figure]:
    sheet = Sheet(paper.size, tally(mark for page in pages for mark in marks_of(page)))
    rows = (
        (name_of(page, each), "not read" if each.error else each.summary)
        for page in pages
        for each in marks_of(page)
    )
    while some := list(islice(rows, rows_within(sheet.body))):
        yield sheet.figure(table(sheet.body, {"Pupil": 1, "Mark": 1}, some))
