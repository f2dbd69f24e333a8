"""A grid of tiles as exact straight lines."""

from collections.abc import Sequence

import cv2
import numpy as np

from mazevision.maze.clean_maze import CleanMaze, DrawnEnd
from mazevision.maze.graph import Mask, Nodes, Points
from mazevision.maze.polylines import turning_points
from mazevision.maze.solution import Grid, Tile
from mazevision.maze.tiles import walls_of

WALLED_RIM = 0.75  # of the blocks round its edge; a map with fewer has no outer wall, and gets a frame
STEPS = (0, -1), (0, 1), (-1, 0), (1, 0)  # in rows and columns


def clean_grid(grid: Grid, other_routes: Sequence[Nodes] = ()) -> CleanMaze:
    """Return the grid with a line for each wall between cells, or with the outlines of its blocks."""
    tiles = walls_of(grid)
    has_cells = len(tiles) == 2 * grid.rows + 1 and (grid.corners is not None or _has_its_posts(tiles))
    if has_cells:
        lines, solids, outside = _walls_between_cells(tiles, grid)
    else:
        lines, solids, outside = [], _outlines(tiles, first=-0.5, side=1), np.zeros_like(tiles)
    is_framed = not has_cells and np.concatenate([*tiles[[0, -1]], *tiles.T[[0, -1]]]).mean() < WALLED_RIM
    if is_framed:
        lines = [np.vstack([line, line[0]]) for line in _outlines(np.ones_like(tiles), first=-0.5, side=1)]
    is_start = {(route[at][0], route[at][1]): at == 0 for route in other_routes for at in (0, -1)}
    is_start |= {grid.start: True, grid.end: False}
    ways_out = {} if is_framed else {tile: _way_out(tile, outside, tiles) for tile in is_start}
    ends = [DrawnEnd(np.array(tile[::-1]) / 2, is_start[tile], ways_out.get(tile)) for tile in is_start]
    route = np.reshape(grid.route, (-1, 2))
    landings = np.flatnonzero(np.abs(np.diff(route, axis=0)).sum(axis=1) > 1) + 1  # of its jumps
    stretches = np.split(route, landings)
    routes = [turning_points(line[:, ::-1] / 2) for line in (*stretches, *other_routes) if len(line) > 1]
    return CleanMaze(lines, ends, routes, 1 if has_cells else 0.5, is_grid=True, solids=solids)


def _has_its_posts(tiles: Mask) -> bool:
    """Return whether there is wall at every corner of the cells on the rim, and of each solid cell."""
    solid = np.pad(tiles[1::2, 1::2], 1, constant_values=True)
    return bool(tiles[::2, ::2][solid[1:, 1:] | solid[1:, :-1] | solid[:-1, 1:] | solid[:-1, :-1]].all())


def _walls_between_cells(tiles: Mask, grid: Grid) -> tuple[list[Points], list[Points], Mask]:
    """Return the walls as lines, the outlines of inner solid cells, and a mask of tiles outside the maze."""
    is_solid = np.pad(tiles[1::2, 1::2], 1, constant_values=True)
    _, pieces = cv2.connectedComponents(is_solid.view(np.uint8), connectivity=4)
    is_outside = pieces == pieces[0, 0]
    drawn, outside = np.zeros_like(tiles), np.zeros_like(tiles)
    outside[1::2, 1::2] = is_outside[1:-1, 1:-1]
    for edges, one, other in (
        (np.s_[::2, 1::2], np.s_[:-1, 1:-1], np.s_[1:, 1:-1]),
        (np.s_[1::2, ::2], np.s_[1:-1, :-1], np.s_[1:-1, 1:]),
    ):
        outside[edges] = is_outside[one] & is_outside[other]
        drawn[edges] = tiles[edges]
        if grid.corners is None:  # in text, a gap that faces a solid cell is a dead end
            faces_solid = np.pad(is_solid[1:-1, 1:-1], 1)
            drawn[edges] |= faces_solid[one] != faces_solid[other]
    drawn &= ~outside
    drawn[grid.start] = drawn[grid.end] = False
    lines = [*_wall_runs(drawn), *_wall_runs(drawn.T)[..., ::-1]]
    return lines, _outlines((is_solid & ~is_outside)[1:-1, 1:-1], first=0, side=2), outside


def _wall_runs(drawn: Mask) -> Points:
    """Return the two ends of each unbroken wall along a row."""
    changes = np.argwhere(np.diff(drawn[::2, 1::2], axis=1, prepend=False, append=False))
    return changes.reshape(-1, 2, 2)[..., ::-1].astype(float)


def _outlines(blocks: Mask, first: float, side: int) -> list[Points]:
    """Return the exact outlines of blocks that are `side` tiles wide and begin at tile `first`."""
    doubled = blocks.repeat(2, axis=0).repeat(2, axis=1).view(np.uint8)
    contours, _ = cv2.findContours(doubled, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)
    return [turning_points(((contour[:, 0] + 1) // 2 * side + first) / 2) for contour in contours]


def _way_out(tile: Tile, outside: Mask, tiles: Mask) -> Points | None:
    """Return the unit step from an opening to the margin, or None if part of the maze is in the way."""
    row, col = tile
    aheads = outside[row, :col], outside[row, col + 1 :], outside[:row, col], outside[row + 1 :, col]
    for (down, across), ahead in zip(STEPS, aheads, strict=True):
        behind = row - down, col - across
        is_entered = 0 <= behind[0] < len(tiles) and 0 <= behind[1] < tiles.shape[1] and not tiles[behind]
        if ahead.all() and is_entered:
            return np.array([across, down], float)
    return None
