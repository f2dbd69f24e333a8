"""Make varied pages with known routes. Most come from generators that the networks never saw."""

import argparse
import random
from pathlib import Path

import cv2
import numpy as np
from known_pages import camera, kinds, puzzles
from skimage.graph import MCP_Geometric
from training.pages import make_page

from evaluation.conventions import convention, drawing
from evaluation.keys import Key, save
from evaluation.tile_maps import tile_map
from mazevision.vision.corridors.skeleton import skeleton_of

FINEST_PITCH = 6  # px; the walls of a finer page are not labelled


def route_over(floor, first, last):
    """The shortest way between the floor's pixels nearest to two points, or None."""
    places = np.argwhere(floor)
    start, end = (tuple(places[np.hypot(*(places - point[::-1]).T).argmin()]) for point in (first, last))
    clearance = cv2.distanceTransform(floor.view(np.uint8), cv2.DIST_L2, 3)
    search = MCP_Geometric(np.where(floor, 1 / (clearance + 0.1), np.inf))  # keeps to the middle
    if start == end or not np.isfinite(search.find_costs([start], [end])[0][end]):
        return None
    return [first.tolist(), *np.array(search.traceback(end))[1:-1, ::-1].tolist(), last.tolist()]


def from_training(seed):
    """A page of the training generator, or None where its labels give no route."""
    page, dice = make_page(seed), random.Random(seed)
    wall, inside = page.truth[..., 0] > 127, page.truth[..., 1] > 127
    pitch, mazes = float(np.median(page.pitch)), []
    if page.kind == "weave" or pitch < FINEST_PITCH:
        return None
    floor = cv2.morphologyEx((inside & ~wall).view(np.uint8), cv2.MORPH_OPEN, np.ones((2, 2))) > 0
    for number in np.unique(page.route_ends[:, 5]):
        ends = page.route_ends[page.route_ends[:, 5] == number]
        ends = ends[np.argsort([-chance - dice.random() / 10 for chance in ends[:, 3]])][:2]
        if len(ends) < 2 or not (route := route_over(floor, *ends[np.argsort(-ends[:, 4]), :2])):
            return None
        mazes.append({"route": route, "reach": float(max(1.3 * pitch, 3.5 * ends[:, 2].max()))})
    if len(mazes) != cv2.connectedComponents(inside.view(np.uint8))[0] - 1:
        return None
    allowed = (cv2.dilate(inside.view(np.uint8), None) > 0) & (skeleton_of(wall.view(np.uint8)) == 0)
    return page.pixels, Key(page.kind, page.pixels.shape[1::-1], mazes, allowed)


def look_alike(seed):
    """A page of the training generator that has no maze, or None."""
    made = from_training(seed)
    return made if made and not made[1].mazes else None


def from_plans(seed):
    dice = random.Random(seed)
    number = dice.getrandbits(20)
    if dice.random() < 0.08:
        pixels = drawing(number).pixels
        return pixels[..., ::-1], Key("drawing", pixels.shape[1::-1], [], np.ones((1, 1), bool))
    if dice.random() < 0.62:
        kind, page = convention(number)
    else:
        makers = puzzles.PUZZLES | {
            make.__name__: make for make in (kinds.worksheet, kinds.drawn, puzzles.several_starts)
        }
        kind = dice.choice([*makers, "weave", "trail", *["several_starts"] * 3])
        page = makers[kind](number)
    if kind not in ("drawn", "cut") and (medium := dice.random()) > 0.55:
        page = (
            camera.scanned(page, dice.uniform(-6, 6)) if medium > 0.75 else camera.photographed(page, number)
        )
    allowed, mazes = np.zeros(page.pixels.shape[:2], np.uint8), []
    for plan in page.plans:
        own = np.zeros((max(allowed.shape),) * 2, np.uint8)
        for cell in plan.cells:
            cv2.fillPoly(own, [cell.round().astype(np.int32)], 1)
        cv2.polylines(own, list(plan.walls.round().astype(np.int32)), False, 0, lineType=cv2.LINE_4)
        pitch = np.median([cv2.contourArea(cell.astype(np.float32)) for cell in plan.cells]) ** 0.5
        if kind in ("weave", "trail", "sealed") or not (route := route_over(own > 0, *plan.ends)):
            route = np.vstack([plan.ends[0], plan.route, plan.ends[1]]).tolist()
        mazes.append({"route": route, "reach": 1.3 * float(pitch), "sealed": kind == "sealed"})
        allowed |= own[: allowed.shape[0], : allowed.shape[1]]
    if kind == "several_starts":
        mazes = [mazes[0] | {"or": mazes[1:]}]
    return page.pixels[..., ::-1], Key(kind, allowed.shape[::-1], mazes, allowed > 0)


MAKERS = (
    from_plans, from_training, from_plans, from_training, tile_map,
    from_training, from_plans, look_alike, from_plans, tile_map,
)  # fmt: skip


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--count", type=int, default=900)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    for number in range(options.count):
        make = MAKERS[number % len(MAKERS)]
        tries = (make(f"evaluation {options.seed} {number} {turn}") for turn in range(999))
        pixels, key = next(filter(None, tries))
        save(options.folder / f"{number:04}-{key.kind.replace(' ', '-')}.png", pixels, key)


if __name__ == "__main__":
    main()
