"""Which mazes of a page would give an answer away, and so are kept out of play."""

from collections.abc import Sequence

import numpy as np

from mazevision.maze.graph import search
from mazevision.maze.page import Page
from mazevision.maze.solution import Answer
from mazevision.proof.printed_route import is_inked_along

INSET_SIZE = 0.7  # of its puzzle's, at most
SAME_MAZE = 0.2  # the share by which two readings of a maze may differ in the corridors across it


def spoilers(picture: Page, answers: Sequence[Answer]) -> list[bool]:
    """Return for each maze whether it is printed with its route, or is a small copy of another."""
    return [
        _shows_route(picture, answer) or any(_is_inset(answer, other) for other in answers)
        for answer in answers
    ]


def _shows_route(picture: Page, answer: Answer) -> bool:
    route = search(answer.graph, answer.start_node).route_to(answer.end_node)
    return len(route) > 1 and is_inked_along(picture.pixels, answer, route)


def _is_inset(answer: Answer, puzzle: Answer) -> bool:
    """An inset is often too small for its route to be told from its walls."""
    own, full = (np.ptp(each.graph.points, axis=0) + each.pitch for each in (answer, puzzle))
    corridors = (own / answer.pitch) / (full / puzzle.pitch)
    return bool((own < INSET_SIZE * full).all() and (np.abs(corridors - 1) < SAME_MAZE).all())
