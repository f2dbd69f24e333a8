"""What was read off a page: all that is needed to answer it, and no pixels."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mazevision.maze.fixes import Fixes
from mazevision.maze.graph import Floats, Graph, Nodes, Points, box_of, components, distances_to, in_box
from mazevision.maze.rules import NO_RULES, Rules, Token
from mazevision.maze.wall_map import WallMap

# How blocked an edge is runs from 0, surely open, to 1, surely a wall.
CLEAR = 0.2  # under this there is no doubt that it is open
BLOCKED = 0.5
LIKELY_WALL = 0.6  # what a plain barrier makes of an open passage
NARROWEST = 0.7  # what its narrowness alone can make of one
SOLID = 0.8  # never passed
POCKET = 0.02  # of the maze; a smaller piece is no part to speak of
VAGUE = 0.1  # of a maze; a network that is unsure of more may have misread all of it, or missed its crossings
CRANNY = 1.2  # cells
NEAR = (2.5, 0.1)  # a point is near a maze within so many pitches, or so much of its size
PORCH = (3, 0.4)  # likewise, it lies before an entrance
NETWORK_CUES = ("opening_probability", "end_probability", "overview_end_probability", "start_lean")


class Cues(NamedTuple):
    """The evidence that a place is an end. Each runs from 0 to 1; a signed one is positive for a start."""

    opening: float = 0  # a gap in the outer wall
    on_closed_border: float = 0  # on the outer wall, where no gap was read
    inner_mark: float = 0  # a mark on the floor
    outer_mark: float = 0  # a mark just outside
    word: float = 0  # signed
    arrow: float = 0  # signed, by whether it points in or out
    letter: float = 0  # signed
    colour: float = 0  # signed: green or red
    creature: float = 0  # signed: a picture of a creature or a vehicle, against one of a thing
    vivid: float = 0  # a mark with a colour of its own
    room: float = 0  # how much wider than the corridors the floor is
    central: float = 0
    corner: float = 0  # the top left or the bottom right
    # What the network says, close up and of the whole page.
    opening_probability: float = 0
    end_probability: float = 0
    overview_end_probability: float = 0
    start_lean: float = 0  # signed

    @property
    def is_outer(self) -> bool:
        """Whether the place lies on the maze's outer wall, open or closed."""
        return bool(self.opening or self.on_closed_border)

    @property
    def shown(self) -> float:
        """How plainly an opening or a mark shows that the place is an end, from 0 to 1."""
        return max(self.opening, self.inner_mark, self.outer_mark)

    @property
    def is_marked(self) -> bool:
        return max(self.inner_mark, self.outer_mark, abs(self.word)) > CLEAR


@dataclass(frozen=True, eq=False)
class Candidate:
    """A place that may be an end."""

    node: int
    cues: Cues


@dataclass(frozen=True, eq=False)
class Tiling:
    """How a reading lies on a rectangular grid."""

    walls: NDArray[np.bool_]
    node_tiles: Nodes  # (nodes, 2): row and column
    shape: tuple[int, int]  # rows and columns, in cells or blocks
    corners: Points  # clockwise from the top left

    @property
    def is_blocks(self) -> bool:
        """Whether walls are whole tiles, as wide as the floor, rather than lines between cells."""
        return self.shape == self.walls.shape


def posts_in_use(walls: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Return, for each corner of the cells, whether a wall ends there."""
    across, down = np.pad(walls[::2, 1::2], ((0, 0), (1, 1))), np.pad(walls[1::2, ::2], ((1, 1), (0, 0)))
    return across[:, :-1] | across[:, 1:] | down[:-1] | down[1:]


class Dissent(NamedTuple):
    """Where another look at the same maze gives another answer."""

    kind: Literal["other end", "longer way", "shorter way"]  # than this look has; no route is the longest
    place: Points


class Quality(NamedTuple):
    """Measures of the picture under a reading."""

    seen_maze: float | None = None  # the network's probability that this is a maze, if it was asked
    vagueness: float = 0  # the share of the maze that the network calls neither wall nor floor
    has_context: bool = False  # the encoder was asked
    other_looks: int = 0  # at the same maze, with which this one was compared
    is_by_colour: bool = False  # nothing but the colour under two taps says what the floor is
    is_plain: bool = False  # the page has flat colours, and two marks on a winding floor
    is_tile_map: bool = False  # squares of a few kinds, among which a route may be straight
    odd_at: Points | None = None  # where a tile map has a square that may be of another kind than was read
    is_tangle: bool = False  # the ways are strings that cross
    clips_walls: bool = False  # the grid fits so roughly that a straight passage touches a wall
    is_blurred: bool = False
    cut_at: Points | None = None  # where the picture's edge cuts through corridors
    gap_at: Points | None = None  # where a stretch of the outer wall is missing
    streak_at: Points | None = None  # where a pale line has broken every wall that it crosses
    band_at: Points | None = None  # where a dark band shuts every passage that it crosses


@dataclass(frozen=True, eq=False)
class Reading:
    """A maze as one graph, with the evidence on its edges. The walls between corridors are edges too."""

    points: Points
    edges: Nodes
    blocked: Floats  # for each edge
    clearance: Floats  # for each node: the distance to the nearest wall
    openings: Nodes  # the nodes in gaps of the outer wall
    pitch: float
    corridor_width: float
    cells: float  # the maze's area in square pitches
    untidy: float = 0.0  # the share of a grid's edges that are neither wall nor open
    tiling: Tiling | None = None
    barrier: Floats | None = None  # for each passage: how like a wall the page looks right across it
    tunnels: Nodes = field(default_factory=lambda: np.empty(0, np.int32))  # the edges under bridges
    drawn: Nodes = field(default_factory=lambda: np.empty(0, np.int32))  # the edges of the user's passages
    candidates: tuple[Candidate, ...] = ()
    marks: Floats = field(default_factory=lambda: np.empty((0, 3)))  # x, y and radius
    quality: Quality = field(default_factory=Quality)
    dissents: tuple[Dissent, ...] = ()
    wall_map: WallMap | None = None  # every reading of a picture has one
    tokens: tuple[Token, ...] = ()  # looked for only where they could bear on the route
    rules: Rules = NO_RULES

    @cached_property
    def graph(self) -> Graph:
        """The graph of the edges that are more likely open than not."""
        return Graph(self.points, self.edges).without(self.blocked >= BLOCKED)

    @cached_property
    def passable(self) -> Graph:
        """The graph of all edges but solid walls, so with the doubtful ones too."""
        return self.graph if self.is_crisp else Graph(self.points, self.edges).without(self.blocked >= SOLID)

    @cached_property
    def passable_pieces(self) -> Nodes:
        """The label of each node's connected component, counting doubtful edges as open."""
        return self.pieces if self.is_crisp else components(self.passable)

    @cached_property
    def is_cranny(self) -> NDArray[np.bool_]:
        """For each node, whether no more than a cell can be reached from it."""
        return np.asarray(self.component_fractions * self.cells < CRANNY)

    @cached_property
    def is_crisp(self) -> bool:
        """Whether the maze is a grid with no doubtful edge."""
        return bool(self.tiling) and not ((self.blocked > CLEAR) & (self.blocked < SOLID)).any()

    @cached_property
    def pieces(self) -> Nodes:
        """The label of each node's connected component in `graph`."""
        return components(self.graph)

    @cached_property
    def component_fractions(self) -> Floats:
        """For each node, the share of the maze that can be reached from it."""
        # A node stands for floor in proportion to its clearance, and one in a chink for next to none.
        weights: Floats | Nodes | None = None if self.tiling else self.clearance**2
        if self.tiling and not self.tiling.is_blocks:
            weights = self.tiling.node_tiles[:, 0] & self.tiling.node_tiles[:, 1] & 1  # cells, and not gaps
        areas = np.bincount(self.pieces, weights)
        return np.asarray((areas / max(1, areas.sum())).astype(np.float32)[self.pieces])

    @cached_property
    def reachable_fraction(self) -> float:
        """The share of the maze that lies in its two largest pieces; a sealed maze has two."""
        return float(np.sort(self.component_fractions[self.pieces == np.arange(len(self.pieces))])[-2:].sum())

    @cached_property
    def loops(self) -> int:
        """The number of independent cycles in the corridors; 0 in a perfect maze."""
        count = len(self.graph.edges) - len(self.points)
        count += int(np.count_nonzero(self.pieces == np.arange(len(self.points))))
        if self.tiling and self.tiling.is_blocks:  # four floor blocks together enclose nothing
            floor = ~self.tiling.walls
            count -= int(np.count_nonzero(floor[1:, 1:] & floor[1:, :-1] & floor[:-1, 1:] & floor[:-1, :-1]))
        return max(0, count)

    @property
    def is_blocks(self) -> bool:
        return bool(self.tiling and self.tiling.is_blocks)

    @property
    def is_flawless(self) -> bool:
        """Whether the corridors are one tree that fills the maze, as a misreading hardly ever is."""
        return not self.loops and not self.untidy and self.component_fractions.max() > 1 - POCKET

    @cached_property
    def box(self) -> Points:
        return np.array([[pick(axis) for axis in self.points.T] for pick in (np.min, np.max)])

    @cached_property
    def extent(self) -> float:
        """The maze's longer side."""
        return float(np.ptp(self.box, axis=0).max()) + self.pitch

    @property
    def middle(self) -> Points:
        return np.asarray(self.box.mean(axis=0))

    @property
    def area(self) -> float:
        return self.cells * self.pitch**2

    def in_box(self, points: Points, margin: float = 0) -> NDArray[np.bool_]:
        return in_box(points, box_of(self.box, margin))

    def connects(self, node: int, other: int) -> bool:
        """Return whether passages that are likely to be open join two nodes."""
        return bool(self.pieces[node] == self.pieces[other])

    def distance_between(self, node: int, other: int) -> float:
        """Return the distance between two nodes in a straight line."""
        return float(distances_to(self.points[node], self.points[other]))

    def distances(self, point: Points) -> Floats:
        """Return the distance from a point to the disc of floor round each node; negative within it."""
        xs, ys = self.points.T
        return np.asarray(np.sqrt((xs - point[0]) ** 2 + (ys - point[1]) ** 2) - self.clearance)

    def nearest_node(self, point: Points, radius: float = 0) -> int:
        """Return the node that a point or a mark means. A chink, or a pocket in a picture, is no floor."""
        least_cells = 1 / 3 + np.pi * max(0, radius / self.pitch - 0.5) ** 2
        is_chink = self.component_fractions * self.cells < least_cells
        return int(np.argmin(self.distances(point) + is_chink * (self.pitch / 2 + radius)))

    def is_walled_off(self, point: Points, node: int) -> bool:
        """Return whether a wall lies between a point that is on no mark and a node of the maze."""
        walls, place = self.wall_map, self.points[node]
        room = self.pitch / np.sqrt(2) if self.tiling and not self.is_blocks else self.clearance[node]
        if not walls or distances_to(point, place) <= room or self.distance_to_mark(point) < 0:
            return False
        entrances = [*self.openings, *(each.node for each in self.candidates if each.cues.is_outer)]
        is_entrance = distances_to(self.points[entrances], place).min(initial=np.inf) < self.pitch
        return walls.has_wall_between(point, place) and not (
            is_entrance and not walls.is_inside(point[None])[0]
        )

    def tolerance(self, pitches: float, share: float) -> float:
        """Return the longer of so many pitches and such a share of the maze's size."""
        return max(pitches * self.pitch, share * self.extent)

    def holds(self, point: Points) -> bool:
        """Return whether a point lies within a pitch of the maze's floor."""
        return bool(self.distances(point).min() < self.pitch)

    def is_near(self, point: Points) -> bool:
        return bool(self.distances(point).min() < self.tolerance(*NEAR))

    def entrance_near(self, point: Points) -> int | None:
        """Return the node of the entrance before which a point lies, or None if there is none so near."""
        marked = (each.node for each in self.candidates if each.cues.outer_mark)
        entrances = [*self.openings.tolist(), *marked]
        distances = distances_to(self.points[entrances], point)
        return (
            entrances[distances.argmin()] if distances.min(initial=np.inf) < self.tolerance(*PORCH) else None
        )

    def with_blocked(self, blocked: Floats) -> "Reading":
        """Return the reading with new values for how blocked its edges are, and with its tiles to match."""
        if np.array_equal(blocked, self.blocked):
            return self
        tiling, changed = self.tiling, (blocked >= BLOCKED) != (self.blocked >= BLOCKED)
        if tiling and changed.any():
            walls, is_wall = tiling.walls.copy(), blocked[changed] >= BLOCKED
            first, second = tiling.node_tiles[self.edges[changed].T]
            if tiling.is_blocks:
                walls[tuple(second[~is_wall].T)] = False
            else:  # an opening's own tile is the edge, and it comes first
                first = np.where((first % 2).all(axis=1, keepdims=True), (first + second) // 2, first)
            walls[tuple(first.T)] = is_wall
            if not tiling.is_blocks:
                walls[::2, ::2] |= posts_in_use(walls)
            tiling = replace(tiling, walls=walls)
        return replace(self, blocked=blocked, tiling=tiling)

    def covers(self, line: Points) -> bool:
        """Return whether most of the points lie on this reading's floor."""
        probes = line[:: 1 + len(line) // 8]
        near = probes[self.in_box(probes)]
        return sum(self.distances(point).min() < self.pitch / 4 for point in near) > len(probes) / 2

    def opens_at(self, point: Points) -> bool:
        """Return whether the outer wall has an opening within two pitches of a point."""
        return bool(distances_to(self.points[self.openings], point).min(initial=np.inf) < 2 * self.pitch)

    def marks_under(self, point: Points, margin: float = 0) -> NDArray[np.bool_]:
        """Return which of the marks a point lies on, or within a margin of."""
        return distances_to(self.marks[:, :2], point) < self.marks[:, 2] + margin

    def place_of(self, node: int) -> Points:
        """Return the middle of the mark that a node lies on, or else the node's own point."""
        is_under = self.marks_under(point := self.points[node])
        return np.asarray(self.marks[is_under.argmax(), :2] if is_under.any() else point)

    def distance_to_mark(self, points: Points) -> Floats:
        """Return the distance from a point, or each of several, to the nearest mark; negative within it."""
        distances = np.linalg.norm(points[..., None, :] - self.marks[:, :2], axis=-1) - self.marks[:, 2]
        return np.asarray(distances.min(axis=-1, initial=np.inf))

    def is_marked(self, points: Points) -> NDArray[np.bool_]:
        """Return which points lie on a mark, or just beside one."""
        return self.distance_to_mark(points) < self.pitch / 2


class Judge(NamedTuple):
    """What reading a page asks of deciding, so as to look no more than it must."""

    is_maze: Callable[[Reading], bool]
    is_settled: Callable[[Reading], bool]  # whether a closer look would be a waste
    best_of: Callable[[list[Reading]], tuple[Reading | None, bool]]  # of one maze's looks, and if they agree


@dataclass(frozen=True, eq=False)
class Scene:
    readings: tuple[Reading, ...]  # one for each thing that may be a maze
    remark: str  # what to say if none of them is
    notice: str | None = None  # that the encoder was needed, and could not be had

    @property
    def nbytes(self) -> int:
        """Roughly the memory that the scene takes, with the graphs that deciding adds."""
        maps = sum(2 * each.wall_map.wall.nbytes for each in self.readings if each.wall_map)
        return maps + sum(4 * (each.points.nbytes + each.edges.nbytes) for each in self.readings)

    def points_off_mazes(self, fixes: Fixes) -> list[Points]:
        """Return the user's points at which the scene has no maze."""
        points = map(np.array, (*fixes.mazes, *fixes.starts, *fixes.ends))
        return [point for point in points if not any(reading.holds(point) for reading in self.readings)]
