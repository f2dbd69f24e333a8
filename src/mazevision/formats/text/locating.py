"""Finding the maze among titles, sizes, notes and blank lines."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import groupby, pairwise

from mazevision.errors import ReadError
from mazevision.formats.text.alphabet import BARS, Alphabet
from mazevision.formats.text.lines import TextLine
from mazevision.formats.text.plan import BORDER_SHARE

FEWEST_ROWS = 3  # of a maze without marks; fewer are a rule or a banner
MOST_UNKNOWN = 0.2  # of a row's length; with more unknown characters it is prose
SOLID_SHARE = 0.75  # of a row's length, for it to be a maze's top or bottom wall
MOST_HEADER_NUMBERS = 6  # a size and two points

_WORD = re.compile(r"[^\W\d_]{3,}")


class NoMazeError(ReadError):
    """The text holds no maze at all."""

    def __init__(self, message: str = "The text holds no maze; draw one with # for walls.") -> None:
        super().__init__(message)


def locate_maze(lines: list[TextLine], alphabets: Sequence[Alphabet]) -> tuple[list[TextLine], Alphabet]:
    """Return the maze's lines, and the alphabet that explains most of them."""
    lines = _without_double_spacing(lines)
    trials = [(_row_groups(lines, alphabet), alphabet) for alphabet in alphabets]
    groups, alphabet = max(trials, key=lambda trial: max((_score(g, trial[1]) for g in trial[0]), default=0))
    rows = max(groups, key=lambda group: _score(group, alphabet), default=[])
    _check_is_one_floor(groups, rows, alphabet)
    if not _score(rows, alphabet):
        raise NoMazeError
    for other in groups:
        if other is not rows and _score(other, alphabet) and _has_inner_detail(other, alphabet):
            raise ReadError(
                f"There are mazes, or parts of one, at line {min(rows[0], other[0]).number} and at line "
                f"{max(rows[0], other[0]).number}; keep one maze in a file, with nothing between its rows."
            )
    rows = _without_headers(rows, alphabet)
    _check_nothing_is_cut_off(rows, lines, alphabet)
    return _with_damaged_edges(_without_gaps(rows, alphabet), lines, alphabet), alphabet


def _check_is_one_floor(groups: list[list[TextLine]], rows: list[TextLine], alphabet: Alphabet) -> None:
    """Raise ReadError for blocks of one size under one another, unless one wall runs round them all."""
    filled = _non_blank(rows) or [line for group in groups for line in _non_blank(group)]
    width = usual_width(filled) if filled else 0
    blocks = [
        list(block)
        for group in groups
        for is_whole, block in groupby(group, lambda line: len(line.text.strip()) == width)
        if is_whole and width
    ]
    floors = [block for block in blocks if len(block) > 1]
    if len(floors) < 2 or len(set(map(len, floors))) > 1 or len(blocks) > len(floors) + 1:
        return
    between = (line for line in rows if floors[0][-1].number < line.number < floors[1][0].number)
    is_within_one = floors[0][0] in rows and floors[-1][0] in rows
    is_walled = all(_outer_wall(line, alphabet) for line in (floors[0][0], floors[-1][-1]))
    if is_within_one and (not all(map(_is_blank, between)) or (is_walled and _has_sides(rows, alphabet))):
        return
    if any(alphabet.count_walls(line.text) for floor in floors for line in floor[1:]):
        raise ReadError(
            f"There are {len(floors)} floors or mazes of one size, at line {floors[0][0].number} and at line "
            f"{floors[1][0].number}. Several floors are not read; keep one maze in a file, "
            "with nothing between its rows."
        )


def _without_double_spacing(lines: list[TextLine]) -> list[TextLine]:
    """Return the lines without the empty one that a second conversion to CRLF leaves after each."""
    doubled = len(lines) > 2 and not any(line.source for line in lines[1::2])
    return lines[::2] if doubled else lines


def _is_blank(line: TextLine) -> bool:
    return not line.text.strip()


def _is_row(line: TextLine, alphabet: Alphabet) -> bool:
    """Return whether the line could be a row of a maze in this alphabet, and is no prose."""
    text = line.text.strip()
    if alphabet.count_unknown(text) > max(1, MOST_UNKNOWN * len(text)):
        return False
    return len(alphabet.without_terrain(text)) < 3 or all(
        len(alphabet.without_terrain(word)) < 3 or alphabet.count_walls(word) for word in _WORD.findall(text)
    )


def _outer_wall(line: TextLine, alphabet: Alphabet) -> str:
    """Return the character that this line is built of, if it could be a maze's top or bottom wall."""
    text = line.text.strip()
    if len(text) < 3 or alphabet.kind == "lines":
        return "" if len(text) < 3 or _has_bar(line) else "-"
    tiles = text if text[1::2].strip() else text[::2]
    wall = max(alphabet.walls, key=tiles.count)
    return wall if tiles.count(wall) >= SOLID_SHARE * len(tiles) else ""


def _has_bar(line: TextLine) -> bool:
    """Return whether the line has an upright wall of line art, such as |."""
    return any(bar in line.text for bar in BARS)


def _row_groups(lines: Sequence[TextLine], alphabet: Alphabet) -> list[list[TextLine]]:
    """Return runs of rows. Prose parts them, and so does a gap between two outer walls."""
    groups = []
    for are_rows, members in groupby(lines, lambda line: _is_row(line, alphabet)):
        if not are_rows:
            continue
        run, cuts = list(members), [0]
        filled = [index for index, line in enumerate(run) if not _is_blank(line)]
        for rank, (upper, lower) in enumerate(pairwise(filled), 1):
            if lower - upper == 1 or not (wall := _outer_wall(run[upper], alphabet)):
                continue
            outer = upper if rank < FEWEST_ROWS else lower if len(filled) - rank < FEWEST_ROWS else None
            belongs = outer is not None and len(run[outer].text.strip()) == usual_width(run)
            if wall == _outer_wall(run[lower], alphabet) and not belongs:
                cuts.append(lower)
        groups += [run[first:last] for first, last in pairwise([*cuts, len(run)])]
    return groups


def _score(group: Sequence[TextLine], alphabet: Alphabet) -> int:
    """Return how like a maze the rows are: their walls less their unknown characters, or 0 for none."""
    texts = [line.text for line in group if not _is_blank(line)]
    walled = [text for text in texts if alphabet.count_walls(text)]
    text = "".join(texts)
    rest = alphabet.without_terrain(text)
    marked = len(set(rest)) >= 2 and not alphabet.count_unknown(rest) and len(rest) < len(text)
    if not (len(walled) >= FEWEST_ROWS or (marked and len(texts) >= 2)):
        return 0
    if alphabet.kind == "lines" and not any(map(_has_bar, group)):
        return 0
    if alphabet.kind == "matrix" and min(map(text.count, "01")) * max(map(len, texts)) < text.count(" ") / 2:
        return 0  # a stray digit or two in a maze of spaces
    return max(1, alphabet.count_walls(text) - alphabet.count_unknown(rest))


def _has_inner_detail(group: Sequence[TextLine], alphabet: Alphabet) -> bool:
    """Return whether the rows have walls inside their edge, as a banner's box has not."""
    return any(alphabet.count_walls(line.text.strip()[1:-1]) for line in _non_blank(group)[1:-1])


def _non_blank(lines: Sequence[TextLine]) -> list[TextLine]:
    return [line for line in lines if not _is_blank(line)]


def usual_width(rows: Sequence[TextLine]) -> int:
    """Return the length, without outer spaces, of the lines that hold most of the characters."""
    widths = Counter(len(line.text.strip()) for line in _non_blank(rows))
    return max(widths, key=lambda width: widths[width] * width)


def _has_sides(rows: Sequence[TextLine], alphabet: Alphabet) -> bool:
    """Return whether the maze has walls down both sides, give or take its openings and headers."""
    width, filled = usual_width(rows), _non_blank(rows)
    whole = [line.text for line in filled if len(line.text.strip()) == width]
    left = min(len(text) - len(text.lstrip()) for text in whole)
    sides = "".join(line.text[col : col + 1] for line in filled for col in (left, left + width - 1))
    return len(whole) >= 2 and alphabet.count_walls(sides) >= BORDER_SHARE * 2 * len(filled)


def _without_headers(rows: list[TextLine], alphabet: Alphabet) -> list[TextLine]:
    """Return the rows less any at either end that are of the wrong length: sizes, points, underlinings."""
    width, fenced = usual_width(rows), _has_sides(rows, alphabet)

    def is_header(line: TextLine, inward: Sequence[TextLine]) -> bool:
        text = line.text.strip()
        if not text:  # a row of floor has its spaces, unless the maze has a wall there
            return len(line.text) < width or bool(inward and _outer_wall(inward[0], alphabet))
        lacks_first_field = line.source.startswith((",", ";")) and len(line.text) == width
        if len(text) == width or lacks_first_field or not inward:
            return False
        if re.fullmatch(r"[\d\sx]+", text) and re.search(r"\d", text):
            numbers = re.findall(r"\d+", line.source)
            short = len(numbers) <= MOST_HEADER_NUMBERS and max(map(len, numbers)) < max(5, width / 2)
            return short or not alphabet.count_walls(text)
        if alphabet.count_unknown(text):
            return len(text) < width / 2
        is_rule = len(set(text)) == 1 and text[0] not in alphabet.marks
        return is_rule and (text[0] in "-=_" or bool(fenced and _outer_wall(inward[0], alphabet)))

    for _ in range(2):
        while rows and is_header(rows[0], _non_blank(rows[1:6])):
            rows = rows[1:]
        rows = rows[::-1]
    if not rows:
        raise NoMazeError
    return rows


def _without_gaps(rows: list[TextLine], alphabet: Alphabet) -> list[TextLine]:
    """Return the rows less the blank lines that cannot be rows with nothing in them."""
    if alphabet.kind == "lines":
        if "_" in rows[0].text:
            return _non_blank(rows)
        # Rows of walls and rows of cells take turns, so between two alike there is a row.
        return [
            line
            for before, line, after in zip([rows[0], *rows], rows, [*rows[1:], rows[-1]], strict=False)
            if not _is_blank(line)
            or (len(_non_blank([before, after])) == 2 and _has_bar(before) == _has_bar(after))
        ]
    text = "".join(line.text.strip() for line in rows)
    floor_is_visible = sum(map(text.count, alphabet.floors.replace(" ", ""))) > text.count(" ") / 4
    if alphabet.kind == "matrix" or floor_is_visible:
        return _non_blank(rows)
    shortest = usual_width(rows) if _has_sides(rows, alphabet) else 0
    return [line for line in rows if not _is_blank(line) or len(line.text) >= shortest]


def _holds_a_row(line: TextLine, width: int, alphabet: Alphabet) -> bool:
    """Return whether a line has, besides its prose, about a row's worth of maze."""
    known = re.escape(alphabet.walls + alphabet.floors + alphabet.marks)
    text = re.sub("[,;]", "", line.text).strip()
    runs = [run.strip() for run in re.findall(f"[{known}]+", text)]
    walled = [run for run in runs if alphabet.count_walls(run) >= 2]
    if any(len(run) >= width - 2 for run in walled):
        return True
    return len(text) in (width, width + 1) and sum(map(len, walled)) > width / 2


def _with_damaged_edges(rows: list[TextLine], lines: list[TextLine], alphabet: Alphabet) -> list[TextLine]:
    """Return the rows and any neighbour with a note in it, which is then reported and not skipped."""
    width = usual_width(rows)
    above = [line for line in lines if line.number < rows[0].number][-1:]
    below = [line for line in lines if line.number > rows[-1].number][:1]
    above, below = (
        [line for line in side if not _is_row(line, alphabet) and _holds_a_row(line, width, alphabet)]
        for side in (above, below)
    )
    return [*above, *rows, *below]


def _check_nothing_is_cut_off(rows: list[TextLine], lines: list[TextLine], alphabet: Alphabet) -> None:
    """Raise ReadError where a note parts the rows from a few more, too few to count as a maze."""
    width = usual_width(rows)
    sides = (
        (rows[0], [line for line in reversed(lines) if line.number < rows[0].number]),
        (rows[-1], [line for line in lines if line.number > rows[-1].number]),
    )
    for edge, outside in sides:
        near = _non_blank(outside)[:2]
        if len(near) == 2:
            note, beyond = near
            is_closed = alphabet.count_walls(edge.text) >= SOLID_SHARE * alphabet.count_walls(beyond.text)
            is_cut = not (is_closed and _outer_wall(edge, alphabet))
            if is_cut and _is_row(beyond, alphabet) and _holds_a_row(beyond, width, alphabet):
                raise ReadError(
                    f"The text at line {note.number}, column 1 interrupts the maze; move it above the maze."
                )
