"""A text is read as it was meant, or refused. `KAKURO_TYPED_CASES` asks for a longer run."""

import os
from collections import Counter

import pytest

import kakuro_cp
from kakuro_cp import InputError, parse
from kakuro_cp.formats.registry import WRITABLE
from tests.formats import typists
from tests.formats.texts import DIALECTS, PUZZLE, TEXTS, respelt
from tests.support import cli

CASES = int(os.environ.get("KAKURO_TYPED_CASES", 4800)) // (len(typists.DAMAGES) + 1)
SMALL = parse("\\,4\\,6\\\n\\3,,\n\\7,,")


def test_sound_texts_are_all_read():
    for seed in range(CASES):
        puzzle, text = typists.typed(seed)
        assert parse(text) == puzzle, text


@pytest.mark.parametrize("damage", typists.DAMAGES)
def test_damaged_texts_are_read_as_meant_or_refused(damage):
    outcomes = Counter()
    for seed in range(CASES):
        puzzle, text = typists.typed(seed, damage)
        outcomes[outcome := typists.outcome(puzzle, text)] += 1
        assert outcome != "misread", text
    print(damage, dict(outcomes))


@pytest.mark.parametrize("decoration", typists.DECORATIONS)
def test_decorated_texts_read_like_clean_ones(decoration):
    for seed in range(CASES):
        puzzle, text = typists.decorated(seed, decoration)
        assert typists.outcome(puzzle, text) == "read", text
        assert parse(text) == puzzle, text


@pytest.mark.parametrize(
    "text",
    [
        "NA 4/0 6/0\n0/3 0 0\n0/7 0 0",
        "ND,4:ND,6:ND\nND:3,,\nND:7,,",
        "N/A 4\\ 6\\\n\\3 . .\n\\7 . .",
        "#, 4/, 6/\n/3, , \n/7, , \n, , \n",
        "D\\A\n# 4\\ 6\\\n\\3 . .\n\\7 . .",
        "D\\A\n# 4/ 6/\n/3 . .\n/7 . .",
        "X | 4 \\  | 6 \\ \n \\ 3 | - | -\n \\ 7 | - | -",
        "[['X', '4\\\\', '6\\\\'],\n['\\\\3', '', ''],\n['\\\\7', '', ''],]",
        '[["#", "4/0", "6/0"], ["0/3", 0, 0], ["0/7", 0, 0]]',
    ],
)
def test_dialects_that_are_read(text):
    assert parse(text) == SMALL


def test_a_word_for_black_may_fill_most_of_a_row():
    assert parse(respelt(lambda d, a: f"{d or 0}/{a or 0}", "0", "NA")) == PUZZLE


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("# 4/ 6/\n/3 . .\n//7 . .", 3),
        ("# 4\\ 7\\ #\n\\3 . . 3\\\n\\8 . . .\n#\\3..", 4),
        ("# 4| 6|\n\\3 . .\n\\7 . .", 1),
        ("# 4/ 6/\n/3 . .\n/7 . .\n16\\", 4),
        ("NANA4/06/0\n0/3 0 0\n0/7 0 0", 1),
        ("[[0, [4, 0], 0], [[0, 3], '_', '_']]\nmore = {(0, 2): (6, 0)}", 2),
        ("*C4C6\n*,*,C6\nF3,?,?", 1),
    ],
)
def test_a_lost_row_is_an_error_at_its_line(text, line):
    with pytest.raises(InputError) as caught:
        parse(text)
    assert caught.value.line == line


def test_left_over_sums_need_a_whole_puzzle():
    text = "17\\23\n" + DIALECTS["hashes"]
    assert parse(text) == PUZZLE
    with pytest.raises(InputError, match="line 1: this line seems to hold part of the puzzle"):
        parse(text.replace("\\14", "\\15"))


def test_a_mistyped_clue_under_a_title_reaches_check():
    text = "Friday 3/4\n" + DIALECTS["slashes"].replace("0/14", "0/18")
    assert "r4c1 across: 18 could be 14" in cli.run("check", stdin=text).stdout


FOREIGN = {
    "code": "build = Bundle(\n    files=[('assets', 'assets')],\n)\n",
    "lists without clues": "shape = [[-1, -1], [-1, 0]]\nsums = {(0, 1): (4, 0), (1, 0): (0, 4)}",
    "packed numbers": "3 3\n-1 40 60\n3000 -2 -2\n7000 -2 -2",
    "a list of runs": "3 3\n0 1 1 2 14\n0 2 1 2 16\n1 0 0 2 13\n2 0 0 2 17",
    "a long table": "0 1 1 2 14\n" * 600,
    "clues in another spelling": "B 4~ 6~\n~3 W W\n~7 W W",
}


@pytest.mark.parametrize("name", FOREIGN)
def test_a_foreign_form_is_called_that(name):
    with pytest.raises(InputError, match="not a form that is read"):
        parse(FOREIGN[name])


def test_a_folder_run_passes_over_no_grid_of_clues(tmp_path):
    (tmp_path / "code.txt").write_text(FOREIGN["code"])
    (tmp_path / "diary.txt").write_text("3/4 bought milk\n12:00 lunch\n5/4 sold the cow\n")
    (tmp_path / "grid.txt").write_text(FOREIGN["clues in another spelling"])
    result = cli.run("solve", tmp_path)
    assert (result.exit_code, result.stderr.count("passed over")) == (2, 2)
    assert "error: " + str(tmp_path / "grid.txt") in result.stderr


@pytest.mark.parametrize("format", WRITABLE)
@pytest.mark.parametrize("squares", [["#"], ["##", "##"], ["##", "#."], ["###", "#..", "#.5"]])
def test_what_we_write_opens_even_without_clues(format, squares):
    marks = {"#": kakuro_cp.Black(), ".": 0, "5": 5 if format == "grid" else 0}
    puzzle = kakuro_cp.Puzzle([marks[mark] for mark in row] for row in squares)
    assert parse(kakuro_cp.convert(puzzle, format)) == puzzle


def test_other_grids_without_clues_are_no_puzzle():
    with pytest.raises(InputError, match="no puzzle found"):
        parse("\\ \\ \\\n\\ . .")
    assert len(parse("\\ \\ \\\n\\ . .", "grid").cells) == 2
    assert parse(TEXTS["lists"] + "print(solve(puzzle))") == PUZZLE


def test_the_shared_cases(shared):
    typed = shared / "cases/typed"
    for expected in typed.glob("*.expected.txt"):
        puzzle = kakuro_cp.load(str(expected).replace(".expected", ""))
        assert kakuro_cp.convert(puzzle) == expected.read_text()
    books = shared / "cases/workbooks"
    read = {kakuro_cp.load(books / f"{name}.xlsx") for name in ("hidden-draft", "notes-first")}
    assert read == {kakuro_cp.load(books / "long-other-sheet.xlsx")}
    for name in ("error-cell.xlsx", "clue-turned-date.xlsx", "sixty-full-sheets.ods"):
        with pytest.raises(InputError):
            kakuro_cp.load(books / name)
