"""A passage that the user has drawn, put into a reading. It keeps to the corridors where the line does."""

from dataclasses import replace
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from scipy.spatial import KDTree

from mazevision.fixes.extending import outer_wall_at, with_end, with_floor, with_opening
from mazevision.maze.graph import Graph, Nodes, Points, dijkstra, length_of, on_route
from mazevision.maze.polylines import off_segments, points_along
from mazevision.maze.scene import Reading

# In pitches:
STEP = 0.5  # between the points of the line that are put on the graph
OFF_THE_LINE = 0.3  # a corridor whose middle is further off is not the one that was drawn
OFF_THE_GRID = 0.8  # from the middle of the nearest cell
OVERSHOOT = 2  # by which a line may run out of a grid, and only be meant to open its outer wall


def with_passage(reading: Reading, line: Points) -> Reading:
    """Return the reading with a free way along the line. Where it has no floor there, it gains some."""
    length, pitch = length_of(line), reading.pitch
    points = points_along(line, np.linspace(0, length, 2 + int(length / (STEP * pitch))))
    spans, nodes = KDTree(reading.points).query(points)
    if _leaves(spans > OFF_THE_GRID * pitch):
        reading = replace(reading, tiling=None)
    if reading.tiling:
        return _joined(_with_openings(reading, nodes, points, spans), nodes)
    is_off = np.array(
        [
            _off_ways(reading.graph, node, point) > OFF_THE_LINE * pitch
            for node, point in zip(nodes, points, strict=True)
        ]
    )
    is_outside = spans > reading.clearance[nodes]
    nodes[is_off] = len(reading.points) + np.arange(is_off.sum())
    reading = _joined(with_floor(reading, points[is_off], ()), nodes)
    for tip in (0, -1):
        reading = with_end(reading, int(nodes[tip])) if is_off[tip] and is_outside[tip] else reading
    return reading


def _leaves(is_out: NDArray[np.bool_]) -> bool:
    """Return whether a line needs floor that a grid lacks. It may begin or end just outside."""
    if not len(within := np.flatnonzero(~is_out)):
        return False
    overshoot = max(within[0], len(is_out) - 1 - within[-1]) * STEP
    return bool(overshoot > OVERSHOOT or is_out[within[0] : within[-1]].any())


def _with_openings(grid: Reading, nodes: Nodes, points: Points, spans: Points) -> Reading:
    """Return the grid with a gap wherever one of the points lies in or just beyond its outer wall."""
    is_on_rim = np.bincount(grid.edges.ravel(), minlength=len(grid.points))[nodes] < 4
    for at in np.flatnonzero(is_on_rim & (spans > grid.clearance[nodes])):
        if (step := outer_wall_at(grid, nodes[at], points[at])) is not None:
            grid = with_opening(grid, nodes[at], step)
    return grid


def _off_ways(ways: Graph, node: int, point: Points) -> float:
    """Return the distance from the point to a node, or to the nearest way out of it."""
    return float(off_segments(point, ways.points[node], ways.points[[node, *ways.neighbours(node)]]).min())


def _joined(reading: Reading, stops: Nodes) -> Reading:
    """Return the reading with a free way from each stop to the next: the easiest, or else a new one."""
    middles, reach = KDTree(reading.points[reading.edges].mean(axis=1)), OFF_THE_LINE * reading.pitch
    is_drawn, links = np.zeros(len(reading.edges), bool), set()
    for tail, head in pairwise(stops.tolist()):
        if tail == head:
            continue
        ends = reading.points[[tail, head]]
        near = np.array(middles.query_ball_point(ends.mean(axis=0), length_of(ends) + reach), int)
        way = _easiest_way(reading, near, tail, head)
        if len(way) and (
            reading.tiling or off_segments(reading.points[reading.edges[way]], *ends).max() < reach
        ):
            is_drawn[way] = True
        elif not reading.tiling:
            links.add((min(tail, head), max(tail, head)))
    drawn = np.concatenate([np.flatnonzero(is_drawn), len(is_drawn) + np.arange(len(links))])
    reading = reading.with_blocked(np.where(is_drawn, 0, reading.blocked))
    reading = with_floor(reading, (), sorted(links))
    return replace(reading, drawn=np.union1d(reading.drawn, drawn))


def _easiest_way(reading: Reading, edges: Nodes, tail: int, head: int) -> Nodes:
    """Return those of the edges that lead from one node to the other. A wall counts double."""
    nodes, own = np.unique(np.vstack([(tail, head), reading.edges[edges]]), return_inverse=True)
    (first, last), graph = own[0], Graph(reading.points[nodes], own[1:])
    costs = np.hypot(*np.subtract(*graph.points[graph.edges.T]).T) * (1 + reading.blocked[edges])
    way = dijkstra(graph, costs + 1e-6, first)[0].route_to(last)
    return edges[on_route(graph.edges, way, len(nodes))]
