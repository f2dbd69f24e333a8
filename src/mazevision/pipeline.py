"""From a page to its answers."""

from dataclasses import dataclass

from mazevision.maze.solution import Answer, Point
from mazevision.page import Page
from mazevision.vision.attempt import Attempt, to_answer
from mazevision.vision.choice import plain_attempts, surveyed_attempts
from mazevision.vision.layout import in_reading_order, with_given_ends
from mazevision.vision.quality import why_no_maze
from mazevision.vision.view import Pyramid


@dataclass(frozen=True, eq=False)
class PageAnswers:
    answers: tuple[Answer, ...]  # in reading order
    remark: str | None = None  # where there are none: why, and what to try
    attempts: tuple[Attempt, ...] = ()  # the working behind each answer


def solve_page(page: Page, *, start: Point | None = None, end: Point | None = None) -> PageAnswers:
    pyramid = Pyramid(page.pixels)
    attempts, settled = plain_attempts(pyramid)
    if not settled:
        attempts, rejected = surveyed_attempts(pyramid, attempts)
        if not attempts:
            return PageAnswers((), why_no_maze(pyramid, rejected))
    attempts = in_reading_order(with_given_ends(attempts, start, end))
    return PageAnswers(tuple(map(to_answer, attempts)), attempts=tuple(attempts))
