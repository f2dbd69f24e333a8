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
from mazevision.maze.graph import Point, Search
from mazevision.maze.solution import Answer, PageAnswers
from mazevision.play.boards import crop_box
from mazevision.play.rules import HINT_STEPS, Direction, Walk, moves_on, search_towards
from mazevision.web.wording import with_buttons

WORST_FIRST = ("no-route", "unsure", "solved")
UNREAD_WORDS = "Something here looks like a maze, but could not be read.", "If it is one, tap it with “Maze”."
UNMADE_FIXES = (Concern.FAR_FIX, Concern.WALLED_END, Concern.NOT_OPENED, Concern.NO_PASSAGE, Concern.NO_WAY)
OF_ENDS = (Concern.OTHER_END, Concern.GUESSED_END, Concern.OUTER_WALL)  # settled by giving the ends
TOLERANCE = 0.03  # of a corridor's width: how far a simplified line may stray
MOST_STOPS = 400_000  # a 300 x 300 text maze has 180,000


def answers_record(found: PageAnswers, size: tuple[int, int]) -> Record:
    statuses = {answer.solution.status for answer in found.answers}
    if found.unread:
        statuses.add("unsure")
    doubts = [doubt for answer in found.answers for doubt in _doubts(answer)]
    doubts += [_doubt(Dismissal(UNREAD, place), *UNREAD_WORDS, place) for place in found.unread]
    record = {
        "status": min(statuses, key=WORST_FIRST.index, default="no-maze"),
        "message": None if found.answers else with_buttons(found.remark or ""),
        "mazes": [_maze_record(answer, size) for answer in found.answers],
        "doubts": doubts,
    }
    return record | {"seen": checksum(record)}


def checksum(value: object) -> int:
    """Return a number by which the browser says which answer it has shown."""
    return zlib.crc32(json.dumps(value).encode())


def play_map_record(answer: Answer) -> Record:
    """Return the part of a maze that a player can reach, with its stops numbered afresh."""
    if len(answer.graph.points) > MOST_STOPS:
        raise UsageError("This maze is too large to play in a browser. Try 'mazevision play'.")
    walk = Walk(answer)
    play_map = walk.play_map
    stops = np.union1d(play_map.graph.edges, [play_map.start, play_map.end])
    moves = moves_on(play_map)
    moves[:, ::2] = stops.searchsorted(moves[:, ::2])

    def towards(found: Search) -> Any:
        return np.where(found.parents[stops] < 0, -1, stops.searchsorted(found.parents[stops])).tolist()

    return {
        "width": float(answer.corridor_width),
        "points": _rounded(play_map.graph.points[stops]),
        "keys": [key.value for key in Direction],
        "moves": moves.tolist(),
        "start": int(stops.searchsorted(play_map.start)),
        "end": int(stops.searchsorted(play_map.end)),
        "towardsExit": towards(walk.from_exit),
        "goals": [
            {"stop": int(stops.searchsorted(goal)), "towards": towards(search_towards(play_map, goal))}
            for goal in play_map.rules.stops
        ],
        "areGoalsInOrder": play_map.rules.is_ordered,
        "tunnelOf": play_map.tunnel_of[stops].tolist(),
        "wayBack": stops.searchsorted(np.reshape([*play_map.way_back.items()], (-1, 2))).tolist(),
        "hintSteps": HINT_STEPS,
    }


def _maze_record(answer: Answer, size: tuple[int, int]) -> Record:
    solution = answer.solution
    lines = [*(answer.stretches or [solution.path]), *solution.other_paths]
    return {
        "hasDoubtedEnds": any(doubt.concern in OF_ENDS for doubt in answer.doubts),
        "box": crop_box(answer, size),
        "core": _rounded([*answer.graph.points.min(axis=0), *np.ptp(answer.graph.points, axis=0)]),
        "start": _rounded(solution.start),
        "end": _rounded(solution.end),
        "lines": [_simplified(line, TOLERANCE * answer.corridor_width) for line in lines if len(line) > 1],
        "jumps": [_rounded(solution.path[at - 1 : at + 1]) for at in solution.jumps],
        "otherRules": answer.other_rules,
        "blockedAt": solution.blocked_at,
        "width": float(answer.corridor_width),
        "grid": solution.grid and [int(solution.grid.rows), int(solution.grid.cols)],
    }


def _doubts(answer: Answer) -> Iterator[Record]:
    for doubt, dismissal in zip(answer.doubts, dismissals_of(answer), strict=True):
        record = _doubt(dismissal, doubt.caption, doubt.advice, doubt.place)
        yield record | {"isOfFix": doubt.concern in UNMADE_FIXES}


def _doubt(dismissal: Dismissal, caption: str, remedy: str, place: Point | None) -> Record:
    return {
        "caption": with_buttons(caption),
        "remedy": with_buttons(remedy),
        "place": place and _rounded(place),
        "dismissal": dismissal._asdict(),
    }


def _simplified(line: ArrayLike, tolerance: float) -> Any:
    return _rounded(cv2.approxPolyDP(np.asarray(line, np.float32), tolerance, closed=False).reshape(-1, 2))


def _rounded(points: ArrayLike) -> Any:
    return np.asarray(points, float).round(1).tolist()
