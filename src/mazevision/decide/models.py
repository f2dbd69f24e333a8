"""The linear models whose weights `scripts/evaluation/fit.py` fits."""

import json
import math
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Literal

Model = Literal["ends", "direction", "maze", "confidence"]
Features = Mapping[str, float]

LEAST_CHANCE = 0.02  # nothing is taken to be less likely


@cache
def weights() -> dict[Model, dict[str, float]]:
    fitted: dict[Model, dict[str, float]] = json.loads(
        files(__package__).joinpath("weights.json").read_bytes()
    )
    return fitted


def score(model: Model, features: Features) -> float:
    """Return the weighted sum of the features. One that has no weight is a KeyError."""
    own = weights()[model]
    return float(sum(own[name] * value for name, value in features.items()))


def chance(log_odds: float) -> float:
    return float(0.5 + 0.5 * math.tanh(log_odds / 2))


def negative_log(probability: float) -> float:
    """Return 0 for a certainty, rising to 1 as the chance falls to nothing."""
    return math.log((probability + LEAST_CHANCE) / (1 + LEAST_CHANCE), LEAST_CHANCE / (1 + LEAST_CHANCE))
