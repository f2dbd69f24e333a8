"""Styles of maze page, written apart from the training generator. Each package in here is one batch."""

import importlib
import pkgutil
from collections.abc import Callable
from contextlib import suppress

from training.dice import Dice

from styles.painting import Painting

Painter = Callable[[Dice], Painting]


def painted(paint: Painter, dice: Dice) -> Painting:
    """Return a page of this style. A painter may give up on an unlucky layout, with a ValueError."""
    with suppress(ValueError):
        return paint(dice)
    return paint(dice)


def batches() -> list[str]:
    """Return the names of the batches."""
    return [module.name for module in pkgutil.iter_modules(__path__) if module.ispkg]


def painters(batch: str) -> dict[str, Painter]:
    """Return the painters that a batch lists in `STYLES`, by name."""
    return {paint.__name__: paint for paint in importlib.import_module(f"{__name__}.{batch}").STYLES}
