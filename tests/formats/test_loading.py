import re
from urllib.parse import quote

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import kakuro_cp
from kakuro_cp import InputError, convert, parse
from kakuro_cp.cli.console import error_message
from tests.formats.texts import CONTEST, CSV, DIALECTS, PUZZLE, TEXTS, dialect, respelt
from tests.support.paths import EXAMPLE, SMALLEST
from tests.support.penpa import penpa_link, penpa_text

TYPINGS = {
    "in colour": CONTEST.replace("XXXXX", "\x1b[1;32mXXXXX\x1b[0m"),
    "lower case": CONTEST.lower(),
    "no size": CONTEST.split("\n", 1)[1],
    "size on two lines": CONTEST.replace("6 6", "6\n6"),
    "one line": CONTEST.replace("\n", " "),
    "one cell a line": CONTEST.replace(" ", "\n"),
    "contest with semicolons": CONTEST.replace(" ", ";"),
    "contest from a spreadsheet": CONTEST.replace("6 6", "6,6,,,,").replace(" ", ","),
    "autocorrected dots": CONTEST.replace(".....", "\u2026.."),
    **DIALECTS,
    "contest with slashes": CONTEST.replace("\\", "/"),
    "markdown": DIALECTS["bars"].replace("\n", "\n|:-:|---|---|---|---|--:|\n", 1),
    "a commented-out row": DIALECTS["hashes"].replace(
        "\n", "\n// \\3 . . . . .\n% \\3 . . . . .\n", 1
    ),
    "a date above colons": "Time 12:30\n12/25\n" + DIALECTS["colons"],
    "tuples": respelt(lambda d, a: f"({d or 0}, {a or 0})", "0", "(0, 0)", ", ", "[{}],").join(
        "[]"
    ),
    "json lists": TEXTS["lists"].replace("'", '"').replace("puzzle = ", ""),
    "duplicated link": "pzv.jp/p.html?type=editor&" + quote(TEXTS["pzprv3"].replace("\n", "/"), ""),
    "dzn with a last bar": TEXTS["dzn"].replace("\n|]", " | |]"),
    "dzn with array2d": re.sub(
        r"\[\|([^;]*)\|\]", lambda m: f"array2d(R, C, [{m[1].replace('|', ',')}])", TEXTS["dzn"]
    ),
    "semicolons": CSV.replace(",", ";"),
    "quoted": dialect('","', "", "\\", start='"', end='"'),
    "spreadsheet margins": ",,,,,,,,\nTitle,,,,,,,,\n"
    + dialect(",", "", "\\", "", ",,", ",")
    + ",,,,,,,,",
    "empty corner": CSV[1:],
    "empty means black": dialect(",", "0", ""),
    "hakank": "# a comment\n" + dialect(",", "0", "x"),
    "tabs with sizes": "6\n6\n" + dialect("\t", "", "\\", end="\t"),
    "dots for black": dialect("|", "     ", ".....", "_", end="\n-----+-----"),
    "dash for black": dialect(" ", "0", "-"),
    "spaced clues": CSV.replace("22\\22", "22 \\ 22"),
    "pzprv3 on one line": TEXTS["pzprv3"].replace("\n", "/"),
    "pzprv3 link": "https://puzz.link/p?" + TEXTS["pzprv3"].replace("\n", "/").replace(" ", "%20"),
    "old link": TEXTS["puzzlink"]
    .replace("-", "0")
    .replace("p?kakuro", "p.html?type=a&kakuro_edit"),
    "solve link": TEXTS["penpa"].replace("m=edit", "m=solve") + "&a=abc",
    "control characters": TEXTS["pzprv3"].replace("\n", "\x1d\n"),
    "row numbers": ",0,1,2,3,4,5\n" + "".join(f"{n},{row}\n" for n, row in enumerate(CSV.split())),
    "hashes for halves": dialect(",", "", "#\\#", "#"),
    "a word for black": dialect(",", "", "black"),
    "slashes in the title": "Puzzle 3/10 - 12/25,,,,,\n" + CSV,
    "an ornament": "Title\n* * *\n" + CSV,
    "a comment that shows a clue": "# a clue is 17\\23\n" + CSV,
    "a link in a sentence": f"Try {TEXTS['puzzlink'].strip()}.",
    "a markdown link": "**[{0}]({0})**".format(TEXTS["puzzlink"].strip()),
    "json floats": TEXTS["pycsp3"].replace("22", "22.0"),
    "dzn comments": "% w = 9;\n" + TEXTS["dzn"].replace("|\n", "| % row\n"),
}


@pytest.mark.parametrize("typing", TYPINGS)
def test_files_as_they_are_typed(typing):
    assert parse(TYPINGS[typing]) == PUZZLE


def test_unpadded_clues_givens_and_variants():
    assert parse("2 2\nXXXXX 3\\X\n\\3 .....") == parse("2 2\nXXXXX 03\\XX\nXX\\03 .....")
    with_given = PUZZLE.with_givens({(2, 3): 5})
    assert parse(penpa_link(penpa_text(with_given))) == with_given
    assert "variant" in parse(TEXTS["puzzlink"].replace("kakuro/", "kakuro/v:/")).notes[0]


WIDE = convert(kakuro_cp.Puzzle(PUZZLE.squares[:-1]))
MISTAKES = {
    "wrong token": (CONTEST.replace("16\\13", "16-13"), 5, (4, 4), "not '16-13'"),
    "one slash in a grid": (CSV.replace("16\\", "16/"), 4, (4, 4), "like the other clues"),
    "short file": (CONTEST.rsplit("\n", 2)[0], 6, (6, 1), "ends after 5 of its 6 rows"),
    "short row": (CONTEST.replace("XX\\14 .....", "XX\\14"), 5, (4, 6), "row 4 has 5 cells"),
    "wrong width": (CONTEST.replace("6 6", "6 7"), 1, None, "6 rows of 6"),
    "wrong height": (CONTEST.replace("6 6", "5 6"), 7, None, "the grid has 6"),
    "columns then rows": (WIDE.replace("5 6", "6 5"), 1, None, "rows then columns"),
    "only a size": ("6 6\n", 1, None, "no puzzle found"),
    "huge size": (CONTEST.replace("6 6", "6000000 6"), 1, None, "limit of 500x500"),
    "long run": ("1 11\nXX\\45" + " ....." * 10, 2, (1, 1), "10 cells"),
    "clue without cells": (CONTEST.replace("XX\\14", "03\\14"), 5, (4, 1), "no white cells below"),
    "across first, with a slip": (
        DIALECTS["across first"].replace("14\\", "14\\3"),
        4,
        (4, 1),
        "below",
    ),
    "joined dots": (DIALECTS["hashes"].replace("4 . . 1", "4 .. 1"), 4, (4, 2), "one cell"),
    "bare sums": ("# 16 7\n9 . .\n14 . .", 1, (1, 2), "a sum needs its backslash"),
    "digits alone": (SMALLEST, 1, None, "--from filled"),
    "two whites": (DIALECTS["letters"].replace("14 W", "14 Q"), 4, (4, 2), "not 'Q'"),
    "other json": ('{"clues": [[1, 0, 9]]}', 1, None, "JSON, but not a layout"),
    "list cell": (TEXTS["lists"].replace("[16, 13]", "[16, 'x']"), 5, (4, 4), "or a pair"),
    "list syntax": (TEXTS["lists"].replace("[16, 13],", "[16, 13]"), 5, None, "and a comma"),
    "short list": (TEXTS["lists"].replace("[16, 13], ", ""), 5, None, "row 4 has 5 cells"),
    "kak cell": (TEXTS["kak"].replace("C16F13", "C16C13"), 5, (4, 4), "like C16F9"),
    "grids that disagree": (TEXTS["twogrid"].replace("14,0", "14,#"), 14, (4, 2), "one grid"),
    "two grids' size": (TEXTS["twogrid"].replace("rows=6", "rows=7"), 1, None, "have 6 rows"),
    "hdu": ("2 2\nXXXXXXX 003\\XXX\nXXX\\003 .......", 2, (1, 1), "HDU 3338"),
    "given in contest": (CONTEST.replace("XX\\14 .....", "XX\\14 6"), 5, (4, 2), "no givens"),
    "second puzzle": (CONTEST + CONTEST, 8, None, "second puzzle"),
    "answer after": (CONTEST + SMALLEST, 8, None, "an answer"),
    "second grid": (CSV + "\n" + CSV, 8, None, "second puzzle"),
    "answer after a grid": (dialect(" ", "_", "\\") + SMALLEST, 7, None, "an answer"),
    "sizeless twice": (CONTEST[4:] + "\n" + CONTEST[4:], 8, None, "second puzzle"),
    "frame without backslashes": ("x 4 7 x\n\\3 . . x\n\\8 . . .", 1, (1, 2), "digit in the frame"),
    "typo after a hash": ("# 4\\ 7\\\n\\3 . .\n# . o", 3, (3, 3), "not 'o'"),
    "typo in a hash frame": ("# 4\\ l7\\\n\\3 . .\n# . .", 1, (1, 3), "not 'l7"),
    "note beside the grid": (
        CSV.replace("\n", ",\n").replace(",\n", ",easy\n", 1),
        1,
        (1, 7),
        "easy",
    ),
    "ragged grid": (CSV.replace("\\14,", "\\14"), 4, (4, 6), "row 4 has 5 cells"),
    "letter in a clue": (CSV.replace("10\\", "1O\\"), 2, (2, 6), r"not '1O\\'"),
    "ambiguous frame": (CSV.replace("\\,\\,", ",,", 1), 1, (1, 2), "top row of clues seems"),
    "short link": (TEXTS["puzzlink"][:-3], 1, (4, 1), "ends too soon"),
    "long link": (TEXTS["puzzlink"].strip() + "aa", 1, None, "goes on"),
    "two links": (TEXTS["puzzlink"].strip() + " or ?kakuro/1/1/k11", 1, None, "second puzzle"),
    "other genre": ("https://puzz.link/p?nurikabe/5/5/g", 1, None, "nurikabe"),
    "cut penpa": (TEXTS["penpa"][:-20], 1, None, "was all of it copied"),
    "pzprv3 cell": (TEXTS["pzprv3"].replace("13,16", "13;16"), 8, (4, 4), "ACROSS,DOWN"),
    "json cell": (TEXTS["pycsp3"].replace('"x": 13', '"x": "13"'), 8, (4, 4), "whole numbers"),
    "json syntax": (TEXTS["pycsp3"].replace('"nCols":', '"nCols"'), 3, None, "not valid JSON"),
    "dzn length": (
        TEXTS["dzn"].replace("2, 2, 3, 22 |\n  3", "2, 2, 4, 22 |\n  3"),
        13,
        (2, 2),
        "has 3",
    ),
    "dzn clue in a white cell": (
        TEXTS["dzn"].replace("4, 1, 2, 14", "4, 2, 2, 14"),
        15,
        (4, 2),
        "not in a black cell",
    ),
    "dzn clue twice": (
        TEXTS["dzn"].replace("4, 1, 2, 14", "3, 1, 5, 33"),
        15,
        (3, 1),
        "already has a clue",
    ),
    "second dzn": (TEXTS["dzn"] * 2, 29, None, "second puzzle"),
    "second list": (TEXTS["lists"] * 2, 9, None, "second puzzle"),
    "row after a list": (TEXTS["lists"] + "['*', '*']", 9, None, "nothing after the last bracket"),
    "second pzprv3": (TEXTS["pzprv3"] * 2, 16, None, "second puzzle"),
    "short pzprv3": (TEXTS["pzprv3"].partition("22 . .")[0], 6, None, "the file ends here"),
    "second two grids": (TEXTS["twogrid"] * 2, 19, None, "second puzzle"),
    "two grids of two sizes": (TEXTS["twogrid"].removesuffix("#,#,0,0,#,#\n"), 11, None, "5x6"),
    "json rows": (TEXTS["pycsp3"].replace('"nRows": 6', '"nRows": 7'), 4, None, "has 6 rows"),
    "json sum": (TEXTS["pycsp3"].replace('"x": 13', '"x": -2'), 8, (4, 4), "expected sums"),
    "long run in a link": ("https://puzz.link/p?kakuro/10/1/t1111111111j", 1, (2, 1), "10 cells"),
}


@pytest.mark.parametrize("mistake", MISTAKES)
def test_mistakes_name_the_place_and_the_cause(mistake):
    text, line, cell, cause = MISTAKES[mistake]
    with pytest.raises(InputError, match=cause) as caught:
        parse(text, source="in.txt")
    assert (caught.value.source, caught.value.line, caught.value.cell) == ("in.txt", line, cell)


def test_what_is_legal_but_suspicious_is_noted():
    assert "row 7 is all black" in parse(CSV + CSV).notes[0]
    assert "the size says 7 by 6" in parse("7 6\n" + CSV).notes[0]
    assert parse("5 5\n" + CSV).notes == ()


def test_a_hash_and_empty_cells_are_a_row_and_not_a_comment():
    assert parse("#,4\\,6\\\n#,,\n\\7,,").rows == 3


def test_the_excerpt_points_at_the_cell():
    with pytest.raises(InputError) as caught:
        parse(MISTAKES["wrong token"][0])
    shown, caret = caught.value.excerpt.split("\n")
    assert shown[caret.index("^") :].startswith("16-13")


@pytest.mark.parametrize("name", [*TEXTS, "filled", "penpa payload", "answer"])
@settings(max_examples=300)
@given(data=st.data())
def test_damaged_input_raises_only_the_packages_error(name, data):
    text = TEXTS.get(name) or (SMALLEST if name in ("answer", "filled") else penpa_text(PUZZLE))
    junk = st.text(' \t\n\\/,;|"#.-_0159xXz[]{}:=\u00b2\u0663', max_size=4)
    for _ in range(data.draw(st.integers(1, 3))):
        start = data.draw(st.integers(0, len(text)))
        text = text[:start] + data.draw(junk) + text[start + data.draw(st.integers(0, 12)) :]
    try:
        if name == "answer":
            read = kakuro_cp.parse_answer(text, PUZZLE)
            assert len(read) == PUZZLE.rows
        else:
            forced = data.draw(st.sampled_from([None, name.split()[0]]))
            read = parse(penpa_link(text) if name == "penpa payload" else text, forced)
            assert kakuro_cp.Puzzle(read.squares) == read
    except InputError as error:
        problem = error
    else:
        return
    assert problem.cause in error_message(problem)


def test_real_samples_convert_to_their_expected_text(shared):
    expectations = sorted(shared.glob("samples/*/*.expected.txt"))
    assert len(expectations) > 45
    for expected in expectations:
        stem = expected.name.removesuffix(".expected.txt")
        others = (".expected.txt", ".givens", ".solution")
        (path,) = [p for p in expected.parent.glob(f"{stem}.*") if not p.name.endswith(others)]
        puzzle = kakuro_cp.load(path)
        assert convert(puzzle.with_givens(dict.fromkeys(puzzle.cells, 0))) == expected.read_text()
        givens = path.with_suffix(".givens")
        tokens = givens.read_text().split() if givens.exists() else ["."] * len(puzzle.cells)
        assert list(puzzle.givens) == [int(t.replace(".", "0")) for t in tokens if t != "_"]


def test_an_order_that_the_frame_settles_is_noted():
    assert "across sum first" in parse(DIALECTS["across first"]).notes[0]
    assert parse(DIALECTS["slashes"]).notes == ()


def test_a_refusal_shows_a_grid_that_is_read():
    with pytest.raises(InputError, match="not a form that is read") as caught:
        parse(respelt("s({}/{})".format, "w()", "b()"))
    assert kakuro_cp.count(parse(caught.value.advice.split("\n", 1)[1])).count == 1
    assert caught.value.advice in error_message(caught.value)


def test_penpa_shades_and_variants():
    drawn = penpa_text(PUZZLE)
    shaded = drawn.replace('"22": [1, "kakuro", 2], ', "").replace(
        "zN:", 'zS: {"22": 4, "34": 3}, zN:'
    )
    assert shaded != drawn
    assert (parse(penpa_link(shaded)), parse(penpa_link(shaded)).notes) == (PUZZLE, ())
    assert "variant" in parse(penpa_link(drawn.replace("zN:", "zT: [[34, 35]], zN:"))).notes[0]


def test_the_shared_cases(shared):
    for kind in ("same-puzzle", "links"):
        paths = list((shared / "cases" / kind).iterdir())
        expected = (shared / "cases" / f"{kind}.expected.txt").read_text()
        assert {convert(kakuro_cp.load(path)) for path in paths} == {expected}
    for path in (shared / "cases/links").iterdir():
        assert bool(kakuro_cp.load(path).notes) == ("variant" in path.name)
    misread = shared / "cases/misread"
    assert kakuro_cp.count(kakuro_cp.load(misread / "black-row-of-dashes.txt")).count == 2
    for name, message in {
        "note-beside-a-row.csv": "cell r4c5",
        "comment-after-a-row.txt": "line 4",
        "rows-taken-for-a-title.txt": "line 1: this is not a form",
        "bare-sums.txt": "r1c2.*backslash",
        "joined-dots.txt": "r2c2: '..' is one cell",
        "space-pairs.csv": "not a form that is read",
        "prolog-term.ecl": "not a form that is read",
        "other-json.json": "JSON, but not a layout that is read",
    }.items():
        with pytest.raises(InputError, match=message):
            kakuro_cp.load(misread / name)


@pytest.mark.parametrize(("flags", "given"), [("0,0,0,0,1,0,0,0,0", 5), ("0,0,0,0,1,1,0,0,0", 0)])
def test_a_lone_penpa_candidate_is_a_digit(flags, given):
    drawn = penpa_text(PUZZLE.with_givens({(2, 3): 5})).replace(
        '["5", 1, "1"]', f'[[{flags}], 1, "7"]'
    )
    assert parse(penpa_link(drawn)) == PUZZLE.with_givens({(2, 3): given})


def test_an_open_file_is_refused_with_advice():
    with open(EXAMPLE) as stream:
        for call in (kakuro_cp.load, parse):
            with pytest.raises(kakuro_cp.OptionError, match="not TextIOWrapper"):
                call(stream)
