"""`mazevision graph`."""

from typing import Annotated

from typer import Option

from mazevision.batch.exports import graph_export
from mazevision.batch.outputs import Outputs
from mazevision.cli.exporting import OnePage, chosen_pages, run_export
from mazevision.cli.shared import Block, End, Jobs, Open, Pages, Paths, SkipExisting, Start, inputs_at
from mazevision.options import parse_options


def graph(
    paths: Paths,
    output: Annotated[
        str | None,  # a Path would lose the slash that marks a folder
        Option(
            "-o",
            "--output",
            metavar="PATH",
            help="A .json file for every line, or a folder for NAME.graph.json. By default they are printed.",
        ),
    ] = None,
    page: OnePage = None,
    pages: Pages = None,
    start: Start = None,
    end: End = None,
    opened: Open = None,
    blocked: Block = None,
    jobs: Jobs = None,
    skip_existing: SkipExisting = False,
) -> None:
    """Export each maze's junctions and corridors, as a line of node-link JSON.

    Exit status: 0 all solved, 1 something needs a look, 2 wrong usage, 3 a file could not be read or written.
    """
    options, spans = parse_options(start, end, opened=opened, blocked=blocked), chosen_pages(page, pages)
    outputs = Outputs(output, inputs_at(paths, resuming=skip_existing), resuming=skip_existing)
    run_export(graph_export(), paths, outputs, options, spans, page, jobs, writes=output is not None)
