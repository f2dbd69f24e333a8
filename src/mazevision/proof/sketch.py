"""Telling whether two mazes of any shape are the same, however they are turned, mirrored or scaled.

A sketch is points along the corridors, each with its walking distance from the two ends. Those distances
say which points of two sketches should fall together, and so how to lay one over the other.
"""

from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import networkx as nx
import numpy as np

from mazevision.maze.graph import Floats, Matrix, Points, kd_tree
from mazevision.maze.junctions import pitch_of
from mazevision.maze.solution import Answer

# In pitches.
SPACING = 0.4
SAME_PLACE = 0.55  # at most a corridor's half width, or neighbouring corridors would match
ROUTE_WIDTH = 2  # of walking; a point further off every shortest route hardly counts towards a landmark
WALK_SLACK = 3  # by which two readings may differ in the walking distance to a point, as their ends do

WALK_DRIFT = 0.03  # likewise, as a share of the longest walk
LANDMARKS = 12
FITTING_ROUNDS = 6
ROUGH_FIT = 0.3  # of the maze's radius; mazes whose landmarks lie further apart are not worth fitting
SAME_SHARE = 0.93  # of each sketch's points must lie on the other


@dataclass(frozen=True, eq=False)
class Sketch:
    points: Points  # (n, 2), about their centre, in units of their root-mean-square radius
    walks: Floats  # (n, 2): from the start and from the end, in units of the route's length
    landmarks: Points  # (LANDMARKS, 2): the route, smoothed
    pitch: float  # in the unit of the points
    route_length: float  # in pitches

    @cached_property
    def signature(self) -> Floats:
        """A few numbers that are nearly equal for copies, whichever end is taken for the start."""
        first, last = self.landmarks[: LANDMARKS // 2], self.landmarks[::-1][: LANDMARKS // 2]
        radii = np.sort([np.hypot(*first.T), np.hypot(*last.T)], axis=0).ravel()
        return np.concatenate([radii, np.hypot(*(first - last).T), [np.log(self.route_length * self.pitch)]])


def make_sketch(answer: Answer, graph: nx.Graph) -> Sketch:
    """Return the sketch of a maze that has a route, from its junction graph."""
    pitch, ends = pitch_of(answer), (answer.start_node, answer.end_node)
    from_start, from_end = (nx.shortest_path_length(graph, end, weight="length") for end in ends)
    reached = [(min(a, b), max(a, b), line) for a, b, line in graph.edges(data="points") if a in from_start]

    # All the corridors are measured out end to end, so that they are sampled in one go.
    corners = np.vstack([line for *_, line in reached])
    lasts = np.cumsum([len(line) for *_, line in reached]) - 1
    legs = np.hypot(*np.diff(corners, axis=0).T).astype(float)
    legs[lasts[:-1]] = 0
    along = np.concatenate([[0], legs.cumsum()])
    stops = np.arange(SPACING * pitch / 2, along[-1], SPACING * pitch)
    points = np.column_stack([np.interp(stops, along, axis) for axis in corners.T])
    corridor = np.searchsorted(along[lasts], stops)
    gone, left = stops - np.append(0, along[lasts])[corridor], along[lasts][corridor] - stops
    at_ends = np.array([[(from_start[node], from_end[node]) for node in edge[:2]] for edge in reached])
    walks = np.minimum(at_ends[corridor, 0] + gone[:, None], at_ends[corridor, 1] + left[:, None])

    route_length = from_start[answer.end_node]
    points -= points.mean(axis=0)
    radius = float(np.sqrt((points**2).sum(axis=1).mean()))
    points, walks = (points / radius).astype(np.float32), (walks / route_length).astype(np.float32)
    landmarks = _landmarks(points, walks, route_length / pitch)
    return Sketch(points, walks, landmarks, pitch / radius, route_length / pitch)


def align_sketches(copy: Sketch, original: Sketch) -> Matrix | None:
    """Return the 2 x 2 matrix that lays the copy on the original, or None if they are different mazes."""
    for sketch in (copy, replace(copy, walks=copy.walks[:, ::-1], landmarks=copy.landmarks[::-1])):
        left, _, right = np.linalg.svd(sketch.landmarks.T @ original.landmarks)
        # A straight route does not tell a maze from its mirror image.
        for turn in (left @ right, left * (1, -1) @ right):
            misfit = np.hypot(*(sketch.landmarks @ turn - original.landmarks).T).max()
            if misfit < ROUGH_FIT and _coinciding_share(sketch, original, turn) >= SAME_SHARE:
                return np.asarray(turn)
    return None


def _landmarks(points: Points, walks: Floats, route_length: float) -> Points:
    """Return evenly spaced places along the route, averaged over all routes of about the least length."""
    progress = (walks[:, 0] - walks[:, 1] + 1) / 2
    detour = (walks.sum(axis=1) - 1) / 2 * route_length
    offsets = progress * LANDMARKS - (np.arange(LANDMARKS)[:, None] + 0.5)
    weights = np.exp(-2 * offsets**2 - detour / ROUTE_WIDTH) + 1e-12
    return np.asarray(weights @ points / weights.sum(axis=1, keepdims=True))


def _coinciding_share(copy: Sketch, original: Sketch, turn: Matrix) -> float:
    """Return the share of points that coincide after a fit in perspective, since either may be a photo."""
    slack = WALK_SLACK / original.route_length + WALK_DRIFT * float(original.walks.max())
    reach = SAME_PLACE * original.pitch
    fixed = np.column_stack([original.points / reach, original.walks[:, 0] / slack])
    moving = np.column_stack([copy.points @ turn / reach, copy.walks[:, 0] / slack])
    tree = kd_tree(fixed)
    for _ in range(FITTING_ROUNDS):
        gaps, nearest = tree.query(moving)
        close = gaps <= np.quantile(gaps, SAME_SHARE)
        sources, targets = moving[close, :2], fixed[nearest[close], :2]
        if len(sources) < 4 or (warp := cv2.findHomography(sources, targets)[0]) is None:
            return 0
        moving[:, :2] = cv2.perspectiveTransform(moving[None, :, :2], warp)[0]
    return float(min((tree.query(moving)[0] < 1).mean(), (kd_tree(moving).query(fixed)[0] < 1).mean()))
