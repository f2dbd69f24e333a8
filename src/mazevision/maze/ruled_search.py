"""The shortest route that obeys a puzzle's rules, and that walks no corridor twice where that can be done.

It is A* over the corridors between junctions. Its estimate is the length of the shortest walk that may
repeat corridors, which is Held and Karp's recurrence over the stops that are left.
"""

from collections.abc import Iterator
from functools import cache, cached_property
from heapq import heappop, heappush
from itertools import count
from math import inf
from typing import NamedTuple

import numpy as np

from mazevision.maze.graph import Graph, Nodes, length_of, through_nodes, unbranched_runs
from mazevision.maze.rules import Rules

MOST_STEPS = 60_000  # of one search, which is under a second
JUMP = 1e-3  # the length of a jump


class Corridor(NamedTuple):
    """A corridor between two junctions, in one direction."""

    bit: int  # its number, which is the same both ways
    nodes: list[int]
    length: float


Walk = list[Corridor]


class RuledSearch:
    def __init__(self, graph: Graph, rules: Rules, start: int, end: int) -> None:
        import networkx as nx  # slow to import, and few mazes have rules

        self._rules, self._start, self._end = rules, start, end
        self._ways: dict[int, list[Corridor]] = {}
        self._all = 2 ** len(rules.stops) - 1
        self._rest = cache(self._rest_from)
        self._is_cut_short = False
        barred, backwards = set(rules.barred), nx.MultiDiGraph()
        backwards.add_nodes_from(goals := {end, *rules.stops})
        edges = graph.edges[through_nodes(graph, {start, *goals})[graph.edges].all(axis=1)]
        for bit, run in enumerate(unbranched_runs(edges, len(graph.points), {start, end, *rules.nodes})):
            is_jump = len(run) == 2 and rules.is_jump(*run)
            length = JUMP + (0 if is_jump else length_of(graph.points[run]))
            for nodes in (run, run[::-1]):
                if (nodes[0], nodes[1]) not in barred:
                    self._ways.setdefault(nodes[0], []).append(Corridor(bit, nodes, length))
                    backwards.add_edge(nodes[-1], nodes[0], weight=length)
        self._lengths_to = {goal: nx.single_source_dijkstra_path_length(backwards, goal) for goal in goals}
        self._trails = self._find_trails()
        self._trail = next(self._trails, None)

    @property
    def repeats(self) -> bool:
        """Whether no route was found that walks each corridor at most once."""
        return self._trail is None

    @cached_property
    def route(self) -> Nodes:
        """The nodes of the shortest route that obeys the rules; none where there is no such route."""
        walk = self._shortest_walk() if self._trail is None else self._trail
        return np.empty(0, np.int32) if walk is None else self._nodes_of(walk)

    def rival(self, apart: float) -> Nodes | None:
        """Return a second route that differs for over `apart` of its way: empty if none, None if unknown."""
        own = {corridor.bit: corridor.length for corridor in self._trail or ()}
        for trail in self._trails:
            other = {corridor.bit: corridor.length for corridor in trail}
            if sum((own | other)[bit] for bit in own.keys() ^ other.keys()) > apart:
                return self._nodes_of(trail)
        return None if self._is_cut_short or self.repeats else np.empty(0, np.int32)

    def _nodes_of(self, walk: Walk) -> Nodes:
        return np.array([self._start, *(node for corridor in walk for node in corridor.nodes[1:])], np.int32)

    def _next_stops(self, passed: int) -> list[int]:
        """Return the indices of the stops that may come next, given those already passed as bits."""
        left = [at for at in range(len(self._rules.stops)) if not passed >> at & 1]
        return left[:1] if self._rules.is_ordered else left

    def _passed_at(self, node: int, passed: int) -> int:
        """Return the stops that are passed, as bits, on coming to a node."""
        while node in self._lengths_to and (
            here := [at for at in self._next_stops(passed) if self._rules.stops[at] == node]
        ):
            passed |= 1 << here[0]
        return passed

    def _rest_from(self, node: int, passed: int) -> float:
        """Return the length of the shortest walk from a node to the finish, by every stop not yet passed."""
        if passed == self._all:
            return float(self._lengths_to[self._end].get(node, inf))
        stops, lengths_to = ((at, self._rules.stops[at]) for at in self._next_stops(passed)), self._lengths_to
        rests = (lengths_to[stop].get(node, inf) + self._rest(stop, passed | 1 << at) for at, stop in stops)
        return float(min(rests))

    def _shortest_walk(self) -> Walk | None:
        """Return the shortest walk that obeys the rules and may repeat corridors; None if there is none."""
        node, passed, walk = self._start, self._passed_at(self._start, 0), []
        if self._rest(node, passed) == inf:
            return None
        while (node, passed) != (self._end, self._all):
            onward = ((way, self._passed_at(way.nodes[-1], passed)) for way in self._ways[node])
            way, passed = min(onward, key=lambda to: to[0].length + self._rest(to[0].nodes[-1], to[1]))
            walk.append(way)
            node = way.nodes[-1]
        return walk

    def _find_trails(self) -> Iterator[Walk]:
        """Yield the routes that walk no corridor twice, the shortest first."""
        serial, passed = count(), self._passed_at(self._start, 0)
        queue: list[tuple[float, float, int, int, int, Walk]] = [(0, 0, 0, self._start, passed, [])]
        while queue:
            _, behind, _, node, passed, walk = heappop(queue)
            if node == self._end and (passed == self._all or walk):  # a route ends where it meets the finish
                if passed == self._all:
                    yield walk
                continue
            used = {corridor.bit for corridor in walk}
            for way in self._ways.get(node, ()):
                head, now_passed = way.nodes[-1], self._passed_at(way.nodes[-1], passed)
                if way.bit not in used and (rest := self._rest(head, now_passed)) < inf:
                    # Of routes that promise the same, the one that has come furthest goes on.
                    length, step = way.length - behind, next(serial)
                    heappush(queue, (round(length + rest, 2), -length, step, head, now_passed, [*walk, way]))
                    if step > MOST_STEPS:
                        self._is_cut_short = True
                        return
