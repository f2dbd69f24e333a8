"""The line on a copy, as what it has that the blank page lacks."""

import cv2
import numpy as np

from mazevision.marking.board import Mask, MazeRaster, disc
from mazevision.marking.ink import SPECK, Ink, floor_level, grey, line_of, paper_of, softened, strongest
from mazevision.maze.page import Pixels
from mazevision.vision.view import square

DARK_FLOOR = 100  # of 255; on a darker one, lines are lighter than the floor
EVEN_LIGHT = 200  # of 255: the level of white paper once light and shade are divided out
SLACK = 1  # pixels by which a copy may lie off the blank
LENS_BLURS = (0.8, 1.3, 2.0, 3.0)  # pixels; the blank is given the one that fits the copy best
TOO_DARK = 0.6  # of the floor's brightness; a line does not show on darker print
COLOUR_ERROR = 0.6  # of the print's own darkness
WALL_BLUR = 3  # pixels
COLOURED = 0.8  # of the light beyond a wall, in any channel
EVEN = 0.04  # of the light, over five pixels; at a shadow's edge it changes by more
COLOURED_SHARE = 0.06  # of the floor beside the walls
LOST = 0.4  # of its contrast; a wall that shows less is not there
LOST_WALLS = 0.03  # the share of its walls that a copy of the same puzzle may seem to lack


def ink_against_blank(board: MazeRaster, blank: Pixels, copy: Pixels, unseen: Mask) -> Ink | None:
    """Return what has been drawn on the straightened copy, or None if its walls are not the blank's."""
    if floor_level(board, blank) < DARK_FLOOR:
        blank, copy = ~blank, ~copy
    copy = softened(copy)
    expected = _as_printed(board, blank, copy, unseen)
    floor = floor_level(board, expected)
    darkest, lightest = cv2.erode(expected, disc(SLACK)), cv2.dilate(expected, disc(SLACK))
    # Dark print says little of the light on it, so the paper beside it speaks for it.
    light = paper_of(board, cv2.divide(copy, np.maximum(lightest, np.uint8(0.9 * floor)), scale=EVEN_LIGHT))
    level = cv2.divide(copy, light, scale=EVEN_LIGHT)
    if _lost_share(board, grey(lightest), grey(level), unseen) > LOST_WALLS:
        return None
    darkness = strongest(cv2.divide(cv2.subtract(darkest, level), np.maximum(lightest, 128), scale=255))
    # A printer and a camera change each colour in their own way, so small print may be this far out.
    xs, ys = board.pixels_at(board.graph.points)
    bare = np.minimum(paper_of(board, blank), np.median(blank[ys, xs], axis=0).astype(np.uint8))
    printed = strongest(cv2.subtract(bare, softened(blank)))
    darkness = cv2.subtract(darkness, cv2.convertScaleAbs(printed, alpha=COLOUR_ERROR))
    hidden = unseen | (grey(darkest) < TOO_DARK * floor)
    contrast = np.abs(grey(expected).astype(np.int16) - round(floor))
    walls = contrast >= np.median(np.append(contrast[board.frame.wall > 0][::9], [0])) / 2
    line, faint = line_of(board, darkness, light, hidden, SPECK)
    is_coloured_in = _is_coloured_in(board, light, hidden)
    return Ink(line, faint, hidden, walls, is_all=True, has_blank=True, is_coloured_in=is_coloured_in)


def _is_coloured_in(board: MazeRaster, light: Pixels, hidden: Mask) -> bool:
    """Return whether the light often seems to change at a wall. A shadow takes no notice of walls."""
    is_floor = ~hidden & (board.depth > WALL_BLUR)
    across = max(board.pitch - board.corridor_width, 0) + 3 * WALL_BLUR
    brightest = cv2.dilate(cv2.copyTo(light, is_floor.view(np.uint8)), square(across))
    is_dimmer = strongest(cv2.subtract(cv2.convertScaleAbs(brightest, alpha=COLOURED), light)) > 0
    is_dimmer &= cv2.morphologyEx(grey(light), cv2.MORPH_GRADIENT, square(2)) < EVEN * grey(light)
    is_floor &= board.frame.inside > 0
    beside, clear = (
        is_dimmer[is_floor & each] for each in (board.depth < 2 * WALL_BLUR, board.depth > across)
    )
    return bool(len(beside) and len(clear) and beside.mean() > clear.mean() + COLOURED_SHARE)


def _as_printed(board: MazeRaster, blank: Pixels, copy: Pixels, unseen: Mask) -> Pixels:
    """Return the blank with the copy's colours and sharpness: a colour page may have been printed in grey."""
    some = np.s_[::5, ::5]
    within = (board.frame.inside[some] > 0) & ~unseen[some]
    brightest = np.maximum(strongest(blank), 128)
    light = paper_of(
        board, cv2.divide(copy, np.dstack([brightest] * np.atleast_3d(copy).shape[2]), scale=EVEN_LIGHT)
    )
    seen = np.atleast_3d(cv2.divide(copy[some], light[some], scale=EVEN_LIGHT))[within].astype(float)
    fits = []
    for blur in LENS_BLURS:
        soft = softened(blank, blur)
        known = np.column_stack([soft[some][within], np.full(len(seen), 255.0)])
        # A little ridge, since the three channels of a page in black and white are all alike.
        mixing = np.linalg.solve(known.T @ known + (1 + len(seen)) * np.eye(known.shape[1]), known.T @ seen)
        fits.append((np.abs(known @ mixing - seen).sum(), soft, mixing))
    _, soft, mixing = min(fits, key=lambda fit: fit[0])
    mixing[-1] *= 255
    return np.maximum(cv2.transform(soft, mixing.T), 1)


def _lost_share(board: MazeRaster, expected: Pixels, seen: Pixels, unseen: Mask) -> float:
    """Return the share of the maze's boldest strokes that are missing from the copy."""
    within = (board.frame.inside > 0) & ~unseen
    paper = paper_of(board, expected)[within].astype(np.int16)
    contrast = paper - expected[within]
    is_bold = contrast > np.quantile(np.append(contrast[::7], [0]), 0.99) / 2
    return float(np.mean((paper - seen[within])[is_bold] < LOST * contrast[is_bold])) if is_bold.any() else 1
