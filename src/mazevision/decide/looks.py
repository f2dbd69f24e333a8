"""Choosing among several looks at one maze. How well they agree is the best sign that an answer is right."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from mazevision.decide.choice import Choice, choose
from mazevision.decide.ends import SAME_END, ranked
from mazevision.decide.route import Route
from mazevision.decide.verdict import Verdict, maze_chance
from mazevision.maze.graph import length_of
from mazevision.maze.polylines import densified
from mazevision.maze.scene import BLOCKED, CLEAR, Dissent, Reading
from mazevision.maze.solution import SOLVED

SAME_LENGTH = 0.9  # of the longer of two routes, which a smoother line through the same corridors has


def best_look(looks: list[Reading]) -> Reading:
    """Return the look with the best standing, holding the dissents of the rest."""
    verdicts = [Verdict(choice) for choice in compared(looks)]
    return max(verdicts, key=standing).choice.reading if verdicts else looks[0]


def standing(verdict: Verdict) -> tuple[float, ...]:
    """Return what orders the looks.

    A route goes before none, since nearly every maze has one, and a grid first, since it can be exported.
    """
    reading, has_route = verdict.choice.reading, len(verdict.choice.route.nodes) > 0
    agreement, is_sure = -len(reading.dissents), verdict.confidence >= SOLVED
    return reading.quality.has_context, has_route, agreement, bool(reading.tiling), is_sure, verdict.log_odds


def compared(looks: list[Reading]) -> list[Choice]:
    """Return the answer of each look that sees a maze, on a reading that holds the others' dissents."""
    rankings = [ranking for ranking in map(ranked, looks) if maze_chance(ranking) > 0.5]
    choices = [choice for ranking in rankings if (choice := choose(ranking.reading, ranking))]

    def with_dissents(own: Choice) -> Choice:
        others = [other for other in choices if other is not own]
        dissents = tuple(each for other in others for each in _dissents(own, other))
        quality = own.reading.quality._replace(other_looks=len(others))
        return replace(own, reading=replace(own.reading, dissents=dissents, quality=quality))

    return list(map(with_dissents, choices))


def _dissents(own: Choice, other: Choice) -> Iterator[Dissent]:
    """Yield where the other look has another end, and where it has another way between this one's ends."""
    reading, route = own.reading, other.route
    ends = reading.points[[own.start.node, own.end.node]]
    meant = [end for pair in own.others for end in (pair.start, pair.end)]
    places = reading.points[[end.node for end in (own.start, own.end, *meant)]]
    theirs = other.reading.points[[other.start.node, other.end.node]]
    gaps = np.linalg.norm(theirs[:, None] - places, axis=2).min(axis=1)
    if gaps.max() > reading.within(*SAME_END):
        yield Dissent("other end", theirs[gaps.argmax()])
    if gaps.max() > reading.within(*SAME_END) or meant:
        first, last = map(other.reading.nearest_node, ends)
        route = Route(other.reading, first, last)
    short, long = sorted((own.route, route), key=_length)
    if _length(short) < SAME_LENGTH * _length(long) - 2 * reading.pitch:
        from scipy.spatial import KDTree  # slow to import

        if len(long.nodes):
            walked = densified(long.line, reading.pitch / 2)
        else:
            walked = long.reading.points[long.explored]
        is_off = KDTree(walked).query(short.line)[0] > reading.pitch / 2
        # Without a route, the wall lies at the edge of what one of the ends reaches.
        parting = np.diff(is_off, append=~is_off[-1]).argmax()
        yield Dissent("longer way" if long is route else "shorter way", short.line[parting])
    elif route.weakest_passage[0] >= BLOCKED > own.route.weakest_passage[0] > CLEAR:
        yield Dissent("longer way", route.weakest_passage[1])  # a wall to it, and a doubt to this one


def _length(route: Route) -> float:
    return length_of(route.line) if len(route.nodes) else np.inf
