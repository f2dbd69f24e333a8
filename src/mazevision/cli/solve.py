"""`mazevision solve`."""

import json
import sys
from contextlib import closing
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from mazevision.batch.inputs import Input
from mazevision.batch.job import Outcome
from mazevision.batch.outputs import Outputs
from mazevision.batch.run import Batch
from mazevision.cli.shared import Block, End, Jobs, Open, Pages, Start, inputs_at, progress_bar
from mazevision.options import parse_options, parse_pages
from mazevision.reports.contact_sheet import reported
from mazevision.reports.terminal import Summary, describe
from mazevision.reports.wording import NO_PAGES, Group, listings

GENERATED_ROWS, GENERATED_COLS = 20, 39  # fills a terminal of 80 columns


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
            help="A file, a folder, or a .pdf that gathers every input. "
            "By default, NAME.solved.EXT beside each input.",
        ),
    ] = None,
    as_json: Annotated[bool, Option("--json", help="Print one JSON record a page.")] = False,
    start: Start = None,
    end: End = None,
    opened: Open = None,
    blocked: Block = None,
    no_maze: Annotated[
        list[str] | None, Option(metavar="X,Y", help="What was found here is no maze; repeatable.")
    ] = None,
    dismiss: Annotated[
        list[str] | None, Option(metavar="X,Y", help="The doubt here is groundless; repeatable.")
    ] = None,
    accept: Annotated[bool, Option("--accept", help="I have checked this answer: it has no doubts.")] = False,
    remember: Annotated[
        bool, Option("--remember", help="Keep these fixes beside the file, for every later run.")
    ] = False,
    jobs: Jobs = None,
    pages: Pages = None,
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
    hint: Annotated[
        str | None, Option(metavar="PERCENT", help="Draw only the first part of the route, with no finish.")
    ] = None,
    for_print: Annotated[
        bool,
        Option("--print", help="For a black-and-white printer: a pale, straight page and a black route."),
    ] = False,
    per_sheet: Annotated[
        int | None, Option(metavar="1|2|4|6", help="Write a PDF with so many captioned pages on each sheet.")
    ] = None,
    paper: Annotated[
        str | None, Option(metavar="a4|letter", help="Write a PDF on this paper; a4 with --per-sheet.")
    ] = None,
    report: Annotated[
        Path | None, Option(metavar="FILE.html", help="Also write a contact sheet of the run.")
    ] = None,
) -> None:
    """Solve mazes and draw each route on the original.

    Exit status: 0 all solved, 1 something needs a look, 2 wrong usage, 3 a file could not be read or written.
    """
    options = parse_options(
        start, end, color, thickness, explored, opened, blocked, remember, hint, for_print, per_sheet, paper,
        no_maze=no_maze, dismiss=dismiss, accept=accept,
    )  # fmt: skip
    spans, inputs = parse_pages(pages), inputs_at(paths) if paths else [_generated_input()]
    outputs = Outputs(output, inputs, resuming=skip_existing, as_pdf=options.has_layout)
    if report:
        outputs.reserve_report(report)
    batch = Batch(options, outputs, spans, skip_existing, explain, thumbnails=bool(report), workers=jobs)
    summary, status = Summary(), 0
    with (
        progress_bar(len(outputs.inputs)) as advance,
        closing(reported(batch.run(outputs.inputs, advance), report)) as run,
    ):
        for finished in run:
            summary.skipped += finished.was_done
            listed = listings([outcome.result for outcome in finished.outcomes])
            for outcome, (group, in_book) in zip(finished.outcomes, listed, strict=True):
                needs_a_look = group is Group.NEEDS_A_LOOK
                status = max(status, outcome.failure.exit_status if outcome.failure else int(needs_a_look))
                _print(outcome, in_book=in_book, as_json=as_json)
                summary.add(outcome.result, group, in_book=in_book)
    if not (summary.pages or summary.skipped):
        print(f"mazevision: {NO_PAGES}", file=sys.stderr)
        raise Exit(1)
    if summary.pages.total() > 1 or summary.skipped:
        print(summary, file=sys.stderr)
    raise Exit(status)


def _print(outcome: Outcome, *, in_book: bool, as_json: bool) -> None:
    result = outcome.result
    is_text = outcome.source is not None and outcome.source.kind == "text"
    if as_json:
        print(json.dumps(result.to_dict()), flush=True)
    if result.error or (as_json and (result.notice or result.unread)):
        print(describe(result, in_book), file=sys.stderr)
    elif not as_json and is_text and result.mazes[0].path and not result.output:
        print(result.text(), end="", flush=True)
        print(describe(result), file=sys.stderr)  # so that the maze alone can be piped on
    elif not as_json:
        print(describe(result, in_book), flush=True)


def _generated_input() -> Input:
    from mazevision.api import generate
    from mazevision.formats.text import write_text_maze
    from mazevision.maze.tiles import grid_of

    grid = grid_of(generate(GENERATED_ROWS, GENERATED_COLS))
    return Input("generated", write_text_maze(grid).encode(), Path("generated"))
