"""Adding routes to PDF pages as vector paths, and gathering pages into one PDF."""

import ctypes
import io
from collections.abc import Iterable, Mapping, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any, Self

import cv2
import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as pdfium_c

from mazevision.formats.atomic import write_atomically
from mazevision.formats.images import encode_image, is_line_art, to_pillow
from mazevision.formats.pdf import PDFIUM_LOCK, POINTS_PER_INCH, open_pdf
from mazevision.formats.pdf_parts import pdf_bytes, stroked_path, turned_to_suit
from mazevision.maze.graph import Points
from mazevision.page import Page
from mazevision.strokes import Overlay

MARGIN = 28  # points: 1 cm, which every printer reaches
TRUSTED_DPI = 100  # less is a camera's or a screen's default, not the size of the paper
PRINTABLE_SIDE = (280, 1250)  # points: from A7 to a little over A3
SHARP_SIDE = 1000  # pixels; viewers blur smaller images, so these are enlarged in whole steps
STROKE_TAG = "mazevision"  # marks our paths, so that an earlier answer key can be told from an input


def marked_pdf(content: Path | bytes, overlays: Mapping[int, Overlay]) -> bytes:
    """The document with only the pages of those numbers, each with its overlay."""
    with open_pdf(content) as document:
        for number in range(len(document), 0, -1):
            if number in overlays:
                _mark(document, number - 1, overlays[number])
            else:
                document.del_page(number - 1)
        return pdf_bytes(document)


def picture_as_pdf(picture: Page, overlay: Overlay) -> bytes:
    """One sheet with the picture at its printed size where that is known, and else fitted to A4."""
    paper, (width, height) = _paper_and_picture_size(picture)
    left, bottom = (paper[0] - width) / 2, (paper[1] - height) / 2
    with PDFIUM_LOCK, closing(pdfium.PdfDocument.new()) as document:
        page = document.new_page(*paper)
        image = _image_object(document, picture)
        image.set_matrix(pdfium.PdfMatrix().scale(width, height).translate(left, bottom))
        page.insert_obj(image)
        corners = np.array([(left, bottom + height), (left + width, bottom + height), (left, bottom)])
        _add_overlay(page, overlay, corners)
        return pdf_bytes(document)


class AnswerKey:
    """One PDF made of pages from many."""

    def __init__(self) -> None:
        with PDFIUM_LOCK:
            self._document = pdfium.PdfDocument.new()

    def add(self, content: Path | bytes, overlays: Mapping[int, Overlay]) -> None:
        with open_pdf(content) as document:
            first = len(self._document)
            self._document.import_pages(document, [number - 1 for number in overlays])
            for index, overlay in enumerate(overlays.values(), first):
                _mark(self._document, index, overlay)

    def write(self, path: Path) -> None:
        with PDFIUM_LOCK:
            write_atomically(path, pdf_bytes(self._document))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with PDFIUM_LOCK:
            self._document.close()


def is_marked_pdf(path: Path) -> bool:
    """Whether we wrote this PDF."""
    with open_pdf(path) as document:
        for index in range(len(document)):
            with closing(document[index]) as page:
                last = pdfium_c.FPDFPage_GetObject(page, pdfium_c.FPDFPage_CountObjects(page) - 1)
                if last and STROKE_TAG in _tags(last):
                    return True
    return False


def _tags(item: Any) -> Iterable[str]:
    for index in range(pdfium_c.FPDFPageObj_CountMarks(item)):
        name, length = (pdfium_c.FPDF_WCHAR * 64)(), ctypes.c_ulong()
        mark = pdfium_c.FPDFPageObj_GetMark(item, index)
        pdfium_c.FPDFPageObjMark_GetName(mark, name, ctypes.sizeof(name), length)
        yield bytes(name).decode("utf-16-le", "replace").rstrip("\0")


def _mark(document: pdfium.PdfDocument, index: int, overlay: Overlay) -> None:
    if overlay.strokes:
        with closing(document[index]) as page:
            width, height = overlay.size
            converter = pdfium.PdfPosConv(page, (0, 0, width, height, 0))  # knows Rotate and CropBox
            corners = [converter.to_page(x, y) for x, y in ((0, 0), (width, 0), (0, height))]
            _add_overlay(page, overlay, np.array(corners))


def _add_overlay(page: pdfium.PdfPage, overlay: Overlay, corners: Points) -> None:
    """`corners` are the top left, top right and bottom left of the overlay's pixels, in page space."""
    axes = (corners[1:] - corners[0]) / np.array(overlay.size)[:, None]
    for stroke in overlay.strokes:
        lines = ((stroke.lines + 0.5) @ axes + corners[0]).tolist()
        path = stroked_path(
            lines, stroke.width * float(np.hypot(*axes.T).min()), stroke.color, stroke.opacity
        )
        pdfium_c.FPDFPageObj_AddMark(path, STROKE_TAG.encode())
        page.insert_obj(pdfium.PdfObject(path, pdf=page.pdf))
    page.gen_content()


def _paper_and_picture_size(picture: Page) -> tuple[Sequence[float], Sequence[float]]:
    size = np.array(picture.size) / (picture.dpi or 1) * POINTS_PER_INCH
    is_trusted = picture.dpi and round(min(picture.dpi)) >= TRUSTED_DPI  # PNG stores 100 as 99.9998
    if is_trusted and PRINTABLE_SIDE[0] < size.max() < PRINTABLE_SIDE[1]:
        return size.tolist(), size.tolist()
    paper = turned_to_suit("a4", *size)
    return paper, (size * ((np.array(paper) - 2 * MARGIN) / size).min()).tolist()


def _image_object(document: pdfium.PdfDocument, picture: Page) -> pdfium.PdfImage:
    image = pdfium.PdfImage.new(document)
    if not is_line_art(to_pillow(picture)):
        image.load_jpeg(io.BytesIO(encode_image(picture, ".jpg")), inline=True)
        return image
    steps = max(SHARP_SIDE // max(picture.size), 1)
    pixels = cv2.resize(picture.pixels, None, fx=steps, fy=steps, interpolation=cv2.INTER_NEAREST)
    image.set_bitmap(pdfium.PdfBitmap.from_pil(to_pillow(Page(pixels))))
    return image
