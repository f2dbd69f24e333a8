"""The route that is printed in a maze, as in the answers at the back of a book, marked as a pupil's is."""

from dataclasses import dataclass, replace

import numpy as np

from mazevision.marking.alone import lines_on
from mazevision.marking.board import board_of
from mazevision.marking.marks import Mark
from mazevision.marking.pages import mark_of
from mazevision.marking.picture import line_outline
from mazevision.marking.puzzle import Drawn
from mazevision.marking.separation import separate
from mazevision.maze.graph import Points
from mazevision.maze.page import Page, Pixels
from mazevision.maze.solution import PageAnswers
from mazevision.pipeline import SolvedPage
from mazevision.proof.flat_routes import Lifted
from mazevision.proof.printed_route import has_bare_floor, is_inked_along

SHORTEST_ANSWER = 0.1  # of the route; a line that gets less far is an arrow or a picture


@dataclass(frozen=True, eq=False)
class PrintedLine:
    mark: Mark
    outline: Points  # (legs, 2, 2), on the page

    @property
    def is_answer(self) -> bool:
        """It is plainly meant as the route. One that could not be followed may be artwork."""
        verdict = self.mark.verdict
        return verdict in ("finished", "crossed") or (
            verdict == "stopped" and self.mark.progress > SHORTEST_ANSWER
        )


def printed_lines(solved: SolvedPage) -> tuple[PageAnswers, list[PrintedLine | None]]:
    """Return the page's answers as they are without any printed routes, and the line in each maze."""
    page, answers = solved.decoded, solved.found.answers
    if not page or all(
        each.solution.status == "solved" and has_bare_floor(page.pixels, each) for each in answers
    ):
        return solved.found, [None] * len(answers)
    found, mazes = lines_on(solved)
    return found, [_line_of(page.pixels, drawn) for drawn in mazes]


def lifted_lines(found: PageAnswers, page: Page, lifted: Lifted) -> list[PrintedLine | None]:
    """Return the line in each maze of a page that was read with its routes lifted off."""
    lines = []
    for board in map(board_of, found.answers, found.readings):
        ink = separate(board, board.crop(lifted.bare.pixels)).ink
        line = board.crop(lifted.routes * np.uint8(255)) > 127
        ink = replace(ink, line=line & ~ink.hidden, is_all=True)
        lines.append(_line_of(page.pixels, Drawn(board, ink, board.frame.to_page)))
    return lines


def _line_of(pixels: Pixels, drawn: Drawn) -> PrintedLine | None:
    mark, outline, board = mark_of(drawn, Mark("")), line_outline(drawn).legs, drawn.board
    if mark.verdict != "blank" and len(outline):
        return PrintedLine(mark, outline)
    # A route may be shown by colouring its corridors from wall to wall, which leaves no line to follow.
    is_coloured = len(board.route) > 1 and is_inked_along(pixels, board.answer, board.route)
    return PrintedLine(Mark("", verdict="finished", progress=1), outline) if is_coloured else None
