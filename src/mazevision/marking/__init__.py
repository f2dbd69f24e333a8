"""Marking a route that somebody else has drawn: find the line, then judge it against the maze."""
