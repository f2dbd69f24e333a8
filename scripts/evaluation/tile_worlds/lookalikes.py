"""Pictures of squares that are no maze."""

from random import Random
from string import ascii_uppercase

import cv2
import numpy as np
import segno

from evaluation.tile_worlds.documents import table_of
from evaluation.tile_worlds.world import BLACK, WHITE, World, filled, framed, lettered, painted, ruled, whole
from mazevision.maze.graph import Pixels


def crossword(dice: Random) -> Pixels:
    size, side = dice.randint(5, 15), dice.randint(36, 56)
    blocks = np.array([[dice.random() < 0.12 for _ in range(size)] for _ in range(size)])
    blocks |= blocks[::-1, ::-1]
    fenced, numbers, inked = (
        np.pad(blocks, 1, constant_values=True),
        iter(range(1, 999)),
        dice.choice([0, 0, 0.3]),
    )

    def tile(is_block: int, row: int, col: int) -> Pixels:
        art = filled(side, side, BLACK if is_block else WHITE)
        if not is_block and (fenced[row, col + 1] or fenced[row + 1, col]):
            art = lettered(art, str(next(numbers)), side / 4, BLACK, np.array([side / 5, side / 5]))
        return lettered(art, dice.choice(ascii_uppercase), side / 2, BLACK) if dice.random() < inked else art

    return ruled(painted(blocks, tile), blocks.shape, BLACK, 2)


def sudoku(dice: Random) -> Pixels:
    size, given = dice.choice([4, 6, 9, 9]), dice.uniform(0.25, 0.6)
    texts = [[str(dice.randint(1, size)) * (dice.random() < given) for _ in range(size)] for _ in range(size)]
    return ruled(table_of(dice, texts), (3, 3) if size == 9 else (2, 2), BLACK, 4)


def chessboard(dice: Random) -> Pixels:
    shades = dice.choice(
        [((181, 217, 240), (99, 136, 181)), (WHITE, (150,) * 3), ((210, 238, 238), (86, 150, 118))]
    )
    men = dice.sample(range(64), dice.choice([0, 2, 3, 6, 12, 24]))
    names = dict(zip(men, "KQ" + "".join(dice.choices("PPPPRNB", k=len(men))), strict=False))

    def tile(_role: int, row: int, col: int) -> Pixels:
        return lettered(filled(60, 60, shades[(row + col) % 2]), names.get(8 * row + col, ""), 48, BLACK)

    return painted(np.zeros((8, 8), np.uint8), tile)


def word_search(dice: Random) -> Pixels:
    size = dice.randint(7, 14)
    return table_of(
        dice, [dice.choices(ascii_uppercase, k=size) for _ in range(size)], is_ruled=dice.random() < 0.6
    )


def calendar(dice: Random) -> Pixels:
    days = [""] * dice.randrange(5) + [str(day) for day in range(1, 31)] + [""] * 5
    return table_of(dice, [list("MTWTFSS"), *(days[week : week + 7] for week in range(0, 35, 7))])


def timetable(dice: Random) -> Pixels:
    entries = dice.choice([["x", "", ""], ["0", "1"], [str(number) for number in range(40)]])
    rows = [[name, *dice.choices(entries, k=5)] for name in "ABCDEFGH"[: dice.randint(4, 8)]]
    return table_of(dice, [["Task", "Start", "Finish", "Cost", "Days", "Who"], *rows])


def qr_code(dice: Random) -> Pixels:
    modules = np.array(segno.make_qr(str(dice.getrandbits(dice.choice([30, 200])))).matrix, np.uint8)
    return cv2.cvtColor(255 - 255 * modules.repeat(16, 0).repeat(16, 1), cv2.COLOR_GRAY2BGR)


def mosaic(dice: Random) -> Pixels:
    """Return pixel art: blobs of a few colours, and a few single squares."""
    size = dice.randint(10, 24)
    art = filled(size, size, WHITE)
    for radius in [size // 3, size // 4, size // 5, 2, *[0] * dice.randint(0, 4)]:
        middle = [dice.randint(size // 4, 3 * size // 4) for _ in range(2)]
        cv2.circle(art, middle, radius, [dice.randrange(256) for _ in range(3)], cv2.FILLED)
    pixels = art.repeat(28, 0).repeat(28, 1)
    return ruled(pixels, (size, size), (128,) * 3, 1) if dice.random() < 0.5 else pixels


def lookalike(dice: Random) -> World:
    draw = dice.choice([crossword, sudoku, chessboard, word_search, calendar, timetable, qr_code, mosaic])
    return framed(dice, whole(draw(dice), None), WHITE, dice.choice(["", "Puzzle of the week"]))
