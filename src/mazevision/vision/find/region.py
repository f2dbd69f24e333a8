"""Where on the page a maze may be."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from mazevision.maze.graph import Box, Points, box_of, boxes_meet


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

    def reaches_to(self, other: "Region") -> bool:
        """Return whether the two regions come close at one small place only, as at a linking corridor."""
        reach = 3 * max(self.pitch, other.pitch)
        if not boxes_meet(box_of(self.places, reach), other.box):
            return False
        from scipy.spatial import KDTree  # slow to import

        gaps = KDTree(other.places).query(self.places, distance_upper_bound=reach)[0]
        near = self.places[np.isfinite(gaps)]
        return len(near) > 0 and bool(np.ptp(near, axis=0).max() < 2 * reach)
