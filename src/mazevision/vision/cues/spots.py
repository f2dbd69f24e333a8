"""Telling marks from walls without the network: by their colour, or by being detached."""

import cv2
import numpy as np

from mazevision.maze.graph import Pixels
from mazevision.vision.arrays import HALF, blobs_in, histogram
from mazevision.vision.view import square

HUES = 180  # in OpenCV's circle
VIVID = 45  # of 255, between a colour's strongest and weakest channel
MOST_COLOURED = 0.25  # of the ink; a colour that is commoner belongs to the walls
DECORATED = 0.1  # of the page round a maze; with more in colour, a spot there is no mark
DARKER = 0.7  # of a spot's brightness; darker ink beside it is not its own
LARGEST_SPOT = 3  # pitches; more colour than that is a picture or a border


def coloured_marks(pixels: Pixels, wall: Pixels, inside: Pixels, pitch: float) -> Pixels:
    """Return a mask of the spots whose hue is unlike that of the walls and the paper."""
    step = max(1, int(pitch / 6))
    glance = [np.ascontiguousarray(layer[::step, ::step]) for layer in (pixels, wall, inside)]
    if pixels.ndim == 2 or not (mask := _odd_colour(*glance)).any():
        return np.zeros_like(wall)
    full = mask if step == 1 else _odd_colour(pixels, wall, inside)
    spots, stats = blobs_in(full)
    is_spot = stats[:, 2:4].max(axis=1) < max(LARGEST_SPOT * pitch, 0.05 * max(wall.shape))
    if cv2.mean(mask, cv2.bitwise_not(glance[2]))[0] > DECORATED:
        is_spot &= np.bincount(spots[inside > HALF], minlength=len(stats)) > stats[:, cv2.CC_STAT_AREA] / 4
    is_spot[0] = False
    return np.asarray((255 * is_spot).astype(np.uint8).take(spots))


def _odd_colour(pixels: Pixels, wall: Pixels, inside: Pixels) -> Pixels:
    """Return a mask of the vivid pixels whose hue is rare in the maze."""
    channels = cv2.split(pixels)
    brightest = cv2.max(cv2.max(channels[0], channels[1]), channels[2])
    chroma = cv2.subtract(brightest, cv2.min(cv2.min(channels[0], channels[1]), channels[2]))
    if chroma.max() < VIVID:
        return np.zeros_like(wall)
    hue = cv2.extractChannel(cv2.cvtColor(pixels, cv2.COLOR_BGR2HSV), 0)
    within = inside > HALF
    counts = histogram(hue, within & (chroma > VIVID / 3), HUES)
    nearby = np.convolve(np.tile(counts, 3), np.ones(41), "same")[HUES:-HUES]
    rare = nearby < MOST_COLOURED * np.count_nonzero(within & (wall > HALF))
    # Under a colour cast all is tinted, so a mark must also be more vivid than the floor.
    vivid = chroma > VIVID + cv2.mean(chroma, (within & (wall < 64)).view(np.uint8))[0]
    odd = vivid & (cv2.LUT(hue, np.resize(rare, 256).astype(np.uint8)) > 0)
    # A dark wall beside a spot takes on some of its colour, and is still a wall.
    return np.asarray(odd & (brightest >= DARKER * cv2.dilate(brightest * odd, square(2)))).view(np.uint8)


def loose_marks(wall: Pixels, inside: Pixels, pitch: float) -> Pixels:
    """Return a mask of the small, detached ink that is not wholly within the outline."""
    _, ink = cv2.threshold(wall, HALF, 255, cv2.THRESH_BINARY)
    # Only the rim is searched, so that the walls within cost no time.
    core = cv2.erode(inside, square(1.2 * pitch), borderValue=(0,))
    outlines, _ = cv2.findContours(cv2.max(ink, core), cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)
    largest = max(2.5 * pitch, 0.1 * max(wall.shape))
    mask = np.zeros_like(wall)
    for outline in outlines:
        x, y, width, height = cv2.boundingRect(outline)
        if 3 < max(width, height) < largest and cv2.contourArea(outline, oriented=True) <= 0:
            box = np.s_[y : y + height, x : x + width]
            if not (inside[box].all() or core[box].any()):
                cv2.drawContours(mask, [outline], -1, (255,), cv2.FILLED)
                # A rim joins the letters of a word, so that none is taken for an arrow.
                rim = max(min(width, height) // 2, min(max(width, height) // 2, 6))
                cv2.drawContours(mask, [outline], -1, (255,), 1 + rim)
    return mask
