"""Proofing as the task of a batch."""

from dataclasses import replace

from mazevision.batch.job import Job, Outcome
from mazevision.pipeline import solve_page
from mazevision.proof.maze import Proof, proof_maze
from mazevision.proof.printed_answers import printed_lines

ProofedPage = Outcome[Proof]  # it holds no pixels: the few pages that a report shows are read again


def proof_page(job: Job) -> ProofedPage:
    solved = solve_page(job.source, job.number, job.options)
    found, lines = printed_lines(solved)
    solved, proofs = replace(solved, found=found), tuple(map(proof_maze, found.answers, lines))
    return Outcome(solved.result(job.name), zoom=solved.zoom, made=proofs)
