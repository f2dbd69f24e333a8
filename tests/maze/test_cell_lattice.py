"""The graphs here are given, so that no test depends on the vision."""

import networkx as nx
import numpy as np
import pytest
from scipy.spatial import Delaunay

from mazevision.maze.cell_lattice import as_grid
from mazevision.maze.graph import Graph
from mazevision.maze.solution import Answer, Solution
from mazevision.maze.tiles import walls_of

PITCH = 10


def honeycomb(seed, loops=0):
    """Return a maze of hexagonal cells, turned by some angle: a tree, with so many more passages."""
    chance = np.random.default_rng(seed)
    centres = np.array([col + row % 2 / 2 + 0.866j * row for row in range(9) for col in range(9)])
    centres *= PITCH * np.exp(1j * chance.uniform(0, 6))
    points, cells = np.column_stack([centres.real, centres.imag]), nx.Graph()
    for a, b in Delaunay(points).simplices[:, [0, 1, 1, 2, 2, 0]].reshape(-1, 2).tolist():
        if abs(centres[a] - centres[b]) < 1.1 * PITCH:
            cells.add_edge(a, b, weight=chance.random())
    maze = nx.minimum_spanning_tree(cells)
    spare = (edge for edge in cells.edges if nx.shortest_path_length(maze, *edge) > 5)
    for _ in range(loops):
        maze.add_edge(*next(spare))
    return points, maze


def answer_for(points, maze, unique=False, **extras):
    solution = Solution("solved", (), (0, 0), (0, 0), (), None, unique, corridor_width=0.8 * PITCH)
    graph = Graph(points, np.array(maze.edges))
    return Answer(solution, graph, 0, len(points) - 1, np.array([0]), PITCH, **extras)


def floor_of(grid):
    floor = nx.grid_2d_graph(*walls_of(grid).shape)
    return floor.subgraph(map(tuple, np.argwhere(~walls_of(grid)).tolist()))


def dead_ends(graph, ends):
    return sum(degree == 1 and node not in ends for node, degree in graph.degree)


@pytest.mark.parametrize("seed", range(9))
def test_every_dead_end_and_loop_is_kept_and_none_is_added(seed):
    points, maze = honeycomb(seed, loops=seed % 3)
    grid = as_grid(answer_for(points, maze))
    floor = floor_of(grid)
    assert nx.is_connected(floor)
    assert len(nx.cycle_basis(floor)) == seed % 3
    assert dead_ends(floor, (grid.start, grid.end)) == dead_ends(maze, (0, len(points) - 1))
    assert max(grid.rows, grid.cols) < 3.5 * 9


def test_maze_with_no_route_has_none_as_tiles():
    points, maze = honeycomb(1)
    maze.remove_edge(*nx.shortest_path(maze, 0, len(points) - 1)[5:7])
    grid = as_grid(answer_for(points, maze))
    assert (grid.route, nx.number_connected_components(floor_of(grid))) == ((), 2)


def test_way_round_a_mark_is_no_second_route():
    points = PITCH * np.array([(0, 0), (2, 0), (3, 1), (3, -1.2), (4, 0), (6, 0)])
    maze = nx.Graph([(0, 1), (1, 2), (1, 3), (2, 4), (3, 4), (4, 5)])
    grids = (as_grid(answer_for(points, maze, unique)) for unique in (False, True))
    assert [len(nx.cycle_basis(floor_of(grid))) for grid in grids] == [1, 0]


def test_bridges_are_refused():
    assert as_grid(answer_for(*honeycomb(1), tunnels=np.array([[0, 1]]))) is None
