"""A route as headings and distances, for a robot, a plotter or a turtle."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import cv2
import numpy as np

from mazevision.errors import UsageError
from mazevision.maze.graph import Point, Points

STRAIGHT_ON = 1  # degrees; a step that turns by less lengthens the move before it


class Move(NamedTuple):
    """A straight part of a route."""

    heading: float  # degrees clockwise from up: 0, 90, 180 and 270 are up, right, down and left
    distance: float

    @property
    def is_jump(self) -> bool:
        """Whether the move is not walked, but leads through a portal, by stairs or round the outside."""
        return isinstance(self, Jump)


class Jump(Move):
    __slots__ = ()


def moves_along(lines: Sequence[Points]) -> list[Move]:
    """Return the moves along each line, with a jump from one line to the next."""
    moves: list[Move] = []
    for index, line in enumerate(lines):
        if index:
            moves.append(Jump(*_move_between(lines[index - 1][-1].tolist(), line[0].tolist())))
        moves += (_move_between(*leg) for leg in pairwise(_turning_points(line.tolist())))
    return moves


def onto_board(lines: Sequence[Points], corners: Sequence[Point], size: Point) -> list[Points]:
    """Return the lines without perspective, on a rectangle of this size that is seen at these corners."""
    seen = np.array(corners, np.float32)
    if seen.shape != (4, 2) or not cv2.isContourConvex(seen) or cv2.contourArea(seen, oriented=True) <= 0:
        raise UsageError(
            "The corners are four points (x, y), clockwise from the top left. Check their order."
        )
    board = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], np.float32)
    homography = cv2.getPerspectiveTransform(seen, board)
    return [cv2.perspectiveTransform(line[None], homography)[0] * size for line in lines]


def _turning_points(line: Sequence[Point]) -> Iterator[Point]:
    """Yield the line's first point, each at which it turns, and its last."""
    last_turn = line[0]
    yield last_turn
    for here, ahead in pairwise(line):
        if here not in (last_turn, ahead):
            turn = _move_between(here, ahead).heading - _move_between(last_turn, here).heading
            if abs(math.remainder(turn, 360)) >= STRAIGHT_ON:
                yield (last_turn := here)
    if line[-1] != last_turn:
        yield line[-1]


def _move_between(tail: Point, head: Point) -> Move:
    right, up = head[0] - tail[0], tail[1] - head[1]
    return Move(round(math.degrees(math.atan2(right, up)), 6) % 360, round(math.hypot(right, up), 6))
