"""A server's own request for a password is answered from the vault, for its origin alone."""

import base64
import hashlib

import pytest

from openfang.core.actions import Navigate
from openfang.core.errors import NeedsHuman
from tests.support.browsers import FULL_BROWSER
from tests.support.site import Response
from tests.support.waiting import eventually

PASSWORD = "cörrect: horse"
HEADER = "Basic " + base64.b64encode(f"ada:{PASSWORD}".encode()).decode()


def guarded(site, path="/staging", refusal="<h1>401 Authorization Required</h1>"):
    def answer(request):
        if request.headers.get("authorization") == HEADER:
            return f"<h1>Staging</h1><p>Tea at four. You sent {HEADER}</p>"
        return Response(refusal, 401, {"WWW-Authenticate": 'Basic realm="staging"'})

    return site.add(path, answer)


def logins(site):
    return [request.headers["authorization"] for request in site.requests if "authorization" in request.headers]


@pytest.mark.parametrize("entries", ["for HTTP", "a name and a password"])
async def test_it_signs_in_and_masks_the_header(guarded_page, site, vault, entries):
    vault.set("form", "the form's own" if entries == "for HTTP" else PASSWORD, [site.url])
    vault.set("form-user", "ada", [site.url])
    if entries == "for HTTP":
        vault.set("staging", PASSWORD, [site.url], http_user="ada")
    assert (await guarded_page.act(Navigate(url=guarded(site)))).status == 200
    assert "Tea at four. You sent Basic {{vault:" in await guarded_page.text()


async def test_digest_is_answered_too(guarded_page, site, vault):
    vault.set("staging", "correct horse", [site.url], http_user="ada")
    challenge = Response("", 401, {"WWW-Authenticate": 'Digest realm="r", nonce="n"'})
    url = site.add("/d", lambda request: "<h1>In</h1>" if "authorization" in request.headers else challenge)
    await guarded_page.act(Navigate(url=url))

    def md5(text):
        return hashlib.md5(text.encode()).hexdigest()

    assert md5(f"{md5('ada:r:correct horse')}:n:{md5('GET:/d')}") in logins(site)[0]


async def test_a_redirect_to_another_origin_gets_nothing(guarded_page, site, vault):
    vault.set("staging", PASSWORD, [site.url], http_user="ada")
    guarded(site)
    away = site.add("/away", Response("", 302, {"Location": f"{site.other_origin}/staging"}))
    with pytest.raises(NeedsHuman, match=f"--origin {site.other_origin} --http-user"):
        await guarded_page.act(Navigate(url=away))
    assert logins(site) == []


async def test_another_site_s_page_cannot_send_in_the_user_s_name(guarded_page, site, vault):
    vault.set("staging", PASSWORD, [site.url], http_user="ada")
    url = guarded(site)
    site.add(
        "/other",
        f"<iframe src={url}></iframe><form method=post action={url}></form><script>onload = () => document.forms[0].submit()</script>",
    )
    await guarded_page.act(Navigate(url=f"{site.other_origin}/other"))
    await eventually(lambda: guarded_page.url == url)
    assert site.received("/staging") and logins(site) == []


async def test_a_script_s_401_does_not_spend_the_form_s_password(guarded_page, site, vault):
    vault.set("form", "the form's own", [site.url])
    vault.set("form-user", "ada", [site.url])
    guarded(site, "/api/me")
    await guarded_page.act(
        Navigate(url=site.add("/", "<script>fetch('/api/me').then(r => fetch('/got' + r.status))</script>"))
    )
    await eventually(lambda: site.received("/got401", "GET"))
    assert logins(site) == [] and not vault.secrets()["form"].refused


async def test_a_wrong_password_is_sent_once(guarded_page, site, vault):
    vault.set("staging", "wrong", [site.url], http_user="ada")
    for _ in range(2):
        with pytest.raises(NeedsHuman, match="not tried again"):
            await guarded_page.act(Navigate(url=guarded(site)))
    assert len(logins(site)) == 1


async def test_the_browse_api_has_no_use_of_it(browse_api, cli, site):
    cli.json("vault", "set", "staging", "--origin", site.url, "--http-user", "ada", stdin=PASSWORD)
    try:
        browse_api.post("/init", json={})
        browse_api.post("/navigate", json={"url": guarded(site)})
        browse_api.post("/close")
        assert site.received("/staging", "GET") and logins(site) == []
    finally:
        cli.client.request("DELETE", "/api/vault/staging")


@pytest.mark.parametrize("refusal", ["<h1>401</h1>", ""])
async def test_a_task_waits_for_the_entry_and_then_goes_on(hand, site, vault, refusal):
    hand.shell.environ["OPENFANG_BROWSER"] = FULL_BROWSER  # which fails the load, where the headless shell shows it
    waiting = await hand.run(f"Read {guarded(site, refusal=refusal)}")
    assert waiting.need_human == "login" and "--http-user" in waiting.answer

    vault.set("staging", PASSWORD, [site.url], http_user="ada")
    result = await (await hand.runtime.tasks.resume(waiting.id, hand.shell)).wait()
    assert result.ok and "Tea at four." in result.answer
