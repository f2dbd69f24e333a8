"""Proofing as the task of a batch."""

from dataclasses import replace
from functools import cache
from itertools import zip_longest

from mazevision.batch.job import Job, Outcome
from mazevision.maze.page import Page
from mazevision.pipeline import SolvedPage, solve_page
from mazevision.proof.flat_routes import split_routes
from mazevision.proof.maze import Proof, proof_maze
from mazevision.proof.overlap import route_overlap
from mazevision.proof.printed_answers import PrintedLine, flat_route_lines, printed_lines
from mazevision.proof.rooms import find_end_rooms

ProofedPage = Outcome[Proof]  # it holds no pixels: the few pages that a report shows are read again

OFF_ROUTE = "It leaves the shortest route, and may lie over a wall."


def proof_page(job: Job) -> ProofedPage:
    """Return the proof of each maze on the page, read with any routes in a flat colour lifted off."""
    lift = cache(split_routes)

    def bare(page: Page) -> Page:
        return apart.bare if (apart := lift(page)) else page

    solved = solve_page(job.source, job.number, job.options, bare)
    if not (solved.decoded and (apart := lift(solved.decoded))):
        return _proof_as_printed(job, solved)
    proofed = _proof_mazes(job, solved, flat_route_lines(solved.found, solved.decoded, apart))
    proofed = replace(proofed, made=tuple(map(_doubt_if_off_route, proofed.made)))
    answers = [proof for proof in proofed.made if proof.printed]
    if answers and not any(map(_line_may_hide_wall, answers)):
        return proofed
    whole = _proof_as_printed(job, solve_page(job.source, job.number, job.options))
    crosses = any(proof.printed and proof.printed.mark.crossings for proof in whole.made)
    return whole if crosses or not answers else proofed


def _doubt_if_off_route(proof: Proof) -> Proof:
    """Return the proof with a finished line made unsure if it leaves the route: it may hide a wall."""
    if not (proof.printed and proof.printed.mark.verdict == "finished") or route_overlap(proof, proof) == 1:
        return proof
    mark = replace(proof.printed.mark, verdict="unsure", reason=OFF_ROUTE)
    return replace(proof, printed=replace(proof.printed, mark=mark))


def _line_may_hide_wall(answer: Proof) -> bool:
    is_unclear = bool(answer.printed and answer.printed.mark.verdict == "unsure")
    return is_unclear or any(fault.kind == "second route" for fault in answer.faults)


def _proof_as_printed(job: Job, solved: SolvedPage) -> ProofedPage:
    """Return the page's proofs, with each printed route told from the walls as a pupil's line is."""
    found, lines = printed_lines(solved)
    return _proof_mazes(job, replace(solved, found=found), lines)


def _proof_mazes(job: Job, solved: SolvedPage, lines: list[PrintedLine | None]) -> ProofedPage:
    proofs = tuple(
        proof_maze(answer, line, find_end_rooms(answer, reading) if reading else ())
        for answer, line, reading in zip_longest(solved.found.answers, lines, solved.found.readings)
    )
    return Outcome(solved.result(job.name), zoom=solved.zoom, made=proofs)
