"""The places where a player can stand: about a corridor's width apart, whatever the graph's own grain."""

from collections import defaultdict
from dataclasses import replace
from itertools import pairwise
from math import dist, inf
from typing import NamedTuple

import numpy as np

from mazevision.maze.graph import Graph, Nodes, components
from mazevision.maze.junctions import junction_graph
from mazevision.maze.ruled_search import RuledSearch
from mazevision.maze.rules import NO_RULES, Rules
from mazevision.maze.solution import Answer

# In corridor widths:
FINE_GRAIN = 0.5  # nodes closer than this are the pixels of a medial axis, not cells
ONE_JUNCTION = 0.5  # forks closer than this are one crossing
LONGEST_NOOK = 2  # stops
MOST_WAYS = 4  # from one stop, as there are four keys

Links = dict[int, set[int]]
Places = list[list[float]]


class PlayMap(NamedTuple):
    graph: Graph
    start: int
    end: int
    tunnel_of: Nodes  # a step between two stops that share this number passes under a bridge, or jumps
    way_back: dict[
        int, int
    ]  # for each stop in a nook, which may not look like a turning at all: the one before
    rules: Rules = NO_RULES  # with its stops in the order of the route


def make_play_map(answer: Answer) -> PlayMap:
    graph, width = answer.graph, answer.corridor_width
    lengths = np.linalg.norm(np.subtract(*graph.points[graph.edges.T]), axis=1)
    grain = float(np.median(lengths)) if len(lengths) else inf
    tunnel_of = components(Graph(graph.points, np.vstack([answer.tunnels, *answer.rules.jumps])))
    play_map = PlayMap(graph, answer.start_node, answer.end_node, tunnel_of, {}, _in_route_order(answer))
    if grain >= FINE_GRAIN * width:
        return play_map
    places, ends = graph.points.tolist(), {answer.start_node, answer.end_node, *answer.rules.nodes}
    stops = _spaced_out(answer, width)
    _merge_forks(stops, places, ends, width)
    edges = [(stop, other) for stop, others in stops.items() for other in others if stop < other]
    graph = Graph(graph.points, np.array(edges, np.int32).reshape(-1, 2))
    return play_map._replace(graph=graph, way_back=_ways_back(stops, ends))


def _in_route_order(answer: Answer) -> Rules:
    if (rules := answer.rules).is_ordered or not rules.stops:
        return rules
    route = RuledSearch(answer.graph, rules, answer.start_node, answer.end_node).route.tolist()
    return replace(rules, stops=tuple(dict.fromkeys(node for node in route if node in rules.stops)))


def _ways_back(stops: Links, ends: set[int]) -> dict[int, int]:
    """Return the way out of the last stops of each dead end."""
    way_back: dict[int, int] = {}
    for _ in range(LONGEST_NOOK):
        ways = {stop: stops[stop] - way_back.keys() for stop in stops.keys() - ends - way_back.keys()}
        tips = {stop: min(others) for stop, others in ways.items() if len(others) == 1}
        way_back |= {stop: back for stop, back in tips.items() if back not in tips}
    return way_back


def _spaced_out(answer: Answer, width: float) -> Links:
    """Return the links between the junctions, the dead ends, and evenly spaced stops along each corridor."""
    stops: Links = defaultdict(set)
    # Measured in corridor widths, not pitches, so that the shortest dead end between thick walls stays.
    for *_, corridor in junction_graph(replace(answer, pitch=width)).edges(data=True):
        nodes, steps = corridor["nodes"], max(1, round(corridor["length"] / width))
        picks = np.unique(np.linspace(0, len(nodes) - 1, steps + 1).round().astype(int))
        for a, b in pairwise(nodes[pick] for pick in picks):
            stops[a].add(b)
            stops[b].add(a)
    return stops


def _merge_forks(stops: Links, places: Places, ends: set[int], width: float) -> None:
    """Make one stop of the forks, a pixel or two apart, into which a medial axis splits a crossing."""
    for stop in sorted(stops):
        for other in sorted(stops[stop] - ends):
            ways = (stops[stop] | stops[other]) - {stop, other}
            if dist(places[stop], places[other]) < ONE_JUNCTION * width and len(ways) <= MOST_WAYS:
                for way in ways:
                    stops[way] = stops[way] - {other} | {stop}
                stops[stop], stops[other] = ways, set()
