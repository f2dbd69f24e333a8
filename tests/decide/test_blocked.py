"""Mazes that have no route, or lack a part. None may be called solved."""

import numpy as np
import pytest
from known_pages import kinds, plans
from known_pages.sheet import KnownPage, Sheet
from vision.pages import grid_sheet, only_maze

from mazevision import solve


def with_bar(sheet, plan, step, width, colour="black", share=0.5):
    """The page with a bar across this step of the route, and the bar's middle."""
    here, there = plan.route[step], plan.route[step + 1]
    middle, half = here + share * (there - here), (there - here)[::-1] * (0.5, -0.5)
    sheet.line([middle - half, middle + half], width, colour)
    return sheet.page(), middle


def straight_step(plan):
    """A step out of a cell that has a wall on either side."""
    walls = plan.walls.mean(axis=1)
    for step in range(5, len(plan.route) - 5):
        side = (plan.route[step + 1] - plan.route[step])[::-1] / 2
        if all(np.hypot(*(walls - plan.route[step] - way * side).T).min() < 1 for way in (1, -1)):
            return step


@pytest.mark.parametrize("closed", [False, True])
@pytest.mark.parametrize("step", [0, 2, -4, -2])
def test_a_wall_close_to_an_end_does_not_move_that_end(step, closed):
    sheet, plan = grid_sheet(11, 11, 3, closed=closed)
    maze = only_maze(with_bar(sheet, plan, step, 4)[0])
    assert maze.status == "no-route"
    assert np.allclose([maze.start, maze.end], plan.ends, atol=5)


def test_a_wall_in_the_middle_of_a_cell_blocks_a_grid():
    sheet, plan = grid_sheet(11, 11, 3)
    assert only_maze(with_bar(sheet, plan, straight_step(plan), 4, share=0)[0]).status == "no-route"


def test_a_blocked_honeycomb_has_no_route():
    sheet = Sheet((600, 600))
    plan = sheet.maze(plans.carve(plans.hexagons(5), 2, ends=("left", "right")), (50, 50, 550, 550))
    here, there = plan.route[len(plan.route) // 2 :][:2]
    half = (there - here)[::-1] * (0.29, -0.29)
    sheet.line([(here + there) / 2 - half, (here + there) / 2 + half], 5, "black")
    assert only_maze(sheet.page()).status == "no-route"


@pytest.mark.parametrize(
    ("width", "colour"), [(2, "black"), (7, "red"), (7, "blue"), (7, "grey"), (7, "#aaa")]
)
def test_a_wall_unlike_the_others_is_no_route_or_a_doubt_at_that_wall(width, colour):
    sheet, plan = grid_sheet(10, 10, 2, wall=0.17)
    page, middle = with_bar(sheet, plan, len(plan.route) // 2, width, colour)
    maze = only_maze(page)
    places = [doubt.split("(")[1].split(")")[0].split(",") for doubt in maze.doubts]
    is_named = any(np.allclose(np.array(place, float), middle, atol=sheet.pitch) for place in places)
    assert maze.status == "no-route" or (maze.status == "unsure" and is_named)


@pytest.mark.parametrize("step", [1, 2, -4, -3])
@pytest.mark.parametrize("seed", [2, 1002])
def test_a_stout_coloured_wall_close_to_an_end_is_not_its_mark(step, seed):
    sheet, plan = grid_sheet(10, 10, seed, wall=0.26)
    assert only_maze(with_bar(sheet, plan, step, round(0.26 * sheet.pitch), "red")[0]).status != "solved"


def test_a_maze_with_one_opening_and_no_goal_says_that_its_end_is_a_guess():
    sheet, plan = grid_sheet(ends=("top", "bottom"))
    sheet.line(plan.ends[1] + sheet.pitch * np.array([(-0.5, 0), (0.5, 0)]), 5, "black")
    maze = only_maze(sheet.page())
    assert maze.status == "unsure"
    assert "it is a guess" in " ".join(maze.doubts)


def test_a_maze_that_a_page_break_cuts_says_that_its_outer_wall_is_missing():
    page = grid_sheet(16, 16)[0].page()
    page.pixels[390:] = 255
    maze = only_maze(page)
    assert maze.status != "solved"
    assert "outer wall is missing" in " ".join(maze.doubts)


def test_a_photo_of_a_blocked_maze_has_no_route():
    sheet = Sheet((700, 700))
    sheet.maze(plans.carve(plans.squares(12, 12), 5).sealed(), (80, 80, 620, 620))
    page = kinds.photographed(KnownPage(sheet.page().pixels, sheet.plans), 1)
    assert [maze.status for maze in solve(page.pixels).mazes] == ["no-route"]
