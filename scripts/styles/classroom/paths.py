"""Children's pages where the paths are what is drawn."""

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
    Page,
    Story,
    cut_open,
    pave,
    trails,
)
from styles.mazes import Maze, Points
from styles.painting import Painting

DRIVES = [
    Story("🚗🚙", "🏠🏡", "🌳🌲", "Drive the car home."),
    Story("🚌", "🏫", "🌳🌲🌷", "Help the bus get to school!"),
    Story("🚒", "🔥", "🌳🌲", "Hurry! Find the road to the fire."),
    Story("🚑", "🏥", "🌳🌲🌼", "Which road leads to the hospital?"),
]
DIGS = [
    Story("🐰🐇", "🥕", "🪨", "Hop down to the carrot!"),
    Story("🐜", "🍓🍎", "🪨🦴", "Help the ant find its food."),
    Story("🐭🐹", "🧀🌰", "🪨🐚", "Which tunnel leads to dinner?"),
]


def _with_clearings(page: Page, box: Points, across: int, share: float) -> Maze:
    """Return a maze with some inner cells left out, for scenery to stand in."""
    cells = np.array(page.grid(box, across))
    centres = cells.mean(axis=1)
    is_inner = ((centres > centres.min(axis=0)) & (centres < centres.max(axis=0))).all(axis=1)
    return Maze(page.dice, cells[~is_inner | (page.dice.arrays.random(len(cells)) > share)])


def _plant(page: Page, lines: Points, choices: str, *, outline: bool = False) -> None:
    """Scatter scenery between the paths and round them."""
    gap = np.ptp(lines.reshape(-1, 2), axis=0).min() / page.unit
    page.scatter(
        choices, page.dice.randint(10, 24), min(7, gap / 8, 0.8 * page.pitch / page.unit), outline=outline
    )


def town_roads(dice: Dice) -> Painting:
    """Grey roads with dashed middle lines, which take a vehicle across a green town."""
    story = dice.choice(DRIVES)
    page = Page(
        dice, LANDSCAPE, dice.choice([WHITE, *[dice.colour((0.3, 0.6), (0.75, 0.92), (0.2, 0.32))] * 3])
    )
    page.write(story.task, (0.5, 0.06), 4, dice.dark())
    maze = _with_clearings(page, page.at(0.15, 0.13, 0.85, 0.96), dice.randint(5, 9), 0.15)
    doors, bend = page.open_ends(maze, sideways=True), dice.ripple(5 * page.pitch, dice.choice([0, 0, 0.15]))
    lines, tips = trails(page, maze, doors, bend, 1.5 * page.unit)
    ground, width = page.pixels.copy(), page.pitch * dice.uniform(0.42, 0.56)
    pave(page, lines, width, np.full(3, dice.uniform(60, 135)), dice.choice([BLACK, (215, 215, 215)]), 3)
    page.ink(
        page.lines(lines[:, [[1, 2, 3], [5, 6, 7]]].reshape(-1, 3, 2), 2),
        dice.choice([WHITE, (60, 220, 250)]),
    )
    cut_open(page, tips, width + 6, ground)
    page.pictures(tips, story, 12)
    _plant(page, lines, story.scenery)
    return page


def first_maze(dice: Dice) -> Painting:
    """For age three: a few very wide white paths on a coloured panel, with an arrow in and out."""
    page, story = Page(dice, PORTRAIT + SQUARE), dice.choice(STORIES)
    colour = dice.colour((0.3, 0.7), (0.82, 1))
    page.ink(page.discs(page.at(0.09, 0.05), 3 * page.unit), 0.7 * colour)
    page.write(str(dice.randint(1, 40)), (0.09, 0.05), 3, WHITE, width=0.05)
    page.write(story.task, (0.56, 0.05), 3.2, width=0.76)
    page.ink(panel := page.panel(page.at(0.03, 0.1, 0.97, 0.98), dice.uniform(0, 30)), colour)
    page.taken |= ~panel
    maze = Maze(dice, page.grid(page.at(0.08, 0.27, 0.92, 0.81), dice.randint(4, 5)))
    doors, bend = page.open_ends(maze), dice.ripple(4 * page.pitch, dice.uniform(0, 0.12))
    lines, tips = trails(page, maze, doors, bend, page.unit)
    ground, width = page.pixels.copy(), page.pitch * dice.uniform(0.5, 0.68)
    pave(page, lines, width, dice.choice([WHITE, (232, 250, 255)]), colour * dice.choice([0.2, 0.6, 1]), 3)
    cut_open(page, tips, width + 6, ground)
    if dice.chance(0.7):
        inside = [tip._replace(at=tip.at - 5 * page.unit * tip.outward) for tip in tips]
        taken, page.taken = page.taken, page.blank()
        page.arrows(inside, dice.choice([[RED, RED], [GREEN, RED], [BLACK, BLACK]]))
        page.taken |= taken
    page.pictures(tips, story, 14)
    page.scatter(story.scenery, dice.randint(3, 9), 7)
    return page


def burrow(dice: Dice) -> Painting:
    """Tunnels in brown earth, from an animal on the grass down to its larder."""
    page, story = (
        Page(dice, PORTRAIT + SQUARE, dice.colour((0.15, 0.35), (0.95, 1), (0.53, 0.58))),
        dice.choice(DIGS),
    )
    page.write(story.task, (0.5, 0.04), 3.6, dice.dark())
    cells = page.grid(page.at(0.05, 0.27, 0.95, 0.84), dice.randint(6, 10))
    maze, level = Maze(dice, cells), 0.22 * page.size[1]
    doors = [page.open(maze, page.at(dice.uniform(0.18, 0.82), y)) for y in (0.2, 0.9)]
    lines, tips = trails(page, maze, doors, dice.ripple(3.5 * page.pitch, dice.uniform(0.1, 0.2)), 1)
    mouth, den = np.array([tips[0].at[0], level]), np.array([tips[1].at[0], 0.925 * page.size[1]])
    lines = np.vstack([lines, np.linspace([tip.at for tip in tips], [mouth, den], 9, axis=1)])
    earth, sand = (
        dice.colour((0.5, 0.7), (0.4, 0.6), (0.06, 0.09)),
        dice.colour((0.2, 0.4), (0.9, 1), (0.09, 0.12)),
    )
    sky, soil = page.pixels.copy(), page.panel(page.at(0, 0.22, 1, 1))
    page.paint(soil, page.mottled(earth, dice.uniform(6, 30), 0.2))
    page.ink(page.lines([page.at(0, 0.228, 1, 0.228)], 1.6 * page.unit), GREEN)
    pave(page, lines, page.pitch * dice.uniform(0.45, 0.58), sand, 0.55 * earth, 2)
    room = page.lines([den + np.array([(-4, 0), (4, 0)]) * page.unit], 0.1 * page.size[1])
    page.ink(room, sand)
    page.paint(~soil, sky)
    page.floor, page.taken = (page.floor | room) & soil, (page.taken | room) & soil
    page.pictures(page.ends_at([tips[0]._replace(at=mouth), tips[1]._replace(at=den)])[:1], story, 11)
    page.prize(story.goals, den, 0.075 * page.size[1])
    page.taken |= ~soil
    page.scatter(story.scenery, 10, 3.5)
    return page


def winding_lanes(dice: Dice) -> Painting:
    """A photocopied sheet of winding lanes, each drawn as two black lines, among outline scenery."""
    page, story = Page(dice, PORTRAIT + LANDSCAPE), dice.choice(STORIES)
    is_wide = page.size[0] > page.size[1]
    page.write(story.task, (0.5, 0.05), 3.6)
    page.name_line(0.96)
    box = page.at(0.17, 0.13, 0.83, 0.9) if is_wide else page.at(0.07, 0.24, 0.93, 0.78)
    maze = _with_clearings(page, box, dice.randint(5, 9), 0.1)
    doors, bend = (
        page.open_ends(maze, sideways=is_wide),
        dice.ripple(4 * page.pitch, dice.uniform(0.12, 0.26)),
    )
    lines, tips = trails(page, maze, doors, bend, 2 * page.unit)
    ground, width = page.pixels.copy(), page.pitch * dice.uniform(0.46, 0.6)
    pave(page, lines, width, dice.choice([WHITE, WHITE, (228, 228, 228)]), BLACK, dice.uniform(2, 3.5))
    cut_open(page, tips, width + 8, ground)
    page.pictures(tips, story, 12, outline=True)
    _plant(page, lines, story.scenery, outline=True)
    return page
