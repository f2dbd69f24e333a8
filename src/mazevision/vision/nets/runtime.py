"""Running the package's ONNX networks."""

import os
import threading
from functools import cache
from pathlib import Path

import cv2
import numpy as np

from mazevision.maze.graph import Pixels

_running = threading.Lock()  # a cv2.dnn network holds its input and buffers between calls
if hasattr(os, "register_at_fork"):  # a child forked in mid-run would wait for the lock for ever
    os.register_at_fork(
        before=_running.acquire, after_in_parent=_running.release, after_in_child=_running.release
    )


def run(name: str, inputs: dict[str, Pixels], outputs: tuple[str, ...]) -> list[Pixels]:
    """Return the named outputs of the ONNX network in this file of the package."""
    with _running:
        network = _load_network(name)
        for input_name, planes in inputs.items():
            network.setInput(planes, input_name)
        return [np.array(output) for output in network.forward(outputs)]


@cache
def _load_network(name: str) -> cv2.dnn.Net:
    # From bytes, because OpenCV cannot open every path that Python can.
    weights = Path(__file__).with_name(name).read_bytes()
    return cv2.dnn.readNetFromONNX(np.frombuffer(weights, np.uint8))
