"""One player's way through one maze, by the table of moves. Nothing here draws or reads keys."""

import math
from collections import Counter
from functools import cache, partial

from mazevision.maze.graph import Point
from mazevision.maze.solution import Answer
from mazevision.play.rules import HINT_STEPS, Direction, move_table, moves_from, search_towards
from mazevision.play.stops import make_play_map


class Walk:
    def __init__(self, answer: Answer) -> None:
        self.play_map, self.can_win = make_play_map(answer), bool(answer.solution.path)
        self._table = move_table(self.play_map)
        self._search_towards = cache(partial(search_towards, self.play_map, self._table))
        self.restart()

    def restart(self) -> None:
        self.trail: list[int] = []  # without the parts that were walked back
        self.hint: list[int] = []  # the stops that are shown ahead
        self.to_collect = list(self.play_map.rules.stops)  # before the exit counts
        self._presses: Counter[tuple[int, int]] = Counter()
        self.moves = 0
        self._arrive_at(self.play_map.start)

    @property
    def stop(self) -> int:
        """The node of the play map on which the player stands."""
        return self.trail[-1]

    @property
    def won(self) -> bool:
        return self._wins_at(self.stop)

    def move(self, direction: Direction) -> bool:
        """Go one stop that way. Return False if a wall is in the way, or the walk is over."""
        stop, key = self.stop, list(Direction).index(direction)
        moves = [move for move in moves_from(self._table, stop) if move[1] == key]
        if self.won or not moves:
            return False
        _, _, back, head = moves[self._presses[stop, key] % len(moves)]
        self._presses[stop, key] += 1
        self._walk_along([*self._way_out()[: back + 1], head])
        return True

    def approach(self, pointer: Point) -> None:
        """Walk on while each step comes nearer to the pointer, so that a wall in between stops the player."""

        def gap(stop: int) -> float:
            return math.dist(self.play_map.graph.points[stop], pointer)

        def extend_greedily(way: list[int]) -> list[int]:
            while not self._wins_at(way[-1]):
                beside = (head for _, _, back, head in moves_from(self._table, way[-1]) if not back)
                nearest = min([way[-1], *(stop for stop in beside if stop not in way[-2:])], key=gap)
                if nearest == way[-1]:
                    break
                way.append(nearest)
            return way

        while True:
            way_out = self._way_out()
            ways = (extend_greedily(way_out[: back + 1]) for back in range(len(way_out)))
            best = min(ways, key=lambda way: gap(way[-1]))
            if gap(best[-1]) >= gap(self.stop):
                return
            self._walk_along(best)

    def toggle_hint(self) -> None:
        """Show the next few steps, or hide them. Walking uses them up, so no hint gives the whole way."""
        search = self._search_towards([*self.to_collect, *self.play_map.finishes][0])
        ahead = search.route_to(self.stop)[::-1][: HINT_STEPS + 1].tolist()
        self.hint = [] if self.hint == ahead else ahead

    def _wins_at(self, stop: int) -> bool:
        return stop in self.play_map.finishes and not self.to_collect

    def _way_out(self) -> list[int]:
        """Return the player's stop and, if that is in a nook, the stops on the way out."""
        return [self.stop, *self.play_map.ways_out.get(self.stop, [])]

    def _walk_along(self, way: list[int]) -> None:
        """Walk through these stops, of which the first is the player's own."""
        for stop in way[1:]:
            self.moves += 1
            self._arrive_at(stop)

    def _arrive_at(self, stop: int) -> None:
        """Bring the trail, the hint and the things to collect up to date with one step."""
        if self.trail[-2:-1] == [stop]:
            self.trail.pop()
        else:
            self.trail.append(stop)
        if stop in self.hint:
            self.hint = self.hint[self.hint.index(stop) :]
        while stop in self.to_collect[: 1 if self.play_map.rules.is_ordered else None]:
            self.to_collect.remove(stop)
