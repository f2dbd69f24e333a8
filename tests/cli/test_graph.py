import json
import math
import random
from itertools import pairwise
from pathlib import Path

import cv2
import known_maze
import networkx as nx
import numpy as np
import pytest
from known_pages import plans
from known_pages.camera import scanned
from known_pages.kinds import shaped
from PIL import Image

import mazevision
from mazevision.cli import main
from mazevision.formats.node_link import export_graph
from mazevision.maze.graph import Graph
from mazevision.maze.solution import Answer, Solution

SHAPES = {
    "square": lambda size: plans.squares(size + 3, size + 5),
    "round": plans.rings,
    "hexagonal": plans.hexagons,
    "triangular": lambda size: plans.triangles(2 * size + 2),
}


def shortest_line(graph):
    nodes = nx.shortest_path(graph, graph.graph["start"], graph.graph["end"], weight="length")
    return np.vstack([graph.edges[a, b]["points"][:: 1 if a < b else -1] for a, b in pairwise(nodes)])


def length_of(line):
    return sum(math.dist(a, b) for a, b in pairwise(line))


def farthest(points, line):
    there_and_back = np.float32([*line, *line[::-1]])
    return max(
        abs(cv2.pointPolygonTest(there_and_back, point, True)) for point in np.asarray(points).tolist()
    )


def graph_of(points, edges, start, end, tunnels=()):
    """From a medial axis, with corridors 10 apart."""
    solution = Solution("solved", (), points[start], points[end], (), None, True, corridor_width=8)
    axis = Graph(np.array(points, float), np.array(edges))
    answer = Answer(solution, axis, start, end, np.array([start]), 10, tunnels=np.reshape(tunnels, (-1, 2)))
    return export_graph(answer, "axis", 1)


def kinds_of(graph):
    return sorted((node["kind"], node["x"], node["y"]) for node in graph.nodes.values())


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("shape", SHAPES)
def test_the_shortest_path_on_the_printed_graph_is_our_route(shape, seed, capsys):
    dice = random.Random(f"{shape} {seed}")
    page = shaped(SHAPES[shape](dice.randint(4, 7)), dice.randrange(1000))
    page = scanned(page, dice.uniform(-8, 8), seed) if seed else page
    Image.fromarray(page.pixels).save("page.bmp")
    assert main(["graph", "page.bmp"]) == 0
    graph = nx.node_link_graph(json.loads(capsys.readouterr().out), edges="edges")
    (maze,), line = mazevision.solve("page.bmp").mazes, shortest_line(graph)
    assert page.fault(line) is None
    assert max(farthest(line, maze.path), farthest(maze.path, line)) < maze.corridor_width / 2
    for a, b, corridor in graph.edges(data=True):
        ends = [[graph.nodes[node]["x"], graph.nodes[node]["y"]] for node in sorted((a, b))]
        assert [corridor["points"][0], corridor["points"][-1]] == ends
        assert corridor["length"] == pytest.approx(length_of(corridor["points"]), abs=0.1)


@pytest.mark.parametrize("seed", range(20))
def test_with_loops_the_shortest_path_is_as_long_as_our_route(seed):
    maze = mazevision.generate(7, 9, seed=seed, loops=seed)
    (graph,) = mazevision.graphs("\n".join(maze.grid.tiles).encode())
    assert length_of(shortest_line(graph)) == len(maze.grid.route) - 1
    assert len(nx.cycle_basis(graph)) == seed


def test_a_grid_has_a_node_for_each_junction_and_dead_end():
    (graph,) = mazevision.graphs(known_maze.picture())
    floor = np.pad(~known_maze.WALLS, 1).astype(int)
    ways = (floor[2:, 1:-1] + floor[:-2, 1:-1] + floor[1:-1, 2:] + floor[1:-1, :-2])[1::2, 1::2]
    for kind, cells in (("dead end", ways == 1), ("junction", ways > 2)):
        places = [(node["y"], node["x"]) for node in graph.nodes.values() if node["kind"] == kind]
        found = (np.array(places) - known_maze.MARGIN) // known_maze.PITCH
        assert sorted(found.tolist()) == np.argwhere(cells).tolist()


def test_spurs_and_the_loop_round_a_mark_are_pruned_but_a_forked_dead_end_stays():
    points = [
        (0, 0),
        (10, 0),
        (13, 3),
        (13, -3),
        (16, 0),
        (30, 0),
        (40, 0),
        (10, 4),
        (30, 6),
        (27, 9),
        (34, 10),
    ]
    edges = [(0, 1), (1, 2), (1, 3), (2, 4), (3, 4), (4, 5), (5, 6), (1, 7), (5, 8), (8, 9), (8, 10)]
    graph = graph_of(points, edges, start=0, end=6)
    assert kinds_of(graph) == [("dead end", 34, 10), ("end", 40, 0), ("junction", 30, 0), ("start", 0, 0)]


def test_a_bridge_is_no_junction_and_the_corridor_under_it_says_so():
    points = [(0, 0), (10, 0), (20, 0), (20, 10), (10, 10), (10, -10), (0, -10), (30, 0)]
    edges = [(0, 1), (1, 2), (2, 3), (3, 4), (4, 5), (5, 6), (2, 7)]
    graph = graph_of(points, edges, start=0, end=6, tunnels=[(5, 4)])
    assert [kind for kind, *_ in kinds_of(graph)] == ["dead end", "end", "junction", "start"]
    assert [
        line[-1] for *_, edge in graph.edges(data=True) if edge["under_bridge"] for line in [edge["points"]]
    ] == [[0, -10]]


def test_a_ring_that_cannot_be_reached_is_kept():
    points = [(0, 0), (30, 0), (0, 10), (30, 10), (30, 20), (0, 20)]
    graph = graph_of(points, [(0, 1), (2, 3), (3, 4), (4, 5), (5, 2)], start=0, end=1)
    assert graph.size("length") == 30 + 80


def test_a_book_gives_a_line_for_each_maze_and_fixes_apply(capsys):
    Path("book.pdf").write_bytes(known_maze.pdf(known_maze.PDF_COVER, known_maze.PDF_MAZE))
    assert main(["graph", "book.pdf"]) == 0
    assert json.loads(capsys.readouterr().out)["graph"]["page"] == 2
    Path("maze.txt").write_text("#######\nS     E\n#######\n")
    assert main(["graph", "maze.txt", "--block", "3,1"]) == 1
    assert (
        nx.number_connected_components(nx.node_link_graph(json.loads(capsys.readouterr().out), edges="edges"))
        == 2
    )


def test_a_missing_page_is_a_sentence(capsys):
    Path("maze.txt").write_text(known_maze.TEXT)
    assert main(["graph", "maze.txt", "--page", "2"]) == 2
    assert "There is no page 2" in capsys.readouterr().err
