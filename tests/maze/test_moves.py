import re
from pathlib import Path

import numpy as np
import pytest
from known_pages import plans
from known_pages.camera import photographed
from known_pages.sheet import Sheet
from PIL import Image

import mazevision
from mazevision import Solution, UsageError

MANUAL = Path(__file__).parents[2] / "docs" / "graphs.md"
HOOK = b"#####\n#S  #\n### #\n#E  #\n#####\n"
PARTED = b"#####\n#S  #\n#####\n#E  #\n#####\n"
SLANTED = (10, 0), (110, 0), (120, 50), (0, 50)


def walked(start, moves):
    angles, distances = np.transpose(moves)
    steps = distances[:, None] * np.c_[np.sin(np.radians(angles)), -np.cos(np.radians(angles))]
    return np.vstack([start, steps]).cumsum(axis=0)


def free_form(*path):
    return Solution("solved", (), path[0], path[-1], path, None, True)


def test_headings_run_clockwise_from_up_and_distances_are_in_the_units_of_the_size():
    (maze,) = mazevision.solve(HOOK).mazes
    assert maze.moves() == [(90, 2), (180, 2), (270, 2)]
    assert maze.moves((100, 60)) == [(90, 50), (180, 30), (270, 50)]
    (blocks,) = mazevision.solve(b"E.#.\n#.#.\n#..S\n").mazes
    assert blocks.moves((40, 60)) == [(270, 20), (0, 40), (270, 10)]


def test_a_jump_is_told_from_a_walk_and_no_route_has_no_moves():
    (linked,) = mazevision.solve(PARTED, link=((3, 1), (3, 3))).mazes
    for moves in linked.moves(), linked.moves((4, 4)):
        assert moves == [(90, 2), (180, 2), (270, 2)]
        assert [move.is_jump for move in moves] == [False, True, False]
    (shut,) = mazevision.solve(PARTED).mazes
    assert shut.moves() == shut.moves((4, 4)) == []


def test_straight_on_is_one_move_and_turning_back_is_another():
    maze = free_form((0, 0), (50, 0), (50, 0), (100, 0.1), (200, 0), (200, 0), (120, 0))
    assert maze.moves() == [(90, 200), (270, 80)]


@pytest.mark.parametrize("shape", ["round", "hexagon", "triangle", "heart"])
def test_the_moves_of_any_shape_follow_its_route(shape):
    maze = mazevision.generate(9, shape=shape, seed=1)
    places = walked(maze.start, maze.moves())
    assert np.allclose(places[-1], maze.end, atol=1e-3)
    assert np.allclose(places, maze.path, atol=1e-3)


def test_corners_take_the_perspective_out_of_a_maze_with_no_grid():
    moves = free_form(*SLANTED).moves((30, 40), corners=SLANTED)
    assert np.allclose(moves, [(90, 30), (180, 40), (270, 30)])


@pytest.mark.parametrize(
    ("size", "corners", "cause"),
    [
        ((30, 40), None, "give corners"),
        ((30, 40), SLANTED[::-1], "clockwise"),
        ((30, 40), SLANTED[:3], "four points"),
        (None, SLANTED, "width and height"),
        (30, SLANTED, "width and height"),
        ((30, 0), SLANTED, "width and height"),
    ],
)
def test_a_board_that_cannot_be_is_refused(size, corners, cause):
    with pytest.raises(UsageError, match=cause):
        free_form(*SLANTED).moves(size, corners=corners)


def test_the_manuals_example_takes_a_photo_to_millimetres(capsys):
    plan, sheet = plans.carve(plans.squares(10, 8), 3, ends=("top", "bottom")), Sheet((700, 860))
    sheet.maze(plan, (110, 130, 590, 730))
    Image.fromarray(photographed(sheet.page(), 3, curl=0).pixels).save("photo.jpg", quality=90)
    exec(re.findall(r"```python\n(.*?)```", MANUAL.read_text(), re.DOTALL)[-1])
    moves = np.array(re.findall(r"face (\d+) degrees, and go (\d+) mm", capsys.readouterr().out), int)

    truth = 20 * np.vstack([plan.route[0] - (0, 0.5), plan.route, plan.route[-1] + (0, 0.5)])
    turns = np.diff(np.sign(np.diff(truth, axis=0)), axis=0).any(axis=1)
    assert np.allclose(walked(truth[0], moves), truth[np.r_[True, turns, True]])
