"""Finishing a reading: its candidate ends, its quality, and its place on the page."""

from dataclasses import replace

import numpy as np

from mazevision.maze.scene import Reading
from mazevision.maze.wall_map import WallMap
from mazevision.vision.cues.ends import candidate_ends
from mazevision.vision.quality import quality_of
from mazevision.vision.sighting import Sighting


def on_page(reading: Reading, sighting: Sighting) -> Reading:
    to_page, step = sighting.view.to_page, float(sighting.view.step.mean())
    marks = [(*to_page(mark.centre), mark.radius * step) for mark in sighting.marks]
    return replace(
        reading,
        points=to_page(reading.points),
        clearance=reading.clearance * step,
        pitch=reading.pitch * step,
        corridor_width=reading.corridor_width * step,
        tiling=reading.tiling and replace(reading.tiling, corners=to_page(reading.tiling.corners)),
        bends=None if reading.bends is None else to_page(reading.bends),
        candidates=candidate_ends(reading, sighting),
        marks=np.reshape(marks, (-1, 3)),
        quality=quality_of(reading, sighting),
        wall_map=WallMap(sighting.wall, sighting.inside, sighting.view.origin, sighting.view.step),
    )
