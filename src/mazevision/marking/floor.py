"""A quick look at a maze's floor, for a printed route."""

import numpy as np

from mazevision.maze.graph import Nodes, Pixels
from mazevision.maze.solution import Answer
from mazevision.vision.view import Mask

# In corridor widths: the places round each node that are looked at, to catch a thin line.
SPREAD = 0.12 * np.array([(0, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)])
INK = 30  # levels from the floor's colour, in any channel
MOSTLY_INKED = 0.4  # more of the route than of the rest; a dashed line covers about half
END_MARKS = 2  # pitches


def has_bare_floor(pixels: Pixels, answer: Answer) -> bool:
    """Return whether no more of the floor is inked than the marks at two ends would cover."""
    is_inked = _inked_nodes(pixels, answer, np.ones(len(answer.graph.points), bool))
    tails, heads = answer.graph.points[answer.graph.edges[is_inked[answer.graph.edges].all(axis=1)].T]
    return bool(np.hypot(*(heads - tails).T).sum() < END_MARKS * answer.pitch)


def is_inked_along(pixels: Pixels, answer: Answer, nodes: Nodes) -> bool:
    """Return whether far more of these nodes lie on ink than of the rest."""
    is_other = ~np.isin(np.arange(len(answer.graph.points)), nodes)
    if not is_other.any():
        return False
    is_inked = _inked_nodes(pixels, answer, is_other)
    return bool(is_inked[~is_other].mean() - is_inked[is_other].mean() > MOSTLY_INKED)


def _inked_nodes(pixels: Pixels, answer: Answer, is_floor: Mask) -> Mask:
    """Return for each node whether the page there differs from the median colour of the floor's nodes."""
    places = answer.graph.points[:, None] + SPREAD * answer.corridor_width
    x, y = np.clip(places.round().astype(int), 0, np.array(pixels.shape[1::-1]) - 1).T
    colors = np.atleast_3d(pixels)[y.T, x.T]
    return np.asarray((np.abs(colors - np.median(colors[is_floor, 0], axis=0)) > INK).any(axis=(1, 2)))
