"""A slowly changing pool of pages, given whole or as small crops, with their labels."""

from collections import deque
from dataclasses import replace
from typing import NamedTuple

import cv2
import numpy as np

from mazevision.vision.nets.page import STRIDE, TYPICAL_PITCH, features
from training.dice import Dice
from training.pages import make_page
from training.real_pages import view_of
from training.route_ends import heatmap

POOL = 3000  # pages
HARD = 0.7  # quantile of the loss, over which a page is shown more often
HARD_COPIES = 2
LARGEST_WHOLE = 448  # px a side; a larger page loses its margins first
CROPS, CROP_SIDE = 6, 128
REAL = 0.3  # of the pages shown, where there are real ones
# Planes of the truth. Real pages have no labels for marks, crossings and ends, so HAS_CUES is 0 on them.
WALL, INSIDE, MARK, CROSSING, WEIGHT, SEEN, LOG_PITCH, HAS_CUES, OPENING, END, LEAN = range(PLANES := 11)


class Batch(NamedTuple):
    inputs: np.ndarray  # NHWC
    truths: np.ndarray  # NCHW
    is_whole: bool  # a crop cannot show which places are the ends


def labelled(page):
    """The picture and every plane of its truth, as height x width x planes."""
    shape, ends = page.pitch.shape, page.route_ends
    truth = np.ones((*shape, PLANES), np.float32)
    truth[..., :LOG_PITCH] = page.truth * np.float32(1 / 255)
    truth[..., LOG_PITCH] = np.log(page.pitch.astype(np.float32) / TYPICAL_PITCH)
    truth[..., HAS_CUES] = page.kind != "real"
    spread = np.clip(0.35 * float(page.pitch[shape[0] // 2, shape[1] // 2]), 3, 16)
    doors = np.column_stack([page.doors, np.tile((spread, 1), (len(page.doors), 1))])
    truth[..., OPENING], truth[..., END] = heatmap(shape, doors), heatmap(shape, ends)
    truth[..., LEAN] = heatmap(shape, ends[ends[:, 4] > 0]) - heatmap(shape, ends[ends[:, 4] < 0])
    return page.pixels, truth


def batch_of(pictures, *, is_whole):
    height, width = (side + -side % STRIDE for side in np.max([truth.shape[:2] for _, truth in pictures], 0))
    inputs = np.zeros((len(pictures), height, width, 4), np.float32)
    truths = np.zeros((len(pictures), height, width, PLANES), np.float32)
    for at, (pixels, truth) in enumerate(pictures):
        box = np.s_[at, : truth.shape[0], : truth.shape[1]]
        inputs[box], truths[box] = features(pixels).transpose(1, 2, 0), truth
    return Batch(inputs, truths.transpose(0, 3, 1, 2), is_whole)


class Pool:
    def __init__(self, seed, real_pages):
        self.seed, self.dice, self.made, self.real_pages = seed, Dice(seed), 0, real_pages
        self.pages, self.grades = deque(maxlen=POOL), deque(maxlen=200)

    def add(self, count):
        for _ in range(count):
            if self.real_pages and self.dice.chance(REAL):
                self.pages.append(view_of(self.dice, self.dice.choice(self.real_pages)))
            else:
                self.pages.append(make_page(f"{self.seed} {self.made}"))
            self.made += 1

    def grade_newest(self, loss):
        self.grades.append(loss)
        if loss > np.quantile(self.grades, HARD):
            self.pages.extend([self.pages[-1]] * HARD_COPIES)

    def batches(self):
        """The newest page, an older one, and crops round the places where errors cost most."""
        for page in (self.pages[-1], self.dice.choice(self.pages)):
            left, top, width, height = cv2.boundingRect(np.ascontiguousarray(page.truth[..., INSIDE]))
            middle = np.array([left + width / 2, top + height / 2])
            yield batch_of([self._crop(page, middle, LARGEST_WHOLE)], is_whole=True)
        yield batch_of([self._detail() for _ in range(CROPS)], is_whole=False)

    def _detail(self):
        dice = self.dice
        for _ in range(6):  # wide corridors need large crops to be seen at all
            page = dice.choice(self.pages)
            if 4.5 < page.pitch[0, 0] < CROP_SIDE / 5:
                break
        centre = dice.arrays.uniform(0.2, 0.8, 2) * page.pitch.shape[::-1]
        if len(page.ends) and dice.chance(0.5):
            centre = dice.choice(page.ends) + dice.arrays.uniform(-0.3, 0.3, 2) * CROP_SIDE
        return self._crop(page, centre, CROP_SIDE)

    def _crop(self, page, centre, side):
        dice, size = self.dice, np.array(page.pitch.shape[::-1])
        crop = np.minimum(size, side)
        x, y = corner = np.clip(centre - crop / 2, 0, size - crop).astype(int)
        box = np.s_[y : y + crop[1], x : x + crop[0]]
        ends = page.route_ends - (*corner, 0, 0, 0, 0)
        part = {name: getattr(page, name)[box] for name in ("pixels", "truth", "pitch")}
        planes = labelled(replace(page, **part, route_ends=ends, doors=page.doors - corner))
        if dice.chance(0.5):  # the rest keep their lettering upright
            turns, flip = dice.randrange(4), dice.choice([1, 1, -1])
            planes = [np.rot90(plane, turns)[::flip] for plane in planes]
        return self._recolour(planes[0]), planes[1]

    def _recolour(self, pixels):
        dice, pixels = self.dice, np.ascontiguousarray(pixels)
        if dice.chance(0.3):
            pixels = np.ascontiguousarray(pixels[..., dice.sample(range(3), 3)])
        if dice.chance(0.4):
            curve = (np.arange(256) / 255) ** dice.scale(0.7, 1.5) * dice.uniform(0.8, 1) * 255
            pixels = cv2.LUT(pixels, curve.astype(np.uint8))
        if dice.chance(0.05):  # unless the walls differ from the floor by hue alone
            grey = cv2.cvtColor(pixels, cv2.COLOR_BGR2GRAY)
            pixels = grey if grey.std() > 0.6 * cv2.meanStdDev(pixels)[1].max() else pixels
        return pixels
