"""The command line: argument parsing and printing."""

import argparse
import io
import os
import signal
import sys
import warnings
from collections.abc import Sequence
from importlib import import_module

from mazevision import __version__
from mazevision.errors import MazevisionError

COMMANDS = {
    "solve": "solve images, PDFs, SVGs, text mazes and folders of them",
    "grid": "print a maze's grid as text",
    "generate": "make a maze, as text, PNG or a printable PDF",
    "play": "open a window to walk a maze",
}
INTERRUPTED = 130
BROKEN_PIPE = 141


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command and give its exit status. Errors become sentences here, and nowhere else."""
    # Our matrices are tiny, and starting BLAS's threads delays every run. It must precede NumPy's import.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    warnings.filterwarnings("ignore", module="PIL")  # about metadata and sizes, which we judge ourselves
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # clean up as for Ctrl-C
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        status = _run(list(sys.argv[1:] if arguments is None else arguments))
        sys.stdout.flush()
        return status
    except MazevisionError as error:
        from mazevision.render.verdicts import printable

        print(f"mazevision: {printable(str(error))}", file=sys.stderr)
        return error.exit_status
    except KeyboardInterrupt:
        print("mazevision: stopped.", file=sys.stderr)
        return INTERRUPTED
    except BrokenPipeError:  # as under `| head`; Python would complain again when it flushes at exit
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return BROKEN_PIPE
    except SystemExit as stop:  # how the parsers end after --help or wrong usage
        return int(stop.code or 0)


def _run(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="mazevision",
        usage="%(prog)s COMMAND [OPTIONS]",
        description="commands:\n" + "".join(f"  {name:12}{text}\n" for name, text in COMMANDS.items()),
        epilog="Each command has its own --help.",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"mazevision {__version__}")
    parser.add_argument("command", metavar="COMMAND", choices=COMMANDS, help=argparse.SUPPRESS)
    if not arguments:
        parser.print_help(sys.stderr)
        return 2
    name = parser.parse_args(arguments[:1]).command
    module = import_module(f"{__name__}.{name}")
    # Commands that scripts call page by page parse with argparse: typer takes longer to start than they do.
    if hasattr(module, "run"):
        return int(module.run(arguments[1:]))
    import typer

    app = typer.Typer(add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False)
    app.command(context_settings={"help_option_names": ["-h", "--help"]})(getattr(module, name))
    app(arguments[1:], prog_name=f"mazevision {name}")
    return 0
