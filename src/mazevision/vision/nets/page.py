"""A small U-Net that tells a maze's walls, extent, marks, ends and bridges from the rest of a page."""

from dataclasses import dataclass

import cv2
import numpy as np

from mazevision.maze.graph import Floats, Pixels
from mazevision.vision.nets.context import CELL, CHANNELS, Context
from mazevision.vision.nets.runtime import run
from mazevision.vision.view import View

STRIDE = 32  # px; of the coarsest level, so the input's sides must be multiples of it
TYPICAL_PITCH = 12.0  # px; the network gives the logarithm of the pitch over this
CONTRAST_WINDOW = (25, 25)  # px; about two corridors
CONTRAST_FLOOR = 0.04  # of the -1..1 range; keeps paper grain from being stretched into ink
TILE = 768  # pixels a side that the network takes at once, at about 150 bytes each
OVERLAP = 32  # pixels either side of a seam
COARSE = 4  # the smooth maps are kept this much smaller


@dataclass(frozen=True, eq=False)
class Maps:
    """Each is uint8 and of the picture's size, where 255 is certain, unless it says otherwise."""

    wall: Pixels  # the ink of a maze's walls, of any colour, and at least about 2 px wide
    inside: Pixels  # within a maze's outline, which runs straight across each opening
    mark: Pixels  # a filled blob over each arrow, dot, word or token that may mark an end
    crossing: Pixels  # a line along each corridor where it passes under another
    pitch: Pixels  # coarse, float: pixels between the centre lines of neighbouring walls, where inside
    peaks: Pixels  # coarse, float, three planes: a peak at each opening, start and finish


def predict_maps(view: View, context: Context | None = None, *, mirrored_too: bool = False) -> Maps:
    """Return the network's maps of a view. Walls are read best at a pitch of 8 to 18 px.

    The network errs in other places on the mirror image, so the mean of the two is better, at twice the cost.
    """
    width, height = view.size
    fine = np.empty((4, height, width), np.uint8)
    coarse = np.empty(fine[:, ::COARSE, ::COARSE].shape, np.float32)
    wholes: list[Pixels] = [fine, coarse]
    for top, bottom in _tile_spans(height):
        for left, right in _tile_spans(width):
            y, x = max(0, top - OVERLAP), max(0, left - OVERLAP)
            tile = view.crop((x, y, right + OVERLAP, bottom + OVERLAP))
            parts = _predict_tile(tile, context, mirrored_too=mirrored_too)
            for whole, planes, step in zip(wholes, parts, (1, COARSE), strict=True):
                core = whole[:, top // step : -(-bottom // step), left // step : -(-right // step)]
                for target, plane in zip(core, planes, strict=True):
                    own = plane[(top - y) // step :, (left - x) // step :]
                    target[:] = own[: core.shape[1], : core.shape[2]]
    wall, inside, mark, crossing = fine
    return Maps(wall, inside, mark, crossing, coarse[0], coarse[1:])


def _tile_spans(length: int) -> list[tuple[int, int]]:
    """Return the start and stop of each tile, where a side is cut into tiles that the network can take."""
    count = 1 if length <= TILE else -(-length // (TILE - 2 * OVERLAP))
    starts = [length * index // count // COARSE * COARSE for index in range(count)]
    return list(zip(starts, [*starts[1:], length], strict=True))


def _predict_tile(
    tile: View, context: Context | None, *, mirrored_too: bool
) -> tuple[list[Pixels], list[Pixels]]:
    """Return one tile's four fine planes and four coarse ones, in the order of `Maps`."""
    width, height = tile.size
    padded = np.zeros((1, 4, height + -height % STRIDE, width + -width % STRIDE), np.float32)
    padded[0, :, :height, :width] = features(tile.pixels)
    cells = [side // CELL for side in padded.shape[2:]]
    planes = context.planes_under(tile, *cells) if context else np.zeros((CHANNELS, *cells), np.float32)
    inputs = {"features": padded, "context": planes[None]}
    (halved,), (quartered,) = run("network.onnx", inputs, ("maps", "peaks"))
    if mirrored_too:
        inputs = {name: np.ascontiguousarray(planes.swapaxes(2, 3)) for name, planes in inputs.items()}
        (maps,), (peaks,) = run("network.onnx", inputs, ("maps", "peaks"))
        halved = (halved + maps[[0, 2, 1, 3, 4, 5, 6, 7]].swapaxes(1, 2)) / 2  # the 2 x 2 blocks turn too
        quartered = (quartered + peaks.swapaxes(1, 2)) / 2
    # Four planes of half the size hold each 2 x 2 block of walls, and the other maps are smooth.
    chances = [cv2.convertScaleAbs(_sigmoid(halved[plane]), alpha=255) for plane in (0, 1, 2, 3, 4, 5, 7)]
    wall = np.empty(padded.shape[2:], np.uint8)
    wall[::2, ::2], wall[::2, 1::2], wall[1::2, ::2], wall[1::2, 1::2] = chances[:4]
    opening, end, lean = _sigmoid(quartered[:3])
    pitch = TYPICAL_PITCH * np.exp(halved[6, ::2, ::2].clip(-3, 3))
    smooth = [cv2.resize(plane, None, fx=2, fy=2) for plane in chances[4:]]
    return [wall, *smooth], [pitch, opening, end * lean, end * (1 - lean)]


def features(pixels: Pixels) -> Pixels:
    """Return the network's input, 4 x height x width: blue, green and red in -1..1, then local contrast."""
    planes = np.empty((4, *pixels.shape[:2]), np.float32)
    planes[:3] = cv2.split(pixels)
    planes[:3] *= 2 / 255
    planes[:3] -= 1
    grey = (planes[0] + planes[1] + planes[2]) / 3
    detail = grey - cv2.blur(grey, CONTRAST_WINDOW)
    planes[3] = detail / (1.5 * cv2.blur(np.abs(detail), CONTRAST_WINDOW) + CONTRAST_FLOOR)
    return planes


def _sigmoid(logits: Floats) -> Floats:
    return np.asarray(0.5 + 0.5 * np.tanh(0.5 * logits))
