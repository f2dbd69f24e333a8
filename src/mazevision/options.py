"""The choices that apply to each page, and their parsing."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from numbers import Real
from typing import Any

from mazevision.errors import UsageError
from mazevision.formats.figure import Color
from mazevision.formats.limits import MAX_PAGES
from mazevision.formats.paper import Paper, parse_paper
from mazevision.maze.fixes import Fixes, WallFix
from mazevision.maze.rules import RULE_NAMES, RuleName
from mazevision.maze.solution import Point

PlaceLike = str | Sequence[float]  # "120,40", "(120, 40)", "5%,10%" or (120, 40)
PlacesLike = PlaceLike | Iterable[PlaceLike]
LinesLike = PlaceLike | Iterable[PlacesLike]  # a line is "120,40:120,90" or, within a list, a list of places
ColorLike = str | Color
MAX_THICKNESS = 1000  # pixels


@dataclass(frozen=True)
class Place:
    values: Point
    in_percent: tuple[bool, bool]

    def on(self, size: tuple[int, int]) -> Point:
        x, y = (
            value / 100 * (side - 1) if in_percent else value
            for value, in_percent, side in zip(self.values, self.in_percent, size, strict=True)
        )
        if x > size[0] or y > size[1]:
            raise UsageError(
                f"The point {x:g},{y:g} is outside the page, which is {size[0]} x {size[1]}. "
                "Give X,Y from the top left, or per cent such as 5%,10%."
            )
        x, y = (min(max(value, 0), side - 1) for value, side in zip((x, y), size, strict=True))
        return round(x, 2), round(y, 2)  # as it is saved


@dataclass(frozen=True)
class Options:
    start: Place | None = None
    end: Place | None = None
    color: Color | None = None
    thickness: float | None = None
    explored: bool = False
    opened: tuple[tuple[Place, ...], ...] = ()  # each is one point, or a line
    blocked: tuple[tuple[Place, ...], ...] = ()
    remember: bool = False
    hint: float | None = None  # the per cent of the route to draw
    for_print: bool = False
    per_sheet: int | None = None
    paper: Paper | None = None
    no_mazes: tuple[Place, ...] = ()
    dismissed: tuple[Place, ...] = ()
    accept: bool = False
    style: str | None = None  # of a text answer; None keeps a text maze's own characters
    vias: tuple[Place, ...] = ()
    links: tuple[tuple[Place, ...], ...] = ()  # each is two places
    one_ways: tuple[tuple[Place, ...], ...] = ()  # likewise
    rule: RuleName | None = None

    @property
    def has_fixes(self) -> bool:
        rules = self.vias, self.links, self.one_ways, self.rule
        words = self.no_mazes, self.dismissed, self.accept
        return any((self.start, self.end, self.opened, self.blocked, *words, *rules))

    @property
    def has_layout(self) -> bool:
        return bool(self.per_sheet or self.paper)

    def fixes_on(self, size: tuple[int, int]) -> Fixes:
        """Return the fixes that can be made before the page is answered. Walls are blocked last."""

        def points(*places: Place | None) -> tuple[Point, ...]:
            return tuple(place.on(size) for place in places if place)

        kinds = (False, self.opened), (True, self.blocked)
        walls = tuple(WallFix(is_wall, points(*line)) for is_wall, lines in kinds for line in lines)
        links, one_ways = (
            tuple((one.on(size), other.on(size)) for one, other in pairs)
            for pairs in (self.links, self.one_ways)
        )
        return Fixes(
            points(self.start),
            points(self.end),
            walls,
            no_mazes=points(*self.no_mazes),
            vias=points(*self.vias),
            links=links,
            one_ways=one_ways,
            rules=(self.rule,) if self.rule else (),
        )


DEFAULTS = Options()


def parse_options(
    start: PlaceLike | None = None,
    end: PlaceLike | None = None,
    color: ColorLike | None = None,
    thickness: float | None = None,
    explored: bool = False,
    opened: LinesLike | None = None,
    blocked: LinesLike | None = None,
    remember: bool = False,
    hint: float | str | None = None,
    for_print: bool = False,
    per_sheet: int | None = None,
    paper: str | None = None,
    *,
    no_maze: PlacesLike | None = None,
    dismiss: PlacesLike | None = None,
    accept: bool = False,
    style: str | None = None,
    via: PlacesLike | None = None,
    link: LinesLike | None = None,
    one_way: LinesLike | None = None,
    rule: str | None = None,
) -> Options:
    if style is not None:
        from mazevision.formats.text import check_style  # a picture is spared the import

        check_style(style)
    if thickness is not None and not 0 < thickness <= MAX_THICKNESS:
        raise UsageError(f"The thickness is in pixels, above 0 and up to {MAX_THICKNESS}, not {thickness:g}.")
    if per_sheet not in (None, 1, 2, 4, 6):
        raise UsageError(f"A sheet holds 1, 2, 4 or 6 pages, not {per_sheet}.")
    options = Options(
        start=None if start is None else _parse_place(start),
        end=None if end is None else _parse_place(end),
        color=_parse_color(color),
        thickness=thickness,
        explored=explored,
        opened=_parse_lines(opened),
        blocked=_parse_lines(blocked),
        remember=remember,
        hint=None if hint is None else _parse_hint(hint),
        for_print=for_print,
        per_sheet=per_sheet,
        paper=None if paper is None else parse_paper(paper),
        no_mazes=_parse_places(no_maze),
        dismissed=_parse_places(dismiss),
        accept=accept,
        style=style,
        vias=_parse_places(via),
        links=_parse_pairs(link, "A link"),
        one_ways=_parse_pairs(one_way, "A one-way passage"),
        rule=None if rule is None else _parse_rule(rule),
    )
    if remember and not options.has_fixes:
        raise UsageError("There is nothing to remember. Add a fix, such as --start, --block or --accept.")
    return options


def parse_pages(pages: str | int | None) -> tuple[range, ...] | None:
    """Return the ranges in a choice of pages such as "3-7", "1,4,9" or "5-"."""
    if pages is None:
        return None
    spans = []
    for part in str(pages).split(","):
        match = re.fullmatch(r"\s*(\d{1,9})\s*(-\s*(\d{0,9})\s*)?", part)
        span = range(0)
        if match:
            span = range(int(match[1]), int((match[3] or MAX_PAGES) if match[2] else match[1]) + 1)
        if not span or span[0] < 1:
            raise UsageError(f"'{pages}' is not a choice of pages. Count from 1: 3-7, 1,4,9 or 5-.")
        spans.append(span)
    return tuple(spans)


def _parse_hint(hint: float | str) -> float:
    with suppress(ValueError):
        if 0 < (percent := float(str(hint).removesuffix("%"))) <= 100:
            return percent
    raise UsageError(f"A hint is a per cent of the route, above 0 and up to 100, not '{hint}'.")


def _parse_rule(rule: str) -> RuleName:
    if (name := str(rule).lower()) not in RULE_NAMES:
        raise UsageError(f"The rule is collect, avoid or none, not '{rule}'.")
    return RULE_NAMES[RULE_NAMES.index(name)]


def _parse_pairs(pairs: LinesLike | None, name: str) -> tuple[tuple[Place, ...], ...]:
    parsed = _parse_lines(pairs)
    if len(parsed) == 2 == sum(map(len, parsed)) and not any(isinstance(each, str) for each in _each(pairs)):
        parsed = (parsed[0] + parsed[1],)  # one pair of points, and no list of them
    if any(len(pair) != 2 or pair[0] == pair[1] for pair in parsed):
        raise UsageError(f"{name} has two points that lie apart. Give X,Y:X,Y.")
    return parsed


def _parse_lines(lines: LinesLike | None) -> tuple[tuple[Place, ...], ...]:
    parsed = tuple(_parse_places(line.split(":") if isinstance(line, str) else line) for line in _each(lines))
    if not all(parsed):
        raise UsageError("A line has no points. Give X,Y for a place, or X,Y:X,Y for a line.")
    return parsed


def _parse_places(places: PlacesLike | None) -> tuple[Place, ...]:
    return tuple(map(_parse_place, _each(places)))


def _each(given: object) -> list[Any]:
    """Return the items of an option that takes one, or several. A pair of numbers is one."""
    if given is None:
        return []
    several = [given] if isinstance(given, str) or not isinstance(given, Iterable) else [*given]
    return [several] if any(isinstance(each, Real) for each in several) else several


def _parse_place(place: PlaceLike) -> Place:
    fault = UsageError(
        f"'{place}' is not a point on a page. Give X,Y in pixels or per cent: 120,40 or 5%,10%."
    )
    try:
        words = place.strip("()[] ").split(",") if isinstance(place, str) else map(str, place)
        parts = [word.strip() for word in words]
        x, y = (float(part.removesuffix("%")) for part in parts)
    except (ValueError, TypeError):
        raise fault from None
    in_percent = parts[0].endswith("%"), parts[1].endswith("%")
    # A whole number is the middle of a pixel, so an answer's own end can lie just under 0.
    if not all(0 <= v <= 100 if p else v > -1 for v, p in zip((x, y), in_percent, strict=True)):
        raise fault
    return Place((x, y), in_percent)


def _parse_color(color: ColorLike | None) -> Color | None:
    if color is None:
        return None
    from PIL import ImageColor

    try:
        red, green, blue = bytes(ImageColor.getrgb(color)[:3] if isinstance(color, str) else list(color))
    except (ValueError, TypeError):
        raise UsageError(f"'{color}' is not a colour. Give a name such as purple, or '#ff8800'.") from None
    return red, green, blue
