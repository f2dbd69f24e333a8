"""Every place that may be an end of the route, with the cues for it. Weighing them is for `decide`."""

from dataclasses import dataclass, field

import cv2
import numpy as np

from mazevision.maze.graph import Pixels, Points
from mazevision.maze.scene import NETWORK_CUES, SOLID, Candidate, Cues, Reading
from mazevision.vision.cues.marks import MOST_MARKS, SMALL_MARK, WORD_REACH, mark_reach
from mazevision.vision.maze_image import EndMarker, MazeImage, NetworkCues
from mazevision.vision.view import quantile, sample

SAME_PLACE = 1.5  # pitches
LEAST_PEAK = 0.1  # a lower peak only adds to a place that is there already
CENTRAL = 0.15  # of the maze's size from its middle
ROOM_WIDTH = 1.4  # times the corridors' width
GREEN, RED = (75, 175), (335, 385)  # degrees of hue
NAMES = {
    "start word": ("word", 1),
    "finish word": ("word", -1),
    "start letter": ("letter", 1),
    "finish letter": ("letter", -1),
}


@dataclass
class EndSite:
    node: int
    point: Points
    radius: float = 0
    cues: dict[str, float] = field(default_factory=dict)

    @property
    def is_outer(self) -> bool:
        return "opening" in self.cues or "on_closed_border" in self.cues

    def note(self, **cues: float) -> None:
        """Add cues, keeping the strongest of each."""
        for name, value in cues.items():
            self.cues[name] = max(self.cues.get(name, 0.0), float(value), key=abs)


def candidate_ends(reading: Reading, image: MazeImage) -> tuple[Candidate, ...]:
    places = _openings(reading)
    inner = [mark for mark in image.marks if _is_inner(reading, image, mark)]
    for mark in inner:
        _add_inner_mark(reading, image, places, mark)
    if image.network:
        _add_peaks(reading, image, image.network, places)
    for mark in image.marks:
        if mark not in inner:
            _add_outer_mark(reading, image, places, mark)
    if image.ink is not None and not any(Cues(**place.cues).shown > 0.5 for place in places):
        for mark in _stray_ink(reading, image.ink):
            _add_inner_mark(reading, image, places, mark)
    if (image.network or len(reading.openings) != 2) and not reading.quality.is_tangle:
        _add_shape(reading, image, places)
    by_node: dict[int, EndSite] = {}
    for place in places:  # or the cues for one cell would compete with each other
        by_node.setdefault(place.node, place).note(**place.cues)
    return tuple(Candidate(place.node, Cues(**place.cues)) for place in by_node.values())


def _openings(reading: Reading) -> list[EndSite]:
    at_opening = np.zeros(len(reading.points), bool)
    at_opening[reading.openings] = True
    ways_in = np.flatnonzero(at_opening[reading.edges[:, 0]] | at_opening[reading.edges[:, 1]])
    edges, blocked = reading.edges[ways_in], reading.blocked[ways_in]
    return [
        EndSite(
            node,
            reading.points[node],
            cues={"opening": 1 - float(blocked[(edges == node).any(axis=1)].min(initial=0.99))},
        )
        for node in reading.openings.tolist()
    ]


def _stray_ink(reading: Reading, ink: Pixels) -> list[EndMarker]:
    """Return the blots that stand alone amid the floor, unless they are so many as to be its pattern."""
    _, _, stats, centres = cv2.connectedComponentsWithStats((ink > 127).view(np.uint8))
    sizes = stats[:, 2:4].max(axis=1)
    small = np.flatnonzero((sizes > SMALL_MARK * reading.pitch / 3) & (sizes < reading.corridor_width))
    blots = [
        at for at in small[:MOST_MARKS] if reading.distances(centres[at]).min() < -reading.corridor_width / 3
    ]
    return (
        [EndMarker(centres[at], sizes[at] / 2, SOLID, None, None) for at in blots] if len(blots) <= 3 else []
    )


def _nearest(places: list[EndSite], point: Points, reach: float) -> EndSite | None:
    gaps = [float(np.hypot(*(place.point - point))) - place.radius for place in places]
    return places[int(np.argmin(gaps))] if min(gaps, default=reach) < reach else None


def _is_inner(reading: Reading, image: MazeImage, mark: EndMarker) -> bool:
    """Return whether a mark lies in the maze, and not only in a bulge of its outline."""
    if _depth(image, mark.centre, reading.pitch / 2) <= 0:
        return False
    is_at_rim = _depth(image, mark.centre, reading.pitch + mark.radius) <= 0
    return not (is_at_rim and reading.is_cranny[reading.distances(mark.centre).argmin()])


def _depth(image: MazeImage, point: Points, radius: float) -> float:
    """Return the share of a ring round the point that lies within the outline, less a half."""
    ring = point + radius * np.array([(1, 0), (0, 1), (-1, 0), (0, -1), (0, 0)])
    return float(((sample(image.inside, ring) > 127) & image.view.shows(ring)).mean()) - 0.5


def _add_inner_mark(reading: Reading, image: MazeImage, places: list[EndSite], mark: EndMarker) -> None:
    openings = [place for place in places if place.cues.get("opening", 0) > 0.5]
    if opening := _nearest(openings, mark.centre, reading.pitch + mark.radius):
        line = np.linspace(mark.centre, opening.point, 40)[:-2]
        if sample(image.wall, line[np.hypot(*(line - mark.centre).T) > mark.radius]).max(initial=0) < 128:
            opening.note(outer_mark=mark.confidence, **_signs(mark, _outward(image, opening.point)))
            return
    place = _nearest([place for place in places if not place.is_outer], mark.centre, reading.pitch / 2)
    if not place:
        places.append(
            place := EndSite(reading.nearest_node(mark.centre, mark.radius), mark.centre, mark.radius)
        )
    # An arrow within the maze shows the way to set off.
    signs = _signs(mark, None) | {"arrow": (mark.direction is not None) / 3}
    place.note(inner_mark=mark.confidence, **signs)


def _add_outer_mark(reading: Reading, image: MazeImage, places: list[EndSite], mark: EndMarker) -> None:
    reach = mark_reach(reading.pitch, reading.extent) * (WORD_REACH if mark.meaning.endswith("word") else 1)
    # A way in comes before a closed wall that is nearer.
    rims = ([place for place in places if cue in place.cues] for cue in ("opening", "on_closed_border"))
    place = next(filter(None, (_nearest(rim, mark.centre, reach + mark.radius) for rim in rims)), None)
    if not place:
        tips = [
            mark.centre + side * mark.radius * (0 if mark.direction is None else mark.direction)
            for side in (-1, 1)
        ]
        node = reading.nearest_node(min(tips, key=lambda tip: reading.distances(tip).min()), mark.radius)
        place = EndSite(node, reading.points[node], cues={"on_closed_border": 1})
    gap = max(0, float(np.hypot(*(place.point - mark.centre))) - mark.radius) / reach
    if gap < 1:
        if not any(other is place for other in places):
            places.append(place)
        place.note(outer_mark=mark.confidence * (1 - gap / 2), **_signs(mark, _outward(image, place.point)))


def _signs(mark: EndMarker, outward: Points | None) -> dict[str, float]:
    signs = dict([NAMES[mark.meaning]]) if mark.meaning in NAMES else {}
    cues = {name: float(value) for name, value in signs.items()}
    if mark.hue is not None:
        cues |= {"vivid": mark.confidence, "colour": colour_cue(mark.hue)}
    if mark.direction is not None and outward is not None and abs(along := mark.direction @ outward) > 0.5:
        cues["arrow"] = -float(np.sign(along))
    return cues


def colour_cue(hue: float) -> int:
    """Return 1 for green, -1 for red, and else 0."""
    return (GREEN[0] < hue < GREEN[1]) - (RED[0] < hue or hue + 360 < RED[1])


def _outward(image: MazeImage, point: Points) -> Points:
    """Return the direction away from the maze, at a point near its outline."""
    turns = np.arange(16) * np.pi / 8
    spokes = np.column_stack([np.cos(turns), np.sin(turns)])
    ring = point + SAME_PLACE * image.pitch * spokes
    pull = -(sample(image.inside, ring) * image.view.shows(ring)).astype(float) @ spokes
    return np.asarray(pull / (np.hypot(*pull) + 1e-9))


def _add_peaks(reading: Reading, image: MazeImage, network: NetworkCues, places: list[EndSite]) -> None:
    step = float(image.view.step.mean())
    for peaks in (network.near, network.far):
        reach, ends = SAME_PLACE * reading.pitch + peaks.blur / step, peaks.start + peaks.finish
        points = image.view.from_page(peaks.points)
        beside = ((points > reading.box[0] - reach) & (points < reading.box[1] + reach)).all(axis=1)
        for at in sorted(np.flatnonzero(beside), key=lambda at: -ends[at]):
            place = _nearest(places, points[at], reach)
            if not place and max(ends[at], peaks.opening[at] / 2) > LEAST_PEAK:
                node = reading.nearest_node(points[at], _blind_radius(reading, image, points[at]))
                if reading.distances(points[at])[node] < reach:
                    is_shut = peaks.opening[at] > 0.5 or _depth(image, points[at], reading.pitch / 2) < 0.5
                    places.append(
                        place := EndSite(node, points[at], cues={"on_closed_border": 1} if is_shut else {})
                    )
            if place and peaks is network.far:
                place.note(overview_end_probability=ends[at])
            elif place:
                place.note(
                    end_probability=ends[at],
                    opening_probability=peaks.opening[at],
                    start_lean=peaks.start[at] - peaks.finish[at],
                )


def _blind_radius(reading: Reading, image: MazeImage, end: Points) -> float:
    """Return how far round an end a picture may hide the floor, and leave pockets that are none."""
    over = (mark.radius for mark in image.marks if np.hypot(*(mark.centre - end)) < mark.radius)
    return max([0 if reading.tiling else reading.pitch, *over])


def _add_shape(reading: Reading, image: MazeImage, places: list[EndSite]) -> None:
    """Add the places that a maze's shape singles out: its widest room, its middle and two corners."""
    floor = np.pad(((image.wall < 128) & (image.inside > 127)).view(np.uint8), 1)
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
    if widths[rooms[0]] > 2 * ROOM_WIDTH:  # another wide place may be the same room, round a picture
        rooms.pop()
    corners = [diagonal.argmin(), diagonal.argmax()]
    # A round maze has no corners, and these are then only a last guess.
    shortfalls = np.hypot(*(reading.points[corners] - reading.box).T) / reading.extent
    has_corners = reading.tiling or shortfalls.max() < CENTRAL
    for node in (*rooms, *corners):
        if node not in rooms and not has_corners and len(places) > 1:
            break
        point = reading.points[node]
        place = _nearest(places, point, reading.pitch * max(SAME_PLACE, widths[node] / 2))
        if not place:
            places.append(place := EndSite(int(node), point))
        elif node in corners and place.cues.keys() <= {"on_closed_border", *NETWORK_CUES}:
            place.node = int(node)  # a peak is only near it
        room = np.clip(widths[node] / ROOM_WIDTH - 1, 0, 1)
        place.note(corner=bool(has_corners) and node in corners, room=room * (node not in corners))
    for place in places:
        place.note(central=max(0, 1 - np.hypot(*(place.point - middle)) / reading.extent / CENTRAL))
