import io
from pathlib import Path
from xml.etree import ElementTree

import known_maze
import numpy as np
import pytest
import resvg_py
from PIL import Image
from scipy.ndimage import center_of_mass
from serving import chromium, find_browser

import mazevision
from mazevision.formats.figure import Figure, Label
from mazevision.formats.svg_writing import figure_svg

SVG = "{http://www.w3.org/2000/svg}"
LABEL = "{http://www.inkscape.org/namespaces/inkscape}label"


def layers_of(path):
    return {layer.get(LABEL): layer for layer in ElementTree.parse(path).getroot()}


def rendered(path):
    png = resvg_py.svg_to_bytes(
        svg_string=Path(path).read_text(encoding="utf-8"), dpi=96, skip_system_fonts=True
    )
    return Image.open(io.BytesIO(bytes(png))).convert("RGB")


def test_an_answer_is_the_page_at_its_own_size_with_the_route_as_one_path(solve):
    known_maze.picture().save("page.png", dpi=(254, 254))
    assert solve("page.png", "-o", "answer.svg").status == 0
    root, layers = ElementTree.parse("answer.svg").getroot(), layers_of("answer.svg")
    assert [float(root.get(side)[:-2]) for side in ("width", "height")] == [
        side / 10 for side in known_maze.SIZE
    ]
    assert root.get("width").endswith("mm") and list(layers) == ["page", "route", "ends"]
    assert len(list(layers["route"].iter(f"{SVG}path"))) == 1
    assert known_maze.shows_route(rendered("answer.svg"))


def test_an_answer_with_no_route_says_so(solve):
    known_maze.picture(sealed=True).save("page.png")
    solve("page.png", "-o", "answer.svg")
    assert "NO ROUTE" in "".join(layers_of("answer.svg")["warning"].itertext())


def test_a_text_answer_has_its_walls_as_vectors(solve, put):
    put("maze.txt", data=known_maze.TEXT)
    assert solve("maze.txt", "-o", "answer.svg").status == 0
    assert list(layers_of("answer.svg")) == ["paper", "route", "walls", "ends"]


def test_a_title_stays_text():
    mazevision.generate_files("maze.svg", 4, 4, title='<script>&"é')
    assert "".join(layers_of("maze.svg")["title"].itertext()).strip() == '<script>&"é'


def test_words_need_no_font_and_lie_where_a_png_has_them():
    for name in ("maze.svg", "maze.png"):
        mazevision.generate_files(name, 4, 4, seed=1, title="Λαβύρινθος № 8")
    shown = rendered("maze.svg")
    expected = Image.open("maze.png").convert("RGB").resize(shown.size)
    ink, expected_ink = (np.argwhere(np.array(each)[:100, :, 0] < 128) for each in (shown, expected))
    assert len(ink) == pytest.approx(len(expected_ink), rel=0.15)
    for measure in (np.min, np.max):
        assert measure(ink, axis=0) == pytest.approx(measure(expected_ink, axis=0), abs=2)
    middle, expected_middle = (center_of_mass(255 - np.array(each)[:100, :, 0]) for each in (shown, expected))
    assert middle == pytest.approx(expected_middle, abs=1)


def test_words_that_the_font_lacks_are_left_to_the_viewers_fonts():
    figure = Figure((99, 99), [Label("迷路", 9, (50, 50), 99)])
    assert ElementTree.fromstring(figure_svg(figure)).find(f".//{SVG}text").text == "迷路"


@pytest.mark.skipif(not find_browser(), reason="comparing two renderers of SVG needs Chromium on PATH")
def test_chromium_and_resvg_show_the_same(put):
    put("page.png")
    mazevision.solve("page.png").save("answer.svg")
    mazevision.redraw("page.png", solution=True, color="blue").save("clean.svg")
    mazevision.generate_files("round.svg", 9, shape="round", seed=1)
    with chromium() as browser:
        for name in ("answer.svg", "clean.svg", "round.svg"):
            expected = rendered(name)
            tab = browser.new_page(viewport=dict(zip(("width", "height"), expected.size, strict=True)))
            tab.goto(Path(name).absolute().as_uri())
            shown = Image.open(io.BytesIO(tab.screenshot())).convert("RGB")
            differs = np.abs(np.array(shown, int) - np.array(expected)).max(axis=2) > 128
            assert differs.sum() < 0.05 * (np.array(expected).min(axis=2) < 128).sum(), name
