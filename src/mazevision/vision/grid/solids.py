"""Filled-in cells among thin walls, as in the holes of a silhouette."""

import cv2
import numpy as np

from mazevision.maze.graph import Mask, Pixels, Points
from mazevision.vision.arrays import HALF, perimeter
from mazevision.vision.grid.lattice import EXACT_PITCH, cell_centres
from mazevision.vision.view import sample, square

BROAD = 0.55  # of the rough pitch, both ways
PROBES = 0.4 * (np.argwhere(np.ones((3, 3))) - 1)  # pitches from a cell's middle


def hollow_solids(wall: Pixels, pitch: float) -> Pixels:
    """Return the walls with only the outline of each solid, whose mass would draw the lattice to itself."""
    if pitch <= EXACT_PITCH:
        return wall
    ink = (wall > HALF).view(np.uint8)
    solid = cv2.morphologyEx(ink, cv2.MORPH_OPEN, square(BROAD * pitch / 2))
    if not solid.any():
        return wall
    thin = ink - solid
    length = perimeter(thin)
    if length <= perimeter(solid):  # a maze of blocks
        return wall
    thickness = 2 * cv2.countNonZero(thin) / length
    if thickness > BROAD * pitch / 2:  # thick walls, which are a little thicker here and there
        return wall
    return np.where(cv2.erode(solid, square(max(thickness, 1))) > 0, np.uint8(0), wall)


def solid_cells(wall: Pixels, posts: Points) -> Mask:
    """Return for each cell of the lattice whether it is filled in."""
    centres = cell_centres(posts)
    is_solid = sample(wall, centres) > HALF
    corners = posts[1:, 1:][is_solid]
    sides = np.stack([corners - other[is_solid] for other in (posts[1:, :-1], posts[:-1, 1:])], axis=1)
    is_solid[is_solid] = (sample(wall, centres[is_solid][:, None] + PROBES @ sides) > HALF).all(axis=1)
    return is_solid
