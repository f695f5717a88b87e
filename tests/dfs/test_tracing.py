"""Replays traces against the rules, with no code of the search's."""

import json
from collections import Counter
from itertools import islice

import pytest

import kakuro_cp
from tests.support import cli, puzzles
from tests.support.hint_reader import can_fill
from tests.support.paths import EXAMPLE, INSTANCES

SEARCHES = ("adaptive", "reading", "shuffled")


def traced(puzzle, **options):
    events = []
    result = kakuro_cp.solve(puzzle, trace=events.append, **options)
    alone = kakuro_cp.solve(puzzle, engine="dfs", **options)
    assert (result.solution, counters(result)) == (alone.solution, counters(alone))
    return result, events


def counters(result):
    return [getattr(result.stats, name) for name in ("nodes", "branches", "conflicts", "restarts")]


def pruned(puzzle, marks, changed):
    """Arc consistency, which is at least as strong as the search's propagation. None on failure."""
    marks, waiting = dict(marks), [run for run in puzzle.runs if not changed.isdisjoint(run.cells)]
    while waiting:
        run = waiting.pop()
        if not can_fill(run, marks):
            return None
        for cell in run.cells:
            kept = {digit for digit in marks[cell] if can_fill(run, marks | {cell: {digit}})}
            if kept != marks[cell]:
                marks[cell] = kept
                waiting += [
                    each for each in puzzle.runs if cell in each.cells and each not in waiting
                ]
    return marks


def cannot_balance(runs, marks):
    weights, difference = Counter(), 0
    for run in runs:
        sign = 1 if run.direction == "across" else -1
        difference += sign * run.clue
        weights.update(dict.fromkeys(run.cells, sign))
    ends = [sorted(weight * digit for digit in marks[cell]) for cell, weight in weights.items()]
    return not sum(each[0] for each in ends) <= difference <= sum(each[-1] for each in ends)


def by_cell(puzzle, rows):
    return {(row, col): rows[row - 1][col - 1] for row, col in puzzle.cells}


def replay(puzzle, events, grids):
    """`grids` are solutions, by which a helper's proof is judged."""
    runs = {run.place: run for run in puzzle.runs}
    fresh = {
        c: {d} if d else set(range(1, 10)) for c, d in zip(puzzle.cells, puzzle.givens, strict=True)
    }
    states = {0: {c: set(ds) for c, ds in by_cell(puzzle, events[0]["candidates"]).items()}}
    strongest = pruned(puzzle, fresh, set(fresh))
    assert strongest is None or all(strongest[cell] <= states[0][cell] for cell in fresh)
    for event in events[1:]:
        if "parent" in event:
            states[event["id"]] = after_branch(puzzle, states[event["parent"]], event)
        marks = states[event["id"]]
        if event["event"] == "solution":
            assert kakuro_cp.verify(puzzle, event["grid"]).status == "valid"
            assert all(d in marks[cell] for cell, d in by_cell(puzzle, event["grid"]).items())
        elif event.get("cause") == "run":
            assert not can_fill(runs[tuple(event["run"].values())[:3]], marks)
        elif event.get("cause") == "flow":
            assert cannot_balance([runs[tuple(each.values())[:3]] for each in event["runs"]], marks)
        elif event.get("cause") == "helper":
            for grid in grids:
                assert any(d not in marks[cell] for cell, d in by_cell(puzzle, grid).items())


def after_branch(puzzle, before, event):
    cell = event["row"], event["col"]
    chosen = set(event.get("digits") or [event["digit"]])
    kept = before[cell] - chosen if event["event"] == "exclude" else chosen
    assert set() < kept < before[cell]
    strongest, marks = pruned(puzzle, before | {cell: kept}, {cell}), dict(before)
    for each in event["removed"]:
        other, digits = (each["row"], each["col"]), set(each["digits"])
        assert digits < marks[other]
        assert strongest is None or digits.isdisjoint(strongest[other])
        marks[other] = marks[other] - digits
    assert marks[cell] <= kept
    return marks


@pytest.mark.parametrize("smallest", [False, True])
def test_every_removal_and_failure_of_the_adaptive_search_is_justified(smallest):
    causes = Counter()
    cases = [puzzles.small(seed)[0] for seed in range(40)]
    for puzzle in cases + [puzzles.dense(5, seed) for seed in range(12)]:
        result, events = traced(puzzle, smallest=smallest)
        replay(puzzle, events, [])
        causes.update(event.get("cause") for event in events)
        assert sum("parent" in event for event in events) == result.stats.nodes
        assert sum(event["event"] == "try" for event in events) == result.stats.branches
        assert events[-1].get("grid") == (result.solution and list(map(list, result.solution)))
    assert causes["run"] > 5


def test_a_failure_of_the_flow_names_runs_that_cannot_balance():
    puzzle = puzzles.loose(9, 2, 0.2)
    _, events = traced(puzzle)
    assert any(event.get("cause") == "flow" for event in events)
    replay(puzzle, events, [])


def test_restarts_and_helpers_are_recorded(monkeypatch):
    monkeypatch.setattr("kakuro_cp.dfs.helpers.team.CONFLICTS_BEFORE_HELP", 0)
    monkeypatch.setattr("kakuro_cp.dfs.helpers.team.TURN", 5)
    kinds = Counter()
    for puzzle in [puzzles.dense(5, seed) for seed in range(12)]:
        _, events = traced(puzzle)
        grids = list(islice(kakuro_cp.solutions(puzzle, engine="dfs", search="reading"), 50))
        replay(puzzle, events, grids)
        kinds.update((event["event"], event.get("solvable")) for event in events)
    assert all(kinds[each] for each in [("restart", None), ("helper", True), ("helper", False)])


@pytest.mark.parametrize("name", ["dense/7x7-low-sums.txt", "dense/8x8-full.txt"])
def test_a_long_search_is_not_changed_by_being_watched(name):
    _, events = traced(kakuro_cp.load(INSTANCES / name))
    assert any(event["event"] == "restart" for event in events)


@pytest.mark.parametrize("search", SEARCHES[1:])
def test_a_classic_search_tries_exactly_the_digits_in_both_can_masks(search):
    for puzzle in (puzzles.small(seed)[0] for seed in range(30)):
        result, events = traced(puzzle, search=search)
        placed, tried = {0: {}}, Counter()
        for event in (each for each in events if "across" in each):
            cell, above = (event["row"], event["col"]), event.get("parent", event["id"])
            free = {each: set(range(1, 10)) for each in puzzle.cells} | placed[above]
            for run in (run for run in puzzle.runs if cell in run.cells):
                fitting = [d for d in range(1, 10) if can_fill(run, free | {cell: {d}})]
                assert event[run.direction] == fitting
            given = puzzle.givens[puzzle.cells.index(cell)]
            options = [d for d in event["across"] if d in event["down"] and given in (0, d)]
            if event["event"] == "try":
                assert event["digit"] == options[tried[above]]
                tried[above] += 1
                placed[event["id"]] = placed[above] | {cell: {event["digit"]}}
            else:
                assert not options
        assert tried.total() == result.stats.nodes
        assert sum(event["event"] == "fail" for event in events) == result.stats.conflicts


@pytest.mark.parametrize("search", SEARCHES)
def test_a_listener_can_stop_listening(search):
    puzzle, heard = kakuro_cp.load(INSTANCES / "dense/7x7-many-solutions.txt"), []
    puzzle = puzzle if search == "adaptive" else kakuro_cp.load(EXAMPLE)
    result = kakuro_cp.solve(
        puzzle, search=search, trace=lambda e: heard.append(e) or len(heard) < 3
    )
    assert len(heard) == 3
    assert counters(result) == counters(kakuro_cp.solve(puzzle, engine="dfs", search=search))


def test_the_file_and_the_log_say_the_same(tmp_path):
    result = cli.run("solve", EXAMPLE, "--trace", tmp_path / "a.jsonl", "--log")
    events = list(map(json.loads, (tmp_path / "a.jsonl").read_text().splitlines()))
    assert events == traced(kakuro_cp.load(EXAMPLE))[1]
    lines = [line for line in result.stderr.splitlines() if line.startswith("#")]
    assert len(lines) == len(events)
    assert "Try {digit} in r{row}c{col}.".format(**events[1]) in lines[1]


@pytest.mark.parametrize(
    ("more", "name", "cause"),
    [
        (["--engine", "cpsat"], "a.jsonl", "only the DFS can be traced"),
        ([EXAMPLE], "a.html", "name one puzzle"),
        ([], "a.txt", "end it in .jsonl, .html"),
        ([], "missing/a.html", "there is no folder"),
    ],
)
def test_a_trace_that_cannot_be_made_is_refused(tmp_path, more, name, cause):
    result = cli.run("solve", EXAMPLE, *more, "--trace", tmp_path / name)
    assert (result.exit_code, cause in result.stderr) == (2, True)
