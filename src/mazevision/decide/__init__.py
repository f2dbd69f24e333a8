"""From a scene and a user's fixes to the answers. Nothing here sees a pixel."""

from collections.abc import Sequence

import numpy as np

from mazevision.decide.answer import to_answer
from mazevision.decide.choice import choose
from mazevision.decide.ends import ranked
from mazevision.decide.fixing import fixed
from mazevision.decide.verdict import Verdict, maze_chance
from mazevision.maze.fixes import NO_FIXES, Fixes
from mazevision.maze.graph import Point, Points
from mazevision.maze.scene import Reading, Scene
from mazevision.maze.solution import PageAnswers

SETTLED = 0.95  # the confidence at which a closer look would be a waste
MAYBE_A_MAZE = 0.25  # the chance of it, from which it is reported as not read; from a half it is answered


def decide(scene: Scene, fixes: Fixes = NO_FIXES) -> PageAnswers:
    """Return an answer for each maze of the scene, in reading order."""
    rankings = {reading: ranked(reading) for reading in scene.readings}
    chances = {reading: maze_chance(ranking) for reading, ranking in rankings.items()}
    mazes = _distinct([reading for reading in scene.readings if chances[reading] > 0.5])
    # A point within any reading is the user's word that it is a maze; two ends on a page with none are too.
    pointed = [*fixes.mazes, *(() if mazes else fixes.starts[-1:] if fixes.ends else ())]
    for point in map(np.array, (*pointed, *fixes.starts, *fixes.ends)) if scene.readings else ():
        reading, is_pointed = _nearest(scene.readings, point), tuple(point) in pointed
        is_at_a_maze = not is_pointed and any(maze.is_near(point) for maze in mazes)
        if reading not in mazes and not is_at_a_maze and (reading.holds(point) or (is_pointed and not mazes)):
            mazes.append(reading)

    verdicts = []
    for maze in _in_reading_order(mazes):
        starts, ends, opened, blocked = (
            [np.array(point) for point in points if _nearest(mazes, np.array(point)) is maze]
            for points in (fixes.starts, fixes.ends, fixes.opened, fixes.blocked)
        )
        reading, ranking = fixed(maze, opened, blocked), rankings[maze]
        if reading.candidates != maze.candidates:  # the user has made an opening
            ranking = ranked(fixed(maze, opened, []))
        if choice := choose(reading, ranking, *(points[-1] if points else None for points in (starts, ends))):
            verdicts.append(Verdict(choice))
    answered = tuple(verdict.choice.reading for verdict in verdicts)
    places = (_unanswered(each, answered) for each in scene.readings if chances[each] > MAYBE_A_MAZE)
    unread = tuple(place for place in places if place)
    return PageAnswers(tuple(map(to_answer, verdicts)), None if verdicts else scene.remark, unread, answered)


def is_maze(reading: Reading) -> bool:
    return maze_chance(ranked(reading)) > 0.5


def is_settled(reading: Reading) -> bool:
    """Return whether a closer look would be a waste: the route is beyond doubt, or this is plainly no maze."""
    ranking = ranked(reading)
    if maze_chance(ranking) < 1 - SETTLED:
        return reading.quality.seen_maze is not None
    choice = choose(reading, ranking)
    return bool(choice and len(choice.route.nodes) and Verdict(choice).confidence >= SETTLED)


def _distinct(mazes: list[Reading]) -> list[Reading]:
    """Return the mazes without repeats: a scrap beside a maze can grow into the maze itself."""
    kept: list[Reading] = []
    for maze in sorted(mazes, key=lambda maze: -maze.cells * maze.pitch**2):
        if not any(other.covers(maze.points) for other in kept):
            kept.append(maze)
    return kept


def _unanswered(reading: Reading, answered: Sequence[Reading]) -> Point | None:
    """Return the middle of what lies outside every answered maze, unless that is little of it."""
    points = reading.points
    for other in answered:
        points = points[
            ((points < other.box[0] - other.pitch) | (points > other.box[1] + other.pitch)).any(axis=1)
        ]
    if 3 * len(points) < len(reading.points):
        return None
    x, y = points.mean(axis=0).astype(float).round(1).tolist()
    return x, y


def _nearest(readings: Sequence[Reading], point: Points) -> Reading:
    return readings[0] if len(readings) == 1 else min(readings, key=lambda each: each.distances(point).min())


def _in_reading_order(mazes: Sequence[Reading]) -> list[Reading]:
    """Return them row by row; a maze is in a row if its middle is above the bottom of the row's highest."""
    left, ordered = sorted(mazes, key=lambda maze: maze.box[0, 1]), []
    while left:
        row = [maze for maze in left if maze.box[:, 1].mean() <= left[0].box[1, 1]]
        ordered += sorted(row, key=lambda maze: maze.box[:, 0].mean())
        left = [maze for maze in left if maze not in row]
    return ordered
