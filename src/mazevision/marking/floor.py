"""A quick look at a maze's floor, for colouring or ink that leaves no line to follow."""

import cv2
import numpy as np

from mazevision.marking.raster import MazeRaster
from mazevision.maze.graph import Mask, Nodes, Pixels
from mazevision.maze.solution import Answer
from mazevision.vision.view import square, values_at

# In corridor widths: the places round each node that are looked at, to catch a thin line.
SPREAD = 0.12 * np.array([(0, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)])
INK = 30  # levels from the floor's colour, in any channel
MOSTLY_INKED = 0.4  # more of the route than of the rest; a dashed line covers about half
END_MARKS = 2  # pitches
FIRST_STEPS, BESIDE = (0.5, 3.5), 2.5  # pitches of walking from an end's room, and pitches from those
DARKER = 0.75  # of the floor's brightness, in any channel
ALL_INKED = 0.8  # more of the first steps than of the corridors beside them


def has_bare_floor(pixels: Pixels, answer: Answer) -> bool:
    """Return whether no more of the floor is inked than the marks at two ends would cover."""
    is_inked = _inked_nodes(pixels, answer, np.ones(len(answer.graph.points), bool))
    inked = answer.graph.without(np.asarray(~is_inked[answer.graph.edges].all(axis=1)))
    return bool(inked.edge_lengths.sum() < END_MARKS * answer.pitch)


def is_inked_along(pixels: Pixels, answer: Answer, nodes: Nodes) -> bool:
    """Return whether a far greater share of `nodes` lies on ink than of the maze's other nodes."""
    is_other = ~np.isin(np.arange(len(answer.graph.points)), nodes)
    if not is_other.any():
        return False
    is_inked = _inked_nodes(pixels, answer, is_other)
    return bool(is_inked[~is_other].mean() - is_inked[is_other].mean() > MOSTLY_INKED)


def is_inked_from_an_end(raster: MazeRaster, picture: Pixels) -> bool:
    """Return whether the route's first steps from either end are inked, and the corridors beside bare."""
    points = raster.graph.points
    darkest = values_at(np.atleast_3d(cv2.erode(picture, square(raster.corridor_width / 4))), points)
    for end, room in zip(raster.ends, raster.end_rooms, strict=True):
        walks = raster.walks_from(np.array([end]), raster.lengths)[0][raster.route] - room
        steps = raster.route[(walks > FIRST_STEPS[0]) & (walks < FIRST_STEPS[1])]
        gaps = np.linalg.norm(points[:, None] - points[steps], axis=2).min(axis=1, initial=np.inf)
        if len(beside := np.setdiff1d(np.flatnonzero(gaps < BESIDE * raster.pitch), raster.route)):
            is_inked = (darkest < DARKER * np.median(darkest[beside], axis=0)).any(axis=1)
            if is_inked[steps].mean() - is_inked[beside].mean() > ALL_INKED:
                return True
    return False


def _inked_nodes(pixels: Pixels, answer: Answer, is_floor: Mask) -> Mask:
    """Return for each node whether the page there differs from the median colour of the floor's nodes."""
    places = answer.graph.points[:, None] + SPREAD * answer.corridor_width
    colors = values_at(np.atleast_3d(pixels), places)
    return np.asarray((np.abs(colors - np.median(colors[is_floor, 0], axis=0)) > INK).any(axis=(1, 2)))
