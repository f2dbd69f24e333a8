"""What several commands share: options, inputs and the progress bar."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from mazevision.batch.inputs import Input, as_input, find_inputs
from mazevision.batch.outputs import identity
from mazevision.batch.reports.wording import passed_over
from mazevision.formats.source import read_stream

IS_WINDOWS = sys.platform == "win32"
STYLES = "hash, x, star, binary, csv or lines"

Start = Annotated[str | None, Option(metavar="X,Y", help="The start, in pixels or per cent: 5%,10%.")]
End = Annotated[str | None, Option(metavar="X,Y", help="The finish, in pixels or per cent: 95%,90%.")]
Open = Annotated[
    list[str] | None,
    Option("--open", metavar="X,Y[:X,Y]", help="No wall here, or a passage along this line; repeatable."),
]
Block = Annotated[
    list[str] | None,
    Option("--block", metavar="X,Y[:X,Y]", help="A wall here, or along this line; repeatable."),
]
PageNumber = Annotated[int, Option(metavar="N", min=1, help="Which page of a PDF or TIFF.")]
Paths = Annotated[
    list[str],
    Argument(metavar="PATH...", help="Images, PDFs, SVGs, text mazes or folders; - for standard input."),
]
SkipExisting = Annotated[bool, Option("--skip-existing", help="Skip the inputs that already have an output.")]
Shape = Annotated[
    str,
    Option(
        metavar="NAME|FILE", help="square, round, hexagon, triangle, star, heart, or a picture's silhouette."
    ),
]
Level = Annotated[
    str | None, Option(metavar="NAME", help="The size and difficulty: toddler, easy, medium, hard or expert.")
]
WallWidth = Annotated[
    float | None,
    Option(metavar="MM", help="How thick the walls are printed; by default they suit the cells."),
]
PaperSize = Annotated[
    str | None,
    Option("--paper", metavar="SIZE", help="The paper: a4 (default), letter, 6x9in, 170x240mm."),
]
Pages = Annotated[str | None, Option(metavar="3-7", help="Only these pages of a PDF or TIFF.")]
Jobs = Annotated[
    int | None, Option(metavar="N", min=1, help="How many pages to work on at once; by default, one a core.")
]


def input_at(path: str) -> Input:
    return Input("-", read_stream(sys.stdin.buffer), Path("stdin")) if path == "-" else as_input(path)


def inputs_at(paths: Sequence[str], target: str | None = None, *, resuming: bool = False) -> list[Input]:
    """Return the files that are named, and those in the folders. Say what is left out, but for the target."""

    def tell(names: list[str]) -> None:
        if names := [name for name in names if not target or identity(Path(name)) != identity(Path(target))]:
            print(passed_over(names, "--skip-existing" if resuming else None), file=sys.stderr)

    matches = dict.fromkeys(match for path in paths for match in _as_a_shell_would(path))
    sources = [input_at(path) if path == "-" else path for path in matches]
    return list(find_inputs(sources, tell, resuming=resuming))


def _as_a_shell_would(path: str) -> list[str]:
    """Return the paths that * and ? match, which Windows leaves to the program. [1] is part of a name."""
    if not IS_WINDOWS or not {"*", "?"} & set(path):
        return [path]
    import glob

    return sorted(glob.glob(path.replace("[", "[[]"))) or [path]  # noqa: PTH207


@contextmanager
def progress_bar(files: int) -> Iterator[Callable[[float], object]]:
    """Yield the function that advances it. The bar appears only on a terminal, once there is a wait."""
    if not sys.stderr.isatty():
        yield lambda _: None
        return
    with ExitStack() as stack:
        advance_bar: Callable[[float], object] | None = None

        def advance(share: float) -> None:
            nonlocal advance_bar
            if advance_bar is None and 0 < share < files:
                advance_bar = stack.enter_context(_rich_bar(files))
            if advance_bar:
                advance_bar(share)

        yield advance


@contextmanager
def _rich_bar(files: int) -> Iterator[Callable[[float], object]]:
    from rich.console import Console
    from rich.progress import Progress

    # What is printed meanwhile passes through this console, and must come out as it went in.
    console = Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)
    with Progress(console=console, transient=True, redirect_stdout=sys.stdout.isatty()) as progress:
        task = progress.add_task("Solving", total=files)
        yield lambda share: progress.advance(task, share)
