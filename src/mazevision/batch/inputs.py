"""From the paths that were named to the files to solve."""

import os
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL.Image import Image

from mazevision.errors import ReadError, UsageError
from mazevision.formats import saved_fixes, suffixes
from mazevision.formats.decoding import AS_TILES, may_be_tiles, page_from_array, page_from_pillow
from mazevision.formats.source import Source, identify
from mazevision.formats.stamp import read_stamp
from mazevision.maze.graph import Pixels
from mazevision.maze.solution import Solution

OUR_DATA = r"grid\.txt|(fixes|graph)\.json"  # which has no stamp
EARLIER_OUTPUT = re.compile(rf"\.((solved|explained|redrawn|marked)\.[^.]+|{OUR_DATA})$", re.IGNORECASE)

PathLike = str | os.PathLike[str]
SourceLike = PathLike | bytes | Pixels | Image


@dataclass(frozen=True, eq=False)
class Input:
    """A file, or a picture in memory, that has not been opened yet."""

    name: str  # as the user would write it
    content: Path | bytes | Pixels | Image
    place: Path  # where it belongs under an output folder
    is_named: bool = True  # else it was come upon in a folder, and may be no page at all

    def identify(self) -> Source:
        """Return the source, which knows its format and its number of pages."""
        if isinstance(self.content, np.ndarray):
            return Source(page_from_array(self.content), "pixels", may_be_tiles=may_be_tiles(self.content))
        if isinstance(self.content, Image):
            return Source(page_from_pillow(self.content), "pixels")
        if self.is_named or not isinstance(self.content, Path):
            return identify(self.content)
        if self.content.is_dir():
            raise ReadError("The folder cannot be listed. Check its permissions.")
        suffix = self.content.suffix.lower()
        is_expected = suffix in suffixes.PICTURES or suffix in suffixes.TEXT
        return identify(self.content, text=is_expected)


def as_input(source: SourceLike | Input) -> Input:
    """Return the input for a path, a file's bytes, an array or a Pillow image."""
    if isinstance(source, Input):
        return source
    if isinstance(source, np.ndarray | Image):
        kind = "image" if isinstance(source, Image) else "array"
        return Input(f"<{kind}>", source, Path(kind))
    if isinstance(source, bytes | bytearray | memoryview):
        return Input("<bytes>", bytes(source), Path("bytes"))
    if isinstance(source, Solution):
        raise UsageError(
            "This takes a page, and not a maze that is already solved. Give the page that it came from or, "
            "for a generated maze, the file that its save() writes."
        )
    if not isinstance(source, str | os.PathLike):
        is_table = isinstance(source, list | tuple) and all(isinstance(row, list | tuple) for row in source)
        raise UsageError(
            f"Cannot solve a {type(source).__name__}. Give a path, bytes, a NumPy array or a Pillow image. "
            + (AS_TILES if is_table else "solve_many takes several of these.")
        )
    if isinstance(source, str) and "\n" in source and not os.path.exists(source):  # noqa: PTH110
        raise UsageError("A string is taken as a path. Give a text maze as bytes: solve(text.encode()).")
    return Input(os.fspath(source), Path(source).absolute(), Path(Path(source).name))


def find_inputs(
    sources: Iterable[SourceLike | Input],
    tell: Callable[[list[str]], object] = lambda _: None,
    *,
    resuming: bool = False,
) -> Iterator[Input]:
    """Yield the named sources, in that order, and the contents of folders. No file comes twice.

    Our own outputs in a folder are left out. So are those that are named when resuming, since the second
    time `*.png` also names the answers. At the end, `tell` is given those that lack our name or our stamp.
    """
    seen: set[Path] = set()
    missed: dict[Path, str] = {}
    has_several_folders = isinstance(sources, Sequence) and sum(map(_is_folder, sources)) > 1
    for source in sources:
        named = as_input(source)
        if _is_folder(source):
            folder = Path(named.name)
            found: Iterable[Input] = _walk(folder, Path(folder.resolve().name if has_several_folders else ""))
        else:
            found = [] if named.name.endswith(saved_fixes.ENDING) else [named]  # as `*` names it
        for item in found:
            if not isinstance(path := item.content, Path):
                yield item
            elif (ending := EARLIER_OUTPUT.search(path.name)) and (resuming or not item.is_named):
                if not (re.fullmatch(OUR_DATA, ending[1], re.IGNORECASE) or _is_stamped_output(path)):
                    missed[path] = item.name
            elif not item.is_named and _is_stamped_output(path):
                missed[path] = item.name
            elif path not in seen:
                seen.add(path)
                yield item
    if names := sorted(name for path, name in missed.items() if path not in seen):
        tell(names)


def _is_stamped_output(path: Path) -> bool:
    stamp = read_stamp(path)
    return bool(stamp and not stamp.is_new_maze)


def _is_folder(source: object) -> bool:
    # Path.is_dir raises on a forbidden or overlong path; that is to be reported as the file's own error.
    return isinstance(source, str | os.PathLike) and os.path.isdir(source)  # noqa: PTH112


def _walk(folder: Path, place: Path) -> Iterator[Input]:
    """Yield the unhidden files under the folder, each with its own place under `place`."""
    try:
        with os.scandir(folder) as listing:
            entries = sorted(listing, key=lambda entry: _natural_order(entry.name))
    except OSError:
        yield Input(str(folder), folder.absolute(), place, is_named=False)
        return
    for entry in entries:
        path = folder / entry.name
        if entry.name.startswith("."):
            continue
        if entry.is_dir(follow_symlinks=False):
            yield from _walk(path, place / entry.name)
        elif os.path.isfile(path):  # noqa: PTH113
            yield Input(str(path), path.absolute(), place / entry.name, is_named=False)


def _natural_order(name: str) -> tuple[list[str | int], str]:
    """Return a sort key by which maze-2 comes before maze-10 in an answer key."""
    parts = re.split(r"(\d+)", name.casefold())
    return [int(part) if index % 2 else part for index, part in enumerate(parts)], name
