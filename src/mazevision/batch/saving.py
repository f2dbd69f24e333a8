"""Writing the answers of one input's pages."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from mazevision.formats import suffixes
from mazevision.formats.atomic import open_atomically, write_atomically
from mazevision.formats.images import join_tiffs
from mazevision.formats.source import Source
from mazevision.job import Outcome
from mazevision.strokes import Overlay

if TYPE_CHECKING:
    from mazevision.formats.pdf_writing import AnswerKey

UNMARKED = Overlay((1, 1))


def is_marked_in_place(source: Source, output: Path) -> bool:
    """Whether the original pages get vector routes, so that workers have nothing to encode."""
    return source.kind == "PDF" and output.suffix.lower() == ".pdf"


def save_pages(source: Source, outcomes: Sequence[Outcome], output: Path) -> None:
    encoded = [outcome.encoded for outcome in outcomes if outcome.encoded]
    if is_marked_in_place(source, output):
        from mazevision.formats.pdf_writing import marked_pdf

        write_atomically(output, marked_pdf(source.file, _overlays(outcomes)))
    elif len(encoded) == 1:
        write_atomically(output, encoded[0])
    elif output.suffix.lower() in suffixes.TIFF:
        with open_atomically(output) as file:
            join_tiffs(encoded, file)
    else:
        from mazevision.formats.pdf_writing import AnswerKey

        with AnswerKey() as key:
            gather_pages(source, outcomes, key)
            key.write(output)


def gather_pages(source: Source, outcomes: Sequence[Outcome], key: AnswerKey) -> None:
    if source.kind == "PDF":
        key.add(source.file, _overlays(outcomes))
    for outcome in outcomes:
        if outcome.encoded:
            key.add(outcome.encoded, {1: UNMARKED})


def _overlays(outcomes: Sequence[Outcome]) -> dict[int, Overlay]:
    return {each.result.page: each.drawing.overlay if each.drawing else UNMARKED for each in outcomes}
