"""`mazevision check`."""

import json
import sys
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from typer import Exit, Option

from mazevision.batch.outputs import Outputs
from mazevision.batch.run import Batch
from mazevision.cli.options import reads_pages
from mazevision.cli.printing import progress_bar
from mazevision.cli.shared import Csv, Jobs, JsonPerMaze, Pages, inputs_at, paths_of
from mazevision.formats.atomic import open_atomically
from mazevision.options import Options, parse_pages
from mazevision.proof import report as proof_report
from mazevision.proof import table as proof_table
from mazevision.proof.book import proof_book
from mazevision.proof.pages import ProofedPage, proof_page


@reads_pages()
def check(
    options: Options,
    paths: Annotated[list[str], paths_of("PDF books, scans, text mazes")],
    as_json: JsonPerMaze = False,
    show_all: Annotated[
        bool, Option("--all", help="Print a table of every maze and its measures, not only the faults.")
    ] = False,
    csv: Csv = None,
    report: Annotated[
        Path | None, Option(metavar="FILE.html", help="Also write a web page with each fault on its picture.")
    ] = None,
    pages: Pages = None,
    jobs: Jobs = None,
) -> None:
    """Proof a book: blocked mazes, second routes, duplicates, wrong or missing answers, and difficulty.

    Exit status: 0 no faults, 1 a fault or a doubt, 2 wrong usage, 3 a file could not be read or written.
    """
    batch = Batch(proof_page, options, pages=parse_pages(pages), workers=jobs)
    outputs = Outputs(None, inputs_at(paths))
    outputs.reserve_reports(csv=csv, html=report)
    # Nothing is printed before the last page, which may repeat any other.
    with progress_bar(len(outputs.inputs)) as advance, closing(batch.run(outputs.inputs, advance)) as run:
        proofed = [outcome for finished in run for outcome in finished.outcomes]
    entries = proof_book(proofed)
    summary = proof_table.summary(proofed, entries)
    if csv or report:
        _write_reports(outputs, proofed, csv, report)
    listing = proof_table.table if show_all else proof_table.fault_lines
    for line in (json.dumps(entry.to_dict()) for entry in entries) if as_json else listing(entries):
        print(line)
    sys.stdout.flush()
    print(*summary, *proof_table.advice(paths, entries), sep="\n", file=sys.stderr)
    has_fault = not entries or any(entry.faults for entry in entries)
    raise Exit(max([int(has_fault), *(page.exit_status() for page in proofed)]))


def _write_reports(outputs: Outputs, pages: list[ProofedPage], csv: Path | None, report: Path | None) -> None:
    shown = [replace(page, result=outputs.without_folders(page.result)) for page in pages]
    entries = proof_book(shown)  # again, since a fault's sentence may name another page
    if csv:
        outputs.write([(csv, proof_table.as_csv(entries))])
    if report:
        with open_atomically(report) as file:
            proof_report.write_report(entries, proof_table.summary(shown, entries), file)
