import csv
import json

import pytest

from openfang.cli.rows import read_rows
from openfang.client import Failed
from tests.support.site import Response
from tests.support.till import CHECKOUT, PAY
from tests.support.workflows import write_workflow

FORM = "<h1>Contact</h1><form method=post action=/send><label>Name <input name=name required></label><label>Email <input name=email type=email required></label><button>Send</button></form>"
PEOPLE = [{"name": "Muñoz, José", "email": "jose@example.com"}, {"name": "=Zoë", "email": "zoe@example.com"}]


def test_a_run_gives_the_page_its_errors_a_trace_and_a_screenshot(cli, site):
    page = site.add(
        "/",
        "<title>Tea</title><h1>Green tea</h1><img src=/gone.png><script>console.error('oh'); throw Error('no')</script>",
    )
    result = cli.json("run", "Read the page", "--url", page, "--format", "markdown", "--max-chars", "7")
    assert result["page"] | {"true_length": 0} == {
        "format": "markdown",
        "content": "# Green",
        "truncated": True,
        "true_length": 0,
    }
    assert all(result["errors"].values()) and len(result["screenshots"]) == 1
    assert result["status"] == "done" and {"goal_done", "stuck", "phase", "ms"} <= result["trace"][0].keys()


def test_a_challenge_is_blocked_in_a_run(cli, site):
    wall = Response(
        "<title>Just a moment...</title><div id=challenge-running>Checking your browser</div>",
        403,
        {"cf-mitigated": "challenge"},
    )
    result = cli.json("run", "Read the page", "--url", site.add("/", wall), code=1)
    assert (
        result["status"] == "blocked"
        and {"provider", "kind", "evidence", "guidance"} <= result["bot_protection"].keys()
    )


def test_a_password_by_reference_is_typed_and_leaves_no_picture(cli, site):
    site.add("/in", "<h1>Welcome</h1><a href=/out>Log out</a>")
    page = site.add(
        "/",
        "<h1>Sign in</h1><form method=post action=/in><label>Email <input name=u></label><label>Password <input type=password name=p></label><button>Sign in</button></form>",
    )
    words = (
        "run",
        "Log in as ada@example.com",
        "--url",
        page,
        "--secret-origin",
        site.url,
        "--password-env",
        "MY_SECRET",
    )
    result = cli.json(*words, env={"MY_SECRET": "tulip-Otter-93"})
    assert site.received("/in")[0].form == {"u": "ada@example.com", "p": "tulip-Otter-93"}
    assert "tulip" not in json.dumps(result) and result["screenshots"] == []


@pytest.mark.parametrize(
    "words",
    [
        ["--max-steps", "0"],
        ["--max-seconds", "601"],
        ["--password-env", "X"],
        ["--schema", "none.json"],
        ["--format", "pdf"],
    ],
)
def test_bad_options_are_refused(cli, words):
    assert cli.json("run", "Read the page", *words, code=2)["error"]


def test_each_row_is_sent_once_however_often_the_batch_is_run(cli, site, tmp_path):
    answers = {"Bad": Response("<h1>Server error</h1>", 500)}
    site.add(
        "/send",
        lambda request: answers.get(
            request.form["name"],
            f"<h1>Thank you</h1><p>Thank you, your reference is R{len(site.received('/send'))}.</p>",
        ),
    )
    rows = tmp_path / "people.csv"
    rows.write_bytes(
        "People;\r\n\r\nName;E-mail\r\nMuñoz, José;jose@example.com\r\nBad;bad@example.com\r\nNo Mail;\r\nZoë;zoe@example.com\r\n".encode(
            "cp1252"
        )
    )
    words = (
        "run",
        'Fill out the form with name: "{name}", email: {e-mail}',
        "--url",
        site.add("/", FORM),
        "--each",
        rows,
    )

    for _ in range(2):
        assert [row["status"] for row in cli.json(*words, code=1)["rows"]] == ["done", "check", "skipped", "done"]
        assert [request.form["name"] for request in site.received("/send")] == ["Muñoz, José", "Bad", "Zoë"]
    results = tmp_path / "people.results.csv"
    assert "R3" in list(csv.DictReader(results.read_text("utf-8-sig").splitlines()))[3]["confirmation"]

    results.write_text(results.read_text("utf-8-sig").replace(",done,", ",started,"), "utf-8-sig")  # as after a crash
    assert cli.json(*words, code=1)["counts"]["done"] == 2 and len(site.received("/send")) == 3


def test_a_batch_stops_after_repeated_failures(cli, site, tmp_path):
    (tmp_path / "rows.csv").write_text("page\n" + "\n".join("abcde"))
    batch = cli.json("run", f"Open {site.url}/{{page}}", "--each", tmp_path / "rows.csv", code=1)
    assert batch["counts"] == {"failed": 3, "not run": 2}


@pytest.mark.parametrize(
    "content",
    [
        'name,email\n"Muñoz, José",jose@example.com\n=Zoë,zoe@example.com'.encode("utf-8-sig"),
        "name\temail\r\nMuñoz, José\tjose@example.com\r\n\t\r\n=Zoë\tzoe@example.com\r\n".encode("utf-16"),
        "Sign-ups, March\n\nname; email;\nMuñoz, José; jose@example.com;\n=Zoë;zoe@example.com;\n".encode("cp1252"),
        "```csv\nname;email\nMuñoz, José;jose@example.com\n=Zoë;zoe@example.com\nTotal;\n```".encode(),
        "sep=|\nname|email\nMuñoz, José|jose@example.com\n=Zoë|zoe@example.com\n".encode(),
    ],
)
def test_a_csv_as_people_save_it(tmp_path, content):
    (tmp_path / "rows.csv").write_bytes(content)
    assert read_rows(tmp_path / "rows.csv") == PEOPLE


def test_a_row_with_too_many_cells_is_named(tmp_path):
    (tmp_path / "rows.csv").write_text("name,email\nAda,a@example.com\nDoe, John,j@example.com\nBo,b@example.com")
    with pytest.raises(Failed, match="line 3"):
        read_rows(tmp_path / "rows.csv")


def test_a_parameter_with_no_column_names_the_flag_that_gives_it(cli, tmp_path):
    (rows := tmp_path / "rows.csv").write_text("name,size\nAda,large\n")
    write_workflow(cli.home, "each-unfilled", "http://127.0.0.1/?item={{item}}", "Add", item="mug")

    assert "--set item=VALUE" in cli.json("run", "workflow:each-unfilled", "--each", rows, code=2)["error"]


def test_a_batch_whose_row_waits_says_for_what(cli, site, tmp_path):
    (rows := tmp_path / "rows.csv").write_text("item,size\nteapot,large\n")
    write_workflow(cli.home, "each-buy", site.add("/", CHECKOUT + PAY) + "?item={{item}}", "Place order", item="mug")

    reply = cli.json("run", "workflow:each-buy", "--each", rows, "--throwaway", code=3)

    assert (reply["needHuman"], reply["approval"]["total"], reply["counts"]) == ("payment", "45.00", {"waiting": 1})
    cli.json("approvals", "reject", reply["approval"]["id"])
