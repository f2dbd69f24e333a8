"""The mazes to play, each with the picture that it is played on."""

from collections.abc import Iterator
from itertools import chain, cycle
from typing import NamedTuple

import numpy as np

from mazevision.api import generate_answer
from mazevision.errors import MazevisionError
from mazevision.maze.page import Page
from mazevision.maze.solution import Answer
from mazevision.maze.tiles import grid_of
from mazevision.pipeline import SolvedPage
from mazevision.render.tiles import draw_walls

FRESH_ROWS, FRESH_COLS = 14, 20
MARGIN = 1.5  # round the corridors, in pitches: the outer wall, and some of what stands at the ends


class NothingToPlayError(MazevisionError):
    exit_status = 1


class Board(NamedTuple):
    picture: Page  # the answer's points lie on it
    answer: Answer
    has_siblings: bool = False  # on its page


def fresh_boards() -> Iterator[Board]:
    while True:
        answer = generate_answer(FRESH_ROWS, FRESH_COLS)
        yield Board(draw_walls(grid_of(answer.solution)), answer)


def in_turn(boards: list[Board]) -> Iterator[Board]:
    """Return a page's mazes round and round or, if it has only one, new mazes after it."""
    return cycle(boards) if len(boards) > 1 else chain(boards, fresh_boards())


def crop_box(answer: Answer, size: tuple[int, int]) -> tuple[int, int, int, int]:
    """Return the part of the picture that holds the maze: left, top, width and height."""
    points, margin = answer.graph.points, MARGIN * answer.pitch
    corner = np.maximum(np.floor(points.min(axis=0) - margin), 0)
    far_corner = np.minimum(np.ceil(points.max(axis=0) + margin) + 1, size)
    left, top, width, height = map(int, (*corner, *(far_corner - corner)))
    return left, top, width, height


def boards_on(solved: SolvedPage) -> list[Board]:
    """Return a board for each maze of the page."""
    answers, picture = solved.found.answers, solved.picture()
    if not answers:
        advice = "Choose another page with --page." if solved.source.pages > 1 else solved.found.remark or ""
        raise NothingToPlayError(f"There is no maze to play on this page. {advice}".strip())
    return [Board(picture, answer, len(answers) > 1) for answer in answers]
