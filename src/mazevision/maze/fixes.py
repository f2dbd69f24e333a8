"""What a user has put right on a page. Points are in the page's pixels."""

from dataclasses import dataclass, fields
from typing import NamedTuple

from mazevision.maze.graph import Point
from mazevision.maze.rules import RuleName

Line = tuple[Point, ...]
SAME_PLACE = 0.6  # corridor widths; the middles of a grid's walls are at least 0.7 apart


class WallFix(NamedTuple):
    """A wall, or a passage, at one point or along a line."""

    is_wall: bool
    line: Line


class Dismissal(NamedTuple):
    """A doubt that the user has looked at and found groundless."""

    doubt: str  # its name
    place: Point


class CheckedRoute(NamedTuple):
    """An answer as the user accepted it. It is kept whole, since another release may read another."""

    start: Point
    end: Point
    stretches: tuple[Line, ...]  # the route, broken under bridges and at jumps; none where there is no route
    other_paths: tuple[Line, ...]
    corridor_width: float
    jumps: tuple[int, ...] = ()  # as in its solution


@dataclass(frozen=True)
class Fixes:
    """Each fix goes to the maze nearest to it. Of two that disagree, the later counts."""

    starts: tuple[Point, ...] = ()
    ends: tuple[Point, ...] = ()
    walls: tuple[WallFix, ...] = ()
    mazes: tuple[Point, ...] = ()  # there is a maze here
    no_mazes: tuple[Point, ...] = ()  # what was found here is none
    dismissed: tuple[Dismissal, ...] = ()
    accepted: tuple[CheckedRoute, ...] = ()
    vias: tuple[Point, ...] = ()  # the route passes these, in order
    links: tuple[tuple[Point, Point], ...] = ()  # as by a portal or stairs
    one_ways: tuple[tuple[Point, Point], ...] = ()  # walked only from the first point to the second
    rules: tuple[RuleName, ...] = ()  # how the page's tokens are read

    def __bool__(self) -> bool:
        return any(getattr(self, kind) for kind in KINDS)

    @property
    def pointers(self) -> "Fixes":
        """Only the fixes that say where to look for a maze: the ends, and the mazes pointed at."""
        return Fixes(self.starts, self.ends, mazes=self.mazes)

    @property
    def rule_places(self) -> tuple[Point, ...]:
        """Every point of the vias, links and one-way passages."""
        return (*self.vias, *(point for pair in (*self.links, *self.one_ways) for point in pair))

    def with_change(self, before: "Fixes", after: "Fixes") -> "Fixes":
        """Return these fixes with the change from `before` to `after` made to them, and no other."""
        if self == before:
            return after
        kinds = {}
        for kind in KINDS:
            own, old, new = (getattr(fixes, kind) for fixes in (self, before, after))
            added = [fix for fix in new if fix not in old]
            kept = (fix for fix in own if fix not in added and (fix in new or fix not in old))
            kinds[kind] = (*kept, *added)
        return Fixes(**kinds)


KINDS = tuple(field.name for field in fields(Fixes))
NO_FIXES = Fixes()
