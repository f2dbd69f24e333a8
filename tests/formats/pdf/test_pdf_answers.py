"""A route must show on any ordinary PDF, and the page must be kept, in PDFium and in a second renderer."""

import io
import shutil
import subprocess

import numpy as np
import pikepdf
import pypdfium2 as pdfium
import pytest
from known_maze import PDF_COVER, PDF_MAZE, SIZE, is_coloured, pdf, shows_route, wall_lines
from pikepdf import Array, Dictionary, Name
from PIL import Image

import mazevision

BOX = [0, 0, *SIZE]
TITLE = "BT /F 20 Tf 100 315 Td (Title here) Tj ET"


def with_pdfium(path):
    with pdfium.PdfDocument(path) as document:
        document.init_forms()
        return document[0].render().to_pil().convert("RGB")


def with_poppler(path):
    if not shutil.which("pdftoppm"):
        pytest.skip("needs pdftoppm, from Poppler")
    line = ["pdftoppm", "-r", "72", "-cropbox", "-singlefile", "-png", path]
    return Image.open(io.BytesIO(subprocess.run(line, capture_output=True, check=True).stdout))


def borrow_a_font(document, page):
    form = document.make_stream(TITLE.encode(), Subtype=Name.Form, BBox=BOX)
    page.Resources.XObject = Dictionary(X=form)


def hide_a_layer(document, page):
    layer = document.make_indirect(Dictionary(Type=Name.OCG, Name="answers"))
    document.Root.OCProperties = Dictionary(OCGs=[layer], D=Dictionary(OFF=[layer]))
    page.Resources.Properties = Dictionary(L=layer)


def put_in_a_stamp(document, page):
    content = f"1 g 0 0 {SIZE[0]} {SIZE[1]} re f {PDF_MAZE}".encode()
    looks = Dictionary(N=document.make_stream(content, Subtype=Name.Form, BBox=BOX))
    page.Annots = Array([document.make_indirect(Dictionary(Subtype=Name.Stamp, F=4, Rect=BOX, AP=looks))])


def put_in_a_button(document, page):
    put_in_a_stamp(document, page)
    button = page.Annots[0]
    button.Subtype, button.FT, button.Ff, button.T = Name.Widget, Name.Btn, 1 << 16, "picture"
    document.Root.AcroForm = Dictionary(Fields=[button])


def draw_as_bare_annotations(document, page):
    """The walls are lines and ink that leave their looks to the viewer."""
    page.Annots = Array()
    for index, (x0, y0, x1, y1) in enumerate(wall_lines()):
        ends = [x0, SIZE[1] - y0, x1, SIZE[1] - y1]
        shapes = {"/Line": {"L": ends}, "/PolyLine": {"Vertices": ends}, "/Ink": {"InkList": [ends]}}
        kind, shape = list(shapes.items())[index % 3]
        box = [x0 - 3, ends[3] - 3, x1 + 3, ends[1] + 3]
        wall = Dictionary(Subtype=Name(kind), F=4, Rect=box, C=[0, 0, 0], BS=Dictionary(W=3), **shape)
        page.Annots.append(document.make_indirect(wall))


def tag(document, page):
    page.StructParents = 0


KINDS = {
    "tagged": (f"{PDF_MAZE} q /P <</MCID 0>> BDC q 0 0 5 5 re W n", tag),
    "tagged, closing too much": (f"{PDF_MAZE} Q Q 0 0 5 5 re W n", tag),
    "bare annotations": ("", draw_as_bare_annotations),
    "clip": (f"{PDF_MAZE} q 0 0 5 5 re W n", None),
    "dash": (f"{PDF_MAZE} [1 30] 0 d", None),
    "font set early": (f"BT /F 20 Tf ET BT 100 315 Td (Title here) Tj ET {PDF_MAZE}", None),
    "borrowed font": (f"/X Do {PDF_MAZE}", borrow_a_font),
    "hidden layer": (f"/OC /L BDC q 1 0 0 rg 0 0 400 300 re f Q EMC {PDF_MAZE}", hide_a_layer),
    "stamp": ("", put_in_a_stamp),
    "button": ("", put_in_a_button),
}


@pytest.fixture(scope="module", params=KINDS)
def answers(request, tmp_path_factory):
    """A folder with the page, its answer, a key that gathers it and a key on A4."""
    folder, (content, change) = tmp_path_factory.mktemp("pdf"), KINDS[request.param]
    (folder / "in").mkdir()
    with pikepdf.open(io.BytesIO(pdf(content))) as document:
        if change:
            change(document, document.pages[0].obj)
        document.save(folder / "in/page.pdf")
    mazevision.solve(folder / "in/page.pdf").save(folder / "alone.pdf")
    for name, paper in (("key.pdf", None), ("a4.pdf", "a4")):
        list(mazevision.solve_many(folder / "in", save=folder / name, paper=paper, jobs=1))
    return folder


@pytest.mark.parametrize("render", [with_pdfium, with_poppler])
def test_route_shows_and_the_rest_of_the_page_is_as_it_was(answers, render):
    before = np.asarray(render(answers / "in/page.pdf").convert("L"), int)
    for name in ("alone.pdf", "key.pdf"):
        picture = render(answers / name).crop(BOX)
        assert shows_route(picture)
        assert is_coloured(picture).mean() < 0.1
        assert np.asarray(picture.convert("L"))[before < 100].max() < 130


@pytest.mark.parametrize("render", [with_pdfium, with_poppler])
def test_route_and_walls_show_on_a_sheet_of_paper(answers, render):
    sheet = render(answers / "a4.pdf")
    top = 28 + 24  # below the margin and the title
    height = sheet.height - top - 15 - 20 - 28  # above the caption, the sheet's number and the margin
    width = height * SIZE[0] / SIZE[1]
    picture = sheet.crop(((sheet.width - width) / 2, top, (sheet.width + width) / 2, top + height))
    assert shows_route(picture)
    assert 0.03 < np.mean(np.asarray(picture).max(axis=2) < 100) < 0.15


def test_annotations_and_layers_are_kept(answers):
    def extras(name):
        with pikepdf.open(answers / name) as document:
            layers = document.Root.get("/OCProperties", {}).get("/D", {}).get("/OFF", [])
            kinds = [str(each.Subtype) for each in document.pages[0].obj.get("/Annots", [])]
            return [str(layer.Name) for layer in layers], kinds[:1]

    assert extras("in/page.pdf") == extras("alone.pdf") == extras("key.pdf")


@pytest.mark.parametrize(
    ("keys", "turn", "top"),
    [
        (f"/MediaBox[0 0 {SIZE[0]} {SIZE[1]}]/Rotate 90.0", 90, 0),
        (f"/MediaBox[{SIZE[0]} {SIZE[1]} 0 0]/CropBox[0 0 0 0]/Rotate -100", 270, 0),
        ("/MediaBox[0 0 0 0]", 0, 792 - SIZE[1]),
        ("", 0, 792 - SIZE[1]),
    ],
)
def test_route_lies_on_the_maze_where_the_page_is_malformed(put, solve, keys, turn, top):
    put("page.pdf", data=pdf(PDF_MAZE, page_keys=keys))
    assert solve("page.pdf").status == 0
    for render in (with_pdfium, with_poppler):
        upright = render("page.solved.pdf").rotate(turn, expand=True)
        assert shows_route(upright.crop((0, top, SIZE[0], top + SIZE[1])))


def test_book_keeps_its_bookmarks_and_a_page_that_could_not_be_read(put, solve):
    with pikepdf.open(io.BytesIO(pdf(PDF_COVER, PDF_MAZE))) as document:
        document.pages[0].MediaBox = [0, 0, 20000, 500]
        with document.open_outline() as outline:
            outline.root.append(pikepdf.OutlineItem("Mazes", 1))
        document.save("book.pdf")
    assert solve("book.pdf").status == 3
    with pdfium.PdfDocument("book.solved.pdf") as answer:
        assert [mark.get_dest().get_index() for mark in answer.get_toc()] == [1]
        words = answer[0].get_textpage().get_text_range()
    assert "Puzzle book" in words and "NOT READ" in words
