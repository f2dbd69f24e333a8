"""Finishing a reading: its candidate ends, its quality, and its place on the page."""

import logging
from dataclasses import replace

import cv2
import numpy as np

from mazevision.maze.graph import Pixels
from mazevision.maze.scene import BLOCKED, Reading
from mazevision.maze.wall_map import WallMap
from mazevision.vision.arrays import HALF
from mazevision.vision.cues.ends import candidate_ends
from mazevision.vision.maze_image import MazeImage
from mazevision.vision.quality import quality_of
from mazevision.vision.view import sample

logger = logging.getLogger(__name__)


def place_on_page(reading: Reading, image: MazeImage) -> Reading:
    """Return the reading moved from its view to the page's pixels, with candidate ends and quality."""
    is_notch = reading.component_fractions[reading.openings] * reading.cells < 3
    if is_notch.sum() > 2:  # two openings that lead nowhere may be blocked ends
        reading = replace(reading, openings=reading.openings[~is_notch])
    view, step = image.view, float(image.view.step.mean())
    marks = [(*view.to_page(mark.centre), mark.radius * step) for mark in image.marks]
    last_pixel = view.origin + view.step * view.size - 1  # an opening at the picture's edge may lie beyond it
    wall = _mend_grid_walls(reading, image) if reading.tiling and image.network else image.wall
    candidates, kind = candidate_ends(reading, image), "a grid" if reading.tiling else "corridors"
    logger.info("Read as %s of %.0f cells, with %d candidate ends", kind, reading.cells, len(candidates))
    return replace(
        reading,
        points=view.to_page(reading.points).clip(view.origin, last_pixel, dtype=reading.points.dtype),
        clearance=reading.clearance * step,
        pitch=reading.pitch * step,
        corridor_width=reading.corridor_width * step,
        tiling=reading.tiling and replace(reading.tiling, corners=view.to_page(reading.tiling.corners)),
        candidates=candidates,
        marks=np.reshape(marks, (-1, 3)),
        quality=quality_of(reading, image),
        wall_map=WallMap(wall, image.inside, view.origin, view.step),
    )


def _mend_grid_walls(grid: Reading, image: MazeImage) -> Pixels:
    """Return the wall map with each wall of the grid whole, even where a drawn line hides a part of it."""
    tails, heads = grid.points[grid.edges[grid.blocked >= BLOCKED].T]
    middles, half = (tails + heads) / 2, (heads - tails)[:, ::-1] * (0.5, -0.5)
    # Each place along a wall is probed from cell to cell, since the wall may lie off its line.
    probes = np.linspace(tails, heads, 9)[2:-2, None] + np.linspace(-half, half, 9)[1:-1]
    is_broken = (sample(image.wall, probes).max(axis=0) <= HALF).any(axis=0)
    lines = np.stack([middles - half, middles + half], axis=1)[is_broken].round().astype(np.int32)
    return cv2.polylines(image.wall.copy(), list(lines), False, (255,), 2)
