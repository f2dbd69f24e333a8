import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import known_maze
import pytest

from mazevision import ReadError
from mazevision.formats.isolation import within_limits
from mazevision.formats.limits import READER_BYTES

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's /proc and its memory limit")
ENDLESS = known_maze.svg(
    '<filter id="f"><feMorphology radius="90"/></filter>'
    + '<rect width="400" height="300" filter="url(#f)"/>' * 99
)


@pytest.mark.parametrize(
    ("code", "seconds", "cause"),
    [
        (b"import os; os.kill(os.getpid(), 9)", 60, "crashed"),
        (b"sum(range(10**15))", 0.1, "time limit"),  # which holds the GIL throughout
        pytest.param(b"bytes(%d)" % READER_BYTES, 60, "not enough memory", marks=on_linux),
    ],
)
def test_a_reader_that_fails_costs_one_call(code, seconds, cause):
    with pytest.raises(ReadError, match=cause):
        within_limits(seconds, exec, code)
    assert within_limits(60, len, b"maze") == 4


def heed_signals():
    for stop in (signal.SIGINT, signal.SIGHUP):  # the tests may run in the background, or under nohup
        signal.signal(stop, signal.SIG_DFL)


@pytest.fixture
def rendering(put):
    """A command that is in the middle of a render, and the id of the process that does it."""
    put("slow.svg", data=ENDLESS)
    line = [sys.executable, "-m", "mazevision", "solve", "--json", "slow.svg"]
    with subprocess.Popen(line, stdout=subprocess.PIPE, text=True, preexec_fn=heed_signals) as command:
        while command.poll() is None:
            for child in Path(f"/proc/{command.pid}/task/{command.pid}/children").read_text().split():
                if len(list(Path(f"/proc/{child}/task").iterdir())) > 2:  # its own, the timer's and resvg's
                    yield command, int(child)
                    command.terminate()
                    return
            time.sleep(0.02)


@on_linux
@pytest.mark.parametrize("stop", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_a_signal_stops_a_render(rendering, stop):
    command, renderer = rendering
    command.send_signal(getattr(signal, stop))
    assert command.wait(20) == 130
    assert not Path(f"/proc/{renderer}").exists()


@on_linux
def test_the_only_input_gets_a_record_when_its_reader_dies(rendering):
    command, renderer = rendering
    os.kill(renderer, signal.SIGKILL)
    assert command.wait(20) == 3
    assert "killed or crashed" in json.load(command.stdout)["error"]
