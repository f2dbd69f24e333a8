"""Solve mazes from downloads, scans, photos, PDF books and text files."""

from importlib import import_module
from typing import TYPE_CHECKING

from mazevision.errors import MazevisionError, ReadError, UsageError, WriteError

if TYPE_CHECKING:
    from mazevision.api import (
        export_graphs,
        export_grids,
        generate,
        generate_files,
        graphs,
        mark,
        redraw,
        redraw_many,
        solve,
        solve_many,
    )
    from mazevision.marking.marks import Mark
    from mazevision.maze.moves import Move
    from mazevision.maze.solution import Grid, Solution
    from mazevision.publish.generated import GeneratedMaze
    from mazevision.publish.redrawing import Redrawing
    from mazevision.result import Result
    from mazevision.vision.nets.download import download

__version__ = "0.3.0"
__all__ = [
    "GeneratedMaze",
    "Grid",
    "Mark",
    "MazevisionError",
    "Move",
    "ReadError",
    "Redrawing",
    "Result",
    "Solution",
    "UsageError",
    "WriteError",
    "download",
    "export_graphs",
    "export_grids",
    "generate",
    "generate_files",
    "graphs",
    "mark",
    "redraw",
    "redraw_many",
    "solve",
    "solve_many",
]

# Imported on first use, so that each command pays only for what it needs.
_HOMES = {"Grid": "maze.solution", "Move": "maze.moves", "Result": "result", "Solution": "maze.solution"}
_HOMES |= dict.fromkeys(("export_graphs", "export_grids", "generate", "graphs", "solve", "solve_many"), "api")
_HOMES |= {"Redrawing": "publish.redrawing", "generate_files": "api", "redraw": "api", "redraw_many": "api"}
_HOMES |= {"Mark": "marking.marks", "mark": "api", "download": "vision.nets.download"}
_HOMES |= {"GeneratedMaze": "publish.generated"}

if not TYPE_CHECKING:  # a type checker that saw these would accept any misspelt name

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
