"""What a puzzle asks of a route besides keeping to the corridors."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Literal, NamedTuple, get_args

import numpy as np

from mazevision.maze.graph import Nodes, Points

Step = tuple[int, int]  # from one node to the next
RuleName = Literal["collect", "avoid", "none"]  # what a page's tokens may stand for
RULE_NAMES: tuple[RuleName, ...] = get_args(RuleName)
FEW = 3  # tokens; two like marks may well be the ends, or a coincidence
MOST_TOKENS = 12  # to collect; the search doubles with each
MOST_VIAS = 100


class Token(NamedTuple):
    """A small thing in a corridor: a prize, a hazard, a number, an arrow, stairs or a decoration."""

    place: Points
    kind: int  # the same for all of a page's tokens that look alike
    number: int | None = None  # its place in a maze's series, such as 1, 2, 3 or A, B, C
    heading: Points | None = None  # the unit vector along which an arrow points
    is_guess: bool = False  # its number may belong to another of the series


@dataclass(frozen=True)
class Rules:
    """In the nodes of a maze's graph."""

    stops: tuple[int, ...] = ()  # the route passes them all
    is_ordered: bool = False  # and in this order
    jumps: tuple[Step, ...] = ()  # the graph's edges that are no corridors, and go both ways
    barred: tuple[Step, ...] = ()  # against an arrow, or into a hazard

    def __bool__(self) -> bool:
        return bool(self.jumps) or self.steer

    @property
    def steer(self) -> bool:
        """Whether there are stops or barred steps, so that the shortest path may not do."""
        return bool(self.stops or self.barred)

    @property
    def nodes(self) -> set[int]:
        """Every node that a stop, a jump or a barred step names."""
        return {*self.stops, *(node for step in (*self.jumps, *self.barred) for node in step)}

    def is_jump(self, tail: int, head: int) -> bool:
        return (tail, head) in self.jumps or (head, tail) in self.jumps

    def split(self, route: Nodes) -> list[Nodes]:
        """Return the route cut into parts at its jumps."""
        steps = enumerate(pairwise(route.tolist()), 1) if self.jumps else ()
        return np.split(route, [at for at, step in steps if self.is_jump(*step)])


NO_RULES = Rules()


def with_one_way(barred: list[Step], against: list[Step]) -> list[Step]:
    """Return the barred steps with those `against` a new one-way passage, which overrules any reverse."""
    return [*(step for step in barred if step[::-1] not in against), *against]
