"""A maze's ends and route, with the other ends that the page allows."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from mazevision.decide.ends import ARROW, SAME_END, End, Pair, Ranking, given_end, ranked
from mazevision.decide.route import Route
from mazevision.maze.fixes import SAME_PLACE
from mazevision.maze.graph import Points, is_within_walk
from mazevision.maze.scene import CLEAR, NEAR, SOLID, Reading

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

    @property
    def sealed_end(self) -> Points | None:
        """The place of the shut end, unless the network sees a trace of a gap there."""
        end = self.shut_end
        return self.reading.points[end.node] if end and end.cues.opening_probability < CLEAR else None

    @cached_property
    def shut_end(self) -> End | None:
        """The end that a word or an arrow names on the closed outer wall, though the other end is open.

        Where both are drawn shut, that is the page's manner, and no fault.
        """
        ways_in = [self.reading.points[each.node] for each in self.reading.candidates if each.cues.opening]
        for end, other in ((self.start, self.end), (self.end, self.start)):
            cues, place = end.cues, self.reading.points[end.node]
            is_unseen = cues.opening_probability < max(0.5, other.cues.opening_probability - CLEAR)
            is_shut = cues.on_closed_border and cues.inner_mark < 0.5 and is_unseen and abs(end.lean) >= ARROW
            # A mark that lies on the other end may only hide its wall.
            is_bare = self.reading.gaps_to_marks(self.reading.points[[other.node]])[0] > 0
            is_open = is_bare and other.cues.opening > SOLID and other.cues.opening_probability > 0.5
            if is_shut and is_open and self._is_apart(place, ways_in):
                return end
        return None

    @property
    def is_parted(self) -> bool:
        """Whether walls part the ends, be they only likely ones."""
        return bool(self.reading.pieces[self.start.node] != self.reading.pieces[self.end.node])

    @property
    def guessed(self) -> list[End]:
        """The ends that the user did not give, the less plain one first."""
        return sorted((end for end in (self.start, self.end) if end.given is None), key=lambda end: end.score)

    @cached_property
    def others(self) -> list[Pair]:
        """The routes from further starts, or to further goals. They follow the end that they share."""
        if len(self.guessed) == 2:
            return self.ranking.others
        if not self.ranking.pairs or self.reading.quality.is_tangle:
            return []
        best, points, reach = self.ranking.best, self.reading.points, self.reading.within(*NEAR)

        def gap(one: End, other: End) -> float:
            return float(np.hypot(*(points[one.node] - points[other.node])))

        is_turned = gap(self.start, best.end) + gap(self.end, best.start) < min(
            reach, gap(self.start, best.start) + gap(self.end, best.end)
        )
        first, last = (self.end, self.start) if is_turned else (self.start, self.end)
        others = []
        for pair in self.ranking.others:
            shares_goal = pair.end is best.end
            own, peer, moved = (pair.start, best.start, first) if shares_goal else (pair.end, best.end, last)
            # An end that is moved far from its place is the user's choice of one route among them.
            is_nudge = gap(moved, peer) < min(reach, gap(moved, own))
            start, end = (own, last) if shares_goal else (first, own)
            if is_nudge and gap(start, end) > self.reading.pitch:
                others.append(
                    replace(pair, start=end, end=start) if is_turned else replace(pair, start=start, end=end)
                )
        return others

    @property
    def walled_ends(self) -> list[Points]:
        """The points that were given for ends, where the end had to be put beyond a wall."""
        ends = ((end.given, end.node) for end in (self.start, self.end))
        return [at for at, node in ends if at is not None and self.reading.is_walled_off(at, node)]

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
        """Plain openings and likely rooms that no route uses, where an unmarked end was preferred to them."""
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
            if min(each.cues.opening, max(each.cues.opening_probability, is_closed, is_sound)) > SOLID - CLEAR
            or (
                each.cues.room > SOLID and (each.cues.inner_mark > SOLID or each.cues.end_probability > CLEAR)
            )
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
            if _is_on(ranking.reading, move, kept):  # the route was drawn backwards
                kept, replaced = replaced, kept
    return Choice(reading, ranking, *((given, kept) if firsts else (kept, given)))


def reranked(ranking: Ranking, opened: Reading, ways_in: Sequence[int]) -> Ranking:
    """Return the ranking of a maze with passages opened. Its ends stay, but a guess gives way to a way in."""
    if not ways_in:
        return ranking if opened is ranking.reading else replace(ranking, reading=opened)
    fresh = ranked(opened)
    if not ranking.pairs:
        return fresh

    def may_follow(new: End, old: End) -> bool:
        is_beside = np.hypot(*np.subtract(*opened.points[[new.node, old.node]])) < opened.pitch
        return new.node == old.node or (new.node in ways_in and bool(is_beside or _is_guess(old)))

    def orders(pair: Pair) -> list[Pair]:
        both = pair, replace(pair, start=pair.end, end=pair.start)
        best = ranking.best
        return [own for own in both if may_follow(own.start, best.start) and may_follow(own.end, best.end)]

    pairs = [own for pair in fresh.pairs for own in orders(pair)[:1]]
    is_moved = pairs and {pairs[0].start.node, pairs[0].end.node} & set(ways_in)
    return replace(fresh, pairs=pairs) if is_moved else replace(ranking, reading=opened)


def _is_guess(end: End) -> bool:
    return (
        not end.cues.is_marked
        and min(end.cues.opening, max(end.cues.opening_probability, end.cues.end_probability)) < 0.5
    )


def _is_on(reading: Reading, given: End, other: End) -> bool:
    """Return whether an end was put on the other, or on its mark, and not merely near it or across a wall."""
    assert given.given is not None
    if not reading.holds(given.given) and reading.door_at(given.given) == other.node:
        return True
    offsets = np.array([given.given, reading.points[other.node]])[:, None] - reading.marks[:, :2]
    is_shared = (np.linalg.norm(offsets, axis=2) < reading.marks[:, 2]).all(axis=0)
    reach = max(SAME_PLACE * reading.corridor_width, 2 * reading.marks[is_shared, 2].max(initial=0))
    return is_within_walk(reading.passable, given.node, other.node, reach)
