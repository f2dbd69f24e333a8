from random import Random

import known_maze
import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as pdfium_c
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
        assert {"Zoë", "3", "Start", "Finish", "9"} <= set(book[2].get_textpage().get_text_range().split())
        assert not any(isinstance(item, pdfium.PdfImage) for item in book[2].get_objects())
    assert grid_in("book.pdf", 3).tiles == mazevision.generate(seed=9).grid.tiles


def test_a_title_that_ends_in_a_number_does_not_run_into_the_page_number():
    assert main(["generate", "--count", "2", "--title", "Class 3", "-o", "book.pdf"]) == 0
    with pdfium.PdfDocument("book.pdf") as book:
        assert "Class 3, maze 2" in book[1].get_textpage().get_text_range()


def words_of(path):
    with pdfium.PdfDocument(path) as book:
        return [page.get_textpage().get_text_range().split() for page in book]


def test_a_book_embeds_its_font_and_numbers_its_pages():
    assert run("generate --count 5 --title Лабиринт --solutions --no-caption -o book.pdf") == 0
    with pdfium.PdfDocument("book.pdf") as book:
        texts = [item for page in book for item in page.get_objects([pdfium_c.FPDF_PAGEOBJ_TEXT])]
        assert {pdfium_c.FPDFFont_GetIsEmbedded(pdfium_c.FPDFTextObj_GetFont(text)) for text in texts} == {1}
    pages = words_of("book.pdf")
    assert [words[-1] for words in pages] == list("1234567")
    assert pages[0] == ["Лабиринт", "1", "Start", "Finish", "1"]
    assert pages[6] == ["Solutions", "Лабиринт", "5", "7"]


def test_the_solutions_are_four_to_a_page_with_each_route_in_grey():
    assert run("generate --count 4 --rows 6 --cols 6 --seed 3 --solutions -o book.pdf") == 0
    with pdfium.PdfDocument("book.pdf") as book:
        assert len(book) == 5
        pixels = np.array(book[4].render().to_pil().convert("L"))
        walls = [path.get_bounds() for path in book[4].get_objects([pdfium_c.FPDF_PAGEOBJ_PATH])][4:]
    assert len(walls) == 4
    for seed, (left, _, right, top) in enumerate(walls, 3):
        middles = (np.arange(6) + 0.5) * (right - left) / 6
        shades = pixels[np.ix_((len(pixels) - top + middles).astype(int), (left + middles).astype(int))]
        drawn = {(2 * row + 1, 2 * col + 1) for row, col in np.argwhere(shades == 125).tolist()}
        route = mazevision.generate(6, 6, seed=seed).grid.route
        assert drawn == {(row, col) for row, col in route if row % 2 and col % 2}


def test_sizes_rise_through_a_series_and_each_seed_keeps_its_maze():
    assert run("generate --rows 4-10 --cols 5-8 --count 4 --seed 20 -o maze.txt") == 0
    for index, size in enumerate([(4, 5), (6, 6), (8, 7), (10, 8)]):
        assert grid_in(f"maze-{index + 1}.txt") == mazevision.generate(*size, seed=20 + index).grid


@pytest.mark.parametrize(
    ("options", "sideways"),
    [
        ("--rows 5 --cols 8", {False}),
        ("--cols 60", {True}),
        ("--cols 10-60 --count 3", {False}),
        ("--paper 9x6in --count 2", {True}),
    ],
)
def test_a_wide_maze_turns_a_loose_sheet_but_a_book_lies_as_asked(options, sideways):
    assert run(f"generate {options} -o book.pdf") == 0
    with pdfium.PdfDocument("book.pdf") as book:
        assert {page.get_width() > page.get_height() for page in book} == sideways


def test_several_text_mazes_go_to_numbered_files(tmp_path):
    assert run("generate --rows 3 --cols 3 --count 10 --seed 0 -o maze.txt") == 0
    assert sorted(path.name for path in tmp_path.iterdir()) == [f"maze-{n:02}.txt" for n in range(1, 11)]
    assert grid_in("maze-10.txt") == mazevision.generate(3, 3, seed=9).grid


def test_a_series_that_fails_midway_leaves_only_the_folders_that_were_there(tmp_path, capsys):
    (tmp_path / "old").mkdir()
    assert run("generate --rows 3-80 --cols 3 --count 2 --wall-width 3 -o old/new/er/maze.svg") == 2
    assert "would shut" in capsys.readouterr().err
    assert [path.name for path in tmp_path.rglob("*")] == ["old"]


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
        ("--cols 200 --count 2 -o maze.pdf", "turn it with --paper 297x210mm"),
        ("--title 迷路 -o maze.pdf", "has the title's '迷'"),
        ("--rows 8-30 -o maze.pdf", "add --count"),
        ("--rows lots", "a range such as 8-30"),
        ("--rows 9-1 --count 9 -o maze.txt", "from 2 to 2000"),
        ("--solutions -o maze.png", "add -o book.pdf"),
        ("--shape round", "add -o maze.pdf"),
        ("--shape oval -o maze.pdf", "Choose from square, round"),
        ("--shape round --rows 301 -o maze.svg", "from 3 to 300 rows"),
        ("--shape round --rows 9 --cols 12 -o maze.svg", "choice of columns"),
        ("--shape triangle --rows 3 --loops 2 -o maze.svg", "0 to 1 loops"),
        ("--level tricky", "choose from toddler"),
        ("--level easy --rows 9", "sets the size"),
        ("--level easy-hard -o maze.pdf", "add --count"),
        ("--rows 80 --wall-width 3 -o maze.pdf", "would shut"),
        ("--style fancy -o maze.txt", "choose from hash"),
    ],
)
@pytest.mark.usefixtures("shipped_fonts_only")
def test_wrong_usage_is_explained_and_writes_nothing(options, message, capsys, tmp_path):
    assert run(f"generate {options}") == 2
    assert message in capsys.readouterr().err
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("seed", "shape"), list(enumerate(["round", "hexagon", "triangle", "heart", "star"]))
)
def test_solve_reads_every_shape_back(seed, shape):
    random = Random(seed)
    options = {"rows": random.randint(7, 15), "texture": random.choice(["winding", "branching", "straight"])}
    name = f"maze.{('svg', 'pdf', 'png')[seed % 3]}"
    assert mazevision.generate_files(name, shape=shape, seed=seed, **options) == seed
    (found,) = mazevision.solve(name).mazes
    assert (found.status, found.unique) == ("solved", True)
    made = mazevision.generate(shape=shape, seed=seed, **options)
    assert known_maze.gap_between(found.path, made.path) < 0.1


def test_check_ranks_a_book_by_its_levels_and_the_book_has_its_solutions(check):
    assert (
        run("generate --shape heart --level toddler-medium --count 3 --seed 5 --solutions -o book.pdf") == 0
    )
    assert "heart, easy, winding, seed 6" in " ".join(words_of("book.pdf")[1])
    assert words_of("book.pdf")[3] == ["Solutions", "Maze", "1", "Maze", "2", "Maze", "3", "4"]
    status, records = check("book.pdf", "--pages=1-3")
    marks = [record["difficulty"] for record in records]
    assert status == 0 and len(set(marks)) == 3 and marks == sorted(marks)


def test_a_shape_of_square_cells_is_also_text():
    assert run("generate --shape heart --rows 9 --seed 4 -o heart.txt") == 0
    assert grid_in("heart.txt") == mazevision.generate(9, shape="heart", seed=4).grid


def test_walls_are_as_thick_as_asked():
    assert run("generate --rows 5 --cols 5 --wall-width 3 -o maze.png") == 0
    rows = (np.array(Image.open("maze.png")) < 128).sum(axis=1)
    outer_wall = np.flatnonzero(rows > 1000)
    assert np.count_nonzero(outer_wall < outer_wall[0] + 100) / 300 * 25.4 == pytest.approx(3, abs=0.15)
