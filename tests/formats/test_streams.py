import io
import sys

import known_maze
import pillow_heif
import pytest
from PIL import Image

from mazevision import ReadError
from mazevision.formats.source import identify

pillow_heif.register_heif_opener()
KINDS = ["PNG", "JPEG", "MPO", "GIF", "WEBP", "BMP", "TIFF", "AVIF", "HEIF", "PPM", "JPEG2000", "PDF", "SVG"]


def one(kind):
    if kind in ("PDF", "SVG"):
        return known_maze.pdf(known_maze.PDF_MAZE) if kind == "PDF" else known_maze.svg().encode()
    picture, file = known_maze.picture().reduce(4), io.BytesIO()
    previews = {"save_all": True, "append_images": [picture.reduce(2)] * 2} if kind == "MPO" else {}
    picture.save(file, kind, **previews)
    return file.getvalue()


@pytest.mark.parametrize("kind", KINDS)
def test_one_picture_is_read_and_a_second_after_it_is_not_passed_over(kind):
    data = one(kind)
    assert min(identify(data).read_page(zoom=0.1).size) > 50
    for second in [data] if kind == "SVG" else [data, one("PNG")]:
        with pytest.raises(ReadError, match="several pictures"):
            identify(data + second).read_page()


def test_a_photo_with_thumbnails_and_a_trailer_is_one_picture():
    file = io.BytesIO()
    Image.new("RGB", (60, 50)).save(file, "JPEG", comment=one("JPEG") * 2)
    assert identify(file.getvalue() + b"notes of a camera").read_page().size == (60, 50)


def test_several_pictures_on_standard_input_get_an_error_record(solve, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(one("PNG") * 2)))
    run = solve("-")
    assert run.status == 3
    assert "several pictures" in run.records[0]["error"]
