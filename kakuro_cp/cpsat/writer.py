"""Writes a `CpModelProto` through its text format. No other module knows that text.

On a published puzzle, building the model costs as much as solving it. One parse of text is about
twice as fast as a `CpModel` call for every variable and constraint, and spares its 0.4 s import.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache, lru_cache

from kakuro_cp.budget import Budget
from kakuro_cp.cells import DIGITS
from kakuro_cp.cpsat.labels import EXCLUDED, Label
from kakuro_cp.cpsat.model import Model
from kakuro_cp.cpsat.native import CpModelProto, prepare_thread
from kakuro_cp.puzzle import Puzzle

# Parsing holds the GIL, so large models go in pieces, with a look at the clock between them.
_ENTRIES_PER_PARSE = 1000

Rows = Sequence[tuple[int, ...]]


class ModelWriter:
    """Variables are their indices. Solving needs no names, so `Model.add_names` gives those."""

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
        for start in range(0, len(masks), _ENTRIES_PER_PARSE):
            self._pending += map(_variable_text, masks[start : start + _ENTRIES_PER_PARSE])
            if len(self._pending) >= _ENTRIES_PER_PARSE:
                self._flush()

    def digit_variable(self, label: Label, mask: int) -> int:
        return self._variable(label, _variable_text(mask))

    def literal(self, label: Label) -> int:
        return self._variable(label, "variables{domain:[0,1]}")

    def all_different(self, label: Label, variables: Sequence[int]) -> None:
        self._constraint(label, f"all_diff{{{_expressions(variables)}}}")

    def sum_equals(
        self, label: Label, variables: Sequence[int], total: int, weights: list[int] | None = None
    ) -> None:
        terms = f"vars:{list(variables)} coeffs:{weights or _ones(len(variables))}"
        self._constraint(label, f"linear{{{terms} domain:[{total},{total}]}}")

    def allowed_assignments(self, label: Label, variables: Sequence[int], rows: Rows) -> None:
        self._table_rows += len(rows)
        values = ",".join(map(_row, rows))
        self._constraint(label, f"table{{{_expressions(variables)} values:[{values}]}}")

    def exactly_one(self, label: Label, literals: list[int]) -> None:
        self._constraint(label, f"exactly_one{{literals:{literals}}}")

    def at_most_one(self, label: Label, literals: list[int]) -> None:
        self._constraint(label, f"at_most_one{{literals:{literals}}}")

    def _variable(self, label: Label, text: str) -> int:
        index = len(self._puzzle.cells) + len(self._variables)
        self._variables[index] = label
        self._pending.append(text)
        return index

    def _constraint(self, label: Label, body: str) -> None:
        self._constraints.append(label)
        self._pending.append(f"constraints{{{body}}}")
        if len(self._pending) >= _ENTRIES_PER_PARSE:
            self._flush()

    def _flush(self) -> None:
        self._budget.check()
        _merge(self._proto, "".join(self._pending))
        self._pending.clear()


def forbid(model: Model, digits: Mapping[int, int]) -> None:
    """Rule out that these cells, by index, all hold these digits."""
    model.constraint_labels[len(model.proto.constraints)] = EXCLUDED
    table = f"table{{{_expressions(digits)} values:{list(digits.values())} negated:true}}"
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


def _expressions(variables: Iterable[int]) -> str:
    return f"exprs:[{','.join(map(_expression, variables))}]"


# The same variables and rows recur from one puzzle of a batch to the next, and so does their text.
@lru_cache(maxsize=1 << 14)
def _expression(variable: int) -> str:
    return f"{{vars:{variable} coeffs:1}}"


@cache
def _row(values: tuple[int, ...]) -> str:
    return ",".join(map(str, values))


@lru_cache(maxsize=16)
def _ones(count: int) -> str:
    return f"[{','.join('1' * count)}]"


@cache
def _variable_text(mask: int) -> str:
    """A domain, as CP-SAT has it, is the first and last digit of each stretch."""
    bounds: list[int] = []
    for digit in DIGITS[mask]:
        if bounds and bounds[-1] == digit - 1:
            bounds[-1] = digit
        else:
            bounds += [digit, digit]
    return f"variables{{domain:{bounds}}}"
