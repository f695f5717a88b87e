import kakuro_cp
from tests.support import cli, puzzles


def test_the_smallest_of_no_solutions_does_not_abort_the_process():
    text = kakuro_cp.convert(puzzles.faulty_dense("4 2267"), "grid")
    call = f"k.solve(k.parse({text!r}), engine='cpsat', smallest=True)"
    assert cli.python(f"import kakuro_cp as k; print({call}.status)").stdout == "unsolvable\n"
