"""The mazes to play, each with the picture that it is played on."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from mazevision.errors import MazevisionError
from mazevision.formats import open_page
from mazevision.formats.text import read_text_maze, text_size
from mazevision.generation import generate_answer
from mazevision.maze.solution import Answer
from mazevision.options import Options
from mazevision.page import Page
from mazevision.render.tiles import draw_walls

FRESH_ROWS, FRESH_COLS = 14, 20


class NothingToPlayError(MazevisionError):
    exit_status = 1


class Board(NamedTuple):
    picture: Page  # the answer's points lie on it
    answer: Answer
    has_next: bool = False


def fresh_boards() -> Iterator[Board]:
    while True:
        yield _tile_board(generate_answer(FRESH_ROWS, FRESH_COLS))._replace(has_next=True)


def boards_in(path: Path, number: int, options: Options) -> list[Board]:
    """The mazes of one page."""
    page = open_page(path, number)
    if isinstance(page, bytes):
        start, end = options.ends_on(text_size(page))
        return [_tile_board(read_text_maze(page, start=start, end=end))]
    from mazevision.pipeline import solve_page

    start, end = options.ends_on(page.size)
    found = solve_page(page, start=start, end=end)
    if not found.answers:
        raise NothingToPlayError(f"There is no maze to play in {path}. {found.remark or ''}".strip())
    return [Board(page, answer, len(found.answers) > 1) for answer in found.answers]


def _tile_board(answer: Answer) -> Board:
    assert answer.solution.grid is not None
    return Board(draw_walls(answer.solution.grid), answer)
