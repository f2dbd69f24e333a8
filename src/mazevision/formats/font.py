"""The fonts that ship with mazevision, so that lettering is the same on every computer, and setting in them.

Both cover Latin, Greek and Cyrillic, and Liberation Sans has Arial's widths. Their licence lies beside them.
Other scripts are left to `shaping`.
"""

import unicodedata
from functools import cache
from pathlib import Path
from typing import NamedTuple

from PIL import ImageFont

from mazevision.formats.figure import Face, Label
from mazevision.formats.shaping import SHIPPED_FONTS, can_shape, has_fonts_for

FAMILY = "Liberation Sans"
FILES: dict[Face, str] = {"plain": "LiberationSans-Regular.ttf", "display": "Comfortaa-Bold.ttf"}
MISSING_LETTER = "\N{WHITE SQUARE}"
NO_CHARACTER = "\uffff"  # no font has it, so it shows the glyph that stands for a missing one
JOINERS = "\u200c\u200d\u200e\u200f"  # invisible, and part of how Persian, Sinhala and others are spelt
EM = 2048  # the size at which letters are measured
ANCHORS = {"left": 0, "middle": 0.5, "right": 1}  # shares of a line's width


class SetLabel(NamedTuple):
    """A label as it is set."""

    text: str
    face: Face
    size: float
    left: float
    width: float


def font_path(face: Face = "plain") -> Path:
    return SHIPPED_FONTS / FILES[face]


def typeset(label: Label) -> SetLabel:
    """Return the label fitted to its room, in the plain face if its own lacks a letter."""
    words = printable_text(label.text)
    face = "plain" if missing_letters(words, label.face) else label.face
    text = "".join(MISSING_LETTER if missing_letters(letter, face) else letter for letter in words)
    length = sum(
        1 if unicodedata.east_asian_width(own) in ("W", "F") else _glyph(letter, face)[0] / EM
        for own, letter in zip(words, text, strict=True)
    )
    size = min(label.size, label.room / length) if length else label.size
    return SetLabel(text, face, size, label.anchor[0] - ANCHORS[label.align] * size * length, size * length)


def printable_text(text: str) -> str:
    """Return the text with its accents composed, and with a box for each control character."""

    def shown(letter: str) -> str:
        if unicodedata.category(letter) == "Zs":
            return " "
        return letter if letter.isprintable() or letter in JOINERS else MISSING_LETTER

    return "".join(map(shown, unicodedata.normalize("NFC", text)))


def needs_shaping(text: str) -> bool:
    """Return whether the text has letters that only Typst can set, and Typst is installed."""
    return bool(missing_letters(printable_text(text))) and can_shape()


def unprintable_characters(text: str) -> str:
    """Return the characters that would print as boxes: control characters, or letters in no font here."""
    if controls := "".join(each for each in text if each != MISSING_LETTER == printable_text(each)):
        return controls
    words = printable_text(text)
    if needs_shaping(words) and has_fonts_for(words):
        return ""
    return "".join(letter for letter in missing_letters(words) if not (can_shape() and has_fonts_for(letter)))


def missing_letters(text: str, face: Face = "plain") -> str:
    """Return the letters that the face lacks, or that cannot simply be set from left to right."""
    return "".join(
        letter
        for letter in text
        if letter in JOINERS
        or unicodedata.bidirectional(letter) in ("R", "AL", "NSM")
        or _glyph(letter, face) == _glyph(NO_CHARACTER, face)
    )


@cache
def _glyph(letter: str, face: Face) -> tuple[float, bytes]:
    """Return the letter's width, and a small picture of it."""
    return _font(face, EM).getlength(letter), bytes(_font(face, 24).getmask(letter))


@cache
def _font(face: Face, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(font_path(face), size, layout_engine=ImageFont.Layout.BASIC)
