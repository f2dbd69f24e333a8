"""Worksheets and colouring pages with walls, as a teacher prints them."""

import cv2
import networkx as nx
import numpy as np
from training.dice import Dice

from styles.classroom.kit import (
    BLACK,
    GREEN,
    GREY,
    LANDSCAPE,
    PORTRAIT,
    RED,
    STORIES,
    WHITE,
    Page,
    Story,
    bent,
    plane,
    swollen,
)
from styles.mazes import Maze, Points
from styles.painting import Painting, emoji, text

# Each letter is one stroke in a unit box, with a word that it begins.
LETTERS = {
    "C": (0.55 + 0.55 * plane(np.exp(-1j * np.linspace(0.8, 5.48, 30))) - (0, 0.05), "cat", "🐈"),
    "L": ([(0.1, 0), (0.1, 1), (0.95, 1)], "lion", "🦁"),
    "N": ([(0, 1), (0, 0), (1, 1), (1, 0)], "nut", "🌰"),
    "U": (
        [(0, 0), *((0.5, 0.6) + plane(np.exp(1j * np.linspace(3.14, 0, 16))) * (0.5, 0.4)), (1, 0)],
        "unicorn",
        "🦄",
    ),
    "V": ([(0, 0), (0.5, 1), (1, 0)], "volcano", "🌋"),
    "Z": ([(0, 0), (1, 0), (0, 1), (1, 1)], "zebra", "🦓"),
}


def name_and_date(dice: Dice) -> Painting:
    """A black and white worksheet: a name line, a task, a square grid and two line drawings."""
    page, story = Page(dice, PORTRAIT), dice.choice(STORIES)
    if dice.chance(0.6):
        page.frame(page.at(0.035, 0.025, 0.965, 0.965), BLACK, dice.uniform(1, 5))
    page.name_line(0.055)
    page.write(story.task, (0.5, 0.115), dice.uniform(2.6, 3.8))
    page.small_print()
    margin = dice.uniform(0.08, 0.16)
    maze = Maze(dice, page.grid(page.at(margin, 0.29, 1 - margin, 0.82), dice.randint(6, 17)))
    doors = page.open_ends(maze)
    page.build(maze, dice.uniform(2, 6))
    page.ink(page.wall, BLACK)
    if dice.chance(0.4):
        doors = page.arrows(doors, [BLACK] * dice.randint(1, 2), 3)
    page.pictures(doors, story, dice.uniform(9, 13), outline=dice.chance(0.8))
    return page


def _holiday(dice: Dice) -> tuple[Points, tuple[int, int, int], Story]:
    """Return an outline in about -1..1, its colour and its story."""
    t = np.linspace(0, 2 * np.pi, 120)
    sin, cos = np.sin(t), np.cos(t)
    dip = 13 * cos - 5 * np.cos(2 * t) - 2 * np.cos(3 * t) - np.cos(4 * t)
    heart = np.c_[np.sign(sin) * np.abs(sin) ** 2.2, -dip / 15.5 - 0.15]
    egg = np.c_[0.8 * sin * (1 + 0.16 * cos), cos]
    fruit = np.c_[sin, 0.92 * cos * (1 - 0.14 * np.exp(-((sin / 0.25) ** 2)))]
    half = np.array([(0, -1.05), (0.55, -0.4), (0.4, -0.4), (0.8, 0.25), (0.62, 0.25), (1, 0.95)])
    tree = np.vstack([half, half[::-1] * (-1, 1)])
    return dice.choice(
        [
            (heart, (90, 40, 215), Story("🐻🐰", "💌💝", "💕🌹", "Happy Valentine's Day!")),
            (egg, (170, 60, 130), Story("🐰🐇", "🧺", "🌷🌼", "Easter Egg Maze")),
            (fruit, (10, 105, 230), Story("👻🧙", "🍬🍭", "🕸🍂", "Halloween Maze")),
            (tree, (50, 120, 20), Story("🎅", "🎁", "❄🔔", "Christmas Tree Maze")),
        ]
    )


def holiday_shape(dice: Dice) -> Painting:
    """A grid cut to a heart, an egg, a pumpkin or a fir, under a holiday greeting."""
    page, (outline, colour, story) = Page(dice, PORTRAIT), _holiday(dice)
    is_plain = dice.chance(0.4)
    ink = BLACK if is_plain else colour
    page.write(story.task, (0.5, 0.06), dice.uniform(4, 6), ink)
    shape = page.polygons([page.at(0.5, 0.54) + outline * page.size[0] * dice.uniform(0.38, 0.42)])
    maze = Maze(dice, page.cells_in(shape, dice.randint(13, 21)))
    doors = page.open_ends(maze, inset=0.25)
    page.build(maze, dice.uniform(2.5, 5))
    if not is_plain:
        page.ink(page.floor, colour, dice.uniform(0, 0.3))
    page.ink(page.wall, ink if dice.chance(0.6) else BLACK)
    doors = page.arrows(doors, [ink] * 2, 3.2)
    if dice.chance(0.6):
        page.pictures(doors, story, 10, outline=is_plain)
    else:
        page.words(doors, [ink] * 2)
    page.small_print()
    page.scatter(story.scenery, dice.randint(0, 7), 7, outline=is_plain)
    return page


def letter_of_the_week(dice: Dice) -> Painting:
    """A maze inside one big capital letter, with its picture and a line to write it on."""
    page, letter = Page(dice, PORTRAIT), dice.choice(sorted(LETTERS))
    (stroke, word, picture), ink = LETTERS[letter], dice.choice([BLACK, BLACK, 0.75 * dice.vivid()])
    page.write(f"{letter} is for {word}", (0.38, 0.065), 5.5, ink, width=0.6)
    page.place(emoji(dice, picture, outline=dice.chance(0.5)), page.at(0.84, 0.07), 8 * page.unit)
    page.ink(page.lines([page.at(0.08, y, 0.92, y) for y in (0.905, 0.935, 0.965)], 1), GREY)
    page.write("     ".join([letter + letter.lower()] * 5), (0.5, 0.935), 5, (170, 170, 170))
    stroke = page.at(0.235, 0.32) + np.array(stroke) * page.at(0.53, 0.37)
    shape = page.lines([stroke], page.size[0] * dice.uniform(0.22, 0.255))
    maze = Maze(dice, page.cells_in(shape, dice.randint(16, 21)))
    onward = stroke[[0, -1]] - stroke[[1, -2]]
    tips = stroke[[0, -1]] + onward / np.hypot(*onward.T)[:, None] * 0.14 * page.size[0]
    doors = page.ends_at([page.open(maze, tip) for tip in tips])
    page.build(maze, dice.uniform(2.5, 4.5))
    page.ink(page.floor, dice.choice([WHITE, dice.pale()]))
    page.ink(page.wall, ink)
    doors = page.arrows(doors, dice.choice([[ink, ink], [GREEN, RED]]), 3.5)
    if letter != "C" and dice.chance(0.5):  # a C's tips are too close to tell whose word is whose
        page.words(doors, [ink] * 2)
    return page


def counting_path(dice: Dice) -> Painting:
    """Big cells with numbers or letters in order along the route, and wrong ones off it."""
    page, story, ink = Page(dice, LANDSCAPE), dice.choice(STORIES), 0.7 * dice.vivid()
    is_counting = dice.chance(0.55)
    page.paint(page.panel(page.at(0, 0, 1, 0.13)), dice.pale())
    task = "Count your way through the maze" if is_counting else "Follow the letters in order"
    page.write(task, (0.5, 0.065), 4.5, ink)
    maze = Maze(dice, page.grid(page.at(0.16, 0.19, 0.84, 0.92), dice.randint(5, 8)))
    doors = page.open_ends(maze, sideways=True)
    page.build(maze, dice.uniform(4, 9))
    page.ink(page.wall, dice.choice([BLACK, ink]))
    route = nx.shortest_path(maze.graph, maze.cell_at(page.start), maze.cell_at(page.finish))
    steps = {cell: step for step, cell in enumerate(route[:: 1 + len(route) // 26])}
    wrong = {cell: dice.randrange(26) for cell in maze.graph if cell not in route and dice.chance(0.35)}
    seed, colour = dice.random(), dice.choice([BLACK, GREY, dice.vivid()])
    for cell, step in (steps | wrong).items():
        sprite = text(Dice(seed), str(step + 1) if is_counting else chr(ord("A") + step), colour)
        page.put(sprite, maze.centres[cell], 0.36 * page.pitch)
    page.pictures(doors, story, 12, outline=dice.chance(0.3))
    page.small_print()
    return page


def colouring_page(dice: Dice) -> Painting:
    """Hollow, wavy walls among outline pictures, all left to be coloured in."""
    page, story = Page(dice, PORTRAIT + LANDSCAPE), dice.choice(STORIES)
    page.write(story.task + " Then colour the picture.", (0.5, 0.95), 2.8)
    is_wide = page.size[0] > page.size[1]
    box = page.at(0.19, 0.14, 0.81, 0.86) if is_wide else page.at(0.09, 0.21, 0.91, 0.75)
    maze = Maze(dice, page.grid(box, dice.randint(6, 11)))
    doors, bend = page.open_ends(maze, sideways=is_wide), dice.ripple(4 * page.pitch, dice.uniform(0.05, 0.2))
    page.build(maze, page.pitch * dice.uniform(0.13, 0.22), bend)
    core = page.wall
    page.label(page.floor, swollen(core, dice.uniform(1.5, 3)))
    page.ink(cv2.subtract(page.wall, core), BLACK)
    doors = bent(doors, bend)
    if dice.chance(0.4):
        doors = page.arrows(doors, [BLACK], 3)
    page.pictures(doors, story, dice.uniform(12, 16), outline=True)
    page.scatter(story.scenery + "☁", dice.randint(6, 14), 10, outline=True)
    return page
