"""A pupil's photo as a sheet or a screen shows it: upright, cropped to the worksheet and whitened."""

from collections.abc import Sequence

import cv2
import numpy as np

from mazevision.formats.figure import Box
from mazevision.marking.puzzle import DrawnMaze
from mazevision.maze.graph import Matrix
from mazevision.maze.page import Page
from mazevision.render.lighting import correct_lighting, find_worksheet
from mazevision.render.straightening import (
    Framing,
    crop_to_worksheet,
    is_askew,
    outline_of,
    squaring_homography,
)

SIDE = 1200  # pixels
BROAD = 0.06  # of the picture: wider than a wall, a line or the dark of most pictures


def upright_picture(page: Page, mazes: Sequence[DrawnMaze], *, has_blank: bool) -> tuple[Page, Matrix]:
    """Return the worksheet upright, cropped and whitened, and the homography from the page to that."""
    framing = _frame_worksheet(page, mazes, has_blank) if mazes else Framing(np.eye(3), page.size)
    scale = SIDE / max(framing.size)
    framing = framing.rescaled(scale, np.zeros(2), np.multiply(framing.size, scale))
    pitch = max((each.pitch_on_page for each in mazes), default=0) * framing.scale
    pixels = correct_lighting(framing.warp(page.pixels, cv2.BORDER_REPLICATE), max(BROAD * SIDE, 1.5 * pitch))
    return Page(framing.on_paper(pixels)), framing.homography


def _frame_worksheet(page: Page, mazes: Sequence[DrawnMaze], has_blank: bool) -> Framing:
    """Return the framing that sets the worksheet square and crops the photo to it."""
    largest = max(mazes, key=lambda each: np.prod(each.raster.size * each.raster.frame.step))
    answer, frame = largest.raster.answer, largest.raster.frame
    homography = squaring_homography(answer) if is_askew(answer) or not has_blank else None
    if has_blank:  # whichever way up the photo is, it is laid as the blank lies
        corners = Box(0, 0, *largest.raster.size).outline[:4].astype(float)
        seen, printed = (move(corners).astype(np.float32) for move in (largest.to_page, frame.to_page))
        to_blank = np.asarray(cv2.getPerspectiveTransform(seen, printed), float)
        homography = to_blank if homography is None else homography @ to_blank
    floor = np.vstack([each.to_page(each.raster.graph.points) for each in mazes])
    outlines = [each.to_page(each.raster.frame.from_page(outline_of(each.raster.answer))) for each in mazes]
    worksheet = find_worksheet(page.pixels, floor, 1.5 * largest.pitch_on_page)
    return crop_to_worksheet(worksheet, homography, np.vstack(outlines))
