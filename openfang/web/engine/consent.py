"""Declines cookie banners: by their own button where that is plain, else by autoconsent's rules for known vendors."""

import asyncio
import contextlib
import json
from functools import cache
from pathlib import Path

from openfang.core.data import Json
from openfang.web.engine.frames import DocumentGone, Frame, Frames

_VENDOR = Path(__file__).parent / "vendor" / "autoconsent"
_RULES_SECONDS = 5
_CONFIG = {
    "autoAction": "optOut",
    "detectRetries": 0,
    "enablePrehide": False,
    "enablePopupMutationObserver": False,
    "heuristicMode": "off",  # its guesses may press "Accept"
    "logs": {"errors": False},
}
# autoconsent talks to its host in messages. They queue here, and each evaluation takes the next.
_MAILBOX = """{
  const letters = [];
  let wake = () => {};
  globalThis.autoconsentSendMessage = async (message) => (letters.push(message), wake());
  globalThis.nextConsentMessage = async () => {
    if (!letters.length) await new Promise((resolve) => (wake = resolve));
    return letters.shift();
  };
}"""


async def decline(frames: Frames) -> bool:
    """Decline the page's cookie banner. False if there was none, or it could not be declined."""
    try:
        found = (await frames.main.invoke("declineConsent", ())).get("value")
    except DocumentGone:
        return False
    if found != "found":
        return bool(found)
    runs = [asyncio.create_task(_run_rules(frame)) for frame in await frames.all()]
    try:
        with contextlib.suppress(TimeoutError):
            for run in asyncio.as_completed(runs, timeout=_RULES_SECONDS):
                if await run:
                    return True
        return False
    finally:
        for run in runs:
            run.cancel()


async def _run_rules(frame: Frame) -> bool:
    acting = False
    try:
        await frame.evaluate(await asyncio.to_thread(_starter))
        while message := (await frame.evaluate("nextConsentMessage()"))["result"].get("value"):
            match message:
                case {"type": "eval", "id": id_, "code": code}:  # a rule's question about the page's own variables
                    result = (await frame.evaluate(code, in_page=True))["result"].get("value", False)
                    await frame.evaluate(_letter({"type": "evalResp", "id": id_, "result": result}))
                case {"type": "popupFound"}:
                    acting = True
                case {"type": "optOutResult", "result": result}:
                    return bool(result)
                case {"type": "report", "state": {"lifecycle": "nothingDetected"}}:
                    break
    except DocumentGone:  # a banner's frame goes with the banner, and some pages reload
        return acting
    return False


@cache
def _starter() -> str:
    library = (_VENDOR / "autoconsent.playwright.js").read_text(encoding="utf-8")
    rules = {"autoconsent": [], "compact": json.loads((_VENDOR / "compact-rules.json").read_bytes())}
    return "\n".join((_MAILBOX, library, _letter({"type": "initResp", "config": _CONFIG, "rules": rules})))


def _letter(message: Json) -> str:
    return f"void autoconsentReceiveMessage({json.dumps(message)})"
