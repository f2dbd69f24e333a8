"""A page's answers, as JSON for the browser."""

import json
import zlib
from collections.abc import Iterator
from typing import Any

import cv2
import numpy as np
from numpy.typing import ArrayLike

from mazevision.errors import UsageError
from mazevision.fixes.confirming import UNREAD, dismissals_of
from mazevision.formats.saved_fixes import Record
from mazevision.maze.doubts import Concern
from mazevision.maze.fixes import Dismissal
from mazevision.maze.graph import Point
from mazevision.maze.solution import Answer, PageAnswers
from mazevision.play.boards import crop_box
from mazevision.play.rules import HINT_STEPS, Direction, move_table, search_towards
from mazevision.play.stops import make_play_map
from mazevision.web.wording import with_buttons

WORST_FIRST = ("no-route", "unsure", "solved")
UNREAD_WORDS = "Something here looks like a maze, but could not be read.", "If it is one, tap it with “Maze”."
UNMADE_FIXES = (Concern.FAR_FIX, Concern.WALLED_END, Concern.NOT_OPENED, Concern.NO_PASSAGE, Concern.NO_WAY)
DOUBTS_OF_ENDS = (Concern.OTHER_END, Concern.GUESSED_END, Concern.OUTER_WALL)  # settled by giving the ends
TOLERANCE = 0.03  # of a corridor's width: how far a simplified line may stray
MOST_STOPS = 400_000  # a 300 x 300 text maze has 180,000


def answers_record(found: PageAnswers, size: tuple[int, int]) -> Record:
    statuses = {answer.solution.status for answer in found.answers}
    if found.unread:
        statuses.add("unsure")
    doubts = [doubt for answer in found.answers for doubt in _doubt_records(answer)]
    doubts += [_doubt_record(Dismissal(UNREAD, place), *UNREAD_WORDS, place) for place in found.unread]
    record = {
        "status": min(statuses, key=WORST_FIRST.index, default="no-maze"),
        "message": None if found.answers else with_buttons(found.remark or ""),
        "mazes": [_maze_record(answer, size) for answer in found.answers],
        "doubts": doubts,
    }
    return record | {"seen": checksum(record)}


def checksum(value: object) -> int:
    """Return a CRC of a value's JSON, by which the browser says which answer it has shown."""
    return zlib.crc32(json.dumps(value).encode())


def play_map_record(answer: Answer) -> Record:
    """Return a maze's stops and its table of moves, for the browser, with the stops numbered afresh."""
    if len(answer.graph.points) > MOST_STOPS:
        raise UsageError("This maze is too large to play in a browser. Try 'mazevision play'.")
    play_map = make_play_map(answer)
    table, goals = move_table(play_map), play_map.rules.stops
    stops = np.union1d(play_map.graph.edges, [play_map.start, *play_map.finishes])

    def renumber(nodes: ArrayLike) -> Any:
        return np.where(np.less(nodes, 0), -1, stops.searchsorted(nodes)).tolist()

    return {
        "width": float(answer.corridor_width),
        "points": _rounded(play_map.graph.points[stops]),
        "keys": [key.name for key in Direction],
        "moves": list(zip(renumber(table[:, 0]), *table.T[1:3].tolist(), renumber(table[:, 3]), strict=True)),
        "start": renumber(play_map.start),
        "finishes": renumber(play_map.finishes),
        "goals": renumber(goals),
        "areGoalsInOrder": play_map.rules.is_ordered,
        "towards": {
            renumber(goal): renumber(search_towards(play_map, table, goal).parents[stops])
            for goal in (*goals, play_map.finishes[0])
        },
        "tunnelOf": play_map.tunnel_of[stops].tolist(),
        "waysOut": {renumber(stop): renumber(way) for stop, way in play_map.ways_out.items()},
        "hintSteps": HINT_STEPS,
    }


def _maze_record(answer: Answer, size: tuple[int, int]) -> Record:
    solution = answer.solution
    lines = [*(answer.stretches or [solution.path]), *solution.other_paths]
    return {
        "hasDoubtedEnds": any(doubt.concern in DOUBTS_OF_ENDS for doubt in answer.doubts),
        "box": crop_box(answer, size),
        "core": _rounded([*answer.graph.points.min(axis=0), *np.ptp(answer.graph.points, axis=0)]),
        "start": _rounded(solution.start),
        "end": _rounded(solution.end),
        "lines": [_simplify_line(line, TOLERANCE * answer.corridor_width) for line in lines if len(line) > 1],
        "jumps": [_rounded(solution.path[at - 1 : at + 1]) for at in solution.jumps],
        "otherRules": answer.other_rules,
        "blockedAt": solution.blocked_at,
        "width": float(answer.corridor_width),
        "grid": solution.grid and [int(solution.grid.rows), int(solution.grid.cols)],
    }


def _doubt_records(answer: Answer) -> Iterator[Record]:
    for doubt, dismissal in zip(answer.doubts, dismissals_of(answer), strict=True):
        record = _doubt_record(dismissal, doubt.finding("here"), doubt.advice(), doubt.place)
        yield record | {"isOfFix": doubt.concern in UNMADE_FIXES}


def _doubt_record(dismissal: Dismissal, caption: str, remedy: str, place: Point | None) -> Record:
    return {
        "caption": with_buttons(caption),
        "remedy": with_buttons(remedy),
        "place": place and _rounded(place),
        "dismissal": dismissal._asdict(),
    }


def _simplify_line(line: ArrayLike, tolerance: float) -> Any:
    return _rounded(cv2.approxPolyDP(np.asarray(line, np.float32), tolerance, closed=False).reshape(-1, 2))


def _rounded(points: ArrayLike) -> Any:
    """Return the coordinates as nested lists, to one decimal place."""
    return np.asarray(points, float).round(1).tolist()
