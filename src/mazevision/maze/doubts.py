"""What could make an answer wrong, and how that is put in words."""

from dataclasses import dataclass
from enum import Enum

from mazevision.maze.rules import MOST_TOKENS

SET_ENDS = "Set or confirm the ends with --start and --end."
SET_WALL = "Check there: use --block if it is a wall, or --open if it is none."
CHECK_ALONG = (
    "Check the route along it, and put it right with --open or --block. Then use --dismiss on this doubt."
)
ACCEPT = "If the route is right, use --accept."


class Concern(Enum):
    """Each has what was seen, where {} stands for the place, and the remedy. Saved fixes hold their names."""

    OTHER_END = "There is another possible end {}.", SET_ENDS
    GUESSED_END = "Nothing clearly marks an end {}; it is a guess.", SET_ENDS
    FAR_FIX = "The point that was given {} is far from any corridor.", "Give a point inside the maze."
    WALLED_END = (
        "The end that was given {} is in no corridor that was read, so it was put beyond a wall.",
        "Draw the way to it with --open.",
    )
    NOT_OPENED = (
        "Nothing was opened {}: no one wall there has a corridor on each side.",
        "Draw the passage as a line with --open.",
    )
    NO_PASSAGE = (
        "No passage leads from the point {} to the next that was given.",
        "Give --one-way two points of a corridor.",
    )
    NO_WAY = "No route obeys the rule {}.", "Take a fix back, or choose another reading with --rule."
    NO_TOKENS = (
        "No like things to collect or avoid were found in the maze {}.",
        "Give their places with --via or --block.",
    )
    TOKENS = (
        "Things like the one {} may be to collect, to avoid, or only decoration.",
        f"Say which with --rule. {ACCEPT}",
    )
    MANY_TOKENS = (
        f"There are over {MOST_TOKENS} things like the one {{}}, which is too many to collect.",
        f"Give the places to pass with --via. {ACCEPT}",
    )
    ARROWS = (
        "The arrows, as {}, could not all be read and obeyed.",
        f"Give the way of each with --one-way. {ACCEPT}",
    )
    JUMP = (
        "There is a route only if it may jump {}, to a like mark or across the maze.",
        f"If it may not, say so with --rule. {ACCEPT}",
    )
    WEAK_PASSAGE = "The route passes a faint wall or a very narrow gap {}.", SET_WALL
    WEAK_WALL = "The wall {} is faint or broken, and the route depends on it.", SET_WALL
    SECOND_ROUTE = (
        "There is a second route, so a wall may have been missed, perhaps {}.",
        f"Put a missed wall back with --block. {ACCEPT}",
    )
    UNCLEAR = "The maze {} is hard to make out.", f"{ACCEPT} If it is no maze, use --no-maze."
    ODD_TILE = (
        "The square {} may be floor, a wall or an end.",
        f"Put it right with --open, --block, --start or --end. {ACCEPT}",
    )
    UNREACHED = (
        "Much of the maze, as {}, cannot be reached: walls or bridges may be misread.",
        f"Draw the way in with --open. {ACCEPT}",
    )
    CUT_OFF = "The maze is cut off by the picture's edge {}.", f"Try a picture that shows all of it. {ACCEPT}"
    OUTER_WALL = "The outer wall is missing {}, so the maze may be cut off.", SET_ENDS
    STREAK = "A pale streak breaks the walls {}, and may hide a wall or an opening.", CHECK_ALONG
    BAND = "A dark band, such as a gutter, crosses the maze {}, and may hide passages.", CHECK_ALONG
    TANGLE = (
        "Lines cross each other, and the one {} was followed straight on.",
        f"Choose another with --start. {ACCEPT}",
    )
    SMALL = (
        "The maze {} is too small in the picture to be sure of every wall.",
        f"Try a larger picture. {ACCEPT}",
    )
    BLURRED = "The maze {} is blurred.", f"Try a sharper picture. {ACCEPT}"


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
