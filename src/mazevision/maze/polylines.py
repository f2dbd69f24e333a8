"""Measuring along a line of points."""

from collections.abc import Sequence

import numpy as np

from mazevision.maze.graph import Points


def distances_along(line: Points) -> Points:
    return np.concatenate([[0], np.hypot(*np.diff(line, axis=0).T).cumsum()])


def points_along(line: Points, distances: Points | Sequence[float]) -> Points:
    return np.column_stack([np.interp(distances, distances_along(line), axis) for axis in line.T])


def densified(line: Points, step: float) -> Points:
    """Return the line's corners, with points between them at most a step apart."""
    counts = np.maximum(np.ceil(np.hypot(*np.diff(line, axis=0).T) / step), 1).astype(int)
    stops = np.concatenate([[0], np.repeat(1 / counts, counts).cumsum()])
    return np.column_stack([np.interp(stops, np.arange(len(line)), axis) for axis in line.T])
