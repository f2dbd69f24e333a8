import io

import numpy as np
import pikepdf
import pytest

from mazevision import UsageError
from mazevision.formats.figure import Box, Figure, Label, Picture
from mazevision.formats.images import embed_page
from mazevision.formats.layout import Sheet
from mazevision.formats.paper import parse_paper
from mazevision.formats.pdf.figures import figures_pdf
from mazevision.maze.page import Page


@pytest.mark.parametrize(
    ("words", "size"),
    [
        ("6x9in", (432, 648)),
        ('8.5" X 11"', (612, 792)),
        ("9 x 6 inches", (648, 432)),
        ("170x240mm", (481.9, 680.3)),
        ("12,7\N{MULTIPLICATION SIGN}25,4 cm", (360, 720)),
        (" Letter", (612, 792)),
    ],
)
def test_paper_is_any_size_as_people_type_it(words, size):
    assert parse_paper(words).size == pytest.approx(size, abs=0.1)


@pytest.mark.parametrize(("words", "message"), [("6x9", "such as 6x9in"), ("6x9mm", "from 70 to 1200 mm")])
def test_a_size_with_no_unit_or_the_wrong_one_is_refused(words, message):
    with pytest.raises(UsageError, match=message):
        parse_paper(words)


def test_the_gutter_lies_at_the_binding():
    odd, even = (Sheet((400, 600), number=number, margin=30, gutter=10).frame for number in (3, 4))
    assert (odd, even) == ((40, 30, 370, 570), (30, 30, 360, 570))


def test_a_pdf_holds_each_picture_and_font_once():
    image = embed_page(Page(np.eye(9, dtype=np.uint8)))
    items = [Picture(image, Box(0, 0, 9, 9)), Picture(image, Box(9, 9, 50, 50)), Label("A", 9, (50, 90), 99)]
    with pikepdf.open(io.BytesIO(figures_pdf([Figure((99, 99), items)] * 3))) as pdf:
        streams = [each for each in pdf.objects if isinstance(each, pikepdf.Stream)]
        assert sum(each.get("/Subtype") == "/Image" for each in streams) == 1
        assert sum("/Length1" in each for each in streams) == 1
