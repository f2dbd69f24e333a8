"""One page's job: solve, draw and encode. It writes nothing, so a worker may die at any moment."""

from dataclasses import dataclass, replace

from mazevision.drawing import Drawing
from mazevision.errors import MazevisionError, as_own_error
from mazevision.formats import suffixes
from mazevision.formats.images import encode_image
from mazevision.formats.key_page import KeyPage
from mazevision.formats.source import Source
from mazevision.maze.page import Page
from mazevision.options import Options
from mazevision.result import Result, drawing_of, encode_result
from mazevision.solving import picture_result, solve_picture, text_result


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
    drawing: Drawing | None = None
    encoded: bytes | None = None
    key_page: KeyPage | None = None  # in place of that, for a PDF
    explanation: bytes | None = None  # PNG
    thumbnail: bytes | None = None  # JPEG

    def failed(self, cause: BaseException) -> "Outcome":
        error = as_own_error(cause)
        return replace(self, result=replace(self.result, error=str(error), output=None), failure=type(error))


def run_job(job: Job) -> Outcome:
    try:
        return _do_text(job) if job.source.kind == "text" else _do_picture(job)
    except Exception as error:  # whatever it is, it costs this page alone
        return Outcome(Result(job.name, job.number)).failed(error)


def _do_picture(job: Job) -> Outcome:
    solved = solve_picture(job.source, job.number, job.options)
    result, explanation = picture_result(job.name, job.source, job.number, solved, job.options), None
    if job.explain:
        from mazevision.render.explanation import explain

        explanation = encode_image(Page(explain(solved.page, solved.found)), ".png")
    return _encode(job, Outcome(result, drawing=drawing_of(result), explanation=explanation), solved.page)


def _do_text(job: Job) -> Outcome:
    result = text_result(job.name, job.source, job.options)
    return _encode(job, Outcome(result, drawing=drawing_of(result)), None)


def _encode(job: Job, outcome: Outcome, page: Page | None) -> Outcome:
    result, drawing = outcome.result, drawing_of(outcome.result)
    if job.thumbnail:
        from mazevision.render.thumbnail import make_thumbnail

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
