"""Opening PDFs and rendering their pages."""

import math
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as pdfium_c

from mazevision.errors import ReadError
from mazevision.formats.limits import MAX_PDF_SIDE, MAX_RENDERED_PIXELS
from mazevision.page import Page

PDFIUM_LOCK = threading.RLock()  # PDFium is not thread-safe, even across documents
POINTS_PER_INCH = 72
VECTOR_DPI = 200  # corridors of 1 mm are 8 pixels wide
SCAN_DPI = (150, 300)  # a scan's own resolution is kept within these; a finer look follows where needed
SCAN_COVER = 0.7  # of the page: an image so large is the page
LONG_SIDE = (1600, 4800)  # pixels: a page's stated size is often arbitrary, a stamp or a poster


@contextmanager
def open_pdf(content: Path | bytes) -> Iterator[pdfium.PdfDocument]:
    with PDFIUM_LOCK:
        try:
            with closing(pdfium.PdfDocument(content)) as document:
                yield document
        except pdfium.PdfiumError as error:
            if error.err_code in (pdfium_c.FPDF_ERR_PASSWORD, pdfium_c.FPDF_ERR_SECURITY):
                raise ReadError("The PDF is password-protected. Save a copy without a password.") from error
            raise ReadError("The PDF is truncated or damaged. Download or save it again.") from error


def count_pdf_pages(content: Path | bytes) -> int:
    with open_pdf(content) as document:
        return len(document)


def render_pdf_page(content: Path | bytes, number: int, zoom: float = 1) -> Page:
    with open_pdf(content) as document:
        width, height = document.get_page_size(number - 1)
        if max(width, height) > MAX_PDF_SIDE:
            raise ReadError(
                f"The page is {width / POINTS_PER_INCH:,.0f} x {height / POINTS_PER_INCH:,.0f} inches, over "
                f"the limit of {MAX_PDF_SIDE // POINTS_PER_INCH} a side. Export it at a smaller size."
            )
        page = document[number - 1]
        fewest, most = (side / max(width, height) for side in LONG_SIDE)
        scale = min(max(_natural_dpi(page) / POINTS_PER_INCH, fewest), most) * zoom
        scale = min(scale, math.sqrt(MAX_RENDERED_PIXELS / (width * height)))
        with closing(page.render(scale=scale)) as bitmap:
            return Page(np.ascontiguousarray(bitmap.to_numpy()), (scale * POINTS_PER_INCH,) * 2)


def _natural_dpi(page: pdfium.PdfPage) -> float:
    for image in page.get_objects(filter=[pdfium_c.FPDF_PAGEOBJ_IMAGE], max_depth=1):
        left, bottom, right, top = image.get_bounds()
        area = (right - left) * (top - bottom)
        if area >= SCAN_COVER * math.prod(page.get_size()):
            dpi = math.sqrt(math.prod(image.get_px_size()) / area) * POINTS_PER_INCH
            return min(max(dpi, SCAN_DPI[0]), SCAN_DPI[1])
    return VECTOR_DPI
