import hashlib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import known_maze
import numpy as np
import pytest
from known_maze import PDF_MAZE, pdf

import mazevision
from mazevision.formats.saved_fixes import load_fixes
from mazevision.formats.source import identify
from mazevision.maze.fixes import Fixes, WallFix

MIDDLE = known_maze.centre((4, 5))
END = "{},{}".format(*MIDDLE)
SHUT = "#####\n#S  #\n#####\n#E  #\n#####\n"
STORED = (
    '{"version": 1, "sha256": "%s", "pages": {"2": {"size": [400, 300], "starts": [[1.0, 2.0], [3.5, 4.0]], '
    '"ends": [[5.0, 6.0]], "opened": [[7.0, 8.0]], "blocked": [[9.0, 10.0]], "mazes": [[11.0, 12.0]]}}}\n'
)
# As `mazevision solve book.pdf --remember` wrote it in that release, and the route that it drew on page 1.
WRITTEN_BY_0_1_0 = (
    '{"version": 1, "sha256": "acfce841c85ae5670e8d172a9d4c6fcb341beac7cc304cc4e4aaa8965be61bd1", '
    '"pages": {"1": {"size": [1600, 1376], "starts": [[463.71, 463.38]], "ends": [[1119.3, 687.5]], '
    '"opened": [[799.5, 295.62]], "blocked": [[239.85, 295.62]]}, '
    '"2": {"size": [1600, 1376], "ends": [[799.5, 687.5]]}}}\n'
)
ROUTE_OF_0_1_0 = (
    (464, 464),
    (352, 464),
    (352, 576),
    (464, 576),
    (464, 800),
    (800, 800),
    (800, 688),
    (1135, 688),
)


def saved(name, number=1):
    return load_fixes(identify(Path(name)), number)


def end_of(run):
    return run.records[0]["mazes"][0]["end"]


def test_point_is_taken_as_a_doubt_prints_it(put, solve):
    put("page.png")
    assert end_of(solve("page.png", "--end", "(200, 172)")) == pytest.approx(MIDDLE, abs=2)


def test_an_end_in_the_outer_half_of_the_first_pixel_is_taken_as_an_answer_gives_it():
    assert mazevision.solve(known_maze.TEXT.encode(), start=(1, -0.3)).mazes[0].start == (1, 0)


def test_walls_are_opened_and_blocked_by_solve_grid_and_the_library(put, solve, command):
    put("shut.txt", data=SHUT)
    assert solve("shut.txt", "--open", "1,2", "--open", "3,2", "--block", "1,2").status == 0
    assert command("grid", "shut.txt", "--open", "3,2").out.splitlines()[2] == "### #"
    assert mazevision.solve("shut.txt", open=(3, 2)).solved
    assert not mazevision.solve("shut.txt", open=["3,2"], block=[(2, 1)]).solved


def test_remembered_fixes_are_used_by_later_runs_which_say_so(put, solve, command):
    put("in/page.png")
    solve("in/page.png", "--end", END, "--remember")
    run = solve("in", "-o", "key.pdf")
    assert (len(run.records), end_of(run)) == (1, pytest.approx(MIDDLE, abs=2))
    assert "Used the fixes saved in page.png.fixes.json" in run.err
    assert "page.png.fixes.json" in command("grid", "in/page.png").err
    assert mazevision.solve("in/page.png").mazes[0].end == pytest.approx(MIDDLE, abs=2)
    assert len(solve("in/page.png", "in/page.png.fixes.json").records) == 1


def test_fixes_add_up_and_the_later_one_wins_at_one_place(put, solve):
    put("shut.txt", data=SHUT)
    for fix in (("--block", "3,2"), ("--open", "1,2"), ("--open", "3,2"), ("--open", "3,2")):
        solve("shut.txt", *fix, "--remember")
    assert saved("shut.txt").fixes.walls == (WallFix(False, ((1, 2),)), WallFix(False, ((3, 2),)))


def test_fixes_of_a_file_that_has_changed_are_passed_over_with_a_word(put, solve):
    put("page.png")
    usual = end_of(solve("page.png"))
    mazevision.solve("page.png", end=MIDDLE, remember=True)
    known_maze.speckled().save("page.png")
    run = solve("page.png")
    assert (run.status, end_of(run)) == (0, usual)
    assert "has changed" in run.records[0]["notice"]


@pytest.mark.parametrize(
    ("stored", "cause"),
    [
        (STORED[:40], "damaged"),
        ("[]", "damaged"),
        (STORED.replace("3.5", "NaN"), "damaged"),
        (STORED.replace("400", "0"), "damaged"),
        ('{"version": 4}', "newer"),
    ],
)
def test_unreadable_fixes_are_named_and_never_overwritten(put, solve, stored, cause):
    put("page.png")
    put("page.png.fixes.json", data=stored)
    run = solve("page.png", "--end", END, "--remember")
    assert run.status == 3
    assert cause in run.err and "page.png.fixes.json" in run.err
    assert Path("page.png.fixes.json").read_text() == stored


def test_every_kind_of_fix_in_version_1_is_read_at_any_size(put):
    put("book.pdf", data=pdf(PDF_MAZE, PDF_MAZE))
    put("book.pdf.fixes.json", data=STORED % hashlib.sha256(Path("book.pdf").read_bytes()).hexdigest())
    walls = WallFix(False, ((7, 8),)), WallFix(True, ((9, 10),))
    assert saved("book.pdf", 2).fixes_at_size((400, 300)) == Fixes(
        ((1, 2), (3.5, 4)), ((5, 6),), walls, ((11, 12),)
    )
    assert saved("book.pdf", 2).fixes_at_size((800, 600)).ends == ((10.5, 12.5),)
    assert not saved("book.pdf", 1).fixes


def test_a_file_that_the_first_release_wrote_gives_its_route_and_outlasts_a_new_fix(put):
    put("book.pdf", data=pdf(PDF_MAZE, PDF_MAZE))
    put("book.pdf.fixes.json", data=WRITTEN_BY_0_1_0)
    before = saved("book.pdf", 1)
    assert len(before.fixes.walls) == 2
    mazevision.solve("book.pdf", page=2, start=(463, 463), remember=True)
    assert saved("book.pdf", 1) == before
    assert saved("book.pdf", 2).fixes == Fixes(((463, 463),), ((799.5, 687.5),))
    path = mazevision.solve("book.pdf").mazes[0].path
    assert np.array(path) == pytest.approx(np.array(ROUTE_OF_0_1_0), abs=3)


def test_runs_that_remember_at_once_keep_each_others_fixes(put, files):
    put("shut.txt", data=SHUT)
    tiles = [(x, y) for x in (1, 2, 3) for y in (0, 2, 4)]
    with ThreadPoolExecutor(len(tiles)) as pool:
        list(pool.map(lambda tile: mazevision.solve("shut.txt", open=tile, remember=True), tiles))
    assert sorted(fix.line[0] for fix in saved("shut.txt").fixes.walls) == tiles
    assert files() == ["shut.txt", "shut.txt.fixes.json"]


def test_fixes_belong_to_one_page_of_a_book(put, solve):
    put("book.pdf", data=pdf(PDF_MAZE, PDF_MAZE))
    assert "--pages" in solve("book.pdf", "--end", "50%,50%", "--remember").err
    solve("book.pdf", "--end", "50%,50%", "--remember", "--pages", "2")
    assert [bool(record["notice"]) for record in solve("book.pdf").records] == [False, True]


def test_remembering_needs_a_fix_and_a_file(put, solve):
    put("page.png")
    assert solve("page.png", "--remember").status == 2
    with pytest.raises(mazevision.UsageError, match="beside a file"):
        mazevision.solve(known_maze.picture(), end=MIDDLE, remember=True)


@pytest.mark.parametrize(
    ("first", "later", "status"), [("block", "open", "solved"), ("open", "block", "no-route")]
)
def test_later_word_on_a_wall_wins_though_it_is_a_few_pixels_away(put, first, later, status):
    put("page.png")
    doorway = known_maze.ROUTE_DOORWAYS[10]
    mazevision.solve("page.png", **{first: doorway}, remember=True)
    assert mazevision.solve("page.png", **{later: doorway + 4}).mazes[0].status == status


def test_fix_to_the_next_wall_leaves_the_earlier_one_standing(put):
    put("page.png")
    mazevision.solve("page.png", block=known_maze.ROUTE_DOORWAYS[10], remember=True)
    for neighbour in known_maze.ROUTE_DOORWAYS[[9, 11]]:
        assert mazevision.solve("page.png", open=neighbour).mazes[0].status == "no-route"


def test_wall_of_a_picture_is_blocked_for_good_and_opened_again(put, solve):
    put("page.png")
    doorway = "({:.0f}, {:.0f})".format(*known_maze.ROUTE_DOORWAYS[10])
    solve("page.png", "--block", doorway, "--remember")
    assert solve("page.png").records[0]["mazes"][0]["status"] == "no-route"
    assert solve("page.png", "--open", doorway).records[0]["mazes"][0]["grid"]["tiles"] == known_maze.TILES


def test_remembering_adds_its_notice_to_any_other(put, solve, reading_notice):
    put("a.png", "b.png")
    by_command = solve("a.png", "--end", END, "--remember").records[0]["notice"]
    for notice in (by_command, mazevision.solve("b.png", end=MIDDLE, remember=True).notice):
        assert notice.startswith(f"{reading_notice} The fixes are saved in")
