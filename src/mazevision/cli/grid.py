"""`mazevision grid`."""

from typing import Annotated

from typer import Option

from mazevision.batch.exports import grid_export
from mazevision.batch.outputs import Outputs, is_one_file
from mazevision.cli.exporting import OnePage, chosen_pages, run_export
from mazevision.cli.shared import STYLES, Block, End, Jobs, Open, Pages, Paths, SkipExisting, Start, inputs_at
from mazevision.options import parse_options


def grid(
    paths: Paths,
    output: Annotated[
        str | None,  # a Path would lose the slash that marks a folder
        Option(
            "-o",
            "--output",
            metavar="PATH",
            help="A .txt or .csv file, or a folder. By default one file's page is printed, "
            "and several files get NAME.grid.txt beside each.",
        ),
    ] = None,
    solution: Annotated[bool, Option("--solution", help="Add the route.")] = False,
    style: Annotated[str | None, Option("--style", metavar="STYLE", help=f"{STYLES}.")] = None,
    page: OnePage = None,
    pages: Pages = None,
    start: Start = None,
    end: End = None,
    opened: Open = None,
    blocked: Block = None,
    jobs: Jobs = None,
    skip_existing: SkipExisting = False,
) -> None:
    """Export mazes of any shape as text.

    Exit status: 0 all solved, 1 something needs a look, 2 wrong usage, 3 a file could not be read or written.
    """
    options, spans = parse_options(start, end, opened=opened, blocked=blocked), chosen_pages(page, pages)
    export, inputs = grid_export(style, solution, output), inputs_at(paths, resuming=skip_existing)
    writes = output is not None or not is_one_file(inputs)
    page = page if page or spans or writes else 1
    outputs = Outputs(output, inputs, resuming=skip_existing)
    run_export(export, paths, outputs, options, spans, page, jobs, writes=writes)
