"""`mazevision redraw`."""

import sys
from typing import Annotated

from typer import Exit, Option

from mazevision.batch.reports.terminal import describe
from mazevision.batch.reports.wording import NO_PAGES, Heading, listings
from mazevision.cli.options import PAPER, WALLS_AND_ENDS, option, reads_pages
from mazevision.cli.printing import progress_bar
from mazevision.cli.shared import Jobs, Pages, Paths, WallWidth, inputs_at, output_option
from mazevision.options import Options, parse_pages
from mazevision.publish.redraw_run import redraw_files, redrawing_of
from mazevision.publish.redrawing import RedrawStyle
from mazevision.publish.wording import DOUBTED_WALLS_ADVICE, doubted_walls

OUTPUT = "A .svg, .png or .pdf file, or a folder. By default, NAME.redrawn.pdf beside each input."


@reads_pages(
    option("--color", "COLOR", "The route's colour: a name or '#rrggbb'; else grey."),
    option("--per-sheet", "1|2|4|6", "Put so many captioned mazes on each sheet of a PDF.", int),
    PAPER,
    *WALLS_AND_ENDS,
)
def redraw(
    options: Options,
    paths: Paths,
    output: Annotated[str | None, output_option(OUTPUT)] = None,
    format: Annotated[
        str | None, Option(metavar="svg|pdf|png", help="The kind of file, for a folder or beside the inputs.")
    ] = None,
    solution: Annotated[bool, Option("--solution", help="Draw the route too.")] = False,
    wall_width: WallWidth = None,
    ring_doubts: Annotated[bool, Option(help="Ring each wall that could not be made out.")] = True,
    pages: Pages = None,
    jobs: Jobs = None,
) -> None:
    """Draw each maze again, clean and straight, as SVG, PDF or PNG.

    Exit status: 0 all clear, 1 something needs a look, 2 wrong usage, 3 a file could not be read or written.
    """
    look = RedrawStyle(options, solution, wall_width, ring_doubts)
    spans, inputs = parse_pages(pages), inputs_at(paths, output)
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
            statuses.append(page.exit_status(needs_a_look=group is Heading.NEEDS_A_LOOK))
    sys.stdout.flush()
    if not statuses:
        print(f"mazevision: {NO_PAGES}", file=sys.stderr)
    if has_doubted_walls and ring_doubts:
        print(DOUBTED_WALLS_ADVICE, file=sys.stderr)
    raise Exit(max(statuses, default=1))
