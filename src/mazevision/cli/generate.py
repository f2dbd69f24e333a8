"""`mazevision generate`."""

import sys
from pathlib import Path
from typing import Annotated, Literal

from typer import Option

from mazevision.cli.shared import STYLES, Level, PaperSize, Shape, WallWidth
from mazevision.publish.recipe import MOST_MAZES, fresh_seed
from mazevision.publish.series import Series


def generate(
    shape: Shape = "square",
    level: Level = None,
    rows: Annotated[
        str, Option(metavar="N", help="Cells from top to bottom; 8-30 rises through a book.")
    ] = "20",
    cols: Annotated[str, Option(metavar="N", help="Cells from left to right, in a square maze.")] = "20",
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
    book: Annotated[
        Path | None,
        Option(
            metavar="FILE.csv", help="A row for each maze: title, shape, level, start_picture, end_picture."
        ),
    ] = None,
    start_picture: Annotated[
        Path | None, Option(metavar="FILE", help="To stand at each maze's start.")
    ] = None,
    end_picture: Annotated[
        Path | None, Option(metavar="FILE", help="To stand at each maze's finish.")
    ] = None,
    paper: PaperSize = None,
    title: Annotated[str | None, Option(metavar="TEXT", help="The book's title, or each sheet's.")] = None,
    subtitle: Annotated[str, Option(metavar="TEXT", help="For the title page.")] = "",
    author: Annotated[str, Option(metavar="TEXT", help="For the title page.")] = "",
    title_page: Annotated[
        bool | None,
        Option("--title-page/--no-title-page", help="By default, a list's book has one if it has a title."),
    ] = None,
    blank_backs: Annotated[
        bool, Option("--blank-backs", help="Leave the back of each maze blank, since pens show through.")
    ] = False,
    name_line: Annotated[bool, Option("--name-line", help="Add a line for a pupil's name.")] = False,
    wall_width: WallWidth = None,
    style: Annotated[str | None, Option("--style", metavar="STYLE", help=f"A text style: {STYLES}.")] = None,
    solutions: Annotated[bool, Option("--solutions", help="Add the answers at the back of a PDF.")] = False,
    no_caption: Annotated[
        bool, Option("--no-caption", help="Leave out the size and seed under each maze.")
    ] = False,
) -> None:
    """Make a maze of any shape, as text, SVG, PNG or PDF, or a whole book to print."""
    first_seed = fresh_seed() if seed is None else seed
    series = Series(
        seed=first_seed, shape=shape, level=level, rows=rows, cols=cols, texture=texture, loops=loops,
        count=count, book=book, start_picture=start_picture, end_picture=end_picture, paper=paper or "a4",
        title=title, subtitle=subtitle, author=author, title_page=title_page, solutions=solutions,
        blank_backs=blank_backs, name_line=name_line, caption=not no_caption, wall_width=wall_width,
        style=style,
    )  # fmt: skip
    if output is None:
        sys.stdout.write(series.text())
    for remark in series.write(output) if output else ():
        print(remark, file=sys.stderr)
    if seed is None:
        print(f"To make this again, add --seed {first_seed}.", file=sys.stderr)
