"""Which characters mean what."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from mazevision.errors import ReadError
from mazevision.formats.text.lines import Spot, TextLine

START_MARKS = "SsAaPp@"
GOAL_MARKS = "EeGgFfBb$"
DIGIT_MARKS = "239"  # 2 is the start where there is a 3 or 9, and otherwise the goal
STAR = "*"  # the start, in a matrix that has just one

BLOCK_WALLS = "#*Xx%@Ww+=10█▓■⬛"
PLAIN_FLOORS = " ."
OTHER_FLOORS = "-_0Ooc·░□⬜"  # these count where they are a maze's main floor
TRAIL = "o"  # a route, where the floor is dots
VISITED = "~"  # what the search explored; it is only written

DASHES, BARS = "-=─━═", "|│┃║"
POSTS = "+o┌┐└┘├┤┬┴┼┏┓┗┛┣┫┳┻╋╔╗╚╝╠╣╦╩╬╭╮╯╰╴╵╶╷"
SOLID_CELL = "#"

RIVALS = 3  # how many of the commonest wall characters are worth a trial


@dataclass(frozen=True)
class Alphabet:
    kind: Literal["blocks", "matrix", "lines"]
    walls: str
    floors: str
    marks: str = START_MARKS + GOAL_MARKS
    inferred: bool = False  # from this maze, so that all of `floors` count

    @cached_property
    def _terrain_deletions(self) -> dict[int, int | None]:
        return str.maketrans("", "", self.walls + self.floors)

    def without_terrain(self, text: str) -> str:
        """Return what a line holds besides walls and floor."""
        return text.translate(self._terrain_deletions)

    def count_unknown(self, text: str) -> int:
        """Return how many of the characters are neither wall, floor nor mark."""
        rest = self.without_terrain(text)
        return len(rest) - sum(map(rest.count, self.marks))

    def count_walls(self, text: str) -> int:
        return sum(map(text.count, self.walls))


def likely_alphabets(lines: Sequence[TextLine]) -> list[Alphabet]:
    """Return the alphabets worth trying on these lines: line art, a matrix, and the commonest walls."""
    text = "".join(line.text for line in lines)
    walls = sorted(BLOCK_WALLS, key=text.count, reverse=True)[:RIVALS]
    alphabets = [_block_alphabet(wall) for wall in walls]
    if "0" in text and "1" in text:
        marks = START_MARKS + GOAL_MARKS + DIGIT_MARKS
        starred = (line.text for line in lines if STAR in line.text)
        if sum(own.count(STAR) for own in starred if set(own) <= set(f"01{STAR}{PLAIN_FLOORS}{marks}")) == 1:
            marks += STAR
        alphabets.insert(0, Alphabet("matrix", "01", PLAIN_FLOORS, marks))
    if sum(map(text.count, BARS)) >= 2:
        alphabets.insert(0, line_alphabet(text))
    return alphabets


def line_alphabet(text: str) -> Alphabet:
    """Return the alphabet of line art, with those of its wall characters that the text has."""
    walls = "".join(wall for wall in DASHES + BARS + POSTS + "_" if wall in text)
    return Alphabet("lines", walls, PLAIN_FLOORS + SOLID_CELL)


def _block_alphabet(wall: str) -> Alphabet:
    floors, marks = PLAIN_FLOORS + OTHER_FLOORS, START_MARKS + GOAL_MARKS
    return Alphabet("blocks", wall, floors.replace(wall, ""), marks.replace(wall, ""))


def character_error(spot: Spot) -> ReadError:
    if spot.character == "\N{REPLACEMENT CHARACTER}":
        return ReadError(f"The character at {spot} is not UTF-8; save the file as UTF-8.")
    return ReadError(
        f"Unknown character {spot.character!r} at {spot}; "
        "make it a wall, a floor, S for the start or E for the finish."
    )
