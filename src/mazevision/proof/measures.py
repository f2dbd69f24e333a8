"""How long and how hard a maze is. Lengths are in steps: cells, blocks or corridor widths."""

import math
from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

import networkx as nx
import numpy as np

from mazevision.maze.junctions import has_cells, step_of
from mazevision.maze.solution import Answer

ONE_JUNCTION = 0.5  # steps; a medial axis splits a crossroads into forks that are closer than this


class Measures(NamedTuple):
    """What depends on the route is None without one."""

    length: int | None
    decisions: int | None
    dead_ends: int
    difficulty: float | None


def measure(answer: Answer, graph: nx.Graph, route: Sequence[int]) -> Measures:
    """Return the maze's measures, from its junction graph and a shortest route through that."""
    ends = answer.start_node, answer.end_node
    dead_ends = sum(degree == 1 and node not in ends for node, degree in graph.degree)
    if not route:
        return Measures(None, None, dead_ends, None)
    step, grid = step_of(answer), answer.solution.grid
    along = [0.0, *accumulate(graph.edges[pair]["length"] / step for pair in pairwise(route))]
    forks = [at for at, node in zip(along, route[:-1], strict=False) if graph.degree(node) > 1 + (at > 0)]
    decisions = sum(after - before > ONE_JUNCTION for before, after in pairwise([-math.inf, *forks]))
    if grid and has_cells(grid):
        length = sum(row % 2 == col % 2 == 1 for row, col in grid.route)
    else:
        length = len(grid.route) - 1 if grid else round(along[-1])
    difficulty = math.log10(max(commute_time(graph, *ends) / step**2, 1))
    return Measures(length, decisions, dead_ends, round(difficulty, 2))


def commute_time(graph: nx.Graph, start: int, end: int) -> float:
    """Return the expected number of unit steps in a random walk from the start to the end and back.

    It is twice the length of the corridors times their effective resistance (Chandra, Raghavan, Ruzzo,
    Smolensky and Tiwari, "The Electrical Resistance of a Graph Captures its Commute and Cover Times").
    """
    distances = nx.single_source_dijkstra_path_length(graph, start, weight="length")
    corridors = [edge for edge in graph.edges(data="length") if edge[0] in distances]
    is_tree = len(corridors) < len(distances)
    resistance = distances[end] if is_tree else _resistance(corridors, start, end)
    return float(2 * sum(length for *_, length in corridors) * resistance)


def _resistance(corridors: Sequence[tuple[int, int, float]], start: int, end: int) -> float:
    """Return the effective resistance between the ends. NetworkX's own inverts a dense matrix."""
    from scipy.sparse.linalg import spsolve  # slow to import, and most books have no loops

    if start == end:
        return 0
    circuit = nx.Graph()
    circuit.add_nodes_from([end, start])
    circuit.add_weighted_edges_from((tail, head, 1 / max(length, 1e-6)) for tail, head, length in corridors)
    grounded = nx.laplacian_matrix(circuit)[1:, 1:]
    current = np.zeros(len(circuit) - 1)
    current[0] = 1
    return float(spsolve(grounded, current)[0])
