"""Children's worksheets and coloring pages."""

import cv2
import numpy as np
from training.dice import Dice

from styles.mazes import Maze
from styles.painting import Painting, clip_art, emoji, grow, text
from styles.printables.furniture import (
    BLACK,
    STORIES,
    WHITE,
    arrows,
    beside,
    captions,
    characters,
    doors,
    edging,
    heading,
    opened,
    paths,
    portrait,
    scatter,
    walls,
    write,
)
from styles.printables.shapes import arcs, around, box, fitted, grid, oval, rings


def classroom_sheet(dice: Dice) -> Painting:
    """A ruled maze between an animal and its food, often in a border."""
    page = portrait(dice, WHITE, (28, 70))
    ends = opened(dice, page, grid(page, (100, 165)), dice.uniform(2, 7))
    page.paint(page.wall, dice.choice([BLACK, BLACK, dice.vivid()]))
    if dice.chance(0.6):
        page.paint(page.lines([box((6, 6), page.size - 6)], dice.uniform(2, 7)), dice.vivid())
    characters(dice, page, ends, dice.choice(STORIES), outline=dice.chance(0.4))
    write(page, text(dice, "Printable activities for kids", (130, 130, 130)), page.size * (0.5, 0.975), 12)
    return page


def animal_to_colour(dice: Dice) -> Painting:
    """A line drawing of a fish or a turtle, whose body is the maze."""
    page = Painting((960, 740), WHITE, dice.randint(30, 52))
    centre, radii = np.array([480, 395]), np.array([dice.uniform(250, 290), dice.uniform(195, 230)])
    body, width = page.polygons([oval(centre, radii)]), dice.uniform(2.5, 5)
    maze = Maze(dice, fitted(page, body))
    lean = dice.uniform(-170, 170)
    ends = doors(page, maze, np.array([(480 + lean, 0), (480 - lean, 790)]))
    walls(page, maze, width)
    page.start, page.finish = (middle - 2 * outward for middle, outward in ends)
    parts = [oval((-1.1, 0), (0.36, 0.42)), np.array([(0.8, 0), (1.55, -0.55), (1.38, 0), (1.55, 0.55)])]
    if dice.chance(0.5):
        parts[1] = np.array([(0.9, -0.15), (1.3, 0), (0.9, 0.15)])
        parts += [oval((x, y), (0.17, 0.27)) for x in (-0.78, 0.78) for y in (-0.7, 0.7)]
    scale = radii * (dice.choice([-1, 1]), 1)
    limbs = page.polygons([centre + part * scale for part in parts])
    face = [oval((-1.22, -0.12), (0.04, 0.05)), oval((-1.24, 0.08), (0.13, 0.12))[5:35]]
    ink = grow(limbs, width) & ~limbs & ~page.floor | page.lines([centre + f * scale for f in face], width)
    page.paint(ink | page.wall, BLACK)
    heading(dice, page, "Solve the maze, then color me in!")
    dice.choice([arrows, captions])(dice, page, ends, BLACK)
    return page


def alphabet_letter(dice: Dice) -> Painting:
    """A maze in a big capital letter."""
    page, letter = portrait(dice, WHITE, (28, 42)), dice.choice("CEHLMNSTUZ")
    glyph = np.zeros((300, 300), np.uint8)
    cv2.putText(glyph, letter, (50, 240), cv2.FONT_HERSHEY_SIMPLEX, 7, 255, 8)
    x, y, width, height = cv2.boundingRect(glyph := grow((glyph > 127) * np.uint8(255), 13))
    shape = page.blank()
    shape[165:-140, 95:-95] = cv2.resize(glyph[y : y + height, x : x + width], page.size - (190, 305))
    ends = opened(dice, page, fitted(page, (shape > 127) * np.uint8(255)), dice.uniform(2.5, 5))
    page.paint(page.floor, dice.choice([WHITE, dice.pale()]))
    page.paint(page.wall, dice.dark())
    heading(dice, page, f"Letter maze: {letter} {letter.lower()}")
    dice.choice([arrows, captions])(dice, page, ends, dice.vivid())
    scatter(dice, page, [clip_art(dice, outline=dice.chance(0.5))], 60)
    return page


def prize_in_the_middle(dice: Dice) -> Painting:
    """A round maze with the goal at its centre."""
    page, count = portrait(dice, dice.choice([WHITE, dice.pale()]), (1, 1)), dice.randint(4, 8)
    page.pitch, centre = (page.size[0] / 2 - 45) / (count + 1), page.size / 2
    maze = Maze(dice, rings(centre, count, page.pitch))
    ((door, _),) = doors(page, maze, [page.size * (dice.random(), dice.choice([0, 1]))])
    outward = (door - centre) / np.hypot(*(door - centre))
    walls(page, maze, dice.uniform(3, 8), lambda lines: arcs(lines, centre))
    page.paint(page.floor, WHITE)
    page.paint(page.wall, dice.choice([BLACK, dice.vivid()]))
    page.start, page.finish = centre + outward * (page.pitch * (count + 1) - 2), centre
    hero, goal, title = dice.choice(STORIES)
    heading(dice, page, title)
    beside(page, (door, outward), emoji(dice, hero), 65)
    page.put(emoji(dice, goal), centre, 1.15 * page.pitch, mark=True)
    return page


def paths_to_colour(dice: Dice) -> Painting:
    """Wide outlined paths for a young child, among pictures to colour in."""
    page = portrait(dice, WHITE, (62, 100))
    width = page.pitch * dice.uniform(0.42, 0.6)
    _, ends = paths(dice, page, width, dice.uniform(0, 0.18))
    page.paint(edging(page, ends, width, dice.uniform(2, 5)), BLACK)
    characters(dice, page, ends, dice.choice(STORIES), outline=True)
    scatter(dice, page, [emoji(dice, "🌼🌷🍄🌳🦋", outline=True) for _ in range(2)], 46)
    return page


def town_roads(dice: Dice) -> Painting:
    """Grey roads with dashed middle lines, across grass."""
    page = portrait(dice, dice.colour((0.3, 0.6), (0.75, 0.9), (0.2, 0.33)), (62, 100))
    lines, ends = paths(dice, page, page.pitch * dice.uniform(0.42, 0.58), dice.choice([0, 0.2]))
    page.paint(grow(page.floor, dice.uniform(1, 5)), (225, 228, 230))
    page.paint(page.floor, dice.colour((0, 0.1), (0.28, 0.55)))
    page.paint(page.lines([line[3:6] for line in lines], 2.5), dice.choice([WHITE, (60, 220, 250)]))
    characters(dice, page, ends, ("🚗🚌🚕", "🏫🏠", "Which road must the driver take?"))
    scatter(dice, page, [emoji(dice, "🌳🌲🌷") for _ in range(3)], 28)
    return page


def garden_hedges(dice: Dice) -> Painting:
    """Thick leafy hedges that cast shadows on sand."""
    page = portrait(dice, dice.colour((0.1, 0.35), (0.93, 1), (0.1, 0.25)), (44, 75))
    ends = opened(dice, page, grid(page, (100, 175)), page.pitch * dice.uniform(0.24, 0.4), 0.05)
    leaf = dice.colour((0.6, 0.9), (0.5, 0.7), (0.24, 0.36))
    page.paint(np.roll(page.wall, (4, 3), axis=(0, 1)), BLACK, 0.25)
    page.paint(page.wall, 0.6 * leaf)
    page.paint(grow(page.wall, -2), leaf)
    page.paint(page.wall * (dice.field(page.shape, 5) > 0.7), 1.35 * leaf)
    characters(dice, page, ends, dice.choice(STORIES))
    scatter(dice, page, [emoji(dice, "🌼🌷🌻")], 30)
    return page


def holiday_shape(dice: Dice) -> Painting:
    """A maze in a coloured heart, egg or pumpkin."""
    page, turn = portrait(dice, WHITE, (30, 48)), np.linspace(0, 2 * np.pi, 120)
    x, y = around(turn).T
    heart = np.stack([y**3, np.cos(np.outer(turn, (1, 2, 3, 4))) @ (-13, 5, 2, 1) / 15 - 0.15], axis=1)
    title, hue, outlines = dice.choice(
        [
            ("Happy Valentine's Day!", 0.96, [heart]),
            ("Easter egg maze", dice.random(), [np.stack([x * (0.85 + 0.14 * y), 1.08 * y], axis=1)]),
            ("Pumpkin maze", 0.07, [oval((shift, 0), (0.62, 0.88)) for shift in (-0.38, 0, 0.38)]),
        ]
    )
    shape = page.polygons([page.size / 2 + outline * (page.size[0] / 2 - 95) for outline in outlines])
    ends = opened(dice, page, fitted(page, shape), dice.uniform(3, 7))
    page.paint(page.floor, dice.colour((0.15, 0.7), (0.95, 1), (hue, hue)))
    page.paint(page.wall, ink := dice.colour((0.8, 1), (0.2, 0.65), (hue, hue)))
    heading(dice, page, title, ink)
    dice.choice([arrows, captions])(dice, page, ends, ink)
    scatter(dice, page, [emoji(dice, "⭐✨🎈")], 36)
    return page


def honeycomb(dice: Dice) -> Painting:
    """Six-sided cells between a bee and a flower."""
    page = portrait(dice, dice.choice([WHITE, (250, 235, 205)]), (36, 62))
    step, corners = page.pitch * np.array([1, 0.75**0.5]), around(np.pi / 6 + np.arange(6) * np.pi / 3)
    columns, rows = ((page.size - (215, 345)) // step).astype(int)
    origin = (page.size - step * (columns - 0.5, rows - 1)) / 2
    centres = [origin + step * (x + y % 2 / 2, y) for y in range(rows) for x in range(columns)]
    ends = opened(dice, page, [at + corners * page.pitch / 3**0.5 for at in centres], dice.uniform(3, 6))
    page.paint(page.floor, dice.colour((0.2, 0.75), (0.97, 1), (0.11, 0.15)))
    page.paint(page.wall, dice.colour((0.8, 1), (0.25, 0.65), (0.06, 0.09)))
    characters(dice, page, ends, ("🐝", "🌻🌸🌼", "Help the bee fly to the flower"))
    return page


def inset_pictures(dice: Dice) -> Painting:
    """A page-filling maze with its characters set in two corners and a picture in the middle."""
    page = portrait(dice, dice.choice([WHITE, dice.pale()]), (30, 52))
    cells, side = np.array(grid(page, (35, 90))), round(125 / page.pitch) * page.pitch
    corners = box(cells.min(axis=(0, 1)) + side / 2, cells.max(axis=(0, 1)) - side / 2)
    middle = corners[0] + (page.size / 2 - corners[0]) // page.pitch * page.pitch
    spots = np.vstack([corners[dice.choice([[0, 2], [1, 3], [3, 1]])], middle])
    maze = Maze(dice, cells[abs(cells.mean(axis=1)[:, None] - spots).max(axis=2).min(axis=1) > side / 2])
    inward = np.sign(page.size / 2 - spots[:2]) * dice.choice([(side / 2, 1), (1, side / 2)])
    page.start, page.finish = (gap - 2 * outward for gap, outward in doors(page, maze, spots[:2] + inward))
    walls(page, maze, dice.uniform(3, 7))
    page.paint(page.wall, dice.choice([BLACK, 0.7 * dice.vivid()]))
    (hero, goal, title), outline = dice.choice(STORIES), dice.chance(0.4)
    heading(dice, page, title)
    for number, choices in enumerate([hero, goal, "🌳🌈🍄"]):
        sprite = emoji(dice, choices, outline=outline)
        page.put(sprite, spots[number], 0.78 * side * sprite.shape[0] / max(sprite.shape), mark=number < 2)
    return page


def burrow(dice: Dice) -> Painting:
    """Pale winding tunnels in speckled soil, under a strip of sky."""
    soil = dice.colour((0.5, 0.7), (0.35, 0.6), (0.05, 0.09))
    page = portrait(dice, soil, (52, 90))
    page.paint(np.uint8(255) * (dice.field(page.shape, 11) > 0.85), 0.8 * soil)
    page.pixels[:140], page.pixels[140:158] = (240, 190, 110), (60, 170, 90)
    _, ends = paths(dice, page, page.pitch * dice.uniform(0.4, 0.55), dice.uniform(0.1, 0.19))
    page.paint(grow(page.floor, 3), 0.6 * soil)
    page.paint(page.floor, dice.colour((0.15, 0.4), (0.88, 1), (0.08, 0.12)))
    characters(dice, page, ends, dice.choice(STORIES[:3]))
    return page


def space_mission(dice: Dice) -> Painting:
    """Bright round-ended walls on a starry night."""
    page = portrait(dice, dice.colour((0.6, 0.9), (0.15, 0.4), (0.6, 0.76)), (36, 66))
    page.paint(page.discs(dice.arrays.random((90, 2)) * page.size, dice.uniform(0.8, 1.8)), WHITE, 0.7)
    ends = opened(dice, page, grid(page, (100, 170)), dice.uniform(5, 11), dice.choice([0, 0, 0.2]))
    page.paint(page.wall, dice.colour((0, 0.7), (0.9, 1)))
    characters(dice, page, ends, ("🚀🛸", "🌍🌎", "Guide the spaceship back to Earth"))
    scatter(dice, page, [emoji(dice, "⭐🌟🌙") for _ in range(2)], 32)
    return page


STYLES = [
    classroom_sheet,
    animal_to_colour,
    alphabet_letter,
    prize_in_the_middle,
    paths_to_colour,
    town_roads,
    garden_hedges,
    holiday_shape,
    honeycomb,
    inset_pictures,
    burrow,
    space_mission,
]
