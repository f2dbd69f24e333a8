"""Screenshots, and mazes saved straight from a generator."""

import cv2
import numpy as np
from training.dice import Dice

from styles.classroom.kit import BLACK, GREEN, GREY, LANDSCAPE, PORTRAIT, RED, SQUARE, WHITE, Page
from styles.mazes import Maze, Points
from styles.painting import Painting


def generator_download(dice: Dice) -> Painting:
    """Thin black lines on white, cropped close, with two bare gaps."""
    page = Page(dice, SQUARE * 3 + PORTRAIT + LANDSCAPE)
    margin, has_caption = dice.choice([0.008, 0.02, 0.06]), dice.chance(0.35)
    box = page.at(margin, 0.09 if has_caption else margin, 1 - margin, 1 - margin)
    maze = Maze(dice, page.grid(box, dice.choice([10, 12, 15, 20, 20, 25, 30])))
    page.open_ends(maze, sideways=dice.chance(0.3), inset=0)
    page.build(maze, dice.choice([2, 2, 3, 4]))
    page.paint(page.wall, np.zeros(3))
    if has_caption:
        columns, rows = (np.ptp(maze.centres, axis=0) / page.pitch + 1).round().astype(int)
        page.write(f"{columns} by {rows} maze", (0.5, 0.04), 2.8)
    page.is_directed = False
    return page


def phone_game(dice: Dice) -> Painting:
    """A level of a phone game: a ball and a flag in a closed maze, between rows of buttons."""
    is_dark = dice.chance(0.6)
    paper = dice.colour((0.2, 0.8), (0.08, 0.3)) if is_dark else dice.pale()
    ink = dice.colour((0, 0.7), (0.9, 1)) if is_dark else 0.55 * dice.vivid()
    page = Page(dice, (0.462, 0.5, 0.562), paper)
    page.write(f"{dice.randint(1, 12)}:{dice.randint(10, 59)}", (0.12, 0.02), 1.8, ink)
    page.ink(page.panel(page.at(0.87, 0.013, 0.94, 0.027), 2), ink)
    page.write(f"Level {dice.randint(1, 99)}", (0.5, 0.1), 4, ink)
    for x, word in zip((0.2, 0.5, 0.8), ("Menu", "Hint", "Retry"), strict=True):
        page.ink(page.panel(page.at(x - 0.12, 0.88, x + 0.12, 0.93), 12), ink)
        page.write(word, (x, 0.905), 2.2, paper, width=0.18)
    maze = Maze(dice, page.grid(page.at(0.05, 0.17, 0.95, dice.uniform(0.7, 0.84)), dice.randint(6, 14)))
    page.build(maze, page.pitch * dice.uniform(0.07, 0.2))
    page.ink(page.wall, ink)
    x, y = dice.choice([0, 0.5, 1]), dice.choice([0, 1])
    page.start, page.finish = (maze.centres[maze.cell_at(page.at(*at))] for at in ((x, y), (1 - x, 1 - y)))
    if dice.chance(0.6):
        page.mark |= page.discs(page.start, 0.28 * page.pitch)
        page.ink(page.mark, dice.colour((0.7, 1), (0.85, 1)))
    else:
        page.prize("🐭🐥🐞", page.start, 0.65 * page.pitch)
    page.prize("🏁🚩🏆", page.finish, 0.65 * page.pitch)
    return page


def _browser(page: Page, side: float, accent: Points) -> None:
    """Draw a browser's bars, a site's banner, and a column of settings centred at `side`."""
    page.paint(page.panel(page.at(0, 0, 1, 0.07)), np.array([232, 226, 222]))
    page.ink(page.panel(page.at(0.12, 0.014, 0.9, 0.056), 8), WHITE)
    page.ink(page.discs(page.at(0.025, 0.035, 0.05, 0.035, 0.075, 0.035), 5), GREY)
    page.write("example.org/games/maze", (0.25, 0.035), 1.6, GREY, width=0.22)
    page.paint(page.panel(page.at(0, 0.07, 1, 0.16)), accent)
    page.write("Maze Maker for Kids", (0.22, 0.115), 3.2, WHITE, width=0.36)
    for row, words in enumerate(("Size: Medium", "New maze", "Show solution", "Print")):
        y = 0.28 + 0.1 * row
        page.outlined(
            page.panel(page.at(side - 0.09, y - 0.03, side + 0.09, y + 0.03), 4), (240,) * 3, GREY, 1
        )
        page.write(words, (side, y), 1.9, width=0.16)


def browser_blocks(dice: Dice) -> Painting:
    """A web page's maze of solid blocks, with a green square and a red one in its gaps."""
    page, accent = Page(dice, (1.33, 1.5, 1.6), dice.choice([WHITE, (246, 244, 242)])), 0.7 * dice.vivid()
    side, left = dice.choice([(0.13, 0.3), (0.87, 0.06)])
    _browser(page, side, accent)
    box = page.at(left + dice.uniform(0, 0.12), 0.23, left + 0.64, 0.93)
    maze = Maze(dice, page.grid(box, dice.randint(7, 16)))
    doors, block = page.open_ends(maze, sideways=dice.chance(0.5), inset=0), page.pitch // 2 | 1
    square = np.ones((block, block), np.uint8)
    page.label(cv2.dilate(page.polygons(maze.area), square), cv2.dilate(page.lines(maze.walls, 1), square))
    page.paint(page.wall, np.array(dice.choice([BLACK, (80, 62, 44), 0.35 * accent])))
    for door, colour in zip(doors, (GREEN, RED), strict=True):
        tile = page.panel(door.at + np.array([[-0.5], [0.5]]) * block) & page.floor
        page.paint(tile, np.array(colour))
        page.mark |= tile
    return page
