"""Mazes carved to measure: their ends vary, and are chosen so that the maze is as hard as is wanted.

A seed keeps its maze only while the draws and the numbers here stay as they are.
"""

import math
from dataclasses import replace
from itertools import compress
from random import Random
from typing import NamedTuple

import numpy as np

from mazevision.maze.carved import answer_in_cells, clean_cells, opening_at
from mazevision.maze.clean_maze import CleanMaze, DrawnEnd
from mazevision.maze.generator import Texture, carve_cells
from mazevision.maze.graph import Points
from mazevision.maze.tilings import Cells, Side

CARVINGS = 8  # that are tried
FEWEST_FORKS = 3  # on a route; a small maze can come out as one corridor
SQUARE_ROOM, ROUND_ROOM = 0.3, 0.33  # of the maze's height, for the room round a goal in the centre
UPHILL = 0.25  # the probability that a maze starts at its foot
FACING = 0.4  # how far an opening faces up or down at least, since its picture stands above or below
RIM_SHARE = 0.39  # of the maze's height, at the top and at the foot, where openings may lie
FLANK = 0.15  # of its width, on the left and the right, where they must face straight up or down
LANE = 0.45  # pitches to either side of an opening's arrow, which must be free

Places = dict[int, list[float]]  # the middle of each cell


class Measured(NamedTuple):
    clean: CleanMaze
    likeness: tuple[tuple[float, int], ...]  # the same for a mirrored or turned copy


class CarvingPlan(NamedTuple):
    """Cells to carve, less those of any room in the middle."""

    cells: Cells
    room: tuple[Side, ...] = ()  # its sides


def with_room(cells: Cells, *, is_square: bool) -> CarvingPlan:
    """Return a plan to carve the cells, less those that make a room for a picture in their middle."""
    offsets = _cell_middles(cells) - cells.box.mean(axis=0)
    distances = np.linalg.norm(offsets, np.inf if is_square else 2, axis=1).round(3)
    share = SQUARE_ROOM if is_square else ROUND_ROOM
    reach = max(round(share * float(np.ptp(cells.box[:, 1])) / 2, 3), distances.min())
    kept = dict(compress(cells.outlines.items(), distances > reach))
    around = replace(cells, outlines=kept)
    return CarvingPlan(around, tuple(side for side in around.outer_sides if side in cells.inner_sides))


def carve_to_measure(plan: CarvingPlan, walk: float, *, seed: int, texture: Texture, loops: int) -> Measured:
    """Return, of several random mazes, the one whose route length times corridor length is nearest `walk`."""
    cells, draw = plan.cells, Random(seed).random
    way = 1 if draw() < UPHILL else -1
    starts = _openings_towards(cells, way)
    start = starts[int(draw() * len(starts))]
    finishes = plan.room or _further_half(cells, _openings_towards(cells, -way), start)
    places = dict(zip(cells.outlines, _cell_middles(cells).tolist(), strict=True))
    choices = []
    for _ in range(CARVINGS):
        opened = carve_cells(cells, seed=int(draw() * 2**53), texture=texture, loops=loops)
        ways, whole = _measure_routes(cells, places, opened, cells.sides[start][0])
        for finish in finishes:
            length, forks = ways[cells.sides[finish][0]]
            miss = round(abs(whole * (length + 1) - walk), 1)
            choices.append(((max(FEWEST_FORKS - forks, 0), miss), finish, opened))
    _, finish, opened = min(choices, key=lambda choice: choice[0])
    entered = replace(cells, openings=(start, finish))
    clean = clean_cells(entered, opened, answer_in_cells(entered, opened).solution)
    likeness = _fingerprint(cells, places, opened)
    return Measured(_with_finish_in_room(clean, plan) if plan.room else clean, likeness)


def _cell_middles(cells: Cells) -> Points:
    return cells.place(np.array([cells.middles[corners] for corners in cells.outlines.values()]))


def _openings_towards(cells: Cells, way: int) -> list[Side]:
    """Return the outer sides near the top (-1) or the foot (1) that have open paper before them."""
    ends = [opening_at(cells, side) for side in cells.outer_sides]
    points, edge = np.array([end.point for end in ends]), cells.box[1 if way > 0 else 0, 1]
    found = []
    for side, (point, _, outward, _) in zip(cells.outer_sides, ends, strict=True):
        assert outward is not None
        ahead, aside = ((points - point) @ np.array([outward, outward[::-1] * (1, -1)]).T).round(3).T
        is_free = not ((ahead > LANE / 2) & (np.abs(aside) < LANE)).any()
        flanks = {*np.sign(aside[ahead > np.abs(aside)]).tolist()}  # with both, it lies in a cleft
        is_near = abs(point[1] - edge) < RIM_SHARE * np.ptp(cells.box[:, 1])
        is_amid = np.abs(point[0] - cells.box[:, 0]).min() > FLANK * np.ptp(cells.box[:, 0])
        is_facing = round(way * outward[1], 3) > (FACING if is_amid else 0.99)
        if is_facing and is_near and is_free and len(flanks) < 2:
            found.append(side)
    return [side for side in found if not _is_at_tip(cells, side)] or found


def _further_half(cells: Cells, sides: list[Side], start: Side) -> list[Side]:
    """Return the sides that lie further from the start, so that the route crosses the maze."""
    points = cells.place(np.array([cells.middles[side] for side in (start, *sides)]))
    distances = np.hypot(*(points[1:] - points[0]).T).round(3)
    return list(compress(sides, distances >= np.median(distances)))


def _is_at_tip(cells: Cells, side: Side) -> bool:
    """Return whether an outer side meets another at a sharp corner, which an opening would cut off."""
    corners = cells.outlines[cells.sides[side][0]]
    for at, after in enumerate(corners):
        before, tip = corners[at - 2], corners[at - 1]
        meeting = [(min(tip, each), max(tip, each)) for each in (before, after)]
        if side in meeting and not any(each in cells.inner_sides for each in meeting):
            legs = cells.place(np.array([before, after], float)) - cells.place(np.array(tip, float))
            if legs[0] @ legs[1] > 0.1 * np.hypot(*legs.T).prod():
                return True
    return False


def _measure_routes(
    cells: Cells, places: Places, opened: list[Side], first: int
) -> tuple[dict[int, tuple[float, int]], float]:
    """Return the length and forks of the way from the first cell to each, and all passages' length."""
    beside: dict[int, list[int]] = {cell: [] for cell in places}
    for one, other in map(cells.sides.__getitem__, opened):
        beside[one].append(other)
        beside[other].append(one)
    ways, waiting, whole = {first: (0.0, 0)}, [first], 0.0
    for cell in waiting:
        (length, forks), onward = ways[cell], [other for other in beside[cell] if other not in ways]
        whole += sum(math.dist(places[cell], places[other]) for other in beside[cell]) / 2
        forks_on = forks + 1 if len(onward) > 1 else forks
        for other in onward:
            ways[other] = length + math.dist(places[cell], places[other]), forks_on
        waiting += onward
    return ways, whole


def _with_finish_in_room(clean: CleanMaze, plan: CarvingPlan) -> CleanMaze:
    cells, centre = plan.cells, plan.cells.box.mean(axis=0)
    rim = np.array([point for side in plan.room for point in (*side, cells.middles[side])], float)
    room = float(np.abs(cells.place(rim) - centre).max(axis=1).min())
    (start, door), route = clean.ends, clean.routes[0]
    assert door.outward is not None
    onward = [door.point + door.outward / 2, centre]
    goal = DrawnEnd(centre, False, room=room)
    return replace(clean, ends=[start, goal], routes=[np.vstack([route, onward])])


def _fingerprint(cells: Cells, places: Places, opened: list[Side]) -> tuple[tuple[float, int], ...]:
    """Return what a maze shares with its mirrored or turned copies: each cell's radius and its doors."""
    doors = np.bincount([cell for side in opened for cell in cells.sides[side]])[list(places)]
    points = np.array(list(places.values()))
    radii = np.hypot(*(points - points.mean(axis=0)).T).round(2)
    return tuple(sorted(zip(radii.tolist(), doors.tolist(), strict=True)))
