"""Solve mazes from downloads, scans, photos, PDF books and text files."""

from importlib import import_module
from typing import TYPE_CHECKING

from mazevision.errors import MazevisionError as MazevisionError
from mazevision.errors import ReadError as ReadError
from mazevision.errors import UsageError as UsageError
from mazevision.errors import WriteError as WriteError

__version__ = "0.4.0"

if TYPE_CHECKING:
    from mazevision.api import export_graphs as export_graphs
    from mazevision.api import export_grids as export_grids
    from mazevision.api import generate as generate
    from mazevision.api import generate_files as generate_files
    from mazevision.api import graphs as graphs
    from mazevision.api import mark as mark
    from mazevision.api import redraw as redraw
    from mazevision.api import redraw_many as redraw_many
    from mazevision.api import solve as solve
    from mazevision.api import solve_many as solve_many
    from mazevision.marking.marks import Mark as Mark
    from mazevision.maze.moves import Move as Move
    from mazevision.maze.solution import Grid as Grid
    from mazevision.maze.solution import Solution as Solution
    from mazevision.publish.generated import GeneratedMaze as GeneratedMaze
    from mazevision.publish.redrawing import Redrawing as Redrawing
    from mazevision.result import Result as Result
    from mazevision.vision.nets.download import download as download
else:  # each name is imported on first use, so that a command pays only for what it needs
    _MODULES = {
        **dict.fromkeys(("solve", "solve_many", "redraw", "redraw_many", "mark", "graphs"), "api"),
        **dict.fromkeys(("generate", "generate_files", "export_graphs", "export_grids"), "api"),
        **{"Grid": "maze.solution", "Solution": "maze.solution", "Move": "maze.moves", "Result": "result"},
        **{"GeneratedMaze": "publish.generated", "Redrawing": "publish.redrawing", "Mark": "marking.marks"},
        "download": "vision.nets.download",
    }
    __all__ = sorted([*_MODULES, "MazevisionError", "ReadError", "UsageError", "WriteError"])

    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
