"""A user's walls and passages, put into a reading. A tap changes one place, a stroke all along it."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from mazevision.decide.extending import outer_wall_at, with_end, with_link, with_node, with_opening
from mazevision.maze.fixes import WallFix
from mazevision.maze.graph import Graph, Nodes, Points, cheapest, length_of, on_route
from mazevision.maze.polylines import densified, points_along
from mazevision.maze.scene import BLOCKED, SOLID, Reading

# In pitches:
REACH = 0.6  # round a tap, that it acts on
GRAZE = 0.15  # a wall that is drawn so near to a passage shuts it
WAYPOINTS = 0.5  # apart, along a passage that is drawn
OFF_THE_LINE, OFF_THE_GRID = 0.25, 0.8  # from the middle of the nearest corridor, and of the nearest cell
OVERSHOOT = 2  # by which a stroke may run out of a grid, and only be meant to open its outer wall

DETOUR = 1.5  # times the straight way; a longer one is not what a stroke means
LIKENESS = 0.08  # the least by which a barrier must stand out from the floor, to be learned from
LEARNED = SOLID - 0.01  # a wall like the user's is passed only where there is no other way, and with a doubt

Mask = NDArray[np.bool_]


def fixed(reading: Reading, fixes: Sequence[WallFix]) -> Reading:
    """Return the reading with each fix made in turn, so that the later wins. Its nodes keep their numbers."""
    lines = [np.array(fix.line, float) for fix in fixes]
    strokes = [line for line, fix in zip(lines, fixes, strict=True) if fix.is_wall and len(line) > 1]
    as_read, reading = reading.blocked, _with_walls_like(reading, strokes)
    for line, fix in zip(lines, fixes, strict=True):
        if length_of(line) >= GRAZE * reading.pitch:
            reading = _blocked_along(reading, line) if fix.is_wall else _opened_along(reading, line)
        else:
            reading = _blocked(reading, line[0]) if fix.is_wall else _opened(reading, line[0], as_read)
    return reading


def _blocked(reading: Reading, point: Points) -> Reading:
    """Return the reading with the nearest passage shut; on a grid's node, every way into that node."""
    if not reading.holds(point):
        return reading
    if _is_blocks(reading):
        return _with_blocks(reading, _nodes_at(reading, point[None]), is_wall=True)
    return reading.with_blocked(np.where(_edges_at(reading, point), 1, reading.blocked))


def _opened(reading: Reading, point: Points, as_read: Points) -> Reading:
    """Return the reading with the passage at this point cleared, or the wall there gone."""
    node = reading.nearest_node(point)
    if (step := outer_wall_at(reading, node, point)) is not None:
        return with_opening(reading, node, step)
    if _is_blocks(reading):
        nodes = _nodes_at(reading, point[None])
        return _with_blocks(reading, nodes, is_wall=False) if reading.holds(point) else reading
    gaps, is_way = _gaps(reading, point), np.pad(as_read, (0, len(reading.edges) - len(as_read))) < BLOCKED
    blocked = np.where(_edges_at(reading, point) & is_way & (gaps < 2 * REACH), 0, reading.blocked)
    wall = int(np.where(is_way, np.inf, gaps).argmin())
    to_floor = _distances(reading, point, np.flatnonzero(is_way)).min(initial=np.inf)
    # A tap in the middle of a corridor means that corridor, and not the wall beside it.
    if gaps[wall] < min(REACH, 2 * to_floor):
        blocked[wall] = 0
    elif (
        not reading.tiling and gaps[wall] >= REACH and 0 <= reading.distances(point)[node] + 1 < reading.pitch
    ):
        reading = with_end(reading, node)
    return reading.with_blocked(blocked)


def _blocked_along(reading: Reading, line: Points) -> Reading:
    if _is_blocks(reading):
        return _with_blocks(reading, _nodes_along(reading, line), is_wall=True)
    is_crossed = _crossed(reading, line)
    if not is_crossed.any():  # a short dash, as a finger makes for a tap
        return _blocked(reading, line.mean(axis=0))
    return reading.with_blocked(np.where(is_crossed, 1, reading.blocked))


def _opened_along(reading: Reading, line: Points) -> Reading:
    """Return the reading with a passage along the line. Where it has no floor there, it gains some."""
    length = length_of(line)
    points = points_along(line, np.linspace(0, length, 2 + int(length / (WAYPOINTS * reading.pitch))))
    if reading.tiling and _leaves_grid(reading, points):
        reading = replace(reading, tiling=None)
    if _is_blocks(reading):
        nodes = _nodes_along(reading, line)
        return _with_drawn(
            _with_blocks(reading, nodes, is_wall=False), np.isin(reading.edges, nodes).all(axis=1)
        )
    as_read, stops = reading, []
    grain = np.median(np.hypot(*np.subtract(*reading.points[reading.edges.T]).T))
    for point in points:
        spans = np.hypot(*(as_read.points - point).T)
        node = int(spans.argmin())
        if (
            spans[node] > as_read.clearance[node]
            and (step := outer_wall_at(reading, node, point)) is not None
        ):
            reading = with_opening(reading, node, step)
        elif not reading.tiling and spans[node] > max(OFF_THE_LINE * reading.pitch, OFF_THE_GRID * grain):
            reading, node = with_node(reading, point), len(reading.points)
        stops.append(node)
    for tail, head in pairwise(stops):
        reading = reading if tail == head else _joined(reading, tail, head)
    for tip in {stops[0], stops[-1]} - set(range(len(as_read.points))):
        reading = reading if as_read.distances(reading.points[tip]).min() < 0 else with_end(reading, tip)
    return reading


def _leaves_grid(reading: Reading, points: Points) -> bool:
    """Return whether a stroke needs floor that the grid lacks. It may begin or end just outside."""
    is_out = np.array(
        [np.hypot(*(reading.points - at).T).min() > OFF_THE_GRID * reading.pitch for at in points]
    )
    within = np.flatnonzero(~is_out)
    if not len(within):
        return False
    overshoot = max(within[0], len(points) - 1 - within[-1]) * WAYPOINTS
    return bool(overshoot > OVERSHOOT or is_out[within[0] : within[-1]].any())


def _with_drawn(reading: Reading, is_drawn: Mask) -> Reading:
    return replace(reading, drawn=np.union1d(reading.drawn, np.flatnonzero(is_drawn)))


def _joined(reading: Reading, tail: int, head: int) -> Reading:
    """Return the reading with a free way between two nodes that are close: the easiest, or else a new one."""
    ends = reading.points[[tail, head]]
    longest = DETOUR * length_of(ends) + reading.corridor_width / 4
    near = np.flatnonzero(_gaps(reading, ends.mean(axis=0)) * reading.pitch < longest)
    edges = reading.edges[near]
    lengths = np.hypot(*np.subtract(*reading.points[edges.T]).T)
    found, _ = cheapest(Graph(reading.points, edges), lengths * (1 + reading.blocked[near]) + 1e-6, tail)
    way = found.route_to(head)
    if len(way) and length_of(reading.points[way]) < longest:
        is_on_way = on_route(reading.edges, way, len(reading.points))
        return _with_drawn(reading.with_blocked(np.where(is_on_way, 0, reading.blocked)), is_on_way)
    if reading.tiling:
        return reading
    return replace(with_link(reading, tail, head), drawn=np.append(reading.drawn, len(reading.edges)))


def _with_walls_like(reading: Reading, strokes: Sequence[Points]) -> Reading:
    """Return the reading with a wall wherever the page looks as it does under a wall that was drawn."""
    barrier, is_passable = reading.barrier, reading.blocked < SOLID
    if barrier is None or not strokes or not is_passable.any():
        return reading
    floor, blocked = (
        np.median(barrier[is_passable & (barrier <= barrier[is_passable].mean())]),
        reading.blocked,
    )
    for line in strokes:
        under = barrier[_crossed(reading, line) & is_passable]
        if len(under := under[under > floor + LIKENESS]):
            strength = np.median(under)
            # Ruled lines and a floor's pattern are barriers too, but weaker ones.
            weaker = barrier[is_passable & (barrier < strength - LIKENESS)]
            is_alike = is_passable & (barrier > (strength + np.quantile(weaker, 0.75)) / 2)
            blocked = np.where(is_alike, np.maximum(blocked, LEARNED), blocked)
    return reading.with_blocked(blocked)


def _is_blocks(reading: Reading) -> bool:
    return bool(reading.tiling and reading.tiling.is_blocks)


def _with_blocks(reading: Reading, nodes: Nodes, *, is_wall: bool) -> Reading:
    """Return a grid of whole blocks with these ones made wall, or floor."""
    tiling = reading.tiling
    assert tiling is not None
    walls = tiling.walls.copy()
    walls[tuple(tiling.node_tiles[nodes].T)] = is_wall
    is_shut = walls[tuple(tiling.node_tiles.T)][reading.edges].any(axis=1)
    blocked = np.where(np.isin(reading.edges, nodes).any(axis=1), is_shut, reading.blocked)
    return replace(reading, blocked=blocked, tiling=replace(tiling, walls=walls))


def _nodes_along(reading: Reading, line: Points) -> Nodes:
    """Return the blocks under a line, with a step wherever it goes from corner to corner."""
    points = densified(line, reading.pitch / 4)
    points = np.vstack([points, np.column_stack([points[:-1, 0], points[1:, 1]])])
    return _nodes_at(
        reading, points[[reading.distances(point).min() < reading.pitch / 4 for point in points]]
    )


def _nodes_at(reading: Reading, points: Points) -> Nodes:
    return np.array([reading.distances(point).argmin() for point in points], int)


def _edges_at(reading: Reading, point: Points) -> Mask:
    """Return the edges that a tap means: on a grid a doorway or a cell, and else the corridor's width."""
    gaps, spans = _gaps(reading, point), np.hypot(*(reading.points - point).T)
    if reading.tiling and gaps.min() * reading.pitch < spans.min():
        return np.asarray(np.arange(len(gaps)) == gaps.argmin())
    near = spans <= max(spans.min(), reading.corridor_width * REACH * (not reading.tiling))
    is_meant = np.asarray(near[reading.edges].any(axis=1))
    is_meant[reading.tunnels] = gaps[reading.tunnels] < REACH
    return is_meant


def _crossed(reading: Reading, line: Points) -> Mask:
    """Return the edges that a line crosses or grazes."""
    from scipy.spatial import KDTree  # slow to import

    graze, (tails, heads) = GRAZE * reading.pitch, reading.points[reading.edges.T]
    points = densified(line, graze)
    gaps, _ = KDTree(points).query((tails + heads) / 2)
    near = np.flatnonzero(gaps < np.hypot(*(tails - heads).T) / 2 + graze)
    is_crossed = np.zeros(len(reading.edges), bool)
    for point in points:
        is_crossed[near] |= _distances(reading, point, near) < GRAZE
    return is_crossed


def _gaps(reading: Reading, point: Points) -> Points:
    """Return the distance from the point to the middle of each edge, in pitches."""
    middles = (reading.points[reading.edges[:, 0]] + reading.points[reading.edges[:, 1]]) / 2
    return np.asarray(np.hypot(*(middles - point).T) / reading.pitch)


def _distances(reading: Reading, point: Points, edges: Nodes) -> Points:
    """Return the distance from the point to the nearest part of each of these edges, in pitches."""
    tails, heads = reading.points[reading.edges[edges].T]
    steps = heads - tails
    shares = np.clip(((point - tails) * steps).sum(axis=1) / ((steps**2).sum(axis=1) + 1e-9), 0, 1)
    return np.asarray(np.hypot(*(tails + shares[:, None] * steps - point).T) / reading.pitch)
