"""The part of benchmark.py that times what the browser asks of the server, from request to reply."""

import shutil
import statistics
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from serving import Client, Served, served

SAMPLES = Path(__file__).parent.parent / "samples"
KINDS = ("starts", "ends", "opened", "blocked")
SHARES = (0.2, 0.35, 0.5, 0.65, 0.8)  # of the way along the route


def fix_times(server: Client, page: dict) -> Iterator[float]:
    """Yield the milliseconds of each kind of fix at several places, once the page is open for fixing."""
    server.ask("PUT", f"/api/pages/{page['id']}/reading")
    route = np.array(page["mazes"][0]["lines"][0])
    for kind in KINDS:
        for share in SHARES:
            step = int(share * (len(route) - 1))
            point = route[step : step + 2].mean(axis=0).tolist()
            wall = {"is_wall": kind == "blocked", "line": [point]}
            fix = {kind: [point]} if kind in ("starts", "ends") else {"walls": [wall]}
            began = time.perf_counter()
            reply = server.fix(page, **fix)
            yield 1000 * (time.perf_counter() - began)
            if reply.status != 200:
                sys.exit(f"{page['name']}: {reply.json()['error']}")
            server.ask("POST", f"/api/pages/{page['id']}/undo")


def time_fixes(pages: list[Path], folder: Path) -> None:
    """Print how long fixes take. It works on copies in the folder, since fixes are saved beside a page."""
    with served(*(shutil.copy(path, folder) for path in pages or sorted(SAMPLES.iterdir()))) as server:
        solved = (page for page in server.pages() if page.get("mazes") and page["mazes"][0]["lines"])
        times = [(each, page["name"]) for page in solved for each in fix_times(server, page)]
    *_, (slowest, name) = times = sorted(times)
    median, high = statistics.quantiles([each for each, _ in times], n=20)[9::9]
    print(f"{len(times)} fixes: median {median:.0f} ms, 95% within {high:.0f} ms, {slowest:.0f} ms on {name}")


def time_workspace(book: Path) -> None:
    """Print how long a book takes to give its first answer, all answers and its key, and to open again."""
    began = time.perf_counter()
    with served(book) as server:
        with _timed("first answer", server, began):
            while not any(
                page.get("mazes") for page in server.ask("GET", "/api/changes/0").json()["changed"]
            ):
                time.sleep(0.02)
        with _timed("all answers", server, began):
            server.pages()
        with _timed("key", server, time.perf_counter()):
            assert server.ask("GET", "/api/key").body.startswith(b"%PDF")
        server.kill()
        with _timed("opened again", server, time.perf_counter()):
            server.start()
            assert server.pages()


@contextmanager
def _timed(name: str, server: Served, began: float) -> Iterator[None]:
    """Print the time from `began` to the end of the block, and the peak memory of the server alone."""
    yield
    taken, status = time.perf_counter() - began, Path(f"/proc/{server.process.pid}/status").read_text()
    print(f"  {name:24}{taken:7.2f} s{int(status.split('VmHWM:')[1].split()[0]) * 1024 / 1e6:7.0f} MB")
