"""The route that is printed in a maze, as in the answers at the back of a book, marked as a pupil's is."""

from dataclasses import dataclass, replace

import numpy as np

from mazevision.marking.floor import has_bare_floor, is_inked_along
from mazevision.marking.judgement import Reason
from mazevision.marking.marks import Mark
from mazevision.marking.pages import mark_maze
from mazevision.marking.puzzle import DrawnMaze
from mazevision.marking.raster import rasterize_maze
from mazevision.marking.separation import separate_line
from mazevision.marking.without_blank import find_drawn_lines
from mazevision.maze.graph import Pixels, Points
from mazevision.maze.page import Page
from mazevision.maze.solution import PageAnswers
from mazevision.pipeline import SolvedPage
from mazevision.proof.flat_routes import SplitPage

SHORTEST_ANSWER = 0.1  # of the route; a line that gets less far is an arrow or a picture


@dataclass(frozen=True, eq=False)
class PrintedLine:
    mark: Mark
    outline: Points  # (legs, 2, 2), on the page

    @property
    def is_answer(self) -> bool:
        """Whether the line is plainly meant as the route. One that could not be followed may be artwork."""
        if self.mark.verdict == "stopped":
            return self.mark.progress > SHORTEST_ANSWER
        return self.mark.verdict in ("finished", "crossed")


def printed_lines(solved: SolvedPage) -> tuple[PageAnswers, list[PrintedLine | None]]:
    """Return the page's answers as they are without any printed routes, and the line in each maze."""
    page, answers = solved.decoded, solved.found.answers
    if not page or all(
        each.solution.status == "solved" and has_bare_floor(page.pixels, each) for each in answers
    ):
        return solved.found, [None] * len(answers)
    found, mazes = find_drawn_lines(solved)
    return found, [_mark_printed_line(page.pixels, drawn) for drawn in mazes]


def flat_route_lines(found: PageAnswers, page: Page, split: SplitPage) -> list[PrintedLine | None]:
    """Return the line in each maze of a page that was read with its routes lifted off."""
    lines = []
    for raster in map(rasterize_maze, found.answers, found.readings):
        ink = separate_line(raster, split.bare.pixels).ink
        line = raster.crop(split.routes * np.uint8(255)) > 127
        ink = replace(ink, line=line & ~ink.hidden, is_complete=True)
        lines.append(_mark_printed_line(page.pixels, DrawnMaze(raster, ink, raster.frame.to_page)))
    return lines


def _mark_printed_line(pixels: Pixels, drawn: DrawnMaze) -> PrintedLine | None:
    (mark, trace), raster = mark_maze(drawn, Mark("")), drawn.raster
    assert trace
    if mark.verdict != "blank" and mark.reason != Reason.INKED_END and len(trace.legs):
        return PrintedLine(mark, trace.legs)
    # A route may be shown by colouring its corridors from wall to wall, which leaves no line to follow.
    is_coloured = len(raster.route) > 1 and is_inked_along(pixels, raster.answer, raster.route)
    return PrintedLine(Mark("", verdict="finished", progress=1), trace.legs) if is_coloured else None
