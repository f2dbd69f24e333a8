"""Open pages, their fixes and bad input, without a browser."""

import asyncio
import json
import os
import shutil
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from unittest.mock import PropertyMock

import known_maze
import pytest
from known_maze import PITCH, ROUTE
from serving import served
from web.visitor import png

import mazevision
from mazevision.maze.doubts import Concern, Doubt
from mazevision.maze.fixes import Fixes
from mazevision.web import solving, tasks
from mazevision.web.adding import Intake
from mazevision.web.fixing import Fixer
from mazevision.web.scenes import Scenes
from mazevision.web.solving import Solver
from mazevision.web.store import open_store
from mazevision.web.uploads import MOST_BYTES
from mazevision.web.wording import with_buttons
from mazevision.web.workspace import Workspace


def upload(server, data, name="maze.png"):
    assert server.ask("POST", "/api/files", data, name=name).status == 204
    return server.pages()[-1]


def near(point):
    return pytest.approx(list(point), abs=PITCH / 2)


def test_fixes_to_a_file_on_disk_reach_later_runs_until_the_file_changes(tmp_path):
    (tmp_path / "in").mkdir()
    path, saved = tmp_path / "in/maze.png", tmp_path / "in/maze.png.fixes.json"
    path.write_bytes(png())
    with served(path.parent) as server:
        (page,) = server.pages()
        assert server.fix(page, starts=[ROUTE[5].tolist()]).status == 200
        assert list(mazevision.solve(path).mazes[0].start) == near(ROUTE[5])

        path.write_bytes(png(known_maze.speckled()))
        assert server.fix(page, ends=[ROUTE[9].tolist()]).status == 409
        (changed,) = server.pages()
        assert "not used" in changed["notice"] and changed["mazes"][0]["start"] != near(ROUTE[5])
        late = server.ask("POST", f"/api/pages/{page['id']}/fixes", "{}", edition=page["edition"])
        assert "has changed on disk" in late.json()["error"]

        saved.unlink()
        saved.mkdir()  # which not even an administrator can write to
        fixed = server.fix(page, ends=[ROUTE[9].tolist()]).json()
        assert changed["areFixesSaved"] and not fixed["areFixesSaved"]
        assert "only in this workspace" in fixed["notice"] and fixed["mazes"][0]["end"] == near(ROUTE[9])

        server.kill()
        shutil.rmtree(server.data / "workspace/cache")  # as of no use to a later release
        server.start(path.parent)
        (page,) = server.pages()
        assert page["mazes"] == fixed["mazes"] and page["canUndo"]
        saved.rmdir()
        server.ask("POST", "/api/catch-up")
        assert server.pages()[0]["areFixesSaved"] and saved.is_file()

        server.ask("DELETE", "/api/pages")
        assert not server.pages() and path.exists() and saved.exists()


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


class Crashing:
    """It ends the worker that receives it."""

    __call__ = tasks.identify

    def __reduce__(self):
        return os._exit, (1,)


def with_solved(paths, use):
    """Solve the files in a workspace, and then run the coroutine `use` on it and its solver."""

    async def run():
        with open_store(Path("workspace").absolute()) as store:
            workspace = Workspace(store)
            (intake := Intake(workspace)).open_paths(paths)
            async with (solver := Solver(workspace, intake)).running():
                while any(page.is_waiting for page in workspace.pages()):
                    await asyncio.sleep(0.02)
                await use(workspace, solver)

    # A thread of its own, as Playwright may have a loop running in this one.
    with ThreadPoolExecutor() as pool:
        pool.submit(asyncio.run, run()).result()


def test_a_crash_costs_one_page(put, monkeypatch):
    put("a.txt", "b.txt", data=known_maze.TEXT)
    in_turn = PropertyMock(side_effect=[Crashing(), tasks.identify])
    monkeypatch.setattr(solving, "tasks", type("Tasks", (), {"identify": in_turn, "solve": tasks.solve}))

    async def check(workspace, _):
        crashed, after = workspace.pages()
        assert "crashed" in crashed.error and after.summary.record["status"] == "solved"

    with_solved(["a.txt", "b.txt"], check)


@pytest.fixture
def in_this_process(monkeypatch):
    monkeypatch.setattr(solving, "WorkerPool", ThreadPoolExecutor)


def test_scenes_stay_within_their_bound_and_a_dropped_one_is_read_again(put, in_this_process):
    put("in/a.png", "in/b.png", "in/c.png")

    async def check(workspace, solver):
        pages, fixer = workspace.pages(), Fixer(workspace, solver)
        await fixer.prepare(pages[0].id)
        one = solver.scenes.kept.currsize
        solver.scenes = Scenes(solver.helpers, most_bytes=2 * one)
        for page in pages:
            await fixer.prepare(page.id)
        assert 0 < solver.scenes.kept.currsize == 2 * one
        await fixer.add(pages[0], Fixes(starts=(tuple(ROUTE[5]),)))
        assert workspace.pages()[0].summary.record["mazes"][0]["start"] == near(ROUTE[5])

    with_solved(["in"], check)


def test_a_later_run_solves_nothing_again_and_adds_no_file_twice(put, in_this_process, monkeypatch):
    put("in/a.png", "in/b.png")

    async def close_the_first(workspace, _):
        first, _ = workspace.pages()
        with workspace.store.changing():
            workspace.update(first.kept, closed_at=time.time())

    async def check(workspace, _):
        states = [(page.is_open, page.summary.record["status"]) for page in workspace.pages()]
        assert states == [(False, "solved"), (True, "solved")]

    with_solved(["in"], close_the_first)
    monkeypatch.setattr(solving, "tasks", None)
    with_solved(["in"], check)


def test_fixes_to_an_upload_come_back_under_any_name_when_all_else_is_forgotten(server):
    server.fix(upload(server, png()), starts=[ROUTE[5].tolist()])
    server.ask("DELETE", "/api/pages")
    assert upload(server, png(), "renamed.png")["mazes"][0]["start"] == near(ROUTE[5])


def test_undo_puts_a_removed_fix_back_in_its_place(server):
    page = upload(server, b"#########\n#S     E#\n#########\n", "maze.txt")
    walls = [{"is_wall": is_wall, "line": [[3, 1], [4, 1]]} for is_wall in (True, False)]
    server.fix(page, walls=walls)
    server.ask("POST", f"/api/pages/{page['id']}/fixes/removal", json.dumps({"walls": walls[:1]}))
    for _ in range(2):  # as when its reply is lost
        server.ask("POST", f"/api/pages/{page['id']}/undo", ticket="one")
    assert server.pages()[0]["fixes"]["walls"] == walls


def test_what_changes_on_disk_meanwhile_is_kept_and_the_order_stays(put, tmp_path):
    put("in/a.png", "in/b.png")
    (tmp_path / "empty").mkdir()
    with served(tmp_path / "in", tmp_path / "empty") as server:
        page, _, empty = server.pages()
        assert empty["name"] == "empty" and "no images" in empty["message"]
        server.fix(page, starts=[ROUTE[2].tolist()])
        mazevision.solve("in/a.png", end=ROUTE[12], remember=True)
        assert server.fix(page, starts=[ROUTE[5].tolist()]).json()["mazes"][0]["end"] == near(ROUTE[12])
        stale = server.ask("POST", f"/api/pages/{page['id']}/accept/{page['seen']}")
        assert "changed since you saw it" in stale.json()["error"]
        server.ask("POST", f"/api/pages/{page['id']}/undo")
        maze = mazevision.solve("in/a.png").mazes[0]
        assert (list(maze.start), list(maze.end)) == (near(ROUTE[2]), near(ROUTE[12]))

        Path("in/a.png").write_bytes(png(copy=1))
        server.ask("POST", "/api/catch-up")
        assert [page["name"] for page in server.pages()] == ["in/a.png", "in/b.png", "empty"]
        assert server.pages()[0]["edition"] != page["edition"]


def test_no_message_names_an_option_of_the_command_line(server):
    two_starts = upload(server, b"#####\n#S S#\n#  E#\n#####\n", "two.txt")
    assert two_starts["message"].endswith("keep one.")
    (doubt,) = upload(server, b"# # #\n#   #\n### #\n", "three.txt")["doubts"]
    assert "“Start” and “Finish”" in doubt["remedy"]
    assert server.fix(server.pages()[-1], dismissed=[doubt["dismissal"]]).json()["status"] == "solved"
    assert not any("--" in with_buttons(Doubt(each, details=("1", "2")).advice()) for each in Concern)


def test_a_page_keeps_the_notice_of_its_reading_whatever_its_fixes(put, in_this_process, reading_notice):
    put("maze.png")
    mazevision.solve("maze.png", start=tuple(ROUTE[5]), remember=True)

    async def check(workspace, solver):
        (page,) = workspace.pages()
        assert page.fixes and page.summary.notice == reading_notice
        await Fixer(workspace, solver).add(page, Fixes(ends=(tuple(ROUTE[9]),)))
        (page,) = workspace.pages()
        assert page.fixes.ends and page.summary.notice == reading_notice

    with_solved(["maze.png"], check)
