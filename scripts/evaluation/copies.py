"""Copies of a keyed page that a person would solve in the same way."""

from dataclasses import replace

import cv2
import numpy as np
from training.capture import light
from training.dice import Dice

from evaluation.keys import Key
from mazevision.maze.graph import Pixels, Points

FINE_REACH = 8  # px; a page with finer corridors does not survive resampling
PHOTO_REACH = 18  # px; a page is printed at least this large, within PHOTO_SIDE
PHOTO_SIDE = 2000  # px


def copy_of(pixels: Pixels, key: Key, number: int, seed: int) -> tuple[Pixels, Key]:
    """Return copy 0, the page itself; or a blocked, shaken or photographed one, in turn."""
    if not number:
        return pixels, key
    if number % 3 == 1:
        return shaken(*blocked(pixels, key, [number, seed]), [number, seed])
    may_print = key.kind not in ("photo", "drawn") and not _has_fine_corridors(key)
    return (photographed if may_print and number % 3 == 0 else shaken)(pixels, key, [number, seed])


def blocked(pixels: Pixels, key: Key, seed: list[int]) -> tuple[Pixels, Key]:
    """Return the page with a wall across its route, or as it was where no place for one is found."""
    if len(key.mazes) != 1 or key.mazes[0].get("or") or _has_fine_corridors(key):
        return pixels, key
    (maze,), dice = key.mazes, np.random.default_rng(seed)
    route, reach = np.array(maze["route"]), maze["reach"]
    allowed = cv2.resize(key.allowed * np.uint8(255), pixels.shape[1::-1], interpolation=cv2.INTER_AREA) > 250

    def at(image: Pixels, points: Points) -> Pixels:
        return image[tuple(np.clip(points, 0, np.subtract(key.size, 1)).round().astype(int).T[::-1])]

    for step in dice.permutation(len(route) - 1)[:40]:
        along = route[step + 1] - route[step]
        place, across = route[step] + along * dice.random(), along[::-1] * (1, -1) / (np.hypot(*along) + 1e-9)
        rays = [place + side * across * np.arange(0.7 * reach)[:, None] for side in (1, -1)]
        if np.hypot(*(route[[0, -1]] - place).T).min() < 1.5 * reach or any(
            at(allowed, ray).all() for ray in rays
        ):
            continue
        rays = [ray[: at(allowed, ray).argmin() + 1] for ray in rays]
        colours = np.concatenate([at(pixels, ray) for ray in rays]).reshape(sum(map(len, rays)), -1)
        strength = np.abs(colours - colours[0].astype(float)).max(axis=1)
        tips = [ray[-1].round().astype(int) for ray in rays]
        pieces = cv2.connectedComponents(cv2.line(allowed.astype(np.uint8), *tips, 0, 3), connectivity=4)[1]
        first, last = at(pieces, route[[1, -2]])
        if first and last and first != last and strength.max() > 60:
            width = max(1, np.count_nonzero(strength > strength.max() / 2) * 2 // 3)
            pixels = cv2.line(pixels.copy(), *tips, colours[strength.argmax()].tolist(), width, cv2.LINE_AA)
            return pixels, replace(key, mazes=[maze | {"sealed": True}])
    return pixels, key


def _has_fine_corridors(key: Key) -> bool:
    return any(maze["reach"] < FINE_REACH for maze in key.mazes)


def _runs_diagonally(maze: dict) -> bool:
    """Return whether the route runs corner to corner, as an unmarked one would, so must not be turned."""
    across, down = np.subtract(maze["route"][-1], maze["route"][0])
    return across * down > 0.3 * (across**2 + down**2)


def shaken(pixels: Pixels, key: Key, seed: list[int]) -> tuple[Pixels, Key]:
    """Return the page at another size, perhaps turned, and saved again."""
    dice = np.random.default_rng(seed)
    is_fine = _has_fine_corridors(key)
    zoom = 2 if is_fine else dice.uniform(0.75, 1.35)
    pixels = cv2.resize(
        pixels, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_NEAREST if is_fine else cv2.INTER_AREA
    )
    size = np.array(pixels.shape[1::-1])
    key = key.moved(lambda points: (points + 0.5) * size / key.size - 0.5, size, key.allowed)
    turns = dice.choice([0, 0, 1, 2, 3])
    for _ in range(turns // 2 * 2 if any(map(_runs_diagonally, key.mazes)) else turns):
        pixels = np.ascontiguousarray(np.rot90(pixels))
        key = key.moved(
            lambda points, width=key.size[0]: points[:, ::-1] * (1, -1) + (0, width - 1),
            pixels.shape[1::-1],
            np.rot90(key.allowed),
        )
    return pixels if is_fine else _through_jpeg(pixels), key


def photographed(pixels: Pixels, key: Key, seed: list[int]) -> tuple[Pixels, Key]:
    """Return the page on a sheet of paper on a table, askew and unevenly lit."""
    dice, size = Dice(str(seed)), np.array(key.size)
    reach = min((maze["reach"] for maze in key.mazes), default=PHOTO_REACH)
    zoom = min(max(1, PHOTO_REACH / reach), PHOTO_SIDE / size.max())
    margin = round(dice.uniform(0.03, 0.12) * size.max())
    sheet = cv2.copyMakeBorder(pixels, *[margin] * 4, cv2.BORDER_CONSTANT, value=(255, 255, 255))
    sheet = sheet if sheet.ndim == 3 else cv2.cvtColor(sheet, cv2.COLOR_GRAY2BGR)
    corners = np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * (size + 2 * margin)
    turn = cv2.getRotationMatrix2D((0, 0), dice.uniform(-15, 15), zoom)[:, :2]
    seen = (corners + dice.arrays.uniform(-0.06, 0.06, (4, 2)) * size) @ turn.T
    seen -= seen.min(axis=0)
    frame = seen.max(axis=0).astype(int).tolist()
    camera = cv2.getPerspectiveTransform(corners.astype(np.float32), seen.astype(np.float32))
    photo = cv2.warpPerspective(sheet, camera, frame, borderValue=dice.colour((0, 0.6), (0.2, 0.7)).tolist())
    photo = cv2.GaussianBlur(light(dice, photo, 0.5)[0], (0, 0), 0.6)
    photo = cv2.convertScaleAbs(photo + 2 * dice.arrays.standard_normal((*frame[::-1], 1), np.float32))

    from_page = camera @ [[1, 0, margin], [0, 1, margin], [0, 0, 1]]
    x, y = size / key.allowed.shape[::-1]
    from_key = from_page @ [[x, 0, (x - 1) / 2], [0, y, (y - 1) / 2], [0, 0, 1]]
    doubled = np.array([[2, 0, 0.5], [0, 2, 0.5], [0, 0, 1]]) @ from_key  # or thin walls would be lost
    allowed = cv2.warpPerspective(key.allowed * np.uint8(255), doubled, [2 * side for side in frame]) > 127
    key = key.moved(lambda points: cv2.perspectiveTransform(points[None], from_page)[0], frame, allowed)
    return _through_jpeg(photo), key


def _through_jpeg(pixels: Pixels) -> Pixels:
    return cv2.imdecode(cv2.imencode(".jpg", pixels, [cv2.IMWRITE_JPEG_QUALITY, 88])[1], cv2.IMREAD_UNCHANGED)
