"""Ruled or textured squares, of which two odd ones are the ends and those that they stand on the floor."""

from collections import Counter

import numpy as np
import pytest
from evaluation.tile_worlds.judging import outcome, world_of
from evaluation.tile_worlds.world import BLACK, WHITE, filled, lettered, painted, ruled
from vision.pages import grid_sheet

from mazevision import solve
from mazevision.decide import decide
from mazevision.maze.scene import Scene
from mazevision.vision.tiles import is_ordinary, read_tile_map
from mazevision.vision.view import Pyramid

SIDE = 40
FIELD = ("..#...G", "S.#.#..", "..x.#..", ".##..x.", "....#..")
GROUNDS = {"#": (70, 70, 70), "x": (240, 150, 60), "?": (208, 208, 208)}


def picture(rows):
    def tile(code, *_):
        letter = chr(code)
        return lettered(filled(SIDE, SIDE, GROUNDS.get(letter, WHITE)), letter.strip(".#x?"), 26, BLACK)

    codes = np.array([list(map(ord, row)) for row in rows])
    return ruled(painted(codes, tile), codes.shape, (128,) * 3, 1)


def middle(row, col):
    return (col + 0.5) * SIDE, (row + 0.5) * SIDE


def mazes_read(pixels):
    reading = read_tile_map(Pyramid(np.ascontiguousarray(pixels)))
    return [answer.solution for answer in decide(Scene((reading,), "")).answers] if reading else []


def test_a_map_is_a_grid_of_blocks_in_which_traps_are_walls():
    (maze,) = solve(picture(FIELD)).mazes
    assert (maze.status, maze.grid.start, maze.grid.end, len(maze.grid.route)) == (
        "solved",
        (1, 0),
        (0, 6),
        14,
    )
    assert maze.grid.tiles == ("  #    ", "  # #  ", "  # #  ", " ##  # ", "    #  ")


def test_a_grey_picture_is_read_as_a_coloured_one_is():
    (maze,) = mazes_read(picture(FIELD).min(axis=2))
    assert (maze.status, len(maze.grid.route)) == ("solved", 14)
    tables = (world_of("table", seed) for seed in range(4))
    assert [outcome(table, mazes_read(table.pixels[..., 1])) for table in tables].count("right") >= 3


def test_a_map_that_only_traps_part_has_no_route_until_one_is_opened():
    pixels = picture((*FIELD[:-1], "..x.#.."))
    assert [maze.status for maze in solve(pixels).mazes] == ["no-route"]
    for passage in (middle(2, 2), [middle(2, 1), middle(2, 3)]):
        (maze,) = solve(pixels, open=[passage]).mazes
        assert (maze.status, len(maze.grid.route)) == ("solved", 10)


def test_a_square_between_two_kinds_is_a_doubt_only_where_the_route_depends_on_it():
    (doubted,) = mazes_read(picture((*FIELD[:-1], ".??.#..")))
    assert doubted.status == "unsure" and any("The square at" in doubt for doubt in doubted.doubts)
    (sure,) = mazes_read(picture((*FIELD[:-1], "....#??")))
    assert sure.status == "solved"


def test_a_faint_figure_is_a_doubt_only_where_the_route_depends_on_it():
    on_route, aside = [(4, 1), (0, 4)], [(4, 6), (0, 0)]
    for traps, status in ((on_route, "unsure"), (on_route[:1], "unsure"), (aside, "solved")):
        pixels = picture(FIELD)
        for x, y in (map(int, middle(*trap)) for trap in traps):
            pixels[y - 10 : y + 10, x - 3 : x + 3] = pixels[y - 3 : y + 3, x - 10 : x + 10] = 235
        assert [maze.status for maze in mazes_read(pixels)] == [status]


def test_a_blot_is_a_doubt_only_where_the_route_depends_on_it():
    for last_row, status in ((".*..#..", "unsure"), ("....#.*", "solved")):
        pixels = picture((*FIELD[:-1], last_row.replace("*", ".")))
        x, y = map(int, middle(4, last_row.index("*")))
        pixels[y - 9 : y + 9, x - 11 : x + 11] = (100, 40, 30)
        assert [maze.status for maze in mazes_read(pixels)] == [status]


def test_two_words_on_one_fill_are_the_ends():
    pixels = picture(FIELD)
    for (row, col), word in (((1, 0), "START"), ((0, 6), "END")):
        tile = lettered(filled(SIDE - 1, SIDE - 1, (0, 255, 255)), word, 12, BLACK)
        pixels[row * SIDE + 1 : (row + 1) * SIDE, col * SIDE + 1 : (col + 1) * SIDE] = tile
    (maze,) = mazes_read(pixels)
    assert (maze.grid.start, maze.grid.end, len(maze.grid.route)) == ((1, 0), (0, 6), 14)


def test_two_filled_squares_of_any_colours_are_the_ends_of_a_ruled_grid_but_not_of_a_mosaic():
    for traps, lengths in (("#", [14]), ("x", [])):
        pixels = picture([row.replace("x", traps) for row in FIELD])
        for (row, col), colour in (((1, 0), (0, 160, 255)), ((0, 6), (200, 0, 160))):
            pixels[row * SIDE + 1 : (row + 1) * SIDE, col * SIDE + 1 : (col + 1) * SIDE] = colour
        assert [len(maze.grid.route) for maze in mazes_read(pixels)] == lengths


def test_a_small_typed_character_is_the_wall_or_else_a_doubt():
    for wall, status in ((".", "solved"), ("#", "unsure")):
        pixels = picture([row.replace("x", ".").replace("#", wall) for row in FIELD])
        for row, col in np.argwhere(np.isin([list(row) for row in FIELD], ["x", "#" * (wall == ".")])):
            tile = lettered(filled(SIDE - 1, SIDE - 1, WHITE), "X", 13, BLACK)
            pixels[row * SIDE + 1 : (row + 1) * SIDE, col * SIDE + 1 : (col + 1) * SIDE] = tile
        (maze,) = mazes_read(pixels)
        assert (maze.status, len(maze.grid.route)) == (status, 14 if status == "solved" else 10)


def test_an_end_between_two_cells_of_a_block_maze_keeps_its_square():
    for first_row, is_in_a_cell in (("#S....#", True), ("#.S...#", False)):
        rows = ["#######", first_row, "#####.#", "#.....#", "#.#####", "#....G#", "#######"]
        assert is_ordinary(read_tile_map(Pyramid(picture(rows)))) == is_in_a_cell


def test_no_route_leads_through_the_empty_squares_round_a_border():
    walled = ["#######", "#..#..#", "S..#.##", "#.##..G", "#..#..#", "#######"]
    (maze,) = mazes_read(picture(["." * 9, *(f".{row}." for row in walled), "." * 9]))
    assert (maze.status, maze.grid.rows, maze.grid.cols) == ("no-route", 6, 7)


def test_a_thin_wall_between_two_squares_is_not_crossed_without_a_doubt():
    pixels = picture(FIELD)
    pixels[4 * SIDE :, 2 * SIDE - 3 : 2 * SIDE + 3] = BLACK
    assert [maze.status for maze in mazes_read(pixels)] == ["unsure"]


@pytest.mark.parametrize(
    ("look", "count"),
    [("pixel_art", 12), ("lake", 5), ("roguelike", 4), ("grid_world", 5), ("spreadsheet", 4), ("table", 5)],
)
def test_most_maps_of_each_look_are_read_and_none_wrongly(look, count):
    worlds = (world_of(look, seed) for seed in range(count))
    counts = Counter(outcome(world, mazes_read(world.pixels)) for world in worlds)
    assert not counts["wrong"] and counts["flagged"] + counts["missed"] <= count / 4, counts


def test_a_corner_of_a_map_that_passes_for_a_small_maze_does_not_hide_the_map():
    worlds = (world_of(look, seed) for look in ("pixel_art", "grid_world") for seed in (1001, 1006))
    counts = Counter(outcome(world, solve(world.pixels[..., ::-1]).mazes) for world in worlds)
    assert not counts["wrong"] and counts["right"] >= 3, counts


def test_the_log_says_what_was_found(caplog):
    caplog.set_level("INFO", "mazevision")
    mazes_read(picture(FIELD))
    assert "Found a map of 5 x 7 tiles." in caplog.messages


def test_other_pictures_of_squares_and_ordinary_mazes_are_no_tile_maps():
    pictures = [world_of("lookalike", seed).pixels for seed in range(16)]
    for seed in range(3):
        sheet, plan = grid_sheet(seed=seed, closed=True)
        sheet.dots(plan)
        pictures.append(sheet.page().pixels)
    assert not any(map(mazes_read, pictures))
