"""From one page of a source to its answers, and from those to its result."""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from mazevision.drawing import draw_answers, draw_text_answer
from mazevision.errors import ReadError, UsageError
from mazevision.fixing import fixes_notice, fixes_on, has_fixes, remember_fixes
from mazevision.formats import suffixes
from mazevision.formats.source import NotAPageError, Source
from mazevision.maze.doubts import Concern
from mazevision.maze.fixes import NO_FIXES, Fixes
from mazevision.maze.page import Page
from mazevision.maze.solution import Answer
from mazevision.maze.tiles import grid_of
from mazevision.options import Options
from mazevision.pipeline import PageAnswers, Scene, decide, read_scene, solve_page
from mazevision.result import Result

# A vector page whose corridors come out narrower than this is rendered again, to make them twice this.
COARSE_CORRIDOR = 6  # pixels
MAX_ZOOM = 3


class SolvedPicture(NamedTuple):
    page: Page
    zoom: float  # at which it was rendered
    found: PageAnswers


def solve_picture(source: Source, number: int, options: Options) -> SolvedPicture:
    """With the page's saved fixes, and those of the options."""
    if not source.is_vector:
        page = source.read_page(number)
        fixes = fixes_on(source, number, options, page.size)
        return SolvedPicture(page, 1, _with_ends_apart(solve_page(page, fixes), fixes))
    # Fixes given in pixels refer to the rendered size, so they must play no part in choosing it.
    (page, zoom, found), scene = _finely_enough(source, number)
    if fixes := fixes_on(source, number, options, page.size):
        found = decide(scene, fixes)
        if _may_point_at_a_missed_maze(fixes, found):
            found = solve_page(page, fixes)
    return SolvedPicture(page, zoom, _with_ends_apart(found, fixes))


def solve_text(source: Source, options: Options) -> Answer:
    from mazevision.formats.text import NoMazeError, read_text_maze, text_size

    data = source.read_bytes()
    try:
        fixes = fixes_on(source, 1, options, text_size(data)) if has_fixes(source, 1, options) else NO_FIXES
        start, end = (points[-1] if points else None for points in (fixes.starts, fixes.ends))
        return read_text_maze(data, start=start, end=end, opened=fixes.opened, blocked=fixes.blocked)
    except NoMazeError as error:
        if isinstance(source.content, Path) and source.content.suffix.lower() in suffixes.PICTURES:
            raise ReadError("The file is text, not an image or a PDF. Download or save it again.") from error
        raise NotAPageError(str(error)) from error


def picture_result(name: str, source: Source, number: int, solved: SolvedPicture, options: Options) -> Result:
    page, zoom, found = solved
    return Result(
        name,
        number,
        page.size,
        tuple(answer.solution for answer in found.answers),
        remark=found.remark,
        unread=found.unread,
        notice=fixes_notice(source, number),
        _drawing=draw_answers(source, number, zoom, page, found.answers, found.unread, options),
    )


def text_result(name: str, source: Source, options: Options) -> Result:
    answer = solve_text(source, options)
    tiles, drawing = grid_of(answer.solution).tiles, draw_text_answer(source, answer, options)
    size = len(tiles[0]), len(tiles)
    return Result(name, 1, size, (answer.solution,), notice=fixes_notice(source, 1), _drawing=drawing)


def with_fixes_remembered(result: Result, source: Source, options: Options) -> Result:
    """Apart from solving, since workers write nothing."""
    if not (options.remember and result.size):
        return result
    return replace(result, notice=remember_fixes(source, result.page, options, result.size))


def _finely_enough(source: Source, number: int) -> tuple[SolvedPicture, Scene]:
    def look(zoom: float) -> tuple[SolvedPicture, Scene]:
        page = source.read_page(number, zoom)
        scene = read_scene(page)
        return SolvedPicture(page, zoom, decide(scene)), scene

    usual = look(1)
    narrowest = min((answer.corridor_width for answer in usual[0].found.answers), default=COARSE_CORRIDOR)
    if narrowest >= COARSE_CORRIDOR:
        return usual
    finer = look(min(2 * COARSE_CORRIDOR / narrowest, MAX_ZOOM))
    return finer if finer[0].found.answers else usual


def _may_point_at_a_missed_maze(fixes: Fixes, found: PageAnswers) -> bool:
    """Only then can the fixes change what is read."""
    concerns = {doubt.concern for answer in found.answers for doubt in answer.doubts}
    return bool(fixes.mazes or found.unread or not found.answers or Concern.FAR_FIX in concerns)


def _with_ends_apart(found: PageAnswers, fixes: Fixes) -> PageAnswers:
    if fixes.starts and fixes.ends and any(answer.start_node == answer.end_node for answer in found.answers):
        raise UsageError("The start and the end are the same place; give --start and --end that lie apart.")
    return found
