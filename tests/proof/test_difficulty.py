from itertools import pairwise

import networkx as nx
import numpy as np
import pytest

from mazevision.proof.maze import proof_maze
from mazevision.publish.recipe import parse_shape, recipe_for


def mean_difficulty(side, loops):
    mazes = (
        recipe_for(parse_shape("square"), side, side, loops=loops).make(seed).answer for seed in range(10)
    )
    return np.mean([proof_maze(maze).measures.difficulty for maze in mazes])


def test_difficulty_rises_with_size():
    assert all(a < b for a, b in pairwise(mean_difficulty(side, 0) for side in (5, 10, 20, 40)))


def test_difficulty_falls_with_loops():
    assert all(a > b for a, b in pairwise(mean_difficulty(20, loops) for loops in (0, 5, 20, 80)))


@pytest.mark.parametrize("loops", [0, 6])
def test_difficulty_is_the_logarithm_of_a_random_walk_there_and_back(loops):
    answer = recipe_for(parse_shape("square"), 6, 7, loops=loops).make(4).answer
    grid = answer.solution.grid
    floor = nx.grid_2d_graph(13, 15)
    floor.remove_nodes_from([(r, c) for r, c in floor if grid.tiles[r][c] == "#" or r % 2 == c % 2 == 0])
    moves = nx.to_numpy_array(floor)
    moves /= moves.sum(axis=1, keepdims=True)

    def expected_moves(source, target):
        others = np.array([tile != target for tile in floor])
        times = np.linalg.solve(np.eye(others.sum()) - moves[others][:, others], np.ones(others.sum()))
        return times[[tile for tile in floor if tile != target].index(source)]

    in_tiles = expected_moves(grid.start, grid.end) + expected_moves(grid.end, grid.start)
    in_cells = in_tiles / 4  # a walk of half steps takes four times as many
    assert proof_maze(answer).measures.difficulty == pytest.approx(np.log10(in_cells), abs=0.006)
