"""Arguments that `solve` and `grid` share."""

import argparse
import sys
from pathlib import Path

from mazevision.formats.source import read_stream
from mazevision.inputs import Input


def add_end_options(parser: argparse.ArgumentParser) -> None:
    for name in ("start", "end"):
        parser.add_argument(
            f"--{name}", metavar="X,Y", help=f"the route's {name}, in pixels or per cent (5%%,10%%)"
        )


def positive_integer(text: str) -> int:
    if not (text.isdecimal() and int(text) > 0):
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number of 1 or more")
    return int(text)


def standard_input() -> Input:
    return Input("-", read_stream(sys.stdin.buffer), Path("stdin"))
