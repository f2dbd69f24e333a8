"""Sizes of paper."""

import re
from typing import NamedTuple

from mazevision.errors import UsageError
from mazevision.formats.figure import MILLIMETRE, POINTS_PER_INCH, Size

UNITS = {"in": POINTS_PER_INCH, '"': POINTS_PER_INCH, "cm": 10 * MILLIMETRE, "mm": MILLIMETRE}
SIDES = 70, 1200  # millimetres: from A7 to A0
NUMBER = r"(\d{1,9}(?:[.,]\d{1,9})?)"
MEASURES = re.compile(rf'{NUMBER}(in|"|cm|mm)?[x\N{{MULTIPLICATION SIGN}}]{NUMBER}(in|"|cm|mm)(?:ch|ches)?')


class Paper(NamedTuple):
    name: str
    size: Size  # points


A4, LETTER = Paper("A4", (595.28, 841.89)), Paper("Letter", (612, 792))


def parse_paper(paper: str) -> Paper:
    """Return the paper of that name, or of that width and height."""
    words = "".join(str(paper).lower().split())
    if named := {"a4": A4, "letter": LETTER}.get(words):
        return named
    if not (match := MEASURES.fullmatch(words)):
        raise UsageError(
            f"The paper is a4, letter, or a width and height such as 6x9in or 170x240mm, not '{paper}'."
        )
    width, height = (
        float(number.replace(",", ".")) * UNITS[unit or match[4]]
        for number, unit in (match.group(1, 2), match.group(3, 4))
    )
    least, most = SIDES
    if not all(least <= round(side / MILLIMETRE) <= most for side in (width, height)):
        raise UsageError(f"Each side of the paper is from {least} to {most} mm, which '{paper}' is not.")
    return Paper(words, (width, height))
