"""Figures as the pages of a PDF, or as pixels."""

from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from typing import Any

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as pdfium_c

from mazevision.formats.pdf.captions import MISSING_LETTER
from mazevision.formats.pdf.parts import pdf_bytes
from mazevision.formats.pdf.reading import PDFIUM_LOCK, POINTS_PER_INCH
from mazevision.formats.pdf.text import EmbeddedFont
from mazevision.maze.figure import Curves, Figure, Label
from mazevision.maze.page import Page

PRINT_DPI = 300
MOST_PIXELS = 64_000_000  # a larger figure gets fewer dots to the inch

STEPS = {
    "M": pdfium_c.FPDFPath_MoveTo,
    "L": pdfium_c.FPDFPath_LineTo,
    "C": pdfium_c.FPDFPath_BezierTo,
    "Z": pdfium_c.FPDFPath_Close,
}


def figures_pdf(figures: Iterable[Figure]) -> bytes:
    """Return a PDF with a page for each figure, and the font embedded."""
    with _document(figures) as document:
        return pdf_bytes(document)


def figure_picture(figure: Figure) -> Page:
    """Return the figure at a resolution to print, in grey unless it has colours."""
    dpi = min(PRINT_DPI, int(POINTS_PER_INCH * np.sqrt(MOST_PIXELS / np.prod(figure.size))))
    is_grey = all(len(set(item.color)) == 1 for items in figure.layers.values() for item in items)
    with _document([figure]) as document:
        bitmap = document[0].render(dpi / POINTS_PER_INCH, grayscale=is_grey)
        return Page(bitmap.to_numpy().squeeze().copy(), (dpi, dpi))


def unprintable(text: str) -> str:
    """Return the letters of the text that the font cannot set."""
    with shipped_font() as font:
        return "".join(letter for letter in text if not font.can_set(letter))


@contextmanager
def shipped_font() -> Iterator[EmbeddedFont]:
    with PDFIUM_LOCK, pdfium.PdfDocument.new() as document, closing(EmbeddedFont(document)) as font:
        yield font


@contextmanager
def _document(figures: Iterable[Figure]) -> Iterator[pdfium.PdfDocument]:
    with PDFIUM_LOCK, pdfium.PdfDocument.new() as document, closing(EmbeddedFont(document)) as font:
        for figure in figures:
            height = figure.size[1]
            with closing(document.new_page(*figure.size)) as page:
                for item in (item for items in figure.layers.values() for item in items):
                    made = _text(item, height, font) if isinstance(item, Label) else _path(item, height)
                    pdfium_c.FPDFPage_InsertObject(page, made)
                page.gen_content()
        yield document


def _text(label: Label, page_height: float, font: EmbeddedFont) -> Any:
    shown = "".join(letter if font.can_set(letter) else MISSING_LETTER for letter in label.text)
    text = font.line(shown, label.size, (label.middle[0], page_height - label.middle[1]), label.room)
    pdfium_c.FPDFPageObj_SetFillColor(text, *label.color, 255)
    return text


def _path(curves: Curves, page_height: float) -> Any:
    commands = curves.commands()
    path = pdfium_c.FPDFPageObj_CreateNewPath(*next(commands)[1])
    for name, numbers in commands:
        STEPS[name](path, *numbers)
    pdfium_c.FPDFPageObj_Transform(path, 1, 0, 0, -1, 0, page_height)  # a PDF's y runs up
    color = *curves.color, round(255 * curves.opacity)
    if curves.width is None:
        pdfium_c.FPDFPageObj_SetFillColor(path, *color)
        pdfium_c.FPDFPath_SetDrawMode(path, pdfium_c.FPDF_FILLMODE_ALTERNATE, False)
        return path
    cap = pdfium_c.FPDF_LINECAP_PROJECTING_SQUARE if curves.square_ends else pdfium_c.FPDF_LINECAP_ROUND
    pdfium_c.FPDFPageObj_SetStrokeColor(path, *color)
    pdfium_c.FPDFPageObj_SetStrokeWidth(path, curves.width)
    pdfium_c.FPDFPageObj_SetLineCap(path, cap)
    pdfium_c.FPDFPageObj_SetLineJoin(path, pdfium_c.FPDF_LINEJOIN_ROUND)
    pdfium_c.FPDFPath_SetDrawMode(path, pdfium_c.FPDF_FILLMODE_NONE, True)
    return path
