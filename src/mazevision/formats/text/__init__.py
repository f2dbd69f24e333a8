"""Mazes as text: reading the dialects that courses and libraries use, and writing the main ones."""

from mazevision.formats.text.locating import NoMazeError
from mazevision.formats.text.reading import read_text_maze, text_size
from mazevision.formats.text.writing import STYLES, check_style, usual_style, write_text_maze

__all__ = [
    "STYLES",
    "NoMazeError",
    "check_style",
    "read_text_maze",
    "text_size",
    "usual_style",
    "write_text_maze",
]
