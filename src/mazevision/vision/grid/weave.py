"""Reading outlined corridors that lie on a square lattice and pass under each other.

Each cell draws its own side of a wall, so a wall is two lines. Where only one side has a line, the
corridor that comes up to it goes on underneath.
"""

from itertools import count

import cv2
import numpy as np

from mazevision.maze.graph import Pixels, Points
from mazevision.maze.scene import BLOCKED, Reading
from mazevision.vision.cues.marks import moved
from mazevision.vision.grid.lattice import cell_centres, lattice_pitch
from mazevision.vision.ink import darkness, lightness, stretched
from mazevision.vision.maze_image import MazeImage
from mazevision.vision.view import Pyramid, sample, sample_around, square

SHARP_PITCH = 30  # pixels, at which the two lines of a wall stand apart
NEAREST_LINE, OWN_LINE, RIM_LINE = (
    0.15,
    0.45,
    0.65,
)  # pitches from a cell's middle, within which its side lies
LANES = (-0.08, 0.08)  # pitches beside the middle; a line crosses both, and a speck does not
FLOOR = 0.55  # of the pitch
SIDES = ((0, 1), (1, 0), (0, -1), (-1, 0))  # steps in rows and columns


def read_weave(pyramid: Pyramid, image: MazeImage, posts: Points) -> Reading | None:
    posts = _evened(posts)
    pitch, centres = lattice_pitch(posts), cell_centres(posts)
    inside = (sample(image.inside, centres) > 127) & image.view.shows(centres)
    near, far = _side_lines(pyramid, image, posts)
    inside &= (far >= BLOCKED).any(axis=0) | (
        cv2.erode(inside.view(np.uint8), square(1), borderValue=(0,)) > 0
    )
    # On the rim there is no facing line to mistake, and the lattice is least exact.
    has_neighbour = [
        np.roll(np.pad(inside, 1), (-down, -across), (0, 1))[1:-1, 1:-1] for down, across in SIDES
    ]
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
                    tunnels += [len(edges)] * (steps > 1)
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


def _evened(posts: Points) -> Points:
    """Return the posts' second-order trend, since doubled lines make a lattice waver."""
    rows, cols = np.indices(posts.shape[:2]).reshape(2, -1)
    terms = np.column_stack([rows**a * cols**b for a in range(3) for b in range(3 - a)]).astype(float)
    trend = terms @ np.linalg.lstsq(terms, posts.reshape(-1, 2))[0]
    return np.asarray(trend.reshape(posts.shape), np.float32)


def _side_lines(pyramid: Pyramid, image: MazeImage, posts: Points) -> Pixels:
    """Return for each of SIDES of each cell, from 0 to 1: how surely a line runs across it, within
    each reach.
    """
    corners = image.view.to_page(posts)
    view = pyramid.around(corners.reshape(-1, 2), margin=0, scale=SHARP_PITCH / lattice_pitch(corners))
    corners = view.from_page(corners)
    centres, down, across = (
        cell_centres(corners),
        np.diff(corners, axis=0)[:, 1:],
        np.diff(corners, axis=1)[1:],
    )
    ink = stretched(darkness(lightness(view.pixels), reach=SHARP_PITCH / 6))
    for mark in moved(image.marks, image.view, view):
        if mark.hue is not None and NEAREST_LINE < mark.radius / SHARP_PITCH < RIM_LINE:  # a dot is no line
            cv2.circle(
                ink, mark.centre.round().astype(int).tolist(), round(0.9 * mark.radius), (0,), cv2.FILLED
            )
    spans = np.arange(NEAREST_LINE, RIM_LINE, 1 / SHARP_PITCH)
    offsets = [
        (a * span + b * lane, b * span + a * lane) for a, b in SIDES for lane in LANES for span in spans
    ]
    rays = sample_around(ink, centres, down, across, offsets).reshape(4, len(LANES), -1, *centres.shape[:2])
    darkest = np.array([rays[:, :, spans < OWN_LINE].max(axis=2), rays.max(axis=2)]).min(axis=2)
    return np.asarray(np.clip(darkest / 128 - 0.5, 0, 1))
