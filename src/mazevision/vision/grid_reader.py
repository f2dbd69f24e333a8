"""Reading a maze of cells and walls off its lattice."""

import cv2
import numpy as np
from numpy.typing import NDArray

from mazevision.maze.graph import Graph, Points, count_loops
from mazevision.page import Pixels
from mazevision.vision.records import BLOCKED, CLEAR, SOLID, Opening, Reading, Sighting, Tiling
from mazevision.vision.view import sample, sample_around, square

Mask = NDArray[np.bool_]

WALL_SLACK = 0.1  # of the pitch: between the samples across a wall, which may lie off its line
WALL_SPAN = 0.29  # of the pitch, either side of an edge's middle: a wall covers all of it, a speck does not
EXACT_PITCH = 4.5  # pixels; a finer grid is drawn pixel by pixel
WIDEST_OPENING = 3  # cells; a wider gap in the outline is a notch
DOUBT_BAND = 0.28  # of the usual ink, from the faintest wall to a certain one
FULL_WALL = 0.72  # of the usual ink; less is never certain
FEWEST_WALLS = 0.25  # of the edges, even in a maze full of loops
LIGHT_REACH = 3.0  # cells over which the ink's strength is taken to be even


def read_cells(sighting: Sighting, posts: Points) -> Reading | None:
    """Everything here is an array of tiles: posts at even rows and columns, cells at odd ones."""
    places = tile_places(posts)
    pitch = lattice_pitch(posts)
    within = (sample(sighting.inside, places) > 127) & on_view(sighting, places, 0)
    within[::2] = within[:, ::2] = False
    if within.sum() < 4:
        return None
    thickness = min(0.75, cv2.mean(cv2.threshold(sighting.wall, 127, 1, 0)[1], sighting.inside)[0])
    ink, clutter = _edge_ink(sighting.wall, posts, pitch)
    ink = _levelled(ink, _edges_beside(within))
    inside = within & ~_outside(ink >= BLOCKED, within)
    # A corner cell with neither outer wall is one wide opening, not two beside a notch.
    entries = (_edges_beside(inside) & (ink < BLOCKED)).view(np.uint8)
    turning = np.minimum(*(cv2.dilate(entries, line) for line in (np.ones((1, 3)), np.ones((3, 1))))) > 0
    inside[1::2, 1::2] |= (turning & on_view(sighting, places, 0))[1::2, 1::2]
    ink[~on_view(sighting, places, 0.3 * pitch)] = 1
    if inside.sum() < 4:
        return None
    rows, cols = np.nonzero(inside)
    crop = np.s_[rows.min() - 1 : rows.max() + 2, cols.min() - 1 : cols.max() + 2]
    return _reading(sighting, places[crop], ink[crop], clutter[crop], inside[crop], pitch, thickness)


def tile_places(posts: Points) -> Points:
    places = np.empty((2 * posts.shape[0] - 1, 2 * posts.shape[1] - 1, 2), np.float32)
    places[::2, ::2] = posts
    places[1::2, ::2] = (posts[1:] + posts[:-1]) / 2
    places[:, 1::2] = (places[:, :-1:2] + places[:, 2::2]) / 2
    return places


def lattice_pitch(posts: Points) -> float:
    row, col = posts.shape[0] // 2, posts.shape[1] // 2
    steps = np.diff(posts[row], axis=0), np.diff(posts[:, col], axis=0)
    return min(float(np.median(np.hypot(*step.T))) for step in steps)


def on_view(sighting: Sighting, places: Points, margin: float) -> Mask:
    width, height = sighting.view.size
    x, y = places[..., 0] + 0.5, places[..., 1] + 0.5
    return (x >= -margin) & (y >= -margin) & (x <= width + margin) & (y <= height + margin)


def _edge_ink(wall: Pixels, posts: Points, pitch: float) -> tuple[Points, Points]:
    """For each edge, the ink on its emptiest stretch, and the most ink on the way across it."""
    smooth = cv2.blur(wall, (int(WALL_SLACK * pitch) | 1,) * 2) if WALL_SLACK * pitch >= 2 else wall
    lengthwise = np.linspace(-WALL_SPAN, WALL_SPAN, 5) if pitch > EXACT_PITCH else np.zeros(1)
    sideways = np.linspace(-1.5, 1.5, 4) * WALL_SLACK if pitch > EXACT_PITCH else np.zeros(1)
    crossing = np.linspace(-0.5, 0.5, int(np.clip(pitch / 1.5, 1, 13)) | 1) * (pitch > EXACT_PITCH)
    ink, clutter = np.zeros((2, 2 * posts.shape[0] - 1, 2 * posts.shape[1] - 1), np.float32)
    for turned in (False, True):
        at, strength, crossed = (
            a.swapaxes(0, 1) if turned else a for a in (posts.astype(np.float32), ink, clutter)
        )
        middles, along = (at[1:] + at[:-1]) / 2, np.diff(at, axis=0)
        across = np.gradient(middles, axis=1)
        values = sample_around(smooth, middles, along, across, [(a, s) for s in sideways for a in lengthwise])
        values = values.reshape(len(sideways), len(lengthwise), *middles.shape[:2]).astype(np.float32)
        # Summed in pairs, a hairline is as strong across two pixels as on one.
        pairs = (values[1:] + values[:-1]) / 2 if len(sideways) > 1 else values
        strength[1::2, ::2] = pairs.max(axis=0).min(axis=0) / 255
        lanes = []
        for lane in (0, -WALL_SPAN, WALL_SPAN):
            lanes.append(
                sample_around(wall, middles, along, across, [(lane, s) for s in crossing]).max(axis=0)
            )
            if not ((lanes[0] > 127) & (strength[1::2, ::2] < CLEAR)).any():
                break
        # Ink in the middle that leaves a way past it is untidy, but casts little doubt.
        crossed[1::2, ::2] = np.where(np.min(lanes, axis=0) > 127, 1, 0.5) * (lanes[0] > 127)
    return ink, clutter


def _edges_beside(cells: Mask) -> Mask:
    cross = cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))
    return (cv2.dilate(cells.view(np.uint8), cross) > 0) & ~cells


def _levelled(ink: Points, edges: Mask) -> Points:
    """Ink scaled so that the open edges nearby are at 0 and the walls nearby at 1."""
    # A heavy outer wall must not make the others look open.
    ink = np.minimum(ink, max(np.quantile(ink[edges], 1 - FEWEST_WALLS), 0.1))
    values = ink[edges]
    split = cv2.threshold((values * 255).astype(np.uint8), 0, 255, cv2.THRESH_OTSU)[0] / 255 + 0.002
    if values.max() <= split or values.min() > split:
        return ink
    levels = []
    for kind in (edges & (ink <= split), edges & (ink > split)):
        typical, weight = float(np.median(ink[kind])), kind.astype(np.float32)
        box = (int(4 * LIGHT_REACH) + 1,) * 2
        levels.append((cv2.blur(ink * weight, box) + 0.02 * typical) / (cv2.blur(weight, box) + 0.02))
    low, high = levels
    levelled = (ink - low) / np.maximum(high - low, 0.05)
    boundary = _emptiest_level(levelled[edges])
    return np.interp(levelled, (0, boundary, max(boundary + DOUBT_BAND, FULL_WALL)), (0, BLOCKED, 1)).astype(
        np.float32
    )


def _emptiest_level(values: Points) -> float:
    """Where open edges end and walls begin: thin walls among thick lower it, and a faint grid raises it."""
    counts, bounds = np.histogram(values, bins=40, range=(0, 1))
    levels = np.arange(0.2, 0.66, 0.025)
    crowding = np.exp(-(((levels[:, None] - bounds[:-1] - 0.0125) / 0.09) ** 2)) @ counts
    return float(levels[np.argmin(crowding + 3 * np.abs(levels - 0.42))])


def _outside(walls: Mask, within: Mask) -> Mask:
    """Cells in a notch of the outline: they touch a bare post that bare posts link to the margin."""
    walled = _edges_beside(walls & _edges_beside(within))[::2, ::2].astype(np.uint8)
    walled = np.pad(walled, WIDEST_OPENING)
    line = np.ones((1, WIDEST_OPENING), np.uint8)
    bridged = np.maximum(*(cv2.morphologyEx(walled, cv2.MORPH_CLOSE, kernel) for kernel in (line, line.T)))
    _, spaces = cv2.connectedComponents(1 - bridged, connectivity=4)
    bare = np.zeros(walls.shape, np.uint8)
    bare[::2, ::2] = (spaces == spaces[0, 0])[WIDEST_OPENING:-WIDEST_OPENING, WIDEST_OPENING:-WIDEST_OPENING]
    return cv2.dilate(bare, square(1)) > 0


def _reading(
    sighting: Sighting,
    places: Points,
    ink: Points,
    clutter: Points,
    inside: Mask,
    pitch: float,
    thickness: float,
) -> Reading:
    edges = _edges_beside(inside)
    padded = np.pad(inside, 1)
    above, below, left, right = padded[:-2, 1:-1], padded[2:, 1:-1], padded[1:-1, :-2], padded[1:-1, 2:]
    inner = (above & below) | (left & right)
    gaps = edges & ~inner & (ink < SOLID)
    node_tiles = np.argwhere(inside | gaps).astype(np.int32)
    numbers = np.full(inside.shape, -1, np.int32)
    numbers[inside | gaps] = np.arange(len(node_tiles))

    between = np.argwhere(inner & (ink < SOLID))
    steps = 1 - between % 2
    passages = np.column_stack([numbers[tuple((between + sign * steps).T)] for sign in (-1, 1)])
    gap_tiles = np.argwhere(gaps)
    inward = (1 - gap_tiles % 2) * np.where((below | right)[gaps], 1, -1)[:, None]
    entries = np.column_stack([numbers[gaps], numbers[tuple((gap_tiles + inward).T)]])
    # Ink that lies across the way, off the lattice's lines, casts doubt but is no wall.
    blocked = np.maximum(ink, (BLOCKED - 0.01) * ((clutter == 1) & inner))

    walls = ~(inside | (edges & (ink < BLOCKED)))
    bare = ~_edges_beside(walls & edges)
    walls[::2, ::2] = ~(bare & _edges_beside(inner))[::2, ::2]
    points = places[tuple(node_tiles.T)]
    graph = Graph(points, passages[ink[tuple(between.T)] < BLOCKED])
    loops = count_loops(graph)
    openings = []
    for run in _runs(gap_tiles, gaps & (ink < BLOCKED), bare):
        node, cell = entries[run[len(run) // 2]]
        outward = points[node] - points[cell]
        openings.append(Opening(int(node), outward / np.hypot(*outward), float(ink[gaps][run].min())))
    untidy = (((ink > CLEAR) | ((clutter > 0) & inner)) & (ink < 1 - CLEAR))[edges].mean()
    width = pitch * (1 - thickness)
    return Reading(
        sighting,
        points,
        np.concatenate([passages, entries]),
        np.concatenate([blocked[tuple(between.T)], ink[gaps]]),
        np.full(len(points), width / 2, np.float32),
        tuple(openings),
        pitch,
        width,
        loops,
        inside.sum(),
        float(untidy),
        Tiling(walls, node_tiles, (walls.shape[0] // 2, walls.shape[1] // 2)),
    )


def _runs(gap_tiles: Pixels, open_gaps: Mask, bare: Mask) -> list[Pixels]:
    """Indices of the gaps that make up each opening: neighbours belong together if no wall parts them."""
    links = bare & _edges_beside(open_gaps)
    links[1::2] = links[:, 1::2] = False
    _, labels = cv2.connectedComponents((open_gaps | links).view(np.uint8), connectivity=4)
    of_gap = labels[tuple(gap_tiles.T)]
    faint = [np.array([index]) for index in np.flatnonzero(of_gap == 0)]
    return [np.flatnonzero(of_gap == label) for label in np.unique(of_gap[of_gap > 0])] + faint
