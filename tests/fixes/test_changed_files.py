"""Saved fixes go with their page, whatever happens to the file around it, and none is ever dropped."""

import errno
import io
import json
import os
from pathlib import Path

import known_maze
import pikepdf
import pytest
from filelock import SoftFileLock, Timeout
from fixes.test_saved import MIDDLE, SHUT, WRITTEN_BY_0_1_0, saved
from known_maze import PDF_COVER, PDF_MAZE, pdf

import mazevision
from mazevision.fixes.merging import remember_fixes
from mazevision.formats.source import Source, identify
from mazevision.maze.fixes import NO_FIXES, Fixes
from mazevision.maze.page import Page

FIRST, SECOND, COVER = PDF_MAZE, f"{PDF_COVER} {PDF_MAZE}", PDF_COVER
SIZE = (1600, 1376)
FIXES_FILE = Path("book.pdf.fixes.json")
# As `--remember` wrote it in that release, for the book of FIRST and SECOND.
WRITTEN_BY_0_2_0 = (
    '{"version": 2, "sha256": "80223f118fb7e142c49cad22825ff709ce8eb312b6fca774afc88b6e604755d4", '
    '"pages": {"1": {"size": [1600, 1376], "starts": [[463.0, 463.0]], "ends": [[799.0, 687.0]], "walls":'
    ' [{"is_wall": false, "line": [[799.5, 295.6]]}, {"is_wall": true, "line": [[240.0, 240.0], [240.0, '
    '350.0]]}], "accepted": [{"start": [463.9, 463.6], "end": [799.6, 687.5], "stretches": [[[463.9, '
    "463.6], [351.5, 463.6], [351.5, 575.5], [463.9, 575.5], [463.9, 799.7], [799.6, 799.7], [799.6, "
    '687.5]]], "other_paths": [], "corridor_width": 97.65067225889693}]}, "2": {"size": [1600, 1376], '
    '"no_mazes": [[800.0, 700.0]]}}}'
)


def start_at(x):
    return Fixes(starts=((x, x),))


def remember(number, fixes):
    remember_fixes(identify(Path("book.pdf")), number, SIZE, saved("book.pdf", number).fixes, fixes)


def of_each_page():
    return [saved("book.pdf", index + 1).fixes for index in range(identify(Path("book.pdf")).pages)]


def retitled(data):
    with pikepdf.open(io.BytesIO(data)) as book:
        book.docinfo.Title = "Second edition"
        book.save(file := io.BytesIO(), linearize=True)
    return file.getvalue()


@pytest.mark.parametrize(
    ("before", "after", "starts"),
    [
        ((FIRST, SECOND), (FIRST, SECOND), (1, 2)),
        ((FIRST, SECOND), (SECOND, FIRST), (2, 1)),
        ((FIRST, SECOND), (COVER, FIRST, COVER, SECOND), (0, 1, 0, 2)),
        ((FIRST, SECOND), (SECOND,), (2,)),
        ((FIRST, FIRST), (FIRST, FIRST, FIRST), (1, 2, 0)),
    ],
    ids=["new title", "new order", "added pages", "removed page", "identical pages"],
)
def test_fixes_follow_their_page_and_outlast_the_next_one(put, before, after, starts):
    put("book.pdf", data=pdf(*before))
    for number in (1, 2):
        remember(number, start_at(number))
    put("book.pdf", data=retitled(pdf(*after)))
    expected = [start_at(x) if x else NO_FIXES for x in starts]
    assert of_each_page() == expected
    remember(len(after), start_at(9))
    assert of_each_page() == [*expected[:-1], start_at(9)]
    remember(len(after), NO_FIXES)
    assert of_each_page() == [*expected[:-1], NO_FIXES]


def test_a_run_uses_the_fixes_of_a_page_that_has_moved(put):
    put("book.pdf", data=pdf(FIRST))
    fixed = mazevision.solve("book.pdf", end="50%,50%", remember=True).mazes[0]
    put("book.pdf", data=pdf(COVER, FIRST))
    assert mazevision.solve("book.pdf", page=2).mazes[0].path == fixed.path


def test_fixes_of_an_unchanged_file_outlive_a_new_renderer(put, monkeypatch):
    put("book.pdf", data=pdf(FIRST, SECOND))
    remember(1, start_at(1))
    read = Source.read_page
    monkeypatch.setattr(Source, "read_page", lambda *given: Page(read(*given).pixels ^ 1))
    os.utime("book.pdf", (1, 1))  # so that no digest is recalled
    remember(2, start_at(2))
    assert of_each_page() == [start_at(1), start_at(2)]


def test_fixes_of_a_changed_page_are_set_aside_until_it_is_back(put):
    put("book.pdf", data=pdf(FIRST, SECOND))
    remember(1, start_at(1))
    put("book.pdf", data=pdf(f"{FIRST} 46 74 m 74 74 l S", SECOND))  # one more wall
    assert saved("book.pdf").is_outdated and of_each_page() == [NO_FIXES] * 2
    remember(1, start_at(9))
    put("book.pdf", data=pdf(SECOND, FIRST))
    assert of_each_page() == [NO_FIXES, start_at(1)]


def test_fixes_outlive_a_picture_or_a_text_that_is_saved_again(put):
    put("page.png")
    put("shut.txt", data=SHUT)
    mazevision.solve("page.png", end=MIDDLE, remember=True)
    mazevision.solve("shut.txt", open=(3, 2), remember=True)
    known_maze.picture().convert("L").save("page.png", dpi=(300, 300))
    put("shut.txt", data=f"My maze\n\n{SHUT}".replace("\n", "\r\n").encode("utf-16"))
    assert mazevision.solve("page.png").mazes[0].end == pytest.approx(MIDDLE, abs=2)
    assert mazevision.solve("shut.txt").solved
    put("shut.txt", data=SHUT.replace("S ", " S"))
    assert not mazevision.solve("shut.txt").solved


@pytest.mark.parametrize(
    ("stored", "second"), [(WRITTEN_BY_0_1_0, FIRST), (WRITTEN_BY_0_2_0, SECOND)], ids=["1", "2"]
)
def test_an_older_version_is_set_aside_whole_and_then_tied_to_its_pages(put, stored, second):
    original = pdf(FIRST, second)
    put("book.pdf", data=original)
    put(FIXES_FILE, data=stored)
    before = of_each_page()
    assert all(before) and len(before[0].walls) == 2

    put("book.pdf", data=pdf(COVER))
    remember(1, start_at(9))
    put("book.pdf", data=original)
    assert of_each_page() == before

    remember(2, before[1])
    put("book.pdf", data=retitled(original))
    assert of_each_page() == before


def test_every_fix_of_version_2_is_written_again_as_it_was(put):
    put("book.pdf", data=pdf(FIRST, SECOND))
    put(FIXES_FILE, data=WRITTEN_BY_0_2_0)
    remember(2, saved("book.pdf", 2).fixes)
    pages = json.loads(FIXES_FILE.read_text())["pages"]
    assert all(page.pop("shows") for page in pages.values())
    assert pages == json.loads(WRITTEN_BY_0_2_0)["pages"]


def test_an_unwritable_folder_is_not_taken_for_another_runs_lock(put, monkeypatch):
    def refuse(*_, **__):
        raise PermissionError(errno.EACCES, "Permission denied")

    def wait_in_vain(lock, **_):  # as on Windows
        raise Timeout(lock.lock_file)

    put("shut.txt", data=SHUT)
    monkeypatch.setattr(Path, "touch", refuse)
    monkeypatch.setattr(SoftFileLock, "acquire", wait_in_vain)
    with pytest.raises(mazevision.WriteError, match=r"shut\.txt\.fixes\.json \(Permission denied\)"):
        mazevision.solve("shut.txt", open=(3, 2), remember=True)
