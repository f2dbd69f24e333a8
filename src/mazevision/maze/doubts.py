"""What could make an answer wrong, and how that is put in words."""

from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

from mazevision.maze.graph import Point, Points
from mazevision.maze.rules import MOST_TOKENS

SET_ENDS = "Say where the route starts and finishes, with --start X,Y and --end X,Y."
MARK_ENDS = "Mark the start with S and the finish with E, or set them with --start X,Y and --end X,Y."
SET_WALL = "Look there: use --block {point} if it is a wall, or --open {point} if it is not."
CHECK_ALONG = (
    "Look along it: add a missed wall with --block X,Y, and a missed passage with --open X,Y. "
    "Then use --dismiss {point}."
)
WRITE_DOTS = "Write the floor as dots to be sure."
ACCEPT = "If the route is right, use --accept."


class Wording(NamedTuple):
    """Templates, in which {place} and {point} stand for a doubt's place, and numbers for its details."""

    finding: str  # one sentence
    advice: str
    may_be_right: bool = False  # so that any route can be accepted as it is


class Concern(Enum):
    """The kinds of doubt. Saved fixes hold their names."""

    OTHER_END = Wording("There is another possible start or finish {place}.", SET_ENDS)
    GUESSED_END = Wording("Nothing clearly marks the start or finish {place}; it is a guess.", SET_ENDS)
    FAR_FIX = Wording(
        "The point that you gave {place} is far from any corridor.", "Give a point inside the maze."
    )
    WALLED_END = Wording(
        "No corridor was found at the start or finish that you gave {place}, so it was moved past a wall.",
        "Draw the way to it with --open X,Y:X,Y.",
    )
    NOT_OPENED = Wording(
        "Nothing was opened {place}, as that is not a wall between two corridors.",
        "Draw the passage as a line with --open X,Y:X,Y.",
    )
    NO_PASSAGE = Wording(
        "No corridor joins the two points of the one-way passage that you gave {place}.",
        "Use --one-way X,Y:X,Y on two points of the same corridor.",
    )
    NO_WAY = Wording(
        "The puzzle's rule leaves no route {place}.", "Take a fix back, or choose another rule with --rule."
    )
    NO_TOKENS = Wording(
        "No set of things to collect or avoid was found in the maze {place}.",
        "Point out each one to collect with --via X,Y, or to avoid with --block X,Y.",
    )
    TOKENS = Wording(
        "Things like the one {place} may be to collect, to avoid, or only decoration.",
        "Say which with --rule.",
        may_be_right=True,
    )
    MANY_TOKENS = Wording(
        f"There are over {MOST_TOKENS} things like the one {{place}}, which is too many to collect.",
        "Give the places to pass with --via X,Y.",
        may_be_right=True,
    )
    LONE_ARROW = Wording(
        "The route goes the long way to obey the only arrow, {place}, which may be a decoration.",
        "If it is, use --rule none.",
        may_be_right=True,
    )
    ARROWS = Wording(
        "Some arrows, such as the one {place}, could not be read or could not be obeyed.",
        "Give the direction of each with --one-way X,Y:X,Y.",
        may_be_right=True,
    )
    JUMP = Wording(
        "There is a route only if it may jump {place}, to a matching mark or to the far side of the maze.",
        "If it may not, say so with --rule.",
        may_be_right=True,
    )
    WEAK_PASSAGE = Wording("The way {place} passes a faint wall or a very narrow gap.", SET_WALL)
    WEAK_WALL = Wording("The wall {place} is faint or broken, and the answer depends on it.", SET_WALL)
    SECOND_ROUTE = Wording(
        "There is a second route, so a wall may have been missed, perhaps {place}.",
        "Put a missed wall back with --block X,Y.",
        may_be_right=True,
    )
    UNCLEAR = Wording(
        "The maze {place} is hard to make out.",
        "Try a clearer picture or, if it is not a maze, use --no-maze {point}.",
        may_be_right=True,
    )
    ODD_TILE = Wording(
        "The square {place} may be floor, a wall, the start or the finish.",
        "Say which with --open {point}, --block {point}, --start {point} or --end {point}.",
        may_be_right=True,
    )
    UNREACHED = Wording(
        "Much of the maze, such as the part {place}, cannot be reached: walls or bridges may be misread.",
        "Draw the way into it with --open X,Y:X,Y.",
        may_be_right=True,
    )
    CUT_OFF = Wording(
        "The maze is cut off by the picture's edge {place}.",
        "Try a picture that shows all of it.",
        may_be_right=True,
    )
    OUTER_WALL = Wording("The outer wall is missing {place}, so the maze may be cut off.", SET_ENDS)
    STREAK = Wording(
        "A pale streak breaks the walls {place}, and may hide a wall or an opening.", CHECK_ALONG
    )
    BAND = Wording(
        "A dark band, such as the fold of a book, crosses the maze {place}, and may hide passages.",
        CHECK_ALONG,
    )
    TANGLE = Wording(
        "Lines cross each other, and the one {place} was followed straight on.",
        "To follow another line, choose it with --start X,Y.",
        may_be_right=True,
    )
    SMALL = Wording(
        "The maze {place} is too small in the picture to be sure of every wall.",
        "Try a larger picture.",
        may_be_right=True,
    )
    BLURRED = Wording("The maze {place} is blurred.", "Try a sharper picture.", may_be_right=True)

    # Of text mazes.
    NO_BORDER = Wording(
        "The maze has no whole border and a wall in a corner, so its start and finish are guesses.", MARK_ENDS
    )
    ONE_END = Wording(
        "The maze shows only its start or its finish, so the far corner was taken as the other.", MARK_ENDS
    )
    MANY_OPENINGS = Wording(
        "The border has {0} openings, so there was a choice: the start is {1} and the finish {2}.",
        MARK_ENDS,
    )
    HEADER_ENDS = Wording(
        "The corners were taken as the start and the finish, but the lines above the maze may give others.",
        "If they do, use --start {0} --end {1}.",
    )
    CHARACTER = Wording(
        "Every {0}, as at {1}, was taken as {2}.", "If that is wrong, replace them in the file."
    )
    EMPTY_LINE = Wording("The empty line {0} was taken as floor.", WRITE_DOTS)
    EDGE_SPACES = Wording("Every row begins or ends with a space, which was taken as floor.", WRITE_DOTS)
    WALL_DIGIT = Wording(
        "The matrix has no clear border to tell which digit is wall, so {0} was taken.",
        "If that is wrong, swap 0 and 1 in the file.",
    )


@dataclass(frozen=True)
class Doubt:
    concern: Concern
    place: Point | None = None  # a text maze's doubts have none
    details: tuple[str, ...] = ()
    has_route: bool = True  # of its maze

    @property
    def name(self) -> str:
        """The name under which saved fixes record that this doubt was dismissed."""
        return " ".join([self.concern.name, *self.details])

    @property
    def sentence(self) -> str:
        """What was seen and what to do, with the place in figures."""
        return " ".join(self.finding_and_advice)

    @property
    def finding_and_advice(self) -> tuple[str, str]:
        """The two parts of `sentence`."""
        x, y = self.place or (0, 0)
        return self.finding(f"at ({x:.0f}, {y:.0f})"), self.advice(f"{x:.0f},{y:.0f}")

    def finding(self, place: str) -> str:
        """Return what was seen, with these words for where."""
        return self.concern.value.finding.format(*self.details, place=place)

    def advice(self, point: str = "X,Y") -> str:
        """Return what to do, with these figures for the place."""
        wording = self.concern.value
        advice = wording.advice.format(*self.details, point=point)
        return f"{advice} {ACCEPT}" if wording.may_be_right and self.has_route else advice


def doubt_at(concern: Concern, place: Points) -> Doubt:
    return Doubt(concern, (float(place[0]), float(place[1])))
