"""Pages with walls from activity books, magazines and children's menus."""

import string

import cv2
import numpy as np
from training.dice import Dice

from styles.classroom.kit import (
    BLACK,
    GREEN,
    LANDSCAPE,
    PORTRAIT,
    RED,
    SQUARE,
    STORIES,
    WHITE,
    Door,
    Page,
    Story,
    plane,
    swollen,
    within,
)
from styles.mazes import Maze, Points
from styles.painting import Painting, emoji

NIGHTS = [
    Story("🚀🛸", "🌍🪐", "⭐✨☄", "Fly through space to the planet!"),
    Story("🐠🐢", "🐚🏝", "🌿🫧", "Swim through the deep blue sea!"),
    Story("🐧", "🐟", "❄", "Help the penguin find a fish!"),
]


def corner_pictures(dice: Dice) -> Painting:
    """A bright card that the maze fills, but for two corners cut out for big pictures."""
    is_dark = dice.chance(0.45)
    story = dice.choice(NIGHTS if is_dark else STORIES)
    paper = dice.colour((0.6, 0.9), (0.2, 0.5), (0.55, 0.75)) if is_dark else dice.pale()
    ink = dice.pale() if is_dark else 0.8 * dice.vivid()
    page = Page(dice, SQUARE + LANDSCAPE + PORTRAIT, paper)
    page.ink(page.discs(dice.arrays.random((70, 2)) * page.size, 1.3), WHITE, 0.6)
    page.write(story.task, (0.5, 0.06), 4.5, ink)
    cells = np.array(page.grid(page.at(0.06, 0.13, 0.94, 0.95), dice.randint(10, 18)))
    centres, notch = cells.mean(axis=1), round(dice.uniform(16, 21) * page.unit / page.pitch) * page.pitch
    corners = np.array([cells.min(axis=(0, 1)), cells.max(axis=(0, 1))])
    corners[:, 0] = corners[:: dice.choice([1, 1, -1]), 0]
    corners = corners[:: dice.choice([1, 1, -1])]
    maze = Maze(dice, cells[(np.abs(centres[:, None] - corners).max(axis=2) > notch).all(axis=1)])
    inward = np.sign(corners[::-1] - corners) * notch
    spots = corners + inward * dice.choice([(1, 0.5), (0.5, 1)])
    doors = page.ends_at([page.open(maze, spot) for spot in spots])
    page.build(maze, page.pitch * dice.uniform(0.1, 0.26))
    page.ink(page.floor, paper if is_dark or dice.chance(0.5) else WHITE, 0.85)
    page.ink(page.wall, ink)
    if dice.chance(0.5):
        doors = page.arrows(doors, [ink if is_dark else RED] * 2, 3.5)
    page.pictures(doors, story, 0.8 * notch / page.unit)
    return page


def _rings(count: int, hub: float, pitch: float) -> list[Points]:
    """Return the cells of a round maze about the origin: a hub, then rings that divide as they grow."""

    def arc(radius: float, first: int, last: int, parts: int) -> Points:
        return plane(radius * np.exp(2j * np.pi * np.arange(first, last + 1) / parts))

    parts = round(2 * np.pi * hub / pitch / 1.15)
    cells = [arc(hub, 0, parts - 1, parts)]
    for ring in range(count):
        inner, outer = hub + ring * pitch, hub + (ring + 1) * pitch
        split = 2 if ring < count - 1 and np.pi * outer / parts > 0.9 * pitch else 1
        for n in range(parts):
            rim = arc(outer, split * n, split * (n + 1), split * parts)
            cells.append(np.vstack([arc(inner, n, n + 1, parts), rim[::-1]]))
        parts *= split
    return cells


def round_to_the_middle(dice: Dice) -> Painting:
    """Rings to thread from a creature outside to its prize in the middle."""
    is_plain, story = dice.chance(0.4), dice.choice(STORIES)
    page = Page(dice, PORTRAIT, WHITE if is_plain else dice.pale())
    page.write(story.task, (0.5, dice.choice([0.05, 0.95])), 3.6)
    rings, radius = dice.randint(4, 10), page.size[0] * dice.uniform(0.38, 0.44)
    middle, hub = page.at(0.5, 0.5), radius * dice.uniform(0.18, 0.25)
    page.pitch = (radius - hub) / rings
    maze = Maze(dice, _rings(rings, hub, page.pitch))
    door = page.open(
        maze, radius * plane(np.exp(1j * (dice.choice([-1.57, -1.57, 1.57]) + dice.uniform(-0.7, 0.7))))
    )
    door = Door(middle + door.at * radius / np.hypot(*door.at), door.outward)
    page.ends_at([door, Door(middle, np.zeros(2))])
    first, last = (maze.walls @ (1, 1j)).T[..., None]
    arcs = middle + plane(first * (last / first) ** np.linspace(0, 1, 7))
    page.label(page.discs(middle, radius), page.lines(arcs, dice.uniform(2.5, 0.2 * page.pitch)))
    page.ink(page.floor, WHITE)
    page.ink(page.wall, BLACK if is_plain else 0.8 * dice.vivid())
    page.prize(story.goals, middle, 1.3 * hub, outline=is_plain)
    doors = page.arrows([door], [BLACK], 3) if dice.chance(0.5) else [door]
    page.pictures(doors, story, 12, outline=is_plain)
    page.scatter(story.scenery, dice.randint(0, 6), 7, outline=is_plain)
    return page


def hedge_garden(dice: Dice) -> Painting:
    """Thick leafy hedges with shadows, on a lawn that runs off the page."""
    lawn, story = dice.colour((0.3, 0.5), (0.85, 0.95), (0.2, 0.28)), dice.choice(STORIES)
    page = Page(dice, SQUARE + PORTRAIT, lawn)
    page.pixels = page.mottled(lawn, 60, 0.08)
    page.outlined(page.panel(page.at(0.12, 0.02, 0.88, 0.09), 14), (215, 245, 255), (40, 90, 140), 3)
    page.write(story.task, (0.5, 0.055), 3.4, (20, 50, 90), width=0.7)
    page.taken[: round(0.1 * page.size[1])] = 255
    maze = Maze(dice, page.grid(page.at(0.11, 0.24, 0.89, 0.85), dice.randint(6, 11)))
    doors, width = page.open_ends(maze), page.pitch * dice.uniform(0.24, 0.34)
    page.build(maze, width)
    leaves = np.linspace(*maze.walls.swapaxes(0, 1), 6).reshape(-1, 2)
    leaves += dice.arrays.uniform(-0.2, 0.2, leaves.shape) * width
    page.label(page.floor, page.wall | page.discs(leaves, 0.45 * width))
    page.paint(page.floor, np.array(dice.choice([(175, 222, 242), (215, 235, 240), lawn])))
    page.ink(np.roll(page.wall, (3, 3), (0, 1)), (20, 60, 20), 0.35)
    page.ink(page.wall, page.mottled(dice.colour((0.65, 0.9), (0.55, 0.72), (0.26, 0.36)), 4, 0.45))
    page.ink(page.discs(leaves[:: dice.randint(17, 60)], 0.14 * width), dice.pale())
    page.pictures(doors, story, 12)
    page.scatter("🌳🌷🌼🍄", dice.randint(5, 14), 7)
    return page


def picture_puzzle(dice: Dice) -> Painting:
    """For older children: a fine grid in the outline of an animal or a thing, which may tint it."""
    page, ink = Page(dice, PORTRAIT + SQUARE), dice.dark()
    page.write(f"Maze {dice.randint(2, 80)}", (0.2, 0.05), 4, ink, width=0.3)
    page.write(dice.choice(["Level: Hard", "Ages 8-12", "My time: ______"]), (0.78, 0.05), 2.2, width=0.3)
    page.write(str(dice.randint(3, 96)), (0.5, 0.975), 1.8)
    sprite, shape, blank = emoji(dice, "🐘🐳🍎🐷🐻🍄🏠🐸🍓🦉🚌🎃🐡"), page.blank(), page.pixels.copy()
    size = min(0.9 * page.size[0], 0.76 * page.size[1])
    page.stamp(sprite, page.at(0.5, 0.52), within(sprite, size), label=shape)
    picture, page.pixels = page.pixels, blank
    maze = Maze(dice, page.cells_in(shape, dice.randint(24, 34), snap=False))
    doors = page.open_ends(maze, inset=0.2)
    page.build(maze, dice.uniform(2, 3.5))
    if dice.chance(0.55):
        page.paint(page.floor, cv2.blur(picture, (5, 5)), dice.uniform(0.2, 0.35))
    page.ink(page.wall, ink)
    doors = page.arrows(doors, dice.choice([[ink, ink], [RED, RED], [GREEN, RED]]), 2.6)
    if dice.chance(0.6):
        page.words(doors, [ink] * 2)
    return page


def _other_games(page: Page, x: float, ink: Points) -> None:
    """Fill a column of a placemat with a word search and noughts and crosses."""
    page.write("Word Search", (x, 0.2), 3, ink, width=0.3)
    for row, column in np.ndindex(6, 9):
        at = page.at(x - 0.135 + 0.032 * column, 0.29 + 0.05 * row).astype(int)
        letter = page.dice.choice(string.ascii_uppercase)
        cv2.putText(page.pixels, letter, at, cv2.FONT_HERSHEY_SIMPLEX, 0.55, BLACK, 1, cv2.LINE_AA)
    page.frame(page.at(x - 0.15, 0.245, x + 0.15, 0.565), ink, 2)
    page.write("Tic-Tac-Toe", (x, 0.63), 3, ink, width=0.3)
    bars = np.array([[(-3, -1), (3, -1)], [(-3, 1), (3, 1)], [(-1, -3), (-1, 3)], [(1, -3), (1, 3)]])
    for shift in (-0.08, 0.08):
        page.ink(page.lines(page.at(x + shift, 0.77) + 2 * page.unit * bars, 2), ink)
    page.write("Mac & Cheese $5   Pizza $6   Milk $2", (x, 0.91), 2, width=0.32)


def menu_placemat(dice: Dice) -> Painting:
    """A restaurant's placemat, where the maze shares the sheet with other games."""
    page, ink = Page(dice, LANDSCAPE, dice.choice([WHITE, (225, 245, 252)])), 0.8 * dice.vivid()
    page.frame(page.at(0.015, 0.02, 0.985, 0.98), ink, dice.uniform(3, 9))
    page.write(dice.choice(["Kids' Menu", "FUN & GAMES", "Puzzle Time!"]), (0.5, 0.09), 6, ink)
    games, left = dice.choice([(0.21, 0.44), (0.79, 0.06)])
    _other_games(page, games, ink)
    maze = Maze(dice, page.grid(page.at(left, 0.28, left + 0.5, 0.84), dice.randint(9, 17)))
    doors = page.open_ends(maze, inset=0.08)
    page.build(maze, dice.uniform(2, 4))
    if dice.chance(0.4):
        page.ink(swollen(page.floor, 1), dice.pale(), 0.6)
    page.ink(page.wall, dice.choice([BLACK, ink]))
    if dice.chance(0.5):
        page.words(page.arrows(doors, [ink] * 2, 2.5), [BLACK] * 2)
    else:
        page.pictures(doors, Story("👦👧🐻", "🍕🍔🍦", "", ""), 7.5, outline=dice.chance(0.5))
    return page
