"""A wall that the user has put in. It shuts what passes there, and nothing where there is a wall already."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from mazevision.fixes.extending import outer_wall_at, tile_at, with_blocks
from mazevision.maze.graph import Points, length_of
from mazevision.maze.polylines import densified, off_segments
from mazevision.maze.scene import BLOCKED, SOLID, Reading

GRAZE = 0.15  # pitches; a wall that is drawn so near to a passage shuts it
TAP = 0.45  # corridor widths round a tap that it acts on, which stops short of the next corridor
LIKENESS = 0.08  # the least by which a barrier must stand out from the floor, to be learned from
LEARNED = SOLID - 0.01  # a wall like the user's is passed only where there is no other way, and with a doubt

Mask = NDArray[np.bool_]


def is_tap(reading: Reading, line: Points) -> bool:
    return length_of(line) < GRAZE * reading.pitch


def with_wall(reading: Reading, line: Points) -> Reading:
    """Return the reading with the passage at a tap shut, or every passage that a stroke crosses."""
    if reading.is_blocks:
        tiles = [tile_at(reading, point) for point in densified(line, GRAZE * reading.pitch)]
        return with_blocks(reading, np.array(tiles), is_wall=True)
    if is_tap(reading, line):
        is_shut = edges_at(reading, line[0])
    elif not (is_shut := _crossed(reading, line)).any():  # a short dash, as a finger makes for a tap
        is_shut = edges_at(reading, line.mean(axis=0))
    return reading.with_blocked(np.where(is_shut, 1, reading.blocked))


def edges_at(reading: Reading, point: Points) -> Mask:
    """Return the edges that a tap means: on a grid a doorway or a cell, and else the corridor's width.

    On a wall, those are at most the edges that lead through it.
    """
    tails, heads = reading.points[reading.edges.T]
    offs, gaps = off_segments(point, tails, heads), np.hypot(*((tails + heads) / 2 - point).T)
    reach, graze = TAP * reading.corridor_width, GRAZE * reading.pitch
    if reading.tiling:
        node = int(np.hypot(*(reading.points - point).T).argmin())
        is_meant = offs < graze
        if np.hypot(*(reading.points[node] - point)) < gaps.min():
            is_inside = outer_wall_at(reading, node, point) is None and reading.distances(point)[node] < 0
            is_meant |= (reading.edges == node).any(axis=1) & is_inside
        elif offs.min() < reach:
            is_meant[offs.argmin()] = True
    else:
        room = np.maximum(2 * TAP * reading.clearance[reading.edges].min(axis=1), graze)
        is_under = (offs < room) & (reading.blocked < BLOCKED)
        # In a wide room, the way that is meant may pass further off.
        is_meant = offs < max(reach, offs[is_under].min() + graze) if is_under.any() else offs < graze
        is_meant |= (offs < reach) & (reading.blocked >= BLOCKED)
    is_meant[reading.tunnels] = gaps[reading.tunnels] < reading.pitch / 2
    return is_meant


def with_walls_like(reading: Reading, strokes: Sequence[Points]) -> Reading:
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
