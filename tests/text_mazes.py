from mazevision.formats.text import TextScene
from mazevision.formats.text.dialects import read_plan
from mazevision.maze.fixes import Fixes


def read_text_maze(data, start=None, end=None, opened=(), blocked=()):
    """Return the answer to the text maze in these bytes."""
    starts, ends = ((point,) if point else () for point in (start, end))
    return TextScene(*read_plan(data)).answer(Fixes(starts, ends, tuple(opened), tuple(blocked)))
