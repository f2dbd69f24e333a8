"""Reading outlined corridors that lie on a square lattice and pass under each other.

Each cell draws its own side of a wall, so a wall is two lines. Where only one side has a line, the
corridor that comes up to it goes on underneath.
"""

from itertools import count

import cv2
import numpy as np

from mazevision.maze.graph import Pixels, Points
from mazevision.maze.scene import BLOCKED, Reading
from mazevision.vision.arrays import HALF
from mazevision.vision.cues.marks import marks_in_view
from mazevision.vision.grid.lattice import cell_centres, lattice_pitch
from mazevision.vision.ink import darkness, lightness, stretch_contrast
from mazevision.vision.maze_image import MazeImage
from mazevision.vision.view import Pyramid, sample, sample_around, square

DETAIL_PITCH = 30  # pixels, at which the two lines of a wall stand apart
NEAREST_LINE, OWN_LINE, RIM_LINE = 0.15, 0.45, 0.65  # pitches from a cell's middle to its side
LANES = (-0.08, 0.08)  # pitches beside the middle; a line crosses both, and a speck does not
FLOOR = 0.55  # of the pitch
SIDES = ((0, 1), (1, 0), (0, -1), (-1, 0))  # steps in rows and columns


def read_weave(pyramid: Pyramid, image: MazeImage, posts: Points) -> Reading | None:
    """Return the maze on these lattice points with its tunnels, or None if no corridor passes under one."""
    posts = _smooth_posts(posts)
    pitch, centres = lattice_pitch(posts), cell_centres(posts)
    inside = (sample(image.inside, centres) > HALF) & image.view.shows(centres)
    near, far = _side_lines(pyramid, image, posts)
    is_interior = cv2.erode(inside.view(np.uint8), square(1), borderValue=(0,)) > 0
    inside &= (far >= BLOCKED).any(axis=0) | is_interior
    # On the rim there is no facing line to mistake, and the lattice is least exact.
    has_neighbour = [np.roll(np.pad(inside, 1), np.negative(step), (0, 1))[1:-1, 1:-1] for step in SIDES]
    lines = np.pad(np.where(has_neighbour, near, far), ((0, 0), (1, 1), (1, 1)))
    is_line, numbers = lines >= BLOCKED, np.pad(inside.cumsum().reshape(inside.shape) * inside, 1) - 1
    points, edges, blocked, tunnels, openings = list(centres[inside]), [], [], [], []
    for row, col in np.argwhere(numbers >= 0).tolist():
        for side, (down, across) in enumerate(SIDES):
            node, own, facing = numbers[row, col], lines[side, row, col], (side + 2) % 4
            if numbers[row + down, col + across] < 0 and own < BLOCKED:
                corner = posts[row - 1 + max(down, 0), col - 1 + max(across, 0)]
                openings.append(len(points))
                points.append((corner + posts[row + min(down, 0), col + min(across, 0)]) / 2)
                edges.append((node, openings[-1]))
                blocked.append(own)
            for steps in count(1) if side < 2 else ():
                there = row + steps * down, col + steps * across
                if numbers[there] < 0:
                    break
                if steps == 1 or not is_line[(facing, *there)]:
                    if steps > 1:
                        tunnels.append(len(edges))
                    edges.append((node, numbers[there]))
                    blocked.append(max(own, lines[(facing, *there)]))
                is_deck = is_line[(slice(None), *there)].tolist() == [side == 0, side == 1] * 2
                if own >= BLOCKED or not is_deck:
                    break
    if not tunnels:
        return None
    return Reading(
        points=np.array(points, np.float32),
        edges=np.array(edges, np.int32),
        blocked=np.array(blocked, np.float32),
        clearance=np.full(len(points), FLOOR * pitch / 2),
        openings=np.array(openings, np.int32),
        pitch=pitch,
        corridor_width=FLOOR * pitch,
        cells=float(inside.sum()),
        tunnels=np.array(tunnels),
    )


def _smooth_posts(posts: Points) -> Points:
    """Return the posts' second-order trend, since doubled lines make a lattice waver."""
    rows, cols = np.indices(posts.shape[:2]).reshape(2, -1)
    terms = np.column_stack([rows**a * cols**b for a in range(3) for b in range(3 - a)]).astype(float)
    trend = terms @ np.linalg.lstsq(terms, posts.reshape(-1, 2))[0]
    return np.asarray(trend.reshape(posts.shape), np.float32)


def _side_lines(pyramid: Pyramid, image: MazeImage, posts: Points) -> Pixels:
    """Return how surely a line shuts each side of each cell, 0 to 1: for a short reach, and a long one."""
    corners = image.view.to_page(posts)
    view = pyramid.around(corners.reshape(-1, 2), margin=0, scale=DETAIL_PITCH / lattice_pitch(corners))
    corners = view.from_page(corners)
    centres = cell_centres(corners)
    down, across = np.diff(corners, axis=0)[:, 1:], np.diff(corners, axis=1)[1:]
    ink = stretch_contrast(darkness(lightness(view.pixels), reach=DETAIL_PITCH / 6))
    for mark in marks_in_view(image.marks, image.view, view):
        if mark.hue is not None and NEAREST_LINE < mark.radius / DETAIL_PITCH < RIM_LINE:  # a dot is no line
            centre = mark.centre.round().astype(int).tolist()
            cv2.circle(ink, centre, round(0.9 * mark.radius), (0,), cv2.FILLED)
    spans = np.arange(NEAREST_LINE, RIM_LINE, 1 / DETAIL_PITCH)
    offsets = [(a * at + b * lane, b * at + a * lane) for a, b in SIDES for lane in LANES for at in spans]
    rays = sample_around(ink, centres, down, across, offsets)
    rays = rays.reshape(len(SIDES), len(LANES), -1, *centres.shape[:2])
    darkest = np.array([rays[:, :, spans < OWN_LINE].max(axis=2), rays.max(axis=2)]).min(axis=2)
    return np.asarray(np.clip(darkest / 128 - 0.5, 0, 1))
