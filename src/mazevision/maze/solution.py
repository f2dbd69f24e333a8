"""What solving one maze gives."""

from collections.abc import Sequence, Sized
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Literal

import numpy as np

from mazevision.errors import UsageError
from mazevision.maze.doubts import Doubt
from mazevision.maze.graph import Graph, Nodes, Point, Points, distances_to
from mazevision.maze.moves import Move, moves_along, onto_board
from mazevision.maze.rules import NO_RULES, RuleName, Rules
from mazevision.maze.scene import Reading

Tile = tuple[int, int]  # row, column
Status = Literal["solved", "unsure", "no-route"]
SOLVED = 0.85  # the least confidence of a maze that is called solved


def status_of(has_route: bool, doubts: Sized) -> Status:
    return "no-route" if not has_route else "unsure" if doubts else "solved"


@dataclass(frozen=True)
class Grid:
    """A maze on a rectangular grid, as rows of tiles: `#` for wall and a space for floor."""

    rows: int
    cols: int
    tiles: tuple[str, ...] = field(repr=False)  # these two can run to megabytes
    route: tuple[Tile, ...] = field(repr=False)
    start: Tile
    end: Tile
    corners: tuple[Point, ...] | None = None  # on the page, clockwise from the top left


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
    confidence: float = 1.0  # the probability that `path` is the page's answer
    other_paths: tuple[tuple[Point, ...], ...] = field(default=(), repr=False)  # further starts or goals
    corridor_width: float = 1.0  # the clear width between walls, in the units of the points
    blocked_at: Point | None = field(default=None, repr=False)  # with no route: the wall between the ends
    jumps: tuple[int, ...] = field(default=(), repr=False)  # the places in `path` at which a jump lands

    @property
    def stretches(self) -> tuple[tuple[Point, ...], ...]:
        """The route as lines, with a jump between one and the next."""
        lines = (self.path[first:last] for first, last in pairwise((0, *self.jumps, None)))
        return tuple(filter(None, lines))

    def moves(self, size: Point | None = None, *, corners: Sequence[Point] | None = None) -> list[Move]:
        """Return the route as headings and distances, in the units of `path`; none where there is no route.

        Given the maze's real width and height as `size`, they are in its units and free of perspective.
        A maze with no grid then needs that rectangle's `corners` on the page, clockwise from the top left.
        """
        lines = [np.array(line, float) for line in self.stretches]
        if size is None and corners is None:
            return moves_along(lines)
        if size is None or np.shape(size) != (2,) or not all(0 < side < np.inf for side in size):
            raise UsageError(f"The size is the maze's width and height, such as (160, 200), not {size}.")
        if corners is not None:
            return moves_along(onto_board(lines, corners, size))
        if self.grid is None:
            raise UsageError(
                "This maze is on no grid, so give corners too: the four points of the page between which "
                "you measured its size, clockwise from the top left."
            )
        return moves_along(_route_on_board(self.grid, size))


def _route_on_board(grid: Grid, size: Point) -> list[Points]:
    """Return the route's lines, with a jump between one and the next, in a maze of that width and height."""
    if not grid.route:
        return []
    tiles = np.array(grid.route)[:, ::-1]
    has_thin_walls = len(grid.tiles) > grid.rows  # which are measured at their middles
    cells = tiles / 2 if has_thin_walls else tiles + 0.5
    landings = np.flatnonzero(np.abs(np.diff(tiles, axis=0)).sum(axis=1) > 1) + 1
    return np.split(cells * size / (grid.cols, grid.rows), landings)


@dataclass(frozen=True, eq=False)
class Answer:
    """A solution with the working that drawing and playing need."""

    solution: Solution
    graph: Graph
    start_node: int
    end_node: int
    explored: Nodes
    pitch: float = 1.0  # from the middle of one corridor to that of the next
    doubts: tuple[Doubt, ...] = ()  # the records behind the solution's sentences
    tunnels: Nodes = field(default_factory=lambda: np.empty((0, 2), np.int32))  # edges under a bridge
    stretches: tuple[Points, ...] = ()  # where the path passes under bridges or jumps: its visible parts
    doubted_tiles: tuple[Point, ...] = ()  # of a text maze: the ends that were guessed or passed over
    rules: Rules = NO_RULES
    other_rules: tuple[RuleName, ...] = ()  # that the page's tokens may stand for

    @property
    def corridor_width(self) -> float:
        return self.solution.corridor_width

    @property
    def is_text(self) -> bool:
        """Whether the maze lies on no page, so that its points are tiles."""
        return self.solution.grid is not None and self.solution.grid.corners is None

    @property
    def doubted_places(self) -> list[Point]:
        """The points of the page to ring as doubtful; none for a solved maze."""
        if not self.doubts or self.solution.status == "solved":
            return []
        return [*(doubt.place for doubt in self.doubts if doubt.place), *self.doubted_tiles]

    @property
    def corridors(self) -> Graph:
        """The graph without its jumps, which are its last edges."""
        return Graph(self.graph.points, self.graph.edges[: len(self.graph.edges) - len(self.rules.jumps)])

    def node_at(self, point: Point) -> int:
        return int(distances_to(self.graph.points, point).argmin())

    def distance_to(self, point: Point) -> float:
        """Return the distance from a point to the maze's nearest node."""
        return float(distances_to(self.graph.points, point).min())


@dataclass(frozen=True, eq=False)
class PageAnswers:
    answers: tuple[Answer, ...]  # in reading order
    remark: str | None = None  # where there are none: why, and what to try
    unread: tuple[Point, ...] = ()  # where something looks like a maze and could not be read
    readings: tuple[Reading, ...] = ()  # the one behind each answer

    @property
    def is_text(self) -> bool:
        return any(answer.is_text for answer in self.answers)

    def nearest(self, point: Point) -> Answer | None:
        return min(self.answers, key=lambda answer: answer.distance_to(point), default=None)
