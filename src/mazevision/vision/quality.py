"""Measures of how good a picture is, and what to say where it shows no maze."""

import cv2
import numpy as np

from mazevision.maze.graph import Pixels, Points
from mazevision.maze.scene import Quality, Reading
from mazevision.vision.arrays import HALF, central_patch
from mazevision.vision.ink import FAINTEST_INK, lightness
from mazevision.vision.maze_image import MazeImage
from mazevision.vision.view import Pyramid, quantile, sample, square

NO_MAZE = "No maze was found. If there is one, try a picture in which it is larger and whole."
SMALL_PICTURE = 120  # pixels along the longer side
SHARP_EDGE = 0.3  # the share of an edge's contrast that lies within three pixels
BARE_OUTLINE = 0.05  # of its length


def quality_of(reading: Reading, image: MazeImage) -> Quality:
    """Return the reading's quality, with the network's verdict and any blur, cut or missing outer wall."""
    steep, broad = _edge_contrasts(central_patch(image.view.pixels))
    gap_at = None
    if not (reading.tiling and len(reading.openings) <= 2):
        gap_at = _missing_outer_wall(image, image.wall, 3 * image.pitch, BARE_OUTLINE)
    elif image.network and image.ink is not None and not len(reading.openings):
        # The edge of a coloured floor can pass for a wall, and so hide the openings.
        gap_at = _missing_outer_wall(image, image.ink, length=0, share=0)
    return reading.quality._replace(
        seen_maze=image.network.maze_probability if image.network else None,
        vagueness=image.network.vagueness if image.network else 0,
        has_context=bool(image.network and image.network.has_context),
        gap_at=gap_at,
        is_blurred=steep < SHARP_EDGE * broad,
        cut_at=image.view.to_page(image.cut[len(image.cut) // 2]) if len(image.cut) else None,
    )


def _missing_outer_wall(image: MazeImage, walls: Pixels, length: float, share: float) -> Points | None:
    """Return a page point where the outline has no wall, if over this length and share of it have none."""
    outlines, _ = cv2.findContours(image.inside, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)
    rim = max(outlines, key=len)[:, 0].astype(np.float32)
    bare = rim[sample(cv2.dilate(walls, square(image.pitch / 3)), rim) <= HALF]
    is_missing = len(bare) > max(length, share * len(rim))
    return image.view.to_page(bare[len(bare) // 2]) if is_missing else None


def why_no_maze(pyramid: Pyramid) -> str:
    """Return the sentence to show where no maze is found, which names any fault of the picture."""
    steep, broad = _edge_contrasts(pyramid.levels[-1].pixels)
    if max(pyramid.size) < SMALL_PICTURE:
        return "No maze was found, and the picture is very small. Try a larger one."
    if broad < FAINTEST_INK:
        return "No maze was found: the picture is blank, or too faint or blurred to show one."
    if steep < SHARP_EDGE * broad:
        return "No maze was found, and the picture is blurred. Try a sharper one."
    return NO_MAZE


def _edge_contrasts(pixels: Pixels) -> tuple[float, float]:
    """Return the strongest changes in light over a few pixels, and over many."""
    smooth = cv2.blur(lightness(pixels), (3, 3))
    gradients = (cv2.morphologyEx(smooth, cv2.MORPH_GRADIENT, square(radius)) for radius in (1, 8))
    steep, broad = (float(quantile(each[::2, ::2].ravel(), 0.995)) for each in gradients)
    return steep, broad
