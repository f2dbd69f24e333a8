"""Pass what `generate` prints through `check`, `solve`, `grid` and `redraw`, in each shape and level.

python scripts/own_mazes.py OUT --seed N [--shape NAME ...]    each must give back the maze that was made
"""

import argparse
import io
import json
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from hashlib import blake2b
from pathlib import Path
from typing import Any
from unittest import mock

import numpy as np
from PIL import Image, ImageDraw
from scipy.spatial import KDTree

import mazevision
from mazevision import pipeline
from mazevision.cli import main
from mazevision.maze.graph import Points
from mazevision.maze.polylines import distances_along, points_along
from mazevision.publish.recipe import LEVELS, SHAPES

# Boxes on a picture 100 wide: of a disc's holes, or of the slots in its rim.
CUT_OUTS = {
    "ring": [(32, 32, 68, 68)],
    "face": [(24, 24, 42, 42), (58, 24, 76, 42), (26, 60, 74, 78)],
    "cog": [(0, 44, 30, 56), (70, 44, 100, 56), (44, 72, 56, 100)],
}
# Cells by which a route may stray from the one that was made.
SAME_ROUTE, DUG_ROUTE = 0.75, 1.1  # `grid` moves the corridors of a maze that has no grid


def shape_option(shape: str, folder: Path) -> str:
    """Return the shape as `generate` takes it. A silhouette is first drawn in the folder."""
    if shape in SHAPES:
        return shape
    picture = Image.new("L", (500, 500), "white")
    pen = ImageDraw.Draw(picture)
    pen.ellipse((5, 5, 495, 495), "black")
    for box in CUT_OUTS[shape]:
        pen.rectangle([5 * side for side in box], "white")
    picture.save(path := folder / f"{shape}.png")
    return str(path)


def mistakes(shape: str, levels: Sequence[str], seed: int, folder: Path) -> list[str]:
    """Return what the commands get wrong about a book with a maze at each of these consecutive levels."""
    option, book = shape_option(shape, folder), folder / f"{shape}-{seed}.pdf"
    span = "-".join(dict.fromkeys([levels[0], levels[-1]]))
    recipe = f"--shape={option}", f"--level={span}", f"--count={len(levels)}", f"--seed={seed}"
    _run("generate", *recipe, "--solutions", "-o", book)
    with reading_each_page_once():
        found = list(_check_mistakes(book, len(levels)))
        for page, level in enumerate(levels, 1):
            made = mazevision.generate(shape=option, level=level, seed=seed + page - 1)
            found += [f"{level}: {each}" for each in _page_mistakes(book, page, made)]
    return [f"{book.name}, {each}" for each in found]


def _check_mistakes(book: Path, count: int) -> Iterator[str]:
    records = _records("check", book)
    for record in records:
        yield from (
            f"page {record['page']}: check: {record['status']}: {fault}" for fault in record["faults"]
        )
    answered = [record["answer_to"]["page"] for record in records if record["answer_to"]]
    if (len(records), answered) != (2 * count, [*range(1, count + 1)]):
        yield f"check: {len(records)} mazes, with answers to pages {answered}"


def _page_mistakes(book: Path, page: int, made: mazevision.Solution) -> Iterator[str]:
    text, redrawn = (book.with_suffix(f".{page}.{ending}") for ending in ("txt", "redrawn.png"))
    _run("grid", book, "--page", page, "-o", text)
    _run("redraw", book, "--pages", page, "--no-ring-doubts", "-o", redrawn)  # a ring would be read as walls
    for command, given in (("solve", (book, "--pages", page)), ("grid", (text,)), ("redraw", (redrawn,))):
        mazes = [maze for record in _records("solve", *given) for maze in record["mazes"]]
        if [maze["status"] for maze in mazes] != ["solved"]:
            yield f"{command}: {[(maze['status'], *maze['doubts']) for maze in mazes]}"
        elif _stray(np.array(mazes[0]["path"]), made) > (DUG_ROUTE if command == "grid" else SAME_ROUTE):
            yield f"{command}: another route"
        elif made.grid and (mazes[0]["grid"] or {}).get("tiles") != list(made.grid.tiles):
            yield f"{command}: other walls"


def _stray(path: Points, made: mazevision.Solution) -> float:
    """Return by how many cells the path leaves the maze's route, once it is moved and scaled to fit that."""
    route = np.array(made.path) / (2 if made.grid else 1)  # in cells
    path, route = _evenly_along(path), _evenly_along(route)
    moving, tree, partners = np.column_stack([path, np.ones(len(path))]), KDTree(route), route
    for _ in range(10):
        path = moving @ np.linalg.lstsq(moving, partners)[0]
        gaps, nearest = tree.query(path)
        partners = route[nearest]
    return float(max(gaps.max(), KDTree(path).query(route)[0].max()))


def _evenly_along(line: Points) -> Points:
    return points_along(line, np.linspace(0, distances_along(line)[-1], 2000))


@contextmanager
def reading_each_page_once() -> Iterator[None]:
    """Let the commands share their readings, which take nearly all of the time."""
    read, scenes = pipeline.read_picture, {}

    def remembering(pixels: Any, *others: Any) -> Any:
        key = blake2b(pixels.tobytes()).digest()
        if key not in scenes:
            scenes[key] = read(pixels, *others)
        return scenes[key]

    with mock.patch.object(pipeline, "read_picture", remembering):
        yield


def _records(command: str, *arguments: object) -> list[dict[str, Any]]:
    return [json.loads(line) for line in _run(command, *arguments, "--json").splitlines()]


def _run(command: str, *arguments: object) -> str:
    """Return what the command prints."""
    jobs = [] if command == "generate" else ["--jobs=1"]
    with redirect_stdout(io.StringIO()) as printed, redirect_stderr(io.StringIO()):
        main([command, *jobs, *map(str, arguments)])
    return printed.getvalue()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("out", type=Path)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--shape", nargs="+", default=[*SHAPES, *CUT_OUTS], choices=[*SHAPES, *CUT_OUTS])
    args = parser.parse_args()
    args.out.mkdir(parents=True, exist_ok=True)
    has_mistake = False
    for name in args.shape:
        lines = mistakes(name, list(LEVELS), args.seed, args.out)
        print(f"{name}: {len(lines)} mistakes", *lines, sep="\n  ", flush=True)
        has_mistake |= bool(lines)
    sys.exit(has_mistake)
