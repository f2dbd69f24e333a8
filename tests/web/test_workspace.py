"""The workspace on disk."""

import sqlite3
import sys
import time
from contextlib import closing
from pathlib import Path

import known_maze
import pytest
from serving import served

from mazevision.formats.saved_fixes import DATA_FOLDER
from mazevision.web.adding import Intake
from mazevision.web.store import VERSION, KeptFile, open_store
from mazevision.web.workspace import DAY, Workspace

STORE = Path("data/workspace/workspace.sqlite")
# As released. Every later release must open this whole.
VERSION_1 = """
CREATE TABLE files (id TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE pages (id TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE marks (id TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE settings (id TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE tickets (id TEXT PRIMARY KEY, value TEXT NOT NULL);
INSERT INTO files VALUES ('7', '{"id": "7", "position": 9, "name": "pile.tif", "run": "a", "is_class": true,
    "is_named": true, "path": null, "copy": "d1.tif", "refusal": null, "size": null, "digest": "d1",
    "kind": "TIFF", "pages": 1, "frames": [0], "stamp": null}');
INSERT INTO pages VALUES ('7-1', '{"file": "7", "number": 1, "closed_at": null, "is_left_out": false,
    "is_blank": false, "pupil": "Ann", "corrections": {"1": "finished"}, "fixes": {}, "saved": {},
    "size": null, "history": []}');
INSERT INTO marks VALUES ('7-1', '{"blank": "", "size": [40, 30], "traces": "[null]", "marks": [
    {"source": "pile.tif", "page": 1, "maze": 1, "verdict": "stopped", "progress": 0.5, "crossings": [],
    "stopped_at": [3, 4], "reason": null, "output": null, "error": null}]}');
INSERT INTO settings VALUES ('token', '"kept"'), ('last_position', '9'), ('choices', '{"paper": "letter"}');
PRAGMA user_version = 1;
"""


def write_store(script):
    STORE.parent.mkdir(parents=True)
    with closing(sqlite3.connect(STORE)) as database:
        database.executescript(script)


def test_version_1_opens_whole_in_two_servers_at_once_and_each_keeps_its_port():
    write_store(VERSION_1)
    with served(data=Path("data")) as first, served(data=Path("data")) as second:
        row = first.ask("GET", "/api/marks.csv", token="kept").body.splitlines()[1]
        assert row == b"Ann,pile.tif,1,1,finished,1.0,,,,,,stopped"
        first.change("7-1", pupil="Anna")
        second.change("7-1", corrections={"1": None})
        for server in (first, second):
            server.ask("POST", "/api/files", name=server.host, lost="")
        pages, address = first.pages(), second.address
        assert [page["name"] for page in pages] == ["pile.tif", first.host, second.host]
        assert (pages[0]["pupil"], pages[0]["corrections"]) == ("Anna", {})
        second.kill()
        second.start()
        assert (second.address, second.pages()) == (address, pages)


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        (f"{VERSION_1} PRAGMA user_version = {VERSION + 1};", "saved by a newer mazevision"),
        (f"{VERSION_1} UPDATE pages SET value = 'torn';", "is damaged"),
    ],
    ids=["newer", "damaged"],
)
def test_a_store_that_cannot_be_opened_is_left_as_it_is(command, files, monkeypatch, script, cause):
    write_store(script)
    monkeypatch.setenv(DATA_FOLDER, "data")
    before = STORE.read_bytes()
    run = command("serve", "--no-open")
    assert run.status == 3 and cause in run.err
    assert STORE.read_bytes() == before and files() == [STORE.as_posix()]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such modes")
def test_only_its_owner_can_read_any_of_it(server):
    server.ask("POST", "/api/files", known_maze.TEXT, name="maze.txt")
    server.pages()
    paths = [server.data / "workspace", *(server.data / "workspace").rglob("*")]
    assert len(paths) > 6 and not [path for path in paths if path.stat().st_mode & 0o077]


def test_a_day_after_closing_our_copy_is_deleted_but_not_the_blank_or_the_users_own(put, files):
    put("own.png")
    with open_store(Path("workspace")) as store:
        workspace = Workspace(store)
        (intake := Intake(workspace)).open_paths(["own.png"])
        with store.changing():
            for name in ("old", "recent", "blank"):
                put("new", data=name)
                intake.add_copy(KeptFile("", 0, name, "", copy=name, digest=name), Path("new"), False)
            for kept in list(store.pages.values()):
                name = store.files[kept.file].name
                age = DAY - 60 if name == "recent" else DAY + 60
                workspace.update(kept, closed_at=time.time() - age, is_blank=name == "blank")
        workspace.sweep()
        assert [page.file.name for page in workspace.pages()] == ["recent", "blank"]
    assert files("workspace/copies") == ["blank", "recent"] and Path("own.png").exists()
