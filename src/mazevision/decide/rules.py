"""The rules that a maze's route obeys: the user's, and the one that its tokens make likeliest."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mazevision.decide.choice import Choice
from mazevision.decide.ends import ARROW, given_end
from mazevision.decide.jumps import away_from, by_kind, twins, with_jumps
from mazevision.fixes.blocking import TAP
from mazevision.maze.doubts import Concern, Doubt
from mazevision.maze.facing import facing_gaps
from mazevision.maze.fixes import SAME_PLACE, Fixes
from mazevision.maze.graph import Point, Points, breadth_first, is_within_walk, through_nodes
from mazevision.maze.polylines import off_segments
from mazevision.maze.rules import FEW, MOST_TOKENS, RuleName, Rules, Step, Token, with_one_way
from mazevision.maze.scene import Reading

ALONG = 0.7  # the cosine between an arrow and a passage that it points along


class Ruled(NamedTuple):
    choice: Choice  # whose reading holds the rules
    doubts: tuple[Doubt, ...] = ()
    others: tuple[RuleName, ...] = ()  # the other readings of its tokens


def apply_rules(choice: Choice, fixes: Fixes) -> Ruled:
    """Return the choice under the user's rules and the page's. The fixes are this maze's own."""
    if not (choice.reading.tokens or fixes.rule_places or fixes.rules or choice.is_parted):
        return Ruled(choice)
    given = _with_given_rules(choice, fixes)
    wanted, maze = (fixes.rules or (None,))[-1], choice.reading
    tokens = away_from(maze, maze.tokens, (choice.start.node, choice.end.node))
    read = Ruled(given.choice)
    if wanted in ("collect", "avoid") and not given.choice.is_parted:
        read = _by_tokens(given.choice, tokens, wanted)
    elif given.choice.is_parted:
        read = _by_jumps(given.choice, tokens)
    elif not (fixes.walls or fixes.links) and len(unused := _twins_apart(choice, tokens)) > 1:
        # A maze that is built round its portals has no route without them, unless it was misread.
        read = Ruled(given.choice, _doubt(Concern.UNREACHED, unused[0].place))
    elif tokens and (maze.loops or not maze.is_crisp) and not len(maze.drawn):
        arrows = [token for token in tokens if _steps_against(maze, token.place, token.heading)]
        if len(arrows) > 1 and 2 * len(arrows) > len(tokens):
            read = _by_arrows(given.choice, arrows, tokens) if len(choice.route.avoidable) else read
        elif len(arrows) == len(tokens) == 1:
            read = _by_lone_arrow(given.choice, arrows[0])
        elif not fixes.vias:
            read = _by_tokens(given.choice, tokens, wanted)
    if wanted == "none":
        read = Ruled(given.choice, (), tuple(name for name in read.others if name != wanted))
    is_shut = not (len(read.choice.route.nodes) or read.choice.is_parted or read.choice.route.is_sealed)
    no_way = _doubt(Concern.NO_WAY, maze.points[choice.end.node]) if is_shut else ()
    return read._replace(doubts=given.doubts + read.doubts + no_way)


def _under(choice: Choice, rules: Rules) -> Choice:
    return replace(choice, reading=replace(choice.reading, rules=rules))


def _doubt(concern: Concern, place: Points) -> tuple[Doubt]:
    return (Doubt(concern, (float(place[0]), float(place[1]))),)


def _with_given_rules(choice: Choice, fixes: Fixes) -> Ruled:
    if not (fixes.rule_places):
        return Ruled(choice)
    maze, doubts = choice.reading, []

    def node_at(point: Point) -> int:
        if not maze.is_near(np.array(point)):
            doubts.append(Doubt(Concern.FAR_FIX, point))
        return given_end(choice.ranking.reading, np.array(point)).node

    barred: list[Step] = []
    for first, last in fixes.one_ways:
        way = breadth_first(maze.passable, node_at(first)).route_to(node_at(last)).tolist()
        heading = np.subtract(last, first) if len(way) == 1 else None
        steps = list(pairwise(way[::-1])) or _steps_against(maze, np.array(first), heading)
        barred = with_one_way(barred, steps)
        if not steps:
            doubts.append(Doubt(Concern.NO_PASSAGE, first))
    linked = with_jumps(maze, [(node_at(one), node_at(other)) for one, other in fixes.links])
    ruled = replace(choice, reading=linked)
    stops = _on_the_way(ruled, list(map(node_at, fixes.vias)))
    ruled = _under(ruled, replace(linked.rules, stops=stops, is_ordered=True, barred=tuple(barred)))
    return Ruled(ruled, tuple(doubts))


def _by_jumps(choice: Choice, tokens: Sequence[Token]) -> Ruled:
    """Return the route by twin tokens or facing gaps. In a blocked maze, one jump alone may be chance."""
    maze, ends = choice.reading, [choice.start.node, choice.end.node]
    as_read = choice.ranking.reading
    if as_read.pieces[ends[0]] == as_read.pieces[ends[1]]:  # it is the user who has blocked it
        return Ruled(choice)
    for jumps in (twins(maze, tokens), facing_gaps(maze, ends)):
        linked = replace(choice, reading=with_jumps(maze, jumps))
        if jumps and not linked.is_parted:
            lines = linked.reading.rules.split(linked.route.nodes)
            return Ruled(
                linked, _doubt(Concern.JUMP, maze.points[lines[0][-1]]) if len(lines) == 2 else (), ("none",)
            )
    return Ruled(choice)


def _twins_apart(choice: Choice, tokens: Sequence[Token]) -> list[Token]:
    """Return one of each two like tokens that no corridor joins, unless the user has given the ends."""
    maze = choice.reading
    return [
        group[0]
        for group in by_kind(tokens if choice.guessed else ())
        for one, other in twins(maze, group)
        if maze.pieces[one] != maze.pieces[other]
    ]


def _by_arrows(choice: Choice, arrows: Sequence[Token], tokens: Sequence[Token]) -> Ruled:
    maze = choice.reading
    against = [step for arrow in arrows for step in _steps_against(maze, arrow.place, arrow.heading)]
    barred = with_one_way(against, list(maze.rules.barred))  # the user's word counts over an arrow
    obeying = _under(choice, replace(maze.rules, barred=tuple(barred)))
    if (
        not len(obeying.route.nodes)
        and len(choice.guessed) == 2
        and abs(choice.start.lean - choice.end.lean) < ARROW
    ):
        obeying = replace(
            obeying, start=choice.end, end=choice.start
        )  # only the arrows say which is the start
    if not len(obeying.route.nodes):
        return Ruled(choice, _doubt(Concern.ARROWS, arrows[0].place), ("none",))
    on_route = (
        each for each in tokens if np.hypot(*(obeying.route.line - each.place).T).min() < maze.pitch / 2
    )
    unread = [each.place for each in on_route if not any(each is arrow for arrow in arrows)]
    return Ruled(obeying, _doubt(Concern.ARROWS, unread[0]) if unread else (), ("none",))


def _by_lone_arrow(choice: Choice, arrow: Token) -> Ruled:
    """Return the route that obeys it, if that is a detour. It may only point the way, or be a decoration."""
    obeying = _by_arrows(choice, [arrow], [arrow])
    if len(obeying.choice.route.nodes) <= len(choice.route.nodes):
        return Ruled(choice)
    return obeying._replace(doubts=_doubt(Concern.LONE_ARROW, arrow.place))


def _by_tokens(choice: Choice, tokens: Sequence[Token], wanted: RuleName | None) -> Ruled:
    """Return the route under the reading that is wanted, or else under the likeliest."""
    series = sorted((token for token in tokens if token.number), key=lambda token: token.number or 0)
    groups = [series] if series else [group for group in by_kind(tokens) if len(group) > 1][:FEW]
    read = [(group, _readings(choice, group, is_ordered=bool(series))) for group in groups]
    # Things that differ may be a series that was not read. They count only if one route takes in them all.
    is_mixed = len(tokens) >= FEW and all(len(group) < len(tokens) for group in groups)
    mixed = [(list(tokens), _readings(choice, tokens, is_ordered=False))] if is_mixed else []
    has_choices = bool(wanted or series or len(choice.route.avoidable))
    proper = [
        (group, own)
        for group, own in mixed + read
        if "collect" in own and not own["collect"].route.repeats
        if (has_choices and any(group is each for each in groups))
        or len(own["collect"].route.nodes) > len(choice.route.nodes)
    ]
    if not (read or proper) and wanted in ("collect", "avoid"):
        return Ruled(choice, _doubt(Concern.NO_TOKENS, choice.reading.box.mean(axis=0)))
    if not (proper or (read and has_choices and (wanted or len(groups[0]) >= FEW))):
        # Signs that were not read, such as numbers or arrows, may choose among the routes.
        is_open = has_choices and is_mixed
        return Ruled(choice, _doubt(Concern.TOKENS, tokens[0].place) if is_open else ())
    group, readings = (proper or read)[0]
    if wanted and wanted not in readings:
        return Ruled(choice, _doubt(Concern.NO_WAY, group[0].place), tuple(readings))
    name = wanted or ("collect" if proper else _likeliest(readings))
    if series:
        is_only_puzzle = bool(proper) and not series[0].is_guess
    else:
        is_only_puzzle = bool(proper) and "avoid" not in readings and readings[name].route.is_unique
    is_sure = wanted or (is_only_puzzle and len(tokens) >= FEW and not is_mixed and len(group) == len(tokens))
    concern = Concern.MANY_TOKENS if len(group) > MOST_TOKENS else Concern.TOKENS
    others = tuple(other for other in readings if other != name)
    return Ruled(readings[name], () if is_sure else _doubt(concern, group[0].place), others)


def _readings(choice: Choice, group: Sequence[Token], *, is_ordered: bool) -> dict[RuleName, Choice]:
    """Return each reading of like tokens under which the maze has a route."""
    maze, rules = choice.reading, choice.reading.rules
    readings: dict[RuleName, Choice] = {}
    if len(group) <= MOST_TOKENS:
        stops = _on_the_way(choice, [maze.nearest_node(token.place) for token in group])
        readings["collect"] = _under(choice, replace(rules, stops=stops, is_ordered=is_ordered))
    if not is_ordered:
        hazards = maze.passable.edges[np.any([_passages_at(maze, token.place) for token in group], axis=0)]
        barred = tuple(step for tail, head in hazards.tolist() for step in ((tail, head), (head, tail)))
        readings["avoid"] = _under(choice, replace(rules, barred=rules.barred + barred))
    readings["none"] = choice
    return {name: own for name, own in readings.items() if len(own.route.nodes)}


def _likeliest(readings: dict[RuleName, Choice]) -> RuleName:
    """Return the reading of tokens that cannot be collected without walking a corridor twice."""
    if "avoid" in readings and readings["avoid"].route.is_unique:
        return "avoid"
    if "collect" not in readings:
        return "none"
    rules = readings["collect"].reading.rules
    # Things that nearly all lie in dead ends decide nothing among the routes.
    is_on_the_way = FEW * _through(readings["none"])[list(rules.stops)].mean() >= 1
    return "collect" if rules.is_ordered or is_on_the_way else "none"


def _passages_at(maze: Reading, place: Points) -> NDArray[np.bool_]:
    return off_segments(place, *maze.points[maze.passable.edges.T]) < TAP * maze.corridor_width


def _steps_against(maze: Reading, place: Points, heading: Points | None) -> list[Step]:
    """Return the steps at a place that go against a heading."""
    if heading is None:
        return []
    edges = maze.passable.edges[_passages_at(maze, place)]
    steps = np.vstack([edges, edges[:, ::-1]])
    ways = maze.points[steps[:, 1]] - maze.points[steps[:, 0]]
    is_against = ways @ heading < -ALONG * np.hypot(*ways.T) * np.hypot(*heading)
    return [(tail, head) for tail, head in steps[is_against].tolist()]


def _through(choice: Choice) -> NDArray[np.bool_]:
    return through_nodes(choice.reading.graph, (choice.start.node, choice.end.node))


def _on_the_way(choice: Choice, nodes: Sequence[int]) -> tuple[int, ...]:
    """Return the nodes, each moved out of any spur that the middle line has towards a corner."""
    maze = choice.reading
    if maze.tiling or not nodes:
        return tuple(nodes)
    through = np.append(np.flatnonzero(_through(choice)), [choice.start.node])
    nearest = [
        int(through[np.hypot(*(maze.points[through] - maze.points[node]).T).argmin()]) for node in nodes
    ]
    reach = SAME_PLACE * maze.corridor_width
    return tuple(
        near if is_within_walk(maze.passable, node, near, reach) else node
        for node, near in zip(nodes, nearest, strict=True)
    )
