"""Slash commands. Each gives the Markdown to show."""

from __future__ import annotations

import time
from collections.abc import Awaitable, Callable, Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from openfang.client import Failed, quote
from openfang.core.text import markdown_text
from openfang.tui.daemon_link import in_thread

if TYPE_CHECKING:
    from openfang.tui.app import ChatApp

KEYS = (
    "**Enter** sends, **Ctrl+J** starts a new line, **↑ ↓** recall, **Tab** completes, **PgUp PgDn** scroll, "
    "**Ctrl+O** unfolds the steps, **Ctrl+Q** quits. **Esc** stops a task, and a message typed during one steers it."
)

LISTED = 20


class FinishedTask(NamedTuple):
    id: str
    request: str


async def new(chat: ChatApp, name: str) -> str:
    """[NAME]: start another conversation"""
    await chat.open_session(name or time.strftime("chat-%m%d-%H%M%S"))
    return ""


async def sessions(chat: ChatApp, name: str) -> str:
    """[NAME]: list earlier conversations, or resume one"""
    chats = await chat.link.request("GET", "/api/sessions")
    if not name:
        rows = [(each["name"], each["messages"], each["last_message"]) for each in chats]
        return _first_rows(
            ("Name", "Messages", "Last message"), rows, "Resume one with `/sessions NAME`.", "openfang sessions"
        )
    if name not in (each["name"] for each in chats):
        raise Failed(f"There is no conversation {name!r}. See /sessions.")
    return await new(chat, name)


async def model(chat: ChatApp, name: str) -> str:
    """[NAME]: show the model, or use another in this chat"""
    if name:
        chat.model = chat.status.model = name
        chat.status.refresh()
    return f"The model is **{markdown_text(chat.model or chat.status.model)}**. `/model builtin` needs none."


async def settings(chat: ChatApp, change: str) -> str:
    """[KEY=VALUE]: show or change the hand's settings"""

    def change_and_read() -> list[tuple[str, str, str]]:
        from openfang.core.errors import OpenFangError
        from openfang.host.config.hands import load_hand, update_hand
        from openfang.system.home import Home

        home = Home(Path(chat.link.client.home))
        key, _, value = change.replace("=", " ", 1).partition(" ")
        try:
            update_hand(home, chat.hand, values={key: value.strip()} if value.strip() else {})
            hand = load_hand(home, chat.hand)
        except OpenFangError as error:
            raise Failed(str(error)) from None
        return [(each.key, hand.settings[each.key], each.label) for each in hand.manifest.settings]

    return _table(
        ("Setting", "Value", "Meaning"), await in_thread(change_and_read), "Change one with `/settings KEY=VALUE`."
    )


async def memory(chat: ChatApp, words: str) -> str:
    """[WORDS]: list or search what is remembered"""
    facts = await chat.link.request("GET", f"/api/memory/{quote(chat.hand)}", query=words, limit=LISTED + 1)
    rows = [(fact["key"], fact["value"]) for fact in facts]
    return _first_rows(("Key", "Value"), rows, 'Add to it with "remember that…".', f"openfang memory list {chat.hand}")


async def schedule(chat: ChatApp, when: str) -> str:
    """[WHEN]: list schedules, or repeat the last task, as in /schedule every day at 8am"""
    if when:
        task_id, request = _last_task(chat)
        await chat.link.request("PUT", f"/api/workflows/task-{task_id}", {"task": task_id})
        body = {"hand": chat.hand, "spec": when, "prompt": request, "workflow": f"task-{task_id}"}
        created = await chat.link.request("POST", "/api/schedules", body)
        times = ", ".join(moment[:16].replace("T", " ") for moment in created["next_runs"])
        return f"Scheduled as {created['id']}. Next runs: {times}."
    schedules = await chat.link.request("GET", "/api/schedules")
    rows = [(each["id"], each["spec"], each["prompt"]) for each in schedules]
    return _table(("Id", "When", "Task"), rows, "Repeat the last task with `/schedule every day at 8am`.")


async def save(chat: ChatApp, name: str) -> str:
    """NAME: save the last task as a workflow"""
    if not name:
        raise Failed("Give it a name: /save NAME")
    saved = await chat.link.request("PUT", f"/api/workflows/{quote(name)}", {"task": _last_task(chat).id})
    return f"Saved {markdown_text(saved['path'], 400)}. Replay it with `openfang workflow run {saved['name']}`."


async def screenshot(chat: ChatApp, _: str) -> str:
    """: save a picture of the page"""
    chat.send("Take a screenshot", model="builtin")
    return ""


async def help_(_chat: ChatApp, _: str) -> str:
    """: show this"""
    return "\n".join(f"- `{usage(name)}` {summary(name)}" for name in COMMANDS) + f"\n\n{KEYS}"


async def quit_(chat: ChatApp, _: str) -> str:
    """: leave; the conversation is kept"""
    await chat.action_quit()
    return ""


COMMANDS: dict[str, Callable[[ChatApp, str], Awaitable[str]]] = {
    f"/{command.__name__.rstrip('_')}": command
    for command in (new, sessions, model, settings, memory, schedule, save, screenshot, help_, quit_)
}


def usage(name: str) -> str:
    return f"{name} {(COMMANDS[name].__doc__ or '').partition(':')[0]}".strip()


def summary(name: str) -> str:
    return (COMMANDS[name].__doc__ or "").partition(": ")[2]


def _last_task(chat: ChatApp) -> FinishedTask:
    if not chat.last_done:
        raise Failed("No task has finished in this chat yet.")
    return chat.last_done


def _table(header: Sequence[str], rows: Iterable[Sequence[object]], hint: str) -> str:
    lines = ["| " + " | ".join(markdown_text(str(cell), 60) for cell in row) + " |" for row in rows]
    top = [f"| {' | '.join(header)} |", "|---" * len(header) + "|"]
    return "\n".join([*top, *lines, "", hint]) if lines else f"Nothing yet. {hint}"


def _first_rows(header: Sequence[str], rows: Sequence[Sequence[object]], hint: str, command: str) -> str:
    more = f"These are the first {LISTED}; `{command}` lists all. " if len(rows) > LISTED else ""
    return _table(header, rows[:LISTED], more + hint)
