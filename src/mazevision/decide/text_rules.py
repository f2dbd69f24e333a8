"""The rules that a user gives for a text maze, whose points are tiles."""

from dataclasses import replace
from itertools import accumulate, chain, pairwise

import numpy as np

from mazevision.errors import UsageError
from mazevision.maze.fixes import Fixes
from mazevision.maze.graph import Graph, breadth_first
from mazevision.maze.ruled_search import RuledSearch
from mazevision.maze.rules import Rules, Step, with_one_way
from mazevision.maze.solution import Answer, status_of
from mazevision.maze.tiles import as_tiles, corners_of, grid_of


def apply_text_rules(answer: Answer, fixes: Fixes) -> Answer:
    """Return a text maze's answer with the shortest route that obeys the user's vias, links and one-ways."""
    if fixes.rules and fixes.rules[-1] != "none":
        raise UsageError(
            "A text maze has nothing to collect or avoid. Give the places with --via or --block."
        )
    if not fixes.rule_places:
        return answer
    barred: list[Step] = []
    for first, last in fixes.one_ways:
        if len(way := breadth_first(answer.graph, answer.node_at(first)).route_to(answer.node_at(last))) < 2:
            places = "from {:g},{:g} to {:g},{:g}".format(*first, *last)
            raise UsageError(f"No passage leads {places}. Give two tiles of a corridor.")
        barred = with_one_way(barred, list(pairwise(way[::-1].tolist())))
    jumps = tuple((answer.node_at(one), answer.node_at(other)) for one, other in fixes.links)
    jumps = tuple(jump for jump in jumps if jump[0] != jump[1])
    rules = Rules(tuple(map(answer.node_at, fixes.vias)), True, jumps, tuple(barred))
    graph = Graph(answer.graph.points, np.vstack([answer.graph.edges, *jumps]))
    found, solution = RuledSearch(graph, rules, answer.start_node, answer.end_node), answer.solution
    lines = [corners_of(graph, nodes) for nodes in rules.split(found.route)]
    rival = found.rival(0)
    solution = replace(
        solution,
        status=status_of(len(found.route) > 0, solution.doubts),
        path=tuple(chain(*lines)),
        jumps=tuple(accumulate(map(len, lines[:-1]))),
        grid=replace(grid_of(solution), route=as_tiles(graph, found.route)),
        unique=len(found.route) > 0 and rival is not None and not len(rival),
    )
    stretches = tuple(np.array(line * 2 if len(line) == 1 else line) for line in lines if solution.jumps)
    return replace(answer, solution=solution, graph=graph, rules=rules, stretches=stretches)
