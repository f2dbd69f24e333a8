"""Mazes as text: reading the dialects that courses and libraries use, and writing the main ones."""

from mazevision.formats.text.marking_up import mark_up
from mazevision.formats.text.reading import TextScene, read_text_source
from mazevision.formats.text.writing import STYLES, check_style, usual_style, write_text_maze

__all__ = [
    "STYLES",
    "TextScene",
    "check_style",
    "mark_up",
    "read_text_source",
    "usual_style",
    "write_text_maze",
]
