"""Undoing the tilt and slant of a photo, by the directions of the maze's own walls."""

from collections.abc import Sequence

import cv2
import numpy as np

from mazevision.maze.graph import Floats, Matrix, Points
from mazevision.vision.grid.rectify import apply_homography, upright_to_view

ALIGNED = 0.75  # how nearly the walls must lie in a lattice's directions: 1 is exactly, and 0 is at random
RELUCTANCE = np.array([2, 1, 0.3, 0.3])  # to stretch, shear and slant: an isometric cube is meant so
MOST_CHORDS = 2000
STEEPEST = 0.4  # the share by which a corner may seem nearer than the middle


def levelling_homography(walls: Sequence[Points], pitch: float) -> Matrix:
    """Return the homography that sets Bézier walls at true right angles or 60 degrees; else the identity."""
    chords = np.concatenate([np.stack([wall[:-1:3], wall[3::3]], axis=1) for wall in walls])
    picture = np.zeros((chords.max(axis=(0, 1))[::-1] + pitch).astype(int), np.uint8)
    cv2.polylines(picture, list(np.rint(chords).astype(np.int32)), False, (255,), 2)
    if (to_view := upright_to_view(picture, pitch)) is not None:
        upright = np.linalg.inv(to_view)
        if abs(_alignment(chords, upright, 4)) >= ALIGNED:  # triangles too may run mostly two ways
            return upright
    return _fit_sixty_degrees(chords[:: 1 + len(chords) // MOST_CHORDS])


def _fit_sixty_degrees(chords: Points) -> Matrix:
    """Return the homography that lays line segments on a level lattice of triangles; else the identity."""
    from scipy.optimize import minimize  # slow to import, and walls at right angles never need it

    (x, y), reach = chords.mean(axis=(0, 1)), np.ptp(chords, axis=(0, 1)).max() / 2
    normalise = np.array([(1, 0, -x), (0, 1, -y), (0, 0, reach)])

    def homography(terms: Floats) -> Matrix:
        stretch, shear, *slant = terms
        return np.asarray([(1 + stretch, shear, 0), (shear, 1 - stretch, 0), (*slant, 1)] @ normalise)

    def misfit(terms: Floats) -> float:
        return float(RELUCTANCE @ terms**2) - abs(_alignment(chords, homography(terms), 6))

    best = minimize(misfit, np.zeros(4), bounds=[(-STEEPEST, STEEPEST)] * 4)
    if -best.fun < ALIGNED:
        return np.eye(3)
    tilt = np.angle(_alignment(chords, homography(best.x), 6), deg=True) / 6
    turn = cv2.getRotationMatrix2D((0, 0), (tilt + 15) % 30 - 15, reach)  # on to a side or a corner
    return np.asarray(np.vstack([turn, (0, 0, 1)]) @ homography(best.x))


def _alignment(chords: Points, homography: Matrix, directions: int) -> complex:
    """Return how well transformed segments keep to evenly spaced directions; the phase gives their tilt."""
    angles = np.angle(np.diff(apply_homography(chords, homography), axis=1)[:, 0] @ (1, 1j))
    lengths = np.hypot(*(chords[:, 1] - chords[:, 0]).T)
    return complex(np.average(np.exp(1j * directions * angles), weights=lengths))
