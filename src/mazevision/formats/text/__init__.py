"""Mazes as text: reading the dialects that courses and libraries use, and writing the main ones."""
