"""Following a drawn line from the maze's ends, along its stretches and through any walls."""

from typing import NamedTuple

import networkx as nx
import numpy as np

from mazevision.marking.ink import Ink
from mazevision.marking.judgement import Judgement, Reason
from mazevision.marking.raster import OUTSIDE, MazeRaster
from mazevision.marking.stretches import LONG_SKIP, Stretches
from mazevision.maze.graph import Floats, Mask, Nodes, Points, components, dijkstra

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


def follow(raster: MazeRaster, ink: Ink, stretches: Stretches, crossings: nx.Graph) -> Judgement:
    """Return the verdict on the lines that begin at the start and at the finish."""
    walks = np.array([dijkstra(raster.graph, stretches.lengths, end)[1] for end in raster.ends])
    whole, rooms = float(walks[0, raster.ends[1]]), raster.end_rooms
    to_ends = np.where(stretches.nodes == OUTSIDE, np.inf, walks[:, stretches.nodes] - rooms[:, None])
    at_end, near_end = (
        [set(stretches.labels[walk <= min(reach, whole / 4)].tolist()) for walk in to_ends]
        for reach in (AT_END, NEAR_END)
    )
    if through := near_end[0] & at_end[1]:
        return _judge_finished(raster, stretches.inked_nodes(stretches.pixels_of(through)))
    crossings = _without_slips(stretches, crossings, near_end[0] | near_end[1])
    attempts = [
        _trace_attempt(stretches, crossings, origin, first, walks[1 - origin])
        for origin, first in enumerate(near_end)
        if first
    ]
    if not attempts:
        return Judgement("unsure", reason=Reason.ASTRAY)
    # The longer line comes first. One that joins the ends is taken to begin at the start.
    attempts.sort(key=lambda each: -stretches.drawn_length(each.pixels))
    main = attempts[0]
    if len(attempts) > 1 and stretches.drawn_length(attempts[1].pixels & ~main.pixels) <= SHORTEST_LINE:
        attempts.pop()
    progress = min(sum(max(1 - each.left / whole, 0) for each in attempts), 1)
    pixels = np.logical_or.reduce([each.pixels for each in attempts])
    elsewhere = stretches.drawn_length(~pixels)
    steps = nx.multi_source_dijkstra_path_length(crossings, set().union(*(each.first for each in attempts)))
    if walls := sorted(crossings.edges(steps, "place"), key=lambda wall: steps[wall[0]] + steps[wall[1]]):
        crossed = Judgement("crossed", progress, tuple(place for *_, place in walls))
        # Where most of the ink is no part of the line, the line may itself be a watermark or a picture.
        if elsewhere > stretches.drawn_length(pixels):
            return crossed.as_unsure(Reason.BROKEN)
        # A short cut spares some of the route. With none spared, a piece of line was taken for a wall.
        is_bare = ~stretches.inked_nodes()[raster.route]
        spared = np.diff(walks[0, raster.route])[is_bare[1:] & is_bare[:-1]].sum()
        if not ink.has_blank and spared < AT_END:
            return crossed.as_unsure(Reason.BROKEN)
        # With no blank, a scrap beyond a wall may be a shadow's edge, or the wall's own pattern.
        beyond = pixels & ~stretches.pixels_of(near_end[0] | near_end[1])
        is_scrap = len(walls) > 1 or stretches.drawn_length(beyond) < SHORTEST_LINE
        is_trusted = ink.has_blank or all(near_end) or not is_scrap
        return crossed if is_trusted else crossed.as_unsure(Reason.UNCLEAR)

    tips = [_tip(raster, stretches, each.furthest, walks[1 - each.origin]) for each in attempts]
    stopped = Judgement("stopped", progress, stopped_at=tips[0])
    if main.left <= NEAR_END + rooms[1 - main.origin]:
        return stopped.as_unsure(Reason.NEARLY)
    if not ink.has_blank and progress * whole < NEAR_END:  # so little may be part of the picture at that end
        return stopped.as_unsure(Reason.INKED_END)
    if elsewhere > STRAY:
        return stopped.as_unsure(Reason.BROKEN)
    if len(attempts) > 1:
        # Two lines may be one, if a part of it was taken for wall, or its crossing was missed.
        gaps = (
            np.hypot(*(stretches.points[each.pixels] - tip).T).min()
            for each, tip in zip(attempts, tips[::-1], strict=True)
        )
        is_close = (1 - progress) * whole <= LONG_SKIP or min(gaps) < NEAR_DOUBT * raster.pitch
        if is_close or raster.answer.doubts or not ink.is_complete:
            return stopped.as_unsure(Reason.BROKEN)
    exits = np.append(raster.openings, np.setdiff1d(raster.marked_nodes, raster.route))
    for each in attempts:
        if _is_hidden_ahead(stretches, each.furthest, walks[1 - each.origin]):
            return stopped.as_unsure(Reason.HIDDEN)
        # A line that goes on well past an opening was not meant for it.
        nodes = np.flatnonzero(stretches.inked_nodes(each.pixels))
        last_steps = max(walks[each.origin, nodes].max() - NEAR_END, NEAR_END)
        if (walks[each.origin, np.intersect1d(exits, nodes)] > last_steps).any():
            return stopped.as_unsure(Reason.OTHER_WAY_OUT)
    return stopped


def _judge_finished(raster: MazeRaster, is_inked: Mask) -> Judgement:
    """Return the verdict, with its wrong turns, on a line that joins the ends over the inked nodes."""
    graph, way = raster.graph, raster.route
    if not raster.answer.rules.steer:  # the maze may have other ways than its shortest
        costs = raster.lengths * np.where(is_inked[graph.edges].all(axis=1), 1, UNDRAWN_COST)
        way = dijkstra(graph, costs, raster.ends[0])[0].route_to(raster.ends[1])
    aside = raster.walks_from(way, raster.lengths)[0]
    is_astray = np.isfinite(aside) & (aside > SHORTEST_TURN)
    for end, room in zip(raster.ends, raster.end_rooms, strict=True):
        is_astray &= np.hypot(*(graph.points - graph.points[end]).T) > (room + SHORTEST_TURN) * raster.pitch
    branches = components(graph.without(np.asarray((aside[graph.edges] == 0).any(axis=1))))
    finished = Judgement("finished", 1, wrong_turns=len(np.unique(branches[is_astray & is_inked])))
    sides = raster.lengths * is_astray[graph.edges].any(axis=1)
    drawn = sides[is_inked[graph.edges].all(axis=1)].sum()
    if drawn > max(EVERYWHERE[0], EVERYWHERE[1] * sides.sum()):
        return finished._replace(verdict="unsure", reason=Reason.EVERY_CORRIDOR)
    return finished


def _without_slips(stretches: Stretches, crossings: nx.Graph, at_ends: set[int]) -> nx.Graph:
    """Return the crossings less those where the line only slips over a wall and goes no further."""
    leaves = (label for label, degree in crossings.degree if degree == 1 and label not in at_ends)
    spreads = {each: np.ptp(stretches.points[stretches.labels == each], axis=0).max() for each in leaves}
    slips = [label for label, spread in spreads.items() if spread < SLIP * stretches.raster.pitch]
    return nx.restricted_view(crossings, [], list(crossings.edges(slips)))


def _trace_attempt(
    stretches: Stretches, crossings: nx.Graph, origin: int, first: set[int], to_goal: Floats
) -> Attempt:
    """Return the line that begins with the `first` stretches, and how near to the other end it gets."""
    begun = np.flatnonzero(stretches.pixels_of(first) & (stretches.nodes != OUTSIDE))
    left = to_goal[stretches.nodes[begun]]
    reached = [each for label in first for each in nx.node_connected_component(crossings, label)]
    return Attempt(origin, first, stretches.pixels_of(reached), begun[left == left.min()], float(left.min()))


def _tip(raster: MazeRaster, stretches: Stretches, furthest: Nodes, to_goal: Floats) -> Points:
    """Return the line's last point: of its `furthest` pixels, the one nearest the next node on."""
    neighbours = raster.graph.neighbours(int(stretches.nodes[furthest[0]]))
    ahead, points = raster.graph.points[neighbours[to_goal[neighbours].argmin()]], stretches.points[furthest]
    return np.asarray(points[np.hypot(*(points - ahead).T).argmin()])


def _is_hidden_ahead(stretches: Stretches, furthest: Nodes, to_goal: Floats) -> bool:
    """Return whether the corridor on from the line's `furthest` pixels is too dark to show a line."""
    raster, node = stretches.raster, int(stretches.nodes[furthest[0]])
    near = dijkstra(raster.graph, raster.lengths, node)[1] <= AT_END
    ahead = stretches.is_hidden[near & (to_goal < to_goal[node])]
    return bool(len(ahead) and ahead.mean() >= 0.5)
