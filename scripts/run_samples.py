"""Run the samples through every command, and fail if one of them ends in an error.

With PYTHONWARNINGS=error, which the workers inherit, any warning is such an error.
"""

import os
import shutil
import sys
from contextlib import chdir, redirect_stderr, redirect_stdout
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from unittest import mock

import pygame
from serving import served

from mazevision.cli import COMMANDS, main

SAMPLES = Path(__file__).resolve().parents[1] / "samples"
NEEDS_A_LOOK = 1  # the highest exit status that is no error
RUNS = (
    "generate --count 2 --solutions -o book.pdf",
    "generate --shape round --level easy -o round.svg",
    "solve samples book.pdf round.svg -o key.pdf --report report.html",
    "solve samples/photo.jpg --explain --print -o answer.png",
    "check samples/circle.png book.pdf --report proof.html",
    "mark samples/drawn.jpg samples/photo.jpg -o marks.pdf",
    "mark samples/photo.jpg --puzzle samples/photo.jpg -o blank.pdf",
    "grid samples/hexagon.png samples/page.png -o grids/",
    "graph samples/circle.png samples/maze.txt -o graphs/",
    "redraw samples/drawn.jpg samples/circle.png --solution -o clean.pdf",
    "play samples/circle.png",
)


def error_of(run: str) -> str | None:
    """Return what the command printed if it ended in an error. A window is closed once it is drawn."""
    closing = mock.patch("pygame.event.wait", return_value=pygame.Event(pygame.QUIT))
    with TemporaryFile("w+") as output, closing, redirect_stdout(output), redirect_stderr(output):
        status = main(run.split())
        output.seek(0)
        return f"mazevision {run}\n{output.read()}" if status > NEEDS_A_LOOK else None


def errors_in_browser() -> list[str]:
    """Return the error of each page that `serve` could not solve."""
    with served(SAMPLES / "page.png") as client:
        return [
            f"mazevision serve\n{page['message']}" for page in client.pages() if page["status"] == "failed"
        ]


if __name__ == "__main__":
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    with TemporaryDirectory() as folder, chdir(folder):
        shutil.copytree(SAMPLES, "samples")
        helps = [f"{name} --help" for name in COMMANDS]  # which imports even a command that takes no maze
        errors = [*filter(None, map(error_of, [*RUNS, *helps])), *errors_in_browser()]
    sys.exit("\n".join(errors) or None)
