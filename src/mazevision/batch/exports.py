"""Exporting mazes as text, as the task of a batch: grids, or graphs."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from mazevision.batch.form import Form, Gathering, Pages
from mazevision.batch.inputs import PathLike
from mazevision.batch.job import Job, Outcome, Task
from mazevision.formats.text import check_style, usual_style, write_text_maze
from mazevision.pipeline import solve_page
from mazevision.result import Result

Text = str | None  # of one maze; None where it has no such form


@dataclass(frozen=True)
class Export:
    task: Task[Text]
    form: Form[Text]
    between: str  # two mazes that are printed


def grid_export(style: str | None, solution: bool, target: PathLike | None) -> Export:
    style = style or usual_style(Path(target or "").suffix.lower())
    check_style(style)
    return Export(partial(_grids, style, solution), Form("grid", lambda *_: ".txt", (".txt", ".csv")), "\n")


def graph_export() -> Export:
    lines = dict.fromkeys((".json", ".jsonl"), partial(Gathering, _lines))
    return Export(_graphs, Form("graph", lambda *_: ".json", tuple(lines), gathers=lines), "")


def _grids(style: str, solution: bool, job: Job) -> Outcome[Text]:
    from mazevision.maze.cell_lattice import as_grid  # NetworkX is slow to import

    solved = solve_page(job.source, job.number, job.options)
    grids = (answer.solution.grid or as_grid(answer) for answer in solved.found.answers)
    texts = (write_text_maze(grid, style=style, solution=solution) if grid else None for grid in grids)
    return _exported(job, solved.walls_only(job.name), texts)


def _graphs(job: Job) -> Outcome[Text]:
    import networkx as nx

    from mazevision.formats.node_link import export_graph

    solved, name = solve_page(job.source, job.number, job.options), job.short_name if job.suffix else job.name
    graphs = (export_graph(answer, name, job.number) for answer in solved.found.answers)
    lines = (json.dumps(nx.node_link_data(graph, edges="edges")) + "\n" for graph in graphs)
    return _exported(job, solved.result(job.name), lines)


def _exported(job: Job, result: Result, texts: Iterable[Text]) -> Outcome[Text]:
    made = tuple(texts)
    encoded = tuple(text.encode() if text else None for text in made if job.suffix)
    return Outcome(result, made=made, encoded=encoded)


def _lines(pages: Pages[Text]) -> bytes:
    return b"".join(data for page in pages for data in page.encoded if data)
