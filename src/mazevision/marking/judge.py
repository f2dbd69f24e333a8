"""The verdict on a drawn line. Where the evidence does not all point one way, it is `unsure`."""

from dataclasses import replace

import cv2
import numpy as np

from mazevision.marking.board import OUTSIDE, MazeRaster, grown, wider_than
from mazevision.marking.crossings import spans_of
from mazevision.marking.following import (
    AT_END,
    NEAR_DOUBT,
    NEAR_END,
    SHORTEST_LINE,
    STRAY,
    drawn_length,
    follow,
    joined,
)
from mazevision.marking.ink import Ink
from mazevision.marking.judgement import (
    ASTRAY,
    BREAKS_RULE,
    COLOURED_IN,
    FADES,
    HIDDEN,
    IN_DOUBT,
    NO_ROUTE,
    ROUND_THE_OUTSIDE,
    SCRIBBLED,
    UNCLEAR,
    Judgement,
)
from mazevision.marking.stretches import Stretches, stretches_of
from mazevision.maze.doubts import Concern
from mazevision.maze.graph import dijkstra
from mazevision.maze.ruled_search import RuledSearch

SCRIBBLE = (6, 0.25)  # so many walls with ink on both sides, in all and for each pitch of line
ASIDE = 0.25  # the share of a line that lies off the route, from which it no longer bears the route out
MOSTLY_HIDDEN = 0.3  # of the route
THIN = 0.7  # pitches: a blot's area over its width and height; a picture has more


def judge(board: MazeRaster, ink: Ink) -> Judgement:
    """Return the verdict on what is drawn in the maze."""
    judgement = _on_line(board, ink)
    if judgement.verdict == "stopped" and ink.faint.any():
        with_faint = _on_line(board, replace(ink, line=ink.line | ink.faint))
        if with_faint.progress == 1:
            return judgement.doubted(FADES)
    return judgement


def _on_line(board: MazeRaster, ink: Ink) -> Judgement:
    stretches = stretches_of(board, ink)
    is_unseen = len(board.route) > 0 and stretches.is_hidden[board.route].mean() > MOSTLY_HIDDEN
    drawn = drawn_length(board, stretches, stretches.nodes != OUTSIDE)
    if drawn < SHORTEST_LINE and ink.is_all and not is_unseen:
        return _with_no_line(board, ink)
    if not len(board.route):
        return Judgement("unsure", reason=NO_ROUTE)
    if drawn < SHORTEST_LINE:
        return Judgement("unsure", reason=HIDDEN if is_unseen else UNCLEAR)
    spans = spans_of(board, ink, stretches)
    line = joined(board, ink, stretches, spans)
    # Of a page's routes, the one that is meant is the one on which the line gets furthest.
    judgement, board = max(
        ((follow(each, ink, *line), each) for each in board.for_each_route() if len(each.route)),
        key=lambda pair: (pair[0].progress, pair[0].verdict != "unsure"),
    )
    if judgement.verdict == "finished" and not _obeys_rules(board, stretches):
        return judgement.doubted(BREAKS_RULE)
    aside = drawn_length(board, stretches, ~np.isin(stretches.nodes, board.route))
    strays = aside > (2 * STRAY if board.has_doubt(Concern.GUESSED_END) else max(STRAY, ASIDE * drawn))
    if is_unseen:
        return judgement.doubted(HIDDEN)
    if judgement.progress == 1 and strays and len(spans) > max(SCRIBBLE[0], SCRIBBLE[1] * drawn):
        return judgement.doubted(SCRIBBLED)
    if judgement.verdict != "unsure" and (
        (strays and _ends_are_in_doubt(board)) or _is_at_doubt(board, judgement, stretches)
    ):
        return judgement.doubted(IN_DOUBT)
    if judgement.verdict == "stopped" and _goes_round(board, ink):
        return judgement.doubted(ROUND_THE_OUTSIDE)
    return judgement


def _with_no_line(board: MazeRaster, ink: Ink) -> Judgement:
    """Return the verdict on a maze in whose corridors no line can be followed."""
    if _goes_round(board, ink):
        return Judgement("unsure", reason=ROUND_THE_OUTSIDE)
    if ink.is_coloured_in:
        return Judgement("unsure", reason=COLOURED_IN)
    if wider_than(STRAY * board.pitch, ink.line & (board.frame.inside > 0)).any():
        return Judgement("unsure", reason=ASTRAY)
    return Judgement("blank")


def _goes_round(board: MazeRaster, ink: Ink) -> bool:
    """Return whether a line outside the maze comes to both ends. It may leave the board on its way."""
    outer = ink.line & (board.owner == OUTSIDE)
    if not outer.any():
        return False
    _, labels, stats, _ = cv2.connectedComponentsWithStats(grown(outer, board.pitch / 6).view(np.uint8))
    blots = np.asarray(labels, np.int32)
    ys, xs = np.nonzero(outer)
    gaps = np.linalg.norm(board.graph.points[list(board.ends)][:, None] - np.column_stack([xs, ys]), axis=2)
    at_start, at_finish = (set(blots[ys, xs][each < AT_END * board.pitch].tolist()) for each in gaps)
    rim = np.unique(np.append(blots[[0, -1]], blots[:, [0, -1]]))
    leaving = set(rim[stats[rim, 4] < THIN * board.pitch * stats[rim, 2:4].sum(axis=1)].tolist())
    return bool(at_start & at_finish or (at_start & leaving and at_finish & leaving))


def _obeys_rules(board: MazeRaster, stretches: Stretches) -> bool:
    """Return whether some route that obeys the maze's rules keeps to the line, or to where that is hidden."""
    if not (rules := board.answer.rules).steer:
        return True
    graph, is_near = board.graph, stretches.is_hidden.copy()
    is_near[stretches.nodes[stretches.nodes != OUTSIDE]] = True
    for node, reach in (*((end, NEAR_END) for end in board.ends), *((stop, 0.5) for stop in rules.stops)):
        around = dijkstra(graph, board.lengths, node)[1] <= reach
        is_near |= around & (node in board.ends or is_near[around].any())
    drawn = graph.without(np.asarray(~is_near[graph.edges].any(axis=1)))
    return bool(is_near[list(rules.stops)].all()) and len(RuledSearch(drawn, rules, *board.ends).route) > 0


def _ends_are_in_doubt(board: MazeRaster) -> bool:
    if board.has_doubt(Concern.GUESSED_END):
        return True
    points = board.graph.points
    to_openings = np.linalg.norm(points[list(board.ends)][:, None] - points[board.openings], axis=2)
    return bool(board.answer.doubts) and bool(
        to_openings.min(axis=1, initial=np.inf).max() > AT_END * board.pitch
    )


def _is_at_doubt(board: MazeRaster, judgement: Judgement, stretches: Stretches) -> bool:
    # Several crossings in a maze that is in doubt anywhere are as likely a misreading of it.
    if len(judgement.crossings) > (not board.has_doubt(Concern.UNCLEAR)) and board.answer.doubts:
        return True
    # If the route needs a doubtful passage that the line passes by, the wall it crosses may be the false one.
    weak = (doubt.place for doubt in board.answer.doubts if doubt.concern is Concern.WEAK_PASSAGE)
    gaps = (np.hypot(*(stretches.points - board.frame.from_page(np.array(place))).T).min() for place in weak)
    if judgement.crossings and any(gap > NEAR_DOUBT * board.pitch for gap in gaps):
        return True
    places = [*judgement.crossings, *([] if judgement.stopped_at is None else [judgement.stopped_at])]
    doubts = (board.frame.from_page(np.array(doubt.place)) for doubt in board.answer.doubts)
    return any(np.hypot(*(doubt - place)) < NEAR_DOUBT * board.pitch for doubt in doubts for place in places)
