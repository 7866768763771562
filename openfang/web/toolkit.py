"""The browser hand, as the host sees it."""

import asyncio
import contextlib
import hashlib
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Sequence
from datetime import timedelta

from openfang.core.approvals import Channel
from openfang.core.conversation import Conversation, Reply, ToolResult
from openfang.core.data import now
from openfang.core.errors import SetupError, UserError
from openfang.core.events import Emit
from openfang.core.journal import Acted, Finished, Journal
from openfang.core.policy import Policy
from openfang.core.results import TaskResult
from openfang.core.tasks import Task, TaskSpec
from openfang.host.briefing import task_policy
from openfang.host.config import Config
from openfang.host.config.main_file import read_main_file
from openfang.host.models.model import Model, ModelError
from openfang.host.retention import WAITING_TAB_LIFETIME
from openfang.host.runner import TaskRunner
from openfang.host.runtime import Runtime
from openfang.host.task import AnswerFindings, RunningTask
from openfang.host.toolkit import CarriedOut, Jobs
from openfang.host.tools.catalogue import tools_named
from openfang.host.tools.tool import Tool
from openfang.system.files import write_atomically
from openfang.system.home import Home
from openfang.web.catalogue import TOOLS
from openfang.web.commands import Planner
from openfang.web.door.open_pages import DIRECT_PAGE
from openfang.web.door.page import GuardedPage
from openfang.web.engine.profiles import Profile
from openfang.web.evidence import hold_against
from openfang.web.services import BrowserServices
from openfang.web.sightings import record_sightings
from openfang.web.task import BrowserTask, needs_page, opens_browser
from openfang.web.watches.jobs import WorkflowJobs
from openfang.web.workflows.compile.answer_sources import items_in_answer
from openfang.web.workflows.compile.compiler import question_for_model
from openfang.web.workflows.run.interpreter import Interpreter
from openfang.web.workflows.run.step_tools import replay_tools


@contextlib.asynccontextmanager
async def open_runtime(
    home: Home, *, own_ports: Iterable[int] = (), extra_tools: Sequence[Tool] = (), forgets: bool = True
) -> AsyncIterator[Runtime]:
    """Both wings in one call, for a process that is no daemon."""
    async with (
        BrowserServices.opened(home, own_ports=own_ports) as services,
        Runtime.around(services, extra_tools=extra_tools, forgets=forgets) as runtime,
    ):
        yield runtime


def task_for_direct_call(services: BrowserServices, config: Config, page: GuardedPage) -> BrowserTask:
    """Stand in for a task where an outside agent calls one tool on its own page. It is never run or stored."""
    spec = TaskSpec(request="A direct call")
    result = TaskResult(ok=False, id=page.key, status="running")
    record = Task(
        id=page.key, spec=spec, conversation=Conversation(request=spec.request), result=result, created_at=now()
    )
    return BrowserTask(record, services, config, Planner(), (), page)


class BrowserToolkit:
    tools = TOOLS

    def __init__(self, services: BrowserServices) -> None:
        self._services = services
        self._pages = services.open_pages

    def planner(self) -> Model:
        return Planner()

    def jobs(self, runner: TaskRunner) -> Jobs:
        return WorkflowJobs(runner)

    async def admit(self, spec: TaskSpec, config: Config) -> None:
        tools = tools_named(config.hand.manifest.tools, TOOLS)
        if spec.secrets and not any(map(needs_page, tools)):
            raise UserError(f"The hand {spec.hand} has no browser tools, so it cannot use a password or a cookie.")
        if spec.url and spec.mode == "run" and not any(map(opens_browser, tools)):
            raise UserError(
                f"The hand {spec.hand} has no browser tools, so it cannot start at {spec.url}.",
                fix="Leave the address out, or add browser_navigate to its tools.",
            )
        await self._spare_payments(spec, config)

    def new_task(self, record: Task, config: Config, model: Model, tools: Sequence[Tool]) -> RunningTask:
        if replay := record.spec.replay:
            tools = [*replay_tools(replay.name), *tools]
        if not any(map(needs_page, tools)):
            return RunningTask(record, self._services, config, model, tools)
        page = self._pages.open(record.page_key, record.spec.profile, task_policy(record, config), lambda _: None)
        task = BrowserTask(record, self._services, config, model, tools, page)
        task.take_page()
        return task

    async def replay(self, task: RunningTask) -> Reply:
        assert task.spec.replay
        return await Interpreter(task, task.spec.replay).run()

    def check_answer(self, record: Task, reply: Reply) -> AnswerFindings:
        return hold_against(record, reply)

    async def learn_from(self, task: RunningTask, reply: Reply, *, is_done: bool) -> None:
        if replay := task.spec.replay:
            saved = replay.workflow["learned_with_calls"] - task.result.usage.model_calls
            task.update(model_calls_saved=max(saved, 0))
        elif items := items_in_answer(task.record, from_skills=False):  # the skills record their own
            seen = ToolResult(text="", data={"items": items}, from_page=True)
            await record_sightings(task.store, task.record, seen, task.url)
        if is_done and task.spec.mode == "schedule" and not reply.doubts:
            await _ask_for_proposal(task, reply)

    async def approve(
        self, approval_id: str, channel: Channel, policy: Policy, emit: Emit, *, not_a_payment: bool
    ) -> CarriedOut:
        approval = await self._pages.approve(approval_id, channel, policy, emit, not_a_payment=not_a_payment)
        page = self._pages.get(approval.session)
        happened = page.take_happened() if page else []
        # The steps that were retraced to reach the held control are in the journal already.
        clicks = [entry for entry in happened if isinstance(entry, Acted)]
        entries = [entry for entry in happened if not isinstance(entry, Acted)]
        return CarriedOut(approval, [*entries, *clicks[-1:]] if approval.was_carried_out else entries)

    def holds(self, key: str) -> bool:
        return self._pages.get(key) is not None

    async def release(self, key: str) -> None:
        await self._pages.close(key)

    async def release_all(self) -> None:
        await self._pages.close_all()

    async def release_idle(self) -> None:
        seconds = read_main_file(self._services.home).server.browser_idle_seconds
        has_closed_tabs = await self._close_idle_tabs(timedelta(seconds=seconds))
        await self._services.browsers.close_idle(0 if has_closed_tabs else seconds)  # they have been idle that long

    @property
    def is_in_direct_use(self) -> bool:
        return any(page.key.startswith(DIRECT_PAGE) for page in self._pages.all())

    async def share_login(self, profile: str, upload: Callable[[bytes], Awaitable[None]]) -> None:
        files = Profile(self._services.home, profile)
        await self._services.browsers.put_down(profile)
        if not await asyncio.to_thread(files.saved_cookies) and not files.chromium_folder.exists():
            return
        login = await asyncio.to_thread(files.export_login)
        if await asyncio.to_thread(_is_new, files, login):
            await upload(login)
            await asyncio.to_thread(_note_as_shared, files, login)

    async def adopt_login(self, profile: str, login: bytes, *, close_tabs: bool) -> None:
        files = Profile(self._services.home, profile)
        if not await asyncio.to_thread(_is_new, files, login):
            return
        for page in self._pages.all():
            if close_tabs and page.profile == profile:
                await self._pages.close(page.key)
        if await self._services.browsers.put_down(profile):
            with contextlib.suppress(SetupError):  # another process has it open
                await asyncio.to_thread(files.import_login, login)
                await asyncio.to_thread(_note_as_shared, files, login)

    async def _spare_payments(self, spec: TaskSpec, config: Config) -> None:
        """Refuse a change of `headless` during a payment. It restarts the browser, which would lose the outcome."""
        same_profile = [page for page in self._pages.all() if page.profile == spec.profile]
        at_risk = {page.key for page in same_profile if page.is_open_otherwise(headless=config.browser.headless)}
        if spec.profile and at_risk:
            under_way = await self._services.store.approvals.in_states(("approved", "dispatched"))
            if any(approval.session in at_risk for approval in under_way):
                raise UserError(
                    "Headless has changed, which restarts the browser, and a payment is under way in it.",
                    fix="Ask again when that has ended.",
                )

    async def _close_idle_tabs(self, idle: timedelta) -> bool:
        """Close the idle tabs of chats and tasks. One that waits for a person stays longer."""
        has_closed = False
        for page in self._pages.all():
            policy = page.policy
            if page.key.startswith(DIRECT_PAGE) or not policy.browser.headless:
                continue
            task = await self._services.store.tasks.standing(policy.task_id or "")
            has_begun_meanwhile = page.policy is not policy or self._pages.get(page.key) is not page
            if not task or task.status == "running" or has_begun_meanwhile:
                continue
            if now() - task.updated_at > (WAITING_TAB_LIFETIME if task.status == "needs_human" else idle):
                await self._pages.close(page.key)
                has_closed = True
        return has_closed


async def _ask_for_proposal(task: RunningTask, reply: Reply) -> None:
    """Ask the model how a schedule's run would become a workflow, so that the scheduler need not wait for it."""
    journal = Journal(entries=[*task.journal.entries, Finished(status="done", claim=reply.claim)])
    finished = task.record.model_copy(
        update={"result": task.result.model_copy(update={"ok": True}), "journal": journal}
    )
    if question := await asyncio.to_thread(question_for_model, finished, task.config.timezone):
        with contextlib.suppress(ModelError):  # code then compiles what it can prove alone
            proposal = await task.model.reply(question, (), lambda _: None)
            task.add_usage(proposal.usage)
            task.update_conversation(proposal="" if proposal.is_cut_off else proposal.text)


def _is_new(profile: Profile, login: bytes) -> bool:
    shared = profile.folder / "shared"
    return not shared.exists() or shared.read_bytes() != hashlib.sha256(login).digest()


def _note_as_shared(profile: Profile, login: bytes) -> None:
    write_atomically(profile.folder / "shared", hashlib.sha256(login).digest())
