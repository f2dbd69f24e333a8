"""The search, on literal graphs."""

from dataclasses import replace

import numpy as np
from decide.literal import TILE, place, reading_of

from mazevision.decide.route import Route
from mazevision.maze.scene import LIKELY_WALL

RING = ["#########", "#       #", "# ##### #", "#       #", "#########"]


def route_round_the_ring(marks):
    """From one cell to the next, where the way between them is likely to be a wall."""
    ring = reading_of(RING)
    start, end = (ring.nearest_node(np.array(place(1, col))) for col in (3, 5))
    is_between = np.isin(ring.edges, (start, end)).all(axis=1)
    ring = replace(
        ring, blocked=np.where(is_between, LIKELY_WALL, ring.blocked), marks=np.reshape(marks, (-1, 3))
    )
    return Route(ring, start, end)


def test_any_way_round_is_better_than_a_likely_wall():
    assert len(route_round_the_ring([]).nodes) == 8


def test_the_ink_of_an_ends_own_mark_is_no_reason_to_go_round():
    route = route_round_the_ring([(*place(1, 5), 1.5 * TILE)])
    assert (len(route.nodes), route.weakest_passage[0]) == (2, 0)
