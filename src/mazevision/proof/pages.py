"""Proofing as the task of a batch."""

from dataclasses import dataclass, replace

from mazevision.batch.job import Job, Outcome
from mazevision.pipeline import solve_page
from mazevision.proof.maze import Proof, proof_maze
from mazevision.proof.printed_answers import printed_lines


@dataclass(frozen=True, eq=False)
class ProofedPage(Outcome):
    """It holds no pixels: the few pages that a report shows are read again."""

    proofs: tuple[Proof, ...] = ()
    zoom: float = 1


def proof_page(job: Job) -> ProofedPage:
    solved = solve_page(job.source, job.number, job.options)
    found, lines = printed_lines(solved)
    solved, proofs = replace(solved, found=found), tuple(map(proof_maze, found.answers, lines))
    return ProofedPage(solved.result(job.name), source=job.source, proofs=proofs, zoom=solved.zoom)


def as_proofed(outcome: Outcome) -> ProofedPage:
    """Return the outcome as a proofed page; one that failed has no proofs."""
    return outcome if isinstance(outcome, ProofedPage) else ProofedPage(outcome.result, outcome.failure)
