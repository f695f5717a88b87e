"""Rulings on what a contender has done: how its process ended, and what it says is not there."""

import signal
from collections.abc import Sequence

from kakuro_cp.comparing.process import Ending
from kakuro_cp.limits.budget import Budget
from kakuro_cp.limits.memory import MEGABYTE
from kakuro_cp.puzzle import Puzzle
from kakuro_cp.solving.attempt import Attempt, Fault, Goal
from kakuro_cp.solving.claims import UNCONFIRMED, Claim, claim_of, judge, refuted
from kakuro_cp.solving.confirm import ruled_wrong
from kakuro_cp.solving.portfolio import solutions_of
from kakuro_cp.wording.escaping import printable

STOPPED = Fault("time-out", "was stopped at the time limit")
IN_EXPORT = Fault("in export", "never started: the time ran out while the model was being exported")
NEVER_RAN = Fault("never ran", "never ran, and so has no time: flattening refuted the model")
_QUOTED_WIDTH = 160
_KEPT_OUTPUT = 2**14
# Windows has no signals. It ends a program that crashes with an NTSTATUS code as its exit status.
_WINDOWS_ERRORS = range(0xC000_0000, 0xD000_0000)
_WINDOWS_EXCEPTIONS = {
    0xC000_0005: "access violation",
    0xC000_001D: "illegal instruction",
    0xC000_0094: "integer division by zero",
    0xC000_00FD: "stack overflow",
    0xC000_0135: "a DLL was not found",
    0xC000_0374: "heap corruption",
    0xC000_0409: "stack buffer overrun, or abort",
}


def judge_claim(answer: Attempt, puzzle: Puzzle, budget: Budget, goal: Goal) -> Attempt:
    """Check another program's "no solution" or "no other", by searching for one."""
    if not (claim := claim_of(answer, goal)):
        return answer
    ruling, missed = judge(claim, solutions_of(puzzle, budget))
    if ruling == "refuted":
        return refuted(answer, claim, missed, "the DFS finds one")
    if ruling == "unconfirmed":
        # A program that prints nothing makes this claim too, so it earns no verdict by it.
        return answer._replace(status="unknown", fault=unconfirmed(claim))
    return answer


def judge_by_each_other(runs: Sequence[tuple[str, list[Attempt]]], goal: Goal) -> None:
    """Judge each contender's claims by what the others found. Each has its engine and its rounds.

    The ruling replaces the last round. Only another engine's word can confirm a claim.
    """
    decided = [(engine, each) for engine, rounds in runs for each in rounds if each.is_decided]
    known = [digits for _, each in decided for digits in each.solutions]
    claims = {(engine, claim_of(each, goal)) for engine, each in decided}
    for engine, rounds in runs:
        for each in rounds:
            if not (claim := claim_of(each, goal)):
                continue
            is_seconded = any(other != engine and theirs == claim for other, theirs in claims)
            ruling, missed = judge(claim, known, are_all=is_seconded)
            if ruling == "refuted":
                rounds[-1] = refuted(each, claim, missed, "another run has found one")
                break
            if ruling == "unconfirmed" and each is rounds[-1] and each.is_unconfirmed:
                rounds[-1] = each._replace(fault=unconfirmed(claim))


def unconfirmed(claim: Claim) -> Fault:
    return Fault(UNCONFIRMED, f"says that {claim}, which no other engine has confirmed")


def judge_ending(ending: Ending, normal_statuses: Sequence[int]) -> Attempt | None:
    """The ruling on a process that did not end normally. None if it did."""
    if ending.is_cut_off:
        size = len(ending.output) // MEGABYTE
        return ruled_wrong(Attempt(), "endless output", f"it printed over {size} MB")
    if ending.code is None:
        return Attempt(fault=STOPPED)
    if ending.code in normal_statuses:
        return None
    cause = _cause_of(ending.code)
    if last := ending.errors.strip().rpartition(b"\n")[2].decode(errors="replace"):
        cause += f"; it last said: {printable(last[:_QUOTED_WIDTH])}"
    return Attempt("crashed", fault=Fault(f"exit {ending.code}", f"crashed: {cause}"))


def _cause_of(code: int) -> str:
    """An exit status, in the words of the system that gave it."""
    if code < 0:
        return f"signal {-code} ({signal.strsignal(-code)})"
    if code in _WINDOWS_EXCEPTIONS:
        return f"exception 0x{code:X} ({_WINDOWS_EXCEPTIONS[code]})"
    return f"exception 0x{code:X}" if code in _WINDOWS_ERRORS else f"exit status {code}"


def with_output(answer: Attempt, ending: Ending, advice: str = "") -> Attempt:
    """Keep the start of what the process printed, if the run had a fault."""
    if (fault := answer.fault) is None:
        return answer
    output = ending.output[:_KEPT_OUTPUT].decode(errors="replace")
    return answer._replace(fault=fault._replace(text=fault.text + advice, output=output))
