"""Styles of maze page, written apart from the training generator. Each package in here is one batch."""

import importlib
import pkgutil
from collections.abc import Callable

from training.dice import Dice

from styles.painting import Painting

Painter = Callable[[Dice], Painting]


def batches() -> list[str]:
    """Return the names of the batches."""
    return [module.name for module in pkgutil.iter_modules(__path__) if module.ispkg]


def painters(batch: str) -> dict[str, Painter]:
    """Return the painters that a batch lists in `STYLES`, by name."""
    return {paint.__name__: paint for paint in importlib.import_module(f"{__name__}.{batch}").STYLES}
