"""A quick look at a maze's floor, for a printed route."""

import numpy as np

from mazevision.maze.graph import Nodes, Points
from mazevision.maze.page import Pixels
from mazevision.maze.solution import Answer

SAMPLES = 200
SPREAD = 0.12 * np.array(
    [(0, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)]
)  # corridor widths, to catch a thin line
INK = 30  # levels from the floor's colour, in any channel
MOSTLY_INKED = 0.4  # more of the route than of the rest; a dashed line covers about half
END_MARKS = 2  # pitches


def has_bare_floor(pixels: Pixels, answer: Answer) -> bool:
    """Return whether no more of the floor is inked than the marks at two ends would cover."""
    points = answer.graph.points
    colors = _colors(pixels, points, answer.corridor_width, len(points) + 1).astype(np.int16)
    is_inked = (np.abs(colors - np.median(colors[:, 0], axis=0)) > INK).any(axis=(1, 2))
    tails, heads = points[answer.graph.edges[is_inked[answer.graph.edges].all(axis=1)].T]
    return bool(np.hypot(*(heads - tails).T).sum() < END_MARKS * answer.pitch)


def is_inked_along(pixels: Pixels, answer: Answer, nodes: Nodes) -> bool:
    """Return whether far more of these nodes lie on ink than of the rest."""
    is_on_route = np.zeros(len(answer.graph.points), bool)
    is_on_route[nodes] = True
    if is_on_route.all():
        return False
    on, off = (
        _colors(pixels, answer.graph.points[where], answer.corridor_width)
        for where in (is_on_route, ~is_on_route)
    )
    floor = np.median(off[:, 0], axis=0)
    inked_on, inked_off = ((np.abs(colors - floor) > INK).any(axis=(1, 2)).mean() for colors in (on, off))
    return bool(inked_on - inked_off > MOSTLY_INKED)


def _colors(pixels: Pixels, points: Points, corridor_width: float, most: int = SAMPLES) -> Pixels:
    """Return the colours round the points: by point, by place round it and by channel."""
    places = points[:: 1 + len(points) // most, None] + SPREAD * corridor_width
    x, y = np.clip(places.round().astype(int), 0, np.array(pixels.shape[1::-1]) - 1).T
    return np.reshape(pixels[y.T, x.T], (*places.shape[:2], -1))
