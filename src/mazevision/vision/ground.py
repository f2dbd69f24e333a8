"""Mazes that are paths over a broad ground, such as roads through a painted scene."""

import cv2
import numpy as np

from mazevision.page import Pixels
from mazevision.vision.view import square

GROUND = 0.65  # of the outline; walls that cover more are a ground
PLAIN_FLOOR = 100  # of 255, as a wall's strength
PATHS_SPREAD = 0.4  # of the outline, that the box round the paths covers; bridges would break them up
PATCH = 0.15  # of that box; a smaller piece of floor is no path


def without_scenery(walls: Pixels, outline: Pixels) -> Pixels:
    """Light patches of a ground that lie apart from its paths are pictures and words, not corridors."""
    if cv2.mean((walls > 127).view(np.uint8), outline)[0] < GROUND:
        return walls
    floor = (walls < PLAIN_FLOOR).view(np.uint8) & outline
    _, pieces, stats, _ = cv2.connectedComponentsWithStats(floor, connectivity=4)
    boxes = stats[:, 2:4].prod(axis=1)
    boxes[0] = 0
    if boxes.max() < PATHS_SPREAD * cv2.countNonZero(outline):
        return walls
    paths = cv2.dilate((boxes > PATCH * boxes.max())[pieces].view(np.uint8), square(1))
    return np.where(outline > paths, np.uint8(255), walls)
