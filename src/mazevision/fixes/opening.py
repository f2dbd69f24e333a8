"""A passage that the user has put in: a wall less, a doubt less, or a new way in."""

from dataclasses import replace

import numpy as np

from mazevision.fixes.blocking import GRAZE, edges_at
from mazevision.fixes.extending import outer_wall_at, tile_at, with_blocks, with_end, with_opening
from mazevision.maze.graph import Points
from mazevision.maze.polylines import densified, off_segments
from mazevision.maze.scene import BLOCKED, Reading

REACH = 0.6  # pitches from a tap to the middle of the wall that it opens


def opened_at(reading: Reading, point: Points, as_read: Points) -> Reading | None:
    """Return the reading with the passage at a tap cleared, or the wall there gone.

    It is None where the tap is on no floor, and on no wall that has floor beyond it or is the outer one.
    """
    if reading.is_blocks:
        opened = with_blocks(reading, tile_at(reading, point)[None], is_wall=False)
        return opened if opened.distances(point).min() < reading.corridor_width / 2 else None
    node = reading.nearest_node(point)
    if (step := outer_wall_at(reading, node, point)) is not None:
        return with_opening(reading, node, step)
    tails, heads = reading.points[reading.edges.T]
    offs = off_segments(point, tails, heads) / reading.pitch
    gaps = np.hypot(*((tails + heads) / 2 - point).T) / reading.pitch
    is_way = np.pad(as_read, (0, len(reading.edges) - len(as_read))) < BLOCKED
    # A corridor's own steps are short, and a smudge may lie on several in a row.
    is_step = (np.hypot(*(tails - heads).T) < reading.corridor_width) & (offs < GRAZE) & (not reading.tiling)
    is_cleared = edges_at(reading, point) & is_way | is_step
    to_floor = offs[is_way].min(initial=np.inf)
    # A tap in the middle of a corridor means that corridor, and one on the outer wall no wall beside it.
    is_wall = ~is_way & (offs < REACH - GRAZE) & (gaps < min(max(REACH, to_floor), 2 * to_floor))
    if is_wall.any():
        is_cleared[np.where(is_wall, gaps, np.inf).argmin()] = True
    elif not is_cleared.any() and reading.distances(point).min() > 0:
        return with_end(reading, node) if _is_outer_wall(reading, node, point) else None
    return reading.with_blocked(np.where(is_cleared, 0, reading.blocked))


def opened_along(reading: Reading, line: Points) -> Reading:
    """Return the reading with a free way along a stroke."""
    if not reading.is_blocks:
        from mazevision.fixes.passages import with_passage  # SciPy is slow to import

        return with_passage(reading, line)
    stops = np.array([tile_at(reading, point) for point in densified(line, GRAZE * reading.pitch)])
    tiles = np.vstack(
        [stops, np.column_stack([stops[:-1, 0], stops[1:, 1]])]
    )  # no step is from corner to corner
    reading = with_blocks(reading, tiles, is_wall=False)
    assert reading.tiling is not None
    is_drawn = np.isin(reading.tiling.node_tiles @ (1, 1j), tiles @ (1, 1j))[reading.edges].all(axis=1)
    return replace(reading, drawn=np.union1d(reading.drawn, np.flatnonzero(is_drawn)))


def _is_outer_wall(reading: Reading, node: int, point: Points) -> bool:
    """Return whether the point lies just off a free-form maze's floor, with the outside beyond it."""
    if reading.tiling or not reading.holds(point):
        return False
    outward = point - reading.points[node]
    beyond = point + outward * reading.pitch / np.hypot(*outward)
    return not (reading.wall_map and reading.wall_map.is_inside(np.linspace(point, beyond)).all())
