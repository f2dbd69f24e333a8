"""The middle lines of a picture of walls, as long strokes with sharp corners and tidy junctions.

A skeleton is bent near each corner and junction, which are called knots here. So it is cut there into arms,
each knot is moved to where its arms point, and arms that carry straight on are joined again.
"""

from collections import defaultdict
from itertools import combinations, pairwise
from typing import NamedTuple

import cv2
import numpy as np

from mazevision.maze.curves import fit_beziers, nearest_on
from mazevision.maze.graph import Floats, Graph, Nodes, Pixels, Points, components, length_of, unbranched_runs
from mazevision.vision.corridors.skeleton import pixel_edges, skeleton_of

# In pitches.
TOLERANCE = 0.05  # how far a stroke may leave the wall's middle
KNOT = 0.14  # the radius within which a skeleton is bent
CORNER_SPAN = 0.3  # a corner turns within this distance either side of it
SHORTEST_STUB = 0.15  # beyond the side of the wall that it grows from; a shorter one is a rough edge

CORNER = np.cos(np.radians(42))  # a honeycomb's corners turn by 60 degrees, less what blur takes off
STRAIGHT_ON = -np.cos(np.radians(22))


class Arm(NamedTuple):
    knots: tuple[int, int]  # at its first point and its last
    line: Points


def centre_lines(wall: Pixels, pitch: float, clear: Pixels) -> list[Points]:
    """Return a mask's middle lines as Béziers, in pixels, with tips that stop short of the mask `clear`."""
    ys, xs = np.nonzero(thin := skeleton_of(wall))
    skeleton = Graph(np.column_stack([xs, ys]).astype(float), pixel_edges(np.pad(thin, 1)))
    half_widths = cv2.distanceTransform(wall, cv2.DIST_L2, 3)[ys, xs]
    for _ in range(2):  # a ragged tip forks twice
        skeleton = _without_stubs(skeleton, half_widths + SHORTEST_STUB * pitch, clear[ys, xs] > 0)
    return fit_strokes(skeleton, pitch)


def fit_strokes(graph: Graph, pitch: float) -> list[Points]:
    """Return the edges of a graph, whose nodes are about a pixel apart, as Béziers."""
    arms = [
        Arm((nodes[first], nodes[last]), graph.points[nodes[first : last + 1]].astype(float))
        for nodes in unbranched_runs(graph.edges, len(graph.points))
        for first, last in pairwise(_corner_indices(graph.points[nodes], pitch))
    ]
    arms = _sharpen_knots(_merge_close_knots(arms, graph, pitch), pitch)
    strokes = _chain_arms(arms, pitch)
    pieces = [piece for stroke in strokes for piece in stroke]
    curves = [fit_beziers(np.vstack([arm.line for arm in piece]), TOLERANCE * pitch) for piece in pieces]
    _snap_tips(curves, pieces)
    in_turn = iter(curves)
    # Each curve of a stroke begins where the last one ends.
    return [np.vstack([next(in_turn), *(next(in_turn)[1:] for _ in stroke[1:])]) for stroke in strokes]


def _snap_tips(curves: list[Points], pieces: list[list[Arm]]) -> None:
    """Move the tip of each curve, in place, on to the smoothed curve that the tip should meet."""
    for _ in range(2):  # that one's own tips move too
        places = {
            arm.knots[0]: nearest_on(curve, arm.line[0])
            for curve, piece in zip(curves, pieces, strict=True)
            for arm in piece[1:]
        }
        for curve, piece in zip(curves, pieces, strict=True):
            for tip, knot in ((curve[:2], piece[0].knots[0]), (curve[:-3:-1], piece[-1].knots[1])):
                tip += places.get(knot, tip[0]) - tip[0]


def _without_stubs(graph: Graph, shortest: Floats, is_in_the_way: Pixels) -> Graph:
    """Return a skeleton without branches under `shortest` at their roots, or tips that are in the way."""
    degrees = np.bincount(graph.edges.ravel(), minlength=len(graph.points))
    is_gone = np.zeros(len(degrees), bool)
    for nodes in unbranched_runs(graph.edges, len(degrees)):
        for *stub, root in (each for each in (nodes, nodes[::-1]) if degrees[each[0]] == 1):
            is_stub = degrees[root] > 2 and length_of(graph.points[nodes]) < shortest[root]
            is_gone[stub] |= is_stub | np.logical_and.accumulate(is_in_the_way[stub])
    return graph.without(is_gone[graph.edges[:, 0]] | is_gone[graph.edges[:, 1]])


def _corner_indices(line: Points, pitch: float) -> list[int]:
    """Return the indices of a line's two ends and of the corners between them."""
    span = round(CORNER_SPAN * pitch)
    at = np.arange(span // 2 + 1, len(line) - span // 2 - 1)
    before, after = np.diff(line.take([at - span, at, at + span], axis=0, mode="clip"), axis=0)
    cosines = (before * after).sum(axis=1) / np.maximum(np.hypot(*before.T) * np.hypot(*after.T), 1e-9)
    corners = [0, len(line) - 1]
    while len(at) and cosines.min() < CORNER:
        corners.append(int(at[cosines.argmin()]))
        cosines[np.abs(at - corners[-1]) <= span] = 1
    return sorted(corners)


def _merge_close_knots(arms: list[Arm], graph: Graph, pitch: float) -> list[Arm]:
    """Return the arms without the very short ones between two junctions, which become one crossing."""
    knots: Nodes = np.array([arm.knots for arm in arms], int).reshape(-1, 2)
    is_shared = np.bincount(knots.ravel(), minlength=len(graph.points)) > 1
    is_link = is_shared[knots].all(axis=1) & (np.array([len(arm.line) for arm in arms]) <= 1.5 * KNOT * pitch)
    merged = components(Graph(graph.points, knots[is_link]))[knots].tolist()
    return [
        Arm(tuple(ends), arm.line) for arm, ends, gone in zip(arms, merged, is_link, strict=True) if not gone
    ]


def _tips_by_knot(arms: list[Arm]) -> dict[int, list[tuple[int, int]]]:
    """Return, for each knot, the index of each arm there, with 0 for its first point or 1 for its last."""
    tips = defaultdict(list)
    for index, arm in enumerate(arms):
        for end, knot in enumerate(arm.knots):
            tips[knot].append((index, end))
    return tips


def _line_from_tip(arm: Arm, end: int) -> Points:
    return arm.line[::-1] if end else arm.line


def _heading(line: Points, pitch: float) -> Points:
    """Return the unit vector in which a line sets out from its first point."""
    step = line[min(round(1.5 * CORNER_SPAN * pitch), len(line) - 1)] - line[0]
    return np.asarray(step / max(np.hypot(*step), 1e-9))


def _sharpen_knots(arms: list[Arm], pitch: float) -> list[Arm]:
    """Return the arms with their bent tips cut off, and carried straight on to meet in one point."""
    tips, cores = _tips_by_knot(arms), []
    for arm in arms:
        bent = min(round(KNOT * pitch), len(arm.line) // 4)
        first, last = (bent if len(tips[knot]) > 1 else 0 for knot in arm.knots)
        cores.append(Arm(arm.knots, arm.line[first : len(arm.line) - last]))
    places = {}
    for knot, meeting in tips.items():
        place = np.mean([_line_from_tip(arms[index], end)[0] for index, end in meeting], axis=0)
        if len(meeting) > 1:
            lines = [_line_from_tip(cores[index], end) for index, end in meeting]
            normals = np.array([_heading(line, pitch)[::-1] * (1, -1) for line in lines])
            misses = (normals * ([line[0] for line in lines] - place)).sum(axis=1)
            shift = np.linalg.solve(normals.T @ normals + 0.1 * np.eye(2), normals.T @ misses)
            place += shift * min(1, KNOT * pitch / max(np.hypot(*shift), 1e-9))
        places[knot] = place
    return [Arm(knots, np.vstack([places[knots[0]], line, places[knots[1]]])) for knots, line in cores]


def _chain_arms(arms: list[Arm], pitch: float) -> list[list[list[Arm]]]:
    """Return arms joined into strokes. Each stroke is a list of pieces, which run smoothly up to a corner."""
    onward: dict[tuple[int, int], tuple[tuple[int, int], bool]] = {}
    for meeting in _tips_by_knot(arms).values():
        headings = {(index, end): _heading(_line_from_tip(arms[index], end), pitch) for index, end in meeting}
        for cosine, one, other in sorted(
            (headings[a] @ headings[b], a, b) for a, b in combinations(meeting, 2)
        ):
            if one not in onward and other not in onward:
                onward[one], onward[other] = (other, cosine < STRAIGHT_ON), (one, cosine < STRAIGHT_ON)

    strokes, is_used = [], [False] * len(arms)
    tips = [(index, end) for index in range(len(arms)) for end in (0, 1)]
    tips.sort(key=lambda tip: (tip in onward, tip in onward and onward[tip][1]))  # free tips, then corners
    for index, end in tips:
        pieces: list[list[Arm]] = []
        is_smooth = False
        while not is_used[index]:
            is_used[index] = True
            if not is_smooth:
                pieces.append([])
            pieces[-1].append(Arm(arms[index].knots[::-1], arms[index].line[::-1]) if end else arms[index])
            (index, end), is_smooth = onward.get((index, 1 - end), ((index, end), False))
        if pieces:
            strokes.append(pieces)
    return strokes
