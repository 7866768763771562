import asyncio
from datetime import timedelta

from openfang.core.approvals import Approval
from openfang.core.conversation import Conversation, Reply, Step
from openfang.core.data import now
from openfang.core.events import PageVisited, Progress, StepDone, TaskStopped, UserSaid
from openfang.core.results import TaskResult, TraceStep
from openfang.core.schedules import Notice
from openfang.core.tasks import Task, TaskSpec
from openfang.host.store.events import Logged
from openfang.host.store.fleet import PICTURE


async def add_task(store, status, request="Look"):
    conversation = Conversation(request=request, steps=[Step(reply=Reply(text=request))])
    result = TaskResult(ok=False, id=status, status=status)
    task = Task(id=status, spec=TaskSpec(request=request), conversation=conversation, result=result, created_at=now())
    await store.tasks.add(task, "me")
    await store.tasks.save(task)


async def add_payment(store, name):
    fields = {"origin": "o", "url": "u\0", "control": "Pay", "total": "30.10", "task_id": "done", "created_at": now()}
    expires_at = now() + timedelta(hours=1)
    await store.approvals.add(Approval(id=name, kind="payment", state="pending", expires_at=expires_at, **fields), {})
    await store.approvals.move(name, "approved")


async def test_old_history_goes_but_not_the_ledger_the_counters_or_what_waits(store):
    for status in ("done", "needs_human", "running"):
        await add_task(store, status)
    await add_payment(store, "paid")
    await store.events.append([Logged(task_id="done", at=now(), event=PageVisited(url="u", title="t"))])
    await store.inbox.add(Notice(kind="news", title="Unread", body="", created_at=now()))

    assert await store.history.forget(now() - timedelta(days=1)) == 0
    assert await store.history.forget(now()) == 2
    assert {task.id for task in await store.tasks.recent()} == {"needs_human", "running"}
    assert await store.events.of_task("done") == [] and (await store.events.totals())["pages_visited"] == 1
    assert await store.approvals.get("paid") and await store.inbox.recent()


async def test_the_newest_pictures_are_kept(store):
    for name in "abc":
        await store.parcels.put(PICTURE, name, bytes(100))
    await store.parcels.trim_pictures(250, lasting=[])
    assert set(await store.parcels.take(PICTURE, ["a", "b", "c"])) == {"b", "c"}


async def test_an_order_s_picture_is_kept_whatever_its_age_and_size(store):
    await add_payment(store, "paid")
    await store.approvals.move("paid", "dispatched", screenshot="/home/approval-paid.jpg")
    assert await store.approvals.screenshots_to_keep() == ["/home/approval-paid.jpg"]
    for name in "abc":
        await store.parcels.put(PICTURE, name, bytes(100))

    await store.parcels.trim_pictures(150, lasting=["a"])
    await store.history.forget(now())

    assert set(await store.parcels.take(PICTURE, ["a", "b", "c"])) == {"a"}


async def test_of_racing_payments_only_those_under_the_cap_are_dispatched(store):
    for name in "abcd":
        await add_payment(store, name)
    await asyncio.gather(
        *(store.approvals.dispatch(name, lambda spent: "Over." * (len(spent) > 1)) for name in "abcdabcd")
    )
    assert len(await store.approvals.paid_by("done", now() - timedelta(days=1))) == 2
    assert [str(spend.amount) for spend in await store.approvals.spent_today()] == ["30.10", "30.10"]


async def test_text_with_a_nul_is_stored(store):
    await add_task(store, "done", "a\0b")
    assert (await store.tasks.get("done")).spec.request == "a\0b"


async def test_a_task_is_listed_and_read_back_whatever_its_pages_held(store):
    odd = "a\0b \\u0000 🫖"
    await add_task(store, "needs_human")
    await add_payment(store, "paying")
    task = await store.tasks.get("needs_human")
    fields = {"answer": odd, "need_human": "payment", "approval": await store.approvals.get("paying")}
    result = task.result.model_copy(update=fields)
    await store.tasks.save(task.model_copy(update={"result": result}))
    await store.approvals.move("paying", "dispatched")
    steps = [
        TraceStep(step=number, phase="report", tool=odd, arguments={}, ok=True, ms=1, screenshot=path)
        for number, path in ((1, "a.png"), (2, None))
    ]
    said = [TaskStopped(result=result), UserSaid(text=odd)]
    happened = [Progress(text=odd), *(StepDone(step=step) for step in steps), *said]
    await store.events.append([Logged(task_id=task.id, at=now(), event=event) for event in happened])

    (listed,) = await store.tasks.listed(limit=5)
    assert (listed.need_human, listed.approval_state) == ("payment", "dispatched")
    assert await store.events.dialogue(task.id) == said
    assert await store.events.last_progress(task.id) == odd
    assert await store.events.last_screenshot_step(task.id) == 1
