"""Solve fresh maps of tiles in many looks, and pictures of squares that are no maze, and print the totals."""

import argparse
from collections import Counter

import mazevision
from evaluation.tile_worlds.judging import LOOKS, outcome, world_of

COLUMNS = ("right", "hedged", "backwards", "wrong", "flagged", "missed")

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--count", type=int, default=20, help="of each look")
parser.add_argument("--seed", type=int, default=0, help="of the first")
parser.add_argument("--looks", nargs="+", choices=LOOKS, default=list(LOOKS))
options = parser.parse_args()
print(f"{'':12}", *(f"{name:>9}" for name in COLUMNS))
for look in options.looks:
    worlds = {seed: world_of(look, seed) for seed in range(options.seed, options.seed + options.count)}
    found = {
        seed: outcome(each, mazevision.solve(each.pixels[..., ::-1]).mazes) for seed, each in worlds.items()
    }
    counts = Counter(found.values())
    failures = [seed for seed, word in found.items() if word in COLUMNS[3:]]
    print(f"{look:12}", *(f"{counts[name]:9}" for name in COLUMNS), "  failed seeds:", *failures)
