"""Random mazes, grown as trees.

A seed gives the same maze for good. So the only source of randomness is `Random.random`, the one stream that
Python promises to keep, and the order of the draws below must not change.
"""

from collections.abc import Callable, Iterable, Iterator
from random import Random
from typing import Literal, NamedTuple, TypeVar

import numpy as np

from mazevision.maze.graph import Mask
from mazevision.maze.tilings import Cells, Side

Texture = Literal["winding", "branching", "straight"]
Draw = Callable[[], float]
Wall = TypeVar("Wall")


class Habit(NamedTuple):
    branching: float  # the probability of leaving a corridor unfinished to grow another
    straightness: float  # the probability of carrying straight on where that is possible


HABITS: dict[Texture, Habit] = {
    "winding": Habit(branching=0.0, straightness=0.0),
    "branching": Habit(branching=0.25, straightness=0.0),
    "straight": Habit(branching=0.02, straightness=0.65),
}


def carve(rows: int, cols: int, *, seed: int, texture: Texture = "winding", loops: int = 0) -> Mask:
    """Return the 2*rows+1 by 2*cols+1 tiles of a maze, True for wall. The outer wall is closed."""
    draw, height, width = Random(seed).random, 2 * rows + 1, 2 * cols + 1
    cells = np.zeros((height + 1, width), np.uint8)  # steps over the top or bottom land in the spare row
    cells[1:height:2, 1::2] = 1
    tiles, steps = bytearray(1 - cells[:height]), (2, 2 * width, -2, -2 * width)
    first = (2 * int(draw() * rows) + 1) * width + 2 * int(draw() * cols) + 1
    for cell, step in _grow_tree(first, bytearray(cells), lambda _: steps, HABITS[texture], draw):
        tiles[cell + step // 2] = 0
    walls = np.frombuffer(tiles, np.bool_).reshape(height, width)
    if loops:
        between_cells = np.zeros_like(walls)
        between_cells[1::2, 2:-1:2] = between_cells[2:-1:2, 1::2] = True
        walls.flat[list(_pick_walls(np.flatnonzero(walls & between_cells).tolist(), loops, draw))] = False
    return walls


def carve_cells(cells: Cells, *, seed: int, texture: Texture = "winding", loops: int = 0) -> list[Side]:
    """Return the sides to open between these cells so as to make a random maze."""
    draw, numbers = Random(seed).random, list(cells.outlines)
    doors: dict[int, dict[int, Side]] = {cell: {} for cell in numbers}  # by cell, and by step from it
    for side, (one, other) in cells.inner_sides.items():
        doors[one][other - one] = doors[other][one - other] = side
    first, unvisited = numbers[int(draw() * len(numbers))], bytearray(b"\1") * (max(numbers) + 1)
    tree = _grow_tree(first, unvisited, doors.__getitem__, HABITS[texture], draw)
    opened = dict.fromkeys(doors[cell][step] for cell, step in tree)
    return [*opened, *_pick_walls([side for side in cells.inner_sides if side not in opened], loops, draw)]


def _grow_tree(
    first: int, unvisited: bytearray, steps_from: Callable[[int], Iterable[int]], habit: Habit, draw: Draw
) -> Iterator[tuple[int, int]]:
    """Yield the passages of a random spanning tree, each as a cell and the difference to its neighbour."""
    branching, straightness = habit
    unvisited[first] = 0
    growing, heading = [first], 0
    while growing:
        if branching and draw() < branching:
            other = int(draw() * len(growing))
            growing[other], growing[-1] = growing[-1], growing[other]
        cell = growing[-1]
        options = [step for step in steps_from(cell) if unvisited[cell + step]]
        if not options:
            growing.pop()
            continue
        if not (straightness and heading in options and draw() < straightness):
            heading = options[int(draw() * len(options))]
        unvisited[cell + heading] = 0
        growing.append(cell + heading)
        yield cell, heading


def _pick_walls(standing: list[Wall], count: int, draw: Draw) -> Iterator[Wall]:
    """Yield so many of the standing walls at random, and take each out of the list."""
    for _ in range(count):
        pick = int(draw() * len(standing))
        standing[pick], standing[-1] = standing[-1], standing[pick]
        yield standing.pop()
