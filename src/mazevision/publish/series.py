"""New mazes on consecutive seeds, as text, as numbered pictures, or as a book."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from mazevision.batch.inputs import as_input
from mazevision.batch.outputs import Outputs
from mazevision.errors import UsageError
from mazevision.formats import suffixes
from mazevision.formats.figure import Figure, Size
from mazevision.formats.font import unprintable
from mazevision.formats.images import encode_image
from mazevision.formats.paper import A4, Paper
from mazevision.formats.stamp import Stamp
from mazevision.formats.text import check_style, usual_style, write_text_maze
from mazevision.maze.generator import Texture
from mazevision.maze.tiles import grid_of
from mazevision.publish.files import FORMATS, encode_figures, parse_wall_width
from mazevision.publish.recipe import LEVELS, Recipe, ShapeLike, parse_level, parse_shape, recipe_for
from mazevision.render.tiles import draw_walls
from mazevision.render.vector.layers import ROUTE_GREY, SMALLEST_CELL, Style
from mazevision.render.vector.sheets import (
    Captioned,
    cut_out,
    puzzle_room,
    puzzle_sheet,
    solutions_sheet,
    turned_for,
)

MOST_MAZES = 1000
SOLUTIONS_A_SHEET = 4
BARE_TILE = 2  # pixels, in a picture of a grid that is too fine for paper


@dataclass(frozen=True)
class Series:
    recipes: list[Recipe]
    seed: int  # of the first
    shape: ShapeLike
    paper: Paper = A4
    title: str = "Maze"
    has_captions: bool = True
    has_solutions: bool = False
    text_style: str | None = None
    wall_width: float | None = None  # millimetres

    def text(self) -> str:
        """Return the one maze as text."""
        if len(self.recipes) > 1:
            raise UsageError("Several mazes need a file: add -o book.pdf, or -o maze.txt for numbered files.")
        self._check(".txt")
        return self._text(0, ".txt")

    def write(self, path: Path) -> list[str]:
        """Write a book, or a file for each maze. Return any remarks."""
        suffix = path.suffix.lower()
        if suffix not in suffixes.TEXT and suffix[1:] not in FORMATS:
            raise UsageError(
                f"Cannot tell what to write to {path}; end its name in .svg, .txt, .png or .pdf."
            )
        self._check(suffix)
        outputs, count = Outputs(None, [as_input(self.shape)]), len(self.recipes)
        stamp = Stamp(is_new_maze=True)
        if suffix == ".pdf":
            outputs.reserve(path)
            outputs.write([(path, encode_figures(self._book(), "pdf"))], stamp)
            return []
        if suffix in suffixes.TEXT:
            outputs.write_numbered(path, count, (self._text(n, suffix).encode() for n in range(count)), stamp)
            return []
        problems = [self._too_fine(recipe.size) for recipe in self.recipes]
        pictures = (self._picture(n, suffix[1:], is_alone=bool(each)) for n, each in enumerate(problems))
        outputs.write_numbered(path, count, pictures, stamp)
        return [f"{each}, so the picture shows the maze alone." for each in dict.fromkeys(problems) if each]

    @property
    def _style(self) -> Style:
        return Style(wall_width=parse_wall_width(self.wall_width), words=("enter", "exit"))

    def _check(self, suffix: str) -> None:
        if self.has_solutions and suffix != ".pdf":
            raise UsageError(
                "--solutions needs a book: add -o book.pdf. For other files, use 'mazevision solve'."
            )
        check_style(self.text_style or usual_style(suffix))
        if suffix not in suffixes.TEXT:
            if letters := unprintable(self._title(0)):
                raise UsageError(
                    f"The sheet's font has no {letters[0]!r}; "
                    "use Latin, Greek or Cyrillic letters in the title."
                )
        elif not (shape := self.recipes[0].shape).is_grid:
            raise UsageError(f"A {shape.name} maze is a picture: add -o maze.pdf, or a .svg or .png file.")

    def _text(self, index: int, suffix: str) -> str:
        grid = grid_of(self.recipes[index].make(self.seed + index).answer.solution)
        return write_text_maze(grid, style=self.text_style or usual_style(suffix))

    def _picture(self, index: int, format: str, *, is_alone: bool) -> bytes:
        recipe = self.recipes[index]
        maze = recipe.make(self.seed + index)
        if is_alone and format == "png" and recipe.shape.name == "square":
            return encode_image(draw_walls(grid_of(maze.answer.solution), BARE_TILE), ".png")
        item, paper = Captioned(maze.clean, self._caption(index)), turned_for(self.paper.size, recipe.size)
        figure = (
            cut_out([item], self._style)
            if is_alone
            else puzzle_sheet(item, paper, self._style, self._title(index), None)
        )
        return encode_figures([figure], format)

    def _book(self) -> Iterator[Figure]:
        width, height = map(max, self.recipes[0].size, self.recipes[-1].size)  # all its pages lie one way
        if problem := self._too_fine((width, height)):
            raise UsageError(f"{problem}; use fewer, or write a .png, .svg or .txt file.")
        paper, count, solutions = turned_for(self.paper.size, (width, height)), len(self.recipes), []
        for index, recipe in enumerate(self.recipes):
            maze, title = recipe.make(self.seed + index).clean, self._title(index)
            number = index + 1 if count > 1 or self.has_solutions else None
            yield puzzle_sheet(Captioned(maze, self._caption(index)), paper, self._style, title, number)
            if self.has_solutions:
                solutions.append(Captioned(maze, title))
        style = Style(ROUTE_GREY, self._style.wall_width, words=None)
        for number, first in enumerate(range(0, len(solutions), SOLUTIONS_A_SHEET), count + 1):
            yield solutions_sheet(solutions[first : first + SOLUTIONS_A_SHEET], paper, style, number)

    def _too_fine(self, size: Size) -> str | None:
        cols, rows = (int(side / SMALLEST_CELL) for side in puzzle_room(turned_for(self.paper.size, size)))
        fits = size[0] <= cols and size[1] <= rows
        return None if fits else f"At most {rows} rows and {cols} columns fit on {self.paper.name} paper"

    def _caption(self, index: int) -> str:
        return self.recipes[index].caption(self.seed + index) if self.has_captions else ""

    def _title(self, index: int) -> str:
        title = unicodedata.normalize("NFC", self.title)
        if len(self.recipes) == 1:
            return title
        return f"{title}, maze {index + 1}" if title[-1:].isdigit() else f"{title} {index + 1}"


def recipes_for(
    shape: ShapeLike,
    rows: int | str,
    cols: int | str,
    level: str | None,
    texture: Texture,
    loops: int,
    count: int,
) -> list[Recipe]:
    """Return a recipe for each maze. A range of sizes or of levels rises evenly through them."""
    if not 1 <= count <= MOST_MAZES:
        raise UsageError(f"The count must be from 1 to {MOST_MAZES}, not {count}.")
    spans, levels, outline = (_parse_span(rows), _parse_span(cols)), _parse_levels(level), parse_shape(shape)
    if count == 1 and (len(levels) > 1 or any(first != last for first, last in spans)):
        raise UsageError("A range of sizes or levels needs several mazes: add --count 20, say.")
    recipes = []
    for index in range(count):
        down, across = (round(first + index / max(count - 1, 1) * (last - first)) for first, last in spans)
        own_level = levels[index * len(levels) // count if index < count - 1 else -1]
        recipes.append(recipe_for(outline, down, across, own_level, texture, loops))
    recipes[0].check()
    recipes[-1].check()
    return recipes


def _parse_span(cells: int | str) -> tuple[int, int]:
    match = re.fullmatch(r"\s*([+-]?\d{1,9})\s*(?:-\s*(\d{1,9})\s*)?", str(cells))
    if not match:
        raise UsageError(f"'{cells}' is not a number of cells. Give 20, or a range such as 8-30.")
    return int(match[1]), int(match[2] or match[1])


def _parse_levels(level: str | None) -> list[str | None]:
    if level is None:
        return [None]
    names, parts = list(LEVELS), str(level).split("-", 1)
    first, last = (names.index(parse_level(part)) for part in (parts[0], parts[-1]))
    step = 1 if first <= last else -1
    return [names[index] for index in range(first, last + step, step)]
