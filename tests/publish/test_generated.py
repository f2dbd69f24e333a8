import io
import pickle
from pathlib import Path

import networkx as nx
import numpy as np
import pytest
from PIL import Image

import mazevision
from mazevision import UsageError, generate


def test_a_saved_maze_is_a_page_to_solve_even_in_a_folder():
    maze = generate(4, 5, seed=1)
    for name in "maze.svg", "maze.txt":
        maze.save(name)
    assert [page.mazes[0].grid.route for page in mazevision.solve_many(".", jobs=1)] == [maze.grid.route] * 2
    maze.save("answer.txt", solution=True)
    assert "." in Path("answer.txt").read_text() and "." not in Path("maze.txt").read_text()


def test_a_maze_made_with_no_seed_tells_its_own():
    maze = generate(4, 5)
    assert generate(4, 5, seed=maze.seed) == maze


@pytest.mark.parametrize("shape", ["square", "round", "hexagon", "heart"])
def test_its_graph_is_a_tree_between_its_own_start_and_finish(shape):
    maze = pickle.loads(pickle.dumps(generate(shape=shape, level="toddler", seed=3)))
    (graph,) = mazevision.graphs(maze)
    ends = [[graph.nodes[graph.graph[end]][axis] for axis in "xy"] for end in ("start", "end")]
    assert nx.is_tree(graph) and np.allclose(ends, [maze.start, maze.end], atol=0.01)


def test_it_is_redrawn_with_its_route_only_when_asked_and_shows_in_a_notebook():
    maze = generate(4, shape="round", seed=1)
    assert b"#ff0000" in mazevision.redraw(maze, solution=True, color="red").to_bytes()
    assert b"#ff0000" not in mazevision.redraw(maze, color="red").to_bytes()
    assert Image.open(io.BytesIO(maze._repr_png_())).getextrema() == (0, 255)


def test_what_it_cannot_do_is_refused_with_the_way_round():
    maze = generate(4, shape="round", seed=1)
    with pytest.raises(UsageError, match=r"End the name in \.svg, \.pdf or \.png"):
        maze.save("maze.txt")
    with pytest.raises(UsageError, match=r"no fixes\. save\(\) it"):
        mazevision.graphs(maze, start=(1, 1))
    with pytest.raises(UsageError, match=r"the file that its save\(\) writes"):
        mazevision.solve(maze)
