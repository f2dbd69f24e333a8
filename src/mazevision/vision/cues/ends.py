"""Every place that may be an end of the route, with the cues for it. Weighing them is for `decide`."""

from dataclasses import dataclass, field

import cv2
import numpy as np

from mazevision.maze.graph import Points
from mazevision.maze.scene import NETWORK_CUES, Candidate, Cues, Reading
from mazevision.vision.arrays import HALF, unit_vectors
from mazevision.vision.cues.marks import WORD_REACH, mark_reach
from mazevision.vision.maze_image import SAME_PLACE, EndMarker, MazeImage, NetworkCues
from mazevision.vision.view import quantile, sample

LEAST_PEAK = 0.1  # a lower peak only adds to a site that is there already
CENTRAL = 0.15  # of the maze's size from its middle
ROOM_WIDTH = 1.4  # times the corridors' width
GREEN, RED = (75, 175), (335, 25)  # degrees of hue; red runs through 0
LEANS = {"start": 1.0, "finish": -1.0}
SPOKES = np.column_stack([wave(np.arange(16) * np.pi / 8) for wave in (np.cos, np.sin)])  # unit vectors


@dataclass
class EndSite:
    node: int
    point: Points
    radius: float = 0
    cues: dict[str, float] = field(default_factory=dict)

    def add_cues(self, **cues: float) -> None:
        """Add cues, keeping the strongest of each."""
        for name, value in cues.items():
            self.cues[name] = max(self.cues.get(name, 0.0), float(value), key=abs)


def candidate_ends(reading: Reading, image: MazeImage) -> tuple[Candidate, ...]:
    """Return each node that may be an end, with its cues: from openings, marks, peaks and the shape."""
    sites = _opening_sites(reading)
    inner = [mark for mark in image.marks if _is_inner(reading, image, mark)]
    for mark in inner:
        _add_inner_mark(reading, image, sites, mark)
    if image.network:
        _add_peaks(reading, image, image.network, sites)
    for mark in image.marks:
        if mark not in inner:
            _add_outer_mark(reading, image, sites, mark)
    if (image.network or len(reading.openings) != 2) and not reading.quality.is_tangle:
        _add_shape_sites(reading, image, sites)
    by_node: dict[int, EndSite] = {}
    for site in sites:  # or the cues for one cell would compete with each other
        by_node.setdefault(site.node, site).add_cues(**site.cues)
    return tuple(Candidate(site.node, Cues(**site.cues)) for site in by_node.values())


def _opening_sites(reading: Reading) -> list[EndSite]:
    """Return a possible end at each gap in the outer wall."""
    at_opening = np.zeros(len(reading.points), bool)
    at_opening[reading.openings] = True
    ways_in = np.flatnonzero(at_opening[reading.edges[:, 0]] | at_opening[reading.edges[:, 1]])
    edges, blocked = reading.edges[ways_in], reading.blocked[ways_in]
    sites = []
    for node in reading.openings.tolist():
        clearest = float(blocked[(edges == node).any(axis=1)].min(initial=0.99))
        sites.append(EndSite(node, reading.points[node], cues={"opening": 1 - clearest}))
    return sites


def _nearest_site(sites: list[EndSite], point: Points, reach: float) -> EndSite | None:
    gaps = [float(np.hypot(*(site.point - point))) - site.radius for site in sites]
    return sites[int(np.argmin(gaps))] if min(gaps, default=reach) < reach else None


def _is_inner(reading: Reading, image: MazeImage, mark: EndMarker) -> bool:
    """Return whether a mark lies in the maze, and not only in a bulge of its outline."""
    if _share_inside(image, mark.centre, reading.pitch / 2) <= 0.5:
        return False
    is_at_rim = _share_inside(image, mark.centre, reading.pitch + mark.radius) <= 0.5
    return not (is_at_rim and reading.is_cranny[reading.distances(mark.centre).argmin()])


def _share_inside(image: MazeImage, point: Points, radius: float) -> float:
    """Return the share of five probes, at the point and on a ring round it, within the maze's outline."""
    ring = point + radius * np.array([(1, 0), (0, 1), (-1, 0), (0, -1), (0, 0)])
    return float(((sample(image.inside, ring) > HALF) & image.view.shows(ring)).mean())


def _add_inner_mark(reading: Reading, image: MazeImage, sites: list[EndSite], mark: EndMarker) -> None:
    """Give the cues of a mark in the maze to an opening in plain sight, or else to a site under it."""
    openings = [site for site in sites if site.cues.get("opening", 0) > 0.5]
    if opening := _nearest_site(openings, mark.centre, reading.pitch + mark.radius):
        line = np.linspace(mark.centre, opening.point, 40)[:-2]
        if sample(image.wall, line[np.hypot(*(line - mark.centre).T) > mark.radius]).max(initial=0) <= HALF:
            opening.add_cues(outer_mark=mark.confidence, **_direction_cues(mark, image, opening.point))
            return
    inner = [site for site in sites if not Cues(**site.cues).is_outer]
    site = _nearest_site(inner, mark.centre, reading.pitch / 2)
    if not site:
        site = EndSite(reading.nearest_node(mark.centre, mark.radius), mark.centre, mark.radius)
        sites.append(site)
    site.add_cues(inner_mark=mark.confidence, **_direction_cues(mark, image, None))
    if mark.direction is not None:  # an arrow within the maze shows the way to set off
        site.add_cues(arrow=1 / 3)


def _add_outer_mark(reading: Reading, image: MazeImage, sites: list[EndSite], mark: EndMarker) -> None:
    """Give the cues of a mark outside the maze to an opening near it, or else to a site on the rim."""
    reach = mark_reach(reading.pitch, reading.extent) * (WORD_REACH if mark.meaning.endswith("word") else 1)
    # A way in comes before a closed wall that is nearer.
    rims = ([site for site in sites if cue in site.cues] for cue in ("opening", "on_closed_border"))
    site = next(filter(None, (_nearest_site(rim, mark.centre, reach + mark.radius) for rim in rims)), None)
    if not site:
        shaft = 0 if mark.direction is None else mark.radius * mark.direction
        tips = [mark.centre - shaft, mark.centre + shaft]
        node = reading.nearest_node(min(tips, key=lambda tip: reading.distances(tip).min()), mark.radius)
        site = EndSite(node, reading.points[node], cues={"on_closed_border": 1})
    gap = max(0, float(np.hypot(*(site.point - mark.centre))) - mark.radius) / reach
    if gap < 1:
        if not any(other is site for other in sites):
            sites.append(site)
        site.add_cues(outer_mark=mark.confidence * (1 - gap / 2), **_direction_cues(mark, image, site.point))


def _direction_cues(mark: EndMarker, image: MazeImage, rim: Points | None) -> dict[str, float]:
    """Return the cues by which a mark tells start from finish: its word, its colour, its way at the rim."""
    end, _, kind = mark.meaning.partition(" ")  # as in "start word" and "finish letter"
    cues = {kind: LEANS[end]} if end in LEANS else {}
    arrow = mark.direction
    if mark.hue is not None:
        cues |= {"vivid": mark.confidence, "colour": colour_cue(mark.hue)}
    if arrow is not None and rim is not None and abs(along := arrow @ _outward(image, rim)) > 0.5:
        cues["arrow"] = -float(np.sign(along))
    return cues


def colour_cue(hue: float) -> int:
    """Return 1 for green, -1 for red, and else 0."""
    if GREEN[0] < hue < GREEN[1]:
        return 1
    return -1 if hue > RED[0] or hue < RED[1] else 0


def _outward(image: MazeImage, point: Points) -> Points:
    """Return the direction away from the maze, at a point near its outline."""
    ring = point + SAME_PLACE * image.pitch * SPOKES
    return unit_vectors(-(sample(image.inside, ring) * image.view.shows(ring)).astype(float) @ SPOKES)


def _add_peaks(reading: Reading, image: MazeImage, network: NetworkCues, sites: list[EndSite]) -> None:
    """Give each of the network's peaks to the nearest site as cues, or to a new site if it is high."""
    step = float(image.view.step.mean())
    for peaks in (network.near, network.far):
        reach, ends = SAME_PLACE * reading.pitch + peaks.blur / step, peaks.start + peaks.finish
        points = image.view.from_page(peaks.points)
        beside = ((points > reading.box[0] - reach) & (points < reading.box[1] + reach)).all(axis=1)
        for at in sorted(np.flatnonzero(beside), key=lambda at: -ends[at]):
            site = _nearest_site(sites, points[at], reach)
            if not site and max(ends[at], peaks.opening[at] / 2) > LEAST_PEAK:
                node = reading.nearest_node(points[at])
                if reading.distances(points[at])[node] < reach:
                    sites.append(site := EndSite(node, points[at]))
                    if peaks.opening[at] > 0.5 or _share_inside(image, points[at], reading.pitch / 2) < 1:
                        site.add_cues(on_closed_border=1)
            if site and peaks is network.far:
                site.add_cues(overview_end_probability=ends[at])
            elif site:
                site.add_cues(end_probability=ends[at], opening_probability=peaks.opening[at])
                site.add_cues(start_lean=peaks.start[at] - peaks.finish[at])


def _add_shape_sites(reading: Reading, image: MazeImage, sites: list[EndSite]) -> None:
    """Add the sites that a maze's shape singles out: its widest room, its middle and two corners."""
    floor = np.pad(((image.wall <= HALF) & (image.inside > HALF)).view(np.uint8), 1)
    widths = sample(cv2.distanceTransform(floor, cv2.DIST_L2, 3), reading.points + 1)
    widths /= max(float(quantile(widths)), 0.5)
    moments = cv2.moments(image.inside)
    middle = np.array([moments["m10"], moments["m01"]]) / moments["m00"]
    off_centre = np.hypot(*(reading.points - middle).T) / reading.extent
    diagonal = (reading.tiling.node_tiles if reading.tiling else reading.points).sum(axis=1)
    diagonal = np.where((widths > 0.5) | bool(reading.tiling), diagonal, quantile(diagonal))
    # Junctions are a little wider than corridors, so a small room must lie at the very middle.
    nearness = widths - CENTRAL * off_centre * reading.extent / reading.pitch
    rooms = [
        np.argmax(np.where(off_centre < CENTRAL, nearness, -1 / CENTRAL - off_centre)),
        np.argmax(widths * (widths > ROOM_WIDTH) * ~reading.is_cranny - off_centre),
    ]
    if widths[rooms[0]] > 2 * ROOM_WIDTH:  # another wide site may be the same room, round a picture
        rooms.pop()
    corners = [diagonal.argmin(), diagonal.argmax()]
    # A round maze has no corners, and these are then only a last guess.
    shortfalls = np.hypot(*(reading.points[corners] - reading.box).T) / reading.extent
    has_corners = reading.tiling or shortfalls.max() < CENTRAL
    for node in (*rooms, *corners):
        if node not in rooms and not has_corners and len(sites) > 1:
            break
        point, is_distinct = reading.points[node], node in corners or widths[node] > ROOM_WIDTH
        site = _nearest_site(sites, point, reading.pitch * max(SAME_PLACE, widths[node] / 2))
        if not site:
            sites.append(site := EndSite(int(node), point))
        elif is_distinct and site.cues.keys() <= {"on_closed_border", *NETWORK_CUES}:
            site.node = int(node)  # a peak is only near it
        room = 0 if node in corners else np.clip(widths[node] / ROOM_WIDTH - 1, 0, 1)
        site.add_cues(corner=bool(has_corners) and node in corners, room=room)
    for site in sites:
        site.add_cues(central=max(0, 1 - np.hypot(*(site.point - middle)) / reading.extent / CENTRAL))
