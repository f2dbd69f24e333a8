"""`mazevision generate`."""

import sys
from pathlib import Path
from typing import Annotated, Any

from typer import Option

from mazevision.cli.options import PAPER, option, passes_on, switch
from mazevision.cli.shared import STYLES, Level, Shape, WallWidth, output_option
from mazevision.maze.generator import Texture
from mazevision.publish.recipe import MOST_MAZES, fresh_seed
from mazevision.publish.series import Series

OUTPUT = "A .txt, .svg, .png or .pdf file; else text is printed."
TEXTURE = "One long route, many dead ends, or long straight corridors."
BOOK = "A row for each maze: title, shape, level, start_picture, end_picture."


@passes_on(
    option("--rows", "N", "Cells from top to bottom; 8-30 rises through a book.", default="20"),
    option("--cols", "N", "Cells from left to right, in a square maze.", default="20"),
    option("--texture", None, TEXTURE, Texture, "winding", case_sensitive=False),
    option("--loops", "N", "How many more walls to take out.", int, 0),
    option("--count", "N", "Pages of a PDF book, or numbered files.", int, 1, min=1, max=MOST_MAZES),
    option("--book", "FILE.csv", BOOK, Path),
    option("--start-picture", "FILE", "To stand at each maze's start.", Path),
    option("--end-picture", "FILE", "To stand at each maze's finish.", Path),
    option("--title", "TEXT", "The book's title, or each sheet's."),
    option("--subtitle", "TEXT", "For the title page.", default=""),
    option("--author", "TEXT", "For the title page.", default=""),
    option("--title-page/--no-title-page", None, "By default, a list's book with a title has one.", bool),
    switch("--blank-backs", "Leave the back of each maze blank, since pens show through."),
    switch("--name-line", "Add a line for a pupil's name."),
    option("--style", "STYLE", f"A text style: {STYLES}."),
    switch("--solutions", "Add the answers at the back of a PDF."),
    switch("--no-caption", "Leave out the size and seed under each maze."),
    PAPER,
)
def generate(
    options: dict[str, Any],
    shape: Shape = "square",
    level: Level = None,
    seed: Annotated[int | None, Option(metavar="N", help="The same seed gives the same maze.")] = None,
    output: Annotated[Path | None, output_option(OUTPUT, "FILE")] = None,
    wall_width: WallWidth = None,
) -> None:
    """Make a maze of any shape, as text, SVG, PNG or PDF, or a whole book to print."""
    first_seed = fresh_seed() if seed is None else seed
    options |= {"paper": options["paper"] or "a4", "caption": not options.pop("no_caption")}
    series = Series(seed=first_seed, shape=shape, level=level, wall_width=wall_width, **options)
    if output is None:
        sys.stdout.write(series.text())
    for remark in series.write(output) if output else ():
        print(remark, file=sys.stderr)
    if seed is None:
        print(f"To make this again, add --seed {first_seed}.", file=sys.stderr)
