"""Marking one page, as the task of a batch."""

from dataclasses import dataclass, replace

import numpy as np

from mazevision.batch.job import Job, Outcome
from mazevision.formats.images import encode_image
from mazevision.formats.source import NotAPageError
from mazevision.marking.alone import lines_on
from mazevision.marking.board import resampled
from mazevision.marking.judge import judge
from mazevision.marking.marks import Mark
from mazevision.marking.picture import Trace, overlay_of, trace_of
from mazevision.marking.puzzle import Drawn, Puzzle
from mazevision.maze.graph import Points
from mazevision.maze.page import Page
from mazevision.maze.solution import Point
from mazevision.maze.strokes import Overlay
from mazevision.pipeline import solve_page
from mazevision.render.overlay import paint
from mazevision.render.warning import with_banner
from mazevision.result import Result

SMALL_SIDE = 1200  # pixels, of the picture that is kept for a class sheet or a screen
OTHER_PUZZLE = "This is a copy of another puzzle than the blank, or too little of it shows."
NO_MAZE = "No maze was found on it. Mark it against the blank puzzle."


@dataclass(frozen=True, eq=False)
class MarkedPage(Outcome):
    """Its thumbnail has nothing drawn on it, so that a verdict can be corrected."""

    marks: tuple[Mark, ...] = ()  # at least one
    traces: tuple[Trace | None, ...] = ()

    @property
    def overlay(self) -> Overlay:
        return overlay_of(self.result.size or (1, 1), self.marks, self.traces)

    @property
    def summary(self) -> str:
        return "; ".join(mark.summary for mark in self.marks)


def mark_page(puzzle: Puzzle | None, suffix: str | None, with_thumbnail: bool, job: Job) -> MarkedPage:
    """Return the page's marks. With a suffix, it has its picture in that format too."""
    if job.source.kind == "text":
        raise NotAPageError("A text maze has no line drawn on it. Give a scan or a photo.")
    if puzzle:
        page = job.source.read_page(job.number)
        mazes = puzzle.drawn_on(page.pixels)
    else:
        solved = solve_page(job.source, job.number, job.options)
        page, mazes = solved.picture(), [*lines_on(solved)[1]]
    unmarked = Mark(job.name, job.number, reason=OTHER_PUZZLE if puzzle else NO_MAZE)
    marks = tuple(
        replace(mark_of(drawn, unmarked) if drawn else unmarked, maze=number)
        for number, drawn in enumerate(mazes or [None], 1)
    )
    traces = tuple(trace_of(drawn) if drawn else None for drawn in mazes)
    marked = MarkedPage(
        Result(job.name, job.number, page.size), source=job.source, marks=marks, traces=traces
    )
    if with_thumbnail:
        marked = replace(marked, thumbnail=encode_image(_small(page), ".jpg"))
    if suffix is None:
        return marked
    picture = with_banner(paint(page, marked.overlay), marked.summary.capitalize())
    return replace(marked, encoded=encode_image(picture, suffix))


def mark_of(drawn: Drawn, unmarked: Mark) -> Mark:
    def on_page(place: Points) -> Point:
        x, y = drawn.to_page(place[None])[0].astype(float).round(1).tolist()
        return x, y

    judgement = judge(drawn.board, drawn.ink)
    return replace(
        unmarked,
        verdict=judgement.verdict,
        progress=round(float(judgement.progress), 3),
        crossings=tuple(map(on_page, judgement.crossings)),
        stopped_at=None if judgement.stopped_at is None else on_page(judgement.stopped_at),
        reason=judgement.reason,
    )


def as_marked(outcome: Outcome) -> MarkedPage:
    """Return the outcome as a marked page, with its output and any error in each of its marks."""
    page = outcome if isinstance(outcome, MarkedPage) else MarkedPage(outcome.result, outcome.failure)
    result = page.result
    marks = page.marks or [Mark(result.source, result.page)]
    return replace(
        page, marks=tuple(replace(each, output=result.output, error=result.error) for each in marks)
    )


def _small(page: Page) -> Page:
    step = max(max(page.size) / SMALL_SIDE, 1)
    width, height = (max(round(side / step), 1) for side in page.size)
    return Page(resampled(page.pixels, np.zeros(2), np.full(2, step), (width, height)))
