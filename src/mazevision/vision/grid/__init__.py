"""Reading a sighting as a rectangular grid."""

import cv2
import numpy as np

from mazevision.maze.graph import Pixels, Points
from mazevision.maze.scene import Reading
from mazevision.vision.grid.blocks import read_blocks
from mazevision.vision.grid.cells import read_cells
from mazevision.vision.grid.lattice import EXACT_PITCH, find_posts
from mazevision.vision.grid.rectify import upright_to_view
from mazevision.vision.grid.weave import read_weave
from mazevision.vision.sighting import Sighting
from mazevision.vision.view import Pyramid, square

TIDY = 0.06  # the most of a grid's edges or blocks that may be neither wall nor open
MOST_LOOPS = 0.2  # to a cell; a lattice that is twice too fine has more
BLOCK_COVER = 0.3  # of the maze; block walls cover more
CLEAN = 0.12  # a misfit that leaves room for one loop in 25 cells
WALL_GAP = 0.42  # pitches between the outlines of neighbouring corridors, at most
UNTIDINESS = 6  # how much more an unexplained edge counts than a loop


def read_grid(sighting: Sighting) -> Reading | None:
    """The sighting as cells and walls, or else as blocks, where either explains its ink."""
    wall, inside, homography = _rectified(sighting)
    if homography is None:
        return None
    readings = []
    if (posts := find_posts(wall, inside, homography, sighting.pitch)) is not None:
        readings.append(first := read_cells(sighting, posts))
        if sighting.by_ink and first and first.tiling and first.loops > MOST_LOOPS / 3 * first.cells:
            # A line along the corridors makes the lattice seem twice as fine.
            gaps = np.linalg.norm(posts - first.tiling.corners[0], axis=2)
            row, col = np.unravel_index(gaps.argmin(), gaps.shape)
            coarser = (
                posts[row % down :: down, col % across :: across] for down, across in ((2, 2), (2, 1), (1, 2))
            )
            readings += [read_cells(sighting, own) for own in coarser if min(own.shape[:2]) > 4]
    settled = any(reading and is_clean(reading) for reading in readings)
    if not settled and cv2.mean(wall, inside)[0] > 255 * BLOCK_COVER:
        seams = cv2.morphologyEx(wall, cv2.MORPH_GRADIENT, square(1))
        if (corners := find_posts(seams, inside, homography, sighting.pitch / 2)) is not None:
            readings.append(read_blocks(sighting, corners))
    fitting = (
        each for each in readings if each and each.untidy <= TIDY and each.loops < MOST_LOOPS * each.cells
    )
    return min(fitting, key=_misfit, default=None)


def read_bridges(pyramid: Pyramid, sighting: Sighting) -> Reading | None:
    if sighting.crossing is None or sighting.is_trail:
        return None
    wall, inside, homography = _rectified(sighting)
    if sighting.by_ink:  # a wall's two lines would make the lattice seem twice as fine
        wall = cv2.morphologyEx(wall, cv2.MORPH_CLOSE, square(WALL_GAP * sighting.pitch / 2))
    posts = None if homography is None else find_posts(wall, inside, homography, sighting.pitch)
    return None if posts is None else read_weave(pyramid, sighting, posts)


def _rectified(sighting: Sighting) -> tuple[Pixels, Pixels, Points | None]:
    """The maze's own walls, its outline, and the homography from a plane in which the walls are upright."""
    _, inside = cv2.threshold(sighting.inside, 127, 255, cv2.THRESH_BINARY)
    wall = cv2.bitwise_and(sighting.wall, cv2.dilate(inside, square(max(1, 0.15 * sighting.pitch))))
    return wall, inside, upright_to_view(wall, sighting.pitch) if sighting.pitch > EXACT_PITCH else np.eye(3)


def is_clean(reading: Reading) -> bool:
    """Nearly all of it can be reached, it has few loops and openings, and its ink is explained."""
    return _faults(reading) < CLEAN


def _faults(reading: Reading) -> float:
    leaks = max(0, len(reading.openings) - 2) / np.sqrt(reading.cells) / 4
    return float(1 - reading.reach + reading.loops / reading.cells + UNTIDINESS * reading.untidy + leaks)


def _misfit(reading: Reading) -> float:
    # Every maze of thick cells and walls can be read as blocks too, so blocks must do clearly better.
    return _faults(reading) + CLEAN * bool(reading.tiling and reading.tiling.is_blocks)
