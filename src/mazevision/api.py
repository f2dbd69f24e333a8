"""The library's functions."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from mazevision.batch.answers import answers_form, solve_and_draw
from mazevision.batch.inputs import Input, PathLike, SourceLike, as_input, find_inputs
from mazevision.batch.outputs import Outputs
from mazevision.batch.reports.contact_sheet import reported
from mazevision.batch.reports.wording import passed_over
from mazevision.batch.run import Batch
from mazevision.batch.writer import Writer
from mazevision.errors import MazevisionError, UsageError
from mazevision.fixes.merging import remember_fixes
from mazevision.maze.generator import Texture
from mazevision.options import (
    DEFAULTS,
    ColorLike,
    LinesLike,
    Options,
    PlaceLike,
    PlacesLike,
    parse_options,
    parse_pages,
)
from mazevision.pipeline import SolvedPage, solve_page
from mazevision.result import Result, joined_notices

if TYPE_CHECKING:
    from concurrent.futures import Executor

    import networkx as nx

    from mazevision.batch.exports import Export
    from mazevision.marking.marks import Mark
    from mazevision.publish.generated import GeneratedMaze
    from mazevision.publish.redrawing import Redrawing


def solve(
    source: SourceLike,
    *,
    page: int = 1,
    start: PlaceLike | None = None,
    end: PlaceLike | None = None,
    color: ColorLike | None = None,
    thickness: float | None = None,
    explored: bool = False,
    open: LinesLike = (),
    block: LinesLike = (),
    no_maze: PlacesLike = (),
    dismiss: PlacesLike = (),
    accept: bool = False,
    remember: bool = False,
    hint: float | None = None,
    print: bool = False,
    per_sheet: int | None = None,
    paper: str | None = None,
    style: str | None = None,
    via: PlacesLike = (),
    link: LinesLike = (),
    one_way: LinesLike = (),
    rule: str | None = None,
) -> Result:
    """Solve one page of a file, of a file's bytes, an array or a Pillow image.

    Nothing is written but the fixes that `remember` keeps.
    Raises ReadError where the source cannot be used, and UsageError where an option cannot.
    """
    options = parse_options(
        start, end, color, thickness, explored, open, block, remember, hint, print, per_sheet, paper,
        no_maze=no_maze, dismiss=dismiss, accept=accept, style=style,
        via=via, link=link, one_way=one_way, rule=rule,
    )  # fmt: skip
    name, solved = _solve_source(source, page, options)
    result = solved.result(name, options)
    if remember:
        notice = remember_fixes(solved.source, page, solved.size, solved.saved, solved.fixes)
        return replace(result, notice=joined_notices(result.notice, notice))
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
    open: LinesLike = (),
    block: LinesLike = (),
    no_maze: PlacesLike = (),
    dismiss: PlacesLike = (),
    accept: bool = False,
    remember: bool = False,
    hint: float | None = None,
    print: bool = False,
    per_sheet: int | None = None,
    paper: str | None = None,
    style: str | None = None,
    via: PlacesLike = (),
    link: LinesLike = (),
    one_way: LinesLike = (),
    rule: str | None = None,
    explain: bool = False,
    report: PathLike | None = None,
) -> Iterator[Result]:
    """Solve files, folders or other sources lazily, giving a result for each page in input order.

    `save` is True for beside each input, or a folder or file as for `--output`. The work runs on `executor`,
    or else in `jobs` processes (every core by default). A page that fails has an `error`; it raises nothing.
    """
    _check_jobs(jobs)
    options = parse_options(
        start, end, color, thickness, explored, open, block, remember, hint, print, per_sheet, paper,
        no_maze=no_maze, dismiss=dismiss, accept=accept, style=style,
        via=via, link=link, one_way=one_way, rule=rule,
    )  # fmt: skip
    if explain and not save:
        raise UsageError("The pictures of explain are written beside the answers, so give save too.")
    spans, html, resuming = parse_pages(pages), Path(report) if report else None, bool(save) and skip_existing
    # To overwrite no input, writing has to know them all beforehand.
    inputs = _inputs(paths, resuming) if save or html else []
    outputs = Outputs(None if save is True else save or None, inputs, resuming=resuming)
    outputs.reserve_reports(html=html)
    writer = Writer(answers_form(options, outputs), outputs, spans) if save else None
    task = partial(solve_and_draw, explained=explain, with_thumbnail=bool(html))
    run = Batch(task, options, writer, spans, jobs, executor).run(
        outputs.inputs if save or html else find_inputs(_each_of(paths), _log_passed_over)
    )
    finished = reported(run, html, outputs.for_others) if html else run
    return (outcome.result for each in finished for outcome in each.outcomes)


def graphs(
    source: SourceLike | GeneratedMaze,
    *,
    page: int = 1,
    start: PlaceLike | None = None,
    end: PlaceLike | None = None,
    open: LinesLike = (),
    block: LinesLike = (),
) -> list[nx.Graph]:
    """Return the junctions, dead ends and corridors of each maze on a page, or of a generated one.

    The arguments and the errors are those of `solve`. Nodes have `x`, `y` and `kind`. Edges have `length`,
    `under_bridge`, and `points` from their lower node to their higher. The graph has `start` and `end`.
    """
    from mazevision.formats.node_link import export_graph  # NetworkX is slow to import
    from mazevision.publish.generated import SOURCE, GeneratedMaze, made_again

    options = parse_options(start, end, opened=open, blocked=block)
    if isinstance(source, GeneratedMaze):
        _refuse_page_and_fixes(page, options)
        return [export_graph(made_again(source).answer, SOURCE, page)]
    name, solved = _solve_source(source, page, options)
    return [export_graph(answer, name, page) for answer in solved.found.answers]


def export_grids(
    paths: SourceLike | Iterable[SourceLike],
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

    return _export(grid_export(style, solution, output), paths, output, pages, jobs, skip_existing)


def export_graphs(
    paths: SourceLike | Iterable[SourceLike],
    output: PathLike | None = None,
    *,
    pages: str | int | None = None,
    jobs: int | None = None,
    skip_existing: bool = False,
) -> list[Result]:
    """Write the mazes as node-link JSON, as `export_grids` writes them as text."""
    from mazevision.batch.exports import graph_export

    return _export(graph_export(), paths, output, pages, jobs, skip_existing)


def redraw(
    source: SourceLike | GeneratedMaze,
    *,
    page: int = 1,
    solution: bool = False,
    color: ColorLike | None = None,
    wall_width: float | None = None,
    per_sheet: int | None = None,
    paper: str | None = None,
    ring_doubts: bool = False,
    start: PlaceLike | None = None,
    end: PlaceLike | None = None,
    open: LinesLike = (),
    block: LinesLike = (),
) -> Redrawing:
    """Return the mazes of one page, or a generated maze, drawn clean, to be saved as SVG, PDF or PNG.

    `wall_width` is in millimetres. The source, the fixes and the errors are those of `solve`.
    """
    from mazevision.publish.generated import GeneratedMaze, redraw_generated
    from mazevision.publish.redrawing import RedrawStyle, redraw_solved

    options = parse_options(start, end, color, opened=open, blocked=block, per_sheet=per_sheet, paper=paper)
    look = RedrawStyle(options, solution, wall_width, ring_doubts)
    if isinstance(source, GeneratedMaze):
        _refuse_page_and_fixes(page, options)
        return redraw_generated(source, look)
    name, solved = _solve_source(source, page, options)
    return redraw_solved(solved, name, look)


def redraw_many(
    paths: SourceLike | Iterable[SourceLike],
    output: PathLike | None = None,
    *,
    format: str | None = None,
    pages: str | int | None = None,
    jobs: int | None = None,
    solution: bool = False,
    color: ColorLike | None = None,
    wall_width: float | None = None,
    per_sheet: int | None = None,
    paper: str | None = None,
    ring_doubts: bool = False,
) -> list[Redrawing]:
    """Redraw files, folders and books into a file, a folder or beside each, and return every page.

    A page that fails has an `error` in its `result`; it raises nothing.
    """
    from mazevision.publish.redraw_run import redraw_files, redrawing_of
    from mazevision.publish.redrawing import RedrawStyle

    _check_jobs(jobs)
    look = RedrawStyle(
        parse_options(color=color, per_sheet=per_sheet, paper=paper), solution, wall_width, ring_doubts
    )
    redrawn = redraw_files(_inputs(paths), output, format, look, parse_pages(pages), jobs)
    return [redrawing_of(page) for own in redrawn for page in own]


def mark(
    paths: SourceLike | Iterable[SourceLike],
    *,
    puzzle: SourceLike | None = None,
    puzzle_pages: str | int | None = None,
    save: bool | PathLike = False,
    csv: PathLike | None = None,
    pages: str | int | None = None,
    jobs: int | None = None,
    start: PlaceLike | None = None,
    end: PlaceLike | None = None,
    open: PlacesLike = (),
    block: PlacesLike = (),
    paper: str | None = None,
) -> list[Mark]:
    """Return a mark for each maze on the pupils' pages, in input order. `puzzle` is the blank page.

    `save` is True for a picture beside each page, a folder, or a .pdf for the whole class. Fixes are points
    on the blank. A page that fails has an `error`; only a blank that cannot be used raises.
    """
    from mazevision.marking.class_sheet import class_sheet
    from mazevision.marking.pages import marks_of
    from mazevision.marking.pile import Pile
    from mazevision.marking.reporting import marks_csv

    _check_jobs(jobs)
    inputs, blank = _inputs(paths), None if puzzle is None else as_input(puzzle)
    options, spans = parse_options(start, end, opened=open, blocked=block), parse_pages(pages)
    spreadsheet, sheet = (
        Path(csv) if csv else None,
        partial(class_sheet, paper=parse_options(paper=paper).paper),
    )
    pile = Pile(inputs, blank, options, parse_pages(puzzle_pages), save, spreadsheet, sheet, marks_csv)
    return [each for page in pile.marked(spans, jobs) for each in marks_of(page)]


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
    from mazevision.publish.generated import generated
    from mazevision.publish.recipe import parse_shape, recipe_for

    return generated(recipe_for(parse_shape(shape), rows, cols, level, texture, loops), seed)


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
        _log(remark)
    return seed


def _export(
    export: Export,
    paths: Any,
    output: PathLike | None,
    pages: str | int | None,
    jobs: int | None,
    resuming: bool,
) -> list[Result]:
    _check_jobs(jobs)
    spans, outputs = parse_pages(pages), Outputs(output, _inputs(paths, resuming), resuming=resuming)
    run = Batch(export.task, DEFAULTS, Writer(export.form, outputs), spans, jobs).run(outputs.inputs)
    return [page.result for finished in run for page in finished.outcomes]


def _inputs(paths: Any, resuming: bool = False) -> list[Input]:
    tell = partial(_log_passed_over, without="skip_existing" if resuming else None)
    return list(find_inputs(list(_each_of(paths)), tell, resuming=resuming))


def _log_passed_over(names: list[str], without: str | None = None) -> None:
    _log(passed_over(names, without))


def _log(warning: str) -> None:
    import logging  # few runs need it

    logging.getLogger("mazevision").warning(warning)


def _check_jobs(jobs: int | None) -> None:
    if jobs is not None and jobs < 1:
        raise UsageError(f"jobs must be 1 or more, not {jobs}.")


def _refuse_page_and_fixes(page: int, options: Options) -> None:
    if page != 1 or options.has_fixes:
        raise UsageError(
            "A generated maze takes no page and no fixes. save() it, and give that file instead."
        )


def _each_of(paths: Any) -> Iterable[SourceLike]:
    is_one = isinstance(paths, str | bytes | bytearray | np.ndarray) or not isinstance(paths, Iterable)
    return [paths] if is_one else paths


def _solve_source(source: SourceLike, page: int, options: Options) -> tuple[str, SolvedPage]:
    item = as_input(source)
    try:
        return item.name, solve_page(item.identify(), page, options)
    except MazevisionError as error:
        if isinstance(item.content, Path):
            error.add_note(f"The source was {item.name!r}.")
        raise
