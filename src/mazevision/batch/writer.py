"""The one writer: it names each page's file before the work, and saves it afterwards."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cache, cached_property
from pathlib import Path
from typing import Generic

from mazevision.batch.form import Form, Pages
from mazevision.batch.inputs import Input, as_input
from mazevision.batch.job import Finished, Made, Outcome
from mazevision.batch.outputs import Outputs, is_one_file, owner_checksum
from mazevision.batch.resuming import is_up_to_date, origin_checksum, takes_stamp
from mazevision.errors import MazevisionError, UsageError
from mazevision.formats import suffixes
from mazevision.formats.atomic import check_writable
from mazevision.formats.replacing import is_text_maze, read_head
from mazevision.formats.signatures import signed_kind
from mazevision.formats.source import Source
from mazevision.formats.stamp import PLAIN, Stamp

USUAL_SUFFIXES = 5  # named in a message


class Writer(Generic[Made]):
    """Saves a run's pages. `chosen` is the choice of pages, which tells a part of a book from the whole."""

    def __init__(self, form: Form[Made], outputs: Outputs, chosen: object = None) -> None:
        self.outputs, self._form, self._chosen = outputs, form, chosen
        self._listing = cache(_files_by_stem)
        self._gathering, self._is_gathered, self._is_numbered = None, False, False
        if not (file := outputs.file):
            return
        suffix = file.suffix.lower()
        if suffix not in form.suffixes:
            *some, last = form.suffixes[:USUAL_SUFFIXES]
            raise UsageError(
                f"Cannot tell what to write to '{file}'. End the name in {', '.join(some)} or {last}, "
                "or in / for a folder."
            )
        outputs.reserve(file)
        is_one = is_one_file(outputs.inputs)
        if suffix in form.gathers and not (is_one and suffix in form.binds):
            self._gathering = form.gathers[suffix]()
        elif suffix not in form.binds and form.numbers:
            self._is_numbered = True
        elif not is_one:
            gathering = "".join(f", or a {each} to gather them" for each in form.gathers)
            raise UsageError(f"'{file}' can hold only one input. Name a folder (ending in /){gathering}.")
        if self._gathering or self._is_numbered:
            check_writable(file)

    def plan(self, item: Input, source: Source, numbers: list[int]) -> dict[int, Path | None]:
        """Return the file of each page that is still to be done."""
        file, form = self.outputs.file, self._form
        if not (suffix := file.suffix if file else form.suffix_for(item, source)):
            return dict.fromkeys(numbers)
        is_bound = suffix.lower() in form.binds
        if file and len(numbers) > 1 and not (is_bound or self._gathering or self._is_numbered):
            raise UsageError(
                f"'{file}' can hold only one page. Pick one with --pages, or name "
                f"{'a .pdf' if '.pdf' in form.suffixes else 'a folder'}."
            )
        name, ending = item.place.stem, f".{form.word}{suffix}"
        if not (file or takes_stamp(suffix)) and self._has_namesake(item, suffix):
            name = item.place.name
        if file or is_bound:
            files = dict.fromkeys(numbers, file or self.outputs.claim(item, name, ending))
        else:
            files = {n: self.outputs.claim(item, name + _page_suffix(source, n), ending) for n in numbers}
        done = {path for path in set(files.values()) if self.outputs.resuming and self._is_done(item, path)}
        to_do = {number: path for number, path in files.items() if path not in done}
        if to_do and (file or self.outputs.folder) and not self._gathering:
            check_writable(next(iter(to_do.values())))
        return {**to_do}

    def save_explanation(self, item: Input, source: Source, number: int, picture: bytes) -> None:
        path = self.outputs.claim(item, item.place.stem + _page_suffix(source, number), ".explained.png")
        self.outputs.write([(path, picture)], Stamp(owner=owner_checksum(item, path)))

    def save(self, item: Input, files: dict[int, Path | None], pages: Pages[Made]) -> list[Outcome[Made]]:
        """Return one input's pages, each with its files or with why they could not be written."""
        if self._is_numbered:
            return list(pages)
        first = self.outputs.file or next(iter(files.values()), None)
        if first and (self._gathering or first.suffix.lower() in self._form.binds):
            pages = self._save_together(item, first, pages)
        else:
            pages = [self._save_page(item, files.get(page.result.page), page) for page in pages]
        return [replace(page, encoded=(), key_page=None) for page in pages]

    def complete(self, run: Iterator[Finished[Made]]) -> Iterator[Finished[Made]]:
        """Yield the run, and write the file that has to wait for its end."""
        file = self.outputs.file
        yield from self._save_numbered(file, list(run)) if file and self._is_numbered else run
        if file and self._gathering and self._is_gathered:
            stamp = Stamp(origin=origin_checksum(self.outputs.inputs, self._chosen))
            self.outputs.write([(file, self._gathering.to_bytes())], stamp)

    def _save_page(self, item: Input, path: Path | None, page: Outcome[Made]) -> Outcome[Made]:
        if not (path and any(page.encoded)):
            return page
        if path == self.outputs.file or len(page.encoded) == 1:
            files = {path: b"\n".join(filter(None, page.encoded))}
        else:
            mazes = [(_maze_file_parts(path, n), data) for n, data in enumerate(page.encoded, 1) if data]
            files = {self.outputs.claim(item, *name): data for name, data in mazes}
        try:
            self.outputs.write(files.items(), self._stamp_for(item, path))
        except MazevisionError as error:
            return page.failed(error)
        return page.saved_as(*files)

    def _save_together(self, item: Input, path: Path, pages: Pages[Made]) -> Pages[Made]:
        """Put one input's pages in one file, or in the run's gathering, and return them with its name."""
        shown = [replace(page, result=self.outputs.without_folders(page.result)) for page in pages]
        try:
            if self._gathering:
                self._gathering.add(shown)
                self._is_gathered |= any(map(self._form.holds, pages))
            elif any(page.result.mazes and not page.failure for page in pages):
                data = self._form.binds[path.suffix.lower()](shown)
                self.outputs.write([(path, data)], self._stamp_for(item, path))
            else:
                return pages
        except Exception as error:  # whatever it is, it costs this input alone
            return [page.failed(error) for page in pages]
        return [page.saved_as(path) if self._form.holds(page) else page for page in pages]

    def _save_numbered(self, file: Path, run: list[Finished[Made]]) -> Iterator[Finished[Made]]:
        """Write the run's pages as NAME-1.EXT and so on, and yield the run with those names."""
        contents = [data for finished in run for page in finished.outcomes for data in page.encoded if data]
        paths = iter(self.outputs.write_numbered(file, len(contents), contents, PLAIN) if contents else ())
        for finished in run:
            yield Finished(tuple(p.saved_as(next(paths)) if p.encoded else p for p in finished.outcomes))

    def _stamp_for(self, item: Input, path: Path) -> Stamp:
        named_after = 0 if path == self.outputs.file else owner_checksum(item, path)
        return Stamp(owner=named_after, origin=origin_checksum([item], self._chosen))

    def _is_done(self, item: Input, path: Path) -> bool:
        """Return whether an earlier run has written this output of the input."""
        if self._gathering:
            return self._is_gathering_done
        if (
            self.outputs.folder
            and not takes_stamp(path.suffix)
            and len(self._folders[_output_stem(item)]) > 1
        ):
            return False  # which of them has which number depends on the order that they were given in
        mazes = [path.with_name("".join(_maze_file_parts(path, number))) for number in (1, 2)]
        return any(all(is_up_to_date(each, [item], self._chosen) for each in own) for own in ([path], mazes))

    @cached_property
    def _is_gathering_done(self) -> bool:
        """Whether an earlier run has written the gathered file. Text cannot show that, so is made again."""
        file = self.outputs.file
        return bool(
            file and takes_stamp(file.suffix) and is_up_to_date(file, self.outputs.inputs, self._chosen)
        )

    @cached_property
    def _folders(self) -> dict[str, set[Path]]:
        """The folders of the inputs that ask for each name in the output folder."""
        folders = defaultdict(set)
        for item in self.outputs.inputs:
            folders[_output_stem(item)].add(Path(item.name).parent)
        return folders

    def _has_namesake(self, item: Input, suffix: str) -> bool:
        """Return whether a page beside the input, in this run or not, would get the same output."""
        if not isinstance(path := item.content, Path):
            return False
        for other in self._listing(path.parent)[path.stem.casefold()]:
            if other.name == path.name:
                continue
            kind = signed_kind(read_head(other))
            is_page = kind or (other.suffix.lower() in suffixes.TEXT and is_text_maze(other))
            if is_page and self._form.suffix_for(as_input(other), Source(other, kind or "text")) == suffix:
                return True
        return False


def _files_by_stem(folder: Path) -> dict[str, list[Path]]:
    files = defaultdict(list)
    for path in folder.glob("*"):
        files[path.stem.casefold()].append(path)
    return files


def _output_stem(item: Input) -> str:
    """Return the input's path under an output folder, in lower case and with no ending."""
    return str(item.place.parent / item.place.stem).casefold()


def _page_suffix(source: Source, number: int) -> str:
    return f"-page-{number}" if source.pages > 1 else ""


def _maze_file_parts(page_file: Path, number: int) -> tuple[str, str]:
    """Return NAME-maze-2 and .word.EXT, given NAME.word.EXT."""
    return f"{Path(page_file.stem).stem}-maze-{number}", Path(page_file.stem).suffix + page_file.suffix
