"""What could make a route wrong."""

from dataclasses import dataclass

import cv2
import numpy as np

from mazevision.maze.graph import Nodes, Points, on_route, search
from mazevision.vision.ends import FEW_MARKS, GUESS, OPENING
from mazevision.vision.ground import is_inside_out
from mazevision.vision.lattice import EXACT_PITCH
from mazevision.vision.likeness import CONVINCING, likeness
from mazevision.vision.path import SWERVES
from mazevision.vision.records import BLOCKED, PASSABLE, SOLID, Reading
from mazevision.vision.routing import Route, Routing, have_one_role, length_of
from mazevision.vision.view import sample

MOSTLY_REACHED = 0.75  # of the corridors, from the ends and openings
BARELY_REACHED = 0.45  # is enough where the rest is in few pieces, or a route joins two marked ends
FEW_PIECES = 3
CLEAR_END = 0.8  # the weight of an end that needs no second thought
VAGUE_MARK = 0.6  # a mark of less weight may be a smudge
FOUR_CORNERS = 0.83  # of the rectangle round it that a maze with corners fills; a disc fills 0.79
STRONG_SPARE = 0.75  # of the weaker end's weight: a mark as strong as this may be the true end
TOO_SHORT = 0.9  # the penalty of a route that is about half as long as the maze is wide
SHORT_CUT = 0.8  # of the route's length: a way this much shorter is another answer
FAINT_WALL = 0.62  # a wall under this may be a smudge
SET_ENDS = "If the ends are elsewhere, set them with --start and --end."
OTHER_END = "There is another possible end at {}. " + SET_ENDS
SHARPER = "Check there, or try a sharper picture."


@dataclass(frozen=True, eq=False)
class Doubt:
    sentence: str  # {} stands for the place
    point: Points


def doubts(reading: Reading, routing: Routing) -> list[Doubt]:
    route = routing.route
    found = _about_ends(reading, routing) + _about_reach(reading, route)
    if not reading.tiling and is_inside_out(reading.sighting.wall, reading.sighting.inside):
        sentence = "The light lines near {} were taken for paths, but may be walls. Check the route."
        found.insert(0, Doubt(sentence, route.start.point))
    if routing.leak is not None:
        found.append(
            Doubt("The wall at {} is faint or broken, and the route depends on it. " + SHARPER, routing.leak)
        )
    if len(route.nodes):
        found += _about_passages(reading, route.nodes) + _about_walls(reading, route.nodes)
    is_clear = not found and len(route.nodes) and min(route.start.weight, route.end.weight) >= CLEAR_END
    if len(cut := reading.sighting.cut) and not is_clear:
        sentence = "The maze is cut off by the picture's edge near {}. Try a picture that shows all of it."
        found.insert(0, Doubt(sentence, cut[len(cut) // 2]))
    return found


def _about_ends(reading: Reading, routing: Routing) -> list[Doubt]:
    route, rival = routing.route, routing.rival
    ends = (route.start, route.end)
    vague = VAGUE_MARK if likeness(reading) > CONVINCING else CLEAR_END  # a poor reading breeds false marks
    guessed = [end for end in ends if end.weight < (vague if end.kind == "mark" else GUESS)]
    if route.start.kind == route.end.kind == "corner" and _has_corners(reading):
        guessed = []  # what a closed, unmarked maze means
    if guessed:
        return [Doubt("Nothing marks an end near {}; it is a guess. " + SET_ENDS, guessed[0].point)]
    if have_one_role(*ends):
        role = "start" if route.end.leads > 0 else "finish"
        return [Doubt(f"Both ends are marked as a {role}, one of them at {{}}. " + SET_ENDS, route.end.point)]
    if rival:
        other = max(
            (rival.start, rival.end), key=lambda end: min(np.hypot(*(end.point - own.point)) for own in ends)
        )
        return [Doubt(OTHER_END, other.point)]
    if (
        route.score < sum(end.weight for end in ends) - TOO_SHORT
        and all(end.kind != "given" for end in ends)
        and len(route.nodes)
    ):
        return [Doubt("The route from {} is too short for this maze. " + SET_ENDS, route.start.point)]
    weakest = min(end.weight for end in ends)
    strong = max(STRONG_SPARE * weakest, VAGUE_MARK if route.end.kind == "corner" else GUESS)
    pictures = [end for end in routing.spare_ends if end.kind == "mark" and end.weight > GUESS]
    if len(pictures) >= FEW_MARKS and not all(end.is_outer for end in ends):
        return [Doubt(OTHER_END, pictures[0].point)]
    for spare in routing.spare_ends:
        # Plain openings are often decoys, so a spare one counts only against an end inside the maze.
        is_decoy = spare.kind == "opening" and (spare.weight < weakest or all(end.is_outer for end in ends))
        if spare.weight > strong and not is_decoy:
            return [Doubt(OTHER_END, spare.point)]
    return []


def _has_corners(reading: Reading) -> bool:
    hull = cv2.convexHull(reading.points.astype(np.float32))
    return bool(reading.tiling) or cv2.contourArea(hull) > FOUR_CORNERS * np.prod(cv2.minAreaRect(hull)[1])


def _about_reach(reading: Reading, route: Route) -> list[Doubt]:
    """Bridges and misread walls cut off many pieces; a drawing may well shut off one or two."""
    entered = [route.start.node, route.end.node, *route.nodes, *(gap.node for gap in reading.openings)]
    is_piece = reading.regions == np.arange(len(reading.regions))
    is_piece[reading.regions[entered]] = False
    shares = reading.region_shares[is_piece]
    shares = shares[shares * reading.cells > 0.7]
    both_marked = min(route.start.weight, route.end.weight) > OPENING + GUESS and len(route.nodes)
    if 1 - shares.sum() > (BARELY_REACHED if both_marked or len(shares) <= FEW_PIECES else MOSTLY_REACHED):
        return []
    sentence = (
        "Much of the maze cannot be reached from the start at {}: "
        "it may have bridges, which are not followed, or walls that were misread."
    )
    return [Doubt(sentence, route.start.point)]


def _about_passages(reading: Reading, route: Nodes) -> list[Doubt]:
    blocked = reading.blocked * on_route(reading.edges, route, len(reading.points))
    if blocked.max() >= PASSABLE:
        place = reading.points[reading.edges[blocked.argmax()]].mean(axis=0)
        return [Doubt("The only route passes a faint wall or a very narrow gap at {}. " + SHARPER, place)]
    if reading.tiling and len(route) > 4 and (place := _barred_at(reading, route[1:-1])) is not None:
        return [Doubt("The route runs over ink at {}. " + SHARPER, place)]
    return []


def _barred_at(reading: Reading, route: Nodes) -> Points | None:
    """Where the page itself has ink right across a route between cells, marks apart."""
    if reading.pitch <= EXACT_PITCH:
        return None
    points = reading.points[route]
    sideways = np.diff(points, axis=0)[:, ::-1] * (1, -1) * reading.corridor_width / reading.pitch
    line = np.linspace(points[:-1], points[1:], int(np.clip(reading.pitch, 8, 48)))
    barred = np.min(
        [sample(reading.sighting.wall, line + lane * sideways).max(axis=0) for lane in SWERVES], axis=0
    )
    middles = (points[1:] + points[:-1]) / 2
    barred[reading.is_marked(middles)] = 0
    return np.asarray(middles[barred.argmax()]) if barred.max() > 255 * SOLID else None


def _about_walls(reading: Reading, route: Nodes) -> list[Doubt]:
    faint = (reading.blocked >= BLOCKED) & (reading.blocked < FAINT_WALL)
    # Where all is reached without a loop, one wall fewer would spoil a perfect maze.
    used = on_route(reading.edges, route, len(reading.points))
    is_perfect = reading.loops == 0 and reading.region_shares[route[0]] > 0.95 and not (faint & used).any()
    if not faint.any() or is_perfect:
        return []
    other = search(reading.graph_under(FAINT_WALL), int(route[0])).route_to(int(route[-1]))
    passed = faint & ~used & on_route(reading.edges, other, len(reading.points))
    if not passed.any() or length_of(reading.points[other]) > SHORT_CUT * length_of(reading.points[route]):
        return []
    place = reading.points[reading.edges[passed.argmax()]].mean(axis=0)
    return [Doubt("The wall at {} is faint; if it is open, there is a shorter route. " + SHARPER, place)]
