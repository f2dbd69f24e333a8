"""`mazevision graph`."""

from typing import Annotated

from mazevision.batch.exports import graph_export
from mazevision.batch.outputs import Outputs
from mazevision.cli.exporting import OnePage, run_export
from mazevision.cli.options import WALLS_AND_ENDS, reads_pages
from mazevision.cli.shared import Jobs, Pages, Paths, SkipExisting, inputs_at, output_option
from mazevision.options import Options

OUTPUT = "A .json file for every line, or a folder for NAME.graph.json. By default they are printed."


@reads_pages(*WALLS_AND_ENDS)
def graph(
    options: Options,
    paths: Paths,
    output: Annotated[str | None, output_option(OUTPUT)] = None,
    page: OnePage = None,
    pages: Pages = None,
    jobs: Jobs = None,
    skip_existing: SkipExisting = False,
) -> None:
    """Export each maze's junctions and corridors, as a line of node-link JSON.

    Exit status: 0 all solved, 1 something needs a look, 2 wrong usage, 3 a file could not be read or written.
    """
    outputs = Outputs(output, inputs_at(paths, resuming=skip_existing), resuming=skip_existing)
    run_export(graph_export(), paths, outputs, options, page, pages, jobs, writes=output is not None)
