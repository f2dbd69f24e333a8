"""The library's functions."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from operator import index
from pathlib import Path
from random import SystemRandom
from typing import TYPE_CHECKING, Any

import numpy as np

from mazevision.batch.inputs import PathLike, SourceLike, as_input, find_inputs
from mazevision.batch.outputs import Outputs
from mazevision.batch.run import Batch
from mazevision.errors import MazevisionError, UsageError
from mazevision.fixes import remember_fixes
from mazevision.maze.generator import HABITS, Texture, carve, most_loops
from mazevision.maze.solution import Answer, Solution
from mazevision.maze.tiles import posts_in_use, solve_tiles
from mazevision.options import ColorLike, Options, PlaceLike, PlacesLike, parse_options, parse_pages
from mazevision.pipeline import SolvedPage, solve_page
from mazevision.reports.contact_sheet import reported
from mazevision.result import Result

if TYPE_CHECKING:
    from concurrent.futures import Executor

    import networkx as nx

MOST_CELLS_A_SIDE = 2000
FRESH_SEEDS = 1_000_000  # short enough to type back in from a printed sheet


def solve(
    source: SourceLike,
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
    name, solved = _solve_source(source, page, options)
    result = solved.result(name, options)
    if remember:
        return replace(result, notice=remember_fixes(solved.source, page, solved.fixes, solved.size))
    return result


def solve_many(
    paths: SourceLike | Iterable[SourceLike],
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
    """Solve files, folders or other sources lazily, giving a result for each page in input order.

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
    is_one = isinstance(paths, str | bytes | bytearray | np.ndarray) or not isinstance(paths, Iterable)
    named: Any = [paths] if is_one else paths
    outputs = None
    if save:  # to overwrite no input, saving has to know them all beforehand
        target, inputs = None if save is True else save, list(find_inputs(list(named)))
        outputs = Outputs(target, inputs, resuming=skip_existing, as_pdf=options.has_layout)
    report_path = Path(report) if report else None
    if report_path:
        (outputs or Outputs(None, [])).reserve_report(report_path)
    batch = Batch(options, outputs, parse_pages(pages), skip_existing, explain, bool(report), jobs, executor)
    run = reported(batch.run(outputs.inputs if outputs else find_inputs(named)), report_path)
    return (outcome.result for finished in run for outcome in finished.outcomes)


def graphs(
    source: SourceLike,
    *,
    page: int = 1,
    start: PlaceLike | None = None,
    end: PlaceLike | None = None,
    open: PlacesLike = (),
    block: PlacesLike = (),
) -> list[nx.Graph]:
    """Return the junctions, dead ends and corridors of each maze on a page, in reading order.

    The arguments and the errors are those of `solve`. Nodes have `x`, `y` and `kind`. Edges have `length`,
    `under_bridge`, and `points` from their lower node to their higher. The graph has `start` and `end`.
    """
    from mazevision.formats.node_link import export_graph  # NetworkX is slow to import

    name, solved = _solve_source(source, page, parse_options(start, end, opened=open, blocked=block))
    return [export_graph(answer, name, page) for answer in solved.found.answers]


def generate(
    rows: int = 20, cols: int = 20, *, seed: int | None = None, texture: Texture = "winding", loops: int = 0
) -> Solution:
    """Make a maze that is entered at the top left and left at the bottom right, and solve it.

    The same arguments give the same maze in every release; with no seed, each call gives a new one.
    `texture` is "winding", "branching" or "straight". `loops` is how many more walls to take out: with
    none, there is exactly one route. Points in the result are in tiles.
    """
    return generate_answer(rows, cols, seed=seed, texture=texture, loops=loops).solution


def generate_answer(
    rows: int, cols: int, *, seed: int | None = None, texture: Texture = "winding", loops: int = 0
) -> Answer:
    check_size(rows, cols, loops)
    if texture not in HABITS:
        raise UsageError(f"There is no texture {texture!r}; choose from {', '.join(HABITS)}.")
    if seed is not None and seed < 0:
        raise UsageError(f"The seed must be 0 or more, not {seed}.")
    walls = carve(
        rows, cols, seed=fresh_seed() if seed is None else index(seed), texture=texture, loops=loops
    )
    start, end = (1, 0), (2 * rows - 1, 2 * cols)  # left and right, which every text style can hold
    walls[start] = walls[end] = False
    walls[::2, ::2] = posts_in_use(walls)  # a lone post does not show in print, so no format has one
    return solve_tiles(walls, [start], [end])


def check_size(rows: int, cols: int, loops: int) -> None:
    if not (2 <= rows <= MOST_CELLS_A_SIDE and 2 <= cols <= MOST_CELLS_A_SIDE):
        raise UsageError(f"Rows and columns must be from 2 to {MOST_CELLS_A_SIDE}, not {rows} and {cols}.")
    if not 0 <= loops <= most_loops(rows, cols):
        raise UsageError(f"A {rows} x {cols} maze can have 0 to {most_loops(rows, cols)} loops, not {loops}.")


def fresh_seed() -> int:
    return SystemRandom().randrange(FRESH_SEEDS)


def _solve_source(source: SourceLike, page: int, options: Options) -> tuple[str, SolvedPage]:
    item = as_input(source)
    try:
        return item.name, solve_page(item.identify(), page, options)
    except MazevisionError as error:
        if isinstance(item.content, Path):
            error.add_note(f"The source was {item.name!r}.")
        raise
