"""The puzzles of a page as it was read: which mazes are floors of one, and which marks are no ends."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from mazevision.decide.ends import End, Ranking, ranked
from mazevision.decide.jumps import AT_TOKEN, as_floors, away_from, by_kind, twins, with_jumps
from mazevision.maze.facing import facing_gaps
from mazevision.maze.rules import FEW, Token
from mazevision.maze.scene import Reading


def without_tokens_as_ends(plain: Ranking) -> Ranking:
    """Return the maze's ranking without its tokens and facing gaps, where that leaves two plain ends."""
    maze = plain.reading
    marked = [each.node for each in maze.candidates if each.cues.is_marked]
    gaps = facing_gaps(maze, marked) if len(maze.openings) > 2 else []
    if len(maze.tokens) < 2 and not gaps:
        return plain
    paired = _with_likes(maze.tokens)
    for jumps, of_tokens in ((twins(maze, paired), paired), (gaps, ())):
        if jumps:
            bare = _without(maze, of_tokens, [node for jump in jumps for node in jump])
            doors = bare.openings[~np.isin(bare.openings, jumps)]
            linked = ranked(with_jumps(replace(bare, openings=doors), jumps))
            if _has_plain_ends(linked) and linked.best.is_joined and _is_parted(maze, linked):
                left = away_from(maze, maze.tokens, (linked.best.start.node, linked.best.end.node))
                if not of_tokens or len(left) <= len(paired):  # any token with no twin is an end
                    return replace(linked, reading=bare)
    are_arrows = sum(token.heading is not None for token in maze.tokens) > 1
    alike = [
        token
        for group in by_kind(maze.tokens)
        for token in group
        if len(group) >= FEW or token.number or (are_arrows and token.heading is not None)
    ]
    if alike and _has_plain_ends(bare_ranking := ranked(_without(maze, alike, []))):
        return bare_ranking
    return plain


def floors_among(readings: Sequence[Reading]) -> list[Reading]:
    """Return those that stairs join into one maze, whose start and finish lie on different floors."""
    floors = [each for each in readings if each.tokens]
    if len(floors) < 2 or any(
        _has_plain_ends(without_tokens_as_ends(ranked(each))) and len(each.openings) > 1 for each in floors
    ):
        return []
    whole = as_floors(floors)
    ranking = without_tokens_as_ends(ranked(whole))
    if ranking.reading is whole or not _is_parted(whole, ranking) or not ranking.best.is_joined:
        return []
    # Mazes that each lead from a way in to a like prize are no floors.
    start, end = ranking.best.start, ranking.best.end
    are_unlike = start.lean * end.lean <= 0 and start.cues.creature * end.cues.creature <= 0
    are_marked = start.cues.is_marked and end.cues.is_marked
    return floors if len(_with_likes(whole.tokens)) > 2 or (are_marked and are_unlike) else []


def _with_likes(tokens: Sequence[Token]) -> list[Token]:
    return [token for group in by_kind(tokens) if len(group) > 1 for token in group]


def _without(maze: Reading, tokens: Sequence[Token], nodes: Sequence[int]) -> Reading:
    """Return the maze with no candidate end on these tokens or nodes."""
    places = np.reshape([token.place for token in tokens], (-1, 2))

    def is_kept(node: int, is_opening: bool) -> bool:
        gap = np.hypot(*(places - maze.points[node]).T).min(initial=np.inf)
        return node not in nodes and (is_opening or gap > AT_TOKEN * maze.pitch)

    return replace(
        maze,
        candidates=tuple(each for each in maze.candidates if is_kept(each.node, each.cues.opening > 0.5)),
        dissents=tuple(each for each in maze.dissents if each.kind != "other end"),
    )


def _has_plain_ends(ranking: Ranking) -> bool:
    return bool(ranking.pairs) and _is_plain(ranking.best.start) and _is_plain(ranking.best.end)


def _is_plain(end: End) -> bool:
    return end.cues.shown > 0.5


def _is_parted(maze: Reading, ranking: Ranking) -> bool:
    return bool(maze.pieces[ranking.best.start.node] != maze.pieces[ranking.best.end.node])
