"""Small operations on pictures and masks."""

import cv2
import numpy as np

from mazevision.maze.graph import Mask, Nodes, Pixels, Points
from mazevision.vision.view import disc, halve, square

DENOISE = 0.8  # pixels of blur, against a camera's noise


def to_grey(pixels: Pixels) -> Pixels:
    return pixels if pixels.ndim == 2 else cv2.cvtColor(pixels, cv2.COLOR_BGR2GRAY)


def channel_max(pixels: Pixels) -> Pixels:
    return pixels if pixels.ndim == 2 else np.maximum.reduce(cv2.split(pixels))


def colours_under(pixels: Pixels, mask: Mask, every: int = 1) -> Pixels:
    """Return the colours of the mask's pixels, or of one in so many, as rows. Plain indexing is slow."""
    return np.asarray(pixels.reshape(mask.size, -1).take(np.flatnonzero(mask)[::every], axis=0))


def blur(pixels: Pixels, sigma: float = DENOISE) -> Pixels:
    return cv2.GaussianBlur(pixels, (0, 0), sigma)


def resample(
    pixels: Pixels, origin: Points, step: Points, size: tuple[int, int], border: int = cv2.BORDER_REPLICATE
) -> Pixels:
    """Return the part of the picture that begins at `origin`, with one pixel for each `step` of its own."""
    while step.min() >= 2:
        pixels, origin, step = halve(pixels), origin / 2, step / 2
    matrix = np.column_stack([np.diag(step), origin + step / 2 - 0.5])
    return cv2.warpAffine(pixels, matrix, size, None, cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP, border)


def dilate(mask: Mask, radius: float) -> Mask:
    kernel = disc(radius) if 0.5 < radius < 4 else square(radius)  # a wide square is much faster than a disc
    return np.asarray(cv2.dilate(mask.view(np.uint8), kernel)).view(bool)


def label_blobs(mask: Mask, connectivity: int = 8) -> Nodes:
    """Return for each pixel the number of its connected component of the mask, or 0 off the mask."""
    return np.asarray(cv2.connectedComponents(mask.view(np.uint8), connectivity=connectivity)[1], np.int32)
