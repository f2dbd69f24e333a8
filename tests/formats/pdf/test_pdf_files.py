import re
from pathlib import Path

import known_maze
import numpy as np
import pypdfium2 as pdfium
import pytest
from formats.opening import open_page
from known_maze import PDF_COVER, PDF_MAZE, SIZE, pdf, shows_route

from mazevision.formats.limits import MAX_PAGES


def rendered(path):
    with pdfium.PdfDocument(path) as document:
        return [page.render().to_pil().copy() for page in document]


def test_book_keeps_its_cover_and_text_and_gains_vector_routes(put, solve):
    put("book.pdf", data=pdf(PDF_COVER, PDF_MAZE))
    run = solve("book.pdf")
    assert run.status == 0
    assert [(record["page"], len(record["mazes"])) for record in run.records] == [(1, 0), (2, 1)]
    assert run.err.endswith("no maze was found:\n  book.pdf, page 1: no maze\n")
    cover, answer = rendered("book.solved.pdf")
    assert cover == rendered("book.pdf")[0]
    assert shows_route(answer)
    with pdfium.PdfDocument("book.solved.pdf") as document:
        assert document[0].get_textpage().get_text_range() == "Puzzle book"
        kinds = {item.type for item in document[1].get_objects()}
        assert kinds == {pdfium.raw.FPDF_PAGEOBJ_FORM, pdfium.raw.FPDF_PAGEOBJ_PATH}


@pytest.mark.parametrize("rotation", [90, 180, 270])
def test_route_lies_right_under_rotate_and_cropbox(put, solve, rotation):
    keys = f"/MediaBox[-80 -30 700 900]/CropBox[0 0 {SIZE[0]} {SIZE[1]}]/Rotate {rotation}"
    put("turned.pdf", data=pdf(PDF_MAZE, page_keys=keys))
    assert solve("turned.pdf").status == 0
    assert shows_route(rendered("turned.solved.pdf")[0].rotate(rotation, expand=True))


def test_scan_is_read_at_its_own_resolution(solve):
    known_maze.picture().resize((2000, 1720)).save("scan.pdf", resolution=250)
    assert solve("scan.pdf").records[0]["size"] == pytest.approx([2000, 1720], abs=1)
    assert shows_route(rendered("scan.solved.pdf")[0])


def test_pages_picks_what_is_solved_and_written(put, solve):
    put("book.pdf", data=pdf(PDF_MAZE, PDF_COVER, PDF_MAZE, PDF_MAZE))
    assert [record["page"] for record in solve("book.pdf", "--pages", "2-3").records] == [2, 3]
    assert [shows_route(page) for page in rendered("book.solved.pdf")] == [False, True]


@pytest.mark.parametrize("options", [("--pages", "3-7"), ("-o", "one.png")])
def test_options_that_do_not_fit_the_book_are_wrong_usage(put, solve, files, options):
    put("book.pdf", data=pdf(PDF_MAZE, PDF_MAZE))
    assert (solve("book.pdf", *options).status, files()) == (2, ["book.pdf"])


def test_book_with_no_maze_at_all_needs_a_look(put, solve, files):
    put("book.pdf", data=pdf(PDF_COVER, PDF_COVER))
    assert (solve("book.pdf").status, files()) == (1, ["book.pdf"])


def test_key_gathers_every_kind_of_input_in_natural_order(put, solve):
    known_maze.picture().save("maze-10.png", dpi=(100, 100))
    put("maze-2.pdf", data=pdf(PDF_MAZE))
    put("maze-11.txt", data=known_maze.TEXT)
    put("maze-3.png", data=b"")
    run = solve(".", "-o", "key.pdf")
    assert [record["output"] for record in run.records] == ["key.pdf", None, "key.pdf", "key.pdf"]
    from_pdf, _, from_picture, from_text = rendered("key.pdf")
    assert (from_pdf.size, from_picture.size, from_text.size) == (SIZE, (289, 248), (842, 596))
    assert shows_route(from_pdf) and shows_route(from_picture)
    assert known_maze.is_coloured(from_text).any()
    with pdfium.PdfDocument("key.pdf") as document:
        words = [page.get_textpage().get_text_range() for page in document]
    assert [re.search(r"maze\S+", text)[0] for text in words] == [
        "maze-2.pdf",
        "maze-3.png",
        "maze-10.png",
        "maze-11.txt",
    ]
    assert "NOT READ: The file is empty" in words[1]


def test_key_inside_the_folder_is_replaced_on_a_rerun_but_an_input_is_not(put, solve):
    put("maze.png")
    assert [solve(".", "-o", "key.pdf").status for _ in range(2)] == [0, 0]
    assert len(rendered("key.pdf")) == 1
    put("book.pdf", data=pdf(PDF_MAZE))
    assert solve(".", "-o", "book.pdf").status == 2
    assert Path("book.pdf").read_bytes() == pdf(PDF_MAZE)


ENCRYPTED = f"/ID[<00><00>]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'11' * 32}>/U<{'22' * 32}>>>"


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: pdf(PDF_MAZE)[:900], "truncated"),
        (lambda: pdf(PDF_MAZE, trailer=ENCRYPTED), "password"),
        (lambda: pdf(PDF_MAZE, page_keys="/MediaBox[0 0 20000 500]"), "limit of 200 a side"),
        (lambda: pdf(*[""] * (MAX_PAGES + 1)), "limit of 5,000"),
    ],
)
def test_unusable_pdf_gets_a_sentence_with_the_cause(put, solve, make, cause):
    put("bad.pdf", data=make())
    run = solve("bad.pdf")
    assert run.status == 3
    assert cause in run.records[0]["error"]


def test_poster_is_rendered_coarsely_not_refused(put):
    put("poster.pdf", data=pdf(PDF_MAZE, page_keys="/MediaBox[0 0 14000 1400]"))
    assert np.allclose(open_page("poster.pdf").size, (4800, 480), atol=1)


def test_page_with_narrow_corridors_is_rendered_finer_and_given_ends_refer_to_that(put, solve):
    put("fine.pdf", data=pdf(known_maze.PDF_FINE_MAZE))
    (record,) = solve("fine.pdf").records
    assert record["size"][0] > open_page("fine.pdf").size[0]
    (maze,) = record["mazes"]
    assert maze["grid"]["tiles"] == known_maze.TILES
    corner = maze["path"][len(maze["path"]) // 2]
    (again,) = solve("fine.pdf", "--end", "{},{}".format(*corner)).records
    assert again["mazes"][0]["end"] == pytest.approx(corner, abs=10)
