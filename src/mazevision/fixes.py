"""The fixes that apply to a page: loading the saved ones, merging later ones in, and remembering them."""

import math
from pathlib import Path

import numpy as np

from mazevision.errors import UsageError
from mazevision.formats.saved_fixes import Size, fixes_path, load_fixes, save_fixes
from mazevision.formats.source import Source
from mazevision.maze.fixes import NO_FIXES, Fixes
from mazevision.maze.solution import PageAnswers, Point

SAME_PLACE = 0.6  # corridor widths; the middles of a grid's walls are at least 0.7 apart
USUAL_CORRIDOR = 20  # pixels, on a page where no maze has been found

Places = tuple[Point, ...]


def merge_fixes(earlier: Fixes, later: Fixes, found: PageAnswers) -> Fixes:
    """Return both together, less each earlier fix that a later one repeats, or contradicts at its place.

    `found` are the page's answers before the later fixes; their corridors say how large a place is.
    """

    def merged(old: Places, new: Places, contrary: Places) -> Places:
        reaches = {point: SAME_PLACE * _corridor_width_at(point, found) for point in contrary}
        standing = (
            point
            for point in old
            if point not in new and all(_gap(point, other) > reach for other, reach in reaches.items())
        )
        return (*standing, *new)

    return Fixes(
        starts=merged(earlier.starts, later.starts, later.ends),
        ends=merged(earlier.ends, later.ends, later.starts),
        opened=merged(earlier.opened, later.opened, later.blocked),
        blocked=merged(earlier.blocked, later.blocked, later.opened),
        mazes=merged(earlier.mazes, later.mazes, ()),
    )


def saved_fixes(source: Source, number: int, size: Size) -> tuple[Fixes, str | None]:
    """Return the saved fixes on the page as read at that size, and what a run has to say about them."""
    if not isinstance(source.content, Path):
        return NO_FIXES, None
    saved, name = load_fixes(source.content, number), fixes_path(source.content).name
    if saved.is_outdated:
        cause = "because the file has changed since they were saved"
        return NO_FIXES, f"The fixes in {name} were not used, {cause}."
    return saved.on(size), f"Used the fixes saved in {name}." if saved.fixes else None


def remember_fixes(source: Source, number: int, fixes: Fixes, size: Size) -> str:
    """Save these as the page's fixes, and return the notice of that."""
    if not isinstance(source.content, Path):
        raise UsageError("Fixes are remembered beside a file. Save the page as a file, and name that.")
    save_fixes(source.content, number, fixes, size)
    return f"The fixes are saved in {fixes_path(source.content).name}, for every later run."


def _gap(point: Point, other: Point) -> float:
    """Return the distance in whole pixels or tiles, so that two points on one tile are one place."""
    return math.dist(*np.floor(np.add([point, other], 0.5)))


def _corridor_width_at(point: Point, found: PageAnswers) -> float:
    if not found.answers:
        return USUAL_CORRIDOR
    return min(found.answers, key=lambda each: np.hypot(*(each.graph.points - point).T).min()).corridor_width
