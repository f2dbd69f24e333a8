"""Paint a batch's pages with their keys, for scoring; or a contact sheet of them with their labels."""

import argparse
import time
from itertools import pairwise
from pathlib import Path

import cv2
import numpy as np
from evaluation.keys import Key, save
from evaluation.pages import route_over
from training.dice import Dice

from mazevision.vision.corridors.skeleton import skeleton_of
from styles import painted, painters
from styles.labels import wall_and_inside
from styles.painting import Mask, Painting

THUMBNAIL, ACROSS = 330, 6  # px a side, and thumbnails to a row


def key_of(name: str, painting: Painting) -> Key:
    """Return the painting's answer key. It is a ValueError if its labels give no route."""
    wall, inside = wall_and_inside(painting)
    floor, ends = (inside & ~wall) > 0, np.array([painting.start, painting.finish], float)
    if not (route := np.vstack(painting.route).tolist() if painting.route else route_over(floor, *ends)):
        raise ValueError(f"{name}: the floor does not join the start and the finish")
    if not painting.route and np.hypot(*(ends - (route[1], route[-2])).T).max() > painting.pitch / 3:
        raise ValueError(f"{name}: an end lies off the floor")
    allowed = (cv2.dilate(inside, None) > 0) & (skeleton_of(wall // 255) == 0)
    jumps = [(before[-1], after[0]) for before, after in pairwise(painting.route)]
    allowed |= painting.lines(jumps, 2 * painting.pitch) > 0
    maze = {"route": route, "reach": 1.3 * float(painting.pitch)}
    return Key(name, painting.pixels.shape[1::-1], [maze], allowed, bool(painting.is_directed))


def thumbnails(painting: Painting, key: Key) -> list[Mask]:
    """Return the page, and its labels: floor green, wall black, marks blue, and the route from a red dot."""
    wall, inside = wall_and_inside(painting)
    labels = np.full_like(painting.pixels, 255)
    labels[inside > 0], labels[wall > 0] = (150, 230, 150), 0
    labels[painting.mark > 0] = labels[painting.mark > 0] // 2 + (127, 40, 0)
    route = np.array(key.mazes[0]["route"]).astype(np.int32)
    cv2.polylines(labels, [route], False, (0, 0, 255), 3)
    cv2.circle(labels, route[0], 10, (0, 0, 255), -1)
    cv2.putText(labels, key.kind, (5, 30), cv2.FONT_HERSHEY_SIMPLEX, 1.1, (200, 0, 200), 2)
    scale, tiles = THUMBNAIL / max(painting.shape), []
    for picture in (painting.pixels, labels):
        small = cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        tiles.append(np.pad(small, [*((0, THUMBNAIL + 4 - side) for side in small.shape[:2]), (0, 0)]))
    return tiles


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("batch")
    parser.add_argument("output", type=Path, help="a folder, or a .png for the contact sheet")
    parser.add_argument("--only", nargs="+", help="these styles")
    parser.add_argument("--count", type=int, default=4, help="of each style")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    cv2.setNumThreads(1)
    tiles = []
    for name, paint in painters(options.batch).items():
        for number in range(options.count) if name in (options.only or [name]) else ():
            began = time.process_time()
            painting = painted(paint, Dice(f"{name} {options.seed} {number}"))
            print(f"{name} {number}: painted in {1000 * (time.process_time() - began):.0f} ms")
            key = key_of(name, painting)
            if options.output.suffix == ".png":
                tiles += thumbnails(painting, key)
            else:
                options.output.mkdir(parents=True, exist_ok=True)
                save(options.output / f"{name}-{options.seed}-{number}.png", painting.pixels, key)
    if tiles:
        tiles += [np.zeros_like(tiles[0])] * (-len(tiles) % ACROSS)
        rows = [np.hstack(tiles[at : at + ACROSS]) for at in range(0, len(tiles), ACROSS)]
        cv2.imwrite(options.output, np.vstack(rows))


if __name__ == "__main__":
    main()
