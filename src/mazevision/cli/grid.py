"""`mazevision grid`."""

from typing import Annotated

from typer import Option

from mazevision.batch.exports import grid_export
from mazevision.batch.outputs import Outputs, is_one_file
from mazevision.cli.exporting import OnePage, run_export
from mazevision.cli.options import WALLS_AND_ENDS, reads_pages
from mazevision.cli.shared import STYLES, Jobs, Pages, Paths, SkipExisting, inputs_at, output_option
from mazevision.options import Options

OUTPUT = (
    "A .txt or .csv file, or a folder. By default one file's page is printed, "
    "and several files get NAME.grid.txt beside each."
)


@reads_pages(*WALLS_AND_ENDS)
def grid(
    options: Options,
    paths: Paths,
    output: Annotated[str | None, output_option(OUTPUT)] = None,
    solution: Annotated[bool, Option("--solution", help="Add the route.")] = False,
    style: Annotated[str | None, Option("--style", metavar="STYLE", help=f"{STYLES}.")] = None,
    page: OnePage = None,
    pages: Pages = None,
    jobs: Jobs = None,
    skip_existing: SkipExisting = False,
) -> None:
    """Export mazes of any shape as text.

    Exit status: 0 all solved, 1 something needs a look, 2 wrong usage, 3 a file could not be read or written.
    """
    export, inputs = grid_export(style, solution, output), inputs_at(paths, resuming=skip_existing)
    writes = output is not None or not is_one_file(inputs)
    page = page if page or pages or writes else 1
    outputs = Outputs(output, inputs, resuming=skip_existing)
    run_export(export, paths, outputs, options, page, pages, jobs, writes=writes)
