import pytest
from text_dialects import DIALECTS, LINE_ART, MARKED, OPEN, PACKED, SAVINGS, WALLS, spaced
from text_mazes import read_text_maze

from mazevision import solve
from mazevision.errors import ReadError
from mazevision.formats.text.locating import NoMazeError


def read(text, **ends):
    return read_text_maze(text.encode(), **ends).solution


@pytest.mark.parametrize("dialect", DIALECTS)
def test_a_dialect_gives_the_same_maze_however_it_was_saved(dialect):
    for name, save in SAVINGS.items():
        maze = read(save(DIALECTS[dialect]))
        assert (maze.grid.tiles, maze.start, maze.end, maze.status) == (WALLS, (0, 1), (6, 5), "solved"), name


@pytest.mark.parametrize("letters", ["SE", "se", "AB", "SG", "SF", "P."])
def test_letters_mark_the_ends(letters):
    maze = read(MARKED.translate(str.maketrans("ES", letters)))
    assert (maze.start, maze.end, len(maze.grid.route)) == ((5, 5), (1, 1), 9)


def test_the_left_opening_is_the_entrance_even_when_it_is_lower():
    maze = read("****\n*   \n* **\n* **\n* **\n  **\n****\n")
    assert (maze.start, maze.end) == ((0, 5), (3, 1))


def test_one_mark_and_one_opening_are_the_ends():
    maze = "## ##\n#   #\n# # #\n#?# #\n#####\n"
    assert (read(maze.replace("?", "S")).start, read(maze.replace("?", "S")).end) == ((1, 3), (2, 0))
    assert (read(maze.replace("?", "F")).start, read(maze.replace("?", "F")).end) == ((2, 0), (1, 3))


def test_the_nearest_of_several_goals_counts():
    assert read("#########\n#G   S G#\n#########\n").end == (7, 1)


def test_marks_outside_the_border_do_not_open_a_way_round_it():
    maze = read(" S E\n# # #\n# # #\n#   #\n#####\n")
    assert (maze.grid.start, maze.grid.end, len(maze.grid.route)) == ((0, 1), (0, 3), 7)


def test_a_maze_with_no_border_runs_from_corner_to_corner():
    maze = read(" #\n   #\n#\n###\n")
    assert (maze.start, maze.end, len(maze.grid.route), maze.status) == ((0, 0), (3, 3), 7, "solved")


@pytest.mark.parametrize(
    ("rows", "status", "is_doubted"),
    [
        ("0100/0101/0000", "unsure", True),
        ("S1000/01010/00010/01110/0001E", "unsure", True),
        ("01010/01110/00000", "unsure", True),
        ("1011/1010/1111", "no-route", True),
        ("10101/10001/11111", "solved", False),
        ("00000/11110/00010/01111/00000", "solved", False),
    ],
)
def test_a_small_matrix_is_doubted_where_its_border_may_be_floor(rows, status, is_doubted):
    maze = read(rows.replace("/", "\n"))
    assert (maze.status, any("so 1 was taken" in doubt for doubt in maze.doubts)) == (status, is_doubted)


def test_a_sealed_maze_has_no_route():
    maze = read("XXXXX\nXsXeX\nXXXXX\n")
    assert (maze.status, maze.path, maze.grid.route) == ("no-route", (), ())


def test_the_path_keeps_only_the_turns_of_the_route():
    assert read(MARKED).path == ((1, 1), (3, 1), (3, 3), (5, 3), (5, 5))


def test_given_ends_override_the_marks_and_snap_to_floor():
    maze = read(MARKED.replace("#   #E", "#S  #E"), start=(6.2, 1), end=(-4, 5))
    assert (maze.start, maze.end) == ((5, 1), (1, 5))


def test_size_is_width_then_height_in_tiles():
    assert solve(b"+---+---+\n| S   E |\n+---+---+\n").size == (5, 3)


def test_a_title_in_a_legacy_encoding_does_no_harm():
    assert read_text_maze(f"Labyrinthe généré\n{MARKED}".encode("cp1252")).solution == read(MARKED)


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        ("1 0 0 0\n1 1 0 1\n0 1 0 0\n1 1 1 1\n", "so 0 was taken"),
        (OPEN.replace("#######", "### ###", 1), "3 openings"),
        (MARKED.replace("E", " "), "only its start or its finish"),
        (" # #\n\n##\n#\n", "empty line 2"),
        (" # #\n    \n##\n#\n", "empty line 2"),
        (" #   \n ##  \n   # \n#    \n", "begins or ends with a space"),
        ("7 7\n5 1\n1 5\n" + MARKED.replace("S", " ").replace("E", " "), "--start 5,1 --end 1,5"),
    ],
)
def test_a_guess_is_flagged(text, doubt):
    maze = read(text)
    assert maze.status == "unsure"
    assert doubt in maze.doubts[0]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            MARKED.replace("#   #E", "#S  #E"),
            "two starts, 'S' at line 2, column 2 and 'S' at line 6, column 2",
        ),
        (MARKED.replace("#   #E", "#G  #E"), "two kinds of finish"),
        ("Title\n" + MARKED.replace("#     #", "#  ?  #"), r"'\?' at line 5, column 4"),
        (spaced(PACKED, ", ").replace("1, 1, 1, 0", "1, 1, 7, 0", 1), "'7' at line 3, column 7"),
        (PACKED.replace("1000001", "100001"), "line 4, column 6 has 6 tiles"),
        (MARKED.replace("#######\n", "####### <- top\n", 1), "'<' at line 1, column 9"),
        (MARKED.replace("#S", "half way\n#S"), "line 2, column 1"),
        (OPEN.replace("#     #", "#      #"), "line 4, column 8"),
        (LINE_ART.replace("|        |", "|   |    |"), "line 4, column 5"),
        (LINE_ART.replace("+  +--+", "+  +- +"), "line 5, column 5 is partly drawn"),
        (spaced(PACKED, ",").replace("1", "NaN", 1), "'N' at line 1, column 1"),
        (spaced(PACKED, ",").replace("1,0,0,0,0", "1,0,,0,0"), "Tile 3 of line 4 is empty"),
        (f"{MARKED}\n{OPEN}", "line 1 and at line 9"),
    ],
)
def test_what_is_ambiguous_is_refused_with_its_place(text, message):
    with pytest.raises(ReadError, match=message) as caught:
        read(text)
    assert not isinstance(caught.value, NoMazeError)


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf_16_with_a_byte_order_mark_reads_as_utf_8_does(encoding):
    text = "\ufeffZoë's maze\r\n" + MARKED.replace("#", "█").replace("\n", "\r\n")
    assert read_text_maze(text.encode(encoding)).solution == read(MARKED)


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-32"])
def test_other_wide_encodings_are_refused_with_the_remedy(encoding):
    with pytest.raises(ReadError, match="save it as UTF-8"):
        read_text_maze(MARKED.encode(encoding))


@pytest.mark.parametrize(
    "text",
    [
        "",
        "Mazes for class 3\n\nPrint two of each.\n",
        "# Mazes\n\n## Use\n\n* print\n* solve\n* mark\n\n---\n",
        "| name | size |\n|------|------|\n| easy | 10 |\n| hard | 11 |\n",
        "#########\n#       #\n#       #\n#########\n",
        "name,score\nAda,10\nBen,11\nCy,100\n",
        "10\n11\n100\n",
    ],
)
def test_other_text_is_not_a_maze(text):
    with pytest.raises(NoMazeError):
        read(text)


def test_top_row_with_an_empty_first_field_is_no_header():
    with pytest.raises(ReadError, match="Tile 1 of line 1 is empty"):
        read(DIALECTS["commas"][1:])


@pytest.mark.parametrize("parting", ["\n", "\nNext floor\n", "\n\n"])
@pytest.mark.parametrize(
    "floors", [("A..#\n.#..\n", "#...\n.#.B\n"), ("S.#\n...\n#..\n", "...\n" * 3, "#..\n.#.\n..E\n")]
)
def test_floors_under_one_another_are_refused_by_name(floors, parting):
    with pytest.raises(ReadError, match="floors") as caught:
        read(parting.join(floors))
    assert not isinstance(caught.value, NoMazeError)


def test_an_empty_line_through_the_middle_of_a_walled_maze_makes_no_floors():
    assert len(read("#####\n#S..#\n###.#\n\n#...#\n#E###\n#####\n").grid.route) == 8


def test_the_only_star_of_a_matrix_is_its_start():
    matrix = "1111111\n1000001\n1011101\n1*1000E\n1111111\n"
    maze = read("* My maze *\n" + matrix)
    assert (maze.start, maze.end, maze.status) == ((1, 3), (6, 3), "solved")
    with pytest.raises(ReadError, match=r"Unknown character '\*'"):
        read(matrix.replace("1000001", "100*001"))
