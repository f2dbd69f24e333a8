"""Make labelled views of pages with their encoder tokens, and keep them in FOLDER for training.

The encoder costs several times as much as a step of training, so each view is encoded once. Run it again
to add more; `train` takes up new views as they come.
"""

import argparse
import pickle
import zlib
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
import styles
from evaluation.keys import is_held_out, keyed_pages, sources_of
from styles.drills import outer_corridor

from mazevision.maze.graph import Pixels
from mazevision.vision.nets.context import CELL, SPARSEST
from mazevision.vision.nets.download import encoder_weights
from mazevision.vision.nets.encoder import tokens_of
from mazevision.vision.nets.page import TYPICAL_PITCH
from training.dice import Dice
from training.labelled_pages import LabelledPage, painted_page, real_page, view_of
from training.pages import Example, make_page
from training.redressing import is_dark_ink
from training.route_ends import heatmap

# Planes of the truth, in uint8. START and FINISH have an end's peak only where the page says which it is.
WALL, INSIDE, MARK, CROSSING, WEIGHT, SEEN, LOG_PITCH, OPENING, END, START, FINISH = range(11)
LEVELS_PER_LOG = 40  # of LOG_PITCH, in which TYPICAL_PITCH is 128
SOURCES = ("generated", "lookalikes", "real", "held-out", "redressed")  # beside the batches of styles
TRAINED_BATCHES = ("classroom", "coloring", "downloads", "everyday")  # whose pages are redressed too
MOST_TOKENS = 560  # to a view
LARGEST = 448  # px a side; a larger page loses its margins


class EncodedView(NamedTuple):
    pixels: Pixels
    truth: Pixels  # height x width x planes
    tokens: Pixels  # float16
    has_cues: bool  # whether its marks and openings are labelled


def truth_of(page: Example) -> Pixels:
    """Return every plane of the page's truth."""
    shape, ends = page.pitch.shape, page.route_ends
    spread = np.clip(0.35 * float(page.pitch[shape[0] // 2, shape[1] // 2]), 3, 16)
    doors = np.reshape([(*door, spread, 1) for door in (() if page.doors is None else page.doors)], (-1, 4))
    peaks = (255 * heatmap(shape, own) for own in (doors, ends, ends[ends[:, 4] > 0], ends[ends[:, 4] < 0]))
    log_pitch = 128 + LEVELS_PER_LOG * np.log(page.pitch / TYPICAL_PITCH)
    return np.dstack([page.truth, np.dstack([log_pitch, *peaks]).round().clip(0, 255).astype(np.uint8)])


def encoded(dice: Dice, page: Example) -> EncodedView:
    """Return the page round its mazes, with its truth and its tokens."""
    left, top, width, height = cv2.boundingRect(np.ascontiguousarray(page.truth[..., INSIDE]))
    size = np.array(page.pitch.shape[::-1])
    crop = np.minimum(size, LARGEST)
    x, y = np.clip((left + width / 2, top + height / 2) - crop / 2, 0, size - crop).astype(int)
    pixels, truth = (each[y : y + crop[1], x : x + crop[0]] for each in (page.pixels, truth_of(page)))
    density = max(dice.uniform(SPARSEST, 1) / CELL, dice.uniform(10, 16) / crop.max())
    columns, rows = np.maximum(crop * min(density, np.sqrt(MOST_TOKENS / crop.prod())), 2).round().astype(int)
    tokens = tokens_of(encoder_weights(), pixels, columns, rows).astype(np.float16)
    return EncodedView(pixels, truth, tokens, page.doors is not None)


def save(view: EncodedView, path: Path) -> None:
    packed = zlib.compress(pickle.dumps((view.pixels, view.truth)), 1)
    path.with_suffix(".partial").write_bytes(pickle.dumps((packed, view.tokens, view.has_cues)))
    path.with_suffix(".partial").replace(path)


def load(path: Path) -> EncodedView:
    packed, tokens, has_cues = pickle.loads(path.read_bytes())
    return EncodedView(*pickle.loads(zlib.decompress(packed)), tokens, has_cues)


def maker_of(source: str, real: Path) -> Callable[[Dice, int], Example]:
    """Return a function that gives a source's numbered views. Pages and styles take turns."""
    if source == "generated":
        return lambda dice, _: make_page(dice.random())
    if source == "lookalikes":
        return lambda dice, _: make_page(dice.random(), no_maze=1)
    if source in styles.batches():
        painters = list(styles.painters(source).values())
        return lambda dice, number: view_of(
            dice, painted_page(styles.painted(painters[number % len(painters)], dice))
        )
    sources = sources_of(real)
    paths = [path for path in keyed_pages(real) if is_held_out(sources[path.name]) == (source == "held-out")]
    pages = list(filter(None, map(real_page, paths)))
    pages += [page for page in pages if page.kind in ("coloring", "drawn")]  # these differ the most
    if source == "redressed":
        return partial(_redressed, list(filter(_can_redress, pages)))
    return lambda dice, number: view_of(dice, pages[number % len(pages)])


def _can_redress(page: LabelledPage) -> bool:
    return is_dark_ink(page.pixels, *cv2.split(page.planes)[:2])


def _redressed(real: list[LabelledPage], dice: Dice, number: int) -> Example:
    """Return a view of a real page, a painted one or a drill on outer corridors, in new surroundings."""
    painters = [each for batch in TRAINED_BATCHES for each in styles.painters(batch).values()]
    while True:
        if number % 3:
            page = painted_page(
                styles.painted(outer_corridor if number % 3 == 1 else dice.choice(painters), dice)
            )
        else:
            page = dice.choice(real)
        if _can_redress(page):
            return view_of(dice, page, is_redressed=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("sources", nargs="+", choices=[*SOURCES, *styles.batches()])
    parser.add_argument("--count", type=int, required=True, help="the views that each source should have")
    parser.add_argument("--real", type=Path, help="a folder of real pages with keys and labels")
    parser.add_argument("--seed", type=int, default=0, help="another gives other views")
    options = parser.parse_args()
    cv2.setNumThreads(1)
    makers = {source: maker_of(source, options.real) for source in options.sources}
    for number in range(options.count):
        for source, make in makers.items():
            if not (path := options.folder / source / f"{number}.view").exists():
                path.parent.mkdir(parents=True, exist_ok=True)
                dice = Dice(f"view {source} {number} {options.seed}")
                save(encoded(dice, make(dice, number)), path)


if __name__ == "__main__":
    main()
