"""Measure accuracy, speed and scale on generated pages: python scripts/benchmark.py [PART...]

Times are of whole processes, start-up included. Memory figures need Linux.
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import cv2
import numpy as np
from known_pages import kinds
from PIL import Image

import mazevision

COMMAND = Path(sys.executable).with_name("mazevision")
OPEN_AND_SAVE = """
import sys, cv2, os
for page in sys.argv[2:]:
    cv2.imwrite(os.path.join(sys.argv[1], os.path.basename(page)), cv2.imread(page))
"""
# A child starts out counted at its parent's size, so a small go-between starts the measured one.
PEAK_OF_CHILD = """
import sys, subprocess, resource
subprocess.run(sys.argv[1:], capture_output=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * 1024 / 1e6)
"""


def accuracy(folder, options):
    print(f"{'kind':12}{'right':>8}{'unsure':>8}{'wrong':>8}{'missed':>8}")
    for name, make in kinds.KINDS.items():
        counts = Counter()
        for seed in range(options.seed, options.seed + options.count):
            page = make(seed)
            maze = next(iter(mazevision.solve(page.pixels).mazes), None)
            if maze is None or maze.status == "no-route":
                counts["missed"] += 1
            else:
                counts[
                    "unsure" if maze.status == "unsure" else "wrong" if page.fault(maze.path) else "right"
                ] += 1
        print(f"{name:12}" + "".join(f"{counts[c]:>8}" for c in ("right", "unsure", "wrong", "missed")))


def seconds(command, runs=3):
    times = []
    for _ in range(runs):
        began = time.perf_counter()
        subprocess.run(command, capture_output=True, check=False)
        times.append(time.perf_counter() - began)
    return statistics.median(times)


def solving(paths, folder, jobs=1):
    return [COMMAND, "solve", *paths, "--jobs", str(jobs), "--output", f"{folder}/out/"]


def saved(pages, folder, suffix):
    paths = []
    for index, page in enumerate(pages):
        paths.append(folder / f"{index}{suffix}")
        Image.fromarray(page.pixels).save(paths[-1])
    return paths


def speed(folder, options):
    seeds = range(options.seed, options.seed + options.count)
    printed = saved((kinds.printed(seed, zoom=2) for seed in seeds), folder, ".png")
    photos = saved((kinds.photo(seed) for seed in seeds), folder, ".jpg")
    (folder / "out").mkdir()
    for name, paths in {"300 dpi pages": printed, "one page": printed[:1], "photos": photos}.items():
        floor = seconds([sys.executable, "-c", OPEN_AND_SAVE, folder / "out", *paths])
        taken = seconds(solving(paths, folder))
        print(f"{name:16}{1000 * taken / len(paths):6.0f} ms a page, {taken / floor:.2f} times the floor")


def workers(folder, options):
    pages = saved((kinds.printed(options.seed + n) for n in range(20)), folder, ".png")
    for copy in range(9):
        for page in pages:
            os.link(page, folder / f"{copy}-{page.name}")
    one, two = (seconds(solving(sorted(folder.glob("*.png")), folder, jobs)) for jobs in (1, 2))
    print(f"200 pages: {one:.1f} s with one worker, {two:.1f} s with two, {one / two:.2f} times as fast")


def scale(folder, options):
    page, photo = kinds.printed(options.seed, zoom=2, cols=30).pixels, kinds.photo(options.seed).pixels
    cv2.imwrite(folder / "300 dpi page.png", page)
    cv2.imwrite(folder / "90 MP scan.png", cv2.resize(page, None, fx=3.22, fy=3.22))
    cv2.imwrite(folder / "12 MP photo.jpg", cv2.resize(photo, None, fx=1.74, fy=1.74))
    for cells in (316, 1000):
        tiles = mazevision.generate(rows=cells, cols=cells, seed=options.seed).grid.tiles
        pixels = np.where(np.array([list(row) for row in tiles]) == "#", 0, 255).astype(np.uint8)
        cv2.imwrite(folder / f"{2 * cells + 1} px one-pixel maze.png", pixels)
    for count in (50, 500):
        book = folder / f"{count}-page book.pdf"
        subprocess.run(
            [COMMAND, "generate", "--count", str(count), "--seed", "1", "-o", book],
            capture_output=True,
            check=True,
        )
    for path in sorted(path for path in folder.iterdir() if path.is_file()):
        command = solving([path], folder)
        began = time.perf_counter()
        peak = float(subprocess.check_output([sys.executable, "-c", PEAK_OF_CHILD, *command]))
        print(f"{path.stem:26}{time.perf_counter() - began:7.2f} s{peak:7.0f} MB")


def main():
    parts = {part.__name__: part for part in (accuracy, speed, workers, scale)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(parts)}; all by default")
    parser.add_argument("--count", type=int, default=20, help="pages of each kind")
    parser.add_argument("--seed", type=int, default=1000)
    options = parser.parse_args()
    if unknown := set(options.parts) - set(parts):
        parser.error(f"unknown part: {', '.join(sorted(unknown))}")
    for name in options.parts or parts:
        print(f"\n{name}")
        with tempfile.TemporaryDirectory() as folder:
            parts[name](Path(folder), options)


if __name__ == "__main__":
    main()
