"""The words under the pages of an answer key."""

import textwrap
from collections.abc import Sequence
from contextlib import closing
from typing import NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as pdfium_c

from mazevision.formats.pdf.parts import pdf_bytes
from mazevision.formats.pdf.reading import PDFIUM_LOCK
from mazevision.formats.pdf.text import EmbeddedFont
from mazevision.maze.strokes import BLACK, WHITE, Color

LINE, TEXT_SIZE, BASELINE = 13, 9, 3.5  # points
LETTER_WIDTH = 4.6  # on average
LONGEST_NAME = 150  # letters; of a longer one, the end tells the most
MISSING_LETTER = "\N{WHITE SQUARE}"


class Caption(NamedTuple):
    """A name, below a warning in white on black."""

    name: str
    warning: str | None
    width: float

    @property
    def warning_lines(self) -> list[str]:
        return textwrap.wrap(self.warning or "", max(int(self.width / LETTER_WIDTH), 1), max_lines=8)

    @property
    def height(self) -> float:
        return LINE * (1 + len(self.warning_lines))


def captions_pdf(captions: Sequence[Caption]) -> bytes:
    """A page for each, of just its size."""
    with PDFIUM_LOCK, closing(pdfium.PdfDocument.new()) as document, closing(EmbeddedFont(document)) as font:
        for caption in captions:
            name = caption.name if len(caption.name) <= LONGEST_NAME else f"…{caption.name[-LONGEST_NAME:]}"
            lines = [(name, BLACK, WHITE), *((line, WHITE, BLACK) for line in caption.warning_lines[::-1])]
            with closing(document.new_page(caption.width, caption.height)) as page:
                for row, (text, ink, paper) in enumerate(lines):
                    _add_band(page, row * LINE, caption.width, paper)
                    shown = "".join(letter if font.can_set(letter) else MISSING_LETTER for letter in text)
                    middle = caption.width / 2, row * LINE + BASELINE
                    words = font.line(shown or " ", TEXT_SIZE, middle, 0.97 * caption.width)
                    pdfium_c.FPDFPageObj_SetFillColor(words, *ink, 255)
                    pdfium_c.FPDFPage_InsertObject(page, words)
                page.gen_content()
        return pdf_bytes(document)


def _add_band(page: pdfium.PdfPage, bottom: float, width: float, color: Color) -> None:
    band = pdfium_c.FPDFPageObj_CreateNewRect(0, bottom, width, LINE + 0.5)
    pdfium_c.FPDFPageObj_SetFillColor(band, *color, 255)
    pdfium_c.FPDFPath_SetDrawMode(band, pdfium_c.FPDF_FILLMODE_WINDING, False)
    pdfium_c.FPDFPage_InsertObject(page, band)
