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
from mazevision.batch.reports.contact_sheet import with_contact_sheet
from mazevision.batch.reports.terminal import describe
from mazevision.batch.run import Advance, Batch
from mazevision.batch.writer import Writer
from mazevision.cli.options import WALLS_AND_ENDS, Repeated, option, reads_pages, switch
from mazevision.cli.printing import print_maze, print_run
from mazevision.cli.shared import STYLES, Jobs, Pages, SkipExisting, inputs_at, output_option
from mazevision.errors import UsageError
from mazevision.maze.tiles import grid_of
from mazevision.options import Options, parse_pages

GENERATED_ROWS, GENERATED_COLS = 20, 39  # fills a terminal of 80 columns
PATHS = "Images, PDFs, SVGs, text mazes or folders; - for standard input; none for a new maze."
OUTPUT = (
    "A file, a folder, or a .pdf that gathers every input. By default, NAME.solved.EXT beside each input."
)
PRINT = switch("--print", "For a black-and-white printer: a pale, straight page and a black route.")


@reads_pages(
    *WALLS_AND_ENDS,
    option("--via", "X,Y", "The route passes here; repeatable, in order.", Repeated),
    option("--link", "X,Y:X,Y", "A portal or stairs joins these places; repeatable.", Repeated),
    option("--one-way", "X,Y:X,Y", "This passage is walked only this way; repeatable.", Repeated),
    option("--rule", "collect|avoid|none", "What the things in the corridors are for."),
    option("--no-maze", "X,Y", "What was found here is not a maze; repeatable.", Repeated),
    option("--dismiss", "X,Y", "Drop the doubt that names this place; repeatable.", Repeated),
    switch("--accept", "I have checked this answer, so drop all its doubts."),
    switch("--remember", "Save these corrections beside the file, for every later run."),
    switch("--explored", "Also shade what the search visited."),
    option("--style", "STYLE", f"How to write a text answer: {STYLES}. By default, as the file does."),
    option("--color", "COLOR", "The route's colour: a name or '#rrggbb'; by default it stands out."),
    option("--thickness", "PIXELS", "The route's width; by default it fits the corridors.", float),
    option("--hint", "PERCENT", "Draw only the first part of the route, with no finish."),
    PRINT.replace(name="for_print"),
    option("--per-sheet", "1|2|4|6", "Write a PDF with so many captioned pages on each sheet.", int),
    option("--paper", "SIZE", "Write a PDF on this paper: a4, letter, 6x9in, 170x240mm."),
)
def solve(
    options: Options,
    paths: Annotated[list[str] | None, Argument(metavar="[PATH]...", help=PATHS)] = None,
    output: Annotated[str | None, output_option(OUTPUT)] = None,
    as_json: Annotated[bool, Option("--json", help="Print a JSON record for each page.")] = False,
    jobs: Jobs = None,
    pages: Pages = None,
    skip_existing: SkipExisting = False,
    explain: Annotated[
        bool, Option("--explain", help="Also write NAME.explained.png, a picture of what was seen.")
    ] = False,
    report: Annotated[
        Path | None, Option(metavar="FILE.html", help="Also write a web page that shows every answer.")
    ] = None,
) -> None:
    """Solve mazes and draw each route on the original.

    Exit status: 0 all solved, 1 something needs a look, 2 wrong usage, 3 a file could not be read or written.
    """
    spans = parse_pages(pages)
    inputs = inputs_at(paths, output, resuming=skip_existing) if paths else [_generated_input()]
    outputs = Outputs(output, inputs, resuming=skip_existing)
    outputs.reserve_reports(html=report)
    task = partial(solve_and_draw, explained=explain, with_thumbnail=bool(report))
    batch = Batch(task, options, Writer(answers_form(options, outputs), outputs, spans), spans, jobs)

    def run(inputs: Sequence[Input], advance: Advance) -> Generator[Finished[None]]:
        finished = batch.run(inputs, advance)
        return with_contact_sheet(finished, report, outputs.without_folders) if report else finished

    print_page = partial(_print_page, as_json=as_json, explored=options.explored)
    print_run(paths or [], outputs.inputs, run, print_page)


def _print_page(outcome: Outcome[None], in_book: bool, *, as_json: bool, explored: bool) -> int:
    """Print a page's JSON record, solved text maze or verdict. Return 0, or the status of a failed print."""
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
    """Return a new maze as text, and say how to make it again."""
    from mazevision.api import generate  # a file is spared these imports
    from mazevision.formats.text.writing import write_text_maze
    from mazevision.publish.recipe import fresh_seed

    seed = fresh_seed()
    again = f"mazevision generate --rows {GENERATED_ROWS} --cols {GENERATED_COLS} --seed {seed}"
    print(f"A new maze, from seed {seed}. To make it again, run: {again}", file=sys.stderr)
    grid = grid_of(generate(GENERATED_ROWS, GENERATED_COLS, seed=seed))
    return Input("generated", write_text_maze(grid).encode(), Path("generated"))
