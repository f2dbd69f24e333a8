"""Running the package's ONNX networks."""

import threading
from functools import cache
from importlib.resources import files

import cv2
import numpy as np

from mazevision.page import Pixels

_running = threading.Lock()  # a cv2.dnn network holds its input and buffers between calls


def run(name: str, inputs: Pixels) -> Pixels:
    with _running:
        network = _network(name)
        network.setInput(inputs)
        return np.array(network.forward())


@cache
def _network(name: str) -> cv2.dnn.Net:
    # From bytes, because OpenCV cannot open every path that Python can.
    weights = files("mazevision.vision").joinpath(name).read_bytes()
    return cv2.dnn.readNetFromONNX(np.frombuffer(weights, np.uint8))
