"""Where pages go on the sheets of an answer key. Lengths are in points, from the bottom left."""

import numpy as np
from pikepdf import Rectangle

from mazevision.formats.key_page import Embedded
from mazevision.formats.pdf.parts import PAPERS, Paper, turned_to_suit
from mazevision.formats.pdf.reading import POINTS_PER_INCH

MARGIN = 28  # 1 cm, which every printer reaches
GUTTER = 14
TRUSTED_DPI = 100  # less is a camera's or a screen's default, not the size of the paper
PRINTABLE_SIDE = (280, 1250)  # from A7 to a little over A3
UPRIGHT_GRIDS = {1: (1, 1), 2: (1, 2), 4: (2, 2), 6: (2, 3)}  # columns and rows

Size = tuple[float, float]


def picture_size(picture: Embedded) -> Size:
    across, down = np.array(picture.page_size) / (picture.dpi or 1) * POINTS_PER_INCH
    return float(across), float(down)


def has_printed_size(picture: Embedded) -> bool:
    is_trusted = (
        picture.dpi is not None and round(min(picture.dpi)) >= TRUSTED_DPI
    )  # PNG stores 100 as 99.9998
    return is_trusted and PRINTABLE_SIDE[0] < max(picture_size(picture)) < PRINTABLE_SIDE[1]


def sheet_for(first: Size, paper: Paper, per_sheet: int) -> tuple[Size, list[Rectangle]]:
    """The sheet that suits a first page of that size, and its cells in reading order."""
    columns, rows = UPRIGHT_GRIDS[per_sheet]
    width, height = PAPERS[paper]
    if per_sheet == 1:
        width, height = turned_to_suit(paper, *first)
    elif per_sheet == 2 and first[0] < first[1]:
        width, height, columns, rows = height, width, rows, columns
    across, down = (width - 2 * MARGIN + GUTTER) / columns, (height - 2 * MARGIN + GUTTER) / rows
    corners = [
        (MARGIN + col * across, MARGIN + row * down)
        for row in reversed(range(rows))
        for col in range(columns)
    ]
    return (width, height), [Rectangle(x, y, x + across - GUTTER, y + down - GUTTER) for x, y in corners]


def fitted(size: Size, cell: Rectangle, foot: float) -> Rectangle:
    """As large as fits in the middle of the cell, with that much room below it."""
    scale = min(cell.width / size[0], (cell.height - foot) / size[1])
    width, height = size[0] * scale, size[1] * scale
    left, bottom = cell.llx + (cell.width - width) / 2, cell.lly + (cell.height + foot - height) / 2
    return Rectangle(left, bottom, left + width, bottom + height)
