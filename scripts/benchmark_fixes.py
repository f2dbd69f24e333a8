"""Time fixes through the server, from request to new route: python scripts/benchmark_fixes.py [PAGE...]

Without pages it takes the samples. It works on copies, since fixes are saved beside a page.
"""

import shutil
import statistics
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from serving import Client, served

SAMPLES = Path(__file__).parent.parent / "samples"
KINDS = ("starts", "ends", "opened", "blocked")
SHARES = (0.2, 0.35, 0.5, 0.65, 0.8)  # of the way along the route
TARGET = 150  # milliseconds


def time_fixes(server: Client, page: dict) -> list[float]:
    """Each kind of fix at several places, after the reading that opening a page asks for."""
    server.ask("PUT", f"/api/pages/{page['id']}/reading")
    route, times = np.array(page["mazes"][0]["lines"][0]), []
    for kind in KINDS:
        for share in SHARES:
            step = int(share * (len(route) - 1))
            point = route[step : step + 2].mean(axis=0).tolist()
            wall = {"is_wall": kind == "blocked", "line": [point]}
            fix = {kind: [point]} if kind in ("starts", "ends") else {"walls": [wall]}
            began = time.perf_counter()
            reply = server.fix(page, **fix)
            times.append(1000 * (time.perf_counter() - began))
            if reply.status != 200:
                sys.exit(f"{page['name']}: {reply.json()['error']}")
            server.ask("POST", f"/api/pages/{page['id']}/undo")
    return times


def main(paths: list[Path]) -> None:
    with TemporaryDirectory() as folder, served(*(shutil.copy(path, folder) for path in paths)) as server:
        print(f"{'milliseconds':40} median  worst")
        every = []
        for page in server.pages():
            if page.get("mazes") and page["mazes"][0]["lines"]:
                every += (times := time_fixes(server, page))
                print(f"{page['name'][:40]:40} {statistics.median(times):6.0f} {max(times):6.0f}")
    if not every:
        sys.exit("None of the pages has a route to fix.")
    print(f"{'all':40} {statistics.median(every):6.0f} {max(every):6.0f}   (target: under {TARGET})")


if __name__ == "__main__":
    main(list(map(Path, sys.argv[1:])) or sorted(SAMPLES.iterdir()))
