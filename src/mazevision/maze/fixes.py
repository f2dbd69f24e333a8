"""What a user has put right on a page. Points are in the page's pixels."""

from dataclasses import dataclass

from mazevision.maze.graph import Point


@dataclass(frozen=True)
class Fixes:
    """Each fix goes to the maze nearest to it. Of two starts or two ends in one maze, the later counts."""

    starts: tuple[Point, ...] = ()
    ends: tuple[Point, ...] = ()
    opened: tuple[Point, ...] = ()  # there is no wall here
    blocked: tuple[Point, ...] = ()  # there is a wall here
    mazes: tuple[Point, ...] = ()  # there is a maze here

    def __bool__(self) -> bool:
        return any((self.starts, self.ends, self.opened, self.blocked, self.mazes))


NO_FIXES = Fixes()
