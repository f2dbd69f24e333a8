"""Reading tokens as a series, 1, 2, 3 or A, B, C, by matching all of them at once against drawn glyphs."""

from collections.abc import Sequence
from functools import cache
from string import ascii_uppercase

import cv2
import numpy as np

from mazevision.formats.font import font_path
from mazevision.maze.graph import Pixels

SIDE = 24  # pixels, at which glyphs are compared
BADGE = 0.7  # of a ring's or a disc's width, within which its glyph lies
LEGIBLE = 0.78  # the mean correlation of a series with its glyphs


def places_in_series(tokens: Sequence[Pixels]) -> list[int] | None:
    """Return each token's place from 1, if they are a series. Each is its colours less the floor's."""
    from scipy.optimize import linear_sum_assignment  # slow to import

    best, places = LEGIBLE, None
    for inks in ([np.abs(each).max(axis=2) for each in tokens], list(map(_within_badge, tokens))):
        glyphs = np.array(list(map(_normalised, inks)))
        for names in (list(map(str, range(1, len(tokens) + 1))), ascii_uppercase[: len(tokens)]):
            matches = np.array([(_drawn(name) @ glyphs.T).max(axis=0) for name in names]).T
            rows, columns = linear_sum_assignment(matches, maximize=True)
            match = matches[rows, columns].mean()
            is_likeliest = (matches[rows, columns] > matches.max(axis=1) - (1 - LEGIBLE) / 2).all()
            if match > best and is_likeliest:
                best, places = match, (columns + 1).tolist()
    return places


def _within_badge(token: Pixels) -> Pixels:
    """Return how far each pixel inside a ring or a disc is from the colour round the glyph."""
    down, across = (np.linspace(-1, 1, side) for side in token.shape[:2])
    away = np.hypot(down[:, None], across)
    rim = np.abs(away - BADGE) <= max(np.abs(away - BADGE).min(), 1 / SIDE)
    return np.asarray(np.abs(token - np.median(token[rim], axis=0)).max(axis=2) * (away < BADGE))


def _normalised(ink: Pixels) -> Pixels:
    """Return a glyph as a unit vector. It is stretched to a square, though a narrow one only so far."""
    x, y, width, height = cv2.boundingRect((ink >= ink.max() / 2).view(np.uint8))
    margin = max(0, height // 2 - width) // 2
    glyph: Pixels = np.pad(ink[y : y + height, x : x + width].astype(np.float32), ((0, 0), (margin, margin)))
    glyph = cv2.GaussianBlur(
        np.pad(cv2.resize(glyph, (SIDE, SIDE), interpolation=cv2.INTER_AREA), 2), (0, 0), 2
    )
    glyph -= glyph.mean()
    return np.asarray(glyph.ravel() / max(float(np.linalg.norm(glyph)), 1))


@cache
def _drawn(name: str) -> Pixels:
    """Return the glyph in several weights and slants, and a 1 as a bare stroke too."""
    from PIL import Image, ImageDraw, ImageFont

    font, glyphs = ImageFont.truetype(font_path(), 2 * SIDE), []
    for text in {name, name.replace("1", "I")}:
        for weight in (0, 2):
            image = Image.new("L", (SIDE * 2 * 3, SIDE * 3))
            ImageDraw.Draw(image).text((SIDE, 0), text, 255, font, stroke_width=weight)
            for slant in (0, 0.2):
                shear = np.array([[1, -slant, 0], [0, 1, 0]], float)
                glyphs.append(_normalised(cv2.warpAffine(np.array(image), shear, image.size)))
    return np.array(glyphs)
