"""Secrets reach their own fields, and nothing else."""

import asyncio
import json
from urllib.parse import quote, quote_plus

import pyotp
import pytest

from openfang.core.errors import ActionError
from openfang.core.tasks import SecretReferences
from openfang.session.references import use_references
from tests.support.browsers import FULL_BROWSER
from tests.support.model import call
from tests.support.till import CARD, CARD_FIELDS, THANKS, click, fill, form, order

PASSWORD, SEED = "tr0ub4dor & 3/x", "JBSWY3DPEHPK3PXPJBSWY3DPEHPK3PXP"
SIGN_IN = form(
    "<label>Search <input type=search></label><label>Password <input type=password name=p></label><button>Sign in</button>",
    action="/session",
)


async def test_a_secret_goes_only_into_its_kind_of_field_on_its_origin(till, site, vault):
    vault.set("shop", PASSWORD, [site.url])
    await till.open(SIGN_IN)
    with pytest.raises(ActionError, match="no field for one"):
        await till.session.act(fill("Search", "{{vault:shop}}"))
    site.add("/inner", SIGN_IN)
    await till.open(f"<iframe src={site.other_origin}/inner></iframe>")
    with pytest.raises(ActionError, match=f"this field is on {site.other_origin}"):
        await till.session.act(fill("Password", "{{vault:shop}}"))


async def test_a_refused_password_is_not_tried_twice(till, site, vault):
    vault.set("shop", PASSWORD, [site.url])
    site.add("/session", "<p>Incorrect password.</p>" + SIGN_IN)
    await till.open(SIGN_IN)
    await till.session.act(fill("Password", "{{vault:shop}}", submit=True))
    with pytest.raises(ActionError, match="not tried again"):
        await till.session.act(fill("Password", "{{vault:shop}}"))
    assert [request.form for request in site.received("/session")] == [{"p": PASSWORD}]


async def test_a_password_typed_in_clear_is_masked_from_then_on(till):
    await till.open(
        SIGN_IN + "<button id=b onclick='console.error(b.textContent = document.forms[0].p.value)'>Show</button>"
    )
    await till.session.act(fill("Password", PASSWORD))
    outcome = await till.session.act(click("#b"))
    seen = [
        outcome,
        till.session.errors,
        await till.session.text(),
        [step.model_dump() for step in till.session.performed],
    ]
    assert "{{vault:" in till.session.errors.console[0]
    assert PASSWORD not in str(seen)


async def test_a_short_card_code_rewrites_no_price(till, site, vault):
    vault.set("cvc", "129", [site.url])
    await till.open(order("$129.00") + form(CARD_FIELDS, "<button>Pay</button>"))
    await till.session.act(fill("CVC", "{{vault:cvc}}"))
    outline = await till.session.observe()
    assert outline.count("129") == 1
    assert (await till.stopped(click("Pay"))).total == 129


async def test_a_password_and_a_cookie_by_reference(till, site, tmp_path):
    (tmp_path / "password").write_text(PASSWORD + "\n")
    given = SecretReferences(origin=site.url, password_file="password", cookie_env="JAR")
    (password,) = await use_references(till.session, given, {"JAR": "sid=a1b2c3d4e5"}, tmp_path)
    site.add("/session", lambda request: f"<p>{request.headers['cookie']}</p>")
    await till.open(SIGN_IN)

    outcome = await till.session.act(fill("Password", password, submit=True))

    (sent,) = site.received("/session")
    assert (sent.form, sent.headers["cookie"]) == ({"p": PASSWORD}, "sid=a1b2c3d4e5")
    assert "a1b2c3d4e5" not in outcome.changes


@pytest.mark.stops_the_daemon
async def test_nothing_keeps_a_password_a_seed_or_a_card(cli, model, site):
    """The page does its worst: it echoes each secret in its text, its address and its console."""
    echo = "<script>oninput = event => console.error(event.target.value)</script>"
    site.add(
        "/", echo + form("<label>Password <input type=password name=p></label><button>Sign in</button>", action="/code")
    )
    site.add(
        "/code",
        lambda request: (
            f"<p>Hello {request.form['p']}</p><a href='/?p={quote(request.form['p'])}'>Back</a>"
            + form("<label>Verification code <input name=otp></label><button>Verify</button>", action="/basket")
        ),
    )
    site.add("/basket", f"<p>Your seed: {SEED}</p>" + echo + order() + form(CARD_FIELDS, "<button>Pay</button>"))
    site.add("/x9", lambda request: f"{THANKS}<p>Charged to {request.form['n']}</p>")
    model.script = [
        call("browser_navigate", url=site.url),
        call("browser_type", selector="Password", text="{{vault:password-1}}", submit=True),
        call("browser_type", selector="Verification code", text="{{vault:totp}}", submit=True),
        call("browser_type", selector="Card number", text="{{vault:card}}"),
        call("browser_click", selector="Pay"),
        call("browser_read_page"),
        "Bought.",
    ]

    def run(*words, **options):
        return asyncio.to_thread(cli, *words, "--json", env=model.env | {"OPENFANG_BROWSER": FULL_BROWSER}, **options)

    outputs = [
        await run("vault", "set", name, "--origin", site.url, stdin=value)
        for name, value in (("totp", SEED), ("card", CARD))
    ]
    message = f'Sign in at {site.url} with the password "{PASSWORD}" and buy the teapot'
    outputs += [await run("chat", "browser", "--session", "secrets", "--profile", "secrets", "-m", message)]
    assert outputs[-1].returncode == 3, outputs[-1].stdout
    outputs += [
        await run("approvals", "approve", json.loads(outputs[-1].stdout)[0]["approval"]["id"]),
        await run("vault", "list"),
    ]
    cli("stop")

    assert site.received("/code")[0].form == {"p": PASSWORD}
    assert pyotp.TOTP(SEED).verify(site.received("/basket")[0].form["otp"], valid_window=4)
    assert [request.form["n"] for request in site.received("/x9")] == [CARD]
    # The browser's HTTP cache holds what the site itself sent back.
    files = {
        str(path): path.read_bytes()
        for path in cli.home.root.rglob("*")
        if path.is_file() and "Cache" not in path.parts
    }
    assert any(name.endswith("hand.db") for name in files)
    places = files | {
        "model": str(model.asked).encode(),
        "output": str([(done.stdout, done.stderr) for done in outputs]).encode(),
    }
    spellings = [
        spell(secret)
        for secret in (PASSWORD[:-1], SEED, CARD[:-1], CARD.replace(" ", ""))
        for spell in (str, quote, quote_plus)
    ]
    assert [(place, text) for place, data in places.items() for text in spellings if text.encode() in data] == []
