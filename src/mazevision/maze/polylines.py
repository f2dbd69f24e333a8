"""Measuring along a line of points."""

from collections.abc import Sequence

import numpy as np

from mazevision.maze.graph import Points


def distances_along(line: Points) -> Points:
    return np.concatenate([[0], np.hypot(*np.diff(line, axis=0).T).cumsum()])


def points_along(line: Points, distances: Points | Sequence[float]) -> Points:
    return np.column_stack([np.interp(distances, distances_along(line), axis) for axis in line.T])
