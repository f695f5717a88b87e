import pytest

import kakuro_cp
from tests.exporting.test_targets import OPEN, consumed
from tests.support import brute_force


def mapped(lowest, highest, is_whole=True):
    """An encoding that ties each cell to a literal for each of these values."""

    def encode(model, puzzle):
        cells = {cell: model.new_int_var(1, 9, "") for cell in puzzle.cells}
        for variable in cells.values():
            literals = [model.new_bool_var("") for _ in range(lowest, highest + 1)]
            if is_whole:
                model.add_map_domain(variable, literals, lowest)
                continue
            for digit, literal in enumerate(literals, lowest):
                model.add(variable == digit).only_enforce_if(literal)
        for run in puzzle.runs:
            model.add_all_different(cells[cell] for cell in run.cells)
            if run.clue:
                model.add(sum(cells[cell] for cell in run.cells) == run.clue)
        return cells

    return encode


@pytest.mark.parametrize("to", ["cnf", "lp"])
@pytest.mark.parametrize("values", [(1, 9), (0, 11)])
def test_a_model_that_is_channelled_by_add_map_domain_keeps_its_solutions(to, values, tmp_path):
    puzzle = kakuro_cp.parse(OPEN)
    assert consumed(puzzle, to, tmp_path, encoding=mapped(*values)) == brute_force.solutions(puzzle)


@pytest.mark.parametrize("encoding", [mapped(1, 8), mapped(1, 9, is_whole=False)])
def test_half_a_channel_is_none(encoding):
    with pytest.raises(kakuro_cp.OptionError, match="no literal for each digit"):
        kakuro_cp.export(kakuro_cp.parse(OPEN), "cnf", encoding=encoding)


def test_the_header_is_true_of_the_model(example):
    for to in ("cnf", "lp"):
        assert "_is5" not in kakuro_cp.export(example, to, encoding=mapped(1, 9))
    assert "\nc r2c3 1:1 2:2 3:3 " in kakuro_cp.export(example, "cnf", encoding=mapped(1, 9))
    assert "  sum            r2c3 = 5" not in kakuro_cp.export(example, encoding=mapped(1, 9))
