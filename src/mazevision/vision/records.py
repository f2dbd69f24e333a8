"""What the stages of vision hand to each other. Points are in the pixels of the sighting's view."""

from dataclasses import dataclass, field
from functools import cached_property

import cv2
import numpy as np

from mazevision.maze.graph import Graph, Nodes, Points, bridges, components
from mazevision.page import Pixels
from mazevision.vision.view import Mask, View

# How blocked a passage is runs from 0 to 1. Between CLEAR and SOLID the page leaves room for doubt.
CLEAR = 0.3
BLOCKED = 0.5
PASSABLE = 0.6  # taken without a doubt where there is no other way
SOLID = 0.8


@dataclass(frozen=True, eq=False)
class Mark:
    """An arrow, dot, word or picture that may show an end."""

    centre: Points
    radius: float
    confidence: float  # 0 to 1
    hue: float | None  # degrees; None where it has no colour of its own
    direction: Points | None  # the unit vector along which an arrow points
    meaning: str = "other"  # one of signs.CLASSES


@dataclass(frozen=True, eq=False)
class Sighting:
    """Something on the page that may be a maze."""

    view: View
    wall: Pixels  # uint8; 128 and over is wall
    inside: Pixels  # uint8; 255 within the outline, and 0 outside
    pitch: float  # roughly, from one wall to the next
    marks: tuple[Mark, ...]
    confidence: float = 1.0  # the network's, that this is a maze
    cut: Points = field(default_factory=lambda: np.empty((0, 2)))  # where the picture's edge cuts it off


@dataclass(frozen=True, eq=False)
class Opening:
    """A gap in the outer wall."""

    node: int
    outward: Points
    blocked: float


@dataclass(frozen=True, eq=False)
class Tiling:
    """How a reading lies on a rectangular grid."""

    walls: Mask
    node_tiles: Nodes  # (nodes, 2): row and column
    shape: tuple[int, int]  # rows and columns, in cells or blocks

    @property
    def is_blocks(self) -> bool:
        return self.shape == self.walls.shape


@dataclass(frozen=True, eq=False)
class Reading:
    """One way to read a sighting: every passage that is not solidly walled, with the evidence against it."""

    sighting: Sighting
    points: Points
    edges: Nodes
    blocked: Points  # for each edge
    clearance: Points  # for each node: the distance to the nearest wall
    openings: tuple[Opening, ...]
    pitch: float
    corridor_width: float
    cells: float  # the maze's area in square pitches
    untidy: float = 0.0  # the share of passages and walls that the reader could not explain
    tiling: Tiling | None = None

    @cached_property
    def loops(self) -> int:
        if self.tiling and self.tiling.is_blocks:  # four floor blocks together enclose nothing
            walls = np.pad(self.tiling.walls, 1, constant_values=True).view(np.uint8)
            return cv2.connectedComponents(walls)[0] - 2  # less the floor and the outer wall
        pieces = np.count_nonzero(self.open_regions == np.arange(len(self.points)))
        return len(self.graph.edges) - len(self.points) + int(pieces)

    def graph_under(self, limit: float) -> Graph:
        return Graph(self.points, self.edges).without(self.blocked >= limit)

    @cached_property
    def graph(self) -> Graph:
        return self.graph_under(BLOCKED)

    @cached_property
    def open_regions(self) -> Nodes:
        return components(self.graph)

    @cached_property
    def forced_graph(self) -> Graph:
        """With just the faintest walls opened that join its pieces. A solid wall is never opened."""
        faint = np.flatnonzero((self.blocked >= BLOCKED) & (self.blocked < SOLID))
        if not len(faint):
            return self.graph
        faint = faint[np.argsort(self.blocked[faint], kind="stable")]
        return Graph(
            self.points, np.concatenate([self.graph.edges, bridges(self.open_regions, self.edges[faint])])
        )

    @cached_property
    def regions(self) -> Nodes:
        is_crisp = not ((self.blocked >= BLOCKED) & (self.blocked < PASSABLE)).any()
        return self.open_regions if is_crisp else components(self.graph_under(PASSABLE))

    @cached_property
    def region_shares(self) -> Points:
        """For each node, the share of the maze that can be reached from it."""
        sizes = np.bincount(self.regions)
        # Lone nodes of a medial axis lie in faint walls and corners, not in corridors.
        return np.asarray(
            (sizes / max(1, sizes[sizes > (self.tiling is None)].sum())).astype(np.float32)[self.regions]
        )

    @cached_property
    def extent(self) -> float:
        """The maze's longer side."""
        return float(max(np.ptp(axis) for axis in self.points.T)) + self.pitch

    @property
    def gap_count(self) -> int:
        """The openings that are plainly open."""
        return sum(opening.blocked < BLOCKED for opening in self.openings)

    def is_marked(self, points: Points) -> Mask:
        """Which points lie on a mark, or just beside one."""
        marked = np.zeros(len(points), bool)
        for mark in self.sighting.marks:
            marked |= np.hypot(*(points - mark.centre).T) < mark.radius + self.pitch / 2
        return marked

    def nearest_node(self, point: Points) -> int:
        # Less the clearance, or a point in a wide corridor would snap through a wall to a narrow one.
        return int(np.argmin(np.hypot(*(self.points - point).T) - self.clearance))
