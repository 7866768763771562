"""Schedules."""

from datetime import datetime

from openfang.core.conversation import ToolResult
from openfang.core.data import Json
from openfang.core.errors import UserError
from openfang.core.schedules import FOLLOW_UP_CHAT
from openfang.core.text import markdown_text
from openfang.core.urls import hosts_in
from openfang.host.provenance import asked_for_schedule
from openfang.host.task import RunningTask
from openfang.host.tools.tool import tool


@tool(phase="report", effect="local", replayable=False, topic="schedule")
async def schedule_create(
    task: RunningTask, description: str, schedule: str, when: str = "", then: str = ""
) -> ToolResult:
    """Run a self-contained task later: schedule is "every day at 9am" or cron. when alerts only on: [label] below
    $N, drops [by N%], back in stock, new item, any change, "text" appears|goes; possible retries until done once.
    then: a task for the alert."""
    if task.spec.mode == "schedule" or (task.spec.chat or "").startswith(FOLLOW_UP_CHAT):
        raise UserError(
            "This task is run by a schedule, and cannot create another.",
            fix="Do the task itself now. Its time and condition are set with `openfang cron edit`.",
        )
    _require_consent(task, f'create "{description}" ({schedule})')
    url = task.url if task.url and not hosts_in(description) else None
    created = await task.services.schedules.create(task.config, schedule, description, when, then, url)
    times = "; ".join(f"{datetime.fromisoformat(moment):%a %d %b %H:%M}" for moment in created["next_runs"])
    look = markdown_text(created["warning"] or (f"It reads now: {created['reads']}" if created["reads"] else ""), 1000)
    parts = [f"Scheduled {_line(created)}", look.replace("\\`", "`"), f"Next runs ({created['timezone']}): {times}"]
    return ToolResult(text="\n\n".join(filter(None, [*parts, created["hint"]])), data=created, from_page=bool(look))


@tool(phase="understand", effect="reads", replayable=False, topic="schedule")
async def schedule_list(task: RunningTask) -> ToolResult:
    """List schedules."""
    schedules = await task.services.schedules.list()
    text = "\n".join(f"- {_line(schedule)}" for schedule in schedules) or "There are no schedules."
    return ToolResult(text=text, data={"schedules": schedules})


@tool(phase="report", effect="local", replayable=False, topic="schedule")
async def schedule_delete(task: RunningTask, id: str) -> str:
    """Delete a schedule."""
    _require_consent(task, f"delete the schedule {id}")
    await task.services.schedules.delete(id)
    return f"Deleted schedule {id}."


def _require_consent(task: RunningTask, change: str) -> None:
    """Ask before a change that outlasts the task, if a page may have ordered it."""
    if task.has_read_pages and not asked_for_schedule(task.user_words):
        task.require_consent(f"schedule:{change}", f"You did not ask about a schedule. May I {change}?")


def _line(schedule: Json) -> str:
    details = [
        schedule["spec"],
        schedule["when"] and f"alert: {schedule['when']}",
        "" if schedule["enabled"] else "paused",
    ]
    return f"{schedule['id']}: {markdown_text(schedule['prompt'])} ({markdown_text('; '.join(filter(None, details)))})"
