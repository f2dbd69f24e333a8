"""A small network that reads a patch of the page: a word or letter that names an end, or an arrow."""

from dataclasses import dataclass

import cv2
import numpy as np

from mazevision.maze.graph import Points
from mazevision.page import Pixels
from mazevision.vision.view import Pyramid
from mazevision.vision.weights import run

CLASSES = ("other", "start word", "finish word", "start letter", "finish letter", "arrow")
PATCH = (80, 32)  # pixels; the network's input
PATCH_MARGIN = 0.12  # of a box's shorter side, shown round it
UPRIGHT = 1.8  # a box that is more times as tall as wide is turned on its side
FAINTEST = 20  # of 255; weaker contrast is not stretched
# The chance under which each class is taken for "other". A misread word does the most harm.
LEGIBLE = (0.0, 0.93, 0.93, 0.8, 0.8, 0.8)
DEFINITE = 0.6  # the length of a direction that the network does not waver about


@dataclass(frozen=True, eq=False)
class Sign:
    meaning: str  # one of CLASSES
    chance: float
    direction: Points | None  # the unit vector along which an arrow points


def read_signs(pyramid: Pyramid, boxes: Points) -> list[Sign]:
    """What each box of the page shows. Boxes are box x corner x (x, y)."""
    if not len(boxes):
        return []
    crops = [_crop(pyramid, box) for box in boxes]
    outputs = run("signs.onnx", np.array([patch_of(crop) for crop in crops])[:, None])
    odds = np.exp(outputs[:, : len(CLASSES)] - outputs[:, : len(CLASSES)].max(axis=1, keepdims=True))
    signs = []
    for crop, own, (x, y) in zip(crops, odds, outputs[:, len(CLASSES) :], strict=True):
        chance, length = float(1 / own.sum()), np.hypot(x, y)
        meaning = CLASSES[own.argmax()] if chance > LEGIBLE[own.argmax()] else "other"
        direction = np.array((-y, x) if is_tall(crop) else (x, y)) / length
        points = meaning == "arrow" and length > DEFINITE
        signs.append(Sign(meaning, chance, direction if points else None))
    return signs


def _crop(pyramid: Pyramid, box: Points) -> Pixels:
    side, outer_pixels = np.ptp(box, axis=0).min(), box + np.array([[0.5], [-0.5]])
    return pyramid.around(outer_pixels, margin=PATCH_MARGIN * side, scale=min(1, PATCH[1] / side)).pixels


def is_tall(crop: Pixels) -> bool:
    return bool(crop.shape[0] > UPRIGHT * crop.shape[1])


def patch_of(crop: Pixels) -> Pixels:
    """How far each pixel is from the paper's colour, from 0 to about 1, so that polarity does not matter."""
    crop = np.ascontiguousarray(np.rot90(crop)) if is_tall(crop) else crop
    width, height = PATCH
    size = (int(np.clip(height * crop.shape[1] / crop.shape[0], 4, width)), height)
    method = cv2.INTER_AREA if crop.shape[0] > height else cv2.INTER_LINEAR
    colours = cv2.resize(crop, size, interpolation=method).reshape(height, size[0], -1).astype(np.float32)
    paper = np.median(np.concatenate([colours[0], colours[-1], colours[:, 0], colours[:, -1]]), axis=0)
    ink = np.abs(colours - paper).mean(axis=2)
    patch = np.zeros((height, width), np.float32)
    left = (width - size[0]) // 2
    patch[:, left : left + size[0]] = ink / max(0.9 * ink.max(), FAINTEST)
    return patch
