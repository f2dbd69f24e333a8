"""Which of a maze's likely ends has a creature by it, and which a thing."""

from dataclasses import replace

import cv2
import numpy as np

from mazevision.maze.graph import Pixels
from mazevision.maze.scene import CLEAR, Candidate, Reading
from mazevision.vision.ink import FAINTEST_INK
from mazevision.vision.nets.signs import SMALLEST
from mazevision.vision.nets.subjects import SIDE, creature_leans
from mazevision.vision.view import Pyramid

PICTURE = 0.3  # of the maze's size: the side of the square beside an opening in which a picture is looked for


def with_creature_cues(pyramid: Pyramid, reading: Reading) -> Reading:
    """Return the reading with a `creature` cue on its likeliest ends, from the pictures drawn by them."""
    if any(each.cues.word or abs(each.cues.arrow) == 1 for each in reading.candidates):
        return reading
    likely = [each for each in reading.candidates if each.cues.shown > CLEAR]
    likely.sort(key=lambda at: -at.cues.shown - at.cues.end_probability - at.cues.overview_end_probability)
    crops = {each: _crop_at_end(pyramid, reading, each) for each in likely[:3]}
    crops = {each: crop for each, crop in crops.items() if min(crop.shape[:2]) > SMALLEST}
    crops = {each: crop for each, crop in crops.items() if cv2.meanStdDev(crop)[1].max() > FAINTEST_INK / 2}
    if not crops:
        return reading
    leans = dict(zip(crops, creature_leans(list(crops.values())), strict=True))
    cues = {each: each.cues._replace(creature=float(leans.get(each, 0))) for each in reading.candidates}
    return replace(reading, candidates=tuple(replace(each, cues=own) for each, own in cues.items()))


def _crop_at_end(pyramid: Pyramid, reading: Reading, candidate: Candidate) -> Pixels:
    """Return the square round the mark at an end; at an opening with none, the square just outside it."""
    end, is_outer, marks = reading.points[candidate.node], candidate.cues.is_outer, reading.marks
    marks = marks[np.hypot(*(marks[:, :2] - end).T) < marks[:, 2] + reading.tolerance(2, PICTURE / 3)]
    if len(marks) and not (is_outer and marks[:, 2].max() < reading.pitch / 2):
        gaps = np.hypot(*(marks[:, :2] - end).T)
        *centre, half = marks[marks[:, 2].argmax() if is_outer else gaps.argmin()] * (1, 1, 1 + PICTURE)
    else:
        outward = (end - reading.box.mean(axis=0)) / (np.ptp(reading.box, axis=0) + 1)
        half = PICTURE * reading.extent / 2
        side = np.sign(outward) * (np.abs(outward) == np.abs(outward).max())
        centre = end + (half + reading.pitch / 3) * side
    return pyramid.around(np.array([centre]), margin=half, scale=min(1, SIDE / 2 / half)).pixels
