"""`mazevision grid`."""

import sys
from typing import Annotated

from typer import Exit, Option

from mazevision.cli.shared import (
    STYLES,
    Block,
    End,
    OnePath,
    Open,
    PageNumber,
    Start,
    input_at,
    naming_errors,
)
from mazevision.formats.text import check_style
from mazevision.options import parse_options
from mazevision.pipeline import solve_page
from mazevision.reports.terminal import describe
from mazevision.reports.wording import label


def grid(
    path: OnePath,
    solution: Annotated[bool, Option("--solution", help="Add the route.")] = False,
    style: Annotated[str, Option("--style", metavar="STYLE", help=f"{STYLES}.")] = "hash",
    page: PageNumber = 1,
    start: Start = None,
    end: End = None,
    opened: Open = None,
    blocked: Block = None,
) -> None:
    """Print a maze's grid as text."""
    options = parse_options(start, end, opened=opened, blocked=blocked)
    check_style(style)
    with naming_errors(path):
        result = solve_page(input_at(path).identify(), page, options).result(path)
    if any(maze.grid for maze in result.mazes):
        sys.stdout.write(result.text(style=style, solution=solution))
    if result.notice or not result.solved:
        print(describe(result), file=sys.stderr)
    is_all_grids = all(maze.grid for maze in result.mazes)
    if not is_all_grids:
        advice = "is not on a rectangular grid, so it has no text form. Use 'mazevision solve' for a picture."
        print(f"{label(path)}: A maze here {advice}", file=sys.stderr)
    raise Exit(int(not (result.solved and is_all_grids)))
