"""Mazes inside an animal, a fruit, a vehicle, a letter or a holiday shape."""

import cv2
import numpy as np
from numpy.typing import ArrayLike
from training.dice import Dice

from styles.coloring.page import BROWN, GREEN, ORANGE, RED, SKY, YELLOW, Page, mirrored, oval, rounded
from styles.coloring.plans import curved, fitted, rings, tiled
from styles.painting import Mask, Painting, grow

FRUITS = {  # the right half of the outline, and the colour
    "Apple": (
        [(0.03, -0.64), (0.55, -0.9), (1.05, -0.4), (0.9, 0.5), (0.45, 1), (0.05, 0.87)],
        (150, 150, 255),
    ),
    "Pear": ([(0.2, -0.78), (0.42, -0.5), (0.48, -0.1), (0.95, 0.3), (0.8, 0.95), (0.2, 1)], (140, 240, 215)),
    "Berry": ([(0.2, -0.68), (0.85, -0.8), (1, -0.1), (0.55, 0.65), (0.12, 1.08)], (190, 165, 255)),
}
ALPHABET = {"A": "🍎🐜", "C": "🐱🚗", "D": "🐶🦆", "E": "🐘🥚", "H": "🏠🐴", "K": "🔑🪁", "M": "🐵🌙"}
ALPHABET |= {"N": "👃📰", "P": "🐷🍐", "R": "🐰🌈", "S": "⭐🐌", "T": "🌳🐢", "U": "☂🦄", "Z": "🦓"}


def fill_with_maze(page: Page, area: Mask, ground: ArrayLike, *, fewest: int = 60, most: int = 380) -> None:
    """Draw a maze in a figure's body, upright, slanted or wavy, and show its ends."""
    dice = page.dice
    tilt, wave = dice.choice([0, 0, np.pi / 4, dice.uniform(-0.5, 0.5)]), dice.choice([0, 0, 0.25])
    plan = fitted(page, area, round(dice.scale(fewest, most)), tilt=tilt, wave=wave)
    page.build(plan, min(page.pen + dice.randint(0, 3), 0.2 * page.pitch), ground=ground)
    page.show_ends(plan)


def fish(dice: Dice) -> Painting:
    """A smiling fish with ribbed fins, whose body behind the gill is the maze."""
    page = Page(dice, dice.choice(["Under the Sea", "Fish Maze"]), hero="crab", upright=0.1, paper=SKY)
    page.unit, tall, fins = page.unit * 1.1, dice.uniform(0.62, 0.78), dice.vivid()
    page.part(rounded([(-0.7, 0), (-1.5, -0.75), (-1.25, 0), (-1.5, 0.75)], 3), fins)
    page.strokes(*([(-1, y / 3), (-1.25, y)] for y in (-0.3, -0.12, 0.12, 0.3)))
    for side in (-1, 1):
        page.part(
            rounded(np.array([(0.5, 0.6), (0.1, 1.3), (-0.3, 1.25), (-0.1, 0.6)]) * (1, side * tall)), fins
        )
    body, head = oval(0.1, 0, 1.1, tall), oval(1.25, 0, 0.58, 0.9)
    page.part(oval(0.1, 0, 1.1, tall, (-0.2, 0.2)), YELLOW)
    page.eye(0.87, -0.16, 0.09)
    page.strokes(oval(1.05, 0.08, 0.2, 0.16, (0.19, 0.45)))
    for bubble in range(dice.randint(0, 3)):
        page.part(oval(1.3 + 0.04 * bubble, -0.25 - 0.2 * bubble, 0.04 + 0.015 * bubble))
    fill_with_maze(page, page.region(body) & ~page.region(head), dice.pale())
    return page.scatter("🐠🐙⭐🐡")


def snail(dice: Dice) -> Painting:
    """A snail whose shell is a round maze that leads to its middle."""
    page = Page(dice, dice.choice(["Snail Trail", "Slow and Steady"]), hero="caterpillar", upright=0.3)
    page.unit = min(page.unit, 0.35 * page.size[0])
    count, radius, skin = dice.randint(3, 8), 0.8 * page.unit, dice.pale()
    foot = [
        (-1.35, 0.9),
        (-0.4, 0.5),
        (0.7, 0.6),
        (0.72, -0.3),
        (1.2, -0.35),
        (1.15, 0.5),
        (0.9, 0.98),
        (0, 0.95),
    ]
    for x in (0.84, 1.08):
        page.strokes([(0.5 + x / 2, -0.2), (x, -0.55)])
        page.eye(x, -0.6, 0.07)
    page.part(rounded(foot), skin)
    page.strokes(oval(0.96, -0.05, 0.11, 0.1, (0.05, 0.45)))
    page.pitch, middle = max(15, radius / (count + 1.4)), page.placed((-0.15, 0))
    count = int(radius / page.pitch - 1.3)
    hub = radius - count * page.pitch
    doors = list(page.placed(oval(-0.15, 0, 0.8, arc=(0.46, 0.7))))
    plan = tiled(page, rings(middle, hub, count, page.pitch), curved(middle), doors=doors, room=0)
    page.build(plan, page.pen + 1, ground=dice.pale())
    page.show_ends(plan, dice.pick(pictures=1, both=2, labelled=1), 1.8 * hub)
    return page.scatter("🍄🌷☁🦋")


def fruit(dice: Dice) -> Painting:
    """An apple, a pear or a strawberry with its stalk and leaves."""
    name = dice.choice(list(FRUITS))
    page = Page(dice, f"{name} Maze", hero="caterpillar", upright=0.9)
    half, colour = FRUITS[name]
    page.part([(-0.04, -0.5), (0, -1), (0.11, -0.97), (0.04, -0.5)], BROWN)
    for side in (-1, 1)[: dice.randint(1, 2)]:
        page.part(
            rounded(np.array([(0, -0.7), (0.15, -1.05), (0.65, -1.05), (0.4, -0.8)]) * (side, 1), 2), GREEN
        )
        page.strokes([(0.05 * side, -0.78), (0.42 * side, -0.97)])
    area = page.region(rounded(mirrored(half) * (dice.uniform(0.92, 1.05), 1)))
    if dice.chance(0.5):
        for x in (-0.2, 0.2):
            page.eye(x, 0.15, 0.1)
            area &= ~page.region(oval(x, 0.15, 0.1, 0.12))
    fill_with_maze(page, area, colour, fewest=90)
    return page.scatter("🍒🍋🍇")


def lorry(dice: Dice) -> Painting:
    """A lorry on a road, whose box, tank or heaped load is the maze."""
    page = Page(dice, dice.choice(["Truck Maze", "On the Road"]), hero="car", upright=0)
    top, paint = dice.uniform(-0.85, -0.65), dice.vivid()
    box = [(-1.25, 0.5), (-1.25, top), (0.65, top), (0.65, 0.5)]
    heap = [
        (-1.05, 0.5),
        (-1.3, -0.35),
        *oval(-0.32, -0.35, 0.9, -0.35 - top, (0.5, 1)),
        (0.65, -0.35),
        box[3],
    ]
    page.part([(0.7, 0.6), (0.7, -0.3), (1.1, -0.3), (1.3, 0.1), (1.42, 0.18), (1.42, 0.6)], paint)
    page.part([(0.8, 0.1), (0.8, -0.2), (1.05, -0.2), (1.19, 0.1)], SKY)
    page.eye(0.98, -0.03, 0.07)
    page.part(oval(1.36, 0.3, 0.05), YELLOW)
    page.part([(-1.2, 0.5), (1.47, 0.5), (1.47, 0.64), (-1.2, 0.64)], (170, 170, 170))
    for x in (-0.85, 1.05, -0.38)[: dice.randint(2, 3)]:
        page.part(oval(x, 0.75, 0.21), (70, 70, 70), solid=dice.chance(0.2))
        page.part(oval(x, 0.75, 0.1))
    page.strokes([(-1.45, 0.97), (1.5, 0.97)])
    fill_with_maze(page, page.region(dice.choice([box, heap, rounded(rounded(box, 1) * 1.02)])), dice.pale())
    return page.scatter("☁🌳🚦")


def big_letter(dice: Dice) -> Painting:
    """An alphabet worksheet: one fat capital holds the maze, among things that begin with it."""
    letter = dice.choice(list(ALPHABET))
    page = Page(dice, dice.choice([f"Letter {letter} Maze", f"{letter}{letter.lower()}"]), upright=1)
    glyph = np.zeros((400, 400), np.uint8)
    cv2.putText(glyph, letter, (60, 320), cv2.FONT_HERSHEY_SIMPLEX, 10, 255, 8)
    glyph = grow(cv2.compare(glyph, 127, cv2.CMP_GT), dice.uniform(10, 15))
    x, y, width, height = cv2.boundingRect(glyph)
    (left, top), (wide, tall) = (each.astype(int) for each in page.box(0.14))
    area = page.blank()
    area[top : top + tall, left : left + wide] = cv2.resize(
        glyph[y : y + height, x : x + width], (wide, tall)
    )
    area = cv2.compare(cv2.blur(area, (7, 7)), 127, cv2.CMP_GT)
    fill_with_maze(page, area, dice.pale(), fewest=130)
    return page.scatter(ALPHABET[letter], 9)


def pumpkin(dice: Dice) -> Painting:
    """A jack-o'-lantern, whose carved face stands in the maze's way."""
    page = Page(dice, dice.choice(["Happy Halloween!", "Pumpkin Maze"]), hero="ghost", colour=0.4)
    page.part([(-0.13, -0.6), (-0.05, -0.98), (0.2, -0.92), (0.12, -0.6)], GREEN)
    page.strokes(oval(0.3, -0.86, 0.13, 0.08, (0.5, 1.3)))
    tall = dice.uniform(0.72, 0.82)
    area = page.region(oval(0, 0, 0.45, tall), *(oval(x, 0, 0.58, 0.95 * tall) for x in (-0.36, 0.36)))
    eye = np.array([(0.2, -0.12), (0.52, -0.12), (dice.uniform(0.3, 0.5), -0.4)])
    grin = [(0.08, 0.27), (0.1, 0.34), (0.2, 0.33), (0.22, 0.25), (0.5, 0.15), (0.35, 0.4), (0.12, 0.48)]
    is_black = dice.chance(0.5)
    for hole in (eye, eye * (-1, 1), mirrored(grin)):
        page.part(hole, YELLOW, solid=is_black)
        area &= ~page.region(hole)
    fill_with_maze(page, area, (90, 180, 255), fewest=150)
    return page.scatter("🦇🕷🌙🕸")


def fir_tree(dice: Dice) -> Painting:
    """A Christmas tree in tiers, with a star, a pot and hanging baubles."""
    page = Page(dice, dice.choice(["Merry Christmas", "Christmas Tree Maze"]), hero="elf", upright=1)
    tiers, half = dice.randint(3, 4), [(0.03, -0.92)]
    page.part([(-0.2, 0.75), (0.2, 0.75), (0.15, 1.02), (-0.15, 1.02)], BROWN)
    for share in np.arange(1, tiers + 1) / tiers:
        x, y = 0.25 + 0.72 * share, -0.85 + 1.65 * share
        half += [(x, y), (x - 0.24, y)]
        for side in (-1, 1) if dice.chance(0.5) else ():
            page.strokes([(side * (x - 0.03), y), (side * (x - 0.03), y + 0.05)])
            page.part(oval(side * (x - 0.03), y + 0.1, 0.05), RED)
    angles = np.arange(10) * np.pi / 5
    page.part(np.column_stack([np.sin(angles), -np.cos(angles)]) * ([[0.15], [0.07]] * 5) - (0, 0.99), YELLOW)
    fill_with_maze(page, page.region(mirrored(half)), (150, 225, 150), fewest=80)
    return page.scatter("❄🔔⛄", 10)


def rocket(dice: Dice) -> Painting:
    """A rocket among the stars, with a porthole in the middle of its maze."""
    page = Page(dice, dice.choice(["Blast Off!", "Space Maze"]), hero="explorer", upright=1, paper=SKY)
    wide, paint = dice.uniform(0.5, 0.68), dice.vivid()
    flame = mirrored([(0.3, 0.7), (0.33, 0.95), (0.18, 0.87), (0.15, 1.02), (0.07, 0.95), (0, 1.08)])
    page.part(flame, ORANGE)
    for side in (-1, 1):
        fin = np.array([(-0.1, 0.15), (0.28, 0.5), (0.3, 0.95), (-0.25, 0.65)]) + np.array([wide, 0])
        page.part(fin * (side, 1), paint)
    hull = oval(0, 0.05, wide, 1.12)
    page.part(hull[hull[:, 1] < -0.6], paint)
    window = dice.uniform(-0.35, 0)
    page.part(oval(0, window, 0.2), paint)
    page.part(oval(0, window, 0.15), SKY)
    page.put(page.picture("👽🐵🐱"), page.placed((0, window)), 0.19 * page.unit)
    area = page.region(np.clip(hull, (-1, -0.75), (1, 0.75))) & page.region(hull)
    fill_with_maze(page, area & ~page.region(oval(0, window, 0.2)), dice.pale(), fewest=100, most=300)
    return page.scatter("⭐🪐🌙☄", 12)


STYLES = [fish, snail, fruit, lorry, big_letter, pumpkin, fir_tree, rocket]
