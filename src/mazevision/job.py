"""One page's job: read, solve, draw and encode. It writes nothing, so a worker may die at any moment."""

from dataclasses import dataclass, replace
from pathlib import Path

from mazevision.drawing import Drawing, is_text_suffix, solve_text
from mazevision.errors import MazevisionError, ReadError
from mazevision.formats import suffixes
from mazevision.formats.images import encode_image
from mazevision.formats.source import NotAPageError, Source
from mazevision.options import Options
from mazevision.page import Page
from mazevision.pipeline import PageAnswers, solve_page
from mazevision.render.route import plan_overlay
from mazevision.result import Result
from mazevision.strokes import Overlay

# A vector page whose corridors come out narrower than this is rendered again, to make them twice this.
COARSE_CORRIDOR = 6  # pixels
MAX_ZOOM = 3


@dataclass(frozen=True, eq=False)
class Job:
    name: str
    source: Source
    number: int
    options: Options
    suffix: str | None = None  # the format to encode the answer in
    explain: bool = False
    thumbnail: bool = False


@dataclass(frozen=True, eq=False)
class Outcome:
    result: Result
    failure: type[MazevisionError] | None = None
    drawing: Drawing | None = None
    encoded: bytes | None = None
    explanation: bytes | None = None  # PNG
    thumbnail: bytes | None = None  # JPEG

    def failed(self, error: BaseException) -> "Outcome":
        if isinstance(error, MemoryError):
            error = ReadError("There was not enough memory for this page. Scale it down, or use fewer jobs.")
        elif not isinstance(error, MazevisionError):
            error = MazevisionError(
                f"mazevision failed on this page ({type(error).__name__}: {error}). "
                "Please report it with the file."
            )
        return replace(self, result=replace(self.result, error=str(error), output=None), failure=type(error))


def run_job(job: Job) -> Outcome:
    try:
        return do_job(job)
    except Exception as error:  # whatever it is, it costs this page alone
        return Outcome(Result(job.name, job.number)).failed(error)


def do_job(job: Job) -> Outcome:
    return _do_text(job) if job.source.kind == "text" else _do_picture(job)


def _do_picture(job: Job) -> Outcome:
    page, zoom, found = _find_answers(job)
    options = job.options
    overlay = plan_overlay(
        page, found.answers, color=options.color, thickness=options.thickness, explored=options.explored
    )
    drawing = Drawing(job.source, job.number, options, overlay, zoom)
    mazes = tuple(answer.solution for answer in found.answers)
    result = Result(job.name, job.number, page.size, mazes, remark=found.remark, _drawing=drawing)
    explanation = None
    if job.explain:
        from mazevision.render.explanation import explain

        explanation = encode_image(Page(explain(page, found)), ".png")
    return _encode(job, Outcome(result, drawing=drawing, explanation=explanation), drawing, page)


def _find_answers(job: Job) -> tuple[Page, float, PageAnswers]:
    page, zoom, found = job.source.read_page(job.number), 1.0, None
    if job.source.is_vector:
        # Ends given in pixels refer to the rendered size, so they must play no part in choosing it.
        found = solve_page(page)
        narrowest = min((answer.corridor_width for answer in found.answers), default=COARSE_CORRIDOR)
        if narrowest < COARSE_CORRIDOR:
            finer_zoom = min(2 * COARSE_CORRIDOR / narrowest, MAX_ZOOM)
            finer_page = job.source.read_page(job.number, finer_zoom)
            if (finer := solve_page(finer_page)).answers:
                page, zoom, found = finer_page, finer_zoom, finer
    if found is None or job.options.overrides_ends:
        start, end = job.options.ends_on(page.size)
        found = solve_page(page, start=start, end=end)
    return page, zoom, found


def _do_text(job: Job) -> Outcome:
    from mazevision.formats.text import NoMazeError

    try:
        answer, size = solve_text(job.source, job.options)
    except NoMazeError as error:
        if Path(job.name).suffix.lower() in suffixes.PICTURES:
            raise ReadError("The file is text, not an image or a PDF. Download or save it again.") from error
        raise NotAPageError(str(error)) from error
    drawing = Drawing(job.source, 1, job.options, Overlay(size))
    result = Result(job.name, 1, size, (answer.solution,), _drawing=drawing)
    page = None
    if job.thumbnail or (job.suffix and not is_text_suffix(job.suffix)):
        from mazevision.render.tiles import draw_tiles

        page = draw_tiles(answer, explored=job.options.explored)
    return _encode(job, Outcome(result, drawing=drawing), drawing, page)


def _encode(job: Job, outcome: Outcome, drawing: Drawing, page: Page | None) -> Outcome:
    if job.thumbnail and page:
        from mazevision.render.thumbnail import make_thumbnail

        outcome = replace(outcome, thumbnail=encode_image(make_thumbnail(page, drawing.overlay), ".jpg"))
    is_in_book = job.source.pages > 1 and job.suffix in (".pdf", *suffixes.TIFF)  # covers are kept
    if job.suffix is None or not (outcome.result.mazes or is_in_book):
        return outcome
    try:
        if is_text_suffix(job.suffix):
            return replace(outcome, encoded=outcome.result.text().encode())
        return replace(outcome, encoded=drawing.encode(job.suffix, page))
    except MazevisionError as error:
        return outcome.failed(error)
