"""Checking the network's walls against the page's own ink."""

import cv2
import numpy as np

from mazevision.page import Pixels
from mazevision.vision.ink import darkness, lightness, stretched
from mazevision.vision.view import square

AGREEMENT = 0.8  # under this the walls are textured or hollow, or the paper is ruled, and ink says little
INK_ALONE = ((110, 200), (0, 145))  # ink that the network passed over is avoided where there is another way
NETWORK_ALONE = 180  # a wall without ink may be passed, with a doubt, where there is no other


def page_ink(pixels: Pixels, wall: Pixels, region: Pixels, pitch: float) -> Pixels:
    """The ink of the walls' own polarity."""
    on_walls, on_floor = (sum(cv2.mean(pixels, region & side)) for side in (wall > 127, wall <= 127))
    light = lightness(pixels, inverted=on_walls > on_floor)
    return stretched(darkness(light, reach=max(0.8 * pitch, 6)), region)


def fused(wall: Pixels, ink: Pixels, marks: Pixels, region: Pixels) -> Pixels:
    """Walls that are certain where both sources agree, and doubtful where only one sees them."""
    near_ink, near_wall = cv2.dilate(ink, square(1)), cv2.dilate(wall, square(1))
    walls_inked = cv2.mean((near_ink > 100).view(np.uint8), region & (wall > 127))[0]
    ink_walled = cv2.mean((near_wall > 127).view(np.uint8), region & (ink > 127))[0]
    if min(walls_inked, ink_walled) < AGREEMENT:
        return wall
    unexplained = cv2.LUT(ink, np.interp(np.arange(256), *INK_ALONE).astype(np.uint8))
    unexplained[cv2.dilate(marks, square(2)) > 60] = 0
    return cv2.max(cv2.min(wall, cv2.add(ink, np.full_like(ink, NETWORK_ALONE))), unexplained)
