"""Reading a maze of any shape as the middle lines of its corridors."""

from dataclasses import replace

import cv2
import numpy as np

from mazevision.maze.graph import Graph, Nodes, Pixels, Points, components
from mazevision.maze.scene import BLOCKED, CLEAR, NARROWEST, Reading
from mazevision.vision.corridors.links import distinct, tunnels_under, walls_between
from mazevision.vision.corridors.skeleton import pixel_edges, thinned
from mazevision.vision.maze_image import MazeImage
from mazevision.vision.view import quantile, square

# A passage's width over the usual width, against how blocked that makes it: pens leave gaps at joins.
NARROWNESS = ((0.0, 0.24, 0.42, 0.6), (NARROWEST, BLOCKED, CLEAR, 0.0))
SAME_OPENING = 1.5  # pitches between two crossings of the outline that are one opening
PAD = 6  # pixels of free space round the view, so that a corridor can leave by its edge


def read_corridors(image: MazeImage) -> Reading | None:
    pitch = image.pitch
    wall, inside = np.pad(_sealed(image.wall), PAD), np.pad(image.inside, PAD)
    floor = (wall < 128).view(np.uint8)
    skeleton = thinned(cv2.bitwise_and(floor, cv2.dilate(inside, square(PAD + 1))))
    ys, xs = np.divmod(np.flatnonzero(skeleton.astype(bool)), skeleton.shape[1])
    axis = Graph(np.column_stack([xs, ys]).astype(np.float32), pixel_edges(skeleton))
    within = inside[ys, xs] > 127
    if within.sum() < 4 * pitch or floor.all():
        return None
    clearance = np.maximum(cv2.distanceTransform(floor, cv2.DIST_L2, 5)[ys, xs] - 0.5, 0)
    usual = max(0.5, float(quantile(clearance[within])))
    blocked = np.maximum(np.interp(clearance / usual, *NARROWNESS), wall[ys, xs] / 255).astype(np.float32)

    leaving = axis.edges[within[axis.edges].sum(axis=1) == 1]
    exits = np.unique(leaving[within[leaving]])
    exits = exits[np.argsort(blocked[exits], kind="stable")]
    leaders = exits[_first_in_sight(wall, axis.points[exits], SAME_OPENING * pitch)]
    for leader in set(
        leaders[leaders != exits].tolist()
    ):  # corridors that share a wide opening meet outside it
        mouths = axis.points[exits[leaders == leader]]
        within |= np.hypot(*(axis.points - mouths.mean(axis=0)).T) < np.ptp(mouths, axis=0).max() / 2 + usual
    inner = axis.without(~(within[axis.edges[:, 0]] & within[axis.edges[:, 1]]))
    node_of, pixel_of = _gathered(
        inner, within, np.where(clearance > usual / 2, max(2, round(usual)), 2), blocked
    )
    points = axis.points[pixel_of]
    passages = distinct(node_of[inner.edges])
    crossing = np.zeros((1, 1), np.uint8) if image.crossing is None else image.crossing
    parts = (
        tunnels_under(points - PAD, crossing, pitch),
        (passages, blocked[pixel_of][passages].max(axis=1)),
        walls_between(points, wall, pitch),
    )
    edges, strengths = (
        np.concatenate([part[0] for part in parts]),
        np.concatenate([part[1] for part in parts]),
    )
    firsts = np.sort(np.unique(edges @ np.array([len(points), 1]), return_index=True)[1])
    reading = Reading(
        points=points - PAD,
        edges=edges[firsts],
        blocked=strengths[firsts],
        clearance=clearance[pixel_of],
        openings=node_of[exits[leaders == exits]],
        pitch=pitch,
        corridor_width=2 * usual,
        cells=cv2.countNonZero(image.inside) / pitch**2,
        tunnels=np.flatnonzero(firsts < len(parts[0][0])),
    )
    # A gap that leads to less than a cell is a notch in the outer wall.
    return replace(
        reading, openings=reading.openings[reading.component_fractions[reading.openings] * reading.cells > 1]
    )


def _gathered(axis: Graph, within: Pixels, sizes: Nodes, blocked: Points) -> tuple[Nodes, Nodes]:
    """Return one node for each short, even stretch of the axis: each pixel's node, and each node's
    middle pixel.
    """
    traits = np.column_stack([axis.points // sizes[:, None], sizes, (10 * blocked).astype(int)])
    stretches = components(axis.without((traits[axis.edges[:, 0]] != traits[axis.edges[:, 1]]).any(axis=1)))
    pixels = np.flatnonzero(within)
    pixels = pixels[np.argsort(stretches[pixels], kind="stable")]
    _, firsts, counts = np.unique(stretches[pixels], return_index=True, return_counts=True)
    node_of = np.zeros(len(within), np.int32)
    node_of[pixels] = np.repeat(np.arange(len(firsts)), counts)
    return node_of, pixels[firsts + counts // 2]


def _sealed(wall: Pixels) -> Pixels:
    """Return the walls with slanting hairlines made tight, or the middle line would slip between
    their pixels.
    """
    sealed = wall.copy()
    for here, beside in ((np.s_[:-1], np.s_[1:]), (np.s_[1:], np.s_[:-1])):
        joint = np.minimum(wall[:-1, beside], wall[1:, here])
        is_leak = (joint > 127) & (np.maximum(wall[:-1, here], wall[1:, beside]) < 128)
        np.maximum(sealed[:-1, here], joint * is_leak, out=sealed[:-1, here])
    return sealed


def _first_in_sight(wall: Pixels, places: Points, reach: float) -> Nodes:
    """Return for each place, the first one that is within reach with no wall between; that may be itself."""
    leaders = np.arange(len(places))
    for index, place in enumerate(places):
        near = np.hypot(*(places[:index] - place).T) <= reach
        for other in np.flatnonzero(near & (leaders[:index] == np.arange(index))):
            xs, ys = np.linspace(place, places[other], int(reach) + 2).round().astype(int).T
            if wall[ys, xs].max() < 128:
                leaders[index] = other
                break
    return leaders
