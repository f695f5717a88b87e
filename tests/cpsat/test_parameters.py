import kakuro_cp
from kakuro_cp.formats.contest import answer_text
from tests.support.paths import SMALLEST


def test_parameters_do_not_disturb_the_smallest_solution(example):
    result = kakuro_cp.solve(example, smallest=True, params={"search_random_variable_pool_size": 5})
    assert answer_text(result.solution) + "\n" == SMALLEST


def test_parameters_reach_cpsat(example):
    lines = []
    kakuro_cp.solve(example, params={"cut_level": 0, "use_phase_saving": False}, log=lines.append)
    (parameters,) = [line for line in lines if line.startswith("Parameters")]
    assert "cut_level: 0" in parameters
    assert "use_phase_saving: false" in parameters
