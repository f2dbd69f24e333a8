"""The edges that a medial axis lacks: through the walls between corridors, and under bridges."""

import cv2
import numpy as np

from mazevision.maze.graph import Floats, Nodes, Pixels, Points
from mazevision.vision.view import sample

WIDEST_WALL = 2.5  # pitches between the middles of two corridors that are neighbours
FAINTEST_CROSSING = 80  # of 255
BEYOND_BRIDGE = 0.2  # pitches from a crossing's tip to the middle line that goes on from it
FEW_BRIDGES = 3  # fewer are as likely a misreading


def distinct_pairs(pairs: Nodes) -> Nodes:
    """Return each pair of different nodes once, the lower first."""
    low, high = np.minimum(*pairs.T).astype(np.int64), np.maximum(*pairs.T)
    count = int(high.max(initial=0)) + 1
    keys = np.sort((low * count + high)[low != high])  # np.unique hashes, which is slower
    return np.column_stack(np.divmod(keys[np.diff(keys, prepend=-1) > 0], count)).astype(np.int32)


def walls_between(points: Points, wall: Pixels, pitch: float) -> tuple[Nodes, Floats]:
    """Return the pairs of neighbouring nodes, at whole pixels, that a wall parts, and its strength there."""
    xs, ys = points.astype(int).T // 2
    away = np.ones(wall[::2, ::2].shape, np.uint8)
    away[ys, xs] = 0
    _, labels = cv2.distanceTransformWithLabels(away, cv2.DIST_L2, 3, labelType=cv2.DIST_LABEL_PIXEL)
    node_of = np.zeros(len(points) + 1, np.int32)
    node_of[labels[ys, xs]] = np.arange(len(points))
    borders = [(labels[1:], labels[:-1]), (labels[:, 1:], labels[:, :-1])]
    neighbours = np.concatenate([np.column_stack([a[a != b], b[a != b]]) for a, b in borders])
    pairs = distinct_pairs(node_of[neighbours])
    pairs = pairs[np.hypot(*(points[pairs[:, 0]] - points[pairs[:, 1]]).T) < WIDEST_WALL * pitch]
    # Widened, so that no sample steps over a hairline.
    wide = cv2.dilate(wall, np.ones((2, 2), np.uint8))
    tails, heads = points[pairs.T] + np.float32(0.5)
    lines = np.linspace(tails, heads, int(WIDEST_WALL * pitch / 2) + 2, dtype=np.float32)
    strength = sample(wide, lines).max(axis=0) / np.float32(255)
    return pairs[strength > 0.5], strength[strength > 0.5]


def tunnels_under(points: Points, crossing: Pixels, pitch: float) -> tuple[Nodes, Floats]:
    """Return the pair of nodes either side of each bridge, and how unlikely it is that they are joined."""
    is_crossing = (crossing > FAINTEST_CROSSING).view(np.uint8)
    blobs, _ = cv2.findContours(is_crossing, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)
    pairs, strengths = [], []
    for rim in (blob[:, 0].astype(np.float32) for blob in blobs if len(blob) > pitch):
        middle = rim.mean(axis=0)
        axis = np.linalg.eigh(np.cov(rim.T))[1][:, 1]
        half = max(float(np.ptp(rim @ axis)), pitch) / 2
        along, across = ((points - middle) @ np.column_stack([axis, axis[::-1] * (1, -1)])).T
        # A node short of the tip is on the bridge itself.
        beyond, sides = BEYOND_BRIDGE * pitch, (-along, along)
        misses = [np.hypot(own - half - beyond, across) + pitch * (own < half - beyond) for own in sides]
        if max(miss.min() for miss in misses) < pitch:
            pairs.append([miss.argmin() for miss in misses])
            deck = np.linspace(middle - half * axis, middle + half * axis, 9)
            strengths.append(sample(crossing, deck).max() / 255)
    chances = np.array(strengths, np.float32)
    doubts = 0.75 * (1 - chances * min(1, chances.sum() / FEW_BRIDGES))
    return np.sort(np.array(pairs, np.int32).reshape(-1, 2)), doubts
