"""Finding the held control again at the yes: in the open tab, or by retracing the steps that led to it."""

import contextlib
from datetime import timedelta

from openfang.core import actions
from openfang.core.actions import Target
from openfang.core.approvals import Approval
from openfang.core.data import now
from openfang.core.errors import ActionError
from openfang.web.door.door import Door
from openfang.web.door.intent import Intent, read_scene
from openfang.web.door.trail import Held, TrailStep, steps_of_checkout, steps_of_purchase, steps_on_last_page
from openfang.web.scene.summary import summarise

CHECKOUT_LIFETIME = timedelta(seconds=60)  # after this, the shop may have dropped a checkout that the tab still shows


async def find_in_tab(door: Door, approval: Approval, held: Held) -> Intent | None:
    tab, action = door.open_tab, held.action
    if not tab or tab.id != held.tab or door.credentials.mask(tab.url) != approval.url:
        return None
    if isinstance(action, actions.Navigate):
        return await door.assess(action)
    if isinstance(action, actions.AnswerDialog) and tab.dialog is None:
        return None
    by_ref = [action.model_copy(update={"target": Target(ref=held.ref)})] if held.ref else []
    for attempt in [*by_ref, action]:
        with contextlib.suppress(ActionError):
            intent = await door.assess(attempt)
            return None if _is_used_up(intent, held) else intent
    return None


def _is_used_up(intent: Intent, held: Held) -> bool:
    """Whether using the control again would send nothing: it is disabled, or is a choice that is made already."""
    control = intent.control
    if control is None:
        return False
    return control.disabled or (held.tried and control.kind == "choice")


async def may_be_outdated(door: Door, approval: Approval, held: Held) -> bool:
    """Whether to load the page again before paying, in case the shop has changed its price or dropped the checkout."""
    if approval.kind != "payment" or not held.reloadable or not await door.may_reload():
        return False
    if now() - approval.created_at > CHECKOUT_LIFETIME:
        return True
    arrival = await door.arrival()
    return not steps_on_last_page(held.trail) and arrival is not None and arrival.digest == door.digest_on_load


async def rebuild(door: Door, approval: Approval, held: Held) -> Intent | None:
    """Retrace the way to the held control, shortest first. The cart is filled again only if the shop emptied it."""
    last_page = steps_on_last_page(held.trail)
    checkout, purchase = steps_of_checkout(held.trail), steps_of_purchase(held.trail)
    if (held.reloadable or not checkout) and (found := await _retrace(door, approval.url, last_page, held)):
        return found
    if checkout and (found := await _retrace(door, checkout[0].url, checkout, held)):
        return found
    if purchase and not await _shows_items(door, checkout[0].url if checkout else approval.url):
        return await _retrace(door, purchase[0].url, purchase, held)
    return None


async def _retrace(door: Door, start: str, steps: list[TrailStep], held: Held) -> Intent | None:
    path = [step.action for step in steps]
    if start.startswith("http") and not (path and isinstance(path[0], actions.Navigate)):
        path.insert(0, actions.Navigate(url=start))
    try:
        for position, action in enumerate(path):
            try:
                intent = await door.assess(action)
            except ActionError as error:
                if error.kind == "not_found" and position > 1 and not steps[position - len(path)].adds_to_cart:
                    continue  # a step that the shop no longer asks for, such as an address that it has kept
                raise
            only_opened = len(path) - position <= len(steps) and steps[position - len(path)].only_opened
            if intent.decision.verdict == "spends" and not only_opened:
                return None
            await door.perform(intent)
        found = await door.assess(held.action)
    except ActionError:
        return None
    door.trail = held.trail
    return found


async def _shows_items(door: Door, url: str) -> bool:
    try:
        await door.perform(await door.assess(actions.Navigate(url=url)))
        return bool(summarise([await read_scene(await door.tab())]).items)
    except ActionError:
        return False
