"""`mazevision play`."""

import os
import sys
from itertools import cycle
from pathlib import Path
from typing import Annotated

import typer

from mazevision.errors import UsageError


def play(
    path: Annotated[
        Path | None, typer.Argument(help="An image, PDF, SVG or text maze; none for a new random maze.")
    ] = None,
    page: Annotated[int, typer.Option(min=1, help="Of a PDF or TIFF.")] = 1,
    start: Annotated[str | None, typer.Option(metavar="X,Y", help="Where to start, as for solve.")] = None,
    end: Annotated[str | None, typer.Option(metavar="X,Y", help="Where to end, as for solve.")] = None,
) -> None:
    """Walk a maze in a window: arrow keys or WASD move, H shows the route, R restarts, Esc quits."""
    from mazevision.options import parse_options
    from mazevision.play.boards import boards_in, fresh_boards

    if path is None and (start or end):
        raise UsageError("--start and --end need a maze; give its path.")
    _require_pygame()
    from mazevision.play.window import play_boards

    if path is None:
        play_boards(fresh_boards())
        return
    boards = boards_in(path, page, parse_options(start, end))
    for doubt in dict.fromkeys(doubt for board in boards for doubt in board.answer.solution.doubts):
        print(doubt, file=sys.stderr)
    play_boards(cycle(boards))


def _require_pygame() -> None:
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    advice = "Playing needs pygame-ce. Install it with: pip install 'mazevision[play]'"
    try:
        import pygame
    except ImportError as error:
        raise UsageError(advice) from error
    if not getattr(pygame, "IS_CE", False):
        raise UsageError(f"{advice} (after: pip uninstall pygame, which has the same import name)")
