"""Worksheets with plain walls: round, six-sided, swirled and slanted, from toddlers' to dense ones."""

import numpy as np
from training.dice import Dice

from styles.coloring.page import BROWN, STORIES, YELLOW, Page
from styles.coloring.plans import curved, grid, hexagons, rings, tiled
from styles.mazes import Points
from styles.painting import Painting, text


def round_room(dice: Dice) -> Painting:
    """Rings round a central room, where the goal waits."""
    page = Page(dice, colour=0.35, paper=dice.pale())
    radius, count = 0.88 * page.unit, dice.randint(3, 10)
    hub = radius * dice.uniform(0.2, 0.3)
    count = min(count, int((radius - hub) / 15))
    page.pitch = (radius - hub) / count
    plan = tiled(page, rings(page.middle, hub, count, page.pitch), curved(page.middle), room=0)
    page.build(plan, max(2, page.pitch * dice.uniform(0.06, 0.25)), page.crayon())
    page.show_ends(plan, dice.pick(pictures=3, both=3, labelled=1), 1.8 * hub)
    return page.scatter("🌳☁⭐🎈")


def honeycomb(dice: Dice) -> Painting:
    """A bee's way through six-sided cells, as a slab or an oval comb."""
    page = Page(dice, dice.choice(["Busy Bee", "Honeycomb Maze", ""]), hero="bee", colour=0.45)
    corner, size = page.box(0.16)
    page.pitch = max(22, size.max() / dice.randint(7, 19))
    cells = hexagons(corner + page.pitch / 3, size - page.pitch / 2, page.pitch)
    if dice.chance(0.5):
        cells = [cell for cell in cells if np.hypot(*((cell.mean(axis=0) - corner) / size - 0.5)) < 0.52]
    plan = tiled(page, cells)
    page.build(plan, max(2, page.pitch * dice.uniform(0.06, 0.17)), page.tint(BROWN, page.ink), YELLOW)
    page.show_ends(plan)
    return page.scatter("🌼☁🍀")


def lollipop(dice: Dice) -> Painting:
    """A swirl of curved walls on a stick, crossed from side to side."""
    page = Page(dice, dice.choice(["Sweet Swirl", "Lollipop Maze"]), upright=1, colour=0.4)
    count, radius, middle = dice.randint(4, 9), 0.8 * page.unit, page.placed((0, -0.2))
    page.pitch = radius / (count + 1)
    page.part([(-0.04, 0.5), (0.04, 0.5), (0.04, 1.05), (-0.04, 1.05)])
    for side in (-1, 1):
        page.part([(0, 0.75), (0.25 * side, 0.66), (0.25 * side, 0.87)], dice.vivid())
    twist, heading = dice.choice([-1, 1]) * dice.uniform(0.6, 1.1), dice.uniform(-0.6, 0.6)
    way = dice.choice([-radius, radius]) * np.array([np.cos(heading - twist), np.sin(heading - twist)])
    cells = rings(middle, page.pitch, count, page.pitch)
    plan = tiled(page, cells, curved(middle, twist / radius), doors=[middle + way, middle - way])
    page.build(plan, page.pen + dice.randint(0, 2), page.crayon(), dice.pale())
    page.show_ends(plan)
    return page.scatter("🍬🧁🍦🍩")


def toddler(dice: Dice) -> Painting:
    """A first maze: a few very wide corridors between fat, soft lines."""
    page = Page(dice, dice.choice(["My First Maze", "Easy Maze", ""]), upright=0.5, colour=0.5)
    cells = grid(page, dice.randint(4, 6), 0.19)
    plan = tiled(page, cells, dice.ripple(4 * page.pitch, dice.choice([0, 0, 0.15])))
    page.build(plan, dice.uniform(5, 18), page.crayon(), dice.pale())
    page.show_ends(plan, dice.pick(pictures=3, both=3, labelled=1))
    return page.scatter("🌞🌼☁", 3)


def things_to_collect(dice: Dice) -> Painting:
    """Letters, numbers or little pictures lie in the cells, to be gathered on the way."""
    kind = dice.pick(letters=2, numbers=1, pictures=2)
    page = Page(dice, f"Collect the {kind}!")
    cells = grid(page, dice.randint(7, 14))
    plan = tiled(page, cells)
    page.build(plan, page.pen + dice.randint(0, 3), page.crayon())
    if kind == "pictures":
        things = [page.picture("⭐🍎🍓🎈🍀") for _ in range(3)]
    else:
        signs = dice.sample("ABDEGHKMRSabdeg" if kind == "letters" else "23456789", 6)
        things = [text(dice, sign, page.ink) for sign in signs]
    for cell in dice.sample(cells, round(len(cells) * dice.choice([0.12, 0.3, 0.3, 1]))):
        thing = dice.choice(things)
        page.put(thing, cell.mean(axis=0), 0.48 * page.pitch * thing.shape[0] / max(thing.shape[:2]))
    page.show_ends(plan, dice.pick(both=2, labelled=2, words=1))
    return page


def dense_slant(dice: Dice) -> Painting:
    """A hard page of an activity book: many thin walls that lean or zigzag."""
    page = Page(dice, dice.choice(["Super Challenge", "Level 5", "Brain Teaser"]), colour=0.15)
    cells = grid(page, dice.randint(22, 32), 0.15)
    lean, period = dice.choice([-1, 1]) * dice.uniform(0.2, 0.4), 2 * page.pitch * dice.randint(2, 5)
    top, is_zigzag = cells[0][0, 1], dice.chance(0.6)

    def slant(points: Points) -> Points:
        y = points[..., 1:]
        shift = abs((y - top) % period - period / 2) - period / 4 if is_zigzag else (y - page.middle[1]) / 2
        return points + lean * shift * (1, 0)

    plan = tiled(page, cells, slant)
    page.build(plan, dice.randint(2, 3), page.crayon())
    page.show_ends(plan)
    return page.scatter("✏⭐🦉", 3)


def big_friends(dice: Dice) -> Painting:
    """A page-filling maze with two corners cut away, where a big character and its goal stand."""
    page = Page(dice, colour=0.35, paper=dice.pale())
    cells = grid(page, dice.randint(11, 24), 0.07)
    low, high = cells[0][0], cells[-1][2]
    notch = page.pitch * max(2, round(min(high - low) * dice.uniform(0.26, 0.36) / page.pitch))
    way = np.array([dice.choice([-1, 1]), dice.choice([-1, -1, 1])])
    rooms = [(low + high) / 2 + sign * way * (high - low - notch) / 2 for sign in (1, -1)]
    cells = [cell for cell in cells if abs(cell.mean(axis=0) - rooms).max(axis=1).min() > notch / 2]
    doors = [
        at - sign * way * np.eye(2)[dice.randrange(2)] * notch / 2
        for at, sign in zip(rooms, (1, -1), strict=True)
    ]
    plan = tiled(page, cells, doors=doors)
    page.build(plan, max(2, page.pitch * dice.uniform(0.08, 0.25)), page.crayon())
    for at, sign, cast in zip(rooms, (1, -1), STORIES[page.hero], strict=True):
        sprite = page.picture(cast)
        height = 1.15 * notch * sprite.shape[0] / max(sprite.shape[:2])
        page.put(sprite, at + 0.09 * sign * way * notch, height, mark=True)
    return page


STYLES = [round_room, honeycomb, lollipop, toddler, things_to_collect, dense_slant, big_friends]
