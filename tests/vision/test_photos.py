import cv2
import numpy as np
import pytest
from known_pages import kinds, plans
from known_pages.camera import photographed
from known_pages.sheet import Sheet
from vision.pages import assert_most_pass, assert_solved, grid_sheet, only_maze

from mazevision import solve


@pytest.mark.parametrize(
    "camera",
    [{}, {"tilt": 0.2}, {"degrees": -25}, {"curl": 0.03}],
    ids=["level", "steep", "turned", "curled"],
)
def test_a_photographed_grid_gives_its_exact_walls(camera):
    sheet = Sheet((900, 900))
    plan = plans.carve(plans.squares(20, 20), 5)
    sheet.maze(plan, (110, 110, 790, 790))
    assert assert_solved(photographed(sheet.page(), 3, **camera)).grid.tiles == plans.tiles_of(plan)


def a_maze_that_is_small_in_the_picture_is_found(seed):
    sheet = Sheet((1300, 1000))
    sheet.maze(plans.carve(plans.squares(10, 10), seed), (800, 250, 1060, 510))
    assert_solved(photographed(sheet.page(), seed))


def a_photographed_round_maze_is_solved(seed):
    assert_solved(photographed(kinds.circular(seed), seed))


def a_pen_drawing_on_ruled_paper_is_solved(seed):
    assert_solved(kinds.drawn(seed))


def a_join_that_does_not_quite_meet_is_no_short_cut(seed):
    sheet = Sheet((700, 700))
    plan = plans.wobbly(plans.carve(plans.squares(7, 7), seed), seed)
    plan = sheet.maze(plan, (70, 70, 630, 630), wall=0.05)
    inner = plan.walls[np.abs(plan.walls - 350).max(axis=(1, 2)) < 230]
    for point in inner[::11, 0]:
        sheet.dot(point, 4, "white")
    assert_solved(sheet.page())


def test_a_tiny_maze_with_rings_for_ends_is_solved():
    sheet = Sheet((500, 500))
    plan = plans.carve(plans.squares(4, 4), 2, ends=("top right", "bottom"), closed=True)
    for end in sheet.maze(plans.wobbly(plan, 2, 0.05), (60, 60, 440, 440), wall=0.05, ink="navy").ends:
        sheet.dot(end, 17, outline="navy", width=4)
    page = sheet.page()
    maze = only_maze(page)
    assert None in (page.fault(maze.path), page.fault(maze.path[::-1]))


def test_a_picture_too_blurred_to_read_says_so():
    result = solve(cv2.GaussianBlur(grid_sheet(40, 40)[0].page().pixels, (0, 0), 8))
    assert not result.solved
    assert "blurred" in (result.remark or " ".join(result.mazes[0].doubts))


def test_a_maze_cut_off_by_the_picture_says_so():
    (maze,) = solve(np.ascontiguousarray(grid_sheet(14, 14)[0].page().pixels[:400])).mazes
    assert maze.status != "solved"
    assert "cut off" in " ".join(maze.doubts)


def walls_drawn_along_a_notebooks_ruling_are_told_from_it_by_colour(seed):
    sheet = Sheet((700, 700), (235, 240, 235))
    sheet.ruling(50, (110, 205, 215))
    plan = plans.carve(plans.squares(10, 10), seed)
    sheet.maze(plan, (100, 100, 600, 600), wall=0.03, ink=(110, 70, 160))
    assert assert_solved(sheet.page()).grid.tiles == plans.tiles_of(plan)


@pytest.mark.usefixtures("needs_encoder")
def test_most_photos_and_pen_drawings_are_solved():
    assert_most_pass(
        a_maze_that_is_small_in_the_picture_is_found,
        a_photographed_round_maze_is_solved,
        *[a_pen_drawing_on_ruled_paper_is_solved] * 4,
        a_join_that_does_not_quite_meet_is_no_short_cut,
        walls_drawn_along_a_notebooks_ruling_are_told_from_it_by_colour,
    )
