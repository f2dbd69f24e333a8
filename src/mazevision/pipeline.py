"""From a page to its answers."""

from dataclasses import dataclass

from mazevision.maze.solution import Answer, Point
from mazevision.page import Page
from mazevision.vision.attempt import Attempt, attempt, to_answer
from mazevision.vision.corridor_reader import read_corridors
from mazevision.vision.locate import locate
from mazevision.vision.readers import read_grid
from mazevision.vision.view import Pyramid


@dataclass(frozen=True, eq=False)
class PageAnswers:
    answers: tuple[Answer, ...]  # in reading order
    remark: str | None = None  # where there are none: why, and what to try
    attempts: tuple[Attempt, ...] = ()


def solve_page(page: Page, *, start: Point | None = None, end: Point | None = None) -> PageAnswers:
    pyramid = Pyramid(page.pixels, 1000)
    found = []
    for sightings in locate(pyramid):
        reading = read_grid(sightings[0])
        if reading and (a := attempt(reading, start=start, end=end)):
            found.append(a)
            if a.likeness > 0.97 and not a.doubts:
                break
    found = sorted(found, key=lambda a: -a.likeness)[:1]
    return PageAnswers(tuple(map(to_answer, found)), None if found else "No maze was found.", tuple(found))
