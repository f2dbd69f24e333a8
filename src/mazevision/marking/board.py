"""A maze at the scale at which a drawn line is judged. All that follows is in the board's own pixels."""

from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import NDArray

from mazevision.maze.doubts import Concern
from mazevision.maze.graph import Graph, Nodes, Points, components, dijkstra
from mazevision.maze.page import Pixels
from mazevision.maze.ruled_search import RuledSearch
from mazevision.maze.scene import BLOCKED, POCKET, Reading
from mazevision.maze.solution import Answer
from mazevision.maze.wall_map import WallMap
from mazevision.vision.view import square

Mask = NDArray[np.bool_]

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
    clearance: Points  # for each node, the distance to the nearest wall

    @property
    def size(self) -> tuple[int, int]:
        return self.frame.wall.shape[1], self.frame.wall.shape[0]

    def has_doubt(self, concern: Concern) -> bool:
        return any(doubt.concern is concern for doubt in self.answer.doubts)

    def for_each_route(self) -> list["MazeRaster"]:
        """Return this board, and one for each route from a further start or to a further finish."""
        others, node_at = self.answer.solution.other_paths, self.answer.node_at
        return [self, *(replace(self, ends=(node_at(path[0]), node_at(path[-1]))) for path in others)]

    @cached_property
    def end_rooms(self) -> Points:
        """Return the radius of the room or mark at the start, and at the finish, in pitches."""
        ends, marks = list(self.ends), self.marks
        beyond = marks[:, 2] - np.linalg.norm(self.graph.points[ends][:, None] - marks[:, :2], axis=2)
        spare_floor = self.clearance[ends] - self.corridor_width / 2
        return np.asarray(np.maximum(beyond.max(axis=1, initial=0), spare_floor) / self.pitch)

    @cached_property
    def lengths(self) -> Points:
        """Return the length of each edge, in pitches."""
        tails, heads = self.graph.points[self.graph.edges.T]
        lengths = np.asarray(np.hypot(*(heads - tails).T) / self.pitch, float)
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
    def owner(self) -> Nodes:
        """Return for each pixel the node that is the shortest walk away, or NO_NODE, or OUTSIDE."""
        wall, count = self.frame.wall, len(self.graph.points)
        xs, ys = self.pixels_at(self.graph.points)
        is_outside = grown(self.frame.inside > 0, self.pitch / 4) == 0
        seeds = np.where(is_outside & (wall == 0), count + 1, 0).astype(np.int32)
        seeds[ys, xs] = np.where(wall[ys, xs], 0, np.arange(1, count + 1))
        room_of = blots_of(wall == 0, 4)
        has_seed = np.bincount(room_of[seeds > 0], minlength=room_of.max() + 1) > 0
        # The flood covers all the floor before it climbs any wall. It leaves seams, which are then filled.
        flooded = cv2.watershed(cv2.cvtColor(wall, cv2.COLOR_GRAY2BGR), seeds).astype(np.float32)
        flooded[~has_seed[room_of]] = 0
        owner = np.where(flooded < 0, cv2.dilate(flooded, disc(1)).clip(0), flooded).astype(np.int32) - 1
        return np.where(owner == count, OUTSIDE, owner)

    def pixels_at(self, points: Points) -> tuple[Nodes, Nodes]:
        """Return the columns and rows of these points, kept on the board."""
        whole = np.clip(np.round(points).astype(int), 0, np.array(self.size) - 1)
        return whole[..., 0], whole[..., 1]

    def crop(self, pixels: Pixels) -> Pixels:
        """Return the board's part of its own page."""
        return resampled(pixels, self.frame.origin, self.frame.step, self.size)


def board_of(answer: Answer, reading: Reading) -> MazeRaster:
    """Return the board of a maze that was read from a picture."""
    read = reading.wall_map
    assert read is not None
    left, top, width, height = cv2.boundingRect(read.inside)
    low, high = read.to_page(np.array([(left, top), (left + width, top + height)], float))
    extent = float((high - low).max())
    scale = min(max(SIDE / extent, LEAST_PITCH / reading.pitch), LONGEST_SIDE / extent)
    margin = extent * np.clip(MARGIN * reading.pitch / extent, *MARGIN_SHARES)
    origin, step = low - margin, np.full(2, 1 / scale)
    columns, rows = ((high - low + 2 * margin) * scale).astype(int).tolist()
    wall, inside = (
        resampled(each, (origin - read.origin) / read.step, step / read.step, (columns, rows), 0) > 127
        for each in (read.wall, read.inside)
    )
    pitch, corridor_width = reading.pitch * scale, reading.corridor_width * scale
    wall &= grown(inside, pitch / 2)
    frame = WallMap(wall * np.uint8(255), inside * np.uint8(255), origin, step)
    graph = Graph(frame.from_page(answer.graph.points), answer.graph.edges)
    marks = np.column_stack([frame.from_page(reading.marks[:, :2]), reading.marks[:, 2] * scale])
    marked = np.array([each.node for each in reading.candidates if each.cues.is_marked], int)
    ends, clearance = _ends_of(answer), reading.clearance * scale
    board = MazeRaster(
        answer, frame, graph, ends, pitch, corridor_width, reading.openings, marked, marks, clearance
    )
    _agree_with_graph(board, reading.edges[reading.blocked >= BLOCKED])
    return board


def resampled(
    pixels: Pixels, origin: Points, step: Points, size: tuple[int, int], border: int | None = None
) -> Pixels:
    """Return the part that begins at `origin`, with a pixel for each `step`."""
    while step.min() >= 2:
        pixels, origin, step = halved(pixels), origin / 2, step / 2
    matrix = np.column_stack([np.diag(step), origin + step / 2 - 0.5])
    mode = cv2.BORDER_REPLICATE if border is None else cv2.BORDER_CONSTANT
    return cv2.warpAffine(pixels, matrix, size, None, cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP, mode)


def halved(pixels: Pixels) -> Pixels:
    even = pixels[: len(pixels) // 2 * 2, : pixels.shape[1] // 2 * 2]
    return cv2.resize(even, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)


def disc(radius: float) -> Pixels:
    return cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * round(radius) + 1,) * 2)


def grown(mask: Mask, radius: float) -> Mask:
    """Return the mask widened on every side. A wide square is much faster than a wide disc."""
    return np.asarray(cv2.dilate(mask.view(np.uint8), disc(radius) if radius < 4 else square(radius)) > 0)


def blots_of(mask: Mask, connectivity: int = 8) -> Nodes:
    """Return a number for each connected part of the mask, with 0 for the rest."""
    return np.asarray(cv2.connectedComponents(mask.view(np.uint8), connectivity=connectivity)[1], np.int32)


def wider_than(span: float, mask: Mask) -> Mask:
    """Return the connected parts of the mask that are wider or taller than this."""
    _, blots, stats, _ = cv2.connectedComponentsWithStats(mask.view(np.uint8))
    return np.asarray(mask & (stats[:, 2:4].max(axis=1) > span).take(np.asarray(blots, np.int32)))


def _ends_of(answer: Answer) -> tuple[int, int]:
    """Return the ends. One that its own mark shuts off is moved a little: a line need only come near."""
    ends = [answer.start_node, answer.end_node]
    if not answer.solution.path:
        pieces, points = components(answer.graph), answer.graph.points
        main = np.flatnonzero(pieces == np.bincount(pieces).argmax())
        gaps = np.linalg.norm(points[ends][:, None] - points[main], axis=2)
        is_small = np.bincount(pieces)[pieces[ends]] < POCKET * len(main)
        moves = is_small & (gaps.min(axis=1) < SEALED_END * answer.pitch)
        ends = np.where(moves, main[gaps.argmin(axis=1)], ends).tolist()
    return ends[0], ends[1]


def _agree_with_graph(board: MazeRaster, closed: Nodes) -> None:
    """Bar each closed edge that has no wall across it, and clear each open one that has, as after a fix."""
    wall, points, count = board.frame.wall, board.graph.points, len(board.graph.points)

    def meets(edges: Nodes, pixels: Pixels) -> Mask:
        xs, ys = board.pixels_at(np.linspace(points[edges[:, 0]], points[edges[:, 1]], round(board.pitch)))
        return np.asarray(pixels[ys, xs].any(axis=0))

    def without(edges: Nodes, others: Nodes) -> Nodes:
        return np.asarray(edges[~np.isin(np.sort(edges) @ (count, 1), np.sort(others) @ (count, 1))])

    passages = without(board.answer.corridors.edges, board.answer.tunnels)
    closed = without(closed[~meets(closed, cv2.dilate(wall, square(board.pitch / 8)))], board.graph.edges)
    cleared = points[passages[meets(passages, wall)]]
    tails, heads = points[closed.T]
    across = (heads - tails)[:, ::-1] * (1, -1) / np.maximum(np.hypot(*(heads - tails).T), 1)[:, None]
    across *= board.clearance[closed].min(axis=1, keepdims=True) + 2
    bars = (tails + heads)[:, None] / 2 + across[:, None] * np.array([[-1], [1]])
    cv2.polylines(wall, list(bars.round().astype(np.int32)), False, (255,), 2)
    cv2.polylines(wall, list(cleared.round().astype(np.int32)), False, (0,), 2)
