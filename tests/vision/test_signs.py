import numpy as np
import pytest
from known_pages import plans
from known_pages.sheet import GREEN, RED, Sheet
from vision.pages import assert_most_pass, assert_solved, grid_sheet, only_maze, reversed_sheet

from mazevision.vision.nets.signs import read_signs
from mazevision.vision.view import Pyramid


def sign_on(sheet):
    pixels = sheet.page().pixels
    ys, xs = np.nonzero((pixels != pixels[0, 0]).any(axis=2))
    box = np.array([(xs.min() - 0.5, ys.min() - 0.5), (xs.max() + 0.5, ys.max() + 0.5)])
    return read_signs(Pyramid(pixels), box[None])[0]


@pytest.mark.parametrize(("paper", "ink"), [("white", "black"), ("navy", "yellow")])
@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("START", "start word"),
        ("Entrance", "start word"),
        ("finish", "finish word"),
        ("EXIT", "finish word"),
        ("Ziel", "finish word"),
        ("S", "start letter"),
        ("F", "finish letter"),
        ("Maze", "other"),
        ("Level 3", "other"),
    ],
)
def test_words_and_letters_are_read_in_either_polarity(text, meaning, paper, ink):
    sheet = Sheet((200, 80), paper)
    sheet.text((100, 40), text, 24, ink)
    assert sign_on(sheet).meaning == meaning


@pytest.mark.parametrize("degrees", range(0, 360, 45))
def test_an_arrow_gives_its_direction(degrees):
    sheet, along = Sheet((100, 100)), np.array([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))])
    sheet.arrow(50 - 25 * along, 50 + 25 * along)
    assert sign_on(sheet).direction @ along > 0.9


@pytest.mark.parametrize("words", [("Start", "Finish"), ("IN", "OUT"), ("enter", "exit"), ("S", "F")])
def test_words_put_the_start_at_the_bottom_right(words):
    sheet, plan = reversed_sheet()
    sheet.words(plan, 26, words)
    assert_solved(sheet.page())


def test_a_word_outranks_an_arrow_that_only_points_at_its_opening():
    sheet, plan = reversed_sheet(rows=14, cols=14, ends=("top", "bottom"))
    for end, outward, word in zip(plan.ends, plan.outward, ("START", "FINISH"), strict=True):
        sheet.arrow(end + 45 * outward, end + 8 * outward)
        sheet.text(end + 68 * outward, word, 22)
    assert_solved(sheet.page())


def test_a_word_outranks_its_colour():
    sheet, plan = reversed_sheet()
    for end, outward, word, colour in zip(
        plan.ends, plan.outward, ("start", "end"), (RED, GREEN), strict=True
    ):
        sheet.text(end + 24 * outward, word, 26, colour)
    assert_solved(sheet.page())


def test_a_sentence_above_the_maze_names_no_end():
    sheet, _ = grid_sheet(ends=("top", "bottom"))
    sheet.text((300, 70), "Can you finish this maze", 26)
    assert_solved(sheet.page())


def two_starts_each_lead_to_the_finish_and_not_to_each_other(seed):
    sheet = Sheet((760, 760))
    plan = plans.carve(plans.rings(5), seed, ends=("top", "centre")).opened_at((0.85, 6.44))
    plan = sheet.maze(plan, (90, 90, 670, 670))
    for y in (62, 698):
        sheet.text((380, y), "START", 26)
    sheet.text(plan.ends[1], "FINISH", 26)
    maze = only_maze(sheet.page())
    assert abs(maze.start[1] - 380) > 250
    assert np.hypot(*(maze.end - plan.ends[1])) < sheet.pitch


def thin_arrows_in_the_walls_own_ink_find_the_ends_of_a_closed_maze(seed):
    sheet = Sheet((700, 700))
    plan = plans.carve(plans.hexagons(9), seed, ends=("bottom", "top"))
    plan = sheet.maze(plan, (70, 70, 630, 630), wall=0.25, ink="royalblue")
    for end, outward, way in zip(plan.ends, plan.outward, (-1, 1), strict=True):
        across, middle = outward[::-1] * (1, -1), end + 42 * outward
        sheet.line([end - 0.4 * sheet.pitch * across, end + 0.4 * sheet.pitch * across], 7, "royalblue")
        tip, neck = middle + 17 * way * outward, middle + 6 * way * outward
        sheet.line([2 * middle - tip, tip, neck + 8 * across, tip, neck - 8 * across], 2.5, "royalblue")
    assert_solved(sheet.page())


def test_signs_mostly_find_the_ends_of_mazes_that_are_no_grid():
    assert_most_pass(
        two_starts_each_lead_to_the_finish_and_not_to_each_other,
        thin_arrows_in_the_walls_own_ink_find_the_ends_of_a_closed_maze,
    )
