"""Stopping for a person at a CAPTCHA, a second factor or a sign-in, and going on with what they give."""

import asyncio
import time

from openfang.core import actions
from openfang.core.actions import Action, Outcome, Target
from openfang.core.errors import NeedsHuman
from openfang.core.urls import origin_of
from openfang.web.door.door import Door
from openfang.web.door.intent import Intent
from openfang.web.gate import challenges
from openfang.web.gate.secrets import fits
from openfang.web.scene.facts import Arrival
from openfang.web.scene.fields import FormField
from openfang.web.scene.lexicon import meanings
from openfang.web.scene.totals import prices_in

_WAITING_ROOM_SECONDS = 4  # Cloudflare's check often passes by itself


def refuse_to_solve(intent: Intent) -> None:
    control = intent.control
    if control and intent.scenes and challenges.is_challenge_frame(intent.scenes[0].facts.url):
        raise challenges.captcha("unknown", "the control is part of a CAPTCHA")
    if control and control.form and control.form.unsolved:
        raise challenges.captcha("unknown", "the form holds a CAPTCHA that is not solved")
    if control and control.kind != "link" and challenges.is_challenge_control(control):
        raise challenges.captcha("unknown", control.label)


async def check_arrival(door: Door, intent: Intent, outcome: Outcome) -> None:
    """Raises if the page that an action led to needs a person."""
    shows_challenge = "iframe" in outcome.changes or "challenge" in meanings("page", outcome.changes)
    is_typing = intent.control is not None and intent.control.kind in ("field", "choice")
    may_differ = not (intent.is_passive or is_typing) and (outcome.submitted or shows_challenge)
    if outcome.dialog is not None or not (outcome.navigated or may_differ):
        return
    if (arrival := await _past_waiting_room(door, outcome.status)) is None:
        return
    if outcome.navigated:
        door.digest_on_load = arrival.digest
    if outcome.submitted:
        await door.credentials.note_answer(refused=challenges.refuses_password(arrival))
    if door.request_filter.is_paying:
        return
    origin = origin_of(arrival.url)
    is_new = outcome.navigated or outcome.submitted
    signs_in = challenges.asks_second_factor(arrival) and not prices_in(
        arrival.text
    )  # else the code confirms a payment
    if is_new and signs_in and not door.credentials.holds(arrival.url, "totp"):
        task_id = door.policy.task_id
        how = f"Send it with `openfang tasks answer {task_id} CODE`" if task_id else "Type it into the field"
        raise NeedsHuman(
            "login", f"{origin} asks for a verification code. {how}, or sign in with `openfang login {origin}`."
        )
    opened_address = outcome.navigated and intent.address and not outcome.submitted
    was_diverted = opened_address and (outcome.url != intent.address or outcome.status == 401)
    lacks_password = door.policy.actor == "task" and not door.credentials.holds(arrival.url, "password")
    if was_diverted and lacks_password and challenges.is_sign_in_wall(arrival, f"{intent.label} {intent.address}"):
        how = f"Run `openfang login {origin}`, or store the password with `openfang vault set NAME --origin {origin}`."
        raise NeedsHuman("login", f"{origin} asks you to sign in. {door.credentials.why_locked or how}")


async def code_entry(door: Door, code: str) -> Action | None:
    """The action that types a one-time code where the page asks for one. The code is a secret from here on."""
    if not (tab := door.open_tab):
        return None
    for origin, fields in await tab.call_frames("gateCodeFields"):
        for ref, facts in fields:
            if fits("code", FormField.model_validate(facts)):
                return actions.Fill(
                    target=Target(ref=ref), text=door.credentials.keep("code", code, origin), submit=True
                )
    return None


async def _past_waiting_room(door: Door, status: int | None) -> Arrival | None:
    deadline = time.monotonic() + min(_WAITING_ROOM_SECONDS, door.policy.timeout_seconds / 4)
    while (arrival := await door.arrival()) and (wall := challenges.bot_wall(arrival, status)):
        passes_by_itself = isinstance(wall, NeedsHuman) and challenges.is_waiting_room(arrival)
        if not passes_by_itself or time.monotonic() > deadline:
            raise wall
        await asyncio.sleep(0.25)
    return arrival
