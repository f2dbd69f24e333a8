"""Short ways to build a page and to judge its answer."""

import math

import pytest
from known_pages import plans
from known_pages.sheet import Sheet

from mazevision import solve


def grid_sheet(rows=9, cols=9, seed=1, *, paper="white", wall=0.12, ink="black", **carving):
    """A sheet with one square maze in its middle, and the maze's plan in pixels."""
    sheet = Sheet((600, 600), paper)
    plan = plans.carve(plans.squares(rows, cols), seed, **carving)
    return sheet, sheet.maze(plan, (100, 100, 500, 500), wall=wall, ink=ink)


def reversed_sheet(**carving):
    """Its route runs against the default direction."""
    sheet, plan = grid_sheet(**carving)
    sheet.plans = [plan.reversed()]
    return sheet, sheet.plans[0]


def only_maze(page, **options):
    mazes = solve(page.pixels, **options).mazes
    assert len(mazes) == 1
    return mazes[0]


def assert_solved(page, **options):
    maze = only_maze(page, **options)
    if maze.status == "solved" and (fault := page.fault(maze.path)):
        pytest.fail(f"A wrong route is called solved: {fault}")  # no pass rate forgives this
    outcome = maze.status, maze.doubts, page.fault(maze.path)
    assert outcome == ("solved", (), None), outcome
    return maze


def assert_walls(page, tiles):
    grid = assert_solved(page).grid
    assert grid and grid.tiles == tiles


def assert_most_pass(*cases):
    """Judge the page network on a family of cases, each a function that asserts something of a seed's page.

    A quarter may fail. One that does must pass on one of two more seeds, so no kind of page is lost unseen.
    """
    failures = {seed: failure for seed, case in enumerate(cases) if (failure := _failure(case, seed))}
    assert len(failures) <= math.ceil(len(cases) / 4), failures
    for seed, failure in failures.items():
        assert not all(_failure(cases[seed], seed + more) for more in (100, 200)), failure


def _failure(case, seed):
    try:
        case(seed)
    except AssertionError as error:
        return f"{case.__name__}({seed}): {error}"
    return None
