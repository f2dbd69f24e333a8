"""Choosing the two ends together, and the route between them."""

from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import combinations

import numpy as np

from mazevision.maze.graph import Graph, Nodes, Points, Search, avoidable_steps, on_route, search
from mazevision.vision.ends import ARROW_LEADS, COLOUR_LEADS, GUESS, PORCH, End, candidate_ends
from mazevision.vision.records import BLOCKED, CLEAR, PASSABLE, Reading

MOST_CANDIDATES = 8
FEW_LOOPS = 0.012  # to a cell; so few are likelier to be misread than meant
SLIGHT = 0.2  # how blocked a passage on such a loop must be to be suspect
DETOUR = 1.08  # times the length; so short a way round a suspect passage is simply taken
ACROSS, INWARD = 1.1, 0.6  # of the maze's size: a usual route between outer ends, and to an inner one
# Penalties, in units of one plain opening.
FORCED = 0.25  # the pair is joined only through a faint wall
UNJOINED = 0.45
SAME_ROLE = 1.5  # two starts or two finishes, by their words or arrows
TRIVIAL = 2.0  # a route of no length; it fades to nothing at the length that a route usually has
NEAR_AT_HAND = 0.2  # a weak end that is found at once; designers make the way long
TWIN_MARKS = 0.45  # a bonus for two marks inside the maze
GREEN_AND_RED = 0.4  # a bonus for a start and a finish, however they are marked
BOTH_CORNERS = 0.36  # a bonus: the rule for a closed, unmarked maze
CLOSE_CALL = 0.28  # another pair within this of the best is worth a doubt


@dataclass(frozen=True, eq=False)
class Route:
    start: End
    end: End
    nodes: Nodes  # empty where the ends are not joined
    search: Search
    score: float

    @property
    def is_directed(self) -> bool:
        return _are_opposite(self.start, self.end)


@dataclass(frozen=True, eq=False)
class Routing:
    route: Route
    rival: Route | None  # nearly as well supported, between other ends
    candidates: list[End]
    leak: Points | None  # a gap that may be a broken wall, and that decides the route

    @property
    def spare_ends(self) -> list[End]:
        """The other candidates, unless the ends in use leave no room for them."""
        used = (self.route.start, self.route.end)
        if self.route.is_directed or any(end.kind == "given" for end in used):
            return []
        return [end for end in self.candidates if end not in used]


def find_route(reading: Reading, *, start: Points | None, end: Points | None) -> Routing | None:
    candidates = candidate_ends(reading)[:MOST_CANDIDATES]
    unmarked = all(end.kind == "shut" or end.weight < PORCH for end in candidates)
    support = partial(_support, unmarked=unmarked)
    plain_search = cache(lambda node: search(reading.graph, node))
    forced_search = cache(lambda node: search(reading.forced_graph, node))

    def joined(first: End, second: End) -> Route:
        score = support(first, second)
        needs_force = reading.open_regions[first.node] != reading.open_regions[second.node]
        found = (forced_search if needs_force else plain_search)(first.node)
        if reading.regions[first.node] != reading.regions[second.node]:
            score -= FORCED if found.reaches(second.node) else UNJOINED
        nodes = found.route_to(second.node)
        line = reading.points[nodes] if len(nodes) else np.array([first.point, second.point])
        usual = reading.extent * (ACROSS if first.is_outer and second.is_outer else INWARD)
        score -= TRIVIAL * max(0, 1 - length_of(line) * (1 if len(nodes) else 2) / usual)
        if len(nodes) and min(first.weight, second.weight) < PORCH:
            score -= NEAR_AT_HAND * (1 - len(found.visited_before(second.node)) / len(reading.points))
        return Route(first, second, nodes, found, score)

    routes: list[Route] = []
    for pair in sorted(_pairs(reading, candidates, start, end), key=lambda pair: -support(*pair)):
        if routes and support(*pair) < routes[0].score - CLOSE_CALL:
            break
        routes = sorted([*routes, joined(*pair)], key=lambda route: -route.score)
    if not routes:
        return None
    best = routes[0]
    rivals = (r for r in routes[1:] if r.score > best.score - CLOSE_CALL and _differ(r, best, reading.pitch))
    route, leak = _round_leak(reading, best)
    return Routing(route, next(rivals, None), candidates, leak)


def _round_leak(reading: Reading, route: Route) -> tuple[Route, Points | None]:
    """The most doubtful passage that the route could do without. A maze with few loops is taken to do so."""
    nodes = route.nodes
    if len(nodes) < 2:
        return route, None
    used = on_route(reading.edges, nodes, len(reading.points)) & (reading.blocked < BLOCKED)
    near_perfect = reading.loops <= FEW_LOOPS * reading.cells
    limit = SLIGHT if near_perfect else CLEAR
    if reading.blocked[used].max(initial=0) <= limit:
        return route, None
    avoidable = np.zeros(len(reading.points), bool)
    steps = avoidable_steps(reading.graph_under(PASSABLE), nodes)
    avoidable[nodes[1:][steps]] = avoidable[nodes[:-1][steps]] = True
    if reading.tiling:  # between cells, a mark's own ink counts against a passage
        avoidable[nodes] &= ~reading.is_marked(reading.points[nodes])
    suspicion = reading.blocked * (used & avoidable[reading.edges].all(axis=1))
    if suspicion.max() <= limit:
        return route, None
    worst = suspicion.argmax()
    kept = (reading.blocked < PASSABLE) | on_route(reading.edges, nodes, len(reading.points))
    kept[worst] = False
    found = search(Graph(reading.points, reading.edges[kept]), route.start.node)
    other = found.route_to(route.end.node)
    if not len(other) or length_of(reading.points[other]) < length_of(reading.points[nodes]) + reading.pitch:
        return route, None
    is_safe = reading.blocked[on_route(reading.edges, other, len(reading.points))].max() <= limit
    if is_safe and length_of(reading.points[other]) < DETOUR * length_of(reading.points[nodes]):
        return replace(route, nodes=other, search=found), None
    place = reading.points[reading.edges[worst]].mean(axis=0)
    return (replace(route, nodes=other, search=found) if near_perfect else route), place


def length_of(line: Points) -> float:
    return float(np.hypot(*np.diff(line, axis=0).T).sum())


def _pairs(
    reading: Reading, candidates: list[End], start: Points | None, end: Points | None
) -> list[tuple[End, End]]:
    first, last = (None if point is None else _given(reading, point) for point in (start, end))
    if first and last:
        return [(first, last)]
    if given := first or last:
        others = [c for c in candidates if np.hypot(*(c.point - given.point)) > 1.5 * reading.pitch]
        return [(given, other) if first else (other, given) for other in others]
    return [_in_order(*pair) for pair in combinations(candidates, 2) if pair[0].node != pair[1].node]


def _given(reading: Reading, point: Points) -> End:
    node = reading.nearest_node(point)
    return End(node, reading.points[node], "given", 2.0)


def _support(first: End, second: End, *, unmarked: bool) -> float:
    kinds, are_rivals = {first.kind, second.kind}, have_one_role(first, second)
    return (
        first.weight
        + second.weight
        + GREEN_AND_RED * _are_opposite(first, second)
        + TWIN_MARKS
        * (kinds == {"mark"} and not are_rivals)
        * min(1, first.weight / PORCH, second.weight / PORCH)
        + BOTH_CORNERS * (kinds == {"corner"} and unmarked)
        - SAME_ROLE * are_rivals
    )


def have_one_role(first: End, second: End) -> bool:
    return first.leads * second.leads >= ARROW_LEADS**2


def _are_opposite(first: End, second: End) -> bool:
    """Words or arrows make one a start and the other a finish, or both colours or letters do."""
    return first.leads * second.leads <= -(ARROW_LEADS**2) or first.leads == -second.leads != 0


def _in_order(first: End, second: End) -> tuple[End, End]:
    """Words, arrows and colours decide; then the way in from outside; then the top left."""
    if abs(first.leads - second.leads) > COLOUR_LEADS:  # a word, an arrow, or both green and red
        forward = first.leads > second.leads
    elif first.is_outer != second.is_outer and "corner" not in (first.kind, second.kind):
        forward = first.is_outer
    else:
        forward = bool(first.point.sum() <= second.point.sum())
    return (first, second) if forward else (second, first)


def _differ(one: Route, other: Route, pitch: float) -> bool:
    """The first route has an end, better than a guess, that the other lacks."""
    places = np.array([[route.start.point, route.end.point] for route in (one, other)])
    moved = np.linalg.norm(places[0][:, None] - places[1], axis=2).min(axis=1) > 1.5 * pitch
    is_real = [end.weight > GUESS or one.start.kind == one.end.kind for end in (one.start, one.end)]
    return bool((moved & is_real).any())
