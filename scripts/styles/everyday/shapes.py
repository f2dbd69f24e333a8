"""Generated mazes whose cells are not square."""

import math
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike
from training.dice import Dice

from styles.everyday.common import (
    label,
    mark_cells,
    mark_doors,
    mark_far_cells,
    open_doors,
    opposite_points,
    paint_mark,
    plain_colours,
    signal_colours,
    soft,
)
from styles.mazes import Maze, Points
from styles.painting import Painting


def compass(turns: ArrayLike) -> Points:
    """Return unit vectors at these fractions of a full turn."""
    angles = math.tau * (np.asarray(turns) % 1)
    return np.stack([np.cos(angles), np.sin(angles)], axis=-1)


def ring_cells(rings: int, pitch: float, length: float) -> list[Points]:
    """Return a hub and rings of cells round the origin. Cells split in two once `length` pitches long."""
    counts = [6]
    for ring in range(2, rings + 1):
        counts.append(counts[-1] * (2 if math.tau * ring / counts[-1] > length else 1))
    cells = [pitch * compass(np.arange(6) / 6)]
    for ring, (count, outer) in enumerate(pairwise([*counts, counts[-1]]), 1):
        for at in range(count):
            rim = (ring + 1) * compass(np.linspace(at, at + 1, outer // count + 1) / count)
            cells.append(pitch * np.vstack([rim, ring * compass(np.array([at + 1, at]) / count)]))
    return cells


def curved(side: ArrayLike, gap: float = 0) -> list[Points]:
    """Return a side as a straight spoke, or as an arc round the origin with a gap in its middle."""
    first, last = (complex(*end) for end in side)
    if abs(abs(first) - abs(last)) > 2:
        return [] if gap else [np.array(side)]
    sweep = np.angle(last / first)
    stub = 0.5 - gap / 2 / abs(sweep * first)
    spans = [(0, stub), (1 - stub, 1)] if stub > 0 else []
    arcs = [first * np.exp(1j * sweep * np.linspace(*span, 8)) for span in spans]
    return [np.column_stack([arc.real, arc.imag]) for arc in arcs]


def polar(dice: Dice) -> Painting:
    """Rings of short cells, or concentric circles with narrow gaps; open at the rim or closed."""
    margin, side = dice.choice([6, 14, 40]), dice.randint(420, 900)
    rings = min(round(dice.scale(3, 15)), (side // 2 - margin) // 18 - 1)
    pitch, middle = (side / 2 - margin) / (rings + 1), np.full(2, side / 2)
    (paper, ink), width = plain_colours(dice), np.clip(pitch * dice.scale(0.04, 0.25), 2, 9)
    page = Painting((side, side), paper, pitch)
    maze = Maze(dice, ring_cells(rings, pitch, dice.choice([2, 2, 3.5, 5])))
    gaps, way = [gap for *_, gap in maze.graph.edges(data="side")], dice.direction()
    kind, closed, doors = dice.pick(hub=3, closed=4, through=2), set(maze.sides), []
    for sign in {"hub": [1], "closed": [], "through": [1, -1]}[kind]:
        outward = (gap := maze.open_near(sign * way * side)[0]) / np.hypot(*gap)
        doors.append((middle + outward * pitch * (rings + 1), outward))
    lines = [line for wall in maze.sides for line in curved(wall)]
    lines += [line for gap in [*gaps, *sorted(closed - set(maze.sides))] for line in curved(gap, pitch)]
    label(page, page.discs(middle, pitch * (rings + 1)), page.lines([middle + each for each in lines], width))
    page.paint(soft(page.wall), ink)
    if kind == "closed":
        outer = maze.centres[maze.cell_at(way * side)]
        other = dice.choice([0, 0, -(dice.randint(1, rings) + 0.5)])
        inner = maze.centres[maze.cell_at(way * other * pitch)]
        ends = np.array([at_mid_ring(maze, end, pitch) for end in (outer, inner)])
        mark_cells(page, dice, middle + ends[:: dice.choice([1, -1])], 0.9 * (pitch - width), ink)
        return page
    page.start, page.finish = [*(gap - 2 * outward for gap, outward in doors), middle][:2]
    mark_doors(page, dice, doors, margin, ink)
    if kind == "hub":
        paint_mark(page, page.discs(middle, pitch * dice.uniform(0.2, 0.6)), signal_colours(dice)[1])
        page.is_directed = True
    return page


def at_mid_ring(maze: Maze, point: Points, pitch: float) -> Points:
    """Return the point of a polar maze's cell that is halfway between its two arcs."""
    if not (cell := maze.cell_at(point)):
        return np.zeros(2)
    return point / np.hypot(*point) * (np.hypot(*maze.cells[cell][0]) - pitch / 2)


def tessellated(dice: Dice, cells: Points, least_pitch: float, room: float) -> Painting:
    """Paint a maze in cells whose corridors are one unit apart. `room` is the width of a cell's incircle."""
    cells = cells[..., :: dice.choice([1, 1, -1])]
    cells, margin = cells - cells.min(axis=(0, 1)), dice.choice([6, 14, 40])
    pitch = max(least_pitch, (dice.randint(420, 900) - 2 * margin) / cells.max())
    (paper, ink), width = plain_colours(dice), np.clip(pitch * room * dice.scale(0.05, 0.22), 2, 10)
    page = Painting(cells.max(axis=(0, 1)) * pitch + 2 * margin, paper, pitch)
    maze = Maze(dice, margin + pitch * cells)
    doors = open_doors(page, maze, opposite_points(dice, maze)) if dice.chance(0.5) else []
    label(page, page.polygons(maze.area), page.lines(maze.walls, width))
    if paper.min() == 255 and dice.chance(0.25):
        page.paint(page.floor, dice.pale())
    page.paint(soft(page.wall), ink)
    if doors:
        mark_doors(page, dice, doors, margin, ink)
    else:
        mark_far_cells(page, dice, maze, pitch * room - width, ink)
    return page


def honeycomb(dice: Dice) -> Painting:
    """Hexagonal cells that fill a rectangle or a hexagon."""
    across, rise = round(dice.scale(5, 26)), math.sqrt(3) / 2
    if dice.chance(0.4):
        span = range(-(across // 2), across // 2 + 1)
        centres = [(x + y / 2, y * rise) for x in span for y in span if x + y in span]
    else:
        rows = max(4, round(across * dice.uniform(0.6, 1.15)))
        centres = [(x + y % 2 / 2, y * rise) for x in range(across) for y in range(rows)]
    corners = compass((np.arange(6) + 0.5) / 6) / math.sqrt(3)
    return tessellated(dice, np.array(centres)[:, None] + corners, 20, 0.95)


def triangles(dice: Dice) -> Painting:
    """Triangular cells that fill a triangle, a hexagon or a rectangle."""
    rows, outline = 2 * round(dice.scale(2, 10)), dice.pick(triangle=2, hexagon=1, rectangle=1)
    cells = []
    for y in range(rows):
        reach = {"triangle": y, "hexagon": rows // 2 + min(y, rows - 1 - y), "rectangle": rows}[outline]
        for x in range(-reach, reach + 1):
            is_up = (x + y + (rows // 2 if outline == "hexagon" else 0)) % 2 == 0
            cells.append([(x, y + 1 - is_up), (x - 1, y + is_up), (x + 1, y + is_up)])
    return tessellated(dice, np.array(cells) * (1 / math.sqrt(3), 1), 22, 2 / 3)
