"""The fixes that apply to a page: loading the saved ones, merging later ones in, and remembering them."""

import math
from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

import numpy as np

from mazevision.errors import UsageError
from mazevision.formats.saved_fixes import Size, fixes_path, load_fixes, update_fixes
from mazevision.formats.source import Source
from mazevision.maze.fixes import NO_FIXES, SAME_PLACE, Fixes, Line
from mazevision.maze.graph import is_within_walk
from mazevision.maze.page import Page
from mazevision.maze.solution import Answer, PageAnswers, Point, Solution

USUAL_CORRIDOR = 20  # pixels, on a page where no maze has been found

T = TypeVar("T")


def merge_fixes(earlier: Fixes, later: Fixes, found: PageAnswers) -> Fixes:
    """Return both together, less each earlier fix that a later one repeats, or contradicts at its place.

    `found` are the page's answers before the later fixes; their corridors say how large a place is.
    """

    def is_at(point: Point, others: Iterable[Point]) -> bool:
        answer = found.nearest(point)
        reach = SAME_PLACE * (answer.corridor_width if answer else USUAL_CORRIDOR)
        return any(_gap(point, other) <= reach for other in others)

    def joined(old: Iterable[T], new: tuple[T, ...]) -> tuple[T, ...]:
        return (*(fix for fix in old if fix not in new), *new)

    def moved(old: Line, new: Line, contrary: Line, ends: Callable[[Solution], tuple[Point, Point]]) -> Line:
        """Where the other end is put on this one, the two change places."""
        mazes = filter(None, dict.fromkeys(map(found.nearest, old)))
        turned = [maze for maze in mazes if any(_is_on(maze, at, ends(maze.solution)[0]) for at in contrary)]
        kept = (
            at for at in old if found.nearest(at) not in turned and (found.answers or not is_at(at, contrary))
        )
        return joined(kept, new or tuple(ends(maze.solution)[1] for maze in turned))

    # A stroke is seldom contradicted whole. It stays, and the later fix is applied after it.
    taps = [fix for fix in later.walls if len(fix.line) == 1]
    walls = (
        fix
        for fix in earlier.walls
        if len(fix.line) > 1 or not is_at(fix.line[0], (t.line[0] for t in taps if t.is_wall != fix.is_wall))
    )
    return Fixes(
        starts=moved(earlier.starts, later.starts, later.ends, lambda maze: (maze.start, maze.end)),
        ends=moved(earlier.ends, later.ends, later.starts, lambda maze: (maze.end, maze.start)),
        walls=joined(walls, later.walls),
        mazes=joined((at for at in earlier.mazes if not is_at(at, later.no_mazes)), later.mazes),
        no_mazes=joined((at for at in earlier.no_mazes if not _restores(later, at, found)), later.no_mazes),
        dismissed=joined(earlier.dismissed, later.dismissed),
        accepted=joined(_still_accepted(earlier, later, found).accepted, later.accepted),
        vias=joined(earlier.vias, later.vias),
        links=joined(earlier.links, later.links),
        one_ways=joined(earlier.one_ways, later.one_ways),
        rules=later.rules[-1:] or earlier.rules,
    )


def remove_fixes(fixes: Fixes, removed: Fixes, found: PageAnswers) -> Fixes:
    """Return the fixes without these."""
    return _still_accepted(fixes, removed, found).changed(removed, NO_FIXES)


def saved_fixes(
    source: Source, number: int, size: Size, decoded: Page | None = None
) -> tuple[Fixes, str | None]:
    """Return the saved fixes on the page as read at that size, and what a run has to say about them.

    `decoded` is the page with no zoom, if that is at hand.
    """
    if not isinstance(source.content, Path):
        return NO_FIXES, None
    saved, name = load_fixes(source, number, decoded), fixes_path(source).name
    if saved.is_outdated:
        cause = "because this page has changed or moved since they were saved"
        return NO_FIXES, f"The fixes in {name} were not used here, {cause}. They are kept."
    return saved.on(size), f"Used the fixes saved in {name}." if saved.fixes else None


def remember_fixes(source: Source, number: int, size: Size, before: Fixes, after: Fixes) -> str:
    """Save this change to the page's fixes, and return the notice. What others saved meanwhile stays."""
    if not isinstance(source.content, Path):
        raise UsageError("Fixes are remembered beside a file. Save the page as a file, and name that.")
    update_fixes(source, number, size, lambda saved: saved.changed(before, after))
    return f"The fixes are saved in {fixes_path(source).name}, for every later run."


def _still_accepted(fixes: Fixes, change: Fixes, found: PageAnswers) -> Fixes:
    """Return the fixes without the accepted route of each maze that the change touches."""
    if change.rules:
        return replace(fixes, accepted=())
    places = (*change.starts, *change.ends, *change.no_mazes, *change.rule_places)
    places += tuple(fix.line[0] for fix in change.walls)
    touched = [found.nearest(place) for place in (*places, *(route.start for route in change.accepted))]
    standing = (route for route in fixes.accepted if found.nearest(route.start) not in touched)
    return replace(fixes, accepted=tuple(standing))


def _is_on(maze: Answer, point: Point, end: Point) -> bool:
    """Return whether a point lies on one of the maze's ends, and not merely across a wall from it."""
    first, last = map(maze.node_at, (point, end))
    return is_within_walk(maze.graph, first, last, SAME_PLACE * maze.corridor_width)


def _restores(later: Fixes, no_maze: Point, found: PageAnswers) -> bool:
    """Return whether the later fixes point at a maze where the user had said that there is none."""
    if not found.answers:
        return bool(later.pointers)
    return any(
        all(math.dist(at, no_maze) < maze.distance_to(at) for maze in found.answers) for at in later.mazes
    )


def _gap(point: Point, other: Point) -> float:
    """Return the distance in whole pixels or tiles, so that two points on one tile are one place."""
    return math.dist(*np.floor(np.add([point, other], 0.5)))
