"""Taking a stopped payment back out of its page, so that it is neither sent later nor done twice after a yes."""

import contextlib
from dataclasses import dataclass

from openfang.core import actions
from openfang.core.errors import ActionError
from openfang.web.door.intent import Intent
from openfang.web.door.request_filter import RequestFilter
from openfang.web.engine.tab import Tab


@dataclass(frozen=True)
class Noted:
    """The page's storage just before an action. It holds the site's tokens, so it is never written down."""

    before: Intent
    storage: str


async def note_storage(tab: Tab, request_filter: RequestFilter, intent: Intent) -> Noted | None:
    """Copy the page's storage before an action that the network layer is likely to stop."""
    may_ask_about_submit = request_filter.policy.ask_before == "submits" and intent.may_send_form
    if intent.is_watched or may_ask_about_submit or request_filter.page_holds_a_payment:
        with contextlib.suppress(ActionError):
            if tab.dialog is None and (storage := await tab.call_main("noteStorage")):
                return Noted(intent, storage)
    return None


async def undo(tab: Tab, request_filter: RequestFilter, noted: Noted, *, may_reload: bool) -> bool:
    """Restore the page's storage, and return whether it was loaded afresh. What cannot be undone stays barred."""
    with contextlib.suppress(ActionError):
        restored = await tab.call_main("restoreStorage", noted.storage, may_reload)
        if restored["is_whole"] and (may_reload or not restored["changed"]):
            request_filter.bar_for_this_page_only()
        if restored["changed"] and may_reload:  # it has recorded the payment, and its memory still holds it
            await leave(tab, request_filter)
            back = actions.Navigate(url=noted.before.url)
            request_filter.expect(Intent(back, tab.url))
            await tab.perform(back, None)
            return True
    return False


async def leave(tab: Tab, request_filter: RequestFilter) -> None:
    """Ends the page, which going to its own address with a # does not."""
    away = actions.Navigate(url="about:blank")
    request_filter.expect(Intent(away, tab.url))
    await tab.perform(away, None)
    request_filter.leave_page()
