"""Children's pages and game levels."""

import cv2
import numpy as np
import pytest
from known_pages import plans
from known_pages.sheet import KnownPage, Sheet
from PIL import Image
from vision.pages import assert_most_pass, assert_solved, assert_walls, grid_sheet, only_maze, reversed_sheet

from mazevision import solve


def road_page(seed, road, ground, edge=None):
    plan = plans.wobbly(plans.carve(plans.hexagons(3), seed, ends=("left", "right"), closed=True), seed)
    plan = Sheet((800, 700)).maze(plan, (120, 80, 680, 620))
    sheet, dice = Sheet((800, 700), ground), np.random.default_rng(0)
    for centre in dice.uniform(0, 800, (70, 2)):
        sheet.dot(centre, dice.uniform(4, 16), tuple(dice.integers(30, 160, 3).tolist()))
    for width, colour in ((46, edge), (38, road))[edge is None :]:
        for path in plan.passages():
            sheet.line(path, width, colour)
    sheet.text(plan.ends[0] - (85, 0), "START", 28, "white")
    sheet.text(plan.ends[1] + (85, 0), "FINISH", 28, "white")
    return KnownPage(sheet.page().pixels, [plan])


def a_road_through_a_painted_scene_is_followed(seed):
    colours = [("wheat", "forestgreen"), ("skyblue", "olivedrab", "navy"), ("tan", "saddlebrown", "black")]
    page = road_page(seed, *colours[seed % len(colours)])
    assert page.fault(only_maze(page).path) is None


def test_a_toddlers_few_fat_corridors_are_a_maze():
    sheet, plan = grid_sheet(4, 4, paper="lightyellow", wall=0.3, ink="tomato")
    sheet.arrows(plan, length=0.6)
    assert_solved(sheet.page())


def test_a_game_level_with_no_border_ends_at_the_pictures_edge():
    sheet = Sheet((720, 480), "#181820")
    plan = plans.carve(plans.squares(8, 12), 2, closed=True)
    sheet.dots(sheet.maze(plan, (-3, -3, 723, 483), wall=0.05, ink="crimson", stretch=True), ("lime", "gold"))
    assert sheet.page().fault(only_maze(sheet.page()).path) is None


def a_letter_in_every_cell_is_no_wall(seed):
    sheet, plan = grid_sheet(7, 7, seed, wall=0.08)
    for at, cell in enumerate(plan.cells):
        sheet.text(cell.mean(axis=0), "KLMNPRTUW247"[at % 12], 28)
    assert_walls(sheet.page(), plans.tiles_of(plans.carve(plans.squares(7, 7), seed)))


def a_hairline_honeycomb_is_solved(seed):
    sheet = Sheet((700, 700))
    sheet.maze(plans.carve(plans.hexagons(9), seed, ends=("top", "bottom")), (30, 30, 670, 670), wall=0.01)
    assert_solved(sheet.page())


def test_the_route_runs_from_the_creature_to_the_thing():
    sheet, plan = reversed_sheet(ends=("left", "right"))
    sheet.cat(plan.ends[0] + (52, 0), 34)
    apple = plan.ends[1] - (50, 0)
    sheet.line([apple - (0, 25), apple - (-6, 44)], 4, "saddlebrown")
    for side in (-9, 9):
        sheet.dot(apple + np.array((side, 0)), 28, "red")
    sheet.dot(apple - (13, 34), 8, "green")
    assert_solved(sheet.page())


def test_two_taps_give_a_route_where_no_maze_is_recognised():
    sheet = Sheet((600, 400), "white")
    sheet.box((60, 60), (540, 110), "orchid")
    sheet.box((490, 60), (540, 340), "orchid")
    (maze,) = solve(sheet.page().pixels, start=(80, 85), end=(515, 320)).mazes
    line = cv2.polylines(np.zeros((400, 600), np.uint8), [np.int32(maze.path)], False, 1)
    assert np.allclose([maze.start, maze.end], [(80, 85), (515, 320)], atol=25)
    assert (sheet.page().pixels[line > 0] == (218, 112, 214)).all()


def test_a_dithered_scan_is_solved():
    page = grid_sheet(16, 16, wall=0.1)[0].page()
    grey = Image.fromarray((0.85 * page.pixels[..., 0]).astype(np.uint8) + 10)
    assert_solved(KnownPage(np.array(grey.convert("1").convert("RGB")), page.plans))


def a_scan_with_a_squeezed_band_is_solved(seed):
    plan = plans.carve(plans.squares(14, 14), seed).moved(
        lambda points: points - (0, 0.5) * (points - 4.4).clip(0, 4)
    )
    sheet = Sheet((640, 600))
    sheet.maze(plan, (40, 40, 600, 560), wall=0.08)
    assert_solved(sheet.page())


def test_most_roads_and_finely_drawn_mazes_are_solved():
    assert_most_pass(
        *[a_road_through_a_painted_scene_is_followed] * 3,
        a_letter_in_every_cell_is_no_wall,
        a_hairline_honeycomb_is_solved,
        a_scan_with_a_squeezed_band_is_solved,
    )


@pytest.mark.parametrize("grey", [128, 235])
def test_a_page_of_halftone_dots_has_no_maze(grey):
    pixels = np.array(Image.new("L", (900, 1200), grey).convert("1").convert("L"))
    assert solve(pixels).mazes == ()
