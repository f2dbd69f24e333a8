"""Mazes as NetworkX graphs, for programs."""

from itertools import pairwise
from typing import Any

import networkx as nx
import numpy as np

from mazevision.maze.graph import Points
from mazevision.maze.junctions import junction_graph, step_of
from mazevision.maze.solution import Answer

KINDS = {0: "dead end", 1: "dead end", 2: "corridor"}  # by the number of corridors; more make a junction


def export_graph(answer: Answer, source: str, page: int) -> nx.Graph:
    """Return the maze's junction graph, in plain numbers and lists, with its nodes numbered from 0."""
    junctions, solution, rules = junction_graph(answer), answer.solution, answer.rules
    ids = {node: index for index, node in enumerate(sorted(junctions))}
    graph = nx.Graph(
        source=source,
        page=page,
        status=solution.status,
        doubts=list(solution.doubts),
        start=ids[answer.start_node],
        end=ids[answer.end_node],
        corridor_width=round(float(answer.corridor_width), 2),
        cell=round(float(step_of(answer)), 2),
        via=[ids[stop] for stop in rules.stops],
        via_in_order=bool(rules.stops) and rules.is_ordered,
        barred=[
            [ids[tail], ids[head]]
            for tail, head in dict.fromkeys(rules.barred)
            if junctions.has_edge(tail, head)
        ],
    )
    end_kinds = {answer.end_node: "end", answer.start_node: "start"}
    for node, index in ids.items():
        x, y = _rounded_lists(answer.graph.points[node])
        kind = end_kinds.get(node) or KINDS.get(junctions.degree(node), "junction")
        graph.add_node(index, x=x, y=y, kind=kind)
    tunnels = {frozenset(pair) for pair in answer.tunnels.tolist()}
    for tail, head, corridor in junctions.edges(data=True):
        graph.add_edge(
            ids[tail],
            ids[head],
            length=round(corridor["length"], 2),
            points=_rounded_lists(corridor["points"]),
            under_bridge=bool(tunnels)
            and not tunnels.isdisjoint(map(frozenset, pairwise(corridor["nodes"]))),
            jump=rules.is_jump(tail, head) and not corridor["length"],
        )
    return graph


def _rounded_lists(points: Points) -> Any:
    return points.astype(np.float32).astype(float).round(2).tolist()
