"""Print-ready sheets of generated mazes. Lengths are in points, from the bottom left of the paper."""

import ctypes
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as pdfium_c

from mazevision.errors import UsageError
from mazevision.formats.pdf import PDFIUM_LOCK, POINTS_PER_INCH
from mazevision.formats.pdf_parts import Paper, pdf_bytes, stroked_path, turned_to_suit
from mazevision.maze.solution import Grid, Point
from mazevision.maze.tiles import Mask, walls_of
from mazevision.page import Page

PRINT_DPI = 300
SIDE_MARGIN, TOP_MARGIN, BOTTOM_MARGIN = 66, 100, 66  # room for the labels, the title and the caption
SMALLEST_CELL, LARGEST_CELL = 2.8, 56  # 1 mm, the finest that prints clearly, and 2 cm
WALL_SHARE = 0.1  # of a cell
THINNEST_WALL, THICKEST_WALL = 0.6, 2.6
TITLE_SIZE, LABEL_SIZE, CAPTION_SIZE = 24, 11, 8
ARROW_LENGTH, ARROW_WIDTH, ARROW_HEAD, ARROW_GAP = 26, 1.2, 4, 8


class Sheet(NamedTuple):
    grid: Grid  # entered on the left and left on the right
    title: str
    caption: str


def most_cells(paper: Paper, rows: int, cols: int) -> tuple[int, int]:
    """How many rows and columns fit, on paper turned to suit this maze."""
    width, height = _room(turned_to_suit(paper, cols, rows))
    return int(height / SMALLEST_CELL), int(width / SMALLEST_CELL)


def sheets_as_pdf(sheets: Iterable[Sheet], paper: Paper) -> bytes:
    with PDFIUM_LOCK, pdfium.PdfDocument.new() as document:
        for sheet in sheets:
            _add_page(document, sheet, paper).close()
        return pdf_bytes(document)


def sheet_as_picture(sheet: Sheet, paper: Paper) -> Page:
    with PDFIUM_LOCK, pdfium.PdfDocument.new() as document:
        bitmap = _add_page(document, sheet, paper).render(PRINT_DPI / POINTS_PER_INCH, grayscale=True)
        return Page(bitmap.to_numpy().reshape(bitmap.height, bitmap.width).copy(), (PRINT_DPI, PRINT_DPI))


def _room(size: tuple[float, float]) -> tuple[float, float]:
    return size[0] - 2 * SIDE_MARGIN, size[1] - TOP_MARGIN - BOTTOM_MARGIN


def _add_page(document: pdfium.PdfDocument, sheet: Sheet, paper: Paper) -> pdfium.PdfPage:
    grid = sheet.grid
    width, height = turned_to_suit(paper, grid.cols, grid.rows)
    room_width, room_height = _room((width, height))
    cell = min(room_width / grid.cols, room_height / grid.rows, LARGEST_CELL)
    left, top = (width - cell * grid.cols) / 2, BOTTOM_MARGIN + (room_height + cell * grid.rows) / 2

    def place(row: int, col: int) -> Point:
        return left + col * cell / 2, top - row * cell / 2

    tiles = walls_of(grid)
    walls = [(place(row, first), place(row, last)) for row, first, last in _wall_runs(tiles)]
    walls += [(place(first, col), place(last, col)) for col, first, last in _wall_runs(tiles.T)]
    items = [
        stroked_path(walls, min(max(WALL_SHARE * cell, THINNEST_WALL), THICKEST_WALL), square_ends=True),
        _text(document, sheet.title, TITLE_SIZE, (width / 2, height - TOP_MARGIN + 36), room_width),
        _text(document, sheet.caption, CAPTION_SIZE, (width / 2, BOTTOM_MARGIN - 32), room_width),
    ]
    for label, tile, side in (("enter", grid.start, -1), ("exit", grid.end, 1)):
        x, y = place(*tile)
        x += side * (ARROW_GAP + ARROW_LENGTH / 2)
        items += [_arrow(x, y), _text(document, label, LABEL_SIZE, (x, y + 2 * ARROW_HEAD), SIDE_MARGIN)]

    page = document.new_page(width, height)
    for item in filter(None, items):
        pdfium_c.FPDFPage_InsertObject(page, item)
    page.gen_content()
    return page


def _wall_runs(tiles: Mask) -> Iterator[tuple[int, int, int]]:
    """Each unbroken wall along a row: the row, and its first and last column."""
    changes = np.argwhere(np.diff(tiles[::2, 1::2], axis=1, prepend=False, append=False)) * 2
    for (row, first), (_, last) in changes.reshape(-1, 2, 2).tolist():
        yield row, first, last


def _arrow(x: float, y: float) -> Any:
    tip = (x + ARROW_LENGTH / 2, y)
    barbs = [(tip[0] - 1.5 * ARROW_HEAD, y + side * ARROW_HEAD) for side in (-1, 1)]
    return stroked_path([(tail, tip) for tail in ((x - ARROW_LENGTH / 2, y), *barbs)], ARROW_WIDTH)


def _text(document: pdfium.PdfDocument, text: str, size: float, middle: Point, room: float) -> Any:
    """A line of text, centred on a point of its baseline and shrunk if it is wider than `room`."""
    if not text.strip():
        return None
    for letter in text:
        if not (letter.isprintable() and letter.encode("cp1252", "ignore")):
            raise UsageError(
                f"The sheet's font has no {letter!r}; use Western European letters in the title."
            )
    item = pdfium_c.FPDFPageObj_NewTextObj(document, b"Helvetica", size)
    pdfium_c.FPDFText_SetText(item, (ctypes.c_ushort * (len(text) + 1))(*map(ord, text)))
    left, _, right, _ = bounds = [ctypes.c_float() for _ in range(4)]
    pdfium_c.FPDFPageObj_GetBounds(item, *bounds)
    scale = room / max(right.value - left.value, room)
    x = middle[0] - scale * (left.value + right.value) / 2
    pdfium_c.FPDFPageObj_Transform(item, scale, 0, 0, scale, x, middle[1])
    return item
