"""Where things go on a sheet: its margins, title and number, and cells and captions within them.

Lengths are in points, from the top left.
"""

import textwrap
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from mazevision.formats.figure import BLACK, WHITE, Box, Figure, Fill, Item, Label, Size, Stroke

PRINTER_MARGIN = 28  # 1 cm, which every printer reaches
GAP = 14  # between cells
GRIDS = {1: (1, 1), 2: (1, 2), 4: (2, 2), 6: (2, 3)}  # columns and rows on upright paper, by cells a sheet
HEAD = 1.5  # the height that a title takes, in its own size
NUMBER_SIZE, FOOT = 10, 20  # the page's number, and the height that it takes
LINE, TEXT_SIZE, BASELINE = 13, 9, 9.5  # of a caption
LETTER_WIDTH = 4.6  # of its letters, on average
LONGEST_NAME, NAME_START = 150, 20  # letters; of a longer one, its number and its end tell the most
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
        digits = str(self.number or "")
        number = Label(digits, NUMBER_SIZE, (x, frame.bottom - 1), frame.width, face="display")
        return Figure(self.size, [title, *items, number])


def wrap_caption(text: str, width: float, most_lines: int = 8) -> list[str]:
    """Return the text broken into lines that fit the width, in a caption's size of type."""
    return textwrap.wrap(text, max(int(width / LETTER_WIDTH), 2), max_lines=most_lines, placeholder="…")


class Caption(NamedTuple):
    """A name, any warning below it in white on black, and below that what to check."""

    name: str
    warning: str | None
    width: float
    notes: Sequence[str] = ()

    @property
    def height(self) -> float:
        return LINE * sum(map(len, self._paragraphs()))

    @property
    def figure(self) -> Figure:
        return Figure((self.width, self.height), list(self.items()))

    def items(self, left: float = 0, top: float = 0) -> Iterator[Item]:
        """Yield the labels and the black band that draw the caption, with its corner at that place."""
        for lines, color in zip(self._paragraphs(), (BLACK, WHITE, BLACK), strict=True):
            if lines and color == WHITE:
                band = Box(left, top, left + self.width, top + LINE * len(lines))
                yield Fill([band.outline], layer="captions")
            for line in lines:
                anchor = left + self.width / 2, top + BASELINE
                yield Label(line, TEXT_SIZE, anchor, 0.97 * self.width, color)
                top += LINE

    def _paragraphs(self) -> tuple[list[str], list[str], list[str]]:
        """Return the lines of the name, of the warning and of the notes."""
        name = self.name
        if len(name) > LONGEST_NAME:
            name = f"{name[:NAME_START]}…{name[NAME_START - LONGEST_NAME :]}"
        notes = [line for note in self.notes for line in wrap_caption(note, self.width)]
        return [name] if name else [], wrap_caption(self.warning or "", self.width), notes


def hairline(box: Box) -> Stroke:
    """Return a thin grey frame."""
    return Stroke([box.outline], HAIRLINE, RULE_GREY, layer="captions")
