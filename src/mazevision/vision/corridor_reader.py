"""Reading a maze of any shape as the middle lines of its corridors."""

import cv2
import numpy as np

from mazevision.maze.graph import Graph, Nodes, Points, components
from mazevision.page import Pixels
from mazevision.vision.records import BLOCKED, CLEAR, PASSABLE, SOLID, Opening, Reading, Sighting
from mazevision.vision.view import Mask, disc, square

# A passage's width over the usual width, against how blocked that makes it: pens leave gaps at joins.
NARROWNESS = ((0.0, 0.12, 0.24, 0.36, 0.6), (0.7, PASSABLE, BLOCKED, CLEAR, 0.0))
FAINT = 0.75  # of full strength; a weaker wall gets a passage through it, to be weighed later
SAME_OPENING = 1.5  # pitches between two crossings of the outline that are one opening
SPECK = 0.22  # pitches across; smaller ink that stands alone is dust
PAD = 6  # pixels of free space round the view, so that a corridor can leave by its edge


def read_corridors(sighting: Sighting) -> Reading | None:
    pitch = sighting.pitch
    wall, inside = np.pad(_sealed(_dusted(sighting.wall, pitch)), PAD), np.pad(sighting.inside, PAD)
    middle = _middle_lines(wall, inside, pitch)
    ys, xs = np.nonzero(middle)
    points, edges = np.column_stack([xs, ys]).astype(np.float32) - PAD, _pixel_edges(middle)
    within = _settled(Graph(points, edges), inside[ys, xs], pitch)
    if within.sum() < 4 * pitch:
        return None
    distance = cv2.distanceTransform((wall < 128).view(np.uint8), cv2.DIST_L2, 5)
    clearance = np.maximum(distance[ys, xs] - 0.5, 0)
    usual = max(0.5, float(np.median(clearance[within])))
    at_node = np.maximum(np.interp(clearance / usual, *NARROWNESS), wall[ys, xs] / 255)

    numbers, kept = np.cumsum(within) - 1, within[edges].all(axis=1)
    crossings = edges[within[edges].sum(axis=1) == 1]
    exits = np.unique(crossings[within[crossings] & (at_node[crossings] < SOLID)])
    exits = exits[np.argsort(at_node[exits], kind="stable")]
    leaders = exits[_first_in_sight(wall, points[exits] + PAD, SAME_OPENING * pitch)]
    openings = tuple(
        Opening(int(numbers[node]), _outward(inside, points[node] + PAD, pitch), float(at_node[node]))
        for node in exits[leaders == exits]
    )
    # Corridors that leave by one wide opening meet in it.
    meetings = np.column_stack([leaders, exits])[leaders != exits]
    edges = numbers[np.concatenate([edges[kept], meetings])]
    return Reading(
        sighting=sighting,
        points=points[within],
        edges=edges,
        blocked=at_node[within][edges].max(axis=1),
        clearance=clearance[within],
        openings=openings,
        pitch=pitch,
        corridor_width=2 * usual,
        cells=cv2.countNonZero(sighting.inside) / pitch**2,
    )


def _middle_lines(wall: Pixels, inside: Pixels, pitch: float) -> Mask:
    """The medial axis of the floor, with a narrow channel through each wall that may not be one."""
    from skimage.morphology import skeletonize  # slow to import, and grids do without it

    near: Mask = cv2.dilate(inside, square(max(0.8 * pitch, PAD + 1))) > 0
    floor, not_solid = near & (wall < 255 * BLOCKED), near & (wall < 255 * FAINT)
    # Only the bounding box is thinned, since the time goes by the area.
    left, top, width, height = cv2.boundingRect(near.view(np.uint8))
    box, middle = np.s_[top : top + height, left : left + width], np.zeros_like(near)
    # Faint ink that is only the fringe of a solid wall needs no channel.
    if (not_solid & ~floor & (inside > 0) & (cv2.dilate(wall, square(1)) < 255 * FAINT)).any():
        middle[box] = skeletonize(not_solid[box])  # type: ignore[no-untyped-call]
        if not (middle & ~floor).any():
            return middle
        floor |= (cv2.dilate(middle.view(np.uint8), square(1)) > 0) & not_solid
    middle[box] = skeletonize(floor[box])  # type: ignore[no-untyped-call]
    return middle


def _dusted(wall: Pixels, pitch: float) -> Pixels:
    _, labels, stats, _ = cv2.connectedComponentsWithStats((wall > 127).view(np.uint8))
    specks = stats[:, 2:4].max(axis=1) < SPECK * pitch
    return np.where(specks[labels], np.uint8(0), wall) if specks.any() else wall


def _sealed(wall: Pixels) -> Pixels:
    """A slanting hairline's pixels touch only at their corners, and the middle line would slip between."""
    sealed = wall.copy()
    for here, beside in ((np.s_[:-1], np.s_[1:]), (np.s_[1:], np.s_[:-1])):
        joint = np.minimum(wall[:-1, beside], wall[1:, here])
        is_leak = (joint > 127) & (np.maximum(wall[:-1, here], wall[1:, beside]) < 255 * FAINT)
        np.maximum(sealed[:-1, here], joint * is_leak, out=sealed[:-1, here])
    return sealed


def _pixel_edges(middle: Pixels) -> Nodes:
    """Neighbouring pixels; diagonal ones only where no two straight steps join them."""
    width = middle.shape[1]
    flat = np.pad(middle.ravel(), (0, width + 2))
    places = np.flatnonzero(flat)
    right, down = flat[places + 1], flat[places + width]
    joined = {
        1: right,
        width: down,
        width + 1: flat[places + width + 1] & ~right & ~down,
        width - 1: flat[places + width - 1] & ~flat[places - 1] & ~down,
    }
    return np.concatenate(
        [
            np.column_stack([np.flatnonzero(has), np.searchsorted(places, places[has] + step)])
            for step, has in joined.items()
        ]
    )


def _settled(graph: Graph, inside: Pixels, pitch: float) -> Pixels:
    """Which nodes are in the maze. A stretch that leads nowhere far outside is, whatever the map says."""
    out = inside < 128
    stretches = components(Graph(graph.points, graph.edges[out[graph.edges].all(axis=1)]))
    within: Pixels = ~out | (np.bincount(stretches, minlength=len(out))[stretches] < 0.5 * min(pitch, 12))
    return within


def _first_in_sight(wall: Pixels, places: Points, reach: float) -> Nodes:
    """For each place, the first one that is within reach with no wall between; that may be itself."""
    leaders = np.arange(len(places))
    for index, place in enumerate(places):
        near = np.hypot(*(places[:index] - place).T) <= reach
        for other in np.flatnonzero(near & (leaders[:index] == np.arange(index))):
            xs, ys = np.linspace(place, places[other], int(reach) + 2).round().astype(int).T
            if wall[ys, xs].max() < 128:
                leaders[index] = other
                break
    return leaders


def _outward(inside: Pixels, place: Points, pitch: float) -> Points:
    """The direction away from the maze, at a point on its outline."""
    window = disc(pitch)
    patch = cv2.getRectSubPix(inside, window.shape, place.tolist())
    offsets = np.argwhere(window)[:, ::-1] - len(window) // 2
    pull = -(patch[window > 0].astype(float) @ offsets)
    outward: Points = pull / (np.hypot(*pull) + 1e-9)
    return outward
