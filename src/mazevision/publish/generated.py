"""A new maze as the library gives it: a solution that can also be saved, redrawn and graphed."""

import io
import os
from dataclasses import dataclass, fields
from pathlib import Path

from PIL import Image

from mazevision.errors import UsageError
from mazevision.formats import suffixes
from mazevision.formats.images import notebook_png
from mazevision.formats.replacing import save_file
from mazevision.formats.stamp import Stamp
from mazevision.formats.text.writing import usual_style, write_text_maze
from mazevision.maze.solution import Solution
from mazevision.publish.files import FORMATS
from mazevision.publish.recipe import NewMaze, Recipe
from mazevision.publish.redrawing import Redrawing, RedrawStyle, encode_redrawings
from mazevision.render.vector.sheets import CaptionedMaze
from mazevision.result import Result

SOURCE = "<generated>"
MOST_SHOWN_CELLS = 40_000  # more are slow to draw, and too fine for a notebook


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class GeneratedMaze(Solution):
    """A new maze, solved. It equals any solution that has the same fields."""

    seed: int  # with the same arguments, it makes this maze again
    _recipe: Recipe

    def __eq__(self, other: object) -> bool:
        names = (field.name for field in fields(Solution))
        return isinstance(other, Solution) and all(getattr(self, at) == getattr(other, at) for at in names)

    __hash__ = Solution.__hash__

    def __repr__(self) -> str:
        return f"<GeneratedMaze: {self._recipe.caption(self.seed)}>"

    def save(self, path: str | os.PathLike[str], *, solution: bool = False) -> None:
        """Write the maze as SVG, PDF, PNG or text, by the ending of the name. `solution` adds its route."""
        suffix = Path(path).suffix.lower()
        if suffix[1:] in FORMATS:
            data = encode_redrawings([redraw_generated(self, RedrawStyle(solution=solution))], suffix[1:])
        elif suffix in suffixes.TEXT and self.grid:
            data = write_text_maze(self.grid, style=usual_style(suffix), solution=solution).encode()
        else:
            endings = ".svg, .pdf, .png or .txt" if self.grid else ".svg, .pdf or .png"
            raise UsageError(f"This maze cannot be saved as {path}. End the name in {endings}.")
        save_file(Path(path), data, None, Stamp(is_new_maze=True))

    def _repr_png_(self) -> bytes | None:
        """Return the picture that a notebook shows, with the route, or None where the maze is too large."""
        width, height = self._recipe.size
        if width * height > MOST_SHOWN_CELLS:
            return None
        png = redraw_generated(self, RedrawStyle(solution=True)).to_bytes("png")
        return notebook_png(Image.open(io.BytesIO(png)))


def remake_maze(maze: GeneratedMaze) -> NewMaze:
    """Return a generated maze carved again from its seed, with the graph and walls that its record lacks."""
    return maze._recipe.make(maze.seed)


def redraw_generated(maze: GeneratedMaze, look: RedrawStyle) -> Redrawing:
    return Redrawing(Result(SOURCE, mazes=(maze,)), (), (CaptionedMaze(remake_maze(maze).clean),), look)
