"""From a scene and a user's fixes to the answers. Nothing here sees a pixel."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from mazevision.decide.answer import to_answer
from mazevision.decide.choice import choose, reranked
from mazevision.decide.ends import ranked
from mazevision.decide.jumps import as_floors
from mazevision.decide.looks import best_look
from mazevision.decide.puzzles import floors_among, without_tokens_as_ends
from mazevision.decide.rules import apply_rules
from mazevision.decide.verdict import Verdict, maze_chance
from mazevision.fixes.wall_edits import apply_wall_edits
from mazevision.maze.fixes import NO_FIXES, Fixes, WallFix
from mazevision.maze.graph import Point, Points, box_of, boxes_meet
from mazevision.maze.scene import SOLID, VAGUE, Judge, Reading, Scene
from mazevision.maze.solution import SOLVED, PageAnswers

SETTLED = 0.92  # the confidence at which a closer look would be a waste
SPARE_PEAK = 0.25  # the network's chance of an end that the route does not use, which is worth one too
MAYBE_A_MAZE = 0.25  # the chance of it, from which it is reported as not read; from a half it is answered
DENIED = "You have said that what was found on this page is not a maze."


def decide(scene: Scene, fixes: Fixes = NO_FIXES) -> PageAnswers:
    """Return an answer for each maze of the scene, in reading order."""
    scene = _with_floors_joined(scene, fixes)
    rankings = {reading: without_tokens_as_ends(ranked(reading)) for reading in scene.readings}
    chances = {reading: maze_chance(ranking) for reading, ranking in rankings.items()}
    mazes = _distinct([each for each in scene.readings if chances[each] > 0.5])
    chances |= {each: 0 for each in scene.readings if mazes and _is_incidental(each, chances[each], mazes[0])}
    mazes = _with_pointed([each for each in mazes if chances[each]], scene, fixes)
    maybe = [each for each in scene.readings if each in mazes or chances[each] > MAYBE_A_MAZE]
    denied = [each for point in fixes.no_mazes for each in _found_at(maybe, np.array(point))]

    answers, answered = [], []
    for maze in _in_reading_order([maze for maze in mazes if maze not in denied]):
        own = _fixes_of(maze, mazes, fixes)
        edited = apply_wall_edits(rankings[maze].reading, own.walls)
        ranking = reranked(rankings[maze], edited.opened, edited.ways_in)
        if choice := choose(
            edited.reading, ranking, [*map(np.array, own.starts)], [*map(np.array, own.ends)]
        ):
            ruled = apply_rules(choice, own)
            answers.append(to_answer(Verdict(ruled.choice), (*edited.doubts, *ruled.doubts), ruled.others))
            answered.append(ruled.choice.reading)
    places = (_unanswered(each, answered) for each in maybe if each not in denied and each not in mazes)
    unread = tuple(place for place in places if place)
    remark = None if answers else DENIED if denied else scene.remark
    return PageAnswers(tuple(answers), remark, unread, tuple(answered))


def points_elsewhere(scene: Scene, fixes: Fixes) -> bool:
    """Return whether the fixes point where the scene has no maze. An end may lie before a way into one."""
    if scene.strays(Fixes(mazes=fixes.mazes)):
        return True
    strays = [scene.strays(Fixes(starts=own)) for own in (fixes.starts, fixes.ends)]
    mazes = list(filter(is_maze, scene.readings)) if any(strays) else []
    starts, ends = ({_door_at(mazes, point) for point in points} for points in strays)
    return None in starts | ends or bool(starts & ends)


def is_maze(reading: Reading) -> bool:
    return maze_chance(ranked(reading)) > 0.5


def is_settled(reading: Reading) -> bool:
    """Return whether a closer look would be a waste: the route is beyond doubt, or it is plainly no maze."""
    ranking = ranked(reading)
    if maze_chance(ranking) < 1 - SETTLED:
        return reading.quality.seen_maze is not None
    if reading.quality.vagueness > VAGUE or (
        reading.quality.seen_maze and reading.reachable_fraction < SOLID
    ):
        return False
    if reading.quality.seen_maze and ranking.pairs and ranking.best.features["peak passed over"] > SPARE_PEAK:
        return False
    choice = choose(reading, ranking)
    return bool(choice and len(choice.route.nodes) and Verdict(choice).confidence >= SETTLED)


JUDGE = Judge(is_maze, is_settled, best_look)


def _with_pointed(mazes: list[Reading], scene: Scene, fixes: Fixes) -> list[Reading]:
    """Return the mazes and each reading that the user points into. On a page with none, two ends will do."""
    pointed = [*fixes.mazes, *(() if mazes else fixes.starts[-1:] if fixes.ends else ())]
    for point in map(np.array, (*pointed, *fixes.starts, *fixes.ends)) if scene.readings else ():
        reading, is_pointed = _nearest(scene.readings, point), tuple(point) in pointed
        is_at_a_maze = not is_pointed and any(maze.is_near(point) for maze in mazes)
        if reading not in mazes and not is_at_a_maze and (reading.holds(point) or (is_pointed and not mazes)):
            mazes = [*mazes, reading]
    return mazes


def _door_at(mazes: Sequence[Reading], point: Points) -> tuple[Reading, int] | None:
    door = (maze := _nearest(mazes, point)).door_at(point) if mazes else None
    return None if door is None else (maze, door)


def _found_at(readings: Sequence[Reading], point: Points) -> list[Reading]:
    """Return the reading that a point is at or amid, with its repeats."""
    near = [
        each
        for each in readings
        if each.is_near(point) or ((each.box[0] < point) & (point < each.box[1])).all()
    ]
    meant = _nearest(near, point) if near else None
    return [each for each in readings if meant and (each is meant or meant.covers(each.points))]


def _distinct(mazes: list[Reading]) -> list[Reading]:
    """Return the mazes, largest first, without repeats: a scrap beside a maze can grow into that maze."""
    kept: list[Reading] = []
    boxes = {maze: box_of(maze.box) for maze in mazes}
    for maze in sorted(mazes, key=lambda maze: -maze.cells * maze.pitch**2):
        if not any(boxes_meet(boxes[other], boxes[maze]) and _is_part_of(maze, other) for other in kept):
            kept.append(maze)
    return kept


def _is_part_of(reading: Reading, whole: Reading) -> bool:
    """Return whether it lies on the same floor, or is a scrap amid it that was read at another pitch."""
    is_within = (reading.box[0] > whole.box[0] - whole.pitch).all() and (
        reading.box[1] < whole.box[1] + whole.pitch
    ).all()
    return whole.covers(reading.points) or bool(
        is_within and whole.distances(reading.box.mean(axis=0)).min() < 0
    )


def _is_incidental(reading: Reading, chance: float, largest: Reading) -> bool:
    """Return whether it is a face, a margin or a thumbnail of the answer, beside the page's main maze."""
    is_miniature = 0.5 < reading.cells / largest.cells < 2 and 3 * reading.pitch < largest.pitch
    is_lesser = 2 * reading.cells * reading.pitch**2 < largest.cells * largest.pitch**2
    return is_miniature or (is_lesser and chance < SOLVED)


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


def _with_floors_joined(scene: Scene, fixes: Fixes) -> Scene:
    """Return the scene with one reading for the mazes that stairs join, or the user's links."""
    if len(scene.readings) < 2:
        return scene

    def joined(readings: tuple[Reading, ...], floors: Sequence[Reading]) -> tuple[Reading, ...]:
        if len(set(floors)) < 2:
            return readings
        return (as_floors(floors), *(each for each in readings if each not in floors))

    readings = joined(scene.readings, [] if fixes.rules[-1:] == ("none",) else floors_among(scene.readings))
    for link in fixes.links:
        readings = joined(readings, [_nearest(readings, np.array(point)) for point in link])
    return replace(scene, readings=readings)


def _fixes_of(maze: Reading, mazes: Sequence[Reading], fixes: Fixes) -> Fixes:
    """Return those that go to this one of the mazes."""

    def is_own(point: Point) -> bool:
        return _nearest(mazes, np.array(point)) is maze

    return replace(
        fixes,
        starts=tuple(filter(is_own, fixes.starts)),
        ends=tuple(filter(is_own, fixes.ends)),
        walls=tuple(fix for fix in fixes.walls if maze in _touched(mazes, fix)),
        vias=tuple(filter(is_own, fixes.vias)),
        links=tuple(link for link in fixes.links if is_own(link[0])),
        one_ways=tuple(way for way in fixes.one_ways if is_own(way[0])),
        rules=fixes.rules if maze.tokens or not any(each.tokens for each in mazes) else (),
    )


def _touched(mazes: Sequence[Reading], fix: WallFix) -> list[Reading]:
    """Return the maze nearest to the middle of a fix, and any other that a wall is drawn into."""
    line = np.array(fix.line)
    crossed = [maze for maze in mazes if fix.is_wall and len(mazes) > 1 and any(map(maze.holds, line))]
    return [_nearest(mazes, line[len(line) // 2]), *crossed]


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
