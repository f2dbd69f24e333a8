"""The ink that the painters share: marks at the ends, captions, scenery and textures."""

import math
from itertools import product

import cv2
import numpy as np
from numpy.typing import ArrayLike
from training.dice import Dice
from training.sheet import extent, mixed

from styles.downloads.plans import End, box
from styles.painting import Mask, Painting, arrow, emoji, grow, text

WHITE, BLACK = np.full(3, 255.0), np.zeros(3)
STORIES = "🐭🧀 🐰🥕 🐶🦴 🐝🌻 🐒🍌 🚀🌍 🚗🏠 🐿🌰 🐱🧶 🦋🌷 🐻🍯 🐞🍀 🐢🌴 🧙🏰"
GARDEN = "🌳🌲🍄🌼🌷"
LANGUAGES = [  # a title, and the words at the two ends
    ("Maze game for kids", "START", "FINISH"),
    ("Find the way!", "Start", "End"),
    ("LABYRINTH", "IN", "OUT"),
    ("Finde den Weg!", "Start", "Ziel"),
    ("Trouve le chemin", "Départ", "Arrivée"),
    ("Encuentra el camino", "Inicio", "Meta"),
    ("Vamos achar o caminho?", "Entrada", "Saída"),
    ("Trova la strada", "Partenza", "Arrivo"),
    ("Найди дорогу", "Старт", "Финиш"),
    ("Лабиринт", "Вход", "Выход"),
    ("Znajdź drogę", "Wejście", "Wyjście"),
]


def page_size(dice: Dice, *ratios: float, least: int = 560) -> tuple[int, int]:
    """Return a size whose width over height is about one of the ratios."""
    longer, ratio = dice.uniform(least, 900), dice.choice(ratios) * dice.uniform(0.97, 1.03)
    return round(longer * min(ratio, 1)), round(longer / max(ratio, 1))


def new_page(dice: Dice, size: tuple[int, int], paper: ArrayLike, few: float, many: float) -> Painting:
    """Return a page whose shorter side is between so many pitches long."""
    return Painting(size, paper, max(16, round(min(size) / dice.scale(few, many))))


def ink(page: Painting, mask: Mask, colour: ArrayLike, opacity: float = 1) -> None:
    """Paint through a mask with its edges smoothed."""
    page.paint(cv2.GaussianBlur(mask, (3, 3), 0.6), colour, opacity)


def shifted(mask: Mask, by: ArrayLike) -> Mask:
    """Return the mask moved by whole pixels."""
    return cv2.warpAffine(mask, np.c_[np.eye(2), np.round(by)], mask.shape[::-1], flags=cv2.INTER_NEAREST)


def raise_walls(dice: Dice, page: Painting, colour: ArrayLike) -> None:
    """Paint the walls as seen from above, with a soft shadow and a lit edge."""
    light = dice.direction()
    page.paint(cv2.blur(shifted(page.wall, light * page.pitch / 7), (7, 7)), BLACK, dice.uniform(0.3, 0.5))
    ink(page, page.wall, colour)
    ink(page, page.wall & ~shifted(page.wall, 1.5 * light), WHITE, 0.4)
    ink(page, page.wall & ~shifted(page.wall, -1.5 * light), BLACK, 0.4)


def gradient(dice: Dice, page: Painting, first: ArrayLike, second: ArrayLike) -> Mask:
    """Return a picture that runs from one colour to another across the page."""
    ramp = (box((0, 0), (1, 1))[[0, 1, 3, 2]] @ dice.direction()).reshape(2, 2).astype(np.float32)
    ramp = cv2.resize((ramp - ramp.min()) / np.ptp(ramp), (4, 4))[1:3, 1:3] * 2 - 0.5
    return mixed(cv2.resize(ramp, page.shape[::-1]), first, second)


def mottled(dice: Dice, page: Painting, colour: ArrayLike, grain: float, stretch: float = 1) -> Mask:
    """Return a picture of paper or soil, or with a long `stretch`, of wood."""
    return mixed(dice.field(page.shape, grain, stretch), np.multiply(colour, 0.89), np.asarray(colour, float))


def lettering(dice: Dice, words: str, colour: ArrayLike) -> Mask:
    """Return a sprite of words. Many typefaces lack accents and Cyrillic, so those are set in OpenCV's."""
    if words.isascii():
        return text(dice, words, colour)
    canvas = np.zeros((100, 60 * len(words), 3), np.uint8)
    cv2.putText(canvas, words, (5, 70), (255, 255, 255), cv2.FontFace("sans"), 48, dice.choice([400, 700]))
    x, y, width, height = cv2.boundingRect(canvas[..., 0].copy())
    return (canvas[y : y + height, x : x + width, :1] / 255 * np.append(colour, 255)).astype(np.uint8)


def caption(
    dice: Dice, page: Painting, words: str, colour: ArrayLike, at: ArrayLike, room: ArrayLike
) -> None:
    """Write words as large as fit in `room`. That and their centre are in shares of the page's size."""
    sprite, (width, height) = lettering(dice, words, colour), page.size * room
    page.put(sprite, page.size * at, min(height, width * sprite.shape[0] / sprite.shape[1]))


def is_clear(page: Painting, taken: Mask, centre: ArrayLike, reach: ArrayLike) -> bool:
    """Return whether a box lies on the page and over nothing that is taken."""
    low, high = np.subtract(centre, reach).astype(int), np.add(centre, reach).astype(int)
    return (
        (low >= 0).all() and (high <= page.size).all() and not taken[low[1] : high[1], low[0] : high[0]].any()
    )


def stand(page: Painting, sprite: Mask, end: End, height: float, gap: float = 2, angle: float = 0) -> None:
    """Mark an end with a sprite, shrunk and slid sideways to fit. A negative `gap` overlaps the opening."""
    taken = page.floor if end.outward.any() else page.wall
    for size, slide in product(height * 0.88 ** np.arange(14), (0, 0.4, -0.4, 0.7, -0.7)):
        reach = extent(sprite, size, angle)
        away = (reach / np.maximum(abs(end.outward), 1e-3)).min() + max(gap, 0)
        centre = end.at + end.outward * away + slide * reach * end.outward[::-1] * (1, -1)
        if is_clear(page, taken, centre, reach * 0.9) and is_clear(page, page.mark, centre, reach * (1, 0.8)):
            break
    page.put(sprite, centre + min(gap, 0) * end.outward, size, angle, mark=True)


def characters(
    dice: Dice, page: Painting, ends: list[End], height: float, stories: str = STORIES, *, bare: bool = False
) -> None:
    """Stand a creature at the start and what it seeks at the finish; `bare` ones are for colouring in."""
    gap = dice.choice([2, 0, -0.2 * page.pitch])
    for end, picture in zip(ends, dice.choice(stories.split()), strict=True):
        stand(page, emoji(dice, picture, outline=bare), end, height * dice.uniform(0.85, 1), gap)


def signs(
    dice: Dice, page: Painting, ends: list[End], colour: ArrayLike, kind: str, language: int = -1
) -> None:
    """Show the ends by `arrows`, `words` or `dots`, or leave them `bare`."""
    words = (dice.choice(LANGUAGES) if language < 0 else LANGUAGES[language])[1:]
    pointer, size = arrow(dice, colour), np.clip(page.pitch * dice.uniform(0.6, 0.9), 14, 30)
    page.is_directed = kind != "bare"
    for end, word, sign, dot in zip(ends, words, (-1, 1), ((60, 170, 30), (40, 30, 225)), strict=True):
        if kind == "words":
            stand(page, lettering(dice, word, colour), end, size, 7)
        elif kind == "arrows" and end.outward.any():
            stand(page, pointer, end, size, 5, math.atan2(*(sign * end.outward[::-1])))
        elif kind != "bare":
            disc = page.discs(end.at, 0.3 * page.pitch) & ~page.wall
            ink(page, grow(disc, 1.5) & ~page.wall, WHITE)
            ink(page, disc, dot if kind == "dots" else colour)
            page.mark |= disc


def scatter(
    dice: Dice,
    page: Painting,
    choices: str,
    count: int,
    height: float,
    area: ArrayLike,
    *,
    bare: bool = False,
) -> None:
    """Strew pictures over an area, given in shares of the page, clear of the maze and well off its marks."""
    taken = grow(page.mark, 0.8 * height) | page.floor | page.wall
    sprites = [emoji(dice, choices, outline=bare) for _ in range(3)]
    for centre in dice.arrays.uniform(*area, (8 * count, 2)) * page.size:
        sprite, size = dice.choice(sprites), height * dice.uniform(0.7, 1.1)
        if count and is_clear(page, taken, centre, extent(sprite, size, 0) + 4):
            page.put(sprite, centre, size)
            cv2.circle(taken, centre.astype(int), round(size / 2), 255, -1)
            count -= 1


def frame(page: Painting, inset: float, width: float, colour: ArrayLike) -> None:
    """Rule a border round the page."""
    ink(page, page.lines([box((inset, inset), page.size - inset)[[0, 1, 2, 3, 0]]], width), colour)


def landscape(dice: Dice, page: Painting, horizon: float, ground: ArrayLike) -> None:
    """Paint rolling ground from a share of the page's height down."""
    x = np.linspace(0, page.size[0], 40)
    y = page.size[1] * (horizon + 0.012 * np.sin(x / dice.uniform(40, 120) + dice.uniform(0, 7)))
    ink(page, page.polygons([[*np.c_[x, y], page.size, (0, page.size[1])]]), ground)
