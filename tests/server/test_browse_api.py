import json
import threading
from pathlib import Path

import pytest

from tests.support.site import Response

STORE = """<title>My App</title><main class=app-loaded><img alt=a><img alt=b>
<form action=/results><input type=search name=search></form>
<button class=primary onclick="document.title = 'first'">One</button><button class=primary>Two</button></main>"""
RESULTS = "<div class=search-results><h3 class=product-title>Mug</h3><h3 class=product-title>Pot</h3><h3 class=product-title>Pan</h3></div>"
LOCK = "<form method=post action=/unlock><input type=password name=p><button type=submit>Enter</button></form>"
AUTH = {"type": "shopify-store", "submitSelector": "button[type=submit]"}


@pytest.fixture
def post(browse_api, cli):
    def post(path, status=200, **body):
        reply = browse_api.post(path, json=body or None)
        assert reply.status_code == status, reply.text
        return reply.json()

    yield post
    browse_api.post("/close")
    (cli.folder / ".env").unlink(missing_ok=True)


def test_the_examples_search_scrape_screenshot_and_check_a_page(post, browse_api, cli, site):
    url, _ = site.add("/", STORE), site.add("/results", RESULTS)
    assert post("/navigate", 400, url=url)["error"] == "Browser not initialized"
    guarded_page = post("/init")["sessionId"]
    assert post("/content", 400)["error"] == "No active page"
    assert post("/navigate", url=url, waitUntil="networkidle") == {"ok": True, "url": url, "title": "My App"}
    assert browse_api.get("/health").json() == {
        "ok": True,
        "browser": True,
        "page": True,
        "sessionId": guarded_page,
        "allowedDomains": [],
    }
    assert post("/evaluate", expression='document.querySelectorAll("img").length') == {"ok": True, "result": 2}
    assert post("/click", selector="button.primary") == {"ok": True}
    content = post("/content")
    assert content["title"] == "first" and "app-loaded" in content["html"]
    assert post("/type", selector="input[type=search]", text="test classname", pressEnter=True) == {"ok": True}
    assert post("/wait", selector=".search-results", timeout=10000) == {"ok": True}
    assert site.received("/results", "GET")[0].query == {"search": "test classname"}
    assert post("/scrape", selector="h3.product-title", limit=2) == {"ok": True, "data": ["Mug", "Pot"]}
    folder = cli.folder / "artifacts" / "browser" / guarded_page
    assert post("/screenshot", filename="homepage.png", fullPage=True) == {
        "ok": True,
        "path": str(folder / "homepage.png"),
    }
    assert (folder / "homepage.png").read_bytes().startswith(b"\x89PNG")
    assert post("/close") == {"ok": True} and not browse_api.get("/health").json()["browser"]
    logged = [json.loads(line)["operation"] for line in (folder / "operations.log").read_text().splitlines()]
    assert " ".join(logged) == "init content navigate evaluate click content type wait scrape screenshot close"


def test_a_password_is_asked_for_saved_for_its_origin_and_never_logged(post, cli, site):
    url = site.add("/", LOCK)
    site.add(
        "/unlock", lambda sent: "<main>Open</main>" if sent.form["p"] != "not-the-one" else f"Wrong password. {LOCK}"
    )
    guarded_page = post("/init")["sessionId"]
    post("/navigate", url=url)
    name = "SHOPIFY_STORE_PASSWORD"
    asks = {
        "needsPassword": True,
        "envVarName": name,
        "type": "shopify-store",
        "prompt": "Please enter the password for shopify-store:",
    }
    assert post("/auth", **AUTH) == asks
    assert post("/auth", 401, **AUTH, password="not-the-one")["error"] == "Authentication failed"
    assert post("/auth", **AUTH, password="mypassword") == {"ok": True, "shouldSavePassword": True, "envVarName": name}
    assert f"vault as {name}, for {site.url}" in post("/auth/save", envVarName=name, password="mypassword")["message"]
    post("/init")
    post("/navigate", url=site.other_origin)
    assert post("/auth", **AUTH) == asks
    (cli.folder / ".env").write_text("# ours\r\nMY_SITE_PASSWORD='pa$$ ${word}'\r\n", encoding="utf-16")
    for kind in ("shopify-store", "staging", "my-site"):
        post("/navigate", url=url)
        assert post("/auth", **AUTH | {"type": kind}) == {"ok": True}
    assert [sent.form["p"] for sent in site.received("/unlock")[2:]] == ["mypassword", "from-the-shell", "pa$$ ${word}"]
    assert "mypassword" not in (cli.folder / "artifacts" / "browser" / guarded_page / "operations.log").read_text()
    cli.client.request("DELETE", f"/api/vault/{name}")


@pytest.mark.parametrize(
    "prompt", ["Enter the verification code <input name=code>", "<p>セキュリティコードをアプリで承認</p>"]
)
def test_it_waits_for_the_second_factor(post, site, prompt):
    answered = threading.Event()
    site.add("/answered", lambda _: {"yes": answered.is_set()})
    poll = "<script>setInterval(async () => (await (await fetch('/answered')).json()).yes && (location = '/home'), 100)</script>"
    site.add("/unlock", prompt + poll)
    home = site.add("/home", "<main>Welcome</main>")
    post("/init")
    post("/navigate", url=site.add("/", LOCK))
    assert post("/auth", **AUTH, password="mypassword")["requires2FA"] is True
    assert post("/auth/wait-2fa", 408, timeout=0)["completed"] is False
    answered.set()
    assert post("/auth/wait-2fa") == {
        "ok": True,
        "completed": True,
        "message": "2FA completed successfully",
        "url": home,
    }
    assert post("/auth/wait-2fa", 408, timeout=0, expectedUrlPattern="/admin$")["completed"] is False


def test_limits_and_allowed_domains(post, browse_api, cli, site):
    url = site.add("/", "<input><button>Go</button>")
    away = site.add("/away", Response(status=302, headers={"Location": site.other_origin + "/elsewhere"}))
    (cli.folder / ".env").write_text("BROWSER_ALLOWED_DOMAINS=shop.example, 127.0.0.1\nBROWSER_HEADLESS=true\n")
    post("/init")
    assert browse_api.get("/health").json()["allowedDomains"] == ["shop.example", "127.0.0.1"]
    for refused in (site.other_origin + "/elsewhere", away):
        assert post("/navigate", 403, url=refused)["error"] == "Domain not allowed"
    assert not site.received("/elsewhere", "GET")
    for name, most, path, body in (
        ("Navigation", 10, "/navigate", {"url": url}),
        ("Click", 50, "/click", {"selector": "text=Go"}),
        ("Type", 30, "/type", {"selector": "input", "text": "a"}),
    ):
        for _ in range(most):
            post(path, **body)
        assert post(path, 429, **body)["error"] == f"{name} limit exceeded"
    post("/init")
    post("/navigate", url=url)


def test_bad_requests_are_refused_and_the_session_goes_on(post, browse_api, cli, site):
    post("/init")
    post("/navigate", url=site.add("/", STORE))
    for text in ("my PassWord", "Credit Card", "SSN: 1", "social security", "{{vault:bank}}"):
        assert "blocked" in post("/type", 403, selector="input", text=text)["error"]
    for code in ("delete x.y", "drop()", "document.body.remove()", "document.cookie", "localStorage.a"):
        assert "blocked" in post("/evaluate", 403, expression=code)["error"]
    for name in ("../up.png", "..", "a/b.png", "..\\up.png", "C:up.png"):
        assert "plain file name" in post("/screenshot", 400, filename=name)["error"]
    assert Path(post("/screenshot", filename="operations.log")["path"]).name == "operations.log.png"
    assert "selector" in post("/click", 400, selector=5)["error"]
    assert "timeout" in post("/wait", 400, selector="main", timeout=-1)["error"]
    assert "expectedUrlPattern" in post("/auth/wait-2fa", 400, expectedUrlPattern="(")["error"]
    assert "not a valid CSS selector" in post("/scrape", 422, selector="[[")["error"]
    assert "own control port" in post("/navigate", 403, url=f"{browse_api.base_url}/health")["detail"]
    as_json = {"Content-Type": "application/json"}
    for status, words, request in (
        (400, "valid JSON", {"content": '{"url": ', "headers": as_json}),
        (400, "Content-Type", {"data": {"url": site.url}}),
        (413, "2,000,000 bytes", {"json": {"url": "x" * 2_000_000}}),
        (403, "Host or Origin", {"json": {"url": site.url}, "headers": {"Origin": site.url}}),
        (403, "Host or Origin", {"json": {"url": site.url}, "headers": {"Host": "rebound.example"}}),
    ):
        reply = browse_api.post("/navigate", **request)
        assert reply.status_code == status and words in reply.json()["error"]
    assert "Cannot listen" in cli.json("start", "--browse-api", site.server_port, code=2)["error"]
    assert post("/content")["title"] == "My App"
