"""Files coming into the workspace, from the command line or the browser. None comes twice."""

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from mazevision.batch.inputs import find_inputs
from mazevision.batch.reports.wording import NO_PAGES
from mazevision.formats.source import Source
from mazevision.web.pages import PageState
from mazevision.web.store import KeptFile, KeptPage
from mazevision.web.workspace import Workspace


class Intake:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace, self._store = workspace, workspace.store
        self._watched: list[Path] = []  # folders in which no page has been seen yet

    def open_paths(self, paths: Sequence[str]) -> None:
        """Add the files and folders on the command line. In a folder, closed files stay so unless all are."""
        inputs = {_full_path(str(item.content)): item for item in find_inputs(paths)}
        folders = [Path(os.path.realpath(path)) for path in filter(os.path.isdir, paths)]
        with self._store.changing():
            known = {file.path: file for file in self._store.files.values() if file.path}
            for card in filter(None, (known.pop(str(folder), None) for folder in folders)):
                self._workspace.delete(self._workspace.pages_of(card))
            is_under_way = any(self._is_open(known[path]) for path in inputs if path in known)
            for path, item in inputs.items():
                if not (file := known.get(path)):
                    self.add(item.place.as_posix(), path=path, is_named=item.is_named)
                elif item.is_named or not is_under_way or self._is_open(file):
                    self._reopen(file, item.place.as_posix(), item.is_named, self._workspace.run)
        for folder in folders:
            self.watch(folder)

    def add(self, name: str, **fields: Any) -> KeptFile:
        """Add a file with one waiting page, and return the file. Call within `Store.changing`."""
        position = self._next_position()
        file = KeptFile(str(position), position, name, self._workspace.run, **fields)
        self._store.files[file.id] = file
        self._workspace.update(KeptPage(file.id, 1))
        return file

    def add_copy(self, new: KeptFile, partial: Path, is_guest: bool) -> tuple[KeptFile, bool]:
        """Add an upload, or reopen the file that has its content. Return that, and whether it was open."""
        for file in list(self._store.files.values()):
            if (file.digest, file.is_class) == (new.digest, new.is_class) and self._is_digest_current(file):
                was_open = self._is_open(file)
                run = file.run if is_guest else new.run  # its name and marks are not a guest's to uncover
                return self._reopen(file, new.name, new.is_named, run), was_open
        partial.replace(self._workspace.copies / str(new.copy))
        fields = {name: getattr(new, name) for name in ("is_class", "is_named", "copy", "digest")}
        return self.add(new.name, **fields), False

    def add_pages(self, id: str, source: Source, digest: str) -> None:
        """Give a file its pages. If its content has changed, only their own saved fixes can follow them."""
        workspace = self._workspace
        with self._store.changing():
            if not (file := self._store.files.get(id)) or file.kind:
                return
            pages = workspace.pages_of(file)
            stamp = list(source.stamp) if file.path and source.stamp else None
            self._store.files[id] = replace(
                file,
                digest=digest,
                kind=source.kind,
                pages=source.pages,
                frames=[*source.frames],
                stamp=stamp,
            )
            if digest != file.digest:
                for kept in pages:
                    workspace.update(kept, fixes={}, saved={}, history=[])
            is_blank = all(kept.is_blank for kept in pages) and len(pages) == file.pages
            for number in range(file.pages + 1, source.pages + 1):
                workspace.update(KeptPage(id, number, pages[0].closed_at, is_blank=is_blank))
            workspace.delete(kept for kept in pages if kept.number > source.pages)

    def watch(self, folder: Path) -> None:
        """Give this folder a card of its own, should none of the files that were added from it be a page."""
        self._watched.append(folder)
        self.report_empty_folders()

    def report_empty_folders(self) -> None:
        """Add a card for each watched folder in which no file has turned out to be a page."""
        for folder in list(self._watched):
            files = self._store.files.values()
            own = [file for file in files if Path(file.path or file.name).is_relative_to(folder)]
            if not own:
                with self._store.changing():
                    path = str(folder) if folder.is_absolute() else None
                    self.add(folder.name or str(folder), path=path, refusal=NO_PAGES)
            if not own or any(file.kind or file.refusal or file.id in self._workspace.errors for file in own):
                self._watched.remove(folder)

    def _reopen(self, file: KeptFile, name: str, is_named: bool, run: str) -> KeptFile:
        """Open all of a file's pages and return the file. If it was closed, it goes last."""
        if not self._is_open(file):
            file = replace(file, name=name, position=self._next_position())
        file = self._store.files[file.id] = replace(file, is_named=file.is_named or is_named, run=run)
        self._workspace.errors.pop(file.id, None)
        for kept in (KeptPage(file.id, number) for number in range(1, file.pages + 1)):
            self._workspace.update(kept, closed_at=None)
            self._workspace.errors.pop(kept.id, None)
        return file

    def _is_open(self, file: KeptFile) -> bool:
        return not all(kept.closed_at for kept in self._workspace.pages_of(file))

    def _is_digest_current(self, file: KeptFile) -> bool:
        """Return whether a file still has its recorded digest, as one of the user's own may not."""
        page = PageState(file, KeptPage(file.id, 1), self._workspace.copies)
        return bool(file.copy or (file.kind and not page.has_changed))

    def _next_position(self) -> int:
        position: int = self._store.settings.get("last_position", 0) + 1
        self._store.settings["last_position"] = position
        return position


def _full_path(path: str) -> str:
    """Return an absolute path with its folder resolved. A link stays one, since its fixes lie beside it."""
    return str(Path(os.path.realpath(Path(path).parent), Path(path).name))
