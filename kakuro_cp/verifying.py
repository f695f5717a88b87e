"""Judges someone's answer, whole or partly filled."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from kakuro_cp.budget import Budget
from kakuro_cp.checking import DEFAULT_SECONDS
from kakuro_cp.combinations import bit
from kakuro_cp.conflicts import shrink
from kakuro_cp.dfs import Adaptive
from kakuro_cp.errors import InputError, TimeLimitError
from kakuro_cp.puzzle import Cell, Puzzle, digits_of
from kakuro_cp.rules import broken_rules

Answer = Sequence[Sequence[int | None]]


@dataclass(frozen=True, slots=True)
class Verdict:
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
    puzzle: Puzzle, answer: Answer, *, time_limit: float | None = DEFAULT_SECONDS
) -> Verdict:
    """Accept any valid solution. In `answer`, 0 or None leaves a white cell empty."""
    budget = Budget(time_limit)
    digits = answer_digits(puzzle, answer)
    broken = tuple(broken_rules(puzzle, digits))
    if 0 not in digits:
        return Verdict("invalid" if broken else "valid", 0, broken)
    return judge_entries(puzzle, digits, Verdict("invalid", digits.count(0), broken), budget)


def answer_digits(puzzle: Puzzle, answer: Answer) -> list[int]:
    """One digit per white cell, with the givens that the answer did not bother to copy."""
    if len(answer) != puzzle.rows or any(len(line) != puzzle.cols for line in answer):
        raise InputError(f"the answer must be {puzzle.rows} rows of {puzzle.cols} cells")
    for row, (line, squares) in enumerate(zip(answer, puzzle.squares, strict=True), 1):
        for col, (digit, square) in enumerate(zip(line, squares, strict=True), 1):
            if digit not in (None, *range(10 if isinstance(square, int) else 1)):
                raise InputError(f"this cell cannot hold {digit!r}", cell=(row, col))
    pairs = zip(digits_of(puzzle, answer), puzzle.givens, strict=True)
    return [int(digit) or given for digit, given in pairs]


def judge_entries(puzzle: Puzzle, digits: list[int], verdict: Verdict, budget: Budget) -> Verdict:
    entries = [index for index, digit in enumerate(digits) if digit != puzzle.givens[index]]

    def fails(kept: list[int]) -> bool:
        return Adaptive(puzzle, budget, givens={i: digits[i] for i in kept}).first() is None

    disproved = bool(verdict.broken)
    try:
        if not disproved and not fails(entries):
            return replace(verdict, status="incomplete")
        disproved = True
        if fails([]):
            return replace(verdict, broken=(*verdict.broken, "the puzzle itself has no solution"))
        asked = [bit(digit) if digit else 0 for digit in digits]
        possible = set(Adaptive(puzzle, budget).possible_digits(asked))
        wrong = [index for index in entries if (index, digits[index]) not in possible]
        together = [] if wrong else shrink(entries, fails)
    except TimeLimitError:
        return replace(verdict, status="invalid" if disproved else "unknown", complete=False)
    return replace(
        verdict,
        wrong=tuple(puzzle.cells[index] for index in wrong),
        incompatible=tuple(puzzle.cells[index] for index in together),
    )
