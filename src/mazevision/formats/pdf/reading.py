"""Opening, rendering and saving PDFs with PDFium."""

import io
import math
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as pdfium_c

from mazevision.errors import ReadError, WriteError
from mazevision.formats.figure import POINTS_PER_INCH
from mazevision.formats.limits import MAX_PDF_SIDE, MAX_RENDERED_PIXELS
from mazevision.maze.page import Page

PDFIUM_LOCK = threading.RLock()  # PDFium is not thread-safe, even across documents
VECTOR_DPI = 200  # corridors of 1 mm are 8 pixels wide
SCAN_DPI = (150, 300)  # a scan's own resolution is kept within these; a finer look follows where needed
SCAN_COVER = 0.7  # of the page: an image so large is the page
LONG_SIDE = (1600, 4800)  # pixels: a page's stated size is often arbitrary, a stamp or a poster
LINES = (pdfium_c.FPDF_ANNOT_LINE, pdfium_c.FPDF_ANNOT_POLYLINE, pdfium_c.FPDF_ANNOT_POLYGON)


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


def pdf_bytes(document: pdfium.PdfDocument) -> bytes:
    # PDFium writes through a C callback, which would swallow a full disk; memory has none.
    file = io.BytesIO()
    try:
        document.save(file)
    except pdfium.PdfiumError as error:
        raise WriteError("The PDF could not be put together. Write pictures instead.") from error
    return file.getvalue()


def count_pdf_pages(content: Path | bytes) -> int:
    with open_pdf(content) as document:
        return len(document)


def render_pdf_page(content: Path | bytes, number: int, zoom: float = 1) -> Page:
    with open_pdf(content) as document:
        _show_form_fields(document)
        _check_size(*document.get_page_size(number - 1))
        if not _has_bare_lines(page := document[number - 1]):
            return _render(page, zoom)
    with open_pdf(_with_lines_as_ink(content)) as document:
        _show_form_fields(document)
        return _render(document[number - 1], zoom)


def with_appearances(content: Path | bytes) -> bytes:
    """Return the PDF with an appearance stream for each annotation that PDFium can make one for."""
    with open_pdf(_with_lines_as_ink(content)) as document:
        _show_form_fields(document)
        for page in document:
            if pdfium_c.FPDFPage_GetAnnotCount(page):
                page.render(scale=1 / max(*page.get_size(), 1))  # it makes them as it first draws
            page.close()
        return pdf_bytes(document)


def _with_lines_as_ink(content: Path | bytes) -> bytes:
    """Return the PDF with its bare line annotations as ink annotations, which PDFium can draw."""
    import pikepdf  # slow to import, and few files need it

    from mazevision.formats.pdf.annotations import convert_lines_to_ink

    with open_pdf(content) as document, pikepdf.open(io.BytesIO(pdf_bytes(document))) as pdf:
        convert_lines_to_ink(pdf)
        pdf.save(inked := io.BytesIO())
    return inked.getvalue()


def _check_size(width: float, height: float) -> None:
    if max(width, height) > MAX_PDF_SIDE:
        raise ReadError(
            f"The page is {width / POINTS_PER_INCH:,.0f} x {height / POINTS_PER_INCH:,.0f} inches, over "
            f"the limit of {MAX_PDF_SIDE // POINTS_PER_INCH} a side. Export it at a smaller size."
        )
    if not width * height:
        raise ReadError("The page is cropped to nothing. Remove its crop box, or export it again.")


def _render(page: pdfium.PdfPage, zoom: float) -> Page:
    width, height = page.get_size()
    fewest, most = (side / max(width, height) for side in LONG_SIDE)
    scale = min(max(_natural_dpi(page) / POINTS_PER_INCH, fewest), most) * zoom
    scale = min(scale, math.sqrt(MAX_RENDERED_PIXELS / (width * height)))
    with closing(page.render(scale=scale)) as bitmap:
        return Page(np.ascontiguousarray(bitmap.to_numpy()), (scale * POINTS_PER_INCH,) * 2)


def _has_bare_lines(page: pdfium.PdfPage) -> bool:
    """Return whether there are line annotations with no appearance, which PDFium would leave out."""
    for index in range(pdfium_c.FPDFPage_GetAnnotCount(page)):
        annotation = pdfium_c.FPDFPage_GetAnnot(page, index)
        is_line = pdfium_c.FPDFAnnot_GetSubtype(annotation) in LINES
        is_bare = is_line and not pdfium_c.FPDFAnnot_HasKey(annotation, b"AP")
        pdfium_c.FPDFPage_CloseAnnot(annotation)
        if is_bare:
            return True
    return False


def _show_form_fields(document: pdfium.PdfDocument) -> None:
    """Make PDFium draw the document's form fields. This has to come before any page is loaded."""
    # pypdfium2 skips that where the catalogue lists no form, but merging files leaves such fields behind.
    document.get_formtype = lambda: pdfium_c.FORMTYPE_ACRO_FORM
    document.init_forms()
    pdfium_c.FPDF_RemoveFormFieldHighlight(document.formenv)  # a tint for screens, and no part of the page


def _natural_dpi(page: pdfium.PdfPage) -> float:
    """Return the resolution to render the page at: a scan's own, or else VECTOR_DPI."""
    for image in _images(page):
        left, bottom, right, top = image.get_bounds()
        area = (right - left) * (top - bottom)
        if area >= SCAN_COVER * math.prod(page.get_size()):
            dpi = math.sqrt(math.prod(image.get_px_size()) / area) * POINTS_PER_INCH
            return min(max(dpi, SCAN_DPI[0]), SCAN_DPI[1])
    return VECTOR_DPI


def _images(page: pdfium.PdfPage) -> Iterator[pdfium.PdfImage]:
    """Yield the page's images. `get_objects` would wrap each of a dense maze's many thousand walls."""
    raw_page = page.raw
    for index in range(pdfium_c.FPDFPage_CountObjects(raw_page)):
        raw = pdfium_c.FPDFPage_GetObject(raw_page, index)
        if pdfium_c.FPDFPageObj_GetType(raw) == pdfium_c.FPDF_PAGEOBJ_IMAGE:
            yield pdfium.PdfObject(raw, page=page, pdf=page.pdf)
