"""Children's pages whose mazes have walls."""

import string

import cv2
import numpy as np
from training.dice import Dice

from styles.downloads import decor, plans
from styles.downloads.decor import BLACK, WHITE, caption, ink, new_page, page_size
from styles.downloads.plans import End, set_ends
from styles.mazes import Maze, Points
from styles.painting import Painting, emoji, grow, text


def stock_preview(dice: Dice) -> Painting:
    """A stock-vector preview: a maze in a landscape, big characters, watermarks and an agency's bar."""
    sky = dice.colour((0.15, 0.4), (0.95, 1), (0.5, 0.58))
    page = new_page(dice, page_size(dice, 1, 1.3, 1.45), sky, 11, 22)
    decor.landscape(dice, page, dice.uniform(0.4, 0.8), dice.colour((0.35, 0.6), (0.8, 0.95), (0.2, 0.3)))
    maze = plans.grid(dice, page.size * (0.19, 0.15), page.size * (0.81, 0.88), page.pitch)
    ends = plans.open_across(dice, maze, 0)
    area = plans.lay(page, maze, page.pitch * dice.uniform(0.1, 0.28))
    ink(page, grow(area, dice.choice([0, 0, 10])), dice.choice([WHITE, dice.pale()]))
    ink(page, page.wall, dice.colour((0.6, 1), (0.4, 0.8)))
    decor.characters(dice, page, ends, 0.2 * page.size[0])
    decor.scatter(dice, page, "☁", 4, 45, ((0, 0.15), (1, 0.35)))
    decor.scatter(dice, page, "🌼🍄🌳", 5, 34, ((0, 0.8), (1, 0.92)))
    caption(dice, page, dice.choice(decor.LANGUAGES)[0], dice.vivid() * 0.8, (0.5, 0.07), (0.7, 0.08))
    agency = dice.choice(["vectorbank", "stockpix", "clipdepot"])
    watermark = text(dice, agency, (130, 130, 130))
    for place in [(0.25, 0.3), (0.75, 0.3), (0.5, 0.5), (0.25, 0.7), (0.75, 0.7)][: dice.choice([0, 5, 5])]:
        page.stamp(watermark, page.size * place, 26, -0.5, 0.25)
    page.pixels[round(0.94 * page.size[1]) :] = dice.choice([dice.dark(), (160, 100, 20)])
    caption(dice, page, agency, WHITE, (0.14, 0.97), (0.22, 0.035))
    caption(dice, page, f"ID {dice.randrange(10**8)}", WHITE, (0.86, 0.97), (0.2, 0.025))
    return set_ends(page, ends)


def place_mat(dice: Dice) -> Painting:
    """A restaurant place mat in two inks, with the maze beside a menu and a word search."""
    page = new_page(dice, page_size(dice, 1.3, 1.5, least=780), dice.choice([WHITE, (205, 232, 245)]), 20, 32)
    dark, accent = dice.colour((0.3, 1), (0, 0.45)), dice.colour((0.8, 1), (0.6, 0.85))
    left, column = dice.choice([(0.05, 0.79), (0.42, 0.21)])
    maze = plans.grid(dice, page.size * (left, 0.27), page.size * (left + 0.53, 0.84), page.pitch)
    ends = plans.open_across(dice, maze, 1)
    plans.lay(page, maze, dice.randint(2, 4), square=True)
    ink(page, page.wall, dice.choice([dark, accent]))
    if dice.chance(0.5):
        decor.characters(dice, page, ends, 0.11 * page.size[1], "👦🍕 👧🍦 🐶🍔 🐭🧀", bare=dice.chance(0.5))
    else:
        decor.signs(dice, page, ends, dark, "words", dice.randrange(3))
    decor.frame(page, 9, dice.uniform(2, 8), accent)
    title = dice.choice(["KIDS MENU", "Little Diners", "Menu enfant", "Kinderkarte"])
    caption(dice, page, title, accent, (0.5, 0.09), (0.6, 0.1))
    dishes = ["Mac & Cheese", "Mini Burger", "Fish Sticks", "Cheese Pizza", "Hot Dog", "Spaghetti"]
    typeface = dice.random()
    for row, dish in enumerate(dice.sample(dishes, 4)):
        caption(
            Dice(typeface),
            page,
            f"{dish} ... {dice.randint(3, 7)}.95",
            dark,
            (column, 0.22 + row / 16),
            (0.28, 0.03),
        )
    for x, y in np.ndindex(8, 7):
        at = (page.size * (column - 0.125 + 0.033 * x, 0.57 + 0.055 * y)).astype(int)
        letter = dice.choice(string.ascii_uppercase)
        cv2.putText(page.pixels, letter, at, cv2.FONT_HERSHEY_SIMPLEX, 0.6, dark.tolist())
    return set_ends(page, ends)


def sunday_school(dice: Dice) -> Painting:
    """A black-and-white sheet with a maze in a cross, church, ark or heart, line drawings and a verse."""
    page = new_page(dice, page_size(dice, 0.71, 0.77, least=700), WHITE, 18, 32)
    shape, title, story, verse = dice.choice(
        [
            ("cross", "The Lost Sheep", "🐑🏠", "I have found my sheep which was lost. Luke 15:6"),
            ("church", "On the Way to Church", "👧⛪", "Let us go into the house of the Lord. Psalm 122:1"),
            ("ark", "Noah's Ark", "🕊🌈", "There went in two and two unto Noah. Genesis 7:9"),
            ("heart", "Follow the Star", "🐪⭐", "We have seen his star in the east. Matthew 2:2"),
        ]
    )
    maze = plans.shaped(
        dice, page.size * (plans.outline(dice, shape) * (0.41, 0.27) + (0.5, 0.53)), page.pitch
    )
    ends = plans.open_across(dice, maze, 1)
    plans.lay(page, maze, dice.randint(2, 4), square=True)
    ink(page, page.wall, BLACK)
    if dice.chance(0.65):
        decor.characters(dice, page, ends, 0.11 * page.size[1], story, bare=True)
    else:
        decor.signs(dice, page, ends, BLACK, "words", dice.randrange(3))
        decor.scatter(dice, page, "🕊⭐🐑☁", 4, 60, ((0.1, 0.2), (0.9, 0.85)), bare=True)
    caption(dice, page, "Name ______________", BLACK, (0.25, 0.045), (0.36, 0.02))
    caption(dice, page, title, BLACK, (0.5, 0.1), (0.8, 0.055))
    caption(dice, page, verse, BLACK, (0.5, 0.945), (0.85, 0.025))
    if dice.chance(0.5):
        decor.frame(page, 10, dice.randint(1, 4), BLACK)
    return set_ends(page, ends)


def holiday_sheet(dice: Dice) -> Painting:
    """A maze in a coloured tree, egg, pumpkin or heart, between two rows of festive pictures."""
    shape, title, story, trim, hue = dice.choice(
        [
            ("tree", "Merry Christmas", "🎅🎁", "❄🔔", 0.33),
            ("egg", "Frohe Ostern", "🐰🥕", "🌷🌼", dice.random()),
            ("pumpkin", "Happy Halloween", "👻🍬", "🦇🕷", 0.07),
            ("heart", "Be My Valentine", "🐻🌹", "💘", 0.96),
        ]
    )
    page = new_page(dice, page_size(dice, 0.75, 0.85, least=700), dice.choice([WHITE, dice.pale()]), 18, 30)
    colour, axis = dice.colour((0.7, 0.95), (0.7, 0.9), (hue, hue)), int(shape in ("tree", "egg"))
    half = (0.43 if shape == "tree" else 0.29 if axis else 0.35, 0.28)
    maze = plans.shaped(dice, page.size * (plans.outline(dice, shape) * half + (0.5, 0.54)), page.pitch)
    ends = plans.open_across(dice, maze, axis)
    area = plans.lay(page, maze, page.pitch * dice.uniform(0.12, 0.28))
    floor, wall = dice.choice([(colour / 3 + 170, colour * 0.7), (colour, colour / 5), (WHITE, colour)])
    ink(page, area, floor)
    ink(page, page.wall, wall)
    decor.characters(dice, page, ends, 0.13 * page.size[0], story)
    sprite = emoji(dice, trim)
    for x in np.linspace(0.06, 0.94, dice.randint(8, 13)):
        for y in (0.035, 0.965):
            page.put(sprite, page.size * (x, y), 0.04 * page.size[1], dice.uniform(-0.3, 0.3))
    caption(dice, page, title, colour * 0.8, (0.5, 0.105), (0.8, 0.06))
    return set_ends(page, ends)


def tight_crop(dice: Dice) -> Painting:
    """A maze cropped to its outer wall, with a large character in each of two cut-away corners."""
    columns, rows, room = dice.randint(10, 20), dice.randint(10, 18), dice.randint(3, 4)
    pitch, edge = dice.uniform(430, 850) // max(columns, rows), dice.choice([2, 3, 6, 12])
    size = np.array([columns, rows]) * pitch + 2 * edge
    page = Painting(size, dice.choice([WHITE, dice.pale()]), pitch)
    cells = plans.tiles("squares", (edge, edge), size - edge, pitch)
    corner = np.array([dice.randrange(2), dice.randrange(2)])
    rooms = [edge + room * pitch / 2 + at * (size - 2 * edge - room * pitch) for at in (corner, 1 - corner)]
    is_kept = np.all([abs(cells.mean(axis=1) - at).max(axis=1) > room * pitch / 2 for at in rooms], axis=0)
    maze = Maze(dice, cells[is_kept])
    plans.add_loops(dice, maze, dice.choice([0, 0, 3]))
    inward = [np.sign(size / 2 - at) * dice.choice([(1, 0), (0, 1)]) for at in rooms]
    ends = [End(*maze.open_near(at + way * room * pitch / 2)) for at, way in zip(rooms, inward, strict=True)]
    ripple, wobble = dice.ripple(2.5 * pitch, 0.25), dice.choice([0, 1])

    def warp(points: Points) -> Points:
        fade = np.clip(np.minimum(points, size - points) / pitch - 0.3, 0, 1)
        return points + wobble * fade * (ripple(points) - points)

    plans.lay(page, maze, pitch * dice.uniform(0.08, 0.25), warp=warp)
    ink(page, page.wall, dice.choice([BLACK, dice.vivid() * 0.75]))
    ends = plans.moved(ends, warp)
    decor.characters(dice, page, ends, room * pitch)
    return set_ends(page, ends)
