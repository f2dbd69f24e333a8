"""Every place that may be an end of the route, weighed by the evidence for it."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from mazevision.maze.graph import Points
from mazevision.vision import places
from mazevision.vision.marks import WORD_REACH, mark_reach
from mazevision.vision.places import SMALLEST_REGION
from mazevision.vision.records import BLOCKED, Mark, Reading
from mazevision.vision.view import sample

Kind = Literal["opening", "mark", "shut", "room", "porch", "corner", "given"]

# Weights, in units of one plain opening.
OPENING = 1.0
DOUBTFUL_OPENING = 0.2  # faint, or where the picture's edge cuts the maze
SIGN_AT_OPENING = 0.9  # anything that says which end it is
MARK_AT_OPENING = 0.6  # a picture, or a word that says nothing
NAMED_MARK = 1.5  # a word that names an end, inside the maze
VIVID_MARK = 1.3  # a coloured mark or an arrow there
PLAIN_MARK = 0.85
SHUT_BY_SIGN = 0.85  # an arrow or a name at a closed wall
SHUT_BY_MARK = 0.5
ROOM = 0.55
PORCH = 0.5  # a cap drawn over an opening
GUESS = 0.33  # anything weaker is only a fallback
MIDDLE = 0.27  # of a maze that is no grid
CORNER = 0.25

FEW_MARKS = 3  # of one sort; more are decoration
WORD_LEADS, ARROW_LEADS, COLOUR_LEADS = 3.0, 2.0, 0.5  # how strongly each says which end it is
INNER_ARROW_LEADS = 0.75  # an arrow within the maze shows the way to set off
NAMES = {
    "start word": WORD_LEADS,
    "finish word": -WORD_LEADS,
    "start letter": COLOUR_LEADS,
    "finish letter": -COLOUR_LEADS,
}
SHUT_REACH = 2.0  # pitches from a mark's rim to the corridor behind a closed wall
INNER_MARK_REACH = 1.0  # pitches; a mark deeper in is an end of its own
POCKET = 0.1  # of the maze
GREEN, RED = (75, 175), (335, 385)  # degrees of hue


@dataclass(frozen=True, eq=False)
class End:
    node: int
    point: Points
    kind: Kind
    weight: float
    leads: float = 0.0  # above 0 for a start, below for a finish; see WORD_LEADS
    on_rim: bool = False  # a mark in the outer wall

    @property
    def is_outer(self) -> bool:
        return self.on_rim or self.kind in ("opening", "porch", "shut")


def candidate_ends(reading: Reading) -> list[End]:
    """Strongest first."""
    ends = _opening_ends(reading)
    outward = {opening.node: opening.outward for opening in reading.openings}
    inner: list[End] = []
    for mark in reading.sighting.marks:
        is_inside = _is_inside(reading, mark)
        index = _marked_opening(reading, ends, mark, is_inside=is_inside)
        if index is not None:
            ends[index] = _with_mark(ends[index], mark, outward[ends[index].node])
        elif is_inside and _is_on_floor(reading, mark):
            inner.append(_inner_end(reading, mark))
        elif shut := _shut_end(reading, mark):
            inner.append(shut)
    ends += _merged(_discounted(inner), reading.pitch)
    ends = _without_pockets(reading, ends)
    if sum(end.kind == "opening" and end.weight > PLAIN_MARK for end in ends) != 2:
        ends = _with_places(reading, ends)
    return sorted(ends, key=lambda end: -end.weight)


def _without_pockets(reading: Reading, ends: list[End]) -> list[End]:
    """An end in a small pocket makes a sealed maze only if the maze proper has no two of its own."""
    pocketed = [end for end in ends if reading.region_shares[end.node] < POCKET]
    if sum(end.weight >= PORCH and end not in pocketed for end in ends) < 2:
        return ends
    return [replace(end, weight=end.weight / 2) if end in pocketed else end for end in ends]


def _with_places(reading: Reading, ends: list[End]) -> list[End]:
    def at(node: int, kind: Kind, weight: float) -> End:
        return End(node, reading.points[node], kind, weight)

    ends = ends + [at(node, "porch", PORCH) for node in places.porches(reading)]
    # A room is where a way in leads; a closed, unmarked maze runs between its corners.
    if entries := [end.node for end in ends if end.weight >= PORCH]:
        if (node := places.room(reading, entries)) is not None:
            ends.append(at(node, "room", ROOM))
        elif reading.gap_count and not reading.tiling and (node := places.middle(reading)) is not None:
            ends.append(at(node, "room", MIDDLE))
    corners = [at(node, "corner", CORNER) for node in places.corners(reading)]
    return _merged(ends, reading.pitch, across_kinds=True) + corners


def _opening_ends(reading: Reading) -> list[End]:
    ends = []
    for gap in reading.openings:
        if _leads_in(reading, gap.node):
            point = reading.points[gap.node]
            at_cut = np.hypot(*(reading.sighting.cut - point).T).min(initial=np.inf) < 1.2 * reading.pitch
            weight = DOUBTFUL_OPENING if at_cut or gap.blocked >= BLOCKED else OPENING - gap.blocked / 2
            ends.append(End(gap.node, point, "opening", weight))
    return ends


def _leads_in(reading: Reading, node: int) -> bool:
    if reading.tiling and reading.gap_count <= 2:
        return True
    cells = reading.region_shares[node] * reading.cells
    return bool(cells >= 2 and (cells >= 6 or reading.region_shares[node] > SMALLEST_REGION))


def _is_inside(reading: Reading, mark: Mark) -> bool:
    if reading.tiling:  # its cells say more exactly than the outline does
        distances = np.hypot(*(reading.points - mark.centre).T)
        distances[[gap.node for gap in reading.openings]] = np.inf
        return bool(distances.min() < 0.72 * reading.pitch)
    return bool(sample(reading.sighting.inside, mark.centre) > 127)


def _is_on_floor(reading: Reading, mark: Mark) -> bool:
    """The outline may take in scenery, where no corridor comes near."""
    node = _snapped(reading, mark)
    gap = np.hypot(*(reading.points[node] - mark.centre)) - reading.clearance[node] - mark.radius
    return bool(gap < reading.pitch / 2 and reading.region_shares[node] >= SMALLEST_REGION)


def _marked_opening(reading: Reading, ends: list[End], mark: Mark, *, is_inside: bool) -> int | None:
    if not ends:
        return None
    gaps = np.array([np.hypot(*(end.point - mark.centre)) for end in ends]) - mark.radius
    outer = mark_reach(reading.pitch, reading.extent) * (WORD_REACH if _is_name(mark) else 1)
    nearest = int(gaps.argmin())
    line = np.linspace(mark.centre, ends[nearest].point, 40)
    beyond = line[np.hypot(*(line - mark.centre).T) > mark.radius]
    if is_inside and sample(reading.sighting.wall, beyond[:-2]).max(initial=0) > 127:
        return None
    return nearest if gaps[nearest] < (INNER_MARK_REACH * reading.pitch if is_inside else outer) else None


def _with_mark(end: End, mark: Mark, outward: Points) -> End:
    # A second mark at the same opening, such as a word beside an arrow, adds nothing new.
    gain = SIGN_AT_OPENING if _leads(mark, outward) else MARK_AT_OPENING
    weight = max(end.weight, min(end.weight, OPENING) + gain * mark.confidence)
    return replace(end, weight=weight, leads=max(end.leads, _leads(mark, outward), key=abs))


def _is_name(mark: Mark) -> bool:
    return abs(NAMES.get(mark.meaning, 0)) == WORD_LEADS


def _leads(mark: Mark, outward: Points | None = None) -> float:
    if mark.meaning in NAMES:
        return NAMES[mark.meaning]
    by_colour = 0.0
    if mark.hue is not None:
        by_colour = (GREEN[0] < mark.hue < GREEN[1]) - (RED[0] < mark.hue or mark.hue + 360 < RED[1])
    along = 0.0 if mark.direction is None or outward is None else -float(mark.direction @ outward)
    return ARROW_LEADS * float(np.sign(along)) if abs(along) > 0.5 else COLOUR_LEADS * by_colour


def _inner_end(reading: Reading, mark: Mark) -> End:
    is_arrow = mark.direction is not None
    weight = NAMED_MARK if _is_name(mark) else PLAIN_MARK if mark.hue is None and not is_arrow else VIVID_MARK
    leads = _leads(mark) or INNER_ARROW_LEADS * is_arrow
    around = mark.centre + 0.3 * reading.pitch * np.array([(1, 0), (0, 1), (-1, 0), (0, -1)])
    on_rim = bool(sample(reading.sighting.inside, around).min() < 128)
    return End(_snapped(reading, mark), mark.centre, "mark", weight * mark.confidence, leads, on_rim)


def _snapped(reading: Reading, mark: Mark) -> int:
    """The nearest node; a mark's own outline may seal it in, so a small pocket does not count."""
    distances = np.hypot(*(reading.points - mark.centre).T) - reading.clearance
    return int(
        np.argmin(distances + (reading.region_shares < SMALLEST_REGION) * (reading.pitch + mark.radius))
    )


def _shut_end(reading: Reading, mark: Mark) -> End | None:
    tip = mark if mark.direction is None else _toward_maze(reading, mark, mark.direction)
    node = _snapped(reading, tip)
    offset = mark.centre - reading.points[node]
    distance = float(np.hypot(*offset))
    leads = _leads(mark, offset / (distance + 1e-9))
    is_sign = abs(leads) >= ARROW_LEADS
    reach = mark_reach(reading.pitch, reading.extent) if is_sign else SHUT_REACH * reading.pitch
    if distance - mark.radius > reach:
        return None
    weight = SHUT_BY_SIGN if is_sign else SHUT_BY_MARK
    return End(node, reading.points[node], "shut", weight * mark.confidence, leads)


def _toward_maze(reading: Reading, mark: Mark, direction: Points) -> Mark:
    """The arrow, moved to whichever of its tip and tail is nearer the maze."""
    tips = [mark.centre + side * mark.radius * direction for side in (-1, 1)]
    return replace(mark, centre=min(tips, key=lambda tip: np.hypot(*(reading.points - tip).T).min()))


def _discounted(ends: list[End]) -> list[End]:
    """Many marks of one sort are decoration or treasure, not ends."""
    peers = [
        sum(other.kind == end.kind and other.weight > 0.8 * end.weight for other in ends) for end in ends
    ]
    return [
        replace(end, weight=end.weight * min(1, FEW_MARKS / max(1, n)))
        for end, n in zip(ends, peers, strict=True)
    ]


def _merged(ends: list[End], pitch: float, *, across_kinds: bool = False) -> list[End]:
    """Ends that lie together are one, and stronger for it."""
    kept: list[End] = []
    for end in sorted(ends, key=lambda end: -end.weight):
        for index, other in enumerate(kept):
            apart = np.hypot(*(end.point - other.point)) / pitch
            alike = end.kind == other.kind
            if (apart < 0.8 and not across_kinds) if alike else apart < 2:
                gain = 0 if alike else end.weight / 2
                leads = max(other.leads, end.leads, key=abs)
                kept[index] = replace(other, weight=other.weight + gain, leads=leads)
                break
        else:
            kept.append(end)
    return kept
