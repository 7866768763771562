"""A replay's writes are waited for, checked, and never repeated on a guess."""

import threading
from itertools import takewhile

import pytest

from openfang.core.conversation import Step
from openfang.core.journal import Journal
from openfang.host.task import interrupted
from openfang.system.files import write_atomically
from tests.support.model import call
from tests.support.site import Response

ENTRY = """<h1>Timesheet</h1><label>Entry <input id=t></label><button onclick="go()">Add entry</button><ul id=l></ul>
<p id=m class=error></p><script>function go() { l.insertAdjacentHTML('beforeend', '<li>' + t.value);
setTimeout(() => fetch('/save', {method: 'POST', body: t.value}).then((r) => r.text()).then((text) => {
  if (text.startsWith('!')) m.textContent = text.slice(1) }), %d) }</script>"""
ADD = [call("browser_type", selector="Entry", text="Monday"), call("browser_click", selector="Add entry")]


def write(hand, text):
    write_atomically(hand.home.workflows / "job.toml", f"version = 1\n{text}")


@pytest.mark.parametrize(
    ("answer", "told"),
    [
        (Response("", 500), "HTTP 500"),
        ({"ok": False, "error": "The week is closed"}, "The week is closed"),
        ({"errors": [{"message": "No such project"}]}, "No such project"),
        (Response("!That entry is invalid."), "That entry is invalid."),
        (Response("", 302, {"Location": "/login?next=/"}), "asking for a sign-in"),
    ],
)
async def test_a_refused_write_fails_the_run_and_is_not_repaired(hand, model, site, learn, answer, told):
    site.add("/save", {"ok": True, "error": None})
    await learn("Add the entry Monday", ADD, "Added Monday.", url=site.add("/", ENTRY % 0))
    site.add("/save", answer)

    result = await hand.replay("job")

    assert (result.ok, result.submitted, model.asked, len(site.received("/save"))) == (False, True, [], 2)
    assert told in result.answer


async def test_a_click_that_no_longer_sends_is_no_success(hand, site, learn, monkeypatch):
    site.add("/save", {})
    await learn("Add the entry Monday", ADD, "Added Monday.", url=site.add("/", ENTRY % 0))
    site.add("/", "<label>Entry <input></label><button onclick='this.after(\"Monday\")'>Add entry</button>")
    monkeypatch.setattr("openfang.web.workflows.run.step_tools.LATE_SECONDS", 0.2)

    assert "Nothing was sent" in (await hand.replay("job")).answer


async def test_an_autosave_is_waited_for_and_checked(hand, site):
    site.add("/save", Response("", 500))
    opening = f'{{do = "navigate", url = "{site.add("/", ENTRY % 1300)}"}}'
    write(
        hand,
        f'steps = [{opening}, {{do = "fill", target = "Entry", text = "Monday"}}, {{do = "click", target = "Add entry"}}]',
    )

    result = await hand.replay("job")

    assert (result.ok, result.submitted, len(site.received("/save"))) == (False, True, 1)


async def test_a_download_that_begins_after_the_page_is_still_is_waited_for(hand, site, learn):
    asked = threading.Event()

    def report(_):
        asked.wait(10)
        return Response("a,b", headers={"Content-Disposition": "attachment"}, content_type="text/csv")

    site.add("/report.csv", report)
    site.add("/still", lambda _: asked.set() or "")
    page = "<a href=/report.csv download onclick=\"this.after('Soon'); setTimeout(() => fetch('/still'), 1200)\">Export</a>"

    saved = await learn(
        "Download the export", call("browser_click", selector="Export"), "Done.", url=site.add("/", page)
    )

    assert saved["steps"][1]["expect"] == {"download": True}


async def test_a_box_is_set_and_not_flipped(hand, site, learn):
    state = {"social": True}
    site.add("/set", lambda request: state.update(social=request.body == b"true") or {})
    send = "fetch('/set', {method: 'POST', body: checked})"
    site.add(
        "/", lambda _: f'<label><input type=checkbox {"checked" * state["social"]} onchange="{send}"> Social</label>'
    )
    await learn("Turn off social mail", call("browser_click", selector="Social"), "Done.", url=site.url)

    assert (await hand.replay("job")).ok and len(site.received("/set")) == 1
    state["social"] = True
    assert (await hand.replay("job")).ok and state == {"social": False}


async def test_a_repair_serves_the_next_item(hand, model, site):
    site.add("/noted", {})
    button = "<button type=button onclick=\"fetch('/noted', {method: 'POST', body: i.value})\">Remember</button>"
    steps = '{for_each = "items", steps = [{do = "fill", target = "Item", text = "{{item}}"}, {do = "click", target = "Keep"}]}'
    url = site.add("/", f"<label>Item <input id=i></label>{button}")
    write(hand, f'steps = [{{do = "navigate", url = "{url}"}}, {steps}]\n[parameters]\nitems = ["a", "b", "c"]')
    hand.use(model)
    model.script = [call("browser_click", selector="Remember"), "Repaired."]

    result = await hand.replay("job")

    assert (result.ok, result.usage.model_calls) == (True, 2)
    assert [request.body for request in site.received("/noted")] == [b"a", b"b", b"c"]


async def test_a_run_goes_on_from_its_cursor_in_the_middle_of_a_loop(hand, site):
    site.add("/noted", {})
    url = site.add("/", "<button onclick=\"fetch('/noted', {method: 'POST'})\">Note</button>")
    steps = '{for_each = "items", steps = [{do = "click", target = "Note"}, {do = "ask_user", question = "{{item}}?"}]}'
    write(hand, f'steps = [{{do = "navigate", url = "{url}"}}, {steps}]\n[parameters]\nitems = ["a", "b"]')

    first = await hand.replay("job")
    second = await (await hand.runtime.tasks.resume(first.id, hand.shell, "yes")).wait()
    last = await (await hand.runtime.tasks.resume(first.id, hand.shell, "yes")).wait()

    assert (first.answer, second.answer, last.ok, len(site.received("/noted"))) == ("a?", "b?", True, 2)


@pytest.fixture
def log(site):
    kept = {"text": "* Boiler serviced in May\n* Router updated"}
    site.add("/save", lambda request: kept.update(text=request.form["text"].replace("\r", "")) or "<p>Saved</p>")
    form = "<form method=post action=/save><label>Log <textarea name=text>{}</textarea></label><button>Save</button></form>"
    site.add("/", lambda _: form.format(kept["text"]))
    return kept


@pytest.mark.parametrize("old", ["", "* Router updated"])
async def test_an_addition_to_a_text_keeps_what_others_wrote_since(hand, site, log, learn, old):
    typed = call("browser_type", selector="Log", old=old, text=f"{old or log['text']}\n* Backups checked")
    await learn('Add "Backups checked"', [typed, call("browser_click", selector="Save")], "Added.", url=site.url)
    log["text"] = "* Router updated\n* Lift repaired"

    assert (await hand.replay("job")).ok
    assert log["text"] == "* Router updated\n* Lift repaired\n* Backups checked"


async def test_a_text_that_was_typed_again_whole_is_not_replayed(site, log, learn):
    typed = call("browser_type", selector="Log", text=f"* Backups checked\n{log['text']}")
    steps = [typed, call("browser_click", selector="Save")]

    saved = await learn('Add "Backups checked" on top', steps, "Added.", url=site.url, proposal={})

    assert "undo later changes" in saved["needs_model"]


async def test_a_write_during_which_the_process_died_is_not_repeated_on_resuming(hand, site, learn):
    site.add("/save", {})
    await learn("Add the entry Monday", ADD, "Added Monday.", url=site.add("/", ENTRY % 0))
    done = await hand.store.tasks.get((await hand.replay("job")).id)
    *before, click = done.conversation.steps
    kept = takewhile(lambda entry: getattr(entry, "call", None) != click.reply.calls[0].id, done.journal.entries)
    talk = done.conversation.model_copy(update={"cursor": None, "steps": [*before, Step(reply=click.reply)]})
    cut_off = done.model_copy(update={"conversation": talk, "journal": Journal(entries=list(kept))})
    await hand.store.tasks.rewind(cut_off)
    await hand.runtime.tasks.end_waiting(cut_off, interrupted("error"))

    result = await (await hand.runtime.tasks.resume(done.id, hand.shell)).wait()

    assert "not repeated" in result.answer and len(site.received("/save")) == 2
