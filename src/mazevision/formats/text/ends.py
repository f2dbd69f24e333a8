"""Choosing a text maze's start and goals, from its marks, its openings or its corners."""

import math
from typing import NamedTuple

from mazevision.errors import ReadError
from mazevision.formats.text.alphabet import STAR, START_MARKS
from mazevision.formats.text.plan import EndSymbol, FloorPlan, has_border, openings
from mazevision.maze.doubts import Concern, Doubt
from mazevision.maze.graph import Mask
from mazevision.maze.solution import Tile
from mazevision.maze.tiles import nearest_floor


class Ends(NamedTuple):
    starts: list[Tile]  # the tiles of one entrance
    goals: list[Tile]
    doubts: tuple[Doubt, ...] = ()
    by_default: bool = False  # nothing in the maze shows them
    doubted: tuple[Tile, ...] = ()  # the places that the doubts are about


def choose_ends(plan: FloorPlan, start: Tile | None = None, end: Tile | None = None) -> Ends:
    """Return the maze's ends. `start` and `end` override what it shows."""
    starts, goals = starts_and_goals(plan)
    start_tiles = [start] if start else _start_tiles(starts)
    goal_tiles = [end] if end else _goal_tiles(goals)
    if start_tiles and goal_tiles:
        return Ends(start_tiles, goal_tiles)
    shown = _complete_ends(plan.walls, [mark.tile for mark in starts], [mark.tile for mark in goals])
    if start in shown.goals or end in shown.starts:  # the user wants it walked the other way
        shown = shown._replace(starts=shown.goals[:1], goals=shown.starts)
    return shown._replace(starts=start_tiles or shown.starts, goals=goal_tiles or shown.goals)


def starts_and_goals(plan: FloorPlan) -> tuple[list[EndSymbol], list[EndSymbol]]:
    """Return the plan's marks in two lists: those for a start, and those for a finish."""
    start_marks = START_MARKS + STAR + ("2" if len({mark.letter for mark in plan.marks}) > 1 else "")
    starts = [mark for mark in plan.marks if mark.letter in start_marks]
    return starts, [mark for mark in plan.marks if mark.letter not in start_marks]


def _start_tiles(marks: list[EndSymbol]) -> list[Tile]:
    """Return the tile of the start mark, if any. Two starts are a ReadError."""
    if len(marks) > 1:
        raise ReadError(
            f"There are two starts, {marks[0].spot.character!r} at {marks[0].spot} and "
            f"{marks[1].spot.character!r} at {marks[1].spot}; keep one."
        )
    return [mark.tile for mark in marks]


def _goal_tiles(marks: list[EndSymbol]) -> list[Tile]:
    """Return the tiles of the finish marks. Two different letters are a ReadError."""
    for mark in marks:
        if mark.letter.upper() != marks[0].letter.upper():
            raise ReadError(
                f"There are two kinds of finish, {marks[0].spot.character!r} at {marks[0].spot} and "
                f"{mark.spot.character!r} at {mark.spot}; keep one, or use one letter for all."
            )
    return [mark.tile for mark in marks]


def _complete_ends(walls: Mask, starts: list[Tile], goals: list[Tile]) -> Ends:
    """Return the ends, with those that are not marked chosen."""
    height, width = walls.shape
    marked = {*starts, *goals}
    gaps = openings(walls) if has_border(walls) else []
    gaps = _entrance_first([gap for gap in gaps if marked.isdisjoint(gap)], walls)
    open_corners = not walls[0, 0] and not walls[-1, -1]

    if starts and gaps:
        return Ends(starts, [tile for gap in gaps for tile in gap])
    if goals and gaps:
        return _doubt_spare_openings(gaps, Ends(gaps[0], goals), needed=1)
    if len(gaps) >= 2 and not open_corners:
        way_out = min(gaps[1:], key=lambda gap: min(math.dist(tile, (height - 1, width - 1)) for tile in gap))
        return _doubt_spare_openings(gaps, Ends(gaps[0], way_out), needed=2)

    corners = [nearest_floor(walls, (0, 0)), nearest_floor(walls, (width - 1, height - 1))]
    if not marked and (open_corners or not gaps):
        sure = open_corners or has_border(walls)
        doubts = () if sure else (Doubt(Concern.NO_BORDER),)
        return Ends(corners[:1], corners[1:], doubts, by_default=True, doubted=() if sure else tuple(corners))

    known = starts or goals or gaps[0]
    far = max(corners, key=lambda corner: abs(corner[0] - known[0][0]) + abs(corner[1] - known[0][1]))
    ends = Ends([far], goals) if goals and not starts else Ends(known, [far])
    return ends._replace(doubts=(Doubt(Concern.ONE_END),), doubted=(far,))


def _entrance_first(gaps: list[list[Tile]], walls: Mask) -> list[list[Tile]]:
    """Return the openings, entrance first: the left of a left and a right, or else the nearest top left."""
    columns = {col for gap in gaps for _, col in gap}
    if columns == {0, walls.shape[1] - 1}:
        return sorted(gaps, key=lambda gap: gap[0][::-1])
    return sorted(gaps, key=lambda gap: min((row**2 + col**2, row) for row, col in gap))


def _doubt_spare_openings(gaps: list[list[Tile]], ends: Ends, needed: int) -> Ends:
    """Return the ends, with a doubt if there were more openings than were needed."""
    if len(gaps) <= needed:
        return ends
    start, goal = ("{1},{0}".format(*tiles[0]) for tiles in (ends.starts, ends.goals))
    doubt = Doubt(Concern.MANY_OPENINGS, details=(str(len(gaps)), start, goal))
    return ends._replace(doubts=(doubt,), doubted=tuple(gap[0] for gap in gaps))
