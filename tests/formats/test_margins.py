"""What stands round the block of rows is decoration, for every kind of grid."""

import re
from contextlib import suppress
from itertools import product

import pytest

import kakuro_cp
from kakuro_cp import InputError, parse
from kakuro_cp.formats.loading import read_content
from kakuro_cp.formats.pattern import read_layout
from tests.formats import typists
from tests.formats.texts import CSV, DIALECTS, PUZZLE, TEXTS
from tests.support.paths import SMALLEST

SOLUTION = kakuro_cp.parse_answer(SMALLEST, PUZZLE)
DRAFT = SMALLEST.replace("_", "#")
PATTERN = "".join(each if each in "#\n" else "." for each in DRAFT.replace(" ", ""))


def is_the_layout(text):
    return read_content(text, read_layout)[0].cells == PUZZLE.cells


BARE = {
    "answer": (SMALLEST, lambda text: kakuro_cp.parse_answer(text, PUZZLE) == SOLUTION),
    "draft": (DRAFT, lambda text: parse(text, "filled") == PUZZLE),
    "packed draft": (DRAFT.replace(" ", ""), lambda text: parse(text, "filled") == PUZZLE),
    "layout": (PATTERN, is_the_layout),
}
KINDS = BARE | {name: (text, lambda text: parse(text) == PUZZLE) for name, text in TEXTS.items()}


@pytest.mark.parametrize("kind", KINDS)
def test_text_above_and_below(kind):
    text, is_right = KINDS[kind]
    for above, below in zip(typists.ABOVE * 3, typists.BELOW + typists.CAPTIONS, strict=True):
        assert is_right(f"{above}\n\n{text}\n{below}\n"), (above, below)


@pytest.mark.parametrize("kind", BARE)
@pytest.mark.parametrize("label", ["{}. ", "{}: ", "({}) ", "Row {}: ", "{} | ", "{} - "])
def test_row_numbers(kind, label):
    text, is_right = BARE[kind]
    assert is_right(
        "".join(label.format(n) + row for n, row in enumerate(text.splitlines(True), 1))
    )


@pytest.mark.parametrize("kind", BARE)
def test_rulers(kind):
    text, is_right = BARE[kind]
    ruler = "1 2 3 4 5 6\n" if " " in text else "123456\n"
    assert all(map(is_right, [ruler + text, text + ruler, ruler + text + ruler, text + "-" * 11]))


@pytest.mark.parametrize("kind", ["answer", "draft"])
def test_a_remark_beyond_an_empty_column(kind):
    text, is_right = BARE[kind]
    assert is_right(text.replace("\n", "     not sure of this\n", 2))
    assert is_right(text.replace(" ", ",").replace("\n", ",,\n").replace("4,,", "4,,not sure"))


def test_a_remark_may_stand_on_the_left():
    assert (
        parse("".join(f"{'Notes' * (n == 2)},,{row}\n" for n, row in enumerate(CSV.split())))
        == PUZZLE
    )


def test_a_mistyped_clue_above_a_sign_off_reaches_check():
    mistyped = parse(DIALECTS["hashes"].replace("\\14", "\\15") + "\nThanks,\nA reader")
    assert 14 in [each.should_be for each in kakuro_cp.check(mistyped).repairs]


def test_a_second_grid_below_a_sign_off_is_an_error():
    with pytest.raises(InputError, match="second puzzle"):
        parse(f"{CSV}\nThanks,\nA reader\n\nAnd this was the one from the day before:\n{CSV}")


def test_the_pasted_cases(shared):
    cases = shared / "cases/pasted"
    reference = kakuro_cp.load(cases / "reference.txt")
    errors = {
        "no-backslash": "r2c2",
        "draft-with-a-hole": "r3c3.*C3",
        "hash-is-white": "# was taken",
    }
    for path in cases.iterdir():
        format = "filled" if "draft" in path.name else None
        if path.stem in errors:
            with pytest.raises(InputError, match=errors[path.stem]):
                kakuro_cp.load(path, format)
        elif "answer" in path.name:
            assert kakuro_cp.verify(reference, path.read_bytes())
        else:
            assert kakuro_cp.load(path, format) == reference, path.name


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        (",,,,\n,9,7,,\n,8,9,7,5\n,,1,2,3", 4),
        ("2 3 1\n3 1 2\n1 2 3", 4),
        ("BBBB\nB12B\nB341\nBB12", 4),
    ],
)
def test_a_drafts_last_row_is_no_ruler_and_no_word(text, rows):
    assert parse(text, "filled").rows == rows


@pytest.mark.parametrize("kind", ["draft", "packed draft", "layout", "hashes"])
def test_a_slip_in_the_first_or_last_row_never_loses_it(kind):
    text, is_right = (BARE | {"hashes": (DIALECTS["hashes"], lambda t: parse(t) == PUZZLE)})[kind]
    lines = text.splitlines()
    for row in (0, -1):
        pieces = re.findall(r"\S+|\s+" if " " in text else ".", lines[row])
        for place, typo in product(range(len(pieces)), ["?", "l", "o", "Y9", "ll"]):
            changed = list(lines)
            changed[row] = "".join([*pieces[:place], typo, *pieces[place + 1 :]])
            # In the corner, any sign is the mark for black.
            if pieces[place].strip() and (row, place) != (0, 0) and (kind, typo) != ("hashes", "?"):
                with suppress(InputError):
                    assert is_right("\n".join(changed)), changed


@pytest.mark.parametrize("kind", ["draft", "layout"])
def test_a_second_grid_without_clues_is_an_error(kind):
    text, is_right = BARE[kind]
    with pytest.raises(InputError, match="line 8: a second grid"):
        is_right(f"{text}\n{text}")


@pytest.mark.parametrize("black", ["-", "---"])
def test_an_answers_row_of_dashes_is_no_ruler(black):
    text, is_right = BARE["answer"]
    assert is_right("5 stars *****\n" + text.replace("_", black) + "=" * 10)
    assert is_right(text.replace("_", "-").replace(" ", "") + "-" * 10)


def test_a_layout_may_stand_below_a_windows_prompt():
    assert is_the_layout("C:\\Users\\me> type pattern.txt\n" + PATTERN)
