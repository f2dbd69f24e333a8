"""Random mazes, grown as trees.

A seed gives the same maze for good. So the only source of chance is `Random.random`, the one stream that
Python promises to keep, and the order of the draws below must not change.
"""

from collections.abc import Callable
from random import Random
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

Texture = Literal["winding", "branching", "straight"]


class Habit(NamedTuple):
    branching: float  # the chance of leaving a corridor unfinished to grow another
    straightness: float  # the chance of carrying straight on where that is possible


HABITS: dict[Texture, Habit] = {
    "winding": Habit(branching=0.0, straightness=0.0),
    "branching": Habit(branching=0.25, straightness=0.0),
    "straight": Habit(branching=0.02, straightness=0.65),
}


def carve(
    rows: int, cols: int, *, seed: int, texture: Texture = "winding", loops: int = 0
) -> NDArray[np.bool_]:
    """The 2*rows+1 by 2*cols+1 tiles of a maze, True for wall. The outer wall is closed."""
    chance = Random(seed).random
    walls = _grow_tree(rows, cols, HABITS[texture], chance)
    _open_loops(walls, loops, chance)
    return walls


def most_loops(rows: int, cols: int) -> int:
    """How many inner walls a maze without loops has."""
    return (rows - 1) * (cols - 1)


def _grow_tree(rows: int, cols: int, habit: Habit, chance: Callable[[], float]) -> NDArray[np.bool_]:
    height, width = 2 * rows + 1, 2 * cols + 1
    cells = np.zeros((height + 1, width), np.uint8)  # steps over the top or bottom land in the spare row
    cells[1:height:2, 1::2] = 1
    unvisited, walls = bytearray(cells), bytearray(b"\1" * (height * width))
    steps = (2, 2 * width, -2, -2 * width)
    branching, straightness = habit

    first = (2 * int(chance() * rows) + 1) * width + 2 * int(chance() * cols) + 1
    unvisited[first] = walls[first] = 0
    growing, heading = [first], 0
    while growing:
        if branching and chance() < branching:
            other = int(chance() * len(growing))
            growing[other], growing[-1] = growing[-1], growing[other]
        cell = growing[-1]
        options = [step for step in steps if unvisited[cell + step]]
        if not options:
            growing.pop()
            continue
        if not (straightness and heading in options and chance() < straightness):
            heading = options[int(chance() * len(options))]
        unvisited[cell + heading] = walls[cell + heading] = walls[cell + heading // 2] = 0
        growing.append(cell + heading)
    return np.frombuffer(walls, np.bool_).reshape(height, width)


def _open_loops(walls: NDArray[np.bool_], loops: int, chance: Callable[[], float]) -> None:
    """Take inner walls out: in a tree, each one makes one loop."""
    if not loops:
        return
    between_cells = np.zeros_like(walls)
    between_cells[1::2, 2:-1:2] = between_cells[2:-1:2, 1::2] = True
    standing = np.flatnonzero(walls & between_cells).tolist()
    for _ in range(loops):
        pick = int(chance() * len(standing))
        standing[pick], standing[-1] = standing[-1], standing[pick]
        walls.flat[standing.pop()] = False
