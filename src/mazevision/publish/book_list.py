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
NAMES = ", ".join(COLUMNS)
FENCE = re.compile("`{3,}|~{3,}")  # closes a list that was copied from Markdown
SYNONYMS = {"finish_picture": "end_picture"}
SEPARATORS = ",;\t"
MOST_BYTES = 2_000_000
SAVE_AS = 'In the spreadsheet, save it as "CSV UTF-8".'


class Row(NamedTuple):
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
    rows: list[Row]
    remarks: list[str]  # on what was left out


@contextmanager
def prefix_errors(place: object) -> Iterator[None]:
    """Put the place before the message of any error."""
    try:
        yield
    except MazevisionError as error:
        raise (UsageError if isinstance(error, UsageError) else ReadError)(f"{place}: {error}") from error


def row_name(path: Path, number: int) -> str:
    return f"{path}, row {number}"


def read_book_list(path: Path) -> BookList:
    """Return a CSV file's mazes: the rows that are not blank, under the first row with a known heading."""
    with prefix_errors(path):
        text = _read_text(path)
    separator = max(SEPARATORS, key=lambda each: _separator_score(text, each))
    records = _records(text, separator, path)
    first, headings = next((record for record in records if _known_columns(record[1])), (0, []))
    if not headings:
        raise UsageError(f"{path} has no row of headings. Begin it with any of these: {NAMES}.")
    if len(known := _known_columns(headings)) > len({*known}):
        repeated = max(known, key=known.count)
        raise UsageError(f"{row_name(path, first)}: Two columns are both '{repeated}'. Keep one.")
    others = [each for each in headings if each and _column_name(each) not in COLUMNS]
    remarks = [f"The list's column {each!r} was left out. The columns are {NAMES}." for each in others]
    rows = []
    for number, cells in records:
        if FENCE.fullmatch("".join(cells)):
            if any(line.strip(f"{SEPARATORS} ") for line in text.splitlines()[number:]):
                remarks.append(f"The list ends at the code fence in row {number}. The rest was left out.")
            break
        if any(cells[len(headings) :]):
            raise UsageError(
                f"{row_name(path, number)}: It has more cells than there are headings. "
                f"Put quotation marks round a title that holds {separator!r}."
            )
        if any(cells):
            by_column = zip(map(_column_name, headings), cells, strict=False)
            rows.append(Row(number, **{name: cell for name, cell in by_column if name in COLUMNS}))
    if not rows:
        raise UsageError(f"{path} lists no mazes. Add a row for each, under the headings.")
    return BookList(path, rows, remarks)


def _read_text(path: Path) -> str:
    source = None
    with suppress(NotAPageError):
        source = identify(path)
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
    number, lines = 0, io.StringIO(text, newline="")
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    try:
        for number, cells in enumerate(reader, 1):
            yield number, [" ".join(cell.split()) for cell in cells]
    except csv.Error as error:
        raise UsageError(
            f"{row_name(path, number + 1)}: A quotation mark is not closed, or is not at the end of its cell."
        ) from error


def _separator_score(text: str, separator: str) -> tuple[int, int]:
    """Return how many known headings this separator yields, and how many rows then fit under them."""
    headings: list[str] = []
    fitting = 0
    with suppress(UsageError):
        for _, cells in _records(text, separator, Path()):
            headings = headings if _known_columns(headings) else cells
            fitting += not any(cells[len(headings) :])
    return len(_known_columns(headings)), fitting


def _known_columns(headings: list[str]) -> list[str]:
    return [name for name in map(_column_name, headings) if name in COLUMNS]


def _column_name(heading: str) -> str:
    """Return a heading in its standard spelling: "Finish picture" gives "end_picture"."""
    name = re.sub(r"[\s_-]+", "_", heading.lower())
    return SYNONYMS.get(name, name)
