"""Exporting the mazes of files, folders and books as text: grids, or graphs."""

import json
import os
import re
from collections.abc import Callable, Generator, Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path

from mazevision.batch.inputs import Input, PathLike, SourceLike, find_inputs
from mazevision.batch.job import Job, Outcome, Task
from mazevision.batch.outputs import Outputs, is_one_file, means_folder
from mazevision.batch.run import Batch, Finished
from mazevision.errors import MazevisionError, UsageError
from mazevision.formats.atomic import check_writable, write_atomically
from mazevision.formats.text import check_style, usual_style, write_text_maze
from mazevision.options import Options
from mazevision.pipeline import solve_page
from mazevision.result import Result


@dataclass(frozen=True, eq=False)
class ExportedPage(Outcome):
    texts: tuple[str | None, ...] = ()  # for each maze; None for one that has no such form
    files: tuple[Path, ...] = ()


@dataclass(frozen=True)
class Form:
    """What is exported."""

    task: Task
    ending: str  # of the files in a folder, or beside the inputs
    suffixes: tuple[str, ...]  # of a file that is named
    between: str  # two mazes in one file
    gathers: bool  # one file can hold several pages


def grid_form(style: str | None, solution: bool, target: PathLike | None) -> Form:
    style = style or usual_style(Path(target or "").suffix.lower())
    check_style(style)
    return Form(partial(_grids, style, solution), ".grid.txt", (".txt", ".csv"), "\n", gathers=False)


def _grids(style: str, solution: bool, job: Job) -> ExportedPage:
    from mazevision.maze.cell_lattice import as_grid  # NetworkX is slow to import

    solved = solve_page(job.source, job.number, job.options)
    grids = (answer.solution.grid or as_grid(answer) for answer in solved.found.answers)
    texts = tuple(write_text_maze(grid, style=style, solution=solution) if grid else None for grid in grids)
    return ExportedPage(solved.result(job.name), source=job.source, texts=texts)


def _graphs(job: Job) -> ExportedPage:
    import networkx as nx

    from mazevision.formats.node_link import export_graph

    solved = solve_page(job.source, job.number, job.options)
    graphs = (export_graph(answer, job.name, job.number) for answer in solved.found.answers)
    texts = tuple(json.dumps(nx.node_link_data(graph, edges="edges")) + "\n" for graph in graphs)
    return ExportedPage(solved.result(job.name), source=job.source, texts=texts)


GRAPHS = Form(_graphs, ".graph.json", (".json", ".jsonl"), "", gathers=True)


@dataclass(frozen=True, eq=False)
class Export:
    """A run that writes to `target`, a file or a folder, or with none beside each input."""

    form: Form
    options: Options
    target: PathLike | None = None
    pages: tuple[range, ...] | None = None
    page: int | None = None
    workers: int | None = None
    skip_existing: bool = False
    writes: bool = True  # else the texts are only handed on

    def run(
        self, inputs: Sequence[Input], advance: Callable[[float], object] = lambda _: None
    ) -> Generator[Finished]:
        """Yield each input's pages, as `ExportedPage` unless they failed, once their files are written."""
        is_file = self.target is not None and not means_folder(os.fspath(self.target), inputs)
        outputs = Outputs(None if is_file else self.target, inputs, resuming=self.skip_existing)
        file = self._checked_file(outputs) if is_file else None
        # Names are handed out before any solving, so that a resumed run gives the same ones.
        names = {item: file or outputs.claim(item, "", self.form.ending) for item in outputs.inputs}
        if outputs.folder and names:
            check_writable(next(iter(names.values())))
        is_done = partial(self._is_done, cache(self._stems_in))
        to_do = [
            item for item, name in names.items() if not (self.skip_existing and self.writes and is_done(name))
        ]
        yield from [Finished(was_done=True)] * (len(names) - len(to_do))
        advance(len(inputs) - len(to_do))
        batch = Batch(
            self.options, pages=self.pages, workers=self.workers, task=self.form.task, page=self.page
        )
        gathered: list[str] = []
        with closing(batch.run(to_do, advance)) as run:
            for item, finished in zip(to_do, run, strict=True):
                pages = finished.outcomes
                if file and len(pages) > 1 and not self.form.gathers:
                    raise UsageError(
                        f"'{file}' can hold only one page. Name a folder, or pick one with --pages."
                    )
                if file:
                    gathered += [text for page in pages for text in texts_of(page)]
                    pages = tuple(_with_files(page, [file] if texts_of(page) else []) for page in pages)
                    if gathered and item is to_do[-1]:
                        write_atomically(file, self.form.between.join(gathered).encode())
                elif self.writes:
                    pages = tuple(self._save(page, names[item], outputs) for page in pages)
                yield Finished(pages)

    def results(self, sources: Iterable[SourceLike]) -> list[Result]:
        """Return every page of the sources, once all are exported."""
        run = self.run(list(find_inputs(list(sources))))
        return [page.result for finished in run for page in finished.outcomes]

    def _checked_file(self, outputs: Outputs) -> Path:
        file = Path(self.target or "")
        if file.suffix.lower() not in self.form.suffixes:
            raise UsageError(
                f"Cannot tell what to write to '{file}'. End the name in {' or '.join(self.form.suffixes)}, "
                "or in / for a folder."
            )
        if not self.form.gathers and not is_one_file(outputs.inputs):
            raise UsageError(f"'{file}' can hold only one input. Name a folder, ending in /.")
        outputs.reserve(file)
        check_writable(file)
        return file

    def _save(self, page: Outcome, name: Path, outputs: Outputs) -> Outcome:
        if not isinstance(page, ExportedPage):
            return page
        stem = name.name.removesuffix(self.form.ending)
        stem += f"-page-{page.result.page}" if page.source and page.source.pages > 1 else ""
        files = []
        for number, text in enumerate(page.texts, 1):
            if text:
                label = f"-maze-{number}" if len(page.texts) > 1 else ""
                path = name.with_name(stem + label + self.form.ending)
                files.append(
                    path if path == name else outputs.first_free(path.parent, stem + label, self.form.ending)
                )
                try:
                    write_atomically(files[-1], text.encode())
                except MazevisionError as error:
                    return page.failed(error)
        return _with_files(page, files)

    def _stems_in(self, folder: Path) -> set[str]:
        """Return the names, less page and maze, of the inputs that have an export in the folder."""
        labels = re.compile(rf"(-page-\d+)?(-maze-\d+)?{re.escape(self.form.ending)}$")
        return {labels.sub("", path.name) for path in folder.glob(f"*{self.form.ending}")}

    def _is_done(self, stems_in: Callable[[Path], set[str]], name: Path) -> bool:
        return name.exists() or name.name.removesuffix(self.form.ending) in stems_in(name.parent)


def texts_of(page: Outcome) -> list[str]:
    return list(filter(None, page.texts)) if isinstance(page, ExportedPage) else []


def _with_files(page: Outcome, files: Sequence[Path]) -> Outcome:
    if not (files and isinstance(page, ExportedPage)):
        return page
    return replace(page, result=replace(page.result, output=str(files[0])), files=tuple(files))
