"""A passage that the user has opened with a tap: a wall less, a doubt less, or a new entrance."""

import numpy as np

from mazevision.fixes.blocking import GRAZE, edges_at_tap
from mazevision.fixes.extending import step_to_outer_wall, tile_at, with_blocks, with_end, with_opening
from mazevision.maze.graph import Floats, Points, distances_to
from mazevision.maze.polylines import distance_to_segments
from mazevision.maze.scene import BLOCKED, Reading

REACH = 0.6  # pitches from a tap to the middle of the wall that it opens


def open_at_tap(reading: Reading, point: Points, blocked_as_read: Floats) -> Reading | None:
    """Return the reading with the doubt or the wall at a tap gone; None if nothing there can be opened."""
    if reading.is_blocks:
        opened = with_blocks(reading, tile_at(reading, point)[None], is_wall=False)
        return opened if opened.distances(point).min() < reading.corridor_width / 2 else None
    node = reading.nearest_node(point)
    if (step := step_to_outer_wall(reading, node, point)) is not None:
        return with_opening(reading, node, step)
    tails, heads = reading.points[reading.edges.T]
    to_edges = distance_to_segments(point, tails, heads) / reading.pitch
    to_middles = distances_to((tails + heads) / 2, point) / reading.pitch
    is_passage = np.pad(blocked_as_read, (0, len(reading.edges) - len(blocked_as_read))) < BLOCKED
    is_cleared = edges_at_tap(reading, point) & is_passage
    if not reading.tiling:  # a corridor's own steps are short, and a smudge may lie on several in a row
        is_cleared |= (distances_to(tails, heads) < reading.corridor_width) & (to_edges < GRAZE)
    to_floor = to_edges[is_passage].min(initial=np.inf)
    # A tap in the middle of a corridor means that corridor, and one on the outer wall no wall beside it.
    reach = min(max(REACH, to_floor), 2 * to_floor)
    is_wall = ~is_passage & (to_edges < REACH - GRAZE) & (to_middles < reach)
    if is_wall.any():
        is_cleared[np.where(is_wall, to_middles, np.inf).argmin()] = True
    elif not is_cleared.any() and reading.distances(point).min() > 0:
        return with_end(reading, node) if _is_outer_wall(reading, node, point) else None
    return reading.with_blocked(np.where(is_cleared, 0, reading.blocked))


def _is_outer_wall(reading: Reading, node: int, point: Points) -> bool:
    """Return whether the point lies just off a free-form maze's floor, with the outside beyond it."""
    if reading.tiling or not reading.holds(point):
        return False
    outward = point - reading.points[node]
    beyond = point + outward * reading.pitch / np.hypot(*outward)
    return not (reading.wall_map and reading.wall_map.is_inside(np.linspace(point, beyond)).all())
