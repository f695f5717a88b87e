"""What `solve --cross-check` says when the engines agree."""

from collections import defaultdict
from collections.abc import Sequence

from kakuro_cp.solving.cross_check import name_of
from kakuro_cp.solving.result import EngineAnswer
from kakuro_cp.wording.words import counted, duration

Answers = Sequence[EngineAnswer]


def agreement(answers: Answers, smallest: bool) -> str | None:
    """The sentence for one puzzle, or None unless both engines had a verdict."""
    if not _is_checked(answers):
        return None
    finished = [each for each in answers if each.status != "unknown"]
    if finished[0].status == "unsolvable":
        claim = "that there is no solution"
    elif smallest:
        claim = "on the smallest solution"
    elif len({each.solution for each in finished}) == 1:
        claim = "on this solution"
    else:
        claim = "that it is solvable, each with a valid solution of its own"
    return f"The engines agree {claim} ({_times([finished])})."


def batch_agreement(puzzles: Sequence[Answers]) -> str:
    checked = sum(map(_is_checked, puzzles))
    share = f"{checked} of {counted(len(puzzles), 'puzzle')}; the rest were not cross-checked"
    if checked == len(puzzles):
        share = "the puzzle" if checked == 1 else f"all {checked} puzzles"
    return f"The engines agree on {share} (in all, {_times(puzzles)})."


def _is_checked(answers: Answers) -> bool:
    return len({each.engine for each in answers if each.status != "unknown"}) == 2


def _times(puzzles: Sequence[Answers]) -> str:
    seconds: dict[str, float] = defaultdict(float)
    for answers in puzzles:
        for each in answers:
            seconds[name_of(each).removeprefix("the ")] += each.seconds
    return ", ".join(f"{name} {duration(total)}" for name, total in seconds.items())
