"""New surroundings for a maze in dark ink, so that an edge between colours is not taken for a wall,
nor an outer wall for a frame."""

import cv2
import numpy as np
from skimage.segmentation import watershed

from mazevision.maze.graph import Pixels, Points
from training import sprites
from training.dice import Dice
from training.sheet import Sheet, contrast, flat, grown, mixed, stroke

INK_CONTRAST = 70  # of 255


def is_dark_ink(pixels: Pixels, wall: Pixels, inside: Pixels) -> bool:
    """Return whether the walls are darker than both the floor and the paper round them."""
    rim = cv2.dilate(inside, None, iterations=6) & ~cv2.dilate(inside, None, iterations=2)
    grey = cv2.cvtColor(pixels, cv2.COLOR_BGR2GRAY)
    ink, floor, paper = (cv2.mean(grey, mask // 128)[0] for mask in (wall, inside & ~wall, rim))
    return bool(wall.any()) and ink + INK_CONTRAST < min(floor, paper)


def redress(dice: Dice, sheet: Sheet, ends: Points, pitch: float) -> None:
    """Tint the floor or the paper, fill the paper with artwork, or give the walls many colours."""
    manner = dice.pick(paper=2, floor=2, patches=1.5, artwork=4, bricks=2.5)
    if manner == "bricks":
        _paint_bricks(dice, sheet, pitch)
        return
    if manner == "artwork":
        clear = sheet.inside | grown(sheet.mark, pitch / 3)
        stroke(clear, np.reshape(ends, (-1, 1, 2)).repeat(2, axis=1), pitch * dice.uniform(0.8, 3.5))
        if dice.chance(0.35):
            clear = grown(clear, pitch * dice.scale(0.2, 1.5))
        sheet.paint(~clear, _artwork(dice, sheet, pitch))
        return
    tint = Sheet(sheet.size, sprites.WHITE, 1)
    if manner == "paper" or dice.chance(0.25):
        tint.paint(~sheet.inside, dice.colour((0.2, 1), (0.55, 1)))
    if manner == "floor":
        field = dice.field(sheet.shape, pitch * dice.scale(6, 60)).clip(0, 1)
        first = dice.colour((0.2, 1), (0.55, 1))
        tint.paint(sheet.inside, mixed(field, first, dice.choice([first, dice.pale(), dice.colour()])))
    elif manner == "patches":
        tint.paint(sheet.inside, _patches(dice, sheet))
    sheet.pixels = cv2.multiply(sheet.pixels, tint.pixels, scale=1 / 255)


def _paint_bricks(dice: Dice, sheet: Sheet, pitch: float) -> None:
    """Paint the walls in patches, which may be both lighter and darker than the floor."""
    tint = dice.choice([sprites.WHITE, dice.pale(), dice.colour((0, 0.6), (0.35, 0.7))])
    sheet.pixels = cv2.multiply(sheet.pixels, flat(sheet.shape, tint), scale=1 / 255)
    floor = np.array(cv2.mean(sheet.pixels, sheet.inside & ~sheet.wall)[:3])
    colours = (dice.choice([dice.colour, dice.vivid, dice.pale, dice.dark])() for _ in range(40))
    palette = [each for each in colours if contrast(each, floor) > 0.2][: dice.randint(2, 7)]
    counts = np.maximum(sheet.size[::-1] / (pitch * dice.scale(0.5, 5)), 2).astype(int)
    patches = dice.arrays.choice(np.array(palette, np.uint8), counts)
    method = dice.choice([cv2.INTER_NEAREST, cv2.INTER_NEAREST, cv2.INTER_LINEAR])
    sheet.paint(sheet.wall, cv2.resize(patches, sheet.size, interpolation=method))


def _patches(dice: Dice, sheet: Sheet) -> Pixels:
    """Return a picture in which each stretch of the floor has a shade of its own, as in a heat map."""
    count, seeds = dice.choice([6, 20, 80]), np.zeros(sheet.shape, np.int32)
    xs, ys = dice.arrays.integers(0, sheet.size, (count, 2)).T
    seeds[ys, xs] = np.arange(count) + 1
    field = watershed(sheet.wall | ~sheet.inside, seeds).astype(np.float32) / count
    return mixed(field, dice.choice([sprites.WHITE, dice.pale()]), dice.colour((0.4, 1), (0.45, 0.9)))


def _artwork(dice: Dice, sheet: Sheet, pitch: float) -> Pixels:
    """Return a picture that is full of coloured shapes, stripes and clip art."""
    art = Sheet(sheet.size, dice.choice([dice.pale(), dice.vivid(), dice.colour((0, 1), (0.2, 1))]), 1)
    span = max(sheet.shape)
    for _ in range(dice.choice([0, 8, 25])):
        corners = dice.arrays.uniform(0, sheet.size) + dice.arrays.normal(0, span / 7, (3, 2))
        colour = flat(sheet.shape, dice.choice([dice.pale(), dice.vivid()]))
        if dice.chance(0.3):
            colour[np.indices(sheet.shape).sum(axis=0) // (pitch * dice.uniform(0.2, 0.8)) % 2 > 0] = 255
        art.paint(cv2.fillPoly(art.blank(), [corners.astype(np.int32)], 255), colour)
    stock = [sprites.clip_art(dice) for _ in range(dice.randint(1, 8))]
    for point in dice.arrays.uniform(0, sheet.size, (dice.choice([0, 30, 120]), 2)):
        art.stamp(dice.choice(stock), point, span * dice.scale(0.04, 0.2), dice.uniform(-1, 1))
    return art.pixels
