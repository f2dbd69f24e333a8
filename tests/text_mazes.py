from mazevision.formats.text.dialects import read_plan
from mazevision.formats.text.reading import TextScene
from mazevision.maze.fixes import Fixes, WallFix


def read_text_maze(data, start=None, end=None, opened=(), blocked=()):
    """Return the answer to the text maze in these bytes."""
    starts, ends = ((point,) if point else () for point in (start, end))
    walls = [*(WallFix(False, (at,)) for at in opened), *(WallFix(True, (at,)) for at in blocked)]
    return TextScene(*read_plan(data)).answer(Fixes(starts, ends, tuple(walls)))
