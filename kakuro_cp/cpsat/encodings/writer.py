"""Writes a `CpModelProto` through its text format.

On a published puzzle, building the model costs as much as solving it. One parse of text is about
twice as fast as a `CpModel` call for every variable and constraint.
"""

from collections.abc import Sequence
from functools import cache

from kakuro_cp.budget import Budget
from kakuro_cp.cells import DIGITS
from kakuro_cp.cpsat.native import CpModelProto, prepare_thread

# Parsing holds the GIL, so large models go in pieces, with a look at the clock between them.
_ENTRIES_PER_PARSE = 1000


@cache
def _intervals(mask: int) -> str:
    bounds: list[int] = []
    for digit in DIGITS[mask]:
        if bounds and bounds[-1] == digit - 1:
            bounds[-1] = digit
        else:
            bounds += [digit, digit]
    return str(bounds)


class ProtoWriter:
    """Variables are their indices. Names come from the encodings, and need no escaping."""

    def __init__(self, name: str, budget: Budget) -> None:
        prepare_thread()
        self._proto = CpModelProto()
        self._budget = budget
        self._pending = [f'name:"{name}"']
        self._numbers: list[str] = []
        self._number = self._numbers.__getitem__
        self.table_rows = 0

    def finish(self) -> CpModelProto:
        self._flush()
        return self._proto

    def digit_variable(self, name: str, mask: int) -> int:
        return self._variable(name, _intervals(mask))

    def literal(self, name: str) -> int:
        return self._variable(name, "[0,1]")

    def all_different(self, name: str, variables: Sequence[int]) -> None:
        self._add(f'constraints{{name:"{name}" all_diff{{{self._expressions(variables)}}}}}')

    def linear(
        self, name: str, variables: Sequence[int], total: int, weights: list[int] | None = None
    ) -> None:
        coefficients = weights or f"[1{',1' * (len(variables) - 1)}]"
        terms = f"vars:[{','.join(map(self._number, variables))}] coeffs:{coefficients}"
        self._add(f'constraints{{name:"{name}" linear{{{terms} domain:[{total},{total}]}}}}')

    def table(self, name: str, variables: Sequence[int], rows: Sequence[str]) -> None:
        """Each row is its values, joined by commas."""
        self.table_rows += len(rows)
        body = f"{self._expressions(variables)} values:[{','.join(rows)}]"
        self._add(f'constraints{{name:"{name}" table{{{body}}}}}')

    def exactly_one(self, name: str, literals: list[int]) -> None:
        self._add(f'constraints{{name:"{name}" exactly_one{{literals:{literals}}}}}')

    def at_most_one(self, name: str, literals: list[int]) -> None:
        self._add(f'constraints{{name:"{name}" at_most_one{{literals:{literals}}}}}')

    def _expressions(self, variables: Sequence[int]) -> str:
        terms = " coeffs:1}exprs{vars:".join(map(self._number, variables))
        return f"exprs{{vars:{terms} coeffs:1}}"

    def _variable(self, name: str, intervals: str) -> int:
        self._add(f'variables{{name:"{name}" domain:{intervals}}}')
        index = len(self._numbers)
        self._numbers.append(str(index))
        return index

    def _add(self, entry: str) -> None:
        self._pending.append(entry)
        if len(self._pending) >= _ENTRIES_PER_PARSE:
            self._flush()

    def _flush(self) -> None:
        self._budget.check()
        # A failed parse would leave a smaller model, which CP-SAT would happily solve.
        if not self._proto.merge_text_format("".join(self._pending)):
            raise AssertionError("CP-SAT rejected the text of the model")
        self._pending.clear()
