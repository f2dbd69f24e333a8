"""Adding to a reading what a user has drawn and it lacks: openings, floor and ends."""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from mazevision.maze.graph import Mask, Nodes, Points
from mazevision.maze.scene import Candidate, Cues, Reading, Tiling

USERS_OPENING = Cues(opening=1, opening_probability=1, end_probability=1, overview_end_probability=1)


def tile_at(blocks: Reading, point: Points) -> Nodes:
    """Return the row and column of the block under a point, which may lie outside the grid."""
    assert blocks.tiling is not None
    node = blocks.distances(point).argmin()
    steps = np.linalg.solve(_tile_steps(blocks.tiling).T, point - blocks.points[node])
    return np.asarray(blocks.tiling.node_tiles[node] + steps.round().astype(int))


def are_on_tiles(grid: Reading, tiles: Nodes) -> Mask:
    """Return which of a grid's nodes lie on one of these tiles."""
    assert grid.tiling is not None
    return np.isin(grid.tiling.node_tiles @ (1, 1j), tiles @ (1, 1j))


def with_blocks(reading: Reading, tiles: Nodes, *, is_wall: bool) -> Reading:
    """Return a grid of whole blocks with these tiles made wall, or floor. Tiles outside it are ignored."""
    assert reading.tiling is not None
    walls = reading.tiling.walls.copy()
    tiles = np.unique(tiles[((tiles >= 0) & (tiles < walls.shape)).all(axis=1)], axis=0)
    walls[tuple(tiles.T)] = is_wall
    for tile in () if is_wall else tiles:
        reading = _with_node_on_block(reading, tile)
    tiling = reading.tiling
    assert tiling is not None
    is_changed = are_on_tiles(reading, tiles)[reading.edges].any(axis=1)
    is_shut = walls[tuple(tiling.node_tiles.T)][reading.edges].any(axis=1)
    blocked = np.where(is_changed, is_shut, reading.blocked)
    return replace(reading, blocked=blocked, tiling=replace(tiling, walls=walls))


def _with_node_on_block(reading: Reading, tile: Nodes) -> Reading:
    """Return the grid with a node on this block, which a solid one lacks. On the rim it is an entrance."""
    tiling = reading.tiling
    assert tiling is not None
    steps, node = np.abs(tiling.node_tiles - tile).sum(axis=1), len(reading.points)
    if not steps[nearest := steps.argmin()]:
        return reading
    place = reading.points[nearest] + (tile - tiling.node_tiles[nearest]) @ _tile_steps(tiling)
    reading = with_floor(reading, place, [(node, beside) for beside in np.flatnonzero(steps == 1).tolist()])
    reading = replace(reading, tiling=replace(tiling, node_tiles=np.vstack([tiling.node_tiles, tile])))
    return _with_entrance(reading, node) if 0 in tile or (tile + 1 == tiling.walls.shape).any() else reading


def _tile_steps(tiling: Tiling) -> Points:
    """Return the step on the page from a tile to the one below it, and to the one on its right."""
    corner, right, _, below = tiling.corners  # of thin walls, they lie in the middles of the corner tiles
    counts = np.array(tiling.walls.shape) - (0 if tiling.is_blocks else 1)
    return np.asarray(np.array([below - corner, right - corner]) / counts[:, None])


def step_to_outer_wall(reading: Reading, node: int, point: Points) -> Nodes | None:
    """Return the step in rows and columns from a cell towards the point, if an outer wall lies there."""
    if not (tiling := reading.tiling):
        return None
    offset, (corner, right, _, below) = point - reading.points[node], tiling.corners
    along = np.array([axis @ offset / np.hypot(*axis) for axis in (below - corner, right - corner)])
    step = (np.sign(along) * (np.arange(2) == np.abs(along).argmax())).astype(int)
    tile = tiling.node_tiles[node] + step
    is_known = are_on_tiles(reading, np.array([tile, tile + step])).any()
    is_on_wall = reading.corridor_width / 3 < np.abs(along).max() < reading.pitch
    is_in_grid = tile.min() >= 0 and (tile < tiling.walls.shape).all()
    is_cell = (tiling.node_tiles[node] % 2).all()
    return step if is_cell and is_on_wall and is_in_grid and not is_known else None


def with_opening(reading: Reading, cell: int, step: Nodes) -> Reading:
    """Return the grid with a gap in the outer wall of this cell, and a node in the gap."""
    tiling, node = reading.tiling, len(reading.points)
    assert tiling is not None
    tile, walls = tiling.node_tiles[cell] + step, tiling.walls.copy()
    walls[tuple(tile)] = False
    reading = with_floor(reading, reading.points[cell] + step @ _tile_steps(tiling), (node, cell))
    tiling = replace(tiling, walls=walls, node_tiles=np.vstack([tiling.node_tiles, tile]))
    return _with_entrance(replace(reading, tiling=tiling), node)


def _with_entrance(grid: Reading, node: int) -> Reading:
    return replace(with_end(grid, node), openings=np.append(grid.openings, [node]))


def with_floor(reading: Reading, points: ArrayLike, edges: ArrayLike) -> Reading:
    """Return the reading with new nodes at these points and new open edges, numbered after its own."""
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
    """Return the reading with this node as a further candidate end, as plain as any opening."""
    return replace(reading, candidates=(*reading.candidates, Candidate(node, USERS_OPENING)))
