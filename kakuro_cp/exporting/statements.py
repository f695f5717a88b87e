"""A model's variables and constraints as plain data, from which the text formats are written."""

from itertools import starmap
from typing import Literal, NamedTuple

from kakuro_cp.cells import Cell, Run
from kakuro_cp.errors import OptionError
from kakuro_cp.wording.words import counted

Kind = Literal[
    "all_different", "linear", "table", "forbidden", "exactly_one", "at_most_one", "call", "other"
]
ADDED = "added constraints"
SEARCH = "search"
# A domain with an interval of more values than this is written as intervals.
_MOST_LISTED = 9


def run_heading(run: Run) -> str:
    return f"{run.name}: {run.clue or 'no clue'} in {counted(len(run.cells), 'cell')}"


class Variable(NamedTuple):
    """`name` is unique, and is an identifier in every format. A cell's variable has its `cell`."""

    name: str
    domain: tuple[tuple[int, int], ...]
    cell: Cell | None = None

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
        """The domain in MiniZinc's notation, as in `1..9` or `{7,9}`."""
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

    def holds(self, total: int) -> bool:
        return (self.low is None or self.low <= total) and (self.high is None or total <= self.high)

    def comparisons(self) -> list[tuple[str, int]]:
        if self.low is not None and self.low == self.high:
            return [("=", self.low)]
        ends = ((">=", self.low), ("<=", self.high))
        return [(sign, end) for sign, end in ends if end is not None]


class Expression(NamedTuple):
    """A weighted sum of variables, and a constant. Its text is both Python and MiniZinc."""

    terms: tuple[tuple[int, Variable], ...]
    offset: int = 0

    def __str__(self) -> str:
        return self.text(" * ")

    def text(self, times: str) -> str:
        signed = []
        for weight, variable in self.terms:
            term = variable.name if abs(weight) == 1 else f"{abs(weight)}{times}{variable.name}"
            signed.append(f"- {term}" if weight < 0 else f"+ {term}")
        if not signed:
            return str(self.offset)
        if self.offset:
            signed.append(f"{'-' if self.offset < 0 else '+'} {abs(self.offset)}")
        return " ".join(signed).removeprefix("+ ")

    def negated(self) -> "Expression":
        return Expression(tuple((-weight, each) for weight, each in self.terms), -self.offset)

    @property
    def is_a_variable(self) -> bool:
        return len(self.terms) == 1 and self.terms[0][0] == 1 and not self.offset


class Call(NamedTuple):
    """A method of `CpModel`, with arguments as Python text. An argument may be a list.

    `operands` has the expressions among those arguments as data, in the same order.
    """

    method: str
    arguments: tuple[str | list[str], ...]
    operands: tuple[Expression, ...] = ()


class Constraint(NamedTuple):
    """A constraint, or anything else that a model states, such as a search strategy.

    `subject` is its cell, run or part, and `rule` its name there, as in `r2c2 across` and `sum`.
    Neither has any text that could break a format. `description` names it in an error. If it
    `is_added`, it was posted on the finished model and not by the encoding.

    A linear constraint keeps its weighted sum within one of the intervals in `allowed`. `when` has
    its enforcement literals: it applies only if each of those variables has the value beside it.
    The kind `call` is described only by the OR-Tools call that makes it, and the kind `other` only
    by its variables.
    """

    subject: str
    rule: str
    description: str
    is_added: bool = False
    kind: Kind = "other"
    terms: tuple[Variable, ...] = ()
    weights: tuple[int, ...] = ()
    allowed: tuple[Bounds, ...] = ()
    rows: tuple[tuple[int, ...], ...] = ()
    when: tuple[tuple[Variable, int], ...] = ()
    call: Call | None = None

    @property
    def names(self) -> list[str]:
        return [term.name for term in self.terms]

    @property
    def variables(self) -> list[Variable]:
        return [*self.terms, *(variable for variable, _ in self.when)]

    @property
    def kind_in_words(self) -> str:
        kind = self.call.method.removeprefix("add_") if self.call else self.kind
        return kind.removeprefix("decision_").removesuffix("_equality").replace("_", " ")

    def as_linear(self) -> "Constraint":
        if self.kind not in ("exactly_one", "at_most_one"):
            return self
        allowed = Bounds(1 if self.kind == "exactly_one" else None, 1)
        return self._replace(kind="linear", weights=(1,) * len(self.terms), allowed=(allowed,))

    @property
    def total(self) -> Expression:
        return Expression(tuple(zip(self.weights, self.terms, strict=True)))

    def only_comparison(self) -> tuple[str, int] | None:
        """The sign and the number with which the sum is compared, if that says all."""
        match self.allowed:
            case (Bounds(None, int(below)), Bounds(int(above), None)) if above == below + 2:
                return "!=", below + 1
            case (bounds,) if len(bounds.comparisons()) == 1:
                return bounds.comparisons()[0]
        return None

    def relation(self, sign: str, end: int, times: str = "*") -> str:
        """A comparison of the sum as a person writes it, with what is subtracted on the right."""
        added = Expression(tuple(each for each in self.total.terms if each[0] >= 0))
        taken = Expression(tuple(each for each in self.total.terms if each[0] < 0)).negated()
        if taken.terms and (sign, end) in (("<=", -1), (">=", 1)):
            sign, end = sign[0], 0
        return f"{added.text(times)} {sign} {taken._replace(offset=end).text(times)}"

    def equation(self) -> str:
        """A linear constraint in MiniZinc's notation."""
        only = self.only_comparison()
        options = [[only]] if only else [bounds.comparisons() for bounds in self.allowed]
        texts = (" /\\ ".join(starmap(self.relation, each)) or "true" for each in options)
        return self.enforced(" \\/ ".join(texts) or "false")

    def enforced(self, claim: str) -> str:
        return f"{self.condition()} -> {claim}" if self.when else claim

    def condition(self) -> str:
        return " /\\ ".join(f"{each.name} = {value}" for each, value in self.when)

    def refusal(self, target: str, why: str = "") -> OptionError:
        return OptionError(
            f"{target} cannot express {self.description}{why}; pbtxt and pb hold any model"
        )
