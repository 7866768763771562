"""Runs a workflow, step by step, from its stored cursor."""

import re
from typing import Any

from openfang.core.conversation import Conversation, Reply, ToolCall, ToolResult
from openfang.core.data import Json
from openfang.core.errors import UserError
from openfang.core.events import Warned
from openfang.core.journal import Acted
from openfang.core.requests import refusal_among
from openfang.core.tasks import Replay
from openfang.core.text import markdown_text
from openfang.host.loop import run_loop
from openfang.host.output_schema import structured
from openfang.host.task import RunningTask
from openfang.host.tools.files import file_write
from openfang.web.evidence.claims import claim_of
from openfang.web.evidence.figures import figures_not_in
from openfang.web.readings.columns import Unreadable
from openfang.web.readings.rows import Rows
from openfang.web.tools.browser import browser_read_page
from openfang.web.workflows.checking import filled_step, listed
from openfang.web.workflows.compile.answer_sources import has_additions
from openfang.web.workflows.format import Do, ForEach, IfPresent, Workflow, number
from openfang.web.workflows.parameters import NoRows, PageText, filled, filled_text
from openfang.web.workflows.run import step_tools
from openfang.web.workflows.run.answer import ReplayAnswer
from openfang.web.workflows.run.calls import Broken, ReplayCalls
from openfang.web.workflows.run.cursor import Cursor, Done
from openfang.web.workflows.run.repair import Breakage, repair
from openfang.web.workflows.wording import in_words

MAX_REPAIRS = 2  # in one run
REPAIRABLE_FAILURES = ("not_found", "ambiguous", "covered", "failed")
ALREADY_SENT = "\n\nIt had sent something to the site. Look there before you run it again."
JUDGE = "{request}\n\nAnswer from what was read just now, which is the open page above. You have no tools."
_REF = re.compile(r" \[ref=\w+\]")  # of use to a model, and to no user
NO_MODEL = "Set a model, as `openfang doctor` explains."


class Interpreter:
    def __init__(self, task: RunningTask, replay: Replay) -> None:
        self._task = task
        self._replay = replay
        self._workflow = Workflow.model_validate(replay.workflow)
        self._model = task.language_model
        self._today = task.record.created_at.astimezone(task.config.timezone).date()
        self._cursor = Cursor.model_validate(self._task.conversation.cursor or {})
        self._calls = ReplayCalls(task, self._cursor.calls)

    async def run(self) -> Reply:
        """The answer. Raises NeedsHuman, Blocked, Halted or ModelError."""
        try:
            if self._workflow.needs_model and not self._model:
                raise Broken(
                    f"{self._replay.name} needs a model on each run: {self._workflow.needs_model}", fix=NO_MODEL
                )
            await self._take_steps()
            return await self._conclude()
        except (Broken, UserError, Unreadable) as error:
            when_empty = self._workflow.result.when_empty if isinstance(error, NoRows) else None
            told = filled_text(when_empty or "", {name: str(value) for name, value in self._replay.parameters.items()})
            text = markdown_text(told or str(error), 2000) + (ALREADY_SENT if self._task.journal.has_sent else "")
            return Reply(text=text, failed=True, claim="failed")

    async def _take_steps(self) -> None:
        cursor = self._cursor
        while step := cursor.step_in(self._workflow):
            if isinstance(step, Do):
                await self._do(step)
            elif await self._enters(step):
                cursor.enter()
            elif isinstance(step, ForEach) and (items := await self._items(step)):
                cursor.enter(items)
            else:
                cursor.advance()
            cursor.calls = self._calls.made
            self._task.update_conversation(cursor=cursor.model_dump(mode="json"))
        await self._task.finish_work()
        if not self._task.result.approval:
            late = [write for entry in self._task.journal.consequences() for write in entry.writes]
            if refusal := refusal_among(late):
                raise Broken(refusal)

    @property
    def _scope(self) -> Json:
        read = {
            name: PageText(found["value"]) if "value" in found else Rows.model_validate(found)
            for name, found in self._cursor.readings.items()
        }
        return self._replay.parameters | read | self._cursor.loop_variables

    async def _enters(self, step: IfPresent | ForEach) -> bool:
        if not isinstance(step, IfPresent):
            return False
        wanted = filled(step.model_dump()["if_present"], self._scope, self._today)
        return bool((await self._calls.must(step_tools.replay_probe.name, wanted=wanted)).data["present"])

    async def _items(self, step: ForEach) -> list[Any]:
        if isinstance(step.for_each, str):
            rows = self._scope.get(step.for_each)
            if isinstance(rows, Rows):
                return [rows.model_copy(update={"rows": [row]}) for row in rows.rows]
            return listed(step.for_each, self._scope)
        arguments = {"wanted": step.for_each.model_dump(), "only_new": step.downloads}
        found = await self._calls.call(step_tools.replay_elements.name, arguments)
        if not found.ok:
            raise Broken(f"Step {number(self._cursor.place)} of {self._replay.name} failed: {found.text}")
        self._cursor.has_looked_for_files |= step.downloads
        return list(found.data["elements"])

    async def _do(self, written: Do) -> None:
        cursor = self._cursor
        for each in cursor.repaired.get(number(cursor.place), [written]):
            step = filled_step(each, self._scope, self._today)
            result = await self._perform(step)
            has_written = any(acted.writes for acted in self._last_actions())
            if not result.ok and not has_written and await self._signs_in(result):
                if not self._has_changed_something():  # a sign-in seldom leads back to the page that asked for it
                    cursor.start_over()
                    return
                result = await self._perform(step)
                has_written = any(acted.writes for acted in self._last_actions())
            if result.ok:
                self._keep(step, result)
            else:
                await self._repair(each, step, result, has_written=has_written)
        cursor.advance()

    async def _perform(self, step: Do) -> ToolResult:
        """Do a step. After a pause, a skill goes on from where the person left it, and an action is not repeated."""
        is_action = step.do in step_tools.OPERATIONS
        arguments = {"step": step.model_dump(mode="json", exclude_defaults=True)} if is_action else step.arguments
        while True:
            result = await self._calls.call(step_tools.replay_step.name if is_action else step.do, arguments)
            facts = result.facts
            if facts.get("was_interrupted") and (step.expect.write or self._task.result.submitted):
                raise Broken(
                    f"This may have been done before the run stopped, so it was not repeated: {in_words(step)}."
                )
            has_paused = facts.get("resumed") or facts.get("approval", {}).get("kind") in ("checkout", "submit")
            if not has_paused or self._is_done_after_pause(step, facts):
                return result

    def _is_done_after_pause(self, step: Do, facts: Json) -> bool:
        if step.do in step_tools.OPERATIONS:
            return "approval" in facts if step.do == "navigate" else bool(self._last_actions())
        tool = self._task.tools.get(step.do, step_tools.replay_step)  # the hand may have lost it meanwhile
        return "approval" in facts or tool.is_question or (tool.is_done_once_sent and bool(facts.get("sent")))

    def _last_actions(self) -> list[Acted]:
        return self._task.journal.acted_in(self._calls.last.reply.calls[0].id)

    def _has_changed_something(self) -> bool:
        journal = self._task.journal
        has_stored = any(acted.stored and acted.is_press and not acted.signs_in for acted in journal.of(Acted))
        return journal.has_sent or bool(journal.downloads) or has_stored

    async def _signs_in(self, failed: ToolResult) -> bool:
        """Sign in after a failed step if the page asks for it, once in a run. Return whether that happened."""
        if self._cursor.has_signed_in or "failure" not in failed.facts:
            return False
        result = await self._calls.must(step_tools.replay_sign_in.name)
        self._cursor.has_signed_in = bool(result.facts.get("signed_in") or result.facts.get("resumed"))
        return self._cursor.has_signed_in

    def _keep(self, step: Do, result: ToolResult) -> None:
        facts, cursor = result.facts, self._cursor
        if step.keep_as:
            if not (reading := {name: facts[name] for name in ("value", *Rows.model_fields) if name in facts}):
                raise Broken(f"{step.do} reads nothing that keep_as could name.", fix="Use read_value or read_rows.")
            if step.expect.one_row and (count := len(facts.get("rows", []))) > 1:
                raise Broken(f"{count} rows fit where one is meant: {in_words(step)}.")
            cursor.readings[step.keep_as] = reading
        is_silent = step.do in step_tools.OPERATIONS and not any(map(facts.get, ("approval", "downloads", "wrote")))
        if not is_silent:
            cursor.done.append(Done(step=step, result=self._calls.made - 1))

    async def _repair(self, written: Do, step: Do, result: ToolResult, *, has_written: bool) -> None:
        cursor, place = self._cursor, number(self._cursor.place)
        problem = f"Step {place} of {self._replay.name} ({in_words(step)}) failed: {_REF.sub('', result.text)}"
        tool = self._task.tools.get(step.do, step_tools.replay_step)
        is_repairable = result.facts.get("failure") in REPAIRABLE_FAILURES and tool.is_repairable
        may_repair = self._replay.repair and cursor.repairs < MAX_REPAIRS and place not in cursor.repaired
        if has_written or not is_repairable or not may_repair or not self._model:
            raise Broken(problem)
        cursor.repairs += 1
        mended = await repair(self._calls, self._task, Breakage(written, step, result.text, problem))
        cursor.repaired[place] = mended
        await self._calls.must(
            step_tools.MEND, old=written.model_dump(mode="json"), new=[new.model_dump(mode="json") for new in mended]
        )

    async def _conclude(self) -> Reply:
        steps = self._task.conversation.steps
        results = [(done.step, steps[done.result].results[0]) for done in self._cursor.done]
        outcome = ReplayAnswer(self._workflow, results, self._scope, self._today, self._cursor.has_looked_for_files)
        if self._workflow.needs_model:
            return await self._hand_over(f"This workflow needs a model on each run: {self._workflow.needs_model}")
        if (seen := self._replay.seen) is not None:
            if has_additions(seen, outcome.data.get("lines", [])):
                return await self._hand_over("The page has changed.")
            return Reply(text="Nothing new is on the page.", data={"unchanged": True})
        result = self._workflow.result
        text = outcome.text or f"Done. {self._where()}"
        if result.judge and self._replay.judge:
            if self._model and results and results[-1][1].facts.get("has_more_pages"):
                return await self._hand_over("The answer needs a model's judgement of more than one page.")
            text = await self._judged(text)
        if result.write:
            path = filled(result.write, self._replay.parameters, self._today)
            await self._calls.must(file_write.name, path=path, content=f"{self._task.mask(text)}\n")
        reply = Reply(
            text=text, data=outcome.data or None, claim="changed" if self._has_changed_something() else "answered"
        )
        if (schema := self._task.spec.output_schema) is not None:
            reply = reply.model_copy(update={"data": structured(reply, schema)})
        return reply

    def _where(self) -> str:
        pages = [result.facts for result in self._task.conversation.results if {"title", "url"} <= result.facts.keys()]
        return "".join(f"The page is **{markdown_text(p['title'] or 'untitled')}**, at {p['url']}" for p in pages[-1:])

    async def _judged(self, read: str) -> str:
        if not self._model:
            raise Broken(
                f"The answer of {self._replay.name} needs a model's judgement, and there is none.", fix=NO_MODEL
            )
        talk = Conversation(request=JUDGE.format(request=self._request_now), opening=read)
        why = "This answer needs a model's judgement, which costs one call."
        then = ToolCall(name=step_tools.replay_check.name, arguments={"expect": {}})
        reply = (await self._calls.consult(talk, (), then, why)).reply
        if reply.is_cut_off or claim_of(reply, "") == "failed":
            raise Broken(f"The model gave no whole answer. It said: {reply.text}")
        for figure in figures_not_in(
            reply.text, talk.request, [read, self._task.conversation.notes], self._task.journal.pages
        ):
            self._task.emit(Warned(code="unverified", message=f'"{figure}" is on no page that was read.'))
        return reply.text

    @property
    def _request_now(self) -> str:
        recorded = filled(self._workflow.parameters, {}, self._today)
        changed = [f"{name} = {value}" for name, value in self._replay.parameters.items() if value != recorded[name]]
        return self._workflow.request + (f"\nThis time, use: {'; '.join(changed)}" if changed else "")

    async def _hand_over(self, why: str) -> Reply:
        """The model takes the task over on the open page, and its answer is checked like any other."""
        if not self._model:
            raise Broken(f"{why} There is no model to judge it.", fix=NO_MODEL)
        page = await self._calls.must(browser_read_page.name)
        first = self._calls.made
        if not self._calls.is_catching_up:
            self._task.emit(Warned(code="model_used", message=why))

        def shown(whole: Conversation) -> Conversation:
            opening = {"opening": page.text, "url": page.data["url"], "request": self._request_now}
            return whole.model_copy(update={"steps": whole.steps[first:], **opening})

        return await run_loop(self._task, shown)
