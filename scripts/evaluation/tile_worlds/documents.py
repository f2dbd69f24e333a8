"""Maps on paper and in office programs: grid worlds, spreadsheets and tables. Colours are BGR."""

from dataclasses import replace
from functools import cache
from random import Random
from string import ascii_uppercase, digits

import cv2
import numpy as np

from evaluation.tile_worlds.world import (
    BLACK,
    FLOOR,
    GOAL,
    START,
    TRAP,
    WALL,
    WHITE,
    World,
    filled,
    framed,
    laid_out,
    lettered,
    painted,
    ruled,
    steps_between_ends,
    whole,
)  # fmt: skip
from mazevision.maze.graph import Pixels

GREEN, RED = (80, 190, 60), (60, 60, 225)
NAMES = (
    ("S", "G"),
    ("S", "E"),
    ("S", "F"),
    ("A", "B"),
    ("Start", "Finish"),
    ("START", "END"),
    ("Start", "Goal"),
)


def _named(tile: Pixels, name: str) -> Pixels:
    height, width = tile.shape[:2]
    return lettered(tile, name, min(0.65 * height, 1.3 * width / max(2, len(name))), BLACK)


def grid_world(dice: Random) -> World:
    rows, cols = dice.randint(4, 14), dice.randint(5, 16)
    roles = laid_out(dice, rows, cols, traps=dice.choice([0, 0, 0, 3]))
    side, names = dice.randint(36, 64), dice.choice(NAMES)
    paper = dice.choice([WHITE, WHITE, (225, 245, 250), (235, 235, 235)])
    block = dice.choice([BLACK, (90, 90, 90), (170, 170, 170), (150, 90, 40), "hatched", "crossed"])
    marking = dice.choice(["names", "names", "fills", "both", "dots"])

    @cache
    def tile(role: int) -> Pixels:
        art = filled(side, side, paper)
        if role == WALL and block == "hatched":
            art[np.indices((side, side)).sum(axis=0) % 8 < 2] = BLACK
        elif role == WALL and block == "crossed":
            cv2.drawMarker(art, (side // 2, side // 2), BLACK, cv2.MARKER_TILTED_CROSS, side, 2, cv2.LINE_AA)
        elif role in (WALL, TRAP):
            art[:] = block if role == WALL else (120, 190, 255)
        elif role != FLOOR:
            colour = GREEN if role == START else RED
            if marking == "dots":
                return cv2.circle(art, (side // 2, side // 2), side // 4, colour, cv2.FILLED, cv2.LINE_AA)
            art[:] = paper if marking == "names" else colour
            return art if marking == "fills" else _named(art, names[role - START])
        return art

    pixels = painted(roles, lambda role, *_: tile(role))
    pixels = ruled(pixels, roles.shape, dice.choice([BLACK, (128,) * 3, (200,) * 3]), dice.randint(1, 3))
    return framed(dice, whole(pixels, roles), WHITE, dice.choice(["", "Figure 3.1: A small grid world"]))


def spreadsheet(dice: Random) -> World:
    maze = laid_out(dice, dice.randint(7, 17), dice.randint(7, 15))
    # Round a maze without a border, the empty cells are floor too.
    roles = np.pad(maze, [(dice.randint(0, 2), dice.randint(0, 4)) for _ in range(2)])
    height = dice.randint(20, 30)
    width = dice.choice([height, height, 64])
    names, fill = (
        dice.choice(NAMES if width == 64 else NAMES[:3]),
        dice.choice([BLACK, (196, 114, 68), (128,) * 3]),
    )
    tints = dice.choice([(WHITE, WHITE), ((180, 240, 190), (190, 190, 255))])

    @cache
    def tile(role: int) -> Pixels:
        art = filled(height, width, fill if role == WALL else WHITE if role == FLOOR else tints[role - START])
        if role != WALL:
            art[-1] = art[:, -1] = 212
        return _named(art, names[role - START]) if role >= START else art

    def header(text: str, across: int) -> Pixels:
        art = lettered(filled(height, across, (232,) * 3), text, 12, (60,) * 3)
        art[-1] = art[:, -1] = 180
        return art

    left = dice.choice([width, 34])
    top = np.hstack(
        [header("", left), *(header(ascii_uppercase[col], width) for col in range(roles.shape[1]))]
    )
    numbers = np.vstack([header(str(row + 1), left) for row in range(len(roles))])
    world = whole(painted(roles, lambda role, *_: tile(role)), roles)
    pixels = np.vstack([top, np.hstack([numbers, world.pixels])])
    return replace(world, pixels=pixels, box=world.box + np.array([left, height]))


def table_of(dice: Random, texts: list[list[str]], *, is_ruled: bool = True) -> Pixels:
    side = dice.randint(40, 64)
    size = dice.uniform(0.4, 0.7) * side

    @cache
    def cell(text: str) -> Pixels:
        art = filled(side, side, WHITE)
        return _named(art, text) if len(text) > 2 else lettered(art, text, size, BLACK)

    pixels = np.vstack([np.hstack([cell(text) for text in row]) for row in texts])
    return ruled(pixels, np.shape(texts), BLACK, dice.randint(1, 2)) if is_ruled else pixels


def table(dice: Random) -> World:
    """Return a table in which one character leads from Start to Finish."""
    rows, cols = dice.randint(6, 12), dice.randint(6, 11)
    while True:
        roles = np.array([[dice.random() < 0.52 for _ in range(cols)] for _ in range(rows)], np.uint8)
        ends = (0, dice.randrange(cols)), (rows - 1, dice.randrange(cols))
        roles[ends[0]], roles[ends[1]] = START, GOAL
        if steps_between_ends(roles):
            break
    alphabet = dice.choice([digits, digits, ascii_uppercase, "bdpq", "aceos"])
    followed = dice.choice(alphabet)
    others = alphabet.replace(followed, "")
    texts = [[dice.choice(others) if role == WALL else followed for role in row] for row in roles.tolist()]
    names, is_within = (
        dice.choice([("START", "FINISH"), ("Start", "Finish"), ("Start", "End")]),
        dice.random() < 0.4,
    )
    for (row, col), name in zip(ends, names, strict=True) if is_within else ():
        texts[row][col] = name
    world = framed(dice, whole(table_of(dice, texts), roles), WHITE, f"Follow the {followed}", least=50)
    pixels, side = world.pixels, np.ptp(world.box[:, 0]) / cols
    for (_, col), name, y in (
        zip(ends, names, world.box[:, 1] + (-20, 22), strict=True) if not is_within else ()
    ):
        pixels = lettered(pixels, name, 22, BLACK, np.array([world.box[0, 0] + (col + 0.5) * side, y]))
    return replace(world, pixels=pixels)
