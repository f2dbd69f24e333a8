"""Reading a maze in several ways, cheapest first, until one convinces."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain

from mazevision.maze.graph import Points
from mazevision.vision import ranking
from mazevision.vision.attempt import Attempt, solve_reading
from mazevision.vision.corridor_reader import read_corridors
from mazevision.vision.fusion import sightings_of
from mazevision.vision.ink import is_dark
from mazevision.vision.lettering import signs_near
from mazevision.vision.locate import SHARP_PITCH, locate, traced
from mazevision.vision.marks import confirmed, moved, with_signs
from mazevision.vision.readers import read_grid
from mazevision.vision.records import Reading, Sighting
from mazevision.vision.survey import CloseUp, Lead, closer, survey
from mazevision.vision.view import Pyramid

PROMISING = 0.7  # likeness of a plain grid that is worth a close-up
SECOND_LOOK = 1.5  # times the scale of the first close-up
WORK_LIMIT = 3_000_000  # pixels of corridors read for the first maze, after which no more opinions are sought
GRID_WORK = 0.3  # of the work of reading the same pixels as corridors


@dataclass(frozen=True)
class PlainLook:
    """What the ink alone shows."""

    grids: list[Attempt]  # best first
    tangles: list[Sighting]  # the most winding strokes, where they are no grid
    settles_the_page: bool = False


def plain_look(pyramid: Pyramid) -> PlainLook:
    grids: list[Attempt] = []
    tangles = []
    for inverted in (False, True)[: 1 + is_dark(pyramid.levels[-1].pixels)]:
        for sightings in locate(pyramid, inverted=inverted):
            attempts = [_solved(read_grid(sighting)) for sighting in sightings]
            sure = [
                found for found in attempts if found and (ranking.convinces(found) or ranking.is_exact(found))
            ]
            if len(sure) == len(attempts):
                return PlainLook([_directed(pyramid, found) for found in sure], [], settles_the_page=True)
            grids += filter(None, attempts)
            if not any(attempts) and sightings[0].pitch > SHARP_PITCH + 1:
                tangles += [] if inverted else sightings[:1]
                break
    return PlainLook(sorted(grids, key=ranking.merit, reverse=True), tangles)


def _directed(pyramid: Pyramid, found: Attempt) -> Attempt:
    """Where the marks at a plain grid's ends do not say which is the start, its words may."""
    sighting = found.reading.sighting
    if not sighting.marks or found.route.is_directed:
        return found
    signs = signs_near(pyramid, sighting.view, sighting.inside, sighting.pitch)
    signed = replace(sighting, marks=with_signs(sighting.marks, signs))
    return (_solved(replace(found.reading, sighting=signed)) if signs else None) or found


def surveyed_attempts(pyramid: Pyramid, plain: PlainLook) -> tuple[list[Attempt], list[Attempt]]:
    """The best attempt at each maze, and at each thing that proved to be none."""
    leads = [Lead(grid.places, grid.page_pitch) for grid in plain.grids if grid.likeness > PROMISING]
    chosen: list[Attempt] = []
    rejected: list[Attempt] = []
    for found in survey(pyramid, leads):
        allowance = WORK_LIMIT / (1 + len(chosen) + 3 * len(rejected))
        if best := _best_within(_readings(pyramid, found, plain), allowance):
            (chosen if ranking.is_maze(best, beside=chosen) else rejected).append(best)
    unaided = [] if chosen else [_solved(read_corridors(traced(pyramid, tangle))) for tangle in plain.tangles]
    for attempt in filter(None, [*plain.grids, *unaided]):
        if all(other.share_of(attempt.places) < 0.2 for other in chosen) and ranking.stands_alone(attempt):
            chosen.append(attempt)
    return chosen, rejected


def _solved(reading: Reading | None) -> Attempt | None:
    return solve_reading(reading) if reading else None


def _best_within(readings: Iterator[Reading | None], allowance: float) -> Attempt | None:
    attempts = []
    for attempt in filter(None, map(_solved, readings)):
        attempts.append(attempt)
        allowance -= attempt.reading.sighting.wall.size * (GRID_WORK if attempt.reading.tiling else 1)
        if allowance < 0 or ranking.is_settled(attempts):
            break
    return ranking.best_of(attempts) if attempts else None


def _readings(pyramid: Pyramid, found: CloseUp, plain: PlainLook) -> Iterator[Reading | None]:
    signs = signs_near(pyramid, found.view, found.region, found.pitch)
    sightings = sightings_of(pyramid, found, signs)
    if (first := next(sightings, None)) is None:
        return
    for grid in plain.grids:
        if _is_same(first, grid.places, grid.reading.sighting):
            yield replace(grid.reading, sighting=_with_marks_of(first, grid.reading.sighting))
    for sighting in chain([first], sightings):
        yield from _both_ways(sighting)
    for tangle in plain.tangles:
        if _is_same(first, tangle.view.places_in(tangle.inside), tangle, least=0.4):
            yield read_corridors(_with_marks_of(first, traced(pyramid, tangle)))
    if again := closer(pyramid, found, SECOND_LOOK):
        earlier = moved(first.marks, found.view, again.view)
        for sighting in sightings_of(pyramid, again, moved(signs, found.view, again.view)):
            yield from _both_ways(replace(sighting, marks=confirmed(sighting.marks, earlier)))


def _both_ways(sighting: Sighting) -> Iterator[Reading | None]:
    yield (grid := read_grid(sighting))
    if not grid or not ranking.is_clean(grid):
        yield read_corridors(sighting)


def _is_same(seen: Sighting, places: Points, plain: Sighting, least: float = 0.7) -> bool:
    """The places of a plain sighting lie in what the network saw, and the reverse."""
    covered = plain.view.share_in(plain.inside, seen.view.places_in(seen.inside))
    return seen.view.share_in(seen.inside, places) > least and covered > 0.6


def _with_marks_of(source: Sighting, sighting: Sighting) -> Sighting:
    marks = moved(source.marks, source.view, sighting.view)
    return replace(sighting, marks=marks, confidence=source.confidence)
