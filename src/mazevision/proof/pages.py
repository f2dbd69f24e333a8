"""Proofing as the task of a batch."""

from dataclasses import replace
from functools import cache
from itertools import zip_longest

from mazevision.batch.job import Job, Outcome
from mazevision.maze.page import Page
from mazevision.pipeline import SolvedPage, solve_page
from mazevision.proof.flat_routes import lifted
from mazevision.proof.likeness import likeness
from mazevision.proof.maze import Proof, proof_maze
from mazevision.proof.printed_answers import PrintedLine, lifted_lines, printed_lines
from mazevision.proof.rooms import rooms_of

ProofedPage = Outcome[Proof]  # it holds no pixels: the few pages that a report shows are read again

OFF_ROUTE = "It leaves the shortest route, and may lie over a wall."


def proof_page(job: Job) -> ProofedPage:
    """Return the page's proofs. It is read without its flat routes, unless they prove to be none."""
    lift = cache(lifted)

    def bare(page: Page) -> Page:
        return apart.bare if (apart := lift(page)) else page

    solved = solve_page(job.source, job.number, job.options, bare)
    if not (solved.decoded and (apart := lift(solved.decoded))):
        return _as_printed(job, solved)
    proofed = _proofed(job, solved, lifted_lines(solved.found, solved.decoded, apart))
    proofed = replace(proofed, made=tuple(map(_doubted_if_off_route, proofed.made)))
    answers = [proof for proof in proofed.made if proof.printed]
    if answers and not any(map(_may_hide_a_wall, answers)):
        return proofed
    whole = _as_printed(job, solve_page(job.source, job.number, job.options))
    crosses = any(proof.printed and proof.printed.mark.crossings for proof in whole.made)
    return whole if crosses or not answers else proofed


def _doubted_if_off_route(proof: Proof) -> Proof:
    """A line over a wall takes some of that with it, and may then seem to pass through a gap."""
    if not (proof.printed and proof.printed.mark.verdict == "finished") or likeness(proof, proof) == 1:
        return proof
    mark = replace(proof.printed.mark, verdict="unsure", reason=OFF_ROUTE)
    return replace(proof, printed=replace(proof.printed, mark=mark))


def _may_hide_a_wall(answer: Proof) -> bool:
    is_unclear = bool(answer.printed and answer.printed.mark.verdict == "unsure")
    return is_unclear or any(fault.kind == "second route" for fault in answer.faults)


def _as_printed(job: Job, solved: SolvedPage) -> ProofedPage:
    found, lines = printed_lines(solved)
    return _proofed(job, replace(solved, found=found), lines)


def _proofed(job: Job, solved: SolvedPage, lines: list[PrintedLine | None]) -> ProofedPage:
    proofs = tuple(
        proof_maze(answer, line, rooms_of(answer, reading) if reading else ())
        for answer, line, reading in zip_longest(solved.found.answers, lines, solved.found.readings)
    )
    return Outcome(solved.result(job.name), zoom=solved.zoom, made=proofs)
