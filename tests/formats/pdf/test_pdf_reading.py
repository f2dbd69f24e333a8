"""What is rendered of a PDF page, and how finely."""

import io

import known_maze
import numpy as np
import pypdfium2 as pdfium
import pytest
from known_maze import PDF_MAZE, SIZE

from mazevision.formats.source import identify

BOX = f"[0 0 {SIZE[0]} {SIZE[1]}]"


def maze_in_annotation(keys, catalogue):
    """PDFium finds the objects without a cross-reference table."""
    objects = [
        f"<</Type/Catalog/Pages 2 0 R{catalogue}>>",
        "<</Type/Pages/Kids[3 0 R]/Count 1>>",
        f"<</Type/Page/Parent 2 0 R/MediaBox{BOX}/Annots[4 0 R]>>",
        f"<</Type/Annot{keys}/F 4/Rect{BOX}/AP<</N 5 0 R>>>>",
        f"<</Subtype/Form/BBox{BOX}/Length {len(PDF_MAZE)}>>\nstream\n{PDF_MAZE}\nendstream",
    ]
    body = "".join(f"{number} 0 obj\n{text}\nendobj\n" for number, text in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer\n<</Root 1 0 R>>\n%%EOF\n".encode()


@pytest.mark.parametrize(
    ("keys", "catalogue"),
    [
        ("/Subtype/Stamp", ""),
        ("/Subtype/Widget/FT/Btn/Ff 65536/T(picture)", "/AcroForm<</Fields[4 0 R]>>"),
        ("/Subtype/Widget/FT/Btn/Ff 65536/T(picture)", ""),
    ],
    ids=["stamp", "form field", "field whose form was lost in a merge"],
)
def test_a_maze_in_an_annotation_looks_as_it_would_on_the_page(keys, catalogue):
    plain, annotated = (
        identify(data).read_page(zoom=0.25).pixels
        for data in (known_maze.pdf(PDF_MAZE), maze_in_annotation(keys, catalogue))
    )
    assert np.abs(plain.astype(int) - annotated).mean() < 1


def test_a_scan_among_many_other_objects_sets_the_resolution():
    document = pdfium.PdfDocument(known_maze.pdf(PDF_MAZE, page_keys="/MediaBox[0 0 720 720]"))
    page, scan, file = document[0], pdfium.PdfImage.new(document), io.BytesIO()
    scan.set_bitmap(pdfium.PdfBitmap.new_native(1700, 1700, pdfium.raw.FPDFBitmap_Gray))
    scan.set_matrix(pdfium.PdfMatrix().scale(720, 720))
    page.insert_obj(scan)
    page.gen_content()
    document.save(file)
    assert identify(file.getvalue()).read_page().dpi == pytest.approx((170, 170))
