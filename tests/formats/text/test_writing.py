import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from text_mazes import read_text_maze

from mazevision import generate
from mazevision.errors import UsageError
from mazevision.formats.text.writing import STYLES, write_text_maze
from mazevision.maze.tiles import solve_tiles

seeded = settings(derandomize=True, database=None, deadline=None)


def read(text):
    return read_text_maze(text.encode()).solution.grid


def grid_of(*rows):
    characters = np.array([list(row) for row in rows])
    starts, goals = ([tuple(np.argwhere(characters == mark)[0])] for mark in "SE")
    return solve_tiles(characters == "#", starts, goals).solution.grid


@st.composite
def any_blocks(draw):
    """Any walls at all, with or without a border, and two floor tiles for ends."""
    random = np.random.default_rng(draw(st.integers(0, 2**32)))
    walls = random.random(random.integers(2, 13, 2)) < random.choice([0.05, 0.3, 0.5, 0.9])
    walls = np.pad(walls, draw(st.integers(0, 2)), constant_values=True)
    start, end = (divmod(int(at), walls.shape[1]) for at in random.choice(walls.size, 2, replace=False))
    walls[start] = walls[end] = False
    return walls, start, end


@settings(seeded, max_examples=80)
@given(st.integers(2, 12), st.integers(2, 12), st.integers(0, 10**6), st.floats(0, 1), st.booleans())
def test_a_generated_maze_reads_back_from_every_style(rows, cols, seed, loopiness, solution):
    grid = generate(rows, cols, seed=seed, loops=int(loopiness * (rows - 1) * (cols - 1))).grid
    for style in STYLES:
        assert read(write_text_maze(grid, style=style, solution=solution)) == grid, style


@settings(seeded, max_examples=300)
@given(any_blocks(), st.booleans())
def test_any_maze_reads_back_from_hash(maze, solution):
    walls, start, end = maze
    grid = solve_tiles(walls, [start], [end]).solution.grid
    assert read(write_text_maze(grid, solution=solution)) == grid


@settings(seeded, max_examples=150)
@given(any_blocks())
def test_route_length_and_uniqueness_agree_with_networkx(maze):
    walls, start, end = maze
    floor = nx.grid_2d_graph(*walls.shape)
    floor.remove_nodes_from(map(tuple, np.argwhere(walls).tolist()))
    solution = solve_tiles(walls, [start], [end]).solution
    route = solution.grid.route
    if not nx.has_path(floor, start, end):
        assert (solution.status, route) == ("no-route", ())
        return
    assert len(route) - 1 == nx.shortest_path_length(floor, start, end)
    assert nx.is_path(floor, route)
    bridges = set(map(frozenset, nx.bridges(floor)))
    assert solution.unique == all(frozenset(step) in bridges for step in nx.utils.pairwise(route))


@pytest.mark.parametrize("style", ["hash", "x", "lines"])
@pytest.mark.parametrize("solution", [False, True])
def test_a_shaped_outline_with_a_room_reads_back(style, solution):
    grid = grid_of(
        "###########",
        "###   #   #",
        "###   # #E#",
        "##S     ###",
        "##### # ###",
        "#####   ###",
        "###########",
    )
    assert read(write_text_maze(grid, style=style, solution=solution)) == grid


@pytest.mark.parametrize("style", ["star", "binary", "csv", "lines"])
def test_a_style_that_cannot_hold_a_maze_names_one_that_can(style):
    blocks_with_inner_ends = grid_of("######", "#E # #", "#   S#", "######")
    with pytest.raises(UsageError, match=rf"{style} cannot hold .* use the style hash"):
        write_text_maze(blocks_with_inner_ends, style=style)
