"""What may lie on a maze's floor and is neither wall nor mark: texture, and a token in every cell."""

import numpy as np

from training import sprites
from training.sheet import contrast, mixed


def draw_texture(dice, sheet, style, pitch, floor):
    """A gradient, grain, chequers or a faded scene, which stays much nearer to the paper than the walls."""
    other = dice.choice([dice.colour((0, 1), (0.1, 1)), style.ink])
    other = style.paper + (other - style.paper) * min(
        1, 0.45 * style.strength / (contrast(other, style.paper) + 0.01)
    )
    manner = dice.pick(gradient=3, grain=3, chequers=1, scene=2)
    if manner == "scene":
        plain = sheet.pixels.copy()
        for point in dice.arrays.uniform(0, sheet.size, (dice.randint(2, 9), 2)):
            sheet.stamp(sprites.clip_art(dice, style="flat"), point, pitch * dice.scale(1.5, 9))
        sheet.paint(floor, plain, 1 - dice.uniform(0.15, 0.5) * style.strength)
        return
    if manner == "chequers":
        y, x = np.indices(sheet.shape) // (pitch * dice.choice([0.5, 1]))
        field = (x + y) % 2 * 0.5
    else:
        field = dice.field(
            sheet.shape, pitch * (dice.scale(5, 30) if manner == "gradient" else dice.scale(0.08, 1))
        )
    sheet.paint(floor, mixed(field.clip(0, 1), style.paper, other))


def draw_tokens(dice, sheet, layout, style, pitch):
    """A letter, number, dot or picture in every cell, or in most."""
    kind, ink = (
        dice.pick(letter=5, number=4, picture=3, dot=2),
        dice.choice([style.ink, style.ink, dice.vivid()]),
    )
    if kind == "picture":
        tokens = [sprites.clip_art(dice, 64) for _ in range(dice.choice([1, 2, 6]))]
    elif kind == "dot":
        tokens = [sprites.symbol(dice, dice.choice(["disc", "star"]), ink, hollow=dice.chance(0.4))]
    else:
        texts = (
            dice.choice(["ABCDEFGHIKLMNOPRSTUWXZ", "abcdefghkmnprstu"]) if kind == "letter" else range(1, 21)
        )
        tokens = [sprites.words(dice, str(text), ink) for text in dice.sample(texts, 9)]
    side, share = (
        (1 - style.width) * pitch * dice.uniform(0.3, 0.72),
        dice.choice([1, 1, dice.uniform(0.3, 1)]),
    )
    for spot in layout.spots:
        if dice.chance(share):
            token = dice.choice(tokens)
            sheet.stamp(token, spot, side * min(1, token.shape[0] / token.shape[1]))
