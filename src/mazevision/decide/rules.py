"""The rules that a maze's route obeys: the user's, and the one that its tokens make likeliest."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from mazevision.decide.choice import Choice
from mazevision.decide.ends import ARROW, given_end
from mazevision.decide.jumps import group_by_kind, tokens_off_ends, twin_jumps, with_jumps
from mazevision.fixes.blocking import TAP
from mazevision.maze.doubts import Concern, Doubt, doubt_at
from mazevision.maze.facing import facing_gaps
from mazevision.maze.fixes import SAME_PLACE, Fixes
from mazevision.maze.graph import (
    Mask,
    Point,
    Points,
    breadth_first,
    distances_to,
    is_within_walk,
    through_nodes,
)
from mazevision.maze.polylines import distance_to_segments
from mazevision.maze.rules import FEW, MOST_TOKENS, RuleName, Rules, Step, Token, with_one_way
from mazevision.maze.scene import Reading

ALONG = 0.7  # the cosine between an arrow and a passage that it points along


class Ruled(NamedTuple):
    choice: Choice  # whose reading holds the rules
    doubts: tuple[Doubt, ...] = ()
    other_rules: tuple[RuleName, ...] = ()  # that the maze's tokens may stand for


def apply_rules(choice: Choice, fixes: Fixes) -> Ruled:
    """Return the choice under the user's rules and the page's. The fixes are this maze's own."""
    if choice.is_connected and not (choice.reading.tokens or fixes.rule_places or fixes.rules):
        return Ruled(choice)
    wanted = fixes.rules[-1] if fixes.rules else None
    given, given_doubts, _ = _apply_given_rules(choice, fixes)
    ruled, doubts, other_rules = _apply_page_rules(choice, given, fixes, wanted)
    if wanted == "none":
        ruled, doubts, other_rules = given, (), tuple(name for name in other_rules if name != wanted)
    if ruled.is_connected and not (ruled.route.exists or ruled.route.is_sealed):
        doubts += _doubt(Concern.NO_WAY, choice.end_points[1])
    return Ruled(ruled, given_doubts + doubts, other_rules)


def _apply_page_rules(plain: Choice, given: Choice, fixes: Fixes, wanted: RuleName | None) -> Ruled:
    """Return `given`, which is `plain` under the user's rules, under those that the page shows too."""
    maze, tokens = plain.reading, tokens_off_ends(plain.reading, (plain.start.node, plain.end.node))
    if not given.is_connected:
        return _apply_jumps(given, tokens)
    if wanted in ("collect", "avoid"):
        return _apply_tokens(given, tokens, wanted)
    portals = [] if fixes.walls or fixes.links or not plain.inferred_ends else _portals(maze, tokens)
    if len(portals) > 1:
        # A maze that is built round its portals has no route without them, unless it was misread.
        return Ruled(given, _doubt(Concern.UNREACHED, portals[0].place))
    if not tokens or (maze.is_crisp and not maze.loops) or len(maze.drawn):
        return Ruled(given)
    arrows = [token for token in tokens if _steps_against(maze, token.place, token.heading)]
    if len(arrows) > 1 and 2 * len(arrows) > len(tokens):
        return _apply_arrows(given, arrows, tokens) if len(plain.route.avoidable_nodes) else Ruled(given)
    if len(arrows) == len(tokens) == 1:  # it may only point the way, or be a decoration
        obeying = _apply_arrows(given, arrows, tokens)
        if len(obeying.choice.route.nodes) > len(given.route.nodes):
            return obeying._replace(doubts=_doubt(Concern.LONE_ARROW, arrows[0].place))
        return Ruled(given)
    return Ruled(given) if fixes.vias else _apply_tokens(given, tokens, wanted)


def _with_rules(choice: Choice, rules: Rules) -> Choice:
    return replace(choice, reading=replace(choice.reading, rules=rules))


def _doubt(concern: Concern, place: Points) -> tuple[Doubt]:
    return (doubt_at(concern, place),)


def _apply_given_rules(choice: Choice, fixes: Fixes) -> Ruled:
    """Return the choice under the user's vias, links and one-way passages."""
    if not fixes.rule_places:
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
    stops = _move_off_spurs(ruled, list(map(node_at, fixes.vias)))
    ruled = _with_rules(ruled, replace(linked.rules, stops=stops, is_ordered=True, barred=tuple(barred)))
    return Ruled(ruled, tuple(doubts))


def _apply_jumps(choice: Choice, tokens: Sequence[Token]) -> Ruled:
    """Return the choice with jumps between twin tokens or facing gaps, if those join its two ends."""
    maze, ends = choice.reading, [choice.start.node, choice.end.node]
    if choice.ranking.reading.connects(*ends):  # it is the user who has blocked it
        return Ruled(choice)
    for jumps in (twin_jumps(maze, tokens), facing_gaps(maze, ends)):
        linked = replace(choice, reading=with_jumps(maze, jumps))
        if jumps and linked.is_connected:
            first, *rest = linked.reading.rules.split(linked.route.nodes)
            is_lone = len(rest) == 1  # in a blocked maze, one jump may be a coincidence
            return Ruled(linked, _doubt(Concern.JUMP, maze.points[first[-1]]) if is_lone else (), ("none",))
    return Ruled(choice)


def _portals(maze: Reading, tokens: Sequence[Token]) -> list[Token]:
    """Return one token of each pair of twins that no corridor joins."""
    groups = group_by_kind(tokens)
    return [group[0] for group in groups for jump in twin_jumps(maze, group) if not maze.connects(*jump)]


def _apply_arrows(choice: Choice, arrows: Sequence[Token], tokens: Sequence[Token]) -> Ruled:
    """Return the choice with each arrow's passage one-way; unchanged but doubted if that leaves no route."""
    maze = choice.reading
    against = [step for arrow in arrows for step in _steps_against(maze, arrow.place, arrow.heading)]
    barred = with_one_way(against, list(maze.rules.barred))  # the user's word counts over an arrow
    obeying = _with_rules(choice, replace(maze.rules, barred=tuple(barred)))
    is_named = abs(choice.start.start_bias - choice.end.start_bias) >= ARROW
    if not (obeying.route.exists or is_named) and len(choice.inferred_ends) == 2:
        obeying = replace(obeying, start=choice.end, end=choice.start)  # the arrows say which is the start
    if not obeying.route.exists:
        return Ruled(choice, _doubt(Concern.ARROWS, arrows[0].place), ("none",))
    unread = (each.place for each in tokens if not any(each is arrow for arrow in arrows))
    passed = [place for place in unread if distances_to(obeying.route.line, place).min() < maze.pitch / 2]
    return Ruled(obeying, _doubt(Concern.ARROWS, passed[0]) if passed else (), ("none",))


def _apply_tokens(choice: Choice, tokens: Sequence[Token], wanted: RuleName | None) -> Ruled:
    """Return the choice with its tokens collected, avoided or ignored: as wanted, or else as is likeliest."""
    series = sorted((token for token in tokens if token.number), key=lambda token: token.number or 0)
    groups = [series] if series else [group for group in group_by_kind(tokens) if len(group) > 1][:FEW]
    alike = [(group, _choices_by_rule(choice, group, is_ordered=bool(series))) for group in groups]
    # Things that differ may be a series that was not read. They count only if one route takes in them all.
    is_mixed = len(tokens) >= FEW and all(len(group) < len(tokens) for group in groups)
    mixed = [(list(tokens), _choices_by_rule(choice, tokens, is_ordered=False))] if is_mixed else []
    may_matter = bool(wanted or series or len(choice.route.avoidable_nodes))
    collectable = [
        (group, own)
        for group, own in mixed + alike
        if "collect" in own and not own["collect"].route.repeats_a_corridor
        if (may_matter and any(group is each for each in groups))
        or len(own["collect"].route.nodes) > len(choice.route.nodes)
    ]
    if not (alike or collectable) and wanted in ("collect", "avoid"):
        return Ruled(choice, _doubt(Concern.NO_TOKENS, choice.reading.middle))
    if not (collectable or (alike and may_matter and (wanted or len(groups[0]) >= FEW))):
        # Signs that were not read, such as numbers or arrows, may choose among the routes.
        return Ruled(choice, _doubt(Concern.TOKENS, tokens[0].place) if may_matter and is_mixed else ())
    group, choices = (collectable or alike)[0]
    if wanted and wanted not in choices:
        return Ruled(choice, _doubt(Concern.NO_WAY, group[0].place), tuple(choices))
    name = wanted or ("collect" if collectable else _likeliest_rule(choices))
    is_sure = bool(wanted)
    if collectable and not (wanted or is_mixed) and len(group) == len(tokens) >= FEW:
        is_only_rule = not series and "avoid" not in choices and choices[name].route.is_unique
        is_sure = not series[0].is_guess if series else is_only_rule
    concern = Concern.MANY_TOKENS if len(group) > MOST_TOKENS else Concern.TOKENS
    other_rules = tuple(other for other in choices if other != name)
    return Ruled(choices[name], () if is_sure else _doubt(concern, group[0].place), other_rules)


def _choices_by_rule(choice: Choice, group: Sequence[Token], *, is_ordered: bool) -> dict[RuleName, Choice]:
    """Return the choice under each rule for these tokens (collect, avoid, none) that leaves a route."""
    maze, rules = choice.reading, choice.reading.rules
    choices: dict[RuleName, Choice] = {}
    if len(group) <= MOST_TOKENS:
        stops = _move_off_spurs(choice, [maze.nearest_node(token.place) for token in group])
        choices["collect"] = _with_rules(choice, replace(rules, stops=stops, is_ordered=is_ordered))
    if not is_ordered:
        hazards = maze.passable.edges[np.any([_edges_near(maze, token.place) for token in group], axis=0)]
        barred = tuple(step for tail, head in hazards.tolist() for step in ((tail, head), (head, tail)))
        choices["avoid"] = _with_rules(choice, replace(rules, barred=rules.barred + barred))
    choices["none"] = choice
    return {name: own for name, own in choices.items() if own.route.exists}


def _likeliest_rule(choices: dict[RuleName, Choice]) -> RuleName:
    """Return the likeliest rule for tokens that cannot be collected without walking a corridor twice."""
    if "avoid" in choices and choices["avoid"].route.is_unique:
        return "avoid"
    if "collect" not in choices:
        return "none"
    rules = choices["collect"].reading.rules
    # Things that nearly all lie in dead ends decide nothing among the routes.
    is_on_the_way = FEW * _nodes_off_dead_ends(choices["none"])[list(rules.stops)].mean() >= 1
    return "collect" if rules.is_ordered or is_on_the_way else "none"


def _edges_near(maze: Reading, place: Points) -> Mask:
    """Return which of the maze's passable edges run through a place."""
    return distance_to_segments(place, *maze.points[maze.passable.edges.T]) < TAP * maze.corridor_width


def _steps_against(maze: Reading, place: Points, heading: Points | None) -> list[Step]:
    """Return the steps from node to node, near a place, that go against an arrow's heading."""
    if heading is None:
        return []
    edges = maze.passable.edges[_edges_near(maze, place)]
    steps = np.vstack([edges, edges[:, ::-1]])
    ways = maze.points[steps[:, 1]] - maze.points[steps[:, 0]]
    is_against = ways @ heading < -ALONG * np.hypot(*ways.T) * np.hypot(*heading)
    return [(tail, head) for tail, head in steps[is_against].tolist()]


def _nodes_off_dead_ends(choice: Choice) -> Mask:
    return through_nodes(choice.reading.graph, (choice.start.node, choice.end.node))


def _move_off_spurs(choice: Choice, nodes: Sequence[int]) -> tuple[int, ...]:
    """Return the nodes, each moved out of any short spur of the corridors' centre line."""
    maze = choice.reading
    if maze.tiling or not nodes:
        return tuple(nodes)
    through = np.append(np.flatnonzero(_nodes_off_dead_ends(choice)), [choice.start.node])
    nearest = [int(through[distances_to(maze.points[through], maze.points[node]).argmin()]) for node in nodes]
    reach = SAME_PLACE * maze.corridor_width
    return tuple(
        near if is_within_walk(maze.passable, node, near, reach) else node
        for node, near in zip(nodes, nearest, strict=True)
    )
