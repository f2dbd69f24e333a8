"""A known page as a scanner or a phone gives it."""

import cv2
import numpy as np

from known_pages.sheet import KnownPage


def scanned(page, degrees, seed=0):
    height, width = page.pixels.shape[:2]
    side = round(1.05 * np.hypot(width, height)) if abs(degrees) > 10 else None
    size = (side or round(1.1 * width), side or round(1.1 * height))
    turn = cv2.getRotationMatrix2D((width / 2, height / 2), degrees, 1)
    turn[:, 2] += (np.array(size) - (width, height)) / 2
    pixels = cv2.warpAffine(page.pixels, turn, size, borderValue=(240, 240, 240))
    plans = [plan.moved(lambda points: points @ turn[:, :2].T + turn[:, 2]) for plan in page.plans]
    return KnownPage(_developed(pixels * 0.85 + 25, np.random.default_rng(seed)), plans)


def photographed(page, seed, *, tilt=0.1, degrees=10, curl=0.012):
    """On a wooden table, in perspective, curled, and under a hard shadow."""
    dice = np.random.default_rng(seed)
    sheet = np.array(page.pixels.shape[1::-1])
    size = (1.35 * sheet).astype(int).tolist()
    corners = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], np.float32) * sheet
    seen = corners + sheet * (
        dice.uniform(-0.03, 0.03, (4, 2)) + tilt * np.array([(1, 1), (-1, 1), (0, 0), (0, 0)])
    )
    turn = cv2.getRotationMatrix2D((sheet / 2).tolist(), degrees, 1)
    seen = seen @ turn[:, :2].T + turn[:, 2] + 0.175 * sheet
    forward = cv2.getPerspectiveTransform(corners.astype(np.float32), seen.astype(np.float32))

    def bend(points):  # along y only, so that it is its own inverse but for the sign
        return (curl * sheet[0] * np.sin(points[..., :1] * (4.5 / sheet[0])) * (0, 1)).astype(np.float32)

    def move(points):
        return cv2.perspectiveTransform((points - bend(points)).reshape(1, -1, 2), forward).reshape(
            points.shape
        )

    places = np.dstack(np.meshgrid(*(np.arange(side, dtype=np.float32) for side in size)))
    source = cv2.perspectiveTransform(places, np.linalg.inv(forward))
    grain = cv2.resize(dice.uniform(0.75, 1.1, (90, 3)), size, interpolation=cv2.INTER_CUBIC)
    table = (grain[..., None] * (150, 100, 62)).astype(np.uint8)
    pixels = cv2.remap(
        page.pixels, source + bend(source), None, cv2.INTER_LINEAR, table, cv2.BORDER_TRANSPARENT
    )
    soft, hard = (cv2.resize(dice.random((3, 3)), size, interpolation=cv2.INTER_CUBIC) for _ in range(2))
    light = (1 - 0.25 * soft) * (1 - 0.35 * cv2.blur((hard > 0.62).astype(np.float32), (25, 25)))
    lit = (pixels * np.float32(0.82) + 30) * light[..., None].astype(np.float32) * np.float32((1, 0.97, 0.9))
    return KnownPage(_developed(lit, dice), [plan.moved(move) for plan in page.plans])


def _developed(light, dice):
    """With a lens's blur, a sensor's noise and JPEG's ripples."""
    noisy = cv2.GaussianBlur(light, (0, 0), 0.7) + 3 * dice.standard_normal((*light.shape[:2], 1), np.float32)
    _, data = cv2.imencode(".jpg", noisy.clip(0, 255).astype(np.uint8), [cv2.IMWRITE_JPEG_QUALITY, 80])
    return cv2.imdecode(data, cv2.IMREAD_COLOR)
