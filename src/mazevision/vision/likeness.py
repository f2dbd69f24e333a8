"""How much a reading is like a maze."""

import cv2
import numpy as np

from mazevision.page import Pixels
from mazevision.vision.records import Reading, Sighting
from mazevision.vision.view import square

CONVINCING = 0.88  # leaves room for one loop in 25 cells
UNTIDINESS = 6  # how much more an unexplained edge counts than a loop
LEAK = 0.25  # how much a spare opening counts, for each cell of the maze's width


def likeness(reading: Reading) -> float:
    """From 0 to 1: nearly all of a maze can be reached, it has few loops, and its ink is explained."""
    shares = reading.region_shares[reading.regions == np.arange(len(reading.regions))]
    reached = min(1, 0.1 * shares.max() + 0.9 * np.sort(shares)[-2:].sum())  # a sealed maze has two pieces
    loops = reading.loops / reading.cells
    leaks = max(0, reading.gap_count - 2) / np.sqrt(reading.cells)
    return float(reached * np.exp(-loops - UNTIDINESS * reading.untidy - LEAK * leaks))


def winding(sighting: Sighting) -> float:
    """How many times longer the floor's boundary is than the maze's outline."""
    floor = cv2.morphologyEx(np.where(sighting.wall < 128, sighting.inside, 0), cv2.MORPH_OPEN, square(1))
    return _boundary(floor) / max(_boundary(sighting.inside), 1)


def _boundary(mask: Pixels) -> float:
    lines, _ = cv2.findContours(mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_TC89_L1)
    return sum(cv2.arcLength(line, True) for line in lines)
