"""What solving one maze gives."""

from dataclasses import dataclass, field
from typing import Literal

from mazevision.maze.graph import Graph, Nodes

Point = tuple[float, float]  # x, y
Tile = tuple[int, int]  # row, column
Status = Literal["solved", "unsure", "no-route"]


@dataclass(frozen=True)
class Grid:
    """A maze on a rectangular grid, as rows of tiles: `#` for wall and a space for floor."""

    rows: int
    cols: int
    tiles: tuple[str, ...] = field(repr=False)  # these two can run to megabytes
    route: tuple[Tile, ...] = field(repr=False)
    start: Tile
    end: Tile


@dataclass(frozen=True)
class Solution:
    """One maze of a page, with its verdict and route."""

    status: Status
    doubts: tuple[str, ...]
    start: Point
    end: Point
    path: tuple[Point, ...] = field(repr=False)
    grid: Grid | None
    unique: bool  # no other route joins the ends


@dataclass(frozen=True, eq=False)
class Answer:
    """A solution with the working that drawing and playing need."""

    solution: Solution
    graph: Graph
    start_node: int
    end_node: int
    explored: Nodes
    corridor_width: float  # the clear width between walls, in the units of the graph's points
