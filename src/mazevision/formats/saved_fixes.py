"""The file in which a user's fixes are kept, and their JSON."""

import json
import math
import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from mazevision.errors import ReadError, WriteError
from mazevision.formats.atomic import check_writable, open_atomically
from mazevision.formats.digests import file_digest, page_digest
from mazevision.formats.source import Source
from mazevision.maze.doubts import Concern, Doubt
from mazevision.maze.fixes import KINDS, NO_FIXES, CheckedRoute, Dismissal, Fixes, Line, WallFix
from mazevision.maze.graph import Point
from mazevision.maze.page import Page
from mazevision.maze.rules import RULE_NAMES

ENDING = ".fixes.json"
VERSION = 3
DATA_FOLDER = "MAZEVISION_DATA"  # the environment variable that moves it
LOCK_SECONDS = 20
UNWRITABLE = "Fixes are kept there, so check its permissions, or work on a copy in another folder."
MALFORMED = (ValueError, TypeError, LookupError, AttributeError, OverflowError, RecursionError)
# Version 2 saved a text maze's doubt as its sentence. These match the sentences, and capture their details.
VERSION_2_DOUBTS = {
    Concern.NO_BORDER: r"The maze has no whole border",
    Concern.ONE_END: r"The maze shows only one end",
    Concern.MANY_OPENINGS: r"The border has (\d+) openings, so there was a choice: (\S+) to (\S+) was",
    Concern.HEADER_ENDS: r"The corners were taken as the ends.* --start (\S+) --end (\S+)\.",
    Concern.CHARACTER: r"Every (\S+), as at (line \d+, column \d+), was taken as (\w+)",
    Concern.EMPTY_LINE: r"The empty line (\d+)",
    Concern.EDGE_SPACES: r"Every row begins or ends with a space",
    Concern.WALL_DIGIT: r"The matrix has no clear border to tell which digit is wall, so (\d)",
}

Size = tuple[int, int]
Record = dict[str, Any]


@dataclass(frozen=True)
class SavedPage:
    """One page's fixes, and what the page was when they were made."""

    fixes: Fixes = NO_FIXES
    size: Size = (1, 1)
    number: int = 0
    file_digest: str = ""
    page_digest: str | None = field(default=None, compare=False)  # follows from those two; new in version 3
    is_outdated: bool = False  # those saved under this number were for another page, so `fixes` is empty

    def fixes_at_size(self, size: Size) -> Fixes:
        """Return the fixes on the page as rendered at that size."""
        if size == self.size:
            return self.fixes
        return parse_fixes(fixes_record(self.fixes), (size[0] / self.size[0], size[1] / self.size[1]))


def fixes_path(source: Source) -> Path:
    """Return NAME.EXT.fixes.json beside the file. An upload has no place, so its fixes go by its content."""
    assert isinstance(source.content, Path)
    if not source.upload_digest:
        return source.content.with_name(source.content.name + ENDING)
    return data_folder() / "fixes" / (source.upload_digest + ENDING)


def data_folder() -> Path:
    """Return the folder in which this user's uploads and their fixes are kept."""
    from platformdirs import user_data_path  # slow to import

    return Path(os.environ.get(DATA_FOLDER) or user_data_path("mazevision", appauthor=False)).absolute()


def load_fixes(source: Source, number: int, decoded: Page | None = None) -> SavedPage:
    """Return the page's saved fixes, or raise ReadError. `decoded` is the page, if that is at hand."""
    entries = _read_entries(fixes_path(source))
    found = _entry_for(entries, source, number, decoded) if entries else None
    return found or SavedPage(is_outdated=any(entry.number == number for entry in entries))


def update_fixes(source: Source, number: int, size: Size, change: Callable[[Fixes], Fixes]) -> None:
    """Change one page's saved fixes, and keep all others, whatever they were saved for.

    A file that cannot be read is left alone, and one with no fixes left is removed.
    """
    path, digest = fixes_path(source), file_digest(source)
    with _folder_lock(path):
        entries = _read_entries(path)
        old = _entry_for(entries, source, number) or SavedPage()
        new = SavedPage(change(old.fixes_at_size(size)), size, number, digest, old.page_digest)
        record: Record = {"version": VERSION, "sha256": digest, "pages": {}, "earlier": []}
        for entry in (new, *entries):  # the newest first
            if entry is old or not entry.fixes:
                continue
            if entry.file_digest != digest:
                record["earlier"].append(
                    {"sha256": entry.file_digest, "page": entry.number} | _entry_json(entry)
                )
                continue
            if not entry.page_digest and 1 <= entry.number <= source.pages:
                entry = replace(entry, page_digest=page_digest(source, entry.number))
            record["pages"][str(entry.number)] = _entry_json(entry)
        if record["pages"] or record["earlier"]:
            with open_atomically(path) as file:
                file.write(json.dumps(record).encode() + b"\n")
        else:
            path.unlink(missing_ok=True)


def fixes_record(fixes: Fixes) -> Record:
    """Return the fixes as JSON, with a key for each kind of which there are any."""
    return {kind: list(map(_fix_record, getattr(fixes, kind))) for kind in KINDS if getattr(fixes, kind)}


def _fix_record(fix: Any) -> Any:
    """Return one fix as JSON."""
    if not hasattr(fix, "_asdict"):
        return fix
    return {name: value for name, value in fix._asdict().items() if value or name != "jumps"}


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
        jumps = tuple(map(int, fix.get("jumps", ())))
        return CheckedRoute(point(fix["start"]), point(fix["end"]), stretches, others, width, jumps)

    def pair(points: Line) -> Line:
        first, last = points
        return point(first), point(last)

    parsers: dict[str, Callable[[Any], Any]] = {
        **dict.fromkeys(("starts", "ends", "mazes", "no_mazes", "vias"), point),
        **dict.fromkeys(("links", "one_ways"), pair),
        "rules": lambda name: RULE_NAMES[RULE_NAMES.index(name)],
        "walls": lambda fix: WallFix(bool(fix["is_wall"]), line(fix["line"])),
        "dismissed": lambda fix: Dismissal(_doubt_name(str(fix["doubt"])), point(fix["place"])),
        "accepted": route,
    }
    return Fixes(**{kind: tuple(map(parsers[kind], fixes)) for kind, fixes in record.items()})


def _doubt_name(saved: str) -> str:
    """Return the present name of a dismissed doubt, which version 2 saved as a sentence."""
    for concern, sentence in VERSION_2_DOUBTS.items():
        if match := re.match(sentence, saved):
            return Doubt(concern, details=match.groups()).name
    return saved


def _entry_for(
    entries: list[SavedPage], source: Source, number: int, decoded: Page | None = None
) -> SavedPage | None:
    """Return the entry saved for this page of this very file, or else for its like in an earlier file."""
    digest = file_digest(source)
    if own := [entry for entry in entries if (entry.file_digest, entry.number) == (digest, number)]:
        return own[0]
    if not (earlier := [entry for entry in entries if entry.file_digest != digest and entry.page_digest]):
        return None
    shown = page_digest(source, number, decoded)
    alike = [entry for entry in earlier if entry.page_digest == shown]
    # Of a book's identical pages, each that has stayed in its place keeps its fixes to itself.
    stayed = (entry for entry in alike if entry.number == number)
    moved = (e for e in alike if not 1 <= e.number <= source.pages or page_digest(source, e.number) != shown)
    return next(stayed, None) or next(moved, None)


@contextmanager
def _folder_lock(path: Path) -> Iterator[None]:
    """Keep other runs from saving fixes in the file's folder. A soft lock holds on a shared drive too."""
    from filelock import SoftFileLock, Timeout  # slow to import

    lock = path.with_name(".mazevision.lock")
    check_writable(path, UNWRITABLE)  # on Windows, filelock takes an unwritable folder for a held lock
    try:
        with SoftFileLock(lock, timeout=LOCK_SECONDS):
            yield
    except Timeout as error:
        raise WriteError(
            f"Another run is saving fixes. Try again; if there is none, delete {lock}."
        ) from error
    except OSError as error:
        raise WriteError(f"Cannot write {path} ({error.strerror}). {UNWRITABLE}") from error


def _read_entries(path: Path) -> list[SavedPage]:
    """Return every page's entry in a file of fixes, and none if there is no such file."""
    # Path.is_file raises on a name that our ending has made too long.
    if not os.path.isfile(path):  # noqa: PTH113
        return []
    try:
        record = json.loads(path.read_bytes())
        if record["version"] > VERSION:
            raise ReadError(
                f"The fixes in {path.name} were saved by a newer mazevision. Upgrade, or move that file away."
            )
        pages = [
            page | {"sha256": record["sha256"], "page": number} for number, page in record["pages"].items()
        ]
        if record["version"] == 1:
            pages = list(map(_from_version_1, pages))
        return list(map(_parse_page, [*pages, *record.get("earlier", ())]))
    except OSError as error:
        raise ReadError(f"{path.name} cannot be read ({error.strerror}). Check its permissions.") from error
    except MALFORMED as error:
        raise ReadError(
            f"The saved fixes in {path.name} are damaged. Mend that file, or delete it."
        ) from error


def _from_version_1(page: Record) -> Record:
    """Return a page's JSON with version 1's lists of opened and of blocked points as wall fixes."""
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
    fixes = parse_fixes({kind: record[kind] for kind in KINDS if kind in record})
    return SavedPage(fixes, (width, height), int(record["page"]), str(record["sha256"]), record.get("shows"))


def _entry_json(entry: SavedPage) -> Record:
    size = [int(side) for side in entry.size]
    return {"shows": entry.page_digest, "size": size, **fixes_record(entry.fixes)}
