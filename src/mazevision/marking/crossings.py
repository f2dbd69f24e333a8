"""Where a line goes into a wall on one side and comes out on the other."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from mazevision.marking.board import Mask, MazeRaster, blots_of, grown
from mazevision.marking.ink import Ink
from mazevision.marking.stretches import Stretches
from mazevision.maze.graph import Nodes, Points

# In pitches.
SPACING = 0.08  # between the points of the line that are tried
SHORT_OF_WALL = 0.1  # by which the line may seem to miss a wall that it crosses
SAME_PLACE = 0.6
TIP_REACH = 0.7  # a line that leaves such a circle only once ends in it
HAIR = 0.35  # from the end of a wall; to cross it nearer than this is to cut a corner
UNDER_BRIDGE = 0.8


class Span(NamedTuple):
    """A place where there is ink right up to both sides of a wall."""

    place: Points
    sides: Points  # the ink on either side
    labels: tuple[int, int]  # and its stretches
    miss: float  # pixels of bare floor between them


def spans_of(board: MazeRaster, ink: Ink, stretches: Stretches) -> list[Span]:
    """Return each place once, the plainest first."""
    from scipy.spatial import KDTree  # slow to import

    is_wall, slack = board.frame.wall > 0, 2 + SHORT_OF_WALL * min(board.pitch, 60)
    covered = ink.hidden | is_wall
    xs, ys = board.pixels_at(stretches.points)
    near = np.flatnonzero(grown(covered, slack)[ys, xs])
    near = near[np.argsort(board.depth[ys[near], xs[near]], kind="stable")]
    patches = stretches.points[near] // max(SPACING * board.pitch, 3)
    near = near[np.unique(patches @ (1, board.size[0]), return_index=True)[1]]
    reach = max(board.pitch - board.corridor_width, 0) * 1.5 + 0.3 * board.pitch + 2 * slack
    pairs = near[KDTree(stretches.points[near]).query_pairs(reach, output_type="ndarray")]
    # Between two points of one stretch there is mostly no wall, which the middle alone shows.
    middles = board.pixels_at(stretches.points[pairs].mean(axis=1))[::-1]
    pairs = pairs[covered[middles] | (np.diff(stretches.labels[pairs])[:, 0] != 0)]

    sides = stretches.points[pairs]
    lines = np.linspace(sides[:, 0], sides[:, 1], min(round(reach), 48))
    at = board.pixels_at(lines)[::-1]
    lengths = np.hypot(*(sides[:, 1] - sides[:, 0]).T)
    misses = (~(covered | ink.line))[at].mean(axis=0) * lengths
    # A narrow gap may have been read as shut. A line that passes there unbroken has crossed nothing.
    blots = blots_of(ink.line & ~ink.walls, 4)[ys[pairs], xs[pairs]]
    is_parted = (
        (blots[:, 0] != blots[:, 1]) | (blots[:, 0] == 0) | (np.diff(stretches.labels[pairs])[:, 0] == 0)
    )
    spanning = np.flatnonzero((is_wall & ink.walls)[at].any(axis=0) & (misses <= slack) & is_parted)
    left = spanning[np.argsort((2 * misses + lengths)[spanning])]
    labels, middles, spans = np.sort(stretches.labels[pairs]), sides.mean(axis=1), []
    while len(left):
        best = left[0]
        first, second = stretches.labels[pairs[best]].tolist()
        spans.append(Span(middles[best], sides[best], (first, second), float(misses[best])))
        is_apart = np.hypot(*(middles[left] - middles[best]).T) > SAME_PLACE * board.pitch
        left = left[is_apart | (labels[left] != labels[best]).any(axis=1)]
    return [span for span in spans if not _is_at_bridge(board, span.place)]


def cuts_corner(board: MazeRaster, ink: Ink, span: Span) -> bool:
    """Return whether the floor joins the two sides close by, round the end of the wall."""
    radius = HAIR * board.pitch + np.hypot(*(span.sides[1] - span.sides[0])) / 2
    window, distances, (xs, ys) = _window(board, span.place, radius, span.sides)
    floor = (board.frame.wall[window] == 0) & ~ink.walls[window] & (distances <= radius)
    first, second = blots_of(floor, 4)[ys, xs]
    return bool(first == second)


def tips_at(board: MazeRaster, ink: Ink, span: Span) -> int:
    """Return on how many sides the line ends at the wall. One that only runs along it ends on neither."""
    return sum(exits <= 1 for exits in _exits(board, ink, span))


def _exits(board: MazeRaster, ink: Ink, span: Span) -> Iterator[int]:
    radius = TIP_REACH * board.pitch
    for side in span.sides:
        window, distances, (xs, ys) = _window(board, side, radius, side[None])
        floor = (board.frame.wall[window] == 0) & (distances <= radius)
        joined = grown(ink.line[window], 1) & floor
        blots = blots_of(joined, 4)
        rim: Mask = (blots == blots[ys[0], xs[0]]) & (distances > 0.8 * radius)
        yield int(blots_of(rim).max())


def _window(
    board: MazeRaster, middle: Points, radius: float, points: Points
) -> tuple[tuple[slice, slice], Points, tuple[Nodes, Nodes]]:
    """Return a square of the board, its pixels' distances from the middle, and where the points lie in it."""
    (left, right), (top, bottom) = board.pixels_at(middle + np.array([[-1], [1]]) * (radius + 1))
    rows, columns = np.ogrid[top : bottom + 1, left : right + 1]
    xs, ys = board.pixels_at(points)
    distances = np.hypot(columns - middle[0], rows - middle[1])
    return np.s_[top : bottom + 1, left : right + 1], distances, (xs - left, ys - top)


def _is_at_bridge(board: MazeRaster, place: Points) -> bool:
    """A line is drawn straight over a bridge's rails to show that it goes under."""
    tails, heads = board.graph.points[board.answer.tunnels.T]
    along = np.linspace(tails, heads, 9)[2:-2]
    return bool((np.linalg.norm(along - place, axis=-1) < UNDER_BRIDGE * board.pitch / 2).any())
