import contextlib
from pathlib import Path

import pyotp
import pytest

from openfang.core.actions import Navigate
from openfang.core.errors import ActionError, NeedsHuman
from openfang.demo.shop import ACCOUNT_EMAIL, ACCOUNT_PASSWORD
from openfang.web.skills.forms import fill_form, is_objection, is_praise
from openfang.web.skills.login import log_in
from tests.support.site import Response

NEWSLETTER = '<footer><form method="post" action="/news"><input type="email" name="e" required><button>Subscribe</button></form></footer>'


async def test_values_reach_fields_of_any_wording_and_memory_fills_only_what_is_needed(guarded_page, site):
    site.add("/sent", "<h1>Vielen Dank!</h1>")
    form = """<form method="post" action="/sent">Vorname <input name="a"> Nachname <input name="b"> E-Mail * <input name="c"> Telefon <input name="d">
        <label>Betreff <select name="e"><option value="">Bitte wählen<option value="7">Demo request</select></label>
        <fieldset><legend>Plan</legend><label><input type="radio" name="f" value="1"> Free</label><label><input type="radio" name="f" value="2"> Pro</label></fieldset>
        <label><input type="checkbox" name="g" checked> Send me the newsletter</label><button type="reset">Reset</button><button>Absenden</button></form>"""
    await guarded_page.act(Navigate(url=site.add("/", NEWSLETTER + form)))
    values = {"name": "Mary Ann Lee", "subject": "demo request", "plan": "pro", "newsletter": "no"}

    filled = await fill_form(guarded_page, values, {"email": "mary@example.com", "phone": "555 0100"})

    [sent] = site.received("/sent")
    assert sent.form == {"a": "Mary Ann", "b": "Lee", "c": "mary@example.com", "d": "", "e": "7", "f": "2"}
    assert (filled.state, filled.messages, filled.unplaced) == ("confirmed", ["Vielen Dank!"], [])
    assert Path(filled.screenshot).is_file()


async def test_nothing_of_a_prefilled_address_stays_beside_a_new_one(guarded_page, site):
    old = {"address": "1 Main St", "city": "Springfield", "state": "IL", "zip": "62701"}
    inputs = "".join(f'<input name="{name}" value="{value}">' for name, value in old.items())
    await guarded_page.act(Navigate(url=site.add("/", f'<form method="post">{inputs}<button>Save</button></form>')))

    await fill_form(guarded_page, {"address": "Hauptstr. 5, 10115 Berlin"}, {})

    assert site.received("/")[0].form == {"address": "Hauptstr. 5", "city": "Berlin", "state": "", "zip": "10115"}


async def test_a_missing_value_is_asked_for_and_a_wrong_one_is_not_sent(guarded_page, shop):
    await guarded_page.act(Navigate(url=shop.url))

    with pytest.raises(NeedsHuman, match=r"I still need: Subject\."):
        await fill_form(guarded_page, {"name": "Jo Li", "email": "jo@example.com"}, {})
    filled = await fill_form(guarded_page, {"email": "nonsense", "answer": "Hello"}, {})

    assert (filled.state, shop.messages) == ("rejected", [])
    assert filled.messages[0].startswith("Email: ")


@pytest.mark.parametrize(
    ("reply", "state"),
    [
        ("We got your message", "confirmed"),
        ("Thank you, your message was sent. If you do not hear from us, call.", "confirmed"),
        ("That name is not allowed", "rejected"),
        ("", "sent"),
    ],
)
async def test_the_outcome_of_a_scripted_form_is_what_the_page_says(guarded_page, site, reply, state):
    site.add("/api", Response(reply))
    page = """<p>Thank you for visiting</p><div><div><span>Your name</span><input id="n"></div><p id="out"></p>
        <div style="cursor:pointer" onclick="fetch('/api', {method: 'POST', body: n.value}).then(r => r.text()).then(t => out.textContent = t)">Send</div></div>"""
    await guarded_page.act(Navigate(url=site.add("/", page)))

    filled = await fill_form(guarded_page, {"name": "Jo"}, {})

    assert (filled.state, [request.body for request in site.received("/api")]) == (state, [b"Jo"])


@pytest.mark.parametrize(
    ("line", "is_thanks"),
    [
        ("Thanks! Please do not reply to this message.", True),
        ("Thank you. We will not share your address, and no further action is required.", True),
        ("Vielen Dank! Falls Sie nicht von uns hören, rufen Sie an.", True),
        ("Thank you, but your message was not sent. If this goes on, call.", False),
        ("Don't worry, but it could not be saved. Thank you.", False),
        ("Your message has not been sent.", False),
    ],
)
def test_a_not_in_an_aside_is_no_objection(line, is_thanks):
    assert (is_praise(line), is_objection(line)) == (is_thanks, not is_thanks)


PLAN_FORM = """<form method=post><label>Email <input name=e type=email></label><label>Address <input name=a></label>
    <fieldset><legend>Plan</legend><label><input type=radio name=p checked> Basic</label><label><input type=radio name=p> Plus</label></fieldset>
    <fieldset><legend>Days</legend><label><input type=checkbox name=d> Monday</label><label><input type=checkbox name=d> Friday</label></fieldset>
    <label>Room <select name=r><option>Single<option>Double</select></label><button>Send</button></form>"""


@pytest.mark.parametrize(
    ("key", "value", "said"),
    [
        ("shoe size", "9", 'No field is left for "shoe size"'),
        ("manager's email", "boss@example.com", "No field is left"),
        ("Plan", "Premium", 'Plan has no choice "Premium" (Basic / Plus)'),
        ("Plan", "Basic and Plus", "Plan has no choice"),
        ("Days", "Monday, Sunday", "Days has no choice"),
    ],
)
async def test_a_value_that_fits_no_field_stops_the_form(guarded_page, site, key, value, said):
    await guarded_page.act(Navigate(url=site.add("/", PLAN_FORM)))

    filled = await fill_form(guarded_page, {"email": "jo@example.com", key: value}, {})

    assert (filled.state, filled.unplaced, site.received("/")) == ("rejected", [key], [])
    assert said in filled.messages[0]


async def test_an_option_that_a_select_lacks_is_asked_about(guarded_page, site):
    await guarded_page.act(Navigate(url=site.add("/", PLAN_FORM)))

    with pytest.raises(NeedsHuman, match='Room has no "Suite"'):
        await fill_form(guarded_page, {"email": "jo@example.com", "room": "Suite"}, {})

    assert site.received("/") == []


async def test_the_parts_of_an_address_share_a_form_s_one_line(guarded_page, site):
    await guarded_page.act(Navigate(url=site.add("/", PLAN_FORM)))

    await fill_form(guarded_page, {"address": "1 Main St", "city": "Leeds", "fax": ""}, {})

    assert site.received("/")[0].form["a"] == "1 Main St, Leeds"


async def test_a_sign_in_is_verified(guarded_page, shop, vault):
    vault.set("old", "not-the-password", [shop.url])
    vault.set("shop", ACCOUNT_PASSWORD, [shop.url])
    await guarded_page.act(Navigate(url=shop.url))

    with pytest.raises(NeedsHuman, match="Wrong email or password"):
        await log_in(guarded_page, ACCOUNT_EMAIL, "{{vault:old}}")
    await log_in(guarded_page, ACCOUNT_EMAIL, "{{vault:shop}}")

    assert any(visitor.signed_in for visitor in shop.visitors.values())


async def test_a_sign_in_may_take_two_pages(guarded_page, site, vault):
    vault.set("site", "correct-horse", [site.url])
    site.add(
        "/two",
        '<h1>Welcome</h1><form method="post" action="/in"><input type="password" name="p"><button>Next</button></form>',
    )
    site.add("/in", "<h1>Inbox</h1>")
    await guarded_page.act(
        Navigate(
            url=site.add(
                "/",
                '<h1>Sign in</h1><form method="post" action="/two">User name <input name="u"><button>Next</button></form>',
            )
        )
    )

    await log_in(guarded_page, "jo", "{{vault:site}}")

    assert [request.form for request in site.received("/two") + site.received("/in")] == [
        {"u": "jo"},
        {"p": "correct-horse"},
    ]


async def test_a_sign_in_fills_unlabelled_code_boxes_that_send_themselves(guarded_page, site, vault):
    vault.set("site", "correct-horse", [site.url])
    vault.set("site-totp", seed := pyotp.random_base32(), [site.url])
    onward = "this.nextElementSibling ? this.nextElementSibling.focus() : this.form.submit()"
    boxes = "".join(f'<input name="d{place}" maxlength="1" oninput="{onward}">' for place in range(6))
    site.add("/code", f'<h1>One more step</h1><form method="post" action="/in">{boxes}</form>')
    site.add("/in", "<h1>Inbox</h1>")
    form = '<form method="post" action="/code"><input type="password" name="p"><button>Sign in</button></form>'
    await guarded_page.act(Navigate(url=site.add("/", form)))

    await log_in(guarded_page, "jo", "{{vault:site}}", "{{vault:site-totp}}")

    [sent] = site.received("/in")
    assert pyotp.TOTP(seed).verify("".join(sent.form.values()), valid_window=4)


async def test_radios_without_a_fieldset_are_found_by_the_words_before_them(guarded_page, site):
    rows = "".join(
        f"<tr><td>{question}:<td><label><input type=radio name=r{n} value=y> Yes</label> <input type=radio name=r{n} value=n> No"
        for n, question in enumerate(("Lunch", "Parking"))
    )
    await guarded_page.act(
        Navigate(url=site.add("/", f"<form method=post><table>{rows}</table><button>Send</button></form>"))
    )
    await fill_form(guarded_page, {"parking": "yes", "lunch": "no"}, {})
    assert site.received("/")[0].form == {"r0": "n", "r1": "y"}


async def test_a_sign_in_form_may_mark_its_password_as_new(guarded_page, site, vault):
    vault.set("site", "correct-horse", [site.url])
    site.add("/in", "<h1>Inbox</h1>")
    form = "<form method=post action=/in><input type=email name=u aria-label=Email><input type=password name=p autocomplete=new-password><button>Sign in</button></form>"
    await guarded_page.act(Navigate(url=site.add("/", f"<h1>Welcome</h1>{form}")))

    await log_in(guarded_page, "jo@example.com", "{{vault:site}}")

    assert [request.form for request in site.received("/in")] == [{"u": "jo@example.com", "p": "correct-horse"}]


@pytest.mark.parametrize(("button", "is_sent"), [("Create issue", True), ("Ship it", False)])
async def test_a_form_that_enter_does_not_send_is_sent_by_its_button_or_said_not_to_be(
    guarded_page, site, button, is_sent
):
    site.add("/sent", {})
    form = f"""<form><label>Title <input></label><label>Text <input></label><button type=button>Cancel</button>
        <button type=button onclick="fetch('/sent', {{method: 'POST'}})">{button}</button></form>"""
    await guarded_page.act(Navigate(url=site.add("/", form)))

    with contextlib.nullcontext() if is_sent else pytest.raises(ActionError, match="no button that sends it"):
        await fill_form(guarded_page, {"Title": "Plan"}, {})
    assert len(site.received("/sent")) == is_sent
