"""Solved pages on disk, so that a long book takes little memory and a restart solves nothing again.

None of it is the user's work. It is read only by the build that wrote it; any other solves the pages afresh.
"""

import os
import pickle
from contextlib import suppress
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import NamedTuple

import numpy as np

import mazevision
from mazevision.formats.saved_fixes import Record
from mazevision.pipeline import SolvedPage

PARTIAL = ".partial"


@dataclass(frozen=True, eq=False)
class CachedPage:
    """The part of a solved page that is held in memory."""

    size: tuple[int, int]
    record: Record  # of its answers, for the browser
    notice: str | None
    missed_encoder: bool  # so the next run tries again
    save_fault: str | None = None  # why its fixes are not in their own file
    spoilers: list[bool] | None = None  # for each maze, whether it gives an answer away, once play has asked


class Packed(NamedTuple):
    summary: CachedPage
    solved: bytes  # pickled
    thumbnail: bytes | None = None  # None where it stays the same


class Cache:
    """Each page has one entry, which holds for one basis: the content and the fixes that it was made from."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.build = folder, _build_id()
        self.summaries: dict[str, tuple[str, CachedPage]] = {}  # with their bases

    def path(self, page: str, ending: str = "solved") -> Path:
        """Return the file in which one kind of thing about a page is cached; `ending` names the kind."""
        return self.folder / f"{page}.{self.build}.{ending}"

    def summary(self, page: str, basis: str) -> CachedPage | None:
        """Return a page's summary from memory or disk, or None if there is none for that basis."""
        known, summary = self.summaries.get(page, (None, None))
        if known == basis:
            return summary
        with suppress(OSError, EOFError, pickle.UnpicklingError), self.path(page).open("rb") as file:
            known, summary, length = pickle.load(file)
            is_whole = os.fstat(file.fileno()).st_size == file.tell() + length  # unless the power failed
            if known == basis and is_whole and not summary.missed_encoder:
                self.summaries[page] = basis, summary
                return self.summaries[page][1]
        return None

    def keep(self, page: str, basis: str, packed: Packed) -> None:
        """Write a solved page to the cache, in place of its earlier entry."""
        if packed.thumbnail:
            write_privately(self.path(page, "thumbnail"), packed.thumbnail)
        head = pickle.dumps((basis, packed.summary, len(packed.solved)))
        write_privately(self.path(page), head + packed.solved)
        self.summaries[page] = basis, packed.summary

    def drop_other_builds(self) -> None:
        """Delete the entries that another version of the code wrote."""
        for path in self.folder.iterdir():
            if self.build not in path.name and path.suffix != PARTIAL:
                path.unlink(missing_ok=True)


def load_solved(path: Path) -> SolvedPage:
    """Return the solved page in a cache file."""
    with path.open("rb") as file:
        pickle.load(file)  # the summary comes first
        solved: SolvedPage = pickle.load(file)
    return solved


def write_privately(path: Path, data: bytes, *, durably: bool = False) -> None:
    """Write a file atomically, readable by its owner alone. With `durably`, it outlasts a power cut."""
    with NamedTemporaryFile(dir=path.parent, suffix=PARTIAL, delete=False) as file:
        file.write(data)
        if durably:
            file.flush()
            os.fsync(file.fileno())
    Path(file.name).replace(path)


def _build_id() -> str:
    """Return a name that changes with any of our code or weights, as a version's number need not."""
    paths = sorted(Path(mazevision.__file__).parent.rglob("*.*"))
    stats = (path.stat() for path in paths if path.parent.name != "__pycache__")
    stamps = [(stat.st_size, stat.st_mtime_ns) for stat in stats]
    return sha256(f"{np.__version__}{stamps}".encode()).hexdigest()[:12]
