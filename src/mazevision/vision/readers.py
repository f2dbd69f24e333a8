"""Choosing how to read a sighting."""

import cv2

from mazevision.vision.grid_reader import read_cells
from mazevision.vision.lattice import find_posts
from mazevision.vision.records import Reading, Sighting
from mazevision.vision.rectify import upright_to_view

TIDY = 0.04  # the most of a grid's edges that may be neither wall nor open


def read_grid(sighting: Sighting) -> Reading | None:
    """The sighting as a rectangular grid, where that explains its ink."""
    wall = cv2.bitwise_and(sighting.wall, cv2.dilate(cv2.compare(sighting.inside, 127, cv2.CMP_GT), None))
    homography = upright_to_view(wall, sighting.pitch)
    if homography is None:
        return None
    posts = find_posts(wall, cv2.compare(sighting.inside, 127, cv2.CMP_GT), homography, sighting.pitch)
    reading = None if posts is None else read_cells(sighting, posts)
    return reading if reading and reading.untidy <= TIDY else None
