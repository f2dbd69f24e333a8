"""Large tilings of the plane, in units of one corridor, from which mazes are cut."""

import math
from dataclasses import dataclass
from functools import cache
from itertools import product

import numpy as np
from scipy.spatial import Voronoi

from training.dice import Dice

REACH = 52  # corridors from the origin
SQUARE_REACH = 110  # the densest real mazes are square


@dataclass(frozen=True)
class Tiling:
    centres: np.ndarray  # cells x 2
    corners: np.ndarray  # corners x 2
    ends: np.ndarray  # edges x 2; corner numbers
    sides: np.ndarray  # edges x 2; the cell that runs round the edge in that order, then the other


@cache
def tiling(kind):
    polygons = [np.asarray(polygon, float) for polygon in POLYGONS[kind]()]
    points = np.concatenate(polygons)
    corners, numbers = np.unique(points.round(3) + 0.0, axis=0, return_inverse=True)
    numbers, owners, first = numbers.tolist(), {}, 0
    for cell, polygon in enumerate(polygons):
        ring = numbers[first : first + len(polygon)]
        first += len(polygon)
        owners.update(dict.fromkeys(zip(ring, ring[1:] + ring[:1], strict=True), cell))
    shared = [(a, b, cell, owners[b, a]) for (a, b), cell in owners.items() if a < b and (b, a) in owners]
    ends, sides = np.hsplit(np.array(shared), 2)
    return Tiling(np.array([polygon.mean(0) for polygon in polygons]), corners, ends, sides)


def _lattice(reach=REACH):
    return product(range(-reach, reach), repeat=2)


def _squares():
    return ([(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)] for x, y in _lattice(SQUARE_REACH))


def _triangles():
    basis = np.array([[2 / math.sqrt(3), 0], [1 / math.sqrt(3), 1]])
    for x, y in _lattice(REACH + 15):
        yield np.array([(x, y), (x + 1, y), (x, y + 1)]) @ basis
        yield np.array([(x + 1, y), (x + 1, y + 1), (x, y + 1)]) @ basis


def _diagonals():
    dice = Dice(0)
    for x, y in _lattice():
        square = np.roll([(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)], dice.randrange(2), 0) * 1.2
        yield from (square[:3], square[[2, 3, 0]]) if dice.chance(0.6) else (square,)


def _rings():
    counts = [1, 8]
    for ring in range(2, REACH + 1):
        counts.append(counts[-1] * (2 if math.tau * ring / counts[-1] > 1.8 else 1))

    def arc(ring, start, stop):
        steps = max(counts[ring], 32)
        angles = np.arange(round(start * steps), round(stop * steps) + 1) * math.tau / steps
        return ring * np.stack([np.cos(angles), np.sin(angles)], 1)

    yield arc(1, 0, 1)[:-1]
    for ring in range(1, REACH):
        for cell in range(counts[ring]):
            span = cell / counts[ring], (cell + 1) / counts[ring]
            yield np.concatenate([arc(ring + 1, *span), arc(ring, *span)[::-1]])


def _voronoi(jitter):
    seeds = np.array([(x + y % 2 / 2, y * math.sqrt(3) / 2) for x, y in _lattice()]) * 1.1
    seeds += np.random.default_rng(0).uniform(-jitter, jitter, seeds.shape)
    diagram = Voronoi(seeds)
    for seed, region in zip(seeds, diagram.point_region, strict=True):
        polygon = diagram.vertices[diagram.regions[region]]
        if -1 not in diagram.regions[region] and np.abs(polygon - seed).max() < 2:
            yield polygon[np.argsort(np.arctan2(*(polygon - seed).T[::-1]))]


POLYGONS = {
    "square": _squares,
    "triangle": _triangles,
    "diagonal": _diagonals,
    "ring": _rings,
    "hexagon": lambda: _voronoi(0),
    "voronoi": lambda: _voronoi(0.36),
}
