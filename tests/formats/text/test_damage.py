from random import Random

import pytest
from text_mazes import read_text_maze

from mazevision import generate
from mazevision.errors import ReadError
from mazevision.formats.text import STYLES, write_text_maze


@pytest.mark.parametrize("style", STYLES)
def test_a_stray_character_anywhere_is_reported_with_its_place(style):
    lines = write_text_maze(generate(3, 3, seed=1).grid, style=style).splitlines()
    for row, line in enumerate(lines):
        for col in range(0, len(line), 2):
            damaged = [*lines[:row], f"{line[:col]}?{line[col + 1 :]}", *lines[row + 1 :]]
            with pytest.raises(ReadError, match=f"line {row + 1}, column {col + 1}"):
                read_text_maze("\n".join(damaged).encode())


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
