"""The stretches of a drawn line: its parts that hang together without passing any wall."""

from dataclasses import dataclass

import cv2
import numpy as np

from mazevision.marking.board import NO_NODE, OUTSIDE, Mask, MazeRaster
from mazevision.marking.ink import Ink
from mazevision.maze.graph import Graph, Nodes, Points, components

# In pitches of walking between the nodes of two inked places.
SKIP = 2.1  # a cut corner, or a cell where the pencil lifted; ink so near to a line is a part of it
LONG_SKIP = 4.1  # the most that is forgiven, and only where the line did not go through a wall instead
HIDDEN_LENGTH = 0.3  # of a corridor's length counts as skipped, where no line could be seen in it
DEEP = 0.3  # corridor widths; ink that stays nearer to a wall has only spilled over it
LEAST_INK = 3  # pixels
ROUND_THE_OUTSIDE = 2  # pitches; a shorter stretch outside the maze is a slip


@dataclass(frozen=True, eq=False)
class Stretches:
    """The line's pixels, each with its node and its stretch."""

    points: Points
    nodes: Nodes  # OUTSIDE for some
    labels: Nodes
    skips: Nodes  # pairs of stretches that a skip would join
    lengths: Points  # of each edge of the graph, with the hidden ones shortened
    is_hidden: Mask  # for each node


def stretches_of(board: MazeRaster, ink: Ink) -> Stretches:
    from scipy.sparse import csgraph, csr_array  # slow to import

    count, edges = len(board.graph.points), board.graph.edges
    on_floor = ink.line & (board.owner != NO_NODE)
    ys, xs = np.nonzero(on_floor)
    nodes = board.owner[ys, xs]
    is_inside = nodes != OUTSIDE
    is_deep = is_inside & (board.depth[ys, xs] >= DEEP * board.corridor_width)
    is_hidden = _hidden_nodes(board, ink)
    lengths = board.lengths * np.interp(is_hidden[edges].sum(axis=1), (0, 2), (1, HIDDEN_LENGTH))

    # Each blot is a node too, joined to the nodes on whose floor it lies. Outside, it stands alone.
    outside = board.owner == OUTSIDE
    inner_count, inner = cv2.connectedComponents((on_floor & ~outside).view(np.uint8), connectivity=4)
    _, outer, stats, _ = cv2.connectedComponentsWithStats((on_floor & outside).view(np.uint8))
    blots = count + np.where(is_inside, inner[ys, xs], inner_count + outer[ys, xs])
    lies_on = np.unique(blots[is_inside].astype(np.int64) * count + nodes[is_inside])
    links = np.column_stack(np.divmod(lies_on, count))

    inked = np.unique(nodes[is_inside])
    matrix = csr_array((lengths, edges.T), (count, count))
    away, _, nearest = (
        csgraph.dijkstra(matrix, False, inked, True, limit=LONG_SKIP, min_only=True)
        if len(inked)
        else (np.full(count, np.inf), None, np.zeros(count, int))
    )
    skipped = np.where(away[edges].any(axis=1), away[edges].sum(axis=1) + lengths, 0)
    everything = np.empty((count + inner_count + len(stats), 0))
    label_of, group_of = (
        components(Graph(everything, np.vstack([links, nearest[edges[skipped <= gap]]]))) for gap in (0, SKIP)
    )
    labels = label_of[blots]

    is_long = stats[:, 2:4].max(axis=1) > ROUND_THE_OUTSIDE * board.pitch
    counts = is_deep | (~is_inside & is_long[outer[ys, xs]])
    is_real = (np.bincount(group_of[blots[counts]], minlength=len(everything)) >= LEAST_INK)[group_of]
    skips, kept = label_of[nearest[edges[(skipped > 0) & (skipped <= LONG_SKIP)]]], is_real[labels]
    points = np.column_stack([xs, ys]).astype(np.float32)
    return Stretches(
        points[kept], nodes[kept], labels[kept], skips[is_real[skips].all(axis=1)], lengths, is_hidden
    )


def _hidden_nodes(board: MazeRaster, ink: Ink) -> Mask:
    """Return for each node whether the middle of the corridor is covered there, by a picture or a mark."""
    side = max(round(board.corridor_width / 2), 1)
    xs, ys = board.pixels_at(board.graph.points)
    return np.asarray(cv2.blur(ink.hidden * np.uint8(255), (side, side))[ys, xs] > 200)
