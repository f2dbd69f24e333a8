"""The one way from a source to its answers: read a page into a scene, then decide on the scene."""

from __future__ import annotations

import logging
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np

from mazevision.decide import JUDGE, decide, points_elsewhere
from mazevision.decide.text_rules import apply_text_rules
from mazevision.errors import UsageError
from mazevision.fixes.confirming import acceptance_fixes, apply_confirmations, dismissal_fixes
from mazevision.fixes.merging import merge_fixes, saved_fixes
from mazevision.formats.decoding import AS_TILES
from mazevision.formats.source import Source
from mazevision.maze.fixes import KINDS, NO_FIXES, Fixes
from mazevision.maze.page import Page
from mazevision.maze.rules import MOST_VIAS
from mazevision.maze.scene import Scene
from mazevision.maze.solution import Answer, PageAnswers
from mazevision.maze.tiles import draw_walls, grid_of
from mazevision.options import DEFAULTS, Options
from mazevision.render.drawing import draw_answers
from mazevision.result import RULE_LEFT_OUT, Result, joined_notices
from mazevision.vision.scene import read_picture
from mazevision.vision.tokens import with_tokens

if TYPE_CHECKING:
    from mazevision.formats.text.reading import TextScene

# A vector page whose corridors come out narrower than this is rendered again, to make them twice this.
COARSE_CORRIDOR = 6  # pixels
MAX_ZOOM = 3

# Once it has freed a block this large, glibc reuses memory for arrays, and saves a tenth of the time.
np.empty(30_000_000, np.uint8)

Retouch = Callable[[Page], Page]
logger = logging.getLogger(__name__)


@dataclass(frozen=True, eq=False)
class SolvedPage:
    """One page of a source, with its answers."""

    source: Source
    number: int
    size: tuple[int, int]  # in pixels, or in tiles for text
    found: PageAnswers
    zoom: float = 1  # at which a vector page is rendered
    fixes: Fixes = NO_FIXES  # the saved and the given, merged
    fixes_notice: str | None = None  # that saved fixes were used or passed over
    decoded: Page | None = None  # while it is at hand; text has none
    saved: Fixes = NO_FIXES  # those of the fixes that came from disk
    reading_notice: str | None = None  # that the encoder was missed

    @property
    def notice(self) -> str | None:
        return joined_notices(self.fixes_notice, self.reading_notice)

    def picture(self) -> Page:
        """Return the picture on which the answers' points lie. That of a text maze has a pixel a tile."""
        if self.source.kind == "text":
            return draw_walls(grid_of(self.found.answers[0].solution))
        return self.decoded or self.source.read_page(self.number, self.zoom)

    def scene(self, pointers: Fixes) -> Scene | TextScene:
        """Return the page's scene, read again with the fixes that say where to look for a maze."""
        return _read_text(self.source) if self.source.kind == "text" else read_scene(self.picture(), pointers)

    def result(self, name: str, drawn_with: Options | None = None) -> Result:
        """Return the public record. It can be pictured and saved if it is given options to draw with."""
        found, drawing = self.found, None
        if drawn_with:
            drawing = draw_answers(self.source, self.number, self.zoom, self.picture(), found, drawn_with)
        mazes = tuple(answer.solution for answer in found.answers)
        doubts = tuple(doubt for answer in found.answers for doubt in answer.doubts)
        notes = found.remark, found.unread, self.notice
        return Result(name, self.number, self.size, mazes, None, None, *notes, drawing, doubts)

    def result_without_rules(self, name: str, drawn_with: Options | None = None) -> Result:
        """Return the record of an export of walls and ends alone, with a notice if that loses a rule."""
        result, has_rules = self.result(name, drawn_with), any(answer.rules for answer in self.found.answers)
        return replace(result, notice=joined_notices(result.notice, RULE_LEFT_OUT if has_rules else None))

    def without_pixels(self) -> SolvedPage:
        """Return a copy that is small enough to keep or to send: it lacks the page and the readings."""
        return replace(self, decoded=None, found=replace(self.found, readings=()))

    def with_pixels(self) -> SolvedPage:
        """Return a copy that holds its page, so that several uses decode it once."""
        return self if self.source.kind == "text" else replace(self, decoded=self.picture())


def solve_page(
    source: Source, number: int = 1, options: Options = DEFAULTS, retouch: Retouch = lambda page: page
) -> SolvedPage:
    """Return the page, once `retouch` has edited it, solved with its saved fixes and the options'."""
    source.check_has_page(number)
    page, zoom, size, scene = _open_and_read(source, number, retouch)
    scenes = [scene]

    def scene_for(pointers: Fixes) -> Scene | TextScene:
        scenes.append(read_scene(retouch(page), pointers) if page and pointers else scene)
        return scenes[-1]

    saved, notice = saved_fixes(source, number, size, page if zoom == 1 else None)
    if saved:
        kinds = [f"{kind} {len(getattr(saved, kind))}" for kind in KINDS if getattr(saved, kind)]
        logger.info("Saved fixes: %s", ", ".join(kinds))
    given = options.to_fixes(size)
    fixes = merge_fixes(saved, given, _decide(scene, saved)) if saved and given else saved or given
    found = answers_with(fixes, scene_for)
    for more in [dismissal_fixes(found, place.to_pixels(size)) for place in options.dismiss]:
        fixes, found = merge_fixes(fixes, more, found), apply_confirmations(found, more)
    if options.accept:
        more = acceptance_fixes(found)
        fixes, found = merge_fixes(fixes, more, found), apply_confirmations(found, more)
    if source.may_be_tiles and not (found.answers or fixes.no_mazes):
        found = replace(found, remark=f"No maze was found in the array, read as a picture. {AS_TILES}")
    reading_notice = scenes[-1].notice if isinstance(scenes[-1], Scene) else None
    return SolvedPage(source, number, size, found, zoom, fixes, notice, page, saved, reading_notice)


def answers_with(fixes: Fixes, scene_for: Callable[[Fixes], Scene | TextScene]) -> PageAnswers:
    """Return a page's answers under these fixes. This alone says when a page is read again.

    `scene_for` gives the page's scene as read with some pointers: the fixes that say where to look. They
    are used only where one of them lies in no maze of the scene that was read without them.
    """
    if len(fixes.vias) > MOST_VIAS:
        raise UsageError(f"A route can have at most {MOST_VIAS} places that it must pass. Give fewer.")
    scene = scene_for(NO_FIXES)
    if isinstance(scene, Scene) and points_elsewhere(scene, fixes):
        logger.info("A fix lies in no maze that was found, so the page is read again")
        scene = scene_for(fixes.pointers)
    found = _decide(scene, fixes)
    if (fixes.starts or fixes.ends) and any(each.start_node == each.end_node for each in found.answers):
        raise UsageError("The start and the finish are the same place. Give points that lie apart.")
    return replace(found, answers=tuple(map(_with_blockage, found.answers)))


def _with_blockage(answer: Answer) -> Answer:
    """Return the answer with, if it has no route, the place of the wall that parts its ends."""
    if answer.solution.path or answer.solution.blocked_at:
        return answer
    from mazevision.maze.blockage import blocking_wall  # NetworkX is slow to import

    return replace(answer, solution=replace(answer.solution, blocked_at=blocking_wall(answer)))


def read_scene(page: Page, fixes: Fixes = NO_FIXES) -> Scene:
    """Return a picture's scene. Fixes only say where else to look, so any others can be decided on it."""
    scene = read_picture(page.pixels, fixes, JUDGE)
    return replace(scene, readings=with_tokens(page.pixels, scene.readings))


def _decide(scene: Scene | TextScene, fixes: Fixes) -> PageAnswers:
    """Return the answers to a picture's or a text's scene under these fixes."""
    if isinstance(scene, Scene):
        return apply_confirmations(decide(scene, fixes), fixes)
    if fixes.no_mazes:
        raise UsageError("A text file holds just one maze. If that is not a maze, leave the file out.")
    answer = apply_text_rules(scene.answer(fixes), fixes)
    return apply_confirmations(PageAnswers((answer,)), fixes)


def _open_and_read(
    source: Source, number: int, retouch: Retouch
) -> tuple[Page | None, float, tuple[int, int], Scene | TextScene]:
    """Return the page, its zoom, its size and its scene. Fixes refer to that size, so they play no part."""
    if source.kind == "text":
        text = _read_text(source)
        logger.info("Opened text, %d x %d tiles", *text.size)
        return None, 1, text.size, text
    page = source.read_page(number)
    logger.info("Opened %s, %d x %d pixels", source.kind, *page.size)
    scene = read_scene(retouch(page))
    widths = _corridor_widths(scene) if source.is_vector else []
    if widths and min(widths) < COARSE_CORRIDOR:
        zoom = min(2 * COARSE_CORRIDOR / min(widths), MAX_ZOOM)
        finer_page = source.read_page(number, zoom)
        logger.info("The corridors are narrow, so rendered at zoom %.2f: %d x %d", zoom, *finer_page.size)
        finer_scene = read_scene(retouch(finer_page))
        if _corridor_widths(finer_scene):
            return finer_page, zoom, finer_page.size, finer_scene
    return page, 1, page.size, scene


def _corridor_widths(scene: Scene) -> list[float]:
    return [reading.corridor_width for reading in scene.readings if JUDGE.is_maze(reading)]


def _read_text(source: Source) -> TextScene:
    from mazevision.formats.text.reading import read_text_source  # a picture is spared the import

    return read_text_source(source)
