import json
import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import known_maze
import pytest
from PIL import Image

from mazevision.batch.answers import solve_and_draw
from mazevision.batch.inputs import find_inputs
from mazevision.batch.run import Batch
from mazevision.formats.atomic import open_atomically
from mazevision.options import Options

needs_proc = pytest.mark.skipif(sys.platform != "linux", reason="finds the workers through /proc")


def start_solving(*arguments):
    line = [sys.executable, "-m", "mazevision", "solve", "--json", "--jobs", "2", *arguments]
    return subprocess.Popen(line, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


def workers_of(process):
    while process.poll() is None:
        found = []
        for status in Path("/proc").glob("[0-9]*/status"):
            with suppress(OSError):
                if f"PPid:\t{process.pid}\n" in status.read_text():
                    found.append(int(status.parent.name))
        if found:
            return found
        time.sleep(0.01)
    pytest.fail("no worker was started")


def test_folder_is_mirrored_and_what_is_no_page_is_passed_over(put, solve, files):
    put(
        "in/a.png",
        "in/deep/b.jpg",
        "in/.hidden.png",
        "in/.git/c.png",
        "in/a.solved.png",
        "in/a.explained.png",
    )
    put("in/README.md", "in/notes.txt", data="Print these on Friday.\n")
    put("in/Thumbs.db", data=b"\xd0\xcf\0\0")
    put("in/empty.txt", data=b"")
    put("in/typed.txt", data=known_maze.TEXT)
    assert solve("in", "-o", "out/").status == 0
    assert files("out") == ["a.solved.png", "deep/b.solved.jpg", "typed.solved.txt"]


def test_several_folders_keep_their_names(put, solve, files):
    put("easy/1.png", "hard/1.png")
    solve("easy", "hard", "-o", "out/")
    assert files("out") == ["easy/1.solved.png", "hard/1.solved.png"]


def test_inputs_with_one_name_get_an_output_each(put, solve):
    put("a/page.png", "b/page.png", "c/PAGE.png")
    run = solve("a/page.png", "b/page.png", "c/PAGE.png", "a/page.png", "-o", "out/")
    names = [Path(record["output"]).name for record in run.records]
    assert names == ["page.solved.png", "page-2.solved.png", "PAGE-3.solved.png"]


@pytest.mark.parametrize("arguments", [("-o", "page.png"), ("-o", "link.png"), ("page.solved.png",)])
def test_input_is_never_overwritten(put, solve, arguments):
    put("page.png", "page.solved.png")
    Path("link.png").symlink_to("page.png")
    before = Path("page.png").read_bytes()
    solve("page.png", *arguments)
    assert Path("page.png").read_bytes() == Path("page.solved.png").read_bytes() == before


def test_broken_file_costs_that_file_alone_and_is_listed(put, solve):
    put("1.png", "3.png")
    put("2.png", data=Path("1.png").read_bytes()[:300])
    Image.new("L", (300, 300), 255).save("4.png")
    run = solve(".")
    assert run.status == 3
    assert [record["output"] for record in run.records] == ["1.solved.png", None, "3.solved.png", None]
    assert "Needs a look:\n  2.png: failed\n  4.png: no maze\n" in run.err


def test_unexpected_exception_costs_that_file_alone(put):
    def task(job):
        return 1 / 0 if job.name == "1.png" else solve_and_draw(job)

    put("1.png", "2.png")
    run = Batch(task, Options(), workers=1).run(find_inputs(["."]))
    first, second = (finished.outcomes[0].result for finished in run)
    assert "ZeroDivisionError" in first.error
    assert second.solved


def test_output_that_cannot_be_written_is_an_error_of_that_file(put, solve):
    put("page.png", "out.png")
    run = solve("page.png", "-o", "out.png/")
    assert run.status == 3
    assert "Cannot write" in run.records[0]["error"]


def test_interrupted_write_leaves_the_earlier_file_and_nothing_else(put, files):
    put("key.pdf", data="earlier")
    with pytest.raises(KeyboardInterrupt), open_atomically(Path("key.pdf")) as file:
        file.write(b"half")
        raise KeyboardInterrupt
    assert (files(), Path("key.pdf").read_text()) == (["key.pdf"], "earlier")


def test_resuming_with_a_wildcard_passes_over_the_answers_that_it_names(put, solve, files):
    put("1.png", "2.png")
    solve("1.png")
    assert solve("1.png", "1.solved.png", "2.png", "--skip-existing").status == 0
    assert files() == ["1.png", "1.solved.png", "2.png", "2.solved.png"]


def test_folder_with_no_pages_needs_a_look(solve):
    run = solve(".")
    assert (run.status, run.out) == (1, "")
    assert "no images" in run.err


@needs_proc
def test_killed_worker_costs_one_file_and_a_rerun_does_only_that(put, solve):
    names = [f"{number}.png" for number in range(10)]
    put(*names)
    with start_solving(".") as process:
        os.kill(workers_of(process)[0], signal.SIGKILL)
        records = [json.loads(line) for line in process.communicate()[0].splitlines()]
    assert process.returncode == 3
    assert [record["source"] for record in records] == names
    (lost,) = [record for record in records if not record["output"]]
    assert "killed" in lost["error"]
    rerun = solve(".", "--skip-existing")
    assert (rerun.status, [record["source"] for record in rerun.records]) == (0, [lost["source"]])
    assert "9 files skipped" in rerun.err


@needs_proc
def test_ctrl_c_leaves_no_worker_and_only_whole_files(put, files):
    put("in/0.png")
    put(*(f"in/{number}.png" for number in range(1, 1000)), data=Path("in/0.png").read_bytes())
    with start_solving("in", "-o", "out/") as process:
        process.stdout.readline()
        workers = workers_of(process)
        process.send_signal(signal.SIGINT)
        errors = process.communicate()[1]
    assert (process.returncode, errors) == (130, "mazevision: stopped.\n")
    assert not any(Path(f"/proc/{worker}").exists() for worker in workers)
    assert 0 < len(files("out")) < 1000
    assert {Path("out", name).read_bytes() for name in files("out")} == {
        Path("out/0.solved.png").read_bytes()
    }


def test_name_without_an_ending_is_a_folder_for_a_folder_run(put, solve, files):
    put("in/a.png")
    assert (solve("in", "-o", "answers").status, files("answers")) == (0, ["a.solved.png"])


@pytest.mark.parametrize("option", [("-o", "file/out/"), ("-o", "file/key.pdf"), ("--report", "file/a.html")])
def test_place_that_cannot_be_written_is_found_before_any_page_is_solved(put, solve, files, option):
    put("in/a.png")
    put("file", data="in the way")
    run = solve("in", "--end", "50%,50%", "--remember", *option)  # a solved page would leave its fixes
    assert (run.status, files()) == (3, ["file", "in/a.png"])
    assert "a file is in the way" in run.err
