"""The choices that apply to each page, and their parsing."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from numbers import Real
from typing import Annotated, Any, TypedDict, Unpack, get_origin, get_type_hints

from PIL import ImageColor

from mazevision.errors import UsageError
from mazevision.formats.figure import Color
from mazevision.formats.limits import MAX_PAGES
from mazevision.formats.paper import Paper, parse_paper
from mazevision.maze.fixes import Fixes, WallFix
from mazevision.maze.graph import Point
from mazevision.maze.rules import RULE_NAMES, RuleName

PlaceLike = str | Sequence[float]  # "120,40", "(120, 40)", "5%,10%" or (120, 40)
PlacesLike = PlaceLike | Iterable[PlaceLike]
LinesLike = PlaceLike | Iterable[PlacesLike]  # a line is "120,40:120,90" or, within a list, a list of places
ColorLike = str | Color
MAX_THICKNESS = 1000  # pixels


class WallAndEndKeywords(TypedDict, total=False):
    """The fixes that every function which reads a page takes."""

    start: PlaceLike | None
    end: PlaceLike | None
    open: LinesLike
    block: LinesLike


class DrawingKeywords(TypedDict, total=False):
    """The choices that an answer and a redrawn maze share."""

    color: ColorLike | None
    per_sheet: int | None
    paper: str | None


class RedrawKeywords(WallAndEndKeywords, DrawingKeywords):
    """Those of `redraw`."""


class SolveKeywords(RedrawKeywords, total=False):
    no_maze: PlacesLike
    dismiss: PlacesLike
    accept: bool
    via: PlacesLike
    link: LinesLike
    one_way: LinesLike
    rule: str | None
    remember: bool
    thickness: float | None
    explored: bool
    hint: float | str | None
    style: str | None


@dataclass(frozen=True)
class Place:
    """A point as the user gave it, with each coordinate in pixels or in per cent of the page."""

    values: Point
    in_percent: tuple[bool, bool]

    def to_pixels(self, size: tuple[int, int]) -> Point:
        """Return the point on a page of that size. Raises UsageError if it lies outside."""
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


Places = tuple[Place, ...]


@dataclass(frozen=True)
class Options:
    """The parsed keywords. Where one needs parsing, its annotation names the function."""

    start: Annotated[Place | None, _parse_place] = None
    end: Annotated[Place | None, _parse_place] = None
    open: Annotated[tuple[Places, ...], _parse_lines] = ()  # each is one point, or a line
    block: Annotated[tuple[Places, ...], _parse_lines] = ()
    no_maze: Annotated[Places, _parse_places] = ()
    dismiss: Annotated[Places, _parse_places] = ()
    accept: bool = False
    via: Annotated[Places, _parse_places] = ()
    link: Annotated[tuple[Places, ...], partial(_parse_pairs, name="A link")] = ()
    one_way: Annotated[tuple[Places, ...], partial(_parse_pairs, name="A one-way passage")] = ()
    rule: Annotated[RuleName | None, _parse_rule] = None
    remember: bool = False

    color: Annotated[Color | None, _parse_color] = None
    thickness: float | None = None
    explored: bool = False
    hint: Annotated[float | None, _parse_hint] = None  # the per cent of the route to draw
    for_print: bool = False
    per_sheet: int | None = None
    paper: Annotated[Paper | None, parse_paper] = None
    style: str | None = None  # of a text answer; None keeps the file's own

    def __post_init__(self) -> None:
        if self.style is not None:
            from mazevision.formats.text.writing import check_style  # a picture is spared the import

            check_style(self.style)
        if (width := self.thickness) is not None and not 0 < width <= MAX_THICKNESS:
            raise UsageError(f"The thickness is in pixels, above 0 and up to {MAX_THICKNESS}, not {width:g}.")
        if self.per_sheet not in (None, 1, 2, 4, 6):
            raise UsageError(f"A sheet holds 1, 2, 4 or 6 pages, not {self.per_sheet}.")

    @property
    def has_fixes(self) -> bool:
        rules, confirmations = (self.via, self.link, self.one_way, self.rule), (self.dismiss, self.accept)
        return any((self.start, self.end, self.open, self.block, self.no_maze, *rules, *confirmations))

    @property
    def has_layout(self) -> bool:
        """Whether the pages are to be laid out on sheets, which needs a PDF."""
        return bool(self.per_sheet or self.paper)

    def to_fixes(self, size: tuple[int, int]) -> Fixes:
        """Return the fixes in the pixels of a page of that size, but for those that confirm its answer."""

        def points(*places: Place | None) -> tuple[Point, ...]:
            return tuple(place.to_pixels(size) for place in places if place)

        kinds = (False, self.open), (True, self.block)  # the later counts, so blocking wins
        return Fixes(
            points(self.start),
            points(self.end),
            tuple(WallFix(is_wall, points(*line)) for is_wall, lines in kinds for line in lines),
            no_mazes=points(*self.no_maze),
            vias=points(*self.via),
            links=tuple((one.to_pixels(size), other.to_pixels(size)) for one, other in self.link),
            one_ways=tuple((one.to_pixels(size), other.to_pixels(size)) for one, other in self.one_way),
            rules=(self.rule,) if self.rule else (),
        )


DEFAULTS = Options()


def parse_options(*, for_print: bool = False, **keywords: Unpack[SolveKeywords]) -> Options:
    """Return the keywords checked and parsed. One that is None keeps its default."""
    given: dict[str, Any] = {name: value for name, value in keywords.items() if value is not None}
    parsed = {name: parse(given[name]) for name, parse in _PARSERS.items() if name in given}
    options = Options(for_print=for_print, **given | parsed)
    if options.remember and not options.has_fixes:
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


def _parse_pairs(pairs: LinesLike, name: str) -> tuple[Places, ...]:
    """Return pairs of places. `name` is what an error calls one."""
    parsed = _parse_lines(pairs)
    if len(parsed) == 2 == sum(map(len, parsed)) and not any(
        isinstance(each, str) for each in _as_list(pairs)
    ):
        parsed = (parsed[0] + parsed[1],)  # one pair of points, and no list of them
    if any(len(pair) != 2 or pair[0] == pair[1] for pair in parsed):
        raise UsageError(f"{name} has two points that lie apart. Give X,Y:X,Y.")
    return parsed


def _parse_lines(lines: LinesLike) -> tuple[Places, ...]:
    split = (line.split(":") if isinstance(line, str) else line for line in _as_list(lines))
    parsed = tuple(map(_parse_places, split))
    if not all(parsed):
        raise UsageError("A line has no points. Give X,Y for a place, or X,Y:X,Y for a line.")
    return parsed


def _parse_places(places: PlacesLike) -> Places:
    return tuple(map(_parse_place, _as_list(places)))


def _as_list(given: object) -> list[Any]:
    """Return the items of an option that takes one, or several. A pair of numbers is one."""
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


def _parse_color(color: ColorLike) -> Color:
    try:
        red, green, blue = bytes(ImageColor.getrgb(color)[:3] if isinstance(color, str) else list(color))
    except (ValueError, TypeError):
        raise UsageError(f"'{color}' is not a colour. Give a name such as purple, or '#ff8800'.") from None
    return red, green, blue


_TYPES = get_type_hints(Options, include_extras=True)
_PARSERS = {name: kind.__metadata__[0] for name, kind in _TYPES.items() if get_origin(kind) is Annotated}
