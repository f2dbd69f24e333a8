"""The file in which a user's fixes are kept, and their JSON."""

import json
import math
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from mazevision.errors import ReadError, WriteError
from mazevision.formats.atomic import write_atomically
from mazevision.formats.source import Source
from mazevision.maze.fixes import KINDS, NO_FIXES, CheckedRoute, Dismissal, Fixes, Line, WallFix
from mazevision.maze.solution import Point

ENDING = ".fixes.json"
VERSION = 2
DATA_FOLDER = "MAZEVISION_DATA"  # the environment variable that moves it
LOCK_SECONDS = 20
MALFORMED = (ValueError, TypeError, LookupError, AttributeError, OverflowError, RecursionError)

Size = tuple[int, int]
Record = dict[str, Any]


@dataclass(frozen=True)
class SavedPage:
    """One page's fixes, with the size that the page had when they were made."""

    fixes: Fixes = NO_FIXES
    size: Size = (1, 1)
    is_outdated: bool = False  # the file has changed since, so `fixes` is empty

    def on(self, size: Size) -> Fixes:
        """Return the fixes on the page as rendered at that size."""
        if size == self.size:
            return self.fixes
        return parse_fixes(fixes_record(self.fixes), (size[0] / self.size[0], size[1] / self.size[1]))


def fixes_path(source: Source) -> Path:
    """Return NAME.EXT.fixes.json beside the file. An upload has no place, so its fixes go by its content."""
    assert isinstance(source.content, Path)
    if not source.upload_digest:
        return source.content.with_name(source.content.name + ENDING)
    from platformdirs import user_data_path  # slow to import

    folder = Path(os.environ.get(DATA_FOLDER) or user_data_path("mazevision", appauthor=False))
    return folder / "fixes" / (source.upload_digest + ENDING)


def load_fixes(source: Source, number: int) -> SavedPage:
    """Return the page's saved fixes. Raises ReadError where their file is damaged or too new."""
    digest, pages = _read(fixes_path(source))
    if number not in pages:
        return SavedPage()
    return pages[number] if digest == _digest(source) else SavedPage(is_outdated=True)


def update_fixes(source: Source, number: int, size: Size, change: Callable[[Fixes], Fixes]) -> None:
    """Change one page's saved fixes. A file that cannot be read is left alone, and an empty one removed."""
    path, digest = fixes_path(source), _digest(source)
    with _locked(path):
        earlier_digest, pages = _read(path)
        if earlier_digest != digest:
            pages = {}
        pages[number] = SavedPage(change(pages.get(number, SavedPage()).on(size)), size)
        records = {
            str(n): {"size": [int(side) for side in page.size], **fixes_record(page.fixes)}
            for n, page in sorted(pages.items())
            if page.fixes
        }
        if records:
            record = {"version": VERSION, "sha256": digest, "pages": records}
            write_atomically(path, json.dumps(record).encode() + b"\n")
        else:
            path.unlink(missing_ok=True)


def fixes_record(fixes: Fixes) -> Record:
    """Return the JSON of the kinds of which there are any."""
    return {
        kind: [fix._asdict() if hasattr(fix, "_asdict") else fix for fix in getattr(fixes, kind)]
        for kind in KINDS
        if getattr(fixes, kind)
    }


def parse_fixes(record: Record, scale: Point = (1, 1)) -> Fixes:
    """Return the fixes in that JSON, on a page so many times as wide and as high. Raises one of MALFORMED."""

    def point(pair: Point) -> Point:
        x, y = (round((value + 0.5) * factor - 0.5, 2) for value, factor in zip(pair, scale, strict=True))
        if not (math.isfinite(x) and math.isfinite(y)):
            raise ValueError(pair)
        return x, y

    def line(pairs: Line) -> Line:
        return point(pairs[0]), *map(point, pairs[1:])

    def route(fix: Record) -> CheckedRoute:
        stretches, others = (tuple(map(line, fix[name])) for name in ("stretches", "other_paths"))
        if not 0 < (width := fix["corridor_width"] * scale[0]) < math.inf:
            raise ValueError(width)
        return CheckedRoute(point(fix["start"]), point(fix["end"]), stretches, others, width)

    parsers: dict[str, Callable[[Any], Any]] = {
        **dict.fromkeys(("starts", "ends", "mazes", "no_mazes"), point),
        "walls": lambda fix: WallFix(bool(fix["is_wall"]), line(fix["line"])),
        "dismissed": lambda fix: Dismissal(str(fix["doubt"]), point(fix["place"])),
        "accepted": route,
    }
    return Fixes(**{kind: tuple(map(parsers[kind], fixes)) for kind, fixes in record.items()})


def _digest(source: Source) -> str:
    import hashlib  # slow to load, and most pages have no fixes

    if source.upload_digest:
        return source.upload_digest
    assert isinstance(source.content, Path)
    try:
        with source.content.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError as error:
        raise ReadError(f"It cannot be read ({error.strerror}). Check its path and permissions.") from error


@contextmanager
def _locked(path: Path) -> Iterator[None]:
    """A soft lock holds on a shared drive too, and leaves no file behind."""
    from filelock import SoftFileLock, Timeout  # slow to import

    lock = path.with_name(".mazevision.lock")
    try:
        with SoftFileLock(lock, timeout=LOCK_SECONDS):
            yield
    except Timeout as error:
        raise WriteError(
            f"Another run is saving fixes. Try again; if there is none, delete {lock}."
        ) from error
    except OSError as error:
        raise WriteError(f"Cannot write {path} ({error.strerror}). Check its permissions.") from error


def _read(path: Path) -> tuple[str | None, dict[int, SavedPage]]:
    # Path.is_file raises on a name that our ending has made too long.
    if not os.path.isfile(path):  # noqa: PTH113
        return None, {}
    try:
        record = json.loads(path.read_bytes())
        if record["version"] > VERSION:
            raise ReadError(
                f"The fixes in {path.name} were saved by a newer mazevision. Upgrade, or move that file away."
            )
        pages = {
            int(number): _parse_page(_from_version_1(page) if record["version"] == 1 else page)
            for number, page in record["pages"].items()
        }
        return str(record["sha256"]), pages
    except OSError as error:
        raise ReadError(f"{path.name} cannot be read ({error.strerror}). Check its permissions.") from error
    except MALFORMED as error:
        raise ReadError(
            f"The saved fixes in {path.name} are damaged. Mend that file, or delete it."
        ) from error


def _from_version_1(page: Record) -> Record:
    """Version 1 had lists of opened and of blocked points, and applied them in that order."""
    walls = [
        {"is_wall": kind == "blocked", "line": [point]}
        for kind in ("opened", "blocked")
        for point in page.get(kind, ())
    ]
    return page | {"walls": walls}


def _parse_page(record: Record) -> SavedPage:
    width, height = map(int, record["size"])
    if min(width, height) < 1:
        raise ValueError(record["size"])
    return SavedPage(parse_fixes({kind: record[kind] for kind in KINDS if kind in record}), (width, height))
