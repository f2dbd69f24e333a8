import numpy as np
import pytest
from known_pages import plans
from known_pages.sheet import GREEN, RED, KnownPage, Sheet
from vision.pages import assert_solved, grid_sheet, only_maze, reversed_sheet


def test_without_marks_the_start_is_the_opening_nearer_the_top_left():
    assert_solved(grid_sheet(ends=("left", "right"))[0].page())


@pytest.mark.parametrize("gap", [0.3, -0.6])
def test_arrows_beside_or_in_the_openings_give_the_direction(gap):
    sheet, plan = reversed_sheet()
    sheet.arrows(plan, gap=gap, length=1.1)
    assert_solved(sheet.page())


@pytest.mark.parametrize("words", [("Start", "End"), ("IN", "OUT"), ("A", "B"), ("enter", "exit")])
def test_letters_are_not_taken_for_arrows(words):
    sheet, plan = grid_sheet()
    sheet.words(plan, 26, words)
    assert_solved(sheet.page())


def test_the_route_runs_from_the_green_dot_to_the_red():
    sheet, plan = reversed_sheet(closed=True, ends=("top right", "bottom left"))
    sheet.dots(plan, (GREEN, RED))
    assert_solved(sheet.page())


def test_a_filled_cell_is_an_end_and_not_a_wall():
    sheet, plan = grid_sheet(closed=True, ends=("bottom left", "centre"), wall=0.05)
    for end, colour in zip(plan.ends, ("lime", "red"), strict=True):
        sheet.draw.rectangle([*(2 * end - sheet.pitch + 4), *(2 * end + sheet.pitch - 3)], colour)
    assert_solved(sheet.page())


@pytest.mark.usefixtures("needs_encoder")
def test_a_hairline_wall_beside_a_filled_cell_still_stands():
    sheet = Sheet((600, 600))
    plan = plans.carve(plans.squares(10, 10), 2, closed=True, ends=("centre", "bottom left"))
    plan = Sheet((600, 600)).maze(plan, (40, 40, 560, 560))
    for end, colour in zip(plan.ends, ("blue", "red"), strict=True):
        sheet.draw.rectangle([*(2 * end - 52), *(2 * end + 52)], colour)
    for wall in plan.walls:
        sheet.line(wall, 1, "black")
    page = KnownPage(sheet.page().pixels, [plan])
    assert page.fault(only_maze(page).path) is None


def test_a_closed_unmarked_maze_runs_from_corner_to_corner():
    assert_solved(grid_sheet(closed=True)[0].page())


def test_one_opening_leads_to_the_room_in_the_middle():
    sheet = Sheet((600, 600))
    sheet.maze(plans.carve(plans.rings(6), 3, ends=("bottom", "centre")), (40, 40, 560, 560))
    assert_solved(sheet.page())


def shut_sheet(*ends):
    sheet, plan = grid_sheet(ends=("top right", "bottom left"))
    for end in ends:
        sheet.line(plan.ends[end] + sheet.pitch * np.array([(-0.5, 0), (0.5, 0)]), 5, "black")
    sheet.arrows(plan)
    return sheet, plan


def test_ends_that_are_both_drawn_shut_are_found_by_their_arrows():
    assert_solved(shut_sheet(0, 1)[0].page())


@pytest.mark.parametrize("end", [0, 1])
def test_one_sealed_end_leaves_no_route_until_it_is_opened(end):
    sheet, plan = shut_sheet(end)
    maze = only_maze(sheet.page())
    assert maze.status == "no-route"
    assert np.allclose(maze.blocked_at, plan.ends[end], atol=sheet.pitch)
    assert sheet.page().fault(only_maze(sheet.page(), open=tuple(plan.ends[end])).path) is None


def test_arrows_tell_the_true_openings_from_a_decoy():
    sheet = Sheet((600, 600))
    plan = plans.carve(plans.squares(9, 9), 1).opened_at((9, 2.5))
    sheet.arrows(sheet.maze(plan, (100, 100, 500, 500)))
    assert_solved(sheet.page())


def test_three_unmarked_openings_are_a_doubt_that_names_the_remedy():
    sheet = Sheet((600, 600))
    sheet.maze(plans.carve(plans.squares(9, 9), 1).opened_at((9, 1.5)), (100, 100, 500, 500))
    maze = only_maze(sheet.page())
    assert maze.status == "unsure"
    assert "--start" in maze.doubts[0]


def test_given_ends_override_the_openings_and_snap_to_the_corridor():
    sheet, plan = grid_sheet()
    first, last = plan.route[-3], plan.route[2]
    maze = only_maze(sheet.page(), start=tuple(first + 9), end=tuple(last - 9))
    assert maze.status == "solved"
    assert np.allclose([maze.start, maze.end], [first, last], atol=2)


def test_a_start_given_at_the_exit_leads_to_the_other_opening():
    sheet, plan = reversed_sheet()
    assert_solved(sheet.page(), start=tuple(plan.ends[0]))


def test_a_word_that_fills_the_entrance_does_not_turn_the_route_round():
    sheet, plan = grid_sheet(11, 11)
    sheet.text(plan.ends[0], "enter", 17)
    assert_solved(sheet.page())


def test_a_wall_that_a_coloured_dot_touches_still_stands():
    sheet = Sheet((600, 600))
    plan = plans.carve(plans.hexagons(4), 3, ends=("left", "right"), closed=True)
    for end, colour in zip(sheet.maze(plan, (50, 50, 550, 550), wall=0.05).ends, (GREEN, RED), strict=True):
        sheet.dot(end, 0.46 * sheet.pitch, colour)
    assert_solved(sheet.page())


def test_a_thin_wall_just_beside_a_black_dot_still_stands():
    sheet = Sheet((800, 800))
    plan = plans.carve(plans.triangles(14), 5, ends=("top", "bottom"), closed=True)
    for end in sheet.maze(plan, (40, 40, 760, 760), wall=0.04).ends:
        sheet.dot(end, 0.3 * sheet.pitch, "black")
    assert_solved(sheet.page())


def test_an_entrance_under_a_cap_leads_to_the_room():
    sheet = Sheet((700, 700))
    plan = sheet.maze(plans.carve(plans.rings(7), 1, ends=("top", "centre")), (70, 70, 630, 630))
    outward, across = plan.outward[0], plan.outward[0][::-1] * (1, -1)
    cap = [(-0.6, -0.05), (-0.6, 0.9), (0.6, 0.9), (0.6, -0.05)]
    sheet.line([plan.ends[0] + sheet.pitch * (a * across + b * outward) for a, b in cap], 4, "black")
    page = sheet.page()
    assert page.fault(only_maze(page).path) is None


def test_a_picture_in_the_middle_room_is_the_end():
    sheet = Sheet((700, 700))
    plan = sheet.maze(plans.carve(plans.rings(5), 2, ends=("left", "centre")), (40, 40, 660, 660))
    sheet.cat(plan.ends[1], 0.75 * sheet.pitch, "white")
    assert_solved(sheet.page())


@pytest.mark.parametrize("seed", [3, 4, 1003])
def test_two_bare_openings_and_a_mark_in_the_centre_leave_an_end_in_doubt(seed):
    sheet = Sheet((600, 600))
    plan = plans.carve(plans.rings(6), seed, ends=("top", "centre")).opened_at((1, 7.43))
    sheet.dot(sheet.maze(plan, (40, 40, 560, 560)).ends[1], 22, "black")
    maze = only_maze(sheet.page())
    assert maze.status == "unsure"
    assert "another possible start or finish" in maze.doubts[0]


def test_a_red_dot_is_the_finish_even_with_no_green_one():
    sheet, plan = reversed_sheet(closed=True)
    sheet.dots(plan, ("blue", RED))
    assert_solved(sheet.page())


def test_a_tap_beside_an_opening_means_the_opening_and_not_the_corridor_behind_the_wall():
    sheet, plan = grid_sheet(ends=("top", "bottom"))
    beside = plan.ends[0] + sheet.pitch * np.array([-1.9, -1.2])
    maze = assert_solved(sheet.page(), start=tuple(beside))
    assert np.allclose(maze.start, plan.ends[0], atol=3)


def test_a_tap_outside_a_closed_wall_is_a_doubt():
    sheet, plan = grid_sheet()
    maze = only_maze(sheet.page(), start=(560, 150), end=tuple(plan.ends[1]))
    assert maze.status == "unsure"
    assert "far from any corridor" in maze.doubts[0]


def test_the_hub_of_thirty_rings_is_the_end_and_no_junction_near_it():
    sheet = Sheet((1100, 1100))
    sheet.maze(plans.carve(plans.rings(30, points=384), 1, ends=("left", "centre")), (30, 30, 1070, 1070))
    assert np.allclose(only_maze(sheet.page()).end, (550, 550), atol=sheet.pitch)
