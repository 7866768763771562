"""The conversation in Telegram, against a stand-in for the Bot API."""

import logging
import threading
from datetime import timedelta

import pytest

from openfang.client import Failed
from openfang.core.actions import Evaluate
from openfang.core.data import now
from openfang.core.errors import OpenFangError
from openfang.core.schedules import Notice
from openfang.telegram import link as linking
from openfang.telegram import outbox
from openfang.telegram.bot_api import Telegram
from openfang.telegram.link import Link
from tests.support.browsers import LIGHT_BROWSER
from tests.support.model import call
from tests.support.site import Response
from tests.support.telegram import OWNER, STRANGER, TOKEN, BotApi, Error
from tests.support.till import CHECKOUT, PAY, THANKS, errand
from tests.support.waiting import eventually


@pytest.fixture
def api():
    with BotApi() as api:
        yield api
    assert api.broken == []


class Phone:
    def __init__(self, api, hand):
        self.api, self._hand = api, hand
        self.link = self._new_link()

    def _new_link(self):
        return Link(self._hand.runtime, "telegram", lambda token: Telegram(self.api.url, token))

    async def pair(self):
        self.api.write(f"/start {(await self.link.pair(TOKEN))['code']}")
        await self.gets("Paired.")

    async def restart(self, meanwhile=lambda: None):
        await self.link.stop()
        meanwhile()
        self.link = self._new_link()
        self.link.start()

    async def gets(self, words, count=1):
        await eventually(lambda: len(self.api.with_words(words)) >= count)
        return self.api.with_words(words)[count - 1]

    async def has_caught_up(self):
        """Updates are handled in order, so all before this one have been."""
        before = len(self.api.with_words("I watch nothing"))
        self.api.write("/watches")
        await self.gets("I watch nothing", before + 1)

    async def press(self, message, data, sender=OWNER):
        press = self.api.press(message, data, sender)
        await self.has_caught_up()
        return self.api.toasts.get(press)


@pytest.fixture
async def unpaired(api, hand, model, monkeypatch):
    monkeypatch.setenv("OPENFANG_BROWSER", LIGHT_BROWSER)
    monkeypatch.setattr(outbox, "ROUND_SECONDS", 0.02)
    monkeypatch.setattr(outbox, "IDLE_SECONDS", 0.05)
    monkeypatch.setattr(linking, "FIRST_RETRY_SECONDS", 0.05)
    phone = Phone(api, hand)
    yield phone
    await phone.link.stop()


@pytest.fixture
async def phone(unpaired):
    await unpaired.pair()
    return unpaired


@pytest.fixture
async def phone_with_model(unpaired, model, monkeypatch):
    for name, value in model.env.items():
        monkeypatch.setenv(name, value)
    await unpaired.pair()
    return unpaired


def purchase(site):
    site.add("/x9", THANKS)
    return f'Open {site.add("/teapot", CHECKOUT + PAY)} and click "Place order"'


def approve_of(message):
    return next(data for label, data in message.buttons.items() if label.startswith("Approve"))


async def test_only_the_account_that_sends_the_code_in_private_is_heard(unpaired, api, site, store):
    code = (await unpaired.link.pair(TOKEN))["code"]
    api.write("/start 0123456789abcdef", STRANGER)
    api.write(f"/start {code}", STRANGER, chat_type="group")
    api.write(f"/start {code}")
    api.write(f"/start {code}", STRANGER)
    api.write(f"Open {site.url}", STRANGER)
    api.write(f"Open {site.url}", chat_type="group")
    await unpaired.has_caught_up()

    assert {message.chat for message in api.sent} == {OWNER}
    assert await store.tasks.recent(limit=1) == []


async def test_a_code_runs_out(unpaired, api, monkeypatch):
    code = (await unpaired.link.pair(TOKEN))["code"]
    monkeypatch.setattr(linking, "now", lambda: now() + timedelta(minutes=16))
    api.write(f"/start {code}")
    await eventually(lambda: not unpaired.link.is_needed)
    assert api.sent == []


@pytest.mark.parametrize(("token", "told"), [("1:wrong", "does not know"), ("a b", "no bot's token")])
async def test_a_wrong_token_is_not_kept(unpaired, api, vault, token, told):
    api.add(f"/bot{token}/getMe", Error(401, "Unauthorized").response)
    with pytest.raises(OpenFangError, match=told):
        await unpaired.link.pair(token)
    assert vault.service_keys() == {}


async def test_a_purchase_is_made_once_and_only_by_the_owners_press(phone, api, site):
    api.write(purchase(site))
    question = await phone.gets("Do you want to pay $45.00")
    assert "Teapot" in question.text and api.sent[api.sent.index(question) - 1].file[0] == "photo"
    approve = approve_of(question)

    api.write("yes")
    api.write("approve", reply_to=question)
    await phone.gets("only its buttons", 2)
    assert await phone.press(question, approve, STRANGER) is None
    assert "no longer open" in await phone.press(api.sent[0], approve)
    assert not site.received("/x9") and question.buttons

    presses = [api.press(question, approve) for _ in range(2)]
    await phone.gets("order number")
    assert [api.toasts[press][:8] for press in presses] == ["Approved", "That que"]
    assert len(site.received("/x9")) == 1 and not question.buttons


async def test_a_typed_yes_does_not_open_a_checkout_either_and_a_no_rejects(phone, api, site):
    api.write(errand(site, from_cart=True))
    question = await phone.gets("proceed to checkout?")
    api.write("yes")
    await phone.gets("only its buttons")
    api.write("no")
    await phone.gets("I will not proceed")
    await eventually(lambda: not question.buttons)
    assert not site.received("/checkout", "GET")


async def test_an_approval_from_another_interface_arrives_and_goes_when_it_is_answered_there(phone, api, hand, site):
    asked = (await hand.run(purchase(site))).approval
    question = await phone.gets("Do you want to pay")
    approve = approve_of(question)
    await hand.runtime.approvals.reject(asked.id, "cli")

    await eventually(lambda: not question.buttons)
    assert "no longer open" in await phone.press(question, approve)
    assert not site.received("/x9")


async def test_a_press_for_a_price_that_has_changed_pays_nothing_and_asks_again(phone, api, hand, site):
    api.write(purchase(site))
    question = await phone.gets("Do you want to pay $45.00")
    tab = await hand.services.open_pages.get("chat:telegram").tab()
    await tab.perform(
        Evaluate(code="document.body.innerHTML = document.body.innerHTML.replace(/4([05])\\./g, '9$1.')"), None
    )

    await phone.press(question, approve_of(question))

    assert (await phone.gets("Do you want to pay $95.00")).buttons and not site.received("/x9")


async def test_no_yes_is_taken_where_the_channels_leave_telegram_out(phone, api, hand, site):
    hand.configure("approvals.channels", "dashboard")
    asked = (await hand.run(purchase(site))).approval
    question = await phone.gets("not accepted here")
    assert list(question.buttons) == ["Reject"]

    await phone.press(question, f"approve:{asked.id}")

    await phone.gets("not accepted from the telegram")
    assert not site.received("/x9")


async def test_a_mailed_code_is_typed_and_deleted_and_reaches_no_model(phone_with_model, api, model, site):
    form = "<h1>Check your email</h1><p>We sent a verification code to your email.</p><form method=post action=/in>"
    url = site.add(
        "/", f"{form}<label>Code <input name=code autocomplete=one-time-code></label><button>Verify</button></form>"
    )
    site.add("/in", "<h1>Welcome back</h1>")
    model.script = [call("browser_navigate", url=url), "It says Welcome back."]
    api.write(f"What does {url} say?")
    question = await phone_with_model.gets("Reply with the code")
    assert question.markup == {"force_reply": True}

    reply = api.write("482913", reply_to=question)
    await phone_with_model.gets("It says Welcome back.")
    late = api.write("771204", reply_to=question)
    await phone_with_model.gets("no longer open")

    assert [sent.form for sent in site.received("/in")] == [{"code": "482913"}]
    assert api.deleted == [reply, late] and "482913" not in str(model.asked) and "771204" not in str(model.asked)


async def test_a_password_in_a_request_is_deleted_and_an_ordinary_answer_is_not(phone_with_model, api, model):
    model.script = [
        call("ask_user", question="Which size?"),
        call("finish", outcome="failed", answer="It is sold out."),
    ]
    request = api.write("Get me socks, my password is Tr0ub4dor&3")
    api.write("42", reply_to=await phone_with_model.gets("Which size?"))
    await phone_with_model.gets("sold out")
    assert api.deleted == [request] and "Tr0ub4dor" not in str(model.asked)
    assert model.asked[-1]["messages"][-1]["content"] == "42"


async def test_a_long_answer_comes_whole_after_a_429_with_its_files(phone_with_model, api, model, site):
    site.add("/bill.txt", Response("Paid", headers={"Content-Disposition": "attachment"}, content_type="text/plain"))
    url = site.add("/", "<title>Bills</title><a href=/bill.txt>Bill</a>")
    answer = "\n\n".join(f"**{letter}** " + "😀 <b>word</b> " * 60 for letter in "abcdefghij") + "END"
    looking = [call("browser_navigate", url=url), call("browser_click", selector="Bill"), call("browser_screenshot")]
    model.script = [looking, answer]
    api.troubles["sendMessage"] = [Error(429, "Too Many Requests", retry_after=0.2)] * 2
    api.write(f"Tell me about {url}")
    await eventually(lambda: [message for message in api.sent if message.file and message.file[0] == "photo"])

    parts = api.with_words("<b>word</b>")
    assert len(parts) == 3 and sum(part.text.count("😀") for part in parts) == 600 and parts[-1].text.endswith("END")
    assert [letter for part in parts for letter in part.styled("bold")] == list("abcdefghij")
    assert next(message.file[1:] for message in api.sent if message.file) == ("bill.txt", b"Paid")


async def test_one_message_shows_the_progress_and_stop_stops(phone_with_model, api, model, site):
    released = threading.Event()
    pages = [call("browser_navigate", url=site.add(f"/{name}", f"<title>{name}</title>Hi")) for name in ("One", "Two")]
    model.script = [*pages, lambda _: released.wait() and "Late."]
    api.write("Look around")
    progress = await phone_with_model.gets("Two")
    api.write("and be quick")
    await phone_with_model.gets("added that to the running task")
    api.write("/stop")
    await phone_with_model.gets("Stopped.", 2)
    released.set()
    assert progress.text == "Stopped." and api.with_words("Working") == []


async def test_new_forgets_the_conversation(phone_with_model, api, model):
    model.script = ["Hello there"]
    for number, text in enumerate(["My cat is Tom", "Who is he?", "/new Who is he?"], 1):
        api.write(text)
        await phone_with_model.gets("Hello there", number)
    assert ["Tom" in str(asked) for asked in model.asked] == [True, True, False]


async def test_notices_and_watches_arrive_as_text(phone, api, hand, store, site):
    await hand.services.schedules.create(hand.services.config(), "0 3 1 7 *", f"Open {site.url}", None, None, None)
    api.write("/watches")
    assert "Next: " in (await phone.gets(site.url)).text

    body = "# Mug *sale* <i>\n1. [now](https://evil.example) at $3"
    api.troubles["sendMessage"] = [Error(502, "Bad Gateway")]
    await store.inbox.add(Notice(kind="news", title="Price drop", body=body, created_at=now()))
    notice = await phone.gets("Price drop")
    assert notice.text == f"Price drop\n\n{body}" and [each["type"] for each in notice.entities] == ["bold"]


async def test_nothing_is_done_or_told_twice_across_a_restart(phone, api, site, store):
    api.repeats_updates = True  # as when the daemon died before its next poll
    api.write(purchase(site))
    question = await phone.gets("Do you want to pay")
    await phone.has_caught_up()

    await phone.restart(meanwhile=lambda: api.press(question, approve_of(question)))
    await phone.gets("order number")
    await phone.has_caught_up()
    await phone.restart()
    await phone.has_caught_up()

    assert len(await store.tasks.recent(limit=9)) == len(site.received("/x9")) == 1
    assert [len(api.with_words(words)) for words in ("Paired.", "Do you want to pay", "order number")] == [1, 1, 1]


async def test_a_second_poller_is_named_and_outlasted_and_the_token_is_in_no_log(phone, api, caplog):
    caplog.set_level(logging.INFO)
    api.troubles["getUpdates"] = [Error(409, "Conflict: terminated by other getUpdates request")] * 3
    await eventually(lambda: "Another program" in (phone.link.status()["problem"] or ""))
    await phone.has_caught_up()
    assert phone.link.status()["problem"] is None
    assert "Another program" in caplog.text and TOKEN not in caplog.text


async def test_the_daemon_stays_paired_over_a_restart_and_no_caller_passes_for_telegram(fresh_cli, api, site):
    cli = fresh_cli
    cli.configure("telegram.api_url", api.url)
    api.write(f"/start {cli.json('telegram', 'pair', env={'TELEGRAM_BOT_TOKEN': TOKEN})['code']}")
    await eventually(lambda: api.with_words("Paired."))
    api.write(purchase(site))
    (question,) = await eventually(lambda: api.with_words("Do you want to pay"))
    approve = approve_of(question)
    with pytest.raises(Failed, match="paired account"):
        cli.client.post(f"/api/approvals/{approve.partition(':')[2]}/approve", channel="telegram")
    assert cli.json("keys", "list") == []

    cli("stop")
    api.press(question, approve)
    cli("start")

    await eventually(lambda: api.with_words("order number"))
    assert len(site.received("/x9")) == len(api.with_words("Do you want to pay")) == 1
    assert not any(TOKEN.encode() in path.read_bytes() for path in cli.home.root.rglob("*") if path.is_file())
    cli.json("telegram", "unpair")
    assert cli.json("telegram", "status")["paired"] is False
