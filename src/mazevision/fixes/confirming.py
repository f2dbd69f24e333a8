"""The user's word on an answer itself: a doubt dismissed, or the whole of it accepted."""

import math
from dataclasses import replace
from itertools import chain, pairwise

import numpy as np

from mazevision.errors import UsageError
from mazevision.maze.fixes import CheckedRoute, Dismissal, Fixes, Line
from mazevision.maze.graph import Graph, Point
from mazevision.maze.polylines import densified
from mazevision.maze.solution import SOLVED, Answer, Grid, PageAnswers, Solution, Tile

UNREAD = "UNREAD"  # stands for the concern of something that looks like a maze, and was not read
SAME_DOUBT = 1.5  # pitches; another fix may shift a doubt a little
UNREAD_PITCH = 20  # pixels, as what was not read has none


def apply_confirmations(found: PageAnswers, fixes: Fixes, *, is_text: bool) -> PageAnswers:
    """Return the answers without the dismissed doubts, and with each accepted route in its maze's place."""
    if not (fixes.dismissed or fixes.accepted):
        return found
    answers = [_less_dismissed(answer, fixes.dismissed) for answer in found.answers]
    for route in fixes.accepted:
        nearest = found.nearest(route.start)
        if nearest and (is_text or _lies_in(route, nearest)):
            answers[found.answers.index(nearest)] = _as_checked(nearest, route, is_text)
        elif not is_text:  # its maze is no longer found
            answers.append(_as_checked(None, route, is_text))
    unread = (
        place
        for place in found.unread
        if not _is_among(Dismissal(UNREAD, place), fixes.dismissed, SAME_DOUBT * UNREAD_PITCH)
    )
    remark = None if answers else found.remark
    return replace(found, answers=tuple(answers), remark=remark, unread=tuple(unread))


def acceptance_fixes(found: PageAnswers) -> Fixes:
    """Return the fixes that accept the page's answers as they are."""
    routes = []
    for answer in found.answers:
        solution = answer.solution
        stretches = tuple(_rounded(part) for part in answer.stretches or [solution.path] if len(part))
        start, end = _rounded((solution.start, solution.end))
        others = tuple(map(_rounded, solution.other_paths))
        routes.append(
            CheckedRoute(start, end, stretches, others, float(solution.corridor_width), solution.jumps)
        )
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
    return [Dismissal(doubt.name, *_rounded([doubt.place or start])) for doubt in answer.doubts]


def _less_dismissed(answer: Answer, dismissed: tuple[Dismissal, ...]) -> Answer:
    solution, reach = answer.solution, SAME_DOUBT * answer.pitch
    own = zip(answer.doubts, dismissals_of(answer), strict=True)
    left = tuple(doubt for doubt, dismissal in own if not _is_among(dismissal, dismissed, reach))
    if solution.status == "unsure" and not left:
        solution = replace(solution, status="solved", confidence=max(solution.confidence, SOLVED))
    sentences = tuple(doubt.sentence for doubt in left)
    return replace(answer, solution=replace(solution, doubts=sentences), doubts=left)


def _is_among(doubt: Dismissal, dismissed: tuple[Dismissal, ...], reach: float) -> bool:
    return any(
        each.doubt == doubt.doubt and math.dist(each.place, doubt.place) <= reach for each in dismissed
    )


def _lies_in(route: CheckedRoute, answer: Answer) -> bool:
    points = answer.graph.points
    middle = np.mean([route.start, route.end, *chain(*route.stretches)], axis=0)
    return bool(
        ((points.min(axis=0) - answer.pitch <= middle) & (middle <= points.max(axis=0) + answer.pitch)).all()
    )


def _as_checked(answer: Answer | None, route: CheckedRoute, is_text: bool) -> Answer:
    """Return the answer with the checked route. Where it had another, its graph gains this one."""
    path, width = tuple(chain(*route.stretches)), route.corridor_width
    solution = Solution(
        "solved" if path else "no-route",
        (),
        route.start,
        route.end,
        path,
        None,
        False,
        1.0,
        route.other_paths,
        width,
        jumps=tuple(at for at in route.jumps if 0 < at < len(path)),
    )
    stretches = tuple(map(np.array, route.stretches)) if len(route.stretches) > 1 else ()
    if answer and _is_same(own := answer.solution, solution):
        solution = replace(solution, grid=own.grid, unique=own.unique, blocked_at=own.blocked_at)
        return replace(answer, solution=solution, doubts=(), stretches=stretches)
    if is_text and answer and answer.solution.grid:
        solution = replace(solution, grid=_with_route(answer.solution.grid, solution))
    points = densified(np.array(path), width) if path else np.array([route.start, route.end])
    old = answer.graph if answer else Graph(np.empty((0, 2)), np.empty((0, 2), np.int32))
    nodes = len(old.points) + np.arange(len(points), dtype=np.int32)
    edges = np.column_stack([nodes[:-1], nodes[1:]])[: len(nodes) * bool(path)]
    graph = Graph(np.vstack([old.points, points]), np.vstack([old.edges, edges]))
    pitch = answer.pitch if answer else width
    return Answer(solution, graph, int(nodes[0]), int(nodes[-1]), nodes[:0], pitch, stretches=stretches)


def _is_same(one: Solution, other: Solution) -> bool:
    """Return whether the two go through the same corridors, between the same ends."""
    width = other.corridor_width
    if max(math.dist(one.start, other.start), math.dist(one.end, other.end)) >= width:
        return False
    if one.path == other.path or not (one.path and other.path):
        return one.path == other.path
    from scipy.spatial import KDTree  # slow to import

    lines = [densified(np.array(each.path), width / 2) for each in (one, other)]
    return all(KDTree(line).query(rival)[0].max() < width for line, rival in (lines, lines[::-1]))


def _with_route(grid: Grid, solution: Solution) -> Grid:
    """Return a text maze's grid with this route, whose points are tiles."""

    def tile(point: Point) -> Tile:
        return round(point[1]), round(point[0])

    steps = (densified(np.array(step), 1)[1:].tolist() for step in pairwise(solution.path))
    route = tuple(map(tile, chain(solution.path[:1], *steps)))
    return replace(grid, route=route, start=tile(solution.start), end=tile(solution.end))


def _rounded(points: object) -> Line:
    """Return the points as they are saved."""
    return tuple((x, y) for x, y in np.asarray(points, float).round(2).tolist())
