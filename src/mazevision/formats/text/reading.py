"""From the bytes of a text maze to its answer."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from mazevision.errors import ReadError, UsageError
from mazevision.formats import suffixes
from mazevision.formats.source import NotAPageError, Source
from mazevision.formats.text.dialects import read_plan
from mazevision.formats.text.ends import Ends, choose_ends
from mazevision.formats.text.lines import TextLine
from mazevision.formats.text.locating import NoMazeError
from mazevision.formats.text.plan import FloorPlan
from mazevision.maze.doubts import Concern, Doubt
from mazevision.maze.fixes import Fixes, WallFix
from mazevision.maze.graph import Mask
from mazevision.maze.polylines import densify
from mazevision.maze.solution import Answer, Tile
from mazevision.maze.tiles import nearest_floor, solve_tiles

_PAIR = re.compile(r"(\d{1,9})[\s,;]+(\d{1,9})")


class TextScene(NamedTuple):
    """What was read from a text maze, before its ends are chosen."""

    plan: FloorPlan
    header: Sequence[TextLine]  # the lines above the maze

    @property
    def size(self) -> tuple[int, int]:
        """The width and height in tiles."""
        return self.plan.walls.shape[1], self.plan.walls.shape[0]

    @property
    def nbytes(self) -> int:
        return self.plan.walls.nbytes

    def answer(self, fixes: Fixes) -> Answer:
        """Return the maze solved. Points are x, y in tiles, and the ends snap to the nearest floor."""
        plan = _apply_wall_fixes(self.plan, fixes.walls)
        start, end = (nearest_floor(plan.walls, at[-1]) if at else None for at in (fixes.starts, fixes.ends))
        # Blocking an entrance leaves no route. It does not make another place the entrance.
        unblocked = _apply_wall_fixes(self.plan, [fix for fix in fixes.walls if not fix.is_wall])
        ends = choose_ends(unblocked, start, end)
        if ends.starts[0] in ends.goals:
            fault = UsageError if start or end else ReadError
            raise fault("The start and the finish are the same tile; choose tiles that lie apart.")
        doubts = plan.doubts + ends.doubts + _header_doubts(self.header, ends)
        starts, goals = (_unblocked_tiles(tiles, plan.walls) for tiles in (ends.starts, ends.goals))
        answer = solve_tiles(plan.walls, starts, goals, doubts=doubts)
        return replace(answer, doubted_tiles=tuple((col, row) for row, col in ends.doubted))


def read_text_source(source: Source) -> TextScene:
    """Return the maze in a text file. Raises NotAPageError where it holds none."""
    try:
        return TextScene(*read_plan(source.read_bytes()))
    except NoMazeError as error:
        if isinstance(source.content, Path) and source.content.suffix.lower() in suffixes.PICTURES:
            raise ReadError("The file is text, not an image or a PDF. Download or save it again.") from error
        raise NotAPageError(str(error)) from error


def _apply_wall_fixes(plan: FloorPlan, fixes: Sequence[WallFix]) -> FloorPlan:
    walls = plan.walls.copy()
    right, bottom = walls.shape[1] - 1, walls.shape[0] - 1
    for is_wall, line in fixes:
        for x, y in line:
            if not (-0.5 <= x < right + 0.5 and -0.5 <= y < bottom + 0.5):
                raise UsageError(
                    f"The tile {x:g},{y:g} is outside the maze; give one from 0,0 to {right},{bottom}."
                )
        cols, rows = (densify(np.array(line), 0.5) + 0.5).astype(int).T
        walls[rows, cols] = is_wall
        if not is_wall:  # nobody walks from corner to corner, so a slanting passage needs steps
            walls[rows[:-1], cols[1:]] = False
    for (row, col), spot, _ in plan.marks:
        if walls[row, col]:
            raise UsageError(f"The tile {col},{row} holds the mark {spot.character!r}; block another one.")
    if walls.all():
        raise UsageError("Every tile of the maze is blocked; block fewer.")
    return plan._replace(walls=walls)


def _unblocked_tiles(end: list[Tile], walls: Mask) -> list[Tile]:
    """Return the end's tiles that are not blocked. If none is left, one stays as floor and is walled in."""
    if left := [tile for tile in end if not walls[tile]]:
        return left
    row, col = end[0]
    walls[max(row - 1, 0) : row + 2, col] = walls[row, max(col - 1, 0) : col + 2] = True
    walls[row, col] = False
    return end[:1]


def _header_doubts(header: Sequence[TextLine], ends: Ends) -> tuple[Doubt, ...]:
    """Return a doubt if the header may give other ends. Courses disagree on the order of its x and y."""
    pairs = [match for line in header if (match := _PAIR.fullmatch(line.source.strip()))]
    if not ends.by_default or len(pairs) < 3:
        return ()
    points = [(int(match[1]), int(match[2])) for match in pairs[1:3]]
    taken = [ends.starts[0], ends.goals[0]]
    if taken in (points, [point[::-1] for point in points]):
        return ()
    return (Doubt(Concern.HEADER_ENDS, details=tuple(f"{x},{y}" for x, y in points)),)
