import pytest

import kakuro_cp
from kakuro_cp.cpsat import parameters
from kakuro_cp.formats.contest import answer_text
from tests.support import cli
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


SENSITIVE = "\\,20\\,19\\,22\\,17\\\n\\21,,,,\n\\18,,,,\n\\19,,,,\n\\20,,,,"


@pytest.mark.parametrize("name", ["interleave_search", "use_ls_only", "use_lns_only"])
def test_other_kinds_of_search_still_give_the_smallest_solution(name):
    options = {"engine": "cpsat", "smallest": True, "params": {name: True}}
    assert kakuro_cp.solve(kakuro_cp.parse(SENSITIVE), **options).solution[1] == (None, 1, 3, 8, 9)


@pytest.mark.parametrize(
    "setting",
    [
        *("disable_constraint_expansion=true", "max_presolve_iterations=0"),
        *("check_drat_proof=true", "output_drat_proof=true", "cut_max_active_count_value=-1"),
        "repair_hint=true",
    ],
)
def test_settings_that_mislead_or_abort_are_refused(setting):
    result = cli.run("solve", "--param", setting, stdin=SENSITIVE)
    assert (result.exit_code, setting.replace("=", " cannot be ") in result.stderr) == (2, True)


def test_a_wrong_verdict_under_an_unforeseen_setting_is_caught(monkeypatch):
    monkeypatch.setattr(parameters, "_UNSAFE", {})
    with pytest.raises(kakuro_cp.VerificationError, match="this setting of disable_con"):
        kakuro_cp.solve(
            kakuro_cp.parse(SENSITIVE), engine="cpsat", params={"disable_constraint_expansion": "t"}
        )


def test_the_old_name_for_workers_and_a_preset_are_taken(example):
    lines = []
    kakuro_cp.solve(
        example, params={"num_search_workers": 2, "preset": "default"}, log=lines.append
    )
    (stated,) = [line for line in lines if line.startswith("Parameters")]
    assert "num_workers: 2" in stated
    assert "symmetry_level" not in stated


def test_stopping_early_blames_no_time_limit():
    stop = ["--engine", "cpsat", "--param", "stop_after_presolve=true"]
    result = cli.run("solve", *stop, stdin=SENSITIVE)
    assert (result.exit_code, "time limit" in result.stderr) == (3, False)
    assert "as its parameters asked" in result.stderr


def test_checking_parameters_is_outside_the_timing():
    probe = """
import sys, kakuro_cp, kakuro_cp.solving.attempt as attempt
clock = attempt.perf_counter
attempt.perf_counter = lambda: print("google.protobuf.text_format" in sys.modules) or clock()
kakuro_cp.solve(kakuro_cp.load("instances/input.txt"), engine="cpsat", params={"cut_level": 0})
"""
    assert set(cli.python(probe).stdout.split()) == {"True"}
