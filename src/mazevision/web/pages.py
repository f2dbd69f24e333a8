"""A page that the user has opened."""

import pickle
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from mazevision.batch.inputs import Input
from mazevision.formats.source import Source
from mazevision.maze.fixes import Fixes
from mazevision.pipeline import SolvedPage

Record = dict[str, Any]


@dataclass(frozen=True)
class StoredPage:
    """A solved page. Its bulky parts wait on disk, so that a long book takes little memory."""

    stem: Path
    size: tuple[int, int]
    record: Record  # of its answers, for the browser
    fixes: Fixes
    saved: Fixes  # as they were on disk when last seen; the same, unless saving failed
    notice: str | None  # about keeping the fixes, or that the encoder was missed
    spoilers: list[bool] | None = None  # for each maze, whether it gives an answer away, once play has asked

    @property
    def thumbnail(self) -> Path:
        return self.stem.with_suffix(".thumbnail")

    def keep(self, solved: SolvedPage) -> None:
        partial = self.stem.with_suffix(".partial")  # a worker may be reading the whole one
        partial.write_bytes(pickle.dumps(solved.without_pixels()))
        partial.replace(self.stem.with_suffix(".solved"))

    def load(self) -> SolvedPage:
        solved: SolvedPage = pickle.loads(self.stem.with_suffix(".solved").read_bytes())
        return solved


class Upload(NamedTuple):
    digest: str | None  # the SHA-256 of its content; None where the file did not arrive


@dataclass(eq=False)
class OpenPage:
    file: int  # files are numbered as they are opened; no path ever comes from the browser
    number: int
    item: Input
    upload: Upload | None = None
    edition: int = 0  # rises each time that the file is read afresh
    source: Source | None = None  # None until the file has been looked at
    stored: StoredPage | None = None
    error: str | None = None
    history: list[tuple[Fixes, Fixes]] = field(default_factory=list)  # before and after each change
    revision: int = 0

    @property
    def id(self) -> str:
        return f"{self.file}-{self.number}"

    @property
    def name(self) -> str:
        """Its path within the folder that was opened, so that no key or phone learns where that is."""
        return self.item.place.as_posix()

    @property
    def is_waiting(self) -> bool:
        return not (self.stored or self.error)

    @property
    def path(self) -> Path:
        assert isinstance(self.item.content, Path)
        return self.item.content
