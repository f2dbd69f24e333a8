"""A slowly changing pool of pages, and random crops from it."""

from collections import deque

import cv2
import numpy as np

from mazevision.vision.network import STRIDE, TYPICAL_PITCH, features
from training.dice import Dice
from training.pages import make_page

POOL = 4000  # pages
HARD = 0.7  # quantile of the loss, over which a page is shown more often
HARD_COPIES = 2
SHAPES = ((15, 128), (10, 160), (7, 192), (5, 224), (4, 256))  # crops to a batch, and their side


class Pool:
    def __init__(self, seed):
        self.seed, self.dice, self.made = seed, Dice(seed), 0
        self.pages, self.grades = deque(maxlen=POOL), deque(maxlen=200)

    def add(self, count):
        for _ in range(count):
            self.pages.append(make_page(f"{self.seed} {self.made}"))
            self.made += 1

    def grade_newest(self, loss):
        """Take the loss on the newest page, which is the first of each batch."""
        self.grades.append(loss)
        if loss > np.quantile(self.grades, HARD):
            self.pages.extend([self.pages[-1]] * HARD_COPIES)

    def batch(self):
        """Features (NHWC), and truth (NCHW): wall, inside, mark, wall weight, log pitch, not padding."""
        count, side = self.dice.choice(SHAPES)
        inputs = np.zeros((count, side, side, 4), np.float32)
        truths = np.zeros((count, 6, side, side), np.float32)
        for at in range(count):
            pixels, truth, pitch = self._crop(self._choose(side) if at else self.pages[-1], side)
            height, width = pitch.shape
            inputs[at, :height, :width] = features(self._recolour(pixels)).transpose(1, 2, 0)
            truths[at, :4, :height, :width] = truth.transpose(2, 0, 1)
            truths[at, 4, :height, :width] = np.log(pitch.astype(np.float32) / TYPICAL_PITCH)
            truths[at, 5, :height, :width] = 1
        truths[:, :4] *= 1 / 255
        return inputs, truths

    def _choose(self, side):
        # Wide corridors need large crops to be seen at all, and small pages would waste them.
        for _ in range(6):
            page = self.dice.choice(self.pages)
            if page.pitch[0, 0] < side / 3 and min(page.pitch.shape) > 0.75 * side:
                break
        return page

    def _crop(self, page, side):
        dice = self.dice
        size = np.array(page.pitch.shape[::-1])
        crop = np.minimum(size, [side - dice.randrange(STRIDE) * dice.chance(0.2) for _ in "xy"])
        centre = dice.arrays.uniform(0, size)
        if len(page.ends) and dice.chance(0.6):
            centre = dice.choice(page.ends) + dice.arrays.uniform(-0.35, 0.35, 2) * side
        x, y = np.clip(centre - crop / 2, 0, size - crop).astype(int)
        planes = [plane[y : y + crop[1], x : x + crop[0]] for plane in (page.pixels, page.truth, page.pitch)]
        if dice.chance(0.6):  # the rest keep their lettering upright
            turns, flip = dice.randrange(4), dice.choice([1, -1])
            planes = [np.rot90(plane, turns)[::flip] for plane in planes]
        return planes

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
