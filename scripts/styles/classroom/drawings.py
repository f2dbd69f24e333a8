"""Mazes that a parent, a teacher or a child drew by hand."""

import cv2
import numpy as np
from training.dice import Dice

from styles.classroom.kit import (
    GREEN,
    LANDSCAPE,
    PORTRAIT,
    RED,
    STORIES,
    Bend,
    Page,
    bent,
    cut_open,
    swollen,
    trails,
)
from styles.mazes import Maze
from styles.painting import Mask, Painting, text


def _unsteady(dice: Dice, pitch: float, slope: float) -> Bend:
    """Return the drift and the tremor of a hand."""
    drift, tremor = dice.ripple(8 * pitch, slope), dice.ripple(1.3 * pitch, 0.8 * slope)
    return lambda points: drift(tremor(points))


def _pressed(page: Page, mask: Mask, grain: float, depth: float) -> Mask:
    """Return the mask, faded by up to `depth` where the pen pressed lightly or skipped."""
    return cv2.multiply(
        mask, cv2.convertScaleAbs(1 - depth * page.dice.field(page.shape, grain), alpha=255), scale=1 / 255
    )


def pencil_on_squares(dice: Dice) -> Painting:
    """Pencil along the lines of squared paper, with S and F or words at the ends."""
    page, lead = (
        Page(dice, PORTRAIT, dice.colour((0, 0.06), (0.92, 1), (0.1, 0.17))),
        np.full(3, dice.uniform(35, 80)),
    )
    margin = dice.uniform(0.1, 0.18)
    cells = page.grid(page.at(margin, 0.17, 1 - margin, dice.uniform(0.68, 0.88)), dice.randint(10, 20))
    step, ruling = page.pitch / (2 if page.pitch > 36 else 1), page.blank()
    left, top = cells[0][0] % step
    ruling[np.arange(top, page.shape[0], step).astype(int)] = 255
    ruling[:, np.arange(left, page.shape[1], step).astype(int)] = 255
    page.paint(ruling, np.array(dice.choice([(215, 175, 130), (170, 170, 170), (160, 195, 150)])), 0.55)
    maze, bend = Maze(dice, cells), dice.ripple(1.7 * page.pitch, dice.uniform(0.06, 0.14))
    doors = page.open_ends(maze)
    page.build(maze, dice.uniform(2, 3), bend)
    page.ink(_pressed(page, page.wall, 14, 0.35), lead)
    if dice.chance(0.35):
        for door, letter in zip(doors, dice.choice(["SF", "SE"]), strict=True):
            page.beside(door, text(dice, letter, lead, by_hand=True), 3.5 * page.unit)
    else:
        page.words(doors, [lead] * 2, by_hand=True)
    if dice.chance(0.6):
        page.write(
            dice.choice(["My Maze", "by Sam", "SUPER HARD MAZE"]), (0.5, 0.06), 4.5, lead, by_hand=True
        )
    return page


def pen_in_a_notebook(dice: Dice) -> Painting:
    """Freehand ballpoint or felt tip on a ruled page with punched holes."""
    page = Page(dice, PORTRAIT, dice.choice([(250, 250, 250), (235, 245, 248), (180, 243, 250)]))
    rules = [page.at(0, y, 1, y) for y in np.arange(0.1, 0.99, dice.uniform(0.026, 0.034))]
    page.ink(page.lines(rules, 1), (215, 170, 130), 0.75)
    page.ink(page.lines([page.at(0.12, 0, 0.12, 1)], 1), (130, 120, 235))
    page.ink(page.discs(page.at(0.05, 0.15, 0.05, 0.5, 0.05, 0.85), 1.3 * page.unit), (90, 100, 110))
    ink = dice.choice([(140, 50, 25), (140, 50, 25), (35, 30, 30), 0.7 * dice.vivid()])
    box = page.at(dice.uniform(0.17, 0.22), dice.uniform(0.17, 0.25), 0.9, dice.uniform(0.72, 0.85))
    maze = Maze(dice, page.grid(box, dice.randint(7, 13)))
    doors, bend = page.open_ends(maze), _unsteady(dice, page.pitch, dice.uniform(0.08, 0.16))
    page.build(maze, dice.choice([2, 2, 3, 5]), bend)
    again = bend(maze.walls[:: dice.randint(3, 8)])
    page.label(page.floor, page.wall | page.lines(again + dice.arrays.normal(0, 1.2, again.shape), 1))
    page.ink(_pressed(page, page.wall, 25, 0.25), ink)
    doors = bent(doors, bend)
    page.words(page.arrows(doors, [ink] * 2, 3) if dice.chance(0.4) else doors, [ink] * 2, by_hand=True)
    if dice.chance(0.5):
        page.write(dice.choice(["Good luck!", "Dad's maze", "For Mia"]), (0.55, 0.05), 4.5, ink, by_hand=True)
    return page


def crayon_tracks(dice: Dice) -> Painting:
    """Lumpy tracks outlined in crayon on drawing paper, with stickers or words at the ends."""
    page, wax = Page(dice, LANDSCAPE, dice.colour((0, 0.15), (0.93, 1))), 0.8 * dice.vivid()
    page.pixels = page.mottled(page.paper, 200, 0.05)
    maze = Maze(dice, page.grid(page.at(0.18, 0.12, 0.82, 0.92), dice.randint(4, 7)))
    doors, bend = page.open_ends(maze, sideways=True), _unsteady(dice, page.pitch, dice.uniform(0.1, 0.17))
    lines, tips = trails(page, maze, doors, bend, 2 * page.unit)
    ground, width, kerb = page.pixels.copy(), page.pitch * dice.uniform(0.46, 0.56), dice.uniform(4, 6)
    shaky = dice.ripple(0.8 * page.pitch, 0.2)
    page.floor = page.lines(lines, width) | page.lines(shaky(lines), 0.9 * width)
    page.taken = swollen(page.floor, kerb)
    if dice.chance(0.4):
        page.ink(_pressed(page, page.floor, 2, 0.9), dice.colour((0.5, 0.8), (0.95, 1)), 0.4)
    page.ink(_pressed(page, page.taken & ~page.floor, 2, 0.55), wax)
    cut_open(page, tips, 1.1 * width + 2 * kerb, ground)
    if dice.chance(0.5):
        page.pictures(tips, dice.choice(STORIES), 9)
    else:
        page.words(tips, dice.choice([[GREEN, RED], [wax, wax]]), by_hand=True)
    title = dice.choice(["MY MAZE", "to Grandma", "Leo age 6"])
    page.write(title, (dice.uniform(0.25, 0.75), 0.05), 4.5, dice.vivid(), width=0.4, by_hand=True)
    page.scatter("⭐❤🌼", dice.randint(0, 4), 5)
    return page
