"""Where a run's files may go, and what they are called. Every command writes through this."""

from __future__ import annotations

import os
import zlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

from mazevision.batch.inputs import Input, PathLike
from mazevision.batch.short_names import short_names
from mazevision.errors import MazevisionError, UsageError
from mazevision.formats.atomic import check_writable, write_together
from mazevision.formats.replacing import Kind, check_replaceable, is_our_report, kind_by_name, overwrite_error
from mazevision.formats.stamp import PLAIN, Stamp, read_stamp, with_stamp

if TYPE_CHECKING:
    from mazevision.result import Result


class Outputs:
    """The names that a run writes to. `target` is a file, a folder, or None for beside each input.

    Reserve each file that the user named before the run, since that may take it out of `inputs`.
    """

    def __init__(self, target: PathLike | None, inputs: Sequence[Input], *, resuming: bool = False) -> None:
        is_folder = target is not None and _means_folder(os.fspath(target), inputs)
        self.folder = Path(target) if target is not None and is_folder else None
        self.file = Path(target) if target is not None and not is_folder else None
        self.inputs, self.resuming = list(inputs), resuming
        self._read = {file_identity(item.content): item for item in self.inputs}
        self._taken: set[str | None] = set()

    def reserve(self, path: Path, kind: Kind | None = None) -> None:
        """Take a name that the user gave, for a file of that kind or else the kind that the name says."""
        place, kind = file_identity(path), kind or kind_by_name(path)
        if kind is Kind.FIXES:
            raise UsageError(f"'{path}' is a name for saved fixes. Choose another name.")
        if place in self._taken:
            raise UsageError(f"{path} is also another output. Choose another name.")
        if item := self._read.get(place):
            if not (is_our_report(path, kind) or (kind is Kind.PDF and _is_earlier_key(path, item))):
                raise overwrite_error(path)
            self.leave_out(item)
        check_replaceable(path, kind)
        self._taken.add(place)

    def reserve_reports(self, *, csv: Path | None = None, html: Path | None = None) -> None:
        """Take the reports' names, and make sure that they can be written once the work is done."""
        for path, kind in ((csv, Kind.SPREADSHEET), (html, Kind.WEB_PAGE)):
            if path:
                self.reserve(path, kind)
                check_writable(path)

    def leave_out(self, item: Input) -> None:
        """Take a file out of the pages, and keep `claim` from giving its name to an output."""
        if place := file_identity(item.content):
            self.inputs = [each for each in self.inputs if file_identity(each.content) != place]
            self._read[place] = item

    def claim(self, item: Input, name: str, ending: str) -> Path:
        """Take NAME.word.EXT for the input, numbered if that is another input's in this run or before."""
        if self.folder:
            folder = self.folder / item.place.parent
        else:
            folder = (self.file or (Path(item.name) if isinstance(item.content, Path) else item.place)).parent
        for number in count(1):
            path = folder / f"{name}{f'-{number}' if number > 1 else ''}{ending}"
            place, stamp = file_identity(path), read_stamp(path) or PLAIN
            if not (place in self._taken or place in self._read) and stamp.owner in (
                0,
                owner_checksum(item, path),
            ):
                break
        self._taken.add(place)
        return path

    def write(self, files: Iterable[tuple[Path, bytes]], stamp: Stamp = PLAIN) -> None:
        """Write all these files, whose names were reserved or claimed, or else none of them."""
        write_together((path, with_stamp(data, stamp)) for path, data in files)

    def write_numbered(self, path: Path, number: int, contents: Iterable[bytes], stamp: Stamp) -> list[Path]:
        """Write one file, or several such as maze-01.png, and return their names.

        Anybody might use such a name, so only a file of ours, or one with the same content, is replaced.
        """
        width = len(str(number))
        several = [path.with_stem(f"{path.stem}-{each:0{width}}") for each in range(1, number + 1)]
        paths = several if number > 1 else [path]

        def checked() -> Iterator[tuple[Path, bytes]]:
            for each, data in zip(paths, contents, strict=True):
                if each != self.file:  # which is reserved already
                    self.reserve(each)
                if each != path:
                    _check_ours(each, data, stamp)
                yield each, data

        self.write(checked(), stamp)
        return paths

    def without_folders(self, result: Result) -> Result:
        """Return the record as a file that is handed on may show it: with none of the user's folders."""
        error, source = result.error, Path(result.source)
        for folder in (source.absolute().parent, source.parent, self.folder, self.file and self.file.parent):
            if error and folder and folder.name:
                error = error.replace(f"{folder}{os.sep}", "")
        output = result.output and Path(result.output).name
        return replace(result, source=self.short_names[result.source], output=output, error=error)

    @cached_property
    def short_names(self) -> dict[str, str]:
        """For each input, the shortest name that tells it from the others."""
        return short_names(item.name for item in self.inputs)


def owner_checksum(item: Input, path: Path) -> int:
    """Return the checksum of what NAME.word.EXT leaves out of its input's name: mostly, the ending."""
    untold = item.place.name.casefold().removeprefix(path.name.casefold().rsplit(".", 2)[0])
    return zlib.crc32(os.fsencode(f"/{untold}"))


def is_one_file(inputs: Sequence[Input]) -> bool:
    """Return whether the user named exactly one file, and no folder."""
    return len(inputs) == 1 and inputs[0].is_named


def file_identity(content: object) -> str | None:
    """Return what every path to one file has in common, or None for what is no path."""
    # Case is folded because macOS and Windows do, as may any stick that the answers are copied to.
    return os.path.realpath(content).casefold() if isinstance(content, Path) else None


def _means_folder(target: str, inputs: Sequence[Input]) -> bool:
    """Return whether the output that the user named is a folder, even one that is not there yet."""
    if target.endswith(("/", os.sep)) or os.path.isdir(target):  # noqa: PTH112
        return True
    return bool(target) and not (Path(target).suffix or is_one_file(inputs))


def _check_ours(path: Path, data: bytes, stamp: Stamp) -> None:
    """Raise UsageError if the path holds a file that has neither our stamp nor this very data."""
    found = read_stamp(path)
    is_ours = found is not None and found.is_new_maze == stamp.is_new_maze
    if not is_ours and path.is_file() and path.read_bytes() != data:
        raise UsageError(
            f"{path} is already there, and may be work of yours, so nothing was written. "
            "Move it, or choose another name."
        )


def _is_earlier_key(path: Path, item: Input) -> bool:
    """Return whether a PDF found in a folder is our answer key: `solve . -o key.pdf` may be run twice."""
    if item.is_named:
        return False
    from mazevision.formats.pdf.writing import is_marked_pdf  # pikepdf is slow to import

    try:
        return is_marked_pdf(path)  # a key that has lost its stamp still has routes
    except MazevisionError:
        return False
