"""One stretch of a task: from its start, or from a pause, to its next stop."""

import asyncio
import contextlib
import functools
import logging
from collections.abc import Awaitable, Callable
from typing import Any

from openfang.core.actions import Navigate
from openfang.core.approval_text import describe_approval
from openfang.core.conversation import Reply, ToolResult
from openfang.core.errors import ActionError, Blocked, NeedsConsent, NeedsHuman, OpenFangError, describe_os_error
from openfang.core.events import TaskStarted, TaskStopped, UserSaid, Warned
from openfang.core.journal import Finished, Journal, Paused, Read
from openfang.core.results import PageContent, Status, TaskResult
from openfang.core.tasks import Task
from openfang.core.text import one_line
from openfang.core.urls import hosts_in, is_address
from openfang.host.briefing import task_policy, user_words
from openfang.host.calls import Executor, Halted
from openfang.host.config import Config
from openfang.host.loop import Loop
from openfang.host.models.choice import BUILTIN
from openfang.host.models.library import load_soon
from openfang.host.models.model import Model, ModelError
from openfang.host.payments import CUT_SHORT, last_approval, may_have_submitted, with_payments
from openfang.host.progress import GOAL_REACHED, goal_score
from openfang.host.services import Services
from openfang.host.store.memory import USER
from openfang.host.task import Record
from openfang.host.tools.consent import vet_action
from openfang.host.tools.tool import Tool
from openfang.web.door.adviser import Asker, ModelAdviser
from openfang.web.door.references import use_references
from openfang.web.scene.urls import is_checkout_address
from openfang.web.skills.content import read_markdown
from openfang.web.skills.snapshots import take_snapshot
from openfang.web.task import ToolContext
from openfang.web.tools.sightings import record_sightings
from openfang.web.workflows.compile.answer_sources import items_in_answer
from openfang.web.workflows.compile.compiler import question_for_model
from openfang.web.workflows.run.interpreter import Interpreter

PAGE_CHARS = {"text": 8000, "markdown": 16_000, "aria": 16_000, "html": 1_000_000}
LAST_LOOK_SECONDS = 5
PERSONAL_FACTS = 500
OUT_OF_BUDGET: tuple[Status, ...] = ("max_steps", "timeout", "stuck")
RESUMABLE: tuple[Status, ...] = (*OUT_OF_BUDGET, "error", "blocked", "cancelled")

log = logging.getLogger(__name__)

Prelude = Callable[["Execution"], Awaitable[None]]


class Interruption(str):
    """The answer of a task whose process ended under it."""


INTERRUPTED = Interruption("OpenFang stopped while this task ran. Its last step may have gone through: check the site.")


def can_go_on(result: TaskResult) -> bool:
    """Whether a task that has ended can be resumed."""
    return result.status in RESUMABLE or CUT_SHORT in result.warnings


class Concluded(Exception):
    """Code ends the task with this answer, with no further turn for the model."""

    def __init__(self, status: Status, answer: str) -> None:
        super().__init__(answer)
        self.status = status


class Execution:
    def __init__(self, services: Services, config: Config, task: Task, model: Model, tools: list[Tool]) -> None:
        self.services = services
        self.record = Record(task, services.bus.emitter(task.page_key, task.id))
        policy = task_policy(task, config)
        self.page = services.open_pages.open(task.page_key, task.spec.profile, policy, self.record.emit)
        conversation = task.conversation
        has_read_pages = task.journal.has_read_pages or bool(task.result.url)
        self.context = context = ToolContext(task.id, self.page, services, config, user_words(task), has_read_pages)
        if conversation.saw_internet:
            self.page.note_internet()
        context.granted += conversation.granted
        self.page.purchases.update(conversation.purchases)
        self.page.vet = functools.partial(vet_action, context)
        asker = Asker(f"task:{task.id}", self.record.emit, self.record.add_usage)
        replay, language_model = task.spec.replay, None if model.name == BUILTIN else model
        adviser = ModelAdviser(
            None if replay and not replay.repair else language_model, services.store, task.spec.hand, asker
        )
        self.page.adviser = self.page.second_reader = adviser
        self._steering: list[str] = []  # what the user types while it runs
        executor = Executor(self.record, tools, context)
        self._driver = (
            Interpreter(executor, replay, language_model, self._steering)
            if replay
            else Loop(executor, model, self._steering)
        )
        self._model = model
        self._stopping = False

    @property
    def can_be_cancelled(self) -> bool:
        return not self._stopping

    @property
    def model_decides(self) -> bool:
        return self.record.task.spec.model != BUILTIN and not self.record.task.spec.replay

    async def run(self, prelude: Prelude) -> TaskResult:
        record = self.record
        record.update(status="running", need_human=None, error=None, bot_protection=None, model=self._driver.name)
        record.update(warnings=[warning for warning in record.result.warnings if warning != CUT_SHORT])
        limit = self.page.policy.max_pages or 0
        record.emit(TaskStarted(request=record.task.spec.request, model=record.result.model, max_pages=limit))
        record.enter("understand")
        try:
            async with asyncio.timeout(record.task.spec.max_seconds):
                await self._load_private_data()
                await self.page.takeover.end()
                await prelude(self)
                reply = await self._driver.run()
            is_unsettled = record.result.approval is not None and record.result.approval.state == "unknown"
            status: Status = "error" if reply.failed or is_unsettled else "done"
            await self._take_stock(reply.text)
            if status == "done" and record.task.spec.mode == "schedule" and not reply.doubts:
                await self._ask_for_proposal(reply)
            return await self._stop(status, reply.text, was_cut_short=False, reply=reply, data=reply.data)
        except Concluded as end:
            return await self._stop(end.status, str(end), was_cut_short=False)
        except NeedsHuman as stop:
            return await self._pause(stop)
        except Blocked as block:
            return await self._stop("blocked", str(block), bot_protection=block.bot_protection)
        except Halted as halt:
            return await self._stop(halt.status, f"{halt} {self._how_far()}")
        except TimeoutError:
            return await self._stop("timeout", f"The task ran out of time. {self._how_far()}")
        except asyncio.CancelledError as cancel:
            return await self._stop("cancelled", cancel.args[0] if cancel.args else "Stopped.")
        except OpenFangError as error:
            return await self._stop("error", str(error))
        except Exception as error:
            log.exception("task %s failed", record.task.id)
            if isinstance(error, OSError) and error.strerror:
                return await self._stop("error", describe_os_error(error))
            return await self._stop(
                "error", f"Something broke inside OpenFang ({type(error).__name__}). See `openfang logs`."
            )

    async def begin(self) -> None:
        spec = self.record.task.spec
        if self.page.is_open_otherwise(headless=self.page.policy.browser.headless):  # a chat's, from before
            await self.page.close()
        if self.model_decides:  # its library takes seconds to load, and its first reply seconds more
            load_soon()
            self.services.browsers.warm_up(spec.profile, self.page.policy.browser)
        if url := spec.url:
            self.record.enter("navigate")
            await self.page.act(Navigate(url=await self.context.site_url(url)))
        elif not self.page.is_open:
            await self._return_to_last_page()
        await self.look()

    async def _return_to_last_page(self) -> None:
        """A chat's tab closes when it is idle, but the next message may still be about that page."""
        conversation = self.record.conversation
        url = conversation.earlier[-1].url if conversation.earlier else ""
        if url.startswith("http") and not hosts_in(conversation.request) and not is_checkout_address(url):
            with contextlib.suppress(ActionError, Blocked, NeedsHuman):
                await self.page.act(Navigate(url=url))

    async def look(self) -> None:
        if self.page.is_open:
            with contextlib.suppress(ActionError):
                self.record.update_conversation(url=self.page.url, opening=await self.page.observe())
            self.record.note_happened(self.page.take_happened())
            page = await take_snapshot(self.page) if self.model_decides else None
            self.record.note(Read(source=self.page.url, page=page))
            self.context.has_read_pages = True

    def steer(self, text: str) -> None:
        self.trust(text)
        self._steering.append(text)
        self.record.emit(UserSaid(text=text))

    def trust(self, text: str) -> None:
        """The user said this, so the sites in it are named by them."""
        self.context.user_words.insert(-1, text)
        policy = self.page.policy
        self.page.policy = policy.model_copy(update={"named_hosts": (*policy.named_hosts, *hosts_in(text))})

    async def _load_private_data(self) -> None:
        context, conversation = self.context, self.record.conversation
        limit = PERSONAL_FACTS if self.record.task.spec.use_memory else 0
        facts = await self.services.store.memory.recent(context.hand, source=USER, limit=limit)
        context.personal = {fact.key: fact.value for fact in reversed(facts) if not is_address(fact.value)}
        if references := self.record.task.spec.secrets:
            shell = context.config.shell
            placeholders = await use_references(self.page, references, shell.environ, shell.cwd)
            if placeholders and not conversation.steps:
                note = f"For {references.origin}, the password is {', '.join(placeholders)}"
                self.record.update_conversation(notes=f"{conversation.notes}\n{note}")

    async def _take_stock(self, answer: str) -> None:
        record = self.record
        record.update(answer=answer)
        if replay := record.task.spec.replay:
            saved = replay.workflow["learned_with_calls"] - record.result.usage.model_calls
            record.update(model_calls_saved=max(saved, 0))
        elif items := items_in_answer(record.task, from_skills=False):  # the skills record their own
            await record_sightings(self.context, ToolResult(text="", data={"items": items}, from_page=True))

    async def _ask_for_proposal(self, reply: Reply) -> None:
        """A schedule learns from its run, and the scheduler must not wait for a model."""
        record = self.record
        journal = Journal(entries=[*record.task.journal.entries, Finished(status="done", claim=reply.claim)])
        result = record.result.model_copy(update={"ok": True})
        finished = record.task.model_copy(update={"result": result, "journal": journal})
        if question := await asyncio.to_thread(question_for_model, finished, self.context.config.timezone):
            with contextlib.suppress(ModelError):  # code then compiles what it can prove alone
                reply = await self._model.reply(question, (), lambda _: None)
                record.add_usage(reply.usage)
                record.update_conversation(proposal="" if reply.is_cut_off else reply.text)

    def _how_far(self) -> str:
        result = self.record.result
        where = f", and got to {self.page.url}" if self.page.is_open else ""
        go_on = 'Say "continue"' if self.record.task.spec.chat else f"Run `openfang tasks resume {result.id}`"
        return f"It took {len(result.trace)} steps{where}. {go_on} to go on."

    async def _pause(self, stop: NeedsHuman) -> TaskResult:
        record = self.record
        if stop.need == "captcha" and record.task.spec.mode == "run":
            return await self._stop("blocked", str(stop), bot_protection=stop.bot_protection)
        if isinstance(stop, NeedsConsent):
            record.update_conversation(asking=stop.grant)
        question = describe_approval(stop.approval) if stop.approval else str(stop)
        if not record.open_call and record.conversation.steps:  # the question follows the model's last words
            question = f"{record.conversation.steps[-1].reply.text}\n\n{question}".strip()
        approval = stop.approval or record.result.approval
        return await self._stop(
            "needs_human", question, need_human=stop.need, approval=approval, bot_protection=stop.bot_protection
        )

    async def _stop(
        self, status: Status, answer: str, *, was_cut_short: bool = True, reply: Reply | None = None, **fields: Any
    ) -> TaskResult:
        self._stopping = True
        self.services.open_pages.carts.release(self.record.task.id)
        record, waits = self.record, status == "needs_human"
        record.update_conversation(purchases=dict(self.page.purchases), saw_internet=self.page.saw_internet)
        await self.page.note_late_writes()
        record.note_happened(self.page.take_happened())
        record.enter("approve" if waits else "report")
        if not waits:
            record.close_open_calls()
        ran_out = status in OUT_OF_BUDGET and record.task.spec.mode == "run"
        if ran_out and goal_score(record.task) >= GOAL_REACHED:
            status, answer = "goal_achieved", "The site confirmed it. The model went on, and was stopped at a limit."
        ok = status in ("done", "goal_achieved")
        error = None if ok or waits else one_line(answer, 600)
        record.update(ok=ok, status=status, answer=self.page.mask(answer), error=error, **fields)
        if waits:
            record.note(Paused(need=fields["need_human"]))
        else:
            said = {"claim": "failed" if reply.failed else reply.claim, "doubts": reply.doubts} if reply else {}
            record.note(Finished(status=status, was_interrupted=isinstance(answer, Interruption), **said))
        await self._last_look()
        try:
            if not waits and status != "done":
                await self._tell_of_payments(was_cut_short=was_cut_short)
            record.update(submitted=await may_have_submitted(self.services.store, record.task, record.result.approval))
            await self.services.store.tasks.save(record.task)
        finally:
            record.emit(TaskStopped(result=record.result.model_copy(update={"page": PageContent()})))
            await self.services.bus.flush()
            if not waits and not record.task.spec.chat:
                await self.services.open_pages.close(self.page.key)
        return record.result

    async def _tell_of_payments(self, *, was_cut_short: bool) -> None:
        record = self.record
        record.update(approval=await last_approval(self.services, record.task))
        told = await with_payments(self.services.store, record.task, record.result, was_cut_short=was_cut_short)
        record.update(**dict(told))

    async def _last_look(self) -> None:
        page, spec = self.page, self.record.task.spec
        if not page.is_open:
            return
        self.record.update(url=page.mask(page.url), errors=page.errors)
        read: dict[str, Callable[[], Awaitable[str]]] = {
            "text": page.text,
            "html": page.html,
            "markdown": lambda: read_markdown(page),
        }
        with contextlib.suppress(OpenFangError, TimeoutError):
            async with asyncio.timeout(LAST_LOOK_SECONDS):
                self.record.update(title=await page.title())
                content = await (read[spec.format]() if spec.format in read else page.observe(full=True))
                cap = spec.max_chars or PAGE_CHARS[spec.format]
                shown = PageContent(
                    format=spec.format, content=content[:cap], truncated=len(content) > cap, true_length=len(content)
                )
                self.record.update(page=shown)
                if spec.screenshot == "final" and page.typed_password:
                    message = "A password was typed, so there is no final screenshot."
                    self.record.emit(Warned(code="screenshot_suppressed", message=message))
                elif spec.screenshot == "final":
                    await page.screenshot()
