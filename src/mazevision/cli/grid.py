"""`mazevision grid`."""

import argparse
import sys

from mazevision.cli.arguments import add_end_options, positive_integer, standard_input
from mazevision.cli.printing import describe
from mazevision.formats.text import STYLES
from mazevision.inputs import named_input
from mazevision.job import Job, Outcome, run_job
from mazevision.options import parse_options
from mazevision.render.verdicts import label
from mazevision.result import Result


def run(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="mazevision grid", description="Print a maze's grid as text.", allow_abbrev=False
    )
    parser.add_argument("path", metavar="PATH", help="an image, PDF, SVG or text maze; - for standard input")
    parser.add_argument("--solution", action="store_true", help="add the route")
    parser.add_argument("--style", choices=list(STYLES), default="hash", help="the dialect (default: hash)")
    parser.add_argument("--page", metavar="N", type=positive_integer, default=1, help="of a PDF or TIFF")
    add_end_options(parser)
    args = parser.parse_args(arguments)
    options = parse_options(args.start, args.end)

    item = standard_input() if args.path == "-" else named_input(args.path)
    try:
        source = item.identify()
        source.check_has_page(args.page)
        outcome = run_job(Job(item.name, source, args.page, options))
    except Exception as error:
        outcome = Outcome(Result(item.name)).failed(error)
    result = outcome.result
    if any(maze.grid for maze in result.mazes):
        sys.stdout.write(result.text(style=args.style, solution=args.solution))
    if not result.solved:
        print(describe(result), file=sys.stderr)
    is_all_grids = all(maze.grid for maze in result.mazes)
    if not is_all_grids:
        advice = "is not on a rectangular grid, so it has no text form. Use 'mazevision solve' for a picture."
        print(f"{label(result.source)}: A maze here {advice}", file=sys.stderr)
    return outcome.failure.exit_status if outcome.failure else int(not (result.solved and is_all_grids))
