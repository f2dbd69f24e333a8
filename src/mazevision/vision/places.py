"""Places that a maze's shape singles out: a room, a porch, its middle and its corners. Each is a node."""

import cv2
import numpy as np

from mazevision.maze.graph import Points
from mazevision.page import Pixels
from mazevision.vision.records import Reading, Tiling
from mazevision.vision.view import Mask, disc, sample, square

SMALLEST_REGION = 0.02  # of the maze; a smaller pocket leads nowhere
ROOMY = 0.35  # of the corridors' width: the clearance of a node that is not in the tip of a corner
ROOM_WIDTH = 1.55  # times the corridors' width
CENTRAL = 0.12  # of the maze's size from its middle
ROOM_LEADS = (1.1, 1.6)  # times the width of any other space: for a central room, and for one elsewhere
WELL_ENTERED = 0.4  # of the corridors; with less, a misread wall may hide the room
PICTURE_LOOPS = 0.03  # to a cell; with more, detached pieces are walls
PICTURE_SIZE = (1.5, 0.25)  # at least so many pitches, and at most so much of the maze
PORCH_WIDTH = 4.0  # pitches, at most
PORCH_DEPTH = 0.12  # pitches that its corridor stands out, at least
PORCH_PITCH = 6  # pixels at which the outline is studied


def room(reading: Reading, entries: list[int]) -> int | None:
    """A space that is wider than any other that these nodes lead to, or else than any other at all."""
    if reading.tiling and not reading.tiling.is_blocks and not reading.loops:
        return None  # the cells of a room would make loops
    distances = cv2.distanceTransform(np.pad(_floor(reading).view(np.uint8), 1), cv2.DIST_L2, 3)
    widths = 2 * sample(distances, reading.points + 1) * (reading.region_shares >= SMALLEST_REGION)
    least_width = ROOM_WIDTH * np.median(widths)
    entered = np.isin(reading.regions, reading.regions[entries])
    if entered.mean() > WELL_ENTERED:
        widths *= entered
    off_centre = _off_centre(reading)
    for allowed, lead in zip((off_centre < CENTRAL, widths > 0), ROOM_LEADS, strict=True):
        node = int(np.argmax(widths * allowed - off_centre))
        elsewhere = widths[np.hypot(*(reading.points - reading.points[node]).T) > 1.3 * widths[node]]
        least = max(least_width, lead * elsewhere.max(initial=0))
        if allowed[node] and widths[node] > least:
            return node
    return None


def middle(reading: Reading) -> int | None:
    off_centre = _off_centre(reading) + (reading.region_shares < SMALLEST_REGION)
    return int(off_centre.argmin()) if off_centre.min() < CENTRAL else None


def porches(reading: Reading) -> list[int]:
    """Small bulges of the outline, such as a cap drawn over an opening. Many are just a ragged outline."""
    if reading.extent < 2 * PORCH_WIDTH * reading.pitch:
        return []
    if reading.tiling and not reading.tiling.is_blocks:
        return _jutting_cells(reading.tiling)
    scale = min(1.0, PORCH_PITCH / reading.pitch)
    inside = (cv2.resize(reading.sighting.inside, None, fx=scale, fy=scale) > 127).view(np.uint8)
    pitch, points = scale * reading.pitch, (reading.points + 0.5) * scale - 0.5
    # What a disc can reach leaves out the bulges; what a square can reach puts the corners back.
    kernels = (shape(PORCH_WIDTH / 2 * pitch) for shape in (disc, square))
    body = np.maximum(*(cv2.dilate(cv2.erode(inside, k, borderValue=(0,)), k) for k in kernels))
    beyond = sample(cv2.distanceTransform(1 - body, cv2.DIST_L2, 3), points)
    beyond[~_roomy(reading) | (sample(_near_nooks(inside, pitch), points) == 0)] = 0
    found: list[int] = []
    while beyond.max() > PORCH_DEPTH * pitch and len(found) <= 2:
        found.append(node := int(beyond.argmax()))
        beyond[np.hypot(*(points - points[node]).T) < 3 * pitch] = 0
    return found if len(found) <= 2 else []


def _jutting_cells(tiling: Tiling) -> list[int]:
    """The middle of each small group of cells that stands out of a grid, unless there are many."""
    nodes = np.flatnonzero((tiling.node_tiles % 2).all(axis=1))
    places = tuple(tiling.node_tiles[nodes].T // 2)
    cells = np.zeros(tiling.shape, np.uint8)
    cells[places] = 1
    body = cv2.morphologyEx(cells, cv2.MORPH_OPEN, square(PORCH_WIDTH / 2), borderValue=(0,))
    count, groups, stats, middles = cv2.connectedComponentsWithStats(cells - body)
    if count > 3 or stats[1:, 2:4].max(initial=0) > PORCH_WIDTH:
        return []
    return [
        int(nodes[np.argmin(np.hypot(places[1] - x, places[0] - y) + (groups[places] != group))])
        for group, (x, y) in enumerate(middles[1:], 1)
    ]


def corners(reading: Reading) -> list[int]:
    """The top left and the bottom right."""
    usable = np.flatnonzero(_roomy(reading))
    diagonal = (reading.tiling.node_tiles if reading.tiling else reading.points)[usable].sum(axis=1)
    return [int(usable[pick(diagonal)]) for pick in (np.argmin, np.argmax)] if len(usable) else []


def _off_centre(reading: Reading) -> Points:
    centre = (reading.points.min(axis=0) + reading.points.max(axis=0)) / 2
    return np.asarray(np.hypot(*(reading.points - centre).T) / reading.extent)


def _roomy(reading: Reading) -> Mask:
    return (reading.region_shares >= SMALLEST_REGION) & (reading.clearance >= ROOMY * reading.corridor_width)


def _floor(reading: Reading) -> Mask:
    """The floor, with any small, detached drawing that is about as dense as the walls, or denser."""
    wall, inside = reading.sighting.wall, reading.sighting.inside
    if reading.loops > PICTURE_LOOPS * reading.cells:
        return np.asarray((wall < 128) & (inside > 127))
    _, pieces, stats, _ = cv2.connectedComponentsWithStats((wall > 127).view(np.uint8))
    sides, areas = stats[:, 2:4], stats[:, cv2.CC_STAT_AREA]
    is_picture = areas > 0.8 * cv2.mean(wall, inside)[0] / 255 * sides.prod(axis=1)
    is_picture &= sides.min(axis=1) > PICTURE_SIZE[0] * reading.pitch
    is_picture &= sides.max(axis=1) < PICTURE_SIZE[1] * reading.extent
    is_picture[0] = True
    return np.asarray(is_picture[pieces] & (inside > 127))


def _near_nooks(inside: Pixels, pitch: float) -> Pixels:
    """Near where the outline bends inward, as it does beside a bulge and not beside a sharp corner."""
    pad, reach = round(2 * pitch), disc(1.5 * pitch)
    padded = np.pad(inside, pad)
    nooks = cv2.subtract(cv2.morphologyEx(padded, cv2.MORPH_CLOSE, reach), padded)[pad:-pad, pad:-pad]
    return cv2.dilate(cv2.morphologyEx(nooks, cv2.MORPH_OPEN, np.ones((2, 2))), reach)
