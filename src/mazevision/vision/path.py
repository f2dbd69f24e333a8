"""The line to draw for a route: few corners, along the middle of the corridors, and clear of the ink."""

import cv2
import numpy as np

from mazevision.maze.graph import Nodes, Points
from mazevision.vision.lattice import EXACT_PITCH
from mazevision.vision.records import Reading
from mazevision.vision.view import sample

TOLERANCE = 0.1  # of the corridors' width: how far the line may leave their middle
SWERVES = np.array([0, -0.22, 0.22, -0.44, 0.44])  # of the corridors' width, in order of preference
SMOOTHING = 0.22  # pitches; a medial axis wiggles toward every side turning


def path_of(reading: Reading, route: Nodes) -> Points:
    points = reading.points[route]
    if len(route) < 2:
        return points
    clearance = reading.clearance[route]
    if reading.tiling:
        line = np.insert(points, np.arange(1, len(points)), _crossings(reading, points), axis=0)
    else:
        line = _smoothed(points, clearance, reading.pitch)
    tolerance = np.clip(clearance.min() / 2, 0.3, max(0.3, TOLERANCE * reading.corridor_width))
    return np.asarray(cv2.approxPolyDP(line.astype(np.float32)[:, None], tolerance, False)[:, 0])


def _smoothed(points: Points, clearance: Points, pitch: float) -> Points:
    blurred = cv2.GaussianBlur(points, (1, 0), 0, sigmaY=SMOOTHING * pitch, borderType=cv2.BORDER_REPLICATE)
    pull = blurred - points
    pull[[0, -1]] = 0
    allowed = np.minimum(1, 0.4 * clearance / (np.hypot(*pull.T) + 1e-6))
    return np.asarray(points + pull * allowed[:, None])


def _crossings(reading: Reading, points: Points) -> Points:
    """Where to cross each edge between two cells, round any wall that covers part of it."""
    middles = (points[1:] + points[:-1]) / 2
    share = reading.corridor_width / reading.pitch if reading.pitch > EXACT_PITCH else 0
    sideways = np.diff(points, axis=0)[:, ::-1] * (share, -share)
    options = middles + SWERVES[:, None, None] * sideways
    ink = sample(reading.sighting.wall, options)
    nearby = np.maximum(*(sample(reading.sighting.wall, options + side * sideways) for side in (-0.08, 0.08)))
    best = np.argmin(2 * (ink > 127) + (nearby > 127), axis=0), np.arange(len(middles))
    return np.asarray(options[best])
