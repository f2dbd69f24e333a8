"""What solving one page gives."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from PIL.Image import Image

from mazevision.errors import UsageError, WriteError
from mazevision.formats import suffixes
from mazevision.formats.images import encode_image, notebook_png, to_pillow
from mazevision.formats.key_page import KeyPage
from mazevision.formats.replacing import save_file
from mazevision.maze.doubts import Doubt
from mazevision.maze.graph import Point
from mazevision.maze.page import Page
from mazevision.maze.solution import Answer, Grid, Solution
from mazevision.maze.tiles import cut_to_hint, grid_of
from mazevision.options import DEFAULTS, Options
from mazevision.render.drawing import Drawing

BRIDGES = "a maze whose corridors cross, as at bridges or stairs, has no text form"
RULE_LEFT_OUT = "This file cannot hold the maze's rule, so things to collect, arrows and jumps are left out."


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
    unread: tuple[Point, ...] = ()  # where something looks like a maze and could not be read
    notice: str | None = None  # that saved fixes were used, kept or passed over, or the encoder was missed
    _drawing: Drawing | None = field(default=None, repr=False, compare=False)
    _doubts: tuple[Doubt, ...] = field(default=(), repr=False, compare=False)  # behind the mazes' sentences

    @property
    def solved(self) -> bool:
        """Whether there is a maze, and nothing needs a look."""
        return not (self.error or self.unread) and {maze.status for maze in self.mazes} == {"solved"}

    def picture(self) -> Image:
        """Return the page with its routes. The source is read again."""
        page = drawing_of(self).picture()
        image = to_pillow(page)
        if page.dpi:
            image.info["dpi"] = page.dpi
        return image

    def _repr_png_(self) -> bytes | None:
        """Return the picture that a notebook shows, or None where the result has none."""
        return notebook_png(self.picture()) if self._drawing else None

    def text(self, *, style: str | None = None, solution: bool = True) -> str:
        """Return the page's mazes as text, with a blank line between them.

        With no style, a text maze keeps its file's own characters, and any other is in the style hash.
        """
        from mazevision.formats.text.marking_up import mark_up  # a picture is spared these imports
        from mazevision.formats.text.writing import write_text_maze

        drawing = self._drawing
        options, free_forms = (drawing.options, drawing.free_forms) if drawing else (DEFAULTS, ())
        file, explored = (drawing.text_file, drawing.explored) if drawing else (None, None)
        grids = [cut_to_hint(grid, options.hint) for grid in _grids(self.mazes, free_forms)]
        style = style or options.style
        if file is not None and not style:
            return mark_up(file, grids[0], solution=solution, explored=explored)
        return "\n".join(
            write_text_maze(grid, style=style or "hash", solution=solution, explored=explored)
            for grid in grids
        )

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the answer as a picture, a PDF or text, by the ending of the name."""
        save_file(Path(path), encode_result(self, Path(path).suffix.lower()), drawing_of(self).source.content)

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON record."""
        return {
            "source": self.source,
            "page": self.page,
            "size": list(self.size) if self.size else None,
            "output": self.output,
            "error": self.error,
            "remark": self.remark,
            "notice": self.notice,
            "unread": _points_record(self.unread),
            "mazes": [_maze_record(maze) for maze in self.mazes],
        }


def _grids(mazes: Sequence[Solution], free_forms: Sequence[Answer]) -> list[Grid]:
    """Return each maze's grid, laying on square cells those that have none."""
    grids = [maze.grid for maze in mazes]
    if free_forms:
        from mazevision.maze.cell_lattice import as_grid  # NetworkX is slow to import

        laid = map(as_grid, free_forms)
        grids = [grid or next(laid) for grid in grids]
    if not any(grids):
        cause = BRIDGES if free_forms else "this result holds no grid" if mazes else "there is no maze"
        raise WriteError(f"There is nothing to write, since {cause}. Ask for a picture instead.")
    return list(filter(None, grids))


def drawing_of(result: Result) -> Drawing:
    """Return what the result is pictured from. Raises WriteError if the page was not read."""
    if result._drawing is None:
        raise WriteError(f"There is no picture, because the page was not read. {result.error}")
    return result._drawing


def encode_result(result: Result, suffix: str, page: Page | None = None) -> bytes:
    """Return the answer as a file with that ending. Given the decoded page, this does not read it again."""
    if suffix not in suffixes.WRITTEN:
        raise UsageError(
            f"Cannot tell what to write to a name that ends in '{suffix}'. "
            "Use .png, .jpg, .svg, .pdf or .txt."
        )
    drawing = drawing_of(result)
    if suffix == ".pdf":
        return encode_key([drawing.key_page(Path(result.source).name, page)], drawing.options)
    if suffix == ".svg":
        from mazevision.render.vector.answer_svg import grid_svg, page_svg  # others are spared it

        if drawing.source.kind == "text" and not len(drawing.ringed):
            grid = cut_to_hint(grid_of(result.mazes[0]), drawing.options.hint)
            return grid_svg(grid, drawing.options.color, drawing.warning)
        return page_svg(drawing.backdrop(page), drawing.ringed_overlay, drawing.warning)
    if suffix not in suffixes.TEXT:
        return encode_image(drawing.picture(page), suffix)
    file = drawing.text_file
    if suffix != ".csv" or drawing.options.style or (file and b"," in file.strip().splitlines()[-1]):
        return result.text().encode()
    try:
        return result.text(style="csv").encode()
    except UsageError as error:
        raise WriteError(
            f"A {suffix} file cannot hold this maze with its start and finish. Write a .txt file."
        ) from error


def encode_key(pages: list[KeyPage], options: Options) -> bytes:
    """Return a PDF of one input's pages with their routes."""
    from mazevision.formats.pdf.writing import AnswerKey  # pikepdf is slow to import

    with AnswerKey(options.paper, options.per_sheet, captioned=False, is_hint=bool(options.hint)) as key:
        key.add_only_input(pages)
        return key.to_bytes()


def _maze_record(maze: Solution) -> dict[str, Any]:
    return {
        "status": maze.status,
        "confidence": round(float(maze.confidence), 4),
        "doubts": list(maze.doubts),
        "start": _point_record(maze.start),
        "end": _point_record(maze.end),
        "path": _points_record(maze.path),
        "stretches": [_points_record(line) for line in maze.stretches],
        "other_paths": [_points_record(path) for path in maze.other_paths],
        "corridor_width": round(float(maze.corridor_width), 2),
        "unique": bool(maze.unique),
        "blocked_at": _point_record(maze.blocked_at) if maze.blocked_at else None,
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
        "corners": _points_record(grid.corners) if grid.corners else None,
    }


def _points_record(points: Iterable[Point]) -> list[list[float]]:
    return [_point_record(point) for point in points]


def _point_record(point: Point) -> list[float]:
    return [round(float(point[0]), 2), round(float(point[1]), 2)]


def joined_notices(*notices: str | None) -> str | None:
    """Return the sentences as one notice, or None if there are none."""
    return " ".join(filter(None, notices)) or None
