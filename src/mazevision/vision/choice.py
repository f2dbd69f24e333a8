"""Reading a maze in several ways, cheapest first, and choosing among them."""

from collections.abc import Iterator
from dataclasses import replace

import cv2
import numpy as np

from mazevision.vision.attempt import Attempt, solve_reading
from mazevision.vision.corridor_reader import read_corridors
from mazevision.vision.grid_reader import EXACT_PITCH
from mazevision.vision.locate import locate
from mazevision.vision.readers import read_grid
from mazevision.vision.records import Reading, Sighting
from mazevision.vision.survey import overlap, survey
from mazevision.vision.verdict import SHARPER, Doubt
from mazevision.vision.view import Pyramid

CONVINCING = 0.88  # likeness; leaves room for one loop in 25 cells
SPOTLESS = 0.008  # the most untidiness in a convincing reading
FEWEST_CELLS = 20  # a smaller grid can be chance
LEAST_LIKENESS = 0.3  # of anything that is called a maze
SECOND_MAZE = 0.7
SMALLEST_MAZE = 8  # cells
DARK_PAGE = 110  # mean level under which light walls on dark are tried too
CLOSE_SECOND = 0.08  # of merit


def plain_attempts(pyramid: Pyramid) -> tuple[list[Attempt], bool]:
    """Grids read straight from the ink, and whether they settle the page."""
    found: list[Attempt] = []
    is_dark = np.mean(pyramid.levels[-1].pixels[::8, ::8]) < DARK_PAGE
    for inverted in (False, True)[: 1 + is_dark]:
        for sightings in locate(pyramid, inverted=inverted):
            attempts = [(reading := read_grid(sighting)) and solve_reading(reading) for sighting in sightings]
            convincing = [
                attempt for attempt in attempts if attempt and (_convinces(attempt) or _is_pixel_art(attempt))
            ]
            if len(convincing) == len(attempts):
                return convincing, True
            found += filter(None, attempts)
            if not any(attempts) and sightings[0].pitch > 10:
                break
    return found, False


def surveyed_attempts(pyramid: Pyramid, plain: list[Attempt]) -> list[Attempt]:
    """The best attempt at each maze that the network sees, and at plain grids that it does not."""
    chosen: list[Attempt] = []
    unseen = list(plain)
    for sighting in survey(pyramid):
        same = [attempt for attempt in plain if _is_same(attempt.reading.sighting, sighting)]
        unseen = [attempt for attempt in unseen if overlap(sighting, attempt.reading.sighting) < 0.3]
        attempts = []
        for reading in _readings(sighting, same):
            if reading and (attempt := solve_reading(reading)):
                attempts.append(attempt)
                if _convinces(attempt):
                    break
        if attempts and _is_maze(best := _best(attempts), sighting, beside=chosen):
            chosen.append(best)
    for attempt in sorted(unseen, key=merit, reverse=True):
        sighting = attempt.reading.sighting
        is_new = all(overlap(other.reading.sighting, sighting) < 0.3 for other in chosen)
        if is_new and attempt.likeness > CONVINCING and attempt.reading.cells >= 5 * FEWEST_CELLS:
            chosen.append(attempt)
    return chosen


def _is_maze(attempt: Attempt, sighting: Sighting, *, beside: list[Attempt]) -> bool:
    """Beside a larger maze, scraps of clip art are likelier than a second one, so more is asked."""
    reading = attempt.reading
    if beside:
        return attempt.likeness * sighting.confidence > SECOND_MAZE and reading.cells >= FEWEST_CELLS
    return attempt.likeness * sighting.confidence > LEAST_LIKENESS and reading.cells >= SMALLEST_MAZE


def merit(attempt: Attempt) -> float:
    ends = min(attempt.route.score, 2.6)
    return attempt.likeness + 0.25 * ends - 0.05 * len(attempt.doubts) + 0.1 * bool(attempt.reading.tiling)


def _convinces(attempt: Attempt) -> bool:
    reading, route = attempt.reading, attempt.route
    return (
        attempt.likeness > CONVINCING
        and reading.untidy <= SPOTLESS
        and reading.cells >= FEWEST_CELLS
        and reading.gap_count == 2
        and route.start.kind == route.end.kind == "opening"
        and len(route.nodes) > 0
        and not attempt.doubts
    )


def _is_pixel_art(attempt: Attempt) -> bool:
    """A grid drawn pixel by pixel is read exactly, and the network has nothing to add."""
    reading = attempt.reading
    is_fine = reading.pitch * reading.sighting.view.step.max() <= EXACT_PITCH
    return bool(is_fine and attempt.likeness > CONVINCING and reading.untidy <= SPOTLESS)


def _is_same(one: Sighting, other: Sighting) -> bool:
    return overlap(other, one) > 0.8 and overlap(one, other) > 0.4


def _readings(sighting: Sighting, plain: list[Attempt]) -> Iterator[Reading | None]:
    for attempt in plain:
        yield _with_marks_of(sighting, attempt.reading)
    yield read_grid(sighting)
    yield read_corridors(sighting)


def _with_marks_of(source: Sighting, reading: Reading) -> Reading:
    view = reading.sighting.view
    zoom = float(source.view.step.mean() / view.step.mean())
    marks = tuple(
        replace(mark, centre=view.from_page(source.view.to_page(mark.centre)), radius=mark.radius * zoom)
        for mark in source.marks
    )
    return replace(reading, sighting=replace(reading.sighting, marks=marks))


def _best(attempts: list[Attempt]) -> Attempt:
    best, *others = sorted(attempts, key=merit, reverse=True)
    for other in others:
        comparable = merit(other) > merit(best) - CLOSE_SECOND and len(other.route.nodes)
        if comparable and not best.doubts and len(best.route.nodes):
            view = best.reading.sighting.view
            own, theirs = best.reading.points[best.route.nodes], view.from_page(other.line)
            outline = theirs.astype(np.float32)[np.r_[: len(theirs), len(theirs) - 1 : 0 : -1]]
            probes = own[:: 1 + len(own) // 200]
            apart = [abs(cv2.pointPolygonTest(outline, point, True)) for point in probes.tolist()]
            if max(apart) > 2 * best.reading.pitch:
                sentence = "The maze can be read in two ways, whose routes part near {}. " + SHARPER
                return replace(best, doubts=[Doubt(sentence, probes[np.argmax(apart)])])
    return best
