"""Proofing as the task of a batch."""

from dataclasses import dataclass
from itertools import zip_longest

from mazevision.batch.job import Job, Outcome
from mazevision.pipeline import solve_page
from mazevision.proof.maze import Proof, proof_maze


@dataclass(frozen=True, eq=False)
class ProofedPage(Outcome):
    """It holds no pixels: the few pages that a report shows are read again."""

    proofs: tuple[Proof, ...] = ()
    zoom: float = 1


def proof_page(job: Job) -> ProofedPage:
    solved = solve_page(job.source, job.number, job.options)
    mazes = zip_longest(solved.found.answers, solved.found.readings)  # text has no readings
    proofs = tuple(proof_maze(answer, reading, solved.decoded) for answer, reading in mazes)
    return ProofedPage(solved.result(job.name), source=job.source, proofs=proofs, zoom=solved.zoom)


def as_proofed(outcome: Outcome) -> ProofedPage:
    """Return the outcome as a proofed page; one that failed has no proofs."""
    return outcome if isinstance(outcome, ProofedPage) else ProofedPage(outcome.result, outcome.failure)
