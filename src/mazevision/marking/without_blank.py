"""Marking a page that has no blank. A bold line misleads the reader, so the page is read again without it."""

from dataclasses import replace

import cv2
import numpy as np

from mazevision.marking.filters import resample
from mazevision.marking.raster import rasterize_maze
from mazevision.marking.separation import Separation, separate_line
from mazevision.maze.graph import Pixels
from mazevision.maze.page import Page
from mazevision.maze.solution import PageAnswers
from mazevision.pipeline import SolvedPage, answers_with, read_scene
from mazevision.vision.arrays import wider_than

READ_AS_WALL = 0.02  # of a line; where less of it was taken for wall, a solved reading stands


def find_drawn_lines(solved: SolvedPage) -> tuple[PageAnswers, list[Separation]]:
    """Return the page's answers as they are without its drawn lines, and each maze with its line."""
    pixels, found = solved.picture().pixels, solved.found
    first = mazes = _separate_lines(found, pixels)
    if any(map(_has_misled, mazes)):
        clean = Page(_erase_lines(pixels, mazes))
        again = answers_with(solved.fixes, lambda pointers: read_scene(clean, pointers))
        if len(again.answers) >= len(found.answers):
            found, mazes = again, _separate_lines(again, pixels)
    if mazes is first or len(mazes) != len(first) or any(map(_hides_wall, first)):
        return found, mazes
    return found, [replace(new, first_reading=old) for old, new in zip(first, mazes, strict=True)]


def _separate_lines(found: PageAnswers, pixels: Pixels) -> list[Separation]:
    return [separate_line(raster, pixels) for raster in map(rasterize_maze, found.answers, found.readings)]


def _has_misled(separation: Separation) -> bool:
    """Return whether the drawn line may have made the reader see a wall, or miss one."""
    raster = separation.raster
    line = separation.ink.line & raster.is_inside
    is_read_as_wall = np.count_nonzero(raster.frame.wall[line]) > READ_AS_WALL * np.count_nonzero(line)
    is_unsolved = raster.answer.solution.status != "solved"
    return bool(line.any() and (is_read_as_wall or is_unsolved or _hides_wall(separation)))


def _hides_wall(separation: Separation) -> bool:
    """Return whether the drawn line covers a wall that the reader missed."""
    raster = separation.raster
    return bool(wider_than(raster.pitch / 16, separation.covered & (raster.frame.wall == 0)).any())


def _erase_lines(pixels: Pixels, mazes: list[Separation]) -> Pixels:
    clean = pixels.copy()
    for maze in mazes:
        frame = maze.raster.frame
        corners = frame.to_page(np.array([(0, 0), maze.raster.size]))
        (left, top), (right, bottom) = box = np.clip(corners, 0, clean.shape[1::-1]).astype(int)
        crop = (box[0] - frame.origin) / frame.step, 1 / frame.step, (right - left, bottom - top)
        erased, paper = resample(maze.erased * np.uint8(255), *crop), resample(maze.paper, *crop)
        cv2.copyTo(paper, (erased > 127).view(np.uint8), clean[top:bottom, left:right])
    return clean
