"""Print-ready sheets of generated mazes. Lengths are in points, from the bottom left of the paper."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from itertools import product
from typing import Any, NamedTuple

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as pdfium_c

from mazevision.errors import UsageError
from mazevision.formats.pdf.parts import Paper, pdf_bytes, stroked_path, turned_to_suit
from mazevision.formats.pdf.reading import PDFIUM_LOCK, POINTS_PER_INCH
from mazevision.formats.pdf.text import EmbeddedFont
from mazevision.maze.page import Page
from mazevision.maze.solution import Grid, Point, Solution
from mazevision.maze.tiles import Mask, grid_of, walls_of

Size = tuple[float, float]  # width, height

PRINT_DPI = 300
SIDE_MARGIN, TOP_MARGIN, BOTTOM_MARGIN = 66, 100, 66  # room for the labels, the title and the caption
SMALLEST_CELL, LARGEST_CELL = 2.8, 56  # 1 mm, the finest that prints clearly, and 2 cm
ROOMY_CELL = 14  # 5 mm takes a pencil, so it is no reason to turn the paper
WALL_SHARE = 0.1  # of a cell
THINNEST_WALL, THICKEST_WALL = 0.6, 2.6
TITLE_SIZE, LABEL_SIZE, CAPTION_SIZE = 24, 11, 8
TITLE_DROP, CAPTION_HEIGHT, NUMBER_HEIGHT = 64, 46, 28  # of their baselines, from the paper's edge
ARROW_LENGTH, ARROW_WIDTH, ARROW_HEAD, ARROW_GAP = 26, 1.2, 4, 8
SOLUTIONS_A_SIDE, SOLUTION_GAP = 2, 36
ROUTE_SHARE, ROUTE_GREY = 0.4, (205, 205, 205)  # too wide and pale for a wall, and needs no colour printer


class Sheet(NamedTuple):
    maze: Solution  # entered on the left and left on the right
    title: str
    caption: str


@dataclass(frozen=True)
class Placement:
    """A grid in the middle of a box."""

    grid: Grid
    middle: Point
    room: Size

    @property
    def cell(self) -> float:
        return min(self.room[0] / self.grid.cols, self.room[1] / self.grid.rows, LARGEST_CELL)

    def of_tile(self, row: float, col: float) -> Point:
        x, y = self.middle
        return x + (col - self.grid.cols) * self.cell / 2, y - (row - self.grid.rows) * self.cell / 2


def page_size(paper: Paper, rows: int, cols: int) -> Size:
    """Upright, unless a wide maze would be cramped."""
    upright = turned_to_suit(paper, 0, 1)
    return upright if _room(upright)[0] >= ROOMY_CELL * cols else turned_to_suit(paper, cols, rows)


def most_cells(size: Size) -> tuple[int, int]:
    """How many rows and columns fit on a page."""
    width, height = _room(size)
    return int(height / SMALLEST_CELL), int(width / SMALLEST_CELL)


def sheets_as_pdf(sheets: Iterable[Sheet], size: Size, *, numbered: bool, solutions: bool) -> bytes:
    with _new_book(size, numbered) as book:
        kept = []
        for sheet in sheets:
            book.add_puzzle(sheet)
            if solutions:
                kept.append(sheet)
        for first in range(0, len(kept), SOLUTIONS_A_SIDE**2):
            book.add_solutions(kept[first : first + SOLUTIONS_A_SIDE**2])
        return pdf_bytes(book.document)


def sheet_as_picture(sheet: Sheet, size: Size) -> Page:
    with _new_book(size, numbered=False) as book:
        book.add_puzzle(sheet)
        bitmap = book.document[0].render(PRINT_DPI / POINTS_PER_INCH, grayscale=True)
        return Page(bitmap.to_numpy().reshape(bitmap.height, bitmap.width).copy(), (PRINT_DPI, PRINT_DPI))


@dataclass(frozen=True)
class _Book:
    document: pdfium.PdfDocument
    font: EmbeddedFont
    size: Size
    is_numbered: bool

    def add_puzzle(self, sheet: Sheet) -> None:
        room, across = _room(self.size), self.size[0] / 2
        grid = grid_of(sheet.maze)
        placed = Placement(grid, (across, BOTTOM_MARGIN + room[1] / 2), room)
        items = [_walls(placed), self._text(sheet.caption, CAPTION_SIZE, (across, CAPTION_HEIGHT), room[0])]
        for label, tile, side in (("enter", grid.start, -1), ("exit", grid.end, 1)):
            x, y = placed.of_tile(*tile)
            x += side * (ARROW_GAP + ARROW_LENGTH / 2)
            items += [_arrow(x, y), self._text(label, LABEL_SIZE, (x, y + 2 * ARROW_HEAD), SIDE_MARGIN)]
        self._add_page(sheet.title, items)

    def add_solutions(self, sheets: Sequence[Sheet]) -> None:
        width, height = ((side + SOLUTION_GAP) / SOLUTIONS_A_SIDE for side in _room(self.size))
        room = width - SOLUTION_GAP, height - SOLUTION_GAP
        items = []
        for sheet, (row, col) in zip(sheets, product(range(SOLUTIONS_A_SIDE), repeat=2), strict=False):
            x = SIDE_MARGIN + col * width + room[0] / 2
            y = self.size[1] - TOP_MARGIN - row * height - room[1] / 2
            placed = Placement(grid_of(sheet.maze), (x, y), room)
            route = [placed.of_tile(row, col) for col, row in sheet.maze.path]
            items += [
                stroked_path([route], ROUTE_SHARE * placed.cell, ROUTE_GREY),
                _walls(placed),
                self._text(sheet.title, LABEL_SIZE, (x, placed.of_tile(0, 0)[1] + LABEL_SIZE), room[0]),
            ]
        self._add_page("Solutions", items)

    def _add_page(self, title: str, items: Sequence[Any]) -> None:
        (width, height), room = self.size, _room(self.size)[0]
        number = str(len(self.document) + 1) if self.is_numbered else ""
        heading = self._text(title, TITLE_SIZE, (width / 2, height - TITLE_DROP), room)
        footer = self._text(number, LABEL_SIZE, (width / 2, NUMBER_HEIGHT), room)
        with closing(self.document.new_page(width, height)) as page:
            for item in filter(None, (heading, *items, footer)):
                pdfium_c.FPDFPage_InsertObject(page, item)
            page.gen_content()

    def _text(self, text: str, size: float, middle: Point, room: float) -> Any:
        text = unicodedata.normalize("NFC", text)
        for letter in text:
            if not self.font.can_set(letter):
                raise UsageError(
                    f"The sheet's font has no {letter!r}; use Latin, Greek or Cyrillic letters in the title."
                )
        return self.font.line(text, size, middle, room) if text.strip() else None


@contextmanager
def _new_book(size: Size, numbered: bool) -> Iterator[_Book]:
    with PDFIUM_LOCK, pdfium.PdfDocument.new() as document, closing(EmbeddedFont(document)) as font:
        yield _Book(document, font, size, numbered)


def _room(size: Size) -> Size:
    return size[0] - 2 * SIDE_MARGIN, size[1] - TOP_MARGIN - BOTTOM_MARGIN


def _walls(placed: Placement) -> Any:
    tiles, place = walls_of(placed.grid), placed.of_tile
    walls = [(place(row, first), place(row, last)) for row, first, last in _wall_runs(tiles)]
    walls += [(place(first, col), place(last, col)) for col, first, last in _wall_runs(tiles.T)]
    thinnest = THINNEST_WALL * min(placed.cell / SMALLEST_CELL, 1)  # a solution's cells may be finer
    width = min(max(WALL_SHARE * placed.cell, thinnest), THICKEST_WALL)
    return stroked_path(walls, width, square_ends=True)


def _wall_runs(tiles: Mask) -> Iterator[tuple[int, int, int]]:
    """Each unbroken wall along a row: the row, and its first and last column."""
    changes = np.argwhere(np.diff(tiles[::2, 1::2], axis=1, prepend=False, append=False)) * 2
    for (row, first), (_, last) in changes.reshape(-1, 2, 2).tolist():
        yield row, first, last


def _arrow(x: float, y: float) -> Any:
    tip = (x + ARROW_LENGTH / 2, y)
    barbs = [(tip[0] - 1.5 * ARROW_HEAD, y + side * ARROW_HEAD) for side in (-1, 1)]
    return stroked_path([(tail, tip) for tail in ((x - ARROW_LENGTH / 2, y), *barbs)], ARROW_WIDTH)
