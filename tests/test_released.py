"""What the manual promises to programs. A row goes only with a break in the changelog."""

import inspect
import shlex
import sys

import pytest
import typer

import kakuro_cp
from kakuro_cp.cli.app import build_app
from kakuro_cp.formats.registry import FORMATS
from tests.support import cli
from tests.support.paths import EXAMPLE, INSTANCES, SMALLEST

SEARCH = "engine='auto', encoding='tables', search='adaptive'"
SIGNATURES = {
    "Black": "down=None, across=None",
    "Puzzle": "squares",
    "build_model": "puzzle, encoding='tables'",
    "check": "puzzle, *, time_limit=30.0",
    "combos": "total, length, *, including=(), excluding=()",
    "compare": "puzzle, contenders=('cpsat:tables', 'dfs:adaptive'), *, repeat=3, unique=False, "
    "time_limit=10.0, workers=None, seed=0, seeds=1",
    "convert": "puzzle, to='contest', *, solution=None",
    "count": f"puzzle, *, limit=None, {SEARCH}, time_limit=None, seed=0",
    "export": "puzzle, to='text', *, encoding='tables', exclude=None, title=''",
    "generate": "rows=None, cols=None, *, difficulty='medium', seed=None, layout=None, "
    "time_limit=120.0, loose=False",
    "grade": "puzzle, *, time_limit=None",
    "hint": "puzzle, progress=None, *, all_steps=False, time_limit=None, nudge=False, at=None",
    "load": "source, format=None",
    "load_answer": "source, puzzle",
    "parse": "text, format=None, *, source=None",
    "parse_answer": "text, puzzle, *, source=None, pencil_marks=False",
    "propagate": "puzzle, strength='arc', *, time_limit=30.0",
    "render": "items, to='text', *, titles=(), answers=(), paper='a4', width=None, title='', "
    "per_page=1, labels=False, progress=None, on_page=None, margin=None",
    "solutions": f"puzzle, *, {SEARCH}, time_limit=None, seed=0",
    "solve": f"puzzle, *, {SEARCH}, smallest=False, cross_check=False, time_limit=None, "
    "workers=None, seed=0, params=None, log=None, cancel=None, trace=None",
    "tighten": "puzzle, digits=None, *, time_limit=30.0, seed=0",
    "verify": "puzzle, answer, *, time_limit=30.0, strict=False",
}
ERRORS = {
    "KakuroError": Exception,
    "OptionError": ValueError,
    **dict.fromkeys(("DependencyError", "InputError", "TimeLimitError", "VerificationError")),
}

CHOICE = "--engine=auto --encoding=tables --search=adaptive"
FLAGS = {
    "solve": f"sources --output -o {CHOICE} --cross-check --smallest --time-limit --workers "
    "--seed=0 --jobs -j --stats --log --trace --param --from --json",
    "compare": "sources --contenders --unique --repeat --time-limit=10.0 --workers --seed=0 "
    "--plot --csv --from --json --seeds=1 --program --by --table --stats --files --shrink",
    "propagate": "sources --strength --output -o --time-limit=30.0 --from --json",
    "export": "source --to --output -o --encoding=tables --from --exclude",
    "check": "sources --output -o --time-limit=30.0 --jobs -j --from --json",
    "count": f"source --limit --print {CHOICE} --time-limit --from --json",
    "verify": "source answer --strict --time-limit=30.0 --from --json",
    "convert": "source --to --output -o --solved --time-limit --from",
    "render": "sources --output -o --to --solved --answers --no-answers --paper=a4 --time-limit "
    "--from --title= --per-page=1 --sort --labels --progress --margin",
    "tighten": "source --to --output -o --seed=0 --time-limit=30.0 --from --json",
    "hint": "source --progress --at --all --nudge --output -o --time-limit=30.0 --from --json",
    "grade": "sources --time-limit=30.0 --jobs -j --from --json",
    "combos": "total length --with --without --json",
    "generate": "size --difficulty --seed --count=1 --layout --to --output -o --paper=a4 "
    "--time-limit=120.0 --jobs -j --loose --answers --no-answers "
    "--title= --per-page=1 --labels --margin --json",
}

SEVERAL = EXAMPLE.read_text()
UNIQUE = (INSTANCES / "givens.csv").read_text()
TYPO = SEVERAL.replace("XX\\14", "XX\\18")
TWO_TYPOS = "\\,18\\,6\\\n\\3,,\n\\19,,"
BAD_GIVEN = "\\,4\\,6\\\n\\3,2,\n\\7,,"
MISTAKE = SMALLEST.replace("5 8", "7 .")
CLASH = "_ _ _ _ _ _\n_ _ 6 8 . _\n_ . . . . .\n_ . . _ . .\n_ . . . . _\n_ _ . . _ _"
STATS = (
    "seconds build_seconds search_seconds nodes branches conflicts restarts variables constraints "
    "table_rows"
)
MEASUREMENT = "contender status unique stats seed cpu_seconds settings fault"
CLUE = "row,col,direction,clue"
# A command, its input, its exit status, and its JSON status and keys; `list.key` looks inside.
RUNS = [
    ("solve", SEVERAL, 0, "solved", f"engine grid reason {STATS}"),
    ("solve", TYPO, 1, "unsolvable", "grid reason"),
    ("solve", TYPO[:-9], 2, "error", "message line row col"),
    ("solve --time-limit 0", SEVERAL, 3, "unknown", "grid"),
    (
        "compare --contenders dfs",
        SEVERAL,
        0,
        "solved",
        f"contender unique {STATS} build_samples search_samples disagreement "
        "seed cpu_seconds rows cols cells settings fault setup.seeds "
        "setup.import_seconds,repeat,unique,time_limit,workers,seed "
        "setup.kakuro_cp,ortools,python,compiled,cpu,cores",
    ),
    ("compare --time-limit 0 --contenders dfs", SEVERAL, 3, "unknown", "contender"),
    ("propagate", SEVERAL, 0, "open", "strength candidates"),
    ("propagate", TYPO, 1, "unsolvable", "strength candidates"),
    ("verify EXAMPLE - --strict", "", 1, "invalid", "broken"),
    ("check", UNIQUE, 0, "unique", "grid reason complete"),
    ("check", SEVERAL, 1, "multiple", "ambiguous.row,col,digits givens.row,col,digit"),
    ("check", TYPO, 1, "unsolvable", f"conflict.{CLUE} repairs.{CLUE},should_be,unique"),
    ("check", TWO_TYPOS, 1, "unsolvable", f"drop.{CLUE}"),
    ("check", BAD_GIVEN, 1, "unsolvable", "conflict_givens.row,col,digit"),
    ("check", BAD_GIVEN, 1, "unsolvable", "wrong_givens.row,col,digit suspect_givens notes"),
    ("check", TWO_TYPOS, 1, "unsolvable", f"pairs.unique pairs.changes.{CLUE},should_be"),
    ("tighten", SEVERAL, 0, "unique", "grid grade score puzzle changes.row,col,digit,was"),
    ("tighten", TYPO, 1, "unsolvable", "grid grade changes"),
    ("tighten --time-limit 0", SEVERAL, 3, "unknown", "grid grade changes"),
    ("check --time-limit 0", UNIQUE, 3, "unknown", "complete"),
    ("count", SEVERAL, 0, "solved", "count exact"),
    ("count --limit 2", SEVERAL, 0, "solved", "count exact"),
    ("count", TYPO, 1, "unsolvable", "count exact"),
    ("count --time-limit 0", SEVERAL, 3, "unknown", "count exact"),
    ("verify EXAMPLE -", SMALLEST, 0, "valid", "empty broken wrong incompatible complete"),
    ("verify EXAMPLE -", MISTAKE, 1, "invalid", "wrong.row,col"),
    ("verify EXAMPLE -", CLASH, 1, "invalid", "incompatible.row,col"),
    ("verify EXAMPLE -", SMALLEST.replace("5", "."), 1, "incomplete", "empty"),
    ("verify EXAMPLE - --time-limit 0", SMALLEST.replace("5", "."), 3, "unknown", "complete"),
    (
        "hint",
        UNIQUE,
        0,
        "hint",
        "message wrong steps.row,col,digit,technique,text steps.eliminations.technique,text "
        f"steps.eliminations.removed.row,col,digits steps.runs.{CLUE}",
    ),
    ("hint --nudge", UNIQUE, 0, "hint", "steps.row,col,digit,technique,text,eliminations,runs"),
    ("hint --time-limit 0", UNIQUE, 3, "unknown", "message"),
    ("propagate --strength shave", UNIQUE, 0, "solved", "strength candidates"),
    ("propagate --time-limit 0", UNIQUE, 3, "unknown", "strength candidates"),
    ("verify EXAMPLE - --strict", SMALLEST, 0, "valid", "broken"),
    ("check", SEVERAL, 1, "multiple", "exactly_two"),
    ("hint --all", UNIQUE, 0, "solved", "steps"),
    ("hint --all", SEVERAL, 1, "stuck", "message"),
    ("hint EXAMPLE --progress -", MISTAKE, 1, "mistake", "wrong.row,col"),
    ("hint", TYPO, 1, "unsolvable", "message"),
    ("grade", UNIQUE, 0, "unique", "grade score techniques.naked-single reason"),
    ("grade", SEVERAL, 1, "multiple", "reason"),
    ("combos 3 2", "", 0, None, "sum length sets"),
    ("combos 18 2", "", 1, None, "sets"),
]


TYPES = (
    "Ambiguity Cell Change Check Comparison Count Elimination EngineAnswer Given Grade Grid Hint "
    "Measurement Model Pair Propagation Repair Result Run Stats Step Tightened Verdict"
)


def test_every_released_name_is_public():
    assert {*SIGNATURES, *ERRORS, *TYPES.split()} <= set(kakuro_cp.__all__)
    for name, base in ERRORS.items():
        assert {base or Exception, kakuro_cp.KakuroError} <= set(getattr(kakuro_cp, name).__mro__)


@pytest.mark.parametrize("name", SIGNATURES)
def test_arguments_keep_their_names_places_and_defaults(name):
    released = inspect.signature(eval(f"lambda {SIGNATURES[name]}: None")).parameters
    today = inspect.signature(getattr(kakuro_cp, name)).parameters
    positional = [key for key, each in released.items() if each.kind != each.KEYWORD_ONLY]
    assert list(today)[: len(positional)] == positional
    for key, each in today.items():
        if key in released:
            assert (each.kind, each.default) == (released[key].kind, released[key].default)
        else:
            assert each.default is not each.empty
    assert released.keys() <= today.keys()


def test_values_keep_their_attributes(example):
    (step,) = kakuro_cp.hint(kakuro_cp.parse(UNIQUE)).steps
    several, typo = kakuro_cp.check(example), kakuro_cp.check(kakuro_cp.parse(TYPO))
    for value, names in [
        (example, "rows cols cells givens runs with_clue with_givens"),
        (example.runs[0], "row col direction clue cells"),
        (kakuro_cp.solve(example), "status solution engine stats reason notes cross_check"),
        (kakuro_cp.count(example), "count exact engine"),
        (kakuro_cp.build_model(example), "model cells"),
        (kakuro_cp.InputError("bad"), "cause source line column cell excerpt advice"),
        (kakuro_cp.compare(example).measurements[0], MEASUREMENT),
        (step, "row col digit technique text eliminations runs"),
        (step.eliminations[0], "technique removed text"),
    ]:
        assert [name for name in names.split() if not hasattr(value, name)] == []
    assert several.ambiguous[0]._fields == ("row", "col", "digits")
    assert several.givens[0]._fields == ("row", "col", "digit")
    assert typo.repairs[0]._fields == (*CLUE.split(","), "should_be", "unique")
    assert typo.pairs[0]._fields == ("changes", "unique")
    assert typo.suggestions()[0] == (typo.repairs[0],)
    assert kakuro_cp.tighten(example).changes[0]._fields == ("row", "col", "digit", "was")


@pytest.mark.parametrize("command", FLAGS)
def test_flags_keep_their_names_and_defaults(command):
    today = {
        flag if each.default is None or each.default is False else f"{flag}={each.default}"
        for each in typer.main.get_command(build_app([])).commands[command].params
        for flag in (*each.opts, *each.secondary_opts)
    }
    assert set(FLAGS[command].split()) <= today


@pytest.mark.parametrize(("command", "stdin", "exit_status", "status", "keys"), RUNS)
def test_json_keys_and_exit_statuses(command, stdin, exit_status, status, keys):
    words = [EXAMPLE if word == "EXAMPLE" else word for word in command.split()]
    result = cli.run(*words, "--json", stdin=stdin)
    (record,) = cli.records(result)
    assert (result.exit_code, record.get("status")) == (exit_status, status)
    for path in ["source", *keys.split()]:
        *parents, leaves = path.split(".")
        inner = record
        for parent in parents:
            inner = inner[parent][0] if isinstance(inner[parent], list) else inner[parent]
        assert set(leaves.split(",")) <= inner.keys()


def test_csv_columns_keep_their_places():
    header = cli.run("compare", EXAMPLE, "--csv", "--contenders", "dfs").stdout.split("\n")[0]
    released = f"source contender status unique {STATS} build_samples search_samples disagreement"
    released += " seed cpu_seconds rows cols cells settings fault"
    assert header.startswith(released.replace(" ", ","))


# The values that a flag takes, each tried on the example.
VALUES = {
    "solve --engine": "auto cpsat dfs",
    "solve --encoding": "tables plain boolean",
    "solve --engine dfs --search": "adaptive reading shuffled",
    "solve --param": "preset=lean preset=default num_search_workers=1",
    "compare --repeat 1 --contenders": "all cpsat dfs cpsat:plain:preset=lean dfs:flow=false "
    "dfs:order=false dfs:restarts=false dfs:parts=false dfs:helpers=false dfs:sets=false "
    "dfs:patching=false dfs:adaptive:shaving=false",
    "propagate --strength": "bounds can-mask sets arc shave all",
    "export --to": "text pbtxt pb mzn xcsp3 cnf lp",
    "convert --to": "contest grid puzzlink pzprv3 puzzlekit pycsp3 dzn",
    "render --to": "text svg png pdf",
    "render --to pdf --paper": "a4 a5 letter",
    "render --to pdf --per-page": "1 2 4 6",
    "render --sort": "grade",
}
SUFFIXES = {
    "pbtxt": ".pb.txt .pbtxt .textproto .txtpb",
    "pb": ".pb",
    "mzn": ".mzn",
    "xcsp3": ".xml .xcsp3 .xcsp",
    "cnf": ".cnf .dimacs",
    "lp": ".lp",
}
READ_FORMATS = "contest grid puzzlink penpa pzprv3 puzzlekit pycsp3 dzn lists kak twogrid filled"


@pytest.mark.parametrize("command", VALUES)
def test_flags_keep_their_values(command):
    for value in VALUES[command].split():
        assert cli.run(*command.split(), value, EXAMPLE).exit_code == 0, value


def test_formats_keep_their_names():
    assert set(READ_FORMATS.split()) <= set(FORMATS)


@pytest.mark.parametrize("target", SUFFIXES)
def test_suffixes_keep_their_targets(target, tmp_path):
    expected = cli.run("export", EXAMPLE, "--to", target).stdout_bytes
    if target != "pb":
        expected = expected.replace(b"\r\n", b"\n")  # Windows ends printed lines so.
    for suffix in SUFFIXES[target].split():
        cli.run("export", EXAMPLE, "-o", path := tmp_path / f"model{suffix}")
        assert path.read_bytes() == expected


@pytest.mark.parametrize(
    ("code", "stdin", "exit_status", "status"),
    [
        (f"print({SMALLEST!r})", SEVERAL, 0, "solved"),
        ("print(-1)", TYPO, 0, "unsolvable"),
        ("print(1)", SEVERAL, 4, "wrong"),
        ("1/0", SEVERAL, 3, "crashed"),
        ("pass", UNIQUE, 0, "skipped"),
    ],
)
def test_a_program_keeps_its_rulings(code, stdin, exit_status, status):
    options = ["--program", shlex.join([sys.executable, "-c", code]), "--contenders", "dfs"]
    result = cli.run("compare", *options, "--repeat", 1, "--json", stdin=stdin)
    assert (result.exit_code, cli.records(result)[-1]["status"]) == (exit_status, status)
