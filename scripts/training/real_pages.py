"""Real pages with labelled walls, seen anew each time.

Beside PAGE and its key stands PAGE.labels.png, a palette picture: 0 outside, 1 floor, 2 wall, 3 unknown.
"""

import json
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
from evaluation.keys import is_held_out, keyed_pages, sources_of
from PIL import Image
from skimage.morphology import skeletonize

from mazevision.formats.source import identify
from training import capture
from training.barriers import draw_barriers
from training.pages import Example, magnification, wall_weights
from training.sheet import Sheet, grown

ZOOM = 2  # sheet pixels to a seen pixel
KEPT_PITCH = 48  # px; no page is shown finer than half of this
LARGEST = 420  # seen px a side
OVERVIEWS = 0.25  # of the views, which show the whole page
BLOCKED = 0.5  # of the close-ups


@dataclass(frozen=True)
class RealPage:
    pixels: np.ndarray
    planes: np.ndarray  # uint8: wall, the walls' middle lines, inside and unknown
    pitch: float
    kind: str


def load(folder):
    """Return the labelled pages and the pages with no maze, less those whose source is held out."""
    sources, pages = sources_of(folder), []
    for path in keyed_pages(folder):
        key, labelled = json.loads(Path(f"{path}.key.json").read_text()), Path(f"{path}.labels.png")
        if is_held_out(sources.get(path.name, path.name)) or (key["mazes"] and not labelled.exists()):
            continue
        pixels = identify(path).read_page().pixels
        labels = np.array(Image.open(labelled)) if key["mazes"] else np.zeros(pixels.shape[:2], np.uint8)
        pitch = key["pitch"] * labels.shape[1] / key["size"][0] if key["mazes"] else max(labels.shape) / 30
        shrink = min(1, KEPT_PITCH / pitch)
        size = np.round(np.array(labels.shape[::-1]) * shrink).astype(int)
        planes = np.dstack(
            [labels == 2, skeletonize(labels == 2), (labels == 1) | (labels == 2), labels == 3]
        )
        pixels = pixels if pixels.ndim == 3 else cv2.cvtColor(pixels, cv2.COLOR_GRAY2BGR)
        pixels, planes = (_resized(each, size) for each in (pixels, planes * np.uint8(255)))
        pages.append(RealPage(pixels, planes, pitch * shrink, key["kind"]))
    return pages


def _resized(image, size):
    return cv2.resize(
        image, size, interpolation=cv2.INTER_AREA if size[0] < image.shape[1] else cv2.INTER_LINEAR
    )


def view_of(dice, page):
    """Return the page, or a part of its maze, at a scale that the product uses, and perhaps blocked."""
    size = np.array(page.pixels.shape[1::-1])
    low, high = np.zeros(2), size.astype(float)
    left, top, width, height = cv2.boundingRect(np.ascontiguousarray(page.planes[..., 2]))
    if is_overview := dice.chance(OVERVIEWS) or not width:
        scale = dice.uniform(280, LARGEST) / size.max()
    else:
        scale = min(
            max(dice.scale(8.5, 18) / page.pitch, dice.uniform(200, 340) / max(width, height)),
            40 / page.pitch,
        )
        margin = dice.uniform(0.02, 0.2) * max(width, height) + page.pitch
        low, high = (
            np.maximum(np.subtract((left, top), margin), 0),
            np.minimum(np.add((left + width, top + height), margin), size),
        )
        span = np.minimum(high - low, dice.uniform(0.7, 1) * LARGEST / scale)
        low = low + (high - low - span) * dice.choices([0, 1, dice.random()], k=2)
        high = low + span
    box = np.s_[int(low[1]) : int(high[1]), int(low[0]) : int(high[0])]
    sheet_size = np.maximum((high - low) * scale * ZOOM * (dice.scale(0.9, 1.1), 1), 48).astype(int)
    sheet = Sheet(sheet_size, np.median(page.pixels[::9, 0], axis=0), ZOOM)
    sheet.pixels = _resized(page.pixels[box], sheet_size)
    wall, middles, inside, unknown = cv2.split(_resized(page.planes[box], sheet_size))
    sheet.wall = (wall > 127) * np.uint8(255) | grown((middles > 12) * np.uint8(255), 1.5 * ZOOM)
    sheet.inside = (inside > 127) * np.uint8(255) | sheet.wall
    sheet.mark = (unknown > 127) * np.uint8(255)  # marks are not labelled, so their plane is free
    pitch = page.pitch * scale
    if pitch > 6 and not is_overview and dice.chance(BLOCKED):
        draw_barriers(dice, sheet, pitch * ZOOM)
    medium = dice.pick(download=7, scan=1.5, photo=1.5 * (page.kind not in ("photo", "drawn")))
    corners = np.zeros(2), sheet.size.astype(float)
    pixels, truth, homography = capture.view(
        dice, sheet, corners, np.zeros((2, 2)), medium=medium, table=False
    )
    if medium == "photo":
        pixels = capture.light(dice, pixels, 0.3)[0]
    if dice.chance(0.4):
        pixels = capture.degrade(dice, pixels, pitch, 0.25, medium=medium)
    pitches = pitch * ZOOM * magnification(homography, pixels.shape)
    bars = cv2.perspectiveTransform(np.array([sheet.ends]), homography)[0] if sheet.ends else np.empty((0, 2))
    known, truth[..., 2] = ~truth[..., 2], 0
    truth = np.dstack([truth, wall_weights(truth, pitches, bars) * (known > 127), known])
    none = np.empty((0, 2))
    return Example(pixels, truth, pitches.astype(np.float16), bars, np.empty((0, 6)), none, none, "real")
