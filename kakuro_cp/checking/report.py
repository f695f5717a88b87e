"""What a check proved."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from heapq import merge
from math import prod
from typing import Literal, NamedTuple

from kakuro_cp.cells import Cell, CluePlace, Direction, Grid, Run
from kakuro_cp.checking.slips import UNLIKELY, slip_rank
from kakuro_cp.drawing.drawable import Drawable
from kakuro_cp.drawing.picture import Mark, Picture
from kakuro_cp.propagation.can_mask import digit_sets
from kakuro_cp.puzzle import Puzzle
from kakuro_cp.verdicts import YesOrNo
from kakuro_cp.wording.records import Record, grid_record, plain, run_records

# Suggestions are ranked by how unlikely their typing mistake is. This is added to the rank of one
# that is far-fetched, or that leaves several solutions.
_DOUBT = 2


class Ambiguity(NamedTuple):
    row: int
    col: int
    digits: tuple[int, ...]


class Given(NamedTuple):
    row: int
    col: int
    digit: int

    @property
    def cell(self) -> Cell:
        return self.row, self.col


class Repair(NamedTuple):
    """One changed clue that makes the puzzle solvable."""

    row: int
    col: int
    direction: Direction
    clue: int
    should_be: int
    unique: bool

    @classmethod
    def of(cls, run: Run, should_be: int, unique: bool) -> "Repair":
        return cls(run.row, run.col, run.direction, run.clue or 0, should_be, unique)

    @property
    def place(self) -> CluePlace:
        return self.row, self.col, self.direction


class Pair(NamedTuple):
    """The corrections of two mistyped clues, which make the puzzle solvable only together."""

    changes: tuple[Repair, Repair]
    unique: bool


class WrongColour(NamedTuple):
    """One cell that makes the puzzle solvable, or unique, if its colour is changed."""

    row: int
    col: int
    should_be: Literal["black", "white"]
    unique: bool


def is_swap(changes: Sequence[Repair]) -> bool:
    """Whether the changes swap one cell's down and across sums, the likeliest slip of all."""
    cells = {(each.row, each.col) for each in changes}
    typed, meant = [each.clue for each in changes], [each.should_be for each in changes]
    return len(changes) == 2 and len(cells) == 1 and typed == meant[::-1]


def _cost(changes: Sequence[Repair] | WrongColour) -> int:
    """How unlikely a suggestion is, for ranking single changes and pairs in one list.

    A pair ranks below a single change, unless that change is far-fetched or leaves several
    solutions.
    """
    if isinstance(changes, WrongColour):
        return 0 if changes.unique else _DOUBT
    if is_swap(changes):
        return -1
    ranks = [slip_rank(each.clue, each.should_be) for each in changes]
    cost = sum(ranks)
    if len(changes) > 1:
        cost += UNLIKELY
    elif ranks == [UNLIKELY]:
        cost += _DOUBT
    if not changes[0].unique:
        cost += _DOUBT
    return cost


def _stands_out(pairs: Sequence[Sequence[Repair]]) -> bool:
    """Whether the first pair is a swap, or is the only one that leaves a unique solution."""
    first, *others = pairs
    return is_swap(first) or (first[0].unique and not any(each[0].unique for each in others))


def ranking(puzzle: Puzzle) -> Callable[[Sequence[Repair]], tuple[object, ...]]:
    """A key that puts the likeliest changes first.

    A swap of one cell's two sums comes first, then changes that leave a unique solution, each in
    the order of `_cost`. A tie goes to the change with the lowest ratio of new digit sets to old,
    because setters favour sums with few sets.
    """
    lengths = {run.place: len(run.cells) for run in puzzle.runs}

    def loosening(change: Repair) -> float:
        old = len(digit_sets(lengths[change.place], change.clue))
        new = len(digit_sets(lengths[change.place], change.should_be))
        return new / old if old else 0.01 * new

    return lambda each: (
        not is_swap(each),
        not each[0].unique,
        _cost(each),
        prod(map(loosening, each)),
        each,
    )


@dataclass(frozen=True)
class Check(Drawable, YesOrNo):
    """What was proved about a puzzle. Lists may be cut short by time unless it is `complete`.

    With several solutions:
    - `ambiguous` has every cell that varies.
    - `givens` are digits that, if given, would leave only `solution`.
    - `wrong_colour` has the cells that would make the puzzle unique if they changed colour.

    With none:
    - `conflict` and `conflict_givens` are a minimal set of clues and givens that cannot all hold.
      It includes any unclued run whose rule against repeats they need.
    - `wrong_colour` has the cells that would make it solvable if they changed colour.
    - `repairs` are the changes of one clue that make the puzzle solvable.
    - `drop` has the fewest clues to remove, if there are no repairs.
    - `pairs` are changes of two clues that make it solvable. A cell with its sums swapped is always
      looked for. Other pairs are looked for briefly, if no likely repair gives a unique solution.
    - `suspect_givens` each leave a solution when they are removed.
    - `wrong_givens` are in no solution of the clues, if the clues alone have one.

    `notes` has likely slips, and oddities of the pattern.
    """

    puzzle: Puzzle
    status: Literal["unique", "multiple", "unsolvable", "unknown"]
    solution: Grid | None = None
    complete: bool = True
    notes: tuple[str, ...] = ()
    ambiguous: tuple[Ambiguity, ...] = ()
    givens: tuple[Given, ...] = ()
    exactly_two: bool = False
    reason: str | None = None
    conflict: tuple[Run, ...] = ()
    conflict_givens: tuple[Given, ...] = ()
    repairs: tuple[Repair, ...] = ()
    pairs: tuple[Pair, ...] = ()
    wrong_colour: tuple[WrongColour, ...] = ()
    drop: tuple[Run, ...] = ()
    suspect_givens: tuple[Given, ...] = ()
    wrong_givens: tuple[Given, ...] = ()

    def to_dict(self) -> Record:
        """The record that `check --json` prints, without the file's name (`source`)."""
        return {
            "status": self.status,
            "grid": grid_record(self.solution),
            "ambiguous": plain(self.ambiguous),
            "givens": plain(self.givens),
            "reason": self.reason,
            "conflict": run_records(self.conflict),
            "conflict_givens": plain(self.conflict_givens),
            "repairs": plain(self.repairs),
            "drop": run_records(self.drop),
            "complete": self.complete,
            "exactly_two": self.exactly_two,
            "suspect_givens": plain(self.suspect_givens),
            "notes": list(self.notes),
            "wrong_givens": plain(self.wrong_givens),
            "pairs": plain(self.pairs),
            "wrong_colour": plain(self.wrong_colour),
        }

    def suggestions(self) -> list[tuple[Repair, ...]]:
        """The repairs and the pairs in one list, likeliest first."""
        singles: list[tuple[Repair, ...]] = [(repair,) for repair in self.repairs]
        return list(merge(singles, (pair.changes for pair in self.pairs), key=_cost))

    def ranked(self) -> list[tuple[Repair, ...] | WrongColour]:
        """The `suggestions` and the cells of the wrong colour in one list, likeliest first."""
        colours: list[tuple[Repair, ...] | WrongColour] = list(self.wrong_colour)
        return list(merge(colours, self.suggestions(), key=_cost))

    def _picture(self) -> Picture:
        suspects: dict[CluePlace, int | None] = {
            repair.place: repair.should_be for repair in reversed(self.repairs)
        }
        fault = "change one red clue" if suspects else "red clues conflict"
        best = likeliest(self)
        if not isinstance(best, WrongColour) and len(best) > 1:
            suspects = {repair.place: repair.should_be for repair in best}
            fault = "perhaps both red clues are mistyped"
        suspects = suspects or dict.fromkeys(
            run.place for run in self.conflict or self.drop if run.clue
        )
        marks: dict[Cell, Mark] = {given.cell: "wrong" for given in self.wrong_givens}
        if isinstance(best, WrongColour):
            marks = {(best.row, best.col): "wrong"}
            suspects, fault = {}, f"r{best.row}c{best.col} may be {best.should_be}"
        if self.wrong_givens:
            suspects, fault = {}, "the red digits are wrong"
        caption = {
            "unique": "The solution is unique",
            "multiple": "Several solutions: the yellow cells vary",
            "unsolvable": f"No solution: {fault}",
            "unknown": "No verdict in time",
        }[self.status]
        return Picture(
            self.puzzle.squares,
            self.solution,
            {(row, col): digits for row, col, digits in self.ambiguous},
            suspects,
            marks,
            caption=caption if self.complete else f"{caption} (incomplete)",
        )


def likeliest(report: Check) -> tuple[Repair, ...] | WrongColour:
    """The suggestion to name first, if any.

    Dozens of pairs often fit equally well, and the first would then accuse two correct clues.
    So a pair is named only if it stands out.
    """
    if report.wrong_givens:
        return ()
    ranked = report.ranked()
    if report.pairs and not _stands_out([pair.changes for pair in report.pairs]):
        ranked = [each for each in ranked if isinstance(each, WrongColour) or len(each) == 1]
    return next(iter(ranked), ())
