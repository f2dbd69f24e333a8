"""Whether a maze is printed with its route, as in the answers at the back of a book."""

from collections.abc import Sequence
from itertools import pairwise

import networkx as nx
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


def shows_route(pixels: Pixels, answer: Answer, graph: nx.Graph, route: Sequence[int]) -> bool:
    nodes = [node for corridor in pairwise(route) for node in graph.edges[corridor]["nodes"]]
    return is_inked_along(pixels, answer, np.array(nodes, int))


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


def _colors(pixels: Pixels, points: Points, corridor_width: float) -> Pixels:
    """Return the colours round the points: by point, by place round it and by channel."""
    places = points[:: 1 + len(points) // SAMPLES, None] + SPREAD * corridor_width
    x, y = np.clip(places.round().astype(int), 0, np.array(pixels.shape[1::-1]) - 1).T
    return np.reshape(pixels[y.T, x.T], (*places.shape[:2], -1))
