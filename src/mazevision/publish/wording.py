"""What is said of the walls that a redrawn maze may have wrong."""

from collections.abc import Sequence

from mazevision.batch.reports.wording import count
from mazevision.maze.graph import Point

MOST_PLACES = 5
DOUBTED_WALLS_ADVICE = (
    "A wall in doubt is drawn as it most likely is, in an orange ring. Settle it with --open or --block."
)


def doubted_walls(places: Sequence[Point]) -> str:
    """Return a sentence that counts the places, and names the first few."""
    named = ", ".join(f"({x:.0f}, {y:.0f})" for x, y in places[:MOST_PLACES])
    more = f" and {len(places) - MOST_PLACES:,} more" if len(places) > MOST_PLACES else ""
    return f"{count(len(places), 'wall')} in doubt: at {named}{more}."
