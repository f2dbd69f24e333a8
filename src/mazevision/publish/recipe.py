"""New mazes: the choices that make one, checked, and the maze that they give for a seed."""

import math
import os
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from operator import index
from pathlib import Path
from random import SystemRandom

import numpy as np

from mazevision.errors import ReadError, UsageError
from mazevision.formats.figure import Size
from mazevision.formats.source import identify
from mazevision.maze import tilings
from mazevision.maze.carved import answer_in_cells, answer_in_squares, answer_in_tiles, clean_cells
from mazevision.maze.clean_maze import CleanMaze
from mazevision.maze.generator import HABITS, Texture, carve, carve_cells, most_loops
from mazevision.maze.graph import length_of
from mazevision.maze.solution import Answer
from mazevision.maze.tiles import Mask, grid_of
from mazevision.maze.tilings import Cells, Side
from mazevision.publish.silhouette import cells_within, silhouette_on
from mazevision.render.vector.grids import clean_grid

ShapeLike = str | os.PathLike[str]

TILINGS = {"round": tilings.rings, "hexagon": tilings.hexagons, "triangle": tilings.triangles}
SHAPES = ("square", *TILINGS, "heart")
USUAL_SIDE = 20
MOST_CELLS_A_SIDE = 2000
SHAPED_ROWS, MOST_SHAPED_CELLS = (3, 300), 200_000
FRESH_SEEDS = 1_000_000  # short enough to type back in from a printed sheet

# A seed keeps its maze only while these stay as they are.
LEVELS = {"toddler": 25, "easy": 81, "medium": 225, "hard": 625, "expert": 1600}  # square pitches
AREAS = {"square": 1, "round": 0.78, "hexagon": 0.65, "triangle": 0.58}  # for a height of one
ROUTE_POWER = 0.8  # a level's route is as long as its area to this power: half of 25, and a quarter of 1600
CARVINGS = 12  # of which a level takes the one whose route is nearest to that


@dataclass(frozen=True, eq=False)
class Shape:
    name: str  # one of SHAPES, or "silhouette"
    silhouette: Mask | None = field(default=None, repr=False)

    @property
    def is_grid(self) -> bool:
        return self.name not in TILINGS

    def rows_for(self, area: int) -> int:
        """Return the height at which the shape has about that area, in square pitches."""
        if self.silhouette is None:
            return int(math.sqrt(area / AREAS[self.name]))
        return int(
            np.clip(round(len(self.silhouette) * math.sqrt(area / self.silhouette.sum())), *SHAPED_ROWS)
        )


@dataclass(frozen=True, eq=False)
class NewMaze:
    answer: Answer
    carving: tuple[Cells, list[Side]] | None = None  # where it is no grid

    @cached_property
    def clean(self) -> CleanMaze:
        solution = self.answer.solution
        return clean_cells(*self.carving, solution) if self.carving else clean_grid(grid_of(solution))

    @property
    def route_length(self) -> float:
        """In pitches."""
        return length_of(np.array(self.answer.solution.path)) / (1 if self.carving else 2)


@dataclass(frozen=True)
class Recipe:
    shape: Shape
    rows: int
    cols: int  # of a square maze
    level: str | None
    texture: Texture
    loops: int

    @property
    def size(self) -> Size:
        """The maze's width and height, in pitches."""
        if self.shape.name == "square":
            return self.cols, self.rows
        cells = _cells(self.shape, self.rows)
        width, height = np.ptp(cells.place(np.array(list(cells.sides), float)), axis=(0, 1)).tolist()
        return width, height

    def check(self) -> None:
        """Raise UsageError if no such maze can be made."""
        rows, cols = self.rows, self.cols
        if self.texture not in HABITS:
            raise UsageError(f"There is no texture {self.texture!r}; choose from {', '.join(HABITS)}.")
        if self.shape.name == "square":
            if not (2 <= rows <= MOST_CELLS_A_SIDE and 2 <= cols <= MOST_CELLS_A_SIDE):
                raise UsageError(
                    f"Rows and columns must be from 2 to {MOST_CELLS_A_SIDE}, not {rows} and {cols}."
                )
            name, most = f"A {rows} x {cols} maze", most_loops(rows, cols)
        else:
            cells = _cells(self.shape, rows)
            name, most = "This maze", len(cells.inner_sides) - len(cells.outlines) + 1
        if not 0 <= self.loops <= most:
            raise UsageError(f"{name} can have 0 to {most} loops, not {self.loops}.")

    def make(self, seed: int | None = None) -> NewMaze:
        """Return the seed's maze or, with none, a new one."""
        self.check()
        if seed is not None and seed < 0:
            raise UsageError(f"The seed must be 0 or more, not {seed}.")
        seed = fresh_seed() if seed is None else index(seed)
        if not self.level:
            return self._carved(seed)
        wanted = LEVELS[self.level] ** ROUTE_POWER
        mazes = map(self._carved, range(seed * CARVINGS, (seed + 1) * CARVINGS))
        return min(mazes, key=lambda maze: round(abs(maze.route_length - wanted), 3))

    def caption(self, seed: int) -> str:
        """Return the choices in words, enough to make the maze again."""
        is_square = self.shape.name == "square"
        size = self.level or (f"{self.rows} x {self.cols}" if is_square else f"{self.rows} rows")
        words = [
            "" if is_square else self.shape.name,
            size,
            self.texture,
            self.loops and f"loops {self.loops}",
        ]
        return ", ".join([*(word for word in words if word), f"seed {seed}"])

    def _carved(self, seed: int) -> NewMaze:
        if self.shape.name == "square":
            walls = carve(self.rows, self.cols, seed=seed, texture=self.texture, loops=self.loops)
            # On the left and the right, which every text style can hold.
            return NewMaze(answer_in_tiles(walls, (1, 0), (2 * self.rows - 1, 2 * self.cols)))
        cells = _cells(self.shape, self.rows)
        opened = carve_cells(cells, seed=seed, texture=self.texture, loops=self.loops)
        if self.shape.is_grid:
            return NewMaze(answer_in_squares(cells, opened))
        return NewMaze(answer_in_cells(cells, opened), (cells, opened))


def recipe_for(
    shape: Shape,
    rows: int = USUAL_SIDE,
    cols: int = USUAL_SIDE,
    level: str | None = None,
    texture: Texture = "winding",
    loops: int = 0,
) -> Recipe:
    """Return the recipe, at the level's size if it has one."""
    if shape.name != "square" and cols not in (rows, USUAL_SIDE):
        raise UsageError(
            "Only a square maze has a choice of columns. Give the rows, and the shape sets the width."
        )
    recipe = Recipe(shape, rows, cols, None, texture, loops)
    if level is None:
        return recipe
    if (rows, cols) != (USUAL_SIDE, USUAL_SIDE):
        raise UsageError("A level sets the size. Give either a level, or rows and columns.")
    side = shape.rows_for(LEVELS[level := parse_level(level)])
    return replace(recipe, rows=side, cols=side, level=level)


def parse_level(level: str) -> str:
    if (name := str(level).strip().lower()) not in LEVELS:
        raise UsageError(f"There is no level {level!r}; choose from {', '.join(LEVELS)}.")
    return name


def parse_shape(shape: ShapeLike) -> Shape:
    """Return the shape of that name, or else the silhouette in that file."""
    if isinstance(shape, str) and (name := shape.lower()) in SHAPES:
        return Shape(name, tilings.heart() if name == "heart" else None)
    if not os.path.exists(shape):  # noqa: PTH110
        raise UsageError(
            f"'{shape}' is no shape and no file. Choose from {', '.join(SHAPES)}, or name a picture."
        )
    source = identify(Path(shape))
    if source.kind == "text":
        raise ReadError(f"'{shape}' is text. A silhouette is an image, a PDF or an SVG.")
    return Shape("silhouette", silhouette_on(source.read_page()))


def fresh_seed() -> int:
    return SystemRandom().randrange(FRESH_SEEDS)


@lru_cache(maxsize=2)
def _cells(shape: Shape, rows: int) -> Cells:
    fewest, most = SHAPED_ROWS
    if not fewest <= rows <= most:
        raise UsageError(f"A maze of this shape can have from {fewest} to {most} rows, not {rows}.")
    if shape.silhouette is None:
        return TILINGS[shape.name](rows)
    mask = cells_within(shape.silhouette, rows)
    if mask.sum() > MOST_SHAPED_CELLS or mask.shape[1] > MOST_CELLS_A_SIDE:
        raise UsageError(f"With {rows} rows, so wide a shape has too many cells. Give fewer rows.")
    return tilings.squares(mask)
