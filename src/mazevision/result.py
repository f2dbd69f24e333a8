"""What solving one page gives."""

from __future__ import annotations

import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from mazevision.drawing import Drawing
from mazevision.errors import UsageError, WriteError
from mazevision.formats import suffixes
from mazevision.formats.atomic import write_atomically
from mazevision.formats.images import to_pillow
from mazevision.maze.solution import Grid, Point, Solution

if TYPE_CHECKING:
    from PIL.Image import Image


@dataclass(frozen=True)
class Result:
    """One page, with the mazes on it in reading order."""

    source: str
    page: int = 1
    size: tuple[int, int] | None = None  # width and height; None where the page could not be read
    mazes: tuple[Solution, ...] = ()
    output: str | None = None
    error: str | None = None
    remark: str | None = None  # why no maze was found
    _drawing: Drawing | None = field(default=None, repr=False, compare=False)

    @property
    def solved(self) -> bool:
        """There is a maze, and nothing needs a look."""
        return not self.error and bool(self.mazes) and all(maze.status == "solved" for maze in self.mazes)

    def picture(self) -> Image:
        """The page with its routes. The source is read again."""
        return to_pillow(self._drawable().picture())

    def text(self, *, style: str = "hash", solution: bool = True) -> str:
        """The page's grids as text, with a blank line between them."""
        from mazevision.formats.text import write_text_maze

        grids = [maze.grid for maze in self.mazes if maze.grid]
        if not grids:
            cause = "The maze is not on a rectangular grid" if self.mazes else "There is no maze on the page"
            raise WriteError(f"{cause}, so it has no text form. Ask for a picture instead.")
        return "\n".join(write_text_maze(grid, style=style, solution=solution) for grid in grids)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the answer as a picture, a PDF or text, by the ending of the name."""
        path, drawing = Path(path), self._drawable()
        original = drawing.source.content
        if isinstance(original, Path) and path.exists() and original.exists() and path.samefile(original):
            raise UsageError(f"{path} is the input, which is never overwritten. Choose another name.")
        suffix = path.suffix.lower()
        write_atomically(path, self.text().encode() if suffix in suffixes.TEXT else drawing.encode(suffix))

    def to_dict(self) -> dict[str, Any]:
        """The JSON record."""
        return {
            "source": self.source,
            "page": self.page,
            "size": list(self.size) if self.size else None,
            "output": self.output,
            "error": self.error,
            "remark": self.remark,
            "mazes": [_maze_record(maze) for maze in self.mazes],
        }

    def _drawable(self) -> Drawing:
        if self._drawing is None:
            raise WriteError(f"There is no picture, because the page was not read. {self.error}")
        return self._drawing


def _maze_record(maze: Solution) -> dict[str, Any]:
    return {
        "status": maze.status,
        "doubts": list(maze.doubts),
        "start": _point_record(maze.start),
        "end": _point_record(maze.end),
        "path": [_point_record(point) for point in maze.path],
        "unique": bool(maze.unique),
        "grid": _grid_record(maze.grid) if maze.grid else None,
    }


def _grid_record(grid: Grid) -> dict[str, Any]:
    return {
        "rows": int(grid.rows),
        "cols": int(grid.cols),
        "tiles": list(grid.tiles),
        "route": [[int(row), int(column)] for row, column in grid.route],
        "start": [int(index) for index in grid.start],
        "end": [int(index) for index in grid.end],
    }


def _point_record(point: Point) -> list[float]:
    return [round(float(point[0]), 2), round(float(point[1]), 2)]
