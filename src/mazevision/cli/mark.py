"""`mazevision mark`."""

import json
import sys
from contextlib import closing
from typing import Annotated

from typer import Exit, Option

from mazevision.batch.job import log_heading
from mazevision.batch.reports.wording import printable
from mazevision.cli.options import PAPER, WALLS_AND_ENDS, reads_pages
from mazevision.cli.printing import progress_bar
from mazevision.cli.shared import Csv, Jobs, JsonPerMaze, Pages, input_at, inputs_at, output_option, paths_of
from mazevision.marking.marks import Mark
from mazevision.marking.pages import page_marks
from mazevision.marking.pile import Pile
from mazevision.marking.reporting import verdict_lines, verdict_totals
from mazevision.options import Options, parse_pages

OUTPUT = "A .pdf for the class, a folder, or a picture. By default, NAME.marked.jpg beside each."
NO_SCANS = "There are no scans or photos there to mark, apart from any blank."


@reads_pages(*WALLS_AND_ENDS, PAPER)
def mark(
    options: Options,
    paths: Annotated[list[str], paths_of("The pupils' scans, photos, PDFs")],
    puzzle: Annotated[
        str | None, Option(metavar="FILE", help="The blank page. With it, marking is surer and faster.")
    ] = None,
    puzzle_pages: Annotated[str | None, Option(metavar="3-7", help="Only these pages of the blank.")] = None,
    as_json: JsonPerMaze = False,
    csv: Csv = None,
    output: Annotated[str | None, output_option(OUTPUT)] = None,
    pages: Pages = None,
    jobs: Jobs = None,
) -> None:
    """Mark drawn routes: finished, crossed a wall, stopped or blank. Fixes are points on the blank.

    Exit status: 0 all marked, 1 something is unsure, 2 wrong usage, 3 a file could not be read or written.
    """
    spans, blank = parse_pages(pages), input_at(puzzle) if puzzle else None
    inputs, blank_pages = inputs_at(paths, output), parse_pages(puzzle_pages)
    if blank:
        log_heading(blank.name)
    pile = Pile(inputs, blank, options, blank_pages, output or True, csv)
    for doubt in pile.puzzle.doubts if pile.puzzle else ():
        print(printable(f"{puzzle}: {doubt}"), file=sys.stderr)
    marks: list[Mark] = []
    status = 0
    with progress_bar(len(pile.outputs.inputs)) as advance, closing(pile.marked(spans, jobs, advance)) as run:
        for page in run:
            marks += (own := page_marks(page))
            is_unsure = any(each.verdict == "unsure" for each in own)
            status = max(status, page.exit_status(needs_a_look=is_unsure))
            if as_json:
                print(*(json.dumps(each.to_dict()) for each in own), sep="\n", flush=True)
            if page.failure or not as_json:
                print(
                    *verdict_lines(page),
                    sep="\n",
                    file=sys.stderr if page.failure else sys.stdout,
                    flush=True,
                )
    if not marks:
        print(f"mazevision: {NO_SCANS}", file=sys.stderr)
        raise Exit(1)
    written = sorted({each.output for each in marks if each.output})
    where = written[0] if len(written) == 1 else output or "NAME.marked.jpg, beside each page"
    print(verdict_totals(marks) + (f" See {printable(where)}" if written else ""), file=sys.stderr)
    raise Exit(status)
