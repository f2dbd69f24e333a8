"""Saying why a picture may be too poor to read."""

from dataclasses import replace

import cv2
import numpy as np

from mazevision.page import Pixels
from mazevision.vision.attempt import Attempt
from mazevision.vision.ink import FAINTEST_INK, lightness
from mazevision.vision.ranking import LEAST_CONFIDENCE, SMALL_PITCH, is_exact
from mazevision.vision.verdict import Doubt
from mazevision.vision.view import Pyramid, square

SMALL_PICTURE = 120  # pixels along the longer side
SHARP_EDGE = 0.3  # the share of an edge's contrast that lies within three pixels
MANY_CELLS = 100  # a tangle this large is more than clip art


def why_no_maze(pyramid: Pyramid, rejected: list[Attempt]) -> str:
    steep, broad = _edge_contrasts(pyramid.levels[-1].pixels)
    if max(pyramid.size) < SMALL_PICTURE:
        return "No maze was found, and the picture is very small. Try a larger one."
    if broad < FAINTEST_INK:
        return "No maze was found: the picture is blank, or too faint or blurred to show one."
    if steep < SHARP_EDGE * broad:
        return "No maze was found, and the picture is blurred. Try a sharper one."
    readings = (found.reading for found in rejected)
    if any(
        reading.sighting.confidence > LEAST_CONFIDENCE and reading.cells > MANY_CELLS for reading in readings
    ):
        return (
            "No maze could be followed: there are corridors, but most are cut off from each other. "
            "Mazes with bridges are not solved; if it has none, try a sharper picture."
        )
    return "No maze was found. If there is one, try a picture in which it is larger and whole."


def with_picture_faults(found: Attempt) -> Attempt:
    """Where an answer is in doubt and the picture is poor, one more doubt says how."""
    if (not found.doubts and len(found.route.nodes)) or is_exact(found):
        return found
    steep, broad = _edge_contrasts(found.reading.sighting.view.pixels)
    if found.page_pitch < SMALL_PITCH:
        sentence = (
            "The maze round {} is too small in the picture to be sure of every wall. Try a larger picture."
        )
    elif steep < SHARP_EDGE * broad:
        sentence = "The maze round {} is blurred. Try a sharper picture."
    else:
        return found
    return replace(found, doubts=[*found.doubts, Doubt(sentence, found.reading.points.mean(axis=0))])


def _edge_contrasts(pixels: Pixels) -> tuple[float, float]:
    """The strongest changes in light over a few pixels, and over many."""
    smooth = cv2.blur(lightness(pixels), (3, 3))
    steep, broad = (cv2.morphologyEx(smooth, cv2.MORPH_GRADIENT, square(radius)) for radius in (1, 8))
    return float(np.quantile(steep, 0.995)), float(np.quantile(broad, 0.995))
