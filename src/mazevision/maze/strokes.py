"""What is drawn over a page, described once for pixels and for PDF."""

from dataclasses import dataclass
from typing import Any, Literal

from numpy.typing import NDArray

Color = tuple[int, int, int]  # red, green, blue
BLACK, WHITE = (0, 0, 0), (255, 255, 255)


@dataclass(frozen=True, eq=False)
class Stroke:
    lines: NDArray[Any]  # (lines, points, 2), with round ends and joins; a line of one point is a dot
    width: float  # pixels
    color: Color
    opacity: float = 1
    crisp: bool = False  # whole pixels only, where smoothing would spill on to the walls
    layer: Literal["explored", "route", "ends", "doubts"] = "route"  # of an SVG


@dataclass(frozen=True, eq=False)
class Overlay:
    size: tuple[int, int]  # of the page that the points refer to
    strokes: tuple[Stroke, ...] = ()  # bottom first


NO_OVERLAY = Overlay((1, 1))
