"""A maze at the scale at which a drawn line is judged. Places are pixels of this raster."""

from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from mazevision.marking.filters import dilate, label_blobs, resample
from mazevision.maze.doubts import Concern
from mazevision.maze.graph import Floats, Graph, Mask, Nodes, Pixels, Points, components, dijkstra
from mazevision.maze.ruled_search import RuledSearch
from mazevision.maze.scene import BLOCKED, POCKET, Reading
from mazevision.maze.solution import Answer
from mazevision.maze.wall_map import WallMap
from mazevision.vision.view import disc, square, values_at

SIDE, LONGEST_SIDE = 900, 2400  # pixels; at the first, a pencil line on A4 is two wide
LEAST_PITCH = 20  # pixels, which leaves room for a line between the blurred edges of two walls
MARGIN = 1.25  # pitches, to follow a line that leaves the maze
MARGIN_SHARES = (0.06, 0.15)  # of the maze's size: the least and the most
SEALED_END = 3  # pitches
NO_NODE, OUTSIDE = -1, -2


@dataclass(frozen=True, eq=False)
class MazeRaster:
    answer: Answer
    frame: WallMap  # its walls agree with the graph
    graph: Graph
    ends: tuple[int, int]  # the nodes of the start and the finish
    pitch: float
    corridor_width: float
    openings: Nodes
    marked_nodes: Nodes  # where a mark or a word may show a further start or finish
    marks: Points  # x, y and radius of each dot, arrow or picture
    clearance: Floats  # for each node, the distance to the nearest wall
    is_disputed: bool  # another look at the page finds another way between the ends

    @property
    def size(self) -> tuple[int, int]:
        return self.frame.wall.shape[1], self.frame.wall.shape[0]

    @cached_property
    def is_inside(self) -> Mask:
        return self.frame.inside > 0

    def has_doubt(self, concern: Concern) -> bool:
        """Return whether the reading of the maze left a doubt of this kind."""
        return any(doubt.concern is concern for doubt in self.answer.doubts)

    def for_each_route(self) -> list["MazeRaster"]:
        """Return this raster, and a copy with the ends of each further route that the page has."""
        others, node_at = self.answer.solution.other_paths, self.answer.node_at
        return [self, *(replace(self, ends=(node_at(path[0]), node_at(path[-1]))) for path in others)]

    @cached_property
    def end_rooms(self) -> Floats:
        """Return the radius of the room or mark at the start, and at the finish, in pitches."""
        ends, marks = list(self.ends), self.marks
        beyond = marks[:, 2] - np.linalg.norm(self.graph.points[ends][:, None] - marks[:, :2], axis=2)
        spare_floor = self.clearance[ends] - self.corridor_width / 2
        return np.asarray(np.maximum(beyond.max(axis=1, initial=0), spare_floor) / self.pitch)

    @cached_property
    def lengths(self) -> Floats:
        """Return the length of each edge, in pitches."""
        lengths = np.asarray(self.graph.edge_lengths / self.pitch, float)
        lengths[len(self.answer.corridors.edges) :] = 0  # the jumps
        return np.asarray(lengths + 1e-6)

    @cached_property
    def route(self) -> Nodes:
        if self.answer.rules.steer:
            return RuledSearch(self.graph, self.answer.rules, *self.ends).route
        return dijkstra(self.graph, self.lengths, self.ends[0])[0].route_to(self.ends[1])

    @cached_property
    def depth(self) -> Pixels:
        """Return each pixel's distance from the nearest wall."""
        return cv2.distanceTransform(255 - self.frame.wall, cv2.DIST_L2, 3)

    @cached_property
    def nearest_node(self) -> Nodes:
        """Return for each pixel the node that is the shortest walk away, or NO_NODE, or OUTSIDE."""
        wall, count = self.frame.wall, len(self.graph.points)
        xs, ys = self.pixels_at(self.graph.points)
        is_outside = dilate(self.is_inside, self.pitch / 4) == 0
        seeds = np.where(is_outside & (wall == 0), count + 1, 0).astype(np.int32)
        seeds[ys, xs] = np.where(wall[ys, xs], 0, np.arange(1, count + 1))
        room_of = label_blobs(wall == 0, 4)
        has_seed = np.bincount(room_of[seeds > 0], minlength=room_of.max() + 1) > 0
        # The flood covers all the floor before it climbs any wall. It leaves seams, which are then filled.
        flooded = cv2.watershed(cv2.cvtColor(wall, cv2.COLOR_GRAY2BGR), seeds).astype(np.float32)
        flooded[~has_seed[room_of]] = 0
        owner = np.where(flooded < 0, cv2.dilate(flooded, disc(1)).clip(0), flooded).astype(np.int32) - 1
        return np.where(owner == count, OUTSIDE, owner)

    def walks_from(self, sources: Nodes, lengths: Floats, limit: float = np.inf) -> tuple[Floats, Nodes]:
        """Return for each node the walking distance to the nearest of the sources, and that source."""
        from scipy.sparse import csgraph, csr_array  # slow to import; checking a clean grid does without

        matrix = csr_array((lengths, self.graph.edges.T), (len(self.graph.points),) * 2)
        walks, _, nearest = csgraph.dijkstra(matrix, False, sources, True, limit=limit, min_only=True)
        return walks, nearest

    def pixels_at(self, points: Points) -> tuple[Nodes, Nodes]:
        """Return the columns and rows of the points, clipped to the raster."""
        whole = np.clip(np.round(points).astype(int), 0, np.array(self.size) - 1)
        return whole[..., 0], whole[..., 1]

    def crop(self, pixels: Pixels) -> Pixels:
        """Return the part of the maze's page that the raster covers, at the raster's scale."""
        return resample(pixels, self.frame.origin, self.frame.step, self.size)


def rasterize_maze(answer: Answer, reading: Reading) -> MazeRaster:
    """Return the raster of a maze that was read from a picture."""
    read = reading.wall_map
    assert read is not None
    left, top, width, height = cv2.boundingRect(read.inside)
    low, high = read.to_page(np.array([(left, top), (left + width, top + height)], float))
    extent = float((high - low).max())
    scale = min(max(SIDE / extent, LEAST_PITCH / reading.pitch), LONGEST_SIDE / extent)
    margin = extent * np.clip(MARGIN * reading.pitch / extent, *MARGIN_SHARES)
    origin, step = low - margin, np.full(2, 1 / scale)
    columns, rows = ((high - low + 2 * margin) * scale).astype(int).tolist()
    crop = (origin - read.origin) / read.step, step / read.step, (columns, rows)
    wall, inside = (resample(each, *crop, cv2.BORDER_CONSTANT) > 127 for each in (read.wall, read.inside))
    pitch, corridor_width = reading.pitch * scale, reading.corridor_width * scale
    wall &= dilate(inside, pitch / 2)
    frame = WallMap(wall * np.uint8(255), inside * np.uint8(255), origin, step)
    graph = Graph(frame.from_page(answer.graph.points), answer.graph.edges)
    marks = np.column_stack([frame.from_page(reading.marks[:, :2]), reading.marks[:, 2] * scale])
    marked = np.array([each.node for each in reading.candidates if each.cues.is_marked], int)
    ends, clearance = _reachable_ends(answer), reading.clearance * scale
    is_disputed = any(each.kind != "other end" for each in reading.dissents)
    sizes = pitch, corridor_width
    raster = MazeRaster(
        answer, frame, graph, ends, *sizes, reading.openings, marked, marks, clearance, is_disputed
    )
    _match_walls_to_graph(raster, reading.edges[reading.blocked >= BLOCKED])
    return raster


def _reachable_ends(answer: Answer) -> tuple[int, int]:
    """Return the start's and the finish's nodes, each moved into the maze if its own mark seals it off."""
    ends = [answer.start_node, answer.end_node]
    if not answer.solution.path:
        pieces, points = components(answer.graph), answer.graph.points
        main = np.flatnonzero(pieces == np.bincount(pieces).argmax())
        gaps = np.linalg.norm(points[ends][:, None] - points[main], axis=2)
        is_small = np.bincount(pieces)[pieces[ends]] < POCKET * len(main)
        moves = is_small & (gaps.min(axis=1) < SEALED_END * answer.pitch)
        ends = np.where(moves, main[gaps.argmin(axis=1)], ends).tolist()
    return ends[0], ends[1]


def _match_walls_to_graph(raster: MazeRaster, closed: Nodes) -> None:
    """Draw a wall across each closed edge that has none, and erase any across an open edge."""
    wall, points, count = raster.frame.wall, raster.graph.points, len(raster.graph.points)

    def touches(edges: Nodes, pixels: Pixels) -> Mask:
        lines = np.linspace(points[edges[:, 0]], points[edges[:, 1]], round(raster.pitch))
        return np.asarray(values_at(pixels, lines).any(axis=0))

    def edge_difference(edges: Nodes, others: Nodes) -> Nodes:
        return np.asarray(edges[~np.isin(np.sort(edges) @ (count, 1), np.sort(others) @ (count, 1))])

    passages = edge_difference(raster.answer.corridors.edges, raster.answer.tunnels)
    thick = cv2.dilate(wall, square(raster.pitch / 8))
    closed = edge_difference(closed[~touches(closed, thick)], raster.graph.edges)
    cleared = points[passages[touches(passages, wall)]]
    tails, heads = points[closed.T]
    across = (heads - tails)[:, ::-1] * (1, -1) / np.maximum(np.hypot(*(heads - tails).T), 1)[:, None]
    across *= raster.clearance[closed].min(axis=1, keepdims=True) + 2
    bars = (tails + heads)[:, None] / 2 + across[:, None] * np.array([[-1], [1]])
    cv2.polylines(wall, list(bars.round().astype(np.int32)), False, (255,), 2)
    cv2.polylines(wall, list(cleared.round().astype(np.int32)), False, (0,), 2)
