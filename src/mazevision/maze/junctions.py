"""A maze as junctions and dead ends, joined by corridors."""

import heapq
from collections.abc import Iterator

import cv2
import networkx as nx
import numpy as np

from mazevision.maze.graph import Nodes, Points, unbranched_runs
from mazevision.maze.polylines import OFF_CENTRE
from mazevision.maze.solution import Answer, Grid

# A medial axis has spurs towards corners, and small loops round marks. In pitches:
LONGEST_SPUR = 0.8  # the shortest dead end is one cell
LONGEST_FALSE_LOOP = 2.8  # the shortest true one passes through three hexagons
PIXEL_STEPS = 0.75  # pixels; a slanting line's staircase is this uneven


def junction_graph(answer: Answer) -> nx.Graph:
    """Return the junctions, numbered as in `answer.graph`, with at most one corridor between any two.

    A corridor has `nodes`, every node along it from the lower of its ends, `points`, the corners of its
    centre line in that order, and `length`.
    Each node that a rule names is a junction, and a jump has no length.
    """
    ends = {answer.start_node, answer.end_node, *answer.rules.nodes}
    points = answer.graph.points.astype(np.float32)
    corridors = nx.MultiGraph()
    corridors.add_nodes_from(ends)
    for nodes in unbranched_runs(_passages(answer), len(points), ends):
        corridors.add_edge(nodes[0], nodes[-1], nodes=nodes)
    tolerance = OFF_CENTRE * answer.corridor_width
    if not answer.solution.grid:
        _prune(corridors, points, answer.pitch, ends)
        tolerance = max(tolerance, min(PIXEL_STEPS, 3 * tolerance))

    graph = nx.Graph()
    graph.add_nodes_from(corridors)
    for nodes in sorted((nodes for *_, nodes in corridors.edges(data="nodes")), key=len):
        for part in _split_corridor(nodes, is_parallel=graph.has_edge(nodes[0], nodes[-1])):
            line = cv2.approxPolyDP(points[part], tolerance, closed=False)[:, 0]
            is_jump = len(part) == 2 and answer.rules.is_jump(*part)
            length = 0 if is_jump else cv2.arcLength(line, False)
            graph.add_edge(part[0], part[-1], nodes=part, points=line, length=length)
    return graph


def has_cells(grid: Grid | None) -> bool:
    """Return whether a grid has cells with thin walls between them, as opposed to whole blocks."""
    return grid is not None and len(grid.tiles) == 2 * grid.rows + 1


def pitch_of(answer: Answer) -> float:
    """Return the distance between the middles of neighbouring corridors: two tiles, in a text maze."""
    return max(float(answer.pitch), 2)


def step_of(answer: Answer) -> float:
    """Return the length of one step through a maze: a cell, a block, or a corridor's width with its wall."""
    grid = answer.solution.grid
    return float(answer.corridor_width) if grid and not has_cells(grid) else pitch_of(answer)


def _passages(answer: Answer) -> Nodes:
    """Return the edges, less those of a text maze's floor tiles where four open cells meet."""
    edges = answer.graph.edges
    if answer.pitch > 1 or not has_cells(answer.solution.grid):
        return edges
    is_post = (answer.graph.points % 2).sum(axis=1) == 0
    is_post[[answer.start_node, answer.end_node, *answer.rules.nodes]] = False
    return np.compress(~is_post[edges].any(axis=1), edges, axis=0)


def _prune(corridors: nx.MultiGraph, points: Points, pitch: float, ends: set[int]) -> None:
    """Remove a medial axis's short spurs and tiny loops from the graph, but never one of the ends."""
    for *_, corridor in corridors.edges(data=True):
        corridor["length"] = cv2.arcLength(points[corridor["nodes"]], False) / pitch
    corridors.remove_edges_from(list(_false_loops(corridors)))
    for node in set(corridors) - ends:
        _merge_corridors_at(corridors, node)

    # Shortest first, so that of the two prongs at the tip of a dead end, one stays.
    spurs = [(0.0, node) for node, degree in corridors.degree if degree == 1 and node not in ends]
    while spurs:
        known_length, tip = heapq.heappop(spurs)
        for _, root, length in list(corridors.edges(tip, data="length")):
            if known_length < length < LONGEST_SPUR:
                heapq.heappush(spurs, (length, tip))
            elif length < LONGEST_SPUR:
                corridors.remove_edge(tip, root)
                if root not in ends:
                    _merge_corridors_at(corridors, root)
    corridors.remove_nodes_from(set(nx.isolates(corridors)) - ends)


def _false_loops(corridors: nx.MultiGraph) -> Iterator[tuple[int, int, int]]:
    """Yield the longest side of each loop that is too short to go round a wall."""
    kept, pieces = nx.Graph(), nx.utils.UnionFind()
    kept.add_nodes_from(corridors)
    for tail, head, key, length in sorted(corridors.edges(keys=True, data="length"), key=lambda e: e[3]):
        if length >= LONGEST_FALSE_LOOP:
            return
        room = LONGEST_FALSE_LOOP - length
        if pieces[tail] == pieces[head] and head in nx.single_source_dijkstra_path_length(kept, tail, room):
            yield tail, head, key
        elif not kept.has_edge(tail, head):
            kept.add_edge(tail, head, weight=length)
            pieces.union(tail, head)


def _merge_corridors_at(corridors: nx.MultiGraph, node: int) -> None:
    """Remove a node at which just two corridors meet, and make those one corridor."""
    meeting = [corridor for *_, corridor in corridors.edges(node, data=True)]
    if len(meeting) == corridors.degree(node) == 2:
        one, other = (each["nodes"] if each["nodes"][0] == node else each["nodes"][::-1] for each in meeting)
        length = sum(each["length"] for each in meeting)
        corridors.remove_node(node)
        corridors.add_edge(one[-1], other[-1], nodes=one[::-1] + other[1:], length=length)


def _split_corridor(nodes: list[int], *, is_parallel: bool) -> Iterator[list[int]]:
    """Yield a loop in three parts and a parallel corridor in two, so that two nodes name one edge."""
    count = 3 if nodes[0] == nodes[-1] else 2 if is_parallel else 1
    for index in range(count if len(nodes) > count else 0):
        part = nodes[index * (len(nodes) - 1) // count : (index + 1) * (len(nodes) - 1) // count + 1]
        yield part if part[0] < part[-1] else part[::-1]
