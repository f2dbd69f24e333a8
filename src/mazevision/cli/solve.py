"""`mazevision solve`."""

from __future__ import annotations

import argparse
import json
import sys
from contextlib import ExitStack, closing
from pathlib import Path

from mazevision.batch import Batch, count_cores
from mazevision.cli.arguments import add_end_options, positive_integer, standard_input
from mazevision.cli.printing import Summary, describe, progress_bar
from mazevision.errors import UsageError
from mazevision.inputs import Input, find_inputs
from mazevision.job import Outcome
from mazevision.options import parse_options, parse_pages
from mazevision.outputs import Outputs
from mazevision.render.verdicts import Group
from mazevision.result import Result

GENERATED_ROWS, GENERATED_COLS = 20, 39  # fills a terminal of 80 columns


def run(arguments: list[str]) -> int:
    args = _parser().parse_intermixed_args(arguments)
    options = parse_options(args.start, args.end, args.color, args.thickness, args.explored)
    pages = None if args.pages is None else parse_pages(args.pages)
    named = [standard_input() if path == "-" else path for path in dict.fromkeys(args.paths)]
    outputs = Outputs(args.output, list(find_inputs(named or [_generated_input()])))
    if args.report:
        if args.report.suffix.lower() not in (".html", ".htm"):
            raise UsageError(f"The report is a web page, so end '{args.report}' in .html.")
        outputs.reserve(args.report)
    batch = Batch(
        options,
        outputs,
        pages,
        skip_existing=args.skip_existing,
        explain=args.explain,
        thumbnails=bool(args.report),
        workers=args.jobs or count_cores(),
    )
    summary = Summary()
    status = _run_batch(batch, outputs, summary, as_json=args.json, report_path=args.report)
    if not (summary.pages or summary.skipped):
        print("mazevision: There are no images, PDFs, SVGs or text mazes there.", file=sys.stderr)
        return 1
    if summary.pages.total() > 1 or summary.skipped:
        print(summary, file=sys.stderr)
    return status


def _run_batch(
    batch: Batch, outputs: Outputs, summary: Summary, *, as_json: bool, report_path: Path | None
) -> int:
    highest = 0
    with ExitStack() as stack:
        report = None
        if report_path:
            from mazevision.report import open_report

            report = stack.enter_context(open_report(report_path))
        advance = stack.enter_context(progress_bar(len(outputs.inputs)))
        for finished in stack.enter_context(closing(batch.run(outputs.inputs, advance))):
            summary.skipped += finished.was_done
            has_maze = any(outcome.result.mazes for outcome in finished.outcomes)
            for outcome in finished.outcomes:
                group = _group(outcome.result, book_has_maze=has_maze)
                status = outcome.failure.exit_status if outcome.failure else int(group is Group.NEEDS_A_LOOK)
                in_book = len(finished.outcomes) > 1 or outcome.result.page > 1
                highest = max(highest, status)
                _print(outcome, in_book=in_book, as_json=as_json)
                summary.add(outcome.result, group, in_book=in_book)
                if report:
                    report.add(outcome.result, outcome.thumbnail, group, in_book=in_book)
    return highest


def _group(result: Result, *, book_has_maze: bool) -> Group:
    if result.solved:
        return Group.SOLVED
    return Group.COVERS if book_has_maze and not (result.mazes or result.error) else Group.NEEDS_A_LOOK


def _print(outcome: Outcome, *, in_book: bool, as_json: bool) -> None:
    result = outcome.result
    is_text = outcome.drawing is not None and outcome.drawing.source.kind == "text"
    if as_json:
        print(json.dumps(result.to_dict()), flush=True)
    if result.error:
        print(describe(result, in_book), file=sys.stderr)
    elif not as_json and is_text and result.mazes[0].path and not result.output:
        print(result.text(), end="", flush=True)
        print(describe(result), file=sys.stderr)  # so that the maze alone can be piped on
    elif not as_json:
        print(describe(result, in_book), flush=True)


def _generated_input() -> Input:
    from mazevision.formats.text import write_text_maze
    from mazevision.generation import generate

    grid = generate(rows=GENERATED_ROWS, cols=GENERATED_COLS).grid
    assert grid is not None
    return Input("generated", write_text_maze(grid).encode(), Path("generated"))


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="mazevision solve",
        usage="%(prog)s [PATH ...] [OPTIONS]",
        description="Solve mazes and draw each route on the original.",
        epilog="Exit status: 0 all solved, 1 something needs a look, 2 wrong usage, "
        "3 a file could not be read or written.",
        allow_abbrev=False,
    )
    add = parser.add_argument
    add(
        "paths",
        metavar="PATH",
        nargs="*",
        help="images, PDFs, SVGs, text mazes or folders; - for standard input; none for a generated maze",
    )
    add(
        "-o",
        "--output",
        metavar="PATH",
        help="a file, a folder (ending in /), or a .pdf that gathers every input "
        "(default: NAME.solved.EXT beside each input)",
    )
    add("--json", action="store_true", help="print one JSON record a page")
    add_end_options(parser)
    add("--jobs", metavar="N", type=positive_integer, help="worker processes (default: every core)")
    add("--pages", metavar="3-7", help="only these pages of a PDF or TIFF")
    add("--skip-existing", action="store_true", help="only inputs that have no output yet")
    add("--explored", action="store_true", help="also shade what the search visited")
    add("--explain", action="store_true", help="also write NAME.explained.png, a picture of what was seen")
    add("--color", help="of the route: a name or '#rrggbb' (default: one that stands out)")
    add("--thickness", metavar="PIXELS", type=float, help="of the route (default: to fit the corridors)")
    add("--report", metavar="FILE.html", type=Path, help="also write a contact sheet of the run")
    return parser
