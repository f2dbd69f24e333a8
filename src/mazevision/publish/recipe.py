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
from mazevision.maze.generator import HABITS, Texture, carve, carve_cells
from mazevision.maze.graph import Mask, Points, length_of
from mazevision.maze.solution import Answer
from mazevision.maze.tiles import grid_of
from mazevision.maze.tilings import Cells, Side
from mazevision.publish.silhouette import backdrop, cells_within, covered_share, find_silhouette
from mazevision.render.vector.grids import clean_grid

ShapeLike = str | os.PathLike[str]

TILINGS = {
    "round": tilings.rings,
    "hexagon": tilings.hexagons,
    "triangle": tilings.triangles,
    "star": tilings.star,
}
SHAPES = ("square", *TILINGS, "heart")
USUAL_SIDE = 20
MOST_MAZES = 1000
MOST_CELLS_A_SIDE = 2000
SHAPED_ROWS, MOST_SHAPED_CELLS = (3, 300), 200_000
FRESH_SEEDS = 1_000_000  # short enough to type back in from a printed sheet

# A seed keeps its maze only while these stay as they are.
LEVELS = {"toddler": 25, "easy": 81, "medium": 225, "hard": 625, "expert": 1600}  # square pitches
AREAS = {"square": 1, "round": 0.78, "hexagon": 0.65, "triangle": 0.58, "star": 0.555}  # for a height of one
ROUTE_POWER = 0.8  # a level's route is as long as its area to this power: half of 25, and a quarter of 1600
CARVINGS = 12  # of which a level takes the one whose route is nearest to that
WELL_COVERED = 0.88  # the share of a silhouette that cells should cover
FINEST = 1.5  # times as many rows, at most, to that end


@dataclass(frozen=True, eq=False)
class Shape:
    name: str  # one of SHAPES, or "silhouette"
    silhouette: Mask | None = field(default=None, repr=False)

    @property
    def is_grid(self) -> bool:
        return self.name not in TILINGS

    def rows_for(self, area: float) -> int:
        """Return the height at which the shape has about that area, in square pitches."""
        if self.silhouette is None:
            return int(math.sqrt(area / AREAS[self.name]))
        rows = round(len(self.silhouette) * math.sqrt(area / self.silhouette.sum()))
        return int(np.clip(rows, *SHAPED_ROWS))

    def rows_to_show(self, area: float) -> int:
        """Return the rows for about that area, or more if a silhouette would lose too much of its outline."""
        rows = self.rows_for(area)
        if (silhouette := self.silhouette) is None:
            return rows
        heights = range(rows, min(round(FINEST * rows), SHAPED_ROWS[1]) + 1)
        return max(heights, key=lambda each: min(covered_share(silhouette, each), WELL_COVERED))

    def backdrop(self, rows: int) -> list[Points]:
        """Return the outlines of the tint that shows a silhouette behind its cells."""
        return [] if self.silhouette is None else backdrop(self.silhouette, rows)


@dataclass(frozen=True, eq=False)
class NewMaze:
    answer: Answer
    carving: tuple[Cells, list[Side]] | None = None  # where it is no grid

    @cached_property
    def clean(self) -> CleanMaze:
        """The maze as lines to draw."""
        solution = self.answer.solution
        return clean_cells(*self.carving, solution) if self.carving else clean_grid(grid_of(solution))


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
        width, height = np.ptp(cells_of(self.shape, self.rows).box, axis=0).tolist()
        return width, height

    def check(self) -> None:
        """Raise UsageError if no such maze can be made."""
        rows, cols = self.rows, self.cols
        if self.shape.name == "square":
            if not (2 <= rows <= MOST_CELLS_A_SIDE and 2 <= cols <= MOST_CELLS_A_SIDE):
                raise UsageError(
                    f"Rows and columns must be from 2 to {MOST_CELLS_A_SIDE}, not {rows} and {cols}."
                )
            name, most = f"A {rows} x {cols} maze", (rows - 1) * (cols - 1)  # the walls that a tree leaves
        else:
            name, most = "This maze", cells_of(self.shape, rows).most_loops
        check_carving(self.texture, self.loops, name, most)

    def make(self, seed: int | None = None) -> NewMaze:
        """Return the seed's maze or, with none, a new one."""
        self.check()
        seed = fresh_seed() if seed is None else check_seed(seed)
        if not self.level:
            return self._carve(seed)
        wanted = LEVELS[self.level] ** ROUTE_POWER
        mazes = map(self._carve, range(seed * CARVINGS, (seed + 1) * CARVINGS))
        pitch = 2 if self.shape.is_grid else 1  # in the units of a route, which on a grid are tiles
        routes = ((length_of(np.array(maze.answer.solution.path)) / pitch, maze) for maze in mazes)
        return min(routes, key=lambda route: round(abs(route[0] - wanted), 3))[1]

    def caption(self, seed: int) -> str:
        """Return the choices in words, enough to make the maze again."""
        is_square = self.shape.name == "square"
        size = self.level or (f"{self.rows} x {self.cols}" if is_square else f"{self.rows} rows")
        shape, loops = "" if is_square else self.shape.name, f"loops {self.loops}" if self.loops else ""
        return ", ".join(filter(None, (shape, size, self.texture, loops, f"seed {seed}")))

    def _carve(self, seed: int) -> NewMaze:
        if self.shape.name == "square":
            walls = carve(self.rows, self.cols, seed=seed, texture=self.texture, loops=self.loops)
            # On the left and the right, which every text style can hold.
            return NewMaze(answer_in_tiles(walls, (1, 0), (2 * self.rows - 1, 2 * self.cols)))
        cells = cells_of(self.shape, self.rows)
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
    """Return the recipe of a maze with these choices. A level sets the rows and columns."""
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


def parse_levels(span: str) -> list[str]:
    """Return one level, or all those of a range such as "easy-hard"."""
    names, parts = list(LEVELS), str(span).split("-", 1)
    first, last = (names.index(parse_level(part)) for part in (parts[0], parts[-1]))
    step = 1 if first <= last else -1
    return [names[index] for index in range(first, last + step, step)]


def level_at(levels: list[str], index: int, count: int) -> str:
    """Return the level of the maze at this index, where the levels are shared evenly among `count`."""
    return levels[index * len(levels) // count if index < count - 1 else -1]


def stars_for(level: str | None) -> int:
    """Return how many stars of five a level gets; 0 for no level."""
    return list(LEVELS).index(level) + 1 if level else 0


def check_seed(seed: int) -> int:
    if seed < 0:
        raise UsageError(f"The seed must be 0 or more, not {seed}.")
    return index(seed)


def check_carving(texture: Texture, loops: int, maze_name: str, most_loops: int) -> None:
    """Raise UsageError for an unknown texture, or for more loops than the maze can have."""
    if texture not in HABITS:
        raise UsageError(f"There is no texture {texture!r}; choose from {', '.join(HABITS)}.")
    if not 0 <= loops <= most_loops:
        raise UsageError(f"{maze_name} can have 0 to {most_loops} loops, not {loops}.")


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
    return Shape("silhouette", find_silhouette(source.read_page()))


def fresh_seed() -> int:
    return SystemRandom().randrange(FRESH_SEEDS)


@lru_cache(maxsize=8)
def cells_of(shape: Shape, rows: int) -> Cells:
    """Return the cells that fill a shape at so many rows. Raise UsageError if too few or too many."""
    fewest, most = SHAPED_ROWS
    if not fewest <= rows <= most:
        raise UsageError(f"A maze of this shape can have from {fewest} to {most} rows, not {rows}.")
    if shape.name == "square":
        return tilings.squares(np.ones((rows, rows), bool))
    if shape.silhouette is None:
        return TILINGS[shape.name](rows)
    mask = cells_within(shape.silhouette, rows)
    if mask.sum() > MOST_SHAPED_CELLS or mask.shape[1] > MOST_CELLS_A_SIDE:
        raise UsageError(f"With {rows} rows, so wide a shape has too many cells. Give fewer rows.")
    return tilings.squares(mask)
