"""A user's walls and passages, put into a reading. A tap changes one place, a stroke all along it."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from mazevision.decide.extending import outer_wall_at, with_end, with_opening
from mazevision.maze.fixes import WallFix
from mazevision.maze.graph import Nodes, Points, length_of
from mazevision.maze.polylines import densified, off_segments
from mazevision.maze.scene import BLOCKED, NEAR, SOLID, Reading

# In pitches:
REACH = 0.6  # round a tap, that it acts on
GRAZE = 0.15  # a wall that is drawn so near to a passage shuts it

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
        reading = _without_dissents_at(reading, line)
    return reading


def _without_dissents_at(reading: Reading, line: Points) -> Reading:
    """Return the reading less what other looks say of the walls near a fix, where the user's word stands."""
    points, reach = densified(line, reading.pitch), reading.within(*NEAR)
    kept = tuple(
        each
        for each in reading.dissents
        if each.kind == "other end" or np.hypot(*(points - each.place).T).min() > reach
    )
    return reading if len(kept) == len(reading.dissents) else replace(reading, dissents=kept)


def _blocked(reading: Reading, point: Points) -> Reading:
    """Return the reading with the nearest passage shut; on a grid's node, every way into that node."""
    if not reading.holds(point):
        return reading
    if _is_blocks(reading):
        return _with_blocks(reading, reading.distances(point).argmin(0, keepdims=True), is_wall=True)
    return reading.with_blocked(np.where(_edges_at(reading, point), 1, reading.blocked))


def _opened(reading: Reading, point: Points, as_read: Points) -> Reading:
    """Return the reading with the passage at this point cleared, or the wall there gone."""
    node = reading.nearest_node(point)
    if (step := outer_wall_at(reading, node, point)) is not None:
        return with_opening(reading, node, step)
    if _is_blocks(reading):
        nodes = reading.distances(point).argmin(0, keepdims=True)
        return _with_blocks(reading, nodes, is_wall=False) if reading.holds(point) else reading
    gaps, is_way = _gaps(reading, point), np.pad(as_read, (0, len(reading.edges) - len(as_read))) < BLOCKED
    blocked = np.where(_edges_at(reading, point) & is_way & (gaps < 2 * REACH), 0, reading.blocked)
    wall = int(np.where(is_way, np.inf, gaps).argmin())
    to_floor = (
        off_segments(point, *reading.points[reading.edges[is_way].T]).min(initial=np.inf) / reading.pitch
    )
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
        return _with_blocks(reading, _blocks_along(reading, line), is_wall=True)
    is_crossed = _crossed(reading, line)
    if not is_crossed.any():  # a short dash, as a finger makes for a tap
        return _blocked(reading, line.mean(axis=0))
    return reading.with_blocked(np.where(is_crossed, 1, reading.blocked))


def _opened_along(reading: Reading, line: Points) -> Reading:
    if _is_blocks(reading):
        nodes = _blocks_along(reading, line)
        drawn = np.flatnonzero(np.isin(reading.edges, nodes).all(axis=1))
        return replace(_with_blocks(reading, nodes, is_wall=False), drawn=np.union1d(reading.drawn, drawn))
    from mazevision.decide.passages import with_passage  # SciPy is slow to import

    return with_passage(reading, line)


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


def _blocks_along(reading: Reading, line: Points) -> Nodes:
    """Return the blocks under a line, with a step wherever it goes from corner to corner."""
    from scipy.spatial import KDTree  # slow to import

    points = densified(line, GRAZE * reading.pitch)
    points = np.vstack([points, np.column_stack([points[:-1, 0], points[1:, 1]])])
    gaps, nodes = KDTree(reading.points).query(points)
    return np.asarray(nodes[gaps < reading.corridor_width])


def _edges_at(reading: Reading, point: Points) -> Mask:
    """Return the edges that a tap means: on a grid a doorway or a cell, and else the corridor's width."""
    gaps, spans = _gaps(reading, point), np.hypot(*(reading.points - point).T)
    if reading.tiling and gaps.min() * reading.pitch < spans.min():
        return np.asarray(np.arange(len(gaps)) == gaps.argmin())
    is_meant = np.asarray((reading.edges == spans.argmin()).any(axis=1))
    if not reading.tiling:
        is_meant |= off_segments(point, *reading.points[reading.edges.T]) < REACH * reading.corridor_width
    is_meant[reading.tunnels] = gaps[reading.tunnels] < REACH
    return is_meant


def _crossed(reading: Reading, line: Points) -> Mask:
    """Return the edges that a line crosses or grazes."""
    from scipy.spatial import KDTree  # slow to import

    graze, (tails, heads) = GRAZE * reading.pitch, reading.points[reading.edges.T]
    stroke, lengths = KDTree(densified(line, graze)), np.hypot(*(tails - heads).T)
    is_crossed = (
        stroke.query((tails + heads) / 2, distance_upper_bound=lengths.max())[0] < lengths / 2 + graze
    )
    samples = np.linspace(tails[is_crossed], heads[is_crossed], 2 + int(lengths.max() / graze))
    is_crossed[is_crossed] = stroke.query(samples)[0].min(axis=0) < graze
    return np.asarray(is_crossed)


def _gaps(reading: Reading, point: Points) -> Points:
    """Return the distance from the point to the middle of each edge, in pitches."""
    middles = (reading.points[reading.edges[:, 0]] + reading.points[reading.edges[:, 1]]) / 2
    return np.asarray(np.hypot(*(middles - point).T) / reading.pitch)
