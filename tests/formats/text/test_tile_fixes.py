"""Opening and blocking tiles of a text maze."""

import pytest
from text_mazes import read_text_maze

from mazevision.errors import UsageError

MAZE = b"""\
#####
#S#E#
# # #
#   #
#####
"""


def test_an_opened_wall_is_a_short_cut():
    assert read_text_maze(MAZE, opened=[(2, 1)]).solution.path == ((1, 1), (3, 1))


def test_a_blocked_tile_cuts_the_route():
    solution = read_text_maze(MAZE, blocked=[(2.2, 2.8)]).solution
    assert (solution.status, solution.grid.tiles[3]) == ("no-route", "# # #")


def test_a_wall_opened_in_the_border_is_an_exit():
    solution = read_text_maze(MAZE.replace(b"E", b" "), opened=[(3, 0)]).solution
    assert (solution.status, solution.end) == ("solved", (3, 0))


@pytest.mark.parametrize(
    ("point", "cause"),
    [((5, 1), "from 0,0 to 4,4"), ((-1, 1), "outside the maze"), ((3, 1), "holds the mark 'E'")],
)
def test_a_tile_that_cannot_be_blocked_is_named(point, cause):
    with pytest.raises(UsageError, match=cause):
        read_text_maze(MAZE, blocked=[point])
