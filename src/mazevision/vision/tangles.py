"""Reading tangled strings, as in "which line leads to the ball?". At a crossing each goes straight on."""

from itertools import combinations

import cv2
import numpy as np

from mazevision.maze.graph import Graph, Mask, Nodes, Points, components
from mazevision.maze.scene import Quality, Reading
from mazevision.vision.arrays import HALF, unit_vectors, wider_than
from mazevision.vision.corridors.skeleton import pixel_edges, skeleton_of
from mazevision.vision.ink import darkness, is_dark, lightness, stretch_contrast
from mazevision.vision.maze_image import MazeImage
from mazevision.vision.placing import place_on_page
from mazevision.vision.view import Pyramid, disc, quantile

SIDE, WIDEST_LINE = 900, 18  # pixels, in the view
MOST_JUNCTIONS = 3000  # pixels; grain and halftones have more, and would take long
KNOT = 1.2  # widths of the string round a junction, within which its middle line is no guide
STRAIGHT_ON = -0.5  # the cosine between two arms of a crossing that are one string, at most
SHARED = 12  # widths; two strings that cross at a slant run together for less
IN_STRINGS = 0.6  # of the lines, at least; a drawing's lines soon end on each other
FEWEST_CROSSINGS = 6
MOST_ARMS = 18  # of one knot; more make a blot
WINDING = 1.4  # a string's length over its span, at least; a table's rules have 1


def read_tangle(pyramid: Pyramid) -> Reading | None:
    """Return the page's thin lines as a maze; None unless they wind, and cross as often as a puzzle's do."""
    view = pyramid.whole(SIDE)
    light = lightness(view.pixels, inverted=is_dark(view.pixels))
    lines = stretch_contrast(darkness(light, reach=WIDEST_LINE))
    ink = wider_than(max(lines.shape) / 3, lines > HALF).view(np.uint8)
    skeleton = np.pad(skeleton_of(ink), ((0, 1), (0, 1)))
    ys, xs = np.nonzero(skeleton)
    points, edges = np.column_stack([xs, ys]).astype(np.float32), pixel_edges(skeleton)
    if not len(edges):
        return None
    width = 2 * float(quantile(cv2.distanceTransform(ink, cv2.DIST_L2, 3)[ys, xs]))
    junctions = np.bincount(edges.ravel(), minlength=len(points)) > 2
    if junctions.sum() > MOST_JUNCTIONS:
        return None
    knots = np.zeros_like(skeleton)
    knots[ys[junctions], xs[junctions]] = 1
    in_knot = cv2.dilate(knots, disc(KNOT * width))[ys, xs] > 0
    tips, arm_knots, stretch_of = _arms(Graph(points, edges), in_knot)
    is_fork = np.bincount(arm_knots, minlength=1)[arm_knots] == 3
    links_forks = np.bincount(stretch_of[tips[is_fork]], minlength=len(points)) == 2
    in_knot |= (links_forks & (np.bincount(stretch_of, minlength=len(points)) < SHARED * width))[stretch_of]
    tips, arm_knots, stretch_of = _arms(Graph(points, edges), in_knot)
    ways = np.reshape([_arm_direction(tip, points, stretch_of, 2 * KNOT * width) for tip in tips], (-1, 2))
    if np.bincount(arm_knots, minlength=1).max() > MOST_ARMS:
        return None
    at_each_knot = (arm_knots == knot for knot in set(arm_knots.tolist()))
    joins = [_pair_arms(tips[arms], ways[arms], points) for arms in at_each_knot]
    if sum(len(own) > 1 for own in joins) < FEWEST_CROSSINGS:
        return None

    edges = np.concatenate([edges[~in_knot[edges].any(axis=1)], *joins])
    lengths = np.bincount(string_of := components(Graph(points, edges)))
    extent = float(np.ptp(points, axis=0).max())
    is_open = np.bincount(string_of[edges[:, 0]], minlength=len(lengths)) < lengths  # a circle is no string
    kept = ((lengths > extent / 2) & is_open)[string_of]
    spans = {each: np.ptp(points[string_of == each], axis=0).max() for each in set(string_of[kept].tolist())}
    winding = sum(lengths[each] for each, span in spans.items() if lengths[each] > WINDING * span)
    if winding < IN_STRINGS * len(points):
        return None
    edges = (np.cumsum(kept) - 1)[edges[kept[edges[:, 0]]]]
    reading = Reading(
        points=points[kept],
        edges=edges,
        blocked=np.zeros(len(edges), np.float32),
        clearance=np.full(kept.sum(), width / 2),
        openings=np.flatnonzero(np.bincount(edges.ravel()) == 1),
        corridor_width=3 * width,  # or the route would be lost on its string
        pitch=4 * width,
        cells=kept.sum() / (4 * width),
        quality=Quality(is_tangle=True),
    )
    return place_on_page(reading, MazeImage(view, lines, np.full_like(lines, 255), WIDEST_LINE))


def _arms(axis: Graph, in_knot: Mask) -> tuple[Nodes, Nodes, Nodes]:
    """Return each arm's first node outside its knot, each arm's knot, and each node's stretch or knot."""
    is_arm = in_knot[axis.edges[:, 0]] != in_knot[axis.edges[:, 1]]
    arms, part_of = axis.edges[is_arm], components(axis.without(is_arm))
    return arms[~in_knot[arms]], part_of[arms[in_knot[arms]]], part_of


def _arm_direction(tip: int, points: Points, stretch_of: Nodes, reach: float) -> Points:
    """Return the unit vector along which a stretch of string leaves its knot."""
    offsets = points[stretch_of == stretch_of[tip]] - points[tip]
    return unit_vectors(offsets[np.hypot(*offsets.T) < reach].sum(axis=0))


def _pair_arms(tips: Nodes, ways: Points, points: Points) -> Nodes:
    """Return the pairs of a knot's arms that run straight on into each other, as pairs of their tips."""

    def bend(pair: tuple[int, int]) -> float:
        """Return -1 where two arms run straight on into each other, and more as they turn."""
        a, b = pair
        return float((ways[a] - ways[b]) @ unit_vectors(points[tips[b]] - points[tips[a]]) / 2)

    left, pairs = set(range(len(tips))), []
    for pair in sorted(combinations(range(len(tips)), 2), key=bend):
        if left.issuperset(pair) and bend(pair) < STRAIGHT_ON:
            left -= set(pair)
            pairs.append(tips[list(pair)])
    return np.array(pairs, np.int32).reshape(-1, 2)
