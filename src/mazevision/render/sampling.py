"""Looking at a page's colours near a few points."""

import numpy as np

from mazevision.maze.graph import Floats, Pixels, Points, length_of
from mazevision.maze.polylines import points_along

LUMA = np.array([0.299, 0.587, 0.114])

_ACROSS = np.linspace(-1, 1, 15)
_SQUARE = np.stack(np.meshgrid(_ACROSS, _ACROSS), axis=-1).reshape(-1, 2)
_DISC = _SQUARE[np.hypot(*_SQUARE.T) <= 1]


def colors_at(pixels: Pixels, points: Points) -> Floats:
    """Return red, green and blue, for an array of points of any shape."""
    inside = np.clip(points.round().astype(int), 0, np.array(pixels.shape[1::-1]) - 1)
    found = pixels[inside[..., 1], inside[..., 0]].astype(float)
    return found[..., ::-1] if pixels.ndim == 3 else np.repeat(found[..., None], 3, axis=-1)


def colors_around(pixels: Pixels, centres: Points, radius: float) -> Floats:
    """Return the colours in a disc about each centre, as (centres, samples, 3)."""
    return colors_at(pixels, centres[:, None] + radius * _DISC)


def colors_across(pixels: Pixels, points: Points, count: int) -> Floats:
    """Return the colours at `count` by `count` places in the box that holds these points, as rows."""
    steps = np.linspace(points.min(axis=0), points.max(axis=0), count)
    return colors_at(pixels, np.stack(np.meshgrid(*steps.T), axis=-1)).reshape(-1, 3)


def spaced_points(line: Points, count: int) -> Points:
    """Return so many points at even distances along a polyline, from its first to its last."""
    return points_along(line, np.linspace(0, length_of(line), count))
