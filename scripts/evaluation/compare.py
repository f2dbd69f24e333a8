"""Compare the installed build with an earlier one on the same pages, and say at which stage each fails."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from evaluation import keys
from evaluation.score import judge, print_table
from evaluation.stages import failing_stage
from evaluation.token_cache import keep_tokens_in
from mazevision.formats.source import identify
from mazevision.pipeline import solve_page

SCRIPTS = Path(__file__).parents[1]


def scores_of(revision: str, folder: Path, cache: Path) -> dict[str, Counter[str]]:
    """Return each page's counts under a git revision. They are worked out once, and kept."""
    git = ["git", "-C", SCRIPTS.parent]
    commit = subprocess.check_output([*git, "rev-parse", "--short", revision], text=True).strip()
    if not (kept := cache / f"{commit}-{folder.name}.json").exists():
        with tempfile.TemporaryDirectory() as build:
            archive = subprocess.check_output([*git, "archive", commit, "src"])
            subprocess.run(["tar", "-x", "-C", build], input=archive, check=True)
            environment = os.environ | {"PYTHONPATH": f"{build}/src{os.pathsep}{SCRIPTS}"}
            command = [sys.executable, "-m", "evaluation.score", folder, "--output", kept]
            subprocess.run(command, env=environment, check=True, stdout=subprocess.DEVNULL)
    return {name: Counter(counts) for name, counts in json.loads(kept.read_text()).items()}


def diagnosed(path: Path) -> tuple[Counter[str], list[str]]:
    """Return the page's counts under the installed build, and the stage of each failure."""
    solved = solve_page(identify(path))
    key = keys.key_of(path, solved.size)
    counts = judge(key, [answer.solution for answer in solved.found.answers])
    stages = [stage for maze in key.mazes if (stage := failing_stage(key, maze, solved.found.readings))]
    return counts, stages or (["further maze"] if counts["wrong"] or counts["flagged"] else [])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("--against", default="HEAD", help="the git revision of the earlier build")
    parser.add_argument(
        "--held-out", action="store_true", help="only the sources that are kept from training"
    )
    parser.add_argument("--cache", type=Path, required=True, help="for the earlier scores, and the tokens")
    options = parser.parse_args()
    keep_tokens_in(options.cache)
    rows, failures = {}, Counter()
    for folder in options.folders:
        earlier, sources = scores_of(options.against, folder, options.cache), keys.sources_of(folder)
        before, after = Counter(), Counter()
        for path in keys.keyed_pages(folder):
            if options.held_out and sources and not keys.is_held_out(sources[path.name]):
                continue
            old, (new, stages) = earlier[path.name], diagnosed(path)
            before, after, failures = before + old, after + new, failures + Counter(stages)
            gain = new["right"] - old["right"]
            if gain or stages or new["hedged"]:
                change = "gained" if gain > 0 else "lost" if gain else "same"
                faults = [name for name in ("wrong", "flagged", "missed", "hedged") if new[name]]
                print(f"{change:7}{path.name}: {', '.join([*faults, *stages])}".rstrip(": "), flush=True)
        rows |= {f"{folder.name}, before": before, f"{folder.name}, after": after}
    print_table(rows)
    print("Failures by stage:", ", ".join(f"{stage} {count}" for stage, count in failures.most_common()))


if __name__ == "__main__":
    main()
