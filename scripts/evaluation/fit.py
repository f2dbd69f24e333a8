"""Fit the weights of `mazevision.decide` to looks at keyed pages, cross-validated by source."""

import zlib
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from typing import TypeVar, get_args

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from evaluation.cases import Case, PageLooks
from evaluation.stages import is_right
from mazevision.decide.choice import choose_ends
from mazevision.decide.ends import direction_features, rank_ends
from mazevision.decide.looks import compare_looks, preference
from mazevision.decide.models import Features, Model, weights
from mazevision.decide.verdict import Verdict, maze_features

T = TypeVar("T")
Weights = dict[str, float]
Loss = Callable[[np.ndarray], tuple[float, np.ndarray]]

FOLDS = 5
# Shares of the loss. The network is surer than it should be of the pages that it trained on.
SHARES = {"generated": 0.4, "trained on": 0.2, "held out": 0.4}
SHRINKAGE = {"ends": 2e-4, "direction": 1e-4, "maze": 1e-4, "confidence": 1.5e-4}
# In the logistic models, all else can only count against.
MAY_HELP = ("any", "grid", "not surveyed", "encoder", "looks")
# In the choice of ends, all else can only count in favour.
EITHER_WAY = ("any", "shut", "inward")
AGAINST = (
    "bare wall, beside openings", "parted", "in a cranny", "mark passed over", "nothing there",
    "one mark of many", "peak passed over", "sign passed over", "spare openings", "unreached", "unseen end",
    "unseen from afar",
)  # fmt: skip
TIE_BREAK = 0.7  # in log odds: the most by which a route may count against plain ends


def table(rows: Sequence[Features]) -> tuple[list[str], np.ndarray]:
    names = sorted({name for row in rows for name in row})
    return names, np.array([[row.get(name, 0) for name in names] for row in rows], float)


def minimised(model: Model, names: list[str], loss: Loss, bounds: list) -> Weights:
    def shrunk(own: np.ndarray) -> tuple[float, np.ndarray]:
        value, slope = loss(own)
        held = own * (np.array(names) != "any")
        return value + SHRINKAGE[model] * held @ held, slope + 2 * SHRINKAGE[model] * held

    found = minimize(shrunk, np.zeros(len(names)), jac=True, bounds=bounds, method="L-BFGS-B", tol=1e-7)
    return dict(zip(names, found.x.round(2).tolist(), strict=True))


def fit_ends(cases: list[Case], shares: np.ndarray) -> list[Weights]:
    """Return weights for each row of `shares` that make the right pairs likely, or else "none of these"."""
    pairs = [pair for case in cases for pair in case.pairs]
    names, features = table([pair.features for pair in pairs])
    owner = np.repeat(np.arange(len(cases)), [len(case.pairs) for case in cases])
    right = np.concatenate([case.right_pairs for case in cases])
    has_none = np.bincount(owner, right, len(cases)) == 0

    def loss(own: np.ndarray, shares: np.ndarray) -> tuple[float, np.ndarray]:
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


def fit_logistic(
    model: Model, rows: Sequence[Features], truth: np.ndarray, shares: np.ndarray
) -> list[Weights]:
    """Return weights for each row of `shares`."""
    names, features = table(rows)

    def loss(own: np.ndarray, shares: np.ndarray) -> tuple[float, np.ndarray]:
        odds = features @ own
        return shares @ (np.logaddexp(0, odds) - truth * odds), shares * (expit(odds) - truth) @ features

    bounds = [
        (0, None) if model == "direction" else (None, None if name in MAY_HELP else 0) for name in names
    ]
    return [minimised(model, names, lambda own, row=row: loss(own, row), bounds) for row in shares]


def told_direction(case: Case) -> list[Features]:
    """Return the features of the true direction, where the page gives one by other means than words."""
    if not (case.key.directed and case.right_pairs.any()):
        return []
    pair, start = case.pairs[case.right_pairs.argmax()], case.maze["route"][0]
    ends = sorted((pair.start, pair.end), key=lambda end: np.hypot(*(case.reading.points[end.node] - start)))
    return [] if pair.start.cues.word != pair.end.cues.word else [direction_features(case.reading, *ends)]


def verdicts_on(looks: list[Case]) -> list[tuple[Verdict, bool]]:
    """Return each verdict that the product may reach on these looks, and whether it is right.

    A look is judged beside the others, and a quick one alone too; each unaided, and with its true ends given.
    """
    readings, case = [each.reading for each in looks], looks[0]
    choices = compare_looks(readings)
    if len(readings) > 1 and not readings[-1].quality.has_context:
        choices += compare_looks(readings[-1:])
    if case.maze and choices:
        best, ends = (
            max(choices, key=preference),
            np.array(case.maze["route"])[[0, -1], None],
        )
        choices.append(choose_ends(best.reading, best.ranking, *ends))
    return [(Verdict(own), bool(case.maze) and is_right(case.key, case.maze, own)) for own in choices]


class Fit:
    """Each model is fitted on what the one before gives for held-out pages, as it will be fed in use."""

    def __init__(self, pages: list[PageLooks]) -> None:
        self.pages, self.models = pages, {}
        self.folds = np.array([zlib.crc32(page.source.encode()) % FOLDS for page in pages])
        for model in get_args(Model):  # a new feature has no weight yet
            weights()[model] = defaultdict(float, weights()[model])
        cases = [[case for looks in page.cases for case in looks] for page in pages]
        shares, flat = self._shares(cases), [case for own in cases for case in own]
        self.models["ends"] = fit_ends(flat, shares)
        told = [[row for case in own for row in told_direction(case)] for own in cases]
        rows = [row for own in told for row in own]
        self.models["direction"] = fit_logistic("direction", rows, np.ones(len(rows)), self._shares(told))
        rows = self.held_out(
            lambda page: [maze_features(rank_ends(case.reading)) for own in page.cases for case in own]
        )
        truth = np.array([bool(case.maze) for case in flat])
        self.models["maze"] = fit_logistic("maze", [row for own in rows for row in own], truth, shares)
        judged = self.held_out(
            lambda page: [
                (verdict.features, ok) for looks in page.cases for verdict, ok in verdicts_on(looks)
            ]
        )
        rows, right = zip(*(each for own in judged for each in own), strict=True)
        self.models["confidence"] = fit_logistic("confidence", rows, np.array(right), self._shares(judged))

    @property
    def weights(self) -> dict[Model, Weights]:
        """The weights that are fitted on every page."""
        return {model: folds[-1] for model, folds in self.models.items()}

    def held_out(self, work: Callable[[PageLooks], T]) -> list[T]:
        """Return what `work` gives for each page, under weights that never saw its source."""
        results = {}
        for fold in range(FOLDS):
            for model, folds in self.models.items():
                weights()[model] = defaultdict(float, folds[fold])
            results |= {at: work(self.pages[at]) for at in np.flatnonzero(self.folds == fold)}
        return [results[at] for at in range(len(self.pages))]

    def _shares(self, rows: list[list]) -> np.ndarray:
        """Return each row's share of the loss, with each fold held out and then none."""
        sizes, counts = Counter(page.group for page in self.pages), np.array([len(own) for own in rows])
        shares = np.array([SHARES[page.group] / sizes[page.group] for page in self.pages]) / np.maximum(
            counts, 1
        )
        return (shares * (self.folds != np.arange(FOLDS + 1)[:, None])).repeat(counts, axis=1)
