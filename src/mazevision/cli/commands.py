"""The commands and their options. Each imports its work when it runs, so none pays for another."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Exit, Option

from mazevision import __version__

MOST_MAZES = 1000
STYLES = "hash, x, star, binary, csv or lines"

Start = Annotated[str | None, Option(metavar="X,Y", help="The route's start, in pixels or per cent: 5%,10%.")]
End = Annotated[str | None, Option(metavar="X,Y", help="The route's end, likewise.")]
PageNumber = Annotated[int, Option(metavar="N", min=1, help="Of a PDF or TIFF.")]


def _show_version(asked: bool) -> None:
    if asked:
        print(f"mazevision {__version__}")
        raise Exit


def mazevision(
    version: Annotated[bool, Option("--version", callback=_show_version, help="Show the version.")] = False,
) -> None:
    """Solve mazes from downloads, scans, photos, PDF books and text files."""


def solve(
    paths: Annotated[
        list[str] | None,
        Argument(
            metavar="[PATH]...",
            help="Images, PDFs, SVGs, text mazes or folders; - for standard input; none for a new maze.",
        ),
    ] = None,
    output: Annotated[
        str | None,  # a Path would lose the slash that marks a folder
        Option(
            "-o",
            "--output",
            metavar="PATH",
            help="A file, a folder (ending in /), or a .pdf that gathers every input. "
            "By default, NAME.solved.EXT beside each input.",
        ),
    ] = None,
    as_json: Annotated[bool, Option("--json", help="Print one JSON record a page.")] = False,
    start: Start = None,
    end: End = None,
    jobs: Annotated[
        int | None, Option(metavar="N", min=1, help="Worker processes; by default, one a core.")
    ] = None,
    pages: Annotated[str | None, Option(metavar="3-7", help="Only these pages of a PDF or TIFF.")] = None,
    skip_existing: Annotated[
        bool, Option("--skip-existing", help="Only inputs that have no output yet.")
    ] = False,
    explored: Annotated[bool, Option("--explored", help="Also shade what the search visited.")] = False,
    explain: Annotated[
        bool, Option("--explain", help="Also write NAME.explained.png, a picture of what was seen.")
    ] = False,
    color: Annotated[
        str | None,
        Option(
            "--color", metavar="COLOR", help="Of the route: a name or '#rrggbb'; by default it stands out."
        ),
    ] = None,
    thickness: Annotated[
        float | None, Option(metavar="PIXELS", help="Of the route; by default it fits the corridors.")
    ] = None,
    report: Annotated[
        Path | None, Option(metavar="FILE.html", help="Also write a contact sheet of the run.")
    ] = None,
) -> None:
    """Solve mazes and draw each route on the original.

    Exit status: 0 all solved, 1 something needs a look, 2 wrong usage, 3 a file could not be read or written.
    """
    from mazevision.batch.run import Batch, count_cores
    from mazevision.cli.solve import plan_outputs, solve_all
    from mazevision.options import parse_options, parse_pages

    options, spans = parse_options(start, end, color, thickness, explored), parse_pages(pages)
    outputs = plan_outputs(paths or [], output, report, resuming=skip_existing)
    batch = Batch(
        options,
        outputs,
        spans,
        skip_existing=skip_existing,
        explain=explain,
        thumbnails=bool(report),
        workers=jobs or count_cores(),
    )
    raise Exit(solve_all(batch, outputs.inputs, as_json=as_json, report_path=report))


def grid(
    path: Annotated[
        str, Argument(metavar="PATH", help="An image, PDF, SVG or text maze; - for standard input.")
    ],
    solution: Annotated[bool, Option("--solution", help="Add the route.")] = False,
    style: Annotated[str, Option("--style", metavar="STYLE", help=f"{STYLES}.")] = "hash",
    page: PageNumber = 1,
    start: Start = None,
    end: End = None,
) -> None:
    """Print a maze's grid as text."""
    from mazevision.cli.grid import print_grid

    raise Exit(print_grid(path, page, start, end, style=style, solution=solution))


def generate(
    rows: Annotated[int, Option(metavar="N", help="Cells from top to bottom.")] = 20,
    cols: Annotated[int, Option(metavar="N", help="Cells from left to right.")] = 20,
    seed: Annotated[int | None, Option(metavar="N", help="The same seed gives the same maze.")] = None,
    output: Annotated[
        Path | None,
        Option("-o", "--output", metavar="FILE", help="A .txt, .png or .pdf file; else text is printed."),
    ] = None,
    texture: Annotated[
        Literal["winding", "branching", "straight"],
        Option(case_sensitive=False, help="One long route, many dead ends, or long straight corridors."),
    ] = "winding",
    loops: Annotated[int, Option(metavar="N", help="How many more walls to take out.")] = 0,
    count: Annotated[
        int, Option(metavar="N", min=1, max=MOST_MAZES, help="Pages of a PDF book, or numbered files.")
    ] = 1,
    paper: Annotated[Literal["a4", "letter"], Option(case_sensitive=False, help="Of a sheet.")] = "a4",
    title: Annotated[
        str, Option(metavar="TEXT", help="Of a sheet; a book's pages are numbered after it.")
    ] = "Maze",
    style: Annotated[str | None, Option("--style", metavar="STYLE", help=f"Of text: {STYLES}.")] = None,
) -> None:
    """Make a maze, as text, PNG or a printable PDF."""
    from mazevision.cli.generate import Series, write_series

    write_series(Series(rows, cols, texture, loops, count, title), seed, output, paper=paper, style=style)


def play(
    path: Annotated[
        str | None,
        Argument(metavar="[PATH]", help="An image, PDF, SVG or text maze; none for a new random maze."),
    ] = None,
    page: PageNumber = 1,
    start: Start = None,
    end: End = None,
) -> None:
    """Walk a maze in a window.

    Arrow keys or WASD move, H shows the route, R restarts and Esc quits.
    """
    from mazevision.cli.play import open_game
    from mazevision.options import parse_options

    open_game(path, page, parse_options(start, end))
