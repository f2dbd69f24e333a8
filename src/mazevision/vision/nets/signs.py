"""A small network that reads a patch of the page: a word or letter that names an end, or an arrow."""

from dataclasses import dataclass

import cv2
import numpy as np

from mazevision.maze.graph import Floats, Pixels, Points
from mazevision.vision.nets.runtime import run
from mazevision.vision.view import Pyramid, quantile

CLASSES = ("other", "start word", "finish word", "start letter", "finish letter", "arrow")
PATCH = (80, 32)  # pixels; the network's input
PATCH_MARGIN = 0.12  # of a box's shorter side, shown round it
WIDE_MARGIN = 0.3  # what may be a sign is read again with this, which shows if its box cuts a word
UPRIGHT = 1.8  # a box that is more times as tall as wide is turned on its side
FAINTEST = 20  # of 255; weaker contrast is not stretched
SURE_WORD, SURE_SIGN = 0.93, 0.8  # under these chances it is "other"; a misread word does the most harm
LEGIBLE = (0.5, SURE_WORD, SURE_WORD, SURE_SIGN, SURE_SIGN, SURE_SIGN)
EXPECTED = 0.5  # is enough for a word whose partner is legible
SMALLEST = 9  # page pixels; a smaller dot can look like anything
DEFINITE = 0.6  # the length of a direction that the network does not waver about


@dataclass(frozen=True, eq=False)
class Sign:
    meaning: str  # one of CLASSES
    chance: float
    direction: Points | None  # the unit vector along which an arrow points


def read_signs(pyramid: Pyramid, boxes: Points) -> list[Sign]:
    """Return the sign that each box on the page shows. Boxes are box x corner x (x, y)."""
    chances, directions = np.eye(len(CLASSES))[[0] * len(boxes)], np.zeros((len(boxes), 2))
    if (large := np.ptp(boxes, axis=1).max(axis=1) >= SMALLEST).any():
        outputs = _run_on_boxes(pyramid, boxes[large], PATCH_MARGIN)
        if (likely := _class_probabilities(outputs)[:, 0] < SURE_WORD).any():
            wide = _run_on_boxes(pyramid, boxes[large][likely], WIDE_MARGIN)
            outputs[likely] = (outputs[likely] + wide) / 2
        chances[large], directions[large] = _class_probabilities(outputs), outputs[:, -2:]
    signs = []
    for index, own, direction in zip(_choose_classes(chances), chances, directions, strict=True):
        length = np.hypot(*direction)
        is_pointing = CLASSES[index] == "arrow" and length > DEFINITE
        signs.append(Sign(CLASSES[index], float(own[index]), direction / length if is_pointing else None))
    return signs


def _run_on_boxes(pyramid: Pyramid, boxes: Points, margin: float) -> Floats:
    """Return the network's row for each box on the page: a logit for each class, then a direction."""
    crops = []
    for box, side in zip(boxes + np.array([[0.5], [-0.5]]), np.ptp(boxes, axis=1).min(axis=1), strict=True):
        crops.append(pyramid.around(box, margin=margin * side, scale=min(1, PATCH[1] / side)).pixels)
    patches = np.array([patch_of(crop) for crop in crops])[:, None]
    (outputs,) = run("signs.onnx", {"features": patches}, ("labels",))
    turned = np.array([is_tall(crop) for crop in crops])
    outputs[turned, -2:] = outputs[turned, :-3:-1] * (-1, 1)
    return outputs


def _class_probabilities(outputs: Floats) -> Floats:
    odds = np.exp(outputs[:, :-2] - outputs[:, :-2].max(axis=1, keepdims=True))
    return np.asarray(odds / odds.sum(axis=1, keepdims=True))


def _choose_classes(chances: Floats) -> list[int]:
    """Return the class of each box. Where a word names one end, a word for the other is to be expected."""
    classes = np.argmax(chances > LEGIBLE, axis=1)
    words = [CLASSES.index("start word"), CLASSES.index("finish word")]
    for seen, wanted in (words, words[::-1]):
        if seen in classes and wanted not in classes and chances[:, wanted].max() > EXPECTED:
            classes[chances[:, wanted].argmax()] = wanted
    return list(classes)


def is_tall(crop: Pixels) -> bool:
    """Return whether a crop is so tall that it is turned on its side to be read."""
    return bool(crop.shape[0] > UPRIGHT * crop.shape[1])


def patch_of(crop: Pixels) -> Pixels:
    """Return a crop as the network's input: each pixel's distance from the paper's colour, 0 to about 1."""
    crop = np.ascontiguousarray(np.rot90(crop)) if is_tall(crop) else crop
    width, height = PATCH
    size = (int(np.clip(height * crop.shape[1] / crop.shape[0], 4, width)), height)
    method = cv2.INTER_AREA if crop.shape[0] > height else cv2.INTER_LINEAR
    colours = cv2.resize(crop, size, interpolation=method).reshape(height, size[0], -1).astype(np.float32)
    paper = quantile(np.concatenate([colours[0], colours[-1], colours[:, 0], colours[:, -1]]))
    ink = np.mean([np.abs(colours[..., at] - level) for at, level in enumerate(paper)], axis=0)
    patch = np.zeros((height, width), np.float32)
    left = (width - size[0]) // 2
    patch[:, left : left + size[0]] = ink / max(0.9 * ink.max(), FAINTEST)
    return patch
