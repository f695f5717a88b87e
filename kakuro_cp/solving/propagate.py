"""What pruning alone achieves, at each of five strengths."""

from collections.abc import Sequence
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
from kakuro_cp.propagation.fixpoint import Masks, Propagator, Rule
from kakuro_cp.puzzle import Puzzle, require_puzzle, starting_masks
from kakuro_cp.puzzle.parts import crossing_runs
from kakuro_cp.puzzle.rules import verified_grid
from kakuro_cp.verdicts import YesOrNo
from kakuro_cp.wording.records import Record, plain

Strength = Literal["bounds", "can-mask", "sets", "arc", "shave"]
STRENGTHS: tuple[Strength, ...] = get_args(Strength)


@dataclass(frozen=True, slots=True)
class Propagation(Drawable, YesOrNo):
    """`candidates` has rows of digit tuples, with None for black; all are empty if `unsolvable`.

    The status `open` means that pruning reached its fixpoint, and some cell still has several
    candidates. `unknown` means that time ran out before the fixpoint.
    """

    puzzle: Puzzle
    strength: Strength
    status: Literal["solved", "open", "unsolvable", "unknown"]
    candidates: tuple[tuple[tuple[int, ...] | None, ...], ...]

    def to_dict(self) -> Record:
        """The record that `propagate --json` prints, without the file's name (`source`)."""
        candidates = plain(self.candidates)
        return {"strength": self.strength, "status": self.status, "candidates": candidates}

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
    rule = {"bounds": _BOUNDS, "can-mask": _CAN_MASK}.get(strength, supported)
    pruner = _Pruner(Propagator(puzzle.runs, crossing_runs(puzzle), rule), masks, budget)
    return pruner.settle(range(len(puzzle.runs))) and (strength != "shave" or pruner.shave())


def _placed(masks: Masks) -> int | None:
    """The mask of the digits in cells with one candidate, or None if two such cells are equal."""
    singles = [mask for mask in masks if mask.bit_count() == 1]
    return sum(singles) if len(set(singles)) == len(singles) else None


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


def _can_mask(clue: int | None, masks: Masks) -> Masks:
    left = sum(mask.bit_count() > 1 for mask in masks)
    if (used := _placed(masks)) is None or not can(left, used, clue):
        return (0,) * len(masks)
    allowed = can_mask(left, used, clue)
    return tuple(mask & allowed if mask.bit_count() > 1 else mask for mask in masks)


def _repeated(once: Rule) -> Rule:
    """Apply a weak rule to a run until it removes nothing more."""

    @lru_cache(maxsize=1 << 16)
    def rule(clue: int | None, masks: Masks) -> Masks:
        while (kept := once(clue, masks)) != masks and 0 not in kept:
            masks = kept
        return kept

    return rule


_BOUNDS, _CAN_MASK = _repeated(_bounds), _repeated(_can_mask)


class _Pruner:
    """Narrows `masks` in place. They keep every solution, even when time runs out."""

    def __init__(self, propagator: Propagator, masks: list[int], budget: Budget) -> None:
        self._propagator, self._masks, self._budget = propagator, masks, budget

    def settle(self, runs: Sequence[int]) -> bool:
        """Propagate from these runs to a fixpoint. False if some run cannot be filled."""
        for _, narrowed in self._propagator.revisions(self._masks, runs):
            self._budget.check()
            if narrowed is None:
                return False
            for cell, mask in narrowed.items():
                self._masks[cell] = mask
        return True

    def shave(self) -> bool:
        """Singleton arc consistency: remove each candidate that fails once it is assumed."""
        masks, changed = self._masks, True
        while changed:
            changed = False
            for cell in range(len(masks)):
                for single in map(bit, DIGITS[masks[cell]]):
                    if masks[cell] & single and masks[cell] != single and self._fails(cell, single):
                        masks[cell] &= ~single
                        changed = True
                        if not self.settle(self._propagator.crossing[cell]):
                            return False
        return True

    def _fails(self, cell: int, single: int) -> bool:
        runs = self._propagator.crossing[cell]
        for _, narrowed in self._propagator.revisions(self._masks, runs, {cell: single}):
            self._budget.check()
            if narrowed is None:
                return True
        return False
