"""Finishing a reading: its candidate ends, its quality, and its place on the page."""

from dataclasses import replace

import numpy as np

from mazevision.maze.scene import Reading
from mazevision.maze.wall_map import WallMap
from mazevision.vision.cues.ends import candidate_ends
from mazevision.vision.maze_image import MazeImage
from mazevision.vision.quality import quality_of


def on_page(reading: Reading, image: MazeImage) -> Reading:
    """Return the reading in the page's pixels, with its candidate ends and its quality."""
    reading = _without_notches(reading)
    view, step = image.view, float(image.view.step.mean())
    marks = [(*view.to_page(mark.centre), mark.radius * step) for mark in image.marks]
    last_pixel = view.origin + view.step * view.size - 1  # an opening at the picture's edge may lie beyond it
    return replace(
        reading,
        points=view.to_page(reading.points).clip(view.origin, last_pixel, dtype=reading.points.dtype),
        clearance=reading.clearance * step,
        pitch=reading.pitch * step,
        corridor_width=reading.corridor_width * step,
        tiling=reading.tiling and replace(reading.tiling, corners=view.to_page(reading.tiling.corners)),
        candidates=candidate_ends(reading, image),
        marks=np.reshape(marks, (-1, 3)),
        quality=quality_of(reading, image),
        wall_map=WallMap(image.wall, image.inside, view.origin, view.step),
    )


def _without_notches(reading: Reading) -> Reading:
    """Return it without the gaps that lead nowhere, if they are more than two blocked ends."""
    is_notch = reading.shares[reading.openings] * reading.cells < 3
    return replace(reading, openings=reading.openings[~is_notch]) if is_notch.sum() > 2 else reading
