"""Choosing how to read a sighting as a grid."""

import cv2
import numpy as np

from mazevision.vision.block_reader import read_blocks
from mazevision.vision.grid_reader import read_cells
from mazevision.vision.lattice import EXACT_PITCH, find_posts
from mazevision.vision.likeness import likeness
from mazevision.vision.records import Reading, Sighting
from mazevision.vision.rectify import upright_to_view
from mazevision.vision.view import square

TIDY = 0.06  # the most of a grid's edges or blocks that may be neither wall nor open
BLOCK_COVER = 0.3  # of the maze; block walls cover more
NEAR_PERFECT = 0.97  # a likeness that leaves no need to try blocks


def read_grid(sighting: Sighting) -> Reading | None:
    """The sighting as cells and walls, or else as blocks, where either explains its ink."""
    _, inside = cv2.threshold(sighting.inside, 127, 255, cv2.THRESH_BINARY)
    wall = cv2.bitwise_and(sighting.wall, cv2.dilate(inside, square(max(1, 0.15 * sighting.pitch))))
    homography = upright_to_view(wall, sighting.pitch) if sighting.pitch > EXACT_PITCH else np.eye(3)
    if homography is None:
        return None
    readings = []
    if (posts := find_posts(wall, inside, homography, sighting.pitch)) is not None:
        readings.append(read_cells(sighting, posts))
    settled = any(reading and likeness(reading) > NEAR_PERFECT for reading in readings)
    if not settled and cv2.mean(wall, inside)[0] > 255 * BLOCK_COVER:
        seams = cv2.morphologyEx(wall, cv2.MORPH_GRADIENT, square(1))
        if (corners := find_posts(seams, inside, homography, sighting.pitch / 2)) is not None:
            readings.append(read_blocks(sighting, corners))
    return min(
        (reading for reading in readings if reading and reading.untidy <= TIDY), key=_misfit, default=None
    )


def _misfit(reading: Reading) -> float:
    # Every maze of thick cells and walls can be read as blocks too, so blocks must do clearly better.
    return 0.1 * bool(reading.tiling and reading.tiling.is_blocks) - likeness(reading)
