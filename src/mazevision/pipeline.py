"""From a page to its answers."""

from mazevision.maze.solution import Point
from mazevision.page import Page
from mazevision.vision.attempt import PageAnswers, to_answer
from mazevision.vision.choice import plain_look, surveyed_attempts
from mazevision.vision.layout import in_reading_order, with_given_ends
from mazevision.vision.quality import why_no_maze, with_picture_faults
from mazevision.vision.view import Pyramid


def solve_page(page: Page, *, start: Point | None = None, end: Point | None = None) -> PageAnswers:
    pyramid = Pyramid(page.pixels)
    plain = plain_look(pyramid)
    attempts = plain.grids
    if not plain.settles_the_page:
        attempts, rejected = surveyed_attempts(pyramid, plain)
        if not attempts and start and end:  # the user's word that there is a maze
            attempts = rejected[:1]
        if not attempts:
            return PageAnswers((), why_no_maze(pyramid, rejected))
    attempts = in_reading_order(with_given_ends(attempts, start, end))
    attempts = [with_picture_faults(attempt) for attempt in attempts]
    return PageAnswers(tuple(map(to_answer, attempts)), attempts=tuple(attempts))
