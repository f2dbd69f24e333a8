"""Reading a wall map as a rectangular grid."""

from dataclasses import replace

import cv2
import numpy as np

from mazevision.maze.facing import wraps_round
from mazevision.maze.graph import Matrix, Pixels
from mazevision.maze.scene import CLEAR, VAGUE, Reading
from mazevision.vision.arrays import HALF
from mazevision.vision.grid.blocks import read_blocks
from mazevision.vision.grid.cells import read_cells
from mazevision.vision.grid.lattice import EXACT_PITCH, find_posts
from mazevision.vision.grid.rectify import upright_to_view
from mazevision.vision.grid.solids import hollow_solids
from mazevision.vision.grid.weave import read_weave
from mazevision.vision.ink import darkness, lightness, stretch_contrast
from mazevision.vision.maze_image import MazeImage
from mazevision.vision.view import Pyramid, sample, square

# The true pitch over the rough one. Loops and notches inflate the ink's.
INK_SLACK, NETWORK_SLACK = (1 / 3, 1.7), (0.6, 1.7)
TIDY = 0.02  # the most of a grid's edges or blocks that may be neither wall nor open
MOST_LOOPS = 0.2  # to a cell; a lattice that is twice too fine has more
WALL_GAP = 0.42  # pitches between the outlines of neighbouring corridors, at most
CLEAN = 0.12  # a misfit that leaves room for one loop in eight cells
SLANTING = 0.92  # the sine of the angle between a lattice's lines; triangles have 0.87
ALL_OF_IT = 0.88  # of a maze's outline, at least, is covered by its cells


def read_grid(image: MazeImage) -> Reading | None:
    """Return the maze as cells and walls, or else as blocks, where either explains its wall map."""
    wall, inside, homography = _walls_and_homography(image)
    if homography is None:
        return None
    slack = NETWORK_SLACK if image.network else INK_SLACK
    posts = find_posts(hollow_solids(wall, image.pitch), inside, homography, image.pitch, slack)
    readings = [None if posts is None else read_cells(image, posts)]
    # Walls that are whole blocks cover more than a third of the maze.
    if not (readings[0] and is_clean(readings[0])) and cv2.mean(wall, inside)[0] > 255 / 3:
        seams = cv2.morphologyEx(wall, cv2.MORPH_GRADIENT, square(1))
        if (corners := find_posts(seams, inside, homography, image.pitch / 2, slack)) is not None:
            readings.append(read_blocks(image, corners))
    tidy = (each for each in readings if each and _untidiness(each) <= TIDY)
    fitting = (each for each in tidy if each.loops < MOST_LOOPS * each.cells)
    squares = (each for each in fitting if not _is_of_triangles(each, inside))
    # Every maze of thick cells and walls can be read as blocks too, so blocks must do clearly better.
    return min(squares, key=lambda own: fault_score(own) + (CLEAN if own.is_blocks else 0), default=None)


def read_bridges(pyramid: Pyramid, image: MazeImage) -> Reading | None:
    """Return the maze as a square grid whose corridors pass under each other, if that explains it."""
    if image.crossing is None:
        return None
    # Each side of a wall has a line of its own, and the two would make the lattice seem twice as fine.
    lines = stretch_contrast(darkness(lightness(image.view.pixels), reach=image.pitch / 3), image.inside)
    lines = cv2.morphologyEx(lines, cv2.MORPH_CLOSE, square(WALL_GAP * image.pitch / 2))
    for walls in (image.wall, lines):
        wall, inside, homography = _walls_and_homography(replace(image, wall=walls))
        posts = None if homography is None else find_posts(wall, inside, homography, image.pitch, INK_SLACK)
        if (
            posts is not None
            and (weave := read_weave(pyramid, image, posts))
            and fault_score(weave) < 2 * CLEAN
        ):
            middles = weave.points[weave.edges[weave.tunnels]].mean(axis=1)
            decks = sample(cv2.dilate(image.crossing, square(image.pitch / 3)), middles)
            # In a plain maze any corridor can pass for a deck, so a network that is sure has to see them too.
            if decks.mean() > 255 * CLEAR or (image.network and image.network.vagueness > VAGUE):
                return weave
    return None


def is_clean(reading: Reading) -> bool:
    """Return whether a reading is nearly all reachable, with few loops, openings and unclear edges."""
    return fault_score(reading) < CLEAN


def _is_of_triangles(grid: Reading, inside: Pixels) -> bool:
    """Return whether the grid slants and leaves some of the maze out, as one laid over triangles does."""
    assert grid.tiling
    corners = grid.tiling.corners.astype(np.float32)
    area, sides = cv2.contourArea(corners), np.hypot(*(corners - np.roll(corners, 1, axis=0)).T)
    is_slanting = area < SLANTING * sides[::2].mean() * sides[1::2].mean()
    covered = area * grid.cells / np.prod(grid.tiling.shape)
    return bool(is_slanting and not grid.is_blocks and covered < ALL_OF_IT * cv2.countNonZero(inside))


def _walls_and_homography(image: MazeImage) -> tuple[Pixels, Pixels, Matrix | None]:
    """Return the maze's own walls, its outline, and the homography from a plane where they are upright."""
    _, inside = cv2.threshold(image.inside, HALF, 255, cv2.THRESH_BINARY)
    wall = cv2.bitwise_and(image.wall, cv2.dilate(inside, square(max(1, 0.15 * image.pitch))))
    return wall, inside, upright_to_view(wall, image.pitch) if image.pitch > EXACT_PITCH else np.eye(3)


def fault_score(reading: Reading) -> float:
    """Return a penalty for a reading's unreached parts, loops, spare openings and unclear edges."""
    leaks = max(0, len(reading.openings) - 2) / np.sqrt(reading.cells) / 4
    parting = 0 if wraps_round(reading) else 1 - reading.reachable_fraction + leaks
    return float(parting + reading.loops / reading.cells + CLEAN * _untidiness(reading) / TIDY)


def _untidiness(reading: Reading) -> float:
    """Return a grid's share of unclear edges, or much less if it is a perfect maze all the same."""
    is_perfect = not reading.loops and reading.reachable_fraction == 1 and len(reading.openings) == 2
    return reading.untidy * (CLEAN if is_perfect else 1)
