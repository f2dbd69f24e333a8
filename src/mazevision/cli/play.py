"""`mazevision play`."""

import os
import sys
from typing import Annotated

from typer import Argument, Option

from mazevision.batch.job import log_heading
from mazevision.batch.reports.wording import printable
from mazevision.cli.options import WALLS_AND_ENDS, reads_pages
from mazevision.cli.shared import Level, Shape, input_at
from mazevision.errors import UsageError, install_advice
from mazevision.options import Options
from mazevision.pipeline import solve_page
from mazevision.play.boards import boards_on, fresh_boards, in_turn


@reads_pages(*WALLS_AND_ENDS)
def play(
    options: Options,
    path: Annotated[
        str | None,
        Argument(metavar="[PATH]", help="An image, PDF, SVG or text maze; none for a new random maze."),
    ] = None,
    shape: Shape = "square",
    level: Level = None,
    page: Annotated[int, Option(metavar="N", min=1, help="Which page of a PDF or TIFF.")] = 1,
) -> None:
    """Walk a maze in a window.

    The mouse, the arrow keys or WASD move. H gives a hint, R restarts, N is the next maze and Esc quits.
    """
    if path is None and options.has_fixes:
        raise UsageError("--start, --end, --open and --block need a maze; name its file.")
    if path is not None and (level or shape != "square"):
        raise UsageError("--shape and --level make a new maze, so give no path with them.")
    _require_pygame()
    from mazevision.play.window import play_boards  # it needs pygame, which is optional

    if path is None:
        play_boards(fresh_boards(shape, level))
        return
    log_heading(path, page)
    solved = solve_page(input_at(path).identify(), page, options)
    boards = boards_on(solved)
    doubts = (doubt for answer in solved.found.answers for doubt in answer.solution.doubts)
    for note in filter(None, dict.fromkeys([solved.notice, *doubts])):
        print(printable(note), file=sys.stderr)
    play_boards(in_turn(boards))


def _require_pygame() -> None:
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    advice = install_advice("pygame-ce")
    try:
        import pygame
    except ImportError as error:
        raise UsageError(f"Playing needs the extra 'play'. {advice}") from error
    if not getattr(pygame, "IS_CE", False):
        raise UsageError(f"Playing needs pygame-ce in place of pygame, so uninstall pygame first. {advice}")
