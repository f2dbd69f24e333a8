"""Which attempts can be trusted, and which of several at one maze is best."""

from dataclasses import replace

import cv2
import numpy as np

from mazevision.maze.graph import Points
from mazevision.vision.attempt import Attempt
from mazevision.vision.ends import COLOUR_LEADS, PORCH
from mazevision.vision.lattice import EXACT_PITCH
from mazevision.vision.likeness import CONVINCING, likeness, winding
from mazevision.vision.records import Reading
from mazevision.vision.routing import length_of
from mazevision.vision.verdict import CLEAR_END, SHARPER, Doubt
from mazevision.vision.view import sample

SPOTLESS = 0.008  # the most untidiness in a convincing reading
FEWEST_CELLS = 20  # a smaller grid can be chance
UNAIDED_CELLS, UNAIDED_WINDING = 100, 4  # more than any look-alike reaches while being so like a maze
SMALL_PITCH = 6  # page pixels from wall to wall; under it a wall is about one pixel
WHOLE = 0.9  # of the maze, reached from the start
SMALLEST_MAZE = 6  # cells
LEAST_CONFIDENCE = 0.82  # the network's, in anything that is called a maze
SMALL_LIKENESS, SMALL_CONFIDENCE = 0.85, 0.97  # a small maze needs one of these; a drawing seldom has either
HOPELESS = 0.75  # the network's confidence, under which a poor reading is not worth bettering
LEAST_LIKENESS = 0.3  # under it, nearly everything is cut off
SECOND_MAZE = 0.7  # likeness; beside a maze, a scrap of clip art is likelier than another one
LEAST_WINDING = 1.3  # the floor's boundary over the outline's; an empty shape has 1
CLOSE_LIKENESS, CLOSE_SCORE = 0.1, 0.65  # within these, another reading may be the true one
APART = 1.6  # pitches between two routes that are not the same route
SAME_END = 0.04  # of the maze's size; ends so near each other lie at one word or picture
ENOUGH_ATTEMPTS = 3  # credible ones, where none shows a single possible route
# Merit, in units of likeness; tuned on real pages.
PER_END_WEIGHT, PLAIN_ENDS = 0.1, 2.6  # ends that score more are no plainer
FOR_A_GRID = 0.12  # ink that fits a grid is seldom misread
FOR_ONE_ROUTE = 0.04
FOR_JOINED_ENDS = 0.1
PER_DOUBT = 0.05
PER_SPARE_GAP, MOST_SPARE_GAPS = 0.03, 3


def is_clean(reading: Reading) -> bool:
    return likeness(reading) > CONVINCING and reading.untidy <= SPOTLESS


def stands_alone(attempt: Attempt) -> bool:
    """So much like a maze that it counts without the network's word."""
    reading = attempt.reading
    return (
        attempt.likeness > CONVINCING
        and reading.cells >= UNAIDED_CELLS
        and winding(reading.sighting) > UNAIDED_WINDING
    )


def _is_sound(attempt: Attempt) -> bool:
    """Clean, and too large to be chance."""
    return is_clean(attempt.reading) and attempt.reading.cells >= FEWEST_CELLS


def convinces(attempt: Attempt) -> bool:
    """A clean, whole maze with just two openings, or a green and a red spot, and a route between them."""
    reading, route = attempt.reading, attempt.route
    by_openings = reading.gap_count == 2 and route.start.kind == route.end.kind == "opening"
    by_colours = reading.gap_count == 0 and route.start.leads == -route.end.leads == COLOUR_LEADS
    return (
        _is_sound(attempt)
        and reading.region_shares[route.start.node] > WHOLE
        and (by_openings or by_colours)
        and len(route.nodes) > 0
        and not attempt.doubts
    )


def is_exact(attempt: Attempt) -> bool:
    """A grid drawn pixel by pixel is read exactly, and the network has nothing to add."""
    return attempt.page_pitch <= EXACT_PITCH and _is_sound(attempt)


def is_settled(attempts: list[Attempt]) -> bool:
    """Whether more readings would be a waste."""
    best = best_of(attempts)
    if best.likeness < CONVINCING:
        return len(attempts) > 1 and best.reading.sighting.confidence < HOPELESS
    if best.doubts:
        first_doubts = [other.doubts[0].sentence for other in _credible(attempts, best) if other.doubts]
        return first_doubts.count(best.doubts[0].sentence) > ENOUGH_ATTEMPTS
    if not len(best.route.nodes):
        sealed_grids = [a for a in attempts if a.reading.tiling and is_clean(a.reading) and not a.is_joined]
        return len(sealed_grids) > 1
    return _proves_itself(best) or len(_credible(attempts, best)) >= ENOUGH_ATTEMPTS


def _proves_itself(attempt: Attempt) -> bool:
    """A missed wall would make a second route, so a single one between clear ends needs no second opinion."""
    route = attempt.route
    spare = max((end.weight for end in attempt.routing.spare_ends), default=0)
    return bool(
        attempt.is_only_route
        and min(route.start.weight, route.end.weight) >= CLEAR_END
        and spare < PORCH
        and (attempt.reading.tiling or attempt.page_pitch >= SMALL_PITCH)
        and attempt.reading.region_shares[route.start.node] > WHOLE
    )


def _credible(attempts: list[Attempt], best: Attempt) -> list[Attempt]:
    return [
        other
        for other in attempts
        if len(other.route.nodes)
        and other.likeness > best.likeness - CLOSE_LIKENESS
        and other.route.score > best.route.score - CLOSE_SCORE
    ]


def is_maze(attempt: Attempt, *, beside: list[Attempt]) -> bool:
    reading = attempt.reading
    return stands_alone(attempt) or (
        reading.sighting.confidence > LEAST_CONFIDENCE
        and attempt.likeness > (SECOND_MAZE if beside else LEAST_LIKENESS)
        and reading.cells >= (FEWEST_CELLS if beside else SMALLEST_MAZE)
        and winding(reading.sighting) > LEAST_WINDING
        and not _may_be_a_drawing(attempt)
    )


def _may_be_a_drawing(attempt: Attempt) -> bool:
    reading = attempt.reading
    is_loose = (reading.tiling is None or reading.tiling.is_blocks) and attempt.likeness < SMALL_LIKENESS
    few_cells = UNAIDED_CELLS if is_loose else FEWEST_CELLS
    return reading.cells < few_cells and reading.sighting.confidence < SMALL_CONFIDENCE


def merit(attempt: Attempt) -> float:
    return float(
        attempt.likeness
        + PER_END_WEIGHT * min(attempt.route.score, PLAIN_ENDS)
        + FOR_A_GRID * bool(attempt.reading.tiling)
        + FOR_ONE_ROUTE * attempt.is_only_route
        + FOR_JOINED_ENDS * attempt.is_joined
        - PER_DOUBT * len(attempt.doubts)
        - PER_SPARE_GAP * np.clip(attempt.reading.gap_count - 2, 0, MOST_SPARE_GAPS)
    )


def best_of(attempts: list[Attempt]) -> Attempt:
    """The attempt of most merit. It is free of doubt only if half of those that are as credible are too."""
    # A reading that has lost part of the maze can look the tidier for it.
    usual_area = np.median([attempt.page_area for attempt in attempts])
    best = max(attempts, key=lambda attempt: merit(attempt) - max(0, 1 - attempt.page_area / usual_area))
    # A grid says more than corridors do, so it is preferred where it gives the same answer as surely.
    if not best.reading.tiling and len(best.route.nodes):
        best = max((other for other in attempts if _stands_in(other, best)), key=merit, default=best)
    if best.doubts or not len(best.route.nodes):
        return best
    credible = _credible(attempts, best)
    against = [doubt for other in credible if other is not best and (doubt := _objection(other, best))]
    if len(credible) == 1 and len(attempts) >= ENOUGH_ATTEMPTS and not best.is_only_route:
        # Nothing bears it out, so any reading that goes another way counts against it.
        against = [doubt for other in attempts if other is not best and (doubt := _disagreement(other, best))]
    outvoted = 2 * len(against) + (not best.is_only_route) > len(credible)
    return replace(best, doubts=against[:1]) if outvoted else best


def _stands_in(grid: Attempt, best: Attempt) -> bool:
    if (
        not grid.reading.tiling
        or grid.doubts
        or len(grid.route.nodes) < 2
        or _parting(best, grid) is not None
    ):
        return False
    sighting = best.reading.sighting
    line = sighting.view.from_page(grid.line)
    return bool(sample(sighting.wall, np.linspace(line[:-1], line[1:], 40)).max() < 128)


def _disagreement(other: Attempt, best: Attempt) -> Doubt | None:
    if not len(other.route.nodes) or (place := _parting(best, other)) is None:
        return None
    sentence = "The maze can be read in two ways, whose routes part near {}. " + SHARPER
    return Doubt(sentence, best.reading.sighting.view.from_page(place))


def _objection(other: Attempt, best: Attempt) -> Doubt | None:
    view = best.reading.sighting.view
    own = (replace(doubt, point=view.from_page(other.page_points(doubt.point))) for doubt in other.doubts)
    return _disagreement(other, best) or next(own, None)


def _parting(best: Attempt, other: Attempt) -> Points | None:
    """The page point where the best route is furthest from the other, unless they are the same answer."""
    own, theirs, apart = best.line, other.line, APART * best.page_pitch
    moved = min(np.hypot(*(own[[0, -1]] - theirs[[0, -1]][::way]).T).max() for way in (1, -1))
    # Round a loop, two ways may be about as short.
    alike = 0.85 < length_of(theirs) / max(length_of(own), 1) < 1.15 and not other.is_only_route
    if moved < max(apart, SAME_END * np.ptp(best.places, axis=0).max()) and alike:
        return None
    there_and_back = np.concatenate([theirs, theirs[::-1]]).astype(np.float32)
    probes = own[:: 1 + len(own) // 200]
    distances = [abs(cv2.pointPolygonTest(there_and_back, point, True)) for point in probes.tolist()]
    return np.asarray(probes[np.argmax(distances)]) if max(*distances, moved / 2) > apart else None
