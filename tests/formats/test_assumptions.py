"""What a reader assumes is said first, and only when the puzzle then fails."""

import warnings
import zipfile

import openpyxl
import pytest
from openpyxl.styles import PatternFill

import kakuro_cp
from tests.support import cli
from tests.support.paths import EXAMPLE

CSV = kakuro_cp.convert(kakuro_cp.load(EXAMPLE), "grid")
DOTS = "X,X,28\\,17\\,28\\,X\nX,22\\22,.,.,.,10\\\n\\34,.,.,.,.,.\n\\14,.,.,16\\13,.,.\n"
SMALL = kakuro_cp.parse("\\,4\\,6\\\n\\3,,\n\\7,,")
DOUBTED = {
    "a forgotten clue": (CSV.replace("\\34", ""), "line 3, inside the grid; that left 5 rows of 6"),
    "the same with tabs": (CSV.replace("\\34", "").replace(",", "\t"), "from line 3"),
    "the same in the last row": ("\\,4\\,6\\\n\\3,,\n,,\n", "the empty row in line 3"),
    "the same in the last column": ("\\,4\\,\n\\3,,\n\\7,,\n", "the empty last column"),
    "empty beside dots": (DOTS + "\\22,.,.,.,.,\nX,\\16,.,.,,\n", "r5c6, r6c5 and r6c6 (lines 5"),
    "0 beside _ in lists": ("[['*',[4,0],[6,0],'*'],\n[[0,3],'_','_',0],[[0,7],'_','_',0]]", "'0'"),
}


@pytest.mark.parametrize("command", ["solve", "check", "count", "hint", "grade"])
@pytest.mark.parametrize("name", DOUBTED)
def test_the_assumption_is_the_first_thing_said(name, command):
    text, words = DOUBTED[name]
    first = cli.run(command, stdin=text).output.splitlines()[0]
    assert "may be misread" in first
    assert words in first


@pytest.mark.parametrize(
    "command", ["solve", "check", "grade", "propagate", "convert --solved --to grid"]
)
def test_so_it_is_if_the_totals_agree_but_there_is_no_solution(command):
    text = "\\,4\\,16\\\n\\3,,\n,,\n\\17,,\n"
    assert kakuro_cp.parse(text).notes == ()
    assert (
        "no row was read from line 3" in cli.run(*command.split(), stdin=text).output.split("\n")[0]
    )


def test_nothing_is_said_of_a_sound_puzzle():
    result = cli.run("solve", stdin=CSV.replace("\n", "\n,,,,,\n", 1))
    assert (result.exit_code, result.stderr) == (0, "")


def workbook(path, painted=()):
    book = openpyxl.Workbook()
    for row in CSV.splitlines():
        book.active.append(row.split(","))
    for name in painted:
        book.active[name].value = None
        book.active[name].fill = PatternFill("solid", fgColor="202020")
    book.save(path)
    return path


def test_painted_cells_are_named(tmp_path):
    path = workbook(tmp_path / "a.xlsx", ["F5", "E6", "F6"])
    assert "F5, E6 and F6 counted as empty" in cli.run("solve", path).output.splitlines()[0]


def test_so_they_are_in_an_ods(tmp_path):
    def cell(text):
        return f"<table-cell><p>{text}</p></table-cell>" if text else "<table-cell/>"

    rows = ["".join(map(cell, row.split(","))) for row in CSV.splitlines()]
    rows[4] = rows[4].replace(cell("\\"), '<table-cell style-name="dark"/>')
    style = '<style name="dark"><table-cell-properties background-color="#000000"/></style>'
    table = "".join(f"<table-row>{row}</table-row>" for row in rows)
    with zipfile.ZipFile(path := tmp_path / "a.ods", "w") as archive:
        archive.writestr("content.xml", f"<book>{style}<table>{table}</table></book>")
    assert "F5 counted as empty" in kakuro_cp.load(path).assumptions[0]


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
        ("X 4\\ 6\\\n\\3 . .\n\\7 . .\n\nSaturday paper, 12 March", "start a comment with #"),
        ("[[0,(4,0),(6,0)],[(0,3),Open,Open],[(0,7),Open,Open]]", "not a form that is read"),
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
    for name in ("forgot-row-clue.csv", "inner-black-empty.csv", "inner-black-by-fill.xlsx"):
        said = cli.run("solve", shared / "cases/assumed" / name).output
        assert "may be misread" in said.splitlines()[0]
