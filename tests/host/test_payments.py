"""Once a payment is dispatched, its outcome is the task's outcome."""

import asyncio
import os
import threading

import pytest

from openfang.core.errors import UserError
from openfang.core.tasks import TaskSpec
from openfang.host import approvals as answering
from tests.support.ledger import SlowShop, unanswered_errand
from tests.support.model import call, failure
from tests.support.site import Response
from tests.support.till import CHECKOUT, PAY, errand
from tests.support.waiting import eventually


@pytest.fixture(autouse=True)
def only_payments_are_asked_about(hand):
    hand.set(approval_mode=False)


@pytest.fixture
def waiters(hand, monkeypatch):
    """The tasks whose payment somebody has begun to wait for."""
    seen, tasks = [], hand.runtime.tasks
    wait = tasks.wait_for_payment
    monkeypatch.setattr(tasks, "wait_for_payment", lambda task: seen.append(task.id) or wait(task))
    return seen


async def paying(hand, shop, asked):
    yes = asyncio.create_task(hand.runtime.approvals.approve(asked.approval.id, "dashboard", hand.shell))
    await shop.has_the_order()
    return yes


@pytest.mark.parametrize(
    ("answer", "status", "words"),
    [
        ("<h1>Thank you</h1><p>Order number Z-4471</p>", "done", "Z-4471"),
        (Response("<h1>Something broke</h1>", 500), "error", "may have been placed"),
        ("<h1>Checkout</h1><p role=alert>Your card was declined.</p>", "error", "declined"),
    ],
)
async def test_a_cancel_during_a_payment_waits_for_its_outcome(hand, site, waiters, answer, status, words):
    shop = SlowShop(site, answer)
    asked = await hand.run(shop.request)
    yes = await paying(hand, shop, asked)
    cancel = asyncio.create_task(hand.runtime.tasks.cancel(asked.id))
    await eventually(lambda: waiters)

    shop.answer()

    results = [await cancel, (await yes).result, (await hand.store.tasks.get(asked.id)).result]
    assert [(result.status, words in result.answer) for result in results] == [(status, True)] * 3
    assert len(site.received("/x9")) == 1


async def test_a_cancel_between_the_yes_and_the_click_pays_nothing(hand, site):
    asked, released = await hand.run(errand(site)), threading.Event()
    site.requests.clear()
    site.add("/checkout", lambda _: released.wait(60) and CHECKOUT + PAY)
    yes = asyncio.create_task(hand.runtime.approvals.approve(asked.approval.id, "cli"))
    await eventually(lambda: site.received("/checkout", "GET"))  # the order is being read again

    cancel = asyncio.create_task(hand.runtime.tasks.cancel(asked.id, channel="dashboard"))

    async def is_called_off():
        return (await hand.store.approvals.get(asked.approval.id)).state == "rejected"

    await eventually(is_called_off)
    released.set()

    assert ((await cancel).status, (await yes).result.status) == ("cancelled", "cancelled")
    assert (await yes).approval.channel == "dashboard"
    assert not site.received("/x9") and not await hand.store.approvals.list(pending_only=True)


async def test_a_cancel_during_a_bank_s_check_does_not_call_the_order_cancelled(hand, site):
    request = errand(site)
    site.add("/x9", "<h1>3-D Secure</h1><p>Confirm this payment in your banking app.</p>")
    asked = await hand.run(request)
    assert (await hand.runtime.approvals.approve(asked.approval.id, "cli")).result.need_human == "login"

    result = await hand.runtime.tasks.cancel(asked.id)

    assert (result.status, result.approval.state) == ("error", "unknown") and "may have been placed" in result.answer


async def test_a_message_during_a_payment_waits_and_tells_of_it(hand, site):
    shop = SlowShop(site)
    asked = await hand.say(shop.request)
    yes = await paying(hand, shop, asked)
    message = asyncio.create_task(hand.say(f"open {site.add('/next', '<h1>Next</h1>')}"))
    await hand.store.tasks.get(asked.id)  # by now the message has read the task too

    shop.answer()

    assert (await message).ok and (await yes).result.ok
    assert "Z-4471" in (await message).warnings[0].message


async def test_a_yes_to_a_question_that_was_answered_elsewhere_gives_its_outcome(hand, site):
    asked = await hand.say(errand(site))
    await hand.runtime.approvals.approve(asked.approval.id, "dashboard")

    late = await hand.say("yes")

    assert (late.id, late.status, len(site.received("/x9"))) == (asked.id, "done", 1)


@pytest.mark.parametrize("stop", ["cancel", "shutdown", "model fails"])
async def test_a_task_that_is_stopped_after_paying_is_done_and_can_go_on(hand, site, model, stop):
    errand(site)
    thinking, released = threading.Event(), threading.Event()

    def think(_request):
        thinking.set()
        released.wait(60)
        return failure(400)

    hand.use(model)
    model.script = [call("browser_click", selector="Place order"), think]
    asked = await hand.run("Order the teapot", url=f"{site.url}/checkout")
    yes = asyncio.create_task(hand.runtime.approvals.approve(asked.approval.id, "cli"))
    await eventually(thinking.is_set)

    if stop == "cancel":
        await hand.runtime.tasks.cancel(asked.id)
    elif stop == "shutdown":
        await hand.runtime.tasks.close()
    released.set()

    result = (await yes).result
    assert (result.ok, result.status, result.error) == (True, "done", None)
    assert result.answer.startswith("The shop confirmed it. The order number is Z-4471.")
    assert [warning.code for warning in result.warnings] == ["stopped_after_payment"]

    model.script = ["It is ordered."]
    resumed = await (await hand.runtime.tasks.resume(asked.id, hand.shell)).wait()
    assert (resumed.answer, resumed.warnings, len(site.received("/x9"))) == ("It is ordered.", [], 1)


async def test_a_no_to_a_second_payment_does_not_hide_the_first(hand, site):
    first = errand(site)
    second = site.add("/more", CHECKOUT + PAY)
    asked = await hand.run(f'{first} and open {second} and click "Place order"')
    again = (await hand.runtime.approvals.approve(asked.approval.id, "cli")).result

    ended = (await hand.runtime.approvals.reject(again.approval.id, "cli")).result

    assert ended.status == "cancelled" and "Z-4471" in ended.answer and "I did not pay" in ended.answer


async def test_a_shutdown_lets_a_payment_end(hand, site):
    shop = SlowShop(site)
    yes = await paying(hand, shop, await hand.run(shop.request))
    closing = asyncio.create_task(hand.runtime.approvals.close())

    shop.answer()
    await closing

    assert yes.done() and (yes.result().approval.state, yes.result().result.status) == ("confirmed", "done")


async def test_a_shutdown_that_cannot_wait_says_that_the_order_may_exist(hand, site, monkeypatch):
    monkeypatch.setattr(answering, "CLOSING_SECONDS", 0)
    shop = SlowShop(site)
    yes = await paying(hand, shop, await hand.run(shop.request))

    await hand.runtime.approvals.close()

    answered = await yes
    shop.answer()
    assert (answered.approval.state, answered.result.status, answered.result.submitted) == ("unknown", "error", True)
    assert "may have been placed" in answered.result.error


async def test_deleting_a_schedule_during_its_payment_keeps_the_outcome(hand, site, waiters):
    shop = SlowShop(site)
    schedule = await hand.services.schedules.create(hand.services.config(), "0 3 1 7 *", shop.request)
    yes = await paying(hand, shop, await hand.runtime.run_schedule(schedule["id"], hand.shell))
    deleting = asyncio.create_task(hand.services.schedules.delete(schedule["id"]))
    await eventually(lambda: waiters)

    shop.answer()
    await deleting

    assert (await yes).result.status == "done"


@pytest.mark.parametrize("paid", [True, False])
async def test_caps_warnings_and_the_task_follow_a_settled_payment(hand, site, paid):
    request, approvals = unanswered_errand(site), hand.runtime.approvals
    asked = await hand.run(request)
    with pytest.raises(UserError, match="pending"):
        await approvals.settle(asked.approval.id, "cli", paid=paid)
    assert (await approvals.approve(asked.approval.id, "cli")).approval.state == "unknown"
    with pytest.raises(UserError, match="not accepted from the mcp"):
        await approvals.settle(asked.approval.id, "mcp", paid=paid)

    settled = await approvals.settle(asked.approval.id, "dashboard", paid=paid)

    assert (settled.state, settled.channel, settled.settled_in) == (
        "confirmed" if paid else "failed",
        "cli",
        "dashboard",
    )
    assert (await hand.store.tasks.get(asked.id)).result.ok == paid
    with pytest.raises(UserError, match="Only a payment that is unknown"):
        await approvals.settle(asked.approval.id, "cli", paid=not paid)
    again = await hand.run(request)
    warnings = " ".join(again.approval.warnings)
    assert "may have been placed" not in warnings and ("You paid the same amount" in warnings) == paid
    await hand.runtime.tasks.cancel(again.id)
    hand.configure("approvals.max_per_day", 60)
    assert ((await hand.run(request)).status == "needs_human") != paid


async def test_only_the_screenshots_of_orders_outlast_retention(hand, site):
    paid = (await hand.run(errand(site))).approval
    await hand.runtime.approvals.approve(paid.id, "cli")
    unknown = (await hand.run(unanswered_errand(site))).approval
    await hand.runtime.approvals.approve(unknown.id, "cli")
    refused = (await hand.run(errand(site))).approval
    await hand.runtime.approvals.reject(refused.id, "cli")
    for approval in (paid, unknown, refused):
        os.utime(approval.screenshot, (0, 0))

    await hand.runtime.forget_old()

    kept = {str(path) for path in hand.home.screenshots.glob("approval-*")}
    assert kept == {paid.screenshot, unknown.screenshot}


async def test_a_message_is_recorded_with_the_channel_that_it_came_by(hand, site):
    asked = await hand.say(errand(site))

    await hand.runtime.chats.send(TaskSpec(request="no", mode="chat", chat="test"), hand.shell, None, "python")

    assert (await hand.store.approvals.get(asked.approval.id)).channel == "python"
