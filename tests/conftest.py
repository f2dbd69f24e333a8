import json
import os
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import known_maze
import pytest

from mazevision import pipeline
from mazevision.cli import main
from mazevision.formats.saved_fixes import DATA_FOLDER
from mazevision.vision.nets.download import why_no_encoder


class Run(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def records(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(autouse=True, scope="session")
def own_data_folder(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv(DATA_FOLDER, str(tmp_path_factory.mktemp("data")))
        yield


@pytest.fixture
def command(capsys):
    """Runs the command line in this process."""
    return lambda *arguments: Run(main(arguments), *capsys.readouterr())


@pytest.fixture
def solve(command):
    return lambda *arguments: command("solve", "--jobs", "1", "--json", *arguments)


@pytest.fixture
def put():
    """Writes files: the known maze in the format of each name, unless data is given."""

    def write(*names, data=None):
        for path in map(Path, names):
            path.parent.mkdir(parents=True, exist_ok=True)
            if data is None:
                known_maze.picture().save(path)
            else:
                path.write_bytes(data.encode() if isinstance(data, str) else data)

    return write


@pytest.fixture
def files():
    """Lists every file under a folder, hidden ones too."""
    return lambda folder=".": sorted(
        path.relative_to(folder).as_posix() for path in Path(folder).rglob("*") if path.is_file()
    )


@pytest.fixture
def check(capsys):
    """Runs `check --json`, and gives its status and its records."""

    def run(*arguments):
        capsys.readouterr()
        status = main(["check", "--json", "--jobs=1", *map(str, arguments)])
        return status, [json.loads(line) for line in capsys.readouterr().out.splitlines()]

    return run


@pytest.fixture
def reading_notice(monkeypatch):
    """Gives every picture that this process reads a notice, as a missing encoder would."""
    read, notice = pipeline.read_picture, "This page needed the encoder."
    monkeypatch.setattr(pipeline, "read_picture", lambda *given: replace(read(*given), notice=notice))
    return notice


@pytest.fixture
def needs_encoder():
    """Skips a test of a hard page on a computer that is offline. CI may not skip it."""
    if cause := why_no_encoder():
        assert not os.environ.get("NEEDS_ENCODER"), cause
        pytest.skip(f"No encoder. {cause}")


@pytest.fixture
def shipped_fonts_only(monkeypatch):
    """As on a computer that has no fonts of its own."""
    import typst

    from mazevision.formats import shaping

    monkeypatch.setattr(shaping, "_fonts", lambda: typst.Fonts(False, False, [shaping.SHIPPED_FONTS]))
