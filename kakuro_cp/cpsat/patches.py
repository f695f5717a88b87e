"""Every change that we make to a `CpModel` object itself.

An encoding is handed a bare `CpModel`, so its methods are the only place to watch it from. OR-Tools
binds the old names, such as `NewIntVar`, to each model when it is made. They would go round a patch
of the new names, and so are patched too.
"""

import weakref
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any

from kakuro_cp.limits.budget import Budget

if TYPE_CHECKING:
    from ortools.sat.python.cp_model import CpModel


def count_table_rows(model: "CpModel") -> list[int]:
    """Return a list, to which the model from now on adds the number of rows of each new table.

    Reading them back from the proto would add a tenth to the time of a solve.
    """
    sizes, add_table = [], model.add_allowed_assignments

    def counted(expressions: Any, tuples_list: Iterable[Sequence[int]]) -> object:
        rows = list(tuples_list)
        sizes.append(len(rows))
        return add_table(expressions, rows)

    vars(model).update(add_allowed_assignments=counted, AddAllowedAssignments=counted)
    return sizes


def watch_the_clock(model: "CpModel", budget: Budget) -> None:
    """Make the model check the budget at each new variable or constraint.

    An encoding knows nothing of time limits, so this is how a long one is stopped.
    """

    def checked(method: Callable[..., object]) -> Callable[..., object]:
        def call(*arguments: object, **options: object) -> object:
            budget.check()
            return method(*arguments, **options)

        return call

    for name in {*vars(type(model)), *vars(model)}:
        if name.startswith(("new_", "add", "New", "Add")):
            setattr(model, name, checked(getattr(model, name)))


def free_with(owner: object, model: "CpModel") -> None:
    """Free the model as soon as its owner is gone.

    It refers to itself through the old names and our patches, so only a full garbage collection
    would free it. That would be late, and would fall into some other run's time.
    """
    weakref.finalize(owner, vars(model).clear)
