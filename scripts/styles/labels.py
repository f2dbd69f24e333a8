"""From a painting to the labels that training and scoring need."""

import cv2
import numpy as np

from mazevision.vision.find.outline import fill_holes
from styles.painting import Mask, Painting, grow

VERGE = 0.25  # pitches of ground beside a drawn path that count as its wall


def wall_and_inside(painting: Painting) -> tuple[Mask, Mask]:
    """Return masks of all that is not floor within the maze's outline, and of all within it."""
    floor = cv2.compare(painting.floor, 127, cv2.CMP_GT)
    if painting.wall.any():
        solid = cv2.morphologyEx(floor | painting.wall, cv2.MORPH_CLOSE, None)
    else:
        pad = round(painting.pitch)
        solid = grow(grow(np.pad(floor, pad), 3 * VERGE * pad), -2 * VERGE * pad)[pad:-pad, pad:-pad]
    inside = fill_holes((solid > 127).view(np.uint8)) * np.uint8(255)
    return inside & ~floor, inside
