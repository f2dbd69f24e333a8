"""Exports as users have saved them. Every release must read these: add to them, and never edit one."""

import pytest

import mazevision
from mazevision.formats.text.writing import STYLES

# Tiles, start and end.
OPEN = (("#####", "    #", "# ###", "#    ", "#####"), (1, 0), (3, 4))
SHAPED = (("#######", "###   #", "### # #", "#   # #", "#######"), (3, 5), (3, 1))
BORDERLESS = (("  # ", "#   ", "  # "), (0, 0), (2, 3))

# The maze, the style, the plain export, and the one with the route.
STORED = [
    (OPEN, "hash", "#####\nS   #\n# ###\n#   E\n#####\n", "#####\nS.  #\n#.###\n#...E\n#####\n"),
    (OPEN, "x", "XXXXX\ns   X\nX XXX\nX   e\nXXXXX\n", "XXXXX\ns.  X\nX.XXX\nX...e\nXXXXX\n"),
    (OPEN, "star", "*****\n    *\n* ***\n*    \n*****\n", "*****\n..  *\n*.***\n*....\n*****\n"),
    (
        OPEN,
        "binary",
        "1 1 1 1 1\n0 0 0 0 1\n1 0 1 1 1\n1 0 0 0 0\n1 1 1 1 1\n",
        "1 1 1 1 1\n. . 0 0 1\n1 . 1 1 1\n1 . . . .\n1 1 1 1 1\n",
    ),
    (
        OPEN,
        "csv",
        "1,1,1,1,1\n0,0,0,0,1\n1,0,1,1,1\n1,0,0,0,0\n1,1,1,1,1\n",
        "1,1,1,1,1\n.,.,0,0,1\n1,.,1,1,1\n1,.,.,.,.\n1,1,1,1,1\n",
    ),
    (
        OPEN,
        "lines",
        "+---+---+\nS       |\n+   +---+\n|       E\n+---+---+\n",
        "+---+---+\nS .     |\n+ . +---+\n| . . . E\n+---+---+\n",
    ),
    (
        SHAPED,
        "lines",
        "+---+---+---+\n|###|       |\n+---+   +   +\n| E     | S |\n+---+---+---+\n",
        "+---+---+---+\n|###| . . . |\n+---+ . + . +\n| E . . | S |\n+---+---+---+\n",
    ),
    (BORDERLESS, "hash", "S.#.\n#...\n..#E\n", "So#.\n#ooo\n..#E\n"),
    (BORDERLESS, "x", "s.X.\nX...\n..Xe\n", "soX.\nXooo\n..Xe\n"),
]


@pytest.mark.parametrize(("maze", "style", "plain", "with_route"), STORED)
def test_a_saved_export_reads_back_and_is_still_what_is_written(maze, style, plain, with_route):
    for text in (plain, with_route):
        result = mazevision.solve(text.encode())
        grid = result.mazes[0].grid
        assert result.solved
        assert (grid.tiles, grid.start, grid.end) == maze
        assert (result.text(style=style, solution=False), result.text(style=style)) == (plain, with_route)


def test_every_style_has_a_saved_export():
    assert {style for _, style, _, _ in STORED} == set(STYLES)
