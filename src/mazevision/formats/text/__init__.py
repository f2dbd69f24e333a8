"""Mazes as text: reading the dialects that courses and libraries use, and writing the main ones."""

from mazevision.formats.text.locating import NoMazeError
from mazevision.formats.text.reading import read_text_maze, text_size
from mazevision.formats.text.writing import STYLES, write_text_maze

__all__ = ["STYLES", "NoMazeError", "read_text_maze", "text_size", "write_text_maze"]
