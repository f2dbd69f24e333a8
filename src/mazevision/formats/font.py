"""The fonts that ship with mazevision, so that lettering is the same on every computer, and setting in them.

Both cover Latin, Greek and Cyrillic, and Liberation Sans has Arial's widths. Their licence lies beside them.
"""

import unicodedata
from functools import cache
from pathlib import Path
from typing import NamedTuple

from PIL import ImageFont

from mazevision.formats.figure import Face, Label

FAMILY = "Liberation Sans"
FILES: dict[Face, str] = {"plain": "LiberationSans-Regular.ttf", "display": "Comfortaa-Bold.ttf"}
MISSING_LETTER = "\N{WHITE SQUARE}"
NO_CHARACTER = "\uffff"  # no font has it, so it shows the glyph that stands for a missing one
EM = 2048  # the size at which letters are measured
ANCHORS = {"left": 0, "middle": 0.5, "right": 1}  # shares of a line's width


class Line(NamedTuple):
    """A label as it is set."""

    text: str
    face: Face
    size: float
    left: float
    width: float


def font_path(face: Face = "plain") -> Path:
    return Path(__file__).with_name("fonts") / FILES[face]


def typeset(label: Label) -> Line:
    """Return the label fitted to its room, in the plain face if its own lacks a letter."""
    face = "plain" if unprintable(label.text, label.face) else label.face
    text = "".join(MISSING_LETTER if unprintable(letter, face) else letter for letter in label.text)
    length = sum(_glyph(letter, face)[0] for letter in text) / EM
    size = min(label.size, label.room / length) if length else label.size
    return Line(text, face, size, label.anchor[0] - ANCHORS[label.align] * size * length, size * length)


def unprintable(text: str, face: Face = "plain") -> str:
    """Return the letters that cannot be set. Lines run from left to right, so Hebrew is among them."""
    return "".join(
        letter
        for letter in text
        if not letter.isprintable()
        or unicodedata.bidirectional(letter) in ("R", "AL")
        or _glyph(letter, face) == _glyph(NO_CHARACTER, face)
    )


@cache
def _glyph(letter: str, face: Face) -> tuple[float, bytes]:
    """Return the letter's width, and a small picture of it."""
    return _font(face, EM).getlength(letter), bytes(_font(face, 24).getmask(letter))


@cache
def _font(face: Face, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(font_path(face), size, layout_engine=ImageFont.Layout.BASIC)
