"""A page's mazes drawn clean."""

import os
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest
from pathlib import Path

import numpy as np

from mazevision.errors import WriteError
from mazevision.formats.figure import Figure
from mazevision.formats.paper import A4
from mazevision.formats.replacing import save_file
from mazevision.formats.stamp import with_stamp
from mazevision.maze.graph import Point
from mazevision.options import DEFAULTS, Options
from mazevision.pipeline import SolvedPage
from mazevision.publish.cleaning import clean_maze, walls_in_doubt
from mazevision.publish.files import encode_figures, parse_format, parse_wall_width
from mazevision.render.vector.layers import ROUTE_GREY, Style
from mazevision.render.vector.sheets import CaptionedMaze, cropped_figure, plain_sheet
from mazevision.render.warning import warning_for
from mazevision.result import Result


@dataclass(frozen=True)
class RedrawStyle:
    """How mazes are redrawn. The options give the route's colour, the paper and the mazes to a sheet."""

    options: Options = DEFAULTS
    solution: bool = False
    wall_width: float | None = None  # millimetres
    ring_doubts: bool = True  # the walls that were guessed, on a solved maze too

    def __post_init__(self) -> None:
        parse_wall_width(self.wall_width)

    @property
    def style(self) -> Style:
        route = (self.options.color or ROUTE_GREY) if self.solution else None
        return Style(route, parse_wall_width(self.wall_width))


@dataclass(frozen=True)
class Redrawing:
    """One page, with its mazes drawn clean."""

    result: Result  # as `solve` gives it, but with no picture
    doubted_walls: tuple[Point, ...] = ()  # on the page: where it is unclear whether there is a wall
    _mazes: tuple[CaptionedMaze, ...] = field(default=(), repr=False, compare=False)  # with any warning
    _look: RedrawStyle = field(default=RedrawStyle(), repr=False, compare=False)
    _original: Path | None = field(default=None, repr=False, compare=False)

    def to_bytes(self, format: str = "svg") -> bytes:
        """Return the file: "svg", "pdf" or "png"."""
        return with_stamp(encode_redrawings([self], parse_format(format)))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write an SVG, a PDF or a PNG, by the ending of the name."""
        save_file(Path(path), encode_redrawings([self], parse_format(Path(path).suffix)), self._original)


def redraw_solved(solved: SolvedPage, name: str, look: RedrawStyle) -> Redrawing:
    """Return a solved page, which must still have its readings, with its mazes drawn clean."""
    mazes, doubted = [], []
    for answer, reading in zip_longest(solved.found.answers, solved.found.readings):
        walls = walls_in_doubt(reading) if reading else np.empty((0, 2))
        doubts = np.reshape(answer.doubted_places, (-1, 2))
        ringed = np.vstack([doubts, walls]) if look.ring_doubts else doubts
        warning = warning_for([answer.solution], 0, has_rings=bool(len(ringed)))
        mazes.append(CaptionedMaze(clean_maze(answer, reading, ringed), warning=warning))
        doubted += [(round(x, 1), round(y, 1)) for x, y in walls.tolist()]
    original = solved.source.content if isinstance(solved.source.content, Path) else None
    return Redrawing(solved.result_without_rules(name), tuple(doubted), tuple(mazes), look, original)


def encode_redrawings(pages: Sequence[Redrawing], format: str) -> bytes:
    """Return a PDF of the pages' mazes, or an SVG or PNG of one page's."""
    if not (mazes := list(_caption_mazes(pages))):
        result = pages[0].result
        raise WriteError(f"There is no maze to redraw. {result.error or result.remark or ''}".strip())
    look = pages[0]._look
    figures = _lay_out_sheets(mazes, look) if format == "pdf" else [cropped_figure(mazes, look.style)]
    return encode_figures(figures, format)


def check_fits_paper(page: Redrawing) -> None:
    """Raise UsageError if the walls that were asked for would shut a maze's passages on its sheet."""
    if page._look.wall_width:
        list(_lay_out_sheets(page._mazes, page._look))


def _lay_out_sheets(mazes: Sequence[CaptionedMaze], look: RedrawStyle) -> Iterator[Figure]:
    per_sheet, paper = look.options.per_sheet or 1, (look.options.paper or A4).size
    for first in range(0, len(mazes), per_sheet):
        yield plain_sheet(mazes[first : first + per_sheet], paper, look.style, per_sheet)


def _caption_mazes(pages: Sequence[Redrawing]) -> Iterator[CaptionedMaze]:
    """Yield each maze, captioned with as much of its file, page and number as tells it from the rest."""
    sources = {page.result.source for page in pages}
    books = {page.result.source for page in pages if page.result.page > 1}
    for page in pages:
        result = page.result
        names = [unicodedata.normalize("NFC", result.source)] if len(sources) > 1 else []
        if result.source in books or (page._look.options.per_sheet and not names):
            names.append(f"page {result.page}")
        for number, item in enumerate(page._mazes, 1):
            caption = ", ".join([*names, f"maze {number}"] if len(page._mazes) > 1 else names)
            yield item._replace(name=caption if len(sources) > 1 else caption.capitalize())
