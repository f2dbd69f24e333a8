"""Mazes whose walls are made of something: tubes, hedges, bricks, candy or bones."""

import numpy as np
from training.dice import Dice
from training.sheet import mixed

from styles.coloring.page import BROWN, GREEN, RED, WHITE, YELLOW, Page, spaced
from styles.coloring.plans import grid, tiled
from styles.painting import Painting, grow


def hollow_walls(dice: Dice) -> Painting:
    """Double-line walls to colour in, straight or wavy."""
    page = Page(dice, colour=0.2)
    cells = grid(page, dice.randint(7, 20))
    plan = tiled(page, cells, dice.ripple(dice.uniform(4, 8) * page.pitch, dice.choice([0, 0.15, 0.25])))
    width = max(7, page.pitch * dice.uniform(0.2, 0.36))
    page.build(plan, width, page.tint(dice.colour((0.3, 0.7), (0.9, 1))), edge=min(page.pen, width / 4))
    page.show_ends(plan)
    return page.scatter("🌼⭐☁🎈")


def hedges(dice: Dice) -> Painting:
    """A garden of bushy hedges with leaves and blossom on them."""
    page = Page(dice, dice.choice(["In the Garden", "Hedge Maze", ""]), colour=0.55, paper=dice.pale())
    plan = tiled(page, grid(page, dice.randint(6, 13)))
    radius = page.pitch * dice.uniform(0.13, 0.18)
    tufts = np.vstack([spaced(wall, 1.4 * radius) for wall in plan.walls])
    bushes = page.discs(tufts + dice.arrays.uniform(-0.25, 0.25, tufts.shape) * radius, radius)
    leaves = mixed(dice.field(page.shape, radius), page.tint((40, 115, 35)), page.tint((80, 205, 120)))
    page.build(plan, 0, leaves, (190, 232, 245), edge=2, wall=bushes | page.lines(plan.walls, radius))
    tick = radius * np.array([(-0.3, -0.2), (0, 0.2), (0.3, -0.2)])
    page.draw([tuft + tick for tuft in tufts if dice.chance(0.5)], page.ink, 1)
    if page.in_colour:
        page.soft(page.discs(dice.sample(list(tufts), 25), 0.4 * radius), dice.choice([WHITE, RED, YELLOW]))
    page.show_ends(plan, dice.pick(pictures=3, both=2, labelled=1))
    return page.scatter("🌳🌷🦋🍄")


def brick_castle(dice: Dice) -> Painting:
    """Square walls in courses of brick, with a tower on each corner."""
    page = Page(dice, dice.choice(["Castle Maze", "Find the Treasure"]), hero="explorer", colour=0.45)
    cells = grid(page, dice.randint(6, 12))
    plan, half = tiled(page, cells), page.pitch * dice.uniform(0.14, 0.2)
    low, high = cells[0][0], cells[-1][2]
    boxes = [(wall.min(axis=0) - half, wall.max(axis=0) + half) for wall in plan.walls]
    corners = [np.array((x, y)) for x in (low[0], high[0]) for y in (low[1], high[1])]
    boxes += [(at - 1.5 * half, at + 1.5 * half) for at in corners]
    wall = page.polygons([[a, (b[0], a[1]), b, (a[0], b[1])] for a, b in boxes])
    course, (height, width) = max(6, round(half * dice.uniform(0.6, 0.9))), page.shape
    clay = page.tint(dice.choice([(70, 90, 200), (165, 160, 160), (110, 170, 215)]))
    bricks, mortar = np.empty_like(page.pixels), page.tint((215, 220, 225), page.ink)
    bricks[0] = clay
    bricks[1:] = bricks[0]
    bricks[::course] = mortar
    for row, y in enumerate(range(0, height, course)):
        bricks[y : y + course, row % 2 * course : width : 2 * course] = mortar
    page.build(plan, 0, bricks, dice.colour((0, 0.15), (0.95, 1)), edge=2, wall=wall)
    page.show_ends(plan)
    return page.scatter("🏰🛡🚩🌲")


def candy_canes(dice: Dice) -> Painting:
    """Walls with slanting stripes: candy canes, or slack twisted rope."""
    is_rope = dice.chance(0.4)
    title, hero = ("Rope Tangle", "monkey") if is_rope else ("Candy Cane Lane", "elf")
    page = Page(dice, title, hero=hero, colour=0.6, paper=dice.pale())
    cells = grid(page, dice.randint(6, 14))
    plan = tiled(page, cells, dice.ripple(4 * page.pitch, 0.22 * is_rope))
    width = max(9, page.pitch * dice.uniform(0.2, 0.3))
    page.build(plan, width, page.tint((130, 195, 230) if is_rope else WHITE), edge=1.5)
    step, (wide, tall) = width * (0.8 if is_rope else 1.7), page.size
    slants = np.array([[(x, 0), (x - tall, tall)] for x in np.arange(0, wide + tall, step)])
    stripes = page.lines(slants, 1 if is_rope else width / 2) & grow(page.wall, -1.5)
    page.soft(stripes, page.tint(BROWN if is_rope else dice.choice([RED, RED, GREEN]), page.ink))
    page.show_ends(plan)
    return page.scatter("🌴🦜🌺" if is_rope else "❄🍭🔔🍪")


def bones(dice: Dice) -> Painting:
    """Each stretch of wall is a cartoon bone, laid end to end with the next."""
    page = Page(dice, hero=dice.choice(["puppy", "puppy", "dinosaur"]), paper=dice.pale())
    plan = tiled(page, grid(page, dice.randint(5, 11)))
    knob, shafts, knobs = page.pitch * dice.uniform(0.06, 0.075), [], []
    for wall in plan.walls:
        along = (wall[-1] - wall[0]) / page.pitch
        shafts.append(tips := wall[[0, -1]] + np.outer((1.7, -1.7), knob * along))
        knobs += [np.array([at, at]) + side * knob * along[::-1] for at in tips for side in (-0.8, 0.8)]
    solid = page.lines(shafts, 1.8 * knob + 4) | page.lines(knobs, 2 * knob + 4)
    page.build(plan, 0, ground=page.paper, wall=solid)
    page.wall |= page.lines(plan.walls, 2 * knob)
    page.floor &= ~page.wall
    for lines, width in ((shafts, 1.8 * knob - 2), (knobs, 2 * knob - 2)):
        page.draw(lines, page.tint((225, 245, 255)), width)
    page.show_ends(plan, dice.pick(pictures=3, both=2, labelled=1))
    return page.scatter("🐾⚾🌿")


STYLES = [hollow_walls, hedges, brick_castle, candy_canes, bones]
