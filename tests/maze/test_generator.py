import hashlib
from typing import get_args

import networkx as nx
import numpy as np
import pytest
from text_mazes import read_text_maze

from mazevision import generate
from mazevision.errors import UsageError
from mazevision.formats.text.writing import write_text_maze
from mazevision.maze.generator import Texture, carve


def floor_graph(walls):
    floor = nx.grid_2d_graph(*walls.shape)
    floor.remove_nodes_from(map(tuple, np.argwhere(walls).tolist()))
    return floor


@pytest.mark.parametrize("texture", get_args(Texture))
@pytest.mark.parametrize(("rows", "cols", "loops"), [(2, 2, 0), (2, 9, 0), (11, 7, 0), (8, 8, 5), (3, 4, 6)])
def test_every_cell_is_joined_with_exactly_the_loops_asked_for(texture, rows, cols, loops):
    walls = carve(rows, cols, seed=5, texture=texture, loops=loops)
    floor = floor_graph(walls)
    assert walls[[0, -1]].all() and walls[:, [0, -1]].all() and not walls[1::2, 1::2].any()
    assert nx.is_connected(floor)
    assert len(nx.cycle_basis(floor)) == loops


@pytest.mark.parametrize(
    ("texture", "digest"),
    [("winding", "8842651705e1"), ("branching", "a1c60190c6cc"), ("straight", "99dc85e8a4c0")],
)
def test_a_seed_gives_the_same_maze_in_every_release(texture, digest):
    tiles = generate(12, 17, seed=2024, texture=texture, loops=3).grid.tiles
    assert hashlib.sha256("".join(tiles).encode()).hexdigest()[:12] == digest


def test_with_no_seed_the_mazes_differ():
    assert len({generate(8, 8).grid.tiles for _ in range(3)}) > 1


def test_textures_differ_as_their_names_say():
    mazes = {texture: carve(30, 30, seed=1, texture=texture) for texture in get_args(Texture)}
    dead_ends = {name: sum(d == 1 for _, d in floor_graph(walls).degree) for name, walls in mazes.items()}
    straights = {
        name: (walls[1::2, :-1:2] == walls[1::2, 2::2])[walls[:-1:2, 1::2] == walls[2::2, 1::2]].sum()
        for name, walls in mazes.items()
    }
    assert dead_ends["branching"] > 1.5 * dead_ends["winding"]
    assert straights["straight"] > 1.5 * straights["winding"]


def test_a_route_far_longer_than_the_recursion_limit_is_solved_from_text():
    maze = generate(300, 300, seed=1)
    assert len(maze.grid.route) > 10_000
    assert read_text_maze(write_text_maze(maze.grid).encode()).solution == maze


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"rows": 1}, "from 2 to 2000"),
        ({"cols": 2001}, "from 2 to 2000"),
        ({"rows": 3, "cols": 3, "loops": 5}, "0 to 4 loops"),
        ({"seed": -1}, "0 or more"),
        ({"texture": "wavy"}, "choose from winding"),
    ],
)
def test_impossible_arguments_say_what_is_possible(arguments, message):
    with pytest.raises(UsageError, match=message):
        generate(**arguments)
