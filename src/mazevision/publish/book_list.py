"""The list of a book's mazes, read as spreadsheets save it."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import webencodings

from mazevision.errors import MazevisionError, ReadError, UsageError
from mazevision.formats.source import NotAPageError, identify

COLUMNS = ("title", "shape", "level", "start_picture", "end_picture", "goal")
SYNONYMS = {"finish_picture": "end_picture"}
SEPARATORS = ",;\t"
MOST_BYTES = 2_000_000
SAVE_AS = 'In the spreadsheet, save it as "CSV UTF-8".'


class Listing(NamedTuple):
    """One maze's cells. An empty one is ""."""

    number: int  # as a spreadsheet counts
    title: str = ""
    shape: str = ""
    level: str = ""
    start_picture: str = ""
    end_picture: str = ""
    goal: str = ""


class BookList(NamedTuple):
    path: Path
    rows: list[Listing]
    other_headings: list[str]  # of columns that mean nothing to us


@contextmanager
def naming(place: object) -> Iterator[None]:
    """Put the place before the message of any error."""
    try:
        yield
    except MazevisionError as error:
        raise (UsageError if isinstance(error, UsageError) else ReadError)(f"{place}: {error}") from error


def in_row(path: Path, number: int) -> str:
    return f"{path}, row {number}"


def read_book_list(path: Path) -> BookList:
    """Return the rows under the first one that has a heading of ours, less those that are blank."""
    with naming(path):
        text = _text_of(path)
    separator = max(SEPARATORS, key=lambda each: _fit(text, each))
    records = _records(text, separator, path)
    first, headings = next(((number, cells) for number, cells in records if _known(cells)), (0, []))
    if not headings:
        raise UsageError(f"{path} has no row of headings. Begin it with any of these: {', '.join(COLUMNS)}.")
    if len(known := _known(headings)) > len({*known}):
        raise UsageError(
            f"{in_row(path, first)}: Two columns are both '{max(known, key=known.count)}'. Keep one."
        )
    rows = []
    for number, cells in records:
        if any(cells[len(headings) :]):
            raise UsageError(
                f"{in_row(path, number)}: It has more cells than there are headings. "
                f"Put quotation marks round a title that holds {separator!r}."
            )
        if any(cells):
            by_column = zip(map(_column, headings), cells, strict=False)
            rows.append(Listing(number, **{name: cell for name, cell in by_column if name in COLUMNS}))
    if not rows:
        raise UsageError(f"{path} lists no mazes. Add a row for each, under the headings.")
    return BookList(path, rows, [each for each in headings if each and _column(each) not in COLUMNS])


def _text_of(path: Path) -> str:
    try:
        source = identify(path)
    except NotAPageError:
        source = None
    if source is None or source.kind != "text":
        raise ReadError(f"The file is empty, or is no CSV file. {SAVE_AS}")
    if len(data := source.read_bytes()) > MOST_BYTES:
        raise ReadError(f"The list is over the limit of {MOST_BYTES // 10**6} MB. Take out other columns.")
    try:
        return str(webencodings.decode(data, "utf-8", "strict")[0])  # or as its byte order mark says
    except UnicodeDecodeError as error:
        row = len(error.object[: error.end].splitlines())
        raise ReadError(
            f"The letters of row {row} are in an old encoding, and would be misprinted. {SAVE_AS}"
        ) from error


def _records(text: str, separator: str, path: Path) -> Iterator[tuple[int, list[str]]]:
    """Yield each row's number and its cells, with their spaces tidied."""
    number, reader = (
        0,
        csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True),
    )
    try:
        for number, cells in enumerate(reader, 1):
            yield number, [" ".join(cell.split()) for cell in cells]
    except csv.Error as error:
        raise UsageError(
            f"{in_row(path, number + 1)}: A quotation mark is not closed, or is not at the end of its cell."
        ) from error


def _fit(text: str, separator: str) -> tuple[int, int]:
    """Return how many of our headings this separator shows, and how many rows then lie within them."""
    headings: list[str] = []
    fitting = 0
    with suppress(UsageError):
        for _, cells in _records(text, separator, Path()):
            headings = headings if _known(headings) else cells
            fitting += not any(cells[len(headings) :])
    return len(_known(headings)), fitting


def _known(headings: list[str]) -> list[str]:
    return [name for name in map(_column, headings) if name in COLUMNS]


def _column(heading: str) -> str:
    name = re.sub(r"[\s_-]+", "_", heading.lower())
    return SYNONYMS.get(name, name)
