"""Where a second route parts from the first."""

from collections.abc import Sequence
from itertools import pairwise

import networkx as nx
import numpy as np

from mazevision.maze.graph import Points

# In pitches.
SAME_JUNCTION, SHORTEST_LOOP = 0.6, 4  # a shorter loop goes round a mark or a speck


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
    ends, inner = {route[0], route[-1]}, set(route[1:-1]) or {route[0]}
    near = nx.multi_source_dijkstra_path_length(graph, inner, SAME_JUNCTION * pitch, "length")
    for cycle in nx.cycle_basis(graph):
        at = next((at for at, node in enumerate(cycle) if node in near), None)
        if at is not None:
            loop = [*cycle[at:], *cycle[: at + 1]]
            if nx.path_weight(graph, loop, "length") > SHORTEST_LOOP * pitch and ends.isdisjoint(loop):
                return loop
    return []


def line_along(graph: nx.Graph, nodes: Sequence[int]) -> Points:
    """Return the centre line through these junctions."""
    return np.vstack([graph.edges[a, b]["points"][:: 1 if a < b else -1] for a, b in pairwise(nodes)])
