"""Seeded random choices: numbers, colours and smooth fields."""

import colorsys
import math
import random

import cv2
import numpy as np


class Dice(random.Random):
    def __init__(self, seed):
        super().__init__(seed)
        self.arrays = np.random.default_rng(self.getrandbits(64))

    def chance(self, odds):
        return self.random() < odds

    def scale(self, low, high):
        """A number whose logarithm is uniform."""
        return math.exp(self.uniform(math.log(low), math.log(high)))

    def pick(self, **weights):
        return self.choices(list(weights), list(weights.values()))[0]

    def direction(self):
        angle = self.uniform(0, math.tau)
        return np.array([math.cos(angle), math.sin(angle)])

    def colour(self, saturation=(0.5, 1), value=(0.5, 1), hue=(0, 1)):
        rgb = colorsys.hsv_to_rgb(self.uniform(*hue) % 1, self.uniform(*saturation), self.uniform(*value))
        return 255 * np.array(rgb[::-1])

    def dark(self):
        return self.colour((0, 0.5), (0, self.choice([0, 0.15, 0.3])))

    def pale(self):
        return self.colour((0.03, 0.4), (0.85, 1))

    def vivid(self):
        hue = self.choice([(0, 1), (0, 1), (-0.03, 0.03), (0.28, 0.4), (0.56, 0.68)])
        return self.colour((0.65, 1), (0.45, 1), hue)

    def field(self, shape, grain, stretch=1.0):
        """Noise in about 0..1 that changes over `grain` pixels, and `stretch` times slower along x."""
        rows, columns = (
            int(side / max(step, 1)) + 2 for side, step in zip(shape, (grain, grain * stretch), strict=False)
        )
        coarse = self.arrays.random((rows, columns), np.float32)
        return cv2.resize(coarse, (shape[1], shape[0]), interpolation=cv2.INTER_CUBIC)

    def ripple(self, wavelength, slope):
        """A smooth displacement of points, which does not fold while `slope` is under about 0.5."""
        waves = np.array(
            [self.direction() * math.tau / wavelength * self.uniform(0.6, 1.4) for _ in range(5)]
        )
        phases = self.arrays.uniform(0, math.tau, 5)
        pushes = self.arrays.normal(0, slope * wavelength / math.tau / 2, (5, 2))
        return lambda points: points + np.sin(points @ waves.T + phases) @ pushes
