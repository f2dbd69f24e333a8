"""The mazes to play, each with the picture that it is played on."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, cycle, repeat
from typing import NamedTuple

import numpy as np

from mazevision.errors import MazevisionError
from mazevision.formats.figure import Figure
from mazevision.maze.graph import Graph
from mazevision.maze.page import Page
from mazevision.maze.solution import Answer
from mazevision.maze.tiles import draw_walls
from mazevision.pipeline import SolvedPage
from mazevision.play.spoilers import find_spoilers
from mazevision.publish.recipe import NewMaze, ShapeLike, parse_shape, recipe_for
from mazevision.render.vector.layers import Placed, Style

FRESH_ROWS, FRESH_COLS = 14, 20
FRESH_CELL = 10  # points, in the picture of a maze that is no grid
MARGIN = 1.5  # round the corridors, in pitches: the outer wall, and some of what stands at the ends


class NothingToPlayError(MazevisionError):
    exit_status = 1


class Board(NamedTuple):
    picture: Page  # the answer's points lie on it
    answer: Answer
    has_siblings: bool = False  # on its page


def fresh_boards(shape: ShapeLike = "square", level: str | None = None) -> Iterator[Board]:
    """Return new mazes without end."""
    outline = parse_shape(shape)
    recipe = recipe_for(outline, level=level) if level else recipe_for(outline, FRESH_ROWS, FRESH_COLS)
    recipe.check()
    return (_draw_board(recipe.make()) for _ in repeat(None))


def _draw_board(maze: NewMaze) -> Board:
    answer, solution = maze.answer, maze.answer.solution
    if solution.grid:
        return Board(draw_walls(solution.grid), answer)
    from mazevision.formats.pdf.figures import figure_picture  # slow to import, and a grid needs none

    width, height = FRESH_CELL * (np.array(maze.clean.size) + 2 * MARGIN)
    placed = Placed(maze.clean, (width / 2, height / 2), (width - 2 * MARGIN * FRESH_CELL, height))
    picture = figure_picture(Figure((width, height), list(placed.items(Style(words=None)))))
    zoom = picture.size[0] / width
    path = tuple(map(tuple, zoom * placed.move(np.array(solution.path)) - 0.5))
    corridor = zoom * FRESH_CELL * solution.corridor_width
    solution = replace(solution, start=path[0], end=path[-1], path=path, corridor_width=corridor)
    graph = Graph(zoom * placed.move(answer.graph.points) - 0.5, answer.graph.edges)
    # A pitch of less than a cell, or a dead end of one triangle would be pruned.
    return Board(picture, replace(answer, solution=solution, graph=graph, pitch=corridor))


def in_turn(boards: list[Board]) -> Iterator[Board]:
    """Return a page's boards round and round or, if there is only one, new mazes after that one."""
    return cycle(boards) if len(boards) > 1 else chain(boards, fresh_boards())


def crop_box(answer: Answer, size: tuple[int, int]) -> tuple[int, int, int, int]:
    """Return the part of the picture that holds the maze: left, top, width and height."""
    points, margin = answer.graph.points, MARGIN * answer.pitch
    corner = np.maximum(np.floor(points.min(axis=0) - margin), 0)
    far_corner = np.minimum(np.ceil(points.max(axis=0) + margin) + 1, size)
    left, top, width, height = map(int, (*corner, *(far_corner - corner)))
    return left, top, width, height


def boards_on(solved: SolvedPage) -> list[Board]:
    """Return a board for each maze of the page, less any that shows the answer to another."""
    answers, picture = solved.found.answers, solved.picture()
    if not answers:
        advice = "Choose another page with --page." if solved.source.pages > 1 else solved.found.remark or ""
        raise NothingToPlayError(f"There is no maze to play on this page. {advice}".strip())
    spoiling = find_spoilers(solved) if len(answers) > 1 else [False]
    puzzles = [answer for answer, spoils in zip(answers, spoiling, strict=True) if not spoils]
    return [Board(picture, answer, len(puzzles or answers) > 1) for answer in puzzles or answers]
