import numpy as np
import pytest

import mazevision

COLOURS = {
    "#": (0, 0, 0),
    " ": (255, 255, 255),
    "g": (0, 170, 60),
    "r": (230, 30, 30),
    "B": (0, 95, 255),
    "b": (181, 221, 255),
}


def tiles_pictured(text, **options):
    pixels = np.asarray(mazevision.solve(text, **options).picture())
    tile = len(pixels) // text.count(b"\n")
    names = {colour: name for name, colour in COLOURS.items()}
    middles = pixels[tile // 2 :: tile, tile // 2 :: tile].tolist()
    return ["".join(names[tuple(pixel)] for pixel in row) for row in middles]


@pytest.mark.parametrize(("explored", "middle"), [(False, "#  gBBr  #"), (True, "#bbgBBr  #")])
def test_walls_are_black_and_the_route_is_blue_from_green_to_red(explored, middle):
    rows = tiles_pictured(b"##########\n#  S  E  #\n##########\n", explored=explored)
    assert rows == ["##########", middle, "##########"]


@pytest.mark.parametrize(("row", "pictured"), [(b"S       E#", "gBB     r#"), (b"#S       E", "#gBB      ")])
def test_a_hint_marks_the_finish_only_where_no_opening_shows_it(row, pictured):
    assert tiles_pictured(b"##########\n" + row + b"\n##########\n", hint=33)[1] == pictured
