"""What is drawn on a sheet or over a page, described once for pixels, SVG and PDF. Y runs down."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, Self, get_args

import numpy as np

from mazevision.maze.graph import Point, Points

Color = tuple[int, int, int]  # red, green, blue
Size = tuple[float, float]  # width, height
Lines = Sequence[Points] | Points  # each holds its corners or, if curved, a start and three points a Bézier
Command = tuple[Literal["M", "L", "C", "Z"], list[float]]  # as in SVG: move, line, cubic curve, close
Face = Literal["plain", "display"]  # the second is bold and round, for titles and for children
Align = Literal["left", "middle", "right"]
Layer = Literal["page", "title", "explored", "route", "walls", "ends", "doubts", "captions", "warning"]

LAYERS: tuple[Layer, ...] = get_args(Layer)  # bottom first
BLACK, WHITE = (0, 0, 0), (255, 255, 255)
POINTS_PER_INCH = 72
MILLIMETRE = POINTS_PER_INCH / 25.4


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def about(cls, middle: Point, size: Size) -> Self:
        """Return the box of that size whose centre is `middle`."""
        (x, y), (width, height) = middle, size
        return cls(x - width / 2, y - height / 2, x + width / 2, y + height / 2)

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def size(self) -> Size:
        return self.width, self.height

    @property
    def middle(self) -> Point:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    @property
    def outline(self) -> Points:
        """The box's four corners, and the first again."""
        left, top, right, bottom = self
        return np.array([(left, top), (right, top), (right, bottom), (left, bottom), (left, top)])

    def inset(self, margin: float) -> "Box":
        return Box(self.left + margin, self.top + margin, self.right - margin, self.bottom - margin)

    def fitted(self, size: Size) -> "Box":
        """Return the largest box of that shape in the middle of this one."""
        scale = min(self.width / size[0], self.height / size[1])
        return Box.about(self.middle, (scale * size[0], scale * size[1]))

    def grid(self, columns: int, rows: int, gap: float = 0) -> list["Box"]:
        """Return equal parts in reading order."""
        across, down = (self.width + gap) / columns, (self.height + gap) / rows
        corners = (
            (self.left + col * across, self.top + row * down) for row, col in np.ndindex(rows, columns)
        )
        return [Box(x, y, x + across - gap, y + down - gap) for x, y in corners]


@dataclass(frozen=True, eq=False)
class Stroke:
    """Lines of one style, with round joins. A line of one point is a dot."""

    lines: Lines
    width: float
    color: Color = BLACK
    opacity: float = 1
    crisp: bool = False  # in a picture, whole pixels only, where smoothing would spill on to the walls
    layer: Layer = "route"
    is_curved: bool = False
    square_ends: bool = False

    @property
    def points(self) -> Points:
        return self.lines.reshape(-1, 2) if isinstance(self.lines, np.ndarray) else np.vstack(self.lines)

    def moved(self, scale: float = 1, shift: Points | float = 0) -> "Stroke":
        """Return an overlay's stroke for its page scaled, and then shifted by so many pixels."""
        lines = (np.asarray(self.lines) + 0.5) * scale - 0.5 + shift
        return replace(self, lines=lines, width=self.width * scale)


@dataclass(frozen=True, eq=False)
class Fill:
    """The area within closed lines, by the even-odd rule."""

    lines: Lines
    color: Color = BLACK
    layer: Layer = "walls"
    is_curved: bool = False


@dataclass(frozen=True)
class Label:
    """One line of text, shrunk if it is wider than `room`. In a PDF it lies over all else."""

    text: str
    size: float
    anchor: Point  # on its baseline: its left end, its middle or its right end
    room: float
    color: Color = BLACK
    align: Align = "middle"
    face: Face = "plain"
    layer: Layer = "captions"


@dataclass(frozen=True, eq=False)
class Embedded:
    """Pixels as a PDF holds them. However often one of these is placed, a PDF holds it once."""

    data: bytes
    is_jpeg: bool  # else it is deflated
    is_grey: bool
    size: tuple[int, int]  # of the data, which may be enlarged
    page_size: tuple[int, int]
    dpi: tuple[float, float] | None


@dataclass(frozen=True)
class Picture:
    image: Embedded
    box: Box
    layer: Layer = "page"


Item = Stroke | Fill | Label | Picture


@dataclass(frozen=True, eq=False)
class Figure:
    """A sheet. Lengths are points, unless a writer is told otherwise."""

    size: Size
    items: Sequence[Item]

    @property
    def layers(self) -> dict[Layer, list[Item]]:
        """The items that show, by their layer, bottom first."""
        shown = [item for item in self.items if not isinstance(item, Label) or item.text.strip()]
        return {name: own for name in LAYERS if (own := [item for item in shown if item.layer == name])}


@dataclass(frozen=True, eq=False)
class Overlay:
    """Strokes over a page, in its pixels. The lines of each are straight and equally long."""

    size: tuple[int, int]
    strokes: tuple[Stroke, ...] = ()  # bottom first

    @property
    def placed(self) -> list[Stroke]:
        """The strokes in a figure's terms, where a whole number is a pixel's corner and not its middle."""
        return [stroke.moved(shift=0.5) for stroke in self.strokes]

    @property
    def figure(self) -> Figure:
        return Figure(self.size, self.placed)


def path_commands(shape: Stroke | Fill, decimals: int = 2) -> Iterator[Command]:
    """Yield the steps that draw the lines. A Bézier whose handles lie on its ends is a straight step."""
    for line in shape.lines:
        points = line.astype(float).round(decimals).tolist()
        yield "M", points[0]
        if shape.is_curved:
            for start, out, back, end in zip(*(points[at::3] for at in range(4)), strict=False):
                yield ("L", end) if (out, back) == (start, end) else ("C", [*out, *back, *end])
        elif len(points) == 1:  # a very short line, since viewers disagree on one of no length
            yield "L", [points[0][0] + 0.02, points[0][1]]
        else:
            yield from (("L", point) for point in points[1:])
        if isinstance(shape, Fill):
            yield "Z", []
