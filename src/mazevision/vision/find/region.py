"""Where on the page a maze may be."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from mazevision.maze.graph import Box, Points, box_of


@dataclass(frozen=True, eq=False)
class Region:
    places: Points  # page points, spread over it
    pitch: float  # in page pixels

    @property
    def extent(self) -> Points:
        """The region's width and height."""
        return np.asarray(np.ptp(self.places, axis=0) + 1)

    @cached_property
    def box(self) -> Box:
        return box_of(self.places, self.pitch)
