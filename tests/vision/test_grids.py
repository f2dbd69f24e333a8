import cv2
import numpy as np
import pytest
from known_pages import plans
from known_pages.camera import scanned
from known_pages.sheet import KnownPage, Sheet
from vision.pages import assert_most_pass, assert_solved, assert_walls, grid_sheet, only_maze

from mazevision import solve
from mazevision.vision.ink_grids import ink_grids
from mazevision.vision.view import Pyramid


def tiles(rows, cols, seed=1, **carving):
    return plans.tiles_of(plans.carve(plans.squares(rows, cols), seed, **carving))


@pytest.mark.parametrize("wall", [0.02, 0.1, 0.25, 0.5, 0.65])
def test_every_wall_is_read_at_any_thickness(wall):
    sheet, _ = grid_sheet(12, 12, wall=wall)
    assert assert_solved(sheet.page()).grid.tiles == tiles(12, 12)


@pytest.mark.parametrize(
    ("ink", "paper"),
    [("gold", "white"), ("silver", "white"), ("navy", "khaki"), ("white", "black"), ("skyblue", "#203040")],
)
def test_walls_of_any_colour_are_read(ink, paper):
    sheet, _ = grid_sheet(ink=ink, paper=paper)
    assert assert_solved(sheet.page()).grid.tiles == tiles(9, 9)


@pytest.mark.parametrize("degrees", [0.4, -3, 17, -38])
def test_a_skewed_scan_gives_the_same_walls(degrees):
    sheet, _ = grid_sheet(14, 14)
    assert assert_solved(scanned(sheet.page(), degrees)).grid.tiles == tiles(14, 14)


def test_cells_need_not_be_square():
    sheet = Sheet((700, 500))
    sheet.maze(plans.carve(plans.squares(12, 12), 1), (40, 40, 660, 460), stretch=True)
    assert assert_solved(sheet.page()).grid.tiles == tiles(12, 12)


def test_a_maze_may_touch_the_edges_of_the_picture():
    sheet = Sheet((303, 303))
    sheet.maze(plans.carve(plans.squares(15, 15), 1), (1, 1, 301, 301))
    assert assert_solved(sheet.page()).grid.tiles == tiles(15, 15)


def test_a_thumbnail_is_read():
    sheet = Sheet((130, 90))
    sheet.maze(plans.carve(plans.squares(14, 21), 1), (3, 3, 126, 86), wall=0.3)
    assert assert_solved(sheet.page()).grid.tiles == tiles(14, 21)


def test_a_one_pixel_maze_is_read_and_followed_exactly():
    expected = tiles(40, 55)
    pixels = np.array([[255 * (tile == " ") for tile in row] for row in expected], np.uint8)
    (maze,) = solve(pixels).mazes
    assert (maze.status, maze.grid.tiles) == ("solved", expected)
    assert {(round(y), round(x)) for x, y in maze.path} <= set(maze.grid.route)


def test_blocks_in_no_pattern_of_cells_are_one_tile_each():
    uneven = (
        "## #############",
        "#     #        #",
        "# ### # ### ## #",
        "# #     # #  # #",
        "# # ##### ## # #",
        "#  #    #    # #",
        "## # ## # #### #",
        "#  #  #   #    #",
        "# ### ##### ####",
        "#   #    ##    #",
        "### #### ##### #",
        "#      #     # #",
        "############ ###",
    )
    pixels = np.array([[255 * (tile == " ") for tile in row] for row in uneven], np.uint8)
    (maze,) = solve(np.pad(pixels.repeat(16, 0).repeat(16, 1), 30, constant_values=255)).mazes
    assert (maze.status, maze.grid.tiles) == ("solved", uneven)


def test_the_shortest_way_through_loops_is_taken_and_is_not_called_the_only_one():
    networkx = pytest.importorskip("networkx")
    sheet, _ = grid_sheet(14, 14, loops=25)
    maze = assert_solved(sheet.page())
    truth = tiles(14, 14, loops=25)
    floor = networkx.grid_2d_graph(29, 29).subgraph(
        (r, c) for r, row in enumerate(truth) for c, tile in enumerate(row) if tile == " "
    )
    assert len(maze.grid.route) - 1 == networkx.shortest_path_length(floor, (0, 1), (28, 27))
    assert not maze.unique
    assert assert_solved(grid_sheet(14, 14)[0].page()).unique


def test_cells_in_a_notch_are_outside_the_maze():
    sheet = Sheet((600, 600))
    cells = plans.squares(16, 16, keep=lambda x, y: not (x > 9 and y < 6))
    sheet.maze(plans.carve(cells, 2), (50, 50, 550, 550))
    assert assert_solved(sheet.page()).grid.tiles[3].endswith("#" * 12)


def test_thin_walls_under_a_heavy_outer_wall_are_still_walls():
    sheet, plan = grid_sheet(12, 12, wall=0.03)
    for segment in plan.walls[np.abs(plan.walls - 300).max(axis=2).min(axis=1) > 199]:
        sheet.line(segment, 7, "black")
    assert assert_solved(sheet.page()).grid.tiles == tiles(12, 12)


def a_faint_grid_behind_the_maze_is_no_wall(seed):
    sheet = Sheet((600, 600))
    for place in np.linspace(100, 500, 10):
        sheet.line([(place, 100), (place, 500)], 1, "#ccc")
        sheet.line([(100, place), (500, place)], 1, "#ccc")
    sheet.maze(plans.carve(plans.squares(9, 9), seed), (100, 100, 500, 500))
    assert_walls(sheet.page(), tiles(9, 9, seed))


def test_dust_in_a_passage_is_no_wall():
    sheet, plan = grid_sheet(20, 20, wall=0.08)
    for point in ((plan.route[1:] + plan.route[:-1]) / 2)[::9]:
        sheet.dot(point, 2, "#444")
    assert assert_solved(sheet.page()).grid.tiles == tiles(20, 20)


def a_sealed_maze_has_no_route_and_keeps_its_ends(seed):
    sheet = Sheet((600, 600))
    plan = sheet.maze(plans.carve(plans.squares(11, 11), seed).sealed(), (80, 80, 520, 520))
    maze = only_maze(sheet.page())
    assert (maze.status, maze.path, maze.grid and maze.grid.route) == ("no-route", (), ())
    assert np.allclose([maze.start, maze.end], plan.ends, atol=4)


def test_a_grey_page_gives_the_same_route_as_a_colour_one():
    page = grid_sheet()[0].page()
    assert_solved(KnownPage(cv2.cvtColor(page.pixels, cv2.COLOR_RGB2GRAY), page.plans))


def test_where_few_walls_leave_the_pitch_open_cells_are_taken_to_be_square():
    rows = ("#######", "      #", "# # ###", *("# # # #",) * 11, "# ### #", "#      ", "#######")
    pixels = np.full((700, 400), 255, np.uint8)
    for row, col in np.argwhere(np.array([list(line) for line in rows]) == "#"):
        if (row + col) % 2:
            centre, half = np.array((80 + 36 * col, 60 + 36 * row)), 36 * np.array((col % 2, row % 2))
            cv2.line(pixels, centre - half, centre + half, 0, 4)
    (maze,) = solve(pixels).mazes
    assert maze.grid.tiles == rows


def a_title_is_no_part_of_a_dense_maze_with_loops(seed):
    sheet = Sheet((1000, 1400))
    plan = plans.carve(plans.squares(90, 70), seed, loops=400)
    sheet.maze(plan, (80, 220, 920, 1300))
    sheet.text((500, 130), "MAZE WORK", 100)
    assert_walls(sheet.page(), plans.tiles_of(plan))


def test_most_grids_that_the_ink_does_not_settle_are_read():
    assert_most_pass(
        a_faint_grid_behind_the_maze_is_no_wall,
        a_sealed_maze_has_no_route_and_keeps_its_ends,
        a_title_is_no_part_of_a_dense_maze_with_loops,
    )


def test_the_log_says_what_the_ink_showed(caplog):
    with caplog.at_level("INFO", "mazevision"):
        solve(grid_sheet(7, 9)[0].page().pixels)
    assert "a clean grid of 7 rows and 9 columns" in caplog.text
    assert "2 candidate ends" in caplog.text


def test_a_title_bar_is_no_outer_wall():
    sheet, plan = Sheet((600, 700)), plans.carve(plans.squares(7, 7), 2)
    sheet.maze(plan, (40, 40, 560, 560), wall=0.06)
    sheet.line(np.array([(40, 640), (560, 640)]), 30, "black")
    (grid,), _ = ink_grids(Pyramid(sheet.page().pixels))
    assert grid.needs_no_network and grid.reading.cells == 49
