"""On a page of flat colours, two marks say which colour is the floor, and the network has no say."""

import cv2
import numpy as np
import pytest
from known_pages import plans
from known_pages.camera import photographed
from known_pages.sheet import GREEN, RED, KnownPage, Sheet
from vision.pages import assert_solved, grid_sheet, only_maze

from mazevision import solve
from mazevision.vision.find.by_colour import plain_maze
from mazevision.vision.readings import read_plain_page
from mazevision.vision.view import Pyramid

SEEDS = range(3)


def closed_sheet(seed, cells=7, **looks):
    return grid_sheet(cells, cells, seed, closed=True, ends=("bottom left", "top"), **looks)


def is_plain(pixels):
    return plain_maze(Pyramid(np.ascontiguousarray(pixels))) is not None


@pytest.mark.parametrize("seed", SEEDS)
def test_tiny_dots_are_the_ends(seed):
    sheet, plan = closed_sheet(seed)
    for end, colour in zip(plan.ends, (GREEN, RED), strict=True):
        sheet.dot(end, 3, colour)
    assert_solved(sheet.page())


@pytest.mark.parametrize("seed", SEEDS)
def test_small_letters_among_thick_walls_are_the_ends(seed):
    sheet, plan = closed_sheet(seed, wall=0.5)
    for end, letter in zip(plan.ends, "SF", strict=True):
        sheet.text(end, letter, 18)
    assert_solved(sheet.page())


@pytest.mark.parametrize("seed", SEEDS)
def test_the_pictures_edge_may_be_the_outer_wall(seed):
    sheet, plan = closed_sheet(seed)
    sheet.dots(plan)
    assert_solved(KnownPage(sheet.page().pixels[106:494, 106:494], [plan.moved(lambda points: points - 106)]))


@pytest.mark.parametrize("seed", SEEDS)
def test_the_floor_is_the_colour_under_the_marks_even_where_that_is_the_ink(seed):
    sheet = Sheet((600, 600))
    sheet.box((100, 100), (500, 500), (190, 140, 90))
    plan = plans.carve(plans.squares(4, 4), seed, closed=True)
    plan = sheet.maze(plan, (100, 100, 500, 500), wall=0.5, ink="white")
    for end, colour in zip(plan.ends, (GREEN, RED), strict=True):
        sheet.dot(end, 14, colour)
    assert_solved(sheet.page())


def test_a_mark_in_the_outermost_ring_is_reached_by_the_gap_and_not_through_the_wall():
    pixels = np.full((500, 500, 3), 255, np.uint8)
    for radius, gap_at, half_gap in ((70, 0, 28), (140, 180, 14), (210, 0, 0)):
        cv2.ellipse(pixels, (250, 250), (radius, radius), gap_at, half_gap, 360 - half_gap, (0, 0, 0), 5)
    cv2.line(pixels, (250, 180), (250, 110), (0, 0, 0), 5)
    cv2.circle(pixels, (250, 250), 15, GREEN, -1)
    cv2.circle(pixels, (400, 340), 15, RED, -1)
    maze = only_maze(KnownPage(pixels, []))
    assert maze.status == "solved"
    assert np.hypot(*np.subtract(maze.end, (400, 340))) < 15
    assert min(x for x, _ in maze.path) < 115


def test_two_spots_are_not_plainly_the_ends_where_words_name_others():
    sheet, plan = closed_sheet(1)
    for place in plan.route[[4, -5]]:
        sheet.dot(place, 8, RED)
    assert read_plain_page(Pyramid(sheet.page().pixels))
    sheet.text((500, 70), "START", 30)
    sheet.text((500, 530), "FINISH", 30)
    assert not read_plain_page(Pyramid(sheet.page().pixels))


def test_a_blocked_plain_maze_has_no_route():
    sheet = Sheet((600, 600))
    plan = plans.carve(plans.squares(7, 7), 1, closed=True).sealed()
    plan = sheet.maze(plan, (100, 100, 500, 500), wall=0.5)
    for end, letter in zip(plan.ends, "SF", strict=True):
        sheet.text(end, letter, 18)
    assert only_maze(sheet.page()).status == "no-route"


def test_the_way_round_between_a_maze_and_its_frame_is_never_solved():
    sheet, plan = grid_sheet()
    sheet.frame(55, 5)
    for end, outward, colour in zip(plan.ends, plan.outward, (GREEN, RED), strict=True):
        sheet.dot(end + 22 * outward, 8, colour)
    assert not is_plain(sheet.page().pixels)
    maze = only_maze(sheet.page())
    assert maze.status == "unsure" or sheet.page().fault(maze.path) is None


def test_a_face_is_no_maze():
    pixels = cv2.circle(np.full((400, 400, 3), 255, np.uint8), (200, 200), 150, (0, 0, 0), 4)
    for x in (150, 250):
        cv2.circle(pixels, (x, 160), 12, (0, 0, 0), -1)
    assert not is_plain(pixels)
    assert all(maze.status != "solved" for maze in solve(pixels).mazes)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_reported_end_lies_in_the_page_and_is_taken_back(seed):
    sheet, _ = grid_sheet(seed=seed, wall=0.04)
    pixels = cv2.resize(sheet.page().pixels[100:501, 100:501], (110, 110), interpolation=cv2.INTER_AREA)
    (maze,) = solve(pixels).mazes
    assert 0 <= np.min([maze.start, maze.end]) <= np.max([maze.start, maze.end]) <= 109
    (again,) = solve(pixels, start=maze.start, end=maze.end).mazes
    assert (again.status, again.start, again.end) == ("solved", maze.start, maze.end)


def test_on_a_photo_two_letters_in_a_closed_maze_are_not_passed_over_for_its_corners():
    sheet, plan = closed_sheet(1, wall=0.4)
    for end, letter in zip(plan.ends, "SF", strict=True):
        sheet.text(end, letter, 18)
    page = photographed(sheet.page(), 1)
    maze = only_maze(page)
    assert maze.status == "unsure" or page.fault(maze.path) is None


@pytest.mark.parametrize("seed", [3, 22, 68, 168])  # the walls of these close round some twenty cells
def test_a_part_that_a_maze_with_no_border_happens_to_enclose_is_not_the_maze(seed):
    sheet, plan = (
        Sheet((600, 600)),
        plans.carve(plans.squares(8, 8), seed, closed=True, ends=("top right", "left")),
    )
    sheet.dots(sheet.maze(plan, (-6, -6, 606, 606), wall=0.06), (GREEN, RED))
    assert_solved(sheet.page())
