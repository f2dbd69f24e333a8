"""A maze's chosen ends and their route, with the other ends that the page allows."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from mazevision.decide.ends import ARROW, MOST_CANDIDATES, SAME_END, End, Pair, Ranking, given_end, rank_ends
from mazevision.decide.route import Route
from mazevision.maze.fixes import SAME_PLACE
from mazevision.maze.graph import Floats, Point, Points, distances_to, is_within_walk
from mazevision.maze.scene import CLEAR, NEAR, SOLID, Reading

WORTH_LISTING = 0.2  # a rival pair's probability, over the best one's
MOST_LISTED = MOST_CANDIDATES - 2  # all but the two that are chosen


@dataclass(frozen=True, eq=False)
class Choice:
    reading: Reading
    ranking: Ranking  # of the page as it was read, before any wall was opened or blocked
    start: End
    end: End

    @cached_property
    def route(self) -> Route:
        return Route(self.reading, self.start.node, self.end.node, is_sealed=self.sealed_point is not None)

    @property
    def end_points(self) -> Points:
        return self.reading.points[[self.start.node, self.end.node]]

    @property
    def sealed_point(self) -> Points | None:
        """Where the outer wall surely shuts an end in: the walls are beyond doubt, or no gap shows at all."""
        end, reading = self.closed_end, self.reading
        if end and (reading.is_crisp or reading.is_flawless or end.cues.opening_probability < CLEAR):
            return np.asarray(reading.points[end.node])
        return None

    @cached_property
    def closed_end(self) -> End | None:
        """The end that a word or an arrow names on the closed outer wall, though the other end is open."""
        openings = [self.reading.points[each.node] for each in self.reading.candidates if each.cues.opening]
        for end, other in ((self.start, self.end), (self.end, self.start)):
            cues, is_named = end.cues, abs(end.start_bias) >= ARROW
            is_unseen = cues.opening_probability < max(0.5, other.cues.opening_probability - CLEAR)
            is_closed = cues.on_closed_border and cues.inner_mark < 0.5 and is_unseen and is_named
            # A mark that lies on the other end may only hide its wall, and to draw both shut is no fault.
            is_bare = self.reading.distance_to_mark(self.reading.points[other.node]) > 0
            is_open = is_bare and other.cues.opening > SOLID and other.cues.opening_probability > 0.5
            if is_closed and is_open and self._is_another_end(self.reading.points[end.node], openings):
                return end
        return None

    @property
    def is_connected(self) -> bool:
        """Whether passages that are likely to be open join the start to the finish."""
        return self.reading.connects(self.start.node, self.end.node)

    @property
    def inferred_ends(self) -> list[End]:
        """The ends that the user did not give, the one with the lower score first."""
        return sorted((end for end in (self.start, self.end) if end.given is None), key=lambda end: end.score)

    @cached_property
    def extra_pairs(self) -> list[Pair]:
        """The ends of routes from further starts or to further goals. They follow an end that is moved."""
        if len(self.inferred_ends) == 2:
            return self.ranking.extra_pairs
        if not self.ranking.pairs or self.reading.quality.is_tangle:
            return []
        best, reach = self.ranking.best, self.reading.tolerance(*NEAR)

        def distance(one: End, other: End) -> float:
            return self.reading.distance_between(one.node, other.node)

        forwards = distance(self.start, best.start) + distance(self.end, best.end)
        is_reversed = distance(self.start, best.end) + distance(self.end, best.start) < min(reach, forwards)
        first, last = (self.end, self.start) if is_reversed else (self.start, self.end)
        pairs = []
        for pair in self.ranking.extra_pairs:
            shares_goal = pair.end is best.end
            own, peer, moved = (pair.start, best.start, first) if shares_goal else (pair.end, best.end, last)
            # An end that is moved far from its place is the user's choice of one route among them.
            is_nudge = distance(moved, peer) < min(reach, distance(moved, own))
            start, end = (own, last) if shares_goal else (first, own)
            if is_nudge and distance(start, end) > self.reading.pitch:
                start, end = (end, start) if is_reversed else (start, end)
                pairs.append(replace(pair, start=start, end=end))
        return pairs

    @property
    def all_ends(self) -> list[End]:
        """The start, the finish, and the ends of every extra route."""
        return [self.start, self.end, *(end for pair in self.extra_pairs for end in (pair.start, pair.end))]

    @property
    def walled_off_points(self) -> list[Points]:
        """The points that the user gave for ends, where the end had to be put beyond a wall."""
        ends = ((end.given, end.node) for end in (self.start, self.end))
        return [at for at, node in ends if at is not None and self.reading.is_walled_off(at, node)]

    @cached_property
    def rival_distances(self) -> Floats:
        """For each ranked pair, how far it lies from the inferred ends; 0 where it has the same ends."""
        meant = [self.inferred_ends, *((pair.start, pair.end) for pair in self.extra_pairs)]
        to_each = [self.ranking.distances_from(self._places(ends)).max(axis=1, initial=0) for ends in meant]
        distances = np.min(to_each, axis=0)
        return np.where(distances < self.reading.tolerance(*SAME_END), 0, distances)

    @property
    def rival_probability(self) -> float:
        """The probability that other ends are meant, given that one of the ranked pairs is."""
        weights = self.ranking.probabilities
        return float(weights[self.rival_distances > 0].sum() / weights.sum()) if self.inferred_ends else 0

    @cached_property
    def rival_points(self) -> list[Points]:
        """Where the likeliest other end lies, and any more that are worth a look."""
        found, probabilities = list(self._places([self.start, self.end])), self.ranking.probabilities
        for at in np.flatnonzero(self.rival_distances):
            if len(found) > 2 and probabilities[at] < WORTH_LISTING * probabilities[0]:
                break
            for point in self.ranking.places[at]:
                if self._is_another_end(point, found):
                    found.append(point)
        return found[2:][:MOST_LISTED]

    @cached_property
    def unused_end_points(self) -> list[Points]:
        """Plain openings and likely rooms that no route uses, where an unmarked end was preferred to them."""
        reading = self.reading
        if reading.quality.is_tangle or all(end.cues.is_marked for end in self.inferred_ends):
            return []
        is_sound = reading.is_crisp or (reading.tiling and len(reading.openings) == 2)
        trusts_gaps = is_sound or not any(end.cues.is_outer for end in self.inferred_ends)
        used, unused = list(self._places(self.all_ends)), []
        for node, cues in ((each.node, each.cues) for each in reading.candidates):
            is_opening = min(cues.opening, 1 if trusts_gaps else cues.opening_probability) > SOLID - CLEAR
            is_room = cues.room > SOLID and (cues.inner_mark > SOLID or cues.end_probability > CLEAR)
            is_goal = cues.central > SOLID and cues.overview_end_probability > CLEAR
            is_plain = (is_opening or is_room or is_goal) and node not in self.ranking.decoys
            if is_plain and self._is_another_end(reading.place_of(node), used):
                unused.append(reading.points[node])
        return unused[:MOST_LISTED]

    def _places(self, ends: Iterable[End]) -> Points:
        """Return where each end lies: at its node, or at the middle of the mark that it is on."""
        return np.reshape([self.reading.place_of(end.node) for end in ends], (-1, 2))

    def _is_another_end(self, point: Points, ends: list[Points]) -> bool:
        """Return whether a point is too far from all of these ends to count as one of them."""
        return bool(distances_to(np.array(ends), point).min() > self.reading.tolerance(*SAME_END))


def choose_ends(
    reading: Reading, ranking: Ranking, starts: Sequence[Point] = (), ends: Sequence[Point] = ()
) -> Choice | None:
    """Return the best pair of ends, each replaced by the last point given for it; None with no pair."""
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
        tips = [tip for tip in reading.openings.tolist() if reading.connects(tip, given.node)]
        far_tip = max(tips, key=lambda tip: reading.distance_between(tip, given.node), default=kept.node)
        kept = End(far_tip, kept.cues, kept.features)
    else:
        for move in moves:
            if _was_put_on(ranking.reading, move, kept):  # the route was drawn backwards
                kept, replaced = replaced, kept
    return Choice(reading, ranking, given, kept) if firsts else Choice(reading, ranking, kept, given)


def ranking_after_edits(ranking: Ranking, opened: Reading, entrances: Sequence[int]) -> Ranking:
    """Return the ranking once passages are opened. The ends stay, but a new entrance replaces a weak one."""
    if not entrances:
        return ranking if opened is ranking.reading else replace(ranking, reading=opened)
    fresh = rank_ends(opened)
    if not ranking.pairs:
        return fresh

    def may_replace(new: End, old: End) -> bool:
        is_seen = min(old.cues.opening, max(old.cues.opening_probability, old.cues.end_probability)) >= 0.5
        is_beside = opened.distance_between(new.node, old.node) < opened.pitch
        may_move = is_beside or not (old.cues.is_marked or is_seen)
        return new.node == old.node or (new.node in entrances and may_move)

    best, pairs = ranking.best, []
    for pair in fresh.pairs:
        if may_replace(pair.start, best.start) and may_replace(pair.end, best.end):
            pairs.append(pair)
        elif may_replace(pair.end, best.start) and may_replace(pair.start, best.end):
            pairs.append(replace(pair, start=pair.end, end=pair.start))
    is_moved = pairs and {pairs[0].start.node, pairs[0].end.node} & set(entrances)
    return replace(fresh, pairs=pairs) if is_moved else replace(ranking, reading=opened)


def _was_put_on(reading: Reading, moved: End, other: End) -> bool:
    """Return whether the user put one end on the other or on its mark, and not merely across a wall."""
    assert moved.given is not None
    if not reading.holds(moved.given) and reading.entrance_near(moved.given) == other.node:
        return True
    is_shared = reading.marks_under(moved.given) & reading.marks_under(reading.points[other.node])
    reach = max(SAME_PLACE * reading.corridor_width, 2 * reading.marks[is_shared, 2].max(initial=0))
    return is_within_walk(reading.passable, moved.node, other.node, reach)
