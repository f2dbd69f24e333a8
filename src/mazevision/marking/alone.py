"""Marking a page that has no blank. A bold line misleads the reader, so the page is read again without it."""

import cv2
import numpy as np

from mazevision.marking.board import MazeRaster, board_of, resampled, wider_than
from mazevision.marking.puzzle import Drawn
from mazevision.marking.separation import Separation, separate
from mazevision.maze.page import Page, Pixels
from mazevision.maze.solution import PageAnswers
from mazevision.pipeline import SolvedPage, answers_with, read_scene

READ_AS_WALL = 0.02  # of a line; where less of it was taken for wall, a solved reading stands

Separated = tuple[MazeRaster, Separation]


def lines_on(solved: SolvedPage) -> tuple[PageAnswers, list[Drawn]]:
    """Return the page's answers as they are without its drawn lines, and each maze with its line."""
    pixels, found = solved.picture().pixels, solved.found
    mazes = _separated(found, pixels)
    if any(_has_misled(*each) for each in mazes):
        clean = Page(_erased(pixels, mazes))
        again = answers_with(solved.fixes, lambda pointers: read_scene(clean, pointers))
        if len(again.answers) >= len(found.answers):
            found, mazes = again, _separated(again, pixels)
    return found, [Drawn(board, separation.ink, board.frame.to_page) for board, separation in mazes]


def _separated(found: PageAnswers, pixels: Pixels) -> list[Separated]:
    boards = map(board_of, found.answers, found.readings)
    return [(board, separate(board, board.crop(pixels))) for board in boards]


def _has_misled(board: MazeRaster, separation: Separation) -> bool:
    line = separation.ink.line & (board.frame.inside > 0)
    if not line.any():
        return False
    if wider_than(board.pitch / 16, separation.covered & (board.frame.wall == 0)).any():
        return True  # the line hides a wall
    return board.answer.solution.status != "solved" or bool(
        (board.frame.wall[line] > 0).mean() > READ_AS_WALL
    )


def _erased(pixels: Pixels, mazes: list[Separated]) -> Pixels:
    clean = pixels.copy()
    for board, separation in mazes:
        corners = board.frame.to_page(np.array([(0, 0), board.size]))
        (left, top), (right, bottom) = box = np.clip(corners, 0, clean.shape[1::-1]).astype(int)
        erased, paper = (
            resampled(
                each,
                (box[0] - board.frame.origin) / board.frame.step,
                1 / board.frame.step,
                (right - left, bottom - top),
            )
            for each in (separation.erased * np.uint8(255), separation.paper)
        )
        cv2.copyTo(paper, (erased > 127).view(np.uint8), clean[top:bottom, left:right])
    return clean
