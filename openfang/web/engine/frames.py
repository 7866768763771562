"""The frames of one page, each with our isolated world, reached over CDP in one round trip."""

import asyncio
import contextlib
import json
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from playwright.async_api import CDPSession, Page
from playwright.async_api import Error as PlaywrightError
from playwright.async_api import Frame as PlaywrightFrame

from openfang.core.data import Json
from openfang.core.errors import ActionError
from openfang.web.engine.background import Background
from openfang.web.engine.scripts import WORLD, world_script

_ATTACH_SECONDS = 3


class DocumentGone(ActionError):
    def __init__(self) -> None:
        super().__init__("The page changed while it was being used.", "stale", fix="Read it again.")


@dataclass(eq=False)
class Frame:
    id: str
    cdp: CDPSession
    parent_id: str | None = None
    name: str = ""
    url: str = ""
    # Execution contexts of the current document, as CDP describes them.
    world: Json = field(default_factory=dict)
    page_world: Json = field(default_factory=dict)
    owner_ref: str = ""  # of its <iframe>, once asked for
    _parked: dict[CDPSession, tuple[Json, Json]] = field(default_factory=dict)

    def move_to(self, cdp: CDPSession) -> None:
        """Move the frame to another session.

        Its old contexts are kept, since a late event from the process that it has left can move it back.
        """
        self._parked[self.cdp] = self.world, self.page_world
        self.cdp = cdp
        self.world, self.page_world = self._parked.pop(cdp, ({}, {}))

    def leave(self, cdp: CDPSession) -> None:
        """Forget a session that the frame has left for another process."""
        if self.cdp is cdp and self._parked:
            self.move_to(next(reversed(self._parked)))
        self._parked.pop(cdp, None)

    async def evaluate(self, expression: str, *, in_page: bool = False, **options: Any) -> Json:
        """Evaluate in the frame, and return CDP's reply. The context's unique id keeps it out of a later document."""
        if not self.world:
            await self.send("Page.createIsolatedWorld", {"frameId": self.id, "worldName": WORLD})
        if not (context := self.page_world if in_page else self.world):
            raise DocumentGone
        settings = {"uniqueContextId": context["uniqueId"], "awaitPromise": True, "returnByValue": True}
        return await self.send("Runtime.evaluate", {"expression": expression, **settings, **options})

    async def invoke(self, name: str, args: tuple[Any, ...], ref: str | None = None, first_number: int = 0) -> Json:
        """Calls `api[name]`, and gives the envelope of js/refs.js."""
        call = json.dumps({"name": name, "args": args, "ref": ref, "firstNumber": first_number})
        reply = await self.evaluate(f"globalThis.openfang?.({call})")
        if reply["result"]["type"] == "undefined":  # a document that was there before we were
            reply = await self.evaluate(f"{world_script()}\nopenfang({call})")
        if details := reply.get("exceptionDetails"):
            problem = describe_exception(details)
            if "Maximum call stack" in problem:  # it is not read in part, since the rest could hide a charge
                raise ActionError("The page is nested too deeply to be read. Up to 700 levels of elements are read.")
            raise ActionError(f"The page could not be read ({name}): {problem}")
        return dict(json.loads(reply["result"]["value"]))

    async def send(self, method: str, parameters: Json) -> Json:
        try:
            return await self.cdp.send(method, parameters)
        except PlaywrightError as error:
            if "serializ" in error.message or "returned by value" in error.message or "chain" in error.message:
                raise ActionError("The result cannot be written as JSON.") from None
            raise DocumentGone from error


def describe_exception(details: Json) -> str:
    thrown = details.get("exception", {})
    return str(thrown.get("description") or thrown.get("value") or details["text"]).partition("\n    at ")[0]


class Frames:
    """A frame in another process has a CDP session of its own. `on_session` lets the owner listen to each."""

    main: Frame

    def __init__(self, page: Page, on_session: Callable[[CDPSession], None]) -> None:
        self._page = page
        self._on_session = on_session
        self._by_id: dict[str, Frame] = {}
        self._sessions: dict[PlaywrightFrame, CDPSession] = {}
        self._attaching = Background()
        self.known_ids: set[str] = set()  # those that have gone too: their last beacons are still ours to judge

    async def start(self) -> None:
        self.main = await self._follow(await self._page.context.new_cdp_session(self._page))
        self._page.on("framenavigated", self._attach_later)
        self._page.on("framedetached", self._forget_session)
        for frame in self._page.frames:
            self._attach_later(frame)

    def has(self, frame: Frame) -> bool:
        return frame is self.main or (self._by_id.get(frame.id) is frame and self.has_parent(frame))

    def has_parent(self, frame: Frame) -> bool:
        parent = self.parent_of(frame)
        return parent is not None and self.has(parent)

    def parent_of(self, frame: Frame) -> Frame | None:
        return self._by_id.get(frame.parent_id or "")

    async def all(self) -> list[Frame]:
        """Return the page's frames, the main one first."""
        await self._attaching.finish(_ATTACH_SECONDS)
        return [frame for frame in self._by_id.values() if self.has(frame)]

    async def ask_owner_ref(self, frame: Frame, first_number: int) -> Json:
        """Calls `api.refOf` on the frame's <iframe>, as `Frame.invoke` would."""
        if not (parent := self.parent_of(frame)):
            raise DocumentGone
        await parent.invoke("pageTitle", (), first_number=first_number)
        owner = await parent.send("DOM.getFrameOwner", {"frameId": frame.id})
        where = {"backendNodeId": owner["backendNodeId"], "executionContextId": parent.world.get("id")}
        node = await parent.send("DOM.resolveNode", where)
        function = 'function () { return openfang({ name: "refOf", args: [this], firstNumber: 0 }) }'
        call = {"objectId": node["object"]["objectId"], "functionDeclaration": function, "awaitPromise": True}
        return dict(json.loads((await parent.send("Runtime.callFunctionOn", call))["result"]["value"]))

    def _attach_later(self, frame: PlaywrightFrame) -> None:
        if frame.parent_frame:
            self._attaching.start(self._attach(frame))

    def _forget_session(self, frame: PlaywrightFrame) -> None:
        self._sessions.pop(frame, None)

    async def _attach(self, frame: PlaywrightFrame) -> None:
        if known := self._sessions.get(frame):
            with contextlib.suppress(PlaywrightError):
                await known.send("Page.enable")
                return
        # This fails for a frame in its parent's process, which the parent's session covers.
        cdp = self._sessions[frame] = await self._page.context.new_cdp_session(frame)
        await self._follow(cdp)

    async def _follow(self, cdp: CDPSession) -> Frame:
        def on_attached(event: Json) -> None:
            self._note(cdp, event["frameId"], event["parentFrameId"])

        def on_navigated(event: Json) -> None:
            # When the process changes, the old document's frames go without a word.
            self._by_id = {id_: frame for id_, frame in self._by_id.items() if frame.parent_id != event["frame"]["id"]}
            self._note_tree(cdp, event)

        cdp.on("Page.frameAttached", on_attached)
        cdp.on("Page.frameNavigated", on_navigated)
        cdp.on("Page.frameDetached", lambda event: self._on_detached(cdp, event))
        cdp.on("Runtime.executionContextCreated", lambda event: self._on_context(cdp, event["context"]))
        cdp.on("Runtime.executionContextDestroyed", self._on_context_gone)
        cdp.on("Runtime.executionContextsCleared", lambda _: self._on_contexts_cleared(cdp))
        self._on_session(cdp)
        script = {"source": world_script(), "worldName": WORLD, "runImmediately": True}
        replies = await asyncio.gather(
            cdp.send("Page.enable"),
            cdp.send("Page.getFrameTree"),
            cdp.send("Runtime.enable"),
            cdp.send("Page.addScriptToEvaluateOnNewDocument", script),
        )
        return self._note_tree(cdp, replies[1]["frameTree"])

    def _note(self, cdp: CDPSession, frame_id: str, parent_id: str | None = None) -> Frame:
        frame = self._by_id.setdefault(frame_id, Frame(frame_id, cdp))
        frame.parent_id = parent_id or frame.parent_id
        self.known_ids.add(frame_id)
        return frame

    def _note_tree(self, cdp: CDPSession, tree: Json) -> Frame:
        facts = tree["frame"]
        frame = self._note(cdp, facts["id"], facts.get("parentId"))
        frame.name, frame.url = facts.get("name", ""), facts["url"]
        for child in tree.get("childFrames", ()):
            self._note_tree(cdp, child)
        return frame

    def _on_detached(self, cdp: CDPSession, event: Json) -> None:
        if event.get("reason") != "swap":
            self._by_id.pop(event["frameId"], None)
        elif frame := self._by_id.get(event["frameId"]):
            frame.leave(cdp)

    def _on_context(self, cdp: CDPSession, context: Json) -> None:
        about = context.get("auxData", {})
        if context["name"] == WORLD or about.get("isDefault"):
            frame = self._note(cdp, about["frameId"])
            if frame.cdp is not cdp:
                frame.move_to(cdp)
            if about.get("isDefault"):
                frame.page_world = context
            else:
                frame.world = context

    def _on_context_gone(self, event: Json) -> None:
        for frame in self._by_id.values():
            if frame.world.get("uniqueId") == event["executionContextUniqueId"]:
                frame.world = {}

    def _on_contexts_cleared(self, cdp: CDPSession) -> None:
        for frame in self._by_id.values():
            if frame.cdp is cdp:
                frame.world, frame.page_world = {}, {}
