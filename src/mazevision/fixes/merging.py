"""The fixes that apply to a page: loading the saved ones, merging later ones in, and remembering them."""

import math
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

import numpy as np

from mazevision.errors import UsageError
from mazevision.formats.saved_fixes import Size, fixes_path, load_fixes, update_fixes
from mazevision.formats.source import Source
from mazevision.maze.fixes import NO_FIXES, SAME_PLACE, Fixes, Line
from mazevision.maze.graph import Point, is_within_walk
from mazevision.maze.page import Page
from mazevision.maze.solution import Answer, PageAnswers

USUAL_CORRIDOR = 20  # pixels, on a page where no maze has been found

T = TypeVar("T")


def merge_fixes(earlier: Fixes, later: Fixes, found: PageAnswers) -> Fixes:
    """Return both sets of fixes, less each earlier fix that a later one repeats or contradicts.

    `found` are the page's answers before the later fixes; their corridors say how large a place is.
    """

    def is_near(point: Point, others: Iterable[Point]) -> bool:
        answer = found.nearest(point)
        reach = SAME_PLACE * (answer.corridor_width if answer else USUAL_CORRIDOR)
        # In whole pixels or tiles, so that two points on one tile are one place.
        return any(math.dist(*np.floor(np.add([point, other], 0.5))) <= reach for other in others)

    def merge(old: Iterable[T], new: tuple[T, ...]) -> tuple[T, ...]:
        return (*(fix for fix in old if fix not in new), *new)

    def merge_ends(old: Line, new: Line, contrary: Line, end: str, other_end: str) -> Line:
        """Return the merged points for one end. If the other end is put on it, the two change places."""
        if not found.answers:
            return merge((at for at in old if not is_near(at, contrary)), new)
        mazes = filter(None, dict.fromkeys(map(found.nearest, old)))
        turned = [maze for maze in mazes if any(_is_on_end(maze, at, end) for at in contrary)]
        kept = (at for at in old if found.nearest(at) not in turned)
        return merge(kept, new or tuple(getattr(maze.solution, other_end) for maze in turned))

    # A stroke is seldom contradicted whole. It stays, and the later fix is applied after it.
    taps = [fix for fix in later.walls if len(fix.line) == 1]
    opposed = {is_wall: [tap.line[0] for tap in taps if tap.is_wall != is_wall] for is_wall in (True, False)}
    walls = (f for f in earlier.walls if len(f.line) > 1 or not is_near(f.line[0], opposed[f.is_wall]))
    no_mazes = (at for at in earlier.no_mazes if not _restores_maze(later, at, found))
    return Fixes(
        starts=merge_ends(earlier.starts, later.starts, later.ends, "start", "end"),
        ends=merge_ends(earlier.ends, later.ends, later.starts, "end", "start"),
        walls=merge(walls, later.walls),
        mazes=merge((at for at in earlier.mazes if not is_near(at, later.no_mazes)), later.mazes),
        no_mazes=merge(no_mazes, later.no_mazes),
        dismissed=merge(earlier.dismissed, later.dismissed),
        accepted=merge(_without_stale_routes(earlier, later, found).accepted, later.accepted),
        vias=merge(earlier.vias, later.vias),
        links=merge(earlier.links, later.links),
        one_ways=merge(earlier.one_ways, later.one_ways),
        rules=later.rules[-1:] or earlier.rules,
    )


def remove_fixes(fixes: Fixes, removed: Fixes, found: PageAnswers) -> Fixes:
    """Return the fixes less the removed ones, and less the accepted route of any maze that this alters."""
    return _without_stale_routes(fixes, removed, found).with_change(removed, NO_FIXES)


def saved_fixes(
    source: Source, number: int, size: Size, decoded: Page | None = None
) -> tuple[Fixes, str | None]:
    """Return a page's saved fixes, scaled to this size, and a notice that they were used or passed over.

    `decoded` is the page with no zoom, if that is at hand.
    """
    if not isinstance(source.content, Path):
        return NO_FIXES, None
    saved, name = load_fixes(source, number, decoded), fixes_path(source).name
    if saved.is_outdated:
        cause = "because this page has changed or moved since they were saved"
        return NO_FIXES, f"The fixes in {name} were not used here, {cause}. They are kept."
    return saved.fixes_at_size(size), f"Used the fixes saved in {name}." if saved.fixes else None


def remember_fixes(source: Source, number: int, size: Size, before: Fixes, after: Fixes) -> str:
    """Save this change to the page's fixes, and return the notice. What others saved meanwhile stays."""
    if not isinstance(source.content, Path):
        raise UsageError("Fixes are remembered beside a file. Save the page as a file, and name that.")
    update_fixes(source, number, size, lambda saved: saved.with_change(before, after))
    return f"The fixes are saved in {fixes_path(source).name}, for every later run."


def _without_stale_routes(fixes: Fixes, change: Fixes, found: PageAnswers) -> Fixes:
    """Return the fixes without the accepted route of each maze that the change touches."""
    if change.rules:
        return replace(fixes, accepted=())
    places = (*change.starts, *change.ends, *change.no_mazes, *change.rule_places)
    places += tuple(fix.line[0] for fix in change.walls)
    touched = [found.nearest(place) for place in (*places, *(route.start for route in change.accepted))]
    standing = (route for route in fixes.accepted if found.nearest(route.start) not in touched)
    return replace(fixes, accepted=tuple(standing))


def _is_on_end(maze: Answer, point: Point, end: str) -> bool:
    """Return whether a point lies on the maze's "start" or "end", and not merely across a wall from it."""
    first, last = map(maze.node_at, (point, getattr(maze.solution, end)))
    return is_within_walk(maze.graph, first, last, SAME_PLACE * maze.corridor_width)


def _restores_maze(later: Fixes, no_maze: Point, found: PageAnswers) -> bool:
    """Return whether the later fixes point at a maze where the user had said that there is none."""
    if not found.answers:
        return bool(later.pointers)
    return any(
        all(math.dist(at, no_maze) < maze.distance_to(at) for maze in found.answers) for at in later.mazes
    )
