import csv
import io
import shutil
from pathlib import Path

import numpy as np
import pypdfium2 as pdfium
import pytest
from PIL import Image
from small_class import write_class

from mazevision.marking.picture import CROSSING_COLOR


@pytest.fixture
def mark(command):
    return lambda *arguments: command("mark", "--jobs=1", "--puzzle=blank.png", *arguments)


def test_each_page_gets_a_record_and_a_picture_with_its_crossing_ringed(mark, files):
    wall = write_class(ann="crossed")
    run = mark("class", "--json")
    [record] = run.records
    assert record.pop("crossings") == [pytest.approx(wall, abs=8)] and 0 <= record.pop("progress") < 1
    assert run.status == 0 and record == {
        **{"source": str(Path("class/ann.png")), "page": 1, "maze": 1, "verdict": "crossed"},
        **{"stopped_at": None, "reason": None, "output": str(Path("class/ann.marked.jpg")), "error": None},
        "wrong_turns": None,
    }
    pixels = np.array(Image.open("class/ann.marked.jpg")).astype(int)
    ring = np.argwhere(np.abs(pixels - CROSSING_COLOR).max(axis=2) < 90)
    assert (ring.min(axis=0) + ring.max(axis=0))[::-1] / 2 == pytest.approx(wall, abs=8)
    assert len(mark("class", "--json").records) == 1 and files("class") == ["ann.marked.jpg", "ann.png"]


def test_the_class_sheet_and_the_spreadsheet_may_lie_among_the_pages_with_the_blank(mark, monkeypatch):
    write_class(**{"=1+1": "finished", "zoë": "stopped"})
    shutil.move("blank.png", "class")
    monkeypatch.chdir("class")
    for _ in range(2):
        run = mark(".", "-o", "marks.pdf", "--csv", "marks.csv")
        assert (run.status, run.err) == (0, "2 mazes: 1 finished, 1 stopped. See marks.pdf\n")
    rows = csv.DictReader(io.StringIO(Path("marks.csv").read_text("utf-8-sig")))
    assert [(row["source"], row["verdict"]) for row in rows] == [
        ("'=1+1.png", "finished"),
        ("zoë.png", "stopped"),
    ]
    listed, pictures = (page.get_textpage().get_text_range() for page in pdfium.PdfDocument("marks.pdf"))
    assert all(words in text for words in ("=1+1", "zoë", "Stopped", "%") for text in (listed, pictures))


def test_a_pile_scanned_into_one_pdf_and_a_damaged_file(mark, files):
    write_class(a="finished", b="blank")
    Image.open("class/a.png").save(
        "pile.pdf", save_all=True, append_images=[Image.open("class/b.png")], dpi=(150, 150)
    )
    Path("torn.png").write_bytes(b"\x89PNG\r\n\x1a\n torn")
    run = mark("torn.png", "pile.pdf", "--json", "-o", "out/")
    assert [(record["page"], record["verdict"], bool(record["error"])) for record in run.records] == [
        *((1, "unsure", True), (1, "finished", False), (2, "blank", False))
    ]
    assert (run.status, files("out")) == (3, ["pile-page-1.marked.jpg", "pile-page-2.marked.jpg"])


def test_no_output_replaces_a_page_or_the_blank_and_a_bad_blank_is_named(mark, command):
    write_class(ann="blank")
    before = [Path(name).read_bytes() for name in ("blank.png", "class/ann.png")]
    for option in ("--csv=class/ann.png", "--csv=blank.png", "--output=blank.png"):
        assert mark("class/ann.png", option).status == 2
    assert [Path(name).read_bytes() for name in ("blank.png", "class/ann.png")] == before
    Image.new("L", (300, 300), "white").save("empty.png")
    run = command("mark", "class", "--puzzle=empty.png")
    assert run.status == 2 and "empty.png: No maze was found on the blank puzzle" in run.err
