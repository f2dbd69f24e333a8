"""Finding the maze among titles, sizes, notes and blank lines."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from mazevision.errors import ReadError
from mazevision.formats.text.alphabet import BARS, Alphabet, likely_alphabets
from mazevision.formats.text.lines import Line

FEWEST_ROWS = 3  # of a maze without marks; fewer are a rule or a banner
MOST_STRANGERS = 0.2  # of a row's length; with more unknown characters it is prose
SOLID_SHARE = 0.75  # of a row's length, for it to be a maze's top or bottom wall
MOST_HEADER_NUMBERS = 6  # a size and two points

_WORD = re.compile(r"[^\W\d_]{3,}")


class NoMazeError(ReadError):
    """The text holds no maze at all."""

    def __init__(self, message: str = "The text holds no maze; draw one with # for walls.") -> None:
        super().__init__(message)


def locate_maze(lines: list[Line]) -> tuple[list[Line], Alphabet]:
    """The maze's lines, and the alphabet that explains most of them."""
    lines = _single_spaced(lines)
    trials = [(_row_groups(lines, alphabet), alphabet) for alphabet in likely_alphabets(lines)]
    groups, alphabet = max(trials, key=lambda trial: max((_weight(g, trial[1]) for g in trial[0]), default=0))
    rows = max(groups, key=lambda group: _weight(group, alphabet), default=[])
    if not _weight(rows, alphabet):
        raise NoMazeError
    for other in groups:
        if other is not rows and _weight(other, alphabet) and _has_inner_detail(other, alphabet):
            raise ReadError(
                f"There are mazes, or parts of one, at line {min(rows[0], other[0]).number} and at line "
                f"{max(rows[0], other[0]).number}; keep one maze in a file, with nothing between its rows."
            )
    rows = _without_headers(rows, alphabet)
    _check_nothing_is_cut_off(rows, lines, alphabet)
    return _with_damaged_edges(_without_gaps(rows, alphabet), lines, alphabet), alphabet


def _single_spaced(lines: list[Line]) -> list[Line]:
    """Undo the empty line after every line that a second conversion to CRLF leaves."""
    doubled = len(lines) > 2 and not any(line.source for line in lines[1::2])
    return lines[::2] if doubled else lines


def _is_blank(line: Line) -> bool:
    return not line.text.strip()


def _is_row(line: Line, alphabet: Alphabet) -> bool:
    text = line.text.strip()
    strangers = alphabet.strangers(text)
    if strangers > (max(1, MOST_STRANGERS * len(text)) if alphabet.count_walls(text) else 0):
        return False
    return len(alphabet.features(text)) < 3 or all(
        len(alphabet.features(word)) < 3 or alphabet.count_walls(word) for word in _WORD.findall(text)
    )


def _is_solid(line: Line, alphabet: Alphabet) -> bool:
    text = line.text.strip()
    if alphabet.kind == "lines":
        return bool(text) and not _has_bar(line)
    walls = max(map(text.count, alphabet.walls))
    spaced = not text[1::2].strip()
    return walls > 0 and walls >= SOLID_SHARE * len(text[::2] if spaced else text)


def _has_bar(line: Line) -> bool:
    return any(bar in line.text for bar in BARS)


def _row_groups(lines: Sequence[Line], alphabet: Alphabet) -> list[list[Line]]:
    """Runs of rows. Prose parts them, and so does a gap between two outer walls."""
    groups: list[list[Line]] = []
    for are_rows, run in groupby(lines, lambda line: _is_row(line, alphabet)):
        if not are_rows:
            continue
        groups.append([])
        last: Line | None = None
        after_gap = False
        for line in run:
            if not _is_blank(line):
                if after_gap and last and _is_solid(last, alphabet) and _is_solid(line, alphabet):
                    groups.append([])
                last = line
            after_gap = not line.text
            groups[-1].append(line)
    return groups


def _weight(group: Sequence[Line], alphabet: Alphabet) -> int:
    """How much maze these rows are; 0 for none."""
    texts = [line.text for line in group if not _is_blank(line)]
    walled = [text for text in texts if alphabet.count_walls(text)]
    text = "".join(texts)
    features = alphabet.features(text)
    marked = len(set(features)) >= 2 and not alphabet.strangers(features) and len(features) < len(text)
    if not (len(walled) >= FEWEST_ROWS or (marked and len(texts) >= 2)):
        return 0
    if alphabet.kind == "lines" and not any(map(_has_bar, group)):
        return 0
    if alphabet.kind == "matrix" and min(map(text.count, "01")) * max(map(len, texts)) < text.count(" ") / 2:
        return 0  # a stray digit or two in a maze of spaces
    return max(1, alphabet.count_walls(text) - alphabet.strangers(features))


def _has_inner_detail(group: Sequence[Line], alphabet: Alphabet) -> bool:
    """False for a banner's empty box, and for a column of sizes."""
    return any(alphabet.count_walls(line.text.strip()[1:-1]) for line in _filled(group)[1:-1])


def _filled(lines: Sequence[Line]) -> list[Line]:
    return [line for line in lines if not _is_blank(line)]


def _usual_width(rows: Sequence[Line]) -> int:
    widths = Counter(len(line.text.strip()) for line in _filled(rows))
    return max(widths, key=lambda width: widths[width] * width)


def _without_headers(rows: list[Line], alphabet: Alphabet) -> list[Line]:
    """Drop from both ends what could be a row but for its length: sizes, points and underlinings."""
    width = _usual_width(rows)

    def is_header(line: Line, inward: Sequence[Line]) -> bool:
        text = line.text.strip()
        if not text:  # a row of floor has its spaces, unless the maze has a wall there
            return len(line.text) < width or (bool(inward) and _is_solid(inward[0], alphabet))
        if len(text) == width or not inward:
            return False
        if re.fullmatch(r"[\d\sx]+", text) and re.search(r"\d", text):
            numbers = re.findall(r"\d+", line.source)
            short = len(numbers) <= MOST_HEADER_NUMBERS and max(map(len, numbers)) < max(5, width / 2)
            return short or not alphabet.count_walls(text)
        if alphabet.strangers(text):
            return len(text) < width / 2
        is_rule = len(set(text)) == 1 and text not in alphabet.marks
        walled = _is_solid(inward[0], alphabet) and len(inward[0].text.strip()) == width
        return is_rule and (walled or text[0] in "-=_")

    for _ in range(2):
        while rows and is_header(rows[0], _filled(rows[1:6])):
            rows = rows[1:]
        rows = rows[::-1]
    if not rows:
        raise NoMazeError
    return rows


def _without_gaps(rows: list[Line], alphabet: Alphabet) -> list[Line]:
    """Drop the blank lines that cannot be rows with nothing in them."""
    filled = _filled(rows)
    if alphabet.kind == "lines":  # rows of walls and of cells take turns, so one is missing between two alike
        return [
            line
            for before, line, after in zip([rows[0], *rows], rows, [*rows[1:], rows[-1]], strict=False)
            if line.text.strip()
            or (len(_filled([before, after])) == 2 and _has_bar(before) == _has_bar(after))
        ]
    text = "".join(line.text.strip() for line in filled)
    floor_is_visible = alphabet.kind == "matrix" or text.count(".") > text.count(" ") / 3
    fenced = sum(line.text.lstrip()[0] in alphabet.walls for line in filled) == len(filled)
    indents = Counter(len(line.text) - len(line.text.lstrip()) for line in filled)
    fenced = fenced and max(indents.values()) >= len(filled) - 2 and _is_solid(filled[0], alphabet)
    width = _usual_width(rows)
    return [
        line
        for line in rows
        if line.text.strip() or len(line.text) >= width or not (floor_is_visible or fenced)
    ]


def _holds_a_row(line: Line, width: int, alphabet: Alphabet) -> bool:
    """Whether a line has, besides its prose, about a row's worth of maze."""
    known = re.escape(alphabet.walls + alphabet.floors + alphabet.marks)
    runs = [run.strip() for run in re.findall(f"[{known}]+", line.text)]
    walled = [run for run in runs if alphabet.count_walls(run) >= 2]
    if any(len(run) >= width - 1 for run in walled):
        return True
    return len(line.text.strip()) == width and sum(map(len, walled)) > width / 2


def _with_damaged_edges(rows: list[Line], lines: list[Line], alphabet: Alphabet) -> list[Line]:
    """Take in a row with a note or a word in it, so that it is reported rather than skipped as a title."""
    width = _usual_width(rows)
    above = [line for line in lines if line.number < rows[0].number][-1:]
    below = [line for line in lines if line.number > rows[-1].number][:1]
    above, below = (
        [line for line in side if not _is_row(line, alphabet) and _holds_a_row(line, width, alphabet)]
        for side in (above, below)
    )
    return [*above, *rows, *below]


def _check_nothing_is_cut_off(rows: list[Line], lines: list[Line], alphabet: Alphabet) -> None:
    """A note between the rows may leave too few on one side to count as a maze."""
    width = _usual_width(rows)
    sides = (
        (rows[0], [line for line in reversed(lines) if line.number < rows[0].number]),
        (rows[-1], [line for line in lines if line.number > rows[-1].number]),
    )
    for edge, outside in sides:
        near = _filled(outside)[:2]
        if len(near) == 2 and not _is_solid(edge, alphabet):
            note, beyond = near
            if _is_row(beyond, alphabet) and _holds_a_row(beyond, width, alphabet):
                raise ReadError(
                    f"The text at line {note.number}, column 1 interrupts the maze; move it above the maze."
                )
