"""Writes a `CpModelProto` through its text format. No other module knows that text.

On a published puzzle, building the model costs as much as solving it. One parse of text is about
twice as fast as a `CpModel` call for every variable and constraint, and spares its 0.4 s import.
"""

from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from itertools import chain

from kakuro_cp.budget import Budget
from kakuro_cp.cells import DIGITS
from kakuro_cp.cpsat.labels import EXCLUDED, Label
from kakuro_cp.cpsat.model import Model
from kakuro_cp.cpsat.native import CpModelProto, prepare_thread
from kakuro_cp.puzzle import Puzzle

# Parsing holds the GIL, so large models go in pieces, with a look at the clock between them.
_ENTRIES_PER_PARSE = 1000

Rows = tuple[tuple[int, ...], ...]


class ModelWriter:
    """Variables are their indices. Names come from labels, so they need no escaping."""

    def __init__(self, puzzle: Puzzle, encoding: str, budget: Budget) -> None:
        prepare_thread()
        self._puzzle = puzzle
        self._encoding = encoding
        self._budget = budget
        self._proto = CpModelProto()
        self._pending = [f'name:"kakuro {puzzle.rows}x{puzzle.cols} {encoding}"']
        self._variables: dict[int, Label] = {}
        self._constraints: list[Label] = []
        self._table_rows = 0

    def finish(self) -> Model:
        self._flush()
        return Model(
            self._puzzle,
            self._encoding,
            self._proto,
            self._table_rows,
            encoded=(len(self._proto.variables), len(self._constraints)),
            variable_labels=self._variables,
            constraint_labels=dict(enumerate(self._constraints)),
        )

    def cell_variables(self, masks: Sequence[int]) -> None:
        """The first variables. Their places say what they are, so they have no labels."""
        for (row, col), mask in zip(self._puzzle.cells, masks, strict=True):
            self._pending.append(f'variables{{name:"r{row}c{col}" domain:{_intervals(mask)}}}')
            if len(self._pending) >= _ENTRIES_PER_PARSE:
                self._flush()

    def digit_variable(self, label: Label, mask: int) -> int:
        return self._variable(label, _intervals(mask))

    def literal(self, label: Label) -> int:
        return self._variable(label, "[0,1]")

    def all_different(self, label: Label, variables: Sequence[int]) -> None:
        self._constraint(label, f"all_diff{{{_expressions(tuple(variables))}}}")

    def sum_equals(
        self, label: Label, variables: Sequence[int], total: int, weights: list[int] | None = None
    ) -> None:
        terms = f"vars:{list(variables)} coeffs:{weights or _ones(len(variables))}"
        self._constraint(label, f"linear{{{terms} domain:[{total},{total}]}}")

    def allowed_assignments(self, label: Label, variables: Sequence[int], rows: Rows) -> None:
        self._table_rows += len(rows)
        self._constraint(label, f"table{{{_expressions(tuple(variables))} values:{_values(rows)}}}")

    def exactly_one(self, label: Label, literals: list[int]) -> None:
        self._constraint(label, f"exactly_one{{literals:{literals}}}")

    def at_most_one(self, label: Label, literals: list[int]) -> None:
        self._constraint(label, f"at_most_one{{literals:{literals}}}")

    def _variable(self, label: Label, intervals: str) -> int:
        index = len(self._puzzle.cells) + len(self._variables)
        self._variables[index] = label
        self._pending.append(f'variables{{name:"{label.variable_name()}" domain:{intervals}}}')
        return index

    def _constraint(self, label: Label, body: str) -> None:
        self._constraints.append(label)
        self._pending.append(f'constraints{{name:"{label.constraint_name()}" {body}}}')
        if len(self._pending) >= _ENTRIES_PER_PARSE:
            self._flush()

    def _flush(self) -> None:
        self._budget.check()
        _merge(self._proto, "".join(self._pending))
        self._pending.clear()


def forbid(model: Model, digits: Mapping[int, int]) -> None:
    """Rule out that these cells, by index, all hold these digits."""
    model.constraint_labels[len(model.proto.constraints)] = EXCLUDED
    table = f"table{{{_expressions(tuple(digits))} values:{list(digits.values())} negated:true}}"
    _merge(model.proto, f'constraints{{name:"{EXCLUDED.constraint_name()}" {table}}}')


def search_in_reading_order(model: Model) -> None:
    cells = list(range(len(model.puzzle.cells)))
    _merge(
        model.proto,
        f"search_strategy{{variables:{cells} variable_selection_strategy:CHOOSE_FIRST "
        "domain_reduction_strategy:SELECT_MIN_VALUE}",
    )


def _merge(proto: CpModelProto, text: str) -> None:
    # A failed parse would leave a smaller model, which CP-SAT would happily solve.
    if not proto.merge_text_format(text):
        raise AssertionError("CP-SAT rejected the text of the model")


# Runs recur from one puzzle of a batch to the next, and so does their text.
@lru_cache(maxsize=1 << 14)
def _expressions(variables: tuple[int, ...]) -> str:
    return "".join([f"exprs{{vars:{variable} coeffs:1}}" for variable in variables])


@lru_cache(maxsize=16)
def _ones(count: int) -> str:
    return str([1] * count)


@lru_cache(maxsize=1 << 12)
def _values(rows: Rows) -> str:
    return str(list(chain.from_iterable(rows))).replace(" ", "")


@cache
def _intervals(mask: int) -> str:
    """A domain as CP-SAT has it: the first and last digit of each stretch."""
    bounds: list[int] = []
    for digit in DIGITS[mask]:
        if bounds and bounds[-1] == digit - 1:
            bounds[-1] = digit
        else:
            bounds += [digit, digit]
    return str(bounds)
