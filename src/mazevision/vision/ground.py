"""Mazes that are paths over a broad ground, such as roads through a painted scene."""

import cv2
import numpy as np

from mazevision.page import Pixels
from mazevision.vision.view import square

GROUND = 0.65  # of the outline; walls that cover more are a ground
PLAIN_FLOOR = 100  # of 255, as a wall's strength
PATHS_SPREAD = 0.4  # of the outline, that the box round the paths covers; bridges would break them up
ONE_FLOOR = 0.8  # of the ground among the strokes; true paths cut it into many pieces
PATCH = 0.15  # of that box; a smaller piece of floor is no path


def without_scenery(walls: Pixels, outline: Pixels) -> Pixels:
    """Light patches of a ground that lie apart from its paths are pictures and words, not corridors."""
    if not _is_ground(walls, outline) or (paths := _paths(walls, outline)) is None:
        return walls
    return np.where(outline > cv2.dilate(paths, square(1)), np.uint8(255), walls)


def is_inside_out(walls: Pixels, region: Pixels) -> bool:
    """Light strokes on a ground are walls if they do not join up, or if the ground among them does."""
    if not _is_ground(walls, region):
        return False
    if (paths := _paths(walls, region)) is None:
        return True
    among = cv2.fillConvexPoly(np.zeros_like(paths), cv2.convexHull(cv2.findNonZero(paths)), (1,))
    _, _, stats, _ = cv2.connectedComponentsWithStats(cv2.subtract(among, paths), connectivity=4)
    areas = stats[1:, cv2.CC_STAT_AREA]
    return bool(areas.max(initial=0) > ONE_FLOOR * areas.sum())


def _is_ground(walls: Pixels, outline: Pixels) -> bool:
    return cv2.mean((walls > 127).view(np.uint8), outline)[0] > GROUND


def _paths(walls: Pixels, outline: Pixels) -> Pixels | None:
    floor = (walls < PLAIN_FLOOR).view(np.uint8) & outline
    _, pieces, stats, _ = cv2.connectedComponentsWithStats(floor, connectivity=4)
    boxes = stats[:, 2:4].prod(axis=1)
    boxes[0] = 0
    if boxes.max() < PATHS_SPREAD * cv2.countNonZero(outline):
        return None
    return np.asarray((boxes > PATCH * boxes.max())[pieces].view(np.uint8))
