import base64
import csv
import io
import re
from pathlib import Path

import known_maze
import numpy as np
import pytest
from PIL import Image

import mazevision
from mazevision.cli import main

SOUND = """\
#########
S   #   #
### # ###
#       #
# ##### #
#   #   E
#########
"""
BLOCKED = SOUND.replace("#       #", "#     # #")
TWO_ROUTES = SOUND.replace("#   #   E", "#       E")


def write(**mazes):
    for name, text in mazes.items():
        Path(f"{name}.txt").write_text(text)
    return [f"{name}.txt" for name in mazes]


def test_a_sound_maze_passes_with_its_measures(check):
    status, [record] = check(*write(maze=SOUND))
    assert status == 0
    assert record == {
        **{"source": "maze.txt", "page": 1, "maze": 1, "status": "solved", "unique": True},
        # 12 steps of corridor and 6 of route, so a random walk there and back takes 2 * 12 * 6.
        **{"length": 6, "decisions": 3, "dead_ends": 3, "difficulty": round(np.log10(2 * 12 * 6), 2)},
        **{
            "duplicate_of": None,
            "answer_to": None,
            "printed_route": None,
            "blocked_at": None,
            "second_route_at": None,
            "faults": [],
        },
    }


def test_a_blocked_maze_names_a_wall_whose_removal_lets_the_route_through(check):
    status, [record] = check(*write(maze=BLOCKED))
    assert (status, record["status"], record["unique"], record["length"]) == (1, "no-route", False, None)
    assert mazevision.solve("maze.txt", open=record["blocked_at"]).solved


def test_of_two_walls_in_a_row_the_first_is_named(check):
    _, [record] = check(*write(maze="#############\nS   #   #   E\n#############\n"))
    assert record["blocked_at"] == [4, 1]


def test_a_second_route_is_named_where_it_parts_from_the_first(check):
    status, [record] = check(*write(maze=TWO_ROUTES))
    assert (status, record["unique"], record["second_route_at"]) == (1, False, [3, 3])
    assert record["faults"] == ["A second route parts from the first at (3, 3) and joins it again at (7, 5)."]


def test_a_loop_off_the_route_is_no_second_route(check):
    maze = "#######\nS     E\n# #####\n#     #\n# ### #\n#     #\n#######\n"
    status, [record] = check(*write(maze=maze))
    assert (status, record["unique"]) == (0, True)


def test_a_picture_and_its_text_measure_the_same_and_are_one_maze(check):
    known_maze.picture().save("maze.png")
    status, (picture, text) = check("maze.png", *write(maze=known_maze.TEXT))
    assert (status, picture["length"]) == (1, len(known_maze.ROUTE_CELLS))
    for measure in ("length", "decisions", "dead_ends", "difficulty"):
        assert picture[measure] == text[measure]
    assert text["duplicate_of"] == {"source": "maze.png", "page": 1}


def test_a_cover_passes_but_a_book_of_covers_does_not(check):
    Path("book.pdf").write_bytes(known_maze.pdf(known_maze.PDF_COVER, known_maze.PDF_MAZE))
    status, [record] = check("book.pdf", "--jobs=2")
    assert (status, record["page"]) == (0, 2)
    assert check("book.pdf", "--pages=1") == (1, [])


def test_a_damaged_file_fails_the_check_and_the_rest_go_on(check):
    Path("torn.png").write_bytes(b"\x89PNG\r\n\x1a\n torn")
    status, records = check("torn.png", *write(maze=SOUND), "--report=report.html")
    assert (status, [record["status"] for record in records]) == (3, ["unread", "solved"])


def test_the_table_has_a_line_for_each_maze_and_each_fault(capsys):
    assert main(["check", "--jobs=1", "--all", *write(one=SOUND, two=SOUND)]) == 1
    printed = capsys.readouterr()
    assert printed.out.splitlines() == [
        "maze      grid  length  decisions  dead ends  difficulty  verdict",
        "one.txt  3 x 4       6          3          3        2.16  ok",
        "two.txt  3 x 4       6          3          3        2.16  duplicate",
        "  It is a copy of one.txt.",
    ]
    assert printed.err == "2 puzzles and 0 answers on 2 pages: 1 duplicate; 1 with no fault.\n"


def test_the_terminal_lists_what_is_wrong_and_counts_the_rest(command):
    run = command("check", "--jobs=1", *write(sound=SOUND, shut="#######\nS  #  E\n#######\n"))
    assert run.out.splitlines() == [
        "shut.txt: blocked. There is no route: the wall at (3, 1) shuts the start off from the finish."
    ]
    assert run.err.startswith("2 puzzles and 0 answers on 2 pages: 1 blocked; 1 with no fault.\n")
    assert run.err.endswith("mazevision serve sound.txt shut.txt\n")


def test_file_names_stay_text_in_the_spreadsheet_and_the_report(check):
    check(*write(**{"=1+1": SOUND, "<i>": SOUND}), "--csv=out.csv", "--report=out.html")
    first, second = csv.DictReader(io.StringIO(Path("out.csv").read_text("utf-8-sig")))
    assert (first["source"], first["unique"], second["duplicate_of"]) == ("'=1+1.txt", "true", "'=1+1.txt")
    assert "&lt;i&gt;.txt" in Path("out.html").read_text() and "<i>" not in Path("out.html").read_text()


def test_the_report_rings_the_fault_on_its_picture(check):
    _, [_, record] = check(*write(sound=SOUND, looped=TWO_ROUTES), "--report=out.html")
    [data] = re.findall(r'base64,([^"]+)', Path("out.html").read_text())
    pixels = np.array(Image.open(io.BytesIO(base64.b64decode(data)))).astype(int)
    ring = np.argwhere(np.abs(pixels - (220, 0, 0)).max(axis=2) < 50)
    tile = pixels.shape[1] / 9
    middle = (ring.min(axis=0) + ring.max(axis=0))[::-1] / 2 / tile - 0.5
    assert middle == pytest.approx(record["second_route_at"], abs=0.1)


def test_outputs_may_lie_among_the_inputs_but_never_replace_one(check):
    write(maze=SOUND)
    for _ in range(2):
        status, records = check(".", "--csv=out.csv", "--report=out.html")
        assert (status, len(records)) == (0, 1)
    assert check(".", "--csv=maze.txt") == (2, [])
    assert Path("maze.txt").read_text() == SOUND
