import pytest

import kakuro_cp
from tests.support import cli
from tests.support.paths import EXAMPLE, IMPOSSIBLE, INSTANCES, SMALLEST, TEXT, UNIQUE


def test_version_says_whether_the_dfs_is_compiled():
    core = "compiled" if kakuro_cp.dfs.COMPILED else "interpreted"
    assert cli.run("--version").stdout == f"kakuro-cp {kakuro_cp.__version__} (DFS {core})\n"


@pytest.mark.parametrize(
    ("arguments", "stdin", "status", "message"),
    [
        (["solve"], IMPOSSIBLE, 1, "no solution: r4c1 across: 18"),
        (["solve"], IMPOSSIBLE, 1, "kakuro-cp check"),
        (["solve"], TEXT.replace("16\\13", "13\\16"), 1, "swapping down with across"),
        (["solve"], TEXT.replace("XX\\14", "XXXXX"), 0, "no clue for r4c1 across"),
        (["solve"], TEXT.replace("16\\13", "\x1b[2J"), 2, "line 5, cell r4c4"),
        (["solve"], "", 2, "empty"),
        (["solve", "missing.txt"], None, 2, "missing.txt: cannot be read"),
        (["solve", "--from", "dzn"], TEXT, 2, "expected a statement"),
        (["solve", "--time-limit", "0"], TEXT, 3, "no verdict"),
        (["solve", "--time-limit", "nan"], TEXT, 2, "0 seconds or more"),
        (["solve", "--engine", "gecode"], TEXT, 2, "auto, cpsat, dfs"),
        (["solve", "--param", "num_worker=1"], TEXT, 2, "did you mean num_workers"),
        (["solve", "--stats"], TEXT, 0, "27 variables"),
        (["solve", "--log"], TEXT, 0, "Starting CP-SAT"),
        (["convert", "--to", "penpa"], TEXT, 2, "puzzlink"),
        (["convert", "--to", "grid", "--solved"], IMPOSSIBLE, 1, "no solution"),
        (["solve", "-o", "answer.pdf"], TEXT, 2, "end its name in"),
        (["combos", "18", "2"], None, 1, "3 to 17"),
        (["count", INSTANCES], None, 2, "is a folder"),
    ],
)
def test_statuses_and_messages(arguments, stdin, status, message):
    result = cli.run(*arguments, stdin=stdin)
    assert result.exit_code == status
    assert message in result.stderr
    assert "\x1b" not in result.stderr
    assert bool(result.stdout) == (status == 0)


def test_verify_hint_grade_and_combos():
    assert cli.run("verify", EXAMPLE, "-", stdin=SMALLEST).stdout == "valid\n"
    partial = cli.run("verify", EXAMPLE, "-", stdin=SMALLEST.replace("5 8", "7 ."))
    assert partial.exit_code == 1
    assert "r2c3 = 7 cannot be part of any solution" in partial.stdout
    (hinted,) = cli.records(cli.run("hint", UNIQUE, "--json"))
    assert cli.run("hint", UNIQUE).stdout == hinted["steps"][0]["text"] + "\n"
    (graded,) = cli.records(cli.run("grade", UNIQUE, "--json"))
    assert (graded["grade"], int(graded["score"])) == ("easy", 1)
    assert "naked-single" in graded["techniques"]
    assert cli.run("grade", EXAMPLE).exit_code == 1
    assert cli.run("combos", 20, 3, "--with", 9, "--without", "3,4").stdout == "5+6+9\n"


@pytest.mark.parametrize(
    ("arguments", "note"),
    [
        ("solve --search reading --engine cpsat", "--search has no effect"),
        ("solve --engine dfs --encoding plain", "--encoding has no effect"),
        ("solve --engine dfs --workers 2", "--workers has no effect"),
        ("solve -o a.json", "gets JSON"),
        ("count --encoding plain", "--encoding has no effect"),
        ("compare --contenders dfs --workers 2", "--workers has no effect"),
        ("render --paper letter", "--paper has no effect"),
        ("convert --time-limit 1", "--time-limit has no effect"),
        ("convert --to dzn", "lets digits repeat"),
    ],
)
def test_an_option_without_effect_gets_a_note(arguments, note, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = cli.run(*arguments.split(), stdin=TEXT.replace("XX\\14", "XXXXX"))
    assert (result.exit_code, note in result.stderr) == (0, True)


def test_out_of_memory_is_no_verdict(monkeypatch):
    def exhausted(*_, **__):
        raise MemoryError

    monkeypatch.setattr("kakuro_cp.solving.engines.encode", exhausted)
    alone, auto = (cli.run("solve", EXAMPLE, "--engine", name) for name in ("cpsat", "auto"))
    assert (alone.exit_code, alone.stderr) == (3, f"error: {EXAMPLE}: out of memory\n")
    assert (auto.exit_code, "ran out of memory; the DFS" in auto.stderr) == (0, True)


def test_help_shows_the_main_commands_first_and_cuts_no_summary():
    shown = cli.run("--help").stdout
    main = shown.split("Main commands:\n")[1].split("\n\n")[0]
    assert [line.split()[0] for line in main.splitlines()] == ["solve", "compare", "export"]
    assert shown.count("...") == 1


def test_only_the_output_is_said_to_be_unwritable(monkeypatch):
    def refuse(*_, **__):
        raise OSError(24, "Too many open files")

    monkeypatch.setattr("kakuro_cp.cli.commands.solve.carry_out", refuse)
    result = cli.run("solve", EXAMPLE)
    assert (result.exit_code, result.stderr) == (2, "error: Too many open files\n")


def test_the_help_has_a_first_step():
    said = " ".join(cli.run("--help").stdout.split())
    assert all(words in said for words in ("kakuro-cp solve puzzle.txt", "CP-SAT is", "The DFS is"))
    assert "run: kakuro-cp solve puzzle.txt" in " ".join(cli.run("puzzle.txt").stderr.split())
    assert "# 3 4 1" in cli.run("tighten", "--help").stdout


@pytest.mark.parametrize(
    "option", ["--at r1c1", "--at b2", "--progress r1c2=5", "--progress r2c3=5,b"]
)
def test_a_cell_that_is_named_wrongly_is_told_how_cells_count(option):
    result = cli.run("hint", EXAMPLE, *option.split())
    assert (result.exit_code, "count the black frame" in result.stderr) == (2, True)


def test_repeated_lists_add_up():
    right, wrong = ["--progress", "r2c3=5"], ["--progress", "r3c2=1"]
    assert "r3c2" in cli.run("hint", EXAMPLE, *wrong, *right).stdout.partition("Mistake")[2]
    assert cli.run("render", EXAMPLE, *wrong, *right).stdout.count(" 1 ") == 1
    clash = cli.run("hint", EXAMPLE, *right, "--progress", "r2c3=6")
    assert (clash.exit_code, "an earlier --progress has 5" in clash.stderr) == (2, True)
    grades = ["--difficulty", "easy", "--difficulty", "hard"]
    made = cli.records(cli.run("generate", "7x7", *grades, "--seed", 1, "--json"))
    assert [each["grade"] for each in made] == ["easy", "hard"]
