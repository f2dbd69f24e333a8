"""Writing the answers of one input's pages."""

from collections.abc import Sequence
from pathlib import Path

from mazevision.batch.job import Outcome
from mazevision.formats import suffixes
from mazevision.formats.atomic import open_atomically, write_atomically
from mazevision.formats.images import join_tiffs
from mazevision.formats.key_page import KeyPage, unread_page
from mazevision.formats.source import Source
from mazevision.options import Options


def save_pages(source: Source, outcomes: Sequence[Outcome], output: Path, options: Options) -> None:
    encoded = [outcome.encoded for outcome in outcomes if outcome.encoded]
    if output.suffix.lower() == ".pdf":
        from mazevision.formats.pdf.writing import answers_pdf

        write_atomically(output, answers_pdf(key_pages(source, outcomes), options.paper, options.per_sheet))
    elif len(encoded) > 1 and output.suffix.lower() in suffixes.TIFF:
        with open_atomically(output) as file:
            join_tiffs(encoded, file)
    else:
        write_atomically(output, encoded[0])


def key_pages(source: Source | None, outcomes: Sequence[Outcome]) -> list[KeyPage]:
    """Return a key page for each outcome: a page that failed has its place too."""
    pages, pdf = [], source.file if source and source.kind == "PDF" else None
    for outcome in outcomes:
        result = outcome.result
        number = result.page if len(outcomes) > 1 or result.page > 1 else None
        pages.append(outcome.key_page or unread_page(result.source, number, result.error or "", pdf))
    return pages
