"""Redrawing files, folders and books, and naming what is written."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from mazevision.batch.inputs import Input, PathLike
from mazevision.batch.job import Job, Outcome
from mazevision.batch.outputs import Outputs, means_folder
from mazevision.batch.run import Batch
from mazevision.errors import MazevisionError, UsageError
from mazevision.formats.atomic import check_writable, write_atomically
from mazevision.pipeline import solve_page
from mazevision.publish.files import numbered, parse_format
from mazevision.publish.redrawing import Look, Redrawing, encode_redrawings, redraw_solved

Place = tuple[int, int]  # an input's index, and that of one of its pages


@dataclass(frozen=True, eq=False)
class RedrawnPage(Outcome):
    made: Redrawing | None = None  # None where the page could not be read

    @property
    def redrawing(self) -> Redrawing:
        """With the page's output, or its error."""
        return replace(self.made, result=self.result) if self.made else Redrawing(self.result)


def redraw_page(look: Look, job: Job) -> RedrawnPage:
    made = redraw_solved(solve_page(job.source, job.number, job.options), job.name, look)
    return RedrawnPage(made.result, made=made)


def redraw_files(
    inputs: Sequence[Input],
    target: PathLike | None,
    format: str | None,
    look: Look,
    pages: tuple[range, ...] | None = None,
    workers: int | None = None,
    advance: Callable[[float], object] = lambda _: None,
) -> list[list[RedrawnPage]]:
    """Write the mazes to a file, to a folder or beside each input, and return each input's pages."""
    file = None if target is None or means_folder(str(target), inputs) else Path(target)
    outputs = Outputs(None if file else target, inputs)
    written = parse_format(file.suffix if file else format or "pdf")
    if format and parse_format(format) != written:
        raise UsageError(f"'{file}' is no {format} file. Its ending alone is enough.")
    if look.options.has_layout and written != "pdf":
        raise UsageError("--per-sheet and --paper lay out a PDF, so write a .pdf file.")
    if file:
        outputs.reserve(file)
        check_writable(file)
    batch = Batch(look.options, pages=pages, workers=workers, task=partial(redraw_page, look))
    with closing(batch.run(inputs, advance)) as run:
        redrawn = [list(map(_as_redrawn, finished.outcomes)) for finished in run]

    for path, places in list(_files(redrawn, inputs, outputs, file, written)):
        held = [redrawn[item][page] for item, page in places]
        try:
            write_atomically(path, encode_redrawings([page.redrawing for page in held], written))
            outcomes = [replace(page, result=replace(page.result, output=str(path))) for page in held]
        except MazevisionError as error:
            outcomes = [_as_redrawn(page.failed(error)) for page in held]
        for (item, page), outcome in zip(places, outcomes, strict=True):
            redrawn[item][page] = outcome
    return redrawn


def _as_redrawn(outcome: Outcome) -> RedrawnPage:
    return outcome if isinstance(outcome, RedrawnPage) else RedrawnPage(outcome.result, outcome.failure)


def _files(
    redrawn: list[list[RedrawnPage]],
    inputs: Sequence[Input],
    outputs: Outputs,
    file: Path | None,
    format: str,
) -> Iterator[tuple[Path, list[Place]]]:
    """Yield each file to write, with the pages in it. Only a PDF holds several."""
    by_input = [
        [(item, index) for index, page in enumerate(pages) if page.result.mazes]
        for item, pages in enumerate(redrawn)
    ]
    every = [place for places in by_input for place in places]
    if file and (format == "pdf" or len(every) == 1):
        yield from [(file, every)] if every else []
    elif file:
        for path, place in zip(numbered(file, len(every)), every, strict=True):
            outputs.reserve(path)
            yield path, [place]
    elif format == "pdf":
        for item, places in zip(inputs, by_input, strict=True):
            yield from [(outputs.redrawn_for(item, None, format), places)] if places else []
    else:
        for index, page in every:
            number = redrawn[index][page].result.page
            is_in_book = number > 1 or len(redrawn[index]) > 1
            yield outputs.redrawn_for(inputs[index], number if is_in_book else None, format), [(index, page)]
