"""A contact sheet of a run: one web page that needs no other file, with what needs a look first."""

import shutil
import tempfile
from collections import Counter
from collections.abc import Callable, Generator
from contextlib import ExitStack, closing
from pathlib import Path

from mazevision.batch.job import Finished
from mazevision.batch.reports import wording
from mazevision.batch.reports.markup import HEAD, each_in, escaped, image
from mazevision.batch.reports.wording import Heading, verdict
from mazevision.formats.atomic import open_atomically
from mazevision.result import Result


def with_contact_sheet(
    run: Generator[Finished[None]], path: Path, without_folders: Callable[[Result], Result]
) -> Generator[Finished[None]]:
    """Yield what the run yields, and then write its contact sheet to `path`."""
    with closing(run), ExitStack() as stack:
        # Cards wait in temporary files, so that a long run's pictures are not held in memory.
        sections = {group: stack.enter_context(tempfile.TemporaryFile()) for group in Heading}
        verdicts: Counter[str] = Counter()
        for finished in run:
            listed = wording.listings([outcome.result for outcome in finished.outcomes])
            for outcome, (group, in_book) in zip(finished.outcomes, listed, strict=True):
                verdicts[verdict(outcome.result)] += 1
                sections[group].write(
                    _card(without_folders(outcome.result), outcome.thumbnail, in_book).encode()
                )
            yield finished
        with open_atomically(path) as file:
            file.write(f"{HEAD}<p>{wording.tally(verdicts)}</p>\n".encode())
            for title, cards in sections.items():
                if cards.tell():
                    file.write(f"<h2>{title}</h2>\n<section>\n".encode())
                    cards.seek(0)
                    shutil.copyfileobj(cards, file)
                    file.write(b"</section>\n")


def _card(result: Result, thumbnail: bytes | None, in_book: bool) -> str:
    """Return one page's HTML: its name, its verdicts and doubts, and its picture."""
    parts = [f"<h3>{escaped(wording.page_label(result.source, result.page if in_book else None))}</h3>"]
    if result.error:
        parts.append(f'<p><b class="failed">failed</b> {escaped(result.error)}</p>')
    elif not result.mazes:
        parts.append(f"<p><b>{verdict(result)}</b> {escaped(result.remark or wording.NO_MAZE)}</p>")
    for maze in result.mazes:
        facts = ", ".join(wording.maze_facts(maze))
        parts.append(f'<p><b class="{maze.status}">{wording.STATUS_WORDS[maze.status]}</b> {facts}</p>')
        if maze.doubts:
            parts.append(f"<ul>{each_in('li', maze.doubts)}</ul>")
    parts.append(each_in("p", filter(None, [*map(" ".join, wording.unread_notes(result)), result.notice])))
    if result.output:
        parts.append(f"<p><small>Saved as {escaped(result.output)}</small></p>")
    if thumbnail:
        parts.append(image(thumbnail, "The page, with any route drawn"))
    return f"<article>{''.join(parts)}</article>\n"
