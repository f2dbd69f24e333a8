"""The scorer and the fit, on which every figure rests."""

from types import SimpleNamespace

import numpy as np
import pytest
from evaluation import keys
from evaluation.copies import blocked, copy_of
from evaluation.fit import fit_logistic
from evaluation.score import judge

ROUTE = [[10, 10], [10, 90], [90, 90], [90, 10]]  # round the foot of a wall that hangs from the top


def page():
    allowed = np.zeros((100, 100), bool)
    allowed[4:97, 4:17] = allowed[84:97, 4:97] = allowed[4:97, 84:97] = True
    return np.where(allowed, 255, 0).astype(np.uint8), keys.Key(
        "grid", (100, 100), [{"route": ROUTE, "reach": 14}], allowed
    )


def answer(path, status="solved"):
    return SimpleNamespace(path=path, status=status, start=(path or ROUTE)[0], end=(path or ROUTE)[-1])


@pytest.mark.parametrize(
    ("answers", "counts"),
    [
        ([answer(ROUTE)], {"right": 1}),
        ([answer(ROUTE[::-1], "unsure")], {"right": 1, "hedged": 1}),
        ([answer([[10, 10], [10, 70], [90, 70], [90, 10]])], {"wrong": 1}),
        ([answer(ROUTE[:3], "unsure")], {"flagged": 1}),
        ([answer([], "no-route")], {"missed": 1}),
        ([], {"missed": 1}),
    ],
)
def test_each_outcome_is_counted_as_what_it_is(answers, counts):
    assert +judge(page()[1], answers) == {"mazes": 1} | counts


def test_a_blocked_copy_is_right_only_with_no_route():
    pixels, key = blocked(*page(), 0)
    assert (pixels != page()[0]).any()
    assert judge(key, [answer([], "no-route")])["right"] == 1
    assert judge(key, [answer(ROUTE)])["wrong"] == 1


@pytest.mark.parametrize("copy", [2, 3])
def test_a_copys_key_moves_with_its_page(copy):
    _, key = copy_of(*page(), copy, 1)
    assert judge(key, [answer(key.mazes[0]["route"])])["right"] == 1


def test_about_a_third_of_the_sources_are_held_out():
    assert 9700 < sum(keys.is_held_out(f"owner/{number}") for number in range(30000)) < 10300


def test_the_fit_finds_a_risk_and_never_lets_one_help():
    rows = [{"any": 1, "harmful": at % 2, "helpful": at // 2 % 2} for at in range(400)]
    truth = np.array([not row["harmful"] or (row["helpful"] and at % 8 < 4) for at, row in enumerate(rows)])
    (weights,) = fit_logistic("confidence", rows, truth, np.full((1, 400), 1 / 400))
    assert weights["harmful"] < -2
    assert weights["helpful"] == 0
