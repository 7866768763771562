"""Secrets reach their own fields, and nothing else."""

import asyncio
import contextlib
import json
from urllib.parse import quote, quote_plus

import psutil
import pyotp
import pytest

from openfang.core.errors import ActionError
from openfang.core.tasks import SecretReferences
from openfang.web.door.references import use_references
from tests.support.model import call
from tests.support.till import CARD, CARD_FIELDS, THANKS, click, fill, form, order
from tests.support.waiting import eventually

PASSWORD, SEED = "tr0ub4dor & 3/x", "JBSWY3DPEHPK3PXPJBSWY3DPEHPK3PXP"
SIGN_IN = form(
    "<label>Search <input type=search></label><label>Password <input type=password name=p></label><button>Sign in</button>",
    action="/session",
)


async def test_a_secret_goes_only_into_its_kind_of_field_on_its_origin(till, site, vault):
    vault.set("shop", PASSWORD, [site.url])
    await till.open(SIGN_IN)
    with pytest.raises(ActionError, match="no field for one"):
        await till.page.act(fill("Search", "{{vault:shop}}"))
    site.add("/inner", SIGN_IN)
    await till.open(f"<iframe src={site.other_origin}/inner></iframe>")
    with pytest.raises(ActionError, match=f"this field is on {site.other_origin}"):
        await till.page.act(fill("Password", "{{vault:shop}}"))


async def test_a_refused_password_is_not_tried_twice(till, site, vault):
    vault.set("shop", PASSWORD, [site.url])
    site.add("/session", "<p>Incorrect password.</p>" + SIGN_IN)
    await till.open(SIGN_IN)
    await till.page.act(fill("Password", "{{vault:shop}}", submit=True))
    with pytest.raises(ActionError, match="not tried again"):
        await till.page.act(fill("Password", "{{vault:shop}}"))
    assert [request.form for request in site.received("/session")] == [{"p": PASSWORD}]


async def test_a_password_typed_in_clear_is_masked_from_then_on(till):
    await till.open(
        SIGN_IN + "<button id=b onclick='console.error(b.textContent = document.forms[0].p.value)'>Show</button>"
    )
    await till.page.act(fill("Password", PASSWORD))
    outcome = await till.page.act(click("#b"))
    seen = [
        outcome,
        till.page.errors,
        await till.page.text(),
        [step.model_dump() for step in till.page.happened],
    ]
    assert "{{vault:" in till.page.errors.console[0]
    assert PASSWORD not in str(seen)


async def test_a_password_sent_to_a_sign_in_is_kept_by_its_placeholder(hand, model, site):
    hand.use(model)
    model.script = [
        call("browser_navigate", url=site.add("/", SIGN_IN)),
        call("ask_user", question="Please sign in.", need="login"),
        call("browser_type", selector="Password", text="{{vault:password-1}}", submit=True),
        "Signed in.",
    ]
    site.add("/session", "<p>Welcome</p>")
    stop = await hand.say(f"Sign in at {site.url}")

    result = await hand.say(PASSWORD)

    assert (result.id, site.received("/session")[0].form) == (stop.id, {"p": PASSWORD})
    assert secrets_in(every_file(hand.home) | {"model": str(model.asked).encode()}) == []


async def test_a_short_card_code_rewrites_no_price(till, site, vault):
    vault.set("cvc", "129", [site.url])
    await till.open(order("$129.00") + form(CARD_FIELDS, "<button>Pay</button>"))
    await till.page.act(fill("CVC", "{{vault:cvc}}"))
    outline = await till.page.observe()
    assert outline.count("129") == 1
    assert (await till.stopped(click("Pay"))).total == 129


async def test_a_password_and_a_cookie_by_reference(till, site, tmp_path):
    (tmp_path / "password").write_text(PASSWORD + "\n")
    given = SecretReferences(origin=site.url, password_file="password", cookie_env="JAR")
    (password,) = await use_references(till.page, given, {"JAR": "sid=a1b2c3d4e5"}, tmp_path)
    site.add("/session", lambda request: f"<p>{request.headers['cookie']}</p>")
    await till.open(SIGN_IN)

    outcome = await till.page.act(fill("Password", password, submit=True))

    (sent,) = site.received("/session")
    assert (sent.form, sent.headers["cookie"]) == ({"p": PASSWORD}, "sid=a1b2c3d4e5")
    assert "a1b2c3d4e5" not in outcome.changes


def secrets_in(places):
    planted = (PASSWORD[:-1], SEED, CARD[:-1], CARD.replace(" ", ""))
    spellings = {spell(secret) for secret in planted for spell in (str, quote, quote_plus)}
    return [
        (place, text, encoding)
        for place, data in places.items()
        for text in spellings
        for encoding in ("utf-8", "utf-16-le", "utf-16-be")
        if text.encode(encoding) in data
    ]


def every_file(home):
    files = {}
    for path in home.root.rglob("*"):
        with contextlib.suppress(OSError):  # a folder, or a file that has just gone
            files[str(path)] = path.read_bytes()
    assert str(home.database) in files
    return files


def kill_with_its_browser(pid):
    daemon = psutil.Process(pid)
    processes = [*daemon.children(recursive=True), daemon]
    for process in processes:
        with contextlib.suppress(psutil.NoSuchProcess):
            process.kill()


async def test_nothing_keeps_a_password_a_seed_or_a_card(fresh_cli, model, site):
    """The page does its worst: it echoes each secret in its text, its address and its console."""
    cli = fresh_cli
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
    site.add("/x9", lambda request: f"<title>{request.form['n']}</title>{THANKS}<p>Charged to {request.form['n']}</p>")
    model.script = [
        call("browser_navigate", url=f"{site.url}/"),
        call("ask_user", question="What is your password?"),
        call("browser_type", selector="Password", text="{{vault:password-1}}", submit=True),
        call("browser_type", selector="Verification code", text="{{vault:totp}}", submit=True),
        call("browser_type", selector="Card number", text="{{vault:card}}"),
        call("browser_click", selector="Pay"),
        call("browser_read_page"),
        "Bought.",
    ]

    def run(*words, **options):
        return asyncio.to_thread(cli, *words, "--json", env=model.env, **options)

    outputs = [
        await run("vault", "set", name, "--origin", site.url, stdin=value)
        for name, value in (("totp", SEED), ("card", CARD))
    ]
    for message in (f"Sign in at {site.url} and buy the teapot", PASSWORD):
        outputs += [await run("chat", "browser", "--session", "secrets", "-m", message)]
    assert json.loads(outputs[-1].stdout)[-1]["approval"], outputs[-1].stdout
    outputs += [
        await run("approvals", "approve", json.loads(outputs[-1].stdout)[-1]["approval"]["id"]),
        await run("vault", "list"),
    ]
    # Chromium saves its tabs 2.5 s after a change, so a page of the same browser lets that much time pass.
    clock = "<script>setTimeout(() => fetch('/later'), 3000)</script>"
    await run("browse", "go", site.add("/clock", clock))
    await eventually(lambda: site.received("/later", "GET"))
    assert secrets_in(every_file(cli.home)) == []
    kill_with_its_browser(cli.json("status")["pid"])
    assert secrets_in(every_file(cli.home)) == []
    cli.home.port_file.unlink()

    assert site.received("/code")[0].form == {"p": PASSWORD}
    assert pyotp.TOTP(SEED).verify(site.received("/basket")[0].form["otp"], valid_window=4)
    assert [request.form["n"] for request in site.received("/x9")] == [CARD]
    printed = str([(done.stdout, done.stderr) for done in outputs])
    assert secrets_in({"model": str(model.asked).encode(), "output": printed.encode()}) == []
