"""What answer keys and generated sheets are both made of: paper, stroked paths, and the saved file."""

import io
from collections.abc import Sequence
from typing import Any, Literal

import pypdfium2 as pdfium
import pypdfium2.raw as pdfium_c

from mazevision.errors import WriteError
from mazevision.maze.strokes import Color

Paper = Literal["a4", "letter"]
Polyline = Sequence[Sequence[float]]

PAPERS: dict[Paper, tuple[float, float]] = {"a4": (595.28, 841.89), "letter": (612, 792)}  # points


def turned_to_suit(paper: Paper, width: float, height: float) -> tuple[float, float]:
    """The paper's width and height, sideways for something that is wider than tall."""
    short, long = PAPERS[paper]
    return (long, short) if width > height else (short, long)


def stroked_path(
    lines: Sequence[Polyline],
    width: float,
    color: Color = (0, 0, 0),
    *,
    square_ends: bool = False,
) -> Any:
    path = pdfium_c.FPDFPageObj_CreateNewPath(*lines[0][0])
    for index, (first, *rest) in enumerate(lines):
        if index:
            pdfium_c.FPDFPath_MoveTo(path, *first)
        for point in rest:
            pdfium_c.FPDFPath_LineTo(path, *point)
    cap = pdfium_c.FPDF_LINECAP_PROJECTING_SQUARE if square_ends else pdfium_c.FPDF_LINECAP_ROUND
    pdfium_c.FPDFPageObj_SetStrokeColor(path, *color, 255)
    pdfium_c.FPDFPageObj_SetStrokeWidth(path, width)
    pdfium_c.FPDFPageObj_SetLineCap(path, cap)
    pdfium_c.FPDFPageObj_SetLineJoin(path, pdfium_c.FPDF_LINEJOIN_ROUND)
    pdfium_c.FPDFPath_SetDrawMode(path, pdfium_c.FPDF_FILLMODE_NONE, True)
    return path


def pdf_bytes(document: pdfium.PdfDocument) -> bytes:
    # PDFium writes through a C callback, which would swallow a full disk; memory has none.
    file = io.BytesIO()
    try:
        document.save(file)
    except pdfium.PdfiumError as error:
        raise WriteError("The PDF could not be put together. Write pictures instead.") from error
    return file.getvalue()
