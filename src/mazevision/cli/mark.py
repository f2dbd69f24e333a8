"""`mazevision mark`."""

import json
import sys
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from mazevision.batch.reports.wording import printable
from mazevision.cli.shared import (
    Block,
    End,
    Jobs,
    Open,
    Pages,
    PaperSize,
    Start,
    input_at,
    inputs_at,
    progress_bar,
)
from mazevision.marking.class_sheet import class_sheet
from mazevision.marking.marks import Mark
from mazevision.marking.pages import marks_of
from mazevision.marking.pile import Pile
from mazevision.marking.reporting import describe, marks_csv, tally
from mazevision.options import parse_options, parse_pages


def mark(
    paths: Annotated[
        list[str],
        Argument(metavar="PATH...", help="The pupils' scans, photos, PDFs or folders; - for standard input."),
    ],
    puzzle: Annotated[
        str | None, Option(metavar="FILE", help="The blank page. With it, marking is surer and faster.")
    ] = None,
    puzzle_pages: Annotated[str | None, Option(metavar="3-7", help="Only these pages of the blank.")] = None,
    as_json: Annotated[bool, Option("--json", help="Print one JSON record a maze.")] = False,
    csv: Annotated[Path | None, Option("--csv", metavar="FILE", help="Also write a spreadsheet.")] = None,
    output: Annotated[
        str | None,  # a Path would lose the slash that marks a folder
        Option(
            "-o",
            "--output",
            metavar="PATH",
            help="A .pdf for the class, a folder, or a picture. By default, NAME.marked.jpg beside each.",
        ),
    ] = None,
    paper: PaperSize = None,
    start: Start = None,
    end: End = None,
    opened: Open = None,
    blocked: Block = None,
    pages: Pages = None,
    jobs: Jobs = None,
) -> None:
    """Mark drawn routes: finished, crossed a wall, stopped or blank. Fixes are points on the blank.

    Exit status: 0 all marked, 1 something is unsure, 2 wrong usage, 3 a file could not be read or written.
    """
    options, spans = parse_options(start, end, opened=opened, blocked=blocked), parse_pages(pages)
    blank = input_at(puzzle) if puzzle else None
    inputs, blank_pages = inputs_at(paths, output), parse_pages(puzzle_pages)
    sheet = partial(class_sheet, paper=parse_options(paper=paper).paper)
    pile = Pile(inputs, blank, options, blank_pages, output or True, csv, sheet, marks_csv)
    for doubt in pile.puzzle.doubts if pile.puzzle else ():
        print(printable(f"{puzzle}: {doubt}"), file=sys.stderr)
    marks: list[Mark] = []
    status = 0
    with progress_bar(len(pile.outputs.inputs)) as advance, closing(pile.marked(spans, jobs, advance)) as run:
        for page in run:
            marks += (own := marks_of(page))
            is_unsure = any(each.verdict == "unsure" for each in own)
            status = max(status, page.failure.exit_status if page.failure else int(is_unsure))
            if as_json:
                print(*(json.dumps(each.to_dict()) for each in own), sep="\n", flush=True)
            if page.failure or not as_json:
                print(*describe(page), sep="\n", file=sys.stderr if page.failure else sys.stdout, flush=True)
    if not marks:
        print(
            "mazevision: There are no scans or photos there to mark, apart from any blank.", file=sys.stderr
        )
        raise Exit(1)
    written = sorted({each.output for each in marks if each.output})
    where = written[0] if len(written) == 1 else output or "NAME.marked.jpg, beside each page"
    print(tally(marks) + (f" See {printable(where)}" if written else ""), file=sys.stderr)
    raise Exit(status)
