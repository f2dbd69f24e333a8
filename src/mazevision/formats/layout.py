"""Where things go on a sheet: its margins, title and number, and cells, captions and tables within them.

Lengths are in points, from the top left.
"""

import textwrap
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import NamedTuple

from mazevision.formats.figure import BLACK, WHITE, Box, Color, Figure, Fill, Item, Label, Size, Stroke

PRINTER_MARGIN = 28  # 1 cm, which every printer reaches
GAP = 14  # between cells
GRIDS = {1: (1, 1), 2: (1, 2), 4: (2, 2), 6: (2, 3)}  # columns and rows on upright paper, by cells a sheet
HEAD = 1.5  # the height that a title takes, in its own size
NUMBER_SIZE, FOOT = 10, 20  # the page's number, and the height that it takes
LINE, TEXT_SIZE, BASELINE = 13, 9, 9.5  # of a caption
LETTER_WIDTH = 4.6  # of its letters, on average
LONGEST_NAME = 150  # letters; of a longer one, the end tells the most
ROW, ROW_TEXT, ROW_BASELINE = 20, 11, 14  # of a table
HAIRLINE, RULE_GREY = 0.5, (153, 153, 153)


@dataclass(frozen=True)
class Sheet:
    size: Size
    title: str = ""
    number: int | None = None
    title_size: float = 16
    margin: float = PRINTER_MARGIN
    gutter: float = 0  # more margin at the binding: on the left of an odd page, and the right of an even one

    @property
    def frame(self) -> Box:
        """All that lies within the margins."""
        box = Box(0, 0, *self.size).inset(self.margin)
        if (self.number or 1) % 2:
            return box._replace(left=box.left + self.gutter)
        return box._replace(right=box.right - self.gutter)

    @property
    def body(self) -> Box:
        """What the title and the number leave of the frame."""
        left, top, right, bottom = self.frame
        head, foot = HEAD * self.title_size if self.title else 0, FOOT if self.number else 0
        return Box(left, top + head, right, bottom - foot)

    def cells(self, count: int, gap: float = GAP) -> list[Box]:
        """Return the body in 1, 2, 4 or 6 parts, in reading order."""
        columns, rows = GRIDS[count]
        is_sideways = self.size[0] > self.size[1]
        return self.body.grid(rows, columns, gap) if is_sideways else self.body.grid(columns, rows, gap)

    def figure(self, items: Iterable[Item] = ()) -> Figure:
        """Return the items under the title and over the number."""
        frame = self.frame
        x, baseline = frame.middle[0], frame.top + 0.85 * self.title_size
        title = Label(self.title, self.title_size, (x, baseline), frame.width, face="display", layer="title")
        number = Label(
            str(self.number or ""), NUMBER_SIZE, (x, frame.bottom - 1), frame.width, face="display"
        )
        return Figure(self.size, [title, *items, number])


def turned(size: Size) -> Size:
    return size[1], size[0]


class Caption(NamedTuple):
    """A name, below any warning in white on black."""

    name: str
    warning: str | None
    width: float

    @property
    def warning_lines(self) -> list[str]:
        return textwrap.wrap(self.warning or "", max(int(self.width / LETTER_WIDTH), 1), max_lines=8)

    @property
    def height(self) -> float:
        return LINE * (bool(self.name) + len(self.warning_lines))

    def items(self, left: float = 0, top: float = 0) -> Iterator[Item]:
        def line(row: int, text: str, color: Color) -> Label:
            anchor = left + self.width / 2, top + row * LINE + BASELINE
            return Label(text, TEXT_SIZE, anchor, 0.97 * self.width, color)

        lines = self.warning_lines
        name = self.name if len(self.name) <= LONGEST_NAME else f"…{self.name[-LONGEST_NAME:]}"
        if lines:
            yield Fill([Box(left, top, left + self.width, top + LINE * len(lines)).outline], layer="captions")
        yield line(len(lines), name, BLACK)
        yield from (line(row, text, WHITE) for row, text in enumerate(lines))


def hairline(box: Box) -> Stroke:
    """Return a thin grey frame."""
    return Stroke([box.outline], HAIRLINE, RULE_GREY, layer="captions")


def rows_within(box: Box) -> int:
    """Return how many rows a table has room for, below its headings."""
    return max(int(box.height / ROW) - 1, 1)


def table(box: Box, columns: dict[str, float], rows: Sequence[Sequence[str]]) -> Iterator[Item]:
    """Yield a table from the top of the box. The columns are headings, with their shares of the width."""
    shares = accumulate(columns.values(), initial=0)
    edges = [box.left + box.width * share / sum(columns.values()) for share in shares]
    for index, row in enumerate([list(columns), *rows]):
        top = box.top + ROW * index
        for text, (left, right) in zip(row, pairwise(edges), strict=True):
            anchor, room = (left, top + ROW_BASELINE), right - left - GAP / 2
            yield Label(text, ROW_TEXT, anchor, room, align="left", face="plain" if index else "display")
        yield hairline(Box(box.left, top + ROW, box.right, top + ROW))
