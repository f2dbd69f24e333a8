"""Fit the weights of `mazevision.decide`, and print their calibration, cross-validated by source."""

import argparse
import json
import zlib
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor
from itertools import pairwise, repeat
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from evaluation.cases import cases_of, kept_readings
from evaluation.keys import is_held_out, keyed_pages, sources_of
from mazevision.decide.choice import choose
from mazevision.decide.ends import ranked
from mazevision.decide.models import weights
from mazevision.decide.verdict import SOLVED, Verdict, maze_features

FOLDS = 5
# Shares of the loss. The network is surer than it should be of the pages that it trained on.
SHARES = {"generated": 0.3, "trained on": 0.3, "held out": 0.4}
SHRINKAGE = {"ends": 2e-4, "maze": 1e-4, "confidence": 1.5e-4}
# In the logistic models, all else can only count against.
MAY_HELP = ("any", "grid", "not surveyed")
# In the choice of ends, all else can only count in favour.
EITHER_WAY = ("any", "shut", "inward")
AGAINST = (
    "bare wall, beside openings", "parted", "in a cranny", "mark passed over", "nothing there",
    "one mark of many", "peak passed over", "sign passed over", "spare openings", "unreached", "unseen end",
    "unseen from afar", "parted, and not plain",
)  # fmt: skip
TIE_BREAK = 0.7  # in log odds: the most by which a route may count against plain ends
BANDS = (0, 0.5, SOLVED, 0.95, 1)


def group_of(case):
    return "generated" if not case.is_real else "held out" if is_held_out(case.source) else "trained on"


def importance(cases):
    """Return each case's share of the loss. Within a group, each page counts alike."""
    per_page, groups = Counter(case.name for case in cases), np.array([group_of(case) for case in cases])
    shares = np.array([1 / per_page[case.name] for case in cases])
    for group in set(groups):
        shares[groups == group] *= SHARES[group] / shares[groups == group].sum()
    return shares / shares.sum()


def table(rows):
    names = sorted({name for row in rows for name in row})
    return names, np.array([[row.get(name, 0) for name in names] for row in rows], float)


def minimised(model, names, loss, bounds):
    def shrunk(own):
        value, slope = loss(own)
        held = own * (np.array(names) != "any")
        return value + SHRINKAGE[model] * held @ held, slope + 2 * SHRINKAGE[model] * held

    found = minimize(shrunk, np.zeros(len(names)), jac=True, bounds=bounds, method="L-BFGS-B", tol=1e-7)
    return dict(zip(names, found.x.round(2).tolist(), strict=True))


def fit_ends(cases, shares):
    """Return weights for each row of `shares` that make the right pairs likely, or else "none of these"."""
    pairs = [pair for case in cases for pair in case.pairs]
    names, features = table([pair.features for pair in pairs])
    owner = np.repeat(np.arange(len(cases)), [len(case.pairs) for case in cases])
    right = np.concatenate([case.right_pairs for case in cases])
    has_none = np.bincount(owner, right, len(cases)) == 0

    def loss(own, shares):
        odds = np.exp(np.clip(features @ own, -60, 60))
        total = np.bincount(owner, odds, len(cases)) + 1
        wanted = np.bincount(owner, odds * right, len(cases)) + has_none
        slopes = shares[owner] * odds * (1 / total[owner] - right / wanted[owner])
        return shares @ np.log(total / wanted), slopes @ features

    bounds = [
        (None, None) if name in EITHER_WAY else (None, 0) if name in AGAINST else (0, None) for name in names
    ]
    bounds[names.index("parted")] = (-TIE_BREAK, 0)
    return [minimised("ends", names, lambda own, row=row: loss(own, row), bounds) for row in shares]


def fit_logistic(model, rows, truth, shares):
    """Return weights for each row of `shares`."""
    names, features = table(rows)

    def loss(own, shares):
        odds = features @ own
        return shares @ (np.logaddexp(0, odds) - truth * odds), shares * (expit(odds) - truth) @ features

    bounds = [(None, None if name in MAY_HELP else 0) for name in names]
    return [minimised(model, names, lambda own, row=row: loss(own, row), bounds) for row in shares]


def fit(cases):
    """Return the weights from all cases, and (case, verdict, is right) by weights that never saw its source.

    Each model is fitted on what the one before gives for held-out pages, as it will be fed in use. A maze
    has two verdicts: unaided, and with its true ends given.
    """
    for model in weights():  # a new feature has no weight yet
        weights()[model] = defaultdict(float, weights()[model])
    folds = np.array([zlib.crc32(case.source.encode()) % FOLDS for case in cases])
    shares = importance(cases) * (folds != np.arange(FOLDS + 1)[:, None])  # the last row holds nothing out
    fitted = {"ends": fit_ends(cases, shares)}

    def held_out(work):
        """Return what `work` gives for each case's number, under the weights of its fold."""
        results = {}
        for fold in range(FOLDS):
            for model, own in fitted.items():
                weights()[model].update(own[fold])
            results |= {at: work(at) for at in np.flatnonzero(folds == fold)}
        return [results[at] for at in range(len(cases))]

    def rank(at):
        ranking = ranked(cases[at].reading)
        return ranking, maze_features(ranking)

    def judge(at):
        case, ranking = cases[at], rankings[at]
        ends = [(), *([np.array(case.maze["route"])[[0, -1], None].tolist()] if case.maze else [])]
        verdicts = [Verdict(choice) for own in ends if (choice := choose(case.reading, ranking, *own))]
        return [
            (at, own, own.features, case.is_right(own.choice))
            for own in verdicts
            if case.maze or own.is_maze > 0.5
        ]

    rankings, rows = zip(*held_out(rank), strict=True)
    fitted["maze"] = fit_logistic("maze", rows, np.array([bool(case.maze) for case in cases]), shares)
    judged = held_out(judge)
    owners, verdicts, rows, right = zip(*(each for own in judged for each in own), strict=True)
    is_open = np.array([not verdict.warnings for verdict in verdicts])  # the model has no say on the rest
    fitted["confidence"] = fit_logistic("confidence", rows, np.array(right), shares[:, owners] * is_open)
    held_out(lambda at: [verdict.confidence for _, verdict, *_ in judged[at]])
    outcomes = [(cases[at], verdict, ok) for at, verdict, ok in zip(owners, verdicts, right, strict=True)]
    return {model: own[-1] for model, own in fitted.items()}, outcomes


def report(outcomes):
    """Print how often each band of confidence is right, for each kind of case."""
    rows = defaultdict(list)
    for case, verdict, ok in outcomes:
        is_given = not verdict.choice.guessed
        if case.is_final and (is_given or verdict.is_maze > 0.5):
            copy = (
                "blocked"
                if case.maze and case.maze.get("sealed")
                else "as is"
                if case.name.endswith("-0")
                else "copied"
            )
            rows[group_of(case), "ends given" if is_given else copy].append((verdict.confidence, ok))
    print(" " * 24 + "".join(f"{f'{low} to {high}':>14}" for low, high in pairwise(BANDS)) + f"{'all':>14}")
    for name, row in sorted(rows.items()):
        bands = [[ok for sure, ok in row if low < sure <= high] for low, high in [*pairwise(BANDS), (-1, 1)]]
        print(f"{', '.join(name):24}" + "".join(f"{f'{sum(band)}/{len(band)}':>14}" for band in bands))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("generated", type=Path, help="a folder from evaluation.pages")
    parser.add_argument("--real", type=Path, help="a folder of real pages with keys")
    parser.add_argument(
        "--copies", type=int, default=3, help="blocked, shaken and photographed copies of each"
    )
    parser.add_argument(
        "--cache", type=Path, required=True, help="for the readings; empty it when the vision changes"
    )
    parser.add_argument("--output", type=Path, required=True, help="the weights.json to write")
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--list", action="store_true", help="name each wrong route that is called solved")
    options = parser.parse_args()
    options.cache.mkdir(parents=True, exist_ok=True)
    real = keyed_pages(options.real) if options.real else []
    sources = sources_of(options.real) if options.real else {}
    work = [(path, copy) for copy in range(1 + options.copies) for path in real]
    work += [(path, 0) for path in keyed_pages(options.generated)]
    with ProcessPoolExecutor(options.jobs) as pool:
        files = pool.map(kept_readings, *zip(*work, strict=True), repeat(options.cache))
        cases = [
            case
            for (path, _), kept in zip(work, files, strict=True)
            for case in cases_of(kept, sources.get(path.name, path.name), is_real=path in real)
        ]
    fitted, outcomes = fit(cases)
    options.output.write_text(json.dumps(fitted, indent=1) + "\n")
    report(outcomes)
    for case, verdict, ok in outcomes if options.list else ():
        if case.is_final and not ok and verdict.confidence >= SOLVED and len(verdict.choice.route.nodes):
            print(f"{case.name}{' (ends given)' * (not verdict.choice.guessed)}: {verdict.confidence:.2f}")


if __name__ == "__main__":
    main()
