"""A task's journal. Its trace, and what its steps held of actions and pages, move there."""

import re
from collections.abc import Iterator
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"

Json = dict[str, Any]

# The tools of the releases that had no journal. Any other name was a function of the user's.
_EFFECTS = {
    "page": r"browser_(?:navigate|click|type|act)|replay_step",
    "skill": r"add_to_cart|change_cart|check_out|fill_form|log_in",
    "local": r"memory_store|knowledge_add_\w+|schedule_(?:create|delete)|file_write|browser_screenshot",
    "reads": r"compare_prices|extract|read|ask_user|(?:search|web|browser|memory|knowledge|schedule|file|replay)_\w+",
}
_NOT_REPLAYABLE = re.compile(r"memory_|knowledge_|schedule_|file_|ask_user|browser_close")
_CHANGES_NOTHING = re.compile(
    r"(?i)log.?[io]n|sign.?in|anmeld|connexion|iniciar|accedi|^\W*(?:search|find|show|filter)\b"
)

_tasks = sa.table(
    "tasks", sa.column("id"), sa.column("status"), *(sa.column(n, sa.JSON) for n in ("conversation", "result"))
)
_steps = sa.table("steps", sa.column("task_id"), sa.column("number"), sa.column("step", sa.JSON))


def upgrade() -> None:
    journal = op.create_table(
        "journal",
        sa.Column("task_id", sa.Text(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("entry", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(["task_id"], ["tasks.id"], name=op.f("fk_journal_task_id_tasks"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("task_id", "number", name=op.f("pk_journal")),
    )
    db = op.get_bind()
    for task_id in db.scalars(sa.select(_tasks.c.id)).all():
        task = db.execute(sa.select(_tasks).where(_tasks.c.id == task_id)).one()
        entries = list(_opening(task.conversation))
        for row in db.execute(sa.select(_steps).where(_steps.c.task_id == task_id).order_by(_steps.c.number)).all():
            entries += _taken_out_of(row.step)
            place = (_steps.c.task_id == task_id) & (_steps.c.number == row.number)
            db.execute(_steps.update().where(place).values(step=row.step))
        entries += [{"entry": "traced", "step": step} for step in task.result.pop("trace", [])]
        if task.status == "needs_human":
            entries.append({"entry": "paused", "need": task.result.get("needHuman") or "question"})
        elif task.status != "running":
            entries.append({"entry": "finished", "status": task.status})
        db.execute(
            _tasks.update().where(_tasks.c.id == task_id).values(conversation=task.conversation, result=task.result)
        )
        if entries:
            db.execute(journal.insert(), [{"task_id": task_id, "number": n, "entry": e} for n, e in enumerate(entries)])


def _opening(conversation: Json) -> Iterator[Json]:
    page, inherits = conversation.pop("glance", None), conversation.pop("inherits_page_text", False)
    if inherits or any(exchange.get("url") for exchange in conversation.get("earlier", [])):
        yield {"entry": "read", "source": "earlier tasks"}
    if conversation.get("opening"):
        yield {"entry": "read", "source": conversation.get("url", ""), "page": page}


def _taken_out_of(step: Json) -> list[Json]:
    entries: list[Json] = []
    calls, results, held = step["reply"].get("calls", []), step.get("results", []), step.pop("held", [])
    for index, call in enumerate(calls[: len(results) + 1]):
        result = results[index] if index < len(results) else {"performed": held}
        performed, page = result.pop("performed", []), result.pop("glance", None)
        effect = next((effect for effect, names in _EFFECTS.items() if re.fullmatch(names, call["name"])), "outside")
        replayable = not _NOT_REPLAYABLE.match(call["name"])
        entries.append({"entry": "called", "call": call["id"], "effect": effect, "replayable": replayable})
        data = result["data"] if isinstance(result.get("data"), dict) and effect == "page" else {}
        entries += [_acted(call["id"], done, data if done is performed[-1] else {}) for done in performed]
        result["opened_page"] = any(done["url"] != done["url_before"] for done in performed)
        if result.get("from_page"):
            entries.append({"entry": "read", "call": call["id"], "source": call["name"], "page": page})
    if not calls:
        entries += [_acted("approved", done, {}) for done in held]
    aside = step.get("aside", "")
    step["steering"] = aside.rpartition("The user adds: ")[2] if "The user adds: " in aside else ""
    step["checkout_approved"] = "The user said yes to checking out" in aside
    if step.get("page"):
        entries.append({"entry": "read", "source": "the open page"})
    return entries


def _acted(call: str, done: Json, data: Json) -> Json:
    was_posted = done.pop("submitted", False)
    name = (done.get("element") or {}).get("name", "")
    has_written = was_posted and not _CHANGES_NOTHING.search(name) and not _CHANGES_NOTHING.search(done["url_before"])
    return done | {
        "entry": "acted",
        "call": call,
        "status": data.get("status"),
        "changed_page": bool(data.get("changed")),
        "downloads": data.get("downloads") or [],
        "is_in_ledger": was_posted,
        "writes": [{"method": "POST", "address": ""}] if has_written else [],
    }
