"""What the worker processes do with a page."""

import io
from pathlib import Path

from PIL import Image

from mazevision.errors import ReadError
from mazevision.formats.images import is_line_art, to_pillow
from mazevision.formats.saved_fixes import load_fixes
from mazevision.formats.source import Source
from mazevision.maze.fixes import Fixes
from mazevision.maze.page import Page
from mazevision.maze.tiles import grid_of
from mazevision.options import Options
from mazevision.pipeline import PageAnswers, Scene, read_scene
from mazevision.render.tiles import draw_walls
from mazevision.solving import solve_picture, solve_text
from mazevision.web.pages import Solved, Store
from mazevision.web.records import answers_record

THUMBNAIL_SIDE = 640  # pixels
PICTURE_SIDE = 4000  # pixels; phones refuse to decode much more
QUALITY = 88
OUTDATED = "The fixes that were saved for this page are not used, because its file has changed since."


def solve(source: Source, number: int, store: Store) -> Solved:
    """Just as `mazevision solve` does, saved fixes included."""
    if not isinstance(source.content, Path):
        raise ReadError("This is a pipe, which can be read only once. Save the page as a file.")
    if source.kind == "text":
        answer = solve_text(source, Options())
        page, zoom, found = draw_walls(grid_of(answer.solution)), 1.0, PageAnswers((answer,))
    else:
        page, zoom, found = solve_picture(source, number, Options())
    store.keep(found)
    store.thumbnail.write_bytes(_encoded(page, THUMBNAIL_SIDE))
    saved = load_fixes(source.content, number)
    notice = OUTDATED if saved.is_outdated else None
    return Solved(source, number, page.size, zoom, store, answers_record(found), saved.on(page.size), notice)


def scene_of(solved: Solved, fixes: Fixes) -> Scene:
    return read_scene(solved.source.read_page(solved.number, solved.zoom), fixes)


def picture_of(solved: Solved) -> bytes:
    if solved.source.kind == "text":
        return _encoded(draw_walls(grid_of(solved.store.answers().answers[0].solution)), PICTURE_SIDE)
    return _encoded(solved.source.read_page(solved.number, solved.zoom), PICTURE_SIDE)


def media_type(picture: bytes) -> str:
    return "image/png" if picture.startswith(b"\x89PNG") else "image/jpeg"


def _encoded(page: Page, longest_side: int) -> bytes:
    image, file = to_pillow(page), io.BytesIO()
    image.thumbnail((longest_side, longest_side), Image.Resampling.LANCZOS)
    if image.size == page.size and is_line_art(image):
        image.save(file, "PNG", compress_level=1)
    else:
        image.save(file, "JPEG", quality=QUALITY)
    return file.getvalue()
