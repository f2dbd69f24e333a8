"""Workers start in whatever Python the caller has set up."""

import sys
from pathlib import Path

import pytest

from mazevision import MazevisionError
from mazevision.batch.workers import WorkerPool


def answers_of_a_worker():
    with WorkerPool(1) as pool:
        return [pool.submit(abs, -number).result() for number in (1, 2)]


def test_a_path_object_on_the_import_path_does_no_harm(monkeypatch):
    monkeypatch.setattr(sys, "path", [*sys.path, Path("plugins")])
    assert answers_of_a_worker() == [1, 2]


def test_what_python_prints_as_it_starts_is_not_taken_for_a_reply(put, monkeypatch, capfd):
    put("site/sitecustomize.py", data="print('Welcome\\n' * 20_000, end='to Python', flush=True)")
    monkeypatch.syspath_prepend(Path("site").absolute())
    assert answers_of_a_worker() == [1, 2]
    assert not capfd.readouterr().out


def test_what_a_function_raises_arrives_as_our_error_and_the_worker_goes_on():
    with WorkerPool(1) as pool:
        with pytest.raises(MazevisionError, match="ZeroDivisionError"):
            pool.submit(divmod, 1, 0).result()
        assert pool.submit(abs, -1).result() == 1
