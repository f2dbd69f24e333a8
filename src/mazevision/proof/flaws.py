"""Where a maze is blocked, and where a second route parts from the first."""

from collections.abc import Sequence
from itertools import pairwise

import networkx as nx
import numpy as np

from mazevision.maze.graph import Points
from mazevision.maze.junctions import pitch_of
from mazevision.maze.solution import Answer, Point

# In pitches.
ONE_WALL = 1.6  # centre lines that are further apart have more than a wall between them
SAME_JUNCTION, SHORTEST_LOOP = 0.6, 4  # a shorter loop goes round a mark or a speck
DEAD_END_BONUS = 0.15  # a wall across a corridor leaves a dead end on each side


def second_route(graph: nx.Graph, route: Sequence[int]) -> list[int]:
    """Return the first way round a part of the route, from where it leaves to where it returns; or none."""
    unavoidable = set(map(frozenset, nx.bridges(graph)))
    for index, corridor in enumerate(pairwise(route)):
        if frozenset(corridor) not in unavoidable:
            others = nx.restricted_view(graph, [], [corridor])
            detour: list[int] = nx.dijkstra_path(others, route[index], route[-1], weight="length")
            ahead = set(route[index + 1 :])
            return detour[: 1 + next(at for at, node in enumerate(detour) if node in ahead)]
    return []


def loop_beside(graph: nx.Graph, route: Sequence[int], pitch: float) -> list[int]:
    """Return a way round an island beside the route, which a medial axis joins at only one junction."""
    near = nx.multi_source_dijkstra_path_length(
        graph, set(route[1:-1]) or {route[0]}, SAME_JUNCTION * pitch, "length"
    )
    for cycle in nx.cycle_basis(graph):
        at = next((at for at, node in enumerate(cycle) if node in near), None)
        if at is not None:
            loop = [*cycle[at:], *cycle[: at + 1]]
            if nx.path_weight(graph, loop, "length") > SHORTEST_LOOP * pitch and {
                route[0],
                route[-1],
            }.isdisjoint(loop):
                return loop
    return []


def blocking_wall(answer: Answer, graph: nx.Graph) -> Point:
    """Return the likeliest wall to be at fault, of those that shut the start off from the end.

    Where one wall is enough to join the two, this is such a wall. Else it is the first on the way.
    """
    from scipy.spatial import KDTree  # slow to import, and most books have no blocked maze

    piece_of = np.full(len(answer.graph.points), -1)
    for index, piece in enumerate(nx.connected_components(graph)):
        piece_of[list(piece)] = index
    for tail, _, nodes in graph.edges(data="nodes"):
        piece_of[nodes] = piece_of[tail]
    points = answer.graph.points / pitch_of(answer)
    reached = piece_of == piece_of[answer.start_node]
    beyond = piece_of == piece_of[answer.end_node]
    while True:  # widen the end's side by a wall at a time, until it touches the start's
        gaps, nearest = KDTree(points[beyond]).query(points)
        touching = (gaps < ONE_WALL) & (piece_of >= 0) & ~beyond
        if not touching.any() or touching[reached].any():
            break
        beyond |= np.isin(piece_of, piece_of[touching])

    near, far = np.flatnonzero(reached), np.flatnonzero(beyond)[nearest[reached]]
    tips = [node for node, degree in graph.degree if degree <= 1]
    cost = np.abs(gaps[near] - 1) - DEAD_END_BONUS * np.isin([near, far], tips).sum(axis=0)
    best = cost.argmin()
    x, y = answer.graph.points[[near[best], far[best]]].mean(axis=0).tolist()
    return x, y


def line_along(graph: nx.Graph, nodes: Sequence[int]) -> Points:
    """Return the centre line through these junctions."""
    return np.vstack([graph.edges[a, b]["points"][:: 1 if a < b else -1] for a, b in pairwise(nodes)])
