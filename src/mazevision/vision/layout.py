"""Several mazes on one page: their order, and which of them the user's own ends belong to."""

import numpy as np

from mazevision.maze.solution import Point
from mazevision.vision.attempt import Attempt, solve_reading


def with_given_ends(attempts: list[Attempt], start: Point | None, end: Point | None) -> list[Attempt]:
    """The maze nearest the given ends is solved again between them."""
    given = [point for point in (start, end) if point is not None]
    if not given:
        return attempts

    def distance(found: Attempt) -> float:
        return sum(float(np.hypot(*(found.places - point).T).min()) for point in given)

    nearest = min(attempts, key=distance)
    again = solve_reading(nearest.reading, start=start, end=end) or nearest
    return [again if found is nearest else found for found in attempts]


def in_reading_order(attempts: list[Attempt]) -> list[Attempt]:
    """Row by row; a maze is in a row if its middle is above the bottom of the row's highest maze."""
    if len(attempts) == 1:
        return attempts
    places = {found: found.places for found in attempts}
    left = sorted(attempts, key=lambda found: places[found][:, 1].min())
    ordered: list[Attempt] = []
    while left:
        bottom = places[left[0]][:, 1].max()
        row = [found for found in left if places[found][:, 1].mean() <= bottom]
        ordered += sorted(row, key=lambda found: places[found][:, 0].mean())
        left = [found for found in left if found not in row]
    return ordered
