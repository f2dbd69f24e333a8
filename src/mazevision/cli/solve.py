"""`mazevision solve`."""

import json
import sys
from collections.abc import Generator, Sequence
from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from mazevision.batch.answers import answers_form, solve_and_draw
from mazevision.batch.inputs import Input
from mazevision.batch.job import Finished, Outcome
from mazevision.batch.outputs import Outputs
from mazevision.batch.reports.contact_sheet import reported
from mazevision.batch.reports.terminal import describe
from mazevision.batch.run import Advance, Batch
from mazevision.batch.writer import Writer
from mazevision.cli.printing import print_maze, print_run
from mazevision.cli.shared import STYLES, Block, End, Jobs, Open, Pages, SkipExisting, Start, inputs_at
from mazevision.errors import UsageError
from mazevision.options import parse_options, parse_pages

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
    as_json: Annotated[bool, Option("--json", help="Print a JSON record for each page.")] = False,
    start: Start = None,
    end: End = None,
    opened: Open = None,
    blocked: Block = None,
    via: Annotated[
        list[str] | None, Option(metavar="X,Y", help="The route passes here; repeatable, in order.")
    ] = None,
    link: Annotated[
        list[str] | None, Option(metavar="X,Y:X,Y", help="A portal or stairs joins these places; repeatable.")
    ] = None,
    one_way: Annotated[
        list[str] | None, Option(metavar="X,Y:X,Y", help="This passage is walked only this way; repeatable.")
    ] = None,
    rule: Annotated[
        str | None, Option(metavar="collect|avoid|none", help="What the things in the corridors are for.")
    ] = None,
    no_maze: Annotated[
        list[str] | None, Option(metavar="X,Y", help="What was found here is not a maze; repeatable.")
    ] = None,
    dismiss: Annotated[
        list[str] | None, Option(metavar="X,Y", help="Drop the doubt that names this place; repeatable.")
    ] = None,
    accept: Annotated[
        bool, Option("--accept", help="I have checked this answer, so drop all its doubts.")
    ] = False,
    remember: Annotated[
        bool, Option("--remember", help="Save these corrections beside the file, for every later run.")
    ] = False,
    jobs: Jobs = None,
    pages: Pages = None,
    skip_existing: SkipExisting = False,
    explored: Annotated[bool, Option("--explored", help="Also shade what the search visited.")] = False,
    style: Annotated[
        str | None,
        Option(
            "--style",
            metavar="STYLE",
            help=f"How to write a text answer: {STYLES}. By default, as the file does.",
        ),
    ] = None,
    explain: Annotated[
        bool, Option("--explain", help="Also write NAME.explained.png, a picture of what was seen.")
    ] = False,
    color: Annotated[
        str | None,
        Option(
            "--color",
            metavar="COLOR",
            help="The route's colour: a name or '#rrggbb'; by default it stands out.",
        ),
    ] = None,
    thickness: Annotated[
        float | None, Option(metavar="PIXELS", help="The route's width; by default it fits the corridors.")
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
        str | None, Option(metavar="SIZE", help="Write a PDF on this paper: a4, letter, 6x9in, 170x240mm.")
    ] = None,
    report: Annotated[
        Path | None, Option(metavar="FILE.html", help="Also write a web page that shows every answer.")
    ] = None,
) -> None:
    """Solve mazes and draw each route on the original.

    Exit status: 0 all solved, 1 something needs a look, 2 wrong usage, 3 a file could not be read or written.
    """
    options = parse_options(
        start, end, color, thickness, explored, opened, blocked, remember, hint, for_print, per_sheet, paper,
        no_maze=no_maze, dismiss=dismiss, accept=accept, style=style,
        via=via, link=link, one_way=one_way, rule=rule,
    )  # fmt: skip
    spans = parse_pages(pages)
    inputs = inputs_at(paths, output, resuming=skip_existing) if paths else [_generated_input()]
    outputs = Outputs(output, inputs, resuming=skip_existing)
    outputs.reserve_reports(html=report)
    task = partial(solve_and_draw, explained=explain, with_thumbnail=bool(report))
    batch = Batch(task, options, Writer(answers_form(options, outputs), outputs, spans), spans, jobs)

    def run(inputs: Sequence[Input], advance: Advance) -> Generator[Finished[None]]:
        finished = batch.run(inputs, advance)
        return reported(finished, report, outputs.for_others) if report else finished

    print_run(paths or [], outputs.inputs, run, partial(_print_page, as_json=as_json, explored=explored))


def _print_page(outcome: Outcome[None], in_book: bool, *, as_json: bool, explored: bool) -> int:
    result = outcome.result
    is_text = outcome.source is not None and outcome.source.kind == "text"
    if as_json:
        print(json.dumps(result.to_dict()), flush=True)
    if result.error or (as_json and (result.notice or result.unread)):
        print(describe(result, in_book), file=sys.stderr)
    elif not as_json and is_text and (result.mazes[0].path or explored) and not result.output:
        try:
            print_maze(result.text())
        except UsageError as error:  # the style cannot hold this maze; the other files go on
            print(describe(outcome.failed(error).result), file=sys.stderr)
            return error.exit_status
        print(describe(result), file=sys.stderr)  # so that the maze alone can be piped on
    elif not as_json:
        print(describe(result, in_book), flush=True)
    return 0


def _generated_input() -> Input:
    from mazevision.api import generate
    from mazevision.formats.text import write_text_maze
    from mazevision.maze.tiles import grid_of
    from mazevision.publish.recipe import fresh_seed

    seed = fresh_seed()
    again = f"mazevision generate --rows {GENERATED_ROWS} --cols {GENERATED_COLS} --seed {seed}"
    print(f"A new maze, from seed {seed}. To make it again, run: {again}", file=sys.stderr)
    grid = grid_of(generate(GENERATED_ROWS, GENERATED_COLS, seed=seed))
    return Input("generated", write_text_maze(grid).encode(), Path("generated"))
