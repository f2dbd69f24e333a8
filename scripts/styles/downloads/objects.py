"""Mazes as things: renderings, toys and the plans of gardens."""

import math

import cv2
import numpy as np
from training.dice import Dice

from styles.downloads import decor, plans
from styles.downloads.decor import BLACK, WHITE, caption, ink, new_page, page_size, shifted
from styles.downloads.plans import End, set_ends
from styles.mazes import Maze, Points, squares
from styles.painting import Painting, emoji, grow


def isometric(dice: Dice) -> Painting:
    """Low extruded walls seen at a slant, with lit tops and shaded sides."""
    count, width = dice.randint(6, 13), dice.uniform(640, 920)
    angle, squash = dice.choice([math.pi / 4, math.pi / 4, dice.uniform(-0.5, 0.5)]), dice.uniform(0.58, 0.75)
    cell = 0.84 * width / count / (abs(math.sin(angle)) + math.cos(angle))
    page = Painting((width, width * (0.84 * squash + 0.17)), dice.choice([WHITE, dice.pale()]), cell * 0.8)
    view = plans.heading([angle, angle + math.pi / 2]) * (1, squash)

    def project(points: Points) -> Points:
        return (points - count * cell / 2) @ view + page.size / 2

    maze, thickness = Maze(dice, squares((0, 0), count, count, cell)), cell * dice.uniform(0.07, 0.12)
    ends = plans.moved(plans.open_across(dice, maze), project)
    blocks = project(np.array([plans.box(a - thickness, b + thickness) for a, b in maze.walls]))
    feet = page.polygons(blocks)
    ground, colour = page.polygons(project(np.array(maze.area))), dice.colour((0, 0.8), (0.6, 0.85))
    ink(page, ground, dice.choice([page.paper, dice.pale()]))
    lit = page.lines(blocks.reshape(-1, 2, 2), 3) & feet
    height = round(cell * squash * 0.27)
    sides = page.blank()
    for lift in range(height):
        layer = np.roll(feet, -lift, axis=0)
        cv2.copyTo(np.roll(lit, -lift, axis=0), layer, sides)
        page.wall |= layer
    ink(page, page.wall, colour * 0.45)
    ink(page, sides, colour * 0.7)
    ink(page, top := shifted(feet, (0, -height)), colour)
    page.wall |= top
    page.floor = ground & ~page.wall
    ends = [End(at - (0, height / 2), outward) for at, outward in ends]
    decor.signs(dice, page, ends, (40, 40, 220), dice.pick(arrows=3, bare=1))
    return set_ends(page, ends)


def tabletop(dice: Dice) -> Painting:
    """A marble maze of wooden or cardboard strips from above, with a ball and the hole it must reach."""
    page = new_page(dice, page_size(dice, 1, 1.33, 0.75), WHITE, 8, 16)
    page.pixels = decor.mottled(
        dice, page, dice.choice([WHITE * 0.95, dice.colour((0.1, 0.5), (0.2, 0.6))]), 60
    )
    is_wood, board = dice.chance(0.6), dice.colour((0.35, 0.55), (0.7, 0.85), (0.07, 0.1))
    maze = plans.grid(dice, page.size * 0.07, page.size * 0.93, page.pitch)
    plans.add_loops(dice, maze, dice.choice([0, 2]))
    area = plans.lay(page, maze, page.pitch * (dice.uniform(0.18, 0.3) if is_wood else 0.12), square=True)
    page.paint(cv2.blur(shifted(area, (6, 8)), (15, 15)), BLACK, 0.5)
    ink(page, area, decor.mottled(dice, page, board, 3, 50 if is_wood else 1))
    strips = dice.choice([board * 0.6, board * 0.5 + 125, board * 0.6 if is_wood else dice.vivid()])
    decor.raise_walls(dice, page, decor.mottled(dice, page, strips, 3, 8))
    first = maze.cell_at(page.size * (dice.randrange(2), dice.randrange(2)))
    last = maze.cell_at(page.size * dice.choice([0.5, 1 - maze.centres[first] / page.size]))
    ball, hole, radius = maze.centres[first], maze.centres[last], 0.27 * page.pitch
    page.mark = page.discs([ball, hole], radius)
    ink(page, page.mark, board * 0.12)
    ink(page, page.discs(ball - 1, radius - 1), dice.choice([WHITE * 0.7, dice.colour((0.8, 1), (0.7, 1))]))
    page.paint(cv2.blur(page.discs(ball - radius / 3, radius / 4), (5, 5)), WHITE)
    return set_ends(page, [End(at, np.zeros(2)) for at in (ball, hole)])


def brick_toy(dice: Dice) -> Painting:
    """Walls of studded toy bricks on a studded baseplate."""
    span, counts = dice.choice([2, 3, 3]), np.array([dice.randint(6, 11), dice.randint(6, 11)])
    studs = counts * span + 7
    stud = max(11, dice.randint(520, 860) // studs.max())
    colours = [(50, 140, 30), (175, 95, 15), (150, 150, 150), (35, 35, 205), (30, 205, 245), (240, 240, 240)]
    plate = colours.pop(dice.randrange(3))
    page = Painting(studs * stud, plate, span * stud)
    maze = Maze(dice, squares(np.full(2, 3.5 * stud - 0.5), *counts, page.pitch))
    ends = plans.open_across(dice, maze)
    area = plans.lay(page, maze, stud, square=True)
    palette = np.array(
        dice.sample(colours[2:], dice.choice([1, 3])) + colours[:2] * dice.chance(0.3), np.uint8
    )
    bricks = palette[dice.arrays.integers(len(palette), size=studs[::-1] // 3 + 1)]
    bricks = bricks.repeat(3 * stud, axis=0).repeat(3 * stud, axis=1)[: page.shape[0], : page.shape[1]]
    decor.raise_walls(dice, page, np.ascontiguousarray(bricks))
    knobs = page.discs((np.argwhere(np.ones(studs)) + 0.5) * stud - 0.5, 0.28 * stud)
    ink(page, shifted(knobs, (1, 2)) & ~knobs, BLACK, 0.3)
    ink(page, knobs & ~shifted(knobs, (1, 1)), WHITE, 0.4)
    page.floor = area & ~page.wall
    outside = [End(at + outward * stud / 2, outward) for at, outward in ends]
    decor.signs(dice, page, outside, WHITE, dice.pick(arrows=1, bare=1))
    return set_ends(page, ends)


def engraved_plan(dice: Dice) -> Painting:
    """A plate from an old book: hatched hedges round a lawn with a tree, on yellowed paper."""
    paper, sepia = (
        dice.colour((0.05, 0.28), (0.9, 1), (0.1, 0.13)),
        dice.colour((0.2, 0.6), (0.1, 0.25), (0, 0.1)),
    )
    page = new_page(dice, page_size(dice, 0.85, 1, 1.3, least=640), paper, 15, 25)
    page.pixels = decor.mottled(dice, page, paper, 110)
    width = page.pitch * dice.uniform(0.3, 0.44)
    if dice.chance(0.4):
        ends = plans.lay_rings(dice, page, 0.38 * page.size.min(), width, dice.choice([0, 0, 8]))
    else:
        maze = plans.grid(dice, page.size * 0.11, page.size * 0.87, page.pitch)
        centre = maze.centres[maze.cell_at(page.size / 2)]
        maze = Maze(
            dice, [cell for cell in maze.cells if abs(cell.mean(axis=0) - centre).max() > 1.5 * page.pitch]
        )
        plans.add_loops(dice, maze, dice.randint(0, 4))
        maze.open_near(centre + dice.direction() * page.pitch)
        gate = page.size * dice.choice([(0.5, 1), (0.5, 1), (0.5, 0), (0, 0.5), (1, 0.5)])
        ends = [End(*maze.open_near(gate)), End(centre, np.zeros(2))]
        plans.lay(page, maze, width, square=dice.chance(0.6))
        page.floor |= (
            page.polygons([plans.box(centre - 2 * page.pitch, centre + 2 * page.pitch)]) & ~page.wall
        )
    y, x = np.ogrid[: page.shape[0], : page.shape[1]]
    hatch = (x * dice.choice([1, -1])).astype(np.int16) + y.astype(np.int16)
    strokes = (hatch % dice.randint(3, 5) == 0) | (dice.field(page.shape, 2) > dice.uniform(0.7, 1))
    ink(
        page,
        page.wall & (strokes * np.uint8(255) | ~grow(page.wall, -1.5) | ~shifted(page.wall, (-2, -2))),
        sepia,
    )
    if not ends[1].outward.any():
        decor.stand(page, emoji(dice, "🌳🌲", outline=True), ends[1], 1.5 * page.pitch)
    page.is_directed = not ends[1].outward.any()
    decor.frame(page, 12, 2, sepia)
    decor.frame(page, 17, 1, sepia)
    title = dice.choice(
        ["Plan of the Maze", "Labyrinthe du jardin", "Der Irrgarten", "A Design for a Wilderness"]
    )
    caption(dice, page, f"Fig. {dice.randint(2, 140)}. {title}.", sepia, (0.5, 0.935), (0.7, 0.03))
    return set_ends(page, ends)
