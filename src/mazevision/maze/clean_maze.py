"""A maze as it is drawn clean: walls, ends and routes, in pitches, with y running down."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np

from mazevision.maze.curves import sample_beziers
from mazevision.maze.graph import Points


class DrawnEnd(NamedTuple):
    point: Points
    is_start: bool
    outward: Points | None = None  # a unit vector, where the end is an opening with free space before it
    room: float = 0  # where it is the middle of a room: half the side of the square that is free there


@dataclass(frozen=True, eq=False)
class CleanMaze:
    walls: Sequence[Points]  # their middle lines
    ends: Sequence[DrawnEnd]
    routes: Sequence[Points]  # polylines
    corridor: float = 1  # the width that routes and dots are in proportion to
    is_grid: bool = False  # its corners are square, and so are its routes'
    is_curved: bool = False  # `walls` and `solids` are Béziers, laid out as a figure's are
    solids: Sequence[Points] = ()  # the outlines of walls that are areas and not lines
    doubts: Points = field(default_factory=lambda: np.empty((0, 2)))  # places to ring
    backdrop: Sequence[Points] = ()  # the outlines of a tint between the maze and its silhouette

    @cached_property
    def box(self) -> Points:
        """The top left and bottom right corners."""
        # A curve may bulge beyond its ends.
        lines = [*self.walls, *self.solids]
        lines = [sample_beziers(line, 3).reshape(-1, 2) for line in lines] if self.is_curved else lines
        parts = [*lines, *(end.point[None] for end in self.ends), *self.backdrop]
        points = np.concatenate(parts)
        return np.array([points.min(axis=0), points.max(axis=0)])

    @property
    def size(self) -> tuple[float, float]:
        width, height = np.maximum(self.box[1] - self.box[0], 1).tolist()
        return width, height
