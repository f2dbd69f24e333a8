"""Where a line goes into a wall on one side and comes out on the other."""

from dataclasses import replace
from typing import NamedTuple

import networkx as nx
import numpy as np

from mazevision.marking.filters import dilate, label_blobs
from mazevision.marking.ink import Ink
from mazevision.marking.raster import OUTSIDE, MazeRaster
from mazevision.marking.stretches import Stretches
from mazevision.maze.graph import Floats, Mask, Nodes, Points, kd_tree

# In pitches.
SPACING = 0.08  # between the points of the line that are tried
SHORT_OF_WALL = 0.1  # by which the line may seem to miss a wall that it crosses
SAME_PLACE = 0.6
TIP_REACH = 0.7  # a line that leaves such a circle only once ends in it
HAIR = 0.35  # from the end of a wall; to cross it nearer than this is to cut a corner
UNDER_BRIDGE = 0.8
OVER_END = 1.5  # from an end's room


class Span(NamedTuple):
    """A place where there is ink right up to both sides of a wall."""

    place: Points
    sides: Points  # the ink on either side
    labels: tuple[int, int]  # and its stretches


def find_spans(raster: MazeRaster, ink: Ink, stretches: Stretches) -> list[Span]:
    """Return each place where the line touches both sides of a wall, the clearest first."""
    is_wall, slack = raster.frame.wall > 0, 2 + SHORT_OF_WALL * min(raster.pitch, 60)
    covered = ink.hidden | is_wall
    xs, ys = raster.pixels_at(stretches.points)
    near = np.flatnonzero(dilate(covered, slack)[ys, xs])
    near = near[np.argsort(raster.depth[ys[near], xs[near]], kind="stable")]
    patches = stretches.points[near] // max(SPACING * raster.pitch, 3)
    near = near[np.unique(patches @ (1, raster.size[0]), return_index=True)[1]]
    reach = max(raster.pitch - raster.corridor_width, 0) * 1.5 + 0.3 * raster.pitch + 2 * slack
    pairs = near[kd_tree(stretches.points[near]).query_pairs(reach, output_type="ndarray")]
    # Between two points of one stretch there is mostly no wall, which the middle alone shows.
    is_covered = _sample_segments(covered, stretches.points.take(pairs, axis=0), np.array([0.5]))[0]
    pairs = pairs[is_covered | (np.diff(stretches.labels[pairs])[:, 0] != 0)]

    sides = stretches.points.take(pairs, axis=0)
    shares, lengths = np.linspace(0, 1, min(round(reach), 48)), np.hypot(*(sides[:, 1] - sides[:, 0]).T)
    is_across = _sample_segments(is_wall & ink.walls, sides, shares).any(axis=0)
    pairs, sides, lengths = pairs[is_across], sides[is_across], lengths[is_across]
    misses = _sample_segments(~(covered | ink.line), sides, shares).mean(axis=0) * lengths
    is_one_stretch = np.diff(stretches.labels[pairs])[:, 0] == 0
    # A narrow gap may have been read as shut. A line that passes there unbroken has crossed nothing.
    blobs = label_blobs(ink.line & ~ink.walls, 4)[ys[pairs], xs[pairs]]
    is_parted = (blobs[:, 0] != blobs[:, 1]) | (blobs[:, 0] == 0) | is_one_stretch
    spanning = np.flatnonzero((misses <= slack) & is_parted)
    left = spanning[np.argsort((2 * misses + lengths)[spanning])]
    labels, middles, spans = np.sort(stretches.labels[pairs]), sides.mean(axis=1), []
    while len(left):
        best = left[0]
        first, second = stretches.labels[pairs[best]].tolist()
        spans.append(Span(middles[best], sides[best], (first, second)))
        is_apart = np.hypot(*(middles[left] - middles[best]).T) > SAME_PLACE * raster.pitch
        left = left[is_apart | (labels[left] != labels[best]).any(axis=1)]
    return [span for span in spans if not _is_at_bridge(raster, span.place)]


def _sample_segments(mask: Mask, segments: Points, shares: Floats) -> Mask:
    """Return the mask at these shares of the way along each segment, which lies in it: share x segment."""
    down = shares.astype(np.float32)[:, None]
    xs, ys = (np.rint(down * (to - at) + at).astype(np.int32) for at, to in np.ascontiguousarray(segments.T))
    return np.asarray(mask.take(ys * mask.shape[1] + xs))


def join_stretches(stretches: Stretches, ink: Ink, spans: list[Span]) -> tuple[Stretches, nx.Graph]:
    """Return the stretches joined across cut corners and skips, and a graph of their wall crossings."""
    raster = stretches.raster
    apart = [span for span in spans if span.labels[0] != span.labels[1]]
    corners = [span.labels for span in apart if _cuts_corner(raster, ink, span)]
    outer = set(stretches.labels[stretches.nodes == OUTSIDE].tolist())
    ends = raster.graph.points[list(raster.ends)]
    # A line may come in over the wall at an end that has a mark but no opening.
    reaches = (OVER_END + raster.end_rooms) * raster.pitch
    apart = [
        span
        for span in apart
        if outer.isdisjoint(span.labels) or (np.hypot(*(ends - span.place).T) > reaches).all()
    ]
    # Outside the maze a line may meet a name or a picture, so there it must plainly end on both sides.
    tipped = ((_count_tips(raster, ink, span), span) for span in apart)
    rated = [(tips, span) for tips, span in tipped if tips > (0 if outer.isdisjoint(span.labels) else 1)]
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


def _cuts_corner(raster: MazeRaster, ink: Ink, span: Span) -> bool:
    """Return whether the floor joins the span's two sides close by, round the end of the wall."""
    radius = HAIR * raster.pitch + np.hypot(*(span.sides[1] - span.sides[0])) / 2
    window, distances, (xs, ys) = _window(raster, span.place, radius, span.sides)
    floor = (raster.frame.wall[window] == 0) & ~ink.walls[window] & (distances <= radius)
    first, second = label_blobs(floor, 4)[ys, xs]
    return bool(first == second)


def _count_tips(raster: MazeRaster, ink: Ink, span: Span) -> int:
    """Return on how many sides the line ends at the wall. One that only runs along it ends on neither."""
    radius, tips = TIP_REACH * raster.pitch, 0
    for side in span.sides:
        window, distances, (xs, ys) = _window(raster, side, radius, side[None])
        floor = (raster.frame.wall[window] == 0) & (distances <= radius)
        blobs = label_blobs(dilate(ink.line[window], 1) & floor, 4)
        rim: Mask = (blobs == blobs[ys[0], xs[0]]) & (distances > 0.8 * radius)
        if label_blobs(rim).max() <= 1:
            tips += 1
    return tips


def _window(
    raster: MazeRaster, middle: Points, radius: float, points: Points
) -> tuple[tuple[slice, slice], Floats, tuple[Nodes, Nodes]]:
    """Return a square of the raster, its pixels' distances from `middle`, and the points' places in it."""
    (left, right), (top, bottom) = raster.pixels_at(middle + np.array([[-1], [1]]) * (radius + 1))
    rows, columns = np.ogrid[top : bottom + 1, left : right + 1]
    xs, ys = raster.pixels_at(points)
    distances = np.hypot(columns - middle[0], rows - middle[1])
    return np.s_[top : bottom + 1, left : right + 1], distances, (xs - left, ys - top)


def _is_at_bridge(raster: MazeRaster, place: Points) -> bool:
    """Return whether the place is on a bridge, whose rails a line crosses to show that it goes under."""
    tails, heads = raster.graph.points[raster.answer.tunnels.T]
    along = np.linspace(tails, heads, 9)[2:-2]
    return bool((np.linalg.norm(along - place, axis=-1) < UNDER_BRIDGE * raster.pitch / 2).any())
