"""`mazevision generate`."""

import sys
from pathlib import Path
from typing import Annotated, Literal

from typer import Option

from mazevision.cli.shared import STYLES, Level, PaperSize, Shape, WallWidth
from mazevision.formats.paper import parse_paper
from mazevision.publish.recipe import fresh_seed
from mazevision.publish.series import MOST_MAZES, Series, recipes_for


def generate(
    shape: Shape = "square",
    level: Level = None,
    rows: Annotated[
        str, Option(metavar="N", help="Cells from top to bottom; 8-30 rises through a book.")
    ] = "20",
    cols: Annotated[str, Option(metavar="N", help="Of a square maze: from left to right, likewise.")] = "20",
    seed: Annotated[int | None, Option(metavar="N", help="The same seed gives the same maze.")] = None,
    output: Annotated[
        Path | None,
        Option(
            "-o", "--output", metavar="FILE", help="A .txt, .svg, .png or .pdf file; else text is printed."
        ),
    ] = None,
    texture: Annotated[
        Literal["winding", "branching", "straight"],
        Option(case_sensitive=False, help="One long route, many dead ends, or long straight corridors."),
    ] = "winding",
    loops: Annotated[int, Option(metavar="N", help="How many more walls to take out.")] = 0,
    count: Annotated[
        int, Option(metavar="N", min=1, max=MOST_MAZES, help="Pages of a PDF book, or numbered files.")
    ] = 1,
    paper: PaperSize = None,
    title: Annotated[
        str, Option(metavar="TEXT", help="Of a sheet; a book's pages are numbered after it.")
    ] = "Maze",
    wall_width: WallWidth = None,
    style: Annotated[str | None, Option("--style", metavar="STYLE", help=f"Of text: {STYLES}.")] = None,
    solutions: Annotated[
        bool, Option("--solutions", help="Add the answers at the back of a PDF, four to a page.")
    ] = False,
    no_caption: Annotated[
        bool, Option("--no-caption", help="Leave out the size and seed under each maze.")
    ] = False,
) -> None:
    """Make a maze of any shape, as text, SVG, PNG or a printable PDF."""
    recipes = recipes_for(shape, rows, cols, level, texture, loops, count)
    first_seed = fresh_seed() if seed is None else seed
    series = Series(
        recipes,
        first_seed,
        shape,
        parse_paper(paper or "a4"),
        title,
        not no_caption,
        solutions,
        style,
        wall_width,
    )
    if output is None:
        sys.stdout.write(series.text())
    for remark in series.write(output) if output else ():
        print(remark, file=sys.stderr)
    if seed is None:
        print(f"To make this again, add --seed {first_seed}.", file=sys.stderr)
