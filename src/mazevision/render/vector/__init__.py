"""Clean mazes as printable figures."""
