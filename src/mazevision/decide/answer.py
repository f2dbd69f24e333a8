"""From a verdict to the answer that is drawn and reported."""

import logging
import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, chain, pairwise

import cv2
import numpy as np

from mazevision.decide.route import Route
from mazevision.decide.verdict import Verdict
from mazevision.maze.doubts import Concern, Doubt, doubt_at
from mazevision.maze.graph import Graph, Nodes, Points, as_points, on_route
from mazevision.maze.polylines import OFF_CENTRE
from mazevision.maze.rules import RuleName
from mazevision.maze.scene import BLOCKED, Reading, Tiling
from mazevision.maze.smoothing import centre_line
from mazevision.maze.solution import Answer, Grid, Solution, status_of
from mazevision.maze.tiles import text_rows

logger = logging.getLogger(__name__)

BELOW_DECK = 0.28  # of a tunnel under one bridge, at either end, that still shows


def to_answer(verdict: Verdict, more_doubts: Sequence[Doubt], other_rules: tuple[RuleName, ...]) -> Answer:
    """Return the finished answer for a verdict. Any further doubt caps its confidence at a half."""
    choice, reading, route = verdict.choice, verdict.choice.reading, verdict.choice.route
    far_off = {doubt.place for doubt in verdict.doubts if doubt.concern is Concern.FAR_FIX}
    walled = (doubt_at(Concern.WALLED_END, point) for point in choice.walled_off_points)
    more_doubts = [*more_doubts, *(doubt for doubt in walled if doubt.place not in far_off)]
    doubts = tuple(replace(doubt, has_route=route.exists) for doubt in (*more_doubts, *verdict.doubts))
    confidence = min(verdict.confidence, 0.5) if more_doubts else verdict.confidence
    lines = _stretches_between_jumps(route)
    stretches = [*chain(*lines)]
    start, end = as_points(choice.end_points)
    others = (Route(reading, pair.start.node, pair.end.node) for pair in choice.extra_pairs)
    solution = Solution(
        status_of(route.exists, doubts),
        tuple(doubt.sentence for doubt in doubts),
        start,
        end,
        as_points(np.concatenate(stretches)),
        _grid_with_route(reading.tiling, route) if reading.tiling else None,
        unique=route.is_unique,
        confidence=math.floor(confidence * 1000) / 1000,
        other_paths=tuple(as_points(drawn_line(other)) for other in others if other.exists),
        corridor_width=float(reading.corridor_width),
        blocked_at=None if choice.sealed_point is None else as_points(choice.sealed_point[None])[0],
        jumps=tuple(accumulate(sum(map(len, line)) for line in lines[:-1])),
    )
    if logger.isEnabledFor(logging.INFO):
        _log_reasons(verdict, solution, doubts)
    walkable = (reading.blocked < BLOCKED) | on_route(reading.edges, route.nodes, len(reading.points))
    return Answer(
        solution,
        Graph(reading.points, reading.edges).without(~walkable),
        route.start,
        route.end,
        route.explored,
        float(reading.pitch),
        doubts,
        reading.edges[reading.tunnels[walkable[reading.tunnels]]],
        tuple(stretches) if len(stretches) > 1 else (),
        rules=reading.rules,
        other_rules=other_rules,
    )


def drawn_line(route: Route) -> Points:
    """Return the route's line as it is drawn, with all its stretches in one array."""
    return np.concatenate([*chain(*_stretches_between_jumps(route))])


def _log_reasons(verdict: Verdict, solution: Solution, doubts: Sequence[Doubt]) -> None:
    """Log what decided an answer: the evidence for its ends, its rules, and its weightiest risks."""
    choice, rules = verdict.choice, verdict.choice.reading.rules
    logger.info("The start is at %d,%d: %s", *solution.start, choice.start.evidence)
    logger.info("The finish is at %d,%d: %s", *solution.end, choice.end.evidence)
    if rules:
        counts = map(len, (rules.stops, rules.barred, rules.jumps))
        logger.info("The route obeys rules (places to pass: %d, barred steps: %d, jumps: %d)", *counts)
    weighty = (risk for risk in verdict.weightiest_risks[:3] if round(risk.penalty, 2))
    risks = ", ".join(f"{risk.name} ({-risk.penalty:.2f})" for risk in weighty)
    kinds = ", ".join(dict.fromkeys(doubt.concern.name.lower().replace("_", " ") for doubt in doubts))
    logger.info("The weightiest risks, in log odds: %s", risks or "none")
    logger.info("Status %s, confidence %s, doubts: %s", solution.status, solution.confidence, kinds or "none")


def _stretches_between_jumps(route: Route) -> list[list[Points]]:
    """Return, for each part of the route between two jumps, the lines that no bridge hides."""
    return [_lines_between_bridges(route.reading, nodes) for nodes in route.reading.rules.split(route.nodes)]


def _lines_between_bridges(reading: Reading, nodes: Nodes) -> list[Points]:
    """Return the line through these nodes, broken wherever it passes under a bridge."""
    if len(nodes) < 2:  # a lone node between jumps is drawn as a line of no length
        return [reading.points[nodes].repeat(2 if reading.rules.jumps else 1, axis=0)]
    tunnels = set(map(frozenset, reading.edges[reading.tunnels].tolist()))
    steps = enumerate(pairwise(nodes.tolist()), 1) if tunnels else ()
    breaks = [at for at, step in steps if frozenset(step) in tunnels]
    parts = [_clean_line(reading, own) for own in np.split(nodes, breaks)]
    for before, after in pairwise(range(len(parts))):
        step = parts[after][0] - parts[before][-1]
        step *= BELOW_DECK * min(1, 2 * reading.pitch / np.hypot(*step))
        parts[before] = np.vstack([parts[before], parts[before][-1] + step])
        parts[after] = np.vstack([parts[after][0] - step, parts[after]])
    return parts


def _clean_line(reading: Reading, nodes: Nodes) -> Points:
    """Return the line through these nodes: a grid's corners, or else a smooth curve."""
    line, clearance = reading.points[nodes].astype(np.float32), reading.clearance[nodes]
    if len(turns := np.flatnonzero(nodes[2:] == nodes[:-2]) + 1):  # smoothing would cut off the way to a stop
        there, back = nodes[: turns[0] + 1], nodes[turns[0] :]
        return np.vstack([_clean_line(reading, there), _clean_line(reading, back)[1:]])
    if not reading.tiling:
        return centre_line(line, clearance, reading.corridor_width)
    tolerance = max(0.3, min(clearance.min() / 2, OFF_CENTRE * reading.corridor_width))
    return np.asarray(cv2.approxPolyDP(line[:, None], tolerance, False)[:, 0])


def _grid_with_route(tiling: Tiling, route: Route) -> Grid:
    parts = route.reading.rules.split(route.nodes)
    tiles = np.concatenate([_tiles_along(tiling.node_tiles[nodes]) for nodes in parts])
    ends, walls = tiling.node_tiles[[route.start, route.end]], tiling.walls.copy()
    walls[tuple(np.concatenate([tiles, ends]).T)] = False  # an unsure route may pass a faint wall
    start, end = ((row, col) for row, col in ends.tolist())
    numbers = np.arange(tiles.max(initial=0) + 1).astype(object)  # sharing them halves a long route's memory
    route_tiles = tuple(zip(*numbers[tiles.T], strict=True))
    return Grid(*tiling.shape, text_rows(walls), route_tiles, start, end, as_points(tiling.corners))


def _tiles_along(stops: Nodes) -> Nodes:
    """Return every tile of a route, given some that lie in line with each other, one or two apart."""
    steps = np.diff(stops, axis=0)
    single = np.repeat(np.sign(steps), np.abs(steps).sum(axis=1), axis=0)
    return np.asarray(np.concatenate([stops[:1], single]).cumsum(axis=0))
