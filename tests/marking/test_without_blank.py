"""Print that may pass for a line, and lines that may pass for walls, on pages that have no blank."""

from dataclasses import replace

import cv2
import numpy as np
import pytest
from known_pages import attempts, plans
from known_pages.attempts import by_hand, drawn_on
from known_pages.camera import scanned
from known_pages.sheet import Sheet

import mazevision
from mazevision.formats.images import encode_image
from mazevision.formats.source import identify
from mazevision.marking.marks import Mark
from mazevision.marking.pages import mark_maze
from mazevision.marking.separation import separate_line
from mazevision.marking.without_blank import find_drawn_lines
from mazevision.maze.page import Page
from mazevision.pipeline import solve_page


def small_maze(seed=2, **style):
    sheet = Sheet((520, 560))
    plan = sheet.maze(plans.carve(plans.squares(7, 7), seed), (90, 110, 430, 450), **style)
    sheet.arrows(plan, length=0.8)
    return sheet, plan, attempts.whole_route(plan)


def verdicts(*pages):
    return [mark.verdict for mark in mazevision.mark([page.pixels for page in pages], jobs=1)]


def drawn_maze(page):
    [maze] = find_drawn_lines(solve_page(identify(encode_image(Page(page.pixels), ".png"))))[1]
    return maze


def freeform_raster(page):
    """The page's raster, without the grid that would say where walls can be."""
    raster = drawn_maze(page).raster
    return replace(raster, answer=replace(raster.answer, solution=replace(raster.answer.solution, grid=None)))


def test_a_dark_line_on_a_coloured_trail_across_white_paper():
    sheet, plan, route = small_maze(ink="white")
    for passage in (*attempts.corridors(plan), route):
        sheet.line(passage, 0.6 * sheet.pitch, (110, 190, 160))
    lines = route, route[: len(route) // 2], attempts.short_cut(plan, -1)[0]
    pages = (drawn_on(sheet.page(), [by_hand(line, sheet.pitch, 1, 0.04)], "pen") for line in lines)
    assert verdicts(*pages) == ["finished", "stopped", "crossed"]


def test_a_line_that_fills_a_narrow_place_hides_no_wall():
    sheet, plan, route = small_maze()
    here, there = plan.route[1:3]
    across = (there - here)[::-1] * (1, -1)
    for side in (-across, across):
        sheet.line([here + 0.5 * side, (here + there) / 2 + 0.17 * side, there + 0.5 * side], 4, "black")
    assert verdicts(drawn_on(sheet.page(), [route], "marker")) == ["finished"]


@pytest.mark.parametrize("degrees", [0, 11, 33])
@pytest.mark.usefixtures("needs_encoder")
def test_an_opaque_line_hides_the_thin_wall_that_it_crosses(degrees):
    sheet, plan, _ = small_maze(wall=0.05)
    page = drawn_on(sheet.page(), [attempts.short_cut(plan)[0]], "marker", opaque=True)
    assert verdicts(scanned(page, degrees)) == ["crossed"]


def test_a_line_that_goes_on_past_another_opening_has_only_stopped():
    sheet, _, route = small_maze()
    maze = drawn_maze(drawn_on(sheet.page(), [route[:12]], "pen"))

    def verdict_with_opening_at(place):
        openings = np.array([maze.raster.answer.node_at(place)])
        return mark_maze(replace(maze, raster=replace(maze.raster, openings=openings)), Mark("")).mark.verdict

    assert [verdict_with_opening_at(route[step]) for step in (6, 11)] == ["stopped", "unsure"]


def test_two_readings_with_different_verdicts_are_unsure():
    sheet, plan, route = small_maze()
    finished, crossed, astray = (
        drawn_maze(drawn_on(sheet.page(), [line], "pen"))
        for line in (route, attempts.short_cut(plan)[0], route[6:10])
    )
    marks = [mark_maze(replace(finished, first_reading=each), Mark("")).mark for each in (crossed, astray)]
    assert [mark.verdict for mark in marks] == ["unsure", "finished"]


def test_a_wall_in_a_cramped_place_is_no_part_of_a_paler_line():
    sheet, _, route = small_maze()
    sheet.line(route[-7:-2], 0.12 * sheet.pitch, "black")  # it parts one corridor into two narrow ones
    raster = freeform_raster(small_maze()[0].page())
    page = drawn_on(sheet.page(), [by_hand(route[:11], sheet.pitch, 1, 0.04)])
    wall = raster.frame.from_page(route[-7:-2]).round().astype(np.int32)
    cv2.polylines(raster.frame.wall, [wall], False, 255, round(0.12 * raster.pitch))
    line = separate_line(raster, page.pixels).ink.line
    assert line.any() and not line[wall[1:-1, 1], wall[1:-1, 0]].any()


def test_a_smudge_that_was_read_as_a_wall_is_no_whole_wall():
    sheet, plan, route = small_maze()
    raster = freeform_raster(sheet.page())
    here, there = plan.route[4:6]
    bar = (here + there) / 2 + np.outer((-0.4, 0.4), (there - here)[::-1] * (1, -1))
    sheet.line(bar, 4, (215, 215, 215))
    page = drawn_on(sheet.page(), [route], opaque=True)
    cv2.polylines(raster.frame.wall, [raster.frame.from_page(bar).astype(np.int32)], False, 255, 8)
    walls = separate_line(raster, page.pixels).ink.walls
    xs, ys = raster.pixels_at(raster.frame.from_page(np.linspace(*bar, 80)))
    assert not walls[ys, xs].all()
