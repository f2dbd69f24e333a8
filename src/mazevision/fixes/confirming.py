"""The user's word on an answer itself: a doubt dismissed, or the whole of it accepted."""

import math
from dataclasses import replace
from itertools import chain, pairwise

import numpy as np

from mazevision.errors import UsageError
from mazevision.maze.fixes import CheckedRoute, Dismissal, Fixes
from mazevision.maze.graph import Graph, Point, as_points, box_of, in_box, kd_tree
from mazevision.maze.polylines import densify
from mazevision.maze.solution import SOLVED, Answer, Grid, PageAnswers, Solution, Tile, status_of
from mazevision.maze.tiles import grid_of

UNREAD = "UNREAD"  # stands for the concern of something that looks like a maze, and was not read
SAME_DOUBT = 1.5  # pitches; another fix may shift a doubt a little
UNREAD_PITCH = 20  # pixels, as what was not read has none


def apply_confirmations(found: PageAnswers, fixes: Fixes) -> PageAnswers:
    """Return the answers without the dismissed doubts, and with each accepted route in its maze's place."""
    if not (fixes.dismissed or fixes.accepted):
        return found
    answers = [_without_dismissed_doubts(answer, fixes.dismissed) for answer in found.answers]
    for route in fixes.accepted:
        nearest = found.nearest(route.start)
        if nearest and (found.is_text or _lies_in(route, nearest)):
            answers[found.answers.index(nearest)] = _with_accepted_route(nearest, route)
        else:  # its maze is no longer found
            answers.append(_with_accepted_route(None, route))
    reach = SAME_DOUBT * UNREAD_PITCH
    unread = (at for at in found.unread if not _is_among(Dismissal(UNREAD, at), fixes.dismissed, reach))
    remark = None if answers else found.remark
    return replace(found, answers=tuple(answers), remark=remark, unread=tuple(unread))


def acceptance_fixes(found: PageAnswers) -> Fixes:
    """Return the fixes that pin each maze's ends and route as found, and drop every doubt."""
    routes = []
    for answer in found.answers:
        solution = answer.solution
        stretches = tuple(as_points(part, 2) for part in answer.stretches or [solution.path] if len(part))
        start, end = as_points((solution.start, solution.end), 2)
        others = tuple(as_points(path, 2) for path in solution.other_paths)
        width = float(solution.corridor_width)
        routes.append(CheckedRoute(start, end, stretches, others, width, solution.jumps))
    return Fixes(dismissed=tuple(Dismissal(UNREAD, place) for place in found.unread), accepted=tuple(routes))


def dismissal_fixes(found: PageAnswers, point: Point) -> Fixes:
    """Return the fixes that dismiss the doubts at a point. Raises UsageError where there is none."""
    doubts = [(Dismissal(UNREAD, place), UNREAD_PITCH) for place in found.unread]
    reaches = [*doubts, *((each, answer.pitch) for answer in found.answers for each in dismissals_of(answer))]
    near = [each for each, pitch in reaches if math.dist(each.place, point) <= SAME_DOUBT * pitch]
    if not near:
        raise UsageError(
            f"There is no doubt at {point[0]:g},{point[1]:g} to dismiss. "
            "Give the place that a doubt names, or dismiss them all with --accept."
        )
    nearest = min(near, key=lambda each: math.dist(each.place, point))
    return Fixes(dismissed=tuple(each for each in near if each.place == nearest.place))


def dismissals_of(answer: Answer) -> list[Dismissal]:
    """Return, for each doubt, the fix that dismisses it. One with no place is dismissed at the start."""
    start = answer.solution.start
    return [Dismissal(doubt.name, *as_points([doubt.place or start], 2)) for doubt in answer.doubts]


def _without_dismissed_doubts(answer: Answer, dismissed: tuple[Dismissal, ...]) -> Answer:
    solution, reach = answer.solution, SAME_DOUBT * answer.pitch
    own = zip(answer.doubts, dismissals_of(answer), strict=True)
    left = tuple(doubt for doubt, dismissal in own if not _is_among(dismissal, dismissed, reach))
    if solution.status == "unsure" and not left:
        solution = replace(solution, status="solved", confidence=max(solution.confidence, SOLVED))
    sentences = tuple(doubt.sentence for doubt in left)
    return replace(answer, solution=replace(solution, doubts=sentences), doubts=left)


def _is_among(doubt: Dismissal, dismissed: tuple[Dismissal, ...], reach: float) -> bool:
    """Return whether a doubt of the same name was dismissed within reach of this one."""
    return any(name == doubt.doubt and math.dist(place, doubt.place) <= reach for name, place in dismissed)


def _lies_in(route: CheckedRoute, answer: Answer) -> bool:
    """Return whether the middle of an accepted route lies within the bounds of an answer's maze."""
    middle = np.mean([route.start, route.end, *chain(*route.stretches)], axis=0)
    return bool(in_box(middle, box_of(answer.graph.points, answer.pitch)))


def _with_accepted_route(answer: Answer | None, route: CheckedRoute) -> Answer:
    """Return the answer with the route that the user accepted, which is added to its graph if it is new."""
    path, width = tuple(chain(*route.stretches)), route.corridor_width
    status, jumps = status_of(bool(path), ()), tuple(at for at in route.jumps if 0 < at < len(path))
    solution = Solution(status, (), route.start, route.end, path, grid=None, unique=False)
    solution = replace(solution, other_paths=route.other_paths, corridor_width=width, jumps=jumps)
    stretches = tuple(map(np.array, route.stretches)) if len(route.stretches) > 1 else ()
    if answer and _is_same_route(own := answer.solution, solution):
        solution = replace(solution, grid=own.grid, unique=own.unique, blocked_at=own.blocked_at)
        return replace(answer, solution=solution, doubts=(), stretches=stretches)
    if answer and answer.is_text:
        solution = replace(solution, grid=_grid_with_route(grid_of(answer.solution), solution))
    points = densify(np.array(path), width) if path else np.array([route.start, route.end])
    old = answer.graph if answer else Graph(np.empty((0, 2)), np.empty((0, 2), np.int32))
    nodes = len(old.points) + np.arange(len(points), dtype=np.int32)
    edges = np.column_stack([nodes[:-1], nodes[1:]]) if path else old.edges[:0]
    graph = Graph(np.vstack([old.points, points]), np.vstack([old.edges, edges]))
    pitch = answer.pitch if answer else width
    return Answer(solution, graph, int(nodes[0]), int(nodes[-1]), nodes[:0], pitch, stretches=stretches)


def _is_same_route(one: Solution, other: Solution) -> bool:
    """Return whether two solutions go through the same corridors, between the same ends."""
    width = other.corridor_width
    if max(math.dist(one.start, other.start), math.dist(one.end, other.end)) >= width:
        return False
    if one.path == other.path or not (one.path and other.path):
        return one.path == other.path
    lines = [densify(np.array(each.path), width / 2) for each in (one, other)]
    return all(kd_tree(line).query(rival)[0].max() < width for line, rival in (lines, lines[::-1]))


def _grid_with_route(grid: Grid, solution: Solution) -> Grid:
    """Return a text maze's grid with this route, whose points are tiles."""

    def tile(point: Point) -> Tile:
        return round(point[1]), round(point[0])

    steps = (densify(np.array(step), 1)[1:].tolist() for step in pairwise(solution.path))
    route = tuple(map(tile, chain(solution.path[:1], *steps)))
    return replace(grid, route=route, start=tile(solution.start), end=tile(solution.end))
