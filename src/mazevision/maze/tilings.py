"""The cells that mazes of other shapes are carved from.

Corners lie on a lattice of whole numbers, so cells are neighbours exactly when they share a side. A seed
keeps its maze only while the cells and their corners are listed in the same order.
"""

import math
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from mazevision.maze.graph import Mask, Points

Corner = tuple[int, int]
Side = tuple[Corner, Corner]

HUB_RADIUS = 0.7  # pitches, of a round maze's middle cell
WIDEST_ARC = 1.45  # pitches; a ring whose cells would be wider has twice as many
ROOT_3 = math.sqrt(3)
# A star's five tips, from the top and clockwise, and the notch that follows each.
STAR_TIPS = (0, -1000), (951, -309), (588, 809), (-588, 809), (-951, -309)
STAR_NOTCHES = (317, -437), (514, 167), (0, 540), (-514, 167), (-317, -437)
STAR_CELL = 563  # the side of a square as large as one of its five kites


@dataclass(frozen=True, eq=False)
class Cells:
    # By number. Numbers go by rows of equal length, so that equal differences mean the same direction.
    outlines: dict[int, tuple[Corner, ...]]
    unit: tuple[float, float] = (1, 1)  # pitches to a step of the lattice
    onward: tuple[float, float] = (0.5, 1)  # the entrance is the side least far this way, the exit furthest
    opens_sideways: bool = False  # only on the left and the right, as text mazes do
    turn: int = 0  # for rings, whose corners are an angle and a radius: the steps in a full turn
    openings: tuple[Side, Side] | None = None  # the entrance and the exit, where they are chosen

    @cached_property
    def sides(self) -> dict[Side, list[int]]:
        """The one or two cells beside each side."""
        beside = defaultdict(list)
        for cell, corners in self.outlines.items():
            for one, other in zip(corners, corners[1:] + corners[:1], strict=True):
                beside[min(one, other), max(one, other)].append(cell)
        return dict(beside)

    @cached_property
    def inner_sides(self) -> dict[Side, list[int]]:
        return {side: beside for side, beside in self.sides.items() if len(beside) == 2}

    @cached_property
    def outer_sides(self) -> list[Side]:
        return [side for side in self.sides if side not in self.inner_sides]

    @property
    def most_loops(self) -> int:
        return len(self.inner_sides) - len(self.outlines) + 1

    @cached_property
    def box(self) -> Points:
        """The top left and bottom right corners, in pitches."""
        corners = self.place(np.array(self.outer_sides, float))
        if self.turn:  # an arc bulges beyond its ends
            return np.outer((-1, 1), [np.hypot(*corners.T).max()] * 2)
        return np.array([corners.min(axis=(0, 1)), corners.max(axis=(0, 1))])

    @cached_property
    def ends(self) -> tuple[Side, Side]:
        """The entrance and the exit. Nothing lies before either, since no side is further out."""
        if self.openings:
            return self.openings
        outer = [side for side in self.outer_sides if side[0][0] == side[1][0] or not self.opens_sideways]
        progress = (self.place(np.array([self._middle(side) for side in outer])) @ self.onward).round(6)
        return outer[progress.argmin()], outer[progress.argmax()]

    @cached_property
    def middles(self) -> dict[tuple[Corner, ...], Points]:
        """The lattice point in the middle of each cell's outline, and of each side."""
        return {corners: self._middle(corners) for corners in (*self.outlines.values(), *self.sides)}

    def unwrapped(self, line: Points) -> Points:
        """Return the lattice points with angles that go the short way round from each to the next."""
        return np.column_stack([np.unwrap(line[:, 0], period=self.turn), line[:, 1]]) if self.turn else line

    def place(self, points: Points) -> Points:
        """Return where lattice points lie, in pitches."""
        if not self.turn:
            return np.asarray(points * self.unit)
        angles = 2 * np.pi * points[..., 0] / self.turn
        radii = np.maximum(points[..., 1] - 1 + HUB_RADIUS, 0)
        return np.stack([radii * np.sin(angles), -radii * np.cos(angles)], axis=-1)

    def _middle(self, corners: tuple[Corner, ...]) -> Points:
        points = self.unwrapped(np.array(corners, float))
        if not self.turn:
            return np.asarray(points.mean(axis=0))
        is_hub = len(corners) > 2 and not np.ptp(points[:, 1])
        return np.zeros(2) if is_hub else (points.min(axis=0) + points.max(axis=0)) / 2


def squares(mask: Mask) -> Cells:
    """Return a square cell for each true place of the mask."""
    outlines: dict[int, tuple[Corner, ...]] = {}
    for row, col in np.argwhere(mask).tolist():
        outlines[row * mask.shape[1] + col] = (col, row), (col + 1, row), (col + 1, row + 1), (col, row + 1)
    return Cells(outlines, opens_sideways=True)


def triangles(rows: int) -> Cells:
    """Return a triangle of triangular cells."""
    outlines: dict[int, tuple[Corner, ...]] = {}
    for row in range(rows):
        for col in range(rows - row, rows + row + 1):
            tip, base = (row + 1, row) if (col - rows + row) % 2 else (row, row + 1)
            outlines[row * 2 * rows + col] = (col, tip), (col + 1, base), (col - 1, base)
    return Cells(outlines, unit=(1 / ROOT_3, 1), onward=(0.1, 1))


def hexagons(rows: int) -> Cells:
    """Return a hexagon of hexagonal cells. An even number of rows is rounded up."""
    reach, outlines = rows // 2, {}
    corners = (0, -2), (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1)
    for row in range(2 * reach + 1):
        indent = abs(row - reach)
        for col in range(indent, 4 * reach - indent + 1, 2):
            outlines[row * 4 * rows + col] = tuple((col + 1 + x, 3 * row + 2 + y) for x, y in corners)
    return Cells(outlines, unit=(0.5, 0.5 / ROOT_3), onward=(1, 1.5))


def rings(rows: int) -> Cells:
    """Return rings of cells round a middle one, `rows` across. An even number is rounded up."""
    counts = [6]
    for ring in range(1, rows // 2):
        counts.append(counts[-1] * (2 if 2 * math.pi * (ring + HUB_RADIUS) / counts[-1] > WIDEST_ARC else 1))
    turn = counts[-1]
    outlines = {0: tuple((angle, 1) for angle in range(0, turn, turn // counts[0]))}
    for ring, (count, beyond) in enumerate(zip(counts, [*counts[1:], turn], strict=True), 1):
        for first in range(0, turn, turn // count):
            last = first + turn // count
            outer = ((angle % turn, ring + 1) for angle in range(first, last + 1, turn // beyond))
            outlines[ring * turn + first] = (*outer, (last % turn, ring), (first, ring))
    return Cells(outlines, onward=(0.001, 1), turn=turn)


def star(rows: int) -> Cells:
    """Return a star of five kites, each of which is cut into a third as many rows of four-sided cells."""
    side, outlines = max(round(rows / 3), 1), {}
    for kite, tip in enumerate(STAR_TIPS):
        corners = np.array([STAR_NOTCHES[kite - 1], STAR_NOTCHES[kite], tip])
        row, col = np.mgrid[: side + 1, : side + 1]
        points = (np.dstack([row * (side - col), col * (side - row), row * col]) @ corners).tolist()
        for down, across in np.ndindex(side, side):
            square = (down, across), (down + 1, across), (down + 1, across + 1), (down, across + 1)
            outlines[(kite * side + down) * side + across] = tuple(tuple(points[y][x]) for y, x in square)
    # Halfway along the top point's left side, and along the right foot's inner side: a tip stays whole.
    entrance = outlines[(side - 1) * side + (side - 1) // 2][1:3]
    exit = outlines[(2 * side + (side - 1) // 2) * side + side - 1][2:]
    openings = (min(entrance), max(entrance)), (min(exit), max(exit))
    return Cells(outlines, unit=(1 / (STAR_CELL * side),) * 2, openings=openings)


def heart() -> Mask:
    """Return the silhouette of a heart: two discs that touch, and their tangents down to its tip."""
    y, x = np.abs(np.mgrid[:360, -200:201])
    is_lobe = (x - 100) ** 2 + (y - 100) ** 2 < 100**2
    return np.asarray(is_lobe | ((y >= 100) & (x < 170) & (10 * x < 9 * (360 - y))))
