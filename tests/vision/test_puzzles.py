"""The kinds of page beyond the plain maze."""

import cv2
import numpy as np
import pytest
from known_pages import plans, puzzles
from known_pages.sheet import KnownPage, Sheet
from vision.pages import assert_solved, grid_sheet, only_maze

from mazevision import solve
from mazevision.decide import decide
from mazevision.maze.page import Page
from mazevision.pipeline import read_scene
from mazevision.vision.tangles import read_tangle
from mazevision.vision.view import Pyramid


def square_tiles(side, seed):
    return plans.tiles_of(plans.carve(plans.squares(side, side), seed))


def outcome(page, mazes=None, tiles=None):
    """Right, hedged (right but unsure), wrong (and called solved) or missed. `tiles` are its true walls."""
    mazes = solve(page.pixels).mazes if mazes is None else mazes
    are_solved = [maze.status == "solved" for maze in mazes]
    if len(mazes) != len(page.plans):
        return "missed"
    faults = [page.fault(maze.path, at) is not None for at, maze in enumerate(mazes)]
    if tiles:
        faults[0] |= not mazes[0].grid or mazes[0].grid.tiles != tiles
    if any(faults):
        return "wrong" if any(map(min, faults, are_solved)) else "missed"
    return "right" if all(are_solved) else "hedged"


def assert_mostly(outcomes, passing=("right",)):
    """A network may miss one page in three, but calls no wrong route solved."""
    outcomes = list(outcomes)
    assert "wrong" not in outcomes and sum(map(outcomes.count, passing)) >= len(outcomes) * 2 / 3, outcomes


def test_the_route_of_a_weave_goes_straight_on_and_is_drawn_with_a_break_under_each_bridge():
    outcomes, bridges = [], 0
    for page in map(puzzles.weave, range(3)):
        answers = decide(read_scene(Page(page.pixels))).answers
        outcomes.append(outcome(page, [answer.solution for answer in answers]))
        if outcomes[-1] == "right":
            steps = np.hypot(*np.diff(page.plans[0].route, axis=0).T)
            tunnels = (steps > 1.5 * steps.min()).sum()
            assert answers[0].solution.grid is None and max(1, len(answers[0].stretches)) == 1 + tunnels
            bridges += tunnels
    assert_mostly(outcomes)
    assert bridges


def test_dashed_and_dotted_walls_are_walls():
    assert_mostly(outcome(puzzles.dashed(seed), tiles=square_tiles(7 + seed, seed)) for seed in range(3))


def test_a_line_that_was_drawn_on_the_page_is_no_wall():
    assert_mostly(outcome(puzzles.attempted(seed), tiles=square_tiles(7 + seed, seed)) for seed in range(4))


def test_our_own_answer_can_be_solved_again(tmp_path):
    page = grid_sheet()[0].page()
    solve(page.pixels).save(tmp_path / "answer.png")
    (maze,) = solve(tmp_path / "answer.png").mazes
    assert (page.fault(maze.path), maze.grid.tiles) == (None, square_tiles(9, 1))


def test_hollow_walls_and_white_walls_are_walls():
    assert_mostly(outcome(kind(seed)) for kind in (puzzles.hollow, puzzles.white_walls) for seed in range(2))


def test_a_trail_on_open_ground_is_followed():
    assert_mostly((outcome(puzzles.trail(seed)) for seed in range(3)), ("right", "hedged"))


@pytest.mark.parametrize("which", range(3))
def test_a_tangled_string_is_followed_from_a_given_start_and_is_unsure(which):
    pixels, strings = puzzles.tangle(0)
    (maze,) = solve(pixels, start=tuple(strings[which][0])).mazes
    assert maze.status == "unsure"
    assert np.allclose(maze.end, strings[which][-1], atol=10)


def test_every_maze_of_a_full_sheet_is_solved_in_reading_order():
    assert_mostly(outcome(puzzles.full_sheet(seed)) for seed in range(3))


def test_each_of_several_starts_gets_its_route():
    def is_misread(page):
        paths = [path for maze in solve(page.pixels).mazes for path in (maze.path, *maze.other_paths)]
        paths.sort(key=lambda path: path[0][1] if path else 0)
        return len(paths) != 2 or any(page.fault(path, at) for at, path in enumerate(paths))

    assert sum(is_misread(puzzles.several_starts(seed)) for seed in range(3)) <= 1


def test_things_to_collect_are_not_ends():
    outcomes = []
    for seed in range(1, 4):
        sheet, plan = grid_sheet(11, 11, seed)
        for cell in plan.cells[7::19]:
            sheet.dot(cell.mean(axis=0), 7, "gold")
        mazes = solve(sheet.page().pixels).mazes
        outcomes.append("wrong" if any(maze.other_paths for maze in mazes) else outcome(sheet.page(), mazes))
    assert_mostly(outcomes)


@pytest.mark.parametrize(("rows", "cols", "size"), [(3, 3, (300, 300)), (2, 60, (1300, 140))])
def test_very_small_and_very_thin_grids_are_read(rows, cols, size):
    sheet, plan = Sheet(size), plans.carve(plans.squares(rows, cols), 1)
    sheet.maze(plan, (50, 50, size[0] - 50, size[1] - 50))
    assert assert_solved(sheet.page()).grid.tiles == plans.tiles_of(plan)


@pytest.mark.parametrize(("wall", "floor"), [(0, 255), (255, 0)])
def test_blocks_cropped_to_their_outer_wall_are_read_in_either_polarity(wall, floor):
    tiles = square_tiles(14, 3)
    pixels = np.array([[floor if tile == " " else wall for tile in row] for row in tiles], np.uint8)
    (maze,) = solve(pixels.repeat(20, 0).repeat(20, 1)).mazes
    assert (maze.status, maze.grid.tiles) == ("solved", tiles)


def test_a_dot_that_fills_a_weaves_first_cell_does_not_shut_it():
    pages = [puzzles.weave(seed) for seed in range(3)]
    for page in pages:
        first, second = page.plans[0].route[:2]
        cv2.circle(page.pixels, first.astype(int), int(0.2 * np.hypot(*(second - first))), (230, 20, 20), -1)
    assert_mostly(map(outcome, pages), ("right", "hedged"))


@pytest.mark.parametrize("seed", range(2))
def test_a_bold_printed_route_in_another_colour_is_no_wall(seed):
    sheet, plan = grid_sheet(seed=seed, paper="midnightblue", wall=0.08, ink="white", closed=True, loops=3)
    sheet.line(plan.route[:-3], 0.22 * sheet.pitch, "limegreen")
    sheet.dots(plan, ("limegreen", "red"))
    bare = grid_sheet(seed=seed, closed=True, loops=3)[0].page()
    assert only_maze(sheet.page()).grid.tiles == only_maze(bare).grid.tiles


def test_walls_in_two_colours_are_all_walls():
    sheet, _ = grid_sheet()
    ink = (sheet.page().pixels.min(axis=2) < 200).view(np.uint8)
    pixels = np.array([(255, 255, 255), (200, 0, 0), (0, 0, 200)], np.uint8)[cv2.connectedComponents(ink)[1]]
    assert assert_solved(KnownPage(pixels, sheet.plans)).grid.tiles == square_tiles(9, 1)


def test_straight_rules_that_cross_are_no_tangle():
    sheet = Sheet((700, 900))
    for at in range(100, 601, 100):
        sheet.line([(at, 50), (at + 40, 850)], 4, "black")
        sheet.line([(40, at + 100), (680, at + 70)], 4, "black")
    assert not read_tangle(Pyramid(sheet.page().pixels))


def test_every_opening_round_a_picture_in_the_middle_gets_its_route():
    sheet, plan = Sheet((700, 700)), plans.carve(plans.rings(5), 2, ends=("top", "centre"))
    middles = plan.walls.mean(axis=1)
    for side in ((1, 0.6), (-1, 0.6)):
        plan = plan.opened_at(middles[np.argmax(middles @ side)])
    sheet.cat(sheet.maze(plan, (60, 60, 640, 640)).ends[1], 0.6 * sheet.pitch)
    maze = only_maze(sheet.page())
    assert len({path[0] for path in (maze.path, *maze.other_paths)}) == 3
