"""An answer key from pages that are already solved, for callers that keep their own readings."""

from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from mazevision.drawing import draw_answers, draw_text_answer
from mazevision.errors import MazevisionError
from mazevision.formats.key_page import KeyPage, unread_page
from mazevision.formats.pdf.writing import AnswerKey
from mazevision.formats.source import Source
from mazevision.options import Options
from mazevision.pipeline import PageAnswers


class KeyItem(NamedTuple):
    source: Source | None  # None where the file could not be opened
    number: int
    found: PageAnswers | None  # None where the page was not solved
    name: str  # of its file; the caption adds the page's number in a book
    zoom: float = 1  # at which the page was rendered for `found`
    error: str = "The page could not be solved."  # why `found` is None


def key_pdf(items: Iterable[KeyItem], options: Options) -> bytes:
    """Every item gets its place and its caption, in the order given."""
    with AnswerKey(options.paper, options.per_sheet) as key:
        for _, of_one_file in groupby(items, lambda item: (item.name, item.source and item.source.content)):
            key.add_or_name([_key_page(item, options) for item in of_one_file])
        return key.to_bytes()


def _key_page(item: KeyItem, options: Options) -> KeyPage:
    source, number, found, name, zoom, error = item
    is_in_book = source is not None and source.pages > 1
    try:
        if source and found and found.answers and source.kind == "text":
            return draw_text_answer(source, found.answers[0], options).key_page(name)
        if source and found:
            page = source.read_page(number, zoom)
            return draw_answers(source, number, zoom, page, found.answers, found.unread, options).key_page(
                name, page
            )
    except MazevisionError as cause:
        error = str(cause)
    return unread_page(name, number if is_in_book else None, error)
