"""Checking a graph's passages against the pixels: does anything lie right across the way?"""

from dataclasses import replace

import cv2
import numpy as np

from mazevision.maze.graph import Nodes, Pixels, Points
from mazevision.maze.scene import BLOCKED, LIKELY_WALL, SOLID, Reading
from mazevision.vision.maze_image import MazeImage
from mazevision.vision.view import quantile, sample, square

LANES = np.array([-1, 1, -0.5, 0.5, 0], np.float32)  # across the corridor, the likeliest to be clear first
LANE_REACH = 0.75  # of the clearance
BUSY_FLOOR = 0.9  # the quantile of a maze's barriers that is taken for the pattern of its floor
DOUBTFUL_WALL = (LIKELY_WALL + SOLID) / 2
LONGEST_BARRIER = 1.5  # pitches
RARE = 0.03  # of the walls
MOST_SAMPLES = 24  # along a lane
# A barrier's strength over the floor's pattern, against how much more blocked that makes its passage.
BARRIER = ((0.15, 0.3, 0.5), (0, BLOCKED, LIKELY_WALL))


def audited(reading: Reading, image: MazeImage) -> Reading:
    """Return the reading with each passage's barrier measured, and its evidence added to `blocked`."""
    if image.ink is None:
        return reading
    is_passage = reading.blocked < SOLID
    is_passage[reading.tunnels] = False
    barrier = np.zeros(len(reading.edges), np.float32)
    ink = (
        _without_drawn_lines(reading, image.ink, image.wall)
        if reading.tiling and image.network
        else image.ink
    )
    barrier[is_passage] = barriers(reading, np.flatnonzero(is_passage), ink)
    pattern = quantile(np.append(barrier[is_passage], [0]), BUSY_FLOOR)
    evidence = np.interp(barrier - pattern, *BARRIER).astype(np.float32)
    # Where the walls are the ink itself, a barrier is the same evidence over again.
    blocked = (
        np.minimum(reading.blocked + evidence, 1) if image.network else np.maximum(reading.blocked, evidence)
    )
    # A mark's own ink may be the barrier, so there the audit raises a doubt and never a wall.
    for edge in np.flatnonzero(is_passage & (blocked >= SOLID)):
        middle = reading.points[reading.edges[edge]].mean(axis=0)
        if any(np.hypot(*(mark.centre - middle)) < mark.radius + reading.pitch for mark in image.marks):
            blocked[edge] = DOUBTFUL_WALL
    if image.network and len(walls := np.flatnonzero(reading.blocked >= SOLID)):
        # A wall that the page does not show is in doubt, unless many are so, as dashed ones are.
        unseen = walls[barriers(reading, walls, image.ink, LANES[-1:]) < BARRIER[0][1]]
        blocked[unseen[: len(unseen) * (len(unseen) < RARE * len(walls))]] = DOUBTFUL_WALL
    return replace(reading.with_blocked(blocked), barrier=barrier)


def _without_drawn_lines(grid: Reading, ink: Pixels, wall: Pixels) -> Pixels:
    """Return the ink less the long strokes through the cells' middles, where no wall of a grid runs."""
    is_loose = (ink > 255 * BARRIER[0][0]) & (cv2.dilate(wall, square(1)) < 128)
    _, strokes, stats, _ = cv2.connectedComponentsWithStats(is_loose.view(np.uint8))
    is_long = stats[:, 2:4].max(axis=1) > LONGEST_BARRIER * grid.pitch
    middles = np.zeros_like(ink)
    middles[tuple(grid.points.round().astype(int).clip(0, np.subtract(ink.shape[::-1], 1)).T[::-1])] = 1
    is_drawn = is_loose & is_long.take(strokes) & (cv2.dilate(middles, square(grid.pitch / 3)) > 0)
    return np.where(is_drawn, np.uint8(0), ink)


def barriers(reading: Reading, edges: Nodes, ink: Pixels, lanes: Points = LANES) -> Points:
    """Return for each of these edges, from 0 to 1, the strongest ink in the clearest lane along it."""
    nodes = reading.edges[edges]
    tails, heads = reading.points[nodes.T].astype(np.float32)
    lengths = np.hypot(*(heads - tails).T)[:, None]
    reach = LANE_REACH * reading.clearance[nodes].min(axis=1, keepdims=True).astype(np.float32)
    along = (heads - tails) / np.maximum(lengths, 1)
    # A short edge is lengthened, so that it takes in the whole of a slanting barrier.
    extra = along * np.maximum(reach - lengths / 2, 0)
    across = along[:, ::-1] * np.array([1, -1], np.float32) * reach
    count = (
        int(np.clip(quantile(np.append(np.maximum(lengths, 2 * reach), [0]), BUSY_FLOOR), 2, MOST_SAMPLES))
        + 1
    )
    lines = np.linspace(tails - extra, heads + extra, count, dtype=np.float32)
    clearest = np.full(len(edges), 255, np.uint8)
    left = np.arange(len(edges))
    for lane in lanes:
        strongest = sample(ink, lines[:, left] + lane * across[left]).max(axis=0)
        clearest[left] = np.minimum(clearest[left], strongest)
        left = left[strongest > 0]
    return clearest / np.float32(255)
