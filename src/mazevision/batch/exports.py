"""Exporting mazes as text, as the task of a batch: grids, or graphs."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from mazevision.batch.form import Form, Gathering, Pages
from mazevision.batch.inputs import PathLike
from mazevision.batch.job import Job, Outcome, Task
from mazevision.formats.text.writing import check_style, usual_style, write_text_maze
from mazevision.pipeline import solve_page
from mazevision.result import Result

Text = str | None  # of one maze; None where it has no such form


@dataclass(frozen=True)
class Export:
    """How mazes are turned into text, and how that is written or printed."""

    task: Task[Text]
    form: Form[Text]
    separator: str  # between two mazes that are printed


def grid_export(style: str | None, solution: bool, target: PathLike | None) -> Export:
    style = style or usual_style(Path(target or "").suffix.lower())
    check_style(style)
    form = Form[Text]("grid", lambda *_: ".txt", (".txt", ".csv"))
    return Export(partial(_export_grids, style, solution), form, "\n")


def graph_export() -> Export:
    lines = dict.fromkeys((".json", ".jsonl"), partial(Gathering, _join_encoded))
    return Export(_export_graphs, Form("graph", lambda *_: ".json", tuple(lines), gathers=lines), "")


def _export_grids(style: str, solution: bool, job: Job) -> Outcome[Text]:
    from mazevision.maze.cell_lattice import as_grid  # NetworkX is slow to import

    solved = solve_page(job.source, job.number, job.options)
    grids = (answer.solution.grid or as_grid(answer) for answer in solved.found.answers)
    texts = (write_text_maze(grid, style=style, solution=solution) if grid else None for grid in grids)
    return _text_outcome(job, solved.result_without_rules(job.name), texts)


def _export_graphs(job: Job) -> Outcome[Text]:
    import networkx as nx  # slow to import

    from mazevision.formats.node_link import export_graph

    solved, name = solve_page(job.source, job.number, job.options), job.short_name if job.suffix else job.name
    graphs = (export_graph(answer, name, job.number) for answer in solved.found.answers)
    lines = (json.dumps(nx.node_link_data(graph, edges="edges")) + "\n" for graph in graphs)
    return _text_outcome(job, solved.result(job.name), lines)


def _text_outcome(job: Job, result: Result, texts: Iterable[Text]) -> Outcome[Text]:
    """Return the outcome that holds each maze's text, also as bytes if the job has a file."""
    made = tuple(texts)
    encoded = tuple(text.encode() if text else None for text in made if job.suffix)
    return Outcome(result, made=made, encoded=encoded)


def _join_encoded(pages: Pages[Text]) -> bytes:
    return b"".join(data for page in pages for data in page.encoded if data)
