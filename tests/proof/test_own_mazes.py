"""What `generate` prints comes back from `check`, `solve`, `grid` and `redraw` as the maze that it made."""

from itertools import cycle
from random import Random

import own_mazes
import pytest

from mazevision.publish.recipe import LEVELS, SHAPES, TILINGS

DICE = Random(1)
GRIDS = [shape for shape in (*SHAPES, *own_mazes.CUT_OUTS) if shape not in TILINGS]
# Each shape once and each level once at least. The script tries every pair.
CASES = list(zip(GRIDS, cycle(reversed(LEVELS))))


@pytest.mark.parametrize(("shape", "level", "seed"), [(*case, DICE.randrange(10**6)) for case in CASES])
def test_a_maze_of_square_cells_comes_back_wall_for_wall(shape, level, seed, tmp_path):
    assert own_mazes.mistakes(shape, [level], seed, tmp_path) == []


def test_other_tilings_come_back_with_their_routes(tmp_path):
    """The network reads these, so one of them may be in doubt. None may be wrong."""
    found = [own_mazes.mistakes(shape, ["toddler"], seed, tmp_path) for seed, shape in enumerate(TILINGS)]
    assert sum(map(bool, found)) <= 1, found
    assert all("unsure" in each for mistakes in found for each in mistakes), found
