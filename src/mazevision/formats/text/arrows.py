"""Arrows at a maze's openings: the one that points in is the start, and those that point out are goals."""

import re
import unicodedata
from collections.abc import Sequence

from mazevision.formats.text.alphabet import START_MARKS, character_error
from mazevision.formats.text.lines import TextLine
from mazevision.formats.text.plan import FloorPlan, has_border

MOST_ARROWS = 2  # of one kind; more are a route or a pattern

_TYPED = {">": "RIGHT", "<": "LEFT", "^": "UP", "v": "DOWN", "V": "DOWN"}
_NAMED = re.compile(r"\b(RIGHT|LEFT|UP|DOWN)(?=WARDS\b|-POINTING|.* ARROW$)")  # in Unicode's names
_CANDIDATE = re.compile(
    r"[<>^\u2190-\u21ff\u25b2-\u25c5\u2794-\u27be\u2b05-\u2b07]|(?<![^\W\d_])[vV](?![^\W\d_])"
)
_SHAFT = re.compile(r"(?<!\S)[-=]{1,3}(?=>)|(?<=<)[-=]{1,3}(?!\S)")


def find_arrows(lines: Sequence[TextLine]) -> str:
    """Return the characters that may be arrows at openings."""
    found = _CANDIDATE.findall("\n".join(line.text for line in lines))
    return "".join(
        arrow for arrow in sorted(set(found)) if _heading(arrow) and found.count(arrow) <= MOST_ARROWS
    )


def without_shafts(lines: Sequence[TextLine]) -> list[TextLine]:
    """Return the lines with each `-->` cut down to its head; the rest would look like a wall."""
    return [line._replace(text=_SHAFT.sub(lambda shaft: " " * len(shaft[0]), line.text)) for line in lines]


def follow_arrows(plan: FloorPlan, arrows: str) -> FloorPlan:
    """Return the plan with each arrow taken as S or E, unless a letter already marks that end."""
    letters = [mark for mark in plan.marks if mark.letter not in arrows]
    lettered = {"S" if mark.letter in START_MARKS else "E" for mark in letters}
    height, width = plan.walls.shape
    marks = []
    for mark in plan.marks:
        if mark.letter in arrows:
            (row, col), heading = mark.tile, _heading(mark.letter)
            at, side = (row, height) if heading in ("UP", "DOWN") else (col, width)
            is_corner = row in (0, height - 1) and col in (0, width - 1)
            if at not in (0, side - 1) or is_corner or not has_border(plan.walls):
                raise character_error(mark.spot)
            letter = "S" if (at == 0) == (heading in ("DOWN", "RIGHT")) else "E"
            if letter not in lettered:
                marks.append(mark._replace(letter=letter))
    if len(marks) > 1 and len({mark.letter for mark in marks}) == 1:
        marks = []  # all in or all out: they only point at the openings
    return plan._replace(marks=letters + marks)


def _heading(character: str) -> str:
    """Return where an arrow points, as "UP", "DOWN", "LEFT" or "RIGHT", or "" for another character."""
    named = _NAMED.findall(unicodedata.name(character, ""))
    return _TYPED.get(character, named[0] if len(named) == 1 else "")
