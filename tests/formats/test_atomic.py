from pathlib import Path

import pytest

from mazevision import WriteError
from mazevision.formats.atomic import check_writable, write_together


@pytest.fixture
def hold_open(monkeypatch):
    """Refuses so many replacements, as Windows does while another program has the file open."""

    def hold(times):
        replace, refusals = Path.replace, iter(range(times))

        def refusing(path, target):
            if next(refusals, None) is not None:
                raise PermissionError(13, "Access is denied")
            return replace(path, target)

        monkeypatch.setattr(Path, "replace", refusing)

    return hold


def test_a_file_that_is_open_for_a_moment_is_replaced(put, hold_open):
    put("key.pdf", data="old")
    hold_open(1)
    write_together([(Path("key.pdf"), b"new")])
    assert Path("key.pdf").read_text() == "new"


def test_a_file_that_stays_open_is_kept_and_named(put, hold_open, files):
    put("key.pdf", data="old")
    hold_open(99)
    with pytest.raises(WriteError, match=r"key\.pdf, which is open elsewhere"):
        write_together([(Path("key.pdf"), b"new")])
    assert (files(), Path("key.pdf").read_text()) == (["key.pdf"], "old")


def test_checking_a_place_leaves_nothing_there():
    check_writable(Path("new/key.pdf"))
    assert not list(Path().iterdir())
