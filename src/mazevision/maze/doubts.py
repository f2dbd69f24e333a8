"""What could make an answer wrong, and how that is put in words."""

from dataclasses import dataclass
from enum import Enum

SET_ENDS = "If the ends are elsewhere, set them with --start and --end."
SET_WALL = "Check there, and put it right with --open or --block, or try a sharper picture."


class Concern(Enum):
    """Each has what was seen, where {} stands for the place, and the remedy on the command line."""

    OTHER_END = "There is another possible end {}.", SET_ENDS
    GUESSED_END = "Nothing clearly marks an end {}; it is a guess.", SET_ENDS
    FAR_FIX = "The point that was given {} is far from any corridor.", "Give a point inside the maze."
    WEAK_PASSAGE = "The route passes a faint wall or a very narrow gap {}.", SET_WALL
    WEAK_WALL = "The wall {} is faint or broken, and the route depends on it.", SET_WALL
    SECOND_ROUTE = "There is a second route, so a wall may have been missed, perhaps {}.", SET_WALL
    UNCLEAR = "The maze {} is hard to make out.", "Check the route, or try a sharper picture."
    UNREACHED = "Much of the maze, as {}, cannot be reached: walls or bridges may be misread.", SET_WALL
    CUT_OFF = "The maze is cut off by the picture's edge {}.", "Try a picture that shows all of it."
    OUTER_WALL = "The outer wall is missing {}, so the maze may be cut off.", SET_ENDS
    STREAK = "A pale streak breaks the walls {}, and may hide an opening.", SET_WALL
    BAND = "A dark band, such as a gutter, crosses the maze {}, and may hide passages.", SET_WALL
    TANGLE = (
        "Lines cross each other, and the one {} was followed straight on.",
        "Choose another with --start.",
    )
    SMALL = "The maze {} is too small in the picture to be sure of every wall.", "Try a larger picture."
    BLURRED = "The maze {} is blurred.", "Try a sharper picture."


@dataclass(frozen=True)
class Doubt:
    concern: Concern
    place: tuple[float, float]

    @property
    def caption(self) -> str:
        """For beside a ring on the picture."""
        return str(self.concern.value[0].format("here"))

    @property
    def sentence(self) -> str:
        seen, remedy = self.concern.value
        return f"{seen.format('at ({:.0f}, {:.0f})'.format(*self.place))} {remedy}"
