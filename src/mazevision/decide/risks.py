"""What speaks against an answer. Risks lower its confidence, and with a warning it is never solved."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from mazevision.decide.choice import Choice
from mazevision.decide.ends import End
from mazevision.decide.models import negative_log, score
from mazevision.maze.doubts import Concern
from mazevision.maze.graph import Points, distances_to, length_of
from mazevision.maze.scene import BLOCKED, CLEAR, SOLID, Cues, Reading

OTHER_PART = 0.2  # of the maze's size; an end so far off makes quite another route
FEW_CELLS = 40  # a drawing can pass for a smaller maze
SMALL_PITCH = 6  # page pixels from wall to wall; under it a wall is about one pixel
DISSENTS = {
    "other end": Concern.OTHER_END,
    "longer way": Concern.WEAK_PASSAGE,
    "shorter way": Concern.WEAK_WALL,
}


class Risk(NamedTuple):
    name: str  # of its weight in the confidence model
    size: float  # 0 on a faultless page
    concern: Concern
    place: Points

    @property
    def penalty(self) -> float:
        """How much this risk lowers the log odds that the answer is right."""
        return -score("confidence", {self.name: self.size})


def risks_of(choice: Choice, maze_probability: float) -> list[Risk]:
    """Return all that may make the chosen route wrong: in its ends, its walls, other looks or the picture."""
    if choice.reading.quality.is_tile_map:  # these risks are of winding corridors, and it has its own warning
        return []
    of_picture = _picture_risks(choice.reading, maze_probability)
    return [*_end_risks(choice), *_wall_risks(choice), *_risks_from_other_looks(choice), *of_picture]


def warnings_of(choice: Choice) -> dict[Concern, list[Points]]:
    """Return the concerns that the user has to hear of however good the route looks, with their places."""
    reading, route, quality = choice.reading, choice.route, choice.reading.quality
    ends, inferred = (choice.start, choice.end), choice.inferred_ends
    needs_border = not (route.exists and all(end.cues.is_marked for end in inferred))
    rivals = choice.rival_points if choice.rival_probability > 0.5 else []
    other_ends = _dissent_points(choice, "other end")
    outvoted = other_ends[:1] if len(other_ends) == quality.other_looks > 1 else []
    worn_walls = [edge for edge in [route.short_cut] if edge is not None and route.blocked[edge] < BLOCKED]
    found = {
        Concern.FAR_FIX: [end.given for end in ends if _was_given_far_off(reading, end)],
        Concern.TANGLE: [reading.points[route.start]] if quality.is_tangle else [],
        Concern.UNCLEAR: [reading.middle] if quality.is_by_colour else [],
        Concern.OUTER_WALL: [quality.gap_at] if needs_border and not quality.is_tangle else [],
        Concern.CUT_OFF: [] if route.exists else [quality.cut_at],  # the route may be in the missing part
        Concern.SECOND_ROUTE: [route.line[len(route.line) // 2]] if route.follows_the_rim else [],
        Concern.ODD_TILE: [quality.odd_at],
        Concern.STREAK: [quality.streak_at],
        Concern.BAND: [] if reading.is_flawless else [quality.band_at],
        Concern.WEAK_PASSAGE: list(_possible_walls_on_route(choice)),
        Concern.WEAK_WALL: list(map(route.edge_middle, worn_walls)),
        Concern.GUESSED_END: [reading.points[end.node] for end in inferred if _is_a_guess(choice, end)],
        Concern.OTHER_END: choice.unused_end_points or rivals or outvoted,
    }
    placed = {concern: [place for place in places if place is not None] for concern, places in found.items()}
    return {concern: places for concern, places in placed.items() if places}


def _possible_walls_on_route(choice: Choice) -> Iterator[Points]:
    """Yield where the route passes a likely wall, one that every other look has, or the closed outer wall."""
    walls_in_other_looks = _dissent_points(choice, "longer way")
    if choice.route.may_cross_a_wall:
        yield choice.route.weakest_passage[1]
    elif len(walls_in_other_looks) == choice.reading.quality.other_looks:
        yield from walls_in_other_looks[:1]
    elif choice.reading.tiling and len(choice.route.avoidable_nodes):
        yield from walls_in_other_looks[:1]  # a grid's missed wall makes a second route, so one look will do
    if choice.closed_end and choice.route.exists:
        yield choice.reading.points[choice.closed_end.node]


def _is_a_guess(choice: Choice, end: End) -> bool:
    """Return whether neither the page nor a convention, such as corner to corner, shows this end."""
    cues, best, reading = end.cues, choice.ranking.best, choice.reading
    is_inner_mark = cues.inner_mark > 0.5 > max(cues.opening, cues.on_closed_border, cues.opening_probability)
    if is_inner_mark and reading.distance_to_mark(reading.points[end.node]) > reading.pitch / 5:
        return True  # no floor was found at the mark, so a wall may lie between
    by_network = cues.opening_probability or cues.end_probability or cues.overview_end_probability
    other = choice.end if end is choice.start else choice.start
    if not (cues.is_marked or by_network) and other.cues.word and other.cues.end_probability > 0.5:
        return True  # it may be where the outline cuts a corridor to the rest of the maze
    is_backed = _is_more_than_a_gap(best.start.cues) or _is_more_than_a_gap(best.end.cues)
    if not (reading.is_flawless or reading.tiling or is_backed):
        return True  # an uneven outline has gaps of its own, wherever a piece of floor was missed
    has_opening = any(each.cues.opening > 0.5 for each in reading.candidates)
    is_disputed = any(each.kind == "other end" for each in reading.dissents)
    are_corners = best.start.cues.corner and best.end.cues.corner and not (has_opening or is_disputed)
    is_centre_room = cues.central > 0.5 and max(cues.room, cues.end_probability) > CLEAR
    seen = max(cues.opening_probability, cues.end_probability - CLEAR, cues.end_probability * cues.room)
    return not (are_corners or is_centre_room) and max(cues.shown, seen) < 0.5


def _is_more_than_a_gap(cues: Cues) -> bool:
    """Return whether anything besides a gap in the maze's outline speaks for an end with these cues."""
    marks = max(cues.inner_mark, cues.outer_mark, abs(cues.word))
    return max(marks, cues.opening_probability, cues.end_probability, cues.room, cues.corner) >= 0.5


def _was_given_far_off(reading: Reading, end: End) -> bool:
    """Return whether the user's point for an end misses the maze. At an opening or a mark it has leeway."""
    if end.given is None:
        return False
    if reading.opens_at(reading.points[end.node]) or reading.is_marked(end.given[None])[0]:
        return reading.entrance_near(end.given) != end.node and not reading.is_near(end.given)
    return not reading.holds(end.given)


def _end_risks(choice: Choice) -> Iterator[Risk]:
    """Yield the risks that the ends which the user did not give are the wrong ones."""
    if not choice.inferred_ends:
        return
    reading, probabilities = choice.reading, choice.ranking.probabilities
    weaker, total = reading.points[choice.inferred_ends[0].node], probabilities.sum()
    yield Risk("none of these", 1 - negative_log(1 - float(total)), Concern.GUESSED_END, weaker)
    for rival in choice.rival_points[:1]:
        # A near rival may only make the route a few steps longer.
        far = probabilities @ np.minimum(1, choice.rival_distances / (OTHER_PART * reading.extent)) / total
        yield Risk("spare peak", choice.ranking.best.features["peak passed over"], Concern.OTHER_END, rival)
        yield Risk("likely other ends", choice.rival_probability, Concern.OTHER_END, rival)
        yield Risk("other ends far off", 1 - negative_log(far), Concern.OTHER_END, rival)
    if len(line := choice.route.line) > 1 and len(choice.inferred_ends) == 2:
        straightness = length_of(line[[0, -1]]) / length_of(line)
        yield Risk("straight route", straightness**3, Concern.GUESSED_END, weaker)


def _wall_risks(choice: Choice) -> Iterator[Risk]:
    """Yield the risks that a wall was missed, or was read where there is none."""
    route, reading, avoidable = choice.route, choice.reading, choice.route.avoidable_nodes
    blocked, place = route.weakest_passage
    yield Risk("weak passage", max(0, blocked - CLEAR), Concern.WEAK_PASSAGE, place)
    if (cut := route.short_cut) is not None:
        yield Risk("short cut", SOLID - float(route.blocked[cut]), Concern.WEAK_WALL, route.edge_middle(cut))
    if len(avoidable):  # a wall that was missed makes a second route
        near = np.isin(reading.passable.edges, avoidable).all(axis=1) & (route.blocked < BLOCKED)
        edge = int(np.argmax(near * (1 + route.blocked)))
        place, fraction = route.edge_middle(edge), len(avoidable) / len(route.nodes)
        yield Risk("leak", min(float(route.blocked[edge]) / CLEAR, 1), Concern.WEAK_WALL, place)
        yield Risk("second route", 0 if reading.is_crisp else np.sqrt(fraction), Concern.SECOND_ROUTE, place)
    if not route.exists:
        yield Risk("no route", not reading.is_crisp, Concern.UNCLEAR, reading.middle)
    reached = reading.pieces[[route.start, route.end, *route.nodes, *choice.ranking.decoys]]
    if (is_lost := ~np.isin(reading.pieces, reached) & ~reading.is_cranny).any():
        largest = reading.points[np.argmax(reading.component_fractions * is_lost)]
        yield Risk("unreached", np.sqrt(is_lost.mean()), Concern.UNREACHED, largest)


def _dissent_points(choice: Choice, kind: str) -> list[Points]:
    """Return where other looks differ in this way, leaving out what the user's fixes have made moot."""
    reading, line = choice.reading, choice.route.line
    points = [each.place for each in reading.dissents if each.kind == kind]
    if kind == "other end":
        return points if choice.inferred_ends else []
    return [point for point in points if not len(line) or distances_to(line, point).min() < 2 * reading.pitch]


def _risks_from_other_looks(choice: Choice) -> Iterator[Risk]:
    for kind, concern in DISSENTS.items():
        if points := _dissent_points(choice, kind):
            fraction = len(points) / choice.reading.quality.other_looks
            yield Risk(f"{kind} in another look", fraction, concern, points[0])


def _picture_risks(reading: Reading, maze_probability: float) -> Iterator[Risk]:
    """Yield the risks that the picture shows no maze, or shows one too poorly."""
    quality, middle = reading.quality, reading.middle
    yield Risk("no maze", negative_log(maze_probability), Concern.UNCLEAR, middle)
    yield Risk("vague walls", np.sqrt(quality.vagueness), Concern.UNCLEAR, middle)
    yield Risk("blurred", quality.is_blurred, Concern.BLURRED, middle)
    if not (reading.is_crisp or quality.is_plain):
        yield Risk("few cells", max(0, 1 - reading.cells / FEW_CELLS), Concern.UNCLEAR, middle)
        yield Risk("small", max(0, 1 - reading.pitch / SMALL_PITCH), Concern.SMALL, middle)
    if quality.cut_at is not None:
        yield Risk("cut off", 1, Concern.CUT_OFF, quality.cut_at)
