"""This page's own floor and wall colours."""

from collections.abc import Sequence

import cv2
import numpy as np

from mazevision.maze.graph import Pixels, Points
from mazevision.vision.arrays import HALF, borders, histogram, outer_contours, ridge_depths
from mazevision.vision.find.outline import fill_holes
from mazevision.vision.ink import FAINTEST_INK
from mazevision.vision.maze_image import MazeImage
from mazevision.vision.view import Pyramid, quantile, square

SHADES, TINTS = 8, 4  # steps from the floor's colour to the walls', and along each channel
RARE = 0.001  # of the pixels
MOST_SAY = 15  # the most by which a colour changes the odds of a wall
SIDE = 700  # pixels, of the view in which a floor is looked for by its colour
TOLERANCES = 6 * 1.4 ** np.arange(8)  # how far a floor's colour may stray from that under a tap, in Lab
FINEST_PITCH = 6.0  # pixels, of such a floor


def wall_likeness(pixels: Pixels, wall: Pixels, inside: Pixels, pitch: float) -> Pixels:
    """Return a map of each pixel's colour between that of the floor nearby, 0, and of the walls, 255."""
    channels = cv2.split(pixels)
    sides = (cv2.dilate(wall, square(1)) <= HALF, wall > HALF)
    floor, walls = (_local_colour(channels, side.view(np.uint8) & inside, pitch) for side in sides)
    # The contrast is never taken to be less than that of the faintest ink, or grain would pass for walls.
    towards = (walls - floor) / np.maximum(((walls - floor) ** 2).sum(axis=0), FAINTEST_INK**2)
    size = pixels.shape[1::-1]
    likeness = cv2.resize(-(floor * towards).sum(axis=0), size)
    for channel, weight in zip(channels, towards, strict=True):
        likeness += channel * cv2.resize(weight, size)
    return np.asarray(cv2.convertScaleAbs(np.maximum(likeness, 0), alpha=255))


def weigh_by_colour(wall: Pixels, pixels: Pixels, likeness: Pixels, within: Pixels) -> Pixels:
    """Return the wall map with each pixel's odds multiplied by those that its colour has on this page."""
    kinds: Pixels = (likeness // (256 // SHADES)).astype(np.uint16)
    for channel in cv2.split(pixels):
        kinds = kinds * TINTS + channel // (256 // TINTS)
    sides = (cv2.min(within, side.view(np.uint8)) for side in (wall > HALF, wall <= HALF))
    on_walls, on_floor = (histogram(kinds, side, SHADES * TINTS**3) for side in sides)
    # A rare colour says next to nothing.
    odds = (on_walls / (on_walls.sum() + 1) + RARE) / (on_floor / (on_floor.sum() + 1) + RARE)
    # The network knows which bare places are wall, so their colour must be very rare on walls to count.
    odds = np.maximum(odds, np.minimum(3 * odds, 1))
    # A colour that is on the floor as often as on walls must not make itself wall.
    odds = np.minimum(odds, np.maximum(on_walls / (on_floor + 1), 1))
    joint = np.clip(odds, 1 / MOST_SAY, MOST_SAY).take(kinds) * (wall + np.float32(0.5))
    return np.where(within, cv2.divide(joint, joint + (255 - wall), scale=255, dtype=cv2.CV_8U), wall)


def _local_colour(channels: Sequence[Pixels], mask: Pixels, pitch: float) -> Pixels:
    """Return each channel's mean under the mask, at about one sample a cell."""
    step = int(pitch)
    size = [max(1, side // step) for side in mask.shape[::-1]]
    sums = [
        cv2.GaussianBlur(cv2.resize(cv2.boxFilter(plane * mask, cv2.CV_32F, (step, step)), size), (0, 0), 1)
        for plane in (mask, *channels)
    ]
    count, *totals = (each + each.mean() / 255 for each in sums)  # far from the mask, the overall mean holds
    return np.asarray(np.array(totals) / np.maximum(count, np.finfo(np.float32).eps))


def floor_under(pyramid: Pyramid, taps: Points) -> MazeImage:
    """Return a maze whose floor is the colours under the taps, at the least tolerance that joins them."""
    view = pyramid.whole(SIDE)
    colour = view.pixels if view.pixels.ndim == 3 else cv2.cvtColor(view.pixels, cv2.COLOR_GRAY2BGR)
    lab = cv2.cvtColor(cv2.medianBlur(colour, 3), cv2.COLOR_BGR2Lab).astype(np.float32)
    at = tuple(np.clip(view.from_page(taps).round(), 0, np.subtract(view.size, 1)).astype(int).T[::-1])
    distance = np.min([np.linalg.norm(lab - own, axis=2) for own in lab[at]], axis=0)
    for tolerance in TOLERANCES:
        pieces = cv2.connectedComponents((distance < tolerance).view(np.uint8), connectivity=4)[1]
        if not np.ptp(pieces[at]):
            break
    floor = np.isin(pieces, pieces[at]).view(np.uint8)
    depths = ridge_depths(floor)
    pitch = max(3 * float(quantile(np.append(depths[depths > 1], [1]))), FINEST_PITCH)
    inside = _outline_of_floor(floor, view.from_page(taps), pitch)
    return MazeImage(view, 255 - 255 * floor, 255 * inside, pitch)


def _outline_of_floor(floor: Pixels, taps: Points, pitch: float) -> Pixels:
    """Return a mask of the floor and its walls, less any open paper round them."""
    if not all(side.mean() > 0.5 for side in borders(floor)):
        return cv2.dilate(fill_holes(floor), square(pitch / 3))
    outlines = outer_contours(1 - floor)
    longest = max(map(len, outlines), default=0)
    corners = [taps.astype(np.int32)[:, None], *(each for each in outlines if 3 * len(each) > longest)]
    return cv2.fillConvexPoly(np.zeros_like(floor), cv2.convexHull(np.concatenate(corners)), (1,))
