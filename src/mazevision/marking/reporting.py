"""A class's marks in words, and as a spreadsheet."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from mazevision.batch.reports.spreadsheet import csv_bytes
from mazevision.batch.reports.wording import page_label, printable, tally
from mazevision.marking.marks import Mark
from mazevision.marking.pages import MarkedPage, page_marks

COLUMNS = (
    *("source", "page", "maze", "verdict", "progress"),
    *("crossings", "stopped_at", "reason", "error", "wrong_turns"),
)


def page_name(page: MarkedPage, mark: Mark | None = None) -> str:
    """Return the file's name, with the page's number and the mark's maze where there are several."""
    is_in_book = page.result.page > 1 or bool(page.source and page.source.pages > 1)
    name = page_label(page.result.source, page.result.page if is_in_book else None)
    return name + (f", maze {mark.maze}" if mark and len(page.made) > 1 else "")


def verdict_lines(page: MarkedPage) -> Iterator[str]:
    """Yield a line of text for each maze of the page, with its name and its verdict or error."""
    for mark in page_marks(page):
        words = mark.error or (f"{mark.summary}. {mark.reason}" if mark.reason else mark.summary)
        yield f"{page_name(page, mark)}: {printable(words)}"


def verdict_word(mark: Mark) -> str:
    return "not read" if mark.error else mark.verdict


def verdict_totals(marks: Iterable[Mark]) -> str:
    """Return a sentence that counts the mazes with each verdict."""
    return tally(Counter(map(verdict_word, marks)), "maze")


def marks_csv(pages: Sequence[MarkedPage]) -> bytes:
    return csv_bytes(COLUMNS, (mark.to_dict() for page in pages for mark in page_marks(page)))
