import numpy as np
import pytest

import mazevision

NAMES = {
    (0, 0, 0): "#",
    (255, 255, 255): " ",
    (0, 170, 60): "g",
    (230, 30, 30): "r",
    (0, 80, 255): "B",
    (175, 220, 255): "b",
}


@pytest.mark.parametrize(("explored", "middle"), [(False, "#  gBBr  #"), (True, "#bbgBBr  #")])
def test_walls_are_black_and_the_route_is_blue_from_green_to_red(explored, middle):
    pixels = np.asarray(
        mazevision.solve(b"##########\n#  S  E  #\n##########\n", explored=explored).picture()
    )
    tile = len(pixels) // 3
    rows = ["".join(NAMES[tuple(pixel)] for pixel in row) for row in pixels[::tile, ::tile].tolist()]
    assert rows == ["##########", middle, "##########"]
