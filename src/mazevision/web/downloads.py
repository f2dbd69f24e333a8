"""One page, or the key to every page, made from the answers as the user has seen and fixed them."""

from collections.abc import Mapping, Sequence
from itertools import groupby

from mazevision.errors import MazevisionError, UsageError
from mazevision.formats.key_page import KeyPage, unread_page
from mazevision.formats.pdf.writing import AnswerKey
from mazevision.formats.stamp import with_stamp
from mazevision.options import DEFAULTS, Options, parse_options
from mazevision.pipeline import SolvedPage
from mazevision.publish.redrawing import Look, redraw_solved
from mazevision.result import drawing_of, encode_result
from mazevision.web.pages import OpenPage

MEDIA_TYPES = {"pdf": "application/pdf", "png": "image/png", "svg": "image/svg+xml"}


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
        paper=choices.get("paper"),
    )


def as_pdf(pages: Sequence[OpenPage], options: Options) -> bytes:
    """Return the key, in which every page has its place and its caption."""
    with AnswerKey(options.paper, options.per_sheet) as key:
        for _, of_one_file in groupby(pages, lambda page: page.file):
            key.add_or_name([_key_page(page, options) for page in of_one_file])
        return with_stamp(key.to_bytes())


def as_answer(page: OpenPage, options: Options, format: str) -> bytes:
    assert page.stored
    if format == "pdf":
        return as_pdf([page], options)
    solved = page.stored.load().with_pixels()
    return with_stamp(encode_result(solved.result("", options), f".{format}", solved.decoded))


def as_redrawn(solved: SolvedPage, options: Options, format: str, with_route: bool) -> bytes:
    return redraw_solved(solved, "", Look(options, with_route)).to_bytes(format)


def as_grid(solved: SolvedPage, with_route: bool) -> bytes:
    return solved.result("", DEFAULTS).text(style="hash", solution=with_route).encode()


def _key_page(page: OpenPage, options: Options) -> KeyPage:
    error = page.error or "It was not solved yet."
    try:
        if page.stored:
            solved = page.stored.load().with_pixels()
            return drawing_of(solved.result(page.name, options)).key_page(page.name, solved.decoded)
    except MazevisionError as cause:
        error = str(cause)
    return unread_page(page.name, page.number if page.source and page.source.pages > 1 else None, error)
