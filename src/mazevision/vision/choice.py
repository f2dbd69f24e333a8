"""Reading a maze in several ways, cheapest first, until one convinces."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from mazevision.vision.attempt import Attempt, solve_reading
from mazevision.vision.corridor_reader import read_corridors
from mazevision.vision.fusion import sightings_of
from mazevision.vision.locate import SHARP_PITCH, locate
from mazevision.vision.ranking import (
    CONVINCING,
    SPOTLESS,
    best_of,
    convinces,
    is_exact,
    is_maze,
    is_settled,
    merit,
)
from mazevision.vision.readers import read_grid
from mazevision.vision.records import Reading, Sighting
from mazevision.vision.survey import CloseUp, Lead, closer, survey
from mazevision.vision.verdict import likeness, winding
from mazevision.vision.view import Pyramid

DARK_PAGE = 110  # mean level under which light walls on dark are tried too
PROMISING = 0.7  # likeness of a plain grid that is worth a close-up
UNAIDED_CELLS, UNAIDED_WINDING = 100, 4  # of a plain grid that counts without the network's word
WORK_LIMIT = 2_200_000  # pixels of corridors read, after which second opinions are not sought
SECOND_LOOK = 1.5  # times the scale of the first close-up


def plain_attempts(pyramid: Pyramid) -> tuple[list[Attempt], bool]:
    """Grids read straight from the ink, and whether they settle the page."""
    found: list[Attempt] = []
    is_dark = np.mean(pyramid.levels[-1].pixels[::8, ::8]) < DARK_PAGE
    for inverted in (False, True)[: 1 + is_dark]:
        for sightings in locate(pyramid, inverted=inverted):
            attempts = [solve_reading(reading) if reading else None for reading in map(read_grid, sightings)]
            convincing = [found for found in attempts if found and (convinces(found) or is_exact(found))]
            if len(convincing) == len(attempts):
                return convincing, True
            found += filter(None, attempts)
            if not any(attempts) and sightings[0].pitch > SHARP_PITCH + 1:
                break
    return found, False


def surveyed_attempts(pyramid: Pyramid, plain: list[Attempt]) -> tuple[list[Attempt], list[Attempt]]:
    """The best attempt at each maze, and at each thing that proved to be none."""
    plain = sorted(plain, key=merit, reverse=True)
    places = {attempt: attempt.places for attempt in plain}
    leads = [Lead(places[attempt], attempt.page_pitch) for attempt in plain if attempt.likeness > PROMISING]
    chosen: list[Attempt] = []
    rejected: list[Attempt] = []
    work = 0
    for found in survey(pyramid, leads):
        own = found.lead.places
        same = [
            a for a in plain if found.view.share_in(found.region, places[a]) > 0.7 and a.share_of(own) > 0.6
        ]
        attempts: list[Attempt] = []
        for reading in _readings(pyramid, found, same):
            if reading and (attempt := solve_reading(reading)):
                attempts.append(attempt)
                work += reading.sighting.wall.size // (1 + 2 * bool(reading.tiling))
                if is_settled(attempts) or work > WORK_LIMIT:
                    break
        if attempts:
            best = best_of(attempts)
            (chosen if is_maze(best, beside=chosen) else rejected).append(best)
    for attempt in plain:
        is_new = all(other.share_of(places[attempt]) < 0.2 for other in chosen)
        stands_alone = attempt.likeness > CONVINCING and attempt.reading.cells >= UNAIDED_CELLS
        if is_new and stands_alone and winding(attempt.reading.sighting) > UNAIDED_WINDING:
            chosen.append(attempt)
    return chosen, rejected


def _readings(pyramid: Pyramid, found: CloseUp, plain: list[Attempt]) -> Iterator[Reading | None]:
    for index, sighting in enumerate(_sightings(pyramid, found)):
        if index == 0:
            yield from (_with_marks_of(sighting, attempt.reading) for attempt in plain)
        yield (grid := read_grid(sighting))
        if not grid or grid.untidy > SPOTLESS or likeness(grid) < CONVINCING:
            yield read_corridors(sighting)


def _sightings(pyramid: Pyramid, found: CloseUp) -> Iterator[Sighting]:
    yield from sightings_of(found)
    if again := closer(pyramid, found, SECOND_LOOK):
        yield from sightings_of(again)


def _with_marks_of(source: Sighting, reading: Reading) -> Reading:
    view = reading.sighting.view
    zoom = float(source.view.step.mean() / view.step.mean())
    marks = tuple(
        replace(mark, centre=view.from_page(source.view.to_page(mark.centre)), radius=mark.radius * zoom)
        for mark in source.marks
    )
    return replace(reading, sighting=replace(reading.sighting, marks=marks, confidence=source.confidence))
