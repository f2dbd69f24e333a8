"""One page's job in a batch. It writes nothing, so a worker may die at any moment."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from mazevision.errors import MazevisionError, as_own_error
from mazevision.formats import suffixes
from mazevision.formats.images import encode_image
from mazevision.formats.key_page import KeyPage
from mazevision.formats.source import Source
from mazevision.maze.fixes import NO_FIXES, Fixes
from mazevision.maze.page import Page
from mazevision.options import Options
from mazevision.pipeline import solve_page
from mazevision.render.thumbnail import make_thumbnail
from mazevision.result import Result, drawing_of, encode_result


@dataclass(frozen=True, eq=False)
class Job:
    name: str
    source: Source
    number: int
    options: Options
    suffix: str | None = None  # in lower case: the format to encode the answer in
    explain: bool = False
    thumbnail: bool = False


@dataclass(frozen=True, eq=False)
class Outcome:
    result: Result
    failure: type[MazevisionError] | None = None
    source: Source | None = None  # None where the page was not solved
    fixes: Fixes = NO_FIXES  # with which it was solved
    saved: Fixes = NO_FIXES  # those that were on disk when it began
    encoded: bytes | None = None
    key_page: KeyPage | None = None  # in place of that, for a PDF
    explanation: bytes | None = None  # PNG
    thumbnail: bytes | None = None  # JPEG

    def failed(self, cause: BaseException) -> "Outcome":
        error = as_own_error(cause)
        return replace(self, result=replace(self.result, error=str(error), output=None), failure=type(error))


Task = Callable[[Job], Outcome]  # a module's own function, so that a worker can import it


def run_task(task: Task, job: Job) -> Outcome:
    """Return the task's outcome, or the record of its failure."""
    try:
        return task(job)
    except Exception as error:  # whatever it is, it costs this page alone
        return Outcome(Result(job.name, job.number)).failed(error)


def solve_and_draw(job: Job) -> Outcome:
    """Return the page's result, with each picture or file that the job asks for."""
    solved = solve_page(job.source, job.number, job.options)
    result, page = solved.result(job.name, job.options), solved.decoded
    outcome = Outcome(result, source=job.source, fixes=solved.fixes, saved=solved.saved)
    drawing = drawing_of(result)
    if job.explain and page:
        from mazevision.render.explanation import explain

        outcome = replace(outcome, explanation=encode_image(Page(explain(page, solved.found)), ".png"))
    if job.thumbnail:
        thumbnail = make_thumbnail(drawing.backdrop(page), drawing.ringed_overlay)
        outcome = replace(outcome, thumbnail=encode_image(thumbnail, ".jpg"))
    is_in_book = job.source.pages > 1 and job.suffix in suffixes.TIFF  # covers are kept
    try:
        if job.suffix == ".pdf":
            return replace(outcome, key_page=drawing.key_page(job.name, page))
        if job.suffix and (result.mazes or is_in_book):
            return replace(outcome, encoded=encode_result(result, job.suffix, page))
    except MazevisionError as error:
        return outcome.failed(error)
    return outcome
