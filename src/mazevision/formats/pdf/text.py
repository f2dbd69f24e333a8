"""Labels as the text of a PDF, or as outlines. Fonts are embedded, which print shops ask for."""

import ctypes
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from functools import cache
from typing import Any, Literal

import pypdfium2 as pdfium
import pypdfium2.raw as pdfium_c

from mazevision.formats.figure import Command, Face, Label, Size
from mazevision.formats.font import SetLabel, font_path, typeset
from mazevision.formats.pdf.reading import PDFIUM_LOCK, pdf_bytes

STEP_NAMES: dict[int, Literal["M", "L", "C"]] = {
    pdfium_c.FPDF_SEGMENT_MOVETO: "M",
    pdfium_c.FPDF_SEGMENT_LINETO: "L",
    pdfium_c.FPDF_SEGMENT_BEZIERTO: "C",
}


def labels_pdf(sheets: Sequence[tuple[Size, Sequence[Label]]]) -> bytes:
    """Return a PDF with a page of each size, and its labels on it. The pages share their fonts."""
    with _new_document() as (document, font_of):
        for size, labels in sheets:
            with closing(document.new_page(*size)) as page:
                for label in labels:
                    line = typeset(label)
                    item = pdfium_c.FPDFPageObj_CreateTextObj(document, font_of(line.face), line.size)
                    units = (line.text + "\0").encode("utf-16-le")
                    wide = (ctypes.c_ushort * (len(units) // 2)).from_buffer_copy(units)
                    pdfium_c.FPDFText_SetText(item, wide)
                    pdfium_c.FPDFPageObj_Transform(item, 1, 0, 0, 1, line.left, size[1] - label.anchor[1])
                    pdfium_c.FPDFPageObj_SetFillColor(item, *label.color, 255)
                    pdfium_c.FPDFPage_InsertObject(page, item)
                page.gen_content()
        return pdf_bytes(document)


def outline(line: SetLabel) -> list[Command]:
    """Return the steps that draw the line at size 1, from its left end and with y down from its baseline."""
    steps: list[Command] = []
    left, x, y, width = 0.0, ctypes.c_float(), ctypes.c_float(), ctypes.c_float()
    with _new_document() as (_, font_of):
        for letter in line.text:
            path = pdfium_c.FPDFFont_GetGlyphPath(font_of(line.face), ord(letter), 1)
            for index in range(pdfium_c.FPDFGlyphPath_CountGlyphSegments(path)):
                segment = pdfium_c.FPDFGlyphPath_GetGlyphPathSegment(path, index)
                pdfium_c.FPDFPathSegment_GetPoint(segment, x, y)
                name = STEP_NAMES[pdfium_c.FPDFPathSegment_GetType(segment)]
                if not (name == "C" == steps[-1][0] and len(steps[-1][1]) < 6):  # a curve has three points
                    steps.append((name, []))
                steps[-1][1].extend((left + x.value, -y.value))
            pdfium_c.FPDFFont_GetGlyphWidth(font_of(line.face), ord(letter), 1, width)
            left += width.value
    return steps


@contextmanager
def _new_document() -> Iterator[tuple[pdfium.PdfDocument, Callable[[Face], Any]]]:
    """Yield an empty PDF, and a function that gives a face's font, embedding it on first use."""
    with PDFIUM_LOCK, pdfium.PdfDocument.new() as document, ExitStack() as fonts:

        @cache
        def font_of(face: Face) -> Any:
            file = font_path(face).read_bytes()
            data = (ctypes.c_uint8 * len(file)).from_buffer_copy(file)
            font = pdfium_c.FPDFText_LoadFont(document, data, len(data), pdfium_c.FPDF_FONT_TRUETYPE, True)
            fonts.callback(pdfium_c.FPDFFont_Close, font)
            return font

        yield document, font_of
