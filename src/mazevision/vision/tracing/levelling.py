"""Undoing the tilt and slant of a photo, by the directions of the maze's own walls."""

from collections.abc import Callable, Sequence

import numpy as np

from mazevision.maze.graph import Points

SYMMETRIES = 4, 6  # the directions that the walls of square mazes take, and those of hexagons and triangles
ALIGNED = 0.75  # how nearly the walls must then lie that way: 1 is exactly, and 0 is at random
RELUCTANCE = np.array([2, 1, 0.3, 0.3])  # to stretch, shear and slant: an isometric cube is meant so
MOST_CHORDS = 2000
STEEPEST = 0.4  # the share by which a corner may seem nearer than the middle


def levelling(walls: Sequence[Points]) -> Callable[[Points], Points]:
    """Return the perspective map that sets straight walls square. For curved walls it changes nothing."""
    from scipy.optimize import minimize

    chords = np.concatenate([np.stack([wall[:-1:3], wall[3::3]], axis=1) for wall in walls])
    middle, reach = chords.mean(axis=(0, 1)), np.ptp(chords, axis=(0, 1)).max() / 2
    chords = (chords[:: 1 + len(chords) // MOST_CHORDS] - middle) / reach
    lengths = np.hypot(*(chords[:, 1] - chords[:, 0]).T)

    def alignment(terms: Points, symmetry: int) -> complex:
        """Its angle is the walls' tilt, times the symmetry."""
        angles = np.angle(np.diff(_mapped(chords, terms), axis=1)[:, 0] @ (1, 1j))
        return complex(np.average(np.exp(1j * symmetry * angles), weights=lengths))

    def misfit(terms: Points, symmetry: int) -> float:
        return float(RELUCTANCE @ terms**2) - abs(alignment(terms, symmetry))

    bounds = [(-STEEPEST, STEEPEST)] * 4
    fits = [(minimize(misfit, np.zeros(4), (each,), bounds=bounds), each) for each in SYMMETRIES]
    best, symmetry = min(fits, key=lambda fit: fit[0].fun)
    if -best.fun < ALIGNED:
        return lambda points: points
    quarter = np.pi / 2 if symmetry == 4 else np.pi / 6  # a honeycomb stands on a side or on a corner
    tilt = (np.angle(alignment(best.x, symmetry)) / symmetry + quarter / 2) % quarter - quarter / 2
    turn = np.array([(np.cos(tilt), -np.sin(tilt)), (np.sin(tilt), np.cos(tilt))])
    return lambda points: reach * _mapped((points - middle) / reach, best.x) @ turn


def _mapped(points: Points, terms: Points) -> Points:
    stretch, shear, *slant = terms
    return np.asarray(points @ [(1 + stretch, shear), (shear, 1 - stretch)] / (1 + points @ slant)[..., None])
