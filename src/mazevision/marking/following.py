"""Following a drawn line from the maze's ends, along its stretches and through any walls."""

from dataclasses import replace
from typing import NamedTuple

import networkx as nx
import numpy as np

from mazevision.marking.board import OUTSIDE, Mask, MazeRaster
from mazevision.marking.crossings import Span, cuts_corner, tips_at
from mazevision.marking.ink import Ink
from mazevision.marking.judgement import (
    ASTRAY,
    BROKEN,
    EVERY_CORRIDOR,
    HIDDEN,
    NEARLY,
    OTHER_WAY_OUT,
    UNCLEAR,
    Judgement,
)
from mazevision.marking.stretches import LONG_SKIP, Stretches
from mazevision.maze.graph import Nodes, Points, components, dijkstra

# In pitches.
AT_END = 2  # of walking; a line that comes so near an end has reached it
NEAR_END = 3.2  # one that begins so near began there; one that stops so near may have been meant to finish
SHORTEST_LINE = 1.5
SLIP = 1.3  # across
STRAY = 3  # so much line that is not joined to it may be the lost part of the attempt
NEAR_DOUBT = 1.5
SHORTEST_TURN = 0.9  # of walking, off the way

EVERYWHERE = (10, 0.75)  # so many pitches of side corridors, and such a share of them all
UNDRAWN_COST = 10  # of a corridor with no line in it, against one with


class Attempt(NamedTuple):
    """The line that begins at one end."""

    origin: int  # 0 for the start, 1 for the finish
    first: set[int]  # its stretches before any wall is crossed
    pixels: Mask  # all of it, beyond the walls too
    furthest: Nodes  # its pixels that are nearest the other end, before any wall is crossed
    left: float  # the walk from there, in pitches


def joined(
    board: MazeRaster, ink: Ink, stretches: Stretches, spans: list[Span]
) -> tuple[Stretches, nx.Graph]:
    """Return the stretches joined across cut corners and skips, and a graph of the crossings between."""
    apart = [span for span in spans if span.labels[0] != span.labels[1]]
    corners = [span.labels for span in apart if cuts_corner(board, ink, span)]
    outer = set(stretches.labels[stretches.nodes == OUTSIDE].tolist())
    ends = board.graph.points[list(board.ends)]
    # A line may come in over the wall at an end that has a mark but no opening.
    reaches = (NEAR_DOUBT + board.end_rooms) * board.pitch
    apart = [
        span
        for span in apart
        if outer.isdisjoint(span.labels) or (np.hypot(*(ends - span.place).T) > reaches).all()
    ]
    # Outside the maze a line may meet a name or a picture, so there it must plainly end on both sides.
    rated = [
        (tips, span) for span in apart if (tips := tips_at(board, ink, span)) > bool(outer & set(span.labels))
    ]
    crossed = {frozenset(span.labels) for _, span in rated}
    skips = [pair for pair in stretches.skips.tolist() if frozenset(pair) not in crossed]
    label_of = np.arange(stretches.labels.max() + 1)
    for group in nx.connected_components(nx.Graph(corners + skips)):
        label_of[list(group)] = min(group)
    crossings = nx.Graph()
    crossings.add_nodes_from(label_of[np.unique(stretches.labels)].tolist())
    for _, span in sorted(rated, key=lambda each: -each[0]):
        first, second = label_of[list(span.labels)].tolist()
        if first != second and not crossings.has_edge(first, second):
            crossings.add_edge(first, second, place=span.place)
    return replace(stretches, labels=label_of[stretches.labels]), crossings


def follow(board: MazeRaster, ink: Ink, stretches: Stretches, crossings: nx.Graph) -> Judgement:
    """Return the verdict on the lines that begin at the start and at the finish."""
    walks = np.array([dijkstra(board.graph, stretches.lengths, end)[1] for end in board.ends])
    whole, rooms = float(walks[0, board.ends[1]]), board.end_rooms
    to_ends = np.where(stretches.nodes == OUTSIDE, np.inf, walks[:, stretches.nodes] - rooms[:, None])
    at_end, near_end = (
        [set(stretches.labels[walk <= min(reach, whole / 4)].tolist()) for walk in to_ends]
        for reach in (AT_END, NEAR_END)
    )
    if through := near_end[0] & at_end[1]:
        return _finished(board, stretches.nodes[np.isin(stretches.labels, list(through))])
    crossings = _without_slips(board, stretches, crossings, near_end[0] | near_end[1])
    attempts = [
        _attempt(stretches, crossings, origin, first, walks[1 - origin])
        for origin, first in enumerate(near_end)
        if first
    ]
    if not attempts:
        return Judgement("unsure", reason=ASTRAY)
    # The longer line comes first. One that joins the ends is taken to begin at the start.
    attempts.sort(key=lambda each: -drawn_length(board, stretches, each.pixels))
    main = attempts[0]
    if len(attempts) > 1 and (
        drawn_length(board, stretches, attempts[1].pixels & ~main.pixels) <= SHORTEST_LINE
    ):
        attempts.pop()
    progress = min(sum(max(1 - each.left / whole, 0) for each in attempts), 1)
    pixels = np.logical_or.reduce([each.pixels for each in attempts])
    elsewhere = drawn_length(board, stretches, ~pixels)
    steps = nx.multi_source_dijkstra_path_length(crossings, set().union(*(each.first for each in attempts)))
    if walls := sorted(crossings.edges(steps, "place"), key=lambda wall: steps[wall[0]] + steps[wall[1]]):
        crossed = Judgement("crossed", progress, tuple(place for *_, place in walls))
        # Where most of the ink is no part of the line, the line may itself be a watermark or a picture.
        if elsewhere > drawn_length(board, stretches, pixels):
            return crossed.doubted(BROKEN)
        # With no blank, a scrap beyond a wall may be a shadow's edge, or the wall's own pattern.
        beyond = pixels & ~np.isin(stretches.labels, [*near_end[0], *near_end[1]])
        is_scrap = len(walls) > 1 or drawn_length(board, stretches, beyond) < SHORTEST_LINE
        return crossed.doubted(UNCLEAR) if is_scrap and not (ink.has_blank or all(near_end)) else crossed

    tips = [_tip(board, stretches, each.furthest, walks[1 - each.origin]) for each in attempts]
    stopped = Judgement("stopped", progress, stopped_at=tips[0])
    if main.left <= NEAR_END + rooms[1 - main.origin]:
        return stopped.doubted(NEARLY)
    if elsewhere > STRAY:
        return stopped.doubted(BROKEN)
    if len(attempts) > 1:
        # Two lines may be one, if a part of it was taken for wall, or its crossing was missed.
        gaps = (
            np.hypot(*(stretches.points[each.pixels] - tip).T).min()
            for each, tip in zip(attempts, tips[::-1], strict=True)
        )
        is_close = (1 - progress) * whole <= LONG_SKIP or min(gaps) < NEAR_DOUBT * board.pitch
        if is_close or board.answer.doubts or not ink.is_all:
            return stopped.doubted(BROKEN)
    for each in attempts:
        if _goes_on_unseen(board, stretches, int(stretches.nodes[each.furthest[0]]), walks[1 - each.origin]):
            return stopped.doubted(HIDDEN)
        exits = np.append(board.openings, np.setdiff1d(board.marked_nodes, board.route))
        if np.isin(exits[walks[each.origin, exits] > NEAR_END], stretches.nodes[each.pixels]).any():
            return stopped.doubted(OTHER_WAY_OUT)
    return stopped


def _finished(board: MazeRaster, nodes: Nodes) -> Judgement:
    """Return the verdict on a line over these nodes that joins the ends, with its wrong turns counted."""
    from scipy.sparse import csgraph, csr_array  # slow to import

    graph, count = board.graph, len(board.graph.points)
    is_inked = np.bincount(nodes[nodes != OUTSIDE], minlength=count) > 0
    way = board.route
    if not board.answer.rules.steer:  # the maze may have other ways than its shortest
        costs = board.lengths * np.where(is_inked[graph.edges].all(axis=1), 1, UNDRAWN_COST)
        way = dijkstra(graph, costs, board.ends[0])[0].route_to(board.ends[1])
    aside = csgraph.dijkstra(
        csr_array((board.lengths, graph.edges.T), (count, count)), False, way, min_only=True
    )
    is_astray = np.isfinite(aside) & (aside > SHORTEST_TURN)
    for end, room in zip(board.ends, board.end_rooms, strict=True):
        is_astray &= np.hypot(*(graph.points - graph.points[end]).T) > (room + SHORTEST_TURN) * board.pitch
    branches = components(graph.without(np.asarray((aside[graph.edges] == 0).any(axis=1))))
    finished = Judgement("finished", 1, wrong_turns=len(np.unique(branches[is_astray & is_inked])))
    sides = board.lengths * is_astray[graph.edges].any(axis=1)
    drawn = sides[is_inked[graph.edges].all(axis=1)].sum()
    if drawn > max(EVERYWHERE[0], EVERYWHERE[1] * sides.sum()):
        return replace(finished, verdict="unsure", reason=EVERY_CORRIDOR)
    return finished


def _without_slips(
    board: MazeRaster, stretches: Stretches, crossings: nx.Graph, at_ends: set[int]
) -> nx.Graph:
    """Return the crossings less those where the line only slips over a wall and goes no further."""
    leaves = (label for label, degree in crossings.degree if degree == 1 and label not in at_ends)
    slips = (
        each
        for each in leaves
        if np.ptp(stretches.points[stretches.labels == each], axis=0).max() < SLIP * board.pitch
    )
    return nx.restricted_view(crossings, [], list(crossings.edges(list(slips))))


def _attempt(
    stretches: Stretches, crossings: nx.Graph, origin: int, first: set[int], ahead: Points
) -> Attempt:
    begun = np.flatnonzero(np.isin(stretches.labels, list(first)) & (stretches.nodes != OUTSIDE))
    left = ahead[stretches.nodes[begun]]
    reached = [each for label in first for each in nx.node_connected_component(crossings, label)]
    return Attempt(
        origin, first, np.isin(stretches.labels, reached), begun[left == left.min()], float(left.min())
    )


def _tip(board: MazeRaster, stretches: Stretches, furthest: Nodes, walk: Points) -> Points:
    """Return the pixel, of those at the furthest node, that lies most towards the next."""
    neighbours = board.graph.neighbours(int(stretches.nodes[furthest[0]]))
    ahead, points = board.graph.points[neighbours[walk[neighbours].argmin()]], stretches.points[furthest]
    return np.asarray(points[np.hypot(*(points - ahead).T).argmin()])


def _goes_on_unseen(board: MazeRaster, stretches: Stretches, node: int, walk: Points) -> bool:
    """Return whether the way on from this node is hidden."""
    near = dijkstra(board.graph, board.lengths, node)[1] <= AT_END
    ahead = stretches.is_hidden[near & (walk < walk[node])]
    return bool(len(ahead) and ahead.mean() >= 0.5)


def drawn_length(board: MazeRaster, stretches: Stretches, chosen: Mask) -> float:
    """Return the length of the corridors in which these pixels lie, in pitches."""
    is_inked = np.zeros(len(board.graph.points), bool)
    is_inked[stretches.nodes[chosen & (stretches.nodes != OUTSIDE)]] = True
    return float(board.lengths[is_inked[board.graph.edges].all(axis=1)].sum())
