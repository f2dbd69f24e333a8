"""What arrows and words say of the ends. Solving makes the best of a faulty maze; a proof must not."""

from dataclasses import replace

from mazevision.maze.scene import Candidate, Reading
from mazevision.maze.solution import Answer

PRESENT = 0.5  # a cue that is stronger than this


def between_marked_openings(answer: Answer, reading: Reading) -> Answer:
    """Return the answer, or one with no route if a marked entrance and exit are not joined."""
    ends = [each for each in _marked(reading) if each.cues.opening > PRESENT]
    if len(ends) != 2 or reading.pieces[ends[0].node] == reading.pieces[ends[1].node]:
        return answer
    start, end = sorted(ends, key=_lean, reverse=True)
    if _lean(end) > 0 or _lean(start) < 0 or {start.node, end.node} == {answer.start_node, answer.end_node}:
        return answer
    solution = replace(answer.solution, status="no-route", doubts=(), path=(), unique=False)
    return replace(
        answer, solution=solution, graph=reading.graph, start_node=start.node, end_node=end.node, doubts=()
    )


def sealed_end(answer: Answer, reading: Reading) -> int | None:
    """Return an end that is marked from outside a closed wall, in a maze whose other end is an opening."""
    ends = {answer.start_node, answer.end_node}
    if ends.isdisjoint(reading.openings.tolist()):
        return None
    sealed = (each for each in _marked(reading) if each.cues.shut and each.cues.inner_mark < PRESENT)
    return next((each.node for each in sealed if each.node in ends), None)


def _marked(reading: Reading) -> list[Candidate]:
    return [each for each in reading.candidates if each.is_outer and abs(_lean(each)) > PRESENT]


def _lean(end: Candidate) -> float:
    """Return a number above 0 for a start, and below 0 for a finish."""
    return end.cues.word or end.cues.arrow
