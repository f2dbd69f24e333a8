"""Reading tokens as a series, 1, 2, 3 or A, B, C, by matching all of them at once against drawn glyphs."""

from collections.abc import Sequence
from functools import cache
from itertools import product, starmap
from string import ascii_uppercase
from typing import NamedTuple

import cv2
import numpy as np

from mazevision.formats.font import font_path
from mazevision.maze.graph import Pixels
from mazevision.maze.rules import FEW, MOST_TOKENS
from mazevision.vision.view import disc

SIDE = 24  # pixels, at which glyphs are compared
BADGE = 0.7  # of a ring's or a disc's width, within which its glyph lies
LEGIBLE = 0.78  # the mean correlation of a series with its glyphs
CLOSE_CALL = 0.11  # of that correlation
MOST_OTHERS = 2  # tokens beside a series, such as the marks of its ends


class TokenSeries(NamedTuple):
    places: dict[int, int]  # from 1, for each token that is in it
    is_guess: bool = False  # two of them might as well change places


def read_series(tokens: Sequence[Pixels]) -> TokenSeries:
    """Return the longest series among the tokens' pictures (less the floor's colour), or an empty one."""
    lengths = range(min(len(tokens), MOST_TOKENS), max(FEW, len(tokens) - MOST_OTHERS) - 1, -1)
    readings = _glyph_vectors(tokens) if lengths else []
    for length in lengths:
        alphabets = list(map(str, range(1, length + 1))), ascii_uppercase[:length]
        match, series = max(starmap(_match_glyphs, product(readings, alphabets)), key=lambda each: each[0])
        if match > LEGIBLE:
            return series
    return TokenSeries({})


def _glyph_vectors(tokens: Sequence[Pixels]) -> list[Pixels]:
    """Return the tokens' glyphs as vectors twice over: taken as bare, and taken as lying on badges."""
    inks = [np.abs(each).max(axis=2) for each in tokens], map(_ink_within_badge, tokens)
    return [np.array(list(map(_unit_vector, own))) for own in inks]


def _match_glyphs(glyphs: Pixels, names: Sequence[str]) -> tuple[float, TokenSeries]:
    """Return the mean correlation of the best pairing of glyphs with characters (or 0), and its series."""
    from scipy.optimize import linear_sum_assignment  # slow to import, and few pages have tokens

    matches = np.array([(_templates(name) @ glyphs.T).max(axis=0) for name in names]).T
    matches[matches < glyphs @ _unit_vector(255 * disc(SIDE))[:, None]] = 0  # a mere dot is much like a 4
    rows, columns = linear_sum_assignment(matches, maximize=True)
    own = matches[rows, columns]
    losses = own[:, None] - matches[rows][:, columns]
    if not own.all() or losses.min() < -CLOSE_CALL:
        return 0, TokenSeries({})
    is_guess = (losses + losses.T)[np.triu_indices(len(names), 1)].min() < CLOSE_CALL
    places = dict(zip(rows.tolist(), (columns + 1).tolist(), strict=True))
    return own.mean(), TokenSeries(places, bool(is_guess))


def _ink_within_badge(token: Pixels) -> Pixels:
    """Return how far each pixel inside a ring or a disc is from the colour round the glyph."""
    down, across = (np.linspace(-1, 1, side) for side in token.shape[:2])
    away = np.hypot(down[:, None], across)
    rim = np.abs(away - BADGE) <= max(np.abs(away - BADGE).min(), 1 / SIDE)
    return np.asarray(np.abs(token - np.median(token[rim], axis=0)).max(axis=2) * (away < BADGE))


def _unit_vector(ink: Pixels) -> Pixels:
    """Return a glyph as a unit vector. It is stretched to a square, though a narrow one only so far."""
    x, y, width, height = cv2.boundingRect((ink >= ink.max() / 2).view(np.uint8))
    margin = max(0, height // 2 - width) // 2
    glyph: Pixels = np.pad(ink[y : y + height, x : x + width].astype(np.float32), ((0, 0), (margin, margin)))
    glyph = cv2.resize(glyph, (SIDE, SIDE), interpolation=cv2.INTER_AREA)
    glyph = cv2.GaussianBlur(np.pad(glyph, 2), (0, 0), 2)
    glyph -= glyph.mean()
    return np.asarray(glyph.ravel() / max(float(np.linalg.norm(glyph)), 1))


@cache
def _templates(name: str) -> Pixels:
    """Return a character as unit vectors, in two typefaces and several weights and slants."""
    from PIL import Image, ImageDraw, ImageFont  # slow to import, and few pages have tokens

    fonts, glyphs = (ImageFont.truetype(font_path(), 2 * SIDE), ImageFont.load_default(2 * SIDE)), []
    for text, font, weight in product({name, name.replace("1", "I")}, fonts, (0, 2)):
        image = Image.new("L", (6 * SIDE, 3 * SIDE))
        ImageDraw.Draw(image).text((SIDE, 0), text, 255, font, stroke_width=weight)
        for slant in (0, 0.2):
            shear = np.array([[1, -slant, 0], [0, 1, 0]], float)
            glyphs.append(_unit_vector(cv2.warpAffine(np.array(image), shear, image.size)))
    return np.array(glyphs)
