import datetime
import io
import zipfile

import openpyxl
import pytest

import kakuro_cp
from kakuro_cp import InputError, parse
from kakuro_cp.formats.text import MAX_BYTES
from tests.formats.texts import CSV, PUZZLE

ROWS = [line.split(",") for line in CSV.splitlines()]


def xlsx(*sheets, cells=None, change=None):
    book = openpyxl.Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append([cell or None for cell in row])
    for place, value in (cells or {}).items():
        sheet[place] = value
    if change:
        change(book)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def zipped(members):
    with zipfile.ZipFile(saved := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return saved.getvalue()


def ods_cell(text, repeats=1):
    value = f' office:value-type="string"><text:p>{text}</text:p></table:table-cell>'
    return f'<table:table-cell table:number-columns-repeated="{repeats}"{value if text else "/>"}'


def ods(ending, rows=ROWS, more=""):
    rows = "".join(f"<table:table-row>{''.join(map(ods_cell, r))}</table:table-row>" for r in rows)
    names = " ".join(f'xmlns:{name}="urn:{name}"' for name in ("office", "table", "text"))
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest/>",
            "content.xml": f"<office:document-content {names}><office:body><office:spreadsheet>"
            f'<table:table table:name="One">{rows}{ending}</table:table>{more}'
            "</office:spreadsheet></office:body></office:document-content>",
        }
    )


def far_rows(text):
    cell = ods_cell(text, 1024)
    return f'<table:table-row table:number-rows-repeated="1048000">{cell}</table:table-row>'


def test_a_sheet_reads_as_its_grid():
    assert parse(xlsx(ROWS)) == PUZZLE
    assert parse(xlsx([["Read me"]], [["Title"], [], *(["", *row] for row in ROWS)])) == PUZZLE
    assert parse(xlsx(ROWS, cells={"C2": 5})) == PUZZLE.with_givens({(2, 3): 5})
    assert parse(ods(far_rows(""))) == PUZZLE


def test_a_second_puzzle_is_noted():
    assert "only the sheet" in parse(xlsx(ROWS, ROWS)).notes[0]


def test_an_answer_can_be_a_workbook():
    solution = kakuro_cp.solve(PUZZLE).solution
    assert kakuro_cp.parse_answer(xlsx(solution), PUZZLE) == solution


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: xlsx(ROWS, cells={"D4": "16-13"}), "line 4, cell r4c4"),
        (lambda: xlsx(ROWS, cells={"XFD1048576": 1}), "row 1048576, column 16384"),
        (lambda: ods(far_rows("x")), "16 MB"),
        (lambda: zipped({"content.xml": "<a>" + " " * MAX_BYTES}), "16 MB"),
        (lambda: zipped({"notes.txt": CSV}), "no xlsx or ods"),
        (lambda: xlsx(ROWS)[:-100], "damaged"),
        (lambda: zipped({"xl/workbook.xml": "<a/>"}), "damaged"),
        (lambda: xlsx([]), "empty"),
    ],
)
def test_refusals(make, message):
    with pytest.raises(InputError, match=message):
        parse(make())


DRAFT = [["\\", "4\\", "6\\"], ["\\3", "", ""], ["\\7", "", ""]]


def hide_first(book):
    book.worksheets[1].sheet_state = "hidden"


def test_the_first_visible_sheet_that_is_a_puzzle_is_read():
    assert parse(xlsx(DRAFT, ROWS, change=hide_first)) == PUZZLE
    assert parse(xlsx([["Write clues as", "down\\across", "e.g.", "16\\7"]], ROWS)) == PUZZLE
    assert "hidden sheet" in parse(xlsx(ROWS, change=hide_first)).notes[0]
    with pytest.raises(InputError, match="cell r4c2: in the sheet 'Sheet1'"):
        parse(xlsx([*DRAFT, ["\\7", "o", ""]], ROWS))
    with pytest.raises(InputError, match="in the sheet 'Sheet2', at C2, expected"):
        parse(xlsx(DRAFT, ROWS, cells={"C2": "o"}, change=hide_first))


def test_a_long_sheet_beside_the_puzzle_does_no_harm():
    log = [[number, "x"] for number in range(1, 1300)]
    assert parse(xlsx(ROWS, log)) == parse(xlsx(log, ROWS)) == PUZZLE


def test_a_merged_block_has_its_first_cells_value():
    rows = [["A title, merged"], ["\\", "4\\", "6\\", "\\"], ["\\3", "", ""], ["\\7", "", ""]]

    def merge(book):
        book.worksheets[1].merge_cells("A1:D1")
        book.worksheets[1].merge_cells("D2:E4")

    merged = parse(xlsx(rows, change=merge))
    assert (merged.cols, merged.runs) == (5, parse(xlsx(DRAFT)).runs)
    spanned = ods_cell("\\").replace(" office:", ' table:number-rows-spanned="2" office:', 1)
    ending = f"<table:table-row>{spanned}</table:table-row>"
    assert (
        parse(
            ods(ending.replace('repeated="1"', 'repeated="1" table:number-columns-spanned="6"'))
        ).rows
        == 8
    )


@pytest.mark.parametrize(
    ("value", "words"),
    [
        ("#REF!", "C2 holds the error '#REF!'"),
        ("=A1", "C2 holds a formula with no saved value"),
        (datetime.date(2026, 4, 3), "format the cells as text"),
        (datetime.time(4, 3), "format the cells as text"),
    ],
)
def test_a_value_that_cannot_be_used_is_an_error_in_the_grid_and_harmless_in_a_title(value, words):
    with pytest.raises(InputError, match=words) as caught:
        parse(xlsx(ROWS, cells={"C2": value}))
    assert caught.value.cell == (2, 3)
    assert parse(xlsx([["Kakuro", value], *ROWS])) == PUZZLE
    with pytest.raises(InputError, match=words.replace("C2", "B1")):
        parse(xlsx(DRAFT, cells={"B1": value, "C1": value}))


@pytest.mark.parametrize(
    ("attributes", "words"),
    [
        ('office:value-type="error"', "holds the error"),
        ('table:formula="of:=[.A1]"', "no saved value"),
        ('office:value-type="date"', "format the cells as text"),
    ],
)
def test_the_same_values_in_an_ods(attributes, words):
    cells = ods_cell("\\3") + f"<table:table-cell {attributes}/>"
    with pytest.raises(InputError, match=f"B4 .*{words}"):
        parse(ods(f"<table:table-row>{cells}</table:table-row>", DRAFT))


def test_a_small_file_cannot_stand_for_a_huge_book():
    full = far_rows("1").replace("1048000", "1000").replace("1024", "1000")
    with pytest.raises(InputError, match="16 MB"):
        parse(ods("", more=f"<table:table>{full}</table:table>" * 60))


def test_a_strict_xlsx_is_read():
    usual, strict = b"schemas.openxmlformats.org/%b/2006/", b"purl.oclc.org/ooxml/%b/"
    archive = zipfile.ZipFile(io.BytesIO(xlsx(ROWS)))
    members = {name: archive.read(name) for name in archive.namelist()}
    for kind in (b"spreadsheetml", b"officeDocument"):
        members = {name: xml.replace(usual % kind, strict % kind) for name, xml in members.items()}
    assert parse(zipped(members)) == PUZZLE
