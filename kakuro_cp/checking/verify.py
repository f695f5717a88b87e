"""Judges someone's answer, whole or partly filled."""

from dataclasses import dataclass, replace
from typing import Literal

from kakuro_cp.budget import DEFAULT_SECONDS, Budget
from kakuro_cp.cells import Cell, bit
from kakuro_cp.checking.conflicts import shrink
from kakuro_cp.dfs import Adaptive
from kakuro_cp.errors import InputError, TimeLimitError
from kakuro_cp.formats.contest import strict_digits
from kakuro_cp.formats.loading import parse_answer
from kakuro_cp.puzzle import Answer, Puzzle, answer_digits, require_puzzle
from kakuro_cp.rules import broken_rules
from kakuro_cp.truth import WarnsIfNegative


@dataclass(frozen=True, slots=True)
class Verdict(WarnsIfNegative):
    """`incomplete` is a partial answer that can be finished; `unknown`, one that time cut short.

    `broken` describes each rule that the entries break. For a partial answer, `wrong` has the
    entries that no solution holds; if there are none, `incompatible` has a minimal set of
    entries that no solution holds together.
    """

    status: Literal["valid", "invalid", "incomplete", "unknown"]
    empty: int
    broken: tuple[str, ...] = ()
    wrong: tuple[Cell, ...] = ()
    incompatible: tuple[Cell, ...] = ()
    complete: bool = True


def verify(
    puzzle: Puzzle,
    answer: Answer | str | bytes,
    *,
    time_limit: float | None = DEFAULT_SECONDS,
    strict: bool = False,
) -> Verdict:
    """Accept any valid solution. In `answer`, 0 or None leaves a white cell empty.

    Text is read as by `parse_answer`. If `strict`, it must be exactly the contest's tokens, and
    any fault in it makes it `invalid`.
    """
    require_puzzle(puzzle)
    budget = Budget(time_limit)
    if strict:
        try:
            digits = strict_digits(_as_bytes(answer), puzzle)
        except InputError as error:
            return Verdict("invalid", 0, (str(error),))
    else:
        grid = parse_answer(answer, puzzle) if isinstance(answer, str | bytes) else answer
        digits = answer_digits(puzzle, grid)
    broken = tuple(broken_rules(puzzle, digits))
    if 0 not in digits:
        return Verdict("invalid" if broken else "valid", 0, broken)
    return judge_entries(puzzle, digits, Verdict("invalid", digits.count(0), broken), budget)


def _as_bytes(answer: Answer | str | bytes) -> bytes:
    if isinstance(answer, bytes):
        return answer
    if not isinstance(answer, str):
        answer = " ".join("_" if each is None else str(each) for line in answer for each in line)
    return answer.encode(errors="replace")


def judge_entries(puzzle: Puzzle, digits: list[int], verdict: Verdict, budget: Budget) -> Verdict:
    entries = [index for index, digit in enumerate(digits) if digit != puzzle.givens[index]]

    def fails(kept: list[int]) -> bool:
        return Adaptive(puzzle, budget, givens={i: digits[i] for i in kept}).first() is None

    disproved = bool(verdict.broken)
    try:
        if not disproved and not fails(entries):
            return replace(verdict, status="incomplete")
        disproved = True
        search = Adaptive(puzzle, budget)
        if (solution := search.first()) is None:
            return replace(verdict, broken=(*verdict.broken, "the puzzle itself has no solution"))
        asked = [bit(digit) if digit else 0 for digit in digits]
        possible = [0] * len(digits)
        search.prober(solution).possible_digits(possible, budget, asked)
        wrong = [index for index in entries if not possible[index] & asked[index]]
        together = [] if wrong else shrink(entries, fails)
    except TimeLimitError:
        return replace(verdict, status="invalid" if disproved else "unknown", complete=False)
    return replace(
        verdict,
        wrong=tuple(puzzle.cells[index] for index in wrong),
        incompatible=tuple(puzzle.cells[index] for index in together),
    )
