"""A running task that has a page."""

import asyncio
import contextlib
import re
from collections.abc import Sequence
from urllib.parse import urlsplit

from openfang.core import actions
from openfang.core.approvals import Approval
from openfang.core.conversation import Reply, ToolCall, ToolResult
from openfang.core.errors import ActionError, Blocked, NeedsHuman, OpenFangError
from openfang.core.events import Warned
from openfang.core.journal import Answered, Read, of_call
from openfang.core.results import PageContent, PageFormat, TaskResult, TraceStep
from openfang.core.tasks import Task
from openfang.core.urls import hosts_in
from openfang.host.config import Config
from openfang.host.models.model import Model
from openfang.host.provenance import remembered_in, user_named
from openfang.host.task import RunningTask
from openfang.host.tools.tool import Tool, ToolTopic
from openfang.web.door.adviser import Asker, ModelAdviser
from openfang.web.door.page import GuardedPage
from openfang.web.door.references import use_references
from openfang.web.evidence.goal import GOAL_REACHED, goal_score
from openfang.web.pictures import take_picture
from openfang.web.scene.terms import ADD_TO_CART, CART, CHECKOUT, LOG_IN
from openfang.web.scene.urls import is_checkout_address
from openfang.web.services import BrowserServices
from openfang.web.sightings import record_sightings
from openfang.web.sites import site_url
from openfang.web.skills.cart_page import open_cart
from openfang.web.skills.content import read_markdown
from openfang.web.skills.snapshots import take_snapshot

PAGE_CHARS = {"text": 8000, "markdown": 16_000, "aria": 16_000, "html": 1_000_000}
LAST_LOOK_SECONDS = 5
_ASKS_TO_SHOP = re.compile(r"\b(?:buy|purchase|prices?|cheap\w*|in stock|top \d)\b", re.IGNORECASE)


class BrowserTask(RunningTask):
    services: BrowserServices

    def __init__(
        self,
        record: Task,
        services: BrowserServices,
        config: Config,
        model: Model,
        tools: Sequence[Tool],
        page: GuardedPage,
    ) -> None:
        super().__init__(record, services, config, model, tools)
        self.page = page

    def take_page(self) -> None:
        """Make the page report to this task, and know what the task knew at its last stop."""
        page, replay = self.page, self.spec.replay
        page.emit = self.emit
        page.vet = self._vet_action
        page.purchases.update(self.conversation.purchases)
        if self.conversation.saw_internet:
            page.note_internet()
        model = None if replay and not replay.repair else self.language_model
        asker = Asker(f"task:{self.id}", self.emit, self.add_usage)
        page.adviser = page.second_reader = ModelAdviser(model, self.store, self.spec.hand, asker)

    async def site_url(self, name: str) -> str:
        return await site_url(name, self.config, self.store)

    def vet_disclosure(self, text: str, url: str) -> None:
        """Ask before a remembered fact goes to a site that the user did not name, since a page may have ordered it."""
        if not self.has_read_pages or not (keys := remembered_in(text, self.personal, self.user_words)):
            return
        if not user_named(url, self.page.policy.named_hosts, self.user_words):
            host = urlsplit(url).hostname or url
            question = f"May I send your remembered {', '.join(keys)} to {host}? You did not name it."
            self.require_consent(f"disclose:{host}", question)

    # The moments

    async def prepare(self) -> None:
        await super().prepare()
        if references := self.spec.secrets:
            shell = self.config.shell
            placeholders = await use_references(self.page, references, shell.environ, shell.cwd)
            if placeholders and not self.conversation.steps:
                note = f"For {references.origin}, the password is {', '.join(placeholders)}"
                self.update_conversation(notes=f"{self.conversation.notes}\n{note}")
        await self.page.takeover.end()

    async def open(self) -> None:
        if not any(map(opens_browser, self.tools.values())):
            await super().open()
            return
        page = self.page
        if page.is_open_otherwise(headless=page.policy.browser.headless):  # a chat's, from before
            await page.close()
        if self.model_decides:  # while the model thinks
            self.services.browsers.warm_up(self.spec.profile, page.policy.browser)
        if url := self.spec.url:
            self.enter("navigate")
            await page.act(actions.Navigate(url=await self.site_url(url)))
        elif not page.is_open:
            await self._return_to_last_page()
        await self.look_first()

    async def reopen(self, stopped: TaskResult) -> None:
        self.page.pages_visited = 0
        if not self.page.is_open and stopped.url.startswith("http"):
            await self.page.act(actions.Navigate(url=stopped.url))
        elif stopped.need_human == "login":
            await self.page.retry_http_sign_in()

    async def call_ended(self, call: ToolCall, result: ToolResult | None, step: TraceStep) -> TraceStep:
        taken = self.journal.acted_in(call.id)
        # A form that is filled in one reply is looked at, and pictured, only after the last of its calls.
        is_seen = any(acted.moved for acted in taken) or call is self.conversation.steps[-1].reply.calls[-1]
        if result and result.from_page:
            await self._note_page_read(call, result, is_seen=is_seen)
        if result:
            await record_sightings(self.store, self.record, result, self.page.url)
        if result is None:
            wants_picture = True
        elif result.ok:
            wants_picture = bool(taken) and is_seen and not self.spec.replay  # a replay is there to be fast
        else:
            wants_picture = result.from_page
        return await self._with_page(step, wants_picture=wants_picture)

    async def answer_accepted(self, reply: Reply) -> None:
        """Ask whether to check out, where a chat ends with something newly in the cart."""
        has_asked = self.result.approval or any(answered.approval for answered in self.journal.of(Answered))
        if has_asked or reply.failed:
            return
        if self.spec.mode == "chat" and self.page.policy.approval_mode and self.page.cart_changed:
            self.update(answer=reply.text, data=reply.data)
            with contextlib.suppress(ActionError):  # a site with no cart page has nothing to ask about
                await open_cart(self.page)
                await self.page.ask_checkout()

    async def close(self) -> None:
        self.services.open_pages.carts.release(self.id)
        self.update_conversation(purchases=dict(self.page.purchases), saw_internet=self.page.saw_internet)
        await self.page.note_late_writes()
        self.note_actions()
        if self.page.is_open:
            self.update(url=self.page.url, errors=self.page.errors)
            with contextlib.suppress(OpenFangError, TimeoutError):
                async with asyncio.timeout(LAST_LOOK_SECONDS):
                    await self._keep_last_page()

    # What the host asks between them

    @property
    def url(self) -> str:
        return self.page.url if self.page.is_open else ""

    def mask(self, text: str) -> str:
        return self.page.mask(text)

    def hear(self, text: str) -> None:
        super().hear(text)
        policy = self.page.policy
        self.page.policy = policy.model_copy(update={"named_hosts": (*policy.named_hosts, *hosts_in(text))})

    def wanted_topics(self) -> set[ToolTopic]:
        request, outline = self.conversation.request, self.conversation.opening
        if not outline:  # it may go anywhere
            return {"shop", "web", "sign_in"}
        topics: set[ToolTopic] = set()
        if (CART | ADD_TO_CART | CHECKOUT).found_in(f"{request}\n{outline}") or _ASKS_TO_SHOP.search(request):
            topics.add("shop")
        if "[type=password]" in outline or LOG_IN.found_in(f"{request}\n{outline}"):
            topics.add("sign_in")
        return topics

    def has_reached_goal(self) -> bool:
        return goal_score(self.record) >= GOAL_REACHED

    async def look_first(self) -> None:
        if not self.page.is_open:
            return
        with contextlib.suppress(ActionError):
            self.update_conversation(url=self.page.url, opening=await self.page.observe())
        self.note_actions()
        snapshot = await take_snapshot(self.page) if self.model_decides else None
        self.note_reading(Read(source=self.page.url, page=snapshot))

    async def observe(self) -> str:
        return await self.page.observe() if self.page.is_open else ""

    def note_actions(self, call_id: str = "") -> None:
        self.note(*of_call(self.page.take_happened(), call_id))

    async def finish_work(self) -> None:
        try:
            await self.page.finish_work()
        finally:
            self.note_actions()

    async def enter_code(self, code: str) -> bool:
        return await self.page.enter_code(code)

    async def bank_outcome(self) -> Approval | None:
        return await self.page.bank_outcome()

    def _vet_action(self, action: actions.Action, page_url: str) -> None:
        match action:
            case actions.Navigate(url=url):
                self.vet_disclosure(url, url)
            case actions.Fill(text=text) | actions.Type(text=text):
                self.vet_disclosure(text, page_url)

    async def _return_to_last_page(self) -> None:
        """Open the page at which the chat left off. Its tab closes when idle, but this message may be about it."""
        conversation = self.conversation
        url = conversation.earlier[-1].url if conversation.earlier else ""
        if url.startswith("http") and not hosts_in(conversation.request) and not is_checkout_address(url):
            with contextlib.suppress(ActionError, Blocked, NeedsHuman):
                await self.page.act(actions.Navigate(url=url))

    async def _note_page_read(self, call: ToolCall, result: ToolResult, *, is_seen: bool) -> None:
        """Note the reading. Where a language model is about to read the open page, code keeps that page as data."""
        tool, snapshot = self.tools.get(call.name), None
        source = result.facts.get("url") or self.page.url or call.name
        try:
            if self.conversation.steps[-1].reply.usage.model_calls:
                shows_page = tool is not None and tool.shows_page
                snapshot = await take_snapshot(self.page) if shows_page and is_seen and result.ok else result.snapshot
        finally:  # the result is stored, so its source must be too
            self.note_reading(Read(call=call.id, source=source, page=snapshot))

    async def _with_page(self, step: TraceStep, *, wants_picture: bool) -> TraceStep:
        shown = {earlier.screenshot for earlier in self.result.trace}
        screenshot = next((path for path in self.result.screenshots[-1:] if path not in shown), None)
        fields = {"url": self.page.url, "screenshot": screenshot, "goal_done": goal_score(self.record)}
        if wants_picture and not screenshot and not self.spec.secrets:
            fields["picture"] = await take_picture(self.page, self.config.home)
        return step.model_copy(update=fields)

    async def _keep_last_page(self) -> None:
        spec = self.spec
        self.update(title=await self.page.title())
        content, cap = await self._read_as(spec.format), spec.max_chars or PAGE_CHARS[spec.format]
        is_cut = len(content) > cap
        self.update(
            page=PageContent(format=spec.format, content=content[:cap], truncated=is_cut, true_length=len(content))
        )
        if spec.screenshot == "final" and self.page.typed_password:
            message = "A password was typed, so there is no final screenshot."
            self.emit(Warned(code="screenshot_suppressed", message=message))
        elif spec.screenshot == "final":
            await self.page.screenshot()

    async def _read_as(self, page_format: PageFormat) -> str:
        match page_format:
            case "text":
                return await self.page.text()
            case "html":
                return await self.page.html()
            case "markdown":
                return await read_markdown(self.page)
            case "aria":
                return await self.page.observe(full=True)


def needs_page(tool: Tool) -> bool:
    return tool.task_type is BrowserTask


def opens_browser(tool: Tool) -> bool:
    return needs_page(tool) and not tool.only_fetches
