"""The verdict on a drawn line. Where the evidence does not all point one way, it is `unsure`."""

from dataclasses import replace

import cv2
import numpy as np

from mazevision.marking.crossings import find_spans, join_stretches
from mazevision.marking.filters import dilate, label_blobs
from mazevision.marking.following import AT_END, NEAR_DOUBT, NEAR_END, SHORTEST_LINE, STRAY, follow
from mazevision.marking.ink import Ink
from mazevision.marking.judgement import Judgement, Reason
from mazevision.marking.raster import OUTSIDE, MazeRaster
from mazevision.marking.stretches import Stretches, find_stretches
from mazevision.maze.doubts import Concern
from mazevision.maze.graph import dijkstra
from mazevision.maze.ruled_search import RuledSearch
from mazevision.vision.arrays import blobs_in, wider_than

SCRIBBLE = (6, 0.25)  # so many walls with ink on both sides, in all and for each pitch of line
ASIDE = 0.25  # the share of a line that lies off the route, from which it no longer bears the route out
MOSTLY_HIDDEN = 0.3  # of the route
OUTER_WALL = 0.7  # pitches from the outermost corridors to beyond their wall
THIN = 0.7  # pitches: a blob's area over its width and height; a picture has more


def judge(raster: MazeRaster, ink: Ink) -> Judgement:
    """Return the verdict on what is drawn in the maze."""
    judgement = _judge_line(raster, ink)
    if judgement.verdict == "stopped" and ink.faint.any():
        with_faint = _judge_line(raster, replace(ink, line=ink.line | ink.faint))
        if with_faint.progress == 1:
            return judgement.as_unsure(Reason.FADES)
    return judgement


def _judge_line(raster: MazeRaster, ink: Ink) -> Judgement:
    """Return the verdict on the clearly drawn line, without its faint parts."""
    stretches = find_stretches(raster, ink)
    is_unseen = len(raster.route) > 0 and stretches.is_hidden[raster.route].mean() > MOSTLY_HIDDEN
    drawn = stretches.drawn_length()
    if drawn < SHORTEST_LINE and ink.is_complete and not is_unseen:
        return _judge_empty_maze(raster, ink)
    if not len(raster.route):
        return Judgement("unsure", reason=Reason.NO_ROUTE)
    if drawn < SHORTEST_LINE:
        return Judgement("unsure", reason=Reason.HIDDEN if is_unseen else Reason.UNCLEAR)
    spans = find_spans(raster, ink, stretches)
    line = join_stretches(stretches, ink, spans)
    # Of a page's routes, the one that is meant is the one on which the line gets furthest.
    judgement, raster = max(
        ((follow(each, ink, *line), each) for each in raster.for_each_route() if len(each.route)),
        key=lambda pair: (pair[0].progress, pair[0].verdict != "unsure"),
    )
    if judgement.verdict == "finished" and not _obeys_rules(raster, stretches):
        return judgement.as_unsure(Reason.BREAKS_RULE)
    aside = stretches.drawn_length(~np.isin(stretches.nodes, raster.route))
    strays = aside > (2 * STRAY if raster.has_doubt(Concern.GUESSED_END) else max(STRAY, ASIDE * drawn))
    if is_unseen:
        return judgement.as_unsure(Reason.HIDDEN)
    if judgement.progress == 1 and strays and len(spans) > max(SCRIBBLE[0], SCRIBBLE[1] * drawn):
        return judgement.as_unsure(Reason.SCRIBBLED)
    if judgement.verdict != "unsure" and (
        (strays and _ends_are_in_doubt(raster)) or _rests_on_doubt(raster, judgement, stretches)
    ):
        return judgement.as_unsure(Reason.IN_DOUBT)
    if judgement.verdict == "stopped" and _goes_round_outside(raster, ink):
        return judgement.as_unsure(Reason.ROUND_THE_OUTSIDE)
    return judgement


def _judge_empty_maze(raster: MazeRaster, ink: Ink) -> Judgement:
    """Return the verdict on a maze in whose corridors no line can be followed."""
    if _goes_round_outside(raster, ink, with_walls=not ink.has_blank):
        return Judgement("unsure", reason=Reason.ROUND_THE_OUTSIDE)
    if ink.has_inked_floor:
        return Judgement("unsure", reason=Reason.COLOURED_IN if ink.has_blank else Reason.INKED_END)
    if wider_than(STRAY * raster.pitch, ink.line & raster.is_inside).any():
        return Judgement("unsure", reason=Reason.ASTRAY)
    return Judgement("blank")


def _goes_round_outside(raster: MazeRaster, ink: Ink, with_walls: bool = False) -> bool:
    """Return whether a line outside the maze comes to both ends, if need be by leaving the raster."""
    outer = ink.line & (raster.nearest_node == OUTSIDE)
    if not outer.any():
        return False
    if with_walls:  # where the line runs close by the maze, it may have been read as a wall
        hull = cv2.convexHull(np.delete(raster.graph.points, raster.openings, axis=0).astype(np.int32))
        floor = cv2.fillConvexPoly(np.zeros(outer.shape, np.uint8), hull, (1,)) > 0
        beyond = outer | (ink.hidden & ~dilate(floor, OUTER_WALL * raster.pitch))
        parts = label_blobs(dilate(beyond, raster.pitch / 4))
        outer = beyond & np.isin(parts, np.unique(parts[outer]))
    blobs, stats = blobs_in(dilate(outer, raster.pitch / 6))
    ys, xs = np.nonzero(outer)
    gaps = np.linalg.norm(raster.graph.points[list(raster.ends)][:, None] - np.column_stack([xs, ys]), axis=2)
    at_start, at_finish = (set(blobs[ys, xs][each < AT_END * raster.pitch].tolist()) for each in gaps)
    rim = np.unique(np.append(blobs[[0, -1]], blobs[:, [0, -1]]))
    leaving = set(rim[stats[rim, 4] < THIN * raster.pitch * stats[rim, 2:4].sum(axis=1)].tolist())
    return bool(at_start & at_finish or (at_start & leaving and at_finish & leaving))


def _obeys_rules(raster: MazeRaster, stretches: Stretches) -> bool:
    """Return whether some route that obeys the maze's rules keeps to the line, or to where that is hidden."""
    if not (rules := raster.answer.rules).steer:
        return True
    graph, is_near = raster.graph, stretches.is_hidden | stretches.inked_nodes()
    for node, reach in (*((end, NEAR_END) for end in raster.ends), *((stop, 0.5) for stop in rules.stops)):
        around = dijkstra(graph, raster.lengths, node)[1] <= reach
        is_near |= around & (node in raster.ends or is_near[around].any())
    drawn = graph.without(np.asarray(~is_near[graph.edges].any(axis=1)))
    return bool(is_near[list(rules.stops)].all()) and len(RuledSearch(drawn, rules, *raster.ends).route) > 0


def _ends_are_in_doubt(raster: MazeRaster) -> bool:
    if raster.has_doubt(Concern.GUESSED_END):
        return True
    points = raster.graph.points
    to_openings = np.linalg.norm(points[list(raster.ends)][:, None] - points[raster.openings], axis=2)
    is_off_opening = to_openings.min(axis=1, initial=np.inf).max() > AT_END * raster.pitch
    return bool(raster.answer.doubts and is_off_opening)


def _rests_on_doubt(raster: MazeRaster, judgement: Judgement, stretches: Stretches) -> bool:
    """Return whether the verdict rests on a place where the maze may have been misread."""
    # Several crossings in a maze that is in doubt anywhere are as likely a misreading of it.
    if len(judgement.crossings) > (0 if raster.has_doubt(Concern.UNCLEAR) else 1) and raster.answer.doubts:
        return True
    # If the route needs a doubtful passage that the line passes by, the wall it crosses may be the false one.
    weak = (doubt.place for doubt in raster.answer.doubts if doubt.concern is Concern.WEAK_PASSAGE)
    gaps = (np.hypot(*(stretches.points - raster.frame.from_page(np.array(place))).T).min() for place in weak)
    if judgement.crossings and any(gap > NEAR_DOUBT * raster.pitch for gap in gaps):
        return True
    places = [*judgement.crossings, *([] if judgement.stopped_at is None else [judgement.stopped_at])]
    doubts = (raster.frame.from_page(np.array(doubt.place)) for doubt in raster.answer.doubts)
    return any(np.hypot(*(doubt - place)) < NEAR_DOUBT * raster.pitch for doubt in doubts for place in places)
