"""Which mazes of a page would give an answer away, and so are kept out of play."""

import numpy as np

from mazevision.maze.solution import Answer
from mazevision.pipeline import SolvedPage
from mazevision.proof.printed_answers import printed_lines

INSET_SIZE = 0.7  # of its puzzle's, at most
SAME_MAZE = 0.2  # the share by which two readings of a maze may differ in the corridors across it


def find_spoilers(solved: SolvedPage) -> list[bool]:
    """Return for each maze whether a route is drawn in it, or it is a small copy of another.

    The page must still have its pixels and its readings.
    """
    answers, (found, lines) = solved.found.answers, printed_lines(solved)
    drawn_in = [
        solved.found.nearest(maze.graph.points.mean(axis=0))
        for maze, line in zip(found.answers, lines, strict=True)
        if line and line.is_answer
    ]
    return [answer in drawn_in or any(_is_inset(answer, other) for other in answers) for answer in answers]


def _is_inset(answer: Answer, puzzle: Answer) -> bool:
    """Return whether a maze is a small copy of the puzzle, where a printed route may not be seen."""
    own, full = (np.ptp(each.graph.points, axis=0) + each.pitch for each in (answer, puzzle))
    corridors = (own / answer.pitch) / (full / puzzle.pitch)
    return bool((own < INSET_SIZE * full).all() and (np.abs(corridors - 1) < SAME_MAZE).all())
