"""Pages with no maze, that a reader might take for one."""

import math
import string

import cv2
import numpy as np

from training import sprites
from training.dice import Dice
from training.sheet import Sheet, fill, stroke


def draw_lookalike(dice, sheet, ink, low, high):
    kind = dice.pick(
        sudoku=2, crossword=4, code=3.5, table=2, checkers=1.2, text=2, letters=1.2, colouring=8, blank=2
    )
    if dice.chance(0.25):  # a close-up, as a reader takes of a part that looked like a maze
        high = low + (high - low) * dice.uniform(1.2, 2.5)
    if kind == "colouring":
        for _ in range(dice.choice([0, 1, 3])):  # hills
            skyline = np.linspace(
                (0, dice.uniform(low[1], high[1])), (sheet.size[0], dice.uniform(low[1], high[1])), 60
            )
            sheet.paint(
                stroke(
                    sheet.blank(),
                    [dice.ripple(sheet.size[0] / 3, 0.5)(skyline[dice.randrange(15) : dice.randint(45, 60)])],
                    dice.scale(1, 3),
                ),
                ink,
            )
        for _ in range(dice.choice([0, 3, 8])):  # stones, clouds and boxes
            loop = sprites.figure(dice, dice.choice(["blob", "blob", "polygon", "square", "flower"]))
            loop = (
                dice.ripple(3, 0.3)(loop)
                * (1, dice.uniform(0.3, 1))
                * (high - low).min()
                * dice.scale(0.04, 0.4)
            )
            loop += dice.arrays.uniform(low, high)
            sheet.paint(fill(sheet.blank(), [loop]), sheet.paper)
            sheet.paint(stroke(sheet.blank(), [[*loop, loop[0]]], dice.scale(1, 3)), ink)
        for _ in range(dice.randint(1, 5)):
            height = (high - low).min() * dice.uniform(0.25, 0.9)
            art = sprites.clip_art(dice, 320, dice.choice(["line", "line", None]))
            sheet.stamp(art, dice.arrays.uniform(low * 0.8 + high * 0.2, low * 0.2 + high * 0.8), height)
        for _ in range(dice.choice([0, 0, 1, 2])):
            _draw_face(
                dice,
                sheet,
                ink,
                dice.arrays.uniform(low, high),
                (high - low).min() * dice.uniform(0.15, 0.45),
            )
    elif kind == "text":
        height = (high - low).max() * dice.scale(0.025, 0.12)
        mask, weight = sheet.blank(), dice.choice([300, 400, 700])
        for y in np.arange(low[1] + height, high[1], height * dice.uniform(1, 1.6)):
            _write(mask, " ".join(dice.choices(sprites.VOCABULARY, k=14)), (low[0], y), height, weight)
        mask[:, int(high[0]) :] = 0
        sheet.paint(mask, ink)
    elif kind != "blank":
        sheet.paint(_grid(dice, sheet, kind, low, high), ink)


def _draw_face(dice: Dice, sheet: Sheet, ink: np.ndarray, centre: np.ndarray, radius: float) -> None:
    """Draw an outline round a few dots and strokes, which is all that a very small maze is too."""
    loop = centre + radius * sprites.figure(dice, dice.choice(["disc", "disc", "blob", "polygon"]))
    sheet.paint(fill(sheet.blank(), [loop]), sheet.paper)
    tips = centre + radius * dice.arrays.uniform(-1.3, 1.3, (dice.randint(0, 6), 2, 2))
    sheet.paint(
        stroke(sheet.blank(), [[*loop, loop[0]]], dice.scale(1.5, 5)) | stroke(sheet.blank(), tips, 2), ink
    )
    for place in [(-0.4, -0.2), (0.4, -0.2), (0, 0.2)][: dice.randint(2, 3)]:
        spot = stroke(sheet.blank(), [[centre + radius * np.array(place)] * 2], radius * dice.scale(0.1, 0.3))
        sheet.paint(spot, dice.choice([ink, ink, dice.vivid()]))


def _grid(dice, sheet, kind, low, high):
    columns = {"sudoku": 9, "code": dice.choice([21, 25, 29, 37, 45]), "table": dice.randint(2, 9)}.get(
        kind
    ) or dice.randint(6, 21)
    rows = dice.randint(4, 24) if kind == "table" else columns
    high = high if kind == "table" else low + (high - low).min()
    xs, ys = (
        np.linspace(low, high, columns + 1)[:, 0].astype(int),
        np.linspace(low, high, rows + 1)[:, 1].astype(int),
    )
    cell, mask = ys[1] - ys[0], sheet.blank()
    dark = np.zeros((rows, columns), bool)
    if kind == "checkers":
        dark = np.indices(dark.shape).sum(0) % 2 == 0
    elif kind == "crossword":
        dark = dice.arrays.random(dark.shape) < dice.uniform(0.1, 0.3)
        dark[1::2, 1::2] |= dice.chance(0.4)
    elif kind == "code":
        dark = dice.arrays.random(dark.shape) < 0.5
        eye = np.pad(np.pad(np.pad(np.ones((3, 3), bool), 1), 1, constant_values=True), 1)
        dark[:8, :8], dark[:8, -8:], dark[-8:, :8] = eye[1:, 1:], eye[1:, :-1], eye[:-1, 1:]
    width, weight = max(1, cell * dice.scale(0.015, 0.09)), dice.choice([400, 700])
    open_plan = kind == "crossword" and dice.chance(0.6)  # only the words' own cells are drawn
    if open_plan:
        dark[:] = True
        for _ in range(columns + 2):
            view, start = dice.choice([dark, dark.T]), dice.randrange(columns - 3)
            view[dice.randrange(0, rows, 2), start : start + dice.randint(4, 9)] = False
    filled = {"sudoku": dice.uniform(0.2, 0.6), "letters": 1, "table": dice.random(), "crossword": 0.3}.get(
        kind, 0
    )
    for row, column in np.ndindex(dark.shape):
        corner, opposite = (xs[column], ys[row]), (xs[column + 1], ys[row + 1])
        if dark[row, column]:
            if not open_plan:
                cv2.rectangle(mask, corner, opposite, 255, -1)
            continue
        if kind not in ("code", "letters"):
            cv2.rectangle(mask, corner, opposite, 255, round(width))
        if dice.chance(filled):
            text = dice.choice(
                {"letters": string.ascii_uppercase, "table": sprites.VOCABULARY}.get(kind, "123456789")
            )
            size = 0.3 if kind == "crossword" else 0.75
            _write(
                mask,
                text,
                (corner[0] + cell * size / 3, corner[1] + cell * (size + 0.05)),
                cell * size,
                weight,
            )
    if kind == "sudoku" or (kind != "code" and not open_plan and dice.chance(0.5)):
        every = 3 if kind == "sudoku" else math.lcm(rows, columns)
        heavy = [[(x, ys[0]), (x, ys[-1])] for x in (*xs[::every], xs[-1])] + [
            [(xs[0], y), (xs[-1], y)] for y in (*ys[::every], ys[-1])
        ]
        stroke(mask, heavy, width * dice.uniform(1.5, 3))
    return mask


def _write(mask, text, origin, size, weight):
    cv2.putText(
        mask, text, (int(origin[0]), int(origin[1])), (255,), sprites.font("sans"), max(4, int(size)), weight
    )
