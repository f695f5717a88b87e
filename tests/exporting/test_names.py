import pytest

import kakuro_cp
from kakuro_cp.exporting import names
from tests.exporting.test_targets import OPEN, consumed
from tests.support import brute_force


def with_flags(given):
    built = kakuro_cp.build_model(kakuro_cp.parse(OPEN), "boolean")
    for name in given:
        built.model.add(built.model.new_bool_var(name) == 1)
    return built


def test_a_name_is_kept_if_it_is_unique_and_no_format_needs_it():
    built = with_flags(["has[2,3]", "x1", "flag", "flag", "", "end", "r9c9", "2nd"])
    first = built.encoded[0]
    built.model.new_bool_var(f"x{first + 4}")
    assert names.variable_names(built)[first:] == [
        *("has_2_3", "x1", f"x{first + 2}_flag", f"x{first + 3}_flag", f"x{first + 4}_"),
        *(f"x{first + 5}_end", f"x{first + 6}_r9c9", f"x{first + 7}_2nd", f"x{first + 4}"),
    ]


@pytest.mark.parametrize("to", ["python", "mzn", "xcsp3", "cnf", "lp"])
def test_no_name_breaks_a_format(to, tmp_path):
    given = [*sorted(names._RESERVED_WORDS), "info", "e1", "E", "nanny", "None", "Bounds", "table"]
    given += ["show", "join", "exists", "alldifferent", "inverse", "element", "even", "count", "id"]
    built = with_flags(
        [
            *given,
            "seq_search",
            "int_search",
            "sum0",
            "outdomain_min",
            "ctx_pos",
            "length",
            "index",
            "value",
        ]
    )
    assert consumed(built, to, tmp_path) == brute_force.solutions(built.puzzle)
