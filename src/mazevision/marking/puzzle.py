"""The blank puzzle, prepared once, and the lines on a pupil's picture of it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np

from mazevision.errors import UsageError
from mazevision.formats.source import Source
from mazevision.marking.difference import ink_against_blank
from mazevision.marking.ink import Ink
from mazevision.marking.raster import MazeRaster, rasterize_maze
from mazevision.marking.registration import FEATURE_SIDES, Landmarks, PupilPicture, find_landmarks
from mazevision.maze.graph import Pixels, Points
from mazevision.options import DEFAULTS, Options
from mazevision.pipeline import SolvedPage, solve_page

MOST_PAGES = 12  # of a blank; each picture may have to be tried against all of them


@dataclass(frozen=True, eq=False)
class DrawnMaze:
    """A maze on a pupil's page, with what is drawn on it."""

    raster: MazeRaster
    ink: Ink
    to_page: Callable[[Points], Points]
    first_reading: "DrawnMaze | None" = None  # from before the line was erased; it may dispute the verdict

    @property
    def pitch_on_page(self) -> float:
        middle = np.array(self.raster.size) / 2
        here, there = self.to_page(middle + np.array([(0, 0), (self.raster.pitch, 0)]))
        return float(np.hypot(*(there - here)))


@dataclass(frozen=True, eq=False)
class BlankMaze:
    raster: MazeRaster
    pixels: Pixels
    landmarks: Landmarks

    def find_in(self, picture: PupilPicture, effort: int) -> DrawnMaze | None:
        """Return this maze with the line that the picture shows in it, or None if the maze is not found."""
        for warp in picture.warps(self.landmarks, effort):
            if ink := ink_against_blank(self.raster, self.pixels, *picture.straighten(warp)):
                return DrawnMaze(self.raster, ink, warp.apply)
        return None


@dataclass(frozen=True, eq=False)
class Puzzle:
    pages: tuple[tuple[BlankMaze, ...], ...]  # the mazes of each page that has any

    @property
    def doubts(self) -> list[str]:
        return [doubt for page in self.pages for maze in page for doubt in maze.raster.answer.solution.doubts]

    def find_in(self, pixels: Pixels) -> list[DrawnMaze | None]:
        """Return the mazes of whichever page the pupil's picture shows, with None for each not found."""
        picture = PupilPicture(pixels)
        found: list[list[DrawnMaze | None]] = [[None] * len(mazes) for mazes in self.pages]
        for effort in range(len(FEATURE_SIDES) + 1):
            for mazes, own in zip(self.pages, found, strict=True):
                if any(own) or not any(map(any, found)):  # one maze is enough to tell the page
                    for index, maze in enumerate(mazes):
                        own[index] = own[index] or maze.find_in(picture, effort)
        return next(filter(any, found), [])


def read_puzzle(
    source: Source, options: Options = DEFAULTS, pages: tuple[range, ...] | None = None
) -> Puzzle:
    """Return the blank with its mazes solved, under its saved fixes and those of the options."""
    if source.kind == "text":
        raise UsageError("The blank puzzle is text. Give the picture or PDF that was printed.")
    if pages:
        source.check_has_page(min(span[0] for span in pages))
    numbers = [n for n in range(1, source.pages + 1) if not pages or any(n in span for span in pages)]
    if len(numbers) > (1 if options.has_fixes else MOST_PAGES):
        raise UsageError(f"The blank puzzle has {len(numbers)} pages. Say which with --puzzle-pages.")
    return prepare_puzzle(solve_page(source, number, options) for number in numbers)


def prepare_puzzle(pages: Iterable[SolvedPage]) -> Puzzle:
    """Return the blank made of these solved pages, which must still have their readings."""
    blanks = tuple(filter(None, map(_blank_mazes, pages)))
    if not blanks:
        raise UsageError(
            "No maze was found on the blank puzzle. Give its --start and --end, or a better picture."
        )
    if not any(len(maze.raster.route) for page in blanks for maze in page):
        raise UsageError(
            "No route was found through the blank puzzle. Solve it, and put it right, before marking."
        )
    return Puzzle(blanks)


def _blank_mazes(solved: SolvedPage) -> tuple[BlankMaze, ...]:
    rasters = map(rasterize_maze, solved.found.answers, solved.found.readings)
    crops = ((raster, raster.crop(solved.picture().pixels)) for raster in rasters)
    return tuple(BlankMaze(raster, crop, find_landmarks(crop, raster.frame.inside)) for raster, crop in crops)
