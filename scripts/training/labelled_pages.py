"""Real and painted pages with their labels, seen anew each time.

Beside a real PAGE and its key stands PAGE.labels.png, a palette picture:
0 outside, 1 floor, 2 wall, 3 unknown.
"""

import json
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
from PIL import Image
from skimage.morphology import skeletonize
from styles.labels import wall_and_inside
from styles.painting import Painting

from mazevision.formats.source import identify
from mazevision.maze.graph import Pixels, Points
from training import capture, route_ends
from training.barriers import draw_barriers
from training.dice import Dice
from training.pages import Example, magnification, wall_weights
from training.redressing import redress
from training.sheet import Sheet, contrast, grown, mixed

ZOOM = 2  # sheet pixels to a seen pixel
KEPT_PITCH = 48  # px; no page is shown finer than half of this
LARGEST = 420  # seen px a side
OVERVIEWS = 0.25  # of the views, which show the whole page
FRAMED = 0.25  # of the views of mazes that have openings
REINKED = 0.25  # of the views of pages in black and white
TIGHT = 0.12  # of the close-ups: the picture's edge lies on the outer wall
BLOCKED = 0.4  # of the close-ups
GREY = 6  # of 255: the mean spread of the channels, on a page with next to no colour


@dataclass(frozen=True)
class LabelledPage:
    pixels: Pixels
    planes: Pixels  # uint8: wall, inside, mark and unknown
    pitch: float
    ends: Points  # rows of x and y, as shares of the page, and the lean: 1 for a start and -1 for a finish
    kind: str
    doors: Points | None = None  # likewise; None where neither openings nor marks are labelled


def real_page(path: Path) -> LabelledPage | None:
    """Return the page, or None if it has a maze with no labels."""
    key, labelled = json.loads(Path(f"{path}.key.json").read_text()), Path(f"{path}.labels.png")
    if key["mazes"] and not labelled.exists():
        return None
    pixels = identify(path).read_page().pixels
    labels = np.array(Image.open(labelled)) if key["mazes"] else np.zeros(pixels.shape[:2], np.uint8)
    pitch = key["pitch"] * labels.shape[1] / key["size"][0] if key["mazes"] else max(labels.shape) / 30
    shrink = min(1, KEPT_PITCH / pitch)
    size = np.round(np.array(labels.shape[::-1]) * shrink).astype(int)
    planes = np.dstack([labels == 2, (labels == 1) | (labels == 2), np.zeros_like(labels), labels == 3])
    pixels = pixels if pixels.ndim == 3 else cv2.cvtColor(pixels, cv2.COLOR_GRAY2BGR)
    pixels, planes = (_resized(each, size) for each in (pixels, planes * np.uint8(255)))
    ends = [
        (*np.add(option["route"][at], 0.5) / key["size"], lean * key.get("directed", False))
        for maze in key["mazes"]
        for option in (maze, *maze.get("or", []))
        for at, lean in ((0, 1), (-1, -1))
    ]
    return LabelledPage(pixels, planes, pitch * shrink, np.reshape(ends, (-1, 3)), key["kind"])


def painted_page(painting: Painting) -> LabelledPage:
    """Return the painting, with a door wherever its floor meets the paper outside."""
    wall, inside = wall_and_inside(painting)
    gaps = inside & ~wall & ~cv2.erode(inside, None)
    _, _, stats, middles = cv2.connectedComponentsWithStats(gaps)
    doors = middles[1:][stats[1:, 2:4].max(axis=1) > painting.pitch / 5]
    places = np.add([painting.start, painting.finish], 0.5) / painting.size
    ends = np.column_stack([places, np.array([1, -1]) * painting.is_directed])
    planes = cv2.merge([wall, inside, painting.mark, painting.blank()])
    return LabelledPage(painting.pixels, planes, painting.pitch, ends, "painted", doors / painting.size)


def _resized(image: Pixels, size: Points) -> Pixels:
    return cv2.resize(
        image, size, interpolation=cv2.INTER_AREA if size[0] < image.shape[1] else cv2.INTER_LINEAR
    )


def _draw_frame(dice: Dice, sheet: Sheet, pitch: float) -> None:
    """Draw a frame in the walls' ink, so near to the maze that the paper between looks like a corridor."""
    left, top, width, height = cv2.boundingRect(sheet.inside)
    gaps = pitch * dice.uniform(0.5, 1.6) * dice.arrays.uniform(0.85, 1.15, (2, 2))
    low, high = (
        np.maximum((left, top) - gaps[0], 0),
        np.minimum((left + width, top + height) + gaps[1], sheet.size - 1),
    )
    line = cv2.rectangle(
        sheet.blank(), low.astype(int), high.astype(int), 255, round(pitch * dice.scale(0.04, 0.25)) + 1
    )
    ink = np.array(cv2.mean(sheet.pixels, cv2.erode(sheet.wall, None))[:3])
    sheet.paint(line & ~sheet.inside & ~sheet.mark, dice.choice([ink, dice.dark()]))


def _reink(dice: Dice, sheet: Sheet) -> None:
    """Print the page in any ink on any paper, so that the shapes alone tell floor from wall."""
    ink, paper = dice.colour((0, 1), (0, 1)), dice.colour((0, 0.8), (0, 1))
    if contrast(ink, paper) > 0.25:
        sheet.pixels = mixed(cv2.cvtColor(sheet.pixels, cv2.COLOR_BGR2GRAY) / np.float32(255), ink, paper)
        sheet.paper = ink + (paper - ink) * sheet.paper.mean() / 255


def view_of(dice: Dice, page: LabelledPage, *, is_redressed: bool = False) -> Example:
    """Return the page, or a part of its maze, at a scale that the product uses, and perhaps blocked."""
    size = np.array(page.pixels.shape[1::-1])
    low, high = np.zeros(2), size.astype(float)
    left, top, width, height = cv2.boundingRect(np.ascontiguousarray(page.planes[..., 1]))
    if is_overview := dice.chance(OVERVIEWS) or not width:
        scale = dice.uniform(280, LARGEST) / size.max()
    else:
        scale = min(
            max(dice.scale(8.5, 18) / page.pitch, dice.uniform(200, 340) / max(width, height)),
            40 / page.pitch,
        )
        margin = dice.uniform(0.02, 0.2) * max(width, height) + page.pitch
        if page.doors is None and dice.chance(TIGHT):  # a painted page would lose its marks
            margin = page.pitch * dice.arrays.uniform(-0.08, 0.15, 2)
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
    wall, inside, sheet.mark, unknown = cv2.split(_resized(page.planes[box], sheet_size))
    middles = skeletonize(wall > 40)  # so that a hairline is labelled wide enough to be seen
    sheet.wall = (wall > 127) * np.uint8(255) | grown(middles * np.uint8(255), 1.5 * ZOOM)
    sheet.inside = (inside > 127) * np.uint8(255) | sheet.wall
    sheet.tunnel = (unknown > 127) * np.uint8(255)  # these pages have no bridges, so that plane is free
    pitch = page.pitch * scale

    def on_sheet(shares: Points) -> Points:
        return (shares * size - low.astype(int)) / (high.astype(int) - low.astype(int)) * sheet_size

    if pitch > 6 and not is_overview and dice.chance(BLOCKED):
        draw_barriers(dice, sheet, pitch * ZOOM)
    is_open = page.kind in ("grid", "shape") if page.doors is None else len(page.doors) > 1
    if is_redressed:
        redress(dice, sheet, on_sheet(page.ends[:, :2]), pitch * ZOOM)
    elif is_open and width and dice.chance(FRAMED):
        _draw_frame(dice, sheet, pitch * ZOOM)
    if np.ptp(sheet.pixels[::5, ::5], axis=2).mean() < GREY and dice.chance(REINKED):
        _reink(dice, sheet)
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

    def seen(points: Points) -> Points:
        return cv2.perspectiveTransform(points[None], homography)[0] if len(points) else np.empty((0, 2))

    places, spread = seen(on_sheet(page.ends[:, :2])), route_ends.spread_of(float(pitches.mean()))
    ends = [(*place, spread, 1, lean, 0) for place, lean in zip(places, page.ends[:, 2], strict=True)]
    costly = np.vstack([seen(np.array(sheet.ends)), places])
    known, truth[..., 3] = ~truth[..., 3], 0
    truth = np.dstack([truth, wall_weights(truth, pitches, costly) * (known > 127), known])
    doors = None if page.doors is None else seen(on_sheet(page.doors))
    return Example(pixels, truth, pitches, np.reshape(ends, (-1, 6)), doors, page.kind)
