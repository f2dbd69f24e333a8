"""Redrawing files, folders and books, as the task of a batch."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from mazevision.batch.form import Form, Gathering, Pages
from mazevision.batch.inputs import Input, PathLike
from mazevision.batch.job import Job, Outcome
from mazevision.batch.outputs import Outputs
from mazevision.batch.run import Advance, Batch
from mazevision.batch.writer import Writer
from mazevision.errors import MazevisionError, UsageError
from mazevision.pipeline import solve_page
from mazevision.publish.files import FORMATS, parse_format
from mazevision.publish.redrawing import (
    Redrawing,
    RedrawStyle,
    check_fits_paper,
    encode_redrawings,
    redraw_solved,
)


def redraw_files(
    inputs: Sequence[Input],
    target: PathLike | None,
    format: str | None,
    look: RedrawStyle,
    pages: tuple[range, ...] | None = None,
    workers: int | None = None,
    advance: Advance = lambda _: None,
) -> list[Pages[Redrawing]]:
    """Write the mazes to a file, to a folder or beside each input, and return each input's pages."""
    outputs = Outputs(target, inputs)
    written = outputs.file.suffix.lower()[1:] if outputs.file else parse_format(format or "pdf")
    if format and parse_format(format) != written:
        raise UsageError(f"'{outputs.file}' is no {format} file. Its ending alone is enough.")
    if look.options.has_layout and written != "pdf":
        raise UsageError("--per-sheet and --paper lay out a PDF, so write a .pdf file.")
    form = Form(
        "redrawn",
        lambda *_: f".{written}",
        [f".{each}" for each in FORMATS],
        binds={".pdf": _bind_pdf},
        gathers={".pdf": partial(Gathering, _bind_pdf)},
        holds=_is_redrawn,
        numbers=True,
    )
    batch = Batch(partial(_redraw_page, look), look.options, Writer(form, outputs, pages), pages, workers)
    return [finished.outcomes for finished in batch.run(outputs.inputs, advance)]


def redrawing_of(page: Outcome[Redrawing]) -> Redrawing:
    """Return the page redrawn, with its output or its error."""
    return replace(page.made[0], result=page.result) if page.made else Redrawing(page.result)


def _redraw_page(look: RedrawStyle, job: Job) -> Outcome[Redrawing]:
    """Return the job's page solved and redrawn, and encoded too unless it is to be bound in a PDF."""
    redrawing = redraw_solved(solve_page(job.source, job.number, job.options), job.name, look)
    page = Outcome(redrawing.result, made=(redrawing,))
    try:
        if job.suffix == ".pdf":
            check_fits_paper(redrawing)
        elif job.suffix and page.result.mazes:
            return replace(page, encoded=(encode_redrawings([redrawing], job.suffix[1:]),))
    except MazevisionError as error:
        return page.failed(error)
    return page


def _is_redrawn(page: Outcome[Redrawing]) -> bool:
    return bool(page.result.mazes) and not page.failure


def _bind_pdf(pages: Pages[Redrawing]) -> bytes:
    """Return one PDF of the mazes on all the pages that were redrawn."""
    return encode_redrawings([redrawing_of(page) for page in pages if _is_redrawn(page)], "pdf")
