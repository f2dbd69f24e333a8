"""A page with its answer key, on disk and in memory, and the judging of a route against it.

Beside PAGE stand PAGE.key.png, which is white where a route may run, and PAGE.key.json: `kind`, `size`,
`directed`, `mazes`, and `ignore` for the boxes of printed answers. Each maze has a `route` of points, the
`reach` within which an end counts as found, `or` for other routes that are as good, and `sealed` if its
ends are not joined.
"""

import json
import zlib
from dataclasses import dataclass, replace
from pathlib import Path

import cv2
import numpy as np

LENGTHS = (0.6, 1.35)  # of the key's route, that a right one may have
LONGEST_TAIL = 0.15  # of the page's diagonal, beyond either end


def length_of(line):
    return cv2.arcLength(line.astype(np.float32), closed=False)


@dataclass(frozen=True)
class Key:
    kind: str
    size: tuple
    mazes: list
    allowed: np.ndarray  # of any size, stretched over the page
    directed: bool = False
    ignored: tuple = ()  # of boxes, each as its two corners

    def moved(self, move, size, allowed):
        def moved_maze(maze):
            route = np.array(maze["route"], float)
            zoom = length_of(move(route)) / length_of(route)
            others = [moved_maze(other) for other in maze.get("or", [])]
            return maze | {"route": move(route).tolist(), "reach": maze["reach"] * zoom, "or": others}

        mazes = [moved_maze(maze) for maze in self.mazes]
        ignored = tuple(np.sort(move(box), axis=0) for box in self.ignored)
        return replace(self, size=tuple(size), mazes=mazes, allowed=allowed, ignored=ignored)

    def ignores(self, points: np.ndarray) -> bool:
        """Return whether the points all lie in one printed answer."""
        return any(((points >= low) & (points <= high)).all() for low, high in self.ignored)

    def is_backwards(self, maze: dict, line: np.ndarray) -> bool:
        """Return whether a right route begins at what the page calls the finish."""
        return self.directed and not any(self._follows(each, line) for each in (maze, *maze.get("or", [])))

    def end_gap(self, maze, ends):
        """How far the worse of two ends lies from the key's."""
        wanted = [np.array([each["route"][0], each["route"][-1]]) for each in (maze, *maze.get("or", []))]
        return min(np.hypot(*(ends[::way] - own).T).max() for own in wanted for way in (1, -1))

    def is_right(self, maze, ends, line):
        """Whether a route, which is empty if there is none, answers a maze in either direction."""
        options = [maze, *maze.get("or", [])]
        if maze.get("sealed"):
            return not len(line) and self.end_gap(maze, ends) < maze["reach"]
        return len(line) > 1 and any(self._follows(each, line[::way]) for each in options for way in (1, -1))

    def _follows(self, maze, line):
        route, longest_tail = np.array(maze["route"]), LONGEST_TAIL * np.hypot(*self.size)
        zoom = np.array(self.allowed.shape[::-1]) / self.size
        along = np.concatenate([[0], np.hypot(*np.diff(line, axis=0).T).cumsum()])
        stops = np.arange(0, along[-1] + 0.01, 0.5 / zoom.max())
        points = np.column_stack([np.interp(stops, along, axis) for axis in line.T])
        at_start, at_end = (np.hypot(*(points - end).T) <= maze["reach"] for end in route[[0, -1]])
        if not (at_start.any() and at_end.any()):
            return False
        first, last = at_start.argmax(), len(points) - 1 - at_end[::-1].argmax()
        if first >= last or max(stops[first], stops[-1] - stops[last]) > longest_tail:
            return False
        between = points[first:last][~(at_start | at_end)[first:last]]
        xs, ys = np.clip((between + 0.5) * zoom, 0, np.array(self.allowed.shape[::-1]) - 1).astype(int).T
        length, wanted = stops[last] - stops[first], length_of(route)
        is_as_long = LENGTHS[0] * wanted - maze["reach"] < length < LENGTHS[1] * wanted + 2 * maze["reach"]
        no_slip = self.allowed[ys[1:], xs[:-1]] | self.allowed[ys[:-1], xs[1:]]
        return bool(is_as_long and self.allowed[ys, xs].all() and no_slip.all())


def keyed_pages(folder):
    return [
        path.with_name(path.name.removesuffix(".key.json"))
        for path in sorted(Path(folder).rglob("*.key.json"))
    ]


def sources_of(folder):
    """Return each page's source by its file name, from sources.jsonl, whose lines have `file` and `repo`."""
    listing = Path(folder) / "sources.jsonl"
    records = map(json.loads, listing.read_text().splitlines() if listing.exists() else [])
    return {record["file"]: record["repo"] for record in records}


def is_held_out(source):
    """Return whether the source is in the third that the network never trains on."""
    return zlib.crc32(source.encode()) % 3 == 0


def key_of(path, size):
    """The page's key, at the size to which the product decodes it."""
    record = json.loads(Path(f"{path}.key.json").read_text())
    allowed = (
        cv2.imread(f"{path}.key.png", cv2.IMREAD_GRAYSCALE) > 0 if record["mazes"] else np.ones((1, 1), bool)
    )
    ignored = tuple(np.reshape(record.get("ignore", []), (-1, 2, 2)).astype(float))
    key = Key(
        record["kind"], record["size"], record["mazes"], allowed, record.get("directed", False), ignored
    )
    return key.moved(lambda points: (points + 0.5) * size / key.size - 0.5, size, allowed)


def save(path, pixels, key):
    cv2.imwrite(path, pixels)
    cv2.imwrite(f"{path}.key.png", key.allowed.astype(np.uint8) * 255)
    record = {"kind": key.kind, "size": key.size, "directed": key.directed, "mazes": key.mazes}
    Path(f"{path}.key.json").write_text(json.dumps(record))
