from random import Random

import numpy as np
import pypdfium2 as pdfium
import pytest
from PIL import Image

import mazevision
from mazevision.cli import main


@pytest.fixture(autouse=True)
def in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(command):
    return main(command.split())


def grid_in(path, number=1):
    (maze,) = mazevision.solve(path, page=number).mazes
    assert maze.status == "solved"
    return maze.grid


@pytest.mark.parametrize("seed", range(3))
def test_a_seed_gives_the_same_walls_and_ends_in_every_format(seed):
    random = Random(seed)
    rows, cols, loops = random.randint(5, 40), random.randint(5, 40), random.randint(0, 8)
    texture = ("winding", "branching", "straight")[seed]
    expected = mazevision.generate(rows, cols, seed=seed, texture=texture, loops=loops).grid
    for name in ("maze.txt", "maze.csv", "maze.png", "maze.pdf"):
        options = f"--rows {rows} --cols {cols} --seed {seed} --texture {texture} --loops {loops}"
        assert run(f"generate {options} -o {name}") == 0
        found = grid_in(name)
        assert (found.tiles, found.start, found.end) == (expected.tiles, expected.start, expected.end), name


def test_a_book_is_vector_pages_with_titles_labels_and_their_seeds():
    assert run("generate --count 3 --seed 7 --paper letter --title Zoë -o book.pdf") == 0
    with pdfium.PdfDocument("book.pdf") as book:
        assert [page.get_size() for page in book] == [(612, 792)] * 3
        assert {"Zoë", "3", "enter", "exit", "9"} <= set(book[2].get_textpage().get_text_range().split())
        assert not any(isinstance(item, pdfium.PdfImage) for item in book[2].get_objects())
    assert grid_in("book.pdf", 3).tiles == mazevision.generate(seed=9).grid.tiles


def test_a_title_that_ends_in_a_number_does_not_run_into_the_page_number():
    assert main(["generate", "--count", "2", "--title", "Class 3", "-o", "book.pdf"]) == 0
    with pdfium.PdfDocument("book.pdf") as book:
        assert "Class 3, maze 2" in book[1].get_textpage().get_text_range()


def test_several_text_mazes_go_to_numbered_files(tmp_path):
    assert run("generate --rows 3 --cols 3 --count 10 --seed 0 -o maze.txt") == 0
    assert sorted(path.name for path in tmp_path.iterdir()) == [f"maze-{n:02}.txt" for n in range(1, 11)]
    assert grid_in("maze-10.txt") == mazevision.generate(3, 3, seed=9).grid


def test_with_no_seed_it_tells_the_one_that_repeats_the_maze(capsys):
    run("generate")
    first = capsys.readouterr()
    run(f"generate --seed {first.err.split()[-1].rstrip('.')}")
    assert capsys.readouterr().out == first.out


def test_a_maze_too_fine_for_paper_is_a_bare_picture():
    assert run("generate --rows 300 --cols 4 --seed 1 -o fine.png") == 0
    walls = np.array([list(row) for row in mazevision.generate(300, 4, seed=1).grid.tiles]) == "#"
    assert np.array_equal(np.array(Image.open("fine.png"))[::2, ::2] == 0, walls)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--count 2", "add -o book.pdf"),
        ("-o maze.docx", ".txt, .png or .pdf"),
        ("--rows 300 -o maze.pdf", "At most 241 rows"),
        ("--title 迷路 -o maze.pdf", "font has no '迷'"),
        ("--style fancy -o maze.txt", "choose from hash"),
    ],
)
def test_wrong_usage_is_explained_and_writes_nothing(options, message, capsys, tmp_path):
    assert run(f"generate {options}") == 2
    assert message in capsys.readouterr().err
    assert not list(tmp_path.iterdir())
