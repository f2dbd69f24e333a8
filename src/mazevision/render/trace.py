"""The lines and points of an answer that are drawn."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from mazevision.maze.curves import round_corners, sample_beziers
from mazevision.maze.graph import Graph, Nodes, Points, components, length_of
from mazevision.maze.polylines import distances_along, points_along
from mazevision.maze.solution import Answer

CORNER_POINTS = 5
CORNER_CUT = 0.18  # corridor widths: how far from a corner its curve passes, which is well short of a wall


@dataclass(frozen=True, eq=False)
class DrawnRoute:
    """From a start to a goal. A maze with no route has one whose `stretches` are empty."""

    stretches: tuple[Points, ...]  # several where it passes under bridges
    start: Points
    end: Points | None  # a hint has none, as a rule
    jumps: Points = field(default_factory=lambda: np.empty((0, 2, 2)))  # from where to where


@dataclass(frozen=True, eq=False)
class Trace:
    routes: tuple[DrawnRoute, ...]
    corridor: float  # the clear width between walls
    explored: Points  # (passages, 2, 2)
    reached: tuple[Points, ...]  # likewise: from the start and from the end, where there is no route

    def moved(self, move: Callable[[Points], Points], scale: float) -> "Trace":
        """Return the trace on another picture of the page. `move` takes an array of points of any shape."""
        routes = tuple(
            DrawnRoute(
                tuple(map(move, route.stretches)),
                move(route.start),
                None if route.end is None else move(route.end),
                move(route.jumps),
            )
            for route in self.routes
        )
        return Trace(routes, self.corridor * scale, move(self.explored), tuple(map(move, self.reached)))


def trace_of(answer: Answer, *, explored: bool = False, hint: float | None = None) -> Trace:
    """Return the lines to draw for an answer. `hint` is the per cent of each route to keep."""
    solution = answer.solution
    visible = answer.stretches or ((solution.path,) if len(solution.path) > 1 else ())
    whole = [(visible, solution.start, solution.end)]
    whole += [((path,), path[0], path[-1]) for path in solution.other_paths]
    routes, shows_end = [], hint is None or _has_unmarked_goal(answer)
    for lines, start, end in whole:
        stretches = tuple(np.array(line, float) for line in lines)
        kept = stretches if hint is None else _first_part(stretches, hint / 100)
        routes.append(DrawnRoute(kept, np.array(start, float), np.array(end, float) if shows_end else None))
    # A hint shows the jumps that it comes to.
    tips = [line[-1] for line in routes[0].stretches]
    jumps = [solution.path[at - 1 : at + 1] for at in solution.jumps]
    shown = [jump for jump in jumps if hint is None or any(math.dist(jump[0], tip) < 1 for tip in tips)]
    routes[0] = replace(routes[0], jumps=np.reshape(shown, (-1, 2, 2)))
    reached = tuple(_passages_among(answer.corridors, side) for side in _reached_by_ends(answer))
    passages = _passages_among(answer.corridors, answer.explored) if explored else np.empty((0, 2, 2))
    return Trace(tuple(routes), answer.corridor_width, passages, reached)


def _has_unmarked_goal(answer: Answer) -> bool:
    """Return whether the finish lies within a text maze, whose picture has nothing else to show it."""
    (x, y), tiles = answer.solution.end, answer.solution.grid.tiles if answer.solution.grid else ()
    return answer.is_text and 0 < y < len(tiles) - 1 and 0 < x < len(tiles[0]) - 1


def _reached_by_ends(answer: Answer) -> tuple[Nodes, ...]:
    """Return the nodes that the start reaches and those that the end does; nothing if there is a route."""
    if answer.solution.path:
        return ()
    pieces = components(answer.graph)
    return tuple(np.flatnonzero(pieces == pieces[end]) for end in (answer.start_node, answer.end_node))


def part_of(line: Points, first: float, last: float) -> Points:
    """Return the part of a polyline between two distances along it."""
    along = distances_along(line)
    ends = points_along(line, [first, last])
    return np.vstack([ends[:1], line[(first < along) & (along < last)], ends[1:]])


def rounded_line(path: Points, corridor: float) -> Points:
    """Return the polyline with its corners rounded, as far as a corridor of that width allows."""
    bends = sample_beziers(round_corners(path, CORNER_CUT * corridor), CORNER_POINTS)[1::2]
    return np.vstack([path[:1], *bends, path[-1:]])


def _first_part(stretches: Sequence[Points], share: float) -> tuple[Points, ...]:
    """Return the stretches of a route as far as that share of their whole length."""
    lengths = [length_of(line) for line in stretches]
    left, kept = share * sum(lengths), []
    for line, length in zip(stretches, lengths, strict=True):
        if left > 0:
            kept.append(part_of(line, 0, left))
        left -= length
    return tuple(kept)


def _passages_among(graph: Graph, nodes: Nodes) -> Points:
    """Return the two points of each edge that joins two of these nodes."""
    return graph.points[graph.edges[np.isin(graph.edges, nodes, kind="table").all(axis=1)]]
