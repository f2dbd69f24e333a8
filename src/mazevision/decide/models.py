"""The linear models whose weights `scripts/evaluation/fit.py` fits."""

import json
import math
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Literal

Model = Literal["ends", "direction", "maze", "confidence"]
Features = Mapping[str, float]

SMOOTHING = 0.02  # added to a probability, to keep its logarithm finite


@cache
def weights() -> dict[Model, dict[str, float]]:
    """Return each fitted model's weights, by the names of its features."""
    return dict(json.loads(Path(__file__).with_name("weights.json").read_bytes()))


def score(model: Model, features: Features) -> float:
    """Return the weighted sum of the features. One that has no weight is a KeyError."""
    own = weights()[model]
    return float(sum(own[name] * value for name, value in features.items()))


def logistic(log_odds: float) -> float:
    return float(0.5 + 0.5 * math.tanh(log_odds / 2))


def negative_log(probability: float) -> float:
    """Return the negative logarithm of a probability, scaled to run from 0 (certain) to 1 (impossible)."""
    return math.log((probability + SMOOTHING) / (1 + SMOOTHING), SMOOTHING / (1 + SMOOTHING))
