"""A user's opened and blocked places, put into a reading."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from mazevision.maze.graph import Points
from mazevision.maze.scene import BLOCKED, Candidate, Cues, Reading

REACH = 0.6  # pitches round a tap that it acts on
USERS_OPENING = Cues(opening=1, seen_opening=1, seen_end=1, seen_from_afar=1)


def fixed(reading: Reading, opened: Sequence[Points], blocked: Sequence[Points]) -> Reading:
    """Return the reading with no wall at each opened point, and no way past each blocked one."""
    for point in opened:
        reading = _opened(reading, point)
    for point in blocked:
        reading = _blocked(reading, point)
    return reading


def _gaps(reading: Reading, point: Points) -> Points:
    """Return the distance from the point to the middle of each edge, in pitches."""
    middles = (reading.points[reading.edges[:, 0]] + reading.points[reading.edges[:, 1]]) / 2
    return np.asarray(np.hypot(*(middles - point).T) / reading.pitch)


def _opened(reading: Reading, point: Points) -> Reading:
    """Return the reading without the nearest wall. Where that is the outer wall, it has a new opening."""
    gaps, blocked = _gaps(reading, point), reading.blocked.copy()
    if reading.tiling:
        nearest = int(gaps.argmin())
    else:
        nearest = int(np.where(blocked >= BLOCKED, gaps, np.inf).argmin())
        blocked[(gaps < REACH) & (blocked < BLOCKED)] = 0
    node = reading.nearest_node(point)
    if reading.tiling and (gap := _outer_wall_at(reading, node, point)) is not None:
        return _with_opening(reading, node, gap)
    if gaps[nearest] < REACH:
        blocked[nearest] = 0
    elif 0 <= reading.distances(point)[node] + 1 < reading.pitch:
        reading = replace(reading, candidates=(*reading.candidates, Candidate(node, USERS_OPENING)))
    return reading.with_blocked(blocked)


def _outer_wall_at(reading: Reading, node: int, point: Points) -> Points | None:
    """Return the step in rows and columns from a cell towards the point, if an outer wall lies there."""
    tiling = reading.tiling
    assert tiling is not None
    offset, (corner, right, _, below) = point - reading.points[node], tiling.corners
    along = np.array([axis @ offset / np.hypot(*axis) for axis in (below - corner, right - corner)])
    step = (np.sign(along) * (np.arange(2) == np.abs(along).argmax())).astype(int)
    tile = tiling.node_tiles[node] + step
    is_known = any((tiling.node_tiles == own).all(axis=1).any() for own in (tile, tile + step))
    is_on_wall = reading.corridor_width / 3 < np.abs(along).max() < reading.pitch
    return (
        step
        if is_on_wall and not is_known and tile.min() >= 0 and (tile < tiling.walls.shape).all()
        else None
    )


def _with_opening(reading: Reading, cell: int, step: Points) -> Reading:
    """Return the grid with a gap in the outer wall of this cell, and a node in the gap."""
    tiling, node = reading.tiling, len(reading.points)
    assert tiling is not None
    (corner, right, _, below), tile = tiling.corners, tiling.node_tiles[cell] + step.astype(int)
    axes = (
        np.array([below - corner, right - corner])
        / (np.array(tiling.walls.shape) - (not tiling.is_blocks))[:, None]
    )
    walls = tiling.walls.copy()
    walls[tuple(tile)] = False
    return replace(
        reading,
        points=np.vstack([reading.points, reading.points[cell] + step @ axes]),
        edges=np.vstack([reading.edges, (node, cell)]),
        blocked=np.append(reading.blocked, 0),
        barrier=None if reading.barrier is None else np.append(reading.barrier, 0),
        clearance=np.append(reading.clearance, reading.clearance[cell]),
        openings=np.append(reading.openings, node),
        tiling=replace(tiling, walls=walls, node_tiles=np.vstack([tiling.node_tiles, tile])),
        candidates=(*reading.candidates, Candidate(node, USERS_OPENING)),
    )


def _blocked(reading: Reading, point: Points) -> Reading:
    """Return the reading with the nearest passage shut; on a grid's node, every way into that node."""
    gaps, blocked = _gaps(reading, point), reading.blocked.copy()
    if not reading.holds(point):
        return reading
    spans = np.hypot(*(reading.points - point).T)
    if reading.tiling and not reading.tiling.is_blocks and gaps.min() * reading.pitch < spans.min():
        blocked[gaps.argmin()] = 1
    else:  # the whole width of the corridor, and any faint way round the new wall
        near = spans <= max(spans.min(), reading.corridor_width * REACH * (not reading.tiling))
        is_shut = near[reading.edges].any(axis=1)
        is_shut[reading.tunnels] = gaps[reading.tunnels] < REACH
        blocked[is_shut] = 1
    return reading.with_blocked(blocked)
