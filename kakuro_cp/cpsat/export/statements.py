"""A model's variables and constraints as plain data, from which the text formats are written."""

from typing import Literal, NamedTuple

from kakuro_cp.cells import Run
from kakuro_cp.cpsat.labels import Label
from kakuro_cp.errors import OptionError
from kakuro_cp.words import counted

Kind = Literal[
    "all_different", "linear", "table", "forbidden", "exactly_one", "at_most_one", "other"
]
# A domain with an interval of more values than this is written as intervals.
_MOST_LISTED = 9


def run_heading(run: Run) -> str:
    return f"{run.name}: {run.clue or 'no clue'} in {counted(len(run.cells), 'cell')}"


class Variable(NamedTuple):
    """A user's variable is named `x`, its index, and the letters and digits of its own name."""

    name: str
    label: Label
    domain: tuple[tuple[int, int], ...]

    @property
    def lowest(self) -> int:
        return self.domain[0][0]

    @property
    def highest(self) -> int:
        return self.domain[-1][1]

    @property
    def is_literal(self) -> bool:
        return self.lowest >= 0 and self.highest <= 1

    @property
    def is_fixed(self) -> bool:
        return self.lowest == self.highest

    def allows(self, value: int) -> bool:
        return any(low <= value <= high for low, high in self.domain)

    def domain_text(self) -> str:
        """In MiniZinc's notation."""
        if len(self.domain) == 1 and not self.is_fixed:
            return f"{self.lowest}..{self.highest}"
        if any(high - low >= _MOST_LISTED for low, high in self.domain):
            return " union ".join(f"{low}..{high}" for low, high in self.domain)
        values = (value for low, high in self.domain for value in range(low, high + 1))
        return f"{{{','.join(map(str, values))}}}"


class Bounds(NamedTuple):
    """An interval that a sum may lie in. None is no bound."""

    low: int | None
    high: int | None

    def comparisons(self) -> list[tuple[str, int]]:
        if self.low is not None and self.low == self.high:
            return [("=", self.low)]
        ends = ((">=", self.low), ("<=", self.high))
        return [(sign, end) for sign, end in ends if end is not None]


class Constraint(NamedTuple):
    """`rule` describes it in words, and is all that is known of the kind `other`.

    A linear one has its weighted sum within any one of `allowed`. It applies only `when` those
    variables have those values.
    """

    label: Label
    rule: str
    kind: Kind = "other"
    terms: tuple[Variable, ...] = ()
    weights: tuple[int, ...] = ()
    allowed: tuple[Bounds, ...] = ()
    rows: tuple[tuple[int, ...], ...] = ()
    when: tuple[tuple[Variable, int], ...] = ()

    @property
    def names(self) -> list[str]:
        return [term.name for term in self.terms]

    @property
    def is_added(self) -> bool:
        return self.label.role == "added"

    def as_linear(self) -> "Constraint":
        if self.kind not in ("exactly_one", "at_most_one"):
            return self
        allowed = Bounds(1 if self.kind == "exactly_one" else None, 1)
        return self._replace(kind="linear", weights=(1,) * len(self.terms), allowed=(allowed,))

    def weighted_sum(self, times: str = "*") -> str:
        signed = []
        for weight, name in zip(self.weights, self.names, strict=True):
            term = name if abs(weight) == 1 else f"{abs(weight)}{times}{name}"
            signed.append(f"- {term}" if weight < 0 else f"+ {term}")
        return " ".join(signed).removeprefix("+ ") or "0"

    def equation(self) -> str:
        """In MiniZinc's notation."""
        total = self.weighted_sum()
        options = [
            " /\\ ".join(f"{total} {sign} {end}" for sign, end in bounds.comparisons()) or "true"
            for bounds in self.allowed
        ]
        claim = " \\/ ".join(options) or "false"
        conditions = " /\\ ".join(f"{each.name} = {value}" for each, value in self.when)
        return f"{conditions} -> {claim}" if conditions else claim

    def refusal(self, target: str, why: str = "") -> OptionError:
        return OptionError(f"{target} cannot express {self.rule}{why}; pbtxt and pb hold any model")
