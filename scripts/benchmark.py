"""Measure accuracy, speed and scale on generated pages: python scripts/benchmark.py [PART...]

Times are of whole processes, start-up included. Memory figures need Linux.
"""

import argparse
import statistics
import subprocess
import sys
import tempfile
from argparse import Namespace
from collections import Counter
from collections.abc import Iterable
from itertools import cycle, islice
from pathlib import Path

import cv2
import numpy as np
from benchmark_browser import time_fixes, time_workspace
from known_pages import attempts, kinds
from known_pages.camera import scanned
from known_pages.sheet import KnownPage
from PIL import Image

import mazevision

Command = list[str | Path]

USUAL_COLUMNS = 20
MAZEVISION = Path(sys.executable).with_name("mazevision")
OPEN_AND_SAVE = """
import sys, cv2, os
for page in sys.argv[2:]:
    cv2.imwrite(os.path.join(sys.argv[1], os.path.basename(page)), cv2.imread(page))
"""
LIBRARY = """
import sys, mazevision
for page in sys.argv[2:]:
    mazevision.solve(page).save(sys.argv[1])
"""
# A child starts out counted at its parent's size, so a small go-between starts the measured one.
COST_OF_CHILD = """
import sys, subprocess, resource, time
began = time.perf_counter()
done = subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
print(time.perf_counter() - began, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * 1024 / 1e6)
sys.exit(done.stderr if done.returncode > 1 else 0)
"""


def cost(command: Command) -> tuple[float, float]:
    """Return the seconds that a command takes, and its peak memory in MB."""
    taken, peak = subprocess.check_output([sys.executable, "-c", COST_OF_CHILD, *command]).split()
    return float(taken), float(peak)


def seconds(command: Command, runs: int = 3) -> float:
    return statistics.median(cost(command)[0] for _ in range(runs))


def running(name: str, paths: list[Path], folder: Path, *options: str | Path, jobs: int = 1) -> Command:
    """Return the command that runs on these files, and writes into the folder unless the options say."""
    return [MAZEVISION, name, *paths, "--jobs", str(jobs), "--output", f"{folder}/out/", *options]


def saved(pages: Iterable[KnownPage], folder: Path, suffix: str) -> list[Path]:
    paths = []
    for index, page in enumerate(pages):
        paths.append(folder / f"{index}{suffix}")
        Image.fromarray(page.pixels).save(paths[-1])
    return paths


def generated_book(folder: Path, count: int) -> Path:
    cost(
        [MAZEVISION, "generate", "--count", str(count), "--seed", "1", "-o", book := folder / f"{count}.pdf"]
    )
    return book


def accuracy(_: Path, options: Namespace) -> None:
    print(f"{'kind':12}{'right':>8}{'unsure':>8}{'wrong':>8}{'missed':>8}")
    for name, make in kinds.KINDS.items():
        counts = Counter()
        for page in map(make, range(options.seed, options.seed + options.count)):
            maze = next(iter(mazevision.solve(page.pixels).mazes), None)
            if maze is None or maze.status == "no-route":
                counts["missed"] += 1
            elif maze.status == "unsure":
                counts["unsure"] += 1
            else:
                counts["wrong" if page.fault(maze.path) else "right"] += 1
        print(f"{name:12}" + "".join(f"{counts[c]:>8}" for c in ("right", "unsure", "wrong", "missed")))


def speed(folder: Path, options: Namespace) -> None:
    seeds = range(options.seed, options.seed + options.count)
    printed = saved((kinds.printed(seed, zoom=2) for seed in seeds), folder, ".png")
    photos = saved(map(kinds.photo, seeds), folder, ".jpg")
    (folder / "out").mkdir()
    for name, paths in {"300 dpi pages": printed, "one page": printed[:1], "photos": photos}.items():
        floor = seconds([sys.executable, "-c", OPEN_AND_SAVE, folder / "out", *paths])
        taken = seconds(running("solve", paths, folder))
        print(f"{name:16}{1000 * taken / len(paths):6.0f} ms a page, {taken / floor:.2f} times the floor")


def workers(folder: Path, options: Namespace) -> None:
    for page in saved((kinds.printed(options.seed + n) for n in range(20)), folder, ".png"):
        for copy in range(19):
            (folder / f"{copy}-{page.name}").hardlink_to(page)
    one, two = (seconds(running("solve", sorted(folder.glob("*.png")), folder, jobs=jobs)) for jobs in (1, 2))
    print(f"400 pages: {one:.1f} s with one worker, {two:.1f} s with two, {one / two:.2f} times as fast")


def jobs_of(folder: Path, count: int, cols: int, seed: int) -> dict[str, Command]:
    """Return each command that users run, on so many pages whose mazes have so many columns."""
    folder.mkdir()
    sheets = [kinds.printed(seed + number, cols=cols) for number in range(min(count, 10))]
    pages, plan = saved(islice(cycle(sheets), count), folder, ".png"), sheets[0].plans[0]
    lines = (attempts.by_hand(attempts.whole_route(plan), attempts.pitch_of(plan), n) for n in range(count))
    copies = [scanned(attempts.drawn_on(sheets[0], [line]), 2, seed) for line in islice(lines, 10)]
    pupils = saved(islice(cycle(copies), count), folder, ".jpg")
    level = "medium" if cols <= USUAL_COLUMNS else "expert"
    rows = (f"{shape},{level}" for shape in islice(cycle(["round", "square", "hexagon", "heart"]), count))
    listed, book = folder / "book.csv", folder / "book.pdf"
    listed.write_text("\n".join(["shape,level", *rows]))
    return {
        "solve": running("solve", pages, folder),
        "solve, in the library": [sys.executable, "-c", LIBRARY, folder / "library.png", *pages],
        "solve --print, a key": running("solve", pages, folder, "--print", "-o", folder / "key.pdf"),
        "grid": running("grid", pages, folder),
        "graph": running("graph", pages, folder),
        "redraw": running("redraw", pages, folder),
        "check": [MAZEVISION, "check", *pages, "--jobs", "1"],
        "solve, a pupil's scan": running("solve", pupils, folder),
        "mark --puzzle": running("mark", pupils, folder, "--puzzle", pages[0]),
        "mark": running("mark", pupils, folder),
        "generate --book": [MAZEVISION, "generate", "--book", listed, "--solutions", "-o", book],
    }


def commands(folder: Path, options: Namespace) -> None:
    sizes = {f"pages: {count}": (count, USUAL_COLUMNS) for count in (1, 10, 100)}
    sizes["10 times the cells"] = 1, round(USUAL_COLUMNS * 10**0.5)
    jobs = [jobs_of(folder / name, *size, options.seed) for name, size in sizes.items()]
    print(f"{'':24}" + "".join(f"{name:>19}" for name in sizes))
    for name in jobs[0]:
        print(f"{name:24}" + "".join("{:9.2f} s{:5.0f} MB".format(*cost(each[name])) for each in jobs))
    print(f"{'--help':24}" + "{:9.2f} s{:5.0f} MB".format(*cost([MAZEVISION, "--help"])))


def browser(folder: Path, options: Namespace) -> None:
    time_fixes(options.fix, folder)
    for count in (50, 500):
        print(f"a book of {count} pages")
        time_workspace(generated_book(folder, count))


def scale(folder: Path, options: Namespace) -> None:
    page, photo = kinds.printed(options.seed, zoom=2, cols=30).pixels, kinds.photo(options.seed).pixels
    cv2.imwrite(folder / "300 dpi page.png", page)
    cv2.imwrite(folder / "90 MP scan.png", cv2.resize(page, None, fx=3.22, fy=3.22))
    cv2.imwrite(folder / "12 MP photo.jpg", cv2.resize(photo, None, fx=1.74, fy=1.74))
    for cells in (316, 1000):
        tiles = mazevision.generate(rows=cells, cols=cells, seed=options.seed).grid.tiles
        pixels = np.where(np.array([list(row) for row in tiles]) == "#", 0, 255).astype(np.uint8)
        cv2.imwrite(folder / f"{2 * cells + 1} px one-pixel maze.png", pixels)
    for count in (50, 500):
        generated_book(folder, count).rename(folder / f"{count}-page book.pdf")
    for path in sorted(path for path in folder.iterdir() if path.is_file()):
        print("{:26}{:7.2f} s{:7.0f} MB".format(path.stem, *cost(running("solve", [path], folder))))


def main() -> None:
    parts = {part.__name__: part for part in (accuracy, speed, workers, commands, browser, scale)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(parts)}; all by default")
    parser.add_argument("--count", type=int, default=20, help="pages of each kind, for accuracy and speed")
    parser.add_argument("--seed", type=int, default=1000)
    parser.add_argument("--fix", type=Path, nargs="+", default=[], help="pages to fix; else the samples")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(parts):
        parser.error(f"unknown part: {', '.join(sorted(unknown))}")
    for name in options.parts or parts:
        print(f"\n{name}")
        with tempfile.TemporaryDirectory() as folder:
            parts[name](Path(folder), options)


if __name__ == "__main__":
    main()
