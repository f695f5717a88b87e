"""A reader takes what is certain, and refuses what is not at its place."""

import random
import re
import warnings
import zipfile

import openpyxl
import pytest

import kakuro_cp
from tests.formats import typists
from tests.support import cli
from tests.support.paths import EXAMPLE

CSV = kakuro_cp.convert(kakuro_cp.load(EXAMPLE), "grid")
DOTS = "X,X,28\\,17\\,28\\,X\nX,22\\22,.,.,.,10\\\n\\34,.,.,.,.,.\n\\14,.,.,16\\13,.,.\n"
SMALL = kakuro_cp.parse("\\,4\\,6\\\n\\3,,\n\\7,,")
DOUBTED = {
    "a forgotten clue": (CSV.replace("\\34", ""), "line 3: this row is empty"),
    "the same with tabs": (CSV.replace("\\34", "").replace(",", "\t"), "line 3: this row is empty"),
    "an empty row in a sound grid": (
        CSV.replace("\n", "\n,,,,,\n", 1),
        "line 2: this row is empty",
    ),
    "the same in the last row": ("\\,4\\,6\\\n\\3,,\n,,\n", "line 3: this row is empty"),
    "the same in the last column": ("\\,4\\,\n\\3,,\n\\7,,\n", "r1c3: the last column is empty"),
    "empty beside dots": (DOTS + "\\22,.,.,.,.,\nX,\\16,.,.,,\n", "r5c6: an empty cell could be"),
    "a dash beside dots": (
        "# 4\\ 6\\ #\n\\3 . . -\n\\7 . . #",
        "r2c4: '-' could be black or white",
    ),
    "0 beside _ in lists": (
        "[['*',[4,0],[6,0],'*'],\n[[0,3],'_','_',0],[[0,7],'_','_',0]]",
        "r2c4: '0'",
    ),
    "no top row": (CSV.partition("\n")[2], "r1c3: .* the top row of clues seems to be missing"),
    "no left column": ("4\\ 6\\\n. .\n. .", "r2c1: .* the left column of clues seems to be"),
    "lists without a top row": ("[[[0,3],'_','_'],[[0,7],'_','_']]", "the top row of clues seems"),
    "# for white": ("0 4\\ 6\\\n\\3 # #\n\\7 # #", "r2c2: # was taken for black"),
    "x for white": ("# 4\\ 6\\\n\\3 x x\n\\7 x x", "r2c2: x was taken for black"),
}


@pytest.mark.parametrize("name", DOUBTED)
def test_a_doubt_is_an_error_at_its_place(name):
    text, words = DOUBTED[name]
    with pytest.raises(kakuro_cp.InputError, match=words):
        kakuro_cp.parse(text)


def test_even_spacing_margins_and_blank_lines_are_no_doubt(example):
    for text in (CSV.replace("\n", "\n,,,,,\n"), CSV + ",,,,,\n", CSV.replace("\n", "\n\n", 1)):
        assert kakuro_cp.parse(text) == example


def test_an_answer_may_mix_its_marks_for_an_empty_cell():
    assert kakuro_cp.parse_answer("# 4\\ 6\\\n\\3 1 0\n\\7 . .", SMALL)[1] == (None, 1, 0)


def test_a_format_with_a_size_needs_no_frame():
    assert len(kakuro_cp.parse("1 3\nXX\\03 ..... .....").cells) == 2


def workbook(path):
    book = openpyxl.Workbook()
    for row in CSV.splitlines():
        book.active.append(row.split(","))
    book.save(path)
    return path


def test_a_sheets_extensions_give_no_warning(example, tmp_path):
    extension = b'<extLst><ext uri="{CCE6A557-97BC-4b89-ADB6-D9C93CAAB3DF}"/></extLst></worksheet>'
    with (
        zipfile.ZipFile(workbook(tmp_path / "a.xlsx")) as plain,
        zipfile.ZipFile(path := tmp_path / "b.xlsx", "w") as extended,
    ):
        for name in plain.namelist():
            extended.writestr(name, plain.read(name).replace(b"</worksheet>", extension))
    with warnings.catch_warnings(action="error"):
        assert kakuro_cp.load(path) == example


@pytest.mark.parametrize(
    "text",
    [
        "[[0,(4,0),(6,0)],[(0,3),1,1],[(0,7),1,1]]",
        "X 4\\ 6\\\n\\3 1 1\n\\7 1 1",
        "[[[0,0],[4,0],[6,0]],[[0,3],_,_],[[0,7],_,_]].",
        "-1 4\\ 6\\\n\\3 0 0\n\\7 0 0",
        "a = [['*',[4,0],[6,0]],[[0,3],'_','_'],[[0,7],'_','_']]\nseen = [[0] * 3 for _ in a]",
        "# X 4\\ 6\\\n# \\3 . .\n# \\7 . .",
        "On Monday you wrote:\n> X 4\\ 6\\\n> \\3 . .\n> \\7 . .",
    ],
)
def test_other_marks_for_white_and_prefixes_are_read(text):
    assert kakuro_cp.parse(text) == SMALL


def test_a_black_first_column_is_no_prefix():
    assert kakuro_cp.parse("# 4\\ 6\\\n# . .\n# . .").cols == 3
    assert kakuro_cp.parse("# # 4\\ 6\\\n# \\3 . .\n# \\7 . .").cols == 4


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("X 4\\ 6\\\n\\3 . .\nSaturday paper\n\\7 . .", "line 3, .*not 'Saturday'"),
        ("[[0,(4,0),(6,0)],[(0,3),Open,Open],[(0,7),Open,Open]]", "not a form that is read"),
        ("17: 1 2 3\n4: 0 1\n16: 2 3\n", "not a form that is read"),
        ("problem(1,\n [[23, [2,2], [2,3]],\n  [30, [3,2], [3,3]] | Rest]).", "not a form that is"),
        ('[[{"down": 4, "right": null}, {"down": 6}]]', "JSON, but not a layout"),
        (b"\x89PNG\r\n\x1a\n\0\0", "type the puzzle, or click it into the editor"),
        (b"%PDF-1.4\n1 0 obj", "type the puzzle, or click it into the editor"),
    ],
)
def test_what_is_not_read_is_told_so(content, words):
    with pytest.raises(kakuro_cp.InputError, match=words):
        kakuro_cp.parse(content)


def test_the_shared_cases(shared, example):
    def load(name):
        return kakuro_cp.load(shared / "cases/assumed" / name)

    assert load("numbered-inside-frame.csv") == example
    for name in ("quoted.txt", "spaced-slash.csv", "md-one-dash.md", "md-centred.md"):
        assert load(name) == load("trailing-tab.txt") == SMALL
    assert load("lists-one-is-white.txt") == load("prolog-list.txt") == load("reference.txt")
    assert load("inner-black-by-fill.xlsx") == example
    for name, line in [("forgot-row-clue.csv", 3), ("inner-black-empty.csv", 5)]:
        with pytest.raises(kakuro_cp.InputError, match=f"line {line}"):
            load(name)


def test_the_doubtful_cases(shared):
    cases = shared / "cases/doubtful"
    reference = kakuro_cp.load(cases / "reference.txt")
    for name in ("one-cell-painted.xlsx", "all-painted.xlsx", "minus-one-is-black.txt"):
        assert kakuro_cp.load(cases / name) == reference
    for command, name, words in [
        ("solve", "typo-on-first-sheet.xlsx", "error: .* cell r2c3"),
        ("solve", "no-top-row.txt", "top row of clues seems to be missing"),
        ("solve", "no-left-column.txt", "left column of clues seems to be missing"),
        ("solve", "black-left-white-solvable.txt", "several solutions"),
        ("hint", "black-left-white-solvable.txt", "several solutions"),
        ("check", "black-left-white-solvable.txt", "^not unique.*r6c4 may be black"),
        ("check", "black-left-white.txt", "^no solution: r4c6 may be black"),
        ("solve", "clue-typed-black.txt", "no clue for r2c3 down"),
        ("hint", "entries.pzprv3", "^r2c6 is 9"),
        ("solve", "x-is-white.txt", "x was taken for black"),
        ("solve", "cell-objects.json", "not a form that is read"),
        ("solve", "lists-then-code.txt", "_ 1 2\n_ 3 4"),
        ("check", "repeat-in-unclued-run.txt", r"r2c1 across \(no clue"),
    ]:
        assert re.search(words, cli.run(command, cases / name).output), name
    assert kakuro_cp.verify(reference, (cases / "answer-matrix.json").read_text())


def test_a_clue_without_its_backslash_is_a_given_only_on_request():
    text = "# # # 5\\\n# 4 3\\2 .\n\\6 . . .\n\\4 . . #"
    with pytest.raises(kakuro_cp.InputError, match=r"r2c2: this 4 seems to be a clue.*--from grid"):
        kakuro_cp.parse(text)
    assert kakuro_cp.parse(text, "grid").givens[0] == 4


def test_no_real_given_is_taken_for_a_clue():
    for seed in range(300):
        puzzle, rng = typists.whole_puzzle(seed), random.Random(seed)
        solution = kakuro_cp.solve(puzzle, engine="dfs").solution
        run = rng.choice(puzzle.runs)
        row, col = run.cells[0]
        given = puzzle.with_clue(run, None).with_givens({(row, col): solution[row - 1][col - 1]})
        assert kakuro_cp.parse(kakuro_cp.convert(given, "grid")) == given


def test_stray_marks_beside_a_link_are_not_the_puzzle(example):
    assert kakuro_cp.parse(kakuro_cp.convert(example, "puzzlink") + "\\\n") == example
