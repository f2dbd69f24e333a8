"""Text in characters that no dialect lists, and arrows for ends."""

import re
from itertools import pairwise, product

import numpy as np
import pytest
from formats.text.test_reading import LINE_ART, OPEN, SAVINGS, read, spaced
from known_maze import ROUTE_CELLS, TEXT, TILES, WALLS

from mazevision.errors import ReadError
from mazevision.formats.text.locating import NoMazeError

TOP, BOTTOM = (1, 0), (len(TILES[0]) - 2, len(TILES) - 1)
CELLS = [(2 * row + 1, 2 * col + 1) for row, col in ROUTE_CELLS]
ROUTE = [*CELLS, *(((a + c) // 2, (b + d) // 2) for (a, b), (c, d) in pairwise(CELLS))]
OPENINGS = [TOP[::-1], BOTTOM[::-1]]
INNER_WALLS = [(row + 1, col + 1) for row, col in np.argwhere(WALLS[1:-1, 1:-1]).tolist()]


def drawn(*layers):
    """The known maze with more on it. Each layer is some tiles, and the characters that they take in turn."""
    rows = [list(row) for row in TILES]
    for tiles, characters in layers:
        for index, (row, col) in enumerate(tiles):
            rows[row][col] = characters[index % len(characters)]
    return "".join("".join(row) + "\n" for row in rows)


def in_half_blocks(walls):
    walls = np.pad(walls, ((0, len(walls) % 2), (0, 0)))
    return "".join("".join(" ▀▄█"[code] for code in row) + "\n" for row in walls[::2] + 2 * walls[1::2])


FORMS = {
    **{f"{wall} on spaces": TEXT.replace("#", wall) for wall in "|HO&▒🧱"},
    "letters for both": TEXT.replace("#", "T").replace(" ", "u"),
    "other digits": spaced(TEXT.replace("#", "8").replace(" ", "5"), ","),
    "spaced": spaced(TEXT.replace("#", "H"), " "),
    "walls in a mark's letter": drawn((OPENINGS, "SE")).replace("#", "B"),
    "walls in a floor's letter": drawn((OPENINGS, "SE")).replace("#", "O").replace(" ", "."),
    "three kinds of wall": drawn((INNER_WALLS, "TTH")).replace(" ", "."),
    "route between marks": drawn((ROUTE, "+"), (OPENINGS, "SE")),
    "route through the openings": drawn((ROUTE + OPENINGS, "*")),
    "route inside the openings": drawn((ROUTE, "x")),
    "route of arrows": drawn((ROUTE + OPENINGS, "v>v>^<")),
    "half blocks": in_half_blocks(WALLS),
    "half blocks from the lower half": in_half_blocks(np.pad(WALLS, ((1, 0), (0, 0)))),
}


@pytest.mark.parametrize("form", FORMS)
def test_walls_and_floor_are_told_by_where_they_stand_however_the_file_was_saved(form):
    for name, save in SAVINGS.items():
        maze = read(save(FORMS[form]))
        assert (list(maze.grid.tiles), maze.start, maze.end, maze.status) == (TILES, TOP, BOTTOM, "solved"), (
            name
        )


def test_a_wall_two_characters_wide_reads_as_two_hashes_do():
    doubled = drawn((ROUTE + OPENINGS, "~")).translate({ord(tile): 2 * tile for tile in "# ~"})
    assert read(doubled.replace("#", "|")) == read(doubled.replace("~", " "))


def test_marks_are_enough_to_show_a_maze_with_no_border():
    text = "S..T...\n.T.T.T.\n.T...T.\n.TTTTT.\n....T.E\n"
    assert read(text) == read(text.replace("T", "#"))


def test_a_benchmark_map_blocks_what_its_format_says():
    rows = ["@@@@@@@", "@.OOOO@", "@.TOOO@", "@SSGW.@", "@OO...@", "@@@@@@@"]
    maze = read("type octile\nheight 6\nwidth 7\nmap\n" + "\n".join(rows))
    assert maze.grid.tiles == ("#######", "# #####", "# #####", "#   # #", "###   #", "#######")


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        (drawn((CELLS[::3], "k")), "Every 'k', as at line 2, column 2, was taken as floor"),
        (drawn((ROUTE[-3:], "D")), "'D', as at line .* was taken as wall"),
        (LINE_ART.replace("|        |", "|   **** |"), r"'\*', as at line 4, column 5, was taken as floor"),
    ],
)
def test_a_character_whose_place_leaves_room_for_doubt_is_named(text, doubt):
    assert re.search(doubt, read(text).doubts[0])


def test_a_rare_character_is_not_guessed_at():
    with pytest.raises(ReadError, match=r"'\?' at line 2, column 2"):
        read(drawn((CELLS[:1], "?")).replace("#", "H"))


def test_a_mark_among_half_blocks_is_refused():
    with pytest.raises(ReadError, match="'S' at line 1, column 2 covers two tiles"):
        read("█S" + in_half_blocks(WALLS)[2:])


def beside(text, left, right):
    """A small maze with something outside each of its openings."""
    rows = text.splitlines()
    rows = [(left if index == 1 else " " * len(left)) + row for index, row in enumerate(rows)]
    return "\n".join([*rows[:5], rows[5] + right, rows[6]])


@pytest.mark.parametrize("text", [OPEN, LINE_ART, OPEN.replace("#", "H")])
@pytest.mark.parametrize(("forwards", "backwards"), ["→←", "⇨⇦", "▶◀", "➡⬅", "><", (" --> ", " <-- ")])
def test_the_arrow_that_points_in_is_the_start(text, forwards, backwards):
    there, back = (read(beside(text, arrow, arrow)) for arrow in (forwards, backwards))
    assert (there.start, there.end, there.status) == ((0, 1), (6, 5), "solved")
    assert (back.start, back.end, back.grid.tiles) == ((6, 5), (0, 1), read(OPEN).grid.tiles)


@pytest.mark.parametrize(
    ("arrows", "ends"), [("vv", (TOP, BOTTOM)), ("↑↑", (BOTTOM, TOP)), ("↓↑", (TOP, BOTTOM))]
)
def test_arrows_stand_in_the_openings_or_above_and_below_them(arrows, ends):
    for text in (drawn((OPENINGS, arrows)), f" {arrows[0]}\n{TEXT}{arrows[1]:>{BOTTOM[0] + 1}}\n"):
        maze = read(text)
        assert (maze.start, maze.end, list(maze.grid.tiles)) == (*ends, TILES)


def test_letters_count_for_more_than_arrows():
    assert read(f" v\n{drawn((OPENINGS, 'ES'))}").start == BOTTOM


def test_an_arrow_in_a_title_is_no_end():
    assert read(f"Maze v2: top -> bottom\n{TEXT}") == read(TEXT)


@pytest.mark.parametrize(
    "text",
    [
        "".join(f"{x} {y} {x % 2} {y % 2} 1 0\n" for x in range(16) for y in range(16)),
        "9,5,1,3\n10,9,6,10\n10,12,3,10\n12,5,6,14\n",
    ],
)
def test_wall_codes_are_refused_as_what_they_are(text):
    with pytest.raises(NoMazeError, match="wall codes"):
        read(text)


@pytest.mark.parametrize(
    "text",
    [
        "~~~~~~~~~~~\n~         ~\n~  Hello  ~\n~         ~\n~~~~~~~~~~~\n",
        "  /\\  \n /  \\ \n/    \\\n\\    /\n \\  / \n  \\/  \n",
        "█▀▄▀█ ▄▀█ ▀█ █▀▀\n█ ▀ █ █▀█ █▄ ██▄\n",
        "ACGTTGCA\nTTGACCAG\nGGCATCAT\nCATGGACT\nTGCATGCA\nACCGTTAG\n",
    ],
)
def test_banners_drawings_and_data_are_still_no_maze(text):
    with pytest.raises(NoMazeError):
        read(text)


def test_a_table_of_signed_numbers_is_not_taken_for_walls_on_spaces():
    rows = [*product([1], *[(1, -1)] * 4), *[(1, 2, 1, 1, 1)] * 3]
    table = "".join("".join(f"{number:3}" for number in row) + "\n" for row in rows)
    with pytest.raises(ReadError):
        read(table)
