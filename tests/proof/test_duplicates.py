from dataclasses import replace

import numpy as np
import pytest
from known_pages import plans
from planted_book import cell_graph

import mazevision
from mazevision.maze.graph import Graph
from mazevision.maze.solution import Answer, Solution
from mazevision.proof import duplicates
from mazevision.proof.duplicates import Duplicate, find_copies, wall_print
from mazevision.proof.maze import proof_maze

HEXAGONS = plans.hexagons(5)


def sketch_of(plan, scale=30, turn=0, mirror=1, seed=0):
    """As if read from a page, with every point a little off."""
    cells, route = cell_graph(plan)
    points = np.array([cell.mean(axis=0) for cell in plan.cells]) * (mirror, 1)
    points += np.random.default_rng(seed).normal(0, 0.05, points.shape)
    points = scale * points @ [[np.cos(turn), np.sin(turn)], [-np.sin(turn), np.cos(turn)]]
    path = tuple(map(tuple, points[route]))
    solution = Solution("solved", (), path[0], path[-1], path, None, True, corridor_width=0.8 * scale)
    graph = Graph(points, np.array(cells.edges))
    return proof_maze(Answer(solution, graph, route[0], route[-1], np.array(route), scale)).fingerprint


@pytest.mark.parametrize(
    ("move", "pose"),
    [
        (np.copy, "same"),
        (np.rot90, "turned"),
        (np.flip, "turned"),
        (np.fliplr, "mirrored"),
        (np.transpose, "mirrored"),
    ],
)
def test_a_grid_is_known_in_every_pose(move, pose):
    other, grid = (mazevision.generate(6, 9, seed=seed).grid for seed in (1, 2))
    tiles = move(np.array([list(row) for row in grid.tiles]))
    moved = replace(grid, rows=len(tiles) // 2, cols=len(tiles[0]) // 2, tiles=tuple(map("".join, tiles)))
    assert find_copies([wall_print(other), wall_print(grid), None, wall_print(moved)]) == {
        3: Duplicate(1, pose)
    }


@pytest.mark.parametrize("loops", [0, 8])
def test_any_shape_is_known_turned_mirrored_resized_or_backwards(loops):
    plan, other = (plans.carve(HEXAGONS, seed, loops=loops) for seed in (1, 2))
    prints = [sketch_of(other), sketch_of(plan), sketch_of(plan.reversed(), scale=12, seed=1)]
    prints += [sketch_of(plan, turn=2, seed=2), sketch_of(plan, mirror=-1, scale=50, seed=3)]
    assert find_copies(prints) == {
        2: Duplicate(1, "same"),
        3: Duplicate(1, "turned"),
        4: Duplicate(1, "mirrored"),
    }


def test_copies_of_copies_all_point_to_the_first():
    plan = plans.carve(HEXAGONS, 1)
    copies = find_copies([sketch_of(plan)] * 7 + [sketch_of(plan, mirror=-1, seed=1)] * 7)
    assert copies == {index: Duplicate(0, "same" if index < 7 else "mirrored") for index in range(1, 14)}


def test_each_maze_of_a_long_book_is_compared_with_only_a_few(monkeypatch):
    book = [plans.carve(plans.hexagons(4), seed) for seed in range(80)]
    prints = [*map(sketch_of, book), sketch_of(book[17], turn=1, seed=1)]
    compared, overlay = [], duplicates.align_sketches
    monkeypatch.setattr(duplicates, "align_sketches", lambda *pair: compared.append(pair) or overlay(*pair))
    assert find_copies(prints) == {80: Duplicate(17, "turned")}
    assert len(compared) < 5 * len(prints)
