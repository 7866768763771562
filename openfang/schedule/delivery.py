"""Sends the inbox's notices through Apprise, and tries again where that fails."""

import asyncio
import hashlib
import logging
import threading
from collections.abc import Sequence
from concurrent.futures import Future
from datetime import timedelta

from openfang.core.data import now
from openfang.core.schedules import Notice
from openfang.schedule.redaction import redacted
from openfang.store import Store
from openfang.web.scene.field_kinds import kind_of_words

RETRY_DELAYS = tuple(timedelta(seconds=seconds) for seconds in (2, 15, 60, 300, 1800, 7200, 21_600))
SENDING_TIME = timedelta(minutes=2)
SEND_SECONDS = 30
_ADDRESS_KINDS = ("street-address", "address-line1", "address-line2", "postal-code")

log = logging.getLogger(__name__)


async def deliver_due(store: Store, urls: Sequence[str]) -> bool:
    """True if one is to be tried again. An address that hangs is not asked twice in a round."""
    has_retries = False
    hanging: set[str] = set()

    async def reaches(url: str, notice: Notice) -> bool:
        try:
            return url not in hanging and await asyncio.wait_for(_send_aside(url, notice), SEND_SECONDS)
        except TimeoutError:
            log.warning("the %s address in notify.urls does not answer", url.partition("://")[0][:20])
            hanging.add(url)
            return False

    for notice in await store.inbox.take_due(now() + SENDING_TIME, now() + max(RETRY_DELAYS) + SENDING_TIME):
        outgoing = await for_outside(store, notice) if urls else notice
        left = [url for url in urls if _digest(url) not in notice.delivered_to]
        sent = await asyncio.gather(*(reaches(url, outgoing) for url in left))
        done = [*notice.delivered_to, *(_digest(url) for url, is_sent in zip(left, sent, strict=True) if is_sent)]
        again = notice.attempts < len(RETRY_DELAYS) and any(_digest(url) not in done for url in urls)
        await store.inbox.note_attempt(notice, done, now() + RETRY_DELAYS[notice.attempts] if again else None)
        has_retries |= again
    return has_retries


def unusable(urls: Sequence[str]) -> list[str]:
    """The schemes of the addresses that Apprise cannot read."""
    import apprise

    return [url.partition("://")[0][:20] for url in urls if not apprise.Apprise().add(url)]


async def for_outside(store: Store, notice: Notice) -> Notice:
    """The inbox keeps the whole text."""
    ordered_to = {approval.address for approval in await store.approvals.list(pending_only=False) if approval.address}
    hands = {"browser", *(schedule.hand for schedule in await store.schedules.all())}
    facts = [fact for hand in hands for fact in await store.memory.recent(hand)]
    addresses = [*ordered_to, *(fact.value for fact in facts if kind_of_words(fact.key) in _ADDRESS_KINDS)]
    return notice.model_copy(
        update={"title": redacted(notice.title, addresses), "body": redacted(notice.body, addresses)}
    )


def _send_aside(url: str, notice: Notice) -> asyncio.Future[bool]:
    """In a thread of its own: one that hangs must neither use up the shared pool nor keep the process from ending."""
    outcome: Future[bool] = Future()
    outcome.set_running_or_notify_cancel()
    threading.Thread(target=lambda: outcome.set_result(_send(url, notice)), daemon=True).start()
    return asyncio.wrap_future(outcome)


def _send(url: str, notice: Notice) -> bool:
    import apprise  # slow to import, and most daemons never notify

    target = apprise.Apprise(asset=apprise.AppriseAsset(app_id="OpenFang", app_desc="OpenFang Browser Hand"))
    if "overflow=" not in url:  # a service refuses what is over its limit
        url += f"{'&' if '?' in url else '?'}overflow=split"
    sent = bool(target.add(url) and target.notify(title=notice.title, body=notice.body, body_format="text"))
    if not sent:
        log.warning("notice %s did not reach the %s address in notify.urls", notice.id, url.partition("://")[0][:20])
    return sent


def _digest(url: str) -> str:
    return hashlib.sha256(url.encode()).hexdigest()[:16]
