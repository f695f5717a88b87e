"""The user's own encoding, as a function or a file."""

import shutil
import threading

import pytest
from ortools.sat.python.cp_model import CpModel

import kakuro_cp
from kakuro_cp.cpsat.encodings import boolean, plain, tables
from tests.support import brute_force, cli, puzzles
from tests.support.paths import EXAMPLE, INSTANCES, ROOT

EXAMPLES = sorted((ROOT / "docs/encodings").glob("*.py"))
START = """
def encode(model, puzzle):
    cells = {cell: model.new_int_var(1, 9, "") for cell in reversed(puzzle.cells)}
    for run in puzzle.runs:
        variables = [cells[cell] for cell in run.cells]
        model.add(sum(variables) == run.clue)
"""
UNSOUND = START + "        model.add(variables[0] == variables[-1]) if run.clue == 14 else 0\n"
SOUND = START + "        model.add_all_different(variables)\n"
LOSSY = SOUND + "        for each in variables: model.add(each != 9)\n"


@pytest.fixture
def written(tmp_path):
    def write(code, name="mine.py", ending="    return cells\n"):
        (tmp_path / name).write_text(code + ending)
        return tmp_path / name

    return write


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_the_examples_have_the_same_solutions_as_brute_force(path):
    for puzzle, expected in map(puzzles.small, range(60)):
        assert sorted(kakuro_cp.solutions(puzzle, encoding=path)) == expected
        assert (
            kakuro_cp.solve(puzzle, encoding=path, smallest=True).solution == [*expected, None][0]
        )


@pytest.mark.parametrize(("module", "to"), [(tables, "mzn"), (boolean, "lp")])
def test_a_copy_of_a_built_in_encoding_makes_the_same_model(example, module, to, tmp_path):
    copy = shutil.copy(module.__file__, tmp_path / "copy.py")
    name = module.__name__.rpartition(".")[2]
    ours, theirs = (kakuro_cp.export(example, to, encoding=each) for each in (name, copy))
    assert theirs == ours.replace(f"{name} encoding", "copy.py encoding")


def test_a_function_gets_an_empty_cpmodel_and_may_ignore_givens(example):
    def mine(model, puzzle):
        assert (type(model), len(model.proto.variables)) == (CpModel, 0)
        return plain.encode(model, puzzle.with_givens(dict.fromkeys(puzzle.cells, 0)))

    puzzle = example.with_givens({(2, 3): 5})
    assert kakuro_cp.count(puzzle, encoding=mine) == kakuro_cp.Count(
        len(brute_force.solutions(puzzle)), True, "cpsat"
    )
    raced = kakuro_cp.compare(puzzle, [mine, "cpsat", lambda *each: mine(*each)], repeat=1)
    assert [(each.contender, each.status) for each in raced.measurements] == [
        (f"cpsat:{name}", "solved") for name in ("mine", "tables", "<lambda>")
    ]


def test_equal_givens_may_share_a_constant():
    def constants(model, puzzle):
        return dict(zip(puzzle.cells, map(model.new_constant, puzzle.givens), strict=True))

    puzzle = kakuro_cp.parse("\\,3\\,3\\\n\\3,1,2\n\\3,2,1")
    assert kakuro_cp.solve(puzzle, encoding=constants).status == "solved"
    assert "var {1}: r3c3;" in kakuro_cp.export(puzzle, "mzn", encoding=constants)


def test_every_command_takes_a_file(written, tmp_path):
    option = ["--encoding", written(SOUND, "My Model.py")]
    (record,) = cli.records(cli.run("solve", EXAMPLE, *option, "--cross-check", "--json"))
    assert (record["engine"], record["cross_check"][0]["encoding"]) == ("cpsat", "My Model.py")
    counted = cli.run("count", EXAMPLE, *option)
    assert (counted.stdout, counted.stderr) == ("6\n", "")
    assert "r2c5 + r2c4 + r2c3 = 22" in cli.run("export", EXAMPLE, *option).stdout
    assert cli.run("export", EXAMPLE, *option, "-o", tmp_path / "a.html").exit_code == 0
    name = f"cpsat:{option[1]}:preset=default"
    (record,) = cli.records(cli.run("compare", EXAMPLE, "--contenders", name, "--json"))
    assert (record["contender"], record["settings"]["preset"]) == (name, "default")


def test_an_unsound_encoding_is_wrong_and_no_bug_of_ours(written, tmp_path):
    path = written(UNSOUND)
    for command in ("solve", "count"):
        result = cli.run(command, EXAMPLE, "--encoding", path)
        assert result.exit_code == 4
        assert "the encoding mine.py is wrong" in result.stderr
        assert "is repeated" in result.stderr
    result = cli.run("compare", EXAMPLE, "--contenders", f"cpsat:{path},dfs", "--json")
    assert (result.exit_code, cli.records(result)[0]["status"]) == (4, "wrong")
    assert cli.run("export", EXAMPLE, "--encoding", path, "-o", tmp_path / "a.html").exit_code == 0


def test_lost_solutions_are_a_disagreement(written):
    path = written(LOSSY)
    checked = cli.run("solve", EXAMPLE, "--encoding", path, "--cross-check")
    assert (checked.exit_code, "mine.py says unsolvable" in checked.stderr) == (4, True)
    raced = cli.run("compare", EXAMPLE, "--contenders", f"cpsat:{path}")
    assert (raced.exit_code, "your encoding forbids" in raced.stderr) == (4, True)


@pytest.mark.parametrize("code", [START, LOSSY], ids=["unsound", "lossy"])
def test_either_failure_shrinks(written, code, tmp_path):
    name, small = f"cpsat:{written(code)}", tmp_path / "small.csv"
    large = INSTANCES / "graded/8x8-easy-seed1.txt"
    assert cli.run("compare", large, "--contenders", name, "--shrink", small).exit_code == 4
    assert len(kakuro_cp.load(small, "grid").cells) <= 4
    assert kakuro_cp.compare(kakuro_cp.load(small), [name]).disagreement


@pytest.mark.parametrize(
    ("code", "ending", "words"),
    [
        (
            SOUND,
            "    return 1 / 0\n",
            "mine.py, line 8: ZeroDivisionError: division by zero, in: ret",
        ),
        (SOUND, "    model.add('x')\n", "mine.py, line 8: TypeError"),
        (SOUND, "    return (\n", "mine.py, line 8: SyntaxError"),
        ("import sys\nsys.exit(1)", "", "mine.py, line 2: SystemExit"),
        ("encode = 3", "", "has no function encode(model, puzzle)"),
        ("def encode(model): pass", "", "the encoding mine.py: TypeError"),
        (SOUND, "", "but it returned NoneType"),
        (SOUND, "    return {}", "but (2, 3) is missing"),
        (SOUND, "    return {c: x + 1 for c, x in cells.items()}", "but (2, 3) has a"),
        (SOUND.replace("cells =", "model = type(model)(); cells ="), "    return cells", "another"),
    ],
)
def test_a_fault_in_the_file_is_named(written, code, ending, words):
    result = cli.run("solve", EXAMPLE, "--encoding", written(code, ending=ending))
    assert (result.exit_code, words in result.stderr) == (2, True), result.stderr


def test_what_is_no_encoding_is_refused(example):
    assert "cannot read the encoding" in cli.run("count", EXAMPLE, "--encoding", "none.py").stderr
    for contender in (kakuro_cp.build_model(example), 3):
        with pytest.raises(kakuro_cp.OptionError, match="contender"):
            kakuro_cp.compare(example, [contender])


def test_an_edited_file_is_read_again(example, written):
    assert kakuro_cp.solve(example, encoding=written(SOUND)).status == "solved"
    with pytest.raises(kakuro_cp.VerificationError, match="your encoding forbids"):
        kakuro_cp.solve(example, encoding=written(LOSSY))


def test_the_time_limit_stops_an_endless_encoding(example):
    def endless(model, puzzle):
        while True:
            model.new_bool_var("")

    assert kakuro_cp.solve(example, encoding=endless, time_limit=0.05).status == "unknown"


@pytest.mark.parametrize("method", ["NewBoolVar", "Add", "AddAllDifferent"])
def test_the_time_limit_stops_an_encoding_with_the_old_names(example, method):
    cancel, calls = threading.Event(), []

    def encode(model, puzzle):
        cancel.set()
        getattr(model, method)({"NewBoolVar": "", "Add": True, "AddAllDifferent": []}[method])
        calls.append(method)

    assert (kakuro_cp.solve(example, encoding=encode, cancel=cancel).status, calls) == (
        "unknown",
        [],
    )
