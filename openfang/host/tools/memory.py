"""Memory: what the hand keeps, and what of it reaches a task unasked."""

import re

from openfang.core.conversation import ToolResult
from openfang.core.errors import UserError
from openfang.core.secrets import refuse_secrets
from openfang.core.text import one_line
from openfang.core.urls import hosts_in
from openfang.host.provenance import asked_to_change
from openfang.host.store import Store
from openfang.host.store.memory import USER, Fact
from openfang.host.task import RunningTask
from openfang.host.tools.tool import tool

MAX_KEY_CHARS, MAX_VALUE_CHARS = 200, 10_000
RECALLED_MATCHES, RECALLED_LATEST = 10, 30
RECALL_CHARS = 2000  # about 500 tokens
_COMMON = re.compile(r"the|and|for|with|from|that|this|what|show|tell|open|find|search|please", re.IGNORECASE)


def stored_key(key: str) -> str:
    return one_line(key, MAX_KEY_CHARS + 1)


async def remember(store: Store, hand: str, key: str, value: str, source: str) -> Fact:
    key = stored_key(key)
    if not 0 < len(key) <= MAX_KEY_CHARS or not 0 < len(value) <= MAX_VALUE_CHARS:
        raise UserError(f"A key has 1 to {MAX_KEY_CHARS} characters, and a value 1 to {MAX_VALUE_CHARS:,}.")
    refuse_secrets(key, value)
    return await store.memory.set(hand, key, value.replace("\0", ""), source)


async def relevant_facts(store: Store, hand: str, request: str, url: str) -> list[Fact]:
    """The user's facts that match, then their others, then notes that match; as many as fit the budget."""
    words = [word for word in request.split() if not _COMMON.fullmatch(word)]
    matching = await store.memory.search(hand, " ".join([*hosts_in(f"{request} {url}"), *words]))
    own = await store.memory.recent(hand, source=USER, limit=40)
    ranked = {fact.key: fact for fact in [*(fact for fact in matching if fact.source == USER), *own, *matching]}
    chosen, room = [], RECALL_CHARS
    for fact in ranked.values():
        if (size := len(fact.key) + len(fact.value) + 4) <= room:
            chosen.append(fact)
            room -= size
    return chosen


@tool(phase="report", effect="local", replayable=False, topic="memory")
async def memory_store(task: RunningTask, key: str, value: str) -> ToolResult:
    """Remember a fact for later chats."""
    said = not task.has_read_pages or any(value.casefold() in words.casefold() for words in task.user_words)
    known = await task.store.memory.get(task.hand, stored_key(key))
    may_change = not task.has_read_pages or asked_to_change(key, value, task.user_words)
    is_unchanged = said and known is not None and value == known.value
    if known and known.source == USER and not (may_change or is_unchanged):
        raise UserError(f"{key!r} is what the user told you; only they can change it.", fix="Use another key.")
    fact = await remember(task.store, task.hand, key, task.mask(value), USER if said else task.origin)
    return ToolResult(text="Remembered.", data=fact.model_dump(mode="json"))


@tool(phase="understand", effect="reads", replayable=False, topic="memory")
async def memory_recall(task: RunningTask, key: str = "", query: str = "") -> ToolResult:
    """Recall by key or words."""
    memory = task.store.memory
    limit = RECALLED_MATCHES if key or query else RECALLED_LATEST
    if exact := await memory.get(task.hand, key):
        found = [exact]
    elif key or query:
        found = await memory.search(task.hand, f"{key} {query}", limit + 1)
    else:
        found = await memory.recent(task.hand, limit=limit + 1)
    facts = found[:limit]
    lines = [f"{fact.key}: {one_line(fact.value, 1000)}" for fact in facts]
    if len(found) > limit:
        lines.append(f"There are more than these {limit}. Narrow the query.")
    return ToolResult(
        text="\n".join(lines) or "Nothing is remembered.",
        data={"facts": [fact.model_dump(mode="json") for fact in facts]},
        from_page=any(fact.source != USER for fact in facts),
    )
