"""The verdict on one drawn line, and the reasons why it may be `unsure`."""

from enum import StrEnum
from typing import NamedTuple

from mazevision.marking.marks import Verdict
from mazevision.maze.graph import Points


class Reason(StrEnum):
    NO_ROUTE = "No route was found through the maze, so there is nothing to mark against."
    HIDDEN = "Part of the maze is outside the picture, or too dark to show a line."
    UNCLEAR = "The maze is too hard to make out to tell a line from its walls."
    SCRIBBLED = "There are lines over many walls, and it is not clear which one is meant."
    ASTRAY = "There is a line, but it begins at neither the start nor the finish."
    BROKEN = "The line breaks off and goes on elsewhere."
    NEARLY = "The line stops just short of the start or the finish."
    IN_DOUBT = "The maze's own walls, start or finish are in doubt where the line runs."
    OTHER_WAY_OUT = "The line goes to another opening or picture than the finish."
    BREAKS_RULE = (
        "The line reaches the finish, but seems to miss a token, touch a hazard or go against an arrow."
    )
    FADES = "The rest of the way is drawn faintly, and may have been rubbed out."
    ROUND_THE_OUTSIDE = "The line goes round the outside of the maze."
    EVERY_CORRIDOR = "Nearly every corridor is drawn in, so no one way was chosen."
    COLOURED_IN = "Corridors seem to be coloured in from wall to wall, which leaves no line to follow."
    INKED_END = "The way in seems coloured or drawn in, but has no line to follow. Give the blank puzzle."


class Judgement(NamedTuple):
    """A verdict whose places are pixels of the raster."""

    verdict: Verdict
    progress: float = 0
    crossings: tuple[Points, ...] = ()
    stopped_at: Points | None = None
    reason: Reason | None = None  # why it is unsure
    wrong_turns: int | None = None

    def as_unsure(self, reason: Reason) -> "Judgement":
        return Judgement("unsure", self.progress, reason=reason)
