"""From how dark each pixel is against the floor to the pixels of a drawn line."""

from dataclasses import dataclass

import cv2
import numpy as np

from mazevision.marking.filters import dilate, label_blobs, to_grey
from mazevision.marking.raster import MazeRaster
from mazevision.maze.graph import Mask, Pixels
from mazevision.vision.arrays import wider_than
from mazevision.vision.view import square, values_at

LIGHT_REACH = (12, 22)  # pixels; what is darker and over twice as wide is shadow
BROADEST_PEN = 0.27  # pitches, in half its width
PENCIL_REACH = 5  # pixels; a faint line is at most twice as wide, or else lies in even light

# Of 255, in darkness against the floor.
FAINTEST = 16
SHADOW_EDGE = 45
INKED_FLOOR = 24

NOISE, FAINT_NOISE = 4, 3  # a line is darker than so many times the floor's own unevenness
BARE_FLOOR = (0.1, 0.4)  # two quantiles of the floor, a standard deviation apart, that no line reaches
RUBBED_OUT = 0.35  # of the line's usual darkness; what is fainter has been rubbed out
SPECK = 0.6  # pitches across
DASH_GAP, LIFT = 0.35, 1  # pitches between the dashes or dots of one stroke, and between two strokes
GRAIN = 6  # pixels; a smaller blob is no dot


@dataclass(frozen=True, eq=False)
class Ink:
    line: Mask
    faint: Mask  # what may have been rubbed out, or drawn lightly
    hidden: Mask  # where a line would not show
    walls: Mask  # those that are plain to see; a line is said to cross no others
    is_complete: bool  # no line can have been taken for a part of the maze
    has_blank: bool = False  # so that none of the line can be the page's own print
    has_inked_floor: bool = False  # by colouring from wall to wall, or by a line that passed for a wall


def threshold_line(
    raster: MazeRaster, darkness: Pixels, light: Pixels, hidden: Mask, shortest: float
) -> tuple[Mask, Mask]:
    """Return the pixels that are clearly darker than the floor, and apart from them the faint ones.

    What spans fewer pitches than `shortest` is left out too, unless it follows on from what spans more.
    """
    narrow = cv2.morphologyEx(darkness, cv2.MORPH_TOPHAT, square(PENCIL_REACH))
    lit = to_grey(light)
    shading = cv2.divide(cv2.morphologyEx(lit, cv2.MORPH_GRADIENT, square(LIGHT_REACH[1])), lit, scale=255)
    darkness = np.maximum(narrow, cv2.subtract(darkness, np.minimum(shading, SHADOW_EDGE)))
    some = np.s_[::3, ::3]
    is_clear = raster.depth[some] > min(raster.corridor_width / 3, PENCIL_REACH)  # of the walls' blur
    is_open = raster.is_inside[some] & is_clear & ~hidden[some]
    if not is_open.any():
        return np.zeros_like(hidden), np.zeros_like(hidden)
    # Where the line runs in every corridor, only the margin is bare.
    if (is_margin := ~raster.is_inside[some] & ~hidden[some]).any():
        inner, outer = (np.quantile(darkness[some][each], BARE_FLOOR[1]) for each in (is_open, is_margin))
        is_open = is_margin if inner > outer + INKED_FLOOR else is_open
    levels = cv2.multiply(darkness, lit, scale=1 / 128)  # a camera's noise is as strong in the shade
    low, usual = np.quantile(levels[some][is_open], BARE_FLOOR)
    floor = np.quantile(darkness[some][is_open], BARE_FLOOR[1])
    is_dark = (darkness > floor + FAINTEST) & (levels > usual + NOISE * (usual - low + 1))
    line = _without_specks(raster, is_dark & ~hidden, shortest)
    if (drawn := darkness[line & raster.is_inside]).size:
        is_kept = darkness > floor + RUBBED_OUT * (np.quantile(drawn, 0.75) - floor)
        line = _without_specks(raster, line & is_kept, shortest)
    is_faint = (darkness > floor + FAINTEST) & (levels > usual + FAINT_NOISE * (usual - low + 1))
    is_faint &= ~hidden & ~dilate(line, 1)
    return line, is_faint & wider_than(LIFT * raster.pitch, dilate(is_faint, 2))


def floor_level(raster: MazeRaster, pixels: Pixels) -> float:
    """Return the brightness of the floor."""
    return float(np.quantile(to_grey(values_at(pixels, raster.graph.points)[None]), 0.6))


def estimate_paper(raster: MazeRaster, pixels: Pixels, most_reach: float = np.inf) -> Pixels:
    """Return the picture without its walls and lines. A closing keeps the edge of a shadow where it is."""
    reach = max(float(np.clip(raster.pitch * 0.75, *LIGHT_REACH)), BROADEST_PEN * raster.pitch)
    return np.maximum(cv2.morphologyEx(pixels, cv2.MORPH_CLOSE, square(min(reach, most_reach))), 20)


def _without_specks(raster: MazeRaster, ink: Mask, shortest: float) -> Mask:
    """Return the ink less its grain and its strokes that span under `shortest` pitches and stand alone."""
    blobs = label_blobs(ink)[ink]
    kept = ink.copy()
    kept[ink] = np.bincount(blobs)[blobs] >= GRAIN
    reach = min(DASH_GAP * raster.pitch / 2, LIGHT_REACH[0])
    strokes = wider_than(SPECK * raster.pitch + 2 * reach, dilate(kept, reach))
    if shortest > SPECK:
        groups = label_blobs(dilate(strokes, LIFT * raster.pitch / 2 - reach))
        long = groups[wider_than(shortest * raster.pitch + 2 * reach, strokes)]
        strokes &= (np.bincount(long, minlength=groups.max() + 1) > 0).take(groups)
    return kept & strokes
