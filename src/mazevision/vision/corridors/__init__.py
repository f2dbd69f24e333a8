"""Reading a maze of any shape as the middle lines of its corridors."""

from dataclasses import replace

import cv2
import numpy as np

from mazevision.maze.graph import Floats, Graph, Nodes, Pixels, Points, components
from mazevision.maze.scene import BLOCKED, CLEAR, NARROWEST, Reading
from mazevision.vision.arrays import HALF
from mazevision.vision.corridors.links import distinct_pairs, tunnels_under, walls_between
from mazevision.vision.corridors.skeleton import pixel_edges, skeleton_of
from mazevision.vision.maze_image import SAME_PLACE, MazeImage
from mazevision.vision.view import quantile, square

# A passage's width over the usual width, against how blocked that makes it: pens leave gaps at joins.
NARROWNESS = ((0.0, 0.24, 0.42, 0.6), (NARROWEST, BLOCKED, CLEAR, 0.0))
PAD = 6  # pixels of free space round the view, so that a corridor can leave by its edge


def read_corridors(image: MazeImage) -> Reading | None:
    """Return a maze of any shape as a graph along its floor's medial axis; None if it has next to none."""
    pitch = image.pitch
    wall, inside = np.pad(_seal_diagonals(image.wall), PAD), np.pad(image.inside, PAD)
    floor = (wall <= HALF).view(np.uint8)
    skeleton = skeleton_of(cv2.bitwise_and(floor, cv2.dilate(inside, square(PAD + 1))))
    ys, xs = np.divmod(np.flatnonzero(skeleton.astype(bool)), skeleton.shape[1])
    axis = Graph(np.column_stack([xs, ys]).astype(np.float32), pixel_edges(skeleton))
    within = inside[ys, xs] > HALF
    if within.sum() < 4 * pitch or floor.all():
        return None
    clearance = np.maximum(cv2.distanceTransform(floor, cv2.DIST_L2, 5)[ys, xs] - 0.5, 0)
    usual = max(0.5, float(quantile(clearance[within])))
    blocked = np.maximum(np.interp(clearance / usual, *NARROWNESS), wall[ys, xs] / 255).astype(np.float32)

    leaving = axis.edges[within[axis.edges].sum(axis=1) == 1]
    exits = np.unique(leaving[within[leaving]])
    exits = exits[np.lexsort((-clearance[exits], blocked[exits]))]  # the clearest and widest leads
    leaders = exits[_first_in_sight(wall, axis.points[exits], SAME_PLACE * pitch)]
    # Corridors that share a wide opening meet outside it.
    for leader in set(leaders[leaders != exits].tolist()):
        mouths = axis.points[exits[leaders == leader]]
        within |= np.hypot(*(axis.points - mouths.mean(axis=0)).T) < np.ptp(mouths, axis=0).max() / 2 + usual
    inner = axis.without(~(within[axis.edges[:, 0]] & within[axis.edges[:, 1]]))
    sizes = np.where(clearance > usual / 2, max(2, round(usual)), 2)
    node_of, pixel_of = _merge_into_nodes(inner, within, sizes, blocked)
    points = axis.points[pixel_of]
    passages = distinct_pairs(node_of[inner.edges])
    crossing = np.zeros((1, 1), np.uint8) if image.crossing is None else image.crossing
    tunnels, doubts = tunnels_under(points - PAD, crossing, pitch)
    parted, walls = walls_between(points, wall, pitch)
    edges = np.concatenate([tunnels, passages, parted])
    strengths = np.concatenate([doubts, blocked[pixel_of][passages].max(axis=1), walls])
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
        tunnels=np.flatnonzero(firsts < len(tunnels)),
    )
    # A gap that leads to less than a cell is a notch in the outer wall.
    leads_on = reading.component_fractions[reading.openings] * reading.cells > 1
    return replace(reading, openings=reading.openings[leads_on])


def _merge_into_nodes(axis: Graph, within: Pixels, sizes: Nodes, blocked: Floats) -> tuple[Nodes, Nodes]:
    """Return each axis pixel's node and each node's middle pixel, with a node to a short, even stretch."""
    traits = np.column_stack([axis.points // sizes[:, None], sizes, (10 * blocked).astype(int)])
    stretches = components(axis.without((traits[axis.edges[:, 0]] != traits[axis.edges[:, 1]]).any(axis=1)))
    pixels = np.flatnonzero(within)
    pixels = pixels[np.argsort(stretches[pixels], kind="stable")]
    _, firsts, counts = np.unique(stretches[pixels], return_index=True, return_counts=True)
    node_of = np.zeros(len(within), np.int32)
    node_of[pixels] = np.repeat(np.arange(len(firsts)), counts)
    return node_of, pixels[firsts + counts // 2]


def _seal_diagonals(wall: Pixels) -> Pixels:
    """Return the walls with a pixel added wherever two meet only at a corner, so that no path slips by."""
    sealed = wall.copy()
    for here, beside in ((np.s_[:-1], np.s_[1:]), (np.s_[1:], np.s_[:-1])):
        joint = np.minimum(wall[:-1, beside], wall[1:, here])
        is_leak = (joint > HALF) & (np.maximum(wall[:-1, here], wall[1:, beside]) <= HALF)
        np.maximum(sealed[:-1, here], joint * is_leak, out=sealed[:-1, here])
    return sealed


def _first_in_sight(wall: Pixels, places: Points, reach: float) -> Nodes:
    """Return for each place, the first one that is within reach with no wall between; that may be itself."""
    leaders = np.arange(len(places))
    for index, place in enumerate(places):
        near = np.hypot(*(places[:index] - place).T) <= reach
        for other in np.flatnonzero(near & (leaders[:index] == np.arange(index))):
            xs, ys = np.linspace(place, places[other], int(reach) + 2).round().astype(int).T
            if wall[ys, xs].max() <= HALF:
                leaders[index] = other
                break
    return leaders
