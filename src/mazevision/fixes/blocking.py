"""A wall that the user has put in. It shuts what passes there, and nothing where there is a wall already."""

from collections.abc import Sequence

import numpy as np

from mazevision.fixes.extending import step_to_outer_wall, tile_at, with_blocks
from mazevision.maze.graph import Mask, Points, distances_to, kd_tree, length_of
from mazevision.maze.polylines import densify, distance_to_segments
from mazevision.maze.scene import BLOCKED, SOLID, Reading

GRAZE = 0.15  # pitches; a wall that is drawn so near to a passage shuts it
TAP = 0.45  # corridor widths round a tap that it acts on, which stops short of the next corridor
LIKENESS = 0.08  # the least by which a barrier must stand out from the floor, to be learned from
LEARNED = SOLID - 0.01  # a wall like the user's is passed only where there is no other way, and with a doubt


def is_tap(reading: Reading, line: Points) -> bool:
    """Return whether a line that the user drew is so short that it means a single point."""
    return length_of(line) < GRAZE * reading.pitch


def with_wall(reading: Reading, line: Points) -> Reading:
    """Return the reading with the passage at a tap shut, or every passage that a stroke crosses."""
    if reading.is_blocks:
        tiles = [tile_at(reading, point) for point in densify(line, GRAZE * reading.pitch)]
        return with_blocks(reading, np.array(tiles), is_wall=True)
    if is_tap(reading, line):
        is_shut = edges_at_tap(reading, line[0])
    elif not (is_shut := _edges_crossed(reading, line)).any():  # a short dash, as a finger makes for a tap
        is_shut = edges_at_tap(reading, line.mean(axis=0))
    return reading.with_blocked(np.where(is_shut, 1, reading.blocked))


def edges_at_tap(reading: Reading, point: Points) -> Mask:
    """Return the edges that a tap means: on a grid a doorway or a cell, and else the corridor's width."""
    tails, heads = reading.points[reading.edges.T]
    to_edges, to_middles = distance_to_segments(point, tails, heads), distances_to((tails + heads) / 2, point)
    reach, graze = TAP * reading.corridor_width, GRAZE * reading.pitch
    if reading.tiling:
        node = int(distances_to(reading.points, point).argmin())
        is_meant = to_edges < graze
        if distances_to(reading.points[node], point) < to_middles.min():
            if step_to_outer_wall(reading, node, point) is None and reading.distances(point)[node] < 0:
                is_meant |= (reading.edges == node).any(axis=1)
        elif to_edges.min() < reach:
            is_meant[to_edges.argmin()] = True
    else:
        room = np.maximum(2 * TAP * reading.clearance[reading.edges].min(axis=1), graze)
        is_under = (to_edges < room) & (reading.blocked < BLOCKED)
        # In a wide room, the way that is meant may pass further off.
        radius = max(reach, to_edges[is_under].min() + graze) if is_under.any() else graze
        is_meant = (to_edges < radius) | ((to_edges < reach) & (reading.blocked >= BLOCKED))
    is_meant[reading.tunnels] = to_middles[reading.tunnels] < reading.pitch / 2
    return is_meant


def with_similar_walls(reading: Reading, strokes: Sequence[Points]) -> Reading:
    """Return the reading with a wall wherever the page looks as it does under a wall that was drawn."""
    barrier, is_passable = reading.barrier, reading.blocked < SOLID
    if barrier is None or not strokes or not is_passable.any():
        return reading
    floor = np.median(barrier[is_passable & (barrier <= barrier[is_passable].mean())])
    blocked = reading.blocked
    for line in strokes:
        under = barrier[_edges_crossed(reading, line) & is_passable]
        if len(under := under[under > floor + LIKENESS]):
            strength = np.median(under)
            # Ruled lines and a floor's pattern are barriers too, but weaker ones.
            weaker = barrier[is_passable & (barrier < strength - LIKENESS)]
            is_alike = is_passable & (barrier > (strength + np.quantile(weaker, 0.75)) / 2)
            blocked = np.where(is_alike, np.maximum(blocked, LEARNED), blocked)
    return reading.with_blocked(blocked)


def _edges_crossed(reading: Reading, line: Points) -> Mask:
    """Return the edges that a line crosses or grazes."""
    graze, (tails, heads) = GRAZE * reading.pitch, reading.points[reading.edges.T]
    stroke, lengths = kd_tree(densify(line, graze)), distances_to(tails, heads)
    to_middles = stroke.query((tails + heads) / 2, distance_upper_bound=lengths.max())[0]
    is_crossed = to_middles < lengths / 2 + graze
    samples = np.linspace(tails[is_crossed], heads[is_crossed], 2 + int(lengths.max() / graze))
    is_crossed[is_crossed] = stroke.query(samples)[0].min(axis=0) < graze
    return np.asarray(is_crossed)
