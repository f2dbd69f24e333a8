import numpy as np
import pytest
from known_pages import attempts, plans
from known_pages.sheet import Sheet
from PIL import Image

from mazevision.maze.page import Page
from mazevision.proof.flat_routes import split_routes

GREY = (125, 125, 125)


def page_of(line=None, colour=GREY, ink="black"):
    sheet = Sheet((460, 460))
    plan = sheet.maze(plans.carve(plans.squares(8, 8), 6), (60, 60, 400, 400), wall=0.06, ink=ink)
    sheet.dot((25, 25), 20, (250, 180, 80))
    if line:
        sheet.line(line(plan), 0.4 * sheet.pitch, colour)
    return sheet.page().pixels


@pytest.mark.parametrize("colour", [GREY, (205, 205, 205), (220, 30, 30)])
def test_a_route_is_lifted_off_and_the_walls_and_pictures_stay(colour):
    bare = split_routes(Page(page_of(lambda plan: plan.route, colour))).bare
    assert (np.abs(bare.pixels.astype(int) - page_of()).max(axis=2) > 60).mean() < 1e-4


@pytest.mark.parametrize("ink", ["black", GREY, "teal"])
def test_walls_and_pictures_are_no_routes(ink):
    assert split_routes(Page(page_of(ink=ink))) is None


def test_a_flat_line_over_a_wall_still_crosses_it(check):
    Image.fromarray(page_of(lambda plan: attempts.short_cut(plan)[0], (220, 30, 30))).save("answer.png")
    status, [record] = check("answer.png")
    assert (status, record["printed_route"]) == (1, "crossed")
