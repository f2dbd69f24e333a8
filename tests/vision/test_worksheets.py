import cv2
import numpy as np
import pytest
from known_pages import kinds, plans
from known_pages.sheet import KnownPage, Sheet
from vision.pages import assert_most_pass, assert_solved, grid_sheet, only_maze

from mazevision import solve
from mazevision.vision.corridors import read_corridors
from mazevision.vision.find.outline import fill_holes
from mazevision.vision.maze_image import MazeImage
from mazevision.vision.view import View


def a_round_maze_is_solved_and_exports_no_grid(seed):
    assert assert_solved(kinds.circular(seed)).grid is None


def a_hexagonal_maze_is_solved_and_exports_no_grid(seed):
    assert assert_solved(kinds.hexagonal(seed)).grid is None


def a_triangular_maze_is_solved_and_exports_no_grid(seed):
    assert assert_solved(kinds.triangular(seed)).grid is None


def a_wobbly_animal_shape_is_solved(seed):
    def fish(x, y):
        return ((x - 9) / 9.5) ** 2 + ((y - 7) / 7.5) ** 2 < 1 or (x > 16 and abs(y - 7) < x - 15)

    sheet = Sheet((900, 640))
    plan = plans.carve(plans.squares(15, 23, fish), seed, ends=("left", "bottom right"))
    sheet.maze(plans.wobbly(plan, seed, 0.2), (60, 50, 840, 590))
    assert_solved(sheet.page())


@pytest.mark.parametrize("seed", [0, 1, 2])
def test_pictures_touching_the_walls_do_not_hide_the_grid(seed):
    page = kinds.worksheet(seed)
    maze = assert_solved(page)
    assert maze.grid.rows * maze.grid.cols == len(page.plans[0].cells)
    assert maze.other_paths == ()  # "home" in the title is no further goal


def the_way_round_the_outside_is_no_route_even_inside_a_close_frame(seed):
    sheet, _ = grid_sheet(7, 7, seed)
    sheet.frame(48, 6)
    assert_solved(sheet.page())


def test_a_watermark_across_the_maze_is_no_wall():
    sheet = Sheet((600, 600))
    for y in (190, 310, 430):
        sheet.text((300, y), "SAMPLE", 130, "#d4d4d4")
    sheet.maze(plans.carve(plans.squares(11, 11), 2), (60, 60, 540, 540), wall=0.15)
    assert_solved(sheet.page())


def test_textured_walls_on_a_shaded_ground_are_read():
    page = grid_sheet(8, 8, wall=0.42)[0].page()
    leaves = cv2.resize(np.random.default_rng(0).uniform(0.3, 1.4, (140, 140)), (600, 600))[..., None]
    ground = np.linspace((255, 245, 200), (215, 230, 255), 600)[:, None]
    pixels = np.where(page.pixels < 128, leaves * (60, 140, 40), ground)
    assert_solved(KnownPage(pixels.astype(np.uint8), page.plans))


def a_small_rough_jpeg_is_solved(seed):
    sheet = Sheet((260, 260))
    sheet.maze(plans.carve(plans.hexagons(8), seed), (14, 14, 246, 246), wall=0.16)
    page = sheet.page()
    _, data = cv2.imencode(".jpg", page.pixels, [cv2.IMWRITE_JPEG_QUALITY, 40])
    assert_solved(KnownPage(cv2.imdecode(data, cv2.IMREAD_COLOR), page.plans))


def test_slanting_walls_one_pixel_wide_do_not_leak():
    plan = plans.carve(plans.hexagons(14), 1, closed=True).moved(lambda points: 9 * points + 140)
    wall = cv2.polylines(
        np.zeros((280, 280), np.uint8), list(plan.walls.round().astype(np.int32)), False, 255
    )
    inside = 255 * fill_holes(wall)
    reading = read_corridors(MazeImage(View(255 - wall, np.zeros(2), np.ones(2)), wall, inside, 9, ()))
    assert reading.loops == 0


def several_mazes_are_each_solved_in_reading_order(seed):
    sheet = Sheet((1000, 1000))
    shapes = [plans.squares(10, 10), plans.hexagons(6), plans.hexagons(5), plans.squares(14, 14)]
    for index, cells in enumerate(shapes):
        left, top = 60 + 480 * (index % 2), 70 + 470 * (index // 2) - 20 * (index % 2)
        sheet.maze(plans.carve(cells, seed + index), (left, top, left + 390, top + 390))
    page = sheet.page()
    mazes = solve(page.pixels).mazes
    assert len(mazes) == len(shapes)
    assert [(maze.status, page.fault(maze.path, i)) for i, maze in enumerate(mazes)] == [("solved", None)] * 4


def blocks_joined_by_lone_corridors_are_one_maze(seed):
    sheet = Sheet((1000, 440))
    cells = plans.squares(14, 40, lambda x, y: x % 14 < 12 or y == 3 + x // 14 * 7)
    sheet.maze(plans.carve(cells, seed), (40, 50, 960, 390))
    assert_solved(sheet.page())


def light_paths_over_a_dark_scene_are_the_corridors(seed):
    plan = plans.wobbly(plans.carve(plans.hexagons(4), seed, ends=("left", "right"), closed=True), seed)
    plan = Sheet((800, 700)).maze(plan, (130, 90, 670, 610))
    sheet, dice = Sheet((800, 700), (20, 20, 80)), np.random.default_rng(0)
    for star in dice.uniform(0, 800, (60, 2)):
        sheet.dot(star, dice.uniform(1, 3), "white")
    for path in plan.passages():
        sheet.line(path, 14, "white")
    sheet.text(plan.ends[0] - (62, 0), "START", 30, "white")
    sheet.text(plan.ends[1] + (66, 0), "FINISH", 30, "white")
    page = KnownPage(sheet.page().pixels, [plan])
    assert page.fault(only_maze(page).path) is None


def a_maze_whose_outer_wall_meets_a_patterned_border_keeps_its_own_ends(seed):
    sheet, dice = Sheet((700, 700)), np.random.default_rng(seed)
    for centre in dice.uniform(0, 700, (250, 2)):
        sheet.dot(centre, dice.uniform(15, 45), tuple(dice.integers(60, 256, 3).tolist()), "black")
    sheet.draw.rectangle((140, 140, 1260, 1260), "white")
    plan = plans.carve(plans.squares(11, 11), seed, ends=("top right", "bottom left"), closed=True)
    sheet.dots(sheet.maze(plan, (70, 70, 630, 630), wall=0.18))
    assert_solved(sheet.page())


def white_walls_on_a_coloured_floor_are_walls(seed):
    plan = plans.wobbly(plans.carve(plans.squares(13, 13), seed, closed=True, loops=12), seed, 0.16)
    sheet = Sheet((700, 700))
    sheet.draw.rectangle((60, 60, 1340, 1340), (90, 160, 150))
    sheet.maze(plan, (60, 60, 640, 640), wall=0.3)
    sheet.plans.clear()
    sheet.dots(sheet.maze(plan, (60, 60, 640, 640), wall=0.22, ink="white"), ("yellow", "red"))
    page = sheet.page()
    assert page.fault(only_maze(page).path) is None


def test_most_mazes_of_other_shapes_are_solved():
    tilings = (
        a_round_maze_is_solved_and_exports_no_grid,
        a_hexagonal_maze_is_solved_and_exports_no_grid,
        a_triangular_maze_is_solved_and_exports_no_grid,
    )
    assert_most_pass(*tilings, *tilings, a_wobbly_animal_shape_is_solved, a_small_rough_jpeg_is_solved)


def test_most_mazes_are_told_from_their_surroundings():
    assert_most_pass(
        the_way_round_the_outside_is_no_route_even_inside_a_close_frame,
        several_mazes_are_each_solved_in_reading_order,
        blocks_joined_by_lone_corridors_are_one_maze,
        light_paths_over_a_dark_scene_are_the_corridors,
        a_maze_whose_outer_wall_meets_a_patterned_border_keeps_its_own_ends,
        white_walls_on_a_coloured_floor_are_walls,
    )
