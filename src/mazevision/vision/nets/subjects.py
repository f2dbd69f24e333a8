"""A small network that tells what a picture shows: a route runs from a creature to a thing."""

import cv2
import numpy as np

from mazevision.maze.graph import Floats, Pixels
from mazevision.vision.nets.runtime import run

SUBJECTS = ("nothing", "thing", "vehicle", "creature")
LEANS = np.array([0, -1, 0.5, 1])  # how much each is a start; a creature may go to a vehicle
SIDE = 128  # pixels; the network's input


def creature_leans(crops: list[Pixels]) -> Floats:
    """Return a score for each crop: 1 for a creature, -1 for a thing, and 0 where it shows no picture."""
    (chances,) = run("subjects.onnx", {"features": np.array([input_of(crop) for crop in crops])}, ("labels",))
    return np.asarray(chances @ LEANS * (chances[:, 0] < 0.5))


def input_of(crop: Pixels) -> Pixels:
    """Return a grey or BGR crop as RGB planes of SIDE by SIDE, from 0 to 1."""
    colour = cv2.cvtColor(crop, cv2.COLOR_GRAY2RGB if crop.ndim == 2 else cv2.COLOR_BGR2RGB)
    return np.asarray(cv2.resize(colour, (SIDE, SIDE)).transpose(2, 0, 1) / np.float32(255))
