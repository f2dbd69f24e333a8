"""The shape of a maze's walls, for what a graph cannot give: redrawing, tiling and marking."""

from dataclasses import dataclass

import numpy as np

from mazevision.maze.graph import Mask, Pixels, Points


class PagePart:
    """Pixels that show a part of the page, at a scale of their own."""

    origin: Points  # the page position of their top-left corner
    step: Points  # page pixels to one of theirs, along x and y

    def to_page(self, points: Points) -> Points:
        """Return points of this part in the page's pixels."""
        moved: Points = points * self.step.astype(np.result_type(points, np.float32))
        moved += self.step / 2 + self.origin - 0.5
        return moved

    def from_page(self, points: Points) -> Points:
        """Return points of the page in this part's pixels."""
        return (points + 0.5 - self.origin) / self.step - 0.5


@dataclass(frozen=True, eq=False)
class WallMap(PagePart):
    """A part of the page at the scale at which its maze was read, about 10 to 40 pixels to a pitch."""

    wall: Pixels  # uint8; 128 and over is wall; outside the outline it means nothing
    inside: Pixels  # uint8; 255 within the maze's outline, which runs straight across each opening
    origin: Points
    step: Points

    def is_inside(self, points: Points) -> Mask:
        """Return which points of the page lie within the maze's outline."""
        return self._is_set_at(self.inside, points)

    def has_wall_between(self, one: Points, other: Points) -> bool:
        """Return whether a wall lies between two points of the page, other than one that the first is on."""
        count = 2 + int(2 * np.hypot(*(one - other)) / self.step.min())
        is_wall = self._is_set_at(self.wall, np.linspace(one, other, count))
        return bool((is_wall[1:] & ~is_wall[:-1]).any())

    def _is_set_at(self, plane: Pixels, points: Points) -> Mask:
        xs, ys = self.from_page(points).round().astype(int).T
        is_shown = (xs >= 0) & (ys >= 0) & (xs < plane.shape[1]) & (ys < plane.shape[0])
        return np.asarray(is_shown & (plane[ys * is_shown, xs * is_shown] > 127))
