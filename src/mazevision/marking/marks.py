"""The public record of one marked maze."""

from dataclasses import dataclass
from typing import Any, Literal

from mazevision.maze.graph import Point

Verdict = Literal["finished", "crossed", "stopped", "blank", "unsure"]


@dataclass(frozen=True)
class Mark:
    """The verdict on one maze of a pupil's page. Points are pixels of the upright picture."""

    source: str
    page: int = 1
    maze: int = 1
    verdict: Verdict = "unsure"
    progress: float = 0  # how much of the way was covered before any wall was crossed, from 0 to 1
    crossings: tuple[Point, ...] = ()
    stopped_at: Point | None = None
    reason: str | None = None  # why it is unsure
    output: str | None = None
    error: str | None = None  # why the page could not be read or its picture written
    wrong_turns: int | None = None  # the side corridors that a line from start to finish goes into

    @property
    def summary(self) -> str:
        """The verdict in a few words."""
        way, count = f"{self.progress:.0%} of the way", len(self.crossings)
        if count:
            return f"crossed {'a wall' if count == 1 else f'{count} walls'}, after {way}"
        if self.wrong_turns:
            return f"{self.verdict}, with {self.wrong_turns} wrong turn{'' if self.wrong_turns == 1 else 's'}"
        return f"stopped at {way}" if self.stopped_at else self.verdict

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON record."""
        places = {
            "crossings": [list(place) for place in self.crossings],
            "stopped_at": list(self.stopped_at) if self.stopped_at else None,
        }
        return {**vars(self), **places}
