"""Text in any script, set by Typst: it joins letters, runs right to left and finds the computer's own fonts.

Typst is slow to import, so only text that needs it does so, or looks for fonts.
"""

import json
from collections.abc import Sequence
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from mazevision.formats.figure import Label, Size

if TYPE_CHECKING:
    import typst

SHIPPED_FONTS = Path(__file__).with_name("fonts")

# The words come as data, so none is ever read as markup. Between the isolates, a line takes the direction of
# its first letter. Any font may stand in for a missing letter, but one that has only a part of the Arabic
# script would break a word's joins, so whole ones are named.
DOCUMENT = rb"""
#let arabic = ("Arial", "Noto Sans Arabic", "Noto Naskh Arabic")
#set text(font: ("Liberation Sans", ..arabic), top-edge: "baseline", bottom-edge: "baseline", overhang: false)
#for ((width, height), labels) in json(bytes(sys.inputs.sheets)) {
  page(width: width * 1pt, height: height * 1pt, margin: 0pt, fill: none, for label in labels {
    let (red, green, blue) = label.color
    let words(scale) = text(
      "\u{2068}" + label.text + "\u{2069}",
      size: scale * label.size * 1pt,
      fill: if red == green and green == blue { luma(red) } else { rgb(red, green, blue) },
      weight: if label.face == "display" { "bold" } else { "regular" },
    )
    context {
      let full = calc.max(measure(words(1)).width.pt(), 1)
      let length = calc.min(full, label.room)
      let (x, y) = label.anchor
      let left = x - length * (left: 0, middle: 0.5, right: 1).at(label.align)
      place(dx: left * 1pt, dy: y * 1pt, box(width: (length + 1) * 1pt, words(length / full)))
    }
  })
}
"""


@cache
def can_shape() -> bool:
    """Return whether Typst is installed. It has no wheel for Windows on ARM."""
    return find_spec("typst") is not None


def shaped_pdf(
    sheets: Sequence[tuple[Size, Sequence[Label]]], standard: "typst.PDFStandard" = "1.4"
) -> bytes:
    """Return a PDF with a page of each size, and its labels on it. A letter that no font has is a box."""
    import typst

    data = json.dumps([(size, [vars(label) for label in labels]) for size, labels in sheets], default=float)
    return typst.compile(
        DOCUMENT, font_paths=_fonts(), sys_inputs={"sheets": data}, pdf_standards=standard, pdf_tags=False
    )


def has_fonts_for(text: str) -> bool:
    """Return whether this computer's fonts have every letter of the text."""
    import typst

    try:
        shaped_pdf([((9, 9), [Label(text, 9, (0, 0), 9)])], "a-2b")  # which forbids such a box
    except typst.TypstError:
        return False
    return True


@cache
def _fonts() -> "typst.Fonts":
    import typst

    return typst.Fonts(include_embedded_fonts=False, font_paths=[SHIPPED_FONTS])
