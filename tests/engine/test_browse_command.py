"""`openfang browse`, as typed."""

import json
import subprocess
import sys

import pytest

from openfang.cli.main import main
from tests.support.site import Response

FORM = """<title>Café ¥</title><h1>Form</h1><form method=post action=/sent>
<label>Email <input name=email></label><label>Size <select name=size><option>S<option>M</select></label>
<label><input type=checkbox name=gift> Gift</label><input type=file aria-label=Photo><button>Sign In</button></form>
<iframe name=side id=side srcdoc="<p>Inside</p>"></iframe><div style="height:3000px"></div><a href=/file>Report</a>"""


@pytest.fixture
def browse(cli, monkeypatch, capsys, tmp_path, request):
    """Runs the command in this process, on a page of the test's own, and gives its text, or its JSON."""
    monkeypatch.chdir(tmp_path)
    for name in ("OPENFANG_HOME", "OPENFANG_PORT"):
        monkeypatch.setenv(name, cli.env[name])

    def browse(*words, code=0):
        exit_code = main(["browse", *map(str, words)])
        printed = capsys.readouterr()
        assert exit_code == code, printed
        return json.loads(printed.out) if "--json" in words else (printed.out + printed.err).strip()

    browse("page", request.node.name)
    yield browse
    for page in browse("pages", "--json"):
        browse("close", page["name"])


def test_a_form_is_filled_by_ref_label_and_keys(browse, site, tmp_path):
    site.add("/sent", "<title>Thanks</title>")
    (tmp_path / "me.png").write_bytes(b"x")
    assert browse("go", site.add("/", FORM), "--json")["title"] == browse("title") == "Café ¥"
    email = browse("locate", "label", "Email", "--json")["matches"][0]["ref"]
    assert f'- textbox "Email" [ref={email}]' in browse("read", "--depth", 3, "--compact")

    browse("fill", email, "wrong")
    browse("clear", email)
    browse("focus", email)
    browse("type", "ada@example.comx")
    browse("press", "Backspace")
    browse("locate", "label", "Size", "--action", "select", "--value", "M")
    assert "[checked]" in browse("check", "Gift")
    assert "me.png" in browse("upload", "Photo", "me.png")
    browse("locate", "role", "button", "--name", "Sign In", "--exact", "--action", "click")
    browse("wait-url", "/sent")

    assert site.received("/sent")[0].form == {"email": "ada@example.com", "size": "M", "gift": "on"}
    assert browse("back", "--json")["url"] == browse("url") == site.url + "/"


def test_a_page_is_read_in_every_way(browse, site, tmp_path):
    site.add("/file", Response(b"a,b", headers={"Content-Disposition": "attachment; filename=r.csv"}))
    browse("intercept-start", "log.jsonl")
    browse("go", site.add("/", Response(FORM, headers={"Set-Cookie": "browse_test=abc"})))
    browse("intercept-stop")

    assert json.loads((tmp_path / "log.jsonl").read_text().splitlines()[0])["url"] == site.url + "/"
    assert browse("text").startswith("Form\n")
    assert "<h1>Form</h1>" in browse("html", "--json")["content"]
    assert "Sign In" in browse("find", "sign in")
    assert browse("form", "--json")["fields"][0]["kind"] == "email"
    assert browse("explain", "Report").startswith("harmless")
    assert browse("cookie", "browse_test") == "abc"
    assert browse("js", "return document.forms.length", "--json")["result"] == 1
    browse("viewport", 600, 400)
    browse("scroll", "by", 500)
    browse("scroll", "by", -100)
    assert browse("scroll", "info", "--json").items() >= {"y": 400, "viewport_height": 400}.items()
    browse("snap", "page.png", "--full")
    browse("pdf", "page.pdf")
    assert [(tmp_path / name).read_bytes()[:4] for name in ("page.png", "page.pdf")] == [b"\x89PNG", b"%PDF"]
    browse("downloads", "--folder", "saved")
    browse("click", "--selector", "a")
    assert browse("downloads") == str(tmp_path / "saved" / "r.csv")
    assert browse("frame", "list", "--json")["frames"][0]["name"] == "side"
    for which in (["0"], ["side"], ["--selector", "#side"]):
        browse("frame", "switch", *which)
        assert browse("text") == "Inside"
        browse("frame", "main")


def test_named_pages_last_between_commands(browse, site):
    browse("-p", "one", "go", site.add("/1", "<title>One</title>"))
    browse("go", site.add("/2", "<title>Two</title>"), "--page", "two")
    browse("use", "one")

    assert (browse("title"), browse("title", "-p", "two")) == ("One", "Two")
    browse("close")
    assert "one" not in [page["name"] for page in browse("pages", "--json")]


def test_a_script_gets_the_playwright_page(browse, cli, site):
    browse("go", site.add("/", "<button onclick=\"document.title='Pressed'\">Go</button>"))
    script = """
from playwright.sync_api import sync_playwright
from openfang.client.pages import playwright_page
with sync_playwright() as playwright:
    playwright_page(playwright).get_by_role("button").click()"""

    subprocess.run([sys.executable, "-c", script], env=cli.env, check=True, timeout=60)

    assert browse("title") == "Pressed"


def test_mistakes_name_their_cause(browse):
    for words, code, cause in [
        (["go", "not a url"], 2, "not a web address"),
        (["click"], 2, "Name one element"),
        (["click", "--x", "5"], 2, "both --x and --y"),
        (["click", "e999999"], 1, "no e999999"),
        (["click", "--selector", "a[["], 1, "not a valid CSS selector"),
        (["scroll", "by", "far"], 2, "integer"),
        (["locate", "label", "x", "--action", "fill"], 2, "--value"),
        (["dialog", "accept"], 1, "No dialog"),
        (["frame", "switch", "7"], 1, "no such frame"),
        (["close", "nope"], 1, "no page 'nope'"),
        (["fly"], 2, "invalid choice"),
    ]:
        assert cause in browse(*words, "--json", code=code)["error"]
