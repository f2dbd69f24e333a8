"""Options that a command only passes on, so that each is listed once; and --verbose."""

import inspect
import logging
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from functools import wraps
from inspect import Parameter
from typing import Annotated, Any

from typer import Option

from mazevision.batch.reports.wording import printable
from mazevision.options import parse_options

Command = Callable[..., None]
Repeated = list[str]


def option(
    flag: str, metavar: str | None, help: str, kind: Any = str, default: Any = None, **more: Any
) -> Parameter:
    """Return the parameter, named after the flag, from which typer makes an option."""
    name = flag[2:].partition("/")[0].replace("-", "_")
    annotation = Annotated[kind, Option(flag, metavar=metavar, help=help, **more)]
    return Parameter(name, Parameter.KEYWORD_ONLY, default=default, annotation=annotation)


def switch(flag: str, help: str) -> Parameter:
    """Return the parameter for an option that takes no value."""
    return option(flag, None, help, bool, False)


def passes_on(*options: Parameter) -> Callable[[Command], Command]:
    """Return a decorator that gives a command these options, whose values it gets in its first argument."""

    def decorate(command: Command) -> Command:
        @wraps(command)
        def run(**given: Any) -> None:
            values = {each.name: given.pop(each.name) for each in options}
            command(values, **given)

        _, *own = inspect.signature(command).parameters.values()
        vars(run)["__signature__"] = inspect.Signature([*own, *options])
        return run

    return decorate


WALLS_AND_ENDS = (
    option("--start", "X,Y", "The start, in pixels or per cent: 5%,10%."),
    option("--end", "X,Y", "The finish, in pixels or per cent: 95%,90%."),
    option("--open", "X,Y[:X,Y]", "No wall here, or a passage along this line; repeatable.", Repeated),
    option("--block", "X,Y[:X,Y]", "A wall here, or along this line; repeatable.", Repeated),
)
PAPER = option("--paper", "SIZE", "The paper: a4 (default), letter, 6x9in, 170x240mm.")
VERBOSE = switch("--verbose", "Say what each stage found, and what decided the answer.")


def reads_pages(*options: Parameter) -> Callable[[Command], Command]:
    """Return a decorator like that of `passes_on`, which adds --verbose and passes an `Options`."""

    def decorate(command: Command) -> Command:
        @wraps(command)
        def run(values: dict[str, Any], **given: Any) -> None:
            with _show_log() if values.pop("verbose") else nullcontext():
                command(parse_options(**values), **given)

        return passes_on(*options, VERBOSE)(run)

    return decorate


class _TerminalHandler(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        """Print the record as text, indented under the name of its page."""
        indent = "" if hasattr(record, "is_heading") else "  "
        print(indent + printable(record.getMessage()), file=sys.stderr)  # which a progress bar replaces


@contextmanager
def _show_log() -> Iterator[None]:
    """Print the package's log, from INFO up, on standard error."""
    logger, handler = logging.getLogger("mazevision"), _TerminalHandler()
    logger.setLevel(logging.INFO)
    logger.addHandler(handler)
    try:
        yield
    finally:
        logger.removeHandler(handler)
        logger.setLevel(logging.NOTSET)
