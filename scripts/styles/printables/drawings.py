"""Mazes drawn by hand."""

import cv2
import numpy as np
from numpy.typing import ArrayLike
from training.dice import Dice

from styles.mazes import Maze
from styles.painting import Mask, Painting, text
from styles.printables.furniture import (
    BLACK,
    RED,
    beside,
    captions,
    doors,
    edging,
    opened,
    paths,
    portrait,
    walls,
    write,
)
from styles.printables.shapes import arcs, around, grid, rings


def trace(dice: Dice, page: Painting, mask: Mask, ink: ArrayLike, grain: float, faintest: float) -> None:
    """Lay ink whose strength varies over `grain` pixels."""
    pressure = np.clip(faintest + (1 - faintest) * dice.field(page.shape, grain), faintest, 1)
    page.paint(cv2.GaussianBlur((mask * pressure).astype(np.uint8), (3, 3), 0.6), ink)


def shade(dice: Dice, page: Painting) -> Painting:
    """Return the page under uneven light."""
    page.paint(cv2.convertScaleAbs(dice.field(page.shape, 700), alpha=dice.uniform(10, 55)), BLACK)
    return page


def pencil_on_squares(dice: Dice) -> Painting:
    """Pencil along the lines of squared paper."""
    page = portrait(dice, dice.colour((0, 0.06), (0.93, 1), (0.1, 0.16)), (28, 52))
    cells, step = grid(page, (90, 110)), page.pitch / dice.choice([1, 2])
    for axis, ruled in enumerate([page.pixels.swapaxes(0, 1), page.pixels]):
        ruled[np.arange(cells[0][0, axis] % step, len(ruled), step).astype(int)] = (225, 205, 185)
    ends = opened(dice, page, cells, dice.uniform(2, 3.5), 0.05)
    trace(dice, page, page.wall, (60, 58, 58), 14, 0.55)
    captions(dice, page, ends, (70, 68, 68), by_hand=True)
    return shade(dice, page)


def felt_tip(dice: Dice) -> Painting:
    """A parent's freehand maze in marker."""
    page = portrait(dice, dice.colour((0, 0.12), (0.9, 1)), (50, 90))
    ends = opened(dice, page, grid(page, (95, 140)), dice.uniform(4, 9), dice.uniform(0.12, 0.28))
    trace(dice, page, page.wall, dice.choice([BLACK, 0.75 * dice.vivid()]), 30, 0.75)
    write(page, text(dice, "My maze", dice.vivid(), by_hand=True), (page.size[0] / 2, 45), 40)
    captions(dice, page, ends, dice.vivid(), by_hand=True)
    return shade(dice, page)


def notebook_rings(dice: Dice) -> Painting:
    """Lopsided ballpoint rings on lined paper, with a cross in the middle."""
    page, count = portrait(dice, (244, 248, 250), (1, 1)), dice.randint(4, 7)
    page.pixels[90 :: dice.randint(24, 34)], page.pixels[:, 62] = (230, 205, 175), (175, 165, 235)
    page.pitch, centre = (page.size[0] / 2 - 65) / (count + 1), page.size / 2
    maze, ripple = Maze(dice, rings(centre, count, page.pitch)), dice.ripple(230, dice.uniform(0.08, 0.2))
    ((door, _),) = doors(page, maze, [centre + 500 * around(dice.choice([-1, 1]) * dice.uniform(1, 2))])
    outward = (door - centre) / np.hypot(*(door - centre))
    walls(page, maze, dice.uniform(2, 3), lambda lines: [ripple(arc) for arc in arcs(lines, centre)])
    trace(dice, page, page.wall, ink := dice.choice([(150, 50, 30), BLACK]), 20, 0.65)
    page.start, page.finish = ripple(centre + outward * (page.pitch * (count + 1) - 2)), ripple(centre)
    beside(page, (page.start, outward), text(dice, "start", ink, by_hand=True), 24)
    page.put(text(dice, "X", dice.choice([ink, RED]), by_hand=True), page.finish, 0.8 * page.pitch, mark=True)
    return shade(dice, page)


def crayon_paths(dice: Dice) -> Painting:
    """Both sides of each path drawn in crayon, on coloured paper."""
    page = portrait(dice, dice.pale(), (62, 95))
    width = page.pitch * dice.uniform(0.42, 0.52)
    _, ends = paths(dice, page, width, dice.uniform(0.12, 0.2))
    trace(dice, page, edging(page, ends, width, dice.uniform(4, 7)), 0.7 * dice.vivid(), 2, 0.35)
    captions(dice, page, ends, dice.dark(), by_hand=True)
    return shade(dice, page)


STYLES = [pencil_on_squares, felt_tip, notebook_rings, crayon_paths]
