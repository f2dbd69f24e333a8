"""How much ink lies on each edge of a lattice. Results are uint8 tiles: posts at even rows and columns."""

import cv2
import numpy as np

from mazevision.maze.graph import Mask, Pixels, Points
from mazevision.maze.scene import BLOCKED
from mazevision.vision.arrays import histogram
from mazevision.vision.grid.lattice import EXACT_PITCH
from mazevision.vision.view import sample, sample_around

WALL_SLACK = 0.1  # of the pitch: between the samples across a wall, which may lie off its line
WALL_SPAN = 0.29  # of the pitch, either side of an edge's middle: a wall covers all of it, a speck does not
THIN_WALL = 0.17  # of the maze, that its walls cover
BROKEN_WALL = 0.53  # of the usual ink
DOUBT_BAND = 0.28  # of the usual ink, from the faintest wall to a certain one
FULL_WALL = 0.72  # of the usual ink; less is never certain
FEWEST_WALLS = 0.25  # of the edges, even in a maze full of loops
LIGHT_REACH = 13  # tiles over which the ink's strength is taken to be even
UNCLEAR = 0.3  # ink further than this from both paper and wall is not explained by the grid


def measure_edges(wall: Pixels, posts: Points, pitch: float, cover: float) -> Pixels:
    """Return the lattice's tiles with, on each edge, the ink of its emptiest stretch."""
    smooth = cv2.blur(wall, (int(WALL_SLACK * pitch) | 1,) * 2) if WALL_SLACK * pitch >= 2 else wall
    ink = np.zeros((2 * posts.shape[0] - 1, 2 * posts.shape[1] - 1), np.uint8)
    for at, tiles in ((posts, ink), (posts.swapaxes(0, 1), ink.T)):
        strength = tiles[1::2, ::2]
        middles = (at[1:] + at[:-1]) / 2
        if pitch <= EXACT_PITCH:
            strength[:] = sample(wall, middles)
            continue
        frame = middles, np.diff(at, axis=0), np.gradient(middles, axis=1)
        spans = np.linspace(-WALL_SPAN, WALL_SPAN, 5)
        offsets = [(span, lane * WALL_SLACK) for lane in np.arange(-1.5, 2) for span in spans]
        halves = sample_around(smooth, *frame, offsets).reshape(-1, len(spans), *strength.shape) // 2
        # Summed in pairs, a hairline is as strong across two pixels as on one.
        along = (halves[1:] + halves[:-1]).max(axis=0)
        strength[:] = along.min(axis=0)
        if cover < THIN_WALL:  # ink at both ends is a broken wall, unless thick posts could leave the same
            strength[:] = np.maximum(strength, BROKEN_WALL * along[[0, -1]].min(axis=0))
    return ink


def level_edges(ink: Pixels, edges: Mask) -> Pixels:
    """Return the edges' ink rescaled so that the open edges nearby are at 0 and the walls nearby at 255."""
    counts = histogram(ink, edges)
    if counts[16:240].sum() == 0:
        return ink
    # A heavy outer wall must not make the others look open.
    cap = max(int(np.searchsorted(counts.cumsum(), (1 - FEWEST_WALLS) * counts.sum())), 25)
    ink = np.minimum(ink, cap)
    values = ink[edges]
    split, _ = cv2.threshold(values, 0, 255, cv2.THRESH_OTSU)
    if values.max() <= split or values.min() > split:
        return ink
    low, high = (_local_mean(ink, edges & side) for side in (ink <= split, ink > split))
    scaled = cv2.divide(cv2.subtract(ink, low), np.maximum(cv2.subtract(high, low), 12), scale=255)
    boundary = _emptiest_level(histogram(scaled, edges))
    knees = (0, boundary, max(boundary + DOUBT_BAND, FULL_WALL))
    return cv2.LUT(scaled, np.interp(np.arange(256) / 255, knees, (0, 255 * BLOCKED, 255)).astype(np.uint8))


def _local_mean(ink: Pixels, mask: Mask) -> Pixels:
    """Return round each tile the mean of the ink under the mask; far from the mask, the overall mean."""
    overall = cv2.mean(ink, mask.view(np.uint8))[0]
    layers = ink * mask, mask.view(np.uint8)
    total, count = (cv2.boxFilter(layer, cv2.CV_32F, (LIGHT_REACH,) * 2) for layer in layers)
    return cv2.divide(total + 0.02 * overall, count + 0.02, dtype=cv2.CV_8U)


def _emptiest_level(counts: Pixels) -> float:
    """Return the level, 0 to 1, that best parts open edges from walls: the valley in their histogram."""
    levels = np.arange(0.2, 0.66, 0.025)
    crowding = np.exp(-(((levels[:, None] - np.arange(256) / 255) / 0.09) ** 2)) @ counts
    return float(levels[np.argmin(crowding + 3 * np.abs(levels - 0.42))])
