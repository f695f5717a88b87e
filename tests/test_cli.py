import csv
import io
import shutil

import pytest

import kakuro_cp
from tests.support import cli
from tests.support.paths import EXAMPLE, INSTANCES, SMALLEST

TEXT = EXAMPLE.read_text()
IMPOSSIBLE = TEXT.replace("XX\\14", "XX\\18")
UNIQUE = INSTANCES / "graded" / "8x8-easy-seed1.txt"


@pytest.fixture
def folder(tmp_path):
    files = {
        "a.txt": TEXT,
        "a.out": SMALLEST,
        "b.txt": TEXT.replace("16\\13", "oops"),
        "c.txt": IMPOSSIBLE,
        "README.md": TEXT,
        "notes.txt": "Some notes.",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    return tmp_path


def test_solve_prints_the_solution_and_nothing_else(example):
    link = kakuro_cp.convert(example, "puzzlink").strip()
    for source in ([EXAMPLE], ["-"], [], [link]):
        result = cli.run("solve", *source, "--smallest", stdin=TEXT)
        assert (result.exit_code, result.stdout, result.stderr) == (0, SMALLEST, "")


def test_version_says_whether_the_dfs_is_compiled():
    core = "compiled" if kakuro_cp.dfs.COMPILED else "interpreted"
    assert cli.run("--version").stdout == f"kakuro-cp {kakuro_cp.__version__} (DFS {core})\n"


def test_the_environment_sets_the_default_engine():
    (record,) = cli.records(cli.run("solve", EXAMPLE, "--json", env={"KAKURO_CP_ENGINE": "dfs"}))
    assert (record["source"], record["status"], record["engine"]) == (str(EXAMPLE), "solved", "dfs")
    assert record["grid"][0] == [None] * 6
    assert record["seconds"] == record["build_seconds"] + record["search_seconds"]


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
        (["solve", "-o", "answer.pdf"], TEXT, 2, "plain text"),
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


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_batch_goes_on_past_bad_files_in_order(folder, jobs):
    result = cli.run("solve", folder, "--json", "--jobs", jobs)
    assert result.exit_code == 2
    assert [(record["source"][-5:], record["status"]) for record in cli.records(result)] == [
        ("a.txt", "solved"),
        ("b.txt", "error"),
        ("c.txt", "unsolvable"),
    ]
    assert "notes.txt: note: not a puzzle" in result.stderr


def test_an_output_file_is_whole_or_untouched_and_never_the_input(folder):
    target = folder / "a.out"
    target.write_text("old")
    assert cli.run("solve", folder / "c.txt", "-o", target).exit_code == 1
    assert target.read_text() == "old"
    assert cli.run("solve", EXAMPLE, "--smallest", "-o", target).stdout == ""
    assert target.read_text() == SMALLEST
    (folder / "link").symlink_to(folder / "a.txt")
    before = set(folder.iterdir())
    for command in ("solve", "convert", "export", "render"):
        for path in (folder / "a.txt", folder / "link", folder / "no" / "such.txt", folder):
            result = cli.run(command, folder / "a.txt", "-o", path)
            assert (result.exit_code, result.stderr[:19]) == (2, "error: cannot write")
    assert (folder / "a.txt").read_text() == TEXT
    assert set(folder.iterdir()) == before


@pytest.mark.parametrize(
    ("command", "suffix", "start"),
    [
        ("export", ".mzn", "% Kakuro"),
        ("export", ".pbtxt", "name:"),
        ("export", ".txt", "Kakuro 6x6"),
        ("convert", ".csv", "\\,\\,28\\"),
        ("convert", ".dzn", "h = 6"),
    ],
)
def test_the_suffix_picks_the_format(tmp_path, command, suffix, start):
    cli.run(command, EXAMPLE, "-o", tmp_path / f"out{suffix}")
    assert (tmp_path / f"out{suffix}").read_text().startswith(start)


def test_count():
    assert cli.run("count", EXAMPLE).stdout == "6\n"
    assert cli.run("count", EXAMPLE, "--limit", 4).stdout == "at least 4\n"
    *grids, total = cli.run("count", EXAMPLE, "--print").stdout.split("\n\n")
    assert (len(set(grids)), total) == (6, "6\n")
    late, none = cli.run("count", EXAMPLE, "--time-limit", 0), cli.run("count", stdin=IMPOSSIBLE)
    assert (late.exit_code, late.stdout, none.exit_code, none.stdout) == (
        3,
        "at least 0\n",
        1,
        "0\n",
    )


def test_check(folder):
    assert cli.run("check", UNIQUE).exit_code == 0
    assert "[56]" in cli.run("check", EXAMPLE).stdout
    assert "r4c1 across: 18 could be 14" in cli.run("check", folder / "c.txt").stdout
    assert cli.run("check", folder).stdout.endswith(
        "3 puzzles: 1 multiple, 1 error, 1 unsolvable\n"
    )
    several, _, none = cli.records(cli.run("check", folder, "--json"))
    assert several["ambiguous"][0] == {"row": 2, "col": 3, "digits": [5, 6]}
    clue = {"row": 4, "col": 1, "direction": "across", "clue": 18}
    assert (none["conflict"], none["complete"]) == ([clue], True)
    assert none["repairs"] == [clue | {"should_be": 14, "unique": False}]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("published/janko/0257.txt", "two solutions; 7 cells vary"),
        ("awkward/garus/mini-typo.txt", "two solutions"),
        ("awkward/upc-prop/no-sol.csv", "r9c6 across (8), the given r9c7 = 9"),
    ],
)
def test_check_on_known_faulty_puzzles(shared, name, expected):
    assert expected in cli.run("check", shared / "puzzles" / name).stdout


def test_a_given_is_blamed_only_if_removing_it_helps():
    puzzle = "\\,4\\,{}\\\n\\3,{},\n\\7,,"
    assert "these givens:\n  r2c2 = 2" in cli.run("check", stdin=puzzle.format(6, 2)).stdout
    assert "these givens" not in cli.run("check", stdin=puzzle.format(5, 2)).stdout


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


def test_compare_tables_fit_80_columns(tmp_path):
    one = cli.run("compare", EXAMPLE, "--contenders", "all", "--unique")
    assert one.stdout.count("multiple") == 6
    sources = [EXAMPLE, INSTANCES / "loose" / "30x30.txt"]
    options = [
        "--contenders",
        "cpsat,dfs:shuffled",
        "--time-limit",
        0.1,
        "--plot",
        tmp_path / "p.svg",
    ]
    many = cli.run("compare", *sources, *options)
    assert "> marks a time-out" in many.stdout
    assert "all (2 puzzles)" in many.stdout
    assert "Seed 0" in many.stdout
    assert max(map(len, (one.stdout + many.stdout).splitlines())) <= 80
    assert "cpsat:tables, seconds" in (tmp_path / "p.svg").read_text()


def test_compare_keeps_every_sample_and_keeps_names_text(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(EXAMPLE, "=1+1,a.txt")
    rows = list(csv.DictReader(io.StringIO(cli.run("compare", "=1+1,a.txt", "--csv").stdout)))
    assert [(row["source"], len(row["search_samples"].split())) for row in rows] == [
        ("'=1+1,a.txt", 3)
    ] * 2
    for record in cli.records(cli.run("compare", EXAMPLE, "--json", "--repeat", 5)):
        assert record["search_seconds"] == sorted(record["search_samples"])[2]
