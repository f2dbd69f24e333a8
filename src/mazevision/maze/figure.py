"""A page of vector art, described once for SVG, PDF and PNG. Lengths are points, from the top left."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from mazevision.maze.graph import Points
from mazevision.maze.strokes import BLACK, Color

Size = tuple[float, float]  # width, height
Command = tuple[Literal["M", "L", "C", "Z"], list[float]]  # as in SVG: move, line, cubic curve, close

MILLIMETRE = 72 / 25.4


@dataclass(frozen=True, eq=False)
class Curves:
    """Lines of one style. Each holds its corners or, if curved, a start and three points for each Bézier."""

    lines: Sequence[Points]
    width: float | None  # None fills them, by the even-odd rule
    color: Color = BLACK
    is_curved: bool = False
    square_ends: bool = False
    opacity: float = 1

    def commands(self, decimals: int = 2) -> Iterator[Command]:
        """Yield the steps that draw the lines. A Bézier whose handles lie on its ends is a straight step."""
        for line in self.lines:
            points = line.astype(float).round(decimals).tolist()
            yield "M", points[0]
            if self.is_curved:
                for start, out, back, end in zip(*(points[at::3] for at in range(4)), strict=False):
                    yield ("L", end) if (out, back) == (start, end) else ("C", [*out, *back, *end])
            else:
                yield from (("L", point) for point in points[1:] or points)
            if self.width is None:
                yield "Z", []


@dataclass(frozen=True)
class Label:
    """One line of text, centred on a point of its baseline and shrunk if it is wider than `room`."""

    text: str
    size: float
    middle: tuple[float, float]
    room: float
    color: Color = BLACK


@dataclass(frozen=True, eq=False)
class Figure:
    size: Size
    layers: Mapping[str, Sequence[Curves | Label]]  # by name, bottom first


def chained(points: Points, outs: Points, backs: Points) -> Points:
    """Return the Béziers from each point to the next, given the two handles of each."""
    return np.vstack([points[:1], np.stack([outs, backs, points[1:]], axis=1).reshape(-1, 2)])
