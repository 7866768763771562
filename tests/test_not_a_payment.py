"""The third answer: a person can give it on every interface, and only where the question offers it."""

import asyncio

import pytest

from openfang import AsyncHand, OpenFangError
from openfang.core.errors import UserError
from openfang.host import ledger
from tests.support.ledger import bookkeeping
from tests.support.mcp import mcp_client
from tests.support.till import errand


async def test_in_the_chat_it_is_a_yes_that_is_kept_and_no_charge(hand, site):
    asked = (await hand.say(bookkeeping(site))).approval
    exemption = asked.exemption

    result = await hand.say("This is not a payment.")

    assert (result.status, len(site.received("/bills"))) == ("done", 1)
    assert (result.approval.kind, result.approval.not_a_payment, result.approval.channel) == ("submit", True, "chat")
    assert "total" not in result.answer
    assert await hand.store.exemptions.covers(exemption)


async def test_it_is_refused_for_an_order_which_still_waits(hand, site):
    hand.set(approval_mode=False)
    asked = await hand.say(errand(site))
    assert "not a payment" not in asked.answer

    with pytest.raises(UserError, match="cannot be answered with"):
        await hand.say("not a payment")

    assert not site.received("/x9") and not await hand.store.exemptions.list()
    assert (await hand.say("yes")).approval.kind == "payment"


async def test_it_obeys_the_channels_and_must_follow_its_question(hand, site):
    await hand.run(bookkeeping(site), mode="chat", chat="test")
    assert [warning.code for warning in (await hand.say("not a payment")).warnings] == ["early_yes"]

    hand.configure("approvals.channels", "dashboard")
    with pytest.raises(UserError, match="not accepted from the chat"):
        await hand.say("not a payment")

    assert not site.received("/bills")


async def test_nothing_is_kept_if_the_action_was_not_carried_out(hand, site):
    asked = (await hand.run(bookkeeping(site))).approval
    site.add("/bill", "<h1>This page has moved</h1>")
    await hand.services.open_pages.close_all()

    answered = await hand.runtime.approvals.approve(asked.id, "cli", not_a_payment=True)

    assert answered.approval.state == "failed" and not await hand.store.exemptions.list()


async def test_a_question_that_a_crash_opens_again_is_about_a_payment_again(hand, site):
    asked = (await hand.run(bookkeeping(site))).approval
    await hand.store.approvals.move(asked.id, "approved", channel="cli", kind="submit", not_a_payment=True)

    await ledger.abandon(hand.store, asked.id)

    assert await hand.store.approvals.get(asked.id) == asked


async def test_the_commands_give_list_and_withdraw_it(cli, site):
    order = cli.json("run", errand(site), "--throwaway", code=3)["approval"]
    refused = cli("approvals", "approve", order["id"], "--not-a-payment")
    assert refused.returncode == 2 and "It still waits" in refused.stderr
    cli.client.post(f"/api/approvals/{order['id']}/reject")
    asked = cli.json("run", bookkeeping(site), "--throwaway", code=3)["approval"]
    assert "--not-a-payment" in cli("tasks", "get", asked["task_id"]).stdout

    assert cli.json("approvals", "approve", asked["id"], "--not-a-payment")["task"]["status"] == "done"

    (row,) = [line for line in cli("approvals", "list", "--all").stdout.splitlines() if asked["id"] in line]
    assert "not a payment" in row and "no charge" in row and row.split()[-1] == "cli"
    (kept,) = [one for one in cli.json("approvals", "exemptions") if one["origin"] == site.url]
    assert "asked about again" in cli("approvals", "withdraw", kept["id"]).stdout
    assert kept["id"] not in cli("approvals", "exemptions").stdout
    assert cli("approvals", "withdraw", kept["id"]).returncode != 0


async def test_the_python_callback_can_give_it(home, site):
    async def person(approval):
        return "not a payment"

    async with AsyncHand(home=home.root, profile=None, on_approval=person) as hand:
        done = await hand.run(bookkeeping(site))
        with pytest.raises(OpenFangError, match="It still waits"):
            await hand.run(errand(site))

    assert (done.status, done.approval.not_a_payment, done.approval.channel) == ("done", True, "python")
    assert not site.received("/x9")


async def test_an_mcp_client_s_form_offers_it(cli, site):
    from mcp.types import ElicitResult

    bookkeeping(site)
    forms = []

    async def person(_context, question):
        forms.append(list(question.requested_schema["properties"]))
        return ElicitResult(action="accept", content={"approve": True, "not_a_payment": True})

    await asyncio.to_thread(cli.client.get, "/api/status")
    config = cli.home.config_file
    before = config.read_text() if config.exists() else ""
    async with mcp_client(cli, elicitation_callback=person) as client:
        await client.call_tool("browser_navigate", {"url": f"{site.url}/bill"})
        await client.call_tool("browser_click", {"selector": "Pay"})
        try:
            config.write_text(f'{before}\n[approvals]\nchannels = ["mcp"]\n')
            ended = (await client.call_tool("browser_click", {"selector": "Pay"})).structured_content["approval"]
        finally:
            config.write_text(before)

    assert forms == [["approve", "not_a_payment"]]
    assert (ended["state"], ended["not_a_payment"], ended["channel"]) == ("confirmed", True, "mcp")
