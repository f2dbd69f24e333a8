"""The shape of a maze's walls, for what a graph cannot give: redrawing, tiling and marking."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from mazevision.maze.graph import Points


@dataclass(frozen=True, eq=False)
class WallMap:
    """A part of the page at the scale at which its maze was read, about 10 to 40 pixels to a pitch."""

    wall: NDArray[np.uint8]  # 128 and over is wall; outside the outline it means nothing
    inside: NDArray[np.uint8]  # 255 within the maze's outline, which runs straight across each opening
    origin: Points  # the page position of the map's top-left corner
    step: Points  # page pixels to a map pixel, along x and y

    def to_page(self, points: Points) -> Points:
        return (points + 0.5) * self.step + self.origin - 0.5

    def from_page(self, points: Points) -> Points:
        return (points + 0.5 - self.origin) / self.step - 0.5
