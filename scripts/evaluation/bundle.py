"""Put a run's networks into the package with weights fitted to them, and print cross-validated scores."""

import argparse
import json
import shutil
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor
from importlib.resources import files
from itertools import pairwise, repeat
from pathlib import Path

from evaluation.cases import PageLooks, kept_looks, load_looks
from evaluation.fit import Fit
from evaluation.keys import is_held_out, keyed_pages, sources_of
from evaluation.score import judge, print_table
from evaluation.shipped import NETWORKS, networks_digest
from mazevision.maze.solution import SOLVED

BANDS = (0, 0.5, SOLVED, 0.95, 1)
COPIES = 2  # of each held-out page: a blocked one, and a shaken one


def looks_at(options: argparse.Namespace) -> list[PageLooks]:
    """Return the looks at every page and copy, of which the cache keeps those of the same networks."""
    work = [
        (path, 0, path.name.rsplit("-", 2)[0], "generated")
        for each in options.generated
        for path in keyed_pages(each)
    ]
    sources = sources_of(options.real) if options.real else {}
    for path in keyed_pages(options.real) if options.real else ():
        source = sources.get(path.name, path.name)
        group, copies = ("held out", COPIES) if is_held_out(source) else ("trained on", 0)
        work += [(path, copy, source, group) for copy in range(1 + copies)]
    cache = options.cache / networks_digest()
    cache.mkdir(parents=True, exist_ok=True)
    paths, copies, *labels = zip(*work, strict=True)
    with ProcessPoolExecutor(options.jobs) as pool:
        return list(
            map(
                load_looks, pool.map(kept_looks, paths, copies, repeat(cache), repeat(options.cache)), *labels
            )
        )


def report(fit: Fit, *, lists_pages: bool) -> None:
    """Print the scores of each kind of page, and how often each band of confidence is right."""
    rows, bands = defaultdict(Counter), defaultdict(list)
    for page, answers in zip(fit.pages, fit.held_out(PageLooks.answers), strict=True):
        name = page.name.split("-")[0] if page.group == "generated" else page.group
        if not page.name.endswith("-0"):
            name += ", blocked" if any(maze.get("sealed") for maze in page.key.mazes) else ", shaken"
        rows[name].update(counts := judge(page.key, answers))
        bands[name] += [
            (own.confidence, bool(page.key.mazes and judge(page.key, [own])["right"])) for own in answers
        ]
        if lists_pages and (faults := sorted(counts.keys() - {"mazes", "right"})):
            print(f"{page.name} ({page.group}): {', '.join(faults)}")
    print_table(dict(sorted(rows.items())))
    print(" " * 24 + "".join(f"{f'{low} to {high}':>14}" for low, high in pairwise(BANDS)))
    for name, row in sorted(bands.items()):
        own = [[ok for sure, ok in row if low < sure <= high] for low, high in pairwise(BANDS)]
        print(f"{name:24}" + "".join(f"{f'{sum(band)}/{len(band)}':>14}" for band in own))


def install(run: Path) -> None:
    for name in NETWORKS:
        shutil.copy(run / name, str(files("mazevision.vision.nets")))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("generated", type=Path, nargs="+", help="folders from evaluation.pages and styles")
    parser.add_argument("--networks", type=Path, help="a folder from training.train; else the shipped ones")
    parser.add_argument("--ship", type=Path, help="those networks, trained on with no source held out")
    parser.add_argument("--real", type=Path, help="a folder of real pages with keys")
    parser.add_argument("--cache", type=Path, required=True, help="empty its folders when vision/ changes")
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--list", action="store_true", help="name each page that is not right and sure")
    options = parser.parse_args()
    if options.networks:
        install(options.networks)
    fit = Fit(looks_at(options))
    if options.ship:  # it has seen every real page, so its own errors on them would teach the fit too little
        install(options.ship)
    fitted = {"networks": networks_digest(), **fit.weights}
    Path(str(files("mazevision.decide")), "weights.json").write_text(json.dumps(fitted, indent=1) + "\n")
    report(fit, lists_pages=options.list)


if __name__ == "__main__":
    main()
