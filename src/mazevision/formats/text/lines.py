"""The lines of a file, freed from the syntax of lists and spreadsheets, and places in them."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mazevision.errors import ReadError
from mazevision.formats.limits import MAX_TEXT_BYTES
from mazevision.formats.signatures import UTF16_MARKS
from mazevision.maze.graph import Mask

Codes = NDArray[np.uint32]  # lines by columns of code points

_LIST_SYNTAX = str.maketrans("[]{}()", " " * 6, "'\"")
_WHOLE_FLOAT = re.compile(r"(?<![^\s,;])(\d)(?:\.0+)?(?:[eE]\+?0+)?(?![^\s,;])")  # as in 1.0 and 1.00E+00
_DIGIT = re.compile(r"\d")
_LOOK_ALIKES = str.maketrans({"\xa0": " ", "🟦": "⬜", "\x1a": None, "\ufeff": None, "\ufe0f": None})
_FILLING = re.compile(r"[^\s\0]+")  # what a field of a list holds
_BLANK = re.compile(r"""(?<=['"]) (?=['"])| $""")
_TOKEN = re.compile(rf"{_WHOLE_FLOAT.pattern}|[^\0]")
# As tidying does, but with \0 for what it deletes, so that each character keeps its place.
_IN_PLACE = {code: new or "\0" for code, new in (_LOOK_ALIKES | _LIST_SYNTAX).items()}
TAB_STOP = 8
_HALVES = str.maketrans("▀▄", "█ "), str.maketrans("▀▄", " █")  # the upper and the lower


class TextLine(NamedTuple):
    number: int
    text: str
    source: str  # as it stands in the file


class Spot(NamedTuple):
    """One character of a line."""

    line: TextLine
    offset: int

    @property
    def character(self) -> str:
        return self.line.text[self.offset]

    def __str__(self) -> str:
        """Return the character's place in the source. Tidying shifts characters but keeps their order."""
        earlier = self.line.text.count(self.character, 0, self.offset)
        columns = [match.start() for match in re.finditer(re.escape(self.character), self.line.source)]
        column = columns[earlier] if earlier < len(columns) else self.offset
        return f"line {self.line.number}, column {column + 1}"


def split_lines(data: bytes) -> list[TextLine]:
    encoding = "utf-16" if data.startswith(UTF16_MARKS) else "utf-8-sig"
    text = data.decode(encoding, errors="replace")  # a title in a legacy encoding does no harm
    if "\0" in text:
        raise ReadError("The file is not UTF-8 text; if it is a text maze, save it as UTF-8.")
    _check_size(len(text))
    sources = text.splitlines()
    tabbed = [source for source in sources if "\t" in source]
    is_table = 2 * sum(bool(_DIGIT.search(source)) for source in tabbed) > len(tabbed)
    return [TextLine(number, _tidy(source, is_table), source) for number, source in enumerate(sources, 1)]


def _tidy(source: str, is_table: bool) -> str:
    """Return the line's tiles. In a table of numbers a tab parts two of them; elsewhere it is spaces."""
    text = source.translate(_LOOK_ALIKES).translate(_LIST_SYNTAX)
    if any(sign in text for sign in (".0", "e+0", "E+0")):
        text = _WHOLE_FLOAT.sub(r"\1", text)
    if is_table:
        text = text.replace("\t", " ")
    if "," not in text and ";" not in text:
        return text.expandtabs()
    fields = text.replace(";", ",").split(",")
    tiles = "".join([field.strip() or " " for field in fields])
    return tiles.rstrip() if len(tiles) == len(fields) else text.rstrip().rstrip(",; ").expandtabs()


def edit_line(line: TextLine, changes: Mapping[int, str], is_tabbed: bool = False) -> str:
    """Return the line's source, with the characters at these offsets of its tidied text changed."""
    source, step = line.source, 1
    if is_tabbed and "\t" in source:
        step = TAB_STOP
    elif line.text != _tidy(source, is_table=True):
        source = source.expandtabs()
    plain, separator = source.translate(_IN_PLACE), "\t" if step > 1 else ";" if ";" in source else ","
    field_pattern = "(?<![^\t])[^\t]*" if step > 1 else "(?<![^,;])[^,;]*"
    fields = [match.span() for match in re.finditer(field_pattern, plain)]
    fillings = [_TOKEN.findall("".join(_FILLING.findall(plain, *field))) for field in fields]
    if len(fields) > 1 and all(len(filling) <= 1 for filling in fillings):
        spans = [_filling_span(source, plain, *field) for field in fields]
    else:
        spans, separator = [match.span() for match in _TOKEN.finditer(plain)], ""
    pieces, done = [], 0
    for index in sorted(offset // step for offset in changes if offset // step < len(spans)):
        pieces += [source[done : spans[index][0]], changes[step * index]]
        done = spans[index][1]
    trimmed = range(step * len(spans), max(changes) + 1, step)  # by an editor or a spreadsheet
    pieces += [source[done:], *(separator + changes.get(offset, " ") for offset in trimmed)]
    return "".join(pieces)


def _filling_span(source: str, plain: str, first: int, stop: int) -> tuple[int, int]:
    """Return where a field's tile is: its character, its quoted or last space, or else its empty end."""
    found = _FILLING.search(plain, first, stop) or _BLANK.search(source, first, stop)
    return found.span() if found else (stop, stop)


def split_half_blocks(lines: list[TextLine]) -> list[TextLine]:
    """Return the lines with each split into two rows of tiles, where half blocks are in use."""
    if sum("▀" in line.text or "▄" in line.text for line in lines) < 2:
        return lines
    return [
        line._replace(text=line.text.translate(half))
        for line in lines
        if line.text
        for half in (_HALVES if re.search("[▀▄█]", line.text) else _HALVES[:1])
    ]


def as_codes(lines: Sequence[TextLine], least_width: int = 0) -> Codes:
    """Return the lines as a rectangle of code points. Short ones are padded, as editors trim spaces."""
    width = max(least_width, *(len(line.text) for line in lines))
    _check_size(width * len(lines))
    text = "".join(line.text.ljust(width) for line in lines)
    return np.frombuffer(text.encode("utf-32-le"), "<u4").reshape(len(lines), width)


def among(codes: Codes, characters: str) -> Mask:
    """Return a mask of the places that hold one of the characters."""
    return np.isin(codes, np.array([*map(ord, characters)], np.uint32), kind="sort")


def first_spot(lines: Sequence[TextLine], where: Mask) -> Spot:
    """Return the first character of the lines, in reading order, at which the mask is set."""
    row, column = divmod(int(where.argmax()), where.shape[1])
    return Spot(lines[row], column)


def _check_size(characters: int) -> None:
    if characters > MAX_TEXT_BYTES:
        raise ReadError(f"The text is over the limit of {MAX_TEXT_BYTES:,} characters; use a smaller maze.")
