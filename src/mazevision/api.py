"""The library's functions. Each imports what only it needs, which `solve` would otherwise wait for."""

from __future__ import annotations

import inspect
import logging
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor
from dataclasses import replace
from functools import partial, wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any, ParamSpec, TypeVar, Unpack

import numpy as np

from mazevision.batch.answers import answers_form, solve_and_draw
from mazevision.batch.inputs import Input, PathLike, SourceLike, as_input, find_inputs
from mazevision.batch.job import log_heading
from mazevision.batch.outputs import Outputs
from mazevision.batch.reports.contact_sheet import with_contact_sheet
from mazevision.batch.reports.wording import passed_over_notice
from mazevision.batch.run import Batch
from mazevision.batch.writer import Writer
from mazevision.errors import MazevisionError, UsageError
from mazevision.fixes.merging import remember_fixes
from mazevision.maze.generator import Texture
from mazevision.options import (
    DEFAULTS,
    DrawingKeywords,
    Options,
    RedrawKeywords,
    SolveKeywords,
    WallAndEndKeywords,
    parse_options,
    parse_pages,
)
from mazevision.pipeline import SolvedPage, solve_page
from mazevision.result import Result, joined_notices

if TYPE_CHECKING:
    import networkx as nx

    from mazevision.batch.exports import Export
    from mazevision.marking.marks import Mark
    from mazevision.publish.generated import GeneratedMaze
    from mazevision.publish.redrawing import Redrawing

P = ParamSpec("P")
T = TypeVar("T")
Sources = SourceLike | Iterable[SourceLike]
logger = logging.getLogger("mazevision")


def _spell_out(keywords: type) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """Return a decorator that shows a TypedDict's keys in a function's signature, and refuses any others."""

    def decorate(function: Callable[P, T]) -> Callable[P, T]:
        signature = inspect.signature(function)
        *own, _ = signature.parameters.values()
        shared = [
            inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=getattr(DEFAULTS, name))
            for name in keywords.__annotations__
        ]
        signature = signature.replace(parameters=own + shared)

        @wraps(function)
        def checked(*args: P.args, **given: P.kwargs) -> T:
            if unknown := given.keys() - signature.parameters:
                known = ", ".join(signature.parameters)
                raise TypeError(f"{function.__name__}() has no argument {min(unknown)!r}. It takes {known}.")
            return function(*args, **given)

        vars(checked)["__signature__"] = signature
        return checked

    return decorate


@_spell_out(SolveKeywords)
def solve(
    source: SourceLike, *, page: int = 1, print: bool = False, **keywords: Unpack[SolveKeywords]
) -> Result:
    """Solve one page of a file, of a file's bytes, an array or a Pillow image.

    The keywords are the options of `mazevision solve`. A point is (x, y) in pixels, or "5%,10%".
    Nothing is written but the fixes that `remember` keeps.
    Raises ReadError where the source cannot be used, and UsageError where an option cannot.
    """
    options = parse_options(for_print=print, **keywords)
    name, solved = _solve_source(source, page, options)
    result = solved.result(name, options)
    if options.remember:
        notice = remember_fixes(solved.source, page, solved.size, solved.saved, solved.fixes)
        return replace(result, notice=joined_notices(result.notice, notice))
    return result


@_spell_out(SolveKeywords)
def solve_many(
    paths: Sources,
    *,
    save: bool | PathLike = False,
    executor: Executor | None = None,
    jobs: int | None = None,
    pages: str | int | None = None,
    skip_existing: bool = False,
    explain: bool = False,
    report: PathLike | None = None,
    print: bool = False,
    **keywords: Unpack[SolveKeywords],
) -> Iterator[Result]:
    """Solve files, folders or other sources lazily, giving a result for each page in input order.

    `save` is True for beside each input, or a folder or file as for `--output`. The work runs on `executor`,
    or else in `jobs` processes (every core by default). A page that fails has an `error`; it raises nothing.
    """
    options = parse_options(for_print=print, **keywords)
    if explain and not save:
        raise UsageError("The pictures of explain are written beside the answers, so give save too.")
    spans, html, resuming = parse_pages(pages), Path(report) if report else None, bool(save) and skip_existing
    # To overwrite no input, writing has to know them all beforehand.
    inputs = _list_inputs(paths, resuming) if save or html else []
    outputs = Outputs(None if save is True else save or None, inputs, resuming=resuming)
    outputs.reserve_reports(html=html)
    writer = Writer(answers_form(options, outputs), outputs, spans) if save else None
    task = partial(solve_and_draw, explained=explain, with_thumbnail=bool(html))
    run = Batch(task, options, writer, spans, jobs, executor).run(
        outputs.inputs if save or html else find_inputs(_as_several(paths), _log_passed_over)
    )
    finished = with_contact_sheet(run, html, outputs.without_folders) if html else run
    return (outcome.result for each in finished for outcome in each.outcomes)


@_spell_out(WallAndEndKeywords)
def graphs(
    source: SourceLike | GeneratedMaze, *, page: int = 1, **keywords: Unpack[WallAndEndKeywords]
) -> list[nx.Graph]:
    """Return the junctions, dead ends and corridors of each maze on a page, or of a generated one.

    The arguments and the errors are those of `solve`. Nodes have `x`, `y` and `kind`. Edges have `length`,
    `under_bridge`, and `points` from their lower node to their higher. The graph has `start` and `end`.
    """
    from mazevision.formats.node_link import export_graph
    from mazevision.publish.generated import SOURCE, GeneratedMaze, remake_maze

    options = parse_options(**keywords)
    if isinstance(source, GeneratedMaze):
        _refuse_page_and_fixes(page, options)
        return [export_graph(remake_maze(source).answer, SOURCE, page)]
    name, solved = _solve_source(source, page, options)
    return [export_graph(answer, name, page) for answer in solved.found.answers]


def export_grids(
    paths: Sources,
    output: PathLike | None = None,
    *,
    style: str | None = None,
    solution: bool = False,
    pages: str | int | None = None,
    jobs: int | None = None,
    skip_existing: bool = False,
) -> list[Result]:
    """Write the mazes of files, folders and books as `mazevision grid` does, and return every page.

    With no `output`, each goes beside its input. A page that fails has an `error`; it raises nothing.
    """
    from mazevision.batch.exports import grid_export

    return _run_export(grid_export(style, solution, output), paths, output, pages, jobs, skip_existing)


def export_graphs(
    paths: Sources,
    output: PathLike | None = None,
    *,
    pages: str | int | None = None,
    jobs: int | None = None,
    skip_existing: bool = False,
) -> list[Result]:
    """Write the mazes as node-link JSON, as `export_grids` writes them as text."""
    from mazevision.batch.exports import graph_export

    return _run_export(graph_export(), paths, output, pages, jobs, skip_existing)


@_spell_out(RedrawKeywords)
def redraw(
    source: SourceLike | GeneratedMaze,
    *,
    page: int = 1,
    solution: bool = False,
    wall_width: float | None = None,
    ring_doubts: bool = True,
    **keywords: Unpack[RedrawKeywords],
) -> Redrawing:
    """Return the mazes of one page, or a generated maze, drawn clean, to be saved as SVG, PDF or PNG.

    `wall_width` is in millimetres. The source, the fixes and the errors are those of `solve`.
    """
    from mazevision.publish.generated import GeneratedMaze, redraw_generated
    from mazevision.publish.redrawing import RedrawStyle, redraw_solved

    options = parse_options(**keywords)
    look = RedrawStyle(options, solution, wall_width, ring_doubts)
    if isinstance(source, GeneratedMaze):
        _refuse_page_and_fixes(page, options)
        return redraw_generated(source, look)
    name, solved = _solve_source(source, page, options)
    return redraw_solved(solved, name, look)


@_spell_out(DrawingKeywords)
def redraw_many(
    paths: Sources,
    output: PathLike | None = None,
    *,
    format: str | None = None,
    pages: str | int | None = None,
    jobs: int | None = None,
    solution: bool = False,
    wall_width: float | None = None,
    ring_doubts: bool = True,
    **keywords: Unpack[DrawingKeywords],
) -> list[Redrawing]:
    """Redraw files, folders and books into a file, a folder or beside each, and return every page.

    A page that fails has an `error` in its `result`; it raises nothing.
    """
    from mazevision.publish.redraw_run import redraw_files, redrawing_of
    from mazevision.publish.redrawing import RedrawStyle

    look = RedrawStyle(parse_options(**keywords), solution, wall_width, ring_doubts)
    redrawn = redraw_files(_list_inputs(paths), output, format, look, parse_pages(pages), jobs)
    return [redrawing_of(page) for own in redrawn for page in own]


@_spell_out(WallAndEndKeywords)
def mark(
    paths: Sources,
    *,
    puzzle: SourceLike | None = None,
    puzzle_pages: str | int | None = None,
    save: bool | PathLike = False,
    csv: PathLike | None = None,
    pages: str | int | None = None,
    jobs: int | None = None,
    paper: str | None = None,
    **keywords: Unpack[WallAndEndKeywords],
) -> list[Mark]:
    """Return a mark for each maze on the pupils' pages, in input order. `puzzle` is the blank page.

    `save` is True for a picture beside each page, a folder, or a .pdf for the whole class. Fixes are points
    on the blank. A page that fails has an `error`; only a blank that cannot be used raises.
    """
    from mazevision.marking.pages import page_marks
    from mazevision.marking.pile import Pile

    inputs, blank = _list_inputs(paths), None if puzzle is None else as_input(puzzle)
    options, spans = parse_options(paper=paper, **keywords), parse_pages(pages)
    pile = Pile(inputs, blank, options, parse_pages(puzzle_pages), save, Path(csv) if csv else None)
    return [each for page in pile.marked(spans, jobs) for each in page_marks(page)]


def generate(
    rows: int = 20,
    cols: int = 20,
    *,
    seed: int | None = None,
    texture: Texture = "winding",
    loops: int = 0,
    shape: PathLike = "square",
    level: str | None = None,
) -> GeneratedMaze:
    """Return a new maze, solved, with its start and its finish at opposite sides of its outline.

    The same arguments give the same maze in every release; with no seed, each call gives a new one.
    `texture` is "winding", "branching" or "straight". `loops` is how many more walls to take out: with
    none, there is exactly one route. `shape` is "square", "round", "hexagon", "triangle", "star", "heart"
    or the path of a silhouette. `level`, from "toddler" to "expert", takes the place of `rows` and `cols`.
    Points in the result are in tiles or, where it has no grid, in cells.
    """
    from mazevision.publish.generated import GeneratedMaze
    from mazevision.publish.recipe import fresh_seed, parse_shape, recipe_for

    recipe = recipe_for(parse_shape(shape), rows, cols, level, texture, loops)
    seed = fresh_seed() if seed is None else seed
    return GeneratedMaze(**vars(recipe.make(seed).answer.solution), seed=int(seed), _recipe=recipe)


def generate_files(
    path: PathLike,
    rows: int | str = 20,
    cols: int | str = 20,
    *,
    seed: int | None = None,
    texture: Texture = "winding",
    loops: int = 0,
    shape: PathLike = "square",
    level: str | None = None,
    count: int = 1,
    solutions: bool = False,
    title: str | None = None,
    caption: bool = True,
    paper: str = "a4",
    wall_width: float | None = None,
    style: str | None = None,
    book: PathLike | None = None,
    start_picture: PathLike | None = None,
    end_picture: PathLike | None = None,
    subtitle: str = "",
    author: str = "",
    title_page: bool | None = None,
    blank_backs: bool = False,
    name_line: bool = False,
) -> int:
    """Write new mazes as `mazevision generate -o` does, and return the seed of the first."""
    from mazevision.publish.recipe import fresh_seed
    from mazevision.publish.series import Series

    seed = fresh_seed() if seed is None else seed
    series = Series(
        seed=seed, shape=shape, level=level, rows=rows, cols=cols, texture=texture, loops=loops,
        count=count, book=book, start_picture=start_picture, end_picture=end_picture, paper=paper,
        title=title, subtitle=subtitle, author=author, title_page=title_page, solutions=solutions,
        blank_backs=blank_backs, name_line=name_line, caption=caption, wall_width=wall_width, style=style,
    )  # fmt: skip
    for remark in series.write(Path(path)):
        logger.warning(remark)
    return seed


def _run_export(
    export: Export,
    paths: Any,
    output: PathLike | None,
    pages: str | int | None,
    jobs: int | None,
    resuming: bool,
) -> list[Result]:
    spans, outputs = parse_pages(pages), Outputs(output, _list_inputs(paths, resuming), resuming=resuming)
    run = Batch(export.task, DEFAULTS, Writer(export.form, outputs), spans, jobs).run(outputs.inputs)
    return [page.result for finished in run for page in finished.outcomes]


def _list_inputs(paths: Any, resuming: bool = False) -> list[Input]:
    tell = partial(_log_passed_over, without="skip_existing" if resuming else None)
    return list(find_inputs(list(_as_several(paths)), tell, resuming=resuming))


def _log_passed_over(names: list[str], without: str | None = None) -> None:
    logger.warning(passed_over_notice(names, without))


def _refuse_page_and_fixes(page: int, options: Options) -> None:
    if page != 1 or options.has_fixes:
        raise UsageError(
            "A generated maze takes no page and no fixes. save() it, and give that file instead."
        )


def _as_several(paths: Any) -> Iterable[SourceLike]:
    """Return the sources as they are, or a lone source in a list."""
    is_one = isinstance(paths, str | bytes | bytearray | np.ndarray) or not isinstance(paths, Iterable)
    return [paths] if is_one else paths


def _solve_source(source: SourceLike, page: int, options: Options) -> tuple[str, SolvedPage]:
    """Return the source's name, and that page of it solved."""
    item = as_input(source)
    log_heading(item.name, page)
    try:
        return item.name, solve_page(item.identify(), page, options)
    except MazevisionError as error:
        if isinstance(item.content, Path):
            error.add_note(f"The source was {item.name!r}.")
        raise
