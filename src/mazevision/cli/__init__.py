"""The command line: argument parsing and printing."""

import atexit
import gc
import io
import os
import shlex
import sys
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module
from typing import Annotated

import typer

from mazevision import __version__
from mazevision.batch.reports.wording import printable
from mazevision.cli.stopping import clean_up_when_stopped
from mazevision.errors import UsageError, as_own_error

# Each is a function, in a module of its name.
COMMANDS = ("serve", "solve", "check", "mark", "grid", "graph", "redraw", "generate", "play", "download")
INTERRUPTED = 130
BROKEN_PIPE = 141


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command and return its exit status."""
    # Our matrices are tiny, and starting BLAS's threads delays every run. It must precede NumPy's import.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    atexit.register(gc.freeze)  # or Python searches every module for garbage as it exits
    warnings.filterwarnings("ignore", module="PIL")  # about metadata and sizes, which we judge ourselves
    clean_up_when_stopped()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    app = typer.Typer(
        callback=_mazevision,
        no_args_is_help=True,
        add_completion=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
    )
    arguments = sys.argv[1:] if arguments is None else arguments
    if arguments and arguments[0] not in COMMANDS and _looks_like_a_path(arguments[0]):
        advice = printable(f"mazevision solve {shlex.join(arguments)}")
        print(f"mazevision: A command comes first. To solve it, run: {advice}", file=sys.stderr)
        return UsageError.exit_status
    # A command loads only its own module, so that none pays for another's libraries.
    first = arguments[0] if arguments else None
    needed = [name for name in COMMANDS if name == first or first not in (*COMMANDS, "--version")]
    try:
        with _errors_as_sentences(), _without_garbage_collection():
            for name in needed:
                app.command()(_errors_as_sentences()(getattr(import_module(f"{__name__}.{name}"), name)))
        # On Windows, typer would expand every argument as a pattern, a title or "maze [1].png" too.
        typer.main.get_command(app).main(arguments, prog_name="mazevision", windows_expand_args=False)
    except SystemExit as stop:
        return int(stop.code or 0)
    return 0


def _show_version(asked: bool) -> None:
    if asked:
        print(f"mazevision {__version__}")
        raise typer.Exit


def _mazevision(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    """Solve mazes from downloads, scans, photos, PDF books and text files."""


def _looks_like_a_path(word: str) -> bool:
    return not word.startswith("-") and (os.path.exists(word) or bool({".", "/", os.sep} & set(word)))  # noqa: PTH110


@contextmanager
def _without_garbage_collection() -> Iterator[None]:
    """Spare imports the collector, and later collections what was imported: it is never garbage."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


@contextmanager
def _errors_as_sentences() -> Iterator[None]:
    """Turn whatever is raised into a sentence on standard error, and an exit status."""
    try:
        try:
            yield
        finally:
            sys.stdout.flush()
    except typer.Exit:
        raise
    except KeyboardInterrupt:
        print("mazevision: stopped.", file=sys.stderr)
        raise SystemExit(INTERRUPTED) from None
    except BrokenPipeError:  # as under `| head`; Python would complain again when it flushes at exit
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise SystemExit(BROKEN_PIPE) from None
    except Exception as cause:
        error = as_own_error(cause)
        print(f"mazevision: {printable(str(error))}", file=sys.stderr)
        raise SystemExit(error.exit_status) from None
