"""The public ways to solve."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from PIL.Image import Image

from mazevision.batch.inputs import Input, find_inputs
from mazevision.batch.outputs import Outputs
from mazevision.batch.run import Batch, count_cores
from mazevision.errors import MazevisionError, UsageError
from mazevision.formats.decoding import page_from_array, page_from_pillow
from mazevision.formats.source import Source, identify
from mazevision.maze.page import Pixels
from mazevision.options import ColorLike, Options, PlaceLike, PlacesLike, parse_options, parse_pages
from mazevision.result import Result
from mazevision.solving import picture_result, solve_picture, text_result, with_fixes_remembered

if TYPE_CHECKING:
    from concurrent.futures import Executor

PathLike = str | os.PathLike[str]


def solve(
    source: PathLike | bytes | Pixels | Image,
    *,
    page: int = 1,
    start: PlaceLike | None = None,
    end: PlaceLike | None = None,
    color: ColorLike | None = None,
    thickness: float | None = None,
    explored: bool = False,
    open: PlacesLike = (),
    block: PlacesLike = (),
    remember: bool = False,
    hint: float | None = None,
    print: bool = False,
    per_sheet: int | None = None,
    paper: str | None = None,
) -> Result:
    """Solve one page of a file, of a file's bytes, an array or a Pillow image.

    Nothing is written but the fixes that `remember` keeps.
    Raises ReadError where the source cannot be used, and UsageError where an option cannot.
    """
    options = parse_options(
        start, end, color, thickness, explored, open, block, remember, hint, print, per_sheet, paper
    )
    return solve_one(source, page, options)


def solve_one(source: object, page: int, options: Options) -> Result:
    try:
        name, opened = open_source(source)
        opened.check_has_page(page)
        if opened.kind == "text":
            result = text_result(name, opened, options)
        else:
            result = picture_result(name, opened, page, solve_picture(opened, page, options), options)
        return with_fixes_remembered(result, opened, options)
    except MazevisionError as error:
        if isinstance(source, str | os.PathLike):
            error.add_note(f"The source was {os.fspath(source)!r}.")
        raise


def solve_many(
    paths: PathLike | Iterable[PathLike],
    *,
    save: bool | PathLike = False,
    executor: Executor | None = None,
    jobs: int | None = None,
    pages: str | int | None = None,
    skip_existing: bool = False,
    start: PlaceLike | None = None,
    end: PlaceLike | None = None,
    color: ColorLike | None = None,
    thickness: float | None = None,
    explored: bool = False,
    open: PlacesLike = (),
    block: PlacesLike = (),
    remember: bool = False,
    hint: float | None = None,
    print: bool = False,
    per_sheet: int | None = None,
    paper: str | None = None,
    explain: bool = False,
    report: PathLike | None = None,
) -> Iterator[Result]:
    """Solve files and folders lazily, giving a result for each page in input order.

    `save` is True for beside each input, or a folder or file as for `--output`. The work runs on `executor`,
    or else in `jobs` processes (every core by default). A page that fails has an `error`; it raises nothing.
    """
    if jobs is not None and jobs < 1:
        raise UsageError(f"jobs must be 1 or more, not {jobs}.")
    options = parse_options(
        start, end, color, thickness, explored, open, block, remember, hint, print, per_sheet, paper
    )
    if explain and not save:
        raise UsageError("The pictures of explain are written beside the answers, so give save too.")
    named = [paths] if isinstance(paths, str | os.PathLike) else paths
    # To overwrite no input, saving has to know them all beforehand.
    outputs = None
    if save:
        inputs = list(find_inputs(list(named)))
        outputs = Outputs(
            None if save is True else save, inputs, resuming=skip_existing, as_pdf=options.has_layout
        )
    if report:
        (outputs or Outputs(None, [])).reserve_report(Path(report))
    batch = Batch(
        options,
        outputs,
        parse_pages(pages),
        skip_existing,
        explain,
        bool(report),
        jobs or count_cores(),
        executor,
    )
    return _results(batch, outputs.inputs if outputs else find_inputs(named), report)


def open_source(source: object) -> tuple[str, Source]:
    if isinstance(source, np.ndarray):
        return "<array>", Source(page_from_array(source), "pixels")
    if isinstance(source, Image):
        return "<image>", Source(page_from_pillow(source), "pixels")
    if isinstance(source, bytes | bytearray | memoryview):
        return "<bytes>", identify(bytes(source))
    if not isinstance(source, str | os.PathLike):
        raise UsageError(
            f"Cannot solve a {type(source).__name__}. Give a path, bytes, a NumPy array or a Pillow image; "
            "solve_many takes several paths."
        )
    if isinstance(source, str) and "\n" in source and not os.path.exists(source):  # noqa: PTH110
        raise UsageError("A string is taken as a path. Give a text maze as bytes: solve(text.encode()).")
    return os.fspath(source), identify(Path(source).absolute())


def _results(batch: Batch, inputs: Iterable[Input], report_path: PathLike | None) -> Iterator[Result]:
    with ExitStack() as stack:
        report = None
        if report_path:
            from mazevision.cli.report import open_report

            report = stack.enter_context(open_report(Path(report_path)))
        for finished in stack.enter_context(closing(batch.run(inputs))):
            if report:
                report.add(finished.outcomes)
            yield from (outcome.result for outcome in finished.outcomes)
