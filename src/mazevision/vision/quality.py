"""Saying why a picture may be too poor to read."""

import cv2
import numpy as np

from mazevision.vision.attempt import Attempt
from mazevision.vision.ink import FAINTEST_INK, lightness
from mazevision.vision.ranking import LEAST_CONFIDENCE
from mazevision.vision.view import Pyramid, square

SMALL_PICTURE = 120  # pixels along the longer side
SHARP_EDGE = 0.3  # the share of an edge's contrast that lies within three pixels of the overview


def why_no_maze(pyramid: Pyramid, rejected: list[Attempt]) -> str:
    if any(
        found.reading.sighting.confidence > LEAST_CONFIDENCE and found.reading.cells > 100
        for found in rejected
    ):
        return (
            "No maze could be followed: there are corridors, but most are cut off from each other. "
            "Mazes with bridges are not solved; if it has none, try a sharper picture."
        )
    light = lightness(pyramid.levels[-1].pixels)
    smooth = cv2.blur(light, (3, 3))
    steep, broad = (
        float(np.quantile(cv2.morphologyEx(smooth, cv2.MORPH_GRADIENT, square(radius)), 0.995))
        for radius in (1, 8)
    )
    if max(pyramid.size) < SMALL_PICTURE:
        return "No maze was found, and the picture is very small. Try a larger one."
    if broad < FAINTEST_INK:
        return "No maze was found: the picture is blank, or too faint or dark to show one."
    if steep < SHARP_EDGE * broad:
        return "No maze was found, and the picture is blurred. Try a sharper one."
    return "No maze was found. If there is one, try a picture in which it is larger and whole."
