"""Which files an output that the user has named may take the place of."""

import os
import re
from contextlib import suppress
from enum import StrEnum
from pathlib import Path

from mazevision.errors import MazevisionError, UsageError
from mazevision.formats import suffixes
from mazevision.formats.atomic import open_atomically
from mazevision.formats.signatures import HEAD_BYTES, signed_kind
from mazevision.formats.source import NotAPageError, identify
from mazevision.formats.stamp import PLAIN, Stamp, with_stamp

FIXES_NAME = re.compile(r"\.fixes\.(.+\.)?json", re.IGNORECASE)
FIXES_START = re.compile(rb'\s*{\s*"version":.*"pages":', re.DOTALL)


class Kind(StrEnum):
    PICTURE = "a picture"
    PDF = "a PDF"
    SVG = "an SVG"
    TEXT = "text"
    SPREADSHEET = "a spreadsheet"
    WEB_PAGE = "a web page"
    JSON = "JSON"
    FIXES = "saved fixes"
    OTHER = "another kind of file"


BY_SUFFIX = {
    **dict.fromkeys(suffixes.PICTURES, Kind.PICTURE),
    **dict.fromkeys(suffixes.TEXT, Kind.TEXT),
    **dict.fromkeys((".html", ".htm"), Kind.WEB_PAGE),
    **dict.fromkeys((".json", ".jsonl"), Kind.JSON),
    ".pdf": Kind.PDF,
    ".svg": Kind.SVG,
}
# Text has no stamp, but these begin as nobody else's would.
OUR_REPORTS = {
    Kind.SPREADSHEET: rb"(\xef\xbb\xbf)?source,page,maze,",
    Kind.WEB_PAGE: rb"<!doctype html>.{0,400}<title>Maze (report|check)</title>",
    Kind.JSON: rb'{"directed": false, "multigraph": false, "graph": {"source": ',
}


def save_file(path: Path, data: bytes, original: object, stamp: Stamp = PLAIN) -> None:
    """Write one output, with our stamp. `original` is what it was made from."""
    if isinstance(original, Path) and path.exists() and original.exists() and path.samefile(original):
        raise overwrite_error(path)
    check_replaceable(path, kind_by_name(path))
    with open_atomically(path) as file:
        file.write(with_stamp(data, stamp))


def overwrite_error(path: Path) -> UsageError:
    """Return the error for an output that would overwrite an input."""
    return UsageError(f"{path} is also an input, which is never overwritten. Choose another name.")


def check_replaceable(path: Path, kind: Kind) -> None:
    """Raise UsageError if a file of another kind is there, or if the name is for another kind."""
    if (found := kind_on_disk(path)) not in (None, kind):
        raise UsageError(f"{path} holds {found}, which is never replaced by {kind}. Choose another name.")
    named = kind_by_name(path)
    if named is not kind and not (kind is Kind.SPREADSHEET and named in (Kind.TEXT, Kind.OTHER)):
        usual = ".csv" if kind is Kind.SPREADSHEET else next(s for s in BY_SUFFIX if BY_SUFFIX[s] is kind)
        raise UsageError(f"'{path}' is a name for {named}. Give {kind} a name such as mazes{usual}.")


def kind_by_name(path: Path) -> Kind:
    return Kind.FIXES if FIXES_NAME.search(path.name) else BY_SUFFIX.get(path.suffix.lower(), Kind.OTHER)


def kind_on_disk(path: Path) -> Kind | None:
    """Return what the file holds, by its content or else its name. None where there is nothing to lose."""
    if not (head := read_head(path)):
        return None
    if signed := signed_kind(head):
        return BY_SUFFIX.get(f".{signed.lower()}", Kind.PICTURE)
    if FIXES_START.match(head):
        return Kind.FIXES
    if is_our_report(path, Kind.SPREADSHEET) or (path.suffix.lower() == ".csv" and not is_text_maze(path)):
        return Kind.SPREADSHEET
    return kind_by_name(path)


def is_our_report(path: Path, kind: Kind) -> bool:
    """Return whether the file begins as mazevision's own reports of that kind do."""
    return kind in OUR_REPORTS and bool(re.match(OUR_REPORTS[kind], read_head(path), re.DOTALL))


def read_head(path: Path) -> bytes:
    """Return how a regular file begins; nothing if there is none to read."""
    with suppress(OSError):
        if os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises on an overlong name)
            with path.open("rb") as file:
                return file.read(HEAD_BYTES)
    return b""


def is_text_maze(path: Path) -> bool:
    """Return whether the file holds a text maze, even one with a fault."""
    from mazevision.formats.text.reading import read_text_source  # a picture is spared the import

    try:
        read_text_source(identify(path))
    except MazevisionError as error:
        return not isinstance(error, NotAPageError)
    return True
