"""Where answers go. No output is an input, and no two inputs share one."""

import os
from collections.abc import Sequence
from itertools import count
from pathlib import Path

from mazevision.batch.inputs import EARLIER_OUTPUT, Input
from mazevision.errors import MazevisionError, UsageError
from mazevision.formats import suffixes
from mazevision.formats.atomic import check_writable
from mazevision.formats.source import Source

USUAL_SUFFIX = {
    **{kind: suffix for suffix, kind in reversed(suffixes.WRITTEN_IMAGES.items())},
    "HEIF": ".jpg",  # which every printer takes
    "PDF": ".pdf",
    "text": ".txt",
}


class Outputs:
    """Hands out names. `target` is a file, a folder, or None for beside each input."""

    def __init__(
        self,
        target: str | os.PathLike[str] | None,
        inputs: Sequence[Input],
        *,
        resuming: bool = False,
        as_pdf: bool = False,
    ) -> None:
        self.folder: Path | None = None
        self.file: Path | None = None
        self._as_pdf = as_pdf
        if target is not None and means_folder(os.fspath(target), inputs):
            self.folder = Path(target)
        elif target is not None:
            self.file = Path(target)
        if self.file and _is_earlier_key(self.file, inputs):
            inputs = [item for item in inputs if _identity(item.content) != _identity(self.file)]
        if resuming:  # the second time, `*.png` also names the answers
            inputs = [item for item in inputs if not EARLIER_OUTPUT.search(item.name)]
        self.inputs = inputs
        self._taken = {_identity(item.content) for item in inputs}
        if self.file:
            self._check_file(self.file)

    @property
    def key(self) -> Path | None:
        """The one PDF that gathers every input, if that is what was asked for."""
        return None if is_one_file(self.inputs) else self.file

    @property
    def is_chosen(self) -> bool:
        return bool(self.file or self.folder)

    def answer_for(self, item: Input, source: Source) -> Path | None:
        if self._as_pdf and not self.file:
            return self.claim(item, "", ".solved.pdf")
        if self.file or (source.kind == "text" and not self.folder):
            return self.file
        suffix, usual = item.place.suffix, USUAL_SUFFIX.get(source.kind, ".png")
        keeps_suffix = source.kind in suffixes.WRITTEN_IMAGES.values() and suffix.lower() in (
            suffixes.TIFF if source.pages > 1 else suffixes.WRITTEN_IMAGES
        )
        return self.claim(item, "", f".solved{suffix if keeps_suffix else usual}")

    def explanation_for(self, item: Input, source: Source, number: int) -> Path:
        return self.claim(item, f"-page-{number}" if source.pages > 1 else "", ".explained.png")

    def redrawn_for(self, item: Input, number: int | None, format: str) -> Path:
        return self.claim(item, f"-page-{number}" if number else "", f".redrawn.{format}")

    def reserve(self, path: Path) -> None:
        if _identity(path) in self._taken:
            raise UsageError(f"{path} is also an input or another output. Choose another name.")
        self._taken.add(_identity(path))

    def reserve_report(self, path: Path) -> None:
        if path.suffix.lower() not in (".html", ".htm"):
            raise UsageError(f"The report is a web page, so end '{path}' in .html.")
        self.reserve(path)
        check_writable(path)

    def _check_file(self, file: Path) -> None:
        if file.suffix.lower() not in suffixes.WRITTEN:
            raise UsageError(
                f"Cannot tell what to write to '{file}'. End the name in .png, .jpg, .svg, .pdf or .txt, "
                "or in / for a folder."
            )
        if self.key and file.suffix.lower() != ".pdf":
            raise UsageError(
                f"'{file}' can hold only one input. Name a folder (ending in /), or a .pdf to gather them."
            )
        if self._as_pdf and file.suffix.lower() != ".pdf":
            raise UsageError(f"--per-sheet and --paper lay out a PDF, so end '{file}' in .pdf.")
        if _identity(file) in self._taken:
            raise UsageError(f"{file} is an input, which is never overwritten. Choose another name.")
        self.reserve(file)
        if self.key:
            check_writable(file)

    def claim(self, item: Input, label: str, ending: str) -> Path:
        """Return a free name for one of the input's outputs."""
        if self.folder:
            beside = self.folder / item.place
        elif self.file:
            beside = self.file.parent / item.place.name
        else:
            beside = Path(item.name) if isinstance(item.content, Path) else item.place
        return self.first_free(beside.parent, beside.stem + label, ending)

    def first_free(self, folder: Path, stem: str, ending: str) -> Path:
        """Return that name, numbered if it is taken, and take it."""
        names = (folder / f"{stem}{f'-{n}' if n > 1 else ''}{ending}" for n in count(1))
        path = next(name for name in names if _identity(name) not in self._taken)
        self.reserve(path)
        return path


def is_one_file(inputs: Sequence[Input]) -> bool:
    return len(inputs) == 1 and inputs[0].is_named


def means_folder(target: str, inputs: Sequence[Input]) -> bool:
    if target.endswith(("/", os.sep)) or os.path.isdir(target):  # noqa: PTH112
        return True
    return bool(target) and not (Path(target).suffix or is_one_file(inputs))


def _identity(content: object) -> str | None:
    # Case is folded because macOS and Windows do, as may any stick that the answers are copied to.
    return os.path.realpath(content).casefold() if isinstance(content, Path) else None


def _is_earlier_key(file: Path, inputs: Sequence[Input]) -> bool:
    """Return whether it is our own key, come upon in a folder: `solve . -o key.pdf` may be run twice."""
    if file.suffix.lower() != ".pdf":
        return False
    identity = _identity(file)
    same = [item for item in inputs if _identity(item.content) == identity]
    if not same or any(item.is_named for item in same):
        return False
    from mazevision.formats.pdf.writing import is_marked_pdf

    try:
        return is_marked_pdf(file)
    except MazevisionError:
        return False
