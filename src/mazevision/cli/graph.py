"""`mazevision graph`."""

import json
import sys
from typing import Annotated

import networkx as nx
from typer import Exit, Option

from mazevision.cli.shared import Block, End, OnePath, Open, Start, input_at, naming_errors
from mazevision.formats.node_link import export_graph
from mazevision.options import parse_options
from mazevision.pipeline import solve_page
from mazevision.reports.terminal import describe


def graph(
    path: OnePath,
    page: Annotated[
        int | None, Option(metavar="N", min=1, help="Of a PDF or TIFF; by default, every page.")
    ] = None,
    start: Start = None,
    end: End = None,
    opened: Open = None,
    blocked: Block = None,
) -> None:
    """Print each maze's junctions and corridors, as a line of node-link JSON."""
    options, are_solved = parse_options(start, end, opened=opened, blocked=blocked), []
    with naming_errors(path):
        source = input_at(path).identify()
        for number in [page] if page else range(1, source.pages + 1):
            solved = solve_page(source, number, options)
            for answer in solved.found.answers:
                data = nx.node_link_data(export_graph(answer, path, number), edges="edges")
                print(json.dumps(data), flush=True)
            result = solved.result(path)
            if result.notice or not result.solved:
                print(describe(result, source.pages > 1), file=sys.stderr)
            if result.mazes or result.unread:  # a cover is no fault
                are_solved.append(result.solved)
    raise Exit(int(not (are_solved and all(are_solved))))
