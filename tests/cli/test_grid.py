import json
from pathlib import Path

import known_maze
import pytest
from known_maze import PDF_COVER, PDF_MAZE, pdf
from known_pages import plans
from known_pages.kinds import shaped
from PIL import Image

import mazevision


@pytest.fixture
def grid(command):
    return lambda *arguments: command("grid", "--jobs=1", *arguments)


def tiles_in(path):
    return list(mazevision.solve(path).mazes[0].grid.tiles)


def test_folder_gets_a_grid_beside_each_page_and_later_runs_pass_them_over(put, grid, solve, files):
    put("in/a.png", "in/a.jpg", "in/sub/b.png")
    put("in/book.pdf", data=pdf(PDF_COVER, PDF_MAZE))
    run, grids = grid("in"), ["a.jpg.grid.txt", "a.png.grid.txt", "book-page-2.grid.txt", "sub/b.grid.txt"]
    assert (run.status, [name for name in files("in") if name.endswith(".txt")]) == (0, grids)
    assert all(tiles_in(f"in/{name}") == known_maze.TILES for name in grids)
    assert run.out.splitlines()[0].endswith("-> in/a.jpg.grid.txt")
    put("in/c.png")
    run = grid("in", "--skip-existing")
    assert (len(run.out.splitlines()), "4 files skipped" in run.err) == (1, True)
    assert not any(".grid." in record["source"] for record in solve("in", "-o", "out/").records)


def test_each_maze_of_a_sheet_has_its_file(grid, files):
    sheet = Image.new("RGB", (2 * known_maze.SIZE[0], known_maze.SIZE[1]))
    for left in (0, known_maze.SIZE[0]):
        sheet.paste(known_maze.picture(), (left, 0))
    sheet.save("two.png")
    assert grid("two.png").out.count("\n\n") == 1
    grid("two.png", "-o", "out/")
    assert files("out") == ["two-maze-1.grid.txt", "two-maze-2.grid.txt"]


def test_book_prints_one_page_and_says_how_to_get_the_rest(put, grid, files):
    put("book.pdf", data=pdf(PDF_MAZE, PDF_MAZE))
    run = grid("book.pdf")
    assert (run.status, len(run.out.splitlines()), files()) == (0, len(known_maze.TILES), ["book.pdf"])
    assert "page 1 of 2" in run.err
    assert grid("book.pdf", "--page", "2", "-o", "two.csv").status == 0
    assert Path("two.csv").read_text().startswith("1,0,1,")


@pytest.mark.parametrize(
    "arguments",
    [
        ("book.pdf", "-o", "one.txt"),
        (".", "-o", "one.txt"),
        ("maze.txt", "-o", "maze.txt"),
        ("maze.txt", "-o", "maze.png"),
        ("maze.txt", "--page", "2"),
        ("book.pdf", "--page", "1", "--pages", "2"),
    ],
)
def test_wrong_usage_writes_nothing(put, grid, files, arguments):
    put("book.pdf", data=pdf(PDF_MAZE, PDF_MAZE))
    put("maze.txt", data=known_maze.TEXT)
    assert (grid(*arguments).status, files()) == (2, ["book.pdf", "maze.txt"])
    assert Path("maze.txt").read_text() == known_maze.TEXT


def test_broken_file_costs_that_file_alone(put):
    put("in/good.png")
    put("in/bad.png", data=b"\x89PNG\r\n\x1a\n torn")
    bad, good = mazevision.export_grids("in", "out/", style="lines", jobs=1)
    assert bad.error and tiles_in(good.output) == known_maze.TILES


def test_round_maze_comes_out_as_tiles_that_are_read_back(grid):
    Image.fromarray(shaped(plans.rings(4), 1).pixels).save("round.bmp")
    run = grid("round.bmp", "--solution")
    (copy,) = mazevision.solve(run.out.encode()).mazes
    assert (run.status, copy.status, copy.unique) == (0, "solved", True)
    assert mazevision.solve("round.bmp").text() == run.out


def test_graphs_of_a_folder_are_printed_or_written(put, command, files):
    put("in/a.txt", "in/b.txt", data=known_maze.TEXT)
    printed = command("graph", "in", "--jobs=1").out
    assert [json.loads(line)["graph"]["source"] for line in printed.splitlines()] == ["in/a.txt", "in/b.txt"]
    command("graph", "in", "--jobs=1", "-o", "all.json")
    assert Path("all.json").read_text() == printed.replace('"in/', '"')
    mazevision.export_graphs("in", jobs=1)
    assert files("in") == ["a.graph.json", "a.txt", "b.graph.json", "b.txt"]
