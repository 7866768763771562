"""Which rows of a CSV are read, and which of them count as sent."""

import hashlib
import json
from dataclasses import replace

import pytest

from openfang.cli.results_file import Results, RowResult, read_results
from openfang.cli.row_keys import Job, match_rows
from openfang.cli.rows import read_rows
from openfang.client import Failed

TRIPS = Job("Book {origin} to {destination}", "one.example", {}, {"origin", "destination"})
OUT, BACK = {"origin": "Leeds", "destination": "York"}, {"origin": "York", "destination": "Leeds"}


@pytest.fixture
def path(tmp_path):
    return tmp_path / "rows.csv"


def run(path, job, *rows):
    """Each row's status before this run. The new ones are then done."""
    entries, absent = match_rows(job, rows, read_results(path))
    sent = [replace(entry, status="done", task_id="t") if entry.status == "not run" else entry for entry in entries]
    Results(path, list(rows[0])).write([*sent, *absent])
    return [entry.status for entry in entries]


def test_a_row_is_its_task_its_address_and_its_used_values_by_column(path):
    run(path, TRIPS, OUT)

    assert run(path, TRIPS, BACK, OUT, OUT) == ["not run", "done", "not run"]
    assert run(path, replace(TRIPS, url="two.example"), OUT) == ["not run"]
    assert run(path, replace(TRIPS, task="Cancel {origin} to {destination}"), OUT) == ["not run"]
    assert run(path, replace(TRIPS, settings={"class": "first"}), OUT) == ["not run"]
    assert run(path, TRIPS, {"notes": "booked", "Destination": "York", "Origin": "Leeds"}) == ["done"]


def test_a_task_that_uses_every_column_sends_no_row_again_when_one_comes_or_goes(path):
    plain, noted = replace(TRIPS, task="Book"), replace(TRIPS, task="Book", columns={*OUT, "notes"})
    run(path, plain, OUT, BACK)

    assert run(path, noted, OUT | {"notes": "booked"}, BACK | {"notes": ""}) == ["check", "done"]
    assert run(path, plain, OUT, BACK) == ["check", "done"]


@pytest.mark.parametrize("cells", ["Leeds,York", ",", "LEEDS,YORK"], ids=["kept", "gone", "reformatted"])
def test_a_row_done_by_the_last_release_stays_done(path, cells):
    digest = hashlib.sha256(json.dumps(["Leeds", "York"]).encode()).hexdigest()[:16]
    path.write_text(
        f"\ufefforigin,destination,status,confirmation,task_id,row_key\n{cells},done,Thanks,t,r{digest}-1\n"
    )
    rows = [BACK, OUT] if cells == "Leeds,York" else [OUT, BACK]

    assert run(path, TRIPS, *rows) == ["done" if row is OUT else "not run" for row in rows]
    assert run(path, TRIPS, OUT) == ["done"]


def test_a_crash_at_any_byte_loses_no_row_that_was_on_record(path):
    results = Results(path, list(OUT))
    [entry], _ = match_rows(TRIPS, [OUT], [])
    results.write([])
    results.append(replace(entry, status="started", task_id="t"))
    started = path.stat().st_size
    results.append(replace(entry, status="done", task_id="t", confirmation='Danke, "Zoë"'))
    whole = path.read_bytes()

    for size in range(started, len(whole) + 1):
        path.write_bytes(whole[:size])
        status = "done" if size >= len(whole) - 1 else "started"
        assert [(each.row_key, each.status) for each in read_results(path)] == [(entry.row_key, status)]


def test_a_done_row_whose_key_was_lost_stops_the_batch(path):
    Results(path, list(OUT)).write([RowResult(OUT, "", "done", task_id="t")])

    with pytest.raises(Failed, match="cannot tell whether this row was sent: Leeds"):
        read_results(path)


@pytest.mark.parametrize(
    ("content", "names"),
    [
        (b"name,email,\nAda,a@example.com,vip\nBob,b@example.com,late\n", ["Ada", "Bob"]),
        (b"name,city,\nAda,Leeds,vip\nBob,York,late\n", ["Ada", "Bob"]),
        (b",name\n0,Ada\n1,Bob\n", ["Ada", "Bob"]),
        (b"Guests,March,\nname,email,note\nAda,a@example.com,vip\nBob,b@example.com,late\n", ["Ada", "Bob"]),
        (b'name;amount\nAda;"1.000,50"\nBob;20\nTotal;1.020,50\n', ["Ada", "Bob"]),
        (b"name,email\nAda,a@example.com\nSum,sum1@example.com\n", ["Ada", "Sum"]),
        (b'name,note\nAda,"two\nlines"\nBob,"Big" fan\n', ["Ada", "Bob"]),
        (
            "name,email\nŁukasz Żak,a@example.com\nMałgorzata Wąs,b@example.com\n".encode("cp1250"),
            ["Łukasz Żak", "Małgorzata Wąs"],
        ),
    ],
)
def test_the_rows_of_a_file(path, content, names):
    path.write_bytes(content)

    assert [row["name"] for row in read_rows(path)] == names


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ('name,note\nAda,"Big fan\nBob,hi\nCy,yo\n', "line 2: a quote"),
        ('name,note\nAda,"Big fan\nBob,"hi, you"\nCy,yo\n', "line 2: a quote"),
        ("name,amount\nAda,10\nBob,20\nTotal,35\n", "line 4: this looks like a total"),
    ],
)
def test_a_doubtful_file_is_refused_with_its_line(path, content, said):
    path.write_text(content)

    with pytest.raises(Failed, match=said):
        read_rows(path)


def test_a_column_that_the_form_has_no_place_for_is_named_and_nothing_is_sent_twice(cli, site, path):
    site.add("/sent", "<h1>Thank you</h1>")
    url = site.add("/", "<form method=post action=/sent><label>Badge <input name=b></label><button>Go</button></form>")
    words = ("run", "Fill out the form", "--url", url, "--each", path)

    path.write_text("badge,shelf\nAda,\nBo,top\n")
    assert "no place for what is in: shelf" in cli.json(*words, code=1)["error"]
    path.write_text("badge\nAda\nBo\n")
    assert cli.json(*words)["counts"] == {"done": 2}

    assert [sent.form["b"] for sent in site.received("/sent")] == ["Ada", "Bo"]
