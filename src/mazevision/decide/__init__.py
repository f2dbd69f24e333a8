"""From a scene and a user's fixes to the answers. Nothing here sees a pixel.

For each reading, `ends` ranks the pairs of ends, `choice` takes one, `rules` adds the puzzle's rules, `route`
searches, `risks` and `verdict` give the confidence, and `answer` makes the record.
"""

import logging
from collections.abc import Sequence

import numpy as np

from mazevision.decide.answer import to_answer
from mazevision.decide.choice import choose_ends, ranking_after_edits
from mazevision.decide.ends import rank_ends
from mazevision.decide.jumps import join_floors
from mazevision.decide.looks import best_look
from mazevision.decide.puzzles import floors_among, rank_ends_without_tokens
from mazevision.decide.rules import apply_rules
from mazevision.decide.verdict import SETTLED, Verdict, maze_probability
from mazevision.fixes.wall_edits import apply_wall_edits
from mazevision.maze.fixes import NO_FIXES, Fixes, WallFix
from mazevision.maze.graph import Point, Points, as_points, box_of, boxes_meet
from mazevision.maze.scene import BLOCKED, CLEAR, SOLID, VAGUE, Judge, Reading, Scene
from mazevision.maze.solution import SOLVED, PageAnswers

logger = logging.getLogger(__name__)

PLAUSIBLE = 0.25  # the probability from which an unanswered maze, or an unused end, cannot be ignored
DENIED = "You have said that what was found on this page is not a maze."


def decide(scene: Scene, fixes: Fixes = NO_FIXES) -> PageAnswers:
    """Return an answer for each maze of the scene, in reading order."""
    readings = _with_floors_joined(scene.readings, fixes)
    rankings = {each: rank_ends_without_tokens(each) for each in readings}
    probability = {each: maze_probability(rankings[each]) for each in readings}
    mazes = _without_duplicates([each for each in readings if probability[each] > 0.5])
    ignored = {each for each in readings if mazes and _is_incidental(each, probability[each], mazes[0])}
    mazes = _with_pointed_readings([each for each in mazes if each not in ignored], readings, fixes)
    plausible = [each for each in readings if probability[each] > PLAUSIBLE and each not in ignored]
    shown = [each for each in readings if each in mazes or each in plausible]
    denied = [each for point in fixes.no_mazes for each in _readings_at(shown, np.array(point))]
    for each in readings:
        outcome = "taken for a maze" if each in mazes and each not in denied else "left out"
        logger.info("The reading at %d,%d is %s (probability %.2f)", *each.middle, outcome, probability[each])

    answers, answered = [], []
    for maze in _in_reading_order([maze for maze in mazes if maze not in denied]):
        own = _fixes_for(maze, mazes, fixes)
        edited = apply_wall_edits(rankings[maze].reading, own.walls)
        ranking = ranking_after_edits(rankings[maze], edited.passages_only, edited.entrances)
        if choice := choose_ends(edited.reading, ranking, own.starts, own.ends):
            choice, doubts, other_rules = apply_rules(choice, own)
            answers.append(to_answer(Verdict(choice), (*edited.doubts, *doubts), other_rules))
            answered.append(choice.reading)
    unread = (_unanswered_part(each, answered) for each in shown if each not in (*denied, *mazes))
    remark = None if answers else DENIED if denied else scene.remark
    return PageAnswers(tuple(answers), remark, tuple(filter(None, unread)), tuple(answered))


def points_elsewhere(scene: Scene, fixes: Fixes) -> bool:
    """Return whether the fixes point where the scene has no maze. An end may lie before a maze's entrance."""
    if scene.points_off_mazes(Fixes(mazes=fixes.mazes)):
        return True
    outside = [scene.points_off_mazes(Fixes(starts=own)) for own in (fixes.starts, fixes.ends)]
    mazes = list(filter(is_maze, scene.readings)) if any(outside) else []
    starts, ends = ({_maze_and_entrance_near(mazes, point) for point in points} for points in outside)
    return None in starts | ends or bool(starts & ends)


def is_maze(reading: Reading) -> bool:
    return maze_probability(rank_ends(reading)) > 0.5


def is_settled(reading: Reading) -> bool:
    """Return whether a closer look would be a waste: the route is beyond doubt, or there is no maze."""
    ranking, quality = rank_ends(reading), reading.quality
    if maze_probability(ranking) < 1 - SETTLED:
        return quality.seen_maze is not None
    if quality.vagueness > VAGUE or not ranking.pairs:
        return False
    has_unused_end = ranking.best.features["peak passed over"] > PLAUSIBLE
    if quality.seen_maze and (reading.reachable_fraction < SOLID or has_unused_end):
        return False
    choice = choose_ends(reading, ranking)
    if not (choice and choice.route.exists):
        return False
    if quality.seen_maze:
        is_clear = choice.route.weakest_passage[0] < BLOCKED - CLEAR
    else:  # the ink alone cannot tell a mark outside the wall from a button or a logo
        is_clear = not any(end.cues.on_closed_border for end in (choice.start, choice.end))
    return is_clear and Verdict(choice).confidence >= SETTLED


JUDGE = Judge(is_maze, is_settled, best_look)


def _with_pointed_readings(mazes: list[Reading], readings: Sequence[Reading], fixes: Fixes) -> list[Reading]:
    """Return the mazes, and each other reading in which the user has put an end or said there is a maze."""
    pointed = fixes.mazes
    if not mazes and fixes.ends:  # two ends say as much as pointing at the maze
        pointed += fixes.starts[-1:]
    for point in map(np.array, (*pointed, *fixes.starts, *fixes.ends)) if readings else ():
        reading, is_pointed = _nearest_reading(readings, point), tuple(point) in pointed
        is_at_a_maze = not is_pointed and any(maze.is_near(point) for maze in mazes)
        if reading not in mazes and not is_at_a_maze and (reading.holds(point) or (is_pointed and not mazes)):
            mazes = [*mazes, reading]
    return mazes


def _maze_and_entrance_near(mazes: Sequence[Reading], point: Points) -> tuple[Reading, int] | None:
    node = (maze := _nearest_reading(mazes, point)).entrance_near(point) if mazes else None
    return None if node is None else (maze, node)


def _readings_at(readings: Sequence[Reading], point: Points) -> list[Reading]:
    """Return the reading that lies at or round a point, and any others of the same floor."""
    near = [each for each in readings if each.is_near(point) or each.in_box(point)]
    meant = _nearest_reading(near, point) if near else None
    return [each for each in readings if meant and (each is meant or meant.covers(each.points))]


def _without_duplicates(mazes: list[Reading]) -> list[Reading]:
    """Return the mazes, largest first, less each that is only a part of a larger one, read again."""
    kept: list[Reading] = []
    boxes = {maze: box_of(maze.box) for maze in mazes}
    for maze in sorted(mazes, key=lambda maze: -maze.area):
        if not any(boxes_meet(boxes[other], boxes[maze]) and _is_part_of(maze, other) for other in kept):
            kept.append(maze)
    return kept


def _is_part_of(reading: Reading, whole: Reading) -> bool:
    """Return whether the reading lies on the floor of `whole`, or is a scrap in its box that adjoins that."""
    if whole.covers(reading.points):
        return True
    if not whole.in_box(reading.box, whole.pitch).all():
        return False
    return any(map(whole.holds, (reading.middle, *reading.points[reading.openings])))


def _is_incidental(reading: Reading, probability: float, largest: Reading) -> bool:
    """Return whether the reading is only a face, a margin or a thumbnail beside the page's largest maze."""
    is_thumbnail = 0.5 < reading.cells / largest.cells < 2 and 3 * reading.pitch < largest.pitch
    return is_thumbnail or (2 * reading.area < largest.area and probability < SOLVED)


def _unanswered_part(reading: Reading, answered: Sequence[Reading]) -> Point | None:
    """Return the middle of the reading's nodes outside every answered maze; None if they are few."""
    points = reading.points
    for other in answered:
        points = points[~other.in_box(points, other.pitch)]
    return None if 3 * len(points) < len(reading.points) else as_points(points.mean(axis=0)[None])[0]


def _with_floors_joined(readings: Sequence[Reading], fixes: Fixes) -> Sequence[Reading]:
    """Return the readings, with one in place of the several that stairs or the user's links join."""

    def join(floors: Sequence[Reading]) -> Sequence[Reading]:
        others = [each for each in readings if each not in floors]
        return [join_floors(floors), *others] if len(set(floors)) > 1 else readings

    if fixes.rules[-1:] != ("none",):
        readings = join(floors_among(readings))
    for link in fixes.links if readings else ():
        readings = join([_nearest_reading(readings, np.array(point)) for point in link])
    return readings


def _fixes_for(maze: Reading, mazes: Sequence[Reading], fixes: Fixes) -> Fixes:
    """Return the fixes that belong to one of a page's mazes: those to which it is the nearest."""

    def is_own(point: Point) -> bool:
        return _nearest_reading(mazes, np.array(point)) is maze

    def is_own_wall(fix: WallFix) -> bool:
        is_drawn_into = fix.is_wall and len(mazes) > 1 and any(map(maze.holds, np.array(fix.line)))
        return is_drawn_into or is_own(fix.line[len(fix.line) // 2])

    return Fixes(
        starts=tuple(filter(is_own, fixes.starts)),
        ends=tuple(filter(is_own, fixes.ends)),
        walls=tuple(filter(is_own_wall, fixes.walls)),
        vias=tuple(filter(is_own, fixes.vias)),
        links=tuple(link for link in fixes.links if is_own(link[0])),
        one_ways=tuple(way for way in fixes.one_ways if is_own(way[0])),
        rules=fixes.rules if maze.tokens or not any(each.tokens for each in mazes) else (),
    )


def _nearest_reading(readings: Sequence[Reading], point: Points) -> Reading:
    return readings[0] if len(readings) == 1 else min(readings, key=lambda each: each.distances(point).min())


def _in_reading_order(mazes: Sequence[Reading]) -> list[Reading]:
    """Return the mazes row by row, each row from left to right."""
    left, ordered = sorted(mazes, key=lambda maze: maze.box[0, 1]), []
    while left:
        row = [maze for maze in left if maze.middle[1] <= left[0].box[1, 1]]
        ordered += sorted(row, key=lambda maze: maze.middle[0])
        left = [maze for maze in left if maze not in row]
    return ordered
