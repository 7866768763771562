"""What a task starts from: its rules, its model, and what it is told besides the request."""

import asyncio

from openfang.core.conversation import Conversation
from openfang.core.data import now
from openfang.core.journal import Journal, Read
from openfang.core.policy import Policy
from openfang.core.secrets import placeholder
from openfang.core.tasks import Task, TaskSpec
from openfang.core.urls import hosts_in, origins_in
from openfang.host.config import Config
from openfang.host.models.choice import BUILTIN, ModelChoice, choose_fallback
from openfang.host.models.model import Model, WithFallback, language_model
from openfang.host.output_schema import instruction
from openfang.host.services import Services
from openfang.host.store.memory import USER
from openfang.host.toolkit import Toolkit
from openfang.host.tools.memory import relevant_facts

EARLIER_MESSAGES = 8
REQUEST_CHARS = 1000  # that guide the outlines


def hosts_named(task: Task) -> list[str]:
    said = " ".join(
        [*task.user_words, task.spec.url or "", *_addresses_in_workflow(task), *task.conversation.named_in_memory]
    )
    return hosts_in(said)


def task_policy(task: Task, config: Config) -> Policy:
    policy = config.policy("task", tuple(hosts_named(task)))
    max_pages = None if task.spec.replay else policy.max_pages  # a workflow cannot run away
    request = task.conversation.request[:REQUEST_CHARS]
    return policy.model_copy(
        update={"task_id": task.id, "request": request, "allow_typing": task.spec.allow_typing, "max_pages": max_pages}
    )


def _addresses_in_workflow(task: Task) -> list[str]:
    """Return the origins in the task's workflow. The user saved the file, so they count as named."""
    return origins_in(task.spec.replay.model_dump_json(include={"workflow", "parameters"})) if task.spec.replay else []


def build_model(choice: ModelChoice, config: Config, toolkit: Toolkit) -> Model:
    def build(choice: ModelChoice) -> Model:
        return toolkit.planner() if choice.name == BUILTIN else language_model(choice, config)

    fallback = choose_fallback(config) if choice.name != BUILTIN else None
    return WithFallback(build(choice), build(fallback)) if fallback else build(choice)


async def briefing(services: Services, config: Config, spec: TaskSpec, request: str) -> tuple[Conversation, Journal]:
    """What a task is told at its start, and where that came from. `request` is the spec's, less its secrets."""
    earlier = await services.store.tasks.exchanges(spec.chat, EARLIER_MESSAGES) if spec.chat else []
    last_url = earlier[-1].url if earlier else ""
    facts = (
        await relevant_facts(services.store, config.hand.manifest.id, request, last_url or spec.url or "")
        if spec.use_memory
        else []
    )
    notes = [f"It is {now().astimezone(config.timezone):%A %Y-%m-%d %H:%M %Z}."]
    if config.file.sites:
        notes.append(f"Sites known by name: {', '.join(config.file.sites)}.")
    entries = await asyncio.to_thread(services.vault.entries)
    if usable := [entry for entry in entries if entry.origins and not (entry.refused or entry.http_user)]:
        listed = (f"{placeholder(entry.name)} ({entry.kind}) for {', '.join(entry.origins)}" for entry in usable)
        notes.append(f"In the vault: {'; '.join(listed)}")
    if services.vault.why_locked:
        notes.append("The vault is locked, so no stored password or card can be typed.")
    if not spec.allow_typing:
        notes.append("Typing is turned off for this task.")
    if spec.output_schema is not None:
        notes.append(instruction(spec.output_schema))
    if last_url:
        notes.append(f"The last message ended at {last_url}")
    sources = [Read(source=fact.source, trusted=fact.source == USER) for fact in facts]
    if any(exchange.url for exchange in earlier) or await _chat_has_read_pages(services, spec):
        sources.append(Read(source="earlier tasks"))
    conversation = Conversation(
        request=request,
        earlier=earlier,
        remembered={fact.key: fact.value for fact in facts},
        named_in_memory=[host for fact in facts if fact.source == USER for host in hosts_in(fact.value)],
        notes="\n".join(notes),
    )
    return conversation, Journal(entries=list(dict.fromkeys(sources)))


async def _chat_has_read_pages(services: Services, spec: TaskSpec) -> bool:
    tasks = services.store.tasks
    latest = await tasks.recent(chat=spec.chat, limit=1) if spec.chat else []
    return bool(latest) and (await tasks.get(latest[0].id)).journal.has_read_pages
