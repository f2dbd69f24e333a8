"""How much darker than the paper round it each pixel is."""

import cv2
import numpy as np

from mazevision.maze.graph import Pixels
from mazevision.vision.view import quantile, square

FAINTEST_INK = 24  # of 255; paper grain and JPEG ripples stay under it
WHITE = 245
DARK_PAGE = 110  # mean level under which the ink may be lighter than the paper
DIMMEST_PAPER = 60
PAPER_SAMPLES = 4  # per reach: enough to follow a shadow's edge


def is_dark(pixels: Pixels) -> bool:
    """Return whether the picture is so dark that its ink may be lighter than its paper."""
    return bool(np.mean(pixels[::8, ::8]) < DARK_PAGE)


def is_flat(light: Pixels) -> bool:
    """Return whether two narrow bands of levels hold most of the picture, as they never do in a photo."""
    bands = np.bincount(light[::5, ::5].ravel() // 8)
    return bool(np.sort(bands)[-2:].sum() > 0.75 * bands.sum())


def lightness(pixels: Pixels, *, inverted: bool = False) -> Pixels:
    """Return each pixel's darkest channel, in which pale and coloured walls show best."""
    light, *others = cv2.split(cv2.bitwise_not(pixels) if inverted else pixels)
    for channel in others:
        cv2.min(light, channel, light)
    return light


def darkness(light: Pixels, *, reach: float, darkest_paper: int = 0) -> Pixels:
    """Return a map from 0, paper, to 255, black ink. A dark area over twice `reach` wide is shaded paper."""
    step = int(np.clip(reach / PAPER_SAMPLES, 1, 5)) | 1
    block = square(step // 2)
    brightest = np.ascontiguousarray(cv2.dilate(light, block)[step // 2 :: step, step // 2 :: step])
    if not brightest.size:
        return cv2.bitwise_not(light)
    paper = cv2.morphologyEx(brightest, cv2.MORPH_CLOSE, square(max(2, reach / step)))
    is_shaded = (paper >= darkest_paper) & (paper < WHITE)
    if not cv2.erode(is_shaded.view(np.uint8), square(1)).any():  # what is narrower is a solid's blurred edge
        return cv2.bitwise_not(light)
    paper = cv2.resize(cv2.copyMakeBorder(paper, 0, 1, 0, 1, cv2.BORDER_REPLICATE), None, fx=step, fy=step)
    paper = cv2.erode(np.maximum(paper[: light.shape[0], : light.shape[1]], darkest_paper), block)
    # In the dark, noise is as strong as ink, so the ratio is damped there.
    return cv2.divide(cv2.subtract(paper, light), np.maximum(paper, DIMMEST_PAPER), scale=255)


def stretch_contrast(dark: Pixels, within: Pixels | None = None) -> Pixels:
    """Return a darkness map rescaled so that typical paper is 0 and typical ink 255, as found in a mask."""
    values = dark[::3, ::3].ravel() if within is None else dark[::3, ::3][within[::3, ::3] > 0]
    if not len(values):
        return np.zeros_like(dark)
    split, _ = cv2.threshold(values, 0, 255, cv2.THRESH_OTSU)
    ink, paper = values[values > split], values[values <= split]
    low = float(quantile(paper)) if len(paper) else 0.0
    high = max(float(quantile(ink)) if len(ink) else 255.0, low + FAINTEST_INK)
    return cv2.LUT(dark, np.clip((np.arange(256) - low) * 255 / (high - low), 0, 255).astype(np.uint8))
