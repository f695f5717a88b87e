"""A placement and its reasons, put in words."""

from collections.abc import Sequence
from dataclasses import dataclass

from kakuro_cp.cells import ALL_DIGITS, DIGITS, Cell, Run
from kakuro_cp.combinations import can_mask
from kakuro_cp.logic import phrases
from kakuro_cp.logic.ladder import LADDER, RANK
from kakuro_cp.logic.state import Deduction, Marks
from kakuro_cp.words import at_most, listing

_RUNS_IN_A_NUDGE = 4


@dataclass(frozen=True, slots=True)
class Elimination:
    """Candidates that one technique removes: pairs of a cell and its lost digits."""

    technique: str
    removed: tuple[tuple[Cell, tuple[int, ...]], ...]
    text: str


@dataclass(frozen=True, slots=True)
class Step:
    """A placement. `technique` is the hardest among the eliminations that it needs.

    `runs` are those that it uses. In a nudge, `digit` is 0 and there are no eliminations.
    """

    row: int
    col: int
    digit: int
    technique: str
    text: str
    eliminations: tuple[Elimination, ...]
    runs: tuple[Run, ...] = ()


def step(shown: Marks, cell: int, deductions: Sequence[Deduction]) -> Step:
    left = {cell: shown.candidates[cell]}
    eliminations = tuple(_elimination(shown, left, each) for each in deductions)
    hardest = max(["naked-single", *(each.technique for each in deductions)], key=RANK.__getitem__)
    runs = [run for each in reversed(deductions) for run in each.runs]
    text = f"{shown.name(cell)} is {left[cell].bit_length()}"
    if hardest == "naked-single":
        reason, runs = _from_digit_sets(shown, cell, runs[::-1])
        text += f": {reason}."
    else:
        text += f" ({hardest.replace('what-if', 'what-if chain')}):"
        text += "".join(f"\n  {each.text}" for each in eliminations)
        # The runs of the hardest deductions are where to look first.
        first = [run for each in deductions if each.technique == hardest for run in each.runs]
        runs = first + runs
    used = tuple(shown.runs[run] for run in dict.fromkeys(runs))
    return Step(
        *shown.puzzle.cells[cell], left[cell].bit_length(), hardest, text, eliminations, used
    )


def as_nudge(full: Step) -> Step:
    names = at_most(_RUNS_IN_A_NUDGE, [phrases.run_name(run) for run in full.runs], "more runs")
    where = f"Look at r{full.row}c{full.col}" + (f", with {listing(names)}" if names else "")
    text = f"{where}.\nTechnique: {full.technique} ({LADDER[full.technique].gist})."
    return Step(full.row, full.col, 0, full.technique, text, (), full.runs)


def _from_digit_sets(marks: Marks, cell: int, needed: list[int]) -> tuple[str, list[int]]:
    """Explain by the cell's own clues, without earlier pencil marks where they suffice."""

    def leaves_one(runs: list[int]) -> bool:
        mask = ALL_DIGITS
        for run in runs:
            rest = marks.rest(run)
            mask &= can_mask(len(rest.cells), rest.used, marks.runs[run].clue)
        return mask.bit_count() == 1

    across, down = marks.crossing[cell]
    said = {
        run: phrases.what_is_left(marks.runs[run], marks.rest(run), located=False)
        for run in (across, down)
    }
    alone = [[run] for run in sorted(said, key=lambda run: said[run].count(" "))]
    enough = next(filter(leaves_one, (*alone, [across, down])), None)
    reasons = [said[run] for run in enough or needed]
    if not enough:
        reasons.append("its other digits were ruled out earlier")
    return ", and ".join(reasons), enough or needed


def _elimination(marks: Marks, left: dict[int, int], deduction: Deduction) -> Elimination:
    """`left` has the candidates of the cells that the step has narrowed so far."""
    alike: dict[str, list[int]] = {}
    for cell, mask in deduction.removals.items():
        left[cell] = left.get(cell, marks.candidates[cell]) & ~mask
        ways = (phrases.digits(left[cell]), f"not {phrases.digits(mask)}")
        alike.setdefault(min(ways, key=lambda way: way.count(" ")), []).append(cell)
    outcomes = [
        f"{phrases.cells(marks, cells)} {'are' if len(cells) > 1 else 'is'} {outcome}"
        for outcome, cells in alike.items()
    ]
    reason = deduction.reason()
    opening = reason[0].upper() + reason[1:]
    removed = tuple((marks.puzzle.cells[c], DIGITS[m]) for c, m in deduction.removals.items())
    return Elimination(deduction.technique, removed, f"{opening}. So {'; '.join(outcomes)}.")
