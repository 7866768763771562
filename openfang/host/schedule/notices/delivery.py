"""Sends the inbox's notices to notify.urls, and tries again where that fails."""

import asyncio
import hashlib
import logging
import threading
from collections.abc import Sequence
from concurrent.futures import Future
from datetime import timedelta

from openfang.core.data import Json, now
from openfang.core.errors import OpenFangError, UserError
from openfang.core.field_kinds import kind_of_words
from openfang.core.schedules import Notice, Undelivered
from openfang.host.schedule.notices.redaction import redacted
from openfang.host.schedule.notices.sending import scheme_of, send
from openfang.host.store import Store

RETRY_DELAYS = tuple(timedelta(seconds=seconds) for seconds in (2, 15, 60, 300, 1800, 7200, 21_600))
SENDING_TIME = timedelta(minutes=2)
SEND_SECONDS = 60  # for all its parts
_NO_ANSWER = OpenFangError("It did not answer in time.")
_ADDRESS_KINDS = ("street-address", "address-line1", "address-line2", "postal-code")

log = logging.getLogger(__name__)


async def deliver_due(store: Store, urls: Sequence[str]) -> bool:
    """Send the due notices, and return whether one is to be tried again. An address that hangs is asked once."""
    has_retries = False
    hanging: set[str] = set()

    async def problem_at(url: str, notice: Notice) -> OpenFangError | None:
        if url in hanging:
            return _NO_ANSWER
        if problem := await _try_sending(url, notice.title, notice.body):
            log.warning("notice %s did not reach the %s address in notify.urls", notice.id, scheme_of(url))
        if problem is _NO_ANSWER:
            hanging.add(url)
        return problem

    for notice in await store.inbox.take_due(now() + SENDING_TIME, now() + max(RETRY_DELAYS) + SENDING_TIME):
        outgoing = await for_outside(store, notice) if urls else notice
        left = [url for url in urls if _digest(url) not in notice.delivered_to]
        problems = dict(zip(left, await asyncio.gather(*(problem_at(url, outgoing) for url in left)), strict=True))
        done = [*notice.delivered_to, *(_digest(url) for url in left if not problems[url])]
        retry_at = now() + RETRY_DELAYS[notice.attempts] if notice.attempts < len(RETRY_DELAYS) else None
        undelivered = [
            Undelivered(scheme=scheme_of(url), error=str(problem), retry_at=retry_at)
            for url, problem in problems.items()
            if problem
        ]
        await store.inbox.note_attempt(notice, done, undelivered)
        has_retries |= bool(undelivered and retry_at)
    return has_retries


async def send_test(urls: Sequence[str]) -> list[Json]:
    """How it went at each address. It is sent once, and is not kept in the inbox."""
    if not urls:
        fix = "Try `openfang config set notify.urls desktop://`."
        raise UserError("notify.urls has no address, so notices go to the inbox only.", fix=fix)
    body = "Notices from your schedules will arrive here."
    problems = await asyncio.gather(*(_try_sending(url, "A test from OpenFang", body) for url in urls))
    return [
        {"scheme": scheme_of(url), "ok": not problem, "error": problem and str(problem)}
        for url, problem in zip(urls, problems, strict=True)
    ]


async def for_outside(store: Store, notice: Notice) -> Notice:
    """The inbox keeps the whole text."""
    ordered_to = {approval.address for approval in await store.approvals.list(pending_only=False) if approval.address}
    hands = {"browser", *(schedule.hand for schedule in await store.schedules.all())}
    facts = [fact for hand in hands for fact in await store.memory.recent(hand)]
    addresses = [*ordered_to, *(fact.value for fact in facts if kind_of_words(fact.key) in _ADDRESS_KINDS)]
    return notice.model_copy(
        update={"title": redacted(notice.title, addresses), "body": redacted(notice.body, addresses)}
    )


async def _try_sending(url: str, title: str, body: str) -> OpenFangError | None:
    """Send in a thread of its own. One that hangs must neither use up the pool nor keep the process alive."""
    outcome: Future[OpenFangError | None] = Future()
    outcome.set_running_or_notify_cancel()

    def run() -> None:
        try:
            send(url, title, body)
            outcome.set_result(None)
        except OpenFangError as error:
            outcome.set_result(error)
        except Exception as error:  # of one of Apprise's many plugins; its text may quote the address
            outcome.set_result(OpenFangError(f"Sending failed with {type(error).__name__}."))

    threading.Thread(target=run, daemon=True).start()
    try:
        return await asyncio.wait_for(asyncio.wrap_future(outcome), SEND_SECONDS)
    except TimeoutError:
        return _NO_ANSWER


def _digest(url: str) -> str:
    return hashlib.sha256(url.encode()).hexdigest()[:16]
