"""A small U-Net that tells a maze's walls, extent, end marks and pitch from the rest of a page.

`scripts/training` makes the weights from generated pages; `docs/network.md` describes both.
"""

from dataclasses import dataclass

import cv2
import numpy as np

from mazevision.page import Pixels
from mazevision.vision.weights import run

STRIDE = 32  # px; of the coarsest level, so the input's sides must be multiples of it
TYPICAL_PITCH = 12.0  # px; the network gives the logarithm of the pitch over this
CONTRAST_WINDOW = (25, 25)  # px; about two corridors
CONTRAST_FLOOR = 0.04  # of the -1..1 range; keeps paper grain from being stretched into ink


@dataclass(frozen=True, eq=False)
class Labels:
    """Float32 maps, each the size of the picture."""

    wall: Pixels  # 0..1; the ink of a maze's walls, of any colour, and at least about 2 px wide
    inside: Pixels  # 0..1; within a maze's outline, which runs straight across each opening
    mark: Pixels  # 0..1; a filled blob over each arrow, dot, word or token that marks an end
    pitch: Pixels  # px between the centre lines of neighbouring walls; meaningful where inside


def label(pixels: Pixels) -> Labels:
    """Label a uint8 grey or BGR picture of any size. Walls are read best at a pitch of 8 to 18 px."""
    height, width = pixels.shape[:2]
    padded = np.zeros((1, 4, height + -height % STRIDE, width + -width % STRIDE), np.float32)
    padded[0, :, :height, :width] = features(pixels)
    halved = run("network.onnx", padded)[0]

    # The output is half size: four channels hold each 2 x 2 block of walls, and the other maps are smooth.
    wall = np.empty(padded.shape[2:], np.float32)
    wall[::2, ::2], wall[::2, 1::2], wall[1::2, ::2], wall[1::2, 1::2] = _sigmoid(halved[:4])
    inside, mark, pitch = (
        cv2.resize(plane, None, fx=2, fy=2, interpolation=cv2.INTER_LINEAR)
        for plane in (_sigmoid(halved[4]), _sigmoid(halved[5]), TYPICAL_PITCH * np.exp(halved[6].clip(-3, 3)))
    )
    return Labels(*(np.ascontiguousarray(plane[:height, :width]) for plane in (wall, inside, mark, pitch)))


def features(pixels: Pixels) -> Pixels:
    """The network's input, 4 x height x width: blue, green and red in -1..1, then local contrast."""
    planes = np.empty((4, *pixels.shape[:2]), np.float32)
    planes[:3] = pixels if pixels.ndim == 2 else pixels.transpose(2, 0, 1)
    planes[:3] *= 2 / 255
    planes[:3] -= 1
    grey = (planes[0] + planes[1] + planes[2]) / 3
    detail = grey - cv2.blur(grey, CONTRAST_WINDOW)
    planes[3] = detail / (1.5 * cv2.blur(np.abs(detail), CONTRAST_WINDOW) + CONTRAST_FLOOR)
    return planes


def _sigmoid(logits: Pixels) -> Pixels:
    chances: Pixels = 0.5 + 0.5 * np.tanh(0.5 * logits)
    return chances
