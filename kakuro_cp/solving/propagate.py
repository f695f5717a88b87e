"""What pruning alone achieves, at each of five strengths."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache
from threading import Event
from typing import Literal, get_args

from kakuro_cp import dfs
from kakuro_cp.cells import DIGITS, bit
from kakuro_cp.drawing.drawable import Drawable
from kakuro_cp.drawing.picture import Picture
from kakuro_cp.errors import TimeLimitError, require_choice
from kakuro_cp.limits.budget import DEFAULT_SECONDS, Budget
from kakuro_cp.propagation.arrangements import supported
from kakuro_cp.propagation.can_mask import can, can_mask
from kakuro_cp.propagation.run_queue import RunQueue
from kakuro_cp.puzzle import Puzzle, require_puzzle, starting_masks
from kakuro_cp.puzzle.parts import crossing_runs
from kakuro_cp.puzzle.rules import verified_grid
from kakuro_cp.verdicts import WarnsIfNegative

Strength = Literal["bounds", "can-mask", "sets", "arc", "shave"]
STRENGTHS: tuple[Strength, ...] = get_args(Strength)

Masks = tuple[int, ...]
Rule = Callable[[int | None, Masks], Masks]
"""From a run's clue and its cells' candidates, those that it keeps. A mask of 0 is a failure."""


@dataclass(frozen=True, slots=True)
class Propagation(Drawable, WarnsIfNegative):
    """`candidates` has rows of digit tuples, with None for black; all are empty if `unsolvable`.

    `open` is a fixpoint with choices left. If `unknown`, time ran out short of the fixpoint.
    """

    puzzle: Puzzle
    strength: Strength
    status: Literal["solved", "open", "unsolvable", "unknown"]
    candidates: tuple[tuple[tuple[int, ...] | None, ...], ...]

    def _picture(self) -> Picture:
        options = {(r, c): self.candidates[r - 1][c - 1] or () for r, c in self.puzzle.cells}
        fixed = tuple(
            tuple(digits[0] if digits and len(digits) == 1 else None for digits in line)
            for line in self.candidates
        )
        varying = {cell: digits for cell, digits in options.items() if len(digits) > 1}
        caption = f"After {self.strength} pruning: {self.status}"
        return Picture(self.puzzle.squares, fixed, varying, caption=caption)


def propagate(
    puzzle: Puzzle,
    strength: Strength = "arc",
    *,
    time_limit: float | None = DEFAULT_SECONDS,
    cancel: Event | None = None,
) -> Propagation:
    """Prune to a fixpoint, with no search. No strength removes a digit of any solution."""
    require_puzzle(puzzle)
    require_choice("strength", strength, STRENGTHS)
    budget = Budget(time_limit, cancel)
    masks = starting_masks(puzzle)
    status: Literal["solved", "open", "unsolvable", "unknown"] = "open"
    try:
        if not _prune(puzzle, strength, masks, budget):
            status, masks = "unsolvable", [0] * len(masks)
        elif all(mask.bit_count() == 1 for mask in masks):
            verified_grid(puzzle, [mask.bit_length() for mask in masks], f"{strength} pruning")
            status = "solved"
    except TimeLimitError:
        status = "unknown"
    left = iter(masks)
    candidates = tuple(
        tuple(DIGITS[next(left)] if isinstance(square, int) else None for square in line)
        for line in puzzle.squares
    )
    return Propagation(puzzle, strength, status, candidates)


def _prune(puzzle: Puzzle, strength: str, masks: list[int], budget: Budget) -> bool:
    if strength == "sets":
        search = dfs.Adaptive(puzzle, budget)
        refuted = search.refuted_by_propagation()
        masks[:] = search.candidates()
        return not refuted
    weaker: dict[str, Rule] = {"bounds": _bounds, "can-mask": _classic}
    pruner = _Pruner(puzzle, weaker.get(strength, supported), masks, budget)
    return pruner.settle(range(len(puzzle.runs)), {}) and (strength != "shave" or pruner.shave())


def _placed(masks: Masks) -> int | None:
    """The digits of the cells with one candidate, or None if two are the same."""
    singles = [mask for mask in masks if mask.bit_count() == 1]
    return sum(singles) if len(set(singles)) == len(singles) else None


@lru_cache(maxsize=1 << 16)
def _bounds(clue: int | None, masks: Masks) -> Masks:
    if (used := _placed(masks)) is None:
        return (0,) * len(masks)
    lowest = sum(min(DIGITS[mask]) for mask in masks)
    highest = sum(max(DIGITS[mask]) for mask in masks)
    kept = []
    for mask in masks:
        digits = DIGITS[mask]
        if clue is not None:
            span = range(clue - highest + digits[-1], clue - lowest + digits[0] + 1)
            mask = sum(bit(digit) for digit in digits if digit in span)
        kept.append(mask if len(digits) == 1 else mask & ~used)
    return tuple(kept)


def _classic(clue: int | None, masks: Masks) -> Masks:
    left = sum(mask.bit_count() > 1 for mask in masks)
    if (used := _placed(masks)) is None or not can(left, used, clue):
        return (0,) * len(masks)
    allowed = can_mask(left, used, clue)
    return tuple(mask & allowed if mask.bit_count() > 1 else mask for mask in masks)


class _Pruner:
    """Narrows `masks` in place. They keep every solution, even when time runs out."""

    def __init__(self, puzzle: Puzzle, rule: Rule, masks: list[int], budget: Budget) -> None:
        self._runs, self._rule, self._masks, self._budget = puzzle.runs, rule, masks, budget
        self._crossing = crossing_runs(puzzle)

    def settle(self, runs: Iterable[int], before: dict[int, int]) -> bool:
        """Revise from these runs on. `before` gets what each narrowed cell held at first."""
        masks, waiting = self._masks, RunQueue(runs)
        while waiting:
            self._budget.check()
            run = self._runs[waiting.pop_oldest()]
            held = tuple([masks[cell] for cell in run.indices])
            if (kept := self._rule(run.clue, held)) == held:
                continue
            if 0 in kept:
                return False
            for cell, old, new in zip(run.indices, held, kept, strict=True):
                if new != old:
                    before.setdefault(cell, old)
                    masks[cell] = new
                    waiting.add(self._crossing[cell])
        return True

    def shave(self) -> bool:
        masks, changed = self._masks, True
        while changed:
            changed = False
            for cell in range(len(masks)):
                for single in map(bit, DIGITS[masks[cell]]):
                    if masks[cell] & single and masks[cell] != single and self._fails(cell, single):
                        masks[cell] &= ~single
                        changed = True
                        if not self.settle(self._crossing[cell], {}):
                            return False
        return True

    def _fails(self, cell: int, single: int) -> bool:
        before = {cell: self._masks[cell]}
        self._masks[cell] = single
        try:
            return not self.settle(self._crossing[cell], before)
        finally:
            for other, mask in before.items():
                self._masks[other] = mask
