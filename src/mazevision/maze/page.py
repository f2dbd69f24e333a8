"""A decoded page. Points everywhere are (x, y), and a whole number is the centre of a pixel."""

from dataclasses import dataclass

from mazevision.maze.graph import Pixels


@dataclass(frozen=True, eq=False)
class Page:
    pixels: Pixels  # upright and opaque; uint8, height x width for grey, or height x width x 3 in BGR order
    dpi: tuple[float, float] | None = None

    @property
    def size(self) -> tuple[int, int]:
        """The width and height in pixels."""
        return self.pixels.shape[1], self.pixels.shape[0]
