"""Measuring along a line of points."""

from collections.abc import Sequence

import numpy as np

from mazevision.maze.graph import Floats, Points

OFF_CENTRE = 0.1  # of the corridors' width: how far a simplified line may leave their middle


def distances_along(line: Points) -> Floats:
    return np.concatenate([[0], np.hypot(*np.diff(line, axis=0).T).cumsum()])


def points_along(line: Points, distances: Floats | Sequence[float]) -> Points:
    return np.column_stack([np.interp(distances, distances_along(line), axis) for axis in line.T])


def densify(line: Points, step: float) -> Points:
    """Return the line's corners, with points between them at most a step apart."""
    counts = np.maximum(np.ceil(np.hypot(*np.diff(line, axis=0).T) / step), 1).astype(int)
    stops = np.concatenate([[0], np.repeat(1 / counts, counts).cumsum()])
    return np.column_stack([np.interp(stops, np.arange(len(line)), axis) for axis in line.T])


def turning_points(line: Points) -> Points:
    """Return the line without repeated points, or those where it runs straight on."""
    line = line[np.hypot(*np.diff(line, axis=0, prepend=np.inf).T) > 1e-6]
    steps, turns = np.diff(line, axis=0), np.ones(len(line), bool)
    turns[1:-1] = np.hypot(*np.diff(steps / np.hypot(*steps.T)[:, None], axis=0).T) > 1e-6
    return np.asarray(line[turns])


def distance_to_segments(points: Points, tails: Points, heads: Points) -> Floats:
    """Return the distances from points to segments. The three broadcast against each other."""
    steps = heads - tails
    shares = np.clip(((points - tails) * steps).sum(axis=-1) / ((steps**2).sum(axis=-1) + 1e-9), 0, 1)
    return np.asarray(np.linalg.norm(tails + shares[..., None] * steps - points, axis=-1))


def distance_to_line(points: Points, line: Points) -> Floats:
    """Return each point's distance to a line, which may be a single point."""
    return np.asarray(
        distance_to_segments(points[:, None], line, np.vstack([line[1:], line[-1:]])).min(axis=1)
    )


def chain_beziers(points: Points, outs: Points, backs: Points) -> Points:
    """Return the Béziers from each point to the next, given the two handles of each."""
    return np.vstack([points[:1], np.stack([outs, backs, points[1:]], axis=1).reshape(-1, 2)])
