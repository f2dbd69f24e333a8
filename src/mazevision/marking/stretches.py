"""The stretches of a drawn line: its parts that hang together without passing any wall."""

from collections.abc import Iterable
from dataclasses import dataclass

import cv2
import numpy as np

from mazevision.marking.ink import Ink
from mazevision.marking.raster import NO_NODE, OUTSIDE, MazeRaster
from mazevision.maze.graph import Floats, Graph, Mask, Nodes, Points, components
from mazevision.vision.arrays import blobs_in
from mazevision.vision.view import values_at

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

    raster: MazeRaster
    points: Points
    nodes: Nodes  # OUTSIDE for some
    labels: Nodes
    skips: Nodes  # pairs of stretches that a skip would join
    lengths: Floats  # of each edge of the graph, with the hidden ones shortened
    is_hidden: Mask  # for each node

    def pixels_of(self, labels: Iterable[int]) -> Mask:
        """Return which of the line's pixels belong to the stretches with these labels."""
        return np.isin(self.labels, list(labels))

    def inked_nodes(self, chosen: Mask | bool = True) -> Mask:
        """Return for each node of the maze whether any of the line's chosen pixels lie at it."""
        return np.bincount(self.nodes[chosen & (self.nodes != OUTSIDE)], minlength=len(self.is_hidden)) > 0

    def drawn_length(self, chosen: Mask | bool = True) -> float:
        """Return the length of the corridors in which the line's chosen pixels lie, in pitches."""
        return float(self.raster.lengths[self.inked_nodes(chosen)[self.raster.graph.edges].all(axis=1)].sum())


def find_stretches(raster: MazeRaster, ink: Ink) -> Stretches:
    """Return the drawn line cut into the parts that hang together without passing a wall."""
    count, edges = len(raster.graph.points), raster.graph.edges
    on_floor = ink.line & (raster.nearest_node != NO_NODE)
    ys, xs = np.nonzero(on_floor)
    nodes = raster.nearest_node[ys, xs]
    is_inside = nodes != OUTSIDE
    is_deep = is_inside & (raster.depth[ys, xs] >= DEEP * raster.corridor_width)
    is_hidden = _hidden_nodes(raster, ink)
    lengths = raster.lengths * np.interp(is_hidden[edges].sum(axis=1), (0, 2), (1, HIDDEN_LENGTH))

    # Each blob is a node too, joined to the nodes on whose floor it lies. Outside, it stands alone.
    outside = raster.nearest_node == OUTSIDE
    inner_count, inner = cv2.connectedComponents((on_floor & ~outside).view(np.uint8), connectivity=4)
    outer, stats = blobs_in(on_floor & outside)
    blobs = count + np.where(is_inside, inner[ys, xs], inner_count + outer[ys, xs])
    lies_on = np.unique(blobs[is_inside].astype(np.int64) * count + nodes[is_inside])
    links = np.column_stack(np.divmod(lies_on, count))

    inked = np.unique(nodes[is_inside])
    away, nearest = np.full(count, np.inf), np.zeros(count, int)
    if len(inked):
        away, nearest = raster.walks_from(inked, lengths, LONG_SKIP)
    skipped = np.where(away[edges].any(axis=1), away[edges].sum(axis=1) + lengths, 0)
    everything = np.empty((count + inner_count + len(stats), 0))
    label_of, group_of = (
        components(Graph(everything, np.vstack([links, nearest[edges[skipped <= gap]]]))) for gap in (0, SKIP)
    )
    labels = label_of[blobs]

    is_long = stats[:, 2:4].max(axis=1) > ROUND_THE_OUTSIDE * raster.pitch
    counts = is_deep | (~is_inside & is_long[outer[ys, xs]])
    is_real = (np.bincount(group_of[blobs[counts]], minlength=len(everything)) >= LEAST_INK)[group_of]
    skips, kept = label_of[nearest[edges[(skipped > 0) & (skipped <= LONG_SKIP)]]], is_real[labels]
    points, skips = np.column_stack([xs, ys]).astype(np.float32), skips[is_real[skips].all(axis=1)]
    return Stretches(raster, points[kept], nodes[kept], labels[kept], skips, lengths, is_hidden)


def _hidden_nodes(raster: MazeRaster, ink: Ink) -> Mask:
    """Return for each node whether the middle of the corridor is covered there, by a picture or a mark."""
    side = max(round(raster.corridor_width / 2), 1)
    return values_at(cv2.blur(ink.hidden * np.uint8(255), (side, side)), raster.graph.points) > 200
