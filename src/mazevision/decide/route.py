"""The way between two nodes. A doubtful passage costs more than its length; a solid wall is never passed."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from mazevision.maze import graph
from mazevision.maze.graph import Floats, Mask, Nodes, Points, Search, distances_to
from mazevision.maze.ruled_search import RuledSearch
from mazevision.maze.scene import BLOCKED, CLEAR, NARROWEST, SOLID, Reading

FEW_LOOPS = 0.015  # to a cell; so few are likelier to be misread than meant
SAME_LENGTH = 0.9  # of a route's length; a way that is shorter still is another answer
TOLL = 30  # times the maze's cells, for an edge that is all but solid
BARE = 0.33  # the strongest barrier that is only the blur of the walls beside a narrow gap
UNDRAWN = 4  # pitches of a route that the user may leave out in drawing it


@dataclass(frozen=True, eq=False)
class Route:
    """Edges are numbered as in the reading's `passable` graph."""

    reading: Reading
    start: int
    end: int
    is_sealed: bool = False  # the outer wall shuts one end off from the place that is marked

    @cached_property
    def nodes(self) -> Nodes:
        """The nodes from start to finish; none where solid walls part them, or no route obeys the rules."""
        if self.is_sealed:
            return np.empty(0, np.int32)
        return self._ruled_search.route if self.reading.rules.steer else self._search.route_to(self.end)

    @property
    def exists(self) -> bool:
        return len(self.nodes) > 0

    @property
    def repeats_a_corridor(self) -> bool:
        return self.reading.rules.steer and self._ruled_search.repeats

    @cached_property
    def _second_route(self) -> Nodes | None:
        """Another route that obeys the stops and arrows: empty if there is none, and None if not known."""
        return self._ruled_search.rival(UNDRAWN * self.reading.pitch) if self.reading.rules.steer else None

    @property
    def is_unique(self) -> bool:
        has_second = self._second_route is not None and len(self._second_route)
        return self.exists and not (len(self.avoidable_nodes) or has_second)

    @cached_property
    def line(self) -> Points:
        """The positions of the route's nodes."""
        return self.reading.points[self.nodes]

    @property
    def length(self) -> float:
        """The route's length in pixels, which is infinite where there is no route."""
        return graph.length_of(self.line) if self.exists else np.inf

    @cached_property
    def edges(self) -> Nodes:
        return self._edges_along(self.nodes)

    @cached_property
    def blocked(self) -> Floats:
        """How blocked each passable edge of the maze is, not counting the marks at this route's ends."""
        blocked = self.reading.blocked[self.reading.blocked < SOLID]
        if len(doubtful := np.flatnonzero(blocked > CLEAR)):
            edges = self.reading.passable.edges[doubtful]
            for end in (self.start, self.end):
                blocked[doubtful[_is_blocked_by_mark(self.reading, end, edges, blocked[doubtful])]] = 0
        return blocked

    @property
    def explored(self) -> Nodes:
        """The nodes that the search saw before the finish; with no route, all that the start reaches."""
        seen, pieces = self._search.visited_until(self.end), self.reading.pieces
        return seen if self.exists else seen[pieces[seen] == pieces[self.start]]

    @cached_property
    def weakest_passage(self) -> tuple[float, Points]:
        """How blocked the route's most doubtful edge is, and where that edge lies."""
        if self.reading.is_crisp or not len(self.edges):
            return 0, self.reading.box[0]
        weakest = int(self.edges[self.blocked[self.edges].argmax()])
        return float(self.blocked[weakest]), self.edge_middle(weakest)

    @property
    def may_cross_a_wall(self) -> bool:
        """Whether the route passes a likely wall, and not just a narrow gap with no ink in it."""
        reading, blocked = self.reading, self.blocked[self.edges]
        if reading.is_crisp:
            return False
        is_weak = blocked >= BLOCKED
        if not reading.tiling and reading.barrier is not None:
            is_weak &= (reading.barrier[reading.blocked < SOLID][self.edges] > BARE) | (blocked > NARROWEST)
        return bool(is_weak.any())

    @cached_property
    def avoidable_nodes(self) -> Nodes:
        """The route's nodes that another route leaves out, other than by going round a mark."""
        reading = self.reading
        if not reading.loops or len(self.nodes) < 2:
            return self.nodes[:0]
        if (second := self._second_route) is not None:
            return np.setdiff1d(self.nodes, second) if len(second) else second
        avoidable = self.nodes[1:][graph.avoidable_steps(reading.graph, self.nodes)]
        return avoidable[~reading.is_marked(reading.points[avoidable])]

    @property
    def follows_the_rim(self) -> bool:
        """Whether the route keeps to the maze's rim, which may be a margin, though there is another route."""
        if not len(self.avoidable_nodes) or self.reading.quality.is_tile_map:
            return False
        hull = cv2.convexHull(self.reading.points.astype(np.float32))
        depths = (cv2.pointPolygonTest(hull, point, True) for point in self.line.tolist())
        return all(depth < self.reading.pitch * SOLID for depth in depths)

    @cached_property
    def short_cut(self) -> int | None:
        """The doubtful edge that would make the route much shorter, if it were open."""
        if self.reading.is_crisp or len(self.nodes) < 2 or self.reading.rules.steer:
            return None
        costs = self._edge_lengths + 3 * self._edge_doubts  # so that the way with the fewest doubts is found
        found, _ = graph.dijkstra(self.reading.passable, costs, self.start)
        way = self._edges_along(found.route_to(self.end))
        new_edges = np.setdiff1d(way, self.edges, assume_unique=True)
        is_short = self._edge_lengths[way].sum() < SAME_LENGTH * self._edge_lengths[self.edges].sum()
        return int(new_edges[self.blocked[new_edges].argmax()]) if is_short else None

    def edge_middle(self, edge: int) -> Points:
        return np.asarray(self.reading.points[self.reading.passable.edges[edge]].mean(axis=0))

    def _edges_along(self, nodes: Nodes) -> Nodes:
        return np.flatnonzero(graph.on_route(self.reading.passable.edges, nodes, len(self.reading.points)))

    @cached_property
    def _edge_lengths(self) -> Floats:
        """The length of each passable edge, in pitches."""
        lengths = self.reading.passable.edge_lengths / self.reading.pitch
        lengths[len(lengths) - len(self.reading.rules.jumps) :] = 1  # the jumps are the last edges
        return lengths

    @cached_property
    def _ruled_search(self) -> RuledSearch:
        """The search under the rules. It passes a likely wall only where a stop or the finish needs that."""
        rules, is_wall = self.reading.rules, self.blocked >= BLOCKED
        for goal in (self.end, *rules.stops) if is_wall.any() else ():
            is_wall[self._edges_along(self._search.route_to(goal))] = False
        return RuledSearch(self.reading.passable.without(is_wall), rules, self.start, self.end)

    @cached_property
    def _edge_doubts(self) -> Floats:
        """For each passable edge, how likely it is to be a wall: from 0 where clear to 1 where solid."""
        return np.asarray(np.maximum(self.blocked - CLEAR, 0) / (SOLID - CLEAR))

    @cached_property
    def _search(self) -> Search:
        """The cheapest ways from the start to every node, ignoring stops and arrows."""
        reading = self.reading
        if len(reading.drawn):  # a passage that the user drew from end to end is the route, short or not
            is_drawn = np.isin(np.flatnonzero(reading.blocked < SOLID), reading.drawn)
            costs = self._edge_lengths * np.where(is_drawn, 1e-6, 1)
            found, undrawn = graph.dijkstra(reading.passable, costs, self.start)
            if undrawn[self.end] < UNDRAWN:
                return found
        if reading.is_crisp:
            return graph.breadth_first(reading.graph, self.start)
        # Where a maze has few loops, any way round is better than a doubtful passage.
        is_costly = (self.blocked >= BLOCKED) | (reading.loops <= max(1, FEW_LOOPS * reading.cells))
        tolls = TOLL * np.where(is_costly, reading.cells * self._edge_doubts**3, self._edge_doubts**2)
        return graph.dijkstra(reading.passable, self._edge_lengths + tolls, self.start)[0]


def _is_blocked_by_mark(reading: Reading, end: int, edges: Nodes, blocked: Floats) -> Mask:
    """Return for each of these doubtful edges whether what blocks it is only the mark at an end."""
    place, middles = reading.points[end], reading.points[edges].mean(axis=1)
    is_under = reading.marks_under(place, reading.pitch / 8)
    is_near = distances_to(middles, place) < reading.pitch + reading.marks[is_under, 2].max(initial=0)
    # The likelier an edge is to be a wall, the deeper in the mark it must lie to pass for the mark's ink.
    at_opening = np.isin(edges, reading.openings).any(axis=1)
    margins = reading.pitch * np.interp(np.where(at_opening, 0, blocked), (BLOCKED, SOLID), (0.5, -1))
    # A bar across the corridor, a step from a bare end, is not that end's mark.
    may_be_mark = at_opening | (blocked < BLOCKED) | is_under.any()
    return np.asarray(is_near & may_be_mark & (reading.distance_to_mark(middles) < margins))
