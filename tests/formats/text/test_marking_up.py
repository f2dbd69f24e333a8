"""A text maze's answer is the file itself, with the route written in."""

from pathlib import Path

import pytest
from text_dialects import DIALECTS, LINE_ART, MARKED, OPEN, SAVINGS, spaced

from mazevision import solve

OWN = {name: text for name, text in DIALECTS.items() if name != "underscores"} | {
    "marked": MARKED,
    "quoted tiles": spaced(OPEN, '", "', before='["', after='"],'),
    "tabbed": spaced(OPEN, "\t"),
    "wide": OPEN.replace("#", "⬛").replace(" ", "⬜"),
}


def answer(text, **options):
    return solve(text.encode(), **options).text()


@pytest.mark.parametrize("saving", ["as it is", "crlf", "trimmed", "indented", "title"])
@pytest.mark.parametrize("dialect", OWN)
def test_answer_is_the_same_maze_in_the_same_characters(dialect, saving):
    text = SAVINGS[saving](OWN[dialect])
    written = answer(text)
    assert solve(written.encode()).mazes[0].grid == solve(text.encode()).mazes[0].grid
    assert len(written.splitlines()) == len(text.splitlines())
    assert set(text) - set("\r ") <= set(written) <= set(text) | set("SE.o🟦 ")
    assert written.split() != text.split()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("XXXXX\nXs  X\nXXX X\nXe  X\nXXXXX\n", "XXXXX\nXs..X\nXXX.X\nXe..X\nXXXXX\n"),
        ("Level 1\nA.#\n#..\n##B\n", "Level 1\nAo#\n#oo\n##B\n"),
        ("[[1, 1, 1],\n [0, 0, 0],\n [1, 1, 1]]\n", "[[1, 1, 1],\n [S, ., E],\n [1, 1, 1]]\n"),
        ("#\t#\t#\t#\nS\t\t\tE\n#\t#\t#\t#\n", "#\t#\t#\t#\nS\t.\t.\tE\n#\t#\t#\t#\n"),
        ("%%%%%\n%P .%\n%%%%%\n", "%%%%%\n%Po.%\n%%%%%\n"),
        ("\x1b[2JTitle\n#####\n#S E#\n#####\n", "[2JTitle\n#####\n#S.E#\n#####\n"),
    ],
)
def test_only_the_route_is_new(text, expected):
    assert answer(text) == expected


def test_an_answer_solved_again_is_unchanged():
    assert answer(answer(MARKED)) == answer(MARKED)


def test_moved_end_takes_its_mark_along():
    assert answer("XXXXXXX\nXs   eX\nXXXXXXX\n", start=(3, 1)) == "XXXXXXX\nX  s.eX\nXXXXXXX\n"


@pytest.mark.parametrize("text", [MARKED, LINE_ART, DIALECTS["box drawing"], DIALECTS["commas"]])
def test_fixed_walls_are_in_the_answer(text):
    result = solve(text.encode(), open=(4, 1), block=(1, 4))
    assert solve(result.text().encode()).mazes[0].grid == result.mazes[0].grid


def test_characters_that_hold_two_tiles_are_written_out():
    halves = "█▀▀▀▀▀█\n▄▄▄ █ █\n█ ▄▄▄ █\n▀▀▀▀▀ ▀\n"
    for text in (DIALECTS["underscores"], halves):
        assert solve(answer(text).encode()).mazes[0].grid == solve(text.encode()).mazes[0].grid


def test_style_and_explored_apply_in_the_terminal_and_in_files(put, command):
    put("maze.txt", data="XXXXXXXXXX\nX  s  e  X\nXXXXXXXXXX\n")
    assert command("solve", "maze.txt", "--explored").out.splitlines()[1] == "X~~s..e  X"
    assert command("solve", "maze.txt", "--explored", "--style", "hash").out.splitlines()[1] == "#~~S..E  #"
    command("solve", "maze.txt", "-o", "out/")
    assert Path("out/maze.solved.txt").read_text().splitlines()[1] == "X  s..e  X"
    assert [command("solve", "maze.txt", "--style", style).status for style in ("star", "runes")] == [2, 2]


def test_of_three_openings_the_route_goes_from_top_left_to_bottom_right_and_says_so():
    result = solve(b"#######\n      #\n# ### #\n      #\n# ### #\n#      \n#######\n")
    (maze,) = result.mazes
    assert (maze.status, maze.start, maze.end) == ("unsure", (0, 1), (6, 5))
    assert "3 openings, so there was a choice" in maze.doubts[0]
    assert result.picture().height > result.picture().width  # it has its warning
