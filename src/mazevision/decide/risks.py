"""What speaks against an answer. Risks lower its confidence, and with a warning it is never solved."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from mazevision.decide.choice import Choice
from mazevision.decide.ends import End
from mazevision.decide.models import negative_log
from mazevision.maze.doubts import Concern
from mazevision.maze.graph import Points, length_of
from mazevision.maze.scene import BLOCKED, CLEAR, SOLID, Cues, Dissent, Reading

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


def risks_of(choice: Choice, maze_probability: float) -> list[Risk]:
    if choice.reading.quality.is_tile_map:  # these risks are of winding corridors, and it has its own warning
        return []
    return [
        *_of_ends(choice),
        *_of_walls(choice),
        *_of_looks(choice),
        *_of_picture(choice.reading, maze_probability),
    ]


def warnings_of(choice: Choice) -> dict[Concern, list[Points]]:
    """Return the places that the user has to hear of, however good the route looks."""
    reading, route, quality = choice.reading, choice.route, choice.reading.quality
    ends, middle = (choice.start, choice.end), reading.box.mean(axis=0)
    is_worn = route.short_cut is not None and route.blocked[route.short_cut] < BLOCKED
    is_unmarked = not all(end.cues.is_marked for end in choice.guessed)
    denials = [each.place for each in _dissents(choice) if each.kind == "longer way"]
    is_denied = len(denials) == quality.other_looks  # every other look has a wall on this route
    is_parted = not len(route.nodes)
    weak = [route.weakest_passage[1]] if route.may_cross_a_wall else denials[:1] if is_denied else []
    if choice.shut_end and not is_parted:
        weak.append(reading.points[choice.shut_end.node])
    found = {
        Concern.FAR_FIX: [end.given for end in ends if _is_far_off(reading, end)],
        Concern.TANGLE: [reading.points[choice.start.node]] * quality.is_tangle,
        Concern.UNCLEAR: [middle] * quality.is_by_colour,
        Concern.OUTER_WALL: [quality.gap_at] * ((is_unmarked or is_parted) and not quality.is_tangle),
        Concern.CUT_OFF: [quality.cut_at] * is_parted,  # the route may run through what is missing
        Concern.SECOND_ROUTE: [route.line[len(route.line) // 2]] if route.skirts_the_maze else [],
        Concern.ODD_TILE: [quality.odd_at],
        Concern.STREAK: [quality.streak_at],
        Concern.BAND: [quality.band_at] * (not reading.is_flawless),
        Concern.WEAK_PASSAGE: weak,
        Concern.WEAK_WALL: [route.middle(route.short_cut)] if is_worn and route.short_cut is not None else [],
        Concern.GUESSED_END: [
            reading.points[end.node] for end in choice.guessed if _is_invented(choice, end)
        ],
        Concern.OTHER_END: choice.spare_ends or choice.rival_ends * (choice.rival_share > 0.5),
    }
    placed = {concern: [place for place in places if place is not None] for concern, places in found.items()}
    return {concern: places for concern, places in placed.items() if places}


def _is_invented(choice: Choice, end: End) -> bool:
    """Return whether neither the page nor a convention shows this end."""
    cues, best, reading = end.cues, choice.ranking.best, choice.reading
    gap = reading.gaps_to_marks(reading.points[[end.node]])[0]
    if (
        cues.inner_mark > 0.5 > max(cues.opening, cues.on_closed_border, cues.opening_probability)
        and gap > reading.pitch / 5
    ):
        return True  # no floor was found at the mark, so a wall may lie between
    is_unseen = not (
        cues.is_marked or cues.opening_probability or cues.end_probability or cues.overview_end_probability
    )
    other = choice.end if end is choice.start else choice.start
    if is_unseen and other.cues.word and other.cues.end_probability > 0.5:
        return True  # it may be where the outline cuts a corridor to the rest of the maze
    are_corners = (
        best.start.cues.corner
        and best.end.cues.corner
        and not any(each.cues.opening > 0.5 for each in reading.candidates)
        and not any(each.kind == "other end" for each in reading.dissents)
    )
    is_centre_room = cues.central > 0.5 and max(cues.room, cues.end_probability) > CLEAR
    if not (reading.is_flawless or reading.tiling or _is_seen(best.start.cues) or _is_seen(best.end.cues)):
        return True  # an uneven outline has gaps of its own, wherever a piece of floor was missed
    seen = max(cues.opening_probability, cues.end_probability - CLEAR, cues.end_probability * cues.room)
    return not (are_corners or is_centre_room) and max(cues.shown, seen) < 0.5


def _is_seen(cues: Cues) -> bool:
    """Return whether more than a gap in the outline speaks for this end."""
    marks = max(cues.inner_mark, cues.outer_mark, abs(cues.word))
    return max(marks, cues.opening_probability, cues.end_probability, cues.room, cues.corner) >= 0.5


def _is_far_off(reading: Reading, end: End) -> bool:
    """Return whether a given point misses the maze. Behind a closed wall it has less leeway."""
    if end.given is None:
        return False
    has_leeway = reading.opens_at(reading.points[end.node]) or reading.is_marked(end.given[None])[0]
    if has_leeway and reading.door_at(end.given) == end.node:
        return False
    return not (reading.is_near if has_leeway else reading.holds)(end.given)


def _of_ends(choice: Choice) -> Iterator[Risk]:
    if not choice.guessed:
        return
    reading, chances, weaker = choice.reading, choice.ranking.chances, choice.guessed[0]
    place = reading.points[weaker.node]
    yield Risk("none of these", 1 - negative_log(1 - float(chances.sum())), Concern.GUESSED_END, place)
    if choice.rival_ends:
        yield Risk(
            "spare peak",
            choice.ranking.best.features["peak passed over"],
            Concern.OTHER_END,
            choice.rival_ends[0],
        )
        # A near rival may only make the route a few steps longer.
        far = chances @ np.minimum(1, choice.misses / (OTHER_PART * reading.extent)) / chances.sum()
        yield Risk("likely other ends", choice.rival_share, Concern.OTHER_END, choice.rival_ends[0])
        yield Risk("other ends far off", 1 - negative_log(far), Concern.OTHER_END, choice.rival_ends[0])
    if len(line := choice.route.line) > 1 and len(choice.guessed) == 2:
        yield Risk(
            "straight route", (length_of(line[[0, -1]]) / length_of(line)) ** 3, Concern.GUESSED_END, place
        )


def _of_walls(choice: Choice) -> Iterator[Risk]:
    route, reading = choice.route, choice.reading
    blocked, place = route.weakest_passage
    yield Risk("weak passage", max(0, blocked - CLEAR), Concern.WEAK_PASSAGE, place)
    if (cut := route.short_cut) is not None:
        yield Risk("short cut", SOLID - float(route.blocked[cut]), Concern.WEAK_WALL, route.middle(cut))
    if len(route.avoidable):  # a wall that was missed makes a second route
        near = np.isin(reading.passable.edges, route.avoidable).all(axis=1) & (route.blocked < BLOCKED)
        edge = int(np.argmax(route.blocked * near + near))
        leak, share = min(float(route.blocked[edge]) / CLEAR, 1), len(route.avoidable) / len(route.nodes)
        yield Risk("leak", leak, Concern.WEAK_WALL, route.middle(edge))
        yield Risk(
            "second route", np.sqrt(share) * (not reading.is_crisp), Concern.SECOND_ROUTE, route.middle(edge)
        )
    if not len(route.nodes):
        yield Risk("no route", not reading.is_crisp, Concern.UNCLEAR, reading.box.mean(axis=0))
    lost = (
        ~np.isin(
            reading.pieces, reading.pieces[[route.start, route.end, *route.nodes, *choice.ranking.decoys]]
        )
        & ~reading.is_cranny
    )
    if lost.any():
        yield Risk(
            "unreached",
            np.sqrt(lost.mean()),
            Concern.UNREACHED,
            reading.points[np.argmax(reading.component_fractions * lost)],
        )


def _dissents(choice: Choice) -> list[Dissent]:
    """Return the dissents of other looks that still bear on this route, after any fixes."""
    reading, line = choice.reading, choice.route.line
    return [
        each
        for each in reading.dissents
        if (
            choice.guessed
            if each.kind == "other end"
            else not len(line) or np.hypot(*(line - each.place).T).min() < 2 * reading.pitch
        )
    ]


def _of_looks(choice: Choice) -> Iterator[Risk]:
    for kind, concern in DISSENTS.items():
        if places := [each.place for each in _dissents(choice) if each.kind == kind]:
            share = len(places) / choice.reading.quality.other_looks
            yield Risk(f"{kind} in another look", share, concern, places[0])


def _of_picture(reading: Reading, maze_probability: float) -> Iterator[Risk]:
    quality, middle = reading.quality, reading.box.mean(axis=0)
    yield Risk("no maze", negative_log(maze_probability), Concern.UNCLEAR, middle)
    yield Risk("vague walls", np.sqrt(quality.vagueness), Concern.UNCLEAR, middle)
    yield Risk("blurred", quality.is_blurred, Concern.BLURRED, middle)
    if not (reading.is_crisp or quality.is_plain):
        yield Risk("few cells", max(0, 1 - reading.cells / FEW_CELLS), Concern.UNCLEAR, middle)
        yield Risk("small", max(0, 1 - reading.pitch / SMALL_PITCH), Concern.SMALL, middle)
    if quality.cut_at is not None:
        yield Risk("cut off", 1, Concern.CUT_OFF, quality.cut_at)
