"""Finding mazes with the network: first on the whole page, then each close up."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from mazevision.maze.graph import Pixels
from mazevision.vision.find.lead import Lead
from mazevision.vision.find.regions import maze_regions, peaks_of, pitch_in
from mazevision.vision.nets.page import Maps, label
from mazevision.vision.sighting import Peaks
from mazevision.vision.view import Pyramid, View

OVERVIEW_SIDES = (384, 768)  # pixels; the second is for when the first shows nothing
CLOSE_UP_PITCH = 12.0  # pixels; the network knows this scale best
SMALLEST_CLOSE_UP = 280  # pixels across, so that a maze of a few cells keeps its detail
LARGEST_CLOSE_UP = 1_600_000  # pixels; bounds the time and memory
THRIFTY_CLOSE_UP, THRIFTY_PITCH = 250_000, 9.5  # a larger close-up makes do with this pitch
FINEST_PITCH, WIDEST_PITCH = 5.0, 40.0  # pixels; the network's range
SCALE_SLACK = 1.45  # a close-up that is further off its scale is taken again
MARGIN = 0.08  # of the maze's size, to take in its marks
SAME_MAZE = 0.85  # of the first close-up, that a second must cover
RETAKES = 3


@dataclass(frozen=True, eq=False)
class CloseUp:
    view: View
    maps: Maps
    region: Pixels  # a mask of the one maze that it is about
    pitch: float  # in view pixels

    @cached_property
    def lead(self) -> Lead:
        return Lead(self.view.places_in(self.region), self.pitch * float(self.view.step.mean()))

    def is_at(self, lead: Lead) -> bool:
        """Its middle lies among the lead's places, or it holds a good part of them."""
        middle = self.lead.places.mean(axis=0)
        is_among = np.hypot(*(lead.places - middle).T).min() < lead.pitch + lead.extent.max() / 50
        return bool(is_among or self.view.share_in(self.region, lead.places) > 0.05)


def survey(
    pyramid: Pyramid, leads: list[Lead], hints: list[Lead], settled: list[Lead]
) -> Iterator[tuple[CloseUp, Peaks]]:
    """A close-up of each maze that is not settled, with the whole page's peaks."""
    taken: list[CloseUp] = []

    def is_new(lead: Lead) -> bool:
        places = lead.places.mean(axis=0, keepdims=True) if lead in hints else lead.places  # the user's point
        return sum(other.view.share_in(other.region, places) for other in taken) < 0.5

    for side in OVERVIEW_SIDES:
        overview = pyramid.whole(side)
        maps = label(overview.pixels)
        peaks = peaks_of(maps, overview)
        for lead in leads + [found.lead for found in _close_ups(overview, maps, settled)] + hints:
            for found in _focused(pyramid, lead, settled, RETAKES) if is_new(lead) else ():
                if is_new(found.lead):
                    taken.append(found)
                    yield found, peaks
        if taken or settled or side >= max(pyramid.size):
            return
        leads = []


def closer(pyramid: Pyramid, first: CloseUp, zoom: float, settled: list[Lead]) -> CloseUp | None:
    """The same maze at another scale, at which the network errs in other places."""
    lead, scale = first.lead, zoom / float(first.view.step.mean())
    if first.pitch * zoom > WIDEST_PITCH:
        scale /= zoom**2
    area = float(lead.extent.prod()) * scale**2
    if area > LARGEST_CLOSE_UP:
        return None
    found = _at(pyramid, lead, settled, scale, MARGIN, mirrored_too=area < THRIFTY_CLOSE_UP)
    return next((own for own in found if own.view.share_in(own.region, lead.places) > SAME_MAZE), None)


def _close_ups(view: View, maps: Maps, settled: list[Lead]) -> list[CloseUp]:
    inside = (maps.inside > 127).view(np.uint8)
    for lead in settled:
        hull = cv2.convexHull(view.from_page(lead.places).round().astype(np.int32))
        cv2.fillConvexPoly(inside, hull, (0,))
        cv2.polylines(inside, [hull], True, (0,), 2 + round(1.5 * lead.pitch / view.step.mean()))
    return [CloseUp(view, maps, region, pitch_in(maps, region)) for region in maze_regions(inside, maps)]


def _at(
    pyramid: Pyramid,
    lead: Lead,
    settled: list[Lead],
    scale: float,
    margin: float,
    *,
    mirrored_too: bool = False,
) -> list[CloseUp]:
    view = pyramid.around(lead.places, margin=margin * lead.extent.max() + 1.5 * lead.pitch, scale=scale)
    maps = label(view.pixels, mirrored_too=mirrored_too)
    return [found for found in _close_ups(view, maps, settled) if found.is_at(lead)]


def _focused(
    pyramid: Pyramid, lead: Lead, settled: list[Lead], retakes: int, margin: float = MARGIN
) -> Iterator[CloseUp]:
    """The mazes at a lead, each taken again until it is whole and at its own scale."""
    scale = _scale(lead, margin)
    if scale * lead.pitch < FINEST_PITCH:
        return
    for found in _at(pyramid, lead, settled, scale, margin):
        own = found.lead
        if retakes and _runs_off(pyramid, found):
            yield from _focused(pyramid, own, settled, retakes - 1, margin=max(0.25, 2 * margin))
        elif retakes and abs(np.log(_scale(own, MARGIN) / scale)) > np.log(SCALE_SLACK):
            yield from _focused(pyramid, own, settled, retakes - 1)
        else:
            yield found


def _scale(lead: Lead, margin: float) -> float:
    wanted = np.clip(
        SMALLEST_CLOSE_UP / lead.extent.max(), CLOSE_UP_PITCH / lead.pitch, WIDEST_PITCH / lead.pitch
    )
    area = (lead.extent + 2 * margin * lead.extent.max()).prod()
    thrifty = max(np.sqrt(THRIFTY_CLOSE_UP / area), THRIFTY_PITCH / lead.pitch)
    return float(min(wanted, thrifty, np.sqrt(LARGEST_CLOSE_UP / area)))


def _runs_off(pyramid: Pyramid, found: CloseUp) -> bool:
    """The region touches a side of the view beyond which the page goes on."""
    view, region = found.view, found.region
    far_corner = view.origin + view.step * view.size
    room = np.concatenate([view.origin, pyramid.size - far_corner]) > 4 * view.step.max()
    touched = [side.sum() > found.pitch for side in (region[:, 0], region[0], region[:, -1], region[-1])]
    return bool((room & touched).any())
