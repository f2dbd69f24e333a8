"""A stored view in other colours, so that the network cannot learn a page by them."""

import cv2
import numpy as np

from mazevision.maze.graph import Pixels
from training.dice import Dice
from training.views import INSIDE, WALL, EncodedView

KEPT_CONTRAST = 0.4  # of that between walls and floor, at least


def recoloured(dice: Dice, view: EncodedView) -> Pixels:
    """Return the view's pixels in colours in which its walls still show."""
    pixels = view.pixels
    if dice.chance(0.12):  # seldom, since green and red tell the start from the finish
        pixels = np.ascontiguousarray(pixels[..., dice.sample(range(3), 3)])
    if dice.chance(0.25):
        pixels = _remapped(dice, pixels)
    if dice.chance(0.4):
        curve = (np.arange(256) / 255) ** dice.scale(0.7, 1.5) * dice.uniform(0.8, 1) * 255
        pixels = cv2.LUT(pixels, curve.astype(np.uint8))
    if dice.chance(0.2):
        pixels = _veiled(dice, pixels)
    if dice.chance(0.07):
        pixels = cv2.cvtColor(pixels, cv2.COLOR_BGR2GRAY)
    return pixels if _contrast(pixels, view) >= KEPT_CONTRAST * _contrast(view.pixels, view) else view.pixels


def _remapped(dice: Dice, pixels: Pixels) -> Pixels:
    """Return the pixels through a random smooth function of colour, which keeps every edge in its place."""
    colours = pixels.astype(np.float32) / 255
    waves = dice.arrays.normal(0, 1.6, (3, 3))
    shifts = np.sin(cv2.transform(colours, np.column_stack([waves, dice.arrays.uniform(0, 2 * np.pi, 3)])))
    return cv2.normalize(colours + dice.uniform(0.15, 0.8) * shifts, None, 0, 255, cv2.NORM_MINMAX, cv2.CV_8U)


def _veiled(dice: Dice, pixels: Pixels) -> Pixels:
    """Return the pixels under an uneven veil of one colour, as of glare, shade or a watermark."""
    veil = np.empty_like(pixels)
    veil[:] = dice.choice([dice.pale(), dice.dark(), dice.colour()])
    cover = dice.uniform(0.3, 0.75) * dice.field(pixels.shape[:2], dice.scale(25, 250)).clip(0, 1)
    return cv2.blendLinear(veil, pixels, cover, 1 - cover)


def _contrast(pixels: Pixels, view: EncodedView) -> float:
    """Return the largest difference in any channel between the mean of the walls and that of the floor."""
    is_wall, is_inside = view.truth[::2, ::2, WALL] > 127, view.truth[::2, ::2, INSIDE] > 127
    wall, floor = (
        cv2.mean(pixels[::2, ::2], mask.view(np.uint8)) for mask in (is_wall, is_inside & ~is_wall)
    )
    return float(np.abs(np.subtract(wall, floor)).max())
