import re

import cv2
import numpy as np
import pytest
from known_pages import plans
from known_pages.sheet import Sheet
from vision.pages import only_maze

from mazevision import solve
from mazevision.decide import decide
from mazevision.maze.page import Page
from mazevision.maze.scene import Scene
from mazevision.pipeline import read_scene
from mazevision.render.explanation import DOUBT, ROUTE, explain
from mazevision.vision.corridors import read_corridors
from mazevision.vision.grid import read_grid
from mazevision.vision.maze_image import EndMarker, MazeImage
from mazevision.vision.placing import place_on_page
from mazevision.vision.view import View


def ruled(rows, cols, words):
    sheet = Sheet((600, 600))
    xs, ys = np.linspace(75, 525, cols + 1), np.linspace(75, 525, rows + 1)
    for x in xs:
        sheet.line([(x, 75), (x, 525)], 2, "black")
    for y in ys:
        sheet.line([(75, y), (525, y)], 2, "black")
    dice = np.random.default_rng(0)
    for row, col in np.argwhere(dice.random((rows, cols)) < 0.3):
        if words:
            sheet.text((xs[col : col + 2].mean(), ys[row : row + 2].mean()), str(dice.choice(words)), 26)
        else:
            sheet.draw.rectangle([2 * xs[col], 2 * ys[row], 2 * xs[col + 1], 2 * ys[row + 1]], "black")
    return sheet.page().pixels


def qr_code():
    code = cv2.QRCodeEncoder.create().encode("A code is full of winding blocks, and still it is no maze.")
    return code.repeat(12, 0).repeat(12, 1)


def coloring_page():
    sheet = Sheet((600, 700))
    sheet.frame(20, 4)
    sheet.text((300, 90), "Colour the cats", 54)
    sheet.cat((220, 320), 120, "white")
    sheet.cat((420, 540), 90, "white")
    return sheet.page().pixels


LOOKALIKES = {
    "sudoku": lambda: ruled(9, 9, list("123456789")),
    "table": lambda: ruled(12, 4, ["name", "12.50", "total"]),
    "crossword": lambda: ruled(13, 13, None),
    "qr code": qr_code,
    "coloring page": coloring_page,
    "blank": lambda: np.full((300, 200), 255, np.uint8),
    "black": lambda: np.zeros((300, 200, 3), np.uint8),
    "noise": lambda: np.random.default_rng(0).integers(0, 256, (200, 200), np.uint8),
    "one pixel": lambda: np.zeros((1, 1), np.uint8),
    "sliver": lambda: np.random.default_rng(0).integers(0, 256, (2, 3000, 3), np.uint8),
}


@pytest.mark.parametrize("name", LOOKALIKES)
def test_a_page_with_no_maze_says_so(name):
    result = solve(LOOKALIKES[name]())
    assert result.mazes == ()
    assert result.remark.startswith("No maze")


def short_cut(plan, pitch):
    """The middle of the wall whose removal would save most of the route, and half a pitch along it."""
    steps = np.arange(len(plan.route))
    side_by_side = np.linalg.norm(plan.route[:, None] - plan.route, axis=2) < 1.05 * pitch
    here, there = plan.route[list(divmod(((steps[:, None] - steps) * side_by_side).argmax(), len(steps)))]
    return (here + there) / 2, (there - here)[::-1] * (0.5, -0.5)


def page_with_a_pale_wall(shade):
    sheet = Sheet((600, 600))
    middle, half = short_cut(
        sheet.maze(plans.carve(plans.squares(11, 11), 4), (80, 80, 520, 520)), sheet.pitch
    )
    sheet.line([middle - 0.8 * half, middle + 0.8 * half], 7, (shade,) * 3)
    return sheet.page()


@pytest.mark.parametrize("shade", [80, 140, 200])
def test_a_pale_wall_among_black_ones_is_no_short_cut(shade):
    page = page_with_a_pale_wall(shade)
    assert page.fault(only_maze(page).path) is None


@pytest.mark.parametrize(("read", "by_a_mark"), [(read_grid, 0), (read_corridors, 0), (read_corridors, 1)])
def test_a_worn_wall_that_decides_the_route_is_a_doubt_with_its_place(read, by_a_mark):
    sheet = Sheet((240, 240))
    plan = sheet.maze(plans.carve(plans.squares(14, 14), 4), (20, 20, 220, 220), wall=0.2)
    middle, half = short_cut(plan, sheet.pitch)
    sheet.line([middle - 0.55 * half, middle + 0.55 * half], 5, (160, 160, 160))
    pixels = sheet.page().pixels
    inside = np.pad(np.full((203, 203), 255, np.uint8), ((19, 18), (19, 18)))
    marks = (EndMarker(middle, radius=4, confidence=0.1, hue=None, direction=None),) * by_a_mark
    image = MazeImage(View(pixels, np.zeros(2), np.ones(2)), 255 - pixels[..., 0], inside, sheet.pitch, marks)
    (answer,) = decide(Scene((place_on_page(read(image), image),), "")).answers
    maze = answer.solution
    assert maze.status == "unsure"
    assert sheet.page().fault(maze.path) is None
    named = re.search(r"\((\d+), (\d+)\)", maze.doubts[0]).groups()
    assert np.allclose([int(number) for number in named], middle, atol=8)


def test_the_explanation_shows_the_route_and_rings_the_doubt():
    sheet = Sheet((600, 600))
    sheet.maze(plans.carve(plans.squares(9, 9), 1), (100, 100, 500, 500))
    sheet.line([(500, 150), (500, 184)], 9, "white")
    page = Page(sheet.page().pixels)
    picture = explain(page, decide(read_scene(page)))[:1200, :, ::-1]
    assert (picture == ROUTE).all(axis=2).sum() > 500
    assert (picture == DOUBT).all(axis=2).sum() > 100
