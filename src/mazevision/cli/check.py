"""`mazevision check`."""

import json
import sys
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from mazevision.batch.inputs import Input
from mazevision.batch.outputs import Outputs
from mazevision.batch.run import Batch
from mazevision.cli.shared import Jobs, Pages, inputs_at, progress_bar
from mazevision.formats.atomic import check_writable, open_atomically, write_atomically
from mazevision.options import DEFAULTS, parse_pages
from mazevision.proof.book import entries_of
from mazevision.proof.pages import as_proofed, proof_page
from mazevision.reports import proof_report, proof_table


def check(
    paths: Annotated[
        list[str],
        Argument(metavar="PATH...", help="PDF books, scans, text mazes or folders; - for standard input."),
    ],
    as_json: Annotated[bool, Option("--json", help="Print one JSON record a maze.")] = False,
    show_all: Annotated[
        bool, Option("--all", help="Print a table of every maze and its measures, not only the faults.")
    ] = False,
    csv: Annotated[Path | None, Option("--csv", metavar="FILE", help="Also write a spreadsheet.")] = None,
    report: Annotated[
        Path | None, Option(metavar="FILE.html", help="Also write a web page with each fault on its picture.")
    ] = None,
    pages: Pages = None,
    jobs: Jobs = None,
) -> None:
    """Proof a book: blocked mazes, second routes, duplicates, and how hard each maze is.

    Exit status: 0 no faults, 1 a fault or a doubt, 2 wrong usage, 3 a file could not be read or written.
    """
    batch = Batch(DEFAULTS, pages=parse_pages(pages), workers=jobs, task=proof_page)
    inputs = _inputs(paths, csv, report)
    # Nothing is printed before the last page, which may repeat any other.
    with progress_bar(len(inputs)) as advance, closing(batch.run(inputs, advance)) as run:
        proofed = [as_proofed(outcome) for finished in run for outcome in finished.outcomes]
    entries = entries_of(proofed)
    summary = proof_table.summary(proofed, entries)
    if csv:
        write_atomically(csv, proof_table.as_csv(entries))
    if report:
        with open_atomically(report) as file:
            proof_report.write_report(entries, summary, file)
    listing = proof_table.table if show_all else proof_table.fault_lines
    for line in (json.dumps(entry.to_dict()) for entry in entries) if as_json else listing(entries):
        print(line)
    sys.stdout.flush()
    print(*summary, *proof_table.advice(paths, entries), sep="\n", file=sys.stderr)
    has_fault = not entries or any(entry.faults for entry in entries)
    raise Exit(max([int(has_fault), *(page.failure.exit_status for page in proofed if page.failure)]))


def _inputs(paths: Sequence[str], csv: Path | None, report: Path | None) -> list[Input]:
    """Return the inputs, less the outputs of an earlier run, which are told from mazes by how they start."""
    outputs = (csv, proof_table.CSV_START), (report, proof_report.START)
    earlier = {path.resolve() for path, start in outputs if path and _starts_with(path, start)}
    inputs = [
        item
        for item in inputs_at(paths)
        if not (isinstance(item.content, Path) and item.content.resolve() in earlier)
    ]
    taken = Outputs(None, inputs)
    if csv:
        taken.reserve(csv)
        check_writable(csv)
    if report:
        taken.reserve_report(report)
    return inputs


def _starts_with(path: Path, start: bytes) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(len(start)) == start
