"""Accepting an answer, and dismissing a doubt."""

import hashlib
import json
import re
from pathlib import Path

import known_maze
import numpy as np
import pytest
from known_maze import ROUTE, ROUTE_DOORWAYS
from vision.pages import grid_sheet

import mazevision
from mazevision.decide import decide
from mazevision.maze.fixes import Fixes, WallFix
from mazevision.maze.page import Page
from mazevision.maze.scene import Scene
from mazevision.pipeline import read_scene


def maze_of(run):
    return run.records[0]["mazes"][0]


def place_of(doubt):
    return re.search(r"\(\d+, \d+\)", doubt)[0]


@pytest.fixture
def doubtful():
    known_maze.with_side_openings().save("page.png")


def test_an_accepted_answer_is_solved_for_good_until_another_fix_changes_it(doubtful, solve):
    unsure = maze_of(solve("page.png"))
    assert unsure["status"] == "unsure"
    assert solve("page.png", "--accept", "--remember").status == 0
    assert maze_of(solve("page.png")) == unsure | {"status": "solved", "doubts": [], "confidence": 1}
    moved = mazevision.solve("page.png", start=ROUTE[9]).mazes[0]
    assert moved.path[0] == pytest.approx(ROUTE[9], abs=2)


def test_an_accepted_maze_with_no_route_still_has_none():
    (maze,) = mazevision.solve(known_maze.picture(sealed=True), accept=True).mazes
    assert (maze.status, maze.doubts) == ("no-route", ())


@pytest.mark.parametrize("read_as", ["another route", "no maze"])
def test_the_accepted_route_is_drawn_however_the_page_is_read_later(put, read_as):
    put("page.png")
    checked = mazevision.solve("page.png", accept=True, remember=True).mazes[0]
    saved = json.loads(Path("page.png.fixes.json").read_text())
    misreading = {"starts": [ROUTE[9].tolist()]} if read_as == "another route" else {"no_mazes": [[200, 170]]}
    saved["pages"]["1"] |= misreading
    Path("page.png.fixes.json").write_text(json.dumps(saved))

    result = mazevision.solve("page.png")
    assert result.solved and [maze.path for maze in result.mazes] == [checked.path]
    assert known_maze.shows_route(result.picture())


def test_of_two_equal_routes_through_a_text_maze_the_accepted_one_stays(put):
    put("maze.txt", data="#####\n#S  #\n# # #\n#  E#\n#####\n")
    usual = mazevision.solve("maze.txt", accept=True, remember=True).mazes[0]
    saved = json.loads(Path("maze.txt.fixes.json").read_text())
    saved["pages"]["1"]["accepted"][0]["stretches"] = [[point[::-1] for point in usual.path]]
    Path("maze.txt.fixes.json").write_text(json.dumps(saved))
    route = mazevision.solve("maze.txt").mazes[0].grid.route
    assert route == tuple(tile[::-1] for tile in usual.grid.route)


def test_doubts_are_dismissed_one_by_one_at_the_places_that_they_name(doubtful, solve):
    first, *others = maze_of(solve("page.png"))["doubts"]
    fewer = maze_of(solve("page.png", "--dismiss", place_of(first), "--remember"))
    assert others and (fewer["status"], fewer["doubts"]) == ("unsure", others)
    assert mazevision.solve("page.png", dismiss=map(place_of, others)).solved
    assert "no doubt at 1,1" in solve("page.png", "--dismiss", "1,1").err


# Each text with its start, and the sentence under which 0.2.0 saved the dismissal of its doubt.
MARK_THE_ENDS = " Mark the ends with S and E, or give --start and --end."
DISMISSED_BY_0_2_0 = [
    ("#..#/..../.#../...#", [1, 0], "The maze has no whole border, and a corner is a wall." + MARK_THE_ENDS),
    (
        "#####/#S  #/#   #/#####",
        [1, 1],
        "The maze shows only one end, so the far corner was taken as the other." + MARK_THE_ENDS,
    ),
    (
        "# # #/#   #/### #",
        [1, 0],
        "The border has 3 openings, so there was a choice: 1,0 to 3,2 was taken." + MARK_THE_ENDS,
    ),
    (
        "5 5/3 1/1 3/#####/#   #/# # #/#   #/#####",
        [1, 1],
        "The corners were taken as the ends. If the header gives them, use --start 3,1 --end 1,3.",
    ),
    (
        "#######/#Sk k #/##### #/#E  k #/#######",
        [1, 1],
        "Every 'k', as at line 2, column 3, was taken as wall. If that is wrong, replace them.",
    ),
    (" # #//##/#", [0, 0], "The empty line 2 was taken as floor. Write the floor as dots to be sure."),
    (
        " #   / ##  /   # /#    ",
        [0, 0],
        "Every row begins or ends with a space, which was taken as floor. "
        "Write the floor as dots to be sure.",
    ),
    (
        "1 0 0 0/1 1 0 1/0 1 0 0/1 1 1 1",
        [0, 0],
        "The matrix has no clear border to tell which digit is wall, so 0 was taken. If not, swap them.",
    ),
]


@pytest.mark.parametrize(("rows", "start", "sentence"), DISMISSED_BY_0_2_0)
def test_a_doubt_that_was_saved_by_its_wording_stays_dismissed(put, rows, start, sentence):
    text = rows.replace("/", "\n").encode() + b"\n"
    put("maze.txt", data=text)
    before = mazevision.solve("maze.txt")
    page = {"size": before.size, "dismissed": [{"doubt": sentence, "place": start}]}
    saved = {"version": 2, "sha256": hashlib.sha256(text).hexdigest(), "pages": {"1": page}}
    put("maze.txt.fixes.json", data=json.dumps(saved))
    assert before.mazes[0].doubts and not mazevision.solve("maze.txt").mazes[0].doubts


def test_a_pale_streak_stays_a_doubt_whatever_the_ends_until_its_remedy_is_followed():
    sheet, plan = grid_sheet(12, 12)
    sheet.line([(0, 217), (600, 217)], 8, "white")
    pixels, ends = sheet.page().pixels, {"start": plan.ends[0], "end": plan.ends[1]}
    (doubt,) = mazevision.solve(pixels, **ends).mazes[0].doubts
    assert "streak" in doubt and "--dismiss" in doubt
    assert mazevision.solve(pixels, **ends, dismiss=place_of(doubt)).solved


@pytest.mark.parametrize(("remedy", "status"), [("open", "solved"), ("block", "no-route")])
def test_either_remedy_settles_a_faint_wall(remedy, status):
    (reading,) = read_scene(Page(np.array(known_maze.picture()))).readings
    edge = np.hypot(*(reading.points[reading.edges].mean(axis=1) - ROUTE_DOORWAYS[10]).T).argmin()
    blocked = np.where(np.arange(len(reading.edges)) == edge, 0.7, reading.blocked)
    scene = Scene((reading.with_blocked(blocked),), "")
    (doubt,) = decide(scene).answers[0].doubts
    assert f"--{remedy}" in doubt.sentence
    (answer,) = decide(scene, Fixes(walls=(WallFix(remedy == "block", (doubt.place,)),))).answers
    assert (answer.solution.status, answer.doubts) == (status, ())
