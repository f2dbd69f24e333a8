"""The readings of keyed pages, made once and kept, with each pair of their ends marked right or wrong."""

import pickle
import zlib
from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from evaluation import keys
from evaluation.copies import copy_of
from mazevision.decide import is_maze, is_settled
from mazevision.decide.answer import stretches_of
from mazevision.decide.ends import ranked
from mazevision.formats.source import identify
from mazevision.maze.fixes import NO_FIXES
from mazevision.maze.scene import Reading
from mazevision.vision.scene import read_picture

LARGEST = 100_000  # nodes; a maze that is drawn pixel by pixel is slow, and never in doubt
EXACT = 1.5  # times the key's reach, within which an end has no tail


@dataclass(eq=False)
class Case:
    """One reading of a page."""

    name: str
    source: str  # pages of one source are held out together
    is_real: bool
    is_final: bool  # no closer look took its place
    reading: Reading
    key: keys.Key
    maze: dict | None  # of the key, if the reading lies on one

    @cached_property
    def pairs(self):
        return ranked(self.reading).pairs

    @cached_property
    def right_pairs(self):
        """For each of `pairs`, whether it has the key's ends. Of those, the ones joined as in the key win."""
        if not self.maze:
            return np.zeros(len(self.pairs), bool)
        ends = [self.reading.points[[pair.start.node, pair.end.node]] for pair in self.pairs]
        is_near = np.array(
            [self.key.end_gap(self.maze, own) < EXACT * self.maze["reach"] for own in ends], bool
        )
        is_sound = (
            is_near & [pair.is_joined != self.maze.get("sealed", False) for pair in self.pairs]
            if ends
            else is_near
        )
        return is_sound if is_sound.any() else is_near

    def is_right(self, choice):
        route = choice.route
        ends = self.reading.points[[route.start, route.end]]
        return bool(self.maze) and self.key.is_right(self.maze, ends, np.concatenate(stretches_of(route)))


def kept_readings(path, copy, cache):
    """Return the file in which a page's readings and key are kept, after making it if need be."""
    kept = cache / f"{path.parent.name}-{path.name}-{copy}.pickle"
    if not kept.exists():
        cv2.setNumThreads(1)
        page, looks = identify(path).read_page(), []
        pixels, key = copy_of(page.pixels, keys.key_of(path, page.size), copy, zlib.crc32(path.name.encode()))
        scene = read_picture(pixels, NO_FIXES, lambda own: looks.append(own) or is_settled(own), is_maze)
        readings = [
            (replace(own, wall_map=None), own in scene.readings)
            for own in dict.fromkeys([*looks, *scene.readings])
        ]
        kept.write_bytes(zlib.compress(pickle.dumps((readings, key)), 1))
    return kept


def cases_of(kept, source, *, is_real):
    readings, key = pickle.loads(zlib.decompress(kept.read_bytes()))
    for reading, is_final in readings:
        if len(reading.points) < LARGEST and not reading.quality.is_tangle:
            low, high = reading.box + np.array([[-1], [1]]) * reading.pitch
            shares = [
                ((maze["route"] > low) & (maze["route"] < high)).all(axis=1).mean() for maze in key.mazes
            ]
            maze = key.mazes[np.argmax(shares)] if max(shares, default=0) > 0.4 else None
            yield Case(kept.stem, source, is_real, is_final, reading, key, maze)
