"""One page's job, and what comes of it. A task writes nothing, so a worker may die at any moment."""

import logging
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Generic, Self, TypeVar

from mazevision.batch.reports.wording import page_label
from mazevision.errors import MazevisionError, as_own_error
from mazevision.formats.key_page import KeyPage
from mazevision.formats.source import Source
from mazevision.maze.fixes import NO_FIXES, Fixes
from mazevision.options import Options
from mazevision.result import Result

Made = TypeVar("Made")  # what a command makes of a page, or of each maze on it
logger = logging.getLogger(__name__)


@dataclass(frozen=True, eq=False)
class Job:
    name: str
    source: Source
    number: int
    options: Options
    suffix: str | None = None  # in lower case: the format of the page's output
    short_name: str = ""  # by which that output may call the input


@dataclass(frozen=True, eq=False)
class Outcome(Generic[Made]):
    """What a task gives for one page."""

    result: Result
    failure: type[MazevisionError] | None = None
    source: Source | None = None  # None where the file could not be opened
    zoom: float = 1  # at which the page was read
    made: tuple[Made, ...] = ()
    fixes: Fixes = NO_FIXES  # with which it was solved
    saved: Fixes = NO_FIXES  # those that were on disk when it began
    encoded: tuple[bytes | None, ...] = ()  # the page's file, or one for each maze that has any
    key_page: KeyPage | None = None  # in place of that, for a PDF
    explanation: bytes | None = None  # PNG
    thumbnail: bytes | None = None  # JPEG
    files: tuple[Path, ...] = ()  # that hold it
    log: tuple[logging.LogRecord, ...] = ()  # of a worker, for its parent to pass on

    def exit_status(self, *, needs_a_look: bool = False) -> int:
        """Return the status of the page's failure, or else 1 if it needs a look."""
        return self.failure.exit_status if self.failure else int(needs_a_look)

    def failed(self, cause: BaseException) -> Self:
        """Return a copy that records this error, and has no output."""
        error = as_own_error(cause)
        return replace(self, result=replace(self.result, error=str(error), output=None), failure=type(error))

    def saved_as(self, *files: Path) -> Self:
        """Return a copy that records the files that were written."""
        return replace(self, result=replace(self.result, output=str(files[0])), files=files)


@dataclass(frozen=True, eq=False)
class Finished(Generic[Made]):
    """What came of one input. It has no outcomes if it was done before, or is no page."""

    outcomes: tuple[Outcome[Made], ...] = ()
    was_done: bool = False


Task = Callable[[Job], Outcome[Made]]  # a module's own function, so that a worker can import it


def run_task(task: Task[Made], job: Job) -> Outcome[Made]:
    """Return the task's outcome, or the record of its failure."""
    log_heading(job.name, job.number, in_book=job.source.pages > 1)
    try:
        return task(job)
    except Exception as error:  # whatever it is, it costs this page alone
        return failed_outcome(job.name, job.number, error)


def failed_outcome(name: str, number: int, cause: BaseException) -> Outcome[Any]:
    """Return the outcome of a page that could not be read."""
    return Outcome(Result(name, number)).failed(cause)


def log_heading(name: str, number: int = 1, *, in_book: bool = False) -> None:
    """Log the name of the page that the next lines are about."""
    label = page_label(name, number if in_book or number > 1 else None)
    logger.info("%s:", label, extra={"is_heading": True})
