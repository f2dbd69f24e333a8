"""Checking a graph's passages against the pixels: does anything lie right across the way?"""

from dataclasses import replace

import cv2
import numpy as np

from mazevision.maze.graph import Floats, Nodes, Pixels
from mazevision.maze.scene import BLOCKED, CLEAR, LIKELY_WALL, SOLID, Reading
from mazevision.vision.arrays import HALF, wider_than
from mazevision.vision.maze_image import MazeImage
from mazevision.vision.view import quantile, sample, square

LANES = np.array([-1, 1, -0.5, 0.5, 0], np.float32)  # across the corridor, the likeliest to be clear first
LANE_REACH = 0.75  # of the clearance
BUSY_FLOOR = 0.9  # the quantile of a maze's barriers that is taken for the pattern of its floor
DOUBTFUL_WALL = (LIKELY_WALL + SOLID) / 2
LONGEST_BARRIER = 1.5  # pitches
FEW_BARRIERS = 3  # cells' worth of passages
UNSEEN_CLUTTER = 0.6  # of its evidence: enough to prefer another way, and to shut none
RARE = 0.03  # of the walls
MOST_SAMPLES = 24  # along a lane
# A barrier's strength over the floor's pattern, against how much more blocked that makes its passage.
BARRIER = ((0.15, 0.3, 0.5), (0, BLOCKED, LIKELY_WALL))


def audit_passages(reading: Reading, image: MazeImage) -> Reading:
    """Return the reading with each passage made more blocked where the page's ink lies right across it."""
    if image.ink is None:
        return reading
    is_passage = reading.blocked < SOLID
    is_passage[reading.tunnels] = False
    passages = np.flatnonzero(is_passage)
    barrier, blocked = np.zeros_like(reading.blocked), reading.blocked.copy()
    is_drawn_on = reading.tiling and image.network
    ink = _without_drawn_lines(reading, image.ink, image.wall) if is_drawn_on else image.ink
    barrier[passages] = across = barriers(reading, passages, ink)
    evidence = np.interp(across - _background_level(across), *BARRIER)
    if image.network:
        seen = barriers(reading, passages, image.wall)
        seen -= _background_level(seen)
        blocked[passages] = _add_evidence(blocked[passages], evidence, seen, reading.cells)
    else:  # the walls are the ink itself, so a barrier is the same evidence over again
        blocked[passages] = np.maximum(blocked[passages], evidence)
    # A mark's own ink may be the barrier, so there the audit raises a doubt and never a wall.
    for edge in np.flatnonzero(is_passage & (blocked >= SOLID)):
        middle = reading.points[reading.edges[edge]].mean(axis=0)
        if any(np.hypot(*(mark.centre - middle)) < mark.radius + reading.pitch for mark in image.marks):
            blocked[edge] = DOUBTFUL_WALL
    if image.network and len(walls := np.flatnonzero(reading.blocked >= SOLID)):
        # A wall that the page does not show is in doubt, unless many are so, as dashed ones are.
        unseen = walls[barriers(reading, walls, image.ink, LANES[-1:]) < BARRIER[0][1]]
        if len(unseen) < RARE * len(walls):
            blocked[unseen] = DOUBTFUL_WALL
    return replace(reading.with_blocked(np.minimum(blocked, 1)), barrier=barrier)


def _background_level(strengths: Floats, share: float = BUSY_FLOOR) -> float:
    """Return a high quantile of the barriers' strengths, which is taken for the floor's own pattern."""
    return float(quantile(np.append(strengths, [0]), share))


def _add_evidence(blocked: Floats, evidence: Floats, seen: Floats, cells: float) -> Floats:
    """Return how blocked each passage is with the ink's evidence. `seen` is its barrier in the wall map."""
    # Shadows and tokens lie across many passages, and a wall that the network has missed across few.
    if _background_level(evidence, max(BUSY_FLOOR, 1 - FEW_BARRIERS / cells)) > CLEAR:
        evidence = evidence * np.interp(seen, (0, CLEAR), (UNSEEN_CLUTTER, 1))
        return np.minimum(blocked + evidence, np.maximum(blocked, DOUBTFUL_WALL))
    return blocked + evidence


def _without_drawn_lines(grid: Reading, ink: Pixels, wall: Pixels) -> Pixels:
    """Return the ink less the long strokes through the cells' middles, where no wall of a grid runs."""
    is_loose = (ink > 255 * BARRIER[0][0]) & (cv2.dilate(wall, square(1)) <= HALF)
    is_long = wider_than(LONGEST_BARRIER * grid.pitch, is_loose)
    middles = np.zeros_like(ink)
    middles[tuple(grid.points.round().astype(int).clip(0, np.subtract(ink.shape[::-1], 1)).T[::-1])] = 1
    is_drawn = is_long & (cv2.dilate(middles, square(grid.pitch / 3)) > 0)
    return np.where(is_drawn, np.uint8(0), ink)


def barriers(reading: Reading, edges: Nodes, ink: Pixels, lanes: Floats = LANES) -> Floats:
    """Return how strongly ink bars each of these edges, 0 to 1: the darkest ink in its clearest lane."""
    nodes = reading.edges[edges]
    tails, heads = reading.points[nodes.T].astype(np.float32)
    lengths = np.hypot(*(heads - tails).T)[:, None]
    reach = LANE_REACH * reading.clearance[nodes].min(axis=1, keepdims=True).astype(np.float32)
    along = (heads - tails) / np.maximum(lengths, 1)
    # A short edge is lengthened, so that it takes in the whole of a slanting barrier.
    extra = along * np.maximum(reach - lengths / 2, 0)
    across = along[:, ::-1] * np.array([1, -1], np.float32) * reach
    usual_length = quantile(np.append(np.maximum(lengths, 2 * reach), [0]), BUSY_FLOOR)
    count = int(np.clip(usual_length, 2, MOST_SAMPLES)) + 1
    shares = np.linspace(0, 1, count, dtype=np.float32)[:, None, None]
    lines = np.ascontiguousarray(heads - tails + 2 * extra) * shares + np.ascontiguousarray(tails - extra)
    clearest = np.full(len(edges), 255, np.uint8)
    left = np.arange(len(edges))
    for lane in lanes:
        strongest = sample(ink, lines.take(left, axis=1) + lane * across.take(left, axis=0)).max(axis=0)
        clearest[left] = np.minimum(clearest[left], strongest)
        left = left[strongest > 0]
    return clearest / np.float32(255)
