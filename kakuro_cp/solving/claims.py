"""The one judge of claims. Its callers bring the evidence, and put the ruling into words.

"No solution", "none smaller" and "no other" are *claims*: each says that some solutions do not
exist. The rules cannot check that, but a single such solution refutes it.
"""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from kakuro_cp.errors import TimeLimitError
from kakuro_cp.limits.budget import WorkLimitError
from kakuro_cp.solving.attempt import Attempt, Fault, Goal

UNCONFIRMED = "unconfirmed"


class Claim(NamedTuple):
    """That there is no solution but those `found`, or if `is_smallest`, none before that one.

    A solution is a byte for each white cell, so that solutions compare in reading order.
    """

    found: frozenset[bytes] = frozenset()
    is_smallest: bool = False

    def __str__(self) -> str:
        if not self.found:
            return "there is no solution"
        return f"there is no {'smaller' if self.is_smallest else 'other'} solution"

    def denies(self, digits: Sequence[int]) -> bool:
        if self.is_smallest:
            return bytes(digits) < min(self.found)
        return bytes(digits) not in self.found


class Judgement(NamedTuple):
    """A claim that is refuted comes with the solution that it `missed`."""

    ruling: Literal["refuted", "confirmed", "unconfirmed"]
    missed: Sequence[int] = ()


def claim_of(answer: Attempt, goal: Goal) -> Claim | None:
    """What the answer claims. None if it has no verdict, or has all the solutions asked for."""
    if not answer.is_decided or len(answer.solutions) == {"first": 1, "two": 2}.get(goal):
        return None
    found = frozenset(map(bytes, answer.solutions))
    return Claim(found, is_smallest=goal == "smallest" and bool(found))


def judge(claim: Claim, solutions: Iterable[Sequence[int]], are_all: bool = True) -> Judgement:
    """Rule on a claim, given solutions that come from elsewhere.

    It is confirmed only if they `are_all` that could refute it, and no limit cuts them short.
    """
    try:
        for digits in solutions:
            if claim.denies(digits):
                return Judgement("refuted", digits)
    except (TimeLimitError, WorkLimitError):
        return Judgement("unconfirmed")
    return Judgement("confirmed" if are_all else "unconfirmed")


def refuted(answer: Attempt, claim: Claim, missed: Sequence[int], blame: str) -> Attempt:
    fault = Fault("missed solution", f"wrongly says that {claim}; {blame}", str(claim), missed)
    return answer._replace(status="wrong", fault=fault)


def unconfirmed_note(claim: Claim) -> str:
    return f"only one engine has shown that {claim}; the other had no verdict"
