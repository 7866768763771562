"""CAPTCHAs, second factors and sign-in walls."""

import pytest

from openfang.core import actions
from openfang.core.errors import Blocked
from tests.support.site import Response
from tests.support.till import click, form

WIDGET = "<iframe src=/recaptcha/api2/anchor{} width=304 height=78></iframe>".format
SIGN_IN = "<h1>Sign in</h1>" + form("<input type=email><input type=password><button>Go</button>", action="/session")
WALLS = [
    ("recaptcha", "<p>Please verify you are human.</p>" + WIDGET("")),
    ("hcaptcha", "<div class=h-captcha></div>"),
    ("turnstile", "<div class=cf-turnstile></div><p>One more step</p>"),
    ("cloudflare", "<h1>Checking your browser</h1><form id=challenge-form></form>"),
    ("datadome", "<iframe src=/geo.captcha-delivery.com/captcha/ width=600 height=500></iframe>"),
    ("perimeterx", "<p>Press & Hold</p><div id=px-captcha></div>"),
    (
        "amazon",
        "<h4>Enter the characters you see below</h4><form action=/errors/validateCaptcha><input id=captchacharacters></form>",
    ),
    ("unknown", "<title>Robot check</title><h1>Are you a robot?</h1>"),
]


async def test_each_challenge_stops_and_names_its_provider(till, site):
    for provider, html in WALLS:
        stop = await till.stopped(actions.Navigate(url=site.add("/wall", html)))
        assert (stop.need, stop.bot_protection["provider"]) == ("captcha", provider)
        assert "openfang browse attach" in str(stop)


async def test_a_mention_or_an_invisible_captcha_is_no_challenge(till):
    article = "<title>Essay</title><h1>On puzzles</h1><p>Sites that ask you to verify you are human annoy people.</p>"
    for html in (article, article + WIDGET("?size=invisible"), "<h1>Shop</h1><p>Protected by reCAPTCHA.</p>"):
        assert (await till.open(html)).status == 200


async def test_a_form_with_a_captcha_can_be_read_but_not_sent(till, site):
    await till.open(
        form("<input name=a><textarea name=b></textarea>", WIDGET(""), "<button>Send</button>", action="/mail")
    )
    assert (await till.stopped(click("Send"))).need == "captcha"
    assert site.received("/mail") == []


async def test_a_hard_block_is_not_for_a_person_to_solve(till, site):
    url = site.add("/no", Response("<h1>Sorry, you have been blocked</h1><p>Cloudflare Ray ID: 1</p>", 403))
    with pytest.raises(Blocked):
        await till.page.act(actions.Navigate(url=url))


@pytest.mark.parametrize("prompt", ["Enter the verification code that we sent", "認証コードを入力してください"])
async def test_a_second_factor_waits_for_a_code_that_is_never_recorded(till, site, prompt):
    till.as_task()
    site.add("/in", "<h1>Welcome</h1>")
    url = site.add("/2fa", f"<p>{prompt}</p>" + form("<input name=code><button>OK</button>", action="/in"))
    assert (await till.stopped(actions.Navigate(url=url))).need == "login"

    assert await till.page.enter_code("271828")

    assert site.received("/in")[0].form == {"code": "271828"}
    assert "271828" not in str([step.model_dump() for step in till.page.happened])


async def test_a_sign_in_form_stops_only_a_task_that_needs_it_and_has_no_password(till, site, vault):
    till.as_task()
    orders = actions.Navigate(url=site.add("/orders", Response(status=302, headers={"Location": "/door"})))
    await till.open(SIGN_IN, "/door")
    assert (await till.stopped(orders)).need == "login"

    vault.set("shop", "correct horse", [site.url])
    assert (await till.page.act(orders)).url.endswith("/door")
