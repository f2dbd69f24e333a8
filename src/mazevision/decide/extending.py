"""Adding to a reading what a user has drawn and it lacks: openings, floor and ends."""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from mazevision.maze.graph import Points
from mazevision.maze.scene import Candidate, Cues, Reading

USERS_OPENING = Cues(opening=1, seen_opening=1, seen_end=1, seen_from_afar=1)


def outer_wall_at(reading: Reading, node: int, point: Points) -> Points | None:
    """Return the step in rows and columns from a cell towards the point, if an outer wall lies there."""
    if not (tiling := reading.tiling):
        return None
    offset, (corner, right, _, below) = point - reading.points[node], tiling.corners
    along = np.array([axis @ offset / np.hypot(*axis) for axis in (below - corner, right - corner)])
    step = (np.sign(along) * (np.arange(2) == np.abs(along).argmax())).astype(int)
    tile = tiling.node_tiles[node] + step
    is_known = any((tiling.node_tiles == own).all(axis=1).any() for own in (tile, tile + step))
    is_on_wall = reading.corridor_width / 3 < np.abs(along).max() < reading.pitch
    is_in_grid = tile.min() >= 0 and (tile < tiling.walls.shape).all()
    is_cell = tiling.is_blocks or (tiling.node_tiles[node] % 2).all()
    return step if is_cell and is_on_wall and is_in_grid and not is_known else None


def with_opening(reading: Reading, cell: int, step: Points) -> Reading:
    """Return the grid with a gap in the outer wall of this cell, and a node in the gap."""
    tiling, node = reading.tiling, len(reading.points)
    assert tiling is not None
    (corner, right, _, below), tile = tiling.corners, tiling.node_tiles[cell] + step.astype(int)
    counts = np.array(tiling.walls.shape) - (not tiling.is_blocks)
    axes = np.array([below - corner, right - corner]) / counts[:, None]
    walls = tiling.walls.copy()
    walls[tuple(tile)] = False
    reading = with_floor(reading, reading.points[cell] + step @ axes, (node, cell))
    return replace(
        with_end(reading, node),
        openings=np.append(reading.openings, [node]),
        tiling=replace(tiling, walls=walls, node_tiles=np.vstack([tiling.node_tiles, tile])),
    )


def with_floor(reading: Reading, points: ArrayLike, edges: ArrayLike) -> Reading:
    """Return the reading with these nodes, and these free edges, after its own."""
    points, edges = np.reshape(points, (-1, 2)), np.reshape(edges, (-1, 2)).astype(reading.edges.dtype)
    return replace(
        reading,
        points=np.vstack([reading.points, points]),
        clearance=np.pad(reading.clearance, (0, len(points)), constant_values=reading.corridor_width / 2),
        edges=np.vstack([reading.edges, edges]),
        blocked=np.pad(reading.blocked, (0, len(edges))),
        barrier=None if reading.barrier is None else np.pad(reading.barrier, (0, len(edges))),
    )


def with_end(reading: Reading, node: int) -> Reading:
    """Return the reading with a plain way in at this node."""
    return replace(reading, candidates=(*reading.candidates, Candidate(node, USERS_OPENING)))
