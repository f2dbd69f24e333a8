import base64
from pathlib import Path

import known_maze
import numpy as np
import pytest
from opening import open_page
from PIL import Image

from mazevision import ReadError

PROLOGUE = '\ufeff<?xml version="1.0"?>\n<!-- a maze -->\n<!DOCTYPE svg [<!ENTITY maker "someone">]>\n'


def has_red(path):
    blue, _, red = np.moveaxis(open_page(path).pixels.astype(int), 2, 0)
    return bool((red - blue > 100).any())


def data_url(kind, data):
    return f"data:image/{kind};base64,{base64.b64encode(data).decode()}"


def test_svg_in_millimetres_is_solved_into_a_png(put, solve):
    put("maze.svg", data=PROLOGUE + known_maze.svg(size='width="100mm" height="86mm"'))
    assert solve("maze.svg").records[0]["mazes"][0]["grid"]["tiles"] == known_maze.TILES
    with Image.open("maze.solved.png") as answer:
        assert known_maze.shows_route(answer)


def test_svg_copied_from_a_web_page_needs_no_namespace_or_size(put):
    put("maze.svg", data=known_maze.svg(size="").replace('xmlns="http://www.w3.org/2000/svg"', ""))
    assert open_page("maze.svg").size == (2000, 1720)


def test_embedded_picture_is_drawn(put):
    Image.new("RGB", (8, 8), "red").save("red.png")
    link = data_url("png", Path("red.png").read_bytes())
    put("maze.svg", data=known_maze.svg(f'<image width="99" height="99" xlink:href="{link}"/>'))
    assert has_red("maze.svg")


@pytest.mark.parametrize(
    "element",
    [
        '<image width="99" height="99" href="{path}"/>',
        '<image width="99" height="99" xlink:href="red.png"/>',
        '<image width="99" height="99" href="{nested}"/>',
        '<filter id="f"><feImage href="{path}"/></filter><rect width="99" height="99" filter="url(#f)"/>',
    ],
)
def test_file_that_an_svg_names_is_not_drawn(put, element):
    path = Path("red.png").absolute()
    Image.new("RGB", (8, 8), "red").save(path)
    nested = data_url("svg+xml", known_maze.svg(f'<image width="99" height="99" href="{path}"/>').encode())
    put("maze.svg", data=known_maze.svg(element.format(path=path, nested=nested)))
    assert not has_red("maze.svg")


def test_truncated_svg_is_refused(put):
    put("maze.svg", data=known_maze.svg()[:400])
    with pytest.raises(ReadError, match="truncated"):
        open_page("maze.svg")
