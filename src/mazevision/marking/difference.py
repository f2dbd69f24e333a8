"""The line on a pupil's picture, as what that has that the blank page lacks."""

import cv2
import numpy as np

from mazevision.marking.filters import blur, channel_max, to_grey
from mazevision.marking.ink import SPECK, Ink, estimate_paper, floor_level, threshold_line
from mazevision.marking.raster import MazeRaster
from mazevision.maze.graph import Mask, Pixels
from mazevision.vision.view import disc, square, values_at

DARK_FLOOR = 100  # of 255; on a darker one, lines are lighter than the floor
EVEN_LIGHT = 200  # of 255: the level of white paper once light and shade are divided out
SLACK = 1  # pixels by which a picture may lie off the blank
LENS_BLURS = (0.8, 1.3, 2.0, 3.0)  # pixels; the blank is given the one that fits the picture best
TOO_DARK = 0.6  # of the floor's brightness; a line does not show on darker print
COLOUR_ERROR = 0.6  # of the print's own darkness
WALL_BLUR = 3  # pixels
COLOURED = 0.8  # of the light beyond a wall, in any channel
EVEN = 0.04  # of the light, over five pixels; at a shadow's edge it changes by more
COLOURED_SHARE = 0.06  # of the floor beside the walls
LOST = 0.4  # of its contrast; a wall that shows less is not there
LOST_WALLS = 0.03  # the share of its walls that a copy of the same puzzle may seem to lack


def ink_against_blank(raster: MazeRaster, blank: Pixels, picture: Pixels, unseen: Mask) -> Ink | None:
    """Return what is drawn on the pupil's straightened picture, or None if it lacks the blank's walls."""
    if floor_level(raster, blank) < DARK_FLOOR:
        blank, picture = ~blank, ~picture
    picture = blur(picture)
    expected = _simulate_print(raster, blank, picture, unseen)
    floor = floor_level(raster, expected)
    darkest, lightest = cv2.erode(expected, disc(SLACK)), cv2.dilate(expected, disc(SLACK))
    if _missing_wall_share(raster, to_grey(lightest), to_grey(picture), unseen) > LOST_WALLS:
        return None
    # Dark print says little of the light on it, so the paper beside it speaks for it.
    unlit = np.maximum(lightest, np.uint8(0.9 * floor))
    light = estimate_paper(raster, cv2.divide(picture, unlit, scale=EVEN_LIGHT))
    level = cv2.divide(picture, light, scale=EVEN_LIGHT)
    darkness = channel_max(cv2.divide(cv2.subtract(darkest, level), np.maximum(lightest, 128), scale=255))
    # A printer and a camera change each colour in their own way, so small print may be this far out.
    usual = np.median(values_at(blank, raster.graph.points), axis=0).astype(np.uint8)
    bare = np.minimum(estimate_paper(raster, blank), usual)
    printed = channel_max(cv2.subtract(bare, blur(blank)))
    darkness = cv2.subtract(darkness, cv2.convertScaleAbs(printed, alpha=COLOUR_ERROR))
    hidden = unseen | (to_grey(darkest) < TOO_DARK * floor)
    contrast = np.abs(to_grey(expected).astype(np.int16) - round(floor))
    walls = contrast >= np.median(np.append(contrast[raster.frame.wall > 0][::9], [0])) / 2
    line, faint = threshold_line(raster, darkness, light, hidden, SPECK)
    has_inked_floor = _is_coloured_in(raster, light, hidden)
    return Ink(line, faint, hidden, walls, is_complete=True, has_blank=True, has_inked_floor=has_inked_floor)


def _is_coloured_in(raster: MazeRaster, light: Pixels, hidden: Mask) -> bool:
    """Return whether corridors are filled with colour: the light changes at walls, as no shadow does."""
    is_floor = ~hidden & (raster.depth > WALL_BLUR)
    across = max(raster.pitch - raster.corridor_width, 0) + 3 * WALL_BLUR
    brightest = cv2.dilate(cv2.copyTo(light, is_floor.view(np.uint8)), square(across))
    is_dimmer = channel_max(cv2.subtract(cv2.convertScaleAbs(brightest, alpha=COLOURED), light)) > 0
    is_dimmer &= cv2.morphologyEx(to_grey(light), cv2.MORPH_GRADIENT, square(2)) < EVEN * to_grey(light)
    is_floor &= raster.is_inside
    beside, clear = (
        is_dimmer[is_floor & each] for each in (raster.depth < 2 * WALL_BLUR, raster.depth > across)
    )
    return bool(len(beside) and len(clear) and beside.mean() > clear.mean() + COLOURED_SHARE)


def _simulate_print(raster: MazeRaster, blank: Pixels, picture: Pixels, unseen: Mask) -> Pixels:
    """Return the blank in the colours and blur of the pupil's picture, which may be a print in grey."""
    some = np.s_[::5, ::5]
    within = raster.is_inside[some] & ~unseen[some]
    brightest = np.dstack([np.maximum(channel_max(blank), 128)] * np.atleast_3d(picture).shape[2])
    light = estimate_paper(raster, cv2.divide(picture, brightest, scale=EVEN_LIGHT))
    seen = np.atleast_3d(cv2.divide(picture[some], light[some], scale=EVEN_LIGHT))[within].astype(float)
    fits = []
    for sigma in LENS_BLURS:
        soft = blur(blank, sigma)
        known = np.column_stack([soft[some][within], np.full(len(seen), 255.0)])
        # A little ridge, since the three channels of a page in black and white are all alike.
        mixing = np.linalg.solve(known.T @ known + (1 + len(seen)) * np.eye(known.shape[1]), known.T @ seen)
        fits.append((np.abs(known @ mixing - seen).sum(), soft, mixing))
    _, soft, mixing = min(fits, key=lambda fit: fit[0])
    mixing[-1] *= 255
    return np.maximum(cv2.transform(soft, mixing.T), 1)


def _missing_wall_share(raster: MazeRaster, expected: Pixels, seen: Pixels, unseen: Mask) -> float:
    """Return the share of the maze's boldest strokes that are missing from the `seen` picture."""
    # Each against its own paper: light that is fitted with the blank's help takes on a ghost of its walls.
    printed, shown = (
        255 - cv2.divide(each, estimate_paper(raster, each), scale=255)[raster.is_inside & ~unseen]
        for each in (expected, seen)
    )
    is_bold = printed > np.quantile(np.append(printed[::7], [0]), 0.99) / 2
    return float(np.mean(shown[is_bold] < LOST * printed[is_bold])) if is_bold.any() else 1
