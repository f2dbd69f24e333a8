"""Whether a reading is a maze, how likely its route is to be right, and what to tell the user."""

import math
from dataclasses import dataclass
from functools import cached_property

from mazevision.decide.choice import Choice
from mazevision.decide.ends import Ranking
from mazevision.decide.models import Features, chance, negative_log, score
from mazevision.decide.risks import Risk, risks_of, warnings_of
from mazevision.maze.doubts import Concern, Doubt
from mazevision.maze.graph import Points
from mazevision.maze.solution import SOLVED

FULL_SIZE = 100  # cells; a larger maze is no likelier to be one
POOR_PICTURE = (Concern.CUT_OFF, Concern.SMALL, Concern.BLURRED)


def maze_features(ranking: Ranking) -> Features:
    """Return what speaks for and against the reading being a maze at all."""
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
        "no ends": negative_log(float(ranking.chances.sum())),
    }


def maze_chance(ranking: Ranking) -> float:
    """Return the chance that the reading is a maze. Some kinds are read only where they are one."""
    quality = ranking.reading.quality
    if quality.is_tangle or quality.is_plain or quality.is_tile_map:
        return 1
    return chance(score("maze", maze_features(ranking)))


@dataclass(frozen=True, eq=False)
class Verdict:
    choice: Choice

    @cached_property
    def maze_probability(self) -> float:
        return maze_chance(self.choice.ranking)

    @cached_property
    def risks(self) -> list[Risk]:
        return risks_of(self.choice, self.maze_probability)

    @property
    def features(self) -> Features:
        """Given ends take away the risks of choosing them, and must not make the walls seem surer."""
        given = 1 - len(self.choice.guessed) / 2
        quality = self.choice.reading.quality
        features = {"any": 1, "given": given, "encoder": quality.has_context, "looks": quality.other_looks}
        return features | {risk.name: risk.size for risk in self.risks}

    @cached_property
    def warnings(self) -> dict[Concern, list[Points]]:
        return warnings_of(self.choice)

    @cached_property
    def log_odds(self) -> float:
        """That the answer is right, by the fitted model alone."""
        return score("confidence", self.features)

    @cached_property
    def confidence(self) -> float:
        return min(chance(self.log_odds), 0.5 if self.warnings else 1)

    @property
    def doubts(self) -> tuple[Doubt, ...]:
        """Where the confidence is too low: the warnings, the weightiest risks, and what the picture lacks."""
        if self.confidence >= SOLVED:
            return ()
        places = dict(self.warnings)
        for risk in sorted(self.risks, key=_harm, reverse=True):
            if not places or _harm(risk) > 1 or (risk.size and risk.concern in POOR_PICTURE):
                own = self.choice.rival_ends * (risk.concern is Concern.OTHER_END) or [risk.place]
                places.setdefault(risk.concern, own)
        return tuple(Doubt(concern, (float(x), float(y))) for concern, own in places.items() for x, y in own)


def _harm(risk: Risk) -> float:
    """Return how much the risk lowers the log odds."""
    return -score("confidence", {risk.name: risk.size})
