import logging

import known_maze
import pytest

import mazevision

OPENED = "  Opened PNG, {} x {} pixels".format(*known_maze.SIZE)


@pytest.mark.parametrize("name", ["solve", "check", "mark", "grid", "graph", "redraw"])
def test_the_log_goes_to_standard_error_and_only_when_asked(put, command, name):
    put("page.png")
    verbose, quiet = command(name, "page.png", "--verbose"), command(name, "page.png")
    assert verbose.err.splitlines()[:2] == ["page.png:", OPENED]
    assert (verbose.status, verbose.out) == (quiet.status, quiet.out) and "Opened" not in quiet.err


def test_several_workers_log_each_page_whole_and_in_order(put, command):
    put("a.png")
    put("b.txt", data=known_maze.TEXT)
    put("c.pdf", data=known_maze.pdf(known_maze.PDF_MAZE, known_maze.PDF_FINE_MAZE))
    run = command("solve", ".", "--json", "--verbose", "--jobs=2")
    lines = run.err.splitlines()
    opened = [(lines[at - 1], line.split(",")[0]) for at, line in enumerate(lines) if "Opened" in line]
    assert opened == [
        ("a.png:", "  Opened PNG"),
        ("b.txt:", "  Opened text"),
        ("c.pdf, page 1:", "  Opened PDF"),
        ("c.pdf, page 2:", "  Opened PDF"),
    ]
    assert "at zoom" in run.err.partition("page 2:")[2]
    assert len(run.records) == 4


def test_saved_fixes_are_logged(put, solve):
    put("maze.txt", data="#######\nS  #  E\n#######\n")
    solve("maze.txt", "--open", "3,1", "--remember")
    assert "  Saved fixes: walls 1\n" in solve("maze.txt", "--verbose").err


def test_a_file_name_stays_text(put, solve):
    put("%s\u202e.txt", data=known_maze.TEXT)
    assert solve(".", "--verbose").err.startswith("%s\\u202e.txt:\n")


def test_the_library_logs_through_the_callers_handlers_alone(put, caplog):
    put("page.png")
    with caplog.at_level(logging.INFO, "mazevision"):
        mazevision.solve("page.png")
    assert caplog.messages[:2] == ["page.png:", OPENED.strip()]
    assert not logging.getLogger("mazevision").handlers
