"""The outcome of a check as text: a table, a spreadsheet and a summary."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from mazevision.batch.reports.spreadsheet import csv_bytes
from mazevision.batch.reports.terminal import serve_command
from mazevision.batch.reports.wording import NO_MAZE, NO_PAGES, count, page_label, printable
from mazevision.proof.entry import Entry
from mazevision.proof.maze import Fault
from mazevision.proof.pages import ProofedPage

HEADINGS = ("maze", "grid", "length", "decisions", "dead ends", "difficulty", "verdict")
# The faults that read badly as things to count.
STATES = {
    "blocked": "blocked",
    "second route": "with a second route",
    "no answer": "with no answer",
    "doubt": "in doubt",
    "unread": "unread",
}
CSV_COLUMNS = (
    *("source", "page", "maze", "status", "unique", "length", "decisions", "dead_ends", "difficulty"),
    *("duplicate_of", "answer_to", "blocked_at", "second_route_at", "faults", "printed_route"),
)


def table_row(entry: Entry) -> list[str]:
    """Return the entry's row of the table, under `HEADINGS`."""
    if not entry.proof:
        return [printable(entry.name), *"-----", entry.verdict]
    grid, (*counts, difficulty) = entry.proof.solution.grid, entry.proof.measures
    return [
        printable(entry.name),
        f"{grid.rows} x {grid.cols}" if grid else "-",
        *("-" if number is None else f"{number:,}" for number in counts),
        "-" if difficulty is None else f"{difficulty:.2f}",
        printable(entry.verdict),
    ]


def table(entries: Sequence[Entry]) -> Iterator[str]:
    """Yield a line for each maze, and an indented one for each of its faults."""
    rows = [table_row(entry) for entry in entries]
    widths = [max(map(len, column)) for column in zip(HEADINGS, *rows, strict=True)]

    def line(name: str, *cells: str) -> str:
        return "  ".join([name.ljust(widths[0]), *map(str.rjust, cells[:-1], widths[1:]), cells[-1]])

    if entries:
        yield line(*HEADINGS)
    for entry, row in zip(entries, rows, strict=True):
        yield line(*row)
        yield from (f"  {_finding(fault)}" for fault in entry.faults)


def fault_lines(entries: Sequence[Entry]) -> Iterator[str]:
    """Yield a line for each maze that has a fault."""
    for entry in entries:
        if entry.faults:
            yield f"{printable(entry.name)}: {entry.verdict}. {' '.join(map(_finding, entry.faults))}"


def advice(paths: Sequence[str], entries: Sequence[Entry]) -> list[str]:
    """Return what to do next, if any fault may be a misreading."""
    may_be_misread = any(
        fault.kind != "duplicate" for entry in entries if entry.page.result.size for fault in entry.faults
    )
    remedy = f"If a page was misread, fix it in your browser: {serve_command(paths)}"
    return [remedy] if may_be_misread else []


def _finding(fault: Fault) -> str:
    """Return the fault in words. A doubt's remedy is left to the closing advice."""
    return printable(fault.finding or fault.sentence)


def as_csv(entries: Sequence[Entry]) -> bytes:
    def record(entry: Entry) -> dict[str, Any]:
        others = {"duplicate_of": entry.duplicate_of, "answer_to": entry.answer_to}
        names = {column: other and other.name for column, other in others.items()}
        return entry.to_dict() | names | {"faults": " ".join(fault.sentence for fault in entry.faults)}

    return csv_bytes(CSV_COLUMNS, map(record, entries))


def summary(pages: Sequence[ProofedPage], entries: Sequence[Entry]) -> list[str]:
    """Return the closing lines of a check: each page with no maze or a notice, and then the totals."""
    if not pages:
        return [NO_PAGES]
    lines = []
    for page in pages:
        result = page.result
        name = page_label(result.source, result.page if page.source and page.source.pages > 1 else None)
        if not (result.mazes or result.error or result.unread):
            lines.append(f"{name}: {NO_MAZE}")
        if result.notice:
            lines.append(f"{name}: {printable(result.notice)}")
    kinds = Counter(kind for entry in entries for kind in dict.fromkeys(fault.kind for fault in entry.faults))
    commonest = kinds.most_common()
    faults = ", ".join(f"{n:,} {STATES[kind]}" if kind in STATES else count(n, kind) for kind, n in commonest)
    puzzles = count(sum(entry.is_puzzle for entry in entries), "puzzle")
    answers = count(sum(entry.is_answer for entry in entries), "answer")
    if faults and (sound := sum(not entry.faults for entry in entries)):
        faults += f"; {sound:,} with no fault"
    verdict = faults or ("no faults" if entries else "nothing to check")
    return [*lines, f"{puzzles} and {answers} on {count(len(pages), 'page')}: {verdict}."]
