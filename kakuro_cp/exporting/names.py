"""The names that a model's variables have in an export."""

import keyword
import re
from collections import Counter

from kakuro_cp.cells import cell_name
from kakuro_cp.cpsat.model import Model

LONGEST_NAME = 40

_IN_THE_SCRIPT = "cell cp_model digit grid model print row solver status sum sys"
_IN_MINIZINC = """
    ann annotation any array bool bounds case complete constraint default diff div domain else
    elseif endif enum false first_fail anti_first_fail dom_w_deg float function impact in include
    input_order int intersect largest let list max_regret maximize minimize mod most_constrained
    occurrence of op opt output par predicate record satisfy set smallest solve string subset
    superset symdiff test then true tuple type union var where xor
    add_to_output annotated_expression array_check_form cache_result debug_mode empty_annotation
    domain_change_constraint is_defined_var is_reverse_map maybe_partial no_cse no_output
    bounds_propagation domain_propagation value_propagation output_only output_var var_is_introduced
"""
_IN_XCSP3 = "abs add dist eq ge gt iff imp le lt max min mul ne neg notin pow sqr sub"
_IN_LP = """
    bin binaries binary bound end free gen general generals integer integers maximise maximum
    minimise minimum semi semis sos st subject such that to
"""
_RESERVED_WORDS = {
    *map(str.lower, keyword.kwlist),
    *f"{_IN_THE_SCRIPT} {_IN_MINIZINC} {_IN_XCSP3} {_IN_LP}".split(),
}
# These are a cell's name, what an `lp` reader may take for a number, and MiniZinc's own prefixes.
_RESERVED_FORMS = re.compile(
    r"r\d+c\d+$|\d|e\d*$|inf|nan|(?:in|out)domain|(?:mzn|fzn|restart|ctx|promise)_"
)


def variable_names(model: Model) -> list[str]:
    """A name for each variable, which is unique and is an identifier in every format.

    A cell is always named like `r2c3`, since answers are read back by that name. Any other keeps
    the letters and digits of its name. If that is no name, or not its alone, it becomes like
    `x40_flag`.
    """
    cells = {variable.index: cell_name(cell) for cell, variable in model.cells.items()}
    given = [
        cells.get(index) or "_".join(re.findall("[A-Za-z0-9]+", message.name[:LONGEST_NAME]))
        for index, message in enumerate(model.proto.variables)
    ]
    uses = Counter(given)
    names = []
    for index, name in enumerate(given):
        if index not in cells and not (uses[name] == 1 and _is_free(name)):
            name = f"x{index}_{name}".rstrip("_")
            # No given name ends in an underscore.
            name += "_" if name in uses else ""
        names.append(name)
    return names


def _is_free(name: str) -> bool:
    folded = name.lower()
    return bool(name) and folded not in _RESERVED_WORDS and not _RESERVED_FORMS.match(folded)
