"""What several commands share: the arguments that they use themselves, and the inputs that those name."""

import glob
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from mazevision.batch.inputs import Input, as_input, find_inputs
from mazevision.batch.outputs import file_identity
from mazevision.batch.reports.wording import passed_over_notice
from mazevision.formats.source import read_stream

IS_WINDOWS = sys.platform == "win32"
STYLES = "hash, x, star, binary, csv or lines"


def paths_of(kinds: str) -> Any:
    """Return the argument PATH..., whose help begins with these kinds of input."""
    return Argument(metavar="PATH...", help=f"{kinds} or folders; - for standard input.")


Paths = Annotated[list[str], paths_of("Images, PDFs, SVGs, text mazes")]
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
Csv = Annotated[Path | None, Option("--csv", metavar="FILE", help="Also write a spreadsheet.")]
JsonPerMaze = Annotated[bool, Option("--json", help="Print one JSON record a maze.")]
Pages = Annotated[str | None, Option(metavar="3-7", help="Only these pages of a PDF or TIFF.")]
Jobs = Annotated[
    int | None, Option(metavar="N", min=1, help="How many pages to work on at once; by default, one a core.")
]


def output_option(help: str, metavar: str = "PATH") -> Any:
    """Return the option -o. Take it as a string where it may be a folder, since a Path loses the slash."""
    return Option("-o", "--output", metavar=metavar, help=help)


def input_at(path: str) -> Input:
    """Return the input that an argument names, where - is standard input."""
    return Input("-", read_stream(sys.stdin.buffer), Path("stdin")) if path == "-" else as_input(path)


def inputs_at(paths: Sequence[str], target: str | None = None, *, resuming: bool = False) -> list[Input]:
    """Return the files that are named, and those in the folders. Say what is left out, but for the target."""

    def tell(names: list[str]) -> None:
        output = target and file_identity(Path(target))
        if names := [name for name in names if file_identity(Path(name)) != output]:
            print(passed_over_notice(names, "--skip-existing" if resuming else None), file=sys.stderr)

    matches = dict.fromkeys(match for path in paths for match in _expand_wildcards(path))
    sources = [input_at(path) if path == "-" else path for path in matches]
    return list(find_inputs(sources, tell, resuming=resuming))


def _expand_wildcards(path: str) -> list[str]:
    """Return the paths that * and ? match, which Windows leaves to the program. [1] is part of a name."""
    if not IS_WINDOWS or not {"*", "?"} & set(path):
        return [path]
    return sorted(glob.glob(path.replace("[", "[[]"))) or [path]  # noqa: PTH207
