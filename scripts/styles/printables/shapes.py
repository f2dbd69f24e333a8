"""Cells to carve a maze in, and curves to draw it with."""

from collections import Counter
from itertools import pairwise

import cv2
import numpy as np
from numpy.typing import ArrayLike

from styles.mazes import Maze, Points, squares
from styles.painting import Mask, Painting, grow


def around(angles: ArrayLike) -> Points:
    """Return the unit vectors at these angles."""
    return np.stack([np.cos(angles), np.sin(angles)], axis=-1)


def oval(centre: ArrayLike, radii: ArrayLike) -> Points:
    """Return the outline of an ellipse."""
    return centre + around(np.linspace(0, 2 * np.pi, 80)) * radii


def box(low: ArrayLike, high: ArrayLike) -> Points:
    """Return the closed outline of a rectangle."""
    return np.where([(0, 0), (1, 0), (1, 1), (0, 1), (0, 0)], high, low).astype(float)


def grid(page: Painting, margins: ArrayLike) -> list[Points]:
    """Return square cells that fill the page within its margins."""
    counts = ((page.size - 2 * np.array(margins)) // page.pitch).astype(int)
    return squares((page.size - counts * page.pitch) // 2, *counts, page.pitch)


def rings(centre: Points, count: int, pitch: float) -> list[Points]:
    """Return a round middle cell, and rings of cells about it."""
    spokes, cells = around(np.arange(193) * 2 * np.pi / 192), []
    for ring in range(1, count + 1):
        step = max(each for each in (4, 8, 16, 32) if each * ring < 62)
        for first in range(0, 192, step):
            arc = spokes[first : first + step + 1]
            # The outer arc has corners where the next ring's cells meet.
            outer = max(each for each in (4, 8, 16, 32) if each * (ring + 1) < 62)
            cells.append(centre + pitch * np.vstack([ring * arc[::-step], (ring + 1) * arc[::outer]]))
    return [centre + pitch * spokes[:-1:32], *cells]


def arcs(lines: ArrayLike, centre: Points) -> list[Points]:
    """Return the polylines with each side bent to run about a centre."""
    bent = []
    for line in lines:
        offsets = (line - centre) @ (1, 1j)
        logs = np.stack([np.log(abs(offsets)), np.unwrap(np.angle(offsets))], axis=1)
        fine = subdivided(logs)
        bent.append(centre + np.exp(fine[:, :1]) * around(fine[:, 1]))
    return bent


def subdivided(line: Points) -> Points:
    """Return the polyline with each side cut in six."""
    share = np.arange(6)[:, None] / 6
    return np.vstack([*(a + share * (b - a) for a, b in pairwise(line)), line[-1]])


def fitted(page: Painting, shape: Mask) -> list[Points]:
    """Return square cells that fill a shape, with the corners of the rim moved onto its outline."""
    core = grow(shape, -0.2 * page.pitch)
    cells = [cell for cell in grid(page, 2) if core[tuple(cell.mean(axis=0).astype(int)[::-1])]]
    loops = [list(map(tuple, cell.round(2).tolist())) for cell in cells]
    sides = Counter(tuple(sorted(side)) for loop in loops for side in pairwise([*loop, loop[0]]))
    outline = np.vstack(cv2.findContours(shape, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)[0])[:, 0]
    rim = {corner for side, uses in sides.items() if uses == 1 for corner in side}
    moved = {corner: outline[np.hypot(*(outline - corner).T).argmin()] for corner in rim}
    for (a, b), uses in sides.items():
        if uses == 2 and np.hypot(*np.subtract(moved.get(a, a), moved.get(b, b))) < 0.55 * page.pitch:
            moved |= {a: a, b: b}  # too narrow to pass
    return [np.array([moved.get(corner, corner) for corner in loop], float) for loop in loops]


def curves(maze: Maze) -> list[Points]:
    """Return the middle lines of the passages, with their bends rounded."""
    lines, share = [], np.linspace(0, 1, 9)[:, None]
    for cell in maze.graph:
        centre = maze.centres[cell]
        gaps = [np.mean(edge["side"], axis=0) for edge in maze.graph[cell].values()]
        for a, b in [gaps] if len(gaps) == 2 else [(centre, gap) for gap in gaps]:
            lines.append((1 - share) ** 2 * a + 2 * share * (1 - share) * centre + share**2 * b)
    return lines
