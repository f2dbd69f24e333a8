"""The general rule for characters that no dialect lists: where they stand tells walls from floor.

The border is made of wall, and the floor is what it holds. Any further character is floor if it draws a
route or lies in the cells, and otherwise wall. A rare one is not guessed at.
"""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from mazevision.errors import ReadError
from mazevision.formats.text.alphabet import BARS, DASHES, PLAIN_FLOORS, Alphabet, line_alphabet
from mazevision.formats.text.blocks import column_step, used_span
from mazevision.formats.text.lines import Codes, TextLine, among, as_codes, first_spot
from mazevision.formats.text.locating import NoMazeError, locate_maze, usual_width
from mazevision.formats.text.plan import has_border, rim
from mazevision.maze.doubts import Concern, Doubt
from mazevision.maze.graph import Mask

FEWEST_TILES = 3  # of one character; fewer may be a mark, a door or a slip of the finger
MOST_KINDS = 8  # of character in a maze; prose and tables have more
SHORTEST_SIDE = 5  # tiles; in less there is no shape to go by
COMMON_SHARE = 0.1  # of the border for a wall, and of the inside for floor and for wall
UNKNOWN_SHARE = 0.02  # of the tiles, at most, are unknown in a maze with slips in it
DOUBLED_SHARE = 0.9  # of pairs of tiles are alike, where each is drawn two characters wide


def infer_alphabet(lines: list[TextLine], marks: str) -> tuple[list[TextLine], Alphabet, tuple[Doubt, ...]]:
    """Return the maze's lines, what their characters mean, and doubts about that."""
    rows, terrain, marks = _locate(lines, marks)
    if set(terrain) & set(DASHES + "_") and set(terrain) & set(BARS):
        return rows, *_infer_line_art(rows, terrain, marks)
    tiles = _tiles(as_codes(rows), terrain)
    if min(tiles.shape) < SHORTEST_SIDE or set(terrain) == {"0", "1"}:
        raise NoMazeError
    floors, is_mark = _main_floor(tiles), among(tiles, marks)
    is_floor = among(tiles, floors)
    others = [character for character in character_shares(tiles[~is_floor & ~is_mark]) if character != " "]
    on_rim = character_shares(tiles[rim(tiles.shape)])
    if has_border(~is_floor & ~is_mark):
        walls = "".join(character for character in others if on_rim.get(character, 0) >= COMMON_SHARE)
    elif floors == PLAIN_FLOORS and np.count_nonzero(is_mark) == 2:
        walls = next((kind for kind in others if not _is_route(among(tiles, kind), is_mark, is_floor)), "")
    else:
        raise NoMazeError

    others = [character for character in others if character not in walls]
    if _is_route(among(tiles, "".join(others)), is_mark, is_floor):  # as one drawn with ^ > v <
        floors, others = floors + "".join(others), []
    doubts, is_wall = [], among(tiles, walls)
    for character in others:
        if np.count_nonzero(where := among(tiles, character)) >= FEWEST_TILES:
            blocks, is_sure = _classify_character(where, is_wall, is_floor, is_mark)
            walls, floors = (walls + character, floors) if blocks else (walls, floors + character)
            doubts += [] if is_sure else [_character_doubt(rows, character, "wall" if blocks else "floor")]
    if not _looks_like_a_maze(tiles, walls, floors, marks):
        raise NoMazeError
    return rows, Alphabet("blocks", walls, floors, marks, inferred=True), tuple(doubts)


def _looks_like_a_maze(tiles: Codes, walls: str, floors: str, marks: str) -> bool:
    """Return whether the tiles are no banner (few walls inside), heading (other characters) or table."""
    inner_walls = among(tiles[1:-1, 1:-1], walls).mean()
    unknown = np.count_nonzero(~among(tiles, walls + floors + marks + " "))
    is_table = floors == PLAIN_FLOORS and re.fullmatch(r"\d[\d+-]+", walls)
    has_few_unknown = unknown <= max(FEWEST_TILES, UNKNOWN_SHARE * tiles.size)
    return bool(COMMON_SHARE <= inner_walls <= 1 - 2 * COMMON_SHARE and has_few_unknown and not is_table)


def _locate(lines: list[TextLine], marks: str) -> tuple[list[TextLine], str, str]:
    """Return the rows, the characters that they are built of, and those left to be marks."""
    if not any(line.text.strip() for line in lines):
        raise NoMazeError
    width = usual_width(lines)
    text = "".join(line.text for line in lines)
    in_rows = set("".join(line.text for line in lines if len(line.text.strip()) == width)) - {" "}
    counts = Counter({kind: text.count(kind) for kind in sorted(in_rows)})
    marks = "".join(mark for mark in marks if counts[mark] < max(FEWEST_TILES, COMMON_SHARE * counts.total()))
    terrain = "".join(kind for kind, count in counts.items() if count >= FEWEST_TILES and kind not in marks)
    kinds = set(terrain) - set(line_alphabet(terrain).walls)
    if not terrain or len(kinds) > MOST_KINDS or "\N{REPLACEMENT CHARACTER}" in terrain:
        raise NoMazeError
    try:
        return locate_maze(lines, [Alphabet("blocks", terrain, " ", marks)])[0], terrain, marks
    except ReadError as error:  # nothing so far shows that this is a maze
        raise NoMazeError from error


def _infer_line_art(rows: Sequence[TextLine], terrain: str, marks: str) -> tuple[Alphabet, tuple[Doubt, ...]]:
    """Return line art's alphabet, and doubts. One further character is something drawn on the floor."""
    alphabet = replace(line_alphabet("".join(row.text for row in rows)), marks=marks)
    drawn = alphabet.without_terrain(terrain)
    if len(drawn) != 1:
        raise NoMazeError
    return replace(alphabet, floors=alphabet.floors + drawn), (_character_doubt(rows, drawn, "floor"),)


def _tiles(codes: Codes, terrain: str) -> Codes:
    """Return one character a tile, without indentation, spacing or doubling."""
    built = among(codes, terrain)
    if not built.any():
        raise NoMazeError
    tiles = codes[used_span(built.T), used_span(built, column_step(built))]
    is_doubled = tiles.shape[1] % 2 == 0 and np.mean(tiles[:, ::2] == tiles[:, 1::2]) >= DOUBLED_SHARE
    return tiles[:, ::2] if is_doubled else tiles


def character_shares(codes: Codes) -> dict[str, float]:
    """Return each character's share of the codes, commonest first."""
    kinds, counts = np.unique(codes, return_counts=True)
    return {chr(kinds[at]): float(counts[at] / codes.size) for at in np.argsort(-counts, kind="stable")}


def _main_floor(tiles: Codes) -> str:
    """Return the characters of the floor: spaces and dots, or else the one that fills only the inside."""
    if among(tiles[1:-1, 1:-1], PLAIN_FLOORS).mean() >= COMMON_SHARE:
        return PLAIN_FLOORS
    inside, on_rim = character_shares(tiles[1:-1, 1:-1]), character_shares(tiles[rim(tiles.shape)])
    candidates = [kind for kind, share in inside.items() if share - on_rim.get(kind, 0) >= COMMON_SHARE]
    if len(candidates) != 1:
        raise NoMazeError
    return candidates[0]


def _classify_character(where: Mask, is_wall: Mask, is_floor: Mask, is_mark: Mask) -> tuple[bool, bool]:
    """Return whether a character that stands in these places blocks the way, and whether that is sure."""
    if _is_route(where, is_mark, is_floor):
        return False, True
    posts, cells = np.s_[::2, ::2], np.s_[1::2, 1::2]
    is_lattice = all(side % 2 for side in where.shape) and not (is_floor[posts].any() or is_wall[cells].any())
    if is_lattice and where[posts].any() != where[cells].any():
        return (True, True) if where[posts].any() else (False, False)
    return True, False


def _is_route(where: Mask, is_mark: Mask, is_floor: Mask) -> bool:
    """Return whether these tiles make one unbranched line, with each end at a mark or at an opening."""
    line, on_rim = where | is_mark, np.zeros_like(where)
    on_rim[rim(where.shape)] = True
    may_end = is_mark | on_rim | (_count_neighbours(is_floor & on_rim) > 0)
    neighbours = _count_neighbours(line)
    tips = line & (neighbours != 2)
    return bool(where.sum() >= FEWEST_TILES and neighbours[tips].tolist() == [1, 1] and may_end[tips].all())


def _count_neighbours(tiles: Mask) -> NDArray[np.int8]:
    """Return, for each tile, how many of the four beside it are among these."""
    padded = np.pad(tiles, 1).astype(np.int8)
    return padded[:-2, 1:-1] + padded[2:, 1:-1] + padded[1:-1, :-2] + padded[1:-1, 2:]


def _character_doubt(rows: Sequence[TextLine], character: str, meaning: str) -> Doubt:
    spot = first_spot(rows, among(as_codes(rows), character))
    return Doubt(Concern.CHARACTER, details=(repr(character), str(spot), meaning))
