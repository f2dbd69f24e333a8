"""A maze as places joined by passages, and searches over it."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from heapq import heappop, heappush
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Point = tuple[float, float]  # x, y
Box = tuple[float, float, float, float]  # left, top, right, bottom
Mask = NDArray[np.bool_]
Nodes = NDArray[np.integer[Any]]
Points = NDArray[np.floating[Any]]  # x and y along the last axis
Floats = NDArray[np.floating[Any]]  # probabilities, lengths, weights and the like
Matrix = NDArray[np.floating[Any]]  # a transform of points
Pixels = NDArray[Any]  # OpenCV's stubs do not keep dtypes


@dataclass(frozen=True, eq=False)
class Graph:
    points: Points  # (nodes, 2): where each node lies, as x and y
    edges: Nodes  # (edges, 2): each passage once

    @cached_property
    def adjacency(self) -> tuple[Nodes, Nodes]:
        """Offsets and neighbours: those of node n are neighbours[offsets[n] : offsets[n + 1]]."""
        tails = self.edges.ravel()
        offsets = np.zeros(len(self.points) + 1, np.int32)
        np.add.at(offsets[1:], tails, np.int32(1))
        heads = self._ends_by_node ^ 1  # the other end of the same edge
        return offsets.cumsum(dtype=np.int32), tails[heads].astype(np.int32, copy=False)

    @cached_property
    def _ends_by_node(self) -> Nodes:
        """The indices into the flattened edges that sort them by node."""
        return np.argsort(self.edges.ravel(), kind="stable").astype(np.int32)

    @property
    def edge_lengths(self) -> Floats:
        return distances_to(*self.points[self.edges.T])

    def without(self, closed: Mask) -> "Graph":
        """Return the graph without the edges at which the mask is true."""
        return Graph(self.points, np.compress(~closed, self.edges, axis=0)) if closed.any() else self

    def neighbours(self, node: int) -> Nodes:
        offsets, neighbours = self.adjacency
        return neighbours[offsets[node] : offsets[node + 1]]


@dataclass(frozen=True, eq=False)
class Search:
    """Everything that can be reached from one node."""

    order: Nodes  # nearest first, beginning with the source
    parents: Nodes  # for each node, the one before it; negative for the source and the unreached

    def reaches(self, node: int) -> bool:
        return bool(node == self.order[0] or self.parents[node] >= 0)

    def route_to(self, node: int) -> Nodes:
        """Return the nodes of a shortest route from the source to this node; none if it is not reached."""
        route = [node] if self.reaches(node) else []
        parent_of = self.parents.data
        while route and (node := parent_of[node]) >= 0:
            route.append(node)
        return np.array(route[::-1], np.int32)

    def visited_until(self, node: int) -> Nodes:
        """Return the nodes that the search saw up to and including this one."""
        return self.order[: int(np.argmax(self.order == node)) + 1] if self.reaches(node) else self.order


def breadth_first(graph: Graph, source: int) -> Search:
    """Return the breadth-first search from a node."""
    # Views of flat arrays: lists would take ten times the memory, and importing SciPy longer than this does.
    order, parents = np.empty(len(graph.points), np.int32), np.full(len(graph.points), -1, np.int32)
    offsets, neighbours, queue, parent_of = (part.data for part in (*graph.adjacency, order, parents))
    queue[0] = parent_of[source] = source
    visited, found = 0, 1
    while visited < found:
        node = queue[visited]
        visited += 1
        for neighbour in neighbours[offsets[node] : offsets[node + 1]]:
            if parent_of[neighbour] < 0:
                parent_of[neighbour] = node
                queue[found] = neighbour
                found += 1
    parents[source] = -1
    return Search(order[:found], parents)


def dijkstra(graph: Graph, costs: Floats, source: int) -> tuple[Search, Floats]:
    """Return Dijkstra's search, where each edge has a cost, and the cost of reaching each node."""
    from scipy.sparse import csgraph, csr_array  # slow to import, and a clean grid never needs it

    (offsets, neighbours), count = graph.adjacency, len(graph.points)
    matrix = csr_array((costs[graph._ends_by_node // 2], neighbours, offsets), (count, count))
    totals, parents = csgraph.dijkstra(matrix, indices=source, return_predecessors=True)
    return Search(np.argsort(totals)[: np.isfinite(totals).sum()], parents), totals


def is_within_walk(graph: Graph, source: int, target: int, reach: float) -> bool:
    """Return whether a walk shorter than `reach` joins two nodes. Only what is that near is searched."""
    queue, seen = [(0.0, source)], set()
    while queue and queue[0][0] < reach:
        walked, node = heappop(queue)
        if node == target:
            return True
        if node not in seen:
            seen.add(node)
            for beside in graph.neighbours(node).tolist():
                heappush(queue, (walked + math.dist(*graph.points[[node, beside]]), beside))
    return False


def components(graph: Graph) -> Nodes:
    """Return for each node the label of its connected component, which is the lowest node in that."""
    roots = np.arange(len(graph.points), dtype=np.int32)
    tails, heads = graph.edges.T
    while len(tails):
        roots[np.maximum(tails, heads)] = np.minimum(tails, heads)
        while not np.array_equal(higher := roots.take(roots), roots):
            roots = higher
        tails, heads = roots.take(tails), roots.take(heads)
        apart = tails != heads
        tails, heads = tails[apart], heads[apart]
    return roots


def unbranched_runs(edges: Nodes, node_count: int, ends: Iterable[int] = ()) -> Iterator[list[int]]:
    """Yield the nodes along each chain of edges between two junctions, dead ends or given `ends`."""
    tails = edges.ravel()  # steps 2n and 2n + 1 are edge n's two ways
    is_plain = np.bincount(tails, minlength=node_count) == 2
    is_plain[list(ends)] = False
    through = np.flatnonzero(is_plain[tails])
    one, other = through[np.argsort(tails[through], kind="stable")].reshape(-1, 2).T
    onward = np.full(len(tails), -1)
    onward[one ^ 1], onward[other ^ 1] = other, one

    tail_of, next_of, is_walked = tails.tolist(), onward.tolist(), bytearray(len(edges))
    for step in chain(np.flatnonzero(~is_plain[tails]).tolist(), one.tolist()):  # the latter for bare rings
        nodes = [tail_of[step]]
        while step >= 0 and not is_walked[step // 2]:
            is_walked[step // 2] = True
            nodes.append(tail_of[step ^ 1])
            step = next_of[step]
        if len(nodes) > 1:
            yield nodes


def through_nodes(graph: Graph, kept: Iterable[int]) -> Mask:
    """Return which nodes are left once all dead ends are pruned, but for the ways to the `kept` nodes."""
    degrees = np.diff(graph.adjacency[0])
    degrees[list(kept)] = len(graph.edges) + 2
    tips, left = np.flatnonzero(degrees == 1).tolist(), degrees.tolist()
    while tips:
        left[tip := tips.pop()] = 0
        for beside in graph.neighbours(tip).tolist():
            left[beside] -= 1
            if left[beside] == 1:
                tips.append(beside)
    return np.array(left) > 1


def distances_to(points: Points, other: Points | Point) -> Floats:
    """Return the distance from each of the points to one other point, or to its like in a second array."""
    return np.asarray(np.hypot(*(points - other).T))


def kd_tree(points: Points, **options: bool) -> Any:
    """Return SciPy's tree for finding the nearest of these points."""
    from scipy.spatial import KDTree  # slow to import, and a clean grid never needs it

    return KDTree(points, **options)


def as_points(points: ArrayLike, decimals: int = 1) -> tuple[Point, ...]:
    """Return an array of points as plain tuples, rounded for a record."""
    return tuple(zip(*np.asarray(points, float).round(decimals).T.tolist(), strict=True))


def length_of(line: Points) -> float:
    return float(np.hypot(*np.diff(line, axis=0).T).sum())


def on_route(edges: Nodes, route: Nodes, node_count: int) -> Mask:
    """Return which of the edges a route, given as its nodes, walks along."""
    position = np.full(node_count, -2, np.int32)
    position[route] = np.arange(len(route))
    if np.count_nonzero(position >= 0) < len(route):  # under a rule, a route may come to a node twice
        steps = np.sort(np.column_stack([route[:-1], route[1:]]))
        return np.isin(np.sort(edges) @ (node_count, 1), steps @ (node_count, 1))
    return np.asarray(np.abs(position.take(edges[:, 0]) - position.take(edges[:, 1])) == 1)


def avoidable_steps(graph: Graph, route: Nodes) -> Mask:
    """Return for each step of a route, whether there is a way round it."""
    others = graph.edges[~on_route(graph.edges, route, len(graph.points))]
    regions = components(Graph(graph.points, others))[route]
    last_seen = np.zeros(len(graph.points), np.int32)
    np.maximum.at(last_seen, regions, np.arange(len(route), dtype=np.int32))
    return np.asarray(np.maximum.accumulate(last_seen[regions])[:-1] > np.arange(len(route) - 1))


def box_of(points: Points, margin: float = 0) -> Box:
    """Return the left, top, right and bottom of the points."""
    left, top, right, bottom = np.hstack([points.min(axis=0) - margin, points.max(axis=0) + margin]).tolist()
    return left, top, right, bottom


def in_box(points: Points, box: Box) -> Mask:
    return np.asarray(((points >= box[:2]) & (points <= box[2:])).all(axis=-1))


def boxes_meet(one: Box, other: Box) -> bool:
    """Return whether two boxes overlap or touch."""
    return one[0] <= other[2] and other[0] <= one[2] and one[1] <= other[3] and other[1] <= one[3]
