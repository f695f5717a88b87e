"""A workbook is read as it looks."""

import io
import random
import re
import zipfile

import openpyxl
import pytest
from openpyxl.styles import Color, GradientFill, PatternFill

from kakuro_cp import Black, InputError, parse
from kakuro_cp.formats.loading import load_layout
from tests.formats import typists
from tests.formats.test_workbook import zipped
from tests.formats.texts import PUZZLE
from tests.support.paths import SMALLEST

DARK = [
    Color("202020"),
    Color("1F3864"),
    Color(theme=1),
    Color(theme=0, tint=-0.5),
    Color(indexed=8),
]
LIGHT = [Color("D9D9D9"), Color("FFC000"), Color(theme=4, tint=0.6), Color(indexed=22)]
DECORATION = [None, Color("FFFF00"), Color("FF0000"), Color(theme=0, tint=-0.25), Color("FFFFFF")]


def text_of(square):
    is_clue = isinstance(square, Black) and square != Black()
    return f"{square.down or ''}\\{square.across or ''}" if is_clue else None


def saved(book):
    book.save(content := io.BytesIO())
    return content.getvalue()


def painted(seed):
    """Black cells are typed or only painted, on a sheet that may have a title and stripes."""
    rng = random.Random(seed)
    puzzle, book = typists.whole_puzzle(seed), openpyxl.Workbook()
    black, stripe = rng.choice(DARK + LIGHT), rng.choice(DECORATION)
    are_clues_painted = black in LIGHT or rng.random() < 0.5
    top, left = rng.choice([(0, 0), (2, 1)])
    if top:
        book.active.cell(1, 1, "Sunday paper").fill = PatternFill("solid", rng.choice(DARK))
    for row, line in enumerate(puzzle.squares, 1):
        for col, square in enumerate(line, 1):
            cell = book.active.cell(top + row, left + col, text_of(square))
            colour = stripe if row % 2 else None
            if square == Black() and rng.random() < 0.3:
                cell.value = "\\"
            elif square == Black() or (cell.value and are_clues_painted):
                colour = black
            if colour:
                cell.fill = PatternFill("solid", colour)
    return puzzle, saved(book)


def test_painted_sheets_are_all_read():
    for seed in range(150):
        assert typists.outcome(*painted(seed)) == "read", seed


@pytest.mark.parametrize("colour", [DARK[0], LIGHT[0]])
def test_a_fill_that_covers_the_whole_grid_is_its_background(colour):
    book = openpyxl.Workbook()
    for row, line in enumerate(PUZZLE.squares, 1):
        for col, square in enumerate(line, 1):
            text = "\\" if square == Black() else text_of(square)
            book.active.cell(row, col, text).fill = PatternFill("solid", colour)
    assert parse(saved(book)) == PUZZLE


def test_a_whole_column_or_a_merged_block_may_be_painted():
    book = openpyxl.Workbook()
    for row in (["\\", "4\\", "6\\", None, None, "\\"], ["\\3"], ["\\7"]):
        book.active.append(row)
    book.active.column_dimensions["F"].fill = book.active["D1"].fill = PatternFill("solid", DARK[0])
    book.active.merge_cells("D1:E3")
    assert len(parse(saved(book)).cells) == 4


def test_an_ods_is_painted_by_cell_by_column_and_by_named_style():
    def cell(col, square):
        text, style = text_of(square), ""
        if square == Black() and col != 6:
            style = 'style-name="dark"'
        elif square == 0 and col == 6:
            style = 'style-name="Default"'
        return f"<table-cell {style}>{f'<p>{text}</p>' if text else ''}</table-cell>"

    rows = ("".join(cell(*each) for each in enumerate(line, 1)) for line in PUZZLE.squares)
    table = "".join(f"<table-row>{row}</table-row>" for row in rows)
    columns = (
        '<table-column number-columns-repeated="5"/><table-column default-cell-style-name="dark"/>'
    )
    named = '<style name="Accent"><table-cell-properties background-color="#000000"/></style>'
    style = '<style name="dark" parent-style-name="Accent"/>'
    content = f"<book>{style}<table>{columns}{table}</table></book>"
    assert parse(zipped({"content.xml": content, "styles.xml": f"<all>{named}</all>"})) == PUZZLE


def sheet(fill, text_for=text_of, top=2, left=1):
    """The example, with each cell that has no clue and is black only painted."""
    book = openpyxl.Workbook()
    for row, line in enumerate(PUZZLE.squares, 1):
        for col, square in enumerate(line, 1):
            cell = book.active.cell(top + row, left + col, text := text_for(square))
            if isinstance(square, Black) and not text:
                cell.fill = fill
    return book


@pytest.mark.parametrize("colour", LIGHT)
def test_the_corners_paint_is_black_whatever_its_colour(colour):
    assert parse(saved(sheet(PatternFill("solid", colour)))) == PUZZLE


@pytest.mark.parametrize(
    ("fill", "is_black"),
    [
        (PatternFill("darkGray"), True),
        (PatternFill("lightGray", Color("FFFFFFFF"), Color("FF000000")), True),
        (PatternFill("gray0625"), False),
        (GradientFill(stop=("000000", "404040")), True),
        (PatternFill("solid", Color(indexed=8)), True),
    ],
)
def test_a_fill_is_judged_as_it_looks_even_with_recent_colours(fill, is_black):
    book = sheet(PatternFill("solid", LIGHT[0]))
    book.active["G8"].fill = fill
    with zipfile.ZipFile(io.BytesIO(saved(book))) as archive:
        members = {name: archive.read(name).decode() for name in archive.namelist()}
    recent = '<colors><mruColors><color rgb="FFFF9900"/></mruColors></colors>'
    members["xl/styles.xml"] = re.sub("<colors>.*</colors>", recent, members["xl/styles.xml"])
    assert (parse(zipped(members)) == PUZZLE) == is_black


def test_errors_and_notes_say_where_paint_has_decided():
    black = PatternFill("solid", DARK[0])
    book = sheet(black)
    book.active["C6"].fill = black
    with pytest.raises(InputError, match=r"at B6, .*; C6 was read as black because of the paint"):
        parse(saved(book))
    book = sheet(black)
    book.active["E5"].fill, book.active["G8"].fill = black, PatternFill("solid", LIGHT[1])
    as_black, as_white = parse(saved(book)).notes
    assert as_black.startswith("read as black because of the paint: r3c4 (E5)")
    assert as_white.endswith("not that of a black cell: r6c6 (G8)")


@pytest.mark.parametrize("colour", [DARK[0], LIGHT[1]])
def test_a_draft_and_a_layout_may_be_painted(colour, tmp_path):
    digits, fill = iter(re.findall(r"\d", SMALLEST)), PatternFill("solid", colour)
    book = sheet(fill, lambda square: None if isinstance(square, Black) else int(next(digits)))
    assert parse(saved(book), "filled") == PUZZLE
    book.active["D5"] = None
    with pytest.raises(InputError, match=r"r3c3: .*at D5, .*not an empty cell"):
        parse(saved(book), "filled")
    sheet(fill, lambda _: None).save(tmp_path / "pattern.xlsx")
    assert load_layout(tmp_path / "pattern.xlsx").cells == PUZZLE.cells


def test_paint_beside_typed_black_cells_is_only_decoration(tmp_path):
    def typed(text_for, painted, colour):
        book = sheet(PatternFill(), text_for)
        for cells in book.active[painted]:
            for cell in cells:
                cell.fill = PatternFill("solid", colour)
        book.save(tmp_path / "a.xlsx")
        return tmp_path / "a.xlsx"

    def layout(square):
        return "#" if isinstance(square, Black) else None

    assert load_layout(typed(layout, "B3:G5", LIGHT[1])).cells == PUZZLE.cells
    assert load_layout(typed(layout, "B2:G2", DARK[0])).cells == PUZZLE.cells
    highlighted = typed(lambda square: text_of(square) or layout(square), "B3:D4", LIGHT[1])
    assert parse(highlighted.read_bytes()) == PUZZLE


def test_a_painted_pattern_may_have_a_caption_and_a_swatch(tmp_path):
    book = sheet(black := PatternFill("solid", DARK[0]), lambda _: None)
    book.active["A1"], book.active["B1"], book.active["J4"].fill = "Puzzle", 3, black
    book.save(tmp_path / "a.xlsx")
    assert load_layout(tmp_path / "a.xlsx").cells == PUZZLE.cells
