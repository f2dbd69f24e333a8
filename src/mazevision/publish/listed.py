"""The puzzles that a list asks for: each with ends of its own, and a little harder than the last.

A seed keeps its book only while the draws and the numbers here stay as they are.
"""

import hashlib
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path, PureWindowsPath
from random import Random
from typing import NamedTuple

import numpy as np

from mazevision.batch.inputs import PathLike
from mazevision.errors import UsageError
from mazevision.maze.clean_maze import CleanMaze
from mazevision.maze.generator import Texture
from mazevision.maze.measured import CarvingPlan, carve_to_measure, with_room
from mazevision.publish.book_list import BookList, Row, prefix_errors, row_name
from mazevision.publish.files import check_printable
from mazevision.publish.pictures import Album
from mazevision.publish.recipe import (
    LEVELS,
    MOST_MAZES,
    ROUTE_POWER,
    SHAPES,
    Shape,
    ShapeLike,
    cells_of,
    check_carving,
    level_at,
    parse_level,
    parse_levels,
    parse_shape,
    stars_for,
)
from mazevision.render.vector.book_pages import BookPuzzle
from mazevision.render.vector.signposts import Pictures

USUAL_LEVELS = "easy-hard"
CENTRED = {"square": 0.25, "round": 0.6, "hexagon": 0.35}  # the chance of a goal in the centre
GOALS = {"centre": 1, "center": 1, "middle": 1, "edge": 0}  # likewise
TRIES = 20  # for a maze unlike all before it; the smallest shapes have few


class PuzzleSpec(NamedTuple):
    """What a row asks for."""

    title: str
    shape: Shape
    level: str
    pictures: Pictures
    centre_chance: float


class PuzzleMaker:
    """Makes the puzzles of one list. The shape and the pictures are for the rows that name none."""

    def __init__(
        self,
        listing: BookList,
        album: Album,
        shape: ShapeLike,
        pictures: Sequence[PathLike | None],
        texture: Texture,
        loops: int,
    ) -> None:
        self._listing, self._album, self._texture, self._loops = listing, album, texture, loops
        self._shapes: dict[ShapeLike, Shape] = {"": parse_shape(shape)}
        self._pictures = pictures
        self._made: set[int] = set()

    @property
    def silhouettes(self) -> list[Path]:
        """The files that were read for shapes."""
        return [each for each in self._shapes if isinstance(each, Path)]

    def puzzles(self, seed: int, level: str | None) -> list[BookPuzzle]:
        """Return a puzzle for each row. `level` is one, or a range, for the rows that name none."""
        rows, span = self._listing.rows, parse_levels(level or USUAL_LEVELS)
        if len(rows) > MOST_MAZES:
            raise UsageError(f"{self._listing.path} lists {len(rows)} mazes, over the limit of {MOST_MAZES}.")
        specs = []
        for index, row in enumerate(rows):  # a fault in the last row is told before any maze is made
            with prefix_errors(row_name(self._listing.path, row.number)):
                specs.append(self._parse_row(row, index + 1, level_at(span, index, len(rows))))
        puzzles, areas = [], _rising_areas([spec.level for spec in specs])
        for index, (row, spec, area) in enumerate(zip(rows, specs, areas, strict=True)):
            with prefix_errors(row_name(self._listing.path, row.number)):
                maze = self._carve(spec, area, _page_seed(seed, index))
            puzzles.append(BookPuzzle(maze, spec.title, stars_for(spec.level), pictures=spec.pictures))
        return puzzles

    def _parse_row(self, row: Row, number: int, usual_level: str) -> PuzzleSpec:
        """Return what a row asks for, checked, with the book's usual choices in its empty cells."""
        shape = self._parse_shape(row.shape)
        named = zip((row.start_picture, row.end_picture), self._pictures, strict=True)
        start, finish = (self._album.picture(self._path_of(own) if own else usual) for own, usual in named)
        title = f"{number}. {check_printable(row.title)}" if row.title else f"Maze {number}"
        level = parse_level(row.level or usual_level)
        return PuzzleSpec(title, shape, level, (start, finish), _centre_chance(row.goal, shape))

    def _path_of(self, name: str) -> Path:
        """Return the file that a cell names, from the list's folder and with either kind of slash."""
        return self._listing.path.parent / PureWindowsPath(name).as_posix()

    def _parse_shape(self, name: str) -> Shape:
        is_file = name and name.lower() not in SHAPES
        if (key := self._path_of(name) if is_file else name.lower()) not in self._shapes:
            self._shapes[key] = parse_shape(key)
        return self._shapes[key]

    def _carve(self, spec: PuzzleSpec, area: float, seed: int) -> CleanMaze:
        """Return a maze of about that area in square pitches, if possible unlike all those before it."""
        shape = spec.shape
        chance, rows = Random(seed).random, shape.rows_to_show(area)
        cells, is_centred = cells_of(shape, rows), chance() < spec.centre_chance
        plan = with_room(cells, is_square=shape.name == "square") if is_centred else CarvingPlan(cells)
        check_carving(self._texture, self._loops, "This maze", plan.cells.most_loops)
        walk = area ** (1 + ROUTE_POWER)
        for _ in range(TRIES):
            own_seed = int(chance() * 2**53)
            carved = carve_to_measure(plan, walk, seed=own_seed, texture=self._texture, loops=self._loops)
            if (likeness := hash(carved.likeness)) not in self._made:
                break
        self._made.add(likeness)
        return replace(carved.clean, backdrop=shape.backdrop(rows))


def _page_seed(seed: int, index: int) -> int:
    """Return the seed of a book's maze at this index, which no maze of another book has."""
    return int.from_bytes(hashlib.sha256(f"{seed} {index}".encode()).digest())


def _centre_chance(goal: str, shape: Shape) -> float:
    """Return the chance that a maze ends in its centre, given its row's `goal` cell."""
    if not goal:
        return CENTRED.get(shape.name, 0)
    if goal.lower() not in GOALS:
        raise UsageError(f"The goal is 'centre' or 'edge', not {goal!r}.")
    if GOALS[goal.lower()] and shape.name not in CENTRED:
        raise UsageError(f"Only these shapes can have the goal in the centre: {', '.join(CENTRED)}.")
    return GOALS[goal.lower()]


def _rising_areas(levels: Sequence[str]) -> Iterator[float]:
    """Yield each maze's area, rising within a level from halfway to the one below to halfway to the next."""
    ranks = [list(LEVELS).index(level) for level in levels]
    counts, seen, lowest, highest = Counter(ranks), Counter[int](), min(ranks), max(ranks)
    for rank in ranks:
        low, high = max(rank - 0.5, lowest), min(rank + 0.5, highest)
        grade = low + (high - low) * (seen[rank] + 0.5) / counts[rank]
        seen[rank] += 1
        yield round(float(np.exp(np.interp(grade, range(len(LEVELS)), np.log([*LEVELS.values()])))), 3)
