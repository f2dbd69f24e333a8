"""Every front end takes the one way through."""

import json
from pathlib import Path

import known_maze
import numpy as np
import pytest
from PIL import Image
from serving import served

import mazevision
from mazevision.formats.source import identify
from mazevision.maze.fixes import Fixes
from mazevision.pipeline import answers_with, solve_page
from mazevision.play.boards import boards_on

FILES = {
    "page.png": None,
    "fine.pdf": known_maze.pdf(known_maze.PDF_FINE_MAZE),
    "maze.txt": known_maze.TEXT,
}


def test_every_front_end_gives_the_answer_that_was_fixed_in_the_browser(put, solve, check, command, tmp_path):
    for name, data in FILES.items():
        put(name, data=data)
    with served(tmp_path) as server:
        shown = {}
        for page in server.pages():
            (route,) = page["mazes"][0]["lines"]
            shown[page["name"]] = server.fix(page, ends=[route[len(route) // 2]]).json()
            assert shown[page["name"]]["mazes"][0]["end"] != page["mazes"][0]["end"]

    for name in FILES:
        result = mazevision.solve(name)
        (maze,), (in_browser,) = result.mazes, shown[name]["mazes"]
        assert (shown[name]["status"], tuple(shown[name]["size"])) == (maze.status, result.size)
        assert np.allclose([in_browser["start"], in_browser["end"]], [maze.start, maze.end], atol=0.1)
        assert solve(name).records[0]["mazes"] == result.to_dict()["mazes"]
        assert command("grid", name, "--solution").out == result.text(style="hash")
        graph = json.loads(command("graph", name).out)
        end = graph["nodes"][graph["graph"]["end"]]
        assert (end["x"], end["y"]) == pytest.approx(maze.end, abs=0.1)
        (checked,) = check(name)[1]
        cells = sum(row % 2 == col % 2 == 1 for row, col in maze.grid.route)
        assert (checked["status"], checked["length"]) == (maze.status, cells)
        assert [board.answer.solution for board in boards_on(solve_page(identify(Path(name))))] == [maze]


@pytest.mark.parametrize(("end", "is_read_again"), [(known_maze.centre((4, 5)), False), ((900, 700), True)])
def test_page_is_read_again_only_for_a_point_that_is_in_no_maze(end, is_read_again):
    sheet = Image.new("RGB", (1000, 800), "white")
    sheet.paste(known_maze.picture())
    sheet.save("sheet.png")
    solved, asked = solve_page(identify(Path("sheet.png"))), []

    def scene_for(pointers):
        asked.append(pointers)
        return solved.scene(pointers)

    assert answers_with(Fixes(ends=(end,)), scene_for).answers
    assert asked == ([Fixes(), Fixes(ends=(end,))] if is_read_again else [Fixes()])
