"""Measures of how good a picture is, and what to say where it shows no maze."""

import cv2

from mazevision.maze.graph import Pixels
from mazevision.maze.scene import Quality, Reading
from mazevision.vision.ink import FAINTEST_INK, lightness
from mazevision.vision.sighting import Sighting
from mazevision.vision.view import Pyramid, quantile, square

NO_MAZE = "No maze was found. If there is one, try a picture in which it is larger and whole."
SMALL_PICTURE = 120  # pixels along the longer side
SHARP_EDGE = 0.3  # the share of an edge's contrast that lies within three pixels
PATCH = 256  # pixels a side, in which sharpness is measured


def quality_of(reading: Reading, sighting: Sighting) -> Quality:
    top, left = (max(0, side - PATCH) // 2 for side in sighting.wall.shape)
    steep, broad = _edge_contrasts(sighting.view.pixels[top : top + PATCH, left : left + PATCH])
    return reading.quality._replace(
        seen_maze=sighting.opinion.chance if sighting.opinion else None,
        vagueness=sighting.opinion.vagueness if sighting.opinion else 0,
        by_ink=sighting.by_ink,
        is_trail=sighting.is_trail,
        is_blurred=steep < SHARP_EDGE * broad,
        cut_at=sighting.view.to_page(sighting.cut[len(sighting.cut) // 2]) if len(sighting.cut) else None,
    )


def why_no_maze(pyramid: Pyramid) -> str:
    steep, broad = _edge_contrasts(pyramid.levels[-1].pixels)
    if max(pyramid.size) < SMALL_PICTURE:
        return "No maze was found, and the picture is very small. Try a larger one."
    if broad < FAINTEST_INK:
        return "No maze was found: the picture is blank, or too faint or blurred to show one."
    if steep < SHARP_EDGE * broad:
        return "No maze was found, and the picture is blurred. Try a sharper one."
    return NO_MAZE


def _edge_contrasts(pixels: Pixels) -> tuple[float, float]:
    """The strongest changes in light over a few pixels, and over many."""
    smooth = cv2.blur(lightness(pixels), (3, 3))
    steep, broad = (
        cv2.morphologyEx(smooth, cv2.MORPH_GRADIENT, square(radius))[::2, ::2] for radius in (1, 8)
    )
    return float(quantile(steep.ravel(), 0.995)), float(quantile(broad.ravel(), 0.995))
