"""Where the walls go: lattices of cells, bent or fitted into a figure's outline."""

from collections.abc import Callable
from itertools import groupby

import cv2
import networkx as nx
import numpy as np

from styles.coloring.page import End, Page, Plan
from styles.mazes import Maze, Points, squares
from styles.painting import Mask

Bend = Callable[[Points], Points]


def grid(page: Page, across: int, side: float = 0.13) -> list[Points]:
    """Return square cells that fill the page's box, so many on its longer side, and set the pitch."""
    corner, size = page.box(side)
    page.pitch = max(14.5, size.max() / across)
    counts = np.maximum(3, (size / page.pitch + 0.25).astype(int))
    return squares(corner + (size - counts * page.pitch) / 2, *counts, page.pitch)


def hexagons(corner: Points, size: Points, pitch: float) -> list[Points]:
    """Return hexagonal cells whose centres fill a box."""
    unit, step = np.array([(0, -2), (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1)]), pitch / np.sqrt([4, 12])
    columns, rows = (size / step).astype(int) + 1
    centres = [(x, y) for y in range(0, rows, 3) for x in range(y % 2, columns, 2)]
    return [corner + step * (unit + centre) for centre in centres]


def rings(middle: Points, hub: float, count: int, pitch: float) -> list[Points]:
    """Return a round room of radius `hub`, and the cells of so many rings about it."""
    parts = [max(6, round(5 * hub / pitch))]
    for ring in range(1, count + 1):
        is_wide = 2 * np.pi * (hub + ring * pitch) / parts[-1] > 1.9 * pitch
        parts.append(parts[-1] * (2 if is_wide and ring < count else 1))

    def arc(ring: int, first: int, last: int) -> Points:
        angles = 2 * np.pi * (np.arange(first, last + 1) % parts[ring]) / parts[ring]
        return middle + (hub + ring * pitch) * np.column_stack([np.cos(angles), np.sin(angles)])

    cells = [arc(0, 0, parts[0] - 1)]
    for ring in range(count):
        split = parts[ring + 1] // parts[ring]
        for at in range(parts[ring]):
            cells.append(
                np.vstack([arc(ring, at, at + 1), arc(ring + 1, split * at, split * (at + 1))[::-1]])
            )
    return cells


def curved(middle: Points, twist: float = 0) -> Bend:
    """Return the bend that makes chords into arcs about a point, and swirls by `twist` radians a pixel."""

    def bend(lines: Points) -> Points:
        spots = (lines - middle) @ (1, 1j)
        radii = np.linspace(abs(spots[:, 0]), abs(spots[:, -1]), spots.shape[1], axis=1)
        spots = radii * np.exp(1j * (np.angle(spots) + twist * radii))
        return middle + np.stack([spots.real, spots.imag], axis=-1)

    return bend


def tiled(
    page: Page,
    cells: list[Points],
    bend: Bend = np.asarray,
    *,
    doors: list[Points] | None = None,
    room: int | None = None,
) -> Plan:
    """Return a maze in the cells, open near the `doors`; or from one of them to the cell `room`."""
    dice, maze = page.dice, Maze(page.dice, cells)
    rim = {side: each[0] for side, each in maze.sides.items() if len(each) == 1}
    fence = bend(np.linspace(*np.array(list(rim)).swapaxes(0, 1), 7, axis=1))
    loops, _ = cv2.findContours(page.lines(fence, 1), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    area = cv2.drawContours(page.blank(), loops, -1, 255, -1)
    if room is not None:
        steps = nx.single_source_shortest_path_length(maze.graph, room)
        choices = dice.sample(doors or list(np.mean(list(rim), axis=1)), 6)
        doors = [max(choices, key=lambda door: steps[maze.cell_at(door)])]
    elif doors is None:
        low, high = maze.centres.min(axis=0) - page.pitch / 2, maze.centres.max(axis=0) + page.pitch / 2
        first = np.array([dice.choice([0, 0, 1]), dice.choice([0.04, 0.96, dice.random()])])
        spots = np.array([first, abs(1 - first - (0, dice.uniform(0, 0.2)))])
        doors = list(low + spots[:, :: dice.choice([1, -1, -1])] * (high - low))
    ends = []
    for door in doors:
        index = np.hypot(*(np.mean(list(rim), axis=1) - door).T).argmin()
        maze.open_near(np.mean(list(rim)[index], axis=0))
        at, (x, y) = fence[index, 3], fence[index, 4] - fence[index, 2]
        normal = np.array([y, -x]) / np.hypot(x, y)
        ends.append(End(at, -normal if sampled(area, at + 5 * normal) else normal))
    if room is not None:
        ends.append(End(maze.centres[room], np.zeros(2)))
    return Plan(list(bend(np.linspace(*maze.walls.swapaxes(0, 1), 7, axis=1))), area, ends)


def sampled(plane: Mask, points: Points) -> Mask:
    """Return a plane's values at some points, or at the nearest on the page."""
    at = np.clip(points.round().astype(int), 0, np.array(plane.shape[::-1]) - 1)
    return plane[at[..., 1], at[..., 0]]


def fitted(page: Page, area: Mask, cell_count: int, *, tilt: float = 0, wave: float = 0) -> Plan:
    """Return a maze of about so many cells, whose outer wall is the outline of the area."""
    dice, depth = page.dice, cv2.distanceTransform(area, cv2.DIST_L2, 5)
    page.pitch = pitch = max(17, np.sqrt(cv2.countNonZero(area) / cell_count))
    outlines = [
        loop[:, 0].astype(float) for loop in cv2.findContours(area, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)[0]
    ]
    outlines.sort(key=len, reverse=True)
    reach = int(np.hypot(*(outlines[0] - page.middle).T).max() / pitch) + 2
    turn = np.array([(np.cos(tilt), np.sin(tilt)), (-np.sin(tilt), np.cos(tilt))])
    for _ in range(20):
        lattice = np.array(squares(pitch * (dice.arrays.random(2) - reach), 2 * reach, 2 * reach, pitch))
        lattice = dice.ripple(7 * pitch, wave)(lattice @ turn + page.middle)
        maze = Maze(dice, lattice[sampled(depth, lattice.mean(axis=1)) > 0.36 * pitch])
        walls = _inner_walls(maze, area, np.vstack(outlines), pitch)
        clear = cv2.distanceTransform(~page.lines(walls, 1), cv2.DIST_L2, 3)
        _, parts = cv2.connectedComponents((np.minimum(clear, depth) > 0.22 * pitch).view(np.uint8))
        main = sampled(parts, maze.centres[next(iter(maze.graph))])
        spots, normals = _doorways(page, area, outlines[0])
        usable = (sampled(clear, spots) > 0.42 * pitch) & (
            sampled(parts, spots - normals * pitch / 3) == main
        )
        if main and usable.any():
            spots, normals = spots[usable], normals[usable]
            first = _far_from(page, spots, dice.choice(spots))
            ends = [End(spots[at], normals[at]) for at in (first, _far_from(page, spots, spots[first]))]
            if np.hypot(*(ends[0].at - ends[1].at)) > 0.7 * page.unit:
                gaps = [end.at for end in ends]
                return Plan(walls + [run for each in outlines for run in _cut(each, gaps, pitch)], area, ends)
    raise ValueError("the figure leaves no room for two openings")


def _far_from(page: Page, spots: Points, point: Points) -> int:
    return int((np.hypot(*(spots - point).T) * page.dice.arrays.uniform(0.6, 1, len(spots))).argmax())


def _inner_walls(maze: Maze, area: Mask, outline: Points, pitch: float) -> list[Points]:
    """Return the walls between cells, cut short or carried on so that they meet the outline."""
    loose = {corner for side, cells in maze.sides.items() if len(cells) == 1 for corner in side}
    walls = []
    for side in (side for side, cells in maze.sides.items() if len(cells) == 2):
        line = np.array(side)
        if loose_ends := [at for at in (0, 1) if side[at] in loose]:
            run = np.linspace(*line, int(pitch))
            if len(run := run[sampled(area, run) > 0]):
                walls.append(run[[0, -1]])
            for at in (at for at in loose_ends if sampled(area, line[at])):
                ray = np.linspace(line[at], 2 * line[at] - line[1 - at], int(pitch))
                beyond = ray[sampled(area, ray) == 0]
                tip = beyond[0] if len(beyond) else outline[np.hypot(*(outline - line[at]).T).argmin()]
                walls.append(np.array([line[at], tip]))
        else:
            walls.append(line)
    return walls


def _doorways(page: Page, area: Mask, outline: Points) -> tuple[Points, Points]:
    """Return the points of an outline that have bare paper before them, and their outward normals."""
    before, after = outline - np.roll(outline, 9, axis=0), np.roll(outline, -9, axis=0) - outline
    normals = (before + after)[:, ::-1] * (-1, 1)
    normals = normals / np.maximum(np.hypot(*normals.T), 1e-6)[:, None]
    busy = cv2.dilate(page.taken & ~area, np.ones((25, 25), np.uint8)) | area
    ahead = outline + np.arange(5, 60, 6)[:, None, None] * normals
    good = ~sampled(busy, ahead).any(axis=0) & (np.hypot(*(before - after).T) < 4)
    return outline[good], normals[good]


def _cut(outline: Points, gaps: list[Points], pitch: float) -> list[Points]:
    """Return the stretches of a closed outline that are left when it is opened at some points."""
    loop = np.vstack([outline, outline[:1]])
    kept = np.linalg.norm(loop[:, None] - gaps, axis=2).min(axis=1) > 0.46 * pitch
    runs = [loop[list(run)] for keep, run in groupby(range(len(loop)), kept.__getitem__) if keep]
    return [cv2.approxPolyDP(run.astype(np.float32), 0.8, False)[:, 0].astype(float) for run in runs]
