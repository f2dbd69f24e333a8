"""Open pages, their fixes and bad input, without a browser."""

import asyncio
import os
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from types import SimpleNamespace

import known_maze
import pytest
from known_maze import PITCH, ROUTE
from serving import served
from web.visitor import png

import mazevision
from mazevision.batch.inputs import Input, as_input
from mazevision.formats.source import identify
from mazevision.maze.doubts import Concern
from mazevision.maze.fixes import Fixes
from mazevision.web import tasks
from mazevision.web.fixing import Fixer
from mazevision.web.open_pages import OpenPages
from mazevision.web.pages import OpenPage
from mazevision.web.scenes import Scenes
from mazevision.web.scratch import scratch_folder
from mazevision.web.uploads import MOST_BYTES
from mazevision.web.wording import with_buttons


def upload(server, data, name="maze.png"):
    assert server.ask("POST", "/api/files", data, name=name).status == 204
    return server.pages()[-1]


def near(point):
    return pytest.approx(list(point), abs=PITCH / 2)


def test_fixes_to_a_file_on_disk_reach_later_runs_until_the_file_changes(tmp_path):
    path = tmp_path / "maze.png"
    path.write_bytes(png())
    with served(tmp_path) as server:
        assert server.fix(server.pages()[0], starts=[ROUTE[5].tolist()]).status == 200
    assert list(mazevision.solve(path).mazes[0].start) == near(ROUTE[5])

    with served(tmp_path) as server:
        (page,) = server.pages()
        assert page["mazes"][0]["start"] == near(ROUTE[5])
        path.write_bytes(png(known_maze.speckled()))
        assert "has changed on disk" in server.fix(page, ends=[ROUTE[9].tolist()]).json()["error"]
        (page,) = server.pages()
        assert "not used" in page["notice"] and page["mazes"][0]["start"] != near(ROUTE[5])

        (tmp_path / "maze.png.fixes.json").unlink()
        (tmp_path / "maze.png.fixes.json").mkdir()  # which not even an administrator can write to
        fixed = server.fix(page, ends=[ROUTE[9].tolist()]).json()
        assert page["areFixesSaved"] and not fixed["areFixesSaved"]
        assert "will be lost" in fixed["notice"] and fixed["mazes"][0]["end"] == near(ROUTE[9])

        server.ask("DELETE", f"/api/files/{page['file']}")
        assert not server.pages() and path.exists()


def test_a_text_maze_is_fixed_by_its_tiles_and_a_later_fix_to_a_wall_replaces_the_earlier(server):
    page = upload(server, b"#######\n#S   E#\n#######\n", "maze.txt")
    assert server.fix(page, walls=[{"is_wall": True, "line": [[3.2, 1]]}]).json()["status"] == "no-route"
    reopened = server.fix(page, walls=[{"is_wall": False, "line": [[2.9, 1.1]]}]).json()
    assert reopened["status"] == "solved" and len(reopened["fixes"]["walls"]) == 1


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("not JSON", "Fixes are JSON"),
        ('{"doors": [[1, 1]]}', "Fixes are JSON"),
        ('{"starts": [["a", 1]]}', "Fixes are JSON"),
        ('{"starts": [[NaN, 1]]}', "Fixes are JSON"),
        ('{"walls": [{"is_wall": true, "line": []}]}', "Fixes are JSON"),
        ('{"starts": [[1e9, 1]]}', "outside the page"),
        ('{"starts": [[60, 60]], "ends": [[60, 60]]}', "same place"),
    ],
)
def test_a_fix_that_makes_no_sense_gets_a_sentence_and_changes_nothing(server, body, cause):
    page = upload(server, png())
    reply = server.ask("POST", f"/api/pages/{page['id']}/fixes", body)
    assert reply.status == 400 and cause in reply.json()["error"]
    assert server.pages() == [page]


def test_an_oversized_upload_is_refused_before_any_of_it_is_sent(server):
    with closing(HTTPConnection(server.host)) as connection:
        connection.putrequest("POST", f"/api/files?name=huge.pdf&token={server.token}")
        connection.putheader("Content-Length", MOST_BYTES + 1)
        connection.endheaders()
        assert connection.getresponse().status == 413
    assert "over the limit" in server.pages()[0]["message"]


def test_an_uploads_name_is_only_a_label(server, tmp_path):
    page = upload(server, png(), f"{tmp_path}/\u202ea\0.png")
    assert page["status"] == "solved" and page["name"].endswith("/\\u202ea\\x00.png")
    assert not any(tmp_path.iterdir())


class Crashing(Input):
    def identify(self):
        os._exit(1)


def with_open_pages(folder, inputs, use):
    """Solve the inputs, and then give what the coroutine `use` makes of them."""

    async def run():
        opened = OpenPages(folder)
        for item in inputs:
            opened.add(item)
        async with opened.solving():
            while not all(page.stored or page.error for page in opened.pages.values()):
                await asyncio.sleep(0.02)
            await use(opened)

    # A thread of its own, as Playwright may have a loop running in this one.
    with ThreadPoolExecutor() as pool:
        pool.submit(asyncio.run, run()).result()


def test_a_crash_costs_one_page(tmp_path):
    path = tmp_path / "maze.txt"
    path.write_text(known_maze.TEXT)

    async def check(opened):
        crashed, after = opened.in_order()
        assert "crashed" in crashed.error and after.stored.record["status"] == "solved"

    with_open_pages(tmp_path, [kind("maze.txt", path, Path("maze.txt")) for kind in (Crashing, Input)], check)


def test_scenes_stay_within_their_bound_and_a_dropped_one_is_read_again(tmp_path):
    path = tmp_path / "maze.png"
    path.write_bytes(png())

    async def check(opened):
        pages = opened.in_order()
        await Fixer(opened).prepare(pages[0])
        one = opened.scenes.kept.currsize
        opened.scenes = Scenes(opened.helpers, most_bytes=2 * one)
        for page in pages:
            await Fixer(opened).prepare(page)
        assert 0 < opened.scenes.kept.currsize == 2 * one
        await Fixer(opened).add(pages[0], Fixes(starts=(tuple(ROUTE[5]),)))
        assert pages[0].stored.record["mazes"][0]["start"] == near(ROUTE[5])

    with_open_pages(tmp_path, [Input("maze.png", path, Path("maze.png"))] * 3, check)


def test_fixes_to_an_upload_come_back_in_a_later_run_under_any_name(server):
    server.fix(upload(server, png()), starts=[ROUTE[5].tolist()])
    with served(data=server.data) as later:
        assert upload(later, png(), "renamed.png")["mazes"][0]["start"] == near(ROUTE[5])


def test_what_changes_on_disk_meanwhile_is_kept_and_the_order_stays(put, tmp_path):
    put("in/a.png", "in/b.png")
    (tmp_path / "empty").mkdir()
    with served(tmp_path / "in", tmp_path / "empty") as server:
        page, _, empty = server.pages()
        assert empty["name"] == "empty" and "no images" in empty["message"]
        server.fix(page, starts=[ROUTE[2].tolist()])
        mazevision.solve("in/a.png", end=ROUTE[12], remember=True)
        assert server.fix(page, starts=[ROUTE[5].tolist()]).json()["mazes"][0]["end"] == near(ROUTE[12])
        stale = server.ask("POST", f"/api/pages/{page['id']}/accept/{page['revision']}")
        assert "changed elsewhere" in stale.json()["error"]
        server.ask("POST", f"/api/pages/{page['id']}/undo")
        maze = mazevision.solve("in/a.png").mazes[0]
        assert (list(maze.start), list(maze.end)) == (near(ROUTE[2]), near(ROUTE[12]))

        os.utime("in/a.png", (0, 0))
        server.ask("POST", "/api/catch-up")
        assert [page["name"] for page in server.pages()] == ["in/a.png", "in/b.png", "empty"]
        assert server.pages()[0]["edition"] == 1


def test_the_folder_of_a_killed_server_goes_at_the_next_start_and_that_of_a_live_one_stays(
    monkeypatch, tmp_path
):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    monkeypatch.setattr(tempfile, "tempdir", None)
    dying = "import os; from mazevision.web.scratch import scratch_folder as f\nwith f(): os._exit(1)"
    with scratch_folder() as live:
        subprocess.run([sys.executable, "-c", dying], check=False)
        assert len(list(tmp_path.iterdir())) == 2
        with scratch_folder() as new:
            assert set(tmp_path.iterdir()) == {live, new}


def test_no_message_names_an_option_of_the_command_line(server):
    two_starts = upload(server, b"#####\n#S S#\n#  E#\n#####\n", "two.txt")
    assert two_starts["message"].endswith("keep one.")
    (doubt,) = upload(server, b"# # #\n#   #\n### #\n", "three.txt")["doubts"]
    assert "“Start” and “Finish”" in doubt["caption"]
    assert server.fix(server.pages()[-1], dismissed=[doubt["dismissal"]]).json()["status"] == "solved"
    assert not any("--" in with_buttons(concern.value[1]) for concern in Concern)


def test_a_page_keeps_the_notice_of_its_reading_whatever_its_fixes(put, tmp_path, reading_notice):
    put("maze.png")
    mazevision.solve("maze.png", start=tuple(ROUTE[5]), remember=True)
    stored = tasks.solve(identify(tmp_path / "maze.png"), 1, tmp_path / "page")
    assert stored.fixes and stored.notice == reading_notice
    scenes = SimpleNamespace(answers=lambda page, _: page.load().found)
    opened = SimpleNamespace(scenes=scenes, stored=lambda page: page.stored, touch=lambda _: None)
    page = OpenPage(1, 1, as_input("maze.png"), source=stored.load().source, stored=stored)
    asyncio.run(Fixer(opened).add(page, Fixes(ends=(tuple(ROUTE[9]),))))
    assert page.stored.fixes.ends and page.stored.notice == reading_notice
