from dataclasses import replace

import cv2
import networkx as nx
import numpy as np
import pytest
from skimage.morphology import skeletonize
from text_mazes import read_text_maze

from mazevision.maze.generator import carve
from mazevision.maze.graph import Graph
from mazevision.maze.solution import Answer, Solution
from mazevision.play.rules import HINT_STEPS, Direction, move_table, moves_from
from mazevision.play.walk import Walk

UP, DOWN, LEFT, RIGHT = Direction
MAZE = b"#####\n#S  #\n# ###\n#  E#\n#####\n"
TILE = 10


def answer_on(points, edges, start, end, corridor_width):
    graph = Graph(np.array(points, float), np.array(edges))
    solution = Solution(
        "solved", (), points[start], points[end], (), None, True, corridor_width=corridor_width
    )
    return Answer(solution, graph, start, end, np.array([start]))


def places(walk, stops):
    return walk.play_map.graph.points[stops].tolist()


def stops_within_reach(walk):
    seen, table = [walk.play_map.start], move_table(walk.play_map)
    for stop in seen:
        seen += {head for *_, head in moves_from(table, stop)}.difference(seen)
    return seen


def test_walls_block():
    walk = Walk(read_text_maze(MAZE))
    assert [walk.move(key) for key in (UP, LEFT, RIGHT, DOWN)] == [False, False, True, False]
    assert walk.moves == 1


def test_a_hint_begins_where_the_player_stands():
    walk = Walk(read_text_maze(MAZE))
    walk.move(RIGHT)
    walk.toggle_hint()
    assert places(walk, walk.hint) == [[2, 1], [1, 1], [1, 2], [1, 3], [2, 3], [3, 3]]


def test_a_hint_is_a_few_steps_long_and_walking_uses_it_up():
    walk = Walk(read_text_maze(b"####################\n#S                E#\n####################\n"))
    walk.toggle_hint()
    walk.move(RIGHT)
    assert places(walk, walk.hint) == [[x, 1] for x in range(2, 2 + HINT_STEPS)]


def test_the_player_follows_the_pointer_along_a_corridor_and_not_through_a_wall():
    walk = Walk(read_text_maze(MAZE))
    walk.approach((3.2, 0.9))
    assert places(walk, walk.trail) == [[1, 1], [2, 1], [3, 1]]
    walk.approach((3, 3))
    assert places(walk, walk.stop) == [3, 1] and not walk.won


def test_the_walk_ends_at_the_exit_and_its_trail_forgets_dead_ends():
    walk = Walk(read_text_maze(MAZE))
    for key in (RIGHT, LEFT, DOWN, DOWN, RIGHT, RIGHT):
        assert not walk.won and walk.move(key)
    assert walk.won and not walk.move(LEFT)
    assert (walk.moves, len(walk.trail)) == (6, 5)


@pytest.mark.parametrize("nodes_apart", [TILE, 1], ids=["cells", "medial axis"])
def test_any_of_several_finishes_wins(nodes_apart):
    points = [(x, 0) for x in range(-2 * TILE, 2 * TILE + 1, nodes_apart)]
    edges = [(node, node + 1) for node in range(len(points) - 1)]
    answer = answer_on(points, edges, points.index((0, 0)), 0, corridor_width=TILE)
    answer = replace(answer, solution=replace(answer.solution, other_paths=(((0, 0), points[-1]),)))
    for key in (LEFT, RIGHT):
        walk = Walk(answer)
        assert walk.move(key) and not walk.won and walk.move(key) and walk.won


def test_a_sealed_maze_can_be_walked_but_not_won():
    walk = Walk(read_text_maze(b"######\n#S #E#\n######\n"))
    walk.toggle_hint()
    assert walk.move(RIGHT) and not walk.can_win and not walk.hint


@pytest.mark.parametrize("degrees", [[45, 135, 225, 315], [80, 100, 90], [0, 60, 120, 180, 240, 300]])
def test_every_branch_of_a_fork_has_a_key(degrees):
    spokes = [(np.cos(angle), np.sin(angle)) for angle in np.radians(degrees)]
    edges = [(0, spoke + 1) for spoke in range(len(spokes))]
    walk, reached = Walk(answer_on([(0, 0), *spokes, (9, 9)], edges, 0, len(spokes) + 1, 1)), set()
    for key in [*Direction] * 2:  # ways that share a key take turns
        walk.trail = [0]
        walk.move(key)
        reached.add(walk.stop)
    assert reached >= {spoke for _, spoke in edges}


@pytest.mark.parametrize("degrees", [0, 20, 45])
def test_on_a_medial_axis_a_key_goes_a_corridors_width_and_every_branch_is_in_reach(degrees):
    floor = np.pad(~carve(7, 7, seed=3, texture="branching", loops=3), 4).repeat(TILE, 0).repeat(TILE, 1)
    turn = cv2.getRotationMatrix2D((len(floor) / 2,) * 2, degrees, 1)
    points = np.argwhere(skeletonize(cv2.warpAffine(floor.astype(np.uint8), turn, floor.shape)))[:, ::-1]
    edges = np.argwhere(np.triu(np.abs(points[:, None] - points).max(axis=2) == 1))
    cells = (np.argwhere(np.ones((7, 7))) * 2 + 5.5) * TILE @ turn[:, :2].T + turn[:, 2]
    start, end = np.linalg.norm(points - cells[[0, -1], None], axis=2).argmin(axis=1).tolist()

    walk = Walk(answer_on(points, edges, start, end, corridor_width=TILE))

    reached = stops_within_reach(walk)
    assert end in reached
    assert np.linalg.norm(points[reached] - points[:, None], axis=2).min(axis=1).max() < TILE
    steps = np.linalg.norm(np.subtract(*points[walk.play_map.graph.edges.T]), axis=1)
    assert 0.7 * TILE < np.median(steps) < 1.3 * TILE and steps.max() < 1.6 * TILE
    assert len(nx.cycle_basis(nx.Graph(walk.play_map.graph.edges.tolist()))) == 3


def test_neither_the_pointer_nor_a_key_is_stuck_in_a_nook():
    def corridor(start, end):
        return np.linspace(start, end, 11)[1:].tolist()

    points = [[0, 0], *corridor((0, 0), (10, 0)), *corridor((10, 0), (19, -4))]
    points += [*corridor((10, 0), (10, 10)), *corridor((10, 10), (20, 10))]
    edges = [(10 if node == 21 else node - 1, node) for node in range(1, len(points))]
    for leave in (
        lambda walk: walk.approach((24, 9)),
        lambda walk: [walk.move(key) for key in (DOWN, RIGHT)],
    ):
        walk = Walk(answer_on(points, edges, 0, 40, corridor_width=TILE))
        walk.approach((20, -5))
        assert walk.stop == 20
        leave(walk)
        assert walk.won and 20 not in walk.trail
