"""Score the installed mazevision on folders of pages with keys, through its public library alone."""

import argparse
import json
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

import mazevision
from evaluation import keys

COLUMNS = ("mazes", "right", "wrong", "flagged", "missed", "hedged", "backwards")


def judge(key: keys.Key, answers: Sequence[mazevision.Solution]) -> Counter[str]:
    """Return the count for each of COLUMNS.

    A route that answers no maze is wrong if it is called solved, and flagged if not.
    """
    counts, left = Counter(mazes=max(1, len(key.mazes))), list(key.mazes)
    for answer in answers:
        ends, line = np.array([answer.start, answer.end]), np.reshape(answer.path, (-1, 2))
        if maze := next((maze for maze in left if key.is_right(maze, ends, line)), None):
            left.remove(maze)
            is_backwards = len(line) > 0 and key.is_backwards(maze, line)
            counts.update(right=1, hedged=int(answer.status == "unsure"), backwards=int(is_backwards))
        elif not key.ignores(ends) and (answer.status == "solved" or (answer.path and key.mazes)):
            counts["wrong" if answer.status == "solved" else "flagged"] += 1
    counts["missed"] = max(0, len(left) - counts["wrong"] - counts["flagged"])
    counts["right"] += not key.mazes and not counts["wrong"]
    return +counts


def print_table(rows: Mapping[str, Counter[str]]) -> None:
    print(" " * 24 + "".join(f"{name:>10}" for name in COLUMNS))
    for name, counts in rows.items():
        print(f"{name:24}" + "".join(f"{counts[column]:>10}" for column in COLUMNS))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--output", type=Path, help="a JSON file for the counts of each page")
    options = parser.parse_args()
    rows, pages = defaultdict(Counter), {}
    paths = [path for folder in options.folders for path in keys.keyed_pages(folder)]
    for result in mazevision.solve_many(paths, pages=1, jobs=options.jobs):
        key = keys.key_of(result.source, result.size)
        pages[Path(result.source).name] = counts = judge(key, result.mazes)
        rows[key.kind].update(counts)
    print_table(dict(sorted(rows.items())) | {"all": sum(rows.values(), Counter())})
    if options.output:
        options.output.write_text(json.dumps(pages))


if __name__ == "__main__":
    main()
