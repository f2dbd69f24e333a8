"""A solved page in the forms that can be saved. It holds no pixels, so it is cheap to keep and to send."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from mazevision.formats.figure import WHITE, Overlay
from mazevision.formats.images import embed_page
from mazevision.formats.key_page import KeyPage, caption_for, footroom
from mazevision.formats.source import Source
from mazevision.maze.graph import Points
from mazevision.maze.page import Page
from mazevision.maze.solution import Answer, PageAnswers
from mazevision.maze.tiles import draw_walls, grid_of
from mazevision.options import Options
from mazevision.render.enlarging import enlargement_for, paint_enlarged
from mazevision.render.route import plan_overlay
from mazevision.render.trace import trace_of
from mazevision.render.warning import (
    HIGHLIGHT,
    NO_MAZE,
    notes_for,
    ring_strokes,
    scraps_among,
    warning_for,
    with_banner,
    with_notes,
)

if TYPE_CHECKING:
    from mazevision.render.whitening import Whitening


@dataclass(frozen=True, eq=False)
class Drawing:
    """How a page's answers are drawn. Its methods read the page again, unless they are given it."""

    source: Source
    number: int
    options: Options
    read_page: Callable[[], Page]
    overlay: Overlay  # on the whitened page, where there is one
    warning: str | None
    ringed: Points  # the places that the warning is about
    notes: tuple[str, ...] = ()  # what to check there
    whitening: Whitening | None = None
    text_file: bytes | None = None  # of a text maze, whose characters an answer in text keeps
    explored: Points | None = None  # of a text maze, if they were asked for
    free_forms: tuple[Answer, ...] = ()  # the mazes that have no grid, in order
    enlargement: int = 1  # of the picture; the overlay stays in the page's own pixels

    def backdrop(self, page: Page | None = None) -> Page:
        """Return what the overlay is drawn on."""
        page = page or self.read_page()
        return self.whitening.apply(page) if self.whitening else page

    def picture(self, page: Page | None = None) -> Page:
        """Return the page with its routes and any warning. A page that is given may be painted on."""
        painted = paint_enlarged(self.backdrop(page), self.ringed_overlay, self.enlargement)
        is_bare = self.warning == NO_MAZE and not self.whitening  # a book's cover stays as it is
        warned = with_banner(painted, self.warning) if self.warning and not is_bare else painted
        return with_notes(warned, self.notes) if self.whitening and self.notes else warned

    def key_page(self, name: str, page: Page | None = None) -> KeyPage:
        """Return the page as it goes into a PDF answer key, captioned with that name."""
        backdrop, overlay = self.backdrop(page), self.ringed_overlay
        stays_vector = self.source.kind == "PDF" and (not self.whitening or self.whitening.only_fades)
        return KeyPage(
            caption=caption_for(name, self.number if self.source.pages > 1 else None),
            warning=self.warning,
            content=self.source.file if stays_vector else embed_page(backdrop),
            number=self.number,
            overlay=overlay,
            footroom=footroom(backdrop, overlay),
            has_no_maze=self.warning == NO_MAZE,
            fade=self.whitening.fade if self.whitening and stays_vector else None,
            notes=self.notes,
        )

    @property
    def ringed_overlay(self) -> Overlay:
        """The routes, and a ring round each place that needs a look."""
        ringing = ring_strokes(self.ringed, self.overlay.size, WHITE if self.whitening else HIGHLIGHT)
        return replace(self.overlay, strokes=(*self.overlay.strokes, *ringing))


def draw_answers(
    source: Source, number: int, zoom: float, page: Page, found: PageAnswers, options: Options
) -> Drawing:
    """Return the drawing of the answers on `page`, which is the source's page as read at that zoom."""
    scraps, unread = scraps_among(found.answers), found.unread
    answers = [each for each in found.answers if each not in scraps]
    doubted = [place for each in answers for place in each.doubted_places]
    blocking = [each.solution.blocked_at for each in answers if each.solution.blocked_at]
    middles = [each.graph.points.mean(axis=0) for each in scraps]
    ringed = np.array([*unread, *doubted, *blocking, *middles], float).reshape(-1, 2)
    warning = warning_for([each.solution for each in answers], len(unread), has_rings=bool(len(ringed)))
    notes = notes_for(answers, len(ringed), has_unread=bool(unread), has_scraps=bool(scraps))
    read_page = partial(source.read_page, number, zoom)
    drawing = Drawing(source, number, options, read_page, Overlay(page.size), warning, ringed, notes)
    if found.is_text:  # its page is its walls, at a pixel a tile
        (answer,) = answers
        explored = answer.graph.points[answer.explored] if options.explored else None
        read_page = partial(draw_walls, grid_of(answer.solution))
        drawing = replace(drawing, read_page=read_page, text_file=source.read_bytes(), explored=explored)
    free_forms = tuple(_without_search(each) for each in found.answers if not each.solution.grid)
    drawing = replace(drawing, free_forms=free_forms)
    if options.for_print:
        return _plan_print(drawing, page, answers, may_crop=not (found.is_text or unread or scraps))
    enlargement = enlargement_for(page.size, answers)
    overlay = plan_overlay(page, answers, options, enlargement)
    return replace(drawing, overlay=overlay, enlargement=enlargement)


def _without_search(answer: Answer) -> Answer:
    """Return a small copy of the answer, without its graph's caches and its explored nodes."""
    return replace(answer, graph=replace(answer.graph), explored=answer.explored[:0].copy())


def _plan_print(drawing: Drawing, page: Page, answers: Sequence[Answer], *, may_crop: bool) -> Drawing:
    """Return the drawing for a black-and-white printer: a pale, straight page with its routes."""
    from mazevision.render.print_route import print_strokes  # other answers are spared these imports
    from mazevision.render.whitening import plan_whitening

    options = drawing.options
    whitening = plan_whitening(page, answers, may_crop=may_crop, is_vector=drawing.source.kind == "PDF")
    framing = whitening.framing
    traces = [trace_of(answer, explored=options.explored, hint=options.hint) for answer in answers]
    moved = [trace.moved(framing.move, framing.scale_at(trace.routes[0].start)) for trace in traces]
    strokes = print_strokes(whitening.apply(page), moved, options) if moved else ()
    overlay = Overlay(framing.size, tuple(strokes))
    return replace(drawing, overlay=overlay, ringed=framing.move(drawing.ringed), whitening=whitening)
