"""The class sheet. The marks are given, so that no test here depends on a verdict."""

import cv2
import numpy as np
import pypdfium2 as pdfium
import pytest
from known_pages.camera import photographed
from known_pages.sheet import KnownPage
from PIL import Image, ImageDraw
from small_class import write_class

import mazevision
from mazevision.batch.job import Outcome
from mazevision.formats.paper import parse_paper
from mazevision.marking.class_sheet import NO_FONT, class_sheet
from mazevision.marking.marks import Mark
from mazevision.marking.pages import Marked
from mazevision.marking.picture import CROSSING_COLOR, FINISHED_COLOR
from mazevision.result import Result


def page_of(name, error=None, **fields):
    return Outcome(Result(name, error=error), made=(Marked(Mark(name, **fields)),))


def words_of(sheet):
    return " ".join(sheet.get_textpage().get_text_range().split())


def places_of(sheet, color):
    pixels = sheet.render(2, rev_byteorder=True).to_numpy()[..., :3].astype(int)
    return np.argwhere(np.abs(pixels - color).max(axis=2) < 30)[:, ::-1] / 2


def test_the_table_has_headings_a_numbered_row_a_pupil_and_what_to_check():
    pages = [
        page_of("ann.JPG", verdict="finished", progress=1),
        page_of("J. Smith", verdict="crossed", progress=0.2, crossings=((1, 1), (2, 2))),
        page_of("cy.png", reason="The line breaks off."),
        page_of("torn.png", error="It is damaged."),
    ]
    table = pdfium.PdfDocument(class_sheet(pages))[0]
    assert words_of(table) == (
        "Class marks 4 mazes: 1 finished, 1 crossed, 1 unsure, 1 not read. No. Pupil Mark How far Notes "
        "1 ann Finished 100% 2 J. Smith Crossed 20% Went through 2 walls. "
        "3 cy Unsure The line breaks off. 4 torn Not read It is damaged. 1"
    )
    assert places_of(table, FINISHED_COLOR)[:, 1].max() < places_of(table, CROSSING_COLOR)[:, 1].min()


@pytest.mark.parametrize("words", ["letter", "70x70mm"])
def test_a_long_list_goes_on_under_the_same_headings_on_any_paper(words):
    paper = parse_paper(words)
    pages = [page_of(f"pupil{number}", reason="Unclear. " * number) for number in range(1, 21)]
    sheets = list(pdfium.PdfDocument(class_sheet(pages, paper)))
    tables = [words_of(sheet) for sheet in sheets[:-4]]
    assert len(tables) > 1 and all("No. Pupil Mark" in each for each in tables)
    assert all(f" {number} pupil{number} " in " ".join(tables) for number in range(1, 21))
    assert np.allclose([sheet.get_size() for sheet in sheets], paper.size, atol=0.1)


def test_names_that_no_font_has_are_told_apart_by_their_numbers(shipped_fonts_only):
    pages = [page_of("王小明.jpg", verdict="finished"), page_of("李小龙.jpg", verdict="blank")]
    table, pictures = map(words_of, pdfium.PdfDocument(class_sheet(pages)))
    assert NO_FONT in table
    assert "1 Finished" in table and "2 Blank" in table and "1 Finished 2 Blank" in pictures


def test_a_sideways_photo_is_upright_cropped_and_white_with_the_pupils_name():
    wall = write_class(ann="crossed")
    page = Image.open("class/ann.png").convert("RGB")
    ImageDraw.Draw(page).line((220, 30, 320, 30), "green", 4)  # for the name
    photo = photographed(KnownPage(np.asarray(page), []), seed=1).pixels
    Image.fromarray(np.rot90(photo)).save("class/ann.png")
    mazevision.mark("class", puzzle="blank.png", save="marks.pdf", jobs=1)
    sheet = pdfium.PdfDocument("marks.pdf")[1]
    [image] = sheet.get_objects([pdfium.raw.FPDF_PAGEOBJ_IMAGE])
    pixels = np.asarray(image.get_bitmap().to_pil().convert("RGB")).astype(int)
    assert np.mean(pixels.min(axis=2) > 240) > 0.7 and np.mean(pixels[..., 0] - pixels[..., 2] > 30) < 0.01

    x, y, width, height = cv2.boundingRect(
        (pixels[..., 1] - pixels[..., ::2].max(axis=2) > 40).view(np.uint8)
    )
    scale = width / 100
    assert height < width / 10 and pixels.shape[1] / scale < 400
    left, _, right, top = image.get_bounds()
    ring = places_of(sheet, CROSSING_COLOR)
    ring = ring[ring[:, 1] > sheet.get_height() - top]
    middle = (ring.min(axis=0) + ring.max(axis=0)) / 2 - (left, sheet.get_height() - top)
    on_picture = middle * pixels.shape[1] / (right - left)
    assert (on_picture - (x, y)) / scale + (220, 28) == pytest.approx(wall, abs=20)
