from pathlib import Path

import known_maze
import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as pdfium_c
import pytest
from known_maze import PDF_COVER, PDF_MAZE
from PIL import Image

import mazevision


@pytest.fixture
def redraw(command):
    return lambda *arguments: command("redraw", "--jobs=1", *arguments)


@pytest.mark.parametrize("name", ["clean.svg", "clean.pdf", "clean.png"])
def test_each_format_holds_the_same_walls_and_ends(redraw, put, name):
    put("page.png")
    assert redraw("page.png", "-o", name).status == 0
    (maze,) = mazevision.solve(name).mazes
    assert maze.status == "solved" and list(maze.grid.tiles) == known_maze.TILES
    assert maze.grid.start == (0, 1)


def test_the_route_is_drawn_only_when_asked_for(redraw, put):
    put("maze.txt", data=known_maze.TEXT)
    redraw("maze.txt", "--color=blue", "-o", "puzzle.png")
    redraw("maze.txt", "--color=blue", "--solution", "-o", "answer.png")
    puzzle, answer = (known_maze.is_coloured(Image.open(name)) for name in ("puzzle.png", "answer.png"))
    assert not puzzle.any() and answer.mean() > 0.03


def test_a_solutions_section_is_vectors_captioned_by_page_with_its_font_embedded(redraw, put):
    put("book.pdf", data=known_maze.pdf(PDF_COVER, *[PDF_MAZE] * 5))
    assert (
        redraw("book.pdf", "--solution", "--per-sheet=4", "--paper=letter", "-o", "solutions.pdf").status == 0
    )
    with pdfium.PdfDocument("solutions.pdf") as book:
        assert [page.get_size() for page in book] == [(612, 792)] * 2
        words = [" ".join(page.get_textpage().get_text_range().split()) for page in book]
        assert words[0].endswith("Page 2 Page 3 Page 4 Page 5") and words[1].endswith("Page 6")
        items = list(book[0].get_objects())
        kinds = {item.type for item in items} - {pdfium_c.FPDF_PAGEOBJ_FORM}
        assert kinds == {pdfium_c.FPDF_PAGEOBJ_PATH, pdfium_c.FPDF_PAGEOBJ_TEXT}
        assert pdfium_c.FPDFFont_GetIsEmbedded(pdfium_c.FPDFTextObj_GetFont(items[-1]))
        is_route = np.array(book[0].render().to_pil().convert("L")) == 205
    assert all(
        quarter.sum() > 1000 for half in np.split(is_route, 2) for quarter in np.split(half, 2, axis=1)
    )


def test_a_folder_gets_a_file_for_each_page_and_a_second_run_passes_over_them(redraw, put, files):
    put("in/a.png")
    put("in/book.pdf", data=known_maze.pdf(PDF_COVER, PDF_MAZE))
    for _ in range(2):
        assert redraw("in", "--format=svg").status == 0
    assert files("in") == ["a.png", "a.redrawn.svg", "book-page-2.redrawn.svg", "book.pdf"]
    assert redraw("in", "-o", "out/").status == redraw("in", "-o", "out/all.svg").status == 0
    assert files("out") == ["a.redrawn.pdf", "all-1.svg", "all-2.svg", "book.redrawn.pdf"]


def test_a_damaged_file_costs_only_itself(put):
    put("in/Zoe\u0308.png", "in/b.png")
    put("in/broken.png", data=b"\x89PNG\r\n\x1a\n")
    pages = mazevision.redraw_many(
        ["in/Zoe\u0308.png", "in/broken.png", "in/b.png"], "all.pdf", per_sheet=2, jobs=2
    )
    assert [page.result.output for page in pages] == ["all.pdf", None, "all.pdf"] and pages[1].result.error
    with pdfium.PdfDocument("all.pdf") as book:
        assert book[0].get_textpage().get_text_range().split()[-2:] == ["Zoë.png", "b.png"]


def test_a_page_with_no_maze_writes_nothing(redraw, put, files):
    put("cover.pdf", data=known_maze.pdf(PDF_COVER))
    assert redraw("cover.pdf", "-o", "clean.svg").status == 1
    assert files() == ["cover.pdf"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("-o page.png", "also an input"),
        ("-o clean.jpg", ".svg, .pdf or .png"),
        ("--per-sheet=4 -o clean.svg", "write a .pdf"),
        ("--format=png -o clean.svg", "is no png"),
        ("--wall-width=0 -o clean.svg", "millimetres"),
        ("--wall-width=8 -o clean.svg", "would shut"),
    ],
)
def test_wrong_usage_is_explained_and_writes_nothing(redraw, put, files, options, message):
    put("page.png")
    before, run = Path("page.png").read_bytes(), redraw("page.png", *options.split())
    assert run.status == 2 and message in run.err
    assert files() == ["page.png"] and Path("page.png").read_bytes() == before


def test_the_library_saves_by_ending_and_spares_its_input(put):
    put("page.png")
    redrawing = mazevision.redraw("page.png", solution=True)
    redrawing.save("clean.SVG")
    assert Path("clean.SVG").read_bytes() == redrawing.to_bytes("svg")
    with pytest.raises(mazevision.UsageError, match="never overwritten"):
        redrawing.save("page.png")
