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
from mazevision.maze.rules import Rules
from mazevision.maze.solution import Answer

# In corridor widths:
FINE_GRAIN = 0.5  # nodes closer than this are the pixels of a medial axis, not cells
ONE_JUNCTION = 0.5  # forks closer than this are one crossing
LONGEST_NOOK = 2  # stops
MOST_WAYS = 4  # from one stop, as there are four keys

Links = dict[int, set[int]]


class PlayMap(NamedTuple):
    graph: Graph
    start: int
    finishes: list[int]  # any of them wins; the first is the route's
    tunnel_of: Nodes  # a step between two stops that share this number passes under a bridge, or jumps
    ways_out: dict[int, list[int]]  # from each stop in a nook, which may not look like a turning at all
    rules: Rules  # with its stops in the order of the route


def make_play_map(answer: Answer) -> PlayMap:
    """Return the places where a player can stand in a maze, and the steps between them."""
    graph, width = answer.graph, answer.corridor_width
    lengths = np.linalg.norm(np.subtract(*graph.points[graph.edges.T]), axis=1)
    grain = float(np.median(lengths)) if len(lengths) else inf
    tunnel_of = components(Graph(graph.points, np.vstack([answer.tunnels, *answer.rules.jumps])))
    start, rules = answer.start_node, _sort_rule_stops(answer)
    if grain >= FINE_GRAIN * width:
        return PlayMap(graph, start, _finishes(answer, np.arange(len(graph.points))), tunnel_of, {}, rules)
    stops = _space_out_stops(answer, width)
    finishes = _finishes(answer, np.array(list(stops)))
    kept = {start, *finishes, *rules.nodes}
    _merge_forks(stops, graph.points.tolist(), kept, width)
    edges = [(stop, other) for stop, others in stops.items() for other in others if stop < other]
    graph = Graph(graph.points, np.array(edges, np.int32).reshape(-1, 2))
    return PlayMap(graph, start, finishes, tunnel_of, _ways_out_of_nooks(stops, kept), rules)


def _finishes(answer: Answer, stops: Nodes) -> list[int]:
    """Return the route's finish, and the stop nearest to each other finish of the maze."""
    places = {path[-1] for path in answer.solution.other_paths}
    others = {int(stops[np.hypot(*(answer.graph.points[stops] - place).T).argmin()]) for place in places}
    return [answer.end_node, *sorted(others - {answer.start_node, answer.end_node})]


def _sort_rule_stops(answer: Answer) -> Rules:
    """Return the maze's rules, with the stops to pass in the order in which the route meets them."""
    if (rules := answer.rules).is_ordered or not rules.stops:
        return rules
    route = RuledSearch(answer.graph, rules, answer.start_node, answer.end_node).route.tolist()
    return replace(rules, stops=tuple(dict.fromkeys(node for node in route if node in rules.stops)))


def _ways_out_of_nooks(stops: Links, ends: set[int]) -> dict[int, list[int]]:
    """Return the way back, as a list of stops, from each stop near the tip of a dead end that is no end."""
    ways_out: dict[int, list[int]] = {}
    for _ in range(LONGEST_NOOK):
        ways = {stop: stops[stop] - ways_out.keys() for stop in stops.keys() - ends - ways_out.keys()}
        tips = {stop: min(others) for stop, others in ways.items() if len(others) == 1}
        steps = {stop: [back] for stop, back in tips.items() if back not in tips}
        ways_out = {stop: way + steps.get(way[-1], []) for stop, way in ways_out.items()} | steps
    return ways_out


def _space_out_stops(answer: Answer, width: float) -> Links:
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


def _merge_forks(stops: Links, places: list[list[float]], ends: set[int], width: float) -> None:
    """Make one stop of the forks, a pixel or two apart, into which a medial axis splits a crossing."""
    for stop in sorted(stops):
        for other in sorted(stops[stop] - ends):
            ways = (stops[stop] | stops[other]) - {stop, other}
            if dist(places[stop], places[other]) < ONE_JUNCTION * width and len(ways) <= MOST_WAYS:
                for way in ways:
                    stops[way] = stops[way] - {other} | {stop}
                stops[stop], stops[other] = ways, set()
