"""What many pages share: paper, walls, paths, ends and headings."""

from collections.abc import Callable

import cv2
import numpy as np
from numpy.typing import ArrayLike
from training.dice import Dice

from styles.mazes import Maze, Points
from styles.painting import Mask, Painting, arrow, emoji, grow, text
from styles.printables.shapes import box, curves, grid, subdivided

Door = tuple[Points, Points]  # an opening's middle, and the outward unit vector
Bend = Callable[[ArrayLike], list[Points]]
WHITE, BLACK, GREEN, RED = (255, 255, 255), (20, 20, 20), (60, 160, 40), (45, 40, 220)
STORIES = [
    ("🐭🐁", "🧀", "Help the mouse find the cheese"),
    ("🐶🐕", "🦴🍖", "Lead the dog to his dinner"),
    ("🐰🐇", "🥕", "Can the bunny reach the carrot?"),
    ("🐵🐒", "🍌", "Take the monkey to the banana"),
    ("🐱🐈", "🐟", "Help the cat get to the fish!"),
    ("🐸🐢", "🏠🏡", "Draw a line to take me home"),
]


def portrait(dice: Dice, paper: ArrayLike, pitches: tuple[int, int]) -> Painting:
    """Return an upright sheet, with a pitch in this range."""
    return Painting((dice.randint(680, 770), dice.randint(880, 980)), paper, dice.randint(*pitches))


def write(page: Painting, sprite: Mask, at: ArrayLike, height: float) -> None:
    """Draw a line of words, made smaller if the page is too narrow for it."""
    page.put(sprite, at, min(height, 0.8 * page.size[0] * sprite.shape[0] / sprite.shape[1]))


def heading(dice: Dice, page: Painting, title: str, ink: ArrayLike = BLACK) -> None:
    """Draw a title, and sometimes a line for the child's name."""
    write(page, text(dice, title, ink), (page.size[0] / 2, 52), dice.uniform(26, 40))
    if dice.chance(0.5):
        write(page, text(dice, "Name: ______________", ink), (190, 19), 15)


def far_points(dice: Dice, page: Painting) -> Points:
    """Return points on opposite edges of the page, the first on the top or the left."""
    along = dice.choice([0.2, 0.2, 0.8, dice.uniform(0.25, 0.75)])
    points = np.array([(along, 0), (1 - along, 1)])
    return page.size * (points if dice.chance(0.7) else points[:, ::-1])


def doors(page: Painting, maze: Maze, points: Points) -> list[Door]:
    """Return a wide opening cut near each point."""
    rim = np.array([side for side, cells in maze.sides.items() if len(cells) == 1])
    middles = rim[np.hypot(*(rim[:, 0] - rim[:, 1]).T) > 0.55 * page.pitch].mean(axis=1)
    return [maze.open_near(middles[np.hypot(*(middles - point).T).argmin()]) for point in points]


def walls(page: Painting, maze: Maze, width: float, bend: Bend = list) -> None:
    """Label the maze's walls and floor."""
    page.wall = page.lines(bend(maze.walls), width)
    page.floor = page.polygons(bend([np.vstack([cell, cell[0]]) for cell in maze.area])) & ~page.wall


def opened(dice: Dice, page: Painting, cells: list[Points], width: float, wobble: float = 0) -> list[Door]:
    """Return the two doors of a new maze in the cells, whose labels are set but which is not yet drawn."""
    maze, ripple = Maze(dice, cells), dice.ripple(3 * page.pitch, wobble)
    ends = [(ripple(middle), outward) for middle, outward in doors(page, maze, far_points(dice, page))]
    walls(page, maze, width, (lambda lines: [ripple(subdivided(each)) for each in lines]) if wobble else list)
    page.start, page.finish = (middle - 2 * outward for middle, outward in ends)
    return ends


def paths(dice: Dice, page: Painting, width: float, wobble: float) -> tuple[list[Points], list[Door]]:
    """Return the middle lines and the two tips of a new maze of winding paths, whose labels are set."""
    maze, ripple = Maze(dice, grid(page, (30, 160))), dice.ripple(4 * page.pitch, wobble)
    along, lines, ends = dice.choice([0.15, 0.85, dice.uniform(0.2, 0.8)]), curves(maze), []
    for gap, outward in doors(page, maze, page.size * np.array([(along, 0.1), (1 - along, 0.9)])):
        own = min(lines, key=lambda line: np.hypot(*(line - (gap - outward * page.pitch / 2)).T).min())
        root = own[np.hypot(*(own - (gap - outward * page.pitch / 2)).T).argmin()]
        lines.append(subdivided(np.array([root, gap, gap + 12 * outward])))
        ends.append((ripple(lines[-1][-1]), outward))
    lines = [ripple(line) for line in lines]
    page.floor = page.lines(lines, width)
    page.start, page.finish = (tip for tip, _ in ends)
    return lines, ends


def edging(page: Painting, ends: list[Door], width: float, thickness: float) -> Mask:
    """Return a mask of the lines along both sides of the paths, and cut the floor open at the tips."""
    mouth = box((2, -width / 2 - thickness - 4), (width, width / 2 + thickness + 4))
    mouths = page.polygons([tip + mouth @ [outward, outward[::-1]] for tip, outward in ends])
    edges = grow(page.floor, thickness) & ~page.floor & ~mouths
    page.floor &= ~mouths
    return edges


def beside(page: Painting, door: Door, sprite: Mask, height: float, angle: float = 0) -> None:
    """Draw a mark outside a door, as near as it can stand clear of the maze."""
    half = np.array([sprite.shape[1] / sprite.shape[0], 1]) * height / 2
    reach = abs(np.cos(angle)) * half + abs(np.sin(angle)) * half[::-1] + 3
    for distance in range(10, 130, 4):
        at = np.clip(door[0] + distance * door[1], reach, page.size - reach)
        (left, top), (right, bottom) = (at - reach).astype(int), (at + reach).astype(int)
        if not (page.floor[top:bottom, left:right] | page.wall[top:bottom, left:right]).any():
            return page.put(sprite, at, height, angle, mark=True)
    raise ValueError("no room for a mark beside the door")


def arrows(dice: Dice, page: Painting, ends: list[Door], ink: ArrayLike) -> None:
    """Draw an arrow into the first door, and one out of the second if there is one."""
    sprite = arrow(dice, ink)
    for door, sign in zip(ends, (-1, 1), strict=False):
        beside(page, door, sprite, 42 * sprite.shape[0] / sprite.shape[1], np.arctan2(*sign * door[1][::-1]))


def captions(dice: Dice, page: Painting, ends: list[Door], ink: ArrayLike, *, by_hand: bool = False) -> None:
    """Write a word at each door."""
    words = dice.choice([("START", "FINISH"), ("Start", "End"), ("IN", "OUT"), ("start", "finish")])
    for door, word in zip(ends, words, strict=True):
        sprite = text(dice, word, ink, by_hand=by_hand)
        beside(page, door, sprite, min(26, 72 * sprite.shape[0] / sprite.shape[1]))


def characters(
    dice: Dice, page: Painting, ends: list[Door], story: tuple[str, str, str], *, outline: bool = False
) -> None:
    """Draw a story's hero and goal at the doors, under its title."""
    heading(dice, page, story[2], BLACK if page.paper.mean() > 110 else WHITE)
    for door, choices in zip(ends, story[:2], strict=True):
        sprite = emoji(dice, choices, outline=outline)
        beside(page, door, sprite, dice.uniform(62, 80) * sprite.shape[0] / max(sprite.shape))


def scatter(dice: Dice, page: Painting, sprites: list[Mask], height: int) -> None:
    """Draw small pictures on the free ground below the heading, away from the marks."""
    taken = cv2.dilate(page.floor | page.wall, np.ones((height + 10, height + 10), np.uint8))
    taken |= cv2.dilate(page.mark, np.ones((160, 160), np.uint8))
    for _ in range(35):
        x, y = dice.randint(30, page.size[0] - 30), dice.randint(105, page.size[1] - 30)
        if not taken[y, x]:
            sprite = dice.choice(sprites)
            page.put(sprite, (x, y), height * sprite.shape[0] / max(sprite.shape))
            cv2.circle(taken, (x, y), 3 * height, 255, -1)
