"""A light stand-in for `CpModel`, on which the built-in encodings run.

`CpModel` is a thin Python class over the compiled `CpBaseModel`, but its module imports pandas,
which takes longer than all the rest of a solve. `LightModel` is another thin layer over the same
base, so an encoding makes the same proto on either.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, cast

from kakuro_cp.cpsat import native
from kakuro_cp.cpsat.native import BoolArgumentConstraint, Constraint, Domain, IntVar
from kakuro_cp.limits.budget import Budget

if TYPE_CHECKING:
    from ortools.sat.python.cp_model import CpModel

_BOOLEAN = Domain(0, 1)


class LightModel(native.CpBaseModel):
    """It has the methods that our encodings call, and borrows any other from `CpModel`."""

    def __init__(self, proto: native.CpModelProto | None = None) -> None:
        super().__init__(proto)
        self.proto: native.CpModelProto = self.model_proto
        self.table_rows = 0

    def __getattr__(self, name: str) -> Any:
        from ortools.sat.python.cp_model import CpModel

        return getattr(CpModel, name).__get__(self)

    def new_int_var_from_domain(self, domain: Domain, name: str) -> IntVar:
        return IntVar(self.proto).with_name(name).with_domain(domain)

    def new_bool_var(self, name: str) -> IntVar:
        return self.new_int_var_from_domain(_BOOLEAN, name)

    def add(self, relation: native.BoundedLinearExpression | bool) -> Constraint:
        if not isinstance(relation, native.BoundedLinearExpression):
            return self.__getattr__("add")(relation)
        return self._add_bounded_linear_expression(relation)

    def add_all_different(self, *expressions: object) -> Constraint:
        return self._add_all_different(*expressions)

    def add_allowed_assignments(
        self, expressions: Sequence[IntVar], tuples_list: Iterable[Sequence[int]]
    ) -> Constraint:
        rows = list(tuples_list)
        self.table_rows += len(rows)
        return self._add_table(expressions, rows, False)

    def add_forbidden_assignments(
        self, expressions: Sequence[IntVar], tuples_list: Iterable[Sequence[int]]
    ) -> Constraint:
        return self._add_table(expressions, tuples_list, True)

    def add_exactly_one(self, *literals: object) -> Constraint:
        return self._add_bool_argument_constraint(BoolArgumentConstraint.exactly_one, *literals)

    def add_at_most_one(self, *literals: object) -> Constraint:
        return self._add_bool_argument_constraint(BoolArgumentConstraint.at_most_one, *literals)


def new_model(is_real: bool = False) -> "CpModel":
    """An empty `CpModel`, or a `LightModel` that stands in for one."""
    native.prepare_thread()
    if is_real:
        from ortools.sat.python.cp_model import CpModel

        return CpModel()
    return cast("CpModel", LightModel())


def table_rows_of(model: "CpModel") -> int:
    """The number of rows in all of the model's tables of allowed assignments.

    Reading a proto is slow, so a `LightModel` counts the rows as they are added.
    """
    if isinstance(model, LightModel):
        return model.table_rows
    tables = (each.table for each in model.proto.constraints if each.has_table())
    return sum(len(each.values) // len(each.exprs) for each in tables if not each.negated)


def watch_the_clock(model: "CpModel", budget: Budget) -> None:
    """Make the model check the budget at each new variable or constraint.

    An encoding knows nothing of time limits, so this is how a long one is stopped.
    """

    def checked(method: Callable[..., object]) -> Callable[..., object]:
        def call(*arguments: object, **options: object) -> object:
            budget.check()
            return method(*arguments, **options)

        return call

    for name in vars(type(model)):
        if name.startswith(("new_", "add")):
            setattr(model, name, checked(getattr(model, name)))
