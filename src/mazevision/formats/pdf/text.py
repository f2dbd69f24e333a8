"""Text on PDF pages, in the shipped font. It is embedded, which print shops ask for."""

import ctypes
import unicodedata
from typing import Any, Literal

import pypdfium2 as pdfium
import pypdfium2.raw as pdfium_c

from mazevision.formats.font import font_bytes
from mazevision.maze.figure import Command
from mazevision.maze.solution import Point

NO_CHARACTER = "\uffff"  # no font has it, so it shows the glyph that stands for a missing one
STEP_NAMES: dict[int, Literal["M", "L", "C"]] = {
    pdfium_c.FPDF_SEGMENT_MOVETO: "M",
    pdfium_c.FPDF_SEGMENT_LINETO: "L",
    pdfium_c.FPDF_SEGMENT_BEZIERTO: "C",
}


class EmbeddedFont:
    """Make one for each document, and close it first."""

    def __init__(self, document: pdfium.PdfDocument) -> None:
        data = (ctypes.c_uint8 * len(font_bytes())).from_buffer_copy(font_bytes())
        self._document = document
        self._font = pdfium_c.FPDFText_LoadFont(document, data, len(data), pdfium_c.FPDF_FONT_TRUETYPE, True)

    def can_set(self, letter: str) -> bool:
        """Lines are set from left to right, so Hebrew is out although the font has it."""
        if not letter.isprintable() or unicodedata.bidirectional(letter) in ("R", "AL"):
            return False
        return self._glyph(letter) != self._glyph(NO_CHARACTER)

    def line(self, text: str, size: float, middle: Point, room: float) -> Any:
        """A page object, centred on a point of its baseline and shrunk if it is wider than `room`."""
        item = pdfium_c.FPDFPageObj_CreateTextObj(self._document, self._font, size)
        units = (text + "\0").encode("utf-16-le")
        pdfium_c.FPDFText_SetText(item, (ctypes.c_ushort * (len(units) // 2)).from_buffer_copy(units))
        left, _, right, _ = bounds = [ctypes.c_float() for _ in range(4)]
        pdfium_c.FPDFPageObj_GetBounds(item, *bounds)
        scale = room / max(right.value - left.value, room)
        x = middle[0] - scale * (left.value + right.value) / 2
        pdfium_c.FPDFPageObj_Transform(item, scale, 0, 0, scale, x, middle[1])
        return item

    def outline(self, text: str) -> tuple[list[Command], float]:
        """Return the steps that draw the text at size 1, with y down from its baseline, and its width."""
        steps: list[Command] = []
        left, x, y = 0.0, ctypes.c_float(), ctypes.c_float()
        for letter in text:
            width, count = self._glyph(letter)
            path = pdfium_c.FPDFFont_GetGlyphPath(self._font, ord(letter), 1)
            for index in range(count):
                segment = pdfium_c.FPDFGlyphPath_GetGlyphPathSegment(path, index)
                pdfium_c.FPDFPathSegment_GetPoint(segment, x, y)
                name = STEP_NAMES[pdfium_c.FPDFPathSegment_GetType(segment)]
                if not (
                    name == "C" == steps[-1][0] and len(steps[-1][1]) < 6
                ):  # a curve comes as three points
                    steps.append((name, []))
                steps[-1][1].extend((left + x.value, -y.value))
            left += width
        return steps, left

    def close(self) -> None:
        pdfium_c.FPDFFont_Close(self._font)

    def _glyph(self, letter: str) -> tuple[float, int]:
        """Its width and the number of pieces in its outline."""
        width = ctypes.c_float()
        pdfium_c.FPDFFont_GetGlyphWidth(self._font, ord(letter), 1, width)
        outline = pdfium_c.FPDFFont_GetGlyphPath(self._font, ord(letter), 1)
        return width.value, pdfium_c.FPDFGlyphPath_CountGlyphSegments(outline)
