"""Reading a maze of cells and walls off its lattice.

The arrays here are tiles: posts at even rows and columns, cells at odd ones, and edges between.
"""

from dataclasses import replace

import cv2
import numpy as np

from mazevision.maze.facing import wraps_round
from mazevision.maze.graph import Floats, Mask, Nodes, Pixels, Points
from mazevision.maze.scene import BLOCKED, CLEAR, SOLID, Reading, Tiling
from mazevision.vision.arrays import HALF
from mazevision.vision.audit import LANES, barriers
from mazevision.vision.grid.edges import UNCLEAR, level_edges, measure_edges
from mazevision.vision.grid.lattice import EXACT_PITCH, cell_centres, lattice_pitch, outer_corners
from mazevision.vision.grid.solids import solid_cells
from mazevision.vision.grid.streaks import streaks_in
from mazevision.vision.maze_image import MazeImage
from mazevision.vision.view import sample, square, values_at

WIDEST_OPENING = 3  # cells; a wider gap in the outline is a notch
SHARPEST_KINK = 0.9  # pitches; a lattice that jumps more from post to post has lost the maze
FEW_LOOPS = 0.04  # to a cell
SCRAP = 0.2  # of the cells, at most
THICKEST_WALL = 0.75  # of the pitch
OFF_THE_PICTURE = 0.3  # pitches beyond its edge; an edge there counts as a wall
SHAPED = 0.9  # of its box, at most, is filled by a maze that is no rectangle


def read_cells(image: MazeImage, posts: Points) -> Reading | None:
    """Return the maze of cells and walls that lies on these lattice points, or None if none fits them."""
    pitch = lattice_pitch(posts)
    cover = cv2.mean(cv2.threshold(image.wall, HALF, 1, cv2.THRESH_BINARY)[1], image.inside)[0]
    if (measured := _measure_tiles(image, posts, pitch, cover)) is None:
        return None
    ink, inside = measured
    left, top, width, height = cv2.boundingRect(inside.view(np.uint8))
    crop = np.s_[top - 1 : top + height + 1, left - 1 : left + width + 1]
    posts = posts[top // 2 :, left // 2 :][: height // 2 + 2, : width // 2 + 2]
    kinks = (np.abs(np.diff(posts, 2, axis)).max(initial=0) for axis in (0, 1))
    if pitch > EXACT_PITCH and max(kinks) > SHARPEST_KINK * pitch:
        return None
    reading = _grid_reading(image, posts, ink[crop], inside[crop], pitch, cover)
    if len(reading.openings) > 2 and not inside[crop][1::2, 1::2].all():  # many gaps pass for notches
        every_cell = _as_tiles(posts, np.s_[1::2, 1::2], np.ones(np.subtract(posts.shape[:2], 1), bool))
        whole = _grid_reading(image, posts, ink[crop], every_cell, pitch, cover)
        reading = whole if whole.loops <= reading.loops and wraps_round(whole) else reading
    return reading if pitch <= EXACT_PITCH else _add_stray_walls(reading, image.wall, posts)


def _add_stray_walls(reading: Reading, wall: Pixels, posts: Points) -> Reading:
    """Return the grid with passages blocked where a wall lies across them, off the lattice's lines."""
    assert reading.tiling
    is_inner = (reading.tiling.node_tiles[reading.edges[:, 0]] % 2).all(axis=1)  # an arrow may lie in a gap
    passages = np.flatnonzero((reading.blocked < BLOCKED) & is_inner)
    crossed = passages[barriers(reading, passages, wall, LANES[-1:]) > BLOCKED]
    if not len(crossed):
        return reading
    # Specks, tokens and somebody's route touch no post, and the route may run straight over them.
    count, pieces = cv2.connectedComponents((wall > HALF).view(np.uint8))
    has_post = np.bincount(values_at(pieces, posts).ravel(), minlength=count) > 0
    standing = wall * has_post[np.asarray(pieces, np.int32)]
    clipped = crossed[barriers(reading, crossed, standing, LANES[-1:]) > BLOCKED]
    blocked = reading.blocked.copy()
    across = barriers(reading, clipped, wall)
    is_faint = (across > CLEAR) & (across < SOLID)  # as a ruling is; the lattice has weighed that already
    clipped = clipped[~is_faint]
    blocked[clipped] = across[~is_faint]
    # A missed wall makes a loop. With hardly any, a long line along the passages is somebody's route.
    is_sound = reading.loops < FEW_LOOPS * reading.cells and reading.reachable_fraction == 1
    if is_sound and len(clipped) > np.sqrt(reading.cells):
        clipped = clipped[blocked[clipped] > BLOCKED]
    blocked[clipped] = np.maximum(blocked[clipped], (CLEAR + BLOCKED) / 2)
    return replace(
        reading.with_blocked(blocked),
        untidy=reading.untidy + len(clipped) / len(passages),
        quality=reading.quality._replace(clips_walls=bool((blocked[clipped] < SOLID).any())),
    )


def _measure_tiles(image: MazeImage, posts: Points, pitch: float, cover: float) -> tuple[Pixels, Mask] | None:
    """Return two arrays of tiles: the ink on each cell edge, and the maze's cells. None if those are few."""
    seen = _as_tiles(posts, np.s_[1::2, 1::2], image.view.shows(cell_centres(posts)))
    within = seen & _as_tiles(posts, np.s_[1::2, 1::2], sample(image.inside, cell_centres(posts)) > HALF)
    if within.sum() < 4:
        return None
    if not image.network:  # a broken outer wall leaves cells out; their own walls show whether they belong
        left, top, width, height = cv2.boundingRect(within.view(np.uint8))
        box = np.s_[top : top + height, left : left + width]
        within[box] = seen[box] & (cv2.dilate(within.view(np.uint8), square(2))[box] > 0)
    ink = level_edges(measure_edges(image.wall, posts, pitch, cover), _neighbours(within))
    inside = _cells_in_maze(ink >= 255 * BLOCKED, within, seen)
    inside[1::2, 1::2] &= ~solid_cells(image.wall, posts)
    seen_posts = _as_tiles(posts, np.s_[::2, ::2], image.view.shows(posts, margin=OFF_THE_PICTURE * pitch))
    ink[~_neighbours(seen_posts)] = 255
    return (ink, inside) if inside.sum() >= 4 and _inner_edges(inside).any() else None


def _as_tiles(posts: Points, where: tuple[slice, slice], values: Mask) -> Mask:
    """Return a mask of all the lattice's tiles, which has these values at `where` and is false elsewhere."""
    tiles = np.zeros((2 * posts.shape[0] - 1, 2 * posts.shape[1] - 1), bool)
    tiles[where] = values
    return tiles


def _neighbours(tiles: Mask) -> Mask:
    """Return the tiles that share a side with one in the mask, and are not in it."""
    cross = cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))
    return np.asarray((cv2.dilate(tiles.view(np.uint8), cross) > 0) & ~tiles)


def _cells_in_maze(walls: Mask, within: Mask, seen: Mask) -> Mask:
    """Return the cells within the outline, less those in a notch of the outer wall."""
    pad = WIDEST_OPENING
    walled = np.pad(_neighbours(walls & _neighbours(within))[::2, ::2].astype(np.uint8), pad)
    line = np.ones((1, WIDEST_OPENING), np.uint8)
    bridged = np.maximum(*(cv2.morphologyEx(walled, cv2.MORPH_CLOSE, kernel) for kernel in (line, line.T)))
    _, spaces = cv2.connectedComponents(1 - bridged, connectivity=4)
    bare = np.zeros(walls.shape, np.uint8)
    bare[::2, ::2] = (spaces == spaces[0, 0])[pad:-pad, pad:-pad]
    inside = within & (cv2.dilate(bare, square(1)) == 0)
    # A corner cell with neither outer wall is one wide opening, not two beside a notch.
    entries = (_neighbours(inside) & ~walls).view(np.uint8)
    turning = np.minimum(*(cv2.dilate(entries, np.ones(shape)) for shape in ((1, 3), (3, 1)))) > 0
    return _without_scraps(inside | (turning & seen), walls)


def _without_scraps(inside: Mask, walls: Mask) -> Mask:
    """Return the cells, less those in a narrow notch, or that clutter beside the maze half encloses."""
    open_edges = _neighbours(inside) & ~walls
    count, pieces = cv2.connectedComponents((inside | open_edges).view(np.uint8), connectivity=4)
    if count <= 2:
        return inside
    cells = np.bincount(pieces[inside], minlength=count)
    gaps = np.bincount(pieces[open_edges & ~_inner_edges(inside)], minlength=count)
    body = int(cells.argmax())
    # Cells among artwork that touches the maze are shut off from it, and alone or open on every side.
    is_scrap = (gaps >= np.maximum(2, cells / 2)) | ~_meets_largest(pieces, body, count)
    _, _, width, height = cv2.boundingRect(inside[1::2, 1::2].astype(np.uint8))
    if gaps[body] >= 2 and cells.sum() < SHAPED * width * height:  # so none is a way in that was blocked
        is_scrap |= (gaps > 0) & ~_has_inner_wall(pieces, walls, count)
    return np.asarray(inside & ~(is_scrap & (cells < SCRAP * cells.sum()))[pieces])


def _has_inner_wall(pieces: Pixels, walls: Mask, count: int) -> Mask:
    """Return for each piece whether a wall parts two of its own cells."""
    cells = pieces[1::2, 1::2]
    both_ways = (cells, walls[2:-1:2, 1::2]), (cells.T, walls.T[2:-1:2, 1::2])
    parted = [own[1:][(own[1:] == own[:-1]) & between] for own, between in both_ways]
    return np.bincount(np.concatenate(parted), minlength=count) > 0


def _meets_largest(pieces: Pixels, body: int, count: int) -> Mask:
    """Return for each piece whether it reaches into the box round the largest one, or is a row of cells."""
    left, top, width, height = cv2.boundingRect((pieces == body).view(np.uint8))
    within = np.bincount(pieces[top : top + height, left : left + width].ravel(), minlength=count) > 0
    return np.asarray(within | (np.bincount(pieces.ravel(), minlength=count) > min(width, height) / 2))


def _inner_edges(inside: Mask) -> Mask:
    """Return the edges that have a cell on both sides."""
    inner = np.zeros_like(inside)
    inner[1:-1] = inside[2:] & inside[:-2]
    inner[:, 1:-1] |= inside[:, 2:] & inside[:, :-2]
    return inner


def _grid_reading(
    image: MazeImage, posts: Points, ink: Pixels, inside: Mask, pitch: float, cover: float
) -> Reading:
    """Return the reading of the cells in `inside`, from each edge's ink. `cover` is the share of wall."""
    inner = _inner_edges(inside)
    unclear = (ink > 255 * UNCLEAR) & (ink < 255 * (1 - UNCLEAR))
    gaps = _neighbours(inside) & ~inner & (ink < 255 * SOLID)
    walls, runs = _walls_and_openings(ink, inside, inner, gaps)
    node_tiles, passages, blocked = _grid_graph(inside, gaps, inner, ink)
    points = posts[tuple((node_tiles // 2).T)]
    points += posts[tuple(((node_tiles + 1) // 2).T)]
    points /= 2

    entries = passages[len(passages) - gaps.sum() :, 0]
    inked = blocked[len(passages) - gaps.sum() :] > CLEAR / 2
    width = pitch * (1 - min(THICKEST_WALL, cover))
    return Reading(
        points=points,
        edges=passages,
        blocked=blocked,
        clearance=np.broadcast_to(np.float32(width / 2), len(points)),
        openings=entries[[_middle_gap(run, inked) for run in runs]],
        pitch=pitch,
        corridor_width=width,
        cells=float(inside.sum()),
        untidy=float(unclear[_neighbours(inside)].mean()),
        quality=streaks_in(image, posts, walls & _neighbours(inside), cover),
        tiling=Tiling(walls, node_tiles, (walls.shape[0] // 2, walls.shape[1] // 2), outer_corners(posts)),
    )


def _middle_gap(run: Nodes, is_inked: Mask) -> int:
    """Return the middle one of an opening's gaps, passing over any that has ink in it."""
    clear = run[~is_inked[run]] if not is_inked[run].all() else run
    return int(clear[len(clear) // 2])


def _walls_and_openings(ink: Pixels, inside: Mask, inner: Mask, gaps: Mask) -> tuple[Mask, list[Nodes]]:
    """Return the wall tiles, and the indices of the gaps that make up each opening."""
    edges = _neighbours(inside)
    walls = ~(inside | (edges & (ink < 255 * BLOCKED)))
    bare = ~_neighbours(walls & edges)
    walls[::2, ::2] = ~(bare & _neighbours(inner))[::2, ::2]
    # Neighbouring gaps are one opening if no wall parts them.
    joined = gaps & ~walls
    joined[::2, ::2] = (bare & _neighbours(joined))[::2, ::2]
    count, labels = cv2.connectedComponents(joined.view(np.uint8), connectivity=4)
    of_gap = labels[gaps]
    faint = [np.array([index]) for index in np.flatnonzero(of_gap == 0)]
    return walls, [np.flatnonzero(of_gap == label) for label in range(1, count)] + faint


def _grid_graph(inside: Mask, gaps: Mask, between: Mask, ink: Pixels) -> tuple[Nodes, Nodes, Floats]:
    """Return each node's tile, the edges as pairs of nodes, and how blocked each is; outer gaps last."""
    is_node = inside | gaps
    node_tiles: Pixels = cv2.findNonZero(is_node.view(np.uint8)).reshape(-1, 2)[:, ::-1]
    numbers = np.zeros(inside.shape, np.int32)
    numbers[is_node] = np.arange(len(node_tiles), dtype=np.int32)
    cells = numbers[1::2, 1::2]
    down, across = np.s_[2:-1:2, 1::2], np.s_[1::2, 2:-1:2]
    gap_tiles = np.argwhere(gaps)
    inward = 1 - gap_tiles % 2
    inward *= np.where(np.pad(inside, (0, 1))[tuple((gap_tiles + inward).T)], 1, -1)[:, None]
    pairs = [
        (cells[:-1][between[down]], cells[1:][between[down]]),
        (cells[:, :-1][between[across]], cells[:, 1:][between[across]]),
        (numbers[gaps], numbers[tuple((gap_tiles + inward).T)]),
    ]
    blocked = np.concatenate([ink[down][between[down]], ink[across][between[across]], ink[gaps]])
    return node_tiles, np.concatenate([np.column_stack(pair) for pair in pairs]), blocked / np.float32(255)
