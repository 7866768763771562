"""Tables as people save them give the right rows, or a refusal that names the line."""

import re
import zipfile
from datetime import date, datetime, time, timedelta

import openpyxl
import pytest

from openfang.cli.rows import read_rows
from openfang.client import Failed

PEOPLE = [["name", "city"], ["Ada", "Leeds"], ["Bob", "York"]]
ROWS = [{"name": "Ada", "city": "Leeds"}, {"name": "Bob", "city": "York"}]


@pytest.fixture
def saved(tmp_path):
    def save(content):
        (path := tmp_path / "rows.csv").write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save


@pytest.fixture
def workbook(tmp_path):
    def save(number_format=None, **sheets):
        book = openpyxl.Workbook()
        book.remove(book.active)
        for title, rows in sheets.items():
            sheet = book.create_sheet(title)
            for row in rows:
                sheet.append(row)
            if number_format:
                sheet["A2"].number_format = number_format
        book.save(path := tmp_path / "rows.xlsx")
        return path

    return save


def edit_sheet(path, pattern, replacement):
    with zipfile.ZipFile(path) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    parts["xl/worksheets/sheet1.xml"], count = re.subn(pattern, replacement, parts["xl/worksheets/sheet1.xml"])
    assert count
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)


@pytest.mark.parametrize(
    "content",
    [
        "name,\nAda,vip\nBob,late\n",
        "name,,\nAda,a@example.com,vip\nBob,b@example.com,late\n",
        "Guests,\nname,city\nAda,Leeds\nBob,York\n",
        "Guests,March,\nname,email,note\nAda,a@example.com,\nBob,b@example.com,\n",
        "Guests,,\nname,2023,2024\nAda,1,2\nBob,3,4\n",
        "name,amount\nAda,10\nSubtotal,10\nBob,20\nSubtotal,20\nGrand total,30\n",
        "name;kwota\nAda;10,5\nBob;20\nRazem;30,5\n",
        "name,amount\nAda,10\nBob,20\nTotal (2 people),30\n",
        'name,address\nAda,"1 High St\nLeeds, UK"\nBob,York\n',
        "name|city\n---|---\nAda|Leeds\nBob|York\n",
        "name,note\n\x1b[32mAda\x1b[0m," + "long " * 100 + "\nBob\0,\n\x1a",
    ],
)
def test_the_people_are_ada_and_bob(saved, content):
    assert [row["name"] for row in read_rows(saved(content))] == ["Ada", "Bob"]


def test_a_company_called_total_is_a_row(saved):
    rows = read_rows(saved("name,amount\nAcme,10\nTotal Wine,10\nTotal Energies,35\n"))

    assert [row["name"] for row in rows] == ["Acme", "Total Wine", "Total Energies"]


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ("Ada,a@example.com\nBob,b@example.com\n", "line 1: 'a@example.com' is no column's name"),
        ("gość,\nAda,vip\nBob,late\n", "line 1: I cannot tell whether this is a title or the header"),
        ("name,city\nAda,Leeds,vip\nBob,York,late\n", "line 2: more cells than the header"),
        ('name,size\nAda,"big\nBob,small\nCy,12"\n', "line 2: a quote"),
        ('name,note\nAda,hi\nBob,"yo\n', "line 3: a quote"),
        pytest.param('name,note\nAda,"hi\n' + "Bob,yo\n" * 30_000, "line 2: a quote", id="open quote in a long file"),
        ("name,amount\nAda,10\nBob,20\n,30\n", "line 4: this looks like a total"),
        ("name,amount\nAda,10\nBob,20\nTotal due,30\n", "line 4: this looks like a total"),
        ("name,city\nAda,Leeds\nBob,York\n\nExported by Cy\n", "line 5: this looks like a note"),
        ("name,city\nAda,Leeds\nBob,#N/A\n", "line 3: the column 'city' holds the spreadsheet's error"),
        ("name,phone\nAda,4.47912E+11\n", "line 2: .* digits a spreadsheet dropped"),
        ("name,city,\nAda,Leeds,\n,,vip\n", "line 3: only columns with no name"),
        (b"\xd0\xcf\x11\xe0rest", "old workbook, or has a password"),
        (b"PK\x03\x04rest", "damaged, or is no .xlsx"),
        (bytes(range(256)), "not text"),
        pytest.param("a\n" + "1\n" * 100_001, "more than 100,000 rows", id="rows"),
        pytest.param("a" + "," * 20_000 + "b\n1\n", "more than 16,384 columns", id="columns"),
        pytest.param(",".join(f"c{n}" for n in range(1000)) + "\n" + "1\n" * 6000, "5,000,000 cells", id="cells"),
    ],
)
def test_a_refusal_names_the_cause(saved, content, said):
    with pytest.raises(Failed, match=said):
        read_rows(saved(content))


def test_the_columns_that_the_task_names_settle_doubts(saved):
    assert read_rows(saved("gość,\nAda,vip\nBob,late\n"), ["gość"]) == [{"gość": "Ada"}, {"gość": "Bob"}]
    assert len(read_rows(saved("name,city\nAda,Leeds\nBob,#N/A\n"), ["name"])) == 2


def test_what_was_guessed_or_left_out_is_said(saved, capsys):
    path = saved("Goście\nname,amount,\nŁukasz Żak,1,vip\nMałgorzata Wąs,2,\nTotal,3,\n".encode("cp1250"))

    assert [row["name"] for row in read_rows(path)] == ["Łukasz Żak", "Małgorzata Wąs"]
    said = capsys.readouterr().err
    for part in ("read as cp1250, as in 'Goście'", "header is line 2", "line 5 is a total", "column 3 has no name"):
        assert part in said

    assert read_rows(path, encoding="cp1252")[0]["name"] == "£ukasz ¯ak"
    assert "read as" not in capsys.readouterr().err


@pytest.mark.parametrize(
    ("value", "number_format", "text"),
    [
        (1234, "00000", "01234"),
        (2125550100, r"\(000\)\ 000\-0000", "(212) 555-0100"),
        (2125550100, r"[<=9999999]###\-####;\(###\)\ ###\-####", "2125550100"),
        (447912345678, "General", "447912345678"),
        (100.0, "General", "100"),
        (0.1 + 0.2, "General", "0.3"),
        (1250.5, '"$"#,##0.00', "1250.50"),
        (-19.989999, "0.00", "-19.99"),
        (0.15, "0%", "15%"),
        (0.075, "0.0%", "7.5%"),
        (True, None, "TRUE"),
        (date(2024, 3, 5), "dd/mm/yyyy", "2024-03-05"),
        (datetime(2024, 3, 5, 9, 30), None, "2024-03-05 09:30"),
        (time(9, 30), None, "09:30"),
        (timedelta(hours=26, minutes=5), None, "26:05"),
        (" two_x000D_\nlines ", None, "two\nlines"),
    ],
)
def test_a_workbooks_cell_is_typed_as_it_is_meant(workbook, value, number_format, text):
    assert read_rows(workbook(number_format, Sheet=[["value"], [value]])) == [{"value": text}]


def test_the_sheet_is_the_one_that_fits_or_is_named(workbook):
    assert read_rows(workbook(Empty=[], Instructions=[["Fill it in."], ["Save it."]], People=PEOPLE)) == ROWS

    path = workbook(Prices=[["item", "price"], ["Mug", 5]], People=PEOPLE)
    assert read_rows(path, ["name"]) == read_rows(path, sheet="people") == ROWS
    with pytest.raises(Failed, match=r"several sheets: Prices, People\. Name one with --sheet"):
        read_rows(path)
    with pytest.raises(Failed, match=r"no sheet 'Staff'\. It has: Prices, People"):
        read_rows(path, sheet="Staff")


def test_a_formula_gives_its_stored_result_and_is_refused_without_one(workbook):
    path = workbook(Sheet=[["name", "amount"], ["Ada", "=2*3"]])
    with pytest.raises(Failed, match="line 2: the column 'amount' holds a formula with no result"):
        read_rows(path)

    edit_sheet(path, rb"<v ?/>|<v></v>", b"<v>6</v>")
    assert read_rows(path) == [{"name": "Ada", "amount": "6"}]


def test_a_sheet_that_understates_its_size_loses_no_row(workbook):
    edit_sheet(path := workbook(Sheet=PEOPLE), rb'ref="A1:B3"', b'ref="A1:A2"')

    assert read_rows(path) == ROWS


@pytest.mark.parametrize(
    ("pattern", "replacement", "said"),
    [
        (rb"</sheetData>", lambda _: b" " * 50_000_000, "unpacks to more than"),
        (rb'<row r="3"', b'<row r="2000000000"', "more than 100,000 rows"),
        (rb"</sheetData>", b"<", "damaged"),
    ],
    ids=["bytes", "rows", "damaged"],
)
def test_a_workbook_beyond_a_limit_is_refused(workbook, pattern, replacement, said):
    edit_sheet(path := workbook(Sheet=PEOPLE), pattern, replacement)

    with pytest.raises(Failed, match=said):
        read_rows(path)


def test_each_row_of_a_workbook_is_sent_once(cli, site, workbook):
    site.add("/sent", "<h1>Thank you</h1>")
    url = site.add("/", "<form method=post action=/sent><label>Zip <input name=z></label><button>Go</button></form>")
    path = workbook("00000", People=PEOPLE, Zips=[["zip"], [1234], [90210]])
    words = ("run", "Fill out the form", "--url", url, "--each", path, "--sheet", "Zips")

    assert cli.json(*words)["counts"] == cli.json(*words)["counts"] == {"done": 2}
    assert [sent.form["z"] for sent in site.received("/sent")] == ["01234", "90210"]
