"""A page of the workspace as it is at one moment, and the class's blank."""

from dataclasses import dataclass, replace
from functools import cached_property
from hashlib import sha256
from pathlib import Path

from mazevision.formats.saved_fixes import parse_fixes
from mazevision.formats.source import Source
from mazevision.marking.puzzle import MOST_PAGES
from mazevision.maze.fixes import Fixes
from mazevision.pipeline import SolvedPage
from mazevision.web.cache import CachedPage, load_solved
from mazevision.web.store import KeptFile, KeptMarks, KeptPage


@dataclass(frozen=True)
class PageState:
    file: KeptFile
    kept: KeptPage
    copies: Path  # the folder of ours
    cached: Path | None = None  # where the solved page is
    summary: CachedPage | None = None
    marks: KeptMarks | None = None  # a pupil's page has these instead, even while it is marked again
    error: str | None = None
    is_waiting: bool = False

    @property
    def id(self) -> str:
        return self.kept.id

    @property
    def is_open(self) -> bool:
        return not self.kept.closed_at

    @property
    def is_in_use(self) -> bool:
        """Whether the page is open, or is the class's blank."""
        return self.is_open or self.kept.is_blank

    @property
    def basis(self) -> str:
        """A key that changes with whatever the page's answers depend on: its content and its fixes."""
        return f"{self.file.digest} {self.kept.fixes_digest}"

    @property
    def fixes(self) -> Fixes:
        return parse_fixes(self.kept.fixes)

    @property
    def path(self) -> Path:
        return Path(self.file.path) if self.file.path else self.copies / str(self.file.copy)

    @property
    def marked_picture(self) -> Path:
        """A small picture of a pupil's page, with nothing drawn on it."""
        return self.copies / f"{self.id}.jpg"

    @property
    def source(self) -> Source:
        file = self.file
        stamp = (file.stamp[0], file.stamp[1]) if file.stamp else None
        upload_digest = file.digest if file.copy else None
        return Source(self.path, str(file.kind), file.pages, tuple(file.frames), stamp, upload_digest)

    @property
    def has_changed(self) -> bool:
        """Whether the user's own file has changed on disk since it was read."""
        return bool(self.file.kind and self.file.path) and self.source.has_changed()

    def load(self) -> SolvedPage:
        """Return the solved page from the cache, without its pixels."""
        assert self.cached
        return replace(load_solved(self.cached), source=self.source)


@dataclass(frozen=True)
class Blank:
    pages: tuple[PageState, ...]

    @cached_property
    def is_waiting(self) -> bool:
        return len(self.pages) <= MOST_PAGES and any(page.is_waiting for page in self.pages)

    @cached_property
    def fault(self) -> str | None:
        """Why no pupil's page can be marked against this blank, or None."""
        if len(self.pages) > MOST_PAGES:
            return f"The blank has {len(self.pages)} pages. Choose the one that was handed out."
        if not self.pages or self.is_waiting:
            return None
        if error := next((page.error for page in self.pages if page.error), None):
            return f"The blank cannot be read. {error}"
        if self.pages[0].file.kind == "text":
            return "The blank is text. Choose the picture or PDF that was printed."
        mazes = (maze for page in self.pages if page.summary for maze in page.summary.record["mazes"])
        if not any(maze["lines"] for maze in mazes):
            return "No route was found through the blank. Fix it, or choose another."
        return None

    @cached_property
    def basis(self) -> str:
        """A key that changes with the blank and its fixes, and is empty if no blank can be used."""
        if not self.pages or self.fault:
            return ""
        return sha256(str([(page.kept.number, page.basis) for page in self.pages]).encode()).hexdigest()
