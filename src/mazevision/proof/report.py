"""The outcome of a check as one web page: each fault on its picture, and then the table."""

from collections.abc import Sequence
from typing import IO

from mazevision.batch.reports.markup import HEAD, each_in, escaped, image
from mazevision.proof.entry import Entry
from mazevision.proof.picture import fault_picture
from mazevision.proof.table import HEADINGS, table_row

START = HEAD.replace("Maze report", "Maze check").encode()
STYLE = """<style>
@media (min-width: 44rem) { article:has(figure + figure) { grid-column: span 2 } }
div { display: flex; gap: .8rem }
figure { flex: 1; min-width: 0; margin: 0; text-align: center }
table { display: block; overflow-x: auto; border-collapse: collapse }
th, td { padding: .25rem .8rem; border-bottom: 1px solid #d4d8dd; background: #fff; text-align: right }
tr > :is(:first-child, :last-child) { text-align: left }
</style>
"""
LEGEND = (
    "A red ring marks each fault. The route is blue and a second route, or a faulty printed one, orange. "
    "In a blocked maze, pale blue is all that can be reached from the start."
)


def write_report(entries: Sequence[Entry], summary: Sequence[str], file: IO[bytes]) -> None:
    *notes, totals = summary
    file.write(START + f"{STYLE}<p>{escaped(totals)}</p>\n".encode())
    if faulty := [entry for entry in entries if entry.faults]:
        file.write(f"<h2>Faults</h2>\n<p>{LEGEND}</p>\n<section>\n".encode())
        file.writelines(_fault_card_html(entry).encode() for entry in faulty)
        file.write(b"</section>\n")
    if notes:
        file.write(f"<h2>Notes</h2>\n<ul>{each_in('li', notes)}</ul>\n".encode())
    rows = "".join(f"<tr>{each_in('td', table_row(entry))}</tr>\n" for entry in entries)
    file.write(f"<h2>Every maze</h2>\n<table>\n<tr>{each_in('th', HEADINGS)}</tr>\n{rows}</table>\n".encode())


def _fault_card_html(entry: Entry) -> str:
    faults = "".join(
        f'<p><b class="failed">{each.kind}</b> {escaped(each.sentence)}</p>' for each in entry.faults
    )
    figures = _figure_html(entry, "")
    if entry.duplicate_of:
        figures += _figure_html(entry.duplicate_of, entry.duplicate_of.name)
    return f"<article><h3>{escaped(entry.name)}</h3>{faults}<div>{figures}</div></article>\n"


def _figure_html(entry: Entry, caption: str) -> str:
    if not (picture := fault_picture(entry)):
        return ""
    return f"<figure>{image(picture, entry.name)}<figcaption>{escaped(caption)}</figcaption></figure>"
