"""The things in a maze's corridors."""

import numpy as np
import pytest
from known_maze import PITCH
from known_pages import plans
from known_pages.sheet import Sheet
from rule_pages import DETOUR, FIRST, LAST, ROUTE, page

import mazevision
from mazevision.maze.page import Page
from mazevision.maze.polylines import distance_to_line
from mazevision.pipeline import read_scene

SIDES = np.array([(0, 1), (1, 0), (0, -1), (-1, 0)])


@pytest.mark.parametrize(("radius", "off_middle"), [(10, 16), (16, 10)])
def test_things_that_touch_walls_of_their_own_colour_are_collected(radius, off_middle):
    image, draw = page(cut=[ROUTE[[FIRST, LAST]]])
    is_wall = np.array(image.convert("L")).T < 128
    for at in (ROUTE[1], DETOUR[1], ROUTE[-3]):
        side = next(side for side in SIDES if is_wall[tuple((at + PITCH * side).astype(int))])
        draw.circle((at + off_middle * side).tolist(), radius, "black")
    (maze,) = mazevision.solve(image).mazes
    assert distance_to_line(DETOUR[1:2], np.array(maze.path))[0] < PITCH / 2


def test_the_bumps_of_ragged_walls_are_no_things():
    image, draw = page(cut=[ROUTE[[FIRST, LAST]]])
    for at in np.argwhere(np.array(image.convert("L")).T < 128)[::150].tolist():
        draw.circle(at, 9, "black")
    assert not any(reading.tokens for reading in read_scene(Page(np.array(image))).readings)


@pytest.mark.parametrize("seed", range(3))
def test_the_letters_of_a_word_that_names_an_end_are_no_things(seed):
    sheet = Sheet((900, 900))
    plan = plans.carve(plans.squares(5, 5), seed, ends=("top", "centre"), loops=2)
    sheet.text(sheet.maze(plan, (60, 60, 840, 840), wall=0.04).ends[1], "Finish", 46)
    (reading,) = read_scene(Page(sheet.page().pixels)).readings
    assert not reading.tokens
