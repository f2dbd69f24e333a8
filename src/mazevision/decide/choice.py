"""A maze's ends and route, with the other ends that the page allows."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from mazevision.decide.ends import ARROW, SAME_END, End, Pair, Ranking, given_end
from mazevision.decide.route import Route
from mazevision.maze.graph import Points
from mazevision.maze.scene import CLEAR, SOLID, Reading

WORTH_LISTING, MOST_LISTED = 0.2, 6  # other ends: their chance over the best one's, and their number


@dataclass(frozen=True, eq=False)
class Choice:
    reading: Reading
    ranking: Ranking  # of the page as it was read, before any wall was opened or blocked
    start: End
    end: End

    @cached_property
    def route(self) -> Route:
        return Route(self.reading, self.start.node, self.end.node, is_sealed=self.sealed_end is not None)

    @cached_property
    def sealed_end(self) -> Points | None:
        """Where a word or an arrow names an end on the closed outer wall, though the other end is open.

        Where both are drawn shut, that is the page's manner, and no fault.
        """
        ways_in = [self.reading.points[each.node] for each in self.reading.candidates if each.cues.opening]
        for end, other in ((self.start, self.end), (self.end, self.start)):
            cues, place = end.cues, self.reading.points[end.node]
            is_shut = cues.shut and max(cues.inner_mark, cues.seen_opening) < 0.5 and abs(end.lean) >= ARROW
            # A mark that lies on the other end may only hide its wall.
            is_bare = self.reading.gaps_to_marks(self.reading.points[[other.node]])[0] > 0
            is_open = is_bare and other.cues.opening > SOLID and other.cues.seen_opening > 0.5
            if is_shut and is_open and self._is_apart(place, ways_in):
                return np.asarray(place)
        return None

    @property
    def guessed(self) -> list[End]:
        """The ends that the user did not give, the less plain one first."""
        return sorted((end for end in (self.start, self.end) if end.given is None), key=lambda end: end.score)

    @property
    def others(self) -> list[Pair]:
        return self.ranking.others if len(self.guessed) == 2 else []

    @cached_property
    def misses(self) -> Points:
        """For each ranked pair, how far it is from having the guessed ends of an intended route."""
        meant = [self.guessed, *((pair.start, pair.end) for pair in self.others)]
        gaps = np.min(
            [self.ranking.gaps_to(self._places(ends)).max(axis=1, initial=0) for ends in meant], axis=0
        )
        return np.asarray(gaps * (gaps >= self.reading.within(*SAME_END)))

    @property
    def rival_share(self) -> float:
        """The chance of other ends, among those that were found."""
        chances = self.ranking.chances
        return float(chances[self.misses > 0].sum() / chances.sum()) if self.guessed else 0

    @cached_property
    def rival_ends(self) -> list[Points]:
        """The likeliest other end, and any more that are worth a look."""
        found, chances = list(self._places([self.start, self.end])), self.ranking.chances
        for at in np.flatnonzero(self.misses):
            if len(found) > 2 and chances[at] < WORTH_LISTING * chances[0]:
                break
            for point in self.ranking.places[at]:
                found += [point] * self._is_apart(point, found)
        return found[2:][:MOST_LISTED]

    @cached_property
    def spare_ends(self) -> list[Points]:
        """Plain openings and marked rooms that no route uses, where an unmarked end was preferred to them."""
        if self.reading.quality.is_tangle or all(end.cues.is_marked for end in self.guessed):
            return []
        used = self._places(
            [self.start, self.end, *(end for pair in self.others for end in (pair.start, pair.end))]
        )
        is_closed = not any(end.cues.is_outer for end in self.guessed)
        is_sound = self.reading.is_crisp or bool(self.reading.tiling and len(self.reading.openings) == 2)
        plain = (
            self.reading.points[each.node]
            for each in self.reading.candidates
            if each.node not in self.ranking.decoys
            if min(each.cues.opening, max(each.cues.seen_opening, is_closed, is_sound)) > SOLID - CLEAR
            or min(each.cues.inner_mark, each.cues.room) > SOLID
        )
        return [point for point in plain if self._is_apart(self.reading.middle_of_mark(point), list(used))][
            :MOST_LISTED
        ]

    def _places(self, ends: Sequence[End]) -> Points:
        return np.reshape(
            [self.reading.middle_of_mark(self.reading.points[end.node]) for end in ends], (-1, 2)
        )

    def _is_apart(self, point: Points, others: list[Points]) -> bool:
        return bool(np.hypot(*(np.array(others) - point).T).min() > self.reading.within(*SAME_END))


def choose(
    reading: Reading, ranking: Ranking, starts: Sequence[Points] = (), ends: Sequence[Points] = ()
) -> Choice | None:
    """Return the best pair of ends, with the last point given for one in its place. The other end stays."""
    firsts, lasts = ([given_end(ranking.reading, np.array(at)) for at in points] for points in (starts, ends))
    if firsts and lasts:
        return Choice(reading, ranking, firsts[-1], lasts[-1])
    if not ranking.pairs:
        return None
    best, moves = ranking.best, firsts or lasts
    if not moves:
        return Choice(reading, ranking, best.start, best.end)
    given, (kept, replaced) = moves[-1], (best.end, best.start) if firsts else (best.start, best.end)
    if reading.quality.is_tangle:  # each line has its own two ends
        tips = reading.openings[reading.pieces[reading.openings] == reading.pieces[given.node]]
        far_tip = max(
            tips.tolist(),
            key=lambda tip: np.hypot(*(reading.points[tip] - reading.points[given.node])),
            default=kept.node,
        )
        kept = End(far_tip, kept.cues, kept.features)
    else:
        for move in moves:
            if _is_at(reading, move, kept):  # the route was drawn backwards
                kept, replaced = replaced, kept
    return Choice(reading, ranking, *((given, kept) if firsts else (kept, given)))


def _is_at(reading: Reading, one: End, other: End) -> bool:
    places = [reading.middle_of_mark(reading.points[end.node]) for end in (one, other)]
    return bool(np.hypot(*np.subtract(*places)) < 2 * reading.corridor_width)
