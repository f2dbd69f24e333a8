"""Choosing among several looks at one maze. How well they agree is the best sign that an answer is right."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from mazevision.decide.choice import Choice, choose_ends
from mazevision.decide.ends import SAME_END, rank_ends
from mazevision.decide.route import SAME_LENGTH, Route
from mazevision.decide.verdict import SETTLED, Verdict, maze_probability
from mazevision.maze.graph import kd_tree
from mazevision.maze.polylines import densify
from mazevision.maze.scene import BLOCKED, CLEAR, Dissent, Reading
from mazevision.maze.solution import SOLVED


def best_look(looks: list[Reading]) -> tuple[Reading | None, bool]:
    """Return the most trustworthy reading of one maze, and whether it is sure and all give its route."""
    if not (choices := compare_looks(looks)):
        return next(iter(looks), None), False
    best = max(choices, key=preference)
    is_shared = len(choices) == len(looks) > 1 and best.route.exists and not best.reading.dissents
    return best.reading, is_shared and Verdict(best).confidence >= SETTLED


def preference(choice: Choice) -> tuple[float, ...]:
    """Return the sort key by which the best look at a maze is the greatest."""
    # Nearly every maze has a route, and a grid can be exported.
    reading, verdict, has_route = choice.reading, Verdict(choice), choice.route.exists
    agreement, is_sure = -len(reading.dissents), verdict.confidence >= SOLVED
    return reading.quality.has_context, has_route, agreement, bool(reading.tiling), is_sure, verdict.log_odds


def compare_looks(looks: list[Reading]) -> list[Choice]:
    """Return the ends and route of each look that sees a maze, noting where the other looks differ."""
    rankings = [ranking for ranking in map(rank_ends, looks) if maze_probability(ranking) > 0.5]
    choices = [choice for ranking in rankings if (choice := choose_ends(ranking.reading, ranking))]
    # A streak is on the page, whichever look it shows in.
    streak_at = next((at for each in looks if (at := each.quality.streak_at) is not None), None)

    def with_dissents(own: Choice) -> Choice:
        dissents = tuple(each for other in choices if other is not own for each in _dissents(own, other))
        quality = own.reading.quality._replace(other_looks=len(choices) - 1, streak_at=streak_at)
        return replace(own, reading=replace(own.reading, dissents=dissents, quality=quality))

    return list(map(with_dissents, choices))


def _dissents(own: Choice, other: Choice) -> Iterator[Dissent]:
    """Yield where the other look has another end, and where it has another way between this one's ends."""
    reading, route = own.reading, other.route
    places = reading.points[[end.node for end in own.all_ends]]
    distances = np.linalg.norm(other.end_points[:, None] - places, axis=2).min(axis=1)
    if has_other_end := distances.max() > reading.tolerance(*SAME_END):
        yield Dissent("other end", other.end_points[distances.argmax()])
    if has_other_end or own.extra_pairs:
        first, last = map(other.reading.nearest_node, own.end_points)
        route = Route(other.reading, first, last)
    short, long = sorted((own.route, route), key=lambda each: each.length)
    if short.length < SAME_LENGTH * long.length - 2 * reading.pitch:
        # Without a route, the wall lies at the edge of what one of the ends reaches.
        step = reading.pitch / 2
        walked = densify(long.line, step) if long.exists else long.reading.points[long.explored]
        is_off = kd_tree(walked).query(short.line)[0] > step
        parting = np.diff(is_off, append=~is_off[-1]).argmax()
        yield Dissent("longer way" if long is route else "shorter way", short.line[parting])
    elif route.weakest_passage[0] >= BLOCKED > own.route.weakest_passage[0] > CLEAR:
        yield Dissent("longer way", route.weakest_passage[1])  # a wall to it, and a doubt to this one
