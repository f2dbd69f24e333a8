"""A clean line down the middle of a corridor, from its medial axis.

The axis bulges towards every side turning, and has the pixels' steps in it. Each such lump turns one way
and back, so the line that turns least in all, while it stays near the axis, has none. That costs a true curve
nothing, since it must turn as far anyway. This is L1 trend filtering, solved by reweighted least squares.
"""

import cv2
import numpy as np

from mazevision.maze.graph import Floats, Points
from mazevision.maze.polylines import distances_along, points_along

# Lengths are in corridor widths.
STEP = 0.25  # between the points that are moved
TURNING = 0.12  # what a radian costs, against the squared distance from the axis along a unit of length
ROUNDING = 0.4  # the length over which a corner is spread
STRAIGHT = 1e-3  # radians at a point; less counts as none
TOLERANCE = 0.015  # of the points that are kept
LEEWAY = 0.3  # of the distance to the nearest wall: how far the line may leave the axis
ROUNDS = 12


def centre_line(axis: Points, clearance: Floats, corridor: float) -> Points:
    """Return the axis straightened and smoothed, with the same ends. `clearance` is given for each point."""
    from scipy.linalg import solveh_banded  # slow to import, and a grid has no need of it

    along = distances_along(axis)
    count = round(along[-1] / (STEP * corridor)) + 1
    if count < 4:
        return axis
    places = np.linspace(0, along[-1], count)
    wanted, leeway = points_along(axis, places), LEEWAY * np.interp(places, along, clearance) + 1e-3
    leeway[[0, -1]] = 1e-3
    line, pull = wanted, np.ones(count)
    pull[[0, -1]] = 1e8
    for _ in range(ROUNDS):
        turns = np.hypot(*np.diff(line, 2, axis=0).T) / (STEP * corridor)
        stiffness = TURNING / (2 * STEP**3 * (turns + STRAIGHT)) + (ROUNDING / STEP) ** 4
        line = solveh_banded(_bands(stiffness, pull), pull[:, None] * wanted)
        strain = np.maximum(np.hypot(*(line - wanted).T) / leeway, 1)
        pull *= np.minimum(strain, 2) ** 2
    line = wanted + (line - wanted) / strain[:, None]
    return np.asarray(cv2.approxPolyDP(line.astype(np.float32), TOLERANCE * corridor, closed=False)[:, 0])


def _bands(stiffness: Floats, pull: Floats) -> Floats:
    """Return the upper diagonals of the normal equations, for weights on bending and on straying."""
    weights = np.pad(stiffness, 2)
    before, own, after = weights[:-2], weights[1:-1], weights[2:]
    return np.array([before, -2 * (before + own), before + 4 * own + after + pull])
