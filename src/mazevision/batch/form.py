"""What a command writes, as the writer needs to know it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Generic

from mazevision.batch.inputs import Input
from mazevision.batch.job import Made, Outcome
from mazevision.formats.source import Source

Pages = Sequence[Outcome[Made]]


class Gathering(Generic[Made]):
    """One file of a whole run's pages."""

    def __init__(self, encode: Callable[[Pages[Made]], bytes]) -> None:
        self._encode = encode
        self._pages: list[Outcome[Made]] = []

    def add(self, pages: Pages[Made]) -> None:
        """Take one input's pages. What this raises costs that input alone."""
        self._pages += pages

    def to_bytes(self) -> bytes:
        return self._encode(self._pages)


@dataclass(frozen=True, eq=False)
class Form(Generic[Made]):
    """A command's kinds of output. Each page gets a file, unless the ending binds or gathers pages."""

    word: str  # as in NAME.solved.png
    suffix_for: Callable[[Input, Source], str | None]  # where no file is named; None writes nothing
    suffixes: Sequence[str]  # that a named file may have, with the usual ones first
    binds: Mapping[str, Callable[[Pages[Made]], bytes]] = field(default_factory=dict)  # one input's pages
    gathers: Mapping[str, Callable[[], Gathering[Made]]] = field(default_factory=dict)  # in a named file
    holds: Callable[[Outcome[Made]], bool] = lambda page: bool(page.result.mazes)  # once bound or gathered
    numbers: bool = False  # a named file that cannot hold the pages becomes NAME-1.EXT and so on
