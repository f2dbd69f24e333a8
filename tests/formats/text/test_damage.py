from random import Random

import pytest
from text_dialects import LINE_ART, MARKED, OPEN, SAVINGS
from text_mazes import read_text_maze

from mazevision import generate
from mazevision.errors import ReadError
from mazevision.formats.text.writing import STYLES, write_text_maze


@pytest.mark.parametrize("style", STYLES)
def test_a_stray_character_anywhere_is_reported_with_its_place(style):
    lines = write_text_maze(generate(3, 3, seed=1).grid, style=style).splitlines()
    for row, line in enumerate(lines):
        for col in range(0, len(line), 2):
            damaged = [*lines[:row], f"{line[:col]}?{line[col + 1 :]}", *lines[row + 1 :]]
            with pytest.raises(ReadError, match=f"line {row + 1}, column {col + 1}"):
                read_text_maze("\n".join(damaged).encode())


@pytest.mark.parametrize("saving", ["as it is", "trimmed", "padded", "indented"])
@pytest.mark.parametrize("maze", [MARKED, MARKED.replace("#", "H")])
def test_a_row_that_has_lost_a_character_is_doubted_by_its_line(maze, saving):
    damaged = SAVINGS[saving](maze.replace("#S  # #", "#S   #").replace("HS  H H", "HS   H"))
    solution = read_text_maze(damaged.encode()).solution
    assert solution.status == "unsure"
    assert "missing character, as at the end of line 2," in solution.doubts[0]


@pytest.mark.parametrize(
    ("text", "line"),
    [
        (MARKED.replace("#######", "######", 1), 1),
        (OPEN.replace("#   #  \n", "#  #\n"), 6),  # the exit's own row, trimmed as well
        (OPEN.replace("    # #", "S   # #").replace("#     #", "#     "), 4),  # nearer than the true exit
        (LINE_ART.replace("      |  |", "S     |  |").replace("|        |", "|        "), 4),
    ],
)
def test_a_loss_is_doubted_at_a_corner_beside_an_exit_and_in_the_border(text, line):
    assert f"the end of line {line}," in read_text_maze(text.encode()).solution.doubts[0]


@pytest.mark.parametrize(
    "text",
    [
        OPEN.replace("    # #", "#S  # #").replace("#   #  ", "#   #E "),
        MARKED.replace("#######", " ##### "),  # rounded corners
        "#######\n#S    #\n# ###  \n#   ## \n#   ###\n#   ###\n#######\n",  # half of the exit faces a wall
    ],
)
def test_trimming_trailing_spaces_raises_no_doubt(text):
    whole, trimmed = (read_text_maze(each.encode()).solution for each in (text, SAVINGS["trimmed"](text)))
    assert (trimmed, trimmed.status) == (whole, "solved")


def test_mangled_text_is_refused_or_gives_a_route_on_its_floor():
    random = Random(0)
    texts = [write_text_maze(generate(3, 4, seed=2).grid, style=style) for style in STYLES]
    routes = 0
    for _ in range(1000):
        text = random.choice(texts)
        for _ in range(random.randint(1, 5)):
            at = random.randrange(len(text) + 1)
            new = random.choice("#*X+-|_o01 2.,SE\n\n\t") * random.choice([0, 1, 1, 4])
            text = text[:at] + new + text[at + random.choice([0, 1, 1, 9, 60]) :]
        try:
            grid = read_text_maze(text.encode()).solution.grid
        except ReadError:
            continue
        assert all(grid.tiles[row][col] == " " for row, col in grid.route)
        routes += bool(grid.route)
    assert routes > 50
