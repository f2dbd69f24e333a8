"""Marking one page, as the task of a batch."""

from dataclasses import replace
from typing import NamedTuple

from mazevision.batch.job import Job, Outcome
from mazevision.formats.figure import Overlay
from mazevision.formats.images import encode_image
from mazevision.formats.source import NotAPageError
from mazevision.marking.judge import judge
from mazevision.marking.judgement import Reason
from mazevision.marking.marks import Mark
from mazevision.marking.picture import LineOutline, draw_marks, line_outline
from mazevision.marking.puzzle import DrawnMaze, Puzzle
from mazevision.marking.upright import upright_picture
from mazevision.marking.without_blank import find_drawn_lines
from mazevision.maze.graph import Matrix, Point, Points
from mazevision.maze.page import Page
from mazevision.pipeline import solve_page
from mazevision.render.overlay import paint
from mazevision.render.warning import with_banner
from mazevision.result import Result

OTHER_PUZZLE = "This is a copy of another puzzle than the blank, or too little of it shows."
NO_MAZE = "No maze was found on it. Mark it against the blank puzzle."


class Marked(NamedTuple):
    """One maze of a page."""

    mark: Mark
    trace: LineOutline | None = None


MarkedPage = Outcome[Marked]  # its thumbnail has nothing drawn on it, so that a verdict can be corrected


def page_marks(page: MarkedPage) -> list[Mark]:
    """Return a mark for each of the page's mazes, or else one, with the page's name, output and error."""
    result = page.result
    marks = [each.mark for each in page.made] or [Mark(result.source, result.page)]
    return [replace(each, source=result.source, output=result.output, error=result.error) for each in marks]


def marks_overlay(page: MarkedPage) -> Overlay:
    return draw_marks(page.result.size or (1, 1), page_marks(page), [each.trace for each in page.made])


def mark_page(puzzle: Puzzle | None, job: Job) -> MarkedPage:
    """Return the page's marks, with its picture in the job's format, or for a PDF with its thumbnail."""
    if job.source.kind == "text":
        raise NotAPageError("A text maze has no line drawn on it. Give a scan or a photo.")
    if puzzle:
        page = job.source.read_page(job.number)
        mazes = puzzle.find_in(page.pixels)
    else:
        solved = solve_page(job.source, job.number, job.options)
        page, mazes = solved.picture(), [*find_drawn_lines(solved)[1]]
    unmarked = Mark(job.name, job.number, reason=OTHER_PUZZLE if puzzle else NO_MAZE)
    made = tuple(mark_maze(maze, replace(unmarked, maze=n)) for n, maze in enumerate(mazes or [None], 1))
    marked = Outcome(Result(job.name, job.number, page.size), source=job.source, made=made)
    if job.suffix == ".pdf":
        upright = upright_picture(page, list(filter(None, mazes)), has_blank=bool(puzzle))
        return _with_thumbnail(marked, *upright)
    if job.suffix is None:
        return marked
    summary = "; ".join(mark.summary for mark in page_marks(marked)).capitalize()
    picture = with_banner(paint(page, marks_overlay(marked)), summary)
    return replace(marked, encoded=(encode_image(picture, job.suffix),))


def mark_maze(drawn: DrawnMaze | None, unmarked: Mark) -> Marked:
    """Return `unmarked` with the verdict on the maze filled in, and the outline of the maze's drawn line."""
    if not drawn:
        return Marked(unmarked)

    def on_page(place: Points) -> Point:
        x, y = drawn.to_page(place[None])[0].astype(float).round(1).tolist()
        return x, y

    judgement = judge(drawn.raster, drawn.ink)
    first = drawn.first_reading if judgement.verdict != "unsure" else None
    if first and judge(first.raster, first.ink).verdict not in (judgement.verdict, "unsure"):
        judgement = judgement.as_unsure(Reason.UNCLEAR)
    mark = replace(
        unmarked,
        verdict=judgement.verdict,
        progress=round(float(judgement.progress), 3),
        crossings=tuple(map(on_page, judgement.crossings)),
        stopped_at=None if judgement.stopped_at is None else on_page(judgement.stopped_at),
        reason=judgement.reason.value if judgement.reason else None,
        wrong_turns=judgement.wrong_turns,
    )
    return Marked(mark, line_outline(drawn))


def _with_thumbnail(page: MarkedPage, picture: Page, homography: Matrix) -> MarkedPage:
    """Return the page with the picture as its thumbnail, and its traced lines moved on to that."""
    made = tuple(Marked(mark, trace and trace._replace(homography=homography)) for mark, trace in page.made)
    result = replace(page.result, size=picture.size)
    return replace(page, result=result, made=made, thumbnail=encode_image(picture, ".jpg"))
