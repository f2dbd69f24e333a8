"""From a verdict to the answer that is drawn and reported."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, chain, pairwise

import cv2
import numpy as np

from mazevision.decide.route import Route
from mazevision.decide.verdict import Verdict
from mazevision.maze.doubts import Concern, Doubt
from mazevision.maze.graph import Graph, Nodes, Points, on_route
from mazevision.maze.rules import RuleName
from mazevision.maze.scene import BLOCKED, Reading, Tiling
from mazevision.maze.smoothing import centre_line
from mazevision.maze.solution import Answer, Grid, Point, Solution, Status, Tile

TOLERANCE = 0.1  # of the corridors' width: how far the line may leave their middle
BELOW_DECK = 0.28  # of a tunnel under one bridge, at either end, that still shows


def to_answer(
    verdict: Verdict, more_doubts: Sequence[Doubt] = (), other_rules: tuple[RuleName, ...] = ()
) -> Answer:
    choice = verdict.choice
    far_off = {doubt.place for doubt in verdict.doubts if doubt.concern is Concern.FAR_FIX}
    walled = (Doubt(Concern.WALLED_END, (x, y)) for x, y in map(np.ndarray.tolist, choice.walled_ends))
    doubts = (*more_doubts, *(doubt for doubt in walled if doubt.place not in far_off), *verdict.doubts)
    confidence = verdict.confidence if doubts == verdict.doubts else min(verdict.confidence, 0.5)
    reading, route = choice.reading, choice.route
    status: Status = "no-route" if not len(route.nodes) else "unsure" if doubts else "solved"
    doubts = tuple(replace(doubt, has_route=status != "no-route") for doubt in doubts)
    lines = _visible_lines(route)
    stretches = [*chain(*lines)]
    start, end = _as_points(reading.points[[route.start, route.end]])
    others = (Route(reading, pair.start.node, pair.end.node) for pair in choice.others)
    solution = Solution(
        status,
        tuple(doubt.sentence for doubt in doubts),
        start,
        end,
        _as_points(np.concatenate(stretches)),
        _grid(reading.tiling, route) if reading.tiling else None,
        unique=route.is_unique,
        confidence=math.floor(confidence * 1000) / 1000,
        other_paths=tuple(
            _as_points(np.concatenate(stretches_of(other))) for other in others if len(other.nodes)
        ),
        corridor_width=float(reading.corridor_width),
        blocked_at=None if choice.sealed_end is None else _as_points(choice.sealed_end[None])[0],
        jumps=tuple(accumulate(sum(map(len, line)) for line in lines[:-1])),
    )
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


def stretches_of(route: Route) -> list[Points]:
    """Return the line to draw, broken at each jump and where it passes under a bridge."""
    return [*chain(*_visible_lines(route))]


def _visible_lines(route: Route) -> list[list[Points]]:
    """Return the line to draw between each two jumps, broken where it passes under a bridge."""
    return [_between_bridges(route.reading, nodes) for nodes in route.reading.rules.split(route.nodes)]


def _between_bridges(reading: Reading, nodes: Nodes) -> list[Points]:
    if len(nodes) < 2:
        return [reading.points[nodes].repeat(1 + bool(reading.rules.jumps), axis=0)]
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
        return np.vstack(
            [_clean_line(reading, nodes[: turns[0] + 1]), _clean_line(reading, nodes[turns[0] :])[1:]]
        )
    if not reading.tiling:
        return centre_line(line, clearance, reading.corridor_width)
    tolerance = max(0.3, min(clearance.min() / 2, TOLERANCE * reading.corridor_width))
    return np.asarray(cv2.approxPolyDP(line[:, None], tolerance, False)[:, 0])


def _as_points(points: Points) -> tuple[Point, ...]:
    return tuple(zip(*points.astype(float).round(1).T.tolist(), strict=True))


def _as_tiles(tiles: Nodes) -> tuple[Tile, ...]:
    """Return the tiles as tuples that share their numbers, which halves a long route's memory."""
    numbers = np.arange(tiles.max(initial=0) + 1).astype(object)
    return tuple(zip(*numbers[tiles.T], strict=True))


def _grid(tiling: Tiling, route: Route) -> Grid:
    tiles = np.concatenate(
        [_every_tile(tiling.node_tiles[own]) for own in route.reading.rules.split(route.nodes)]
    )
    ends = tiling.node_tiles[[route.start, route.end]]
    letters = np.where(tiling.walls, np.uint8(ord("#")), np.uint8(ord(" ")))
    letters[tuple(np.concatenate([tiles, ends]).T)] = ord(" ")  # an unsure route may pass a faint wall
    start, end = ((row, col) for row, col in ends.tolist())
    rows = tuple(row.tobytes().decode() for row in letters)
    return Grid(*tiling.shape, rows, _as_tiles(tiles), start, end, _as_points(tiling.corners))


def _every_tile(stops: Nodes) -> Nodes:
    """Return the tiles of a route whose stops are one or two tiles apart."""
    steps = np.diff(stops, axis=0)
    single = np.repeat(np.sign(steps), np.abs(steps).sum(axis=1), axis=0)
    tiles: Nodes = np.concatenate([stops[:1], single]).cumsum(axis=0)
    return tiles
