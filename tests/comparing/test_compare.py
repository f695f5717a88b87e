import sys
from itertools import pairwise

import pytest

import kakuro_cp
from kakuro_cp.comparing.engines import TINY_PUZZLE, OurEngine
from kakuro_cp.cpsat.encodings import plain
from kakuro_cp.dfs import Adaptive, FixedOrder
from kakuro_cp.solving.attempt import Attempt
from tests.support.paths import INSTANCES
from tests.support.programs import ECHO


def test_settings_reach_the_engines_and_are_stated():
    puzzle = kakuro_cp.load(INSTANCES / "graded" / "8x8-easy-seed1.txt")
    names = ["cpsat:plain", "cpsat:plain:preset=lean", "cpsat:cp_model_presolve=false"]
    default, lean, unsolved = kakuro_cp.compare(puzzle, names, repeat=1).measurements
    assert [each.contender for each in (default, lean, unsolved)] == names
    assert default.settings == {"preset": "default", "num_workers": "0"}
    assert unsolved.settings == {"preset": "lean", "num_workers": "1", "cp_model_presolve": "false"}
    assert default.stats.branches != lean.stats.branches
    stopped = kakuro_cp.compare(puzzle, ["cpsat:plain:preset=lean:max_number_of_conflicts=0"])
    assert stopped.measurements[0].verdict == "gave up"

    puzzle = kakuro_cp.load(INSTANCES / "loose" / "30x30.txt")
    whole, without = kakuro_cp.compare(
        puzzle, ["dfs", "dfs:adaptive:order=false"], repeat=1
    ).measurements
    assert (whole.settings, without.settings) == ({}, {"order": "false"})
    assert whole.stats.nodes != without.stats.nodes


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("dfs:adaptive:flwo=false", "choose from flow"),
        ("dfs:adaptive:flow=no", "choose from true, false"),
        ("dfs:reading:flow=false", "has no settings"),
        ("cpsat:plain:lean", "must be NAME=VALUE"),
        ("cpsat:plain:preset=fast", "choose from lean, default"),
        ("cpsat:plain:num_worker=1", "did you mean num_workers"),
        ("all:preset=lean", "all takes no settings"),
        ("flow=false", "unknown contender"),
    ],
)
def test_a_bad_setting_is_refused(example, name, words):
    with pytest.raises(kakuro_cp.OptionError, match=words):
        kakuro_cp.compare(example, [name])


def test_each_seed_is_a_measurement(example):
    found = kakuro_cp.compare(example, ["dfs:shuffled"], seed=5, seeds=4).measurements
    assert [each.seed for each in found] == [5, 6, 7, 8]
    alone = [kakuro_cp.solve(example, engine="dfs", search="shuffled", seed=n) for n in range(5, 9)]
    assert [each.stats.nodes for each in found] == [each.stats.nodes for each in alone]
    assert len({each.stats.nodes for each in found}) > 1


def test_a_notebook_gets_a_table_in_which_text_stays_text(example):
    html = kakuro_cp.compare(example, ["dfs", f"program:{ECHO} <b>"], repeat=1)._repr_html_()
    assert html.count("<tr>") == 3
    assert ("<b>" in html, " &lt;b&gt; (whole process)</td>" in html) == (
        False,
        True,
    )


def test_one_solution_twice_is_no_proof_of_several(example, monkeypatch):
    monkeypatch.setattr(Adaptive, "solutions", lambda self: iter([self.first()] * 2))
    disagreement = kakuro_cp.compare(example, ["dfs"], unique=True).disagreement
    assert disagreement == "dfs:adaptive gave a wrong answer: it returned the same solution twice"


def test_times_are_the_medians_of_the_rounds(example, monkeypatch):
    rounds = iter([(1, 30), (9, 10), (2, 11)])

    def timed(*_):
        build, search = next(rounds)
        return Attempt("solved", [[1]], kakuro_cp.Stats(build + search, build, search))

    monkeypatch.setattr(OurEngine, "run", timed)
    (measured,) = kakuro_cp.compare(example, ["dfs"]).measurements
    assert (measured.stats.build_seconds, measured.stats.search_seconds) == (2, 11)
    assert measured.raced_seconds == measured.stats.seconds == 13


@pytest.mark.parametrize("count", [2, 3])
def test_anyone_may_go_first_and_nobody_runs_twice_in_a_row(count):
    turns = []

    def named(number):
        def encode(model, puzzle):
            turns.append(number)
            return plain.encode(model, puzzle)

        return encode

    openers = set()
    for _ in range(50):
        turns.clear()
        raced = kakuro_cp.compare(TINY_PUZZLE, list(map(named, range(count))), repeat=3, workers=1)
        assert len({each.contender for each in raced.measurements}) == count
        assert sorted(turns) == sorted([*range(count)] * 3)
        assert all(earlier != later for earlier, later in pairwise(turns))
        openers.add(turns[0])
    assert openers == set(range(count))


def test_a_false_verdict_is_wrong_whoever_gives_it(example, monkeypatch):
    monkeypatch.setattr(FixedOrder, "first", lambda self: None)
    lying, right = kakuro_cp.compare(example, ["dfs:reading", "cpsat"]).measurements
    assert (lying.status, lying.decided, right.status) == ("wrong", False, "solved")


def test_a_claim_that_no_second_engine_confirms_is_marked(monkeypatch):
    monkeypatch.setattr("kakuro_cp.solving.confirm._LEAST_TURNS", -(10**6))
    puzzle = kakuro_cp.load(INSTANCES / "dense" / "7x7-low-sums.txt")
    for names, verdict in [("cpsat,cpsat:boolean", "unconfirmed"), ("cpsat,dfs", "unsolvable")]:
        first, _ = kakuro_cp.compare(puzzle, names, repeat=1).measurements
        assert (first.status, first.verdict) == ("unsolvable", verdict)


@pytest.mark.parametrize(("seconds", "rounds"), [(0.001, 60), (0.095, 10), (5, 3)])
def test_only_a_quick_race_gets_more_rounds(example, seconds, rounds, monkeypatch):
    runs = []
    monkeypatch.setattr(OurEngine, "run", lambda *_: runs.append(1) or Attempt("solved", [[1]]))
    module = sys.modules["kakuro_cp.comparing.compare"]
    monkeypatch.setattr(module, "perf_counter", lambda: seconds * len(runs))
    (measured,) = kakuro_cp.compare(example, ["dfs"], repeat=None).measurements
    assert len(measured.samples) == measured.setup["repeat"] == rounds


def test_a_time_out_in_an_extra_round_costs_no_verdict(example, monkeypatch):
    runs = iter([Attempt("solved", [[1]])] * 5 + [Attempt()])
    monkeypatch.setattr(OurEngine, "run", lambda *_: next(runs))
    monkeypatch.setattr(sys.modules["kakuro_cp.comparing.compare"], "perf_counter", lambda: 0)
    (measured,) = kakuro_cp.compare(example, ["dfs"], repeat=None).measurements
    assert (measured.status, len(measured.samples)) == ("solved", 5)
