import datetime
import re
import struct
import zipfile

import openpyxl
import pytest
import xlwt

from lmreport.data.formats.sheets import read_sheets

ROWS = [["y", "x", "note"], [1, 2, "a"], [3, 4, "b"], [5, 6, "c"]]
CLEAN = {"y": [1, 3, 5], "x": [2, 4, 6]}


def save(rows=ROWS, other=None, **cells):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    for name, value in cells.items():
        book.active[name] = value
    for name, value in (other or {}).items():
        (book["Other"] if "Other" in book else book.create_sheet("Other"))[name] = value
    book.save("data.xlsx")


def edit(old, new, replace=lambda old, new, text: text.replace(old, new)):
    with zipfile.ZipFile("data.xlsx") as archive:
        parts = {name: archive.read(name).decode().replace(" />", "/>") for name in archive.namelist()}
    parts = {name: text.replace("<v></v>", "<v/>") for name, text in parts.items()}
    assert any(replace(old, new, text) != text for text in parts.values())
    with zipfile.ZipFile("data.xlsx", "w") as archive:
        for name, text in parts.items():
            archive.writestr(name, replace(old, new, text))


def cell(value=None, **attributes):
    extra = "".join(f' table:{name.replace("_", "-")}="{given}"' for name, given in attributes.items())
    if value is None:
        return f"<table:table-cell{extra}/>"
    if not isinstance(value, str):
        return f'<table:table-cell{extra} office:value-type="float" office:value="{value}"/>'
    if "PT" in value:
        return f'<table:table-cell{extra} office:value-type="time" office:time-value="{value}"/>'
    return f'<table:table-cell{extra} office:value-type="string"><text:p>{value}</text:p></table:table-cell>'


def row(*cells, times=1):
    written = (given if str(given).startswith("<") else cell(given) for given in cells)
    return f'<table:table-row table:number-rows-repeated="{times}">{"".join(written)}</table:table-row>'


def save_ods(*sheets):
    spaces = " ".join(f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for n in ("office", "table", "text"))
    tables = "".join(f'<table:table table:name="S{i}">{"".join(rows)}</table:table>' for i, rows in enumerate(sheets))
    body = f"<office:body><office:spreadsheet>{tables}</office:spreadsheet></office:body>"
    with zipfile.ZipFile("data.ods", "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr("content.xml", f"<office:document-content {spaces}>{body}</office:document-content>")


def place(error):
    return error.mistakes[0].place.cell


@pytest.mark.parametrize(("name", "wanted"), [("B3", "y x"), ("C4", "y note")])
def test_an_error_cell_stops_the_run_in_a_column_of_any_type(folder, name, wanted):
    save(**{name: "#DIV/0!"})
    error = folder.refusal(wanted=wanted, path="data.xlsx")
    assert f"data.xlsx[Sheet]:{name}" in str(error) and "#DIV/0!" in str(error)
    assert None in folder.read(wanted=wanted, path="data.xlsx", na=["#DIV/0!"])[wanted[2:]]


def test_an_unused_error_and_one_that_means_missing_stop_nothing(folder):
    save(C2="#REF!", B3="#N/A", C3="=A3")
    assert folder.read(path="data.xlsx") == {"y": [1, 3, 5], "x": [2, None, 6]}


def test_an_error_in_an_old_workbook_stops_the_run(folder):
    book = xlwt.Workbook()
    sheet = book.add_sheet("One")
    for line, values in enumerate(ROWS):
        for column, value in enumerate(values):
            sheet.write(line + 1, column + 1, value)
    sheet.row(5).set_cell_error(2, "#REF!")
    book.save("data.xls")
    assert place(folder.refusal(path="data.xls")) == "C6"


def save_xls_formulas(folder, *stored):
    """The second sheet has formulas in B3 and B4. Each of the `stored` pairs replaces one's result and flags."""
    book = xlwt.Workbook()
    book.add_sheet("Notes").write(2, 1, xlwt.Formula("1+1"))
    sheet = book.add_sheet("Data")
    for line, values in enumerate([["y", "x"], [1, 2], [3, xlwt.Formula("A3*2")], [5, xlwt.Formula("A4*2")]]):
        for column, value in enumerate(values):
            sheet.write(line, column, value)
    book.save("data.xls")
    notes, *parts = (folder.path / "data.xls").read_bytes().rsplit(EMPTY_TEXT + bytes(2), 2)
    fields = [result + struct.pack("<H", flags) for result, flags in stored]
    folder.write(notes + b"".join(field + part for field, part in zip(fields, parts)), "data.xls")


EMPTY_TEXT, ZERO, TEN = b"\x03\0\0\0\0\0\xff\xff", struct.pack("<d", 0), struct.pack("<d", 10)


@pytest.mark.parametrize("stored", [(EMPTY_TEXT, 0), (ZERO, 2)], ids=["xlwt", "Apache POI"])
def test_an_old_workbook_names_its_formula_without_a_result(folder, stored):
    save_xls_formulas(folder, stored, stored)
    error = folder.refusal(path="data.xls")
    assert place(error) == "B3" and "never calculated" in str(error)
    assert folder.read(wanted="y", path="data.xls") == {"y": [1, 3, 5]}


@pytest.mark.parametrize(
    ("stored", "values"),
    [
        ([(ZERO, 2), (TEN, 2)], [2, 0, 10]),
        ([(ZERO, 0), (ZERO, 0)], [2, 0, 0]),
        ([(EMPTY_TEXT, 0), (TEN, 0)], [2, None, 10]),
        ([(EMPTY_TEXT, 8), (EMPTY_TEXT, 8)], [2, None, None]),
    ],
)
def test_an_old_workbook_keeps_results_that_are_zero_or_empty(folder, stored, values):
    save_xls_formulas(folder, *stored)
    assert folder.read(path="data.xls")["x"] == values


def test_an_error_among_levels_of_a_text_file_is_no_level(folder):
    assert "spreadsheet error `#VALOR!`" in str(folder.refusal("y,x\n1,a\n2,#VALOR!\n3,b\n"))


@pytest.mark.parametrize("name", ["B3", "B5"])
def test_a_formula_without_a_result_is_not_an_empty_cell(folder, name):
    save(**{name: "=A2*2"})
    error = folder.refusal(path="data.xlsx")
    assert place(error) == name and "never calculated" in str(error)


def test_zeros_are_placeholders_only_in_a_workbook_that_is_due_for_calculation(folder):
    save(B3="=A2-1")
    edit("<v/>", "<v>0</v>")
    assert place(folder.refusal(path="data.xlsx")) == "B3"
    edit(' fullCalcOnLoad="1"', "")
    assert folder.read(path="data.xlsx")["x"] == [2, 0, 6]


def test_results_that_a_script_stored_are_used(folder):
    save(B3="=A2-1", B4="=A2+1", B2='=""')
    edit("A2-1</f><v/>", "A2-1</f><v>0</v>")
    edit("A2+1</f><v/>", "A2+1</f><v>2</v>")
    edit('<c r="B2">', '<c r="B2" t="str">')
    assert folder.read(path="data.xlsx")["x"] == [None, 0, 2]


def test_clock_times_are_fractions_of_a_day_unless_they_are_levels(folder):
    save([["y", "x"], [1, datetime.time(6)], [2, datetime.time(18)], [3, datetime.timedelta(hours=36)]])
    assert folder.read(path="data.xlsx")["x"] == [0.25, 0.75, 1.5]
    assert folder.read(path="data.xlsx", columns={"x": {"type": "factor"}})["x"][:2] == ["06:00:00", "18:00:00"]


def test_durations_and_merged_cells_of_an_open_document(folder):
    merged, covered = cell("a", number_rows_spanned=2), "<table:covered-table-cell/>"
    save_ods([row("y", "x"), row("PT06H00M00S", merged), row("PT36H00M00S", covered), row("-PT12H00M00S", None)])
    assert folder.read(path="data.ods") == {"y": [0.25, 1.5, -0.5], "x": ["a", "a", None]}


def test_an_open_document_names_its_formula_without_a_result(folder):
    save_ods([row(None, times=2), row("y", "x"), row(1, 2, times=3), row(2, cell(formula="of:=1+1"))])
    assert place(folder.refusal(path="data.ods")) == "B7"


def areas(folder, name):
    return [sheet.content.height * sheet.content.width for sheet in read_sheets(folder.path / name, name, None)]


def test_stray_cells_take_no_memory_and_move_no_cell(folder):
    save(XFD1048576="stray", XFD900=7, other={"A1": "notes", "XFD1048576": 1})
    assert max(areas(folder, "data.xlsx")) < 100
    assert folder.read(path="data.xlsx") == CLEAN
    assert folder.read(path="data.xlsx", sheet=1, skip=1, names=["y", "x", "note"]) == CLEAN
    save([[], [], *([None, None, *cells] for cells in ROWS)], D5="#REF!", XFD1048576="stray")
    assert place(folder.refusal(path="data.xlsx")) == "D5"


@pytest.mark.parametrize(
    "left_out", [r"<dimension [^>]*>", r'<dimension [^>]*>| r="[A-Z]+\d+"', r'<dimension [^>]*>| r="\w+"']
)
def test_a_writer_may_leave_out_the_size_and_the_references(folder, left_out):
    save()
    edit(left_out, "", re.sub)
    assert folder.read(path="data.xlsx") == CLEAN


def test_a_stray_cell_is_found_in_a_sheet_that_states_no_size(folder):
    save(XFD2="stray", A90000="note below")
    edit("<dimension [^>]*>", "", re.sub)
    assert max(areas(folder, "data.xlsx")) < 100


def test_stray_cells_in_an_open_document_take_no_memory(folder):
    gap, left = row(cell(number_columns_repeated=1024), times=1_000_000), cell(number_columns_repeated=30)
    far = row(cell(number_columns_repeated=1023), "stray")
    save_ods([row(None, times=5), *(row(left, *cells) for cells in ROWS), gap, far], [row("notes"), gap, far])
    assert max(areas(folder, "data.ods")) < 100
    data = folder.load(path="data.ods")
    assert folder.cells(data.rows) == CLEAN
    assert data.place(2, "x").cell == "AF8"
