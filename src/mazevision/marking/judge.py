"""The verdict on a drawn line. Where the evidence does not all point one way, it is `unsure`."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import networkx as nx
import numpy as np

from mazevision.marking.board import OUTSIDE, Board, Mask, wider_than
from mazevision.marking.crossings import Span, cuts_corner, spans_of, tips_at
from mazevision.marking.ink import Ink
from mazevision.marking.marks import Verdict
from mazevision.marking.stretches import Stretches, stretches_of
from mazevision.maze.doubts import Concern
from mazevision.maze.graph import Nodes, Points, cheapest
from mazevision.maze.ruled_search import RuledSearch

# In pitches.
AT_END = 2  # of walking; a line that comes so near an end has reached it
NEAR_END = 3.2  # one that begins so near began there; one that stops so near may have been meant to finish
SHORTEST_LINE = 1.5
SLIP = 1.3  # across
STRAY = 3  # so much line that is not joined to it may be the lost part of the attempt
NEAR_DOUBT = 1.5

SCRIBBLE = (6, 0.25)  # so many walls with ink on both sides, in all and for each pitch of line
ASIDE = 0.25  # the share of a line that lies off the route, from which it no longer bears the route out
MOSTLY_HIDDEN = 0.3  # of the route

NO_ROUTE = "No route was found through the maze, so there is nothing to mark against."
HIDDEN = "Part of the maze is outside the picture, or too dark to show a line."
UNCLEAR = "The maze is too hard to make out to tell a line from its walls."
SCRIBBLED = "There are lines over many walls, and it is not clear which one is meant."
ASTRAY = "There is a line, but it begins at neither end of the maze."
BROKEN = "The line breaks off and goes on elsewhere."
NEARLY = "The line stops just short of the end."
IN_DOUBT = "The maze's own walls or ends are in doubt where the line runs."
OTHER_WAY_OUT = "The line leaves the maze by another opening than the finish."
BREAKS_RULE = "The line reaches the finish, but seems to miss a token, touch a hazard or go against an arrow."


@dataclass(frozen=True, eq=False)
class Judgement:
    """Its places are on the board."""

    verdict: Verdict
    progress: float = 0
    crossings: tuple[Points, ...] = ()
    stopped_at: Points | None = None
    reason: str | None = None  # why it is unsure


class Attempt(NamedTuple):
    """The line that begins at one end."""

    origin: int  # 0 for the start, 1 for the finish
    first: set[int]  # its stretches before any wall is crossed
    pixels: Mask  # all of it, beyond the walls too
    furthest: Nodes  # its pixels that are nearest the other end, before any wall is crossed
    left: float  # the walk from there, in pitches


def judge(board: Board, ink: Ink) -> Judgement:
    stretches = stretches_of(board, ink)
    is_unseen = len(board.route) > 0 and stretches.is_hidden[board.route].mean() > MOSTLY_HIDDEN
    drawn = _drawn_length(board, stretches, stretches.nodes != OUTSIDE)
    if drawn < SHORTEST_LINE and ink.is_all and not is_unseen:
        is_marked = wider_than(STRAY * board.pitch, ink.line & (board.frame.inside > 0)).any()
        return Judgement("unsure", reason=ASTRAY) if is_marked else Judgement("blank")
    if not len(board.route):
        return Judgement("unsure", reason=NO_ROUTE)
    if drawn < SHORTEST_LINE:
        return Judgement("unsure", reason=HIDDEN if is_unseen else UNCLEAR)
    spans = spans_of(board, ink, stretches)
    judgement = _follow(board, *_joined(board, ink, stretches, spans))
    if judgement.verdict == "finished" and not _obeys_rules(board, stretches):
        return _unsure(judgement, BREAKS_RULE)
    aside = _drawn_length(board, stretches, ~np.isin(stretches.nodes, board.route))
    strays = aside > (2 * STRAY if board.has_doubt(Concern.GUESSED_END) else max(STRAY, ASIDE * drawn))
    if is_unseen:
        return _unsure(judgement, HIDDEN)
    if judgement.verdict == "finished" and strays and len(spans) > max(SCRIBBLE[0], SCRIBBLE[1] * drawn):
        return _unsure(judgement, SCRIBBLED)
    if judgement.verdict != "unsure" and (
        (strays and _ends_are_in_doubt(board)) or _is_at_doubt(board, judgement)
    ):
        return _unsure(judgement, IN_DOUBT)
    return judgement


def _obeys_rules(board: Board, stretches: Stretches) -> bool:
    """Return whether some route that obeys the maze's rules keeps to the line, or to where that is hidden."""
    if not (rules := board.answer.rules).steer:
        return True
    graph, is_near = board.graph, stretches.is_hidden.copy()
    is_near[stretches.nodes[stretches.nodes != OUTSIDE]] = True
    for node, reach in (*((end, NEAR_END) for end in board.ends), *((stop, 0.5) for stop in rules.stops)):
        around = cheapest(graph, board.lengths, node)[1] <= reach
        is_near |= around & (node in board.ends or is_near[around].any())
    drawn = graph.without(np.asarray(~is_near[graph.edges].any(axis=1)))
    return bool(is_near[list(rules.stops)].all()) and len(RuledSearch(drawn, rules, *board.ends).route) > 0


def _ends_are_in_doubt(board: Board) -> bool:
    if board.has_doubt(Concern.GUESSED_END):
        return True
    points = board.graph.points
    to_openings = np.linalg.norm(points[list(board.ends)][:, None] - points[board.openings], axis=2)
    return bool(board.answer.doubts) and bool(
        to_openings.min(axis=1, initial=np.inf).max() > AT_END * board.pitch
    )


def _is_at_doubt(board: Board, judgement: Judgement) -> bool:
    # Several crossings in a maze that is in doubt anywhere are as likely a misreading of it.
    if len(judgement.crossings) > (not board.has_doubt(Concern.UNCLEAR)) and board.answer.doubts:
        return True
    places = [*judgement.crossings, *([] if judgement.stopped_at is None else [judgement.stopped_at])]
    doubts = (board.frame.from_page(np.array(doubt.place)) for doubt in board.answer.doubts)
    return any(np.hypot(*(doubt - place)) < NEAR_DOUBT * board.pitch for doubt in doubts for place in places)


def _unsure(judgement: Judgement, reason: str) -> Judgement:
    return Judgement("unsure", judgement.progress, reason=reason)


def _joined(board: Board, ink: Ink, stretches: Stretches, spans: list[Span]) -> tuple[Stretches, nx.Graph]:
    """Return the stretches joined across cut corners and long skips, and a graph of the crossings between."""
    apart = [span for span in spans if span.labels[0] != span.labels[1]]
    corners = [span.labels for span in apart if cuts_corner(board, span)]
    outer, ends = (
        set(stretches.labels[stretches.nodes == OUTSIDE].tolist()),
        board.graph.points[list(board.ends)],
    )
    # A line may come in over the wall at an end that has a mark but no opening.
    apart = [
        span
        for span in apart
        if outer.isdisjoint(span.labels) or np.hypot(*(ends - span.place).T).min() > NEAR_DOUBT * board.pitch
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


def _follow(board: Board, stretches: Stretches, crossings: nx.Graph) -> Judgement:
    """Return the verdict on the line that begins at the start, or at the finish."""
    walks = np.array([cheapest(board.graph, stretches.lengths, end)[1] for end in board.ends])
    whole, rooms = float(walks[0, board.ends[1]]), np.array(board.end_rooms) / board.pitch
    to_ends = np.where(stretches.nodes == OUTSIDE, np.inf, walks[:, stretches.nodes] - rooms[:, None])
    at_end, near_end = (
        [set(stretches.labels[walk <= min(reach, whole / 4)].tolist()) for walk in to_ends]
        for reach in (AT_END, NEAR_END)
    )
    if near_end[0] & at_end[1]:
        return Judgement("finished", 1)
    crossings = _without_slips(board, stretches, crossings, near_end[0] | near_end[1])
    attempts = [
        _attempt(stretches, crossings, origin, first, walks[1 - origin])
        for origin, first in enumerate(near_end)
        if first
    ]
    if not attempts:
        return Judgement("unsure", reason=ASTRAY)
    # Of two lines, the longer is the attempt. One that joins the ends is taken to begin at the start.
    attempt = max(attempts, key=lambda each: _drawn_length(board, stretches, each.pixels))
    progress, ahead = max(1 - attempt.left / whole, 0), walks[1 - attempt.origin]
    elsewhere = _drawn_length(board, stretches, ~attempt.pixels)
    steps = nx.multi_source_dijkstra_path_length(crossings, attempt.first)
    if walls := sorted(crossings.edges(steps, "place"), key=lambda wall: steps[wall[0]] + steps[wall[1]]):
        crossed = Judgement("crossed", progress, tuple(place for *_, place in walls))
        # Where most of the ink is no part of the line, the line may itself be a watermark or a picture.
        return (
            _unsure(crossed, BROKEN)
            if elsewhere > _drawn_length(board, stretches, attempt.pixels)
            else crossed
        )

    stopped = Judgement("stopped", progress, stopped_at=_tip(board, stretches, attempt.furthest, ahead))
    from_other_end = (
        _drawn_length(board, stretches, each.pixels) for each in attempts if each is not attempt
    )
    if attempt.left <= NEAR_END + rooms[1 - attempt.origin]:
        return _unsure(stopped, NEARLY)
    if elsewhere > STRAY or sum(from_other_end) > SHORTEST_LINE:
        return _unsure(stopped, BROKEN)
    if _goes_on_unseen(board, stretches, int(stretches.nodes[attempt.furthest[0]]), ahead):
        return _unsure(stopped, HIDDEN)
    exits = board.openings[walks[attempt.origin, board.openings] > NEAR_END]
    if np.isin(exits, stretches.nodes[attempt.pixels]).any():
        return _unsure(stopped, OTHER_WAY_OUT)
    return stopped


def _without_slips(board: Board, stretches: Stretches, crossings: nx.Graph, at_ends: set[int]) -> nx.Graph:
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


def _tip(board: Board, stretches: Stretches, furthest: Nodes, walk: Points) -> Points:
    """Return the pixel, of those at the furthest node, that lies most towards the next."""
    neighbours = board.graph.neighbours(int(stretches.nodes[furthest[0]]))
    ahead, points = board.graph.points[neighbours[walk[neighbours].argmin()]], stretches.points[furthest]
    return np.asarray(points[np.hypot(*(points - ahead).T).argmin()])


def _goes_on_unseen(board: Board, stretches: Stretches, node: int, walk: Points) -> bool:
    """Return whether the way on from this node is hidden."""
    near = cheapest(board.graph, board.lengths, node)[1] <= AT_END
    ahead = stretches.is_hidden[near & (walk < walk[node])]
    return bool(len(ahead) and ahead.mean() >= 0.5)


def _drawn_length(board: Board, stretches: Stretches, chosen: Mask) -> float:
    """Return the length of the corridors in which these pixels lie, in pitches."""
    is_inked = np.zeros(len(board.graph.points), bool)
    is_inked[stretches.nodes[chosen & (stretches.nodes != OUTSIDE)]] = True
    return float(board.lengths[is_inked[board.graph.edges].all(axis=1)].sum())
