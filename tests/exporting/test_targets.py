import bz2
import gzip
import lzma
import re
import shutil
import subprocess

import pytest
from ortools.sat.python import cp_model

import kakuro_cp
from kakuro_cp.cells import cell_name
from kakuro_cp.cpsat.encoding import ENCODINGS
from kakuro_cp.exporting.targets import TARGETS
from kakuro_cp.formats.contest import answer_text
from kakuro_cp.puzzle import grid_of
from tests.support import brute_force, cli, puzzles
from tests.support.consumers import CONSUMERS
from tests.support.paths import EXAMPLE, INSTANCES, SMALLEST

PUZZLES = {
    "example": EXAMPLE.read_text(),
    "givens and an unclued run": "\\,\\,12\\\n\\9,,\n\\,4,",
    "nine cells": "\\" + ",\\" * 9 + "\n\\45,1,2,3,4,5,6,,,",
    "left-out digits": "\\" + ",\\" * 5 + "\n\\25,1,5,9,,",
    "impossible clue": "\\,\\,\\\n\\18,,",
    "dense": "\\,15\\,15\\,15\\,15\\,16\\\n\\15,1,2,3,4,5\n\\15,2,3,4,5,1\n"
    "\\15,3,4,5,,\n\\15,,,,,\n\\16,,,,,",
    "unequal totals": "\\,4\\,6\\\n\\3,,\n\\8,,",
}
CASES = pytest.mark.parametrize("name", PUZZLES)


WAYS = [(to, e) for to in CONSUMERS for e in ENCODINGS if TARGETS[to].encoding in (None, e)]
# Starting a consumer takes seconds. Each gets every puzzle in its usual encoding, two in others.
USUAL_WAYS = [(to, TARGETS[to].encoding or "tables") for to in CONSUMERS]
TRIALS = [
    (name, *way)
    for name in PUZZLES
    for way in (WAYS if name in ("givens and an unclued run", "dense") else USUAL_WAYS)
]


def consumed(subject, to, folder, **options):
    """The grids that the target's real consumer finds, with any repeats."""
    path, content = (
        folder / f"model{TARGETS[to].suffixes[0]}",
        kakuro_cp.export(subject, to, **options),
    )
    path.write_bytes(content if to == "pb" else content.encode())
    puzzle = getattr(subject, "puzzle", subject)
    names = list(map(cell_name, puzzle.cells))
    return sorted(grid_of(puzzle, map(values.get, names)) for values in CONSUMERS[to](path))


@pytest.mark.parametrize(("name", "to", "encoding"), TRIALS)
def test_the_real_consumer_finds_exactly_the_solutions(name, to, encoding, tmp_path):
    puzzle = kakuro_cp.parse(PUZZLES[name])
    assert consumed(puzzle, to, tmp_path, encoding=encoding) == brute_force.solutions(puzzle)


@pytest.mark.parametrize("path", [EXAMPLE, INSTANCES / "givens.csv"], ids=["several", "unique"])
@pytest.mark.parametrize(("to", "encoding"), USUAL_WAYS)
def test_an_excluded_solution_is_the_only_one_lost(path, to, encoding, tmp_path):
    puzzle = kakuro_cp.load(path)
    *others, last = brute_force.solutions(puzzle)
    assert consumed(puzzle, to, tmp_path, encoding=encoding, exclude=last) == others


def test_only_a_solution_can_be_excluded():
    for answer, words in [
        (SMALLEST.replace("5 8", "8 5"), "not a solution: r1c3 down"),
        (SMALLEST.replace("5", "."), "cell r2c3"),
    ]:
        result = cli.run("export", EXAMPLE, "--exclude", "-", stdin=answer)
        assert (result.exit_code, words in result.stderr) == (2, True)


def test_suffixes_choose_the_target_and_other_model_formats_are_refused(tmp_path):
    for suffix, start in [(".cnf", "c Kakuro"), (".lp", "\\ Kakuro"), (".xml", "<instance")]:
        assert cli.run("export", EXAMPLE, "-o", path := tmp_path / f"m{suffix}").exit_code == 0
        assert path.read_text().startswith(start)
    for suffix, way in [(".fzn", "minizinc --compile"), (".mps", "export lp")]:
        result = cli.run("export", EXAMPLE, "-o", path := tmp_path / f"m{suffix}")
        assert (result.exit_code, way in result.stderr, path.exists()) == (2, True, False)


OPEN = "\\,\\,\\\n\\7,,\n\\6,,"


def extend(model, cells):
    a, b, c, d = cells.values()
    flag = model.new_bool_var("end; \n<x>")
    model.add(a < b).only_enforce_if(flag)
    model.add(a >= b).only_enforce_if(~flag)
    model.add_bool_or([flag, ~flag, False])
    model.add(c != 1).only_enforce_if(flag).with_name("no: ones\n-->")
    model.add(a + d != 7)
    model.add_linear_constraint(2 * a - d, -3, 9)
    model.add_all_different([b, c])
    model.add_forbidden_assignments([a, c], [(1, 4), (9, 9)])
    model.add_allowed_assignments(
        [a, c], [(x, y) for x in range(7) for y in range(6) if x * y != 6]
    )


def obeys(grid):
    (_, a, b), (_, c, d) = grid[1:]
    simple = a + d != 7 and -3 <= 2 * a - d <= 9 and b != c and (a, c) != (1, 4) and a * c != 6
    return simple and not (a < b and c == 1)


@pytest.mark.parametrize("to", CONSUMERS)
def test_added_constraints_are_exported(to, tmp_path):
    built = kakuro_cp.build_model(kakuro_cp.parse(OPEN), "boolean")
    extend(built.model, built.cells)
    expected = list(filter(obeys, brute_force.solutions(built.puzzle)))
    assert len(expected) > 3
    assert consumed(built, to, tmp_path) == expected
    assert "r2c2 + r3c3 != 7" in kakuro_cp.export(built)


@pytest.mark.parametrize("to", ["python", "mzn", "xcsp3", "cnf", "lp"])
def test_negated_literals_and_constant_constraints_are_exported(to, tmp_path):
    built = kakuro_cp.build_model(kakuro_cp.parse(OPEN), "boolean")
    model, flags = built.model, []
    for cell in built.cells.values():
        flags.append(is_high := model.new_bool_var("high"))
        model.add(cell >= 4).only_enforce_if(is_high)
        model.add(cell < 4).only_enforce_if(~is_high)
    a, b, c, d = flags
    model.add_at_most_one([~a, c, d])
    model.add_exactly_one([~a, ~b])
    model.add_bool_and([~d, a]).only_enforce_if(c)
    model.add(built.cells[2, 2] * 0 <= 1)
    model.add(built.cells[2, 2] * 0 >= 1).only_enforce_if([a, d])
    expected = sorted(kakuro_cp.solutions(built))
    assert 0 < len(expected) < len(brute_force.solutions(built.puzzle))
    assert consumed(built, to, tmp_path) == expected


@pytest.mark.parametrize(("to", "cause"), [("cnf", "the integer variable"), ("lp", "the gaps")])
def test_a_spare_integer_is_not_dropped_or_widened(example, to, cause):
    built = kakuro_cp.build_model(example, "boolean")
    built.model.new_int_var_from_domain(cp_model.Domain.from_values([2, 7]), "spare")
    with pytest.raises(kakuro_cp.OptionError, match=f"{to} cannot express {cause}.*spare"):
        kakuro_cp.export(built, to)


@pytest.mark.parametrize("to", ["python", "mzn", "xcsp3", "cnf", "lp"])
def test_a_target_refuses_by_name_what_it_cannot_express(example, to):
    built = kakuro_cp.build_model(example, "boolean")
    built.model.add_modulo_equality(0, built.cells[2, 3], 2).with_name("even")
    with pytest.raises(kakuro_cp.OptionError, match=rf"{to} cannot express .* 'even' \(int_mod\)"):
        kakuro_cp.export(built, to)
    assert "'even' (int_mod)" in kakuro_cp.export(built)
    built = kakuro_cp.build_model(example, "boolean")
    built.model.maximize(built.cells[2, 3])
    with pytest.raises(kakuro_cp.OptionError, match="cannot express the objective"):
        kakuro_cp.export(built, to)


def with_automaton_element_and_advice(built):
    model, (a, b, c, d) = built.model, built.cells.values()
    odd_total = [(state, digit, (state + digit) % 2) for state in (0, 1) for digit in range(1, 10)]
    model.add_automaton([a, c], 0, [1], odd_total)
    model.add_element(a - 1, [5, 5, 1, b, 1, d], model.new_int_var(2, 9, "chosen"))
    flag = model.new_bool_var("flag")
    model.add(c != 2).only_enforce_if(flag)
    model.add_assumption(flag)
    model.add_hint(a, 4)
    model.add_decision_strategy([d, ~flag], cp_model.CHOOSE_FIRST, cp_model.SELECT_MAX_VALUE)


def test_the_script_and_the_listing_carry_automata_elements_and_search_advice(tmp_path):
    built = kakuro_cp.build_model(kakuro_cp.parse(OPEN), "plain")
    with_automaton_element_and_advice(built)
    assert consumed(built, "python", tmp_path) == sorted(kakuro_cp.solutions(built)) != []
    exec(kakuro_cp.export(built, "python"), script := {"__name__": "exported"})
    for field in ("search_strategy", "assumptions"):
        made, original = (getattr(each.proto, field) for each in (script["model"], built))
        assert list(map(str, made)) == list(map(str, original))
    assert str(script["model"].proto.solution_hint) == str(built.proto.solution_hint)
    listing = " ".join(kakuro_cp.export(built).split())
    assert "automaton [r2c2, r3c2], 0, [1], [(0,1,1), " in listing
    assert "element r2c2 - 1, [5, 5, 1, r2c3, 1, r3c3], chosen" in listing
    assert "strategy [r3c3, ~flag], CHOOSE_FIRST, SELECT_MAX_VALUE hint r2c2, 4" in listing


@pytest.mark.parametrize("to", ["mzn", "xcsp3", "cnf", "lp"])
def test_search_advice_is_left_out_with_a_comment_but_assumptions_are_not(to, tmp_path):
    built = kakuro_cp.build_model(kakuro_cp.parse(OPEN), "boolean")
    model, cell = built.model, built.cells[2, 3]
    assert "left out" not in kakuro_cp.export(built, to)
    model.add_decision_strategy([cell], cp_model.CHOOSE_FIRST, cp_model.SELECT_RANDOM_HALF)
    model.add_hint(cell, 5)
    text = kakuro_cp.export(built, to)
    assert ("strategy is left out" in text, "hint is left out" in text) == (True, True)
    assert consumed(built, to, tmp_path) == brute_force.solutions(built.puzzle)
    model.add_assumption(model.new_bool_var("flag"))
    with pytest.raises(kakuro_cp.OptionError, match=f"{to} cannot express the assumptions"):
        kakuro_cp.export(built, to)


def test_minizinc_follows_a_search_strategy(example, tmp_path):
    built = kakuro_cp.build_model(example)
    cells = list(built.cells.values())
    built.model.add_decision_strategy(cells, cp_model.CHOOSE_FIRST, cp_model.SELECT_MAX_VALUE)
    (path := tmp_path / "model.mzn").write_text(kakuro_cp.export(built, "mzn"))
    found = [grid_of(example, values.values()) for values in CONSUMERS["mzn"](path)]
    assert found == brute_force.solutions(example)[::-1]


def test_clauses_are_refused_where_they_would_be_wrong_or_endless(example):
    with pytest.raises(kakuro_cp.OptionError, match="needs the boolean encoding, not tables"):
        kakuro_cp.export(kakuro_cp.build_model(example), "cnf")
    built = kakuro_cp.build_model(example, "boolean")
    built.model.add(built.model.new_int_var(0, 10**9, "big") >= built.cells[2, 3])
    with pytest.raises(kakuro_cp.OptionError, match=r"over the integer big"):
        kakuro_cp.export(built, "cnf")
    built = kakuro_cp.build_model(puzzles.loose(8, 0), "boolean")
    built.model.add(sum(3**n * cell for n, cell in enumerate(list(built.cells.values())[:14])) != 9)
    with pytest.raises(kakuro_cp.OptionError, match="too many clauses"):
        kakuro_cp.export(built, "cnf")


@CASES
@pytest.mark.parametrize("encoding", ENCODINGS)
def test_the_listing_describes_the_solved_model(name, encoding):
    puzzle = kakuro_cp.parse(PUZZLES[name])
    listing = kakuro_cp.export(puzzle, encoding=encoding)
    stats = kakuro_cp.solve(puzzle, engine="cpsat", encoding=encoding).stats
    assert f"variables      {stats.variables}," in listing
    assert f"constraints    {stats.constraints}:" in listing
    assert all(f"\n{run.name}: " in listing for run in puzzle.runs)
    assert max(map(len, listing.splitlines())) <= 80


def test_long_tables_are_abridged():
    listing = kakuro_cp.export(kakuro_cp.parse("\\,\\,\\,\\\n\\15,,,"))
    assert "48 rows" in listing
    assert "... and 40 more" in listing


@pytest.mark.parametrize("to", ["python", "mzn", "xcsp3", "cnf", "lp"])
def test_a_cell_may_be_narrowed_widened_and_renamed(to, tmp_path):
    built = kakuro_cp.build_model(kakuro_cp.parse(OPEN), "boolean")
    a, b, c, _ = built.cells.values()
    a.with_domain(cp_model.Domain.from_values([1, 4, 9])).with_name("top left")
    c.with_domain(cp_model.Domain(0, 20))
    built.model.add(b != c)
    expected = sorted(kakuro_cp.solutions(built))
    assert {grid[1][1] for grid in expected} == {1, 4}
    assert consumed(built, to, tmp_path) == expected


@pytest.mark.parametrize(("to", "encoding"), WAYS)
def test_excluding_a_grid_of_constants(to, encoding, tmp_path):
    puzzle = kakuro_cp.parse("\\,5\\\n\\4,\n\\1,")
    assert (
        consumed(puzzle, to, tmp_path, encoding=encoding, exclude=brute_force.solutions(puzzle))
        == []
    )


def test_exclude_can_be_repeated(example, tmp_path):
    grids, options = brute_force.solutions(example), []
    for number, grid in enumerate(grids[:2]):
        (path := tmp_path / str(number)).write_text(answer_text(grid))
        options += ["--exclude", path]
    cli.run("export", EXAMPLE, *options, "-o", path := tmp_path / "m.pbtxt")
    assert len(CONSUMERS["pbtxt"](path)) == len(grids) - 2


def test_an_invalid_model_and_a_repeated_variable_are_refused(example):
    built = kakuro_cp.build_model(example)
    built.model.add_allowed_assignments([built.cells[2, 3]] * 2, [(5, 6), (6, 6)])
    with pytest.raises(kakuro_cp.OptionError, match=r"xcsp3 cannot express .*\(table\)"):
        kakuro_cp.export(built, "xcsp3")
    built.model.new_int_var(5, 3, "empty")
    with pytest.raises(kakuro_cp.OptionError, match="CP-SAT refuses this model"):
        kakuro_cp.export(built, "mzn")


@pytest.mark.parametrize("to", CONSUMERS)
@pytest.mark.parametrize(
    "path", sorted((INSTANCES / "graded").glob("*expert*")), ids=lambda path: path.stem
)
def test_the_real_consumer_solves_the_expert_puzzles(path, to, tmp_path):
    puzzle = kakuro_cp.load(path)
    assert consumed(puzzle, to, tmp_path) == [kakuro_cp.solve(puzzle, engine="dfs").solution]


def test_glpk_reads_several_excluded_answers(example, tmp_path):
    if not shutil.which("glpsol"):
        pytest.skip("GLPK is not installed")
    grids = brute_force.solutions(example)
    (path := tmp_path / "m.lp").write_text(kakuro_cp.export(example, "lp", exclude=grids[:2]))
    assert subprocess.run(["glpsol", "--lp", path], capture_output=True).returncode == 0


@pytest.mark.parametrize(("suffix", "module"), [("gz", gzip), ("bz2", bz2), ("xz", lzma)])
def test_a_compressed_suffix_gets_the_compressed_model(example, suffix, module, tmp_path):
    cli.run("export", EXAMPLE, "-o", path := tmp_path / f"m.cnf.{suffix}")
    assert module.decompress(path.read_bytes()).decode() == kakuro_cp.export(example, "cnf")
    assert "end its name" in cli.run("export", EXAMPLE, "-o", tmp_path / "m.cnf.zst").stderr


def test_pb_needs_no_plain_temporary_path(example, tmp_path, monkeypatch):
    usual = kakuro_cp.export(example, "pb")
    (folder := tmp_path / "\u00e9").mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(folder))
    monkeypatch.setattr("ortools.sat.python.cp_model.CpModel.export_to_file", None)
    assert kakuro_cp.export(example, "pb") == usual


@pytest.mark.parametrize("clue", [1, 2, 18, 99])
def test_a_clue_without_a_digit_set_reaches_the_cnf_as_the_empty_clause(example, clue):
    short = next(run for run in example.runs if len(run.cells) == 2)
    grids = (example, example.with_clue(short, clue))
    assert ["\n0\n" in kakuro_cp.export(each, "cnf") for each in grids] == [False, True]


@pytest.mark.parametrize("to", ["cnf", "lp"])
def test_asking_for_tables_in_a_boolean_format_gets_a_note(to):
    asked, unasked = (
        cli.run("export", EXAMPLE, "--to", to, *more) for more in (["--encoding", "tables"], [])
    )
    assert ("the boolean encoding is written instead" in asked.stderr, unasked.stderr) == (True, "")


@pytest.mark.parametrize("target", [2, 3])
def test_xcsp3_gets_no_constraint_without_a_variable(target, tmp_path):
    built = kakuro_cp.build_model(kakuro_cp.parse(OPEN))
    built.model.add_min_equality(target, [built.cells[2, 2] + 1, 2, 7])
    elements = re.findall("<intension>(.*?)</intension>", kakuro_cp.export(built, "xcsp3"))
    assert all("r2c2" in each for each in elements)
    if target == 2:
        assert consumed(built, "xcsp3", tmp_path) == sorted(kakuro_cp.solutions(built)) != []
