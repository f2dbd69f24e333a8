"""The puzzles of a page as it was read: which mazes are floors of one, and which marks are no ends."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from mazevision.decide import jumps
from mazevision.decide.ends import Ranking, rank_ends
from mazevision.maze.facing import facing_gaps
from mazevision.maze.graph import distances_to
from mazevision.maze.rules import FEW, Token
from mazevision.maze.scene import Candidate, Reading


def rank_ends_without_tokens(maze: Reading) -> Ranking:
    """Return the maze's ranking of ends, leaving out its tokens and facing gaps if two plain ends remain."""
    marked = [each.node for each in maze.candidates if each.cues.is_marked]
    gaps = facing_gaps(maze, marked) if len(maze.openings) > 2 else []
    if len(maze.tokens) < 2 and not gaps:
        return rank_ends(maze)
    repeated = _repeated_tokens(maze.tokens)
    for links, portals in ((jumps.twin_jumps(maze, repeated), repeated), (gaps, ())):
        if links:
            bare = _without_ends_at(maze, portals, [node for link in links for node in link])
            openings = bare.openings[~np.isin(bare.openings, links)]
            linked = rank_ends(jumps.with_jumps(replace(bare, openings=openings), links))
            if _has_plain_ends(linked) and _needs_a_jump(maze, linked):
                left = jumps.tokens_off_ends(maze, (linked.best.start.node, linked.best.end.node))
                if not portals or len(left) <= len(repeated):  # any token with no twin is an end
                    return replace(linked, reading=bare)
    are_arrows = sum(token.heading is not None for token in maze.tokens) > 1
    alike = [
        token
        for group in jumps.group_by_kind(maze.tokens)
        for token in group
        if len(group) >= FEW or token.number or (are_arrows and token.heading is not None)
    ]
    if alike and _has_plain_ends(ranking := rank_ends(_without_ends_at(maze, alike, []))):
        return ranking
    return rank_ends(maze)


def floors_among(readings: Sequence[Reading]) -> list[Reading]:
    """Return the readings that stairs join into one maze, whose start and finish lie on different floors."""
    floors = [each for each in readings if each.tokens]
    with_openings = (rank_ends_without_tokens(each) for each in floors if len(each.openings) > 1)
    if len(floors) < 2 or any(map(_has_plain_ends, with_openings)):
        return []
    ranking = rank_ends_without_tokens(whole := jumps.join_floors(floors))
    if ranking.reading is whole or not _needs_a_jump(whole, ranking):
        return []
    # Mazes that each lead from an entrance to a like prize are no floors.
    start, end = ranking.best.start, ranking.best.end
    are_unlike = start.start_bias * end.start_bias <= 0 and start.cues.creature * end.cues.creature <= 0
    are_marked = start.cues.is_marked and end.cues.is_marked
    return floors if len(_repeated_tokens(whole.tokens)) > 2 or (are_marked and are_unlike) else []


def _repeated_tokens(tokens: Sequence[Token]) -> list[Token]:
    """Return the tokens that look like at least one other."""
    return [token for group in jumps.group_by_kind(tokens) if len(group) > 1 for token in group]


def _without_ends_at(maze: Reading, tokens: Sequence[Token], nodes: Sequence[int]) -> Reading:
    """Return the maze with no candidate end on these tokens or nodes."""
    places = np.reshape([token.place for token in tokens], (-1, 2))

    def is_kept(end: Candidate) -> bool:
        distance = distances_to(places, maze.points[end.node]).min(initial=np.inf)
        return end.node not in nodes and (end.cues.opening > 0.5 or distance > jumps.AT_TOKEN * maze.pitch)

    dissents = tuple(each for each in maze.dissents if each.kind != "other end")
    return replace(maze, candidates=tuple(filter(is_kept, maze.candidates)), dissents=dissents)


def _has_plain_ends(ranking: Ranking) -> bool:
    """Return whether an opening or a mark shows each end of the ranking's best pair."""
    return bool(ranking.pairs) and min(ranking.best.start.cues.shown, ranking.best.end.cues.shown) > 0.5


def _needs_a_jump(maze: Reading, ranking: Ranking) -> bool:
    """Return whether the ranking's best ends are joined, but not by the maze's corridors alone."""
    return ranking.best.is_joined and not maze.connects(ranking.best.start.node, ranking.best.end.node)
