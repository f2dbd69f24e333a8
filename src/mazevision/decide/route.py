"""The way between two nodes. A doubtful passage costs more than its length; a solid wall is never passed."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import cv2
import numpy as np
from numpy.typing import NDArray

from mazevision.maze.graph import Nodes, Points, Search, avoidable_steps, breadth_first, dijkstra, on_route
from mazevision.maze.scene import BLOCKED, CLEAR, NARROWEST, SOLID, Reading

if TYPE_CHECKING:
    from mazevision.maze.ruled_search import RuledSearch

FEW_LOOPS = 0.015  # to a cell; so few are likelier to be misread than meant
SHORT_CUT = 0.85  # of the route's length: a way this much shorter is another answer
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
        """Empty where solid walls part the ends, or no route obeys the rules."""
        nodes = self._ruled.route if self.reading.rules.steer else self._search.route_to(self.end)
        return nodes[: 0 if self.is_sealed else None]

    @property
    def repeats(self) -> bool:
        """Whether the rules make it walk a corridor twice."""
        return self.reading.rules.steer and self._ruled.repeats

    @cached_property
    def rival(self) -> Nodes | None:
        """Under rules that steer it, another route that obeys them: empty for none, and None if not known."""
        return self._ruled.rival(UNDRAWN * self.reading.pitch) if self.reading.rules.steer else None

    @property
    def is_unique(self) -> bool:
        return (
            len(self.nodes) > 0
            and not len(self.avoidable)
            and not (self.rival is not None and len(self.rival))
        )

    @cached_property
    def line(self) -> Points:
        return self.reading.points[self.nodes]

    @cached_property
    def edges(self) -> Nodes:
        return self._edges_of(self.nodes)

    @cached_property
    def blocked(self) -> Points:
        """For every edge, on the route or not. The marks at the route's own ends are no obstacle."""
        blocked = self.reading.blocked[self.reading.blocked < SOLID]
        if len(doubtful := np.flatnonzero(blocked > CLEAR)):
            edges = self.reading.passable.edges[doubtful]
            for end in (self.start, self.end):
                blocked[doubtful[_is_mark_of(self.reading, end, edges, blocked[doubtful])]] = 0
        return blocked

    @property
    def explored(self) -> Nodes:
        """What the search saw before it came to the end; with no route, all that the start reaches."""
        seen, pieces = self._search.visited_before(self.end), self.reading.pieces
        return seen if len(self.nodes) else seen[pieces[seen] == pieces[self.start]]

    @cached_property
    def weakest_passage(self) -> tuple[float, Points]:
        """How blocked it is, and where."""
        if self.reading.is_crisp or not len(self.edges):
            return 0, self.reading.box[0]
        weakest = int(self.edges[self.blocked[self.edges].argmax()])
        return float(self.blocked[weakest]), self.middle(weakest)

    @property
    def may_cross_a_wall(self) -> bool:
        """Whether a passage of it is in doubt for more than being narrow, as drawn corridors often are."""
        reading, blocked = self.reading, self.blocked[self.edges]
        if reading.is_crisp:
            return False
        is_weak = blocked >= BLOCKED
        if not reading.tiling and reading.barrier is not None:
            is_weak &= (reading.barrier[reading.blocked < SOLID][self.edges] > BARE) | (blocked > NARROWEST)
        return bool(is_weak.any())

    @cached_property
    def avoidable(self) -> Nodes:
        """The route's nodes that another route passes by. Going round a mark by its other side is none."""
        reading = self.reading
        if not reading.loops or len(self.nodes) < 2:
            return self.nodes[:0]
        if self.rival is not None:
            return np.setdiff1d(self.nodes, self.rival) if len(self.rival) else self.rival
        avoidable = self.nodes[1:][avoidable_steps(reading.graph, self.nodes)]
        return avoidable[~reading.is_marked(reading.points[avoidable])]

    @property
    def skirts_the_maze(self) -> bool:
        """Whether it keeps to the rim all the way, though there is another route: the rim may be a margin."""
        if not len(self.avoidable) or self.reading.quality.is_tile_map:
            return False
        hull = cv2.convexHull(self.reading.points.astype(np.float32))
        depths = (cv2.pointPolygonTest(hull, point, True) for point in self.line.tolist())
        return all(depth < self.reading.pitch * SOLID for depth in depths)

    @cached_property
    def short_cut(self) -> int | None:
        """The doubtful edge that would make the route much shorter, if it were open."""
        if self.reading.is_crisp or len(self.nodes) < 2 or self.reading.rules.steer:
            return None
        # Every doubtful edge costs a little, so that the way with the fewest is found.
        found, _ = dijkstra(self.reading.passable, self._lengths + 3 * self._doubt, self.start)
        way = self._edges_of(found.route_to(self.end))
        bold = np.setdiff1d(way, self.edges, assume_unique=True)
        is_short = self._lengths[way].sum() < SHORT_CUT * self._lengths[self.edges].sum()
        return int(bold[self.blocked[bold].argmax()]) if is_short else None

    def middle(self, edge: int) -> Points:
        return np.asarray(self.reading.points[self.reading.passable.edges[edge]].mean(axis=0))

    def _edges_of(self, nodes: Nodes) -> Nodes:
        return np.flatnonzero(on_route(self.reading.passable.edges, nodes, len(self.reading.points)))

    @cached_property
    def _lengths(self) -> Points:
        """In pitches."""
        reading = self.reading
        tails, heads = reading.points[reading.passable.edges.T]
        lengths = np.hypot(*(tails - heads).T) / reading.pitch
        lengths[len(lengths) - len(reading.rules.jumps) :] = 1  # the jumps are the last edges
        return np.asarray(lengths)

    @cached_property
    def _ruled(self) -> "RuledSearch":
        """It passes a likely wall only where the way to the finish or to a stop has to."""
        from mazevision.maze.ruled_search import RuledSearch  # NetworkX is slow to import

        rules, is_shut = self.reading.rules, self.blocked >= BLOCKED
        for goal in (self.end, *rules.stops) if is_shut.any() else ():
            is_shut[self._edges_of(self._search.route_to(goal))] = False
        return RuledSearch(self.reading.passable.without(is_shut), rules, self.start, self.end)

    @cached_property
    def _doubt(self) -> Points:
        return np.asarray(np.maximum(self.blocked - CLEAR, 0) / (SOLID - CLEAR))

    @cached_property
    def _search(self) -> Search:
        reading = self.reading
        if len(reading.drawn):  # a passage that the user drew from end to end is the route, short or not
            is_drawn = np.isin(np.flatnonzero(reading.blocked < SOLID), reading.drawn)
            found, undrawn = dijkstra(
                reading.passable, self._lengths * np.where(is_drawn, 1e-6, 1), self.start
            )
            if undrawn[self.end] < UNDRAWN:
                return found
        if reading.is_crisp:
            return breadth_first(reading.graph, self.start)
        # Where a maze has few loops, any way round is better than a doubtful passage.
        is_costly = (self.blocked >= BLOCKED) | (reading.loops <= max(1, FEW_LOOPS * reading.cells))
        tolls = TOLL * np.where(is_costly, reading.cells * self._doubt**3, self._doubt**2)
        return dijkstra(reading.passable, self._lengths + tolls, self.start)[0]


def _is_mark_of(reading: Reading, end: int, edges: Nodes, blocked: Points) -> NDArray[np.bool_]:
    """Return for each of these doubtful edges whether what blocks it is only the mark at an end."""
    place, middles = reading.points[end], reading.points[edges].mean(axis=1)
    is_under = np.hypot(*(reading.marks[:, :2] - place).T) < reading.marks[:, 2] + reading.pitch / 8
    is_near = np.hypot(*(middles - place).T) < reading.pitch + reading.marks[is_under, 2].max(initial=0)
    # The likelier an edge is to be a wall, the deeper in the mark it must lie to pass for the mark's ink.
    at_opening = np.isin(edges, reading.openings).any(axis=1)
    margins = reading.pitch * np.interp(np.where(at_opening, 0, blocked), (BLOCKED, SOLID), (0.5, -1))
    # A bar across the corridor, a step from a bare end, is not that end's mark.
    may_be_mark = at_opening | (blocked < BLOCKED) | is_under.any()
    return np.asarray(is_near & may_be_mark & (reading.gaps_to_marks(middles) < margins))
