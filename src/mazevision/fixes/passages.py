"""A passage that the user has drawn, put into a reading. It keeps to the corridors where the line does."""

from dataclasses import replace
from itertools import pairwise

import numpy as np

from mazevision.fixes import extending
from mazevision.fixes.blocking import GRAZE
from mazevision.maze.graph import Floats, Graph, Mask, Nodes, Points, dijkstra, kd_tree, length_of, on_route
from mazevision.maze.polylines import densify, distance_to_segments, points_along
from mazevision.maze.scene import Reading

# In pitches:
STEP = 0.5  # between the points of the line that are put on the graph
OFF_THE_LINE = 0.3  # a corridor whose middle is further off is not the one that was drawn
OFF_THE_GRID = 0.8  # from the middle of the nearest cell
OVERSHOOT = 2  # by which a line may run out of a grid, and only be meant to open its outer wall


def with_passage(reading: Reading, line: Points) -> Reading:
    """Return the reading with a free way along the line. Where it has no floor there, it gains some."""
    if reading.is_blocks:
        return _with_passage_in_blocks(reading, line)
    length, pitch = length_of(line), reading.pitch
    points = points_along(line, np.linspace(0, length, 2 + int(length / (STEP * pitch))))
    distances, nodes = kd_tree(reading.points).query(points)
    if _leaves_the_grid(distances > OFF_THE_GRID * pitch):
        reading = replace(reading, tiling=None)
    if reading.tiling:
        return _connect_stops(_with_openings(reading, nodes, points, distances), nodes)
    to_corridors = [_distance_to_edges(reading.graph, *each) for each in zip(nodes, points, strict=True)]
    is_off = np.array(to_corridors) > OFF_THE_LINE * pitch
    is_outside = distances > reading.clearance[nodes]
    nodes[is_off] = len(reading.points) + np.arange(is_off.sum())
    reading = _connect_stops(extending.with_floor(reading, points[is_off], ()), nodes)
    for tip in (0, -1):
        reading = extending.with_end(reading, int(nodes[tip])) if is_off[tip] and is_outside[tip] else reading
    return reading


def _with_passage_in_blocks(grid: Reading, line: Points) -> Reading:
    """Return a grid of whole blocks with each block under the line made floor."""
    stops = np.array([extending.tile_at(grid, point) for point in densify(line, GRAZE * grid.pitch)])
    elbows = np.column_stack([stops[:-1, 0], stops[1:, 1]])  # no step is from corner to corner
    grid = extending.with_blocks(grid, tiles := np.vstack([stops, elbows]), is_wall=False)
    is_drawn = extending.are_on_tiles(grid, tiles)[grid.edges].all(axis=1)
    return replace(grid, drawn=np.union1d(grid.drawn, np.flatnonzero(is_drawn)))


def _leaves_the_grid(is_out: Mask) -> bool:
    """Return whether a line, some of whose points lie off a grid, does more than overshoot at its tips."""
    if not len(within := np.flatnonzero(~is_out)):
        return False
    overshoot = max(within[0], len(is_out) - 1 - within[-1]) * STEP
    return bool(overshoot > OVERSHOOT or is_out[within[0] : within[-1]].any())


def _with_openings(grid: Reading, nodes: Nodes, points: Points, distances: Floats) -> Reading:
    """Return the grid with a gap wherever one of the points lies in or just beyond its outer wall."""
    is_on_rim = np.bincount(grid.edges.ravel(), minlength=len(grid.points))[nodes] < 4
    for at in np.flatnonzero(is_on_rim & (distances > grid.clearance[nodes])):
        if (step := extending.step_to_outer_wall(grid, nodes[at], points[at])) is not None:
            grid = extending.with_opening(grid, nodes[at], step)
    return grid


def _distance_to_edges(graph: Graph, node: int, point: Points) -> float:
    """Return the distance from a point to the nearest edge of this node, or to the node if it has none."""
    return float(
        distance_to_segments(point, graph.points[node], graph.points[[node, *graph.neighbours(node)]]).min()
    )


def _connect_stops(reading: Reading, stops: Nodes) -> Reading:
    """Return the reading with a free way from each stop to the next: the easiest, or else a new one."""
    middles, reach = kd_tree(reading.points[reading.edges].mean(axis=1)), OFF_THE_LINE * reading.pitch
    is_drawn, links = np.zeros(len(reading.edges), bool), set()
    for tail, head in pairwise(stops.tolist()):
        if tail == head:
            continue
        ends = reading.points[[tail, head]]
        near = np.array(middles.query_ball_point(ends.mean(axis=0), length_of(ends) + reach), int)
        way = _cheapest_path(reading, near, tail, head)
        points = reading.points[reading.edges[way]]
        if len(way) and (reading.tiling or distance_to_segments(points, *ends).max() < reach):
            is_drawn[way] = True
        elif not reading.tiling:
            links.add((min(tail, head), max(tail, head)))
    drawn = np.concatenate([np.flatnonzero(is_drawn), len(is_drawn) + np.arange(len(links))])
    reading = reading.with_blocked(np.where(is_drawn, 0, reading.blocked))
    reading = extending.with_floor(reading, (), sorted(links))
    return replace(reading, drawn=np.union1d(reading.drawn, drawn))


def _cheapest_path(reading: Reading, edges: Nodes, tail: int, head: int) -> Nodes:
    """Return the shortest path from tail to head among these edges, where a wall counts double."""
    nodes, own = np.unique(np.vstack([(tail, head), reading.edges[edges]]), return_inverse=True)
    (first, last), graph = own[0], Graph(reading.points[nodes], own[1:])
    costs = graph.edge_lengths * (1 + reading.blocked[edges])
    way = dijkstra(graph, costs + 1e-6, first)[0].route_to(last)
    return edges[on_route(graph.edges, way, len(nodes))]
