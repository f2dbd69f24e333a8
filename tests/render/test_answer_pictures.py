"""What the picture shows of a dense page, and of a maze with no route."""

import re
from pathlib import Path

import known_maze
import numpy as np
import pypdfium2 as pdfium
import pytest
from known_maze import MARGIN, PITCH, ROWS, is_coloured
from PIL import Image

import mazevision
from mazevision.formats.images import to_pillow
from mazevision.formats.source import identify

SEAL = MARGIN + ROWS // 2 * PITCH  # how far down the sealed maze is cut in two


@pytest.mark.parametrize(("block", "times"), [(1, 8), (3, 3), (6, 1)])
def test_dense_page_is_enlarged_and_its_record_keeps_the_pages_pixels(block, times):
    floor = np.pad(~known_maze.WALLS, 2, constant_values=True).repeat(block, axis=0).repeat(block, axis=1)
    Image.fromarray(floor).save("page.png", dpi=(100, 100))
    result = mazevision.solve("page.png")
    picture, tile = result.picture(), block * times
    assert result.size == floor.shape[::-1]
    assert picture.size == tuple(times * side for side in result.size)
    assert picture.info["dpi"][0] == pytest.approx(100 * times, rel=0.01)
    assert np.allclose(result.mazes[0].start, np.array([3.5, 2.5]) * block - 0.5, atol=block / 2)
    cells = np.array(known_maze.ROUTE_CELLS)
    coloured = is_coloured(picture).reshape(len(floor) // block, tile, -1, tile).sum(axis=(1, 3))[2:-2, 2:-2]
    assert coloured[tuple((cells[1:] + cells[:-1] + 1).T)].min() >= 3 * tile
    assert not coloured[known_maze.WALLS].any()


@pytest.mark.parametrize("suffix", [".png", ".pdf", ".svg"])
def test_no_route_shows_what_each_end_reaches_in_every_format(suffix):
    result = mazevision.solve(known_maze.picture(sealed=True))
    result.save(f"answer{suffix}")
    assert result.mazes[0].blocked_at[1] == pytest.approx(SEAL, abs=2)
    pixels = np.asarray(to_pillow(identify(Path(f"answer{suffix}")).read_page()).convert("RGB")).astype(int)
    red, green, _ = np.moveaxis(pixels, 2, 0)
    start_side, end_side = (np.nonzero(tint > 45)[0] for tint in (green - red, red - green))
    assert min(len(start_side), len(end_side)) > 0.03 * red.size
    assert start_side.max() < end_side.min()
    if suffix == ".svg":
        assert re.search('id="doubts".*NO ROUTE FOUND', Path("answer.svg").read_text(), re.DOTALL)
    if suffix == ".pdf":
        with pdfium.PdfDocument("answer.pdf") as document:
            assert "check the ringed places" in document[0].get_textpage().get_text_range()


def test_text_maze_with_no_route_has_both_sides_tinted_and_its_wall_ringed():
    result = mazevision.solve(b"#########\n#S  #  E#\n#########\n")
    pixels = np.asarray(result.picture()).astype(int)
    tile = pixels.shape[1] // 9
    (red, green, _), (far_red, far_green, _) = pixels[tile + 2, [2 * tile + 2, 6 * tile + 2]]
    assert result.to_dict()["mazes"][0]["blocked_at"] == [4, 1]
    assert green > red and far_red > far_green
    assert pixels[tile : 2 * tile, 4 * tile : 5 * tile].max() == 255


@pytest.mark.parametrize("seed", range(12))
def test_opening_the_wall_that_is_named_gives_a_route(seed):
    grid = mazevision.generate(6, 7, seed=seed).grid
    row, col = grid.route[2 + seed]
    text, block = "\n".join(grid.tiles).encode(), (col, row)
    wall = mazevision.solve(text, block=block).mazes[0].blocked_at
    tiles = [list(line) for line in grid.tiles]
    tiles[row][col] = "#"
    assert mazevision.solve("\n".join(map("".join, tiles)).encode(), open=wall).solved
