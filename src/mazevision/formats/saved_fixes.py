"""The fixes that a user keeps for a file, in NAME.EXT.fixes.json beside it."""

import json
import math
import os
from dataclasses import asdict, dataclass, fields
from pathlib import Path
from typing import Any

from mazevision.errors import ReadError, WriteError
from mazevision.formats.atomic import write_atomically
from mazevision.maze.fixes import NO_FIXES, Fixes
from mazevision.maze.solution import Point

ENDING = ".fixes.json"
VERSION = 1
KINDS = tuple(field.name for field in fields(Fixes))

Size = tuple[int, int]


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
        across, down = size[0] / self.size[0], size[1] / self.size[1]
        return Fixes(
            **{
                kind: tuple(((x + 0.5) * across - 0.5, (y + 0.5) * down - 0.5) for x, y in points)
                for kind, points in asdict(self.fixes).items()
            }
        )


def fixes_path(original: Path) -> Path:
    return original.with_name(original.name + ENDING)


def load_fixes(original: Path, number: int) -> SavedPage:
    """Return the page's saved fixes. Raises ReadError where their file is damaged or too new."""
    digest, pages = _read(fixes_path(original))
    if number not in pages:
        return SavedPage()
    return pages[number] if digest == _digest(original) else SavedPage(is_outdated=True)


def save_fixes(original: Path, number: int, fixes: Fixes, size: Size) -> None:
    """Replace one page's fixes. A file that cannot be read is left alone, and one with no fixes removed."""
    path, digest = fixes_path(original), _digest(original)
    earlier_digest, pages = _read(path)
    if earlier_digest != digest:
        pages = {}
    pages[number] = SavedPage(fixes, size)
    records = {str(n): _page_record(page) for n, page in sorted(pages.items()) if page.fixes}
    if records:
        record = {"version": VERSION, "sha256": digest, "pages": records}
        write_atomically(path, json.dumps(record).encode() + b"\n")
        return
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        raise WriteError(f"Cannot remove {path} ({error.strerror}). Check its permissions.") from error


def _digest(original: Path) -> str:
    import hashlib  # slow to load, and most pages have no fixes

    try:
        with original.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError as error:
        raise ReadError(f"It cannot be read ({error.strerror}). Check its path and permissions.") from error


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
        return str(record["sha256"]), {int(n): _parse_page(page) for n, page in record["pages"].items()}
    except OSError as error:
        raise ReadError(f"{path.name} cannot be read ({error.strerror}). Check its permissions.") from error
    except (ValueError, TypeError, LookupError, AttributeError, OverflowError, RecursionError) as error:
        raise ReadError(
            f"The saved fixes in {path.name} are damaged. Mend that file, or delete it."
        ) from error


def _parse_page(record: dict[str, Any]) -> SavedPage:
    width, height = map(int, record["size"])
    if min(width, height) < 1:
        raise ValueError(record["size"])
    fixes = Fixes(**{kind: tuple(map(_parse_point, record.get(kind, ()))) for kind in KINDS})
    return SavedPage(fixes, (width, height))


def _parse_point(point: list[float]) -> Point:
    x, y = point
    if not (math.isfinite(x) and math.isfinite(y)):
        raise ValueError(point)
    return x, y


def _page_record(page: SavedPage) -> dict[str, Any]:
    kinds = {
        kind: [[round(float(x), 2), round(float(y), 2)] for x, y in points]
        for kind, points in asdict(page.fixes).items()
        if points
    }
    return {"size": [int(side) for side in page.size], **kinds}
