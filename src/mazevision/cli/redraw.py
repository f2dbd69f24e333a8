"""`mazevision redraw`."""

import sys
from typing import Annotated

from typer import Argument, Exit, Option

from mazevision.batch.reports.terminal import describe
from mazevision.batch.reports.wording import Heading, listings
from mazevision.cli.shared import (
    Block,
    End,
    Jobs,
    Open,
    Pages,
    PaperSize,
    Start,
    WallWidth,
    inputs_at,
    progress_bar,
)
from mazevision.options import parse_options, parse_pages
from mazevision.publish.redraw_run import redraw_files, redrawing_of
from mazevision.publish.redrawing import RedrawStyle
from mazevision.publish.wording import DOUBTED_WALLS_ADVICE, doubted_walls


def redraw(
    paths: Annotated[
        list[str],
        Argument(metavar="PATH...", help="Images, PDFs, SVGs, text mazes or folders; - for standard input."),
    ],
    output: Annotated[
        str | None,  # a Path would lose the slash that marks a folder
        Option(
            "-o",
            "--output",
            metavar="PATH",
            help="A .svg, .png or .pdf file, or a folder. By default, NAME.redrawn.pdf beside each input.",
        ),
    ] = None,
    format: Annotated[
        str | None, Option(metavar="svg|pdf|png", help="The kind of file, for a folder or beside the inputs.")
    ] = None,
    solution: Annotated[bool, Option("--solution", help="Draw the route too.")] = False,
    color: Annotated[
        str | None,
        Option("--color", metavar="COLOR", help="The route's colour: a name or '#rrggbb'; else grey."),
    ] = None,
    wall_width: WallWidth = None,
    per_sheet: Annotated[
        int | None, Option(metavar="1|2|4|6", help="Put so many captioned mazes on each sheet of a PDF.")
    ] = None,
    paper: PaperSize = None,
    ring_doubts: Annotated[
        bool, Option("--ring-doubts", help="Ring each wall that could not be made out.")
    ] = False,
    start: Start = None,
    end: End = None,
    opened: Open = None,
    blocked: Block = None,
    pages: Pages = None,
    jobs: Jobs = None,
) -> None:
    """Draw each maze again, clean and straight, as SVG, PDF or PNG.

    Exit status: 0 all clear, 1 something needs a look, 2 wrong usage, 3 a file could not be read or written.
    """
    options = parse_options(
        start, end, color, opened=opened, blocked=blocked, per_sheet=per_sheet, paper=paper
    )
    look, spans, inputs = (
        RedrawStyle(options, solution, wall_width, ring_doubts),
        parse_pages(pages),
        inputs_at(paths, output),
    )
    with progress_bar(len(inputs)) as advance:
        redrawn = redraw_files(inputs, output, format, look, spans, jobs, advance)
    statuses, has_doubted_walls = [], False
    for own in redrawn:
        for page, (group, in_book) in zip(own, listings([page.result for page in own]), strict=True):
            walls = redrawing_of(page).doubted_walls
            print(describe(page.result, in_book), file=sys.stderr if page.failure else sys.stdout)
            if walls:
                print(f"  {doubted_walls(walls)}")
            has_doubted_walls |= bool(walls)
            statuses.append(page.failure.exit_status if page.failure else group is Heading.NEEDS_A_LOOK)
    sys.stdout.flush()
    if not statuses:
        print("mazevision: There are no images, PDFs, SVGs or text mazes there.", file=sys.stderr)
    if has_doubted_walls:
        print(DOUBTED_WALLS_ADVICE, file=sys.stderr)
    raise Exit(int(max(statuses, default=1)))
