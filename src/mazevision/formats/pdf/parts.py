"""Saving a PDFium document."""

import io

import pypdfium2 as pdfium

from mazevision.errors import WriteError


def pdf_bytes(document: pdfium.PdfDocument) -> bytes:
    # PDFium writes through a C callback, which would swallow a full disk; memory has none.
    file = io.BytesIO()
    try:
        document.save(file)
    except pdfium.PdfiumError as error:
        raise WriteError("The PDF could not be put together. Write pictures instead.") from error
    return file.getvalue()
