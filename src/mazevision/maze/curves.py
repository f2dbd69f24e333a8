"""Béziers with few points, from lines of many. They are laid out as a figure's are."""

import cv2
import numpy as np

from mazevision.maze.graph import Points
from mazevision.maze.polylines import chain_beziers, distances_along

PINNED = 100  # the weight of a line's two ends, which other lines meet
GENTLE = np.radians(35)  # steps that turn by less are those of a curve
FITS = 4  # tries, each closer than the last


def fit_beziers(line: Points, tolerance: float) -> Points:
    """Return Béziers that follow a polyline within a tolerance: straight or smooth, whichever are fewer."""
    along = distances_along(line)
    is_new = np.diff(along, prepend=-1) > 1e-9
    is_closed = np.array_equal(line[0], line[-1])  # OpenCV would move such a line's start
    steps = cv2.approxPolyDP(line[: len(line) - is_closed].astype(np.float32), 1.5 * tolerance, False)
    corners = np.vstack([line[0], steps[1:-1, 0], line[-1]], dtype=float)
    line, along = line[is_new], along[is_new]
    if len(corners) == 2 or len(line) < 4:
        return as_beziers(corners)

    from scipy.interpolate import splev, splprep  # slow to import, and a grid has no curves

    weights = np.ones(len(line))
    weights[[0, -1]] = PINNED
    for attempt in range(FITS):  # the fit bounds only the sum of squares
        allowed = len(line) * (tolerance / 2) ** 2 / 3**attempt
        (spline, _), *_ = splprep(line.T, weights, along, s=allowed, full_output=True)
        if np.hypot(*(splev(along, spline) - line.T)).max() < 1.5 * tolerance:
            break
    knots = np.unique(spline[0])
    turns = np.abs(np.diff(np.unwrap(np.angle(np.diff(corners, axis=0) @ (1, 1j)))))
    if len(corners) <= len(knots) and np.median(turns) > GENTLE:
        return as_beziers(corners)
    points, slopes = (np.transpose(splev(knots, spline, der=order)) for order in (0, 1))
    thirds = np.diff(knots)[:, None] / 3
    return chain_beziers(points, points[:-1] + thirds * slopes[:-1], points[1:] - thirds * slopes[1:])


def as_beziers(corners: Points) -> Points:
    """Return a polyline as Béziers."""
    return chain_beziers(corners, corners[:-1], corners[1:])


def sample_beziers(curve: Points, count: int) -> Points:
    """Return so many points on each Bézier of the curve, its ends included: Bézier x point x (x, y)."""
    t = np.linspace(0, 1, count)[:, None]
    start, out, back, end = (curve[at::3][: len(curve) // 3, None] for at in range(4))
    return np.asarray((1 - t) ** 3 * start + 3 * t * (1 - t) * ((1 - t) * out + t * back) + t**3 * end)


def nearest_on(curve: Points, point: Points) -> Points:
    """Return the point of the curve that is nearest to the given one."""
    line = sample_beziers(curve, 17)
    tails, steps = line[:, :-1].reshape(-1, 2), np.diff(line, axis=1).reshape(-1, 2)
    shares = ((point - tails) * steps).sum(axis=1) / ((steps**2).sum(axis=1) + 1e-12)
    feet = tails + np.clip(shares, 0, 1)[:, None] * steps
    return np.asarray(feet[np.hypot(*(feet - point).T).argmin()])


def round_corners(line: Points, stray: float) -> Points:
    """Return a polyline as Béziers, with each corner cut by a curve that passes within `stray` of it."""
    legs = np.diff(line, axis=0)
    lengths = np.maximum(np.hypot(*legs.T), 1e-9)[:, None]
    ways = legs / lengths
    reach = 4 * stray / np.maximum(np.hypot(*np.diff(ways, axis=0).T), 1e-9)[:, None]
    corners = line[1:-1]
    befores = corners - ways[:-1] * np.minimum(reach, lengths[:-1] / 2)
    afters = corners + ways[1:] * np.minimum(reach, lengths[1:] / 2)
    handles = (befores + 2 * corners) / 3, (afters + 2 * corners) / 3
    bends = np.stack([befores, befores, *handles, afters, afters], axis=1).reshape(-1, 2)
    return np.vstack([line[[0, 0]], bends, line[[-1, -1]]])
