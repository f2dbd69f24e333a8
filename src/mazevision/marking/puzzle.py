"""The blank puzzle, prepared once, and the lines on a copy of it."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache

import numpy as np

from mazevision.errors import UsageError
from mazevision.formats.source import Source
from mazevision.marking.board import MazeRaster, board_of
from mazevision.marking.difference import ink_against_blank
from mazevision.marking.ink import Ink
from mazevision.marking.registration import (
    FEATURE_SIDES,
    Landmarks,
    PupilPicture,
    Warp,
    by_features,
    by_outline,
    corners_of,
    landmarks_of,
    refined,
)
from mazevision.maze.graph import Points
from mazevision.maze.page import Page, Pixels
from mazevision.options import DEFAULTS, Options
from mazevision.pipeline import SolvedPage, read_scene, solve_page

MOST_PAGES = 12  # of a blank; each copy may have to be tried against all of them


@dataclass(frozen=True, eq=False)
class Drawn:
    """A maze on a pupil's page, with what is drawn on it."""

    board: MazeRaster
    ink: Ink
    to_page: Callable[[Points], Points]

    @property
    def pitch_on_page(self) -> float:
        here, there = self.to_page(np.array(self.board.size) / 2 + np.array([(0, 0), (self.board.pitch, 0)]))
        return float(np.hypot(*(there - here)))


@dataclass(frozen=True, eq=False)
class BlankMaze:
    board: MazeRaster
    pixels: Pixels
    landmarks: Landmarks

    def drawn_on(self, copy: PupilPicture, guesses: Iterable[Warp | None]) -> Drawn | None:
        """Return this maze as it is in the copy, by the first guess that lays all its walls on the copy's."""
        for guess in guesses:
            warp = refined(self.landmarks, copy, guess)
            if warp and (ink := ink_against_blank(self.board, self.pixels, *copy.straightened(warp))):
                return Drawn(self.board, ink, warp)
        return None


@dataclass(frozen=True, eq=False)
class Puzzle:
    pages: tuple[tuple[BlankMaze, ...], ...]  # the mazes of each page that has any

    @property
    def doubts(self) -> list[str]:
        return [doubt for page in self.pages for maze in page for doubt in maze.board.answer.solution.doubts]

    def drawn_on(self, pixels: Pixels) -> list[Drawn | None]:
        """Return each maze of the page that this is a copy of, with None for one that was not found in it."""
        copy, outlines = PupilPicture(pixels), cache(lambda: _outlines_in(pixels))

        def guesses(blank: Landmarks, effort: int) -> Iterator[Warp | None]:
            if effort < len(FEATURE_SIDES):
                yield by_features(blank, copy.features(FEATURE_SIDES[effort]))
            else:
                yield from (by_outline(blank, copy, corners) for corners in outlines())

        found: list[list[Drawn | None]] = [[None] * len(mazes) for mazes in self.pages]
        for effort in range(len(FEATURE_SIDES) + 1):
            for mazes, own in zip(self.pages, found, strict=True):
                if any(own) or not any(map(any, found)):  # one maze is enough to tell the page
                    own[:] = [
                        each or maze.drawn_on(copy, guesses(maze.landmarks, effort))
                        for each, maze in zip(own, mazes, strict=True)
                    ]
        return next(filter(any, found), [])


def _outlines_in(pixels: Pixels) -> list[Points]:
    """Return the four corners of each maze that is read in a picture."""
    maps = filter(None, (reading.wall_map for reading in read_scene(Page(pixels)).readings))
    return [each.to_page(corners_of(each.inside)).astype(np.float32) for each in maps]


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
    return puzzle_of(solve_page(source, number, options) for number in numbers)


def puzzle_of(pages: Iterable[SolvedPage]) -> Puzzle:
    """Return the blank that has these pages. They must still have their readings."""
    blanks = tuple(filter(None, map(_blank_mazes, pages)))
    if not blanks:
        raise UsageError(
            "No maze was found on the blank puzzle. Give its --start and --end, or a better picture."
        )
    if not any(len(maze.board.route) for page in blanks for maze in page):
        raise UsageError(
            "No route was found through the blank puzzle. Solve it, and put it right, before marking."
        )
    return Puzzle(blanks)


def _blank_mazes(solved: SolvedPage) -> tuple[BlankMaze, ...]:
    boards = list(map(board_of, solved.found.answers, solved.found.readings))
    crops = (board.crop(solved.picture().pixels) for board in boards)
    return tuple(
        BlankMaze(board, crop, landmarks_of(crop, board.frame.inside))
        for board, crop in zip(boards, crops, strict=True)
    )
