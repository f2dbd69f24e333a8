"""Proofing one maze by itself."""

from dataclasses import dataclass, field
from typing import Literal

import networkx as nx
import numpy as np

from mazevision.maze.graph import Point, Points
from mazevision.maze.junctions import junction_graph, pitch_of
from mazevision.maze.ruled_search import RuledSearch
from mazevision.maze.solution import Answer, Solution
from mazevision.proof.duplicates import Fingerprint, wall_print
from mazevision.proof.measures import Measures, measure
from mazevision.proof.printed_answers import PrintedLine
from mazevision.proof.rooms import Rooms, without_loops_in
from mazevision.proof.second_routes import SHORTEST_LOOP, line_along, loop_beside, second_route
from mazevision.proof.sketch import make_sketch

Kind = Literal["blocked", "second route", "doubt", "duplicate", "wrong answer", "no answer", "unread"]

SHORTEST_SKETCHED = 4  # pitches of route; less has no shape to know it by


@dataclass(frozen=True, eq=False)
class Fault:
    kind: Kind
    sentence: str
    place: Point | None = None
    lines: tuple[Points, ...] = ()  # the corridors that show it, or the legs of a printed route
    finding: str | None = None  # the sentence without its advice, where it has any


@dataclass(frozen=True, eq=False)
class Proof:
    solution: Solution
    pitch: float
    box: Points  # its top left and bottom right
    measures: Measures
    faults: tuple[Fault, ...]
    fingerprint: Fingerprint | None = field(repr=False)
    printed: PrintedLine | None = field(repr=False)
    rooms: Rooms = field(repr=False)


def proof_maze(answer: Answer, printed: PrintedLine | None = None, rooms: Rooms = ()) -> Proof:
    """Return the maze's measures and faults, but for those of a printed route, which need the whole book."""
    solution, graph = answer.solution, junction_graph(answer)
    route = nx.shortest_path(graph, answer.start_node, answer.end_node, "length") if solution.path else []
    corridors, faults = without_loops_in(rooms, graph, route), []
    if not route:
        faults.append(_blocked_fault(answer, graph))
    elif answer.rules.steer:
        route, faults = _route_under_rules(answer, graph, route)
    elif not solution.unique and (detour := second_route(corridors, route)):
        faults.append(_second_route_fault(line_along(graph, detour)))
    elif solution.grid is None and (loop := loop_beside(corridors, route, pitch_of(answer))):
        faults.append(_second_route_fault(line_along(graph, loop)))
    for doubt in answer.doubts:
        faults.append(Fault("doubt", doubt.sentence, doubt.place, finding=doubt.finding_and_advice[0]))

    measures = measure(answer, graph, route)
    fingerprint: Fingerprint | None = None
    if solution.grid:
        fingerprint = wall_print(solution.grid)
    elif (measures.length or 0) >= SHORTEST_SKETCHED:
        fingerprint = make_sketch(answer, graph)
    box = np.array([answer.graph.points.min(axis=0), answer.graph.points.max(axis=0)])
    return Proof(solution, pitch_of(answer), box, measures, tuple(faults), fingerprint, printed, rooms)


def at(place: Point) -> str:
    """Return the place in words, in the form that the fixes accept."""
    return "at ({:.0f}, {:.0f})".format(*place)


def _blocked_fault(answer: Answer, graph: nx.Graph) -> Fault:
    """Return the fault of a maze that has no route, naming the wall in the way."""
    wall = answer.solution.blocked_at or answer.solution.end
    reached = graph.edges(nx.node_connected_component(graph, answer.start_node), data="points")
    sentence = f"There is no route: the wall {at(wall)} shuts the start off from the finish."
    if nx.has_path(graph, answer.start_node, answer.end_node):
        if answer.rules.steer:
            return Fault("blocked", "There is no route that obeys the maze's rule.", wall)
        end = "start" if wall == answer.solution.start else "finish"
        return Fault("blocked", f"There is no route: the {end} is sealed by the outer wall {at(wall)}.", wall)
    return Fault("blocked", sentence, wall, tuple(line for *_, line in reached))


def _route_under_rules(answer: Answer, graph: nx.Graph, shortest: list[int]) -> tuple[list[int], list[Fault]]:
    """Return the junctions of the route that obeys the rules, and the fault if another obeys them too."""
    found = RuledSearch(answer.graph, answer.rules, answer.start_node, answer.end_node)
    route, rival = found.route, found.rival(SHORTEST_LOOP * pitch_of(answer))
    junctions = [node for node in route.tolist() if node in graph]
    if not nx.is_path(graph, junctions):  # the route passes a corridor that was pruned
        junctions = shortest
    if rival is None or not len(aside := np.flatnonzero(~np.isin(rival, route))):
        return junctions, []
    rejoins = aside[0] + np.isin(rival[aside[0] :], route).argmax()
    return junctions, [_second_route_fault(answer.graph.points[rival[aside[0] - 1 : rejoins + 1]])]


def _second_route_fault(line: Points) -> Fault:
    """Return the fault of a second route that runs along the line."""
    (x, y), back = line[[0, -1]].tolist()
    sentence = f"A second route parts from the first {at((x, y))} and joins it again {at(back)}."
    return Fault("second route", sentence, (x, y), (line,))
