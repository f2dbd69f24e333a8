"""Choosing a maze's two ends from the page's cues: a softmax over every pair, and "none of these".

No route is searched for here. That two ends are joined breaks a tie, and little more.
"""

import math
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

import numpy as np

from mazevision.decide.models import Features, negative_log, score
from mazevision.maze.graph import Points
from mazevision.maze.scene import CLEAR, SOLID, Candidate, Cues, Reading

MOST_CANDIDATES = 8
SAME_END = (1.6, 0.04)  # ends are the same within so many pitches, or so much of the maze's size
WORD, ARROW, HINT = 2**2, 2, 0.5  # how strongly a cue says which end it is
CUSTOM = 0.5  # in log odds, that the end nearer the top left is the start


@dataclass(frozen=True, eq=False)
class End:
    node: int
    cues: Cues
    features: Features
    given: Points | None = None  # the user's own point

    @cached_property
    def score(self) -> float:
        return score("ends", self.features)

    @property
    def lean(self) -> float:
        """Above 0 for a start, and below for a finish."""
        cues = self.cues
        return WORD * cues.word + ARROW * cues.arrow + HINT * (cues.letter + cues.colour)


@dataclass(frozen=True, eq=False)
class Pair:
    start: End
    end: End
    features: Features  # with those of both ends
    is_joined: bool

    @cached_property
    def score(self) -> float:
        return score("ends", self.features)


@dataclass(frozen=True, eq=False)
class Ranking:
    """The pairs of ends that a reading offers, and how likely each is."""

    reading: Reading
    pairs: list[Pair]  # best first
    ends: list[End]  # every candidate

    @cached_property
    def chances(self) -> Points:
        """For each pair. What is left of 1 is the chance that none is right."""
        scores = np.array([pair.score for pair in self.pairs])
        return np.asarray(np.exp(scores - np.logaddexp.reduce([*scores, 0])))

    @cached_property
    def places(self) -> Points:
        """Pair x end x (x, y). An end on a mark lies at its middle, so that a large picture is one place."""
        nodes = [end.node for pair in self.pairs for end in (pair.start, pair.end)]
        middles = {node: self.reading.middle_of_mark(self.reading.points[node]) for node in set(nodes)}
        return np.reshape([middles[node] for node in nodes], (-1, 2, 2))

    def gaps_to(self, places: Points) -> Points:
        """Return for each pair how far each of these places is from the nearer of its ends."""
        return np.asarray(np.linalg.norm(self.places[:, :, None] - places, axis=3).min(axis=1))

    @cached_property
    def best(self) -> Pair:
        """The best of the pairs at the likeliest two places."""
        reach = self.reading.within(*SAME_END)
        groups = [self.gaps_to(places).max(axis=1) < reach for places in self.places[:3]]
        return self.pairs[int(max(groups, key=lambda group: self.chances[group].sum()).argmax())]

    @cached_property
    def decoys(self) -> list[int]:
        """The nodes of the ways in that lead nowhere, beside the one that reaches the goal."""
        goals = (self.best.start, self.best.end) if self.pairs and self.best.is_joined else ()
        return [
            end.node
            for end in self.ends
            if any(_is_decoy(self.reading, end, goal, self.ends) for goal in goals)
        ]

    @cached_property
    def others(self) -> list[Pair]:
        """From further starts to the same goal, or from the same start to further goals."""
        best, is_hub = self.best, self.best.features["inward from one of many"] > 0.5
        return [
            pair
            for pair in self.pairs
            if pair.is_joined and pair is not best
            if (pair.end is best.end and _are_peers(pair.start, best.start, best.end, is_hub))
            or (pair.start is best.start and _are_peers(pair.end, best.end, best.start, is_hub))
        ]


def ranked(reading: Reading) -> Ranking:
    """Return every pair of the reading's likelier candidates, each in the order start, finish."""
    ends = sorted((_end(reading, each) for each in reading.candidates), key=lambda end: -end.score)
    cues = np.abs([each.cues for each in reading.candidates])
    nodes = np.array([each.node for each in reading.candidates])
    likely, pairs = ends[:MOST_CANDIDATES], []
    missed = {end: {goal for goal in likely if _is_decoy(reading, end, goal, ends)} for end in likely}
    seen_gaps = sum(min(end.cues.opening, 2 * end.cues.opening_probability) > 0.5 for end in ends)
    ways_in = sum(map(_is_way_in, ends))
    for one, other in combinations(likely, 2):
        is_joined = bool(reading.passable_pieces[one.node] == reading.passable_pieces[other.node])
        used = [one.node, other.node, *(end.node for end in likely if missed[end] & {one, other})]
        spare = Cues(*cues[~np.isin(nodes, used)].max(axis=0, initial=0).tolist())
        # One start does not lead to another, where the maze has a goal for both.
        are_starts = one.lean * other.lean > ARROW**2 / 2 and (
            spare.word or spare.inner_mark * spare.central > 0.5
        )
        # Nor does a way in that misses the goal lead anywhere else, where it is one of several.
        is_astray = (missed[one] | {one}) & (missed[other] | {other}) or (
            (missed[one] or missed[other]) and not is_joined and ways_in > 2
        )
        # Among many bare gaps, nothing says that two which are not joined were meant.
        is_idle = not (is_joined or one.cues.is_marked or other.cues.is_marked) and seen_gaps > 3
        if not (are_starts or is_astray or is_idle):
            features = _pair_features(reading, one, other, spare)
            features |= {name: value + other.features[name] for name, value in one.features.items()}
            features["parted"] = not is_joined
            pairs.append(Pair(*_in_order(reading, one, other), features, is_joined))
    return Ranking(reading, sorted(pairs, key=lambda pair: -pair.score), ends)


def given_end(reading: Reading, point: Points) -> End:
    """Return the end that a user's point means. Outside the maze, that is the way in beside it."""
    node, gaps = reading.nearest_node(point), reading.distances(point) / reading.pitch
    if reading.is_cranny[node] and 3 * reading.clearance[node] < reading.corridor_width / 2:
        node = reading.nearest_node(point, reading.pitch)  # a chink in a picture is no corridor
    opening = min(reading.openings.tolist(), key=gaps.__getitem__, default=node)
    if gaps[node] > 0.5 and gaps[opening] < 2 * gaps[node] + 1:
        node = opening
    if reading.is_walled_off(point, node):
        near = np.flatnonzero((gaps < 1) & ~reading.is_cranny)
        in_sight = (
            int(each) for each in near[gaps[near].argsort()] if not reading.is_walled_off(point, each)
        )
        node = next(in_sight, node)
    return End(node, Cues(), {}, point)


def _is_way_in(end: End) -> bool:
    return bool(end.cues.opening) or _is_marked_tip(end)


def _is_plain_opening(reading: Reading, end: End) -> bool:
    """Return whether it is a gap that a crisp grid or the network shows. An uneven outline has others."""
    return end.cues.opening > 0.5 and (reading.is_crisp or end.cues.opening_probability > 0.5)


def _is_marked_tip(end: End) -> bool:
    """Return whether a drawn path ends there, at a picture or a word. Such a maze has no openings."""
    return (
        bool(end.cues.on_closed_border)
        and min(end.cues.outer_mark, max(end.cues.end_probability, end.cues.overview_end_probability)) > 0.5
    )


def _is_decoy(reading: Reading, way_in: End, goal: End, ends: list[End]) -> bool:
    """Return whether a way in misses a marked goal that another one reaches, which is no less plain."""
    pieces = reading.passable_pieces
    if not (_is_way_in(way_in) and goal.cues.is_marked) or pieces[way_in.node] == pieces[goal.node]:
        return False
    return any(
        pieces[other.node] == pieces[goal.node]
        and other is not goal
        and (_is_plain_opening(reading, other) or _is_marked_tip(other))
        and other.cues.is_marked >= way_in.cues.is_marked
        and abs(other.lean) + HINT >= abs(way_in.lean)
        for other in ends
    )


def _end(reading: Reading, candidate: Candidate) -> End:
    cues, all_cues = candidate.cues, [each.cues for each in reading.candidates]
    if reading.quality.seen_maze is None:  # a plain grid, whose openings and spots speak for themselves
        is_closed = not len(reading.openings)
        plain = [each.end_probability or each.opening or each.vivid * is_closed for each in (cues, *all_cues)]
        seen = plain[0] * min(1, 2 / max(1, sum(plain[1:])))
        cues = cues._replace(
            opening_probability=cues.opening, end_probability=seen, overview_end_probability=seen
        )
    shown = max(cues.shown, cues.room)
    marks = sum(each.inner_mark**3 for each in all_cues)
    features = {
        "nothing there": 1 - max(shown, cues.corner),
        "bare wall, beside openings": (1 - shown) * min(1, sum(each.opening for each in all_cues) / 2),
        "opening": cues.opening,
        "shut": cues.on_closed_border,
        "outer mark": cues.outer_mark,
        "word": abs(cues.word),
        "arrow": abs(cues.arrow),
        "vivid": cues.vivid,
        "one mark of many": cues.inner_mark * math.log1p(max(0, marks - 2)),
        "central room or mark": cues.central * max(cues.room, cues.inner_mark),
        "in a cranny": 1 / max(1, float(reading.component_fractions[candidate.node]) * reading.cells),
        "seen opening": cues.opening_probability,
        "unseen end": negative_log(cues.end_probability),
        "unseen from afar": negative_log(cues.overview_end_probability),
    }
    return End(candidate.node, cues, features)


def _pair_features(reading: Reading, start: End, end: End, spare: Cues) -> dict[str, float]:
    """Return the features of two ends together; `spare` is the strongest of each cue that they leave."""
    first, last, points = start.cues, end.cues, reading.points[[start.node, end.node]]
    ways_in = sum(each.cues.opening > 0.5 for each in reading.candidates)
    is_inward = first.is_outer != last.is_outer
    off_centre = math.dist(points.mean(axis=0), reading.box.mean(axis=0)) / reading.extent
    are_marked = min(max(cues.inner_mark, cues.outer_mark) for cues in (first, last))
    apart = math.dist(*points) / reading.extent
    return {
        "any": 1,
        "unreached": math.sqrt(max(0, 1 - reading.reachable_fraction)),
        "spare openings": math.log1p(max(0, len(reading.openings) - 2)),
        "apart": min(apart, 1),
        "facing": max(0, 1 - 3 * off_centre) * (first.is_outer and last.is_outer),
        "green and red": max(0, -first.colour * last.colour),
        "opposite roles": math.sqrt(min(max(0, -start.lean * end.lean / ARROW**2), 1)),
        "mark passed over": spare.inner_mark * (1 - are_marked),
        "sign passed over": max(spare.word, spare.arrow, spare.letter),
        "peak passed over": max(spare.end_probability, spare.overview_end_probability),
        "the only two marks": first.inner_mark * last.inner_mark * (1 - spare.inner_mark),
        "the only two openings": first.opening * last.opening * (ways_in == 2),
        "inward": is_inward,
        "inward from the only opening": is_inward * max(first.opening, last.opening) * (ways_in == 1),
        "inward from one of many": is_inward
        * (ways_in > 2)
        * max(c.central * c.inner_mark for c in (first, last)),
        "inward to the middle": is_inward
        * (ways_in == 1)
        * max(c.central * min(1, c.room / CLEAR) for c in (first, last)),
        "corners of a closed maze": first.corner
        * last.corner
        * (1 - max(c.shown for c in (first, last, spare))),
    }


def _in_order(reading: Reading, first: End, second: End) -> tuple[End, End]:
    """Return the start and the finish. Where the page does not say: inward, or else from the top left."""
    one, other = first.cues, second.cues
    if one.is_outer != other.is_outer and max(one.opening, other.opening) > SOLID:
        custom = 2 * CUSTOM if one.is_outer else -2 * CUSTOM
    else:
        custom = CUSTOM if reading.points[first.node].sum() <= reading.points[second.node].sum() else -CUSTOM
    said = one.word - other.word or score("direction", direction_features(reading, first, second)) + custom
    return (first, second) if said > 0 else (second, first)


def direction_features(reading: Reading, first: End, second: End) -> Features:
    """Return what says that the route runs from the first to the second. The other way, each is negated."""
    one, other = first.cues, second.cues
    lead = Cues(*np.subtract(one, other).tolist())
    has_creature = max(one.creature, other.creature) > CLEAR
    return {
        "arrow": lead.arrow,
        "letter": lead.letter,
        "colour": lead.colour * (not has_creature),  # or it is only the colour of a picture
        "creature": lead.creature * has_creature,
        "seen start": lead.start_lean,
        "seen start, with the encoder": lead.start_lean * reading.quality.has_context,
    }


def _are_peers(one: End, other: End, common: End, is_hub: bool) -> bool:
    """Return whether both are named alike, or are marked ways in to a goal; round a hub, any will do."""
    if other.cues.opening and one.cues.on_closed_border and not one.cues.opening:  # such as "home" in a title
        return False
    if min(abs(one.lean), abs(other.lean)) >= ARROW:
        is_goal = one.lean * common.lean < 0 or not (common.lean or common.cues.is_outer)
        return one.lean * other.lean > 0 and is_goal
    are_ways_in = all(
        min(cues.opening, max(cues.outer_mark, cues.opening_probability * is_hub)) > CLEAR
        for cues in (one.cues, other.cues)
    )
    return are_ways_in and not common.cues.is_outer and bool(common.cues.inner_mark)
