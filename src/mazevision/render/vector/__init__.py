"""Clean vector mazes: from a grid or a wall map to a `CleanMaze`, and from those to printable figures."""
