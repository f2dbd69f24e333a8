"""Choosing a maze's two ends from the page's cues: a softmax over every pair, and "none of these".

No route is searched for here. That two ends are joined breaks a tie, and little more.
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

import numpy as np

from mazevision.decide.models import Features, negative_log, score
from mazevision.maze.graph import Floats, Points
from mazevision.maze.scene import CLEAR, SOLID, Candidate, Cues, Reading

MOST_CANDIDATES = 8
SAME_END = (1.6, 0.04)  # ends are the same within so many pitches, or so much of the maze's size
WORD, ARROW, HINT = 4, 2, 0.5  # how strongly a cue says which end it is
CONVENTION = 0.5  # in log odds, that the end nearer the top left is the start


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
    def start_bias(self) -> float:
        """How strongly words, arrows, letters and colours call this end the start; negative for a finish."""
        cues = self.cues
        return WORD * cues.word + ARROW * cues.arrow + HINT * (cues.letter + cues.colour)

    @property
    def evidence(self) -> str:
        """What speaks for this end, in words for the log."""
        cues = (f"{name} {value:.2f}" for name, value in self.cues._asdict().items() if abs(value) > CLEAR)
        return "given" if self.given is not None else ", ".join(cues).replace("_", " ") or "no evidence"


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
    ends: list[End]  # every candidate, best first

    @cached_property
    def probabilities(self) -> Floats:
        """For each pair, the probability that it is meant. What is left of 1 is that none is."""
        scores = np.array([pair.score for pair in self.pairs])
        return np.asarray(np.exp(scores - np.logaddexp.reduce([*scores, 0])))

    @cached_property
    def places(self) -> Points:
        """Where the two ends of each pair lie, as (pairs, 2, 2). An end on a mark lies at its middle."""
        place_of = {end: self.reading.place_of(end.node) for end in self.ends[:MOST_CANDIDATES]}
        return np.reshape([(place_of[pair.start], place_of[pair.end]) for pair in self.pairs], (-1, 2, 2))

    def distances_from(self, places: Points) -> Floats:
        """Return for each pair how far each of these places is from the nearer of its ends."""
        return np.asarray(np.linalg.norm(self.places[:, :, None] - places, axis=3).min(axis=1))

    @cached_property
    def best(self) -> Pair:
        """The likeliest pair, where pairs whose ends lie at the same places pool their probability."""
        reach = self.reading.tolerance(*SAME_END)
        groups = [self.distances_from(places).max(axis=1) < reach for places in self.places[:3]]
        return self.pairs[int(max(groups, key=lambda group: self.probabilities[group].sum()).argmax())]

    @cached_property
    def decoys(self) -> list[int]:
        """The nodes of the entrances that lead nowhere, beside the one that reaches the goal."""
        goals = (self.best.start, self.best.end) if self.pairs and self.best.is_joined else ()
        return [end.node for end in self.ends if _missed_goals(self.reading, end, goals, self.ends)]

    @cached_property
    def extra_pairs(self) -> list[Pair]:
        """The pairs from further starts to the best pair's goal, or from its start to further goals."""
        best, is_hub = self.best, self.best.features["inward from one of many"] > 0.5
        return [
            pair
            for pair in self.pairs
            if pair.is_joined and pair is not best
            if (pair.end is best.end and _are_peers(pair.start, best.start, best.end, is_hub))
            or (pair.start is best.start and _are_peers(pair.end, best.end, best.start, is_hub))
        ]


def rank_ends(reading: Reading) -> Ranking:
    """Return the plausible pairs of start and finish among the reading's candidate ends, best first."""
    ends = sorted((_scored_end(reading, each) for each in reading.candidates), key=lambda end: -end.score)
    cues = np.abs([each.cues for each in reading.candidates])
    nodes = np.array([each.node for each in reading.candidates])
    likely, pairs = ends[:MOST_CANDIDATES], []
    missed = {end: _missed_goals(reading, end, likely, ends) for end in likely}
    seen_gaps = sum(min(end.cues.opening, 2 * end.cues.opening_probability) > 0.5 for end in ends)
    entrances = sum(map(_is_entrance, ends))
    for one, other in combinations(likely, 2):
        is_joined = bool(reading.passable_pieces[one.node] == reading.passable_pieces[other.node])
        used = [one.node, other.node, *(end.node for end in likely if missed[end] & {one, other})]
        spare = Cues(*cues[~np.isin(nodes, used)].max(axis=0, initial=0).tolist())
        # One start does not lead to another, where the maze has a goal for both.
        has_goal = spare.word or spare.inner_mark * spare.central > 0.5
        are_starts = has_goal and one.start_bias * other.start_bias > ARROW**2 / 2
        # Nor does an entrance that misses the goal lead anywhere else, where it is one of several.
        miss_the_goal = (missed[one] | {one}) & (missed[other] | {other})
        has_decoy = (missed[one] or missed[other]) and not is_joined and entrances > 2
        # Among many bare gaps, nothing says that two which are not joined were meant.
        are_bare_gaps = not (is_joined or one.cues.is_marked or other.cues.is_marked) and seen_gaps > 3
        if not (are_starts or miss_the_goal or has_decoy or are_bare_gaps):
            features = _pair_features(reading, one, other, spare)
            features |= {name: value + other.features[name] for name, value in one.features.items()}
            features["parted"] = not is_joined
            pairs.append(Pair(*_start_and_finish(reading, one, other), features, is_joined))
    return Ranking(reading, sorted(pairs, key=lambda pair: -pair.score), ends)


def given_end(reading: Reading, point: Points) -> End:
    """Return the end that a user's point means. Outside the maze, that is the opening beside it."""
    node, distances = reading.nearest_node(point), reading.distances(point) / reading.pitch
    if reading.is_cranny[node] and 3 * reading.clearance[node] < reading.corridor_width / 2:
        node = reading.nearest_node(point, reading.pitch)  # a chink in a picture is no corridor
    opening = min(reading.openings.tolist(), key=distances.__getitem__, default=node)
    if distances[node] > 0.5 and distances[opening] < 2 * distances[node] + 1:
        node = opening
    if reading.is_walled_off(point, node):
        near = np.flatnonzero((distances < 1) & ~reading.is_cranny)
        nearest_first = near[distances[near].argsort()].tolist()
        node = next((each for each in nearest_first if not reading.is_walled_off(point, each)), node)
    return End(node, Cues(), {}, point)


def _is_entrance(end: End) -> bool:
    return bool(end.cues.opening) or _is_marked_tip(end)


def _is_marked_tip(end: End) -> bool:
    """Return whether the end is the tip of a drawn path, at a picture or a word, rather than an opening."""
    seen = max(end.cues.end_probability, end.cues.overview_end_probability)
    return bool(end.cues.on_closed_border) and min(end.cues.outer_mark, seen) > 0.5


def _missed_goals(reading: Reading, entrance: End, goals: Iterable[End], ends: list[End]) -> set[End]:
    """Return the marked goals that an entrance does not reach, though another one, no less plain, does."""
    pieces = reading.passable_pieces

    def is_as_plain(other: End) -> bool:
        # An uneven outline has gaps of its own, so a crisp grid or the network must show this one.
        is_opening = other.cues.opening > 0.5 and (reading.is_crisp or other.cues.opening_probability > 0.5)
        is_as_marked = other.cues.is_marked or not entrance.cues.is_marked
        is_as_named = abs(other.start_bias) + HINT >= abs(entrance.start_bias)
        return (is_opening or _is_marked_tip(other)) and is_as_marked and is_as_named

    return {
        goal
        for goal in (goals if _is_entrance(entrance) else ())
        if goal.cues.is_marked and pieces[goal.node] != pieces[entrance.node]
        if any(pieces[end.node] == pieces[goal.node] and end is not goal and is_as_plain(end) for end in ends)
    }


def _scored_end(reading: Reading, candidate: Candidate) -> End:
    """Return a candidate as an end, with the features by which the model of ends scores it."""
    cues, all_cues = candidate.cues, [each.cues for each in reading.candidates]
    if reading.quality.seen_maze is None:  # a plain grid, whose openings and spots speak for themselves
        is_closed = not len(reading.openings)
        weights = [c.end_probability or c.opening or (c.vivid if is_closed else 0) for c in (cues, *all_cues)]
        seen = weights[0] * min(1, 2 / max(1, sum(weights[1:])))
        cues = cues._replace(end_probability=seen, overview_end_probability=seen)
        cues = cues._replace(opening_probability=cues.opening)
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
    openings = sum(each.cues.opening > 0.5 for each in reading.candidates)
    is_inward = first.is_outer != last.is_outer
    is_from_only, is_from_many = is_inward and openings == 1, is_inward and openings > 2
    off_centre = math.dist(points.mean(axis=0), reading.middle) / reading.extent
    both_marked = min(max(cues.inner_mark, cues.outer_mark) for cues in (first, last))
    central_mark = max(cues.central * cues.inner_mark for cues in (first, last))
    central_room = max(cues.central * min(1, cues.room / CLEAR) for cues in (first, last))
    most_shown = max(first.shown, last.shown, spare.shown)
    return {
        "any": 1,
        "unreached": math.sqrt(max(0, 1 - reading.reachable_fraction)),
        "spare openings": math.log1p(max(0, len(reading.openings) - 2)),
        "apart": min(math.dist(*points) / reading.extent, 1),
        "facing": max(0, 1 - 3 * off_centre) if first.is_outer and last.is_outer else 0,
        "green and red": max(0, -first.colour * last.colour),
        "opposite roles": math.sqrt(min(max(0, -start.start_bias * end.start_bias / ARROW**2), 1)),
        "mark passed over": spare.inner_mark * (1 - both_marked),
        "sign passed over": max(spare.word, spare.arrow, spare.letter),
        "peak passed over": max(spare.end_probability, spare.overview_end_probability),
        "the only two marks": first.inner_mark * last.inner_mark * (1 - spare.inner_mark),
        "the only two openings": first.opening * last.opening if openings == 2 else 0,
        "inward": is_inward,
        "inward from the only opening": max(first.opening, last.opening) if is_from_only else 0,
        "inward from one of many": central_mark if is_from_many else 0,
        "inward to the middle": central_room if is_from_only else 0,
        "corners of a closed maze": first.corner * last.corner * (1 - most_shown),
    }


def _start_and_finish(reading: Reading, first: End, second: End) -> tuple[End, End]:
    """Return two ends in order. Where the page does not say, a route runs inward, or from the top left."""
    one, other = first.cues, second.cues
    if one.is_outer != other.is_outer and max(one.opening, other.opening) > SOLID:
        prior = 2 * CONVENTION if one.is_outer else -2 * CONVENTION
    else:
        is_nearer = reading.points[first.node].sum() <= reading.points[second.node].sum()
        prior = CONVENTION if is_nearer else -CONVENTION
    log_odds = score("direction", direction_features(reading, first, second)) + prior
    return (first, second) if (one.word - other.word or log_odds) > 0 else (second, first)


def direction_features(reading: Reading, first: End, second: End) -> Features:
    """Return the evidence that the route runs from the first end to the second; negative against it."""
    one, other = first.cues, second.cues
    lead = Cues(*np.subtract(one, other).tolist())
    # A lone picture within the maze is the goal, whatever it shows.
    is_lone = one.is_outer != other.is_outer and not (one if one.is_outer else other).is_marked
    has_creature = max(one.creature, other.creature) > CLEAR and not is_lone
    lean = lead.start_lean if one.is_marked or other.is_marked else 0  # on bare ends, it is only noise
    return {
        "arrow": lead.arrow,
        "letter": lead.letter,
        "colour": 0 if has_creature else lead.colour,  # or it is only the colour of a picture
        "creature": lead.creature if has_creature else 0,
        "seen start": lean,
        "seen start, with the encoder": lean if reading.quality.has_context else 0,
    }


def _are_peers(one: End, other: End, common: End, is_hub: bool) -> bool:
    """Return whether two ends are both starts, or both goals, of routes that share the `common` end."""
    if other.cues.opening and one.cues.on_closed_border and not one.cues.opening:  # such as "home" in a title
        return False
    if min(abs(one.start_bias), abs(other.start_bias)) >= ARROW:
        is_goal = one.start_bias * common.start_bias < 0 or not (common.start_bias or common.cues.is_outer)
        return one.start_bias * other.start_bias > 0 and is_goal
    if common.cues.is_outer or not common.cues.inner_mark:
        return False
    # Round a central picture, an opening needs no mark.
    return all(
        min(cues.opening, max(cues.outer_mark, cues.opening_probability if is_hub else 0)) > CLEAR
        for cues in (one.cues, other.cues)
    )
