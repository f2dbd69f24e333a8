import errno
import io
import re
import subprocess
import sys
from html import escape
from pathlib import Path

import known_maze
import numpy as np
import pytest
from PIL import Image

from mazevision.formats.text.writing import STYLES


def test_record_follows_the_documented_shape(put, solve):
    put("page.png")
    (record,) = solve("page.png").records
    (maze,) = record.pop("mazes")
    assert record == {
        **{"source": "page.png", "page": 1, "size": list(known_maze.SIZE)},
        **{"output": "page.solved.png", "error": None, "remark": None, "notice": None, "unread": []},
    }
    assert (maze["status"], maze["doubts"], maze["unique"]) == ("solved", [], True)
    assert [maze["start"], maze["end"]] == [maze["path"][0], maze["path"][-1]]
    assert (maze["grid"]["rows"], maze["grid"]["cols"]) == (known_maze.ROWS, known_maze.COLS)
    assert maze["grid"]["tiles"] == known_maze.TILES
    cells = [(row // 2, col // 2) for row, col in maze["grid"]["route"] if row % 2 and col % 2]
    assert cells == known_maze.ROUTE_CELLS


def test_sealed_maze_needs_a_look_and_its_picture_shows_the_ends(solve):
    known_maze.picture(sealed=True).save("page.png")
    run = solve("page.png")
    assert (run.status, run.records[0]["mazes"][0]["status"]) == (1, "no-route")
    with Image.open("page.solved.png") as answer:
        assert known_maze.is_coloured(answer).any()


def test_ends_are_taken_in_pixels_and_per_cent(put, solve):
    put("page.png")
    (maze,) = solve("page.png", "--start", "340,60", "--end", "50%,50%").records[0]["mazes"]
    assert np.allclose([maze["start"], maze["end"]], [(340, 60), np.divide(known_maze.SIZE, 2)], atol=4)


@pytest.mark.parametrize(
    "arguments",
    [
        ("--start", "left"),
        ("--start", "5%,101%"),
        ("--end", "9000,5"),
        ("--end", "nan,5"),
        ("--color", "sky"),
        ("--thickness", "0"),
        ("--jobs", "0"),
        ("--open", "1,2,3"),
        ("--block", "9000,5"),
        ("--hint", "0"),
        ("--hint", "nan"),
        ("--per-sheet", "3"),
        ("--paper", "a3"),
        ("--pages", "7-3"),
        ("--report", "page.png"),
        ("-o", "answer"),
        ("other.png", "-o", "answer.png"),
        ("--frobnicate",),
    ],
)
def test_wrong_usage_is_status_2_and_writes_nothing(put, solve, files, arguments):
    put("page.png", "other.png")
    run = solve("page.png", *arguments)
    assert (run.status, files()) == (2, ["other.png", "page.png"])
    assert run.err


def test_explain_writes_a_second_picture_even_with_no_maze(put, solve, files):
    put("page.png")
    Image.new("L", (300, 300), 255).save("blank.png")
    solve(".", "--explain", "-o", "out/")
    assert files("out") == ["blank.explained.png", "page.explained.png", "page.solved.png"]


def test_text_maze_from_standard_input_is_printed_with_its_route(command, files, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"#####\n#S  #\n### #\n#E  #\n#####\n")))
    run = command("solve", "-")
    assert (run.status, run.out, files()) == (0, "#####\n#S..#\n###.#\n#E..#\n#####\n", [])


def test_text_maze_with_no_route_says_so(put, command):
    put("shut.txt", data="#####\n#S  #\n#####\n#E  #\n#####\n")
    run = command("solve", "shut.txt")
    assert run.status == 1
    assert "no route" in run.out


def test_text_maze_is_drawn_when_a_picture_is_asked_for(put, solve):
    put("maze.txt", data=known_maze.TEXT)
    assert solve("maze.txt", "-o", "maze.png").records[0]["size"] == list(known_maze.WALLS.shape[::-1])
    with Image.open("maze.png") as picture:
        assert known_maze.is_coloured(picture).any()


def test_no_path_solves_a_generated_maze(solve, files):
    run = solve()
    assert (run.status, run.records[0]["mazes"][0]["grid"]["rows"], files()) == (0, 20, [])


def test_grid_prints_the_walls_and_the_route_only_when_asked(put, command):
    put("page.png")
    plain, solved = command("grid", "page.png", "--style", "star"), command("grid", "page.png", "--solution")
    assert (plain.status, plain.out) == (0, known_maze.TEXT.replace("#", "*"))
    assert solved.out.count(".") == 2 * len(known_maze.ROUTE_CELLS) - 1


@pytest.mark.parametrize(("name", "status"), [("blank.png", 1), ("absent.png", 3)])
def test_grid_prints_nothing_where_there_is_none(command, name, status):
    Image.new("L", (300, 300), 255).save("blank.png")
    run = command("grid", name)
    assert (run.status, run.out) == (status, "")
    assert run.err.startswith(name)


def test_file_name_cannot_command_the_terminal(put, command):
    put("[red]\x1b[2J.png")
    assert command("solve", ".").out.startswith(r"[red]\x1b[2J.png: solved (9 x 11 grid")


def test_report_is_self_contained_and_puts_trouble_first(put, solve):
    name = "a <img src=x> & co.png"
    put(name)
    known_maze.picture(sealed=True).save("sealed.png")
    put("z.png", data=b"")
    solve(".", "--report", "report.html")
    page = Path("report.html").read_text(encoding="utf-8")
    assert re.findall("<h3>(.*?)</h3>", page) == ["sealed.png", "z.png", escape(name)]
    assert f"9 x 11 grid, route of {len(known_maze.ROUTE_CELLS)} cells, no other route exists" in page
    assert re.findall(r'<\w+[^>]* (?:src|href)="?(\w+)', page) == ["data", "data"]


def test_version_is_the_newest_in_the_changelog(command):
    changelog = (Path(__file__).parents[2] / "CHANGELOG.md").read_text(encoding="utf-8")
    newest = re.search(r"^## (.+)", changelog, re.MULTILINE)[1]
    assert command("--version").out == f"mazevision {newest}\n"


@pytest.mark.parametrize("name", ["solve", "grid", "generate", "play"])
def test_every_command_has_help(command, name):
    run = command(name, "--help")
    assert run.status == 0
    assert f"mazevision {name}" in run.out


def test_one_image_loads_none_of_the_slow_libraries(put):
    put("page.png")
    script = "import sys, mazevision.cli; mazevision.cli.main(['solve', 'page.png']); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout.split()
    assert "cv2" in loaded
    assert not {
        "rich",
        "pydantic",
        "pypdfium2",
        "pikepdf",
        "multiprocessing",
        "scipy",
        "importlib.metadata",
    } & set(loaded)


def test_text_maze_from_notepad_is_found_in_a_folder(put, solve):
    put("in/maze.txt", data=known_maze.TEXT.replace("\n", "\r\n").encode("utf-16"))
    assert solve("in").records[0]["mazes"][0]["grid"]["tiles"] == known_maze.TILES


def test_color_applies_to_the_picture_of_a_text_maze(put, solve):
    put("maze.txt", data=known_maze.TEXT)
    solve("maze.txt", "--color", "orange", "-o", "maze.png")
    with Image.open("maze.png") as picture:
        assert (255, 165, 0) in {color for _, color in picture.getcolors(2**16)}


def test_csv_answer_has_commas_or_is_refused(put, solve, files):
    put("page.png")
    put("closed.txt", data="#####\n#E  #\n### #\n#S  #\n#####\n")
    solve("page.png", "-o", "page.csv")
    assert Path("page.csv").read_text().startswith("1,.,1,1,")
    run = solve("closed.txt", "-o", "closed.csv")
    assert (run.status, "closed.csv" in files()) == (3, False)
    assert "Write a .txt" in run.err


@pytest.mark.parametrize("name", ["page.png", "maze.txt"])
def test_ends_in_one_place_are_wrong_usage(put, solve, name):
    put("page.png")
    put("maze.txt", data=known_maze.TEXT)
    run = solve(name, "--start", "50%,50%", "--end", "50%,50%")
    assert run.status == 2
    assert "lie apart" in run.err


def test_full_disk_under_redirected_output_is_a_sentence(command, monkeypatch):
    def write(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(sys.stdout, "write", write)
    run = command("generate")
    assert run.status == 3
    assert run.err.startswith("mazevision: No space left on device. Check")


@pytest.mark.parametrize("name", ["grid", "generate"])
def test_help_names_every_style(command, name):
    assert set(STYLES) <= set(re.findall(r"\w+", command(name, "--help").out))


def test_no_command_lists_the_commands(command):
    run = command()
    assert run.status == 2
    assert {"solve", "grid", "generate", "play"} <= set(run.err.split())


def test_a_path_in_place_of_a_command_suggests_solve(command):
    run = command("my page.jpg", "--print")
    assert run.status == 2
    assert "mazevision solve 'my page.jpg' --print" in run.err


def test_on_windows_only_stars_and_question_marks_are_patterns(put, solve, monkeypatch):
    monkeypatch.setattr("mazevision.cli.shared.IS_WINDOWS", True)
    put("maze [1].png", "maze 1.png", "a[2]x.png", "a2x.png")
    run = solve("maze [1].png", "a[2]*.png")
    assert [record["source"] for record in run.records] == ["maze [1].png", "a[2]x.png"]


def test_each_page_has_one_line_and_the_advice_comes_once(put, command):
    put("in/a.txt", "in/b.txt", data="#######\n      #\n# ### #\n       \n#######\n")
    put("in/shut.txt", data="#######\nS  #  E\n#######\n")
    run = command("solve", "in", "-o", "out/", "--jobs=1")
    first, _, shut = run.out.splitlines()
    assert first.startswith("in/a.txt: unsure") and "3 openings" in first and "--start" not in run.out
    assert shut == "in/shut.txt: no route (1 x 3 grid, blocked at 3,1) -> out/shut.solved.txt"
    assert (run.err.count("mazevision serve in\n"), run.err.count("--start")) == (1, 1)


def test_lone_page_gets_its_own_remedy_and_a_solved_one_no_advice(put, command):
    put("page.png")
    put("my maze.txt", data="#######\nS  #  E\n#######\n")
    assert not command("solve", "page.png").err
    serve, remedy = command("solve", "my maze.txt").err.splitlines()
    assert serve.endswith("mazevision serve 'my maze.txt'") and remedy.endswith("use --open 3,1.")


def test_generated_maze_can_be_made_again_from_its_seed(command):
    run = command("solve")
    again = re.search(r"run: mazevision (.*)", run.err)[1]
    assert command(*again.split()).out == run.out.replace(".", " ")
