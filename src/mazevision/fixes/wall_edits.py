"""A user's walls and passages, put into a reading. A tap changes one place, a stroke all along it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from mazevision.fixes.blocking import GRAZE, is_tap, with_similar_walls, with_wall
from mazevision.fixes.opening import open_at_tap
from mazevision.fixes.passages import with_passage
from mazevision.maze.doubts import Concern, Doubt
from mazevision.maze.fixes import SAME_PLACE, WallFix
from mazevision.maze.graph import Points
from mazevision.maze.polylines import densify, distance_to_line
from mazevision.maze.scene import NEAR, Reading


class Edited(NamedTuple):
    """A maze after a user's walls and passages. The nodes that it had keep their numbers."""

    reading: Reading
    passages_only: Reading  # so that the walls move no end
    entrances: list[int]  # the nodes at which a tap opened the outer wall
    doubts: list[Doubt]  # where a fix could not be made


def apply_wall_edits(maze: Reading, fixes: Sequence[WallFix]) -> Edited:
    """Return the maze with each fix made in turn, so that of two at one place the later wins."""
    if not fixes:
        return Edited(maze, maze, [], [])
    lines = [np.array(fix.line, float) for fix in fixes]
    strokes = [line for line, fix in zip(lines, fixes, strict=True) if fix.is_wall and len(line) > 1]
    reading, entrances, doubts = with_similar_walls(maze, strokes), [], []
    for line, fix in zip(lines, fixes, strict=True):
        before = reading
        if not any(map(reading.is_near, densify(line, maze.pitch))):
            doubts.append(Doubt(Concern.FAR_FIX, fix.line[0]))
        elif fix.is_wall:
            reading = with_wall(reading, line)
        elif not is_tap(maze, line):
            reading = with_passage(reading, line)
        elif tapped := open_at_tap(reading, line[0], maze.blocked):
            reading = tapped
            entrances += [each.node for each in reading.candidates[len(before.candidates) :]]
        else:
            doubts.append(Doubt(Concern.NOT_OPENED, fix.line[0]))
        reading = _without_dissents_at(reading, line)
    as_read = np.pad(maze.blocked, (0, len(reading.edges) - len(maze.edges)))
    opened = replace(reading, blocked=np.minimum(reading.blocked, as_read))
    return Edited(_with_walls_restored(reading, fixes), opened, entrances, doubts)


def _with_walls_restored(reading: Reading, fixes: Sequence[WallFix]) -> Reading:
    """Return the reading with the user's walls put back where a later passage only ran near them."""
    passages: list[Points] = []
    for fix in reversed(fixes):
        line = np.array(fix.line, float)
        if not fix.is_wall:
            passages.append(line)
        elif passages:
            points = densify(line, GRAZE * reading.pitch)
            distances = np.min([distance_to_line(points, passage) for passage in passages], axis=0)
            if distances.min() > SAME_PLACE * reading.corridor_width:
                reading = with_wall(reading, line)
    return reading


def _without_dissents_at(reading: Reading, line: Points) -> Reading:
    """Return the reading less other looks' dissents about the walls near a line that the user has fixed."""
    reach = reading.tolerance(*NEAR)
    kept = tuple(
        each
        for each in reading.dissents
        if each.kind == "other end" or distance_to_line(each.place[None], line)[0] > reach
    )
    return reading if len(kept) == len(reading.dissents) else replace(reading, dissents=kept)
