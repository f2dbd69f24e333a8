"""Scenes of keyed pages, read once and kept, and each choice on them marked right or wrong."""

import json
import pickle
import zlib
from dataclasses import dataclass, replace
from pathlib import Path

import cv2
import numpy as np

from evaluation import keys
from evaluation.copies import copy_of
from mazevision.decide import NO_MAZE, is_enough, verdict_on
from mazevision.decide.answer import stretches_of
from mazevision.decide.ends import choices_among
from mazevision.decide.models import score
from mazevision.decide.verdict import Verdict
from mazevision.formats.source import identify
from mazevision.maze.page import Page
from mazevision.pipeline import read_scene

BEYOND_DOUBT = 0.975  # reading goes on longer than in use, so that the fit sees what lies past the usual stop


@dataclass(eq=False)
class Case:
    """One region of a page, after some of its readings."""

    name: str
    source: str  # pages of one source are held out together
    is_real: bool
    is_maze: bool
    is_given: bool  # its true ends were given
    region: int  # its number on the page
    readings: int
    choices: list
    right: list  # for each choice
    exact: list  # right, and with no tail beyond the key's ends, unless every right one has

    def verdict(self):
        """By the weights of the moment, and whether it is right."""
        ends = {end: replace(end) for choice in self.choices for end in (choice.start, choice.end)}
        fresh = {
            replace(
                choice, start=ends[choice.start], end=ends[choice.end], score=score("ends", choice.features)
            ): right
            for choice, right in zip(self.choices, self.right, strict=True)
        }
        verdict = Verdict(sorted(fresh, key=lambda choice: -choice.score))
        return verdict, fresh[verdict.best]


def sources_of(folder):
    """From sources.jsonl, whose lines have a `file` and its `repo`."""
    listing = Path(folder) / "sources.jsonl"
    records = map(json.loads, listing.read_text().splitlines() if listing.exists() else [])
    return {record["file"]: record["repo"] for record in records}


def _thorough(region):
    verdict = verdict_on(region)
    if verdict is None:
        return False
    return verdict.is_maze < NO_MAZE / 3 or (
        verdict.confidence > BEYOND_DOUBT and is_enough(verdict, len(region))
    )


def kept_scene(path, copy, cache):
    kept = cache / f"{path.parent.name}-{path.name}-{copy}.pickle"
    if not kept.exists():
        cv2.setNumThreads(1)
        page = identify(path).read_page()
        pixels, key = copy_of(page.pixels, keys.key_of(path, page.size), copy, zlib.crc32(path.name.encode()))
        scene = read_scene(Page(pixels), enough=_thorough)
        regions = [[replace(reading) for reading in region] for region in scene.regions]
        kept.write_bytes(zlib.compress(pickle.dumps((regions, key)), 1))
    return kept


def _marked(key, maze, choice):
    """Whether the choice is right, and whether it also has no tail beyond the key's ends."""
    gap = key.end_gap(maze, choice.ends)
    is_near = gap < keys.LONGEST_TAIL * np.hypot(*key.size) + maze["reach"]
    is_right = is_near and key.is_right(maze, choice.ends, np.concatenate(stretches_of(choice)))
    return is_right, is_right and gap < 1.5 * maze["reach"]


def cases_of(kept, source, *, is_real):
    regions, key = pickle.loads(zlib.decompress(kept.read_bytes()))
    for number, region in enumerate(regions):
        # One that is drawn pixel by pixel is slow and never in doubt, and a tangle always is.
        if len(region[0].points) > 100_000 or region[0].quality.is_tangle:
            continue
        low, high = region[0].box + np.array([[-1], [1]]) * region[0].pitch
        shares = [((maze["route"] > low) & (maze["route"] < high)).all(axis=1).mean() for maze in key.mazes]
        maze = key.mazes[np.argmax(shares)] if max(shares, default=0) > 0.4 else None
        marks = {}
        for ends in [(None, None), *([np.array(maze["route"])[[0, -1]]] if maze else [])]:
            for count in range(1, len(region) + 1):
                choices = choices_among(region[:count], *ends, margin=7)
                names = [(choice.reading, choice.start.node, choice.end.node) for choice in choices]
                for name, choice in zip(names, choices, strict=True):
                    if name not in marks:
                        marks[name] = _marked(key, maze, choice) if maze else (False, False)
                if choices:
                    right, close = zip(*map(marks.get, names), strict=True)
                    about = kept.stem, source, is_real, bool(maze), ends[0] is not None, number, count
                    yield Case(*about, choices, right, close if any(close) else right)
