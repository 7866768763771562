import asyncio
import contextlib
import socket
import ssl
import subprocess

import httpx
import psutil
import pytest
from websockets.asyncio.client import connect
from websockets.asyncio.server import serve
from websockets.exceptions import ConnectionClosed

from openfang.core.errors import ActionError
from openfang.core.policy import ATTACHED_PROFILE
from openfang.web.engine.attach import announced_endpoint
from openfang.web.engine.browsers import Browsers
from openfang.web.engine.locate import find_browser
from tests.support.waiting import eventually


@pytest.fixture
async def chrome(browser_options, site, tmp_path):
    """A Chromium that stands for the user's, with a frozen tab, one with a question open, and a busy one."""
    folder = tmp_path / ".config" / "chromium"
    flags = (
        "--headless",
        "--no-sandbox",
        "--remote-debugging-port=0",
        f"--user-data-dir={folder}",
        *browser_options.args,
    )
    process = psutil.Popen([find_browser(browser_options.executable_path), *flags], stderr=subprocess.DEVNULL)
    try:
        port = httpx.URL(await eventually(lambda: announced_endpoint(tmp_path))).port
        scripts = {
            "frozen": "document.cookie = 'user=ada'; const x = new XMLHttpRequest; x.open('GET', '/stall', false); x.send()",
            "busy": "setInterval(() => fetch('/poll', {method: 'POST'}), 100)",
            "asking": "fetch('/asked'); confirm('Mine?'); fetch('/answered')",
        }
        site.add("/stall", lambda _: process.wait() and "")
        async with httpx.AsyncClient(base_url=f"http://127.0.0.1:{port}", trust_env=False) as client:
            for name, script in scripts.items():
                await client.put("/json/new?" + site.add(f"/{name}", f"<script>{script}</script>"))
            await eventually(
                lambda: site.received("/stall", "GET") and site.received("/poll") and site.received("/asked", "GET")
            )
            yield client
    finally:
        for member in (*process.children(recursive=True), process):
            member.kill()


async def test_we_work_in_our_own_tab_and_leave_the_user_s_alone(chrome, home, browser_options, drive, site, tmp_path):
    async def open_pages():
        return sorted(target["url"] for target in (await chrome.get("/json/list")).json() if target["type"] == "page")

    before = await open_pages()
    browsers = Browsers(home)
    try:
        for endpoint in (str(chrome.base_url.port), announced_endpoint(tmp_path)):
            await browsers.attach(endpoint)
        page = drive(await browsers.open_tab(ATTACHED_PROFILE, browser_options))
        page.tab.request_judge = lambda request: request.method == "GET"
        site.add("/popup", "<title>Ours too</title>")
        await page.open("<a href=/popup target=_blank onclick=\"fetch('/order', {method: 'POST'})\">Open</a>")

        assert site.received("/answered", "GET") == []
        assert (await page.click("Open")).title == "Ours too"
        assert site.received("/", "GET")[0].headers["cookie"] == "user=ada"
        polls = len(site.received("/poll"))
        await eventually(lambda: len(site.received("/poll")) > polls)
    finally:
        await browsers.close()

    assert site.received("/order") == []
    assert await open_pages() == before


async def test_with_nothing_to_attach_to_the_ways_are_explained(home):
    browsers = Browsers(home)
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        with pytest.raises(ActionError, match=r"chrome://inspect.*openfang login"):
            await browsers.attach(str(unused.getsockname()[1]))
    await browsers.close()


@pytest.mark.parametrize(
    "endpoint",
    [
        "ws://{}/?token=t0ken",
        "ws://{}/t0ken#x",
        "http://user:t0ken@{}",
        "ws://t0ken@{}",
        "{}?key=t0ken",
        "ws://{}t0ken",
    ],
)
async def test_an_error_repeats_no_token(browsers, site, endpoint):
    with pytest.raises(ActionError, match="No Chrome could be attached") as failure:
        await browsers.attach(endpoint.format(f"127.0.0.1:{site.server_port}"))
    assert "t0ken" not in str(failure.value)


async def test_a_remote_browser_is_reached_over_tls_with_its_token(
    chrome, home, browser_options, drive, site, tmp_path, monkeypatch
):
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    made = f"-keyout {key} -out {certificate} -subj /CN=remote -addext subjectAltName=IP:127.0.0.1"
    subprocess.run(["openssl", "req", "-x509", "-newkey", "ed25519", "-nodes", *made.split()], check=True)
    (tls := ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)).load_cert_chain(certificate, key)
    requests = []

    async def carry(source, target):
        with contextlib.suppress(ConnectionClosed):
            async for message in source:
                await target.send(message)
        await target.close()

    async def host(ours):
        requests.append((ours.request.path, ours.request.headers["Authorization"]))
        async with connect(announced_endpoint(tmp_path), max_size=None, proxy=None) as theirs:
            await asyncio.gather(carry(ours, theirs), carry(theirs, ours))

    browsers = Browsers(home)
    async with serve(host, "127.0.0.1", 0, ssl=tls, max_size=None) as server:
        endpoint = f"wss://ada:pw@127.0.0.1:{server.sockets[0].getsockname()[1]}/?token=t0ken"
        try:
            with pytest.raises(ActionError, match="certificate cannot be trusted") as failure:
                await browsers.attach(endpoint)
            assert "chrome://inspect" not in str(failure.value)
            monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
            await browsers.attach(endpoint)
            page = drive(await browsers.open_tab(ATTACHED_PROFILE, browser_options))
            page.tab.request_judge = lambda request: request.method == "GET"
            await page.open(
                "<button onclick=\"fetch('/order', {method: 'POST'}).catch(() => fetch('/no'))\">Go</button>"
            )
            await page.click("Go")
            await eventually(lambda: site.received("/no", "GET"))
        finally:
            await browsers.close()
    assert requests == [("/?token=t0ken", "Basic YWRhOnB3")] and not site.received("/order")
