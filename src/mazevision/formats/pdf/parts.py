"""What answer keys and generated sheets are both made of: paper, and the saved file."""

import io
from typing import Literal

import pypdfium2 as pdfium

from mazevision.errors import WriteError

Paper = Literal["a4", "letter"]

PAPERS: dict[Paper, tuple[float, float]] = {"a4": (595.28, 841.89), "letter": (612, 792)}  # points


def turned_to_suit(paper: Paper, width: float, height: float) -> tuple[float, float]:
    """The paper's width and height, sideways for something that is wider than tall."""
    short, long = PAPERS[paper]
    return (long, short) if width > height else (short, long)


def pdf_bytes(document: pdfium.PdfDocument) -> bytes:
    # PDFium writes through a C callback, which would swallow a full disk; memory has none.
    file = io.BytesIO()
    try:
        document.save(file)
    except pdfium.PdfiumError as error:
        raise WriteError("The PDF could not be put together. Write pictures instead.") from error
    return file.getvalue()
