import io
import zipfile

import openpyxl
import pytest

import kakuro_cp
from kakuro_cp import InputError, parse
from kakuro_cp.formats.text import MAX_BYTES
from tests.formats.texts import CSV, PUZZLE

ROWS = [line.split(",") for line in CSV.splitlines()]


def xlsx(*sheets, cells=None):
    book = openpyxl.Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append([cell or None for cell in row])
    for place, value in (cells or {}).items():
        sheet[place] = value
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


def ods(ending):
    rows = "".join(f"<table:table-row>{''.join(map(ods_cell, r))}</table:table-row>" for r in ROWS)
    names = " ".join(f'xmlns:{name}="urn:{name}"' for name in ("office", "table", "text"))
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest/>",
            "content.xml": f"<office:document-content {names}><office:body><office:spreadsheet>"
            f'<table:table table:name="One">{rows}{ending}</table:table>'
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
        (lambda: ods(far_rows("x")), "a stray cell"),
        (lambda: ods(ods_cell('<text:s text:c="999999999"/>')), "16 MB"),
        (lambda: zipped({"content.xml": bytes(MAX_BYTES + 1)}), "16 MB"),
        (lambda: zipped({"notes.txt": CSV}), "no xlsx or ods"),
        (lambda: xlsx(ROWS)[:-100], "damaged"),
        (lambda: zipped({"xl/workbook.xml": "<a/>"}), "damaged"),
        (lambda: xlsx([]), "empty"),
    ],
)
def test_refusals(make, message):
    with pytest.raises(InputError, match=message):
        parse(make())
