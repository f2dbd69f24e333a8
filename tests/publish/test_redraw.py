"""Pages from the tests' own generator, redrawn and solved again."""

import re
from pathlib import Path
from xml.etree import ElementTree

import known_maze
import numpy as np
import pytest
from known_pages import kinds, plans
from known_pages.camera import photographed
from known_pages.sheet import Sheet
from PIL import ImageDraw

import mazevision

SVG = "{http://www.w3.org/2000/svg}"


def steps_of_walls(svg):
    """Each command of the walls' path, with its numbers."""
    path = ElementTree.fromstring(svg).findall(f"{SVG}g[@id='walls']/{SVG}path")[-1].get("d")
    return [
        (name, np.array(numbers.split(), float)) for name, numbers in re.findall(r"([MLCZ])([^MLCZ]*)", path)
    ]


def straight_walls(svg):
    steps = steps_of_walls(svg)
    return np.array([end - steps[at - 1][1][-2:] for at, (name, end) in enumerate(steps) if name == "L"])


def only_maze(source, **options):
    (maze,) = mazevision.solve(source, **options).mazes
    return maze


def test_a_crooked_photo_of_a_grid_becomes_exact_lines_with_the_same_walls():
    sheet = Sheet((600, 600))
    sheet.arrows(sheet.maze(plans.carve(plans.squares(8, 9), 3), (100, 100, 500, 500)))
    redrawing = mazevision.redraw(photographed(sheet.page(), 3, degrees=9).pixels)
    original, copy = redrawing.result.mazes[0].grid, only_maze(svg := redrawing.to_bytes()).grid
    assert (copy.tiles, copy.route) == (original.tiles, original.route)
    assert not np.abs(straight_walls(svg)).min(axis=1).any()


@pytest.mark.parametrize("kind", [kinds.circular, kinds.hexagonal])
def test_other_shapes_keep_their_one_route_and_take_few_points(kind):
    page = kind(0)
    redrawing = mazevision.redraw(page.pixels)
    copy = only_maze(svg := redrawing.to_bytes())
    assert (copy.status, copy.unique) == ("solved", True)
    assert known_maze.gap_between(copy.path, redrawing.result.mazes[0].path) < 0.06
    assert len(steps_of_walls(svg)) < 3 * len(page.plans[0].cells)


def test_a_slanting_photo_of_triangles_is_set_straight():
    photo = photographed(kinds.triangular(0), 0, degrees=8, curl=0)
    walls = straight_walls(mazevision.redraw(photo.pixels).to_bytes()) @ (1, 1j)
    off = np.abs((np.degrees(np.angle(walls)) + 30) % 60 - 30)
    assert np.average(off, weights=np.abs(walls)) < 2


def test_a_wall_that_the_user_adds_to_a_round_maze_is_drawn():
    page = kinds.circular(0)
    route = page.plans[0].route
    redrawing = mazevision.redraw(page.pixels, block=tuple(route[len(route) // 2]))
    assert redrawing.result.mazes[0].status == "no-route"
    assert b"NO ROUTE FOUND" in (svg := redrawing.to_bytes())
    assert only_maze(re.sub(rb'(?s)<g id="(doubts|captions)".*?</g>', b"", svg)).status == "no-route"


def test_a_wall_that_the_user_opens_in_a_grid_is_gone():
    row, col = (int(index) for index in np.argwhere(known_maze.WALLS[1::2, 2:-1:2])[7])
    place = np.add(known_maze.centre((row, col)), (known_maze.PITCH / 2, 0))
    copy = only_maze(mazevision.redraw(known_maze.picture(), open=tuple(place)).to_bytes("pdf"))
    expected = known_maze.WALLS.copy()
    expected[2 * row + 1, 2 * col + 2] = False
    between = np.indices(expected.shape).sum(axis=0) % 2 == 1
    assert np.array_equal(
        (np.array([list(row) for row in copy.grid.tiles]) == "#")[between], expected[between]
    )


def test_a_faint_wall_off_the_route_is_reported_and_ringed_until_it_is_settled(command):
    def distance_from_route(line):
        return np.hypot(*(known_maze.ROUTE - line[:2]).T).min()

    inner = (
        line for line in known_maze.wall_lines() if line[0] == line[2] and 80 < min(line) <= max(line) < 280
    )
    left, top, right, bottom = max(inner, key=distance_from_route)
    picture = known_maze.picture()
    ImageDraw.Draw(picture).rectangle((left - 1, top + 2, right + 1, bottom - 2), (200, 200, 200))
    picture.save("page.png")
    redrawing = mazevision.redraw("page.png")
    assert np.allclose(redrawing.doubted_walls, [(left, (top + bottom) / 2)], atol=3)
    assert b'id="doubts"' in redrawing.to_bytes()
    run = command("redraw", "page.png", "-o", "clean.svg")
    assert "1 wall in doubt: at (" in run.out and "--block" in run.err
    assert 'id="doubts"' in Path("clean.svg").read_text()
    assert "1 wall in doubt" in command("redraw", "page.png", "-o", "bare.svg", "--no-ring-doubts").out
    assert 'id="doubts"' not in Path("bare.svg").read_text()
    settled = mazevision.redraw("page.png", ring_doubts=True, block=redrawing.doubted_walls[0])
    for sure in (settled, mazevision.redraw(known_maze.picture())):
        assert not sure.doubted_walls and b'id="doubts"' not in sure.to_bytes()


def test_a_text_maze_of_blocks_is_drawn_as_their_outlines():
    text = b"########\n#S #   #\n## # # #\n#  # # #\n# ## # #\n#    #E#\n########\n"
    steps = steps_of_walls(mazevision.redraw(text).to_bytes())
    assert [name for name, _ in steps].count("Z") == 2  # the outside, and the one corridor
    assert len(steps) < 30


def test_a_heart_in_text_is_drawn_without_the_block_round_it():
    mazevision.generate_files("heart.txt", 9, shape="heart", seed=1)
    mazevision.generate_files("heart.svg", 9, shape="heart", seed=1)
    walls = map(straight_walls, (Path("heart.svg").read_bytes(), mazevision.redraw("heart.txt").to_bytes()))
    assert np.allclose(*(each / each.max() for each in walls), atol=0.001)


@pytest.mark.parametrize(("text", "blocks"), [(b"S..\n.#.\n..E\n", 1), (b"S....\n.....\n....E\n", 0)])
def test_an_open_map_gets_a_frame(text, blocks):
    svg = mazevision.redraw(text, solution=True).to_bytes()
    assert len(straight_walls(svg)) == 4 and svg.count(b"evenodd") == blocks


def test_a_word_keeps_off_the_long_wall_over_an_opening_in_a_notch():
    rows = [["#"] * 81 for _ in range(81)]
    for row in range(1, 80):
        rows[row][1:80] = " " * (79 if row < 60 else 19) + "#" * (0 if row < 60 else 60)
    rows[1][1], rows[61][20] = "S", "E"
    root = ElementTree.fromstring(mazevision.redraw("\n".join(map("".join, rows)).encode()).to_bytes())
    arrow, word = root.findall(f"{SVG}g[@id='ends']/*")[-2:]
    baseline = float(re.split("[ )]", word.get("transform"))[1])
    assert word.findtext(f"{SVG}title") == "Finish" and baseline > float(re.split("[ L]", arrow.get("d"))[1])
