"""Every look at keyed pages, read once and kept, with each pair of their ends marked right or wrong."""

import pickle
import zlib
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import cv2
import numpy as np

from evaluation import keys
from evaluation.copies import copy_of
from evaluation.stages import ON_THE_MAZE, share_in
from evaluation.token_cache import keep_tokens_in
from mazevision.decide import JUDGE, decide
from mazevision.decide.ends import Pair, rank_ends
from mazevision.formats.source import identify
from mazevision.maze.fixes import NO_FIXES
from mazevision.maze.scene import Reading, Scene
from mazevision.maze.solution import Solution
from mazevision.vision.cues.pictures import with_creature_cues
from mazevision.vision.scene import read_picture
from mazevision.vision.view import Pyramid

LARGEST = 100_000  # nodes; a maze that is drawn pixel by pixel is slow, and never in doubt
EXACT = 1.5  # times the key's reach, within which an end has no tail


@dataclass(eq=False)
class Case:
    """One look at something on a page that may be a maze."""

    reading: Reading
    key: keys.Key
    maze: dict | None  # of the key, if the reading lies on one

    @cached_property
    def pairs(self) -> list[Pair]:
        return rank_ends(self.reading).pairs

    @cached_property
    def right_pairs(self) -> np.ndarray:
        """For each of `pairs`, whether it has the key's ends. Of those, the ones joined as in the key win."""
        if not (self.maze and self.pairs):
            return np.zeros(len(self.pairs), bool)
        ends = [self.reading.points[[pair.start.node, pair.end.node]] for pair in self.pairs]
        is_near = np.array([self.key.end_gap(self.maze, own) < EXACT * self.maze["reach"] for own in ends])
        is_sound = is_near & [pair.is_joined != self.maze.get("sealed", False) for pair in self.pairs]
        return is_sound if is_sound.any() else is_near


def kept_looks(path: Path, copy: int, cache: Path, tokens: Path) -> Path:
    """Return the file that holds a page's key and the looks at each of its mazes, made if need be.

    No look by the network is taken as settled, so that the fit sees the quick and the careful ones alike.
    """
    kept = cache / f"{path.parent.name}-{path.name}-{copy}.pickle"
    if not kept.exists():
        cv2.setNumThreads(1)
        keep_tokens_in(tokens)
        page, asked, groups = identify(path).read_page(), [], []
        pixels, key = copy_of(page.pixels, keys.key_of(path, page.size), copy, zlib.crc32(path.name.encode()))

        def note_looks(looks: list[Reading]) -> tuple[Reading | None, bool]:
            """Keep the looks in place of the fewer that came before, and return that more are wanted."""
            if not looks:
                return None, False
            groups[:] = [*(own for own in groups if own[0] not in looks), looks]
            return looks[0], False

        judge = JUDGE._replace(
            is_settled=lambda own: (
                asked.append(own) or (own.quality.seen_maze is None and JUDGE.is_settled(own))
            ),
            best_of=note_looks,
        )
        scene = read_picture(pixels, NO_FIXES, judge)
        groups += [
            [own] for own in asked if own.quality.seen_maze and not any(own in each for each in groups)
        ]
        groups += [[own] for own in scene.readings if own.quality.seen_maze is None]
        if key.directed:
            groups = [[with_creature_cues(Pyramid(pixels), own) for own in group] for group in groups]
        looks = [[replace(own, wall_map=None) for own in group] for group in groups]
        kept.write_bytes(zlib.compress(pickle.dumps((looks, key)), 1))
    return kept


@dataclass(eq=False)
class PageLooks:
    """A keyed page, or a copy of one, with the looks at each thing on it that may be a maze."""

    name: str
    source: str  # pages of one source are held out together
    group: str  # of the fit, which gives each a share of the loss
    key: keys.Key
    looks: list[list[Reading]]

    @cached_property
    def cases(self) -> list[list[Case]]:
        """The looks that the fit can learn from."""
        return [
            list(map(self._case, looks))
            for looks in self.looks
            if all(len(own.points) < LARGEST and not own.quality.is_tangle for own in looks)
        ]

    def answers(self) -> list[Solution]:
        """Return what the product would answer from these looks, under the weights of the moment."""
        readings = []
        for looks in self.looks:
            last = looks[-1]  # the quick one, where there is one
            if last.quality.seen_maze is None or (
                not last.quality.has_context and JUDGE.is_settled(last) and JUDGE.is_maze(last)
            ):
                readings.append(last)
            elif looks[0].quality.has_context:
                best, is_agreed = JUDGE.best_of(looks[1:])
                readings.append(best if is_agreed else JUDGE.best_of(looks)[0])
        return [answer.solution for answer in decide(Scene(tuple(readings), "")).answers]

    def _case(self, reading: Reading) -> Case:
        maze = max(self.key.mazes, key=lambda maze: share_in(reading, maze), default=None)
        return Case(reading, self.key, maze if maze and share_in(reading, maze) > ON_THE_MAZE else None)


def load_looks(kept: Path, source: str, group: str) -> PageLooks:
    looks, key = pickle.loads(zlib.decompress(kept.read_bytes()))
    return PageLooks(kept.stem, source, group, key, looks)
