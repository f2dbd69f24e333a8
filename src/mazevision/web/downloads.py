"""One page, or the key to every page, made from the answers as the user has seen and fixed them."""

from collections.abc import Mapping, Sequence
from itertools import groupby

from mazevision.errors import MazevisionError, UsageError
from mazevision.formats.key_page import KeyPage, unread_page
from mazevision.formats.pdf.writing import AnswerKey
from mazevision.formats.saved_fixes import Record
from mazevision.formats.stamp import with_stamp
from mazevision.maze.graph import Point
from mazevision.options import DEFAULTS, Options, parse_options
from mazevision.pipeline import SolvedPage
from mazevision.publish.cleaning import walls_in_doubt
from mazevision.publish.redrawing import RedrawStyle, redraw_solved
from mazevision.publish.wording import doubted_walls
from mazevision.result import drawing_of, encode_result
from mazevision.web.pages import PageState

MEDIA_TYPES = {"pdf": "application/pdf", "png": "image/png", "svg": "image/svg+xml"}
DOUBTED_WALLS_ADVICE = (
    "Each is given as it most likely is, and is ringed on the page. “Open” or “Block” settles it."
)
MOST_RINGS = 200  # they travel in a header

FileAndDoubts = tuple[bytes, Sequence[Point]]  # a file, and the places of the walls in doubt


def print_options(choices: Mapping[str, str]) -> Options:
    """Return the options in the fields of the download dialog."""
    per_sheet = choices.get("per-sheet")
    try:
        count = int(per_sheet) if per_sheet else None
    except ValueError:
        raise UsageError(f"'{per_sheet}' is not a number of pages for a sheet.") from None
    return parse_options(
        hint=choices.get("hint") or None,
        for_print=bool(choices.get("print")),
        per_sheet=count,
        paper=choices.get("paper-size", "") if choices.get("paper") == "other" else choices.get("paper"),
    )


def key_pdf(pages: Sequence[PageState], options: Options) -> bytes:
    """Return the answer key as a PDF, in which every page has its place and its caption."""
    with AnswerKey(options.paper, options.per_sheet, is_hint=bool(options.hint)) as key:
        for _, of_one_file in groupby(pages, lambda page: page.file.id):
            key.add_or_name([_key_page(page, options) for page in of_one_file])
        return with_stamp(key.to_bytes())


def answer_file(page: PageState, options: Options, format: str) -> bytes:
    """Return one page with its route drawn, as a PDF, a PNG or an SVG."""
    if format == "pdf":
        return key_pdf([page], options)
    solved = page.load().with_pixels()
    return with_stamp(encode_result(solved.result("", options), f".{format}", solved.decoded))


def redrawn_file(solved: SolvedPage, options: Options, format: str, with_route: bool) -> FileAndDoubts:
    """Return a file of the page's mazes drawn afresh, and the places of the walls in doubt."""
    redrawing = redraw_solved(solved, "", RedrawStyle(options, with_route))
    return redrawing.to_bytes(format), redrawing.doubted_walls


def grid_text(solved: SolvedPage, with_route: bool) -> FileAndDoubts:
    """Return the page's grids as text, and the places of the walls in doubt."""
    text = solved.result("", DEFAULTS).text(style="hash", solution=with_route)
    walls = (place for reading in solved.found.readings for place in walls_in_doubt(reading).tolist())
    return text.encode(), [(round(x, 1), round(y, 1)) for x, y in walls]


def doubted_walls_record(places: Sequence[Point]) -> Record:
    """Return what the page says and rings after a download that may have these walls wrong."""
    return {"words": f"{doubted_walls(places)} {DOUBTED_WALLS_ADVICE}", "places": places[:MOST_RINGS]}


def _key_page(page: PageState, options: Options) -> KeyPage:
    """Return a page of the answer key: the page with its route, or else why it was not read."""
    name, error = page.file.name, page.error
    try:
        if page.summary:
            solved = page.load().with_pixels()
            return drawing_of(solved.result(name, options)).key_page(name, solved.decoded)
    except MazevisionError as cause:
        error = str(cause)
    return unread_page(name, page.kept.number if page.file.kind and page.file.pages > 1 else None, str(error))
