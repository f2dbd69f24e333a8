"""Looking at a page's colours near a few points."""

import numpy as np

from mazevision.maze.graph import Points
from mazevision.maze.page import Pixels

LUMA = np.array([0.299, 0.587, 0.114])

_ACROSS = np.linspace(-1, 1, 15)
_SQUARE = np.stack(np.meshgrid(_ACROSS, _ACROSS), axis=-1).reshape(-1, 2)
_DISC = _SQUARE[np.hypot(*_SQUARE.T) <= 1]


def colors_at(pixels: Pixels, points: Points) -> Points:
    """Return red, green and blue, for an array of points of any shape."""
    inside = np.clip(points.round().astype(int), 0, np.array(pixels.shape[1::-1]) - 1)
    found = pixels[inside[..., 1], inside[..., 0]].astype(float)
    return found[..., ::-1] if pixels.ndim == 3 else np.repeat(found[..., None], 3, axis=-1)


def colors_around(pixels: Pixels, centres: Points, radius: float) -> Points:
    """Return the colours in a disc about each centre, as (centres, samples, 3)."""
    return colors_at(pixels, centres[:, None] + radius * _DISC)
