"""Whether a reading is a maze, how likely its route is to be right, and what to tell the user."""

import math
from dataclasses import dataclass
from functools import cached_property

from mazevision.decide.choice import Choice
from mazevision.decide.ends import Ranking
from mazevision.decide.models import Features, logistic, negative_log, score
from mazevision.decide.risks import Risk, risks_of, warnings_of
from mazevision.maze.doubts import Concern, Doubt, doubt_at
from mazevision.maze.graph import Points
from mazevision.maze.solution import SOLVED

SETTLED = 0.92  # the confidence at which a closer look would be a waste
FULL_SIZE = 100  # cells; a larger maze is no likelier to be one
POOR_PICTURE = (Concern.CUT_OFF, Concern.SMALL, Concern.BLURRED)


def maze_features(ranking: Ranking) -> Features:
    """Return what speaks for and against the ranking's reading being a maze at all."""
    reading, seen = ranking.reading, ranking.reading.quality.seen_maze
    return {
        "any": 1,
        "grid": bool(reading.tiling),
        "not surveyed": seen is None,
        "unseen": 0 if seen is None else 1 - negative_log(1 - seen),
        "vague walls": math.sqrt(reading.quality.vagueness),
        "unreached": math.sqrt(max(0, 1 - reading.reachable_fraction)),
        "loops": min(1, math.sqrt(reading.loops / reading.cells)),
        "one room": 2 * float(reading.clearance.max()) / reading.extent,
        "few cells": negative_log(min(1, reading.cells / FULL_SIZE)),
        "no ends": negative_log(float(ranking.probabilities.sum())),
    }


def maze_probability(ranking: Ranking) -> float:
    """Return the probability that the ranking's reading is a maze."""
    quality = ranking.reading.quality
    if quality.is_tangle or quality.is_plain or quality.is_tile_map:  # these are read only where they are one
        return 1
    return logistic(score("maze", maze_features(ranking)))


@dataclass(frozen=True, eq=False)
class Verdict:
    choice: Choice

    @cached_property
    def risks(self) -> list[Risk]:
        return risks_of(self.choice, maze_probability(self.choice.ranking))

    @property
    def weightiest_risks(self) -> list[Risk]:
        """The risks, with the one that lowers the confidence most first."""
        return sorted(self.risks, key=lambda risk: -risk.penalty)

    @property
    def features(self) -> Features:
        """The inputs of the confidence model."""
        given = 1 - len(self.choice.inferred_ends) / 2  # or given ends would make the walls seem surer too
        quality = self.choice.reading.quality
        features = {"any": 1, "given": given, "encoder": quality.has_context, "looks": quality.other_looks}
        return features | {risk.name: risk.size for risk in self.risks}

    @cached_property
    def warnings(self) -> dict[Concern, list[Points]]:
        """The concerns that keep the maze from being called solved, each with its places."""
        return warnings_of(self.choice)

    @cached_property
    def log_odds(self) -> float:
        """The fitted model's log odds that the answer is right, before any warning caps them."""
        return score("confidence", self.features)

    @cached_property
    def confidence(self) -> float:
        return min(logistic(self.log_odds), 0.5 if self.warnings else 1)

    @cached_property
    def doubts(self) -> tuple[Doubt, ...]:
        """What to tell the user where the confidence is low: the warnings and the weightiest risks."""
        if self.confidence >= SOLVED:
            return ()
        places = dict(self.warnings)
        for risk in self.weightiest_risks:
            if not places or risk.penalty > 1 or (risk.size and risk.concern in POOR_PICTURE):
                rivals = self.choice.rival_points if risk.concern is Concern.OTHER_END else []
                places.setdefault(risk.concern, rivals or [risk.place])
        return tuple(doubt_at(concern, point) for concern, points in places.items() for point in points)
